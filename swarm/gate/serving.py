"""Opens a lane on a loopback port, and carries each request that arrives there."""

import asyncio
import contextlib
from collections.abc import AsyncIterator

import h11
import httpcore

from swarm.gate.downstream import Downstream
from swarm.gate.exchange import Exchange
from swarm.gate.lane import Gate, Lane
from swarm.records.urls import host_of


@contextlib.asynccontextmanager
async def open_lane(gate: Gate, session: str, slow: bool = False) -> AsyncIterator[Lane]:
    lane = Lane(gate, session, slow)
    connections: set[asyncio.Task[None]] = set()

    async def serve(browser: Downstream) -> None:
        requests = asyncio.create_task(_serve_requests(lane, browser))
        connections.add(requests)
        requests.add_done_callback(connections.discard)
        browser.hung_up.add_done_callback(lambda _: requests.cancel())

    server = await asyncio.get_running_loop().create_server(lambda: Downstream(serve), "127.0.0.1")
    lane.address = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
    try:
        yield lane
    finally:
        server.close()
        for connection in connections:
            connection.cancel()
        await asyncio.gather(*connections, return_exceptions=True)
        for closing in lane.on_close:
            closing()


async def _serve_requests(lane: Lane, browser: Downstream) -> None:
    # Each of the browser's connections has its own to the server, so keep-alive behaves as without us.
    pools: dict[str, httpcore.AsyncConnectionPool] = {}
    try:
        while request := await browser.next_request(lane.gate.key.context):
            exchange = Exchange(lane, browser, request)
            if not host_of(exchange.url):
                break
            lane.carrying.append(exchange.url)
            try:
                await exchange.run(pools)
            finally:
                lane.carrying.remove(exchange.url)
    except (OSError, h11.ProtocolError):
        pass  # Closing passes the failure on to the browser, as the server would have.
    finally:
        for pool in pools.values():
            await pool.aclose()
        browser.writer.close()
