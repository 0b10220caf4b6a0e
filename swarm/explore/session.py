"""One persona's turn in a round. A context that hangs or crashes is replaced, and the turn goes on."""

import asyncio
import random
from collections.abc import Callable

from swarm.browser.chromium import Chromium
from swarm.browser.health import NotLoaded, was_healthy
from swarm.browser.visit import VisitOver
from swarm.explore.explorer import Explorer
from swarm.explore.frontier import SharedFrontier
from swarm.explore.persona_driver import OutOfActions
from swarm.explore.step_reporter import StepReporter
from swarm.explore.walker import Walker
from swarm.llm.asker import Asker
from swarm.records.base import CouldNotAudit
from swarm.records.events import Noted, Outbox
from swarm.records.run import ExploreOrder, Result

_MAX_CONTEXTS = 5
_MAX_FAILED_ENTRIES, _ENTRY_PAUSE_SECONDS = 3, 1.0


async def run_session(
    chromium: Chromium,
    order: ExploreOrder,
    frontier: SharedFrontier,
    emit: Outbox,
    is_over: Callable[[], bool],
    asker: Asker | None = None,
) -> Result:
    """Raises CouldNotAudit when the app is down or the login fails."""
    run, name = chromium.gate.run, order.persona.name
    rng = random.Random(f"{run.seed} {name} {order.round}")
    reporter = StepReporter(order, frontier, emit)
    follow_ups = [follow_up.url for follow_up in order.follow_ups]
    failed_entries = answers = 0
    for _ in range(_MAX_CONTEXTS):
        try:
            async with chromium.visit(order.session, run.conditions_of(order.persona, order.round), is_over) as visit:
                visit.fills_quickly = True
                try:
                    await Explorer(order, Walker(visit, emit), reporter, frontier, emit, rng, asker).explore(follow_ups)
                    break
                except NotLoaded as problem:
                    await was_healthy(visit)
                    # An app that has served pages since the last try is unsteady, and not down.
                    failed_entries = 1 if visit.vitals.answers > answers else failed_entries + 1
                    answers = visit.vitals.answers
                    if failed_entries >= _MAX_FAILED_ENTRIES:
                        raise CouldNotAudit(f"The app stopped working during the run. {problem}") from problem
                    await asyncio.sleep(_ENTRY_PAUSE_SECONDS)
        except OutOfActions:
            break
        except VisitOver as reason:
            if is_over():
                break
            emit(Noted(kind="session_lost", text=f"{name} lost a browser context: {reason}"))
            if not chromium.browser.is_connected():
                break
    return Result(lost="" if reporter.steps else "it took no step", proposals=tuple(reporter.proposals))
