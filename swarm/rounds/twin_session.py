"""Takes leases, and carries out each on both builds."""

import asyncio
import contextlib
import time
from collections.abc import Callable

from swarm.browser.chromium import Chromium
from swarm.explore.frontier import SharedFrontier
from swarm.records.comparing import TwinOrder
from swarm.records.events import Outbox
from swarm.rounds.twins import Twins, losing_a_context

_POLL_SECONDS = 0.2


async def run_twins(
    order: TwinOrder, frontier: SharedFrontier, emit: Outbox, chromium: Chromium, is_over: Callable[[], bool]
) -> None:
    twins, last_lease_at = Twins(order, frontier, emit, chromium, is_over), time.monotonic() + order.leases_for
    with losing_a_context(order.session, emit, is_over):
        async with contextlib.AsyncExitStack() as stack:
            await twins.open(stack)
            while time.monotonic() < last_lease_at:
                lease, may_come = await frontier.lease(order.session, twins.pair.head.stepper.page.url)
                if lease:
                    await frontier.hand_in(await twins.work(lease))
                elif may_come:
                    await asyncio.sleep(_POLL_SECONDS)
                else:
                    break
