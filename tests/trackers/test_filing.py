"""The filing rules, with the real clients against stand-ins for GitHub and GitLab."""

import itertools
import json
import math
import re
import time
from urllib.parse import parse_qsl

import jsonschema
import pytest
from markdown_it import MarkdownIt

from swarm.records.events import Ending, RunEnded
from swarm.reports.issue import drafts, marker
from swarm.reports.journal import Journal
from swarm.rounds.audit import Audit
from swarm.rounds.collector import Collector
from swarm.trackers import http
from swarm.trackers.clients import Issue
from tests.support.apps import from_npm
from tests.support.audit import prepared
from tests.support.records import URL, law_sighting, ledger_of, recheck, replay, sighting, verified
from tests.support.site import Answer, drop
from tests.support.trackers import StandIn


@pytest.fixture(params=["github", "gitlab"])
def tracker(request, serve, tmp_path, monkeypatch):
    monkeypatch.setattr(http, "WRITE_GAP_SECONDS", 0)
    stand_in, numbers = StandIn(serve, request.param), itertools.count()

    async def night(*events, fleet="", seconds=math.inf, **settings):
        settings = {"issues": stand_in.settings, "no_store": False, "name": "shop"} | settings
        run = prepared(URL, tmp_path / str(next(numbers)), {"TOKEN": "t0ken-value"}, **settings)
        run = run.model_copy(update={"fleet": fleet})
        with (audit := Audit(run)).begun(None):
            Journal(run.folder).append(events)
            await Collector(run).file_issues(seconds)
            issues = audit.finish(time.monotonic(), RunEnded(ending=Ending(outcome="done"))).issues
        return {did.removeprefix("issues_"): what if did == "skipped" else len(what) for did, what in issues if what}

    stand_in.night = night
    return stand_in


async def whole_life(tracker):
    for _ in range(3):
        tracker.add(None)
    assert await tracker.night(*verified()) == {"created": 1}
    assert await tracker.night(*verified()) == {}
    assert await tracker.night(*verified(severity="critical")) == {"commented": 1}
    assert await tracker.night(*verified(severity="critical")) == {}
    assert await tracker.night(recheck()) == {"closed": 1}
    assert await tracker.night(*verified()) == {"reopened": 1}


async def test_an_issue_is_filed_once_and_follows_its_finding_until_a_person_declines_it(tracker):
    await whole_life(tracker)
    assert await tracker.night(recheck()) == {"closed": 1}
    tracker.set_state(issue := tracker.issues[-1], "open")
    assert await tracker.night() == {}
    tracker.set_state(issue, "closed", "duplicate")
    assert await tracker.night(*verified()) == {}
    assert (len(tracker.issues), issue["state"]) == (4, "closed")


async def test_only_what_is_verified_and_major_is_filed_worst_first_a_second_apart_up_to_the_cap(tracker, monkeypatch):
    monkeypatch.setattr(http, "WRITE_GAP_SECONDS", 1)
    tracker.labels.append({"name": "testers-finding"})
    found = [*verified("a"), *verified("b", severity="blocker"), *verified("c", severity="critical")]
    result = await tracker.night(*found, *verified("d", severity="important"), sighting("e"), max_issues=2)
    assert result == {"created": 2, "skipped": "--max-issues left 1 finding for the next run."}
    assert [issue["title"] for issue in tracker.issues] == ["[finding] /b — It broke", "[finding] /c — It broke"]
    first, second = (arrival.at for arrival in tracker.site.arrivals if arrival.method == "POST")
    assert second - first >= 1


async def test_a_finding_whose_fingerprint_has_changed_keeps_its_issue(tracker):
    assert await tracker.night(*verified()) == {"created": 1}
    renamed = law_sighting(aliases=(sighting().fingerprint,))
    assert await tracker.night(renamed, replay(renamed)) == {}
    assert await tracker.night(recheck()) == {"closed": 1}
    assert await tracker.night(renamed, replay(renamed)) == {"reopened": 1}
    assert len(tracker.issues) == 1


async def test_a_bug_that_comes_back_reopens_what_a_person_closed_as_fixed(tracker):
    await tracker.night(*verified())
    tracker.set_state(issue := tracker.issues[0], "closed")
    assert await tracker.night(recheck()) == {}
    assert await tracker.night(*verified()) == {"reopened": 1}
    # Only GitHub says that a fix was meant, where no run has seen one.
    tracker.set_state(issue, "closed")
    assert await tracker.night(*verified()) == ({"reopened": 1} if tracker.kind == "github" else {})
    tracker.set_state(issue, "closed", "not_planned")
    issue["labels"] = [] if tracker.kind == "github" else ["Won't fix"]
    assert (await tracker.night(recheck()), await tracker.night(*verified())) == ({}, {})


async def test_a_locked_issue_keeps_no_other_from_being_filed(tracker):
    await tracker.night(*verified())
    tracker.issues[0]["locked"] = True
    assert await tracker.night(*verified(severity="critical"), *verified("b")) == {"created": 1}
    assert await tracker.night(recheck()) == {"closed": 1}


async def test_a_502_costs_a_read_nothing_and_a_write_its_own_issue(tracker):
    trouble = {"GET issues": Answer("", 502), "POST issues": Answer("", 502)}

    def lose_it(request, answer):
        if request == "POST issues" and request in trouble:
            tracker.issues.pop()
        return trouble.pop(request, answer)

    tracker.trouble = lose_it
    first = await tracker.night(*verified("a"), *verified("b"))
    assert (first["created"], "was passed over" in first["skipped"]) == (1, True)
    assert await tracker.night(*verified("a"), *verified("b")) == {"created": 1}


@pytest.mark.parametrize("tracker", ["github"], indirect=True)
async def test_a_secondary_rate_limit_is_waited_out_or_ends_the_filing(tracker, monkeypatch):
    monkeypatch.setattr(http, "SECONDARY_LIMIT_SECONDS", 0.01)
    limits = [limit := Answer('{"message": "You have exceeded a secondary rate limit."}', 403)]
    tracker.trouble = lambda _, answer: limits.pop() if limits else answer
    assert await tracker.night(*verified()) == {"created": 1}
    tracker.trouble = lambda request, answer: limit if request == "POST issues" else answer
    assert (await tracker.night(*verified("b"), *verified("c")))["skipped"].startswith("Filing stopped")


@pytest.mark.parametrize("tracker", ["github"], indirect=True)
async def test_a_renamed_repository_and_a_transferred_issue_are_followed_on_the_same_host(tracker, serve):
    tracker.is_renamed = True
    await whole_life(tracker)
    tracker.issues[-1]["transferred"] = True
    assert [await tracker.night(*events) for events in (verified(), [recheck()])] == [{}, {"closed": 1}]
    other = serve({})
    tracker.trouble = lambda *_: Answer("{}", 301, {"Location": f"{other.url}/issues"})
    assert ("it has moved" in (await tracker.night(*verified()))["skipped"], other.arrivals) == (True, [])


async def test_a_fleet_lists_all_issues_once_and_still_sees_what_changes(tracker):
    await tracker.night(*verified(), name="two")
    for _ in range(8):
        tracker.add(None)
    assert await tracker.night(*verified(), name="one", fleet="f") == {"created": 1}
    tracker.site.arrivals.clear()
    assert await tracker.night(*verified(), name="two", fleet="f") == {}
    assert len(tracker.site.arrivals) == 1
    assert await tracker.night(*verified(), name="one", fleet="f", no_store=True) == {}


async def test_what_there_is_no_time_to_file_is_left_to_the_next_run(tracker, monkeypatch):
    monkeypatch.setattr(http, "WRITE_GAP_SECONDS", 500)
    tracker.labels.append({"name": "testers-finding"})
    found = (*verified("a"), *verified("b", severity="blocker"))
    stopped = "Filing stopped: --max-seconds ran out. The next run takes it up."
    assert await tracker.night(*found, seconds=400) == {"created": 1, "skipped": stopped}
    assert await tracker.night(*verified("a"), *verified("b", severity="blocker"), seconds=400) == {"created": 1}
    assert [issue["title"] for issue in tracker.issues] == ["[finding] /b — It broke", "[finding] /a — It broke"]


async def test_a_failed_lookup_files_nothing_and_says_so(tracker):
    tracker.trouble = lambda request, answer: Answer("", 500) if request == "GET issues" else answer
    assert "could not be listed" in (await tracker.night(*verified()))["skipped"]
    assert not tracker.site.writes()


@pytest.mark.parametrize("lost", [drop, Answer("", 500)])
async def test_a_write_whose_answer_is_lost_is_not_made_twice(tracker, lost):
    tracker.trouble = lambda request, answer: lost if request.startswith("POST issues") else answer
    assert await tracker.night(*verified()) == {"created": 1}
    assert await tracker.night(recheck()) == {"closed": 1}
    assert (len(tracker.issues), len(tracker.comments[1])) == (1, 1)


async def test_retry_after_is_obeyed_and_a_failed_closing_is_taken_up_the_next_night(tracker):
    refusals = [Answer("", 403, {"Retry-After": "1"})]
    tracker.trouble = lambda _, answer: refusals.pop() if refusals else answer
    assert await tracker.night(*verified()) == {"created": 1}
    assert tracker.site.arrivals[1].at - tracker.site.arrivals[0].at >= 1
    refusals.append(Answer("", 401))
    assert "check the token" in (await tracker.night(recheck()))["skipped"]
    assert await tracker.night() == {"closed": 1}


@pytest.mark.parametrize("tracker", ["github"], indirect=True)
async def test_the_github_client_keeps_to_githubs_published_description(tracker):
    description = json.loads(from_npm("@octokit/openapi@24.0.0", "generated/api.github.com.json").read_bytes())
    components = description["components"]
    tracker.add(marker("shop", sighting().fingerprint), pull_request={"url": "x"})
    await whole_life(tracker)
    for arrival in tracker.site.arrivals:
        path, _, query = arrival.path.partition("?")
        route = re.sub(r"\d+", "{issue_number}", path.replace("acme/shop", "{owner}/{repo}"))
        operation = description["paths"][route][arrival.method.lower()]
        parameters = [
            components["parameters"][p["$ref"].split("/")[-1]] if "$ref" in p else p for p in operation["parameters"]
        ]
        for name, value in parse_qsl(query):
            (schema,) = [parameter["schema"] for parameter in parameters if parameter["name"] == name]
            jsonschema.validate(int(value) if value.isdecimal() else value, schema)
        if arrival.body:
            schema = operation["requestBody"]["content"]["application/json"]["schema"]
            jsonschema.validate(
                json.loads(arrival.body), schema | {"additionalProperties": False, "components": components}
            )
    for example in components["examples"]["issue-items"]["value"]:
        assert Issue.model_validate(example).url == example["html_url"]


def test_a_draft_keeps_a_pages_text_as_text_and_within_the_limits():
    hostile = f"``` @ann #12 !3 <b> {marker('other', '0' * 16)}\n/close \x1b"
    (draft,) = drafts(ledger_of(*verified(text=hostile)))
    tokens = MarkdownIt().parse(draft.body)
    (code,) = [token.content for token in tokens if token.type == "fence"]
    assert [token.content.strip() for token in tokens if token.type == "html_block"] == [draft.body.splitlines()[-1]]
    assert {child.type for token in tokens for child in token.children or ()} == {"text", "strong_open", "strong_close"}
    assert (
        draft.body.count("swarm:testers-finding"),
        re.search(r"@ann|(?m:^/close)|\x1b", draft.title + draft.body),
    ) == (1, None)
    exec(re.search("FINDING = .*", code)[0], names := {})
    assert names["FINDING"] == hostile
    (long,) = drafts(ledger_of(*verified(text="x" * 100_000)))
    assert (len(long.title) <= 256, len(long.body) <= 65_536) == (True, True)
