"""No input yields a server error."""

import re
from collections.abc import Iterator
from urllib.parse import parse_qsl, urlsplit

from swarm.checks.check import Check, Snippet, download_answers, no_response, request_of
from swarm.records.findings import Severity, Violation, fingerprint
from swarm.records.steps import Reply, Step
from swarm.records.urls import repeats_a_value, route_of, short_url


def judge(step: Step) -> Iterator[Violation]:
    for reply in step.replies:
        # A 503 that says when to come back is the app pacing us.
        paced = reply.status == 503 and reply.retry_after
        if reply.first_party and reply.status >= 500 and not (paced or reply.refused):
            route = route_of(reply.url)
            # One GraphQL address serves many operations, each with code of its own.
            named = (reply.operation,) * bool(reply.operation)
            yield Violation(
                cause=(*_cause(reply), *named),
                aliases=(fingerprint("no_5xx", _cause(reply)),) if named else (),
                severity=Severity.CRITICAL if reply.resource in ("document", "fetch", "xhr") else Severity.MAJOR,
                summary=f"{reply.method} {route} returned {reply.status}"
                + "".join(f" on {odd}" for odd in (*_cause(reply)[2:], *named)),
                observed=f"{reply.method} {short_url(reply.url)[:300]} returned {reply.status}.",
                expected="The request succeeds, or is refused with a 4xx and a message.",
                request=request_of(reply),
                needs_action=reply.method != "GET" or not (step.loaded or step.page.url != step.url_before),
                target=step.action.target if reply.resource == "download" else None,
            )


def _cause(reply: Reply) -> tuple[str, ...]:
    """Sibling pages that fail on the same odd query, as the lists of an admin site do, share their code."""
    route = route_of(reply.url)
    query = parse_qsl(urlsplit(reply.url).query)
    quoted = sorted({name for name, value in query if '"' in value or "'" in value})
    oddities = {
        f"quotes in {', '.join(quoted)}": quoted,
        "a long value": any(len(value) > 1000 for _, value in query),
        "one value twice": repeats_a_value(reply.url),
    }
    oddity = next((name for name, holds in oddities.items() if holds), "")
    if reply.top_level and reply.method == "GET" and oddity and route.strip("/").count("/"):
        return "GET", re.sub(r"[^/]+(?=/?$)", ":id", route), oddity
    return reply.method, route


def snippet(violation: Violation) -> Snippet:
    method, route, *_ = violation.cause
    if violation.target:
        return download_answers("< 500")
    named = f" and {name!r} in (r.request.post_data or r.url)" if (name := violation.facts.get("operation")) else ""
    return no_response(route, f"r.request.method == {method!r} and r.status >= 500{named}")


CHECK = Check("no_5xx", judge, snippet, varies=True)
