"""Real LiteLLM, against a scripted server."""

import json
import os
import subprocess
import sys

import pytest

from swarm.llm import gateway as gateways
from swarm.llm.gateway import LiteGateway, Message, Request
from swarm.records.model import ModelSettings
from swarm.records.run import Usage
from tests.support.model import ScriptedModel, completion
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
    model = ScriptedModel(serve, lambda _: Answer('{"error": {"message": "bad key k-1"}}', 503, {"Retry-After": "7"}))
    gateway = LiteGateway(ModelSettings(**model.settings), {})
    replies = [await gateway.complete(HELLO) for _ in range(8)]
    assert len(model.prompts) == 6 and replies[-1].is_final
    assert replies[0].retry_after == 7 and "k-1" not in str(replies)


async def test_a_burst_of_429s_passes_and_a_lasting_one_ends_the_asking(serve, monkeypatch):
    answers = iter([*[Answer("{}", 429)] * 8, "Hi"])
    model = ScriptedModel(serve, lambda _: next(answers, Answer("{}", 429)))
    gateway = LiteGateway(ModelSettings(**model.settings), {})
    assert [await gateway.complete(HELLO) for _ in range(9)][-1].text == "Hi"
    monkeypatch.setattr(gateways, "_LONGEST_RATE_LIMIT_SECONDS", 0)
    assert [await gateway.complete(HELLO) for _ in range(7)][-1].is_final


def limits(site):
    bodies = [json.loads(arrival.body) for arrival in site.arrivals]
    return [(name, value) for body in bodies for name, value in body.items() if name.endswith("tokens")]


@pytest.mark.parametrize(
    ("name", "sent"),
    [
        ("openai/scripted", [("max_tokens", 10), ("max_tokens", 8010)]),
        ("openai/o3", [("max_completion_tokens", 8010)] * 2),
        ("azure/our-deployment", [("max_completion_tokens", 10), ("max_completion_tokens", 8010)]),
    ],
)
async def test_a_model_that_reasons_gets_room_under_the_name_that_its_provider_takes(serve, name, sent):
    site = serve({"*": completion("", "length")})
    gateway = LiteGateway(ModelSettings(name=name, api_base=site.url), {})
    assert [(await gateway.complete(HELLO)).cut_off for _ in range(2)] == [True, True]
    assert limits(site) == sent


async def test_a_cap_on_money_that_cannot_be_kept_ends_the_asking(serve):
    model = ScriptedModel(serve, lambda _: "Hi")
    gateway = LiteGateway(ModelSettings(**model.settings, max_cost_usd=1), {})
    _, second = [await gateway.complete(HELLO) for _ in range(2)]
    assert len(model.prompts) == 1 and second.is_final and "no price for openai/scripted" in second.failure


def as_json(**body):
    return Answer(json.dumps(body), headers={"Content-Type": "application/json"})


async def test_anthropic_is_asked_without_a_download(serve, monkeypatch):
    usage = {"input_tokens": 3, "output_tokens": 1}
    said = as_json(id="1", model="m", content=[{"type": "text", "text": "Hi"}], stop_reason="end_turn", usage=usage)
    site, elsewhere = serve({"*": said}), serve({})
    monkeypatch.setattr(gateways._litellm(), "anthropic_beta_headers_url", elsewhere.url)
    gateway = LiteGateway(ModelSettings(name="anthropic/claude-sonnet-4-5", api_base=site.url), {})
    assert (await gateway.complete(HELLO._replace(wants_json=True))).text == "Hi"
    assert elsewhere.asked() == []


@pytest.mark.parametrize("sees", [True, False])
async def test_ollama_is_asked_at_its_own_address_whether_it_sees(serve, monkeypatch, sees):
    site, default = serve({"/api/show": as_json(capabilities=["completion", *["vision"] * sees])}), serve({})
    monkeypatch.setenv("OLLAMA_API_BASE", default.url)
    assert await LiteGateway(ModelSettings(name="ollama_chat/ours", api_base=site.url), {}).sees("persona") == sees
    assert default.asked() == []


@pytest.mark.long
def test_ssl_cert_file_adds_to_the_public_cas(serve, authority):
    """In a process of its own, since LiteLLM keeps the first context that it makes."""
    site = serve({"*": completion("Hi")}, authority.issue_cert("127.0.0.1"))
    script = f"""
import asyncio
from swarm.llm.gateway import *
gateway = LiteGateway(ModelSettings(name="openai/scripted", api_base="{site.url}"), {{}})
print(asyncio.run(gateway.complete(Request("persona", (Message("user", "Hello"),), 10))).text)
from litellm.llms.custom_httpx.http_handler import get_ssl_configuration
print(get_ssl_configuration().cert_store_stats()["x509"] > 100)
"""
    environment = os.environ | {"SSL_CERT_FILE": authority.file}
    assert subprocess.check_output([sys.executable, "-c", script], env=environment, text=True) == "Hi\nTrue\n"
