"""Lets one session at a time edit a setting. Of two, each would put back what the other had typed."""

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator

from swarm.appmodel.agenda import Agenda
from swarm.experiments.experiment import single
from swarm.records.run import Order, RecheckOrder, ReplayOrder

_POLL_SECONDS = 0.3
# With less, it might be cut off before it has put the setting back.
_SECONDS_NEEDED = 10.0


@contextlib.asynccontextmanager
async def alone_with_its_setting(order: Order, agenda: Agenda, ends_at: float) -> AsyncIterator[bool]:
    """Yields False if its turn has not come in time."""
    if not (key := _setting_of(order)):
        yield True
        return
    while (has_time := ends_at - time.monotonic() > _SECONDS_NEEDED) and not agenda.borrow(key):
        await asyncio.sleep(_POLL_SECONDS)
    try:
        yield has_time
    finally:
        if has_time:
            agenda.give_back(key)


def _setting_of(order: Order) -> str:
    sightings = order.sightings if isinstance(order, ReplayOrder) else ()
    if isinstance(order, RecheckOrder):
        sightings = tuple(proven.sighting for proven in order.proofs)
    reruns = filter(None, (sighting.violation.rerun for sighting in sightings))
    return next((rerun.collection.key for rerun in reruns if single(rerun.collection)), "")
