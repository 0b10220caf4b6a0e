import asyncio

from swarm.explore.frontier import Frontier
from swarm.gate.slots import SlotLimiter
from swarm.records.events import Noted
from swarm.records.run import Order, Result
from swarm.rounds.worker import Worker
from tests.support.audit import prepared
from tests.support.records import URL


async def test_an_event_that_comes_during_a_delivery_is_delivered_before_the_result(out):
    delivered, delivering = [], asyncio.Event()

    async def deliver(events, images):
        delivering.set()
        await asyncio.sleep(0.05)
        delivered.extend(event.text for event in events)

    class Scripted(Worker):
        async def _perform(self, order, is_over):
            self._emit(Noted(kind="download", text="first"))
            await delivering.wait()
            self._emit(Noted(kind="download", text="last"))
            return Result()

    await Scripted(prepared(URL, out), SlotLimiter(), Frontier(), deliver).carry_out(
        Order(session="s", round=1, seconds=9)
    )
    assert delivered == ["first", "last"]
