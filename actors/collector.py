"""The collector, on the driver's node: evidence travels to it through Ray, so no file system is shared."""

from collections.abc import Iterable, Mapping
from typing import Any

import ray

from actors.cluster import on_this_node
from swarm.findings.cause import Cause
from swarm.records.events import Event, RoundEnded
from swarm.records.run import Run
from swarm.rounds.collector import Collector


def start_collector(run: Run) -> Any:
    return ray.remote(Collector).options(num_cpus=0, scheduling_strategy=on_this_node()).remote(run)


class RemoteCollector:
    def __init__(self, actor: Any) -> None:
        self._actor = actor

    async def receive(self, events: Iterable[Event], images: Mapping[str, bytes]) -> None:
        await self._actor.receive.remote(events, images)

    async def aggregate(self) -> list[Cause]:
        return list(await self._actor.aggregate.remote())

    async def reset(self) -> bool:
        return bool(await self._actor.reset.remote())

    async def close_round(self, ended: RoundEnded) -> bool:
        return bool(await self._actor.close_round.remote(ended))
