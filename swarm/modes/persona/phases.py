"""The phases of a persona run: the sessions, then proof and the devil's advocate, then the reports and debriefs."""

import asyncio
import contextlib
import time
from collections.abc import Callable, Coroutine, Sequence
from typing import Any, Protocol

from swarm.explore.frontier import Frontier
from swarm.findings.pairs import PairDiff
from swarm.gate.slots import Limiter
from swarm.llm.gateway import Gateway, LiteGateway
from swarm.modes.persona.collector import SessionCollector
from swarm.modes.persona.debrief import with_debrief
from swarm.modes.persona.run import Outcome, PersonaRun
from swarm.records.events import Ending, Noted, PhaseStarted, RoundEnded
from swarm.records.persona_session import PersonaSession, SessionOrder, SessionReport, SessionResult
from swarm.records.run import Order, Result
from swarm.records.secrets import Masker
from swarm.rounds.coordinator import Collecting
from swarm.rounds.model_monitors import ModelMonitors
from swarm.rounds.proving import Proving
from swarm.rounds.seating import Seat, Seating
from swarm.rounds.worker import Worker

_PROOF_SECONDS = 300.0
_GRACE_SECONDS = 10.0
_REPLAYS_AT_ONCE = 2


class Reporting(Collecting, Protocol):
    async def report(
        self, url: str, sessions: Sequence[tuple[SessionOrder, PersonaSession]], earlier: Sequence[SessionReport]
    ) -> tuple[tuple[SessionReport, ...], PairDiff | None]: ...


async def run_phases(
    persona_run: PersonaRun, seats: Sequence[Seat], collector: Reporting, gateway: Gateway | None
) -> Outcome:
    run = persona_run.audit.run

    seating, waits_until = Seating(seats), time.monotonic() + _PROOF_SECONDS

    async def carry_out(order: Order) -> Result:
        explores = isinstance(order, SessionOrder)
        if not (seat := await seating.take(lambda: time.monotonic() > waits_until, explores)):
            return Result(lost="the cluster had no room for it")
        result = await seat.carry_out(order, order.seconds + _GRACE_SECONDS)
        seating.leave(seat, explores)
        return result

    async def replay(order: Order) -> None:
        result = await carry_out(order)
        if why := result.lost or result.fatal:
            await collector.receive([Noted(kind="session_lost", text=f"{order.session} has no result: {why}")], {})

    await collector.receive([PhaseStarted(round=1, phase="explore")], {})
    sessions = []
    for result in await asyncio.gather(*map(carry_out, persona_run.orders)):
        if not isinstance(result, SessionResult):
            trouble = Masker(run.secrets).text(f"The session has no result: {result.lost or result.fatal}.")
            result = SessionResult(session=PersonaSession(driver="blocked", trouble=trouble))
        await collector.receive([], result.images)
        sessions.append(result.session)
    await collector.receive([PhaseStarted(round=1, phase="verify")], {})
    model_monitors, causes = ModelMonitors(gateway, run.secrets, collector.receive), await collector.aggregate()
    proving = Proving(replay, lambda: _REPLAYS_AT_ONCE, collector.aggregate, collector.reset)
    ends_at = proving.run_ends_at = time.monotonic() + _PROOF_SECONDS
    _, rulings = await asyncio.gather(
        proving.prove(1, causes, ends_at, True), model_monitors.challenge(causes, ends_at)
    )
    nulls = sum(session.driver != "ok" for session in sessions)
    await collector.close_round(RoundEnded(round=1, nulls=nulls, dispositions=rulings, is_last=True))
    reports, pair = await collector.report(
        persona_run.url, list(zip(persona_run.orders, sessions, strict=True)), persona_run.earlier
    )
    async with model_monitors.asking() as asker:
        told = await asyncio.gather(*(with_debrief(report, asker) for report in reports))
    masked = tuple(report.model_copy(update={"debrief": Masker(run.secrets).text(report.debrief)}) for report in told)
    trouble = next((session.trouble for session in sessions if session.trouble), "")
    return Outcome(masked, pair, Ending(outcome="could_not_audit" if trouble else "done", reason=trouble))


class _OwnSeat:
    is_placed = True

    def __init__(self, worker: Worker) -> None:
        self._worker = worker

    async def carry_out(self, order: Order, patience: float) -> Result:
        return await self._worker.carry_out(order)

    async def stop(self) -> None:
        await self._worker.stop()


async def run_here(persona_run: PersonaRun, limiter: Limiter) -> Outcome:
    """In this process, with one browser."""
    run = persona_run.audit.run
    collector = SessionCollector(run)
    gateway = LiteGateway(run.settings.model, run.model_keys) if run.settings.model else None
    worker = Worker(run, limiter, Frontier(), collector.receive, gateway)
    try:
        return await run_phases(persona_run, [_OwnSeat(worker)] * len(persona_run.orders), collector, gateway)
    finally:
        await worker.close()


async def followed(
    persona_run: PersonaRun, running: Coroutine[Any, Any, Outcome], interrupted: Callable[[], bool]
) -> Outcome:
    """Shows progress meanwhile, and gives up when interrupted."""
    task = asyncio.create_task(running)
    while not (await asyncio.wait({task}, timeout=0.2))[0]:
        persona_run.audit.follow()
        if interrupted():
            task.cancel()
            with contextlib.suppress(asyncio.CancelledError):
                await task
            return Outcome(ending=Ending(outcome="interrupted", reason="The session was interrupted."))
    return task.result()
