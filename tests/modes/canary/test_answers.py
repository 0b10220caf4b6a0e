"""Which answer is the truth, and whether expectations are met."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from swarm.modes.canary.answers import MAX_ANSWERS, Asked, Moment, Truths
from swarm.modes.canary.ledger import Contradiction
from swarm.modes.canary.manifest import Manifest
from swarm.modes.canary.script import Expectations
from swarm.modes.canary.values import MISSING, as_shown, at_path, is_integer
from swarm.modes.canary.verdict import unmet
from tests.support.canary import surface

ME = Asked("GET", "http://app.test/api/me")


def truths_of(*surfaces):
    return Truths(Manifest(version=1, surfaces=surfaces))


@given(st.lists(st.from_regex(r"[a-z]{1,5}", fullmatch=True), max_size=4), st.integers())
def test_a_path_finds_what_was_put_there(parts, number):
    document = [number]
    for part in reversed(parts):
        document = {part: document}
    path = ".".join(["$", *parts])
    assert [at_path(document, path + end) for end in (".0", "[0]", ".length", ".1")] == [number, number, 1, MISSING]
    assert (is_integer(as_shown(number)), is_integer(f"0{number}"), is_integer(f"{number}\n")) == (True, False, False)


@pytest.mark.parametrize(
    ("source", "value"),
    [({}, 3), ({"winnerRule": "first"}, 1), ({"winnerRule": "first", "captureWindow": "step"}, 2)],
)
def test_the_winner_comes_from_the_window(source, value):
    truths = truths_of(surface("n", source=source))
    for order, step in ((1, 0), (3, 1), (2, 1)):
        truths.take(ME, {"n": order}, Moment(order, step, 0))
    truths.take(ME, {"other": 9}, Moment(4, 1, 0))
    assert truths.feeds[0].truths(1)[None].value == value
    assert bool(truths.feeds[0].truths(2)) == ("captureWindow" not in source)


def test_a_source_takes_only_the_requests_that_it_describes():
    matchers = [{"location": "body-json", "jsonPath": "variables.id", "value": "7"}]
    matchers += [{"location": "query-string", "jsonPath": "v", "value": 2}]
    source = {"method": "POST", "operationName": "Me", "excludeUrlPattern": "draft", "requestMatchers": matchers}
    truths, url, body = truths_of(surface("n", source=source)), f"{ME.url}?v=2", {"variables": {"id": 7}}
    named = body | {"operationName": "Me"}
    assert truths.wanting(Asked("POST", url, named))
    others = [("GET", url, named), ("POST", ME.url, named), ("POST", f"{url}&draft", named), ("POST", url, body)]
    others.append(("POST", url, named | {"variables": {"id": 8}}))
    assert not [each for each in others if truths.wanting(Asked(*each))]


def test_polling_does_not_push_out_what_was_said_once():
    truths = truths_of(surface("once"), surface("polled"))
    for order in range(MAX_ANSWERS + 5):
        truths.take(ME, {"polled" if order else "once": order}, Moment(order, 0, 0))
    assert [feed.truths(0)[None].value for feed in truths.feeds] == [0, MAX_ANSWERS + 4]
    assert (sum(len(feed.answers) for feed in truths.feeds), truths.has_forgotten) == (MAX_ANSWERS, True)


def test_min_counts_wrong_claims_max_counts_all_and_every_shape_must_occur():
    about = {"severity": "P2", "surface_id": "s", "engine_field": "f", "selector": "", "detail": ""}
    found = [Contradiction(kind=kind, **about) for kind in ("value-mismatch", "missing-surface")]
    shape = {"surfaceId": "s", "engineField": "f"}
    assert not unmet(Expectations(min=1, max=2, shapes=[shape]), found)
    assert len(unmet(Expectations(min=2, max=1, shapes=[shape | {"kind": "stale-projection"}]), found)) == 3
