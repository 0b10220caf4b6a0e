"""Part of no_broken_links: what the app offers does not end on a bare error page."""

import re
from collections.abc import Iterator

from swarm.checks.check import Snippet, download_answers, request_of, responses_from
from swarm.checks.own_doing import carries_odd_text, fields_sent, provoked
from swarm.records.findings import Severity, Violation
from swarm.records.steps import Reply, Step
from swarm.records.text import one_line, words
from swarm.records.urls import route_of, short_url

DEAD_END = "dead end"
# The others are answers: 401 asks for a login, 409, 413 and 422 judge the data, and a search may find nothing.
_TURNED_AWAY = (400, 403, 405, 406, 411, 415)
# An error page may offer a way home and a way to get help.
_CONTROLS_OF_A_BARE_PAGE = 2


def judge(step: Step) -> Iterator[Violation]:
    control = step.control
    reply = step.loaded or next((reply for reply in step.replies if reply.resource == "download"), None)
    if not (control and reply and _is_turned_away(reply)) or provoked(step) or carries_odd_text(step, reply.url):
        return
    if reply.top_level and not is_bare(step):
        return
    route, shown = route_of(reply.url), one_line(" ".join(step.page.lines), 200) if reply.top_level else ""
    yield Violation(
        cause=(DEAD_END, reply.method, route),
        severity=Severity.MAJOR,
        summary=f"The {control.describe()} ends on a bare {reply.status}",
        observed=f"{reply.method} {short_url(reply.url)[:300]} answers {reply.status}"
        + (f', and the whole page is "{shown}".' if shown else "."),
        expected="What the app offers works, or a page of the app says why it cannot.",
        request=request_of(reply),
        needs_action=True,
        target=None if reply.top_level else step.action.target,
    )


def _is_turned_away(reply: Reply) -> bool:
    no_such_handler = reply.method != "GET" and reply.status == 404
    return reply.first_party and not reply.refused and (reply.status in _TURNED_AWAY or no_such_handler)


def is_bare(step: Step) -> bool:
    """Nothing of the app is left on the page, and it does not say which field was wrong."""
    page, text = step.page, words(*step.page.lines)
    names = {words(name) for field in fields_sent(step) for name in (field.name, field.field)} - {""}
    explains = any(re.search(rf"(?<![a-z]){re.escape(name)}(?![a-z])", text) for name in names)
    remains = any(control.is_field or control.in_chrome for control in page.controls)
    return len(page.controls) <= _CONTROLS_OF_A_BARE_PAGE and not (remains or explains)


def snippet(violation: Violation) -> Snippet:
    _, method, route = violation.cause
    if violation.target:
        return download_answers("< 400")
    watch, on_route = responses_from(route)
    return Snippet(
        watch=watch,
        assertion=f"{on_route}\n"
        f"refused = [(r.status, r.url) for r in on_route if r.request.method == {method!r} and r.status >= 400]\n"
        f"is_bare = page.locator('a[href], button').count() <= {_CONTROLS_OF_A_BARE_PAGE}\n"
        "assert not (refused and is_bare and not page.locator('input, select, textarea, nav').count())",
    )
