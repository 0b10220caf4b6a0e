"""No input yields a server error."""

from collections.abc import Iterator

from swarm.oracles.oracle import Check, Oracle, download_answers, no_response, request_of
from swarm.records.findings import Severity, Violation
from swarm.records.steps import Step
from swarm.records.urls import route_of, short_url


def judge(step: Step) -> Iterator[Violation]:
    for reply in step.replies:
        # A 503 that says when to come back is the app pacing us.
        paced = reply.status == 503 and reply.retry_after
        if reply.first_party and reply.status >= 500 and not (paced or reply.refused):
            route = route_of(reply.url)
            yield Violation(
                cause=(reply.method, route),
                severity=Severity.CRITICAL if reply.resource in ("document", "fetch", "xhr") else Severity.MAJOR,
                summary=f"{reply.method} {route} returned {reply.status}",
                observed=f"{reply.method} {short_url(reply.url)[:300]} returned {reply.status}.",
                expected="The request succeeds, or is refused with a 4xx and a message.",
                request=request_of(reply),
                needs_action=reply.method != "GET" or not (step.loaded or step.page.url != step.url_before),
                target=step.action.target if reply.resource == "download" else None,
            )


def check(violation: Violation) -> Check:
    method, route = violation.cause
    if violation.target:
        return download_answers("< 500")
    return no_response(route, f"r.request.method == {method!r} and r.status >= 500")


ORACLE = Oracle("no_5xx", judge, check, varies=True)
