"""Replays a run's verified findings against the app as it is now."""

import math
from collections.abc import AsyncIterator, Iterable, Mapping, Sequence

from swarm.explore.frontier import Frontier
from swarm.gate.slots import Limiter
from swarm.proof.reset import reset_app
from swarm.records.base import CouldNotAudit
from swarm.records.events import Event, Rechecked
from swarm.records.run import Order, Proven, RecheckOrder, Result, Run
from swarm.rounds.monitors import rechecks_to_order
from swarm.rounds.surfaces import SurfaceWorker
from swarm.rounds.worker import Worker


async def replay_all(
    run: Run, limiter: Limiter, proofs: Sequence[Proven], api_worker: type[Worker]
) -> AsyncIterator[Rechecked]:
    """Raises CouldNotAudit when the app cannot be entered, or goes down."""
    results: dict[str, Rechecked] = {}

    async def deliver(events: Iterable[Event], _: Mapping[str, bytes]) -> None:
        results.update({event.fingerprint: event for event in events if isinstance(event, Rechecked)})

    async def carry_out(order: Order) -> Result:
        result = await worker.carry_out(order)
        if result.fatal or result.lost:
            raise CouldNotAudit(result.fatal or f"{run.url} did not load: {result.lost}.")
        return result

    worker = SurfaceWorker(api_worker, run, limiter, Frontier(), deliver)
    try:
        survey = (await carry_out(Order(session="entry", round=0, seconds=math.inf))).survey
        for group in rechecks_to_order(proofs):
            order = RecheckOrder(session="recheck", round=0, seconds=math.inf, survey=survey, proofs=group)
            await carry_out(order)
            for proven in group:
                result = results.pop(proven.sighting.fingerprint)
                if result.state == "could not replay" and (reset := run.settings.permitted_reset):
                    if problem := await reset_app(reset):
                        result = result.model_copy(update={"reason": problem})
                    else:
                        await carry_out(order.model_copy(update={"proofs": (proven,)}))
                        result = results.pop(proven.sighting.fingerprint)
                yield result
    finally:
        await worker.close()
