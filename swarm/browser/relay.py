"""Carries the requests of a page that was not started behind the gate through a lane."""

import asyncio
import base64
import contextlib
import uuid
from typing import Any

import httpx
import playwright.async_api as pw

from swarm.gate.cache import Headers
from swarm.gate.client import transport_for
from swarm.gate.intent import intent_of
from swarm.gate.lane import Lane
from swarm.gate.slots import ARRIVAL_SECONDS, Claim, LimiterLost
from swarm.records.events import RequestLogged
from swarm.records.urls import host_of

_WEB_REQUESTS = [{"urlPattern": "http://*"}, {"urlPattern": "https://*"}]
# The body is handed over whole and decoded.
_OF_THE_WIRE = ("content-encoding", "content-length", "transfer-encoding")


class Relay:
    def __init__(self, lane: Lane) -> None:
        self._lane = lane
        self._transport = transport_for(lane)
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
        intent = intent_of(request["method"], request["url"], headers, request.get("postData", "").encode())
        return bool(direct) and not self._lane.refusal(intent, headers)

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
