"""Persona actors, and the coordinator's hold on them."""

import asyncio
import contextlib
import math
import os
import re
from typing import Any, NamedTuple

import ray
from ray.exceptions import RayError, RayTaskError

from actors.collector import RemoteCollector
from actors.janitor import scratch_folder
from actors.model_gateway import RemoteGateway
from actors.rate_limiter import RemoteLimiter
from swarm.explore.frontier import Assignment, Position
from swarm.records.events import Restarted
from swarm.records.experiments import Lease, Lesson
from swarm.records.run import Order, Result, Run
from swarm.rounds.budget import mib_for

_CPUS_PER_SEAT = 0.25
_START_ATTEMPTS = 3
_FORGETTING_SECONDS = 5.0


class Wiring(NamedTuple):
    run: Run
    limiter: Any
    collector: Any
    gateway: Any
    scratch: str | None
    coordinator: Any = None


class _RemoteFrontier:
    def __init__(self, coordinator: Any) -> None:
        self._coordinator = coordinator

    async def assign(self, position: Position) -> Assignment | None:
        assignment: Assignment | None = await self._coordinator.assign.remote(position)
        return assignment

    async def learn(self, position: Position) -> None:
        await self._coordinator.learn.remote(position)

    async def claim(self, work: tuple[str, ...], session: str = "") -> bool:
        return bool(await self._coordinator.claim.remote(work, session))

    async def lease(self, session: str, here: str) -> tuple[Lease | None, bool]:
        offer: tuple[Lease | None, bool] = await self._coordinator.lease.remote(session, here)
        return offer

    async def hand_in(self, lesson: Lesson) -> None:
        await self._coordinator.hand_in.remote(lesson)

    async def adopt(self, made: Lease) -> None:
        await self._coordinator.adopt.remote(made)


class PersonaActor:
    def __init__(self, wiring: Wiring) -> None:
        # Imported here, so that only these actors pay for Playwright.
        from swarm.modes.openapi.worker import ApiWorker
        from swarm.rounds.surfaces import SurfaceWorker

        # A killed Chromium leaves its profile behind; here it goes away with the run, or with this actor.
        self._held = contextlib.ExitStack()
        os.environ["TMPDIR"] = wiring.scratch or self._held.enter_context(scratch_folder())
        deliver = RemoteCollector(wiring.collector).receive
        frontier, gateway = _RemoteFrontier(wiring.coordinator), wiring.gateway and RemoteGateway(wiring.gateway)
        self._worker = SurfaceWorker(ApiWorker, wiring.run, RemoteLimiter(wiring.limiter), frontier, deliver, gateway)
        self._closed = asyncio.Event()

    async def ready(self) -> None:
        """Returns once the actor has been placed."""

    async def live(self) -> None:
        """Fails as soon as the actor dies, even if it had nothing to do."""
        await self._closed.wait()

    async def warm_up(self) -> None:
        await self._worker.warm_up()

    async def carry_out(self, order: Order) -> Result:
        return await self._worker.carry_out(order)

    async def stop(self) -> None:
        await self._worker.stop()

    async def close(self) -> None:
        self._closed.set()
        await self._worker.close()


class PooledActor:
    """A persona actor that is kept across rounds, and replaced when it dies or stops answering."""

    def __init__(self, wiring: Wiring, seats: int) -> None:
        self._wiring, self._seats = wiring, seats
        self.is_placed = False
        self._start()

    async def carry_out(self, order: Order, patience: float) -> Result:
        actor = self._actor
        try:
            result: Result = await asyncio.wait_for(actor.carry_out.remote(order), patience)
        except RayTaskError as error:
            # Only the text of its traceback has come across. Its message may quote a secret.
            places = re.findall(r'/(\w+/\w+\.py)", line (\d+)', error.traceback_str)
            place = "".join(f" at {file}:{line}" for file, line in places[-1:])
            return Result(lost=f"swarm failed with {type(error.cause).__name__}{place}")
        except (RayError, TimeoutError) as error:
            self._replace(actor)
            # A limiter that died with the same node has nothing to forget, and a retry would hit the next seat.
            forget = self._wiring.limiter.forget.options(max_task_retries=0)
            forgetting = forget.remote(self._wiring.run.id, order.session)
            if isinstance(error, TimeoutError):
                return Result(lost="it missed the deadline")
            # Or the limiter might drop the claims that the session makes at its next seat.
            with contextlib.suppress(RayError, TimeoutError):
                await asyncio.wait_for(forgetting, _FORGETTING_SECONDS)
            return Result(lost="its actor died", unseated="its actor died")
        return result

    async def stop(self) -> None:
        self._actor.stop.remote()

    async def close(self) -> None:
        if self.is_placed:
            with contextlib.suppress(RayError):
                await self._actor.close.remote()

    def _replace(self, actor: Any) -> None:
        if self._actor is actor:
            ray.kill(actor)
            self._wiring.collector.receive.remote([Restarted(kind="persona")], {})
            self._start()

    def _start(self, attempts: int = _START_ATTEMPTS) -> None:
        # A private Ray has one machine, which the coordinator has measured. A cluster is told what is needed,
        # so that runs share it fairly and its autoscaler adds nodes.
        self.is_placed = is_private = bool(self._wiring.scratch)
        cpus = self._seats * _CPUS_PER_SEAT
        needs = {
            "num_cpus": cpus if cpus < 1 else math.ceil(cpus),
            "memory": mib_for(self._seats, self._seats) << 20,
        }
        host: Any = ray.remote(PersonaActor)
        self._actor: Any = host.options(
            **({"num_cpus": 0} if is_private else needs), scheduling_strategy="SPREAD"
        ).remote(self._wiring)
        self._watching = asyncio.create_task(self._watch(self._actor, attempts))
        self._actor.warm_up.remote()

    async def _watch(self, actor: Any, attempts: int) -> None:
        try:
            await actor.ready.remote()
        except RayError:
            # Ray drops an actor that was queueing on a node when that died. No persona is sent to it.
            if attempts > 1 and actor is self._actor and not self.is_placed:
                self._start(attempts - 1)
            # If it never starts, its first order says so.
            self.is_placed |= actor is self._actor
            return
        self.is_placed |= actor is self._actor
        try:
            await actor.live.remote()
        except RayError:
            # At once, so that work from a dead node is not handed to another actor of that node.
            self._replace(actor)
