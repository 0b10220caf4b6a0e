"""The app's own links, forms, images, scripts and requests resolve."""

from collections.abc import Iterator
from urllib.parse import urldefrag

from swarm.checks import dead_ends, silent_failures
from swarm.checks.check import Check, Snippet, download_answers, no_response, request_of
from swarm.records.findings import Severity, Violation
from swarm.records.steps import Reply, Step
from swarm.records.urls import route_of, short_url

_ASSETS = {
    "script": Severity.MAJOR,
    "stylesheet": Severity.MAJOR,
    "image": Severity.IMPORTANT,
    "media": Severity.IMPORTANT,
    "font": Severity.SUGGESTION,
}


def judge(step: Step) -> Iterator[Violation]:
    yield from _missing(step)
    yield from dead_ends.judge(step)
    yield from silent_failures.judge(step)


def _missing(step: Step) -> Iterator[Violation]:
    for reply in step.replies:
        loops = "TOO_MANY_REDIRECTS" in reply.error
        if not reply.first_party or not (loops or reply.status in (404, 410)):
            continue
        if step.control and _is_the_link(step, reply):
            what, severity = f'The link "{step.control.name}"', Severity.MAJOR
        elif reply.resource in _ASSETS and "favicon" not in reply.url:
            what, severity = f"The {reply.resource}", _ASSETS[reply.resource]
        else:
            # A 404 to a script's request, a search or a typed address may well be the right answer.
            continue
        outcome = "redirects without end" if loops else f"answers {reply.status}"
        asked = short_url(reply.asked_url)[:300]
        yield Violation(
            cause=(route_of(reply.asked_url),),
            severity=severity,
            summary=f"{what} to {asked} {outcome}" if what.startswith("The link") else f"{what} {asked} {outcome}",
            observed=f"GET {short_url(reply.url)[:300]} {outcome}.",
            expected="What the app links to exists.",
            request=request_of(reply),
            needs_action=reply.top_level or reply.resource == "download",
            target=step.action.target if reply.resource == "download" else None,
        )


def _is_the_link(step: Step, reply: Reply) -> bool:
    clicked = step.control is not None and urldefrag(step.control.href).url == reply.asked_url
    return clicked and (reply.top_level or reply.resource == "download") and reply.method == "GET"


def snippet(violation: Violation) -> Snippet:
    assert violation.request
    if violation.cause[0] == dead_ends.DEAD_END:
        return dead_ends.snippet(violation)
    if violation.cause[0] == silent_failures.FAILED_REQUEST:
        return silent_failures.snippet(violation)
    if violation.target:
        return download_answers("not in (404, 410)")
    if not violation.request.status:
        return Snippet("assert page.url.startswith('http')")
    return no_response(route_of(violation.request.url), "r.status in (404, 410)")


def is_seen_to_hold(step: Step, violation: Violation) -> bool:
    match violation.cause[0]:
        case silent_failures.FAILED_REQUEST:
            return silent_failures.is_seen_to_hold(step, violation)
        case dead_ends.DEAD_END:
            return step.page.status < 400 or not dead_ends.is_bare(step)
    return True


CHECK = Check(
    "no_broken_links",
    judge,
    snippet,
    varies=True,
    lasting=True,
    fixed_by_asking_elsewhere=True,
    is_seen_to_hold=is_seen_to_hold,
)
