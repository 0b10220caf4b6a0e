"""Telling an app that is down from an app that has a bug."""

import asyncio
import string
from urllib.parse import quote

import httpcore

from swarm.browser.visit import Visit
from swarm.gate.upstream import FAILURES, UNTRUSTED_CERTIFICATE, client_context
from swarm.records.base import CouldNotAudit
from swarm.records.steps import Step
from swarm.records.urls import host_of

_PROBES = 3
_PROBE_SECONDS = 8.0
_PAUSE_SECONDS = 1.5
_GATEWAY_ERRORS = (502, 503, 504)
_LIMITER_LOST = "The rate limiter was lost, so all traffic stopped. Check the Ray cluster and run again."


class NotLoaded(CouldNotAudit):
    """A way into the app did not load. Unlike a refused login, this is safe to try again."""


def suggests_outage(step: Step) -> bool:
    return any(
        reply.first_party and (reply.status >= 500 or (reply.error and "ABORTED" not in reply.error))
        for reply in step.replies
    )


async def was_healthy(visit: Visit, witness: str | None = None) -> bool:
    """Whether the app answers at the first try. Raises CouldNotAudit if it keeps failing.

    `witness` is an API URL that worked before: a single-page app's front can outlive its back end.
    """
    url = visit.lane.gate.run.url
    for attempt in range(_PROBES):
        await asyncio.sleep(_PAUSE_SECONDS if attempt else 0)
        answer = await _ask(visit, url)
        if visit.lane.limiter_lost:
            raise CouldNotAudit(_LIMITER_LOST)
        if isinstance(answer, int) and answer < 500:
            answer = await _ask(visit, witness) if witness else answer
            if isinstance(answer, int) and answer not in _GATEWAY_ERRORS:
                return attempt == 0
    problem = f"it answers {answer}" if isinstance(answer, int) else answer
    raise CouldNotAudit(f"{url} went down during the run: {problem}. Bring it back up and run again.")


def why_not_loaded(visit: Visit, step: Step) -> str | None:
    """Why going to a URL did not show the app, with the remedy."""
    url = step.action.value
    last = next((reply for reply in reversed(step.replies) if reply.top_level), None)
    if visit.lane.limiter_lost:
        return _LIMITER_LOST
    if last and last.refused:
        return (
            f"{url} leads to {last.url.partition('?')[0]}, which is refused: {last.refused}. "
            "Start at the app's own address, or change that setting if the place is yours to test."
        )
    status = step.page.status or (last.status if last else 0)
    if status in (401, 403) or "INVALID_AUTH_CREDENTIALS" in step.failure:
        return f"{url} answers {status or 401}. Set or correct `login` in swarm.yaml."
    if status >= 400:
        return f"{url} answers {status}. Check the URL, and that the app is up."
    if step.page.is_html and not step.failure:
        return None
    if step.page.status or step.downloaded:
        return f"{url} is not a web page. Give the URL of the app's first page."
    reason = visit.lane.failures.get(host_of(last.url if last else url)) or (last and last.error) or step.failure
    if reason.startswith(UNTRUSTED_CERTIFICATE):
        return f"Cannot reach {url}: {reason}. Trust its CA with SSL_CERT_FILE, or set `insecure_tls: true`."
    if "UNSAFE_PORT" in reason:
        return f"Cannot reach {url}: browsers refuse that port. Check the URL, or serve the app on another port."
    return f"Cannot reach {url}: {reason}. Check the URL, and that the app is running."


async def _ask(visit: Visit, url: str) -> int | str:
    """The status of `url`, or why there is none. No cookie is sent: one spoilt session is no outage."""
    lane = visit.lane
    # The certificate here is the gate's; the gate checks the target's.
    async with httpcore.AsyncConnectionPool(client_context(verify=False), httpcore.Proxy(lane.address)) as pool:

        async def status() -> int:
            async with pool.stream(
                "GET", quote(url, safe=string.punctuation), headers={"Accept": "*/*", "User-Agent": "swarm"}
            ) as response:
                return response.status

        asking = asyncio.create_task(status())
        began = lane.clock.now()
        try:
            while not (await asyncio.wait({asking}, timeout=0.1))[0]:
                visit.still_alive()
                if lane.clock.now() - began > _PROBE_SECONDS:
                    return f"it gave no answer in {_PROBE_SECONDS:.0f} s"
            return asking.result()
        except FAILURES:
            return lane.failures.get(host_of(url), "it cannot be reached")
        finally:
            asking.cancel()
