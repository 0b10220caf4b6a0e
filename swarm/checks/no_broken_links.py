"""The app's own links, images and scripts resolve."""

from collections.abc import Iterator
from urllib.parse import urldefrag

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
    if violation.target:
        return download_answers("not in (404, 410)")
    if not violation.request.status:
        return Snippet("assert page.url.startswith('http')")
    return no_response(route_of(violation.request.url), "r.status in (404, 410)")


CHECK = Check("no_broken_links", judge, snippet, varies=True)
