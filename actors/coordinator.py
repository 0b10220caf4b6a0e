"""The coordinator actor. It owns the persona actors and the frontier."""

import asyncio
import math

import ray

from actors.cluster import room_for_personas
from actors.collector import RemoteCollector
from actors.model_gateway import RemoteGateway
from actors.persona import PooledActor, Wiring
from swarm.explore.frontier import Assignment, Frontier, Position
from swarm.records.events import Ending
from swarm.records.experiments import Lease, Lesson
from swarm.records.run import Start
from swarm.rounds.budget import seats_on_one_machine, seats_per_actor
from swarm.rounds.coordinator import Coordinator


class CoordinatorActor:
    def __init__(self, wiring: Wiring, start: Start) -> None:
        self._wiring, self._start = wiring._replace(coordinator=ray.get_runtime_context().current_actor), start
        self._map = Frontier(start.map, start.app)
        self._pool: list[PooledActor] = []

    async def ready(self) -> None:
        """Starts the persona actors, which needs the event loop."""
        wiring, run, machine = self._wiring, self._wiring.run, room_for_personas(bool(self._wiring.scratch))
        personas, cores = len(run.personas), machine.browsers
        per_actor = min(seats_per_actor(run.settings, personas, cores), personas)
        places = min(personas, seats_on_one_machine(machine, per_actor)) if wiring.scratch else personas
        # Each actor is sent the run, and gets its personas with its orders.
        lean = wiring._replace(run=run.model_copy(update={"personas": ()}))
        self._pool = [PooledActor(lean, per_actor) for _ in range(math.ceil(places / per_actor))]
        seats = [self._pool[number // per_actor] for number in range(places)]
        gateway = wiring.gateway and RemoteGateway(wiring.gateway)
        self._coordinator = Coordinator(run, seats, RemoteCollector(wiring.collector), self._map, cores, gateway)

    async def run(self, seconds: float) -> Ending:
        return await self._coordinator.run(seconds, self._start)

    async def end(self, ending: Ending) -> None:
        await self._coordinator.end(ending)

    async def close(self) -> None:
        await asyncio.gather(*(actor.close() for actor in self._pool))

    async def assign(self, position: Position) -> Assignment | None:
        return await self._map.assign(position)

    async def learn(self, position: Position) -> None:
        await self._map.learn(position)

    async def claim(self, work: tuple[str, ...], session: str) -> bool:
        return await self._map.claim(work, session)

    async def lease(self, session: str, here: str) -> tuple[Lease | None, bool]:
        return await self._map.lease(session, here)

    async def hand_in(self, lesson: Lesson) -> None:
        await self._map.hand_in(lesson)

    async def adopt(self, made: Lease) -> None:
        await self._map.adopt(made)
