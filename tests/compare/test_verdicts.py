"""Whose doing a finding is, and which fail a gate. Runs are made of recorded events."""

import itertools
import shlex
import time

import pytest
from playwright.async_api import expect

from swarm.findings.changes import claim_key
from swarm.records.actions import goto
from swarm.records.base import InputError
from swarm.records.claims import Rerun, Rule
from swarm.records.events import (
    Compared,
    Ending,
    Mapped,
    PhaseStarted,
    RuleChecked,
    RunEnded,
    StepTaken,
    TriedOnBase,
    Wrote,
)
from swarm.rounds.audit import Audit, resumed
from swarm.rounds.prepare import prepare_comparison
from tests.support.command import in_process
from tests.support.folders import RunFolder
from tests.support.records import URL, collection, law, law_sighting, record, replay, sighting, verified
from tests.support.reports import opened

BASE = "http://127.0.0.1:2999"
MAPPED = Mapped(controls_seen=1, controls_tried=1, unreached=())


def step(path):
    place = {"url": URL + path, "route": path, "checked": "desktop"}
    return StepTaken(session="a", persona="ann", round=1, action=goto(URL + path).describe(), **place)


def comparison(out, *events, **flags):
    audit = Audit(prepare_comparison(BASE, URL, None, {"out": out, "fail_on": "major"} | flags, {}))
    with audit.begun(None):
        usual = PhaseStarted(round=1, phase="explore"), MAPPED, step("/")
        audit.finish(time.monotonic(), *usual, *events, RunEnded(ending=Ending(outcome="done")))
    return RunFolder(out)


def untouched(outcome="compared", path="/"):
    return Compared(url=URL + path, outcome=outcome, at_ms=1)


@pytest.mark.parametrize(
    ("on_base", "pages", "facts", "change", "code"),
    [
        ("fixed", untouched(), {}, "regression", 3),
        ("still failing", untouched(), {}, "both", 0),
        ("could not replay", untouched("differs", "/a?tab=2"), {}, "added", 3),
        ("could not replay", untouched("added", "/a"), {}, "added", 3),
        ("could not replay", untouched("differs", "/elsewhere"), {}, "undecided", 0),
        ("could not replay", untouched(), {}, "undecided", 0),
        # It came by a record that only the head holds, or its page was whole until something was written.
        ("fixed", untouched(), {"ours": "yes"}, "undecided", 0),
        ("fixed", untouched(path="/a"), {}, "undecided", 0),
        (None, untouched(), {}, None, 4),
    ],
)
def test_a_finding_counts_against_the_change_only_by_what_the_base_showed(out, on_base, pages, facts, change, code):
    seen = sighting()
    proof = replay(seen).model_copy(update={"violation": seen.violation.model_copy(update={"facts": facts})})
    tried = [TriedOnBase(fingerprint=seen.fingerprint, state=on_base)] if on_base else []
    run = comparison(out, pages, seen, proof, *tried)
    assert (run.findings[0]["change"], run.summary["exitCode"]) == (change, code)
    assert ("<failure" in (out / "junit.xml").read_text()) == (code == 3)
    assert (seen.fingerprint in (out / "findings.sarif").read_text()) == (code == 3)
    assert (out / "issues").exists() == (code == 3)


def test_a_defect_on_a_page_that_the_base_does_not_have_was_added(out):
    seen = sighting()
    tried = TriedOnBase(fingerprint=seen.fingerprint, state="could not replay", reason="/a answers 404")
    assert comparison(out, untouched(), seen, replay(seen), tried).findings[0]["change"] == "added"


def test_an_experiment_that_held_on_the_base_is_a_regression_whatever_record_it_opened(out):
    seen, made = law_sighting(), f"{URL}/books/7"
    violation = seen.violation.model_copy(update={"rerun": Rerun(experiment="plain", collection=collection())})
    seen = seen.model_copy(update={"violation": violation, "plans": ((goto(made),),)})
    wrote = Wrote(session="a", request="POST /books", action="Save", from_form=True, created=made)
    run = comparison(
        out, untouched(), wrote, seen, replay(seen), TriedOnBase(fingerprint=seen.fingerprint, state="fixed")
    )
    assert (run.findings[0]["change"], run.summary["exitCode"]) == ("regression", 3)


def test_a_run_that_compared_no_page_does_not_pass(out):
    assert comparison(out).summary["exitCode"] == 4
    assert (out / "comment.md").read_text().startswith("## swarm: no verdict")


def test_the_comment_fits_and_a_pages_text_stays_text_in_it(out):
    hostile = "| @all #1 <img src=x> [a](b) --> " * 40
    events = [untouched()]
    for number in range(60):
        seen = sighting(str(number), violation=sighting().violation.model_copy(update={"summary": hostile}))
        events += [seen, replay(seen), TriedOnBase(fingerprint=seen.fingerprint, state="fixed")]
    comment = (comparison(out, *events).path / "comment.md").read_text()
    assert "60 regressions" in comment
    assert len(comment) < 65_536
    assert not any(live in comment for live in (" <img", "@all", " [a]", " | @"))


def test_a_comparison_is_kept_apart_from_the_bases_nights_and_resumes_as_one(out):
    run = comparison(out, untouched(), *verified(), name="shop")
    assert (run.summary["name"], run.summary["base"]) == ("changes to shop", f"{BASE}/")
    assert resumed(str(out), "", None, {}, {}).run.base == f"{BASE}/"
    with pytest.raises(InputError, match="findings mute"):
        in_process("findings", "accept", sighting().fingerprint)


@pytest.mark.parametrize(
    ("base", "head", "flags", "message"),
    [
        ("localhost:1", "http://localhost:1/b", {}, "host or port of its own"),
        ("localhost:1/a", "localhost:2/b", {}, "different paths"),
        ("ftp://localhost:1", "localhost:2", {}, "base URL cannot be used"),
        ("www.shop.test", "localhost:2", {"prod_url_patterns": [r"www\."]}, "production pattern"),
        ("localhost:1", "localhost:2", {"ignore": ["("]}, "--ignore"),
        ("localhost:1", "localhost:2", {"target": "api"}, "compares web pages"),
    ],
)
def test_bad_input_is_refused_before_anything_is_sent(base, head, flags, message):
    with pytest.raises(InputError, match=message):
        prepare_comparison(base, head, None, flags, {})


def test_a_path_that_is_given_once_holds_for_both_builds():
    run = prepare_comparison("localhost:1/admin/", "localhost:2", None, {}, {})
    assert (run.base, run.url) == ("http://localhost:1/admin/", "http://localhost:2/admin/")


@pytest.fixture
def night(tmp_path):
    numbers, gate = itertools.count(), {"no_store": False, "fail_on": "major", "only_regressions": True}

    def one(*events):
        run = record(tmp_path / str(next(numbers)), MAPPED, step("/"), *events, **gate)
        return {f["summary"]: f["change"] for f in run.verified()}, run.summary["exitCode"]

    return one


def test_what_held_last_night_is_a_regression_and_what_nobody_had_looked_at_is_not(night):
    a, b, c = (sighting(name).violation.summary for name in "abc")
    glimpse = sighting("c")
    assert night(step("/a"), step("/c"), glimpse, replay(glimpse, "flaky")) == ({}, 0)
    assert night(*verified("b"), *verified("c")) == ({b: "first_look", c: "first_look"}, 0)
    assert night(*verified("a"), *verified("b")) == ({a: "regression", b: None}, 3)
    # A gate that is simply run again does not let it through.
    assert night(*verified("a")) == ({a: "regression"}, 3)


@pytest.mark.parametrize(("experiment", "change"), [("plain", "regression"), ("awkward", "first_look")])
def test_a_law_has_held_only_for_the_experiment_and_the_field_that_were_tried(night, experiment, change):
    seen = law_sighting()
    violation = seen.violation.model_copy(update={"rerun": Rerun(experiment=experiment, collection=collection())})
    seen = seen.model_copy(update={"violation": violation})
    night(law("held").model_copy(update={"claims": (claim_key("plain", "/books", violation.cause[0]),)}))
    assert night(seen, replay(seen))[0] == {violation.summary: change}


async def test_the_report_puts_what_the_change_broke_first_and_calls_no_difference_a_bug(browser, out):
    shared, broken = sighting("a", severity="critical", text="Old crash"), sighting("b", text="New crash")
    reworded = verified("c", severity="important", invariant="same_as_base", text="Reworded")
    tried = ((shared, "still failing"), (broken, "fixed"))
    events = [
        e for seen, state in tried for e in (seen, replay(seen), TriedOnBase(fingerprint=seen.fingerprint, state=state))
    ]
    comparison(out, untouched(), *events, *reworded)
    async with opened(browser, out, "phone") as page:
        await expect(page.locator(".answers section > p")).to_contain_text(
            ["2 verified bugs", "1 regression, 1 difference, 1 on the base too"]
        )
        await expect(page.locator(".finding > summary .tags")).to_contain_text(["regression", "base too", "difference"])
        command = await page.locator("#differences + .list .aside code").last.text_content()
    assert "Accepted" in in_process(*shlex.split(command)[1:])


@pytest.mark.parametrize(("outcome", "change"), [("held", "regression"), ("not checked", "first_look")])
def test_a_journey_that_held_last_night_is_a_regression(night, outcome, change):
    violation = sighting().violation.model_copy(update={"rule": Rule(kind="journey", name="A sale")})
    night(RuleChecked(kind="journey", name="A sale", outcome=outcome))
    assert night(*verified(violation=violation))[0] == {violation.summary: change}
