"""The per-host cap. A host has `cap` slots; each rests for a second after its request has arrived.

So the server cannot see more than `cap` arrivals in any second, whatever the jitter, and no clocks need agree.
"""

import asyncio
import time
from collections import deque
from typing import NamedTuple, Protocol

from swarm.gate.holds import Holds

# A little over a second, for servers that log a request just after they begin to answer it.
REST_SECONDS = 1.02
# A request with no answer, such as a long poll, has surely arrived this long after it was written.
ARRIVAL_SECONDS = 2.0
# A holder that is silent for this long is dead.
LEASE_SECONDS = 20.0
MAX_PAUSE_SECONDS = 120.0
# After a 429 the host gets half its cap for this long.
SLOW_SECONDS = 30.0


class LimiterLost(ConnectionError):
    """No slot can be had, so nothing is sent."""


class Claim(NamedTuple):
    ticket: str
    host: str
    cap: int
    run: str
    session: str
    # It waits while another session of the run holds the account.
    writes: bool = False


class Limiter(Protocol):
    async def acquire(self, claim: Claim) -> None: ...

    def release(self, claim: Claim, sent: bool, pause: float) -> None:
        """Give back a slot, or withdraw a claim that is still waiting."""

    async def hold(self, run: str, session: str) -> None: ...

    def let_go(self, run: str, session: str) -> None: ...


class HostSlots:
    """One host's books. The time is passed in, so that they can be tested without waiting."""

    def __init__(self, closed_until: float = float("-inf")) -> None:
        self._free_at: dict[Claim, float] = {}
        self._waiting: dict[str, dict[str, deque[Claim]]] = {}
        self._caps: dict[str, tuple[int, float]] = {}
        # Calls can overtake each other, so a withdrawal may come before its claim.
        self._withdrawn: deque[Claim] = deque(maxlen=1000)
        self._paused_until, self._slow_until = closed_until, float("-inf")

    def ask(self, claim: Claim, now: float) -> bool:
        if claim in self._withdrawn:
            return False
        self._caps[claim.run] = (claim.cap, now + LEASE_SECONDS)
        self._waiting.setdefault(claim.run, {}).setdefault(claim.session, deque()).append(claim)
        return True

    def release(self, claim: Claim, now: float, sent: bool, pause: float = 0) -> None:
        if pause:
            self._paused_until = max(self._paused_until, now + min(pause, MAX_PAUSE_SECONDS))
            self._slow_until = self._paused_until + SLOW_SECONDS
        if sent:
            self._free_at[claim] = now + REST_SECONDS
        elif self._free_at.pop(claim, None) is None:
            self._withdraw(claim)

    def forget(self, run: str, session: str | None, now: float) -> list[Claim]:
        """Drop the claims of a dead session, or of a whole run. Returns those that were waiting."""
        sessions = self._waiting.get(run, {})
        dropped = [claim for name, queue in sessions.items() if session in (None, name) for claim in queue]
        for claim in dropped:
            self._withdraw(claim)
        for claim, free_at in self._free_at.items():
            if claim.run == run and session in (None, claim.session):
                self._free_at[claim] = min(free_at, now + ARRIVAL_SECONDS + REST_SECONDS)
        if session is None:
            self._caps.pop(run, None)
        return dropped

    def grant(self, now: float) -> list[Claim]:
        self._free_at = {claim: at for claim, at in self._free_at.items() if at > now}
        self._caps = {run: cap for run, cap in self._caps.items() if cap[1] > now or run in self._waiting}
        granted: list[Claim] = []
        if now < self._paused_until or not self._waiting:
            return granted
        cap = min(cap for cap, _ in self._caps.values())
        if now < self._slow_until:
            cap = max(1, cap // 2)
        while self._waiting and len(self._free_at) < cap:
            granted.append(self._next_in_turn())
            self._free_at[granted[-1]] = now + LEASE_SECONDS
        return granted

    def next_change(self, now: float) -> float | None:
        """When a waiter might next be served."""
        if not self._waiting:
            return None
        return self._paused_until if now < self._paused_until else min(self._free_at.values())

    def _next_in_turn(self) -> Claim:
        # Whoever is served goes to the back: first among runs, then among that run's sessions.
        run = next(iter(self._waiting))
        sessions = self._waiting.pop(run)
        session = next(iter(sessions))
        queue = sessions.pop(session)
        claim = queue.popleft()
        if queue:
            sessions[session] = queue
        if sessions:
            self._waiting[run] = sessions
        return claim

    def _withdraw(self, claim: Claim) -> None:
        sessions = self._waiting.get(claim.run, {})
        if claim not in sessions.get(claim.session, ()):
            self._withdrawn.append(claim)
            return
        sessions[claim.session].remove(claim)
        if not sessions[claim.session]:
            del sessions[claim.session]
        if not sessions:
            del self._waiting[claim.run]


class SlotLimiter:
    """The limiter for one event loop. On Ray, one actor hosts it for the whole cluster."""

    def __init__(self, is_restart: bool = False) -> None:
        # What its predecessor granted may still be on its way to a server, for as long as a lease lasts.
        self._closed_until = time.monotonic() + LEASE_SECONDS * is_restart
        self._hosts: dict[str, HostSlots] = {}
        self._turns: dict[Claim, asyncio.Future[None]] = {}
        self._timers: dict[str, asyncio.TimerHandle] = {}
        self._holds = Holds()

    async def hold(self, run: str, session: str) -> None:
        await self._holds.take(run, session)

    def let_go(self, run: str, session: str) -> None:
        self._holds.let_go(run, session)

    async def acquire(self, claim: Claim) -> None:
        if claim.writes:
            await self._holds.wait_turn(claim.run, claim.session)
        if self._books(claim.host).ask(claim, time.monotonic()):
            turn = self._turns[claim] = asyncio.get_running_loop().create_future()
            self._serve(claim.host)
            await turn

    def release(self, claim: Claim, sent: bool, pause: float) -> None:
        self._books(claim.host).release(claim, time.monotonic(), sent, pause)
        self._wake(claim)
        self._serve(claim.host)

    def forget(self, run: str, session: str | None = None) -> None:
        self._holds.let_go(run, session)
        for host, books in self._hosts.items():
            for claim in books.forget(run, session, time.monotonic()):
                # The holder may only seem dead, so it must not take this for a grant.
                self._wake(claim, LimiterLost("the limiter dropped this session's claims"))
            self._serve(host)

    def _books(self, host: str) -> HostSlots:
        if host not in self._hosts:
            self._hosts[host] = HostSlots(self._closed_until)
        return self._hosts[host]

    def _wake(self, claim: Claim, error: Exception | None = None) -> None:
        turn = self._turns.pop(claim, None)
        if turn is None or turn.done():
            return
        if error:
            turn.set_exception(error)
        else:
            turn.set_result(None)

    def _serve(self, host: str) -> None:
        now = time.monotonic()
        for claim in self._hosts[host].grant(now):
            self._wake(claim)
        if timer := self._timers.pop(host, None):
            timer.cancel()
        if (change := self._hosts[host].next_change(now)) is not None:
            self._timers[host] = asyncio.get_running_loop().call_later(change - now, self._serve, host)
