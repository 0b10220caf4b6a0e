"""The collector, on the driver's node: evidence travels to it through Ray, so no file system is shared."""

from collections.abc import Iterable, Mapping
from typing import Any

import ray
from ray.util.scheduling_strategies import NodeAffinitySchedulingStrategy

from swarm.findings.cause import Cause
from swarm.records.events import Event, RoundEnded, RunStarted
from swarm.records.run import Run
from swarm.rounds.collector import Collector


def start_collector(run: Run, started: RunStarted) -> Any:
    here = NodeAffinitySchedulingStrategy(ray.get_runtime_context().get_node_id(), soft=False)
    return ray.remote(Collector).options(num_cpus=0, scheduling_strategy=here).remote(run, started)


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
