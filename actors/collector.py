"""The collector, on the driver's node: evidence travels to it through Ray, so no file system is shared."""

from collections.abc import Iterable, Mapping
from typing import Any

import ray
from ray.exceptions import RayTaskError

from actors.cluster import on_this_node
from actors.surroundings import Surroundings, our_surroundings
from swarm.findings.cause import Cause
from swarm.records.events import Event, RoundEnded
from swarm.records.run import Run
from swarm.records.secrets import Credentials
from swarm.rounds.collector import Collector

MAX_RESTARTS = 3


class CollectorActor(Collector):
    def __init__(self, run: Run, surroundings: Surroundings) -> None:
        surroundings.enter()
        super().__init__(run, ray.get_runtime_context().was_current_actor_reconstructed)


def start_collector(run: Run) -> Any:
    host: Any = ray.remote(CollectorActor)
    # Ray can restart an actor only if its arguments were small enough to send inline.
    run = run.model_copy(update={"personas": (), "credentials": Credentials(secrets=run.credentials.secrets)})
    # A call that was cut off is made again, and the collector keeps each event once.
    return host.options(
        num_cpus=0, scheduling_strategy=on_this_node(), max_restarts=MAX_RESTARTS, max_task_retries=MAX_RESTARTS
    ).remote(run, our_surroundings())


class RemoteCollector:
    def __init__(self, actor: Any) -> None:
        self._actor = actor

    async def receive(self, events: Iterable[Event], images: Mapping[str, bytes]) -> None:
        try:
            await self._actor.receive.remote(events, images)
        except RayTaskError as error:
            # Ray's wrapper would put a traceback into the message.
            raise error.cause from None

    async def aggregate(self) -> list[Cause]:
        return list(await self._actor.aggregate.remote())

    async def pressing(self) -> list[Cause]:
        return list(await self._actor.pressing.remote())

    async def reset(self) -> bool:
        return bool(await self._actor.reset.remote())

    async def close_round(self, ended: RoundEnded) -> bool:
        return bool(await self._actor.close_round.remote(ended))
