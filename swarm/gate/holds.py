"""A replay that compares before and after keeps the run's other sessions from writing in between."""

import asyncio
import time

# A holder that has not let go after this long is dead.
_HOLD_SECONDS = 15.0
_POLL_SECONDS = 0.03


class Holds:
    def __init__(self) -> None:
        self._holders: dict[str, tuple[str, float]] = {}

    async def take(self, run: str, session: str) -> None:
        await self.wait_turn(run, session)
        self._holders[run] = (session, time.monotonic() + _HOLD_SECONDS)

    def let_go(self, run: str, session: str | None) -> None:
        if run in self._holders and session in (None, self._holders[run][0]):
            del self._holders[run]

    async def wait_turn(self, run: str, session: str) -> None:
        while (held := self._holders.get(run)) and held[0] != session and held[1] > time.monotonic():
            await asyncio.sleep(_POLL_SECONDS)
