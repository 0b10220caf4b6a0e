"""What is proved before the barrier."""

import asyncio
import time

from swarm.findings.cause import Cause
from swarm.rounds.monitors import is_pressing
from swarm.rounds.proving import Proving
from tests.support.records import sighting


async def test_a_server_error_is_replayed_at_once_and_not_again_while_that_lasts():
    crash, dead_link = Cause([sighting("a")]), Cause([sighting("b", invariant="no_broken_links")])
    ordered, may_end, ends_at = [], asyncio.Event(), time.monotonic() + 600

    async def run(order):
        ordered.extend(each.invariant for each in order.sightings)
        if order.sightings[0].invariant == "no_5xx":
            await may_end.wait()

    async def aggregate():
        return [crash, dead_link]

    proving = Proving(run, lambda: 2, aggregate, reset=None)
    for _ in range(2):
        proving.prove_at_once(1, list(filter(is_pressing, await aggregate())), ends_at)
        await asyncio.sleep(0)
    assert ordered == ["no_5xx"]
    await proving.replay(1, await aggregate(), ends_at)
    may_end.set()
    await proving.finish()
    assert ordered == ["no_5xx", "no_broken_links"]
