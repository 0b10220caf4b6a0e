"""Who sits where. With fewer seats than personas, they queue."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Protocol

from swarm.records.run import Order, Result

_POLL_SECONDS = 0.05
# Actors that have room start within this long of each other.
_START_GAP_SECONDS = 6.0


class Seat(Protocol):
    """A place in a persona actor. An actor with several is listed once for each."""

    # False while the actor waits for room on the cluster.
    is_placed: bool

    async def carry_out(self, order: Order, patience: float) -> Result:
        """An actor that dies or misses the deadline is replaced, and the result is marked lost."""

    async def stop(self) -> None: ...


class Seating:
    def __init__(self, seats: Sequence[Seat]) -> None:
        self._places, self.wanted = Counter(seats), len(seats)
        self._busy: Counter[Seat] = Counter()
        self._exploring: Counter[Seat] = Counter()

    @property
    def placed(self) -> int:
        return sum(places for seat, places in self._places.items() if seat.is_placed)

    async def wait_for_the_rest(self, give_up: Callable[[], bool]) -> None:
        placed, since = self.placed, time.monotonic()
        while placed < self.wanted and time.monotonic() - since < _START_GAP_SECONDS and not give_up():
            await asyncio.sleep(_POLL_SECONDS)
            placed, since = (placed, since) if placed == self.placed else (self.placed, time.monotonic())

    async def take(self, give_up: Callable[[], bool], to_explore: bool = False) -> Seat | None:
        """The least busy. A replay may sit beside an explorer, and an explorer needs a place of its own."""
        while True:
            free = [
                seat
                for seat, places in self._places.items()
                if seat.is_placed and (not to_explore or self._exploring[seat] < places)
            ]
            if free:
                seat = min(free, key=self._busy.__getitem__)
                self._busy[seat] += 1
                self._exploring[seat] += to_explore
                return seat
            if give_up():
                return None
            await asyncio.sleep(_POLL_SECONDS)

    def leave(self, seat: Seat, explored: bool) -> None:
        self._busy[seat] -= 1
        self._exploring[seat] -= explored

    async def stop(self) -> None:
        await asyncio.gather(*(seat.stop() for seat in self._places))
