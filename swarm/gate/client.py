"""Requests through a lane that no browser sends."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable, Mapping
from typing import NamedTuple

import httpx

from swarm.gate.exchange import REFUSED_HEADER
from swarm.gate.lane import Gate, Lane
from swarm.gate.serving import open_lane
from swarm.gate.upstream import client_context
from swarm.records.base import CouldNotAudit
from swarm.records.urls import host_of

LIMITER_LOST = "The rate limiter was lost, so all traffic stopped. Check the Ray cluster and run again."
MAX_BODY_BYTES = 2 * 1024 * 1024
_PATIENCE_SECONDS = 10.0


class TimeIsUp(Exception):
    """The order that the request belongs to is over."""


class Response(NamedTuple):
    # 0 when the app gave none; `failure` then says why.
    status: int = 0
    headers: Mapping[str, str] = {}
    body: bytes = b""
    # The body is longer than what was read.
    is_cut: bool = False
    failure: str = ""
    # The gate answered in the app's place.
    refused: bool = False

    @property
    def media_type(self) -> str:
        return self.headers.get("content-type", "").partition(";")[0].strip().lower()


def transport_for(lane: Lane) -> httpx.AsyncHTTPTransport:
    # The certificate here is the gate's; the gate checks the target's.
    return httpx.AsyncHTTPTransport(proxy=lane.address, verify=client_context(verify=False))


@contextlib.asynccontextmanager
async def client_of(gate: Gate, session: str, is_over: Callable[[], bool]) -> AsyncIterator["Client"]:
    async with open_lane(gate, session) as lane, transport_for(lane) as transport:
        yield Client(lane, transport, is_over)


class Client:
    """It keeps no cookies and follows no redirect."""

    def __init__(self, lane: Lane, transport: httpx.AsyncHTTPTransport, is_over: Callable[[], bool]) -> None:
        self.lane, self._transport, self._is_over = lane, transport, is_over

    async def send(
        self, method: str, url: str, headers: Mapping[str, str], body: bytes | None = None, limit: int = MAX_BODY_BYTES
    ) -> Response:
        if self._is_over():
            raise TimeIsUp
        lane, began = self.lane, self.lane.clock.now()
        asking = asyncio.create_task(self._ask(method, url, headers, body, limit))
        try:
            while not (await asyncio.wait({asking}, timeout=0.1))[0]:
                if self._is_over():
                    raise TimeIsUp
                if lane.clock.now() - began > _PATIENCE_SECONDS:
                    return Response(failure=f"it gave no answer in {_PATIENCE_SECONDS:.0f} s")
            return asking.result()
        except (httpx.HTTPError, httpx.InvalidURL):
            if lane.limiter_lost:
                raise CouldNotAudit(LIMITER_LOST) from None
            return Response(failure=lane.failures.pop(host_of(url), "its answer broke off"))
        finally:
            asking.cancel()

    async def _ask(self, method: str, url: str, headers: Mapping[str, str], body: bytes | None, limit: int) -> Response:
        # X-Requested-With keeps the answer out of the asset cache.
        sent = httpx.Headers({"User-Agent": "swarm", "Accept": "*/*", "X-Requested-With": "swarm"})
        sent.update(headers)
        response = await self._transport.handle_async_request(httpx.Request(method, url, headers=sent, content=body))
        try:
            if reason := response.headers.get(REFUSED_HEADER):
                return Response(failure=reason, refused=True)
            content, is_cut = bytearray(), "event-stream" in response.headers.get("content-type", "")
            if not is_cut:
                async for chunk in response.aiter_bytes():
                    content += chunk
                    if is_cut := len(content) > limit:
                        break
            return Response(response.status_code, response.headers, bytes(content), is_cut)
        finally:
            await response.aclose()
