"""Telling an app that is down from an app that has a bug."""

import asyncio
import string
from urllib.parse import quote

import httpcore

from swarm.browser.visit import Visit, VisitOver
from swarm.gate.client import LIMITER_LOST
from swarm.gate.upstream import FAILURES, UNTRUSTED_CERTIFICATE, client_context
from swarm.records.base import CouldNotAudit
from swarm.records.steps import Step
from swarm.records.text import one_line
from swarm.records.urls import host_of, route_of

_PROBES, _TRIES_AFTER_A_500 = 3, 3
_PROBE_SECONDS = 8.0
_PAUSE_SECONDS = 1.5


class NotLoaded(CouldNotAudit):
    """A way into the app did not load. Unlike a refused login, this is safe to try again."""


def suggests_outage(step: Step) -> bool:
    return not step.action.fault and any(
        reply.first_party and (reply.status >= 500 or (reply.error and "ABORTED" not in reply.error))
        for reply in step.replies
    )


async def was_healthy(visit: Visit) -> bool:
    """Whether the app answers at the first try. Raises CouldNotAudit if it keeps failing."""
    url, vitals = visit.lane.gate.run.url, visit.vitals
    if not host_of(url):
        # A desktop app's own files have no server that could be down.
        return True
    for attempt in range(_PROBES):
        await asyncio.sleep(_PAUSE_SECONDS if attempt else 0)
        front = await _ask(visit, url, {})
        # An app that fails now and then under several sessions is not down.
        for _ in range(_TRIES_AFTER_A_500 * bool(attempt)):
            front = await _ask(visit, url, {}) if front == 500 else front
        if visit.lane.limiter_lost:
            raise CouldNotAudit(LIMITER_LOST)
        problem = _trouble(front) or await _trouble_behind(visit)
        if not problem:
            return attempt == 0
    if not _trouble(front) and vitals.failed_for in (None, visit.lane.address):
        # One spoilt session is no outage. It takes a second context to show one.
        vitals.failed_for = visit.lane.address
        raise VisitOver(f"pages that worked before now fail: {problem}")
    raise CouldNotAudit(f"{url} went down during the run: {problem}. Bring it back up and run again.")


async def _trouble_behind(visit: Visit) -> str | None:
    """A static front or a login page outlives the back end, so what worked before is asked for again."""
    for worked in visit.vitals.worked.values():
        answers = []
        for url in list(worked.values()):
            answers.append(await _ask(visit, url, await visit.credentials_for(url)))
            if not _trouble(answers[-1]):
                break
        else:
            # One route that has begun to answer 500 is a bug, perhaps in what a persona stored.
            another_fails = visit.page.status >= 500 and route_of(visit.page.url) not in worked
            if answers and (answers != [500] or another_fails):
                return _trouble(answers[-1])
    return None


def _trouble(answer: int | str) -> str | None:
    return answer if isinstance(answer, str) else f"it answers {answer}" if answer >= 500 else None


async def why_blank(visit: Visit, step: Step) -> str | None:
    """Why the start page shows nothing. An audit of an empty page must not pass for a clean one."""
    if visit.page.controls or await visit.reader.measure("() => Boolean(document.body?.innerText.trim())"):
        return None
    lost = [r for r in step.replies if r.resource in ("script", "document") and not 200 <= r.status < 400]
    clues = [
        *(f"{reply.url} did not load ({reply.refused or reply.status or reply.error})" for reply in lost),
        *(f"its script failed with {one_line(error.text, 200)}" for error in step.console),
        "it has no text and no controls",
    ]
    return f"{step.action.value} stays blank: {clues[0]}. Check that it works in a browser on this machine."


def why_not_loaded(visit: Visit, step: Step) -> str | None:
    """Why going to a URL did not show the app, with the remedy."""
    url = step.action.value
    last = next((reply for reply in reversed(step.replies) if reply.top_level), None)
    if visit.lane.limiter_lost:
        return LIMITER_LOST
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


async def _ask(visit: Visit, url: str, credentials: dict[str, str]) -> int | str:
    """The status of `url`, or why there is none."""
    lane = visit.lane
    # The certificate here is the gate's; the gate checks the target's.
    async with httpcore.AsyncConnectionPool(client_context(verify=False), httpcore.Proxy(lane.address)) as pool:

        async def status() -> int:
            async with pool.stream(
                "GET",
                quote(url, safe=string.punctuation),
                headers=[("Accept", "*/*"), ("User-Agent", "swarm"), *credentials.items()],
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
