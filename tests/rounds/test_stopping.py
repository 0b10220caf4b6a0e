"""A run that ends early does not wait for a session that hangs."""

import asyncio

from swarm.explore.frontier import Frontier
from swarm.gate.slots import SlotLimiter
from swarm.records.run import Order
from swarm.rounds import worker
from tests.support.audit import prepared
from tests.support.records import URL


class Hanging(worker.Worker):
    async def _perform(self, order, is_over):
        await asyncio.Event().wait()


async def test_a_session_that_ignores_the_stop_is_given_up(out, monkeypatch):
    monkeypatch.setattr(worker, "_STOPPING_SECONDS", 0.1)
    seat = Hanging(prepared(URL, out), SlotLimiter(), Frontier(), deliver=None)
    await seat.stop()
    result = await seat.carry_out(Order(session="entry", round=0, seconds=600))
    assert result.lost == "it did not stop with the run"
