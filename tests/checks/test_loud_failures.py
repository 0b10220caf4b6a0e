"""Bare error pages and requests that fail in silence, and all that only looks like them."""

import pytest

from swarm.checks.registry import all_checks
from swarm.records.actions import Action
from swarm.records.content import Message
from swarm.records.steps import ConsoleError, Step
from tests.support.steps import URL, causes, control, document, in_turn, opening, reply, shown, using

LINK, STAR = control("Report", "link", href=f"{URL}/next"), control("Star")
SAVE = control("Save", form="f", submits=True)
HOME = shown("Lamp", controls=(LINK, STAR))


def bare(status, text="Nope", **more):
    return shown(text, path="/next", status=status, **more)


def sending(value, status=400, text="Nope", **field):
    filled = shown(controls=(control("Quantity", "textbox", form="f", value=value, **field), SAVE))
    return opening(filled), using(SAVE, bare(status, text), document(status, "POST"), typed=(value,))


@pytest.mark.parametrize("status", [400, 403, 405])
def test_a_link_or_a_valid_form_that_ends_on_a_bare_error_is_a_dead_end(status):
    followed = using(LINK, bare(status), document(status))
    assert causes("no_broken_links", opening(HOME), followed) == [("dead end", "GET", "/next")]
    assert causes("no_broken_links", *sending("swmabcdefgh", status)) == [("dead end", "POST", "/next")]


NO_DEAD_ENDS = {
    "quotes": sending("O'Hara"),
    "a boundary": sending("-1"),
    "a long text": sending("lorem ipsum " * 30),
    "an experiment's odd value": [
        Step(action=Action(kind="fill_form", parts=[Action(kind="fill", value="<é>")]), page=sending("<é>")[0].page),
        using(SAVE, bare(400), document(400, "POST")),
    ],
    "a blank form": sending(""),
    "a guessed password": sending("***", 403, type="password"),
    "a page that names the field": sending("many", text="Quantity: Zahl erwartet"),
    "a verdict on the data": sending("taken", 409),
    "a typed address": [opening(bare(403))],
    "a page of the app": [
        opening(HOME),
        using(LINK, bare(403, controls=[control("Home", in_chrome=True)]), document(403)),
    ],
    "the gate's refusal": [opening(HOME), using(LINK, bare(403), document(403, refused="read-only"))],
    "a double click": [opening(HOME), using(STAR, bare(403), document(403, "POST"), kind="double_click")],
    "a stale page": [Step(action=Action(kind="back"), page=HOME), using(STAR, bare(403), document(403, "POST"))],
    "after a logout": [using(STAR, HOME, kind="log_out"), using(LINK, bare(403), document(403))],
}


@pytest.mark.parametrize("case", NO_DEAD_ENDS)
def test_a_refusal_that_is_explained_or_provoked_is_no_dead_end(case):
    assert causes("no_broken_links", *NO_DEAD_ENDS[case]) == []


def starring(*replies, page=HOME, **more):
    return opening(HOME), using(STAR, page, *replies, **more)


def query(complaint):
    return reply(200, "POST", "/graphql", complaint=complaint, changes_nothing=True, operation="Books")


SILENT = {
    "a write": (starring(reply(403, "POST")), ("POST", "/api")),
    "a complaint under 200": (starring(reply(200, "POST", complaint="nein")), ("POST", "/api")),
    "a read that a click needed": (starring(reply(404)), ("GET", "/api")),
    "a malformed read on arrival": ([opening(HOME, reply(400))], ("GET", "/api")),
    "a query with errors": ([opening(HOME, query("no such field"))], ("POST", "/graphql", "Books")),
    "a crash, though the page owns up": (
        [opening(shown(notices=["Oops"]), query("boom (INTERNAL_SERVER_ERROR)"))],
        ("POST", "/graphql", "Books"),
    ),
}


@pytest.mark.parametrize("case", SILENT)
def test_a_request_that_fails_in_silence_is_a_finding(case):
    steps, request = SILENT[case]
    assert causes("no_broken_links", *steps) == [("failed request", *request)]


NOT_SILENT = {
    "the page says so": starring(reply(403, "POST"), page=shown("Lamp", "いけません")),
    "an alert says so": starring(reply(403, "POST"), dialogs=["accept alert"]),
    "it says so on arrival": [opening(shown("Die Liste konnte nicht geladen werden"), reply(400))],
    "an optional lookup on arrival": [opening(HOME, reply(404), reply(403, path="/admin"), reply(401, path="/me"))],
    "an optional query": [opening(HOME, query("who are you (UNAUTHENTICATED)"))],
    "a lookup beside what the click did": starring(reply(404), page=shown()),
    "a lookup while typing": starring(reply(404), kind="fill"),
    "a beacon beside a write that worked": starring(reply(200, "POST"), reply(404, "POST", "/seen")),
    "a quick poller": [opening(HOME, reply(400), reply(400, at_ms=900))],
    "a slow poller": [opening(HOME, reply(404)), using(STAR, HOME, reply(404))],
    "a retry that worked": starring(reply(403, "POST"), reply(200, "POST")),
    "a guessed record": [opening(shown(path="/books/8"), query("gibt es nicht"))],
    "our odd text": starring(reply(400, path="/api?q=O%27Hara"), typed=["O'Hara"]),
    "our fault": starring(reply(400, "POST"), fault="drop"),
    "the gate's refusal": starring(reply(403, "POST", refused="read-only")),
    "a third party": starring(reply(403, "POST", first_party=False)),
}


@pytest.mark.parametrize("case", NOT_SILENT)
def test_a_failure_that_is_told_optional_or_ours_is_none(case):
    assert causes("no_broken_links", *NOT_SILENT[case]) == []


def test_two_operations_that_crash_are_two_causes():
    crashes = [reply(500, "POST", "/graphql", operation=name) for name in ("Books", "Loans")]
    assert causes("no_5xx", opening(HOME, *crashes)) == [("POST", "/graphql", "Books"), ("POST", "/graphql", "Loans")]


THROWN = (
    ConsoleError(text="TypeError: Cannot read properties of undefined (reading 'total')"),
    ConsoleError(text="The above error occurred in the <Totals> component"),
)
MENU = (control("Home", "link", in_chrome=True),)


def severities(*steps):
    return [violation.severity for violation in all_checks()["no_console_errors"].judge(in_turn(*steps))]


@pytest.mark.parametrize(
    "left", [(), ("Etwas ist schiefgelaufen: Fehler",), ("Cannot read properties of undefined (reading 'total')",)]
)
def test_an_error_that_takes_the_page_with_it_is_one_critical_finding(left):
    crashed = shown(*left, controls=MENU)
    assert severities(opening(crashed, console=THROWN)) == ["critical"]
    assert severities(opening(HOME), using(STAR, crashed, console=THROWN)) == ["critical"]


@pytest.mark.parametrize(
    "steps",
    [
        [opening(HOME, console=THROWN)],
        [opening(shown("You are leaving this site", messages=(Message(text="", tone="bad"),)), console=THROWN)],
        [opening(shown("Error log", *map(str, range(20))), console=THROWN)],
        [opening(HOME), using(STAR, shown("Lamp", "Sorry, try again", controls=HOME.controls), console=THROWN)],
    ],
)
def test_a_page_that_still_stands_has_not_crashed(steps):
    assert severities(*steps) == ["important", "important"]


def test_a_blocked_font_does_not_take_the_page_with_it():
    blocked = ConsoleError(text="Loading the font 'data:font/woff2' violates the following Content Security Policy")
    assert severities(opening(shown(), console=(blocked,))) == ["important"]
