"""Part of no_broken_links: a request of the page's own does not fail while the page says nothing."""

import re
from collections.abc import Iterator

from swarm import lexicon
from swarm.checks.check import Snippet, request_of, responses_from
from swarm.checks.own_doing import carries_odd_text, fields_sent, provoked
from swarm.records.findings import Severity, Violation
from swarm.records.steps import Reply, Step
from swarm.records.text import one_line
from swarm.records.urls import record_in, route_of, short_url

FAILED_REQUEST = "failed request"
# These say that the page asked wrongly. Any other may be the answer to "is there one?" or "may I?".
_MALFORMED = (400, 405, 415)
_REFUSED = (*_MALFORMED, 403, 404, 409, 410, 422)
# GraphQL's codes for what HTTP says with 5xx, and with 401, 403 and 404.
_CRASH_CODE = re.compile(r"\bINTERNAL(_SERVER)?_ERROR\b")
_ANSWER_CODE = re.compile(r"UNAUTH|FORBIDDEN|NOT_?FOUND|DENIED|PERSISTED_?QUERY", re.IGNORECASE)
# Requests this close together are one request that a framework sent twice.
_AT_ONCE_MS = 300
_HAS_ERRORS = r'"\w*[eE]rrors?":\s*(?!null|false|0|\[\]|\{\}|""|\s)|"(success|ok)":\s*false|"(error|fail\w*)"\s*[,}]'


def judge(step: Step) -> Iterator[Violation]:
    failed = [reply for reply in step.replies if reply.by_script and _failed(reply)]
    for reply in failed if failed and not provoked(step) else ():
        crashed = reply.status < 400 and _CRASH_CODE.search(reply.complaint)
        if _is_background(step, reply) or carries_odd_text(step, reply.url):
            continue
        if crashed or (_was_needed(step, reply) and not _says_something(step, reply)):
            yield _violation(step, reply, bool(crashed))


def _failed(reply: Reply) -> bool:
    complains = 200 <= reply.status < 300 and reply.complaint
    return reply.first_party and not reply.refused and bool(reply.status in _REFUSED or complains)


def _kind(reply: Reply) -> tuple[str, ...]:
    return reply.method, route_of(reply.url), *[reply.operation] * bool(reply.operation)


def _arrived(step: Step) -> bool:
    return bool(step.loaded) or step.page.url != step.url_before


def _is_background(step: Step, reply: Reply) -> bool:
    """The page asks again and again, as a poller does, or asked again and got its answer."""
    alike = [other for other in step.replies if _kind(other) == _kind(reply)]
    if any(not _failed(other) or abs(other.at_ms - reply.at_ms) > _AT_ONCE_MS for other in alike):
        return True
    elsewhere = [each for each in step.earlier if each.action.target != step.action.target]
    return not _arrived(step) and any(_kind(r) == _kind(reply) and _failed(r) for s in elsewhere for r in s.replies)


def _was_needed(step: Step, reply: Reply) -> bool:
    control, page = step.control, step.page
    # What becomes of a form is for the law of refusals to judge.
    if page.password_fields or (reply.wrote and any(field.role != "checkbox" for field in fields_sent(step))):
        return False
    if _arrived(step):
        # An address that no link gave us may name a record that is not there.
        guessed = not control and record_in(page.url)
        broke = reply.status in _MALFORMED or (reply.status < 400 and not _ANSWER_CODE.search(reply.complaint))
        return page.status == 200 and broke and not (guessed or reply.wrote)
    if not control or step.action.kind not in ("click", "check", "uncheck") or step.downloaded:
        return False
    if reply.wrote:
        return not any(other.wrote and other.status and not _failed(other) for other in step.replies)
    return (page.state, page.lines) == (step.before.state, step.before.lines)


def _says_something(step: Step, reply: Reply) -> bool:
    page, before = step.page, step.before
    if step.dialogs or page.spinners or page.modal != before.modal or any(c.invalid for c in page.controls):
        return True
    if page.notices or any(message.tone == "bad" for message in page.messages):
        return True
    if not _arrived(step) and set(page.lines) - set(before.lines):
        return True
    quoted = any(len(line) > 8 and line in reply.complaint for line in page.lines)
    return quoted or lexicon.says("trouble", *page.lines[:200])


def _violation(step: Step, reply: Reply, crashed: bool) -> Violation:
    asked, said = " ".join(_kind(reply)), f': "{one_line(reply.complaint, 200)}"' * bool(reply.complaint)
    outcome = f"answers {reply.status}" + " with an error" * (reply.status < 400)
    return Violation(
        cause=(FAILED_REQUEST, *_kind(reply)),
        severity=Severity.IMPORTANT if _arrived(step) and not crashed else Severity.MAJOR,
        summary=f"{asked} {'fails inside the server' if crashed else f'{outcome}, and the page says nothing'}",
        observed=f"{reply.method} {short_url(reply.url)[:300]} {outcome}{said}.",
        expected="The request succeeds." if crashed else "The request succeeds, or the page says that it did not.",
        request=request_of(reply),
        needs_action=step.control is not None and (not _arrived(step) or bool(record_in(step.page.url))),
        facts={"seen": "crash" if crashed else "arrival" if _arrived(step) else "click"},
        # A slow poller may have happened to ask just then.
        tentative=True,
    )


def is_seen_to_hold(step: Step, violation: Violation) -> bool:
    """The request went well, or the page has answered the click with words of its own."""
    asked = [reply for each in (*step.earlier, step) for reply in each.replies if _kind(reply) == violation.cause[1:]]
    told = violation.facts["seen"] != "crash" and (step.dialogs or set(step.page.notices) - set(step.before.notices))
    return bool(asked) and (not _failed(asked[-1]) or bool(told))


def snippet(violation: Violation) -> Snippet:
    _, method, route, *operation = violation.cause
    watch, on_route = responses_from(route)
    named = "".join(f" and {name!r} in (r.request.post_data or r.url)" for name in operation)
    errors = _CRASH_CODE.pattern if violation.facts["seen"] == "crash" else _HAS_ERRORS
    lines = "set(page.inner_text('body').splitlines())"
    excuse = {
        "crash": "",
        "arrival": " or page.locator('[role=alert], [role=status]').filter(has_text=re.compile('.')).count()",
        "click": f" or {lines} - shown",
    }
    return Snippet(
        watch=watch,
        before_last=f"settle(page)\nshown = {lines}\nresponses.clear()" * (violation.facts["seen"] == "click"),
        assertion=f"{on_route}\n"
        f"asked = [r for r in on_route if r.request.method == {method!r}{named}]\n"
        f"failed = [r.url for r in asked if r.status >= 400 or (r.status == 200 and re.search({errors!r}, r.text()))]\n"
        f"assert not failed{excuse[violation.facts['seen']]}",
    )
