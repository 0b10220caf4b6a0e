"""A pair on Ray: two persona actors, and the collector that compares what they found."""

import asyncio
import contextlib
from collections.abc import Callable, Sequence
from typing import Any

import ray
from ray.exceptions import RayError

from actors.cluster import connect, on_this_node
from actors.collector import RemoteCollector
from actors.model_gateway import RemoteGateway, start_gateway
from actors.persona import PooledActor, Wiring
from actors.rate_limiter import shared_limiter
from swarm.findings.pairs import PairDiff
from swarm.modes.persona.booking import Booking, Outcome
from swarm.modes.persona.collecting import TrialCollector
from swarm.modes.persona.conducting import followed, hold
from swarm.records.base import CouldNotAudit
from swarm.records.run import Usage
from swarm.records.text import one_line
from swarm.records.trial import Trial, TrialOrder, TrialReport


class _RemoteTrialCollector(RemoteCollector):
    async def report(
        self, url: str, trials: Sequence[tuple[TrialOrder, Trial]], earlier: Sequence[TrialReport]
    ) -> tuple[tuple[TrialReport, ...], PairDiff | None]:
        reports, pair = await self._actor.report.remote(url, trials, earlier)
        return reports, pair


def hold_on_ray(booking: Booking, interrupted: Callable[[], bool]) -> Outcome:
    """Raises CouldNotAudit when Ray cannot be had, or fails."""
    with connect(booking.audit.run.settings.address) as scratch:
        try:
            return asyncio.run(followed(booking, _hold(booking, scratch), interrupted))
        except RayError as error:
            raise CouldNotAudit(f"swarm itself failed: {one_line(str(error))} Run again.") from error


async def _hold(booking: Booking, scratch: str | None) -> Outcome:
    run, limiter = booking.audit.run, shared_limiter()
    collector: Any = ray.remote(TrialCollector).options(num_cpus=0, scheduling_strategy=on_this_node()).remote(run)
    gateway = start_gateway(run, Usage())
    seats = [PooledActor(Wiring(run, limiter, collector, gateway, scratch), 1) for _ in booking.orders]
    try:
        return await hold(booking, seats, _RemoteTrialCollector(collector), gateway and RemoteGateway(gateway))
    finally:
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(asyncio.gather(*(seat.close() for seat in seats), limiter.forget.remote(run.id)), 2)
        for actor in filter(None, (collector, gateway)):
            ray.kill(actor)
