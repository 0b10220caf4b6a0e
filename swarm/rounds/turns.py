"""Gives a proof its collection to itself, where another session at work on it would spoil the proof."""

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator

from swarm.appmodel.agenda import Agenda
from swarm.experiments.experiment import all_experiments, single
from swarm.records.claims import Rerun
from swarm.records.run import Order, RecheckOrder, ReplayOrder

_POLL_SECONDS = 0.3
# With less, it might be cut off before it has put a setting back.
_SECONDS_NEEDED = 10.0


@contextlib.asynccontextmanager
async def alone_with_its_collection(order: Order, agenda: Agenda, ends_at: float) -> AsyncIterator[bool]:
    """Yields False if it edits a setting, and its turn has not come in time."""
    if not (rerun := next(filter(_needs_quiet, _reruns_of(order)), None)):
        yield True
        return
    key = rerun.collection.key
    try:
        while (has_time := ends_at - time.monotonic() > _SECONDS_NEEDED) and not agenda.borrow(key, order.session):
            await asyncio.sleep(_POLL_SECONDS)
        yield has_time or not single(rerun.collection)
    finally:
        agenda.give_back(key, order.session)


def _needs_quiet(rerun: Rerun) -> bool:
    """Of two that edit a setting, each would put back what the other had typed. A new record shifts every page."""
    experiment = all_experiments().get(rerun.experiment)
    return single(rerun.collection) or bool(experiment and experiment.law in ("Paging", "Order"))


def _reruns_of(order: Order) -> list[Rerun]:
    sightings = order.sightings if isinstance(order, ReplayOrder) else ()
    if isinstance(order, RecheckOrder):
        sightings = tuple(proven.sighting for proven in order.proofs)
    return [rerun for sighting in sightings if (rerun := sighting.violation.rerun)]
