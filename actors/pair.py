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
from swarm.modes.persona.collector import SessionCollector
from swarm.modes.persona.phases import followed, run_phases
from swarm.modes.persona.run import Outcome, PersonaRun
from swarm.records.base import CouldNotAudit
from swarm.records.persona_session import PersonaSession, SessionOrder, SessionReport
from swarm.records.run import Usage
from swarm.records.text import one_line


class _RemoteSessionCollector(RemoteCollector):
    async def report(
        self, url: str, sessions: Sequence[tuple[SessionOrder, PersonaSession]], earlier: Sequence[SessionReport]
    ) -> tuple[tuple[SessionReport, ...], PairDiff | None]:
        reports, pair = await self._actor.report.remote(url, sessions, earlier)
        return reports, pair


def run_on_ray(persona_run: PersonaRun, interrupted: Callable[[], bool]) -> Outcome:
    """Raises CouldNotAudit when Ray cannot be had, or fails."""
    with connect(persona_run.audit.run.settings.address) as scratch:
        try:
            return asyncio.run(followed(persona_run, _run_personas(persona_run, scratch), interrupted))
        except RayError as error:
            raise CouldNotAudit(f"swarm itself failed: {one_line(str(error))} Run again.") from error


async def _run_personas(persona_run: PersonaRun, scratch: str | None) -> Outcome:
    run, limiter = persona_run.audit.run, shared_limiter()
    collector: Any = ray.remote(SessionCollector).options(num_cpus=0, scheduling_strategy=on_this_node()).remote(run)
    gateway = start_gateway(run, Usage())
    seats = [PooledActor(Wiring(run, limiter, collector, gateway, scratch), 1) for _ in persona_run.orders]
    try:
        return await run_phases(
            persona_run, seats, _RemoteSessionCollector(collector), gateway and RemoteGateway(gateway)
        )
    finally:
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(asyncio.gather(*(seat.close() for seat in seats), limiter.forget.remote(run.id)), 2)
        for actor in filter(None, (collector, gateway)):
            ray.kill(actor)
