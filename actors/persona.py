"""Persona actors, and the coordinator's hold on them."""

import asyncio
import contextlib
import os
from typing import Any, NamedTuple

import ray
from ray.exceptions import RayError, RayTaskError

from actors.collector import RemoteCollector
from actors.model_gateway import RemoteGateway
from actors.rate_limiter import RemoteLimiter
from swarm.personas.appmap import Assignment, Position
from swarm.records.run import Order, Result, Run
from swarm.records.text import one_line


class Wiring(NamedTuple):
    run: Run
    limiter: Any
    collector: Any
    gateway: Any
    scratch: str | None
    coordinator: Any = None


class _RemoteGround:
    def __init__(self, coordinator: Any) -> None:
        self._coordinator = coordinator

    async def assign(self, position: Position) -> Assignment | None:
        assignment: Assignment | None = await self._coordinator.assign.remote(position)
        return assignment

    async def learn(self, position: Position) -> None:
        await self._coordinator.learn.remote(position)

    async def claim(self, work: tuple[str, ...]) -> bool:
        return bool(await self._coordinator.claim.remote(work))


class PersonaActor:
    def __init__(self, wiring: Wiring) -> None:
        # Imported here, so that only these actors pay for Playwright.
        from swarm.rounds.worker import Worker

        if wiring.scratch:
            # A killed Chromium leaves its profile behind; here it goes away with the run.
            os.environ["TMPDIR"] = wiring.scratch
        deliver = RemoteCollector(wiring.collector).receive
        ground, gateway = _RemoteGround(wiring.coordinator), wiring.gateway and RemoteGateway(wiring.gateway)
        self._worker = Worker(wiring.run, RemoteLimiter(wiring.limiter), ground, deliver, gateway)

    async def warm_up(self) -> None:
        await self._worker.warm_up()

    async def carry_out(self, order: Order) -> Result:
        return await self._worker.carry_out(order)

    async def stop(self) -> None:
        await self._worker.stop()

    async def close(self) -> None:
        await self._worker.close()


class PooledActor:
    """A persona actor that is kept across rounds, and replaced when it dies or stops answering."""

    def __init__(self, wiring: Wiring) -> None:
        self._wiring = wiring
        self._actor: Any = self._start()

    async def carry_out(self, order: Order, patience: float) -> Result:
        actor = self._actor = self._actor or self._start()
        try:
            result: Result = await asyncio.wait_for(actor.carry_out.remote(order), patience)
        except RayTaskError as error:
            return Result(lost=f"swarm failed with {one_line(repr(error.cause))}")
        except (RayError, TimeoutError) as error:
            ray.kill(actor)
            self._wiring.limiter.forget.remote(self._wiring.run.id, order.session)
            if self._actor is actor:
                self._actor = None
            return Result(lost="it missed the deadline" if isinstance(error, TimeoutError) else "its actor died")
        return result

    async def stop(self) -> None:
        if self._actor:
            self._actor.stop.remote()

    async def close(self) -> None:
        if self._actor:
            with contextlib.suppress(RayError):
                await self._actor.close.remote()

    def _start(self) -> Any:
        actor: Any = ray.remote(PersonaActor).options(num_cpus=0, scheduling_strategy="SPREAD").remote(self._wiring)
        actor.warm_up.remote()
        return actor
