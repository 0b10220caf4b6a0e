"""The one actor of a run that talks to models, so that its budgets are shared and LiteLLM is imported once."""

from collections.abc import Mapping
from typing import Any

import ray
from ray.exceptions import RayError

from actors.cluster import on_this_node
from actors.surroundings import Surroundings, our_surroundings
from swarm.llm.gateway import Completion, LiteGateway, Request
from swarm.records.model import ModelSettings, Role
from swarm.records.run import Run, Usage


class GatewayActor(LiteGateway):
    def __init__(
        self, settings: ModelSettings, keys: Mapping[str, str], spent: Usage, surroundings: Surroundings
    ) -> None:
        surroundings.enter()
        super().__init__(settings, keys, spent)


def start_gateway(run: Run, spent: Usage) -> Any:
    """None for a run with no model. It is on the driver's node, where a local model's loopback address holds."""
    host: Any = ray.remote(GatewayActor).options(num_cpus=0, scheduling_strategy=on_this_node())
    return run.settings.model and host.remote(run.settings.model, run.model_keys, spent, our_surroundings())


class RemoteGateway:
    def __init__(self, actor: Any) -> None:
        self._actor = actor

    async def complete(self, request: Request) -> Completion:
        try:
            completion: Completion = await self._actor.complete.remote(request)
        except RayError:
            return Completion(failure="its gateway was lost", is_final=True)
        return completion

    async def sees(self, role: Role) -> bool:
        try:
            return bool(await self._actor.sees.remote(role))
        except RayError:
            return False
