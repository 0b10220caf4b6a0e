"""Real LiteLLM, against a scripted server."""

import json

import pytest

from swarm.llm.gateway import LiteGateway, Message, Request
from swarm.records.model import ModelSettings
from swarm.records.run import Usage
from tests.support.model import ScriptedModel
from tests.support.site import Answer

pytestmark = pytest.mark.xdist_group("litellm")
HELLO = Request("persona", (Message("user", "Hello"),), 10, image=b"picture")


async def test_roles_keys_and_pictures_reach_their_model(serve):
    model = ScriptedModel(serve, lambda _: "Hi")
    roles = {"debrief": {"name": "openai/other", "vision": True}}
    gateway = LiteGateway(ModelSettings(**model.settings, api_key_env="KEY", roles=roles), {"KEY": "k-1"})
    assert (await gateway.complete(HELLO))[:4] == ("Hi", False, 100, 10)
    await gateway.complete(HELLO._replace(role="debrief"))
    assert [json.loads(arrival.body)["model"] for arrival in model.site.arrivals] == ["scripted", "other"]
    assert {arrival.headers["authorization"] for arrival in model.site.arrivals} == {"Bearer k-1"}
    assert model.prompts == ["Hello", "Hello\n[image]"]


@pytest.mark.parametrize(
    ("budget", "spent", "answered"),
    [
        ({"max_requests": 2}, {}, 2),
        ({"max_tokens": 300}, {}, 3),
        ({"max_tokens": 300}, {"input_tokens": 200}, 1),
        ({"max_cost_usd": 1}, {"cost_usd": 1}, 0),
    ],
)
async def test_nothing_is_sent_past_a_budget(serve, budget, spent, answered):
    model = ScriptedModel(serve, lambda _: "Hi")
    gateway = LiteGateway(ModelSettings(**model.settings, **budget), {}, Usage(**spent))
    replies = [await gateway.complete(HELLO) for _ in range(4)]
    assert len(model.prompts) == answered
    assert replies[-1].is_final and next(iter(budget)) in replies[-1].failure


async def test_a_failing_server_gets_one_request_a_try_and_is_then_left_alone(serve):
    model = ScriptedModel(serve, lambda _: Answer('{"error": {"message": "bad key k-1"}}', 429, {"Retry-After": "7"}))
    gateway = LiteGateway(ModelSettings(**model.settings), {})
    replies = [await gateway.complete(HELLO) for _ in range(8)]
    assert len(model.prompts) == 6 and replies[-1].is_final
    assert replies[0].retry_after == 7 and "k-1" not in str(replies)
