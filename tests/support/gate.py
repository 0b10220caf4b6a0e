"""A gate, and an HTTP client that goes through it."""

import contextlib

import httpx

from swarm.gate.lane import Gate
from swarm.gate.serving import open_lane
from swarm.gate.slots import SlotLimiter
from tests.support.audit import prepared


def new_gate(url, environ=None, limiter=None, **settings):
    log = []
    gate = Gate(prepared(url, "unused", environ, **settings), limiter or SlotLimiter(), log.append)
    gate.logged = log
    return gate


@contextlib.asynccontextmanager
async def client_of(gate, session="test"):
    async with (
        open_lane(gate, session) as lane,
        httpx.AsyncClient(proxy=lane.address, verify=False, timeout=30) as client,
    ):
        client.lane = lane
        yield client
