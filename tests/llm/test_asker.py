import pytest
from pydantic import BaseModel

from swarm.llm.asker import NoAnswer
from swarm.llm.gateway import Completion, Message
from swarm.records.secrets import Masker
from tests.support.driving import Events
from tests.support.model import ScriptedGateway

ASK = [Message("user", "How many?")]


class Count(BaseModel):
    n: int


@pytest.mark.parametrize(
    "reply",
    [
        '{"n": 2}',
        'Sure!\n```json\n{"n": 2}\n```\nAnything else?',
        '<think>Perhaps {"n": 1}.</think>{"n": 2}',
        'The shape is {"m": 0}, so: {"n": "2", "why": "half an emoji \\ud83d and a\nbreak"}',
    ],
)
async def test_an_answer_is_found_amid_fences_prose_and_reasoning(reply):
    gateway = ScriptedGateway(lambda _: reply)
    assert (await gateway.asker().ask("persona", ASK, Count)).n == 2
    assert len(gateway.prompts) == 1


@pytest.mark.parametrize(
    "reply",
    ["", "Two.", '{"all": [{"n": 2}, {"n":', '{"n": "many"}', '<think>{"n": 2}', Completion('{"n": 2}', cut_off=True)],
)
async def test_what_cannot_be_used_is_asked_for_once_more_and_counted(reply):
    gateway, events = ScriptedGateway(lambda _: reply), Events()
    with pytest.raises(NoAnswer) as failure:
        await gateway.asker(emit=events).ask("persona", ASK, Count)
    assert not failure.value.is_final
    assert len(gateway.prompts) == 2 and "That cannot be used" in gateway.prompts[1]
    assert [event.type for event in events] == ["model", "model", "note"] and events[0].failure


async def test_an_objection_goes_back_to_the_model_and_no_secret_does():
    gateway = ScriptedGateway(lambda prompt: {"n": 2 if "too few" in prompt else 1, "echo": "hunter2-secret"})
    asked = [Message("user", "Log in with hunter2-secret at /in?token=abc")]
    answer = await gateway.asker(["hunter2-secret"]).ask("persona", asked, Count, lambda c: "too few" * (c.n < 2))
    assert answer.n == 2
    assert "hunter2" not in gateway.prompts[1] and "abc" not in gateway.prompts[1]


async def test_a_token_that_is_learned_during_the_run_is_not_sent():
    gateway, masker = ScriptedGateway(lambda _: "Fine"), Masker([])
    asker = gateway.asker(masker)
    masker.learn(["c00kie-0f-the-sessi0n"])
    await asker.write("persona", [Message("user", "It shows c00kie-0f-the-sessi0n")])
    assert gateway.prompts == ["It shows ***"]
