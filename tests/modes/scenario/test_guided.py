"""The turns of a scripted model in a real browser. This tests our plumbing, and nothing of a model's judgement."""

import pytest

from swarm.modes.scenario import host
from tests.support.model import ScriptedGateway

PAGE = """<h1>Notes &lt;/page&gt;</h1><p id=note></p><label>Password <input type=password value=hunter22></label>
<button onclick="fetch('/save', {method: 'POST'}); note.append('Saved ')">Save</button>
<button onclick="fetch('/send', {method: 'POST'})">Send</button>"""


class Model(ScriptedGateway):
    def __init__(self):
        super().__init__(lambda _: self.replies.pop(0))
        self.replies, self.has_eyes = [], False

    def will_say(self, *replies):
        assert not self.replies, "an earlier reply was never asked for"
        self.replies = list(replies)

    async def sees(self, role):
        return self.has_eyes


@pytest.fixture
def model(monkeypatch):
    scripted = Model()
    monkeypatch.setattr(host, "own_asker", lambda settings, secrets: scripted.asker(secrets))
    return scripted


async def test_do_ends_with_its_last_instruction_and_takes_no_word_for_a_deed(ask, serve, model):
    site = serve({"/": PAGE, "*": "ok"})
    model.will_say({"steps": ["frobnicate"]}, {"steps": ['click "Save"'], "done": True})
    done = await ask("do", "store the note", "press Tab", url=site.url)
    assert (done.ok, site.writes()) == (True, {"POST /save"})
    assert "hunter22" not in model.prompts[0] and model.prompts[0].count("</page>") == 1

    for replies, status, note in (
        ([{"blocked": "there is no printer"}], "FAIL", "no printer"),
        ([{"steps": ['click "Print"', 'click "Send"'], "done": True}, {"done": True}], "FAIL", 'no control "Print"'),
        ([{"done": True}], "??", "took no action"),
        ([{}] * 3, "??", "nothing happened in 3 turns"),
        ([{"steps": ["press Tab"]}] * 6, "??", "ran out of turns"),
        (["Sure!", "Of course!"], "FAIL", "no usable answer"),
    ):
        model.will_say(*replies)
        failed = await ask("do", "print the note", 'click "Send"')
        assert (failed.ok, [row.status for row in failed.steps]) == (False, [status, "??"])
        assert note in failed.failure
    assert (site.writes(), model.replies) == ({"POST /save"}, [])


async def test_the_page_decides_an_outcome_and_the_review_decides_a_stall(ask, serve, model):
    def checks(*claims):
        return [{"outcome": number, "claim": claim} for number, claim in enumerate(claims, 1)]

    async def statuses(*expected, **fields):
        checked = await ask("check", "store the note", expected=expected, **fields)
        return checked.ok, [outcome.status for outcome in checked.expected_outcomes]

    site, saved = serve({"/": PAGE, "*": "ok"}), '"Saved" is visible'
    model.will_say({"steps": ['click "Save"'], "checks": checks(saved)}, {}, {}, {}, {"finished": True})
    assert await statuses("it is stored", "it is pretty", url=site.url) == (True, ["PASSED", "not verified"])
    model.will_say({"done": True}, {"finished": True, "summary": "All fine.", "checks": checks('"Sent" is visible')})
    assert await statuses() == (False, ["FAILED"])
    model.will_say({"done": True}, {"finished": False})
    assert await statuses(saved) == (False, ["not verified"])
    model.has_eyes = True
    model.will_say({"done": True}, {"finished": True}, {"conflicts": [{"outcome": 1, "shows": "a blank page"}]})
    assert await statuses(saved) == (False, ["CONTRADICTION"])

    model.will_say({"claims": [saved, '"Send" is disabled']})
    assert [each.status for each in (await ask("verify", "it is stored for good")).assertions] == ["PASSED", "FAILED"]
    model.will_say({"claims": []})
    assert (await ask("verify", "it is pretty")).assertions == []
