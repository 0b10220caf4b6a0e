"""The coordinator actor. It owns the persona actors and the app map."""

import asyncio
import math
import os
from typing import Any

import ray

from actors.collector import RemoteCollector
from actors.persona import PooledActor, Wiring
from swarm.personas.appmap import AppMap, Assignment, Position
from swarm.records.events import Ending
from swarm.records.run import Run
from swarm.rounds.budget import seats_per_actor
from swarm.rounds.coordinator import Coordinator


class CoordinatorActor:
    def __init__(self, run: Run, limiter: Any, collector: Any, scratch: str | None) -> None:
        wiring = Wiring(run, limiter, collector, ray.get_runtime_context().current_actor, scratch)
        personas = len(run.personas)
        cores = max(int(ray.cluster_resources().get("CPU", 0)), os.cpu_count() or 1)
        per_actor = seats_per_actor(run.settings, personas, cores)
        self._pool = [PooledActor(wiring) for _ in range(math.ceil(personas / per_actor))]
        self._map = AppMap()
        seats = [self._pool[number // per_actor] for number in range(personas)]
        self._coordinator = Coordinator(run, seats, RemoteCollector(collector), self._map, cores)

    async def ready(self) -> None:
        """Returns once the actor has started."""

    async def run(self, seconds: float) -> Ending:
        return await self._coordinator.run(seconds)

    async def end(self, ending: Ending) -> None:
        await self._coordinator.end(ending)

    async def close(self) -> None:
        await asyncio.gather(*(actor.close() for actor in self._pool))

    async def assign(self, position: Position) -> Assignment | None:
        return await self._map.assign(position)

    async def learn(self, position: Position) -> None:
        await self._map.learn(position)

    async def claim(self, work: tuple[str, ...]) -> bool:
        return await self._map.claim(work)
