"""A visit on the page of a Chromium that is already running, and that stays open afterwards.

Such a browser was not started behind the gate. The page's requests are paused through its debugging port and
carried through a lane instead. WebSockets and service workers cannot be paused, and pass the gate by.
"""

import asyncio
import base64
import contextlib
import uuid
from collections.abc import AsyncIterator, Callable
from typing import Any

import httpx
import playwright.async_api as pw

from swarm.browser.scripts import HELPERS, INIT_SCRIPT
from swarm.browser.visit import Visit, VisitOver
from swarm.browser.vitals import Vitals
from swarm.gate.cache import Headers
from swarm.gate.lane import Gate, Lane
from swarm.gate.slots import ARRIVAL_SECONDS, Claim, LimiterLost
from swarm.gate.upstream import client_context
from swarm.records.base import CouldNotAudit
from swarm.records.events import RequestLogged
from swarm.records.persona import Conditions, Device
from swarm.records.text import one_line
from swarm.records.urls import host_of

_CONNECT_MS = 15_000
_NOT_AN_APP = ("devtools:", "chrome-extension:")
_WEB_REQUESTS = [{"urlPattern": "http://*"}, {"urlPattern": "https://*"}]
# The body is handed over whole and decoded.
_OF_THE_WIRE = ("content-encoding", "content-length", "transfer-encoding")
_STATUS = "performance.getEntriesByType('navigation')[0]?.responseStatus ?? 0"


@contextlib.asynccontextmanager
async def running_page(playwright: pw.Playwright, address: str) -> AsyncIterator[pw.Page]:
    """The page that the browser at a debugging address shows. Raises CouldNotAudit when there is none."""
    try:
        browser = await playwright.chromium.connect_over_cdp(address, no_defaults=True, timeout=_CONNECT_MS)
    except pw.Error as error:
        reason = one_line(error.message.partition("\n")[0].rpartition("connect_over_cdp: ")[2], 160)
        raise CouldNotAudit(
            f"Cannot attach to {address}: {reason}. Start the browser or app with --remote-debugging-port."
        ) from None
    try:
        tabs = [tab for tab in browser.contexts[0].pages if not tab.url.startswith(_NOT_AN_APP)]
        if not tabs:
            raise CouldNotAudit(f"The browser at {address} has no window. Open one.")
        yield min(tabs, key=lambda tab: tab.url.startswith(("about:", "chrome:")))
    finally:
        # For a browser that we did not start, this only hangs up.
        await browser.close()


@contextlib.asynccontextmanager
async def visit_on(tab: pw.Page, gate: Gate, session: str, is_over: Callable[[], bool]) -> AsyncIterator[Visit]:
    """`tab` comes from `running_page`, and is neither reloaded nor resized. The visit's end hangs up on its browser."""
    async with gate.lane(session) as lane, _AttachedVisit(tab, lane).under_way(is_over) as visit:
        yield visit


class _AttachedVisit(Visit):
    def __init__(self, tab: pw.Page, lane: Lane) -> None:
        super().__init__(tab.context, lane, Conditions(), Vitals())
        self._tab = tab
        self._relay = _Relay(lane)
        self._were_open = set(tab.context.pages)

    async def open(self) -> None:
        # With no listener at all, Playwright would dismiss the dialogs of the browser's other tabs.
        self.context.on("dialog", lambda dialog: self._answer(dialog) if dialog.page is self._tab else None)
        await self._adopt(self._tab)
        width, height, status = await self._tab.evaluate(f"[innerWidth, innerHeight, {_STATUS}]")
        self.conditions = Conditions(device=Device(width=width, height=height))
        self._traffic.document_status = status
        await self._observe()

    async def close(self, reason: str) -> None:
        self.ended = self.ended or reason
        await self._relay.close()
        if browser := self.context.browser:
            await browser.close()

    async def _adopt(self, tab: pw.Page) -> None:
        await super()._adopt(tab)
        await self._relay.take_over(self._devtools)
        await tab.add_init_script(INIT_SCRIPT)
        for frame in tab.frames:
            with contextlib.suppress(pw.Error):
                await frame.evaluate(f"void ({HELPERS} ?? {INIT_SCRIPT})")

    async def _keep_one_tab(self, follow: bool) -> bool:
        """Only tabs that this one opened are followed or closed, and the browser's own are left as they are."""
        before = self._tab
        opened = [tab for tab in self.context.pages if tab not in self._were_open and await tab.opener() is before]
        showing_app = [tab for tab in opened if not self.lane.gate.scope.off_limits(tab.url)]
        if follow and showing_app:
            await self._adopt(showing_app[-1])
        elif before.is_closed():
            raise VisitOver("the window was closed")
        for tab in opened:
            if tab is not self._tab:
                await tab.close()
        return self._tab is not before


class _Relay:
    def __init__(self, lane: Lane) -> None:
        self._lane = lane
        # The certificate here is the gate's; the gate checks the target's.
        self._transport = httpx.AsyncHTTPTransport(proxy=lane.address, verify=client_context(verify=False))
        self._carrying: set[asyncio.Task[None]] = set()

    async def take_over(self, devtools: pw.CDPSession) -> None:
        def on_paused(paused: dict[str, Any]) -> None:
            carrying = asyncio.create_task(self._carry(devtools, paused))
            self._carrying.add(carrying)
            carrying.add_done_callback(self._carrying.discard)

        devtools.on("Fetch.requestPaused", on_paused)
        await devtools.send("Fetch.enable", {"patterns": _WEB_REQUESTS})

    async def close(self) -> None:
        for carrying in self._carrying:
            carrying.cancel()
        if self._carrying:
            await asyncio.wait(self._carrying, timeout=1)
        await self._transport.aclose()

    async def _carry(self, devtools: pw.CDPSession, paused: dict[str, Any]) -> None:
        # Also when cancelled: left paused, the browser would send it a second time once we hang up.
        command, outcome = "Fetch.failRequest", dict[str, Any](errorReason="Aborted")
        try:
            if self._must_go_direct(paused):
                command, outcome = "Fetch.continueRequest", await self._slot_for(paused["request"])
            else:
                command, outcome = "Fetch.fulfillRequest", await self._answer(paused["request"])
        except (httpx.HTTPError, httpx.InvalidURL, LimiterLost):
            outcome = {"errorReason": "ConnectionFailed"}
        finally:
            with contextlib.suppress(pw.Error):
                await devtools.send(command, {"requestId": paused["requestId"], **outcome})

    def _must_go_direct(self, paused: dict[str, Any]) -> bool:
        """A stream never ends, and a file on disk is not handed to us.

        A document that we handed over would count as a public site's, and be barred from local servers.
        """
        request = paused["request"]
        headers = {name.lower(): value for name, value in request["headers"].items()}
        streams = "event-stream" in headers.get("accept", "")
        lacks_body = request.get("hasPostData") and not all("bytes" in e for e in request.get("postDataEntries", [{}]))
        direct = paused["resourceType"] in ("Document", "Media") or streams or lacks_body
        return bool(direct) and not self._lane.refusal(request["method"], request["url"], headers)

    async def _slot_for(self, request: dict[str, Any]) -> dict[str, Any]:
        """The browser sends it, so we cannot see it arrive, and the slot is kept for the longest that may take."""
        lane, gate, url = self._lane, self._lane.gate, request["url"]
        claim = Claim(uuid.uuid4().hex, host_of(url), gate.run.settings.rps_cap, gate.run.id, lane.session)
        try:
            with lane.clock.stopped():
                await gate.limiter.acquire(claim)
        except BaseException:
            gate.limiter.release(claim, False, 0)
            raise
        asyncio.get_running_loop().call_later(ARRIVAL_SECONDS, gate.limiter.release, claim, True, 0)
        gate.log(
            RequestLogged(
                session=lane.session, method=request["method"], url=url[:2000], host=claim.host, outcome="sent"
            )
        )
        headers = gate.outgoing_headers(url, _headers_of(request))
        return {"headers": [{"name": name.decode(), "value": value.decode()} for name, value in headers]}

    async def _answer(self, request: dict[str, Any]) -> dict[str, Any]:
        body = b"".join(base64.b64decode(entry.get("bytes", "")) for entry in request.get("postDataEntries", ()))
        response = await self._transport.handle_async_request(
            httpx.Request(request["method"], request["url"], headers=_headers_of(request), content=body)
        )
        content = await response.aread()
        kept = [(name, value) for name, value in response.headers.multi_items() if name not in _OF_THE_WIRE]
        return {
            "responseCode": response.status_code,
            "responsePhrase": response.reason_phrase or "Unknown",
            "responseHeaders": [{"name": name, "value": value} for name, value in kept],
            "body": base64.b64encode(content).decode(),
        }


def _headers_of(request: dict[str, Any]) -> Headers:
    return [(name.encode(), value.encode()) for name, value in request["headers"].items()]
