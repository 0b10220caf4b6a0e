"""A model's opinion is verified only by replay and an explicit acceptance. The model is scripted."""

import re

import pytest

from swarm.proof.attempt import KeptLogin, Replayer
from swarm.proof.recheck import recheck
from swarm.records.actions import goto
from swarm.records.appmodel import AppModel, Collection, FormModel
from swarm.records.events import RoundEnded, discard
from swarm.records.findings import Opinion, PageWords
from swarm.records.run import Proven
from swarm.reports.journal import Journal
from swarm.rounds import monitors
from swarm.rounds.audit import Audit
from swarm.rounds.model_monitors import ModelMonitors
from tests.support import records
from tests.support.audit import PLAIN, carry_out, prepared
from tests.support.driving import wired
from tests.support.model import ScriptedGateway
from tests.support.scripted_persona import ACCEPTS, Player, complaint, notes_app, on, step


def advocate(prompt):
    quote = re.search(r"^Quote: (.*)", prompt, re.MULTILINE)[1]
    rejects = {"disposition": "REJECTED_NO_INVARIANT", "rationale": "That is taste."}
    return {"All notes": rejects, "All": "I am not sure."}.get(quote, ACCEPTS)


async def test_in_a_run_only_what_replays_and_is_accepted_is_verified(serve, browser, out):
    receipts = ["Deleted {} by chance", "Deleted {}"]

    def receipt(title):
        said, _, aside = (receipts.pop(0) if receipts[1:] else receipts[0]).format(title).partition(" by ")
        # In a field, which a page's text alone leaves out.
        return f'Receipt <input aria-label="State" readonly value="{said}">' + f" by {aside}" * bool(aside)

    site = serve(notes_app(receipt))
    findings = [
        complaint("Deleted MARK", should_show="Saved MARK"),
        complaint("by chance", should_not_show="by chance"),
        complaint("All notes", should_show="Your notes"),
        complaint("All", should_show="Every"),
        complaint("The end", should_show="All notes"),
    ]
    replies = (
        step(on("New note")),
        step(on("Title", "type", "MARK"), on("Save")),
        {"stop": "give-up", "findings": findings},
    )
    run = prepared(site.url, out, persona=PLAIN, model="openai/scripted", max_actions=6, fail_on="major")
    folder = await carry_out(Audit(run), ScriptedGateway(Player(*replies, advocate=advocate)))
    opinions = {re.sub(r" swm\w+", "", f["summary"]): f for f in folder.findings if f["opinion"]}
    assert {name: (f["verified"], f["proof"]) for name, f in opinions.items()} == {
        "Wrong: Deleted": (True, "verified"),
        "Wrong: by chance": (False, "not_reproduced"),
        "Wrong: All notes": (False, "verified"),
        "Wrong: All": (False, "verified"),
        "Wrong: The end": (False, "not_attempted"),
    }
    real = opinions.pop("Wrong: Deleted")
    assert all("A model's opinion, unverified" in each["detail"] for each in opinions.values())
    assert not [each for each in opinions.values() if (out / f"issues/{each['fingerprint']}.md").exists()]
    assert (out / f"issues/{real['fingerprint']}.md").exists() and folder.summary["exitCode"] == 3
    assert "assert 'saved ' + NAME_1 in shown" in (out / real["repro_test"]).read_text()
    assert folder.summary["usage"]["requests"] == 10 and "**Model:** 10 requests" in (out / "report.md").read_text()

    sighting, replay = Journal(out).read_ledger().causes[real["fingerprint"]].proven()
    replayer = Replayer(wired(browser, site.url, discard), "again", discard, lambda: False, KeptLogin())
    results = []
    for receipts[0] in ("Deleted {}", "Saved {}", "Who knows"):
        results += await recheck(replayer, [Proven(sighting=sighting, replay=replay)])
    assert [result.state for result in results] == ["still failing", "fixed", "could not replay"]
    assert results[0].hit.violation.opinion.upheld


def opinion_of(assertion, **changes):
    seen = records.sighting(invariant="semantic")
    view = Opinion(quote="It broke", confidence=1, assertion=assertion, **changes)
    return seen.model_copy(update={"violation": seen.violation.model_copy(update={"opinion": view})})


def test_an_opinion_that_was_not_replayed_is_no_lack_of_time(out):
    folder = records.record(out, opinion_of(PageWords(shows=True, text="Fine")), fail_on="major")
    assert (folder.summary["exitCode"], folder.summary["auditEvents"]) == (0, [])


def test_rules_accept_only_an_opinion_that_was_upheld_before():
    for upheld in (False, True):
        seen = opinion_of(PageWords(shows=True, text="Fine"), upheld=upheld)
        ledger = records.ledger_of(seen, records.replay(seen))
        (cause,) = ledger.causes.values()
        assert not cause.verified
        ruling = monitors.devils_advocate(cause)
        ledger.add(RoundEnded(round=1, nulls=0, dispositions=(ruling,)))
        assert cause.verified == upheld


async def test_the_monitors_models_direct_personas_and_cannot_reject_what_was_measured():
    async def deliver(events, images):
        roles.extend(event.role for event in events if event.type == "model")

    roles, seen = [], records.sighting()
    causes, personas = list(records.ledger_of(seen).causes.values()), prepared(records.URL, "unused").personas
    errand = {"persona": personas[-1].name, "place": 1, "task": "Try to order a lamp."}
    model_monitors = ModelMonitors(gateway := ScriptedGateway(lambda _: {"errands": [errand]}), (), deliver)
    assert (await model_monitors.challenge(causes, float("inf")))[0].disposition == "ACCEPTED"
    first, *_ = await model_monitors.follow_ups(causes, personas, {}, float("inf"), AppModel())
    assert (first.persona, first.text, first.url) == (errand["persona"], errand["task"], seen.url)
    errand["place"] = 7
    assert await model_monitors.follow_ups(causes, personas, {}, float("inf"), AppModel()) == monitors.follow_ups(
        causes, personas, {}
    )
    assert roles == ["monitor_primary"] * 3

    form = FormModel(route="/apply", way=(goto(f"{records.URL}apply"),), fields=(), refusal="Name the capital")
    app = AppModel(collections=(Collection(key="k", name="Applications", create=form),))
    await model_monitors.follow_ups(causes, personas, {"/far": records.URL}, float("inf"), app)
    known = gateway.prompts[-1].partition("Known so far")[2].partition("Places")[0]
    assert all(text in known for text in ("Applications", "Name the capital", "/far", seen.violation.summary))
    assert "The form at /apply, which was never accepted" in gateway.prompts[-1]


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    ("view", "url", "causes"),
    [({"follows_error": True}, records.URL, 1), ({}, records.URL, 2), ({"follows_error": True}, "http://x.test/y", 2)],
)
def test_an_opinion_that_repeats_a_built_in_finding_is_merged_with_it(order, view, url, causes):
    measured = records.sighting().model_copy(update={"url": records.URL})
    opinion = opinion_of(PageWords(shows=True, text="Fine"), **view)
    violation = opinion.violation.model_copy(update={"request": None})
    opinion = opinion.model_copy(update={"url": url, "persona": "teller", "violation": violation})
    measured = measured.model_copy(
        update={"violation": measured.violation.model_copy(update={"summary": "A crash", "observed": "500"})}
    )
    found = records.ledger_of(*[measured, opinion][::order]).findings()
    assert len(found) == causes and "teller" in [name for each in found for name in each.personas]
    assert [each.opinion for each in found].count(False) == 1
