"""Hands the replays that monitor_primary orders to the seats, worst first, until the time is up."""

import asyncio
import itertools
import time
from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from swarm.checks.no_unbounded_loading import PATIENCE_SECONDS
from swarm.findings.cause import Cause
from swarm.records.run import Order, Proven, RecheckOrder, ReplayOrder, ShrinkOrder
from swarm.rounds import monitors

_SHORTEST_REPLAY_SECONDS = _POLL_SECONDS = 1.0
SLOW_REPLAY_SECONDS = PATIENCE_SECONDS + 20
_MAX_SLOW_REPLAYS = 4
# For each seat that is at it.
_REPLAYS_IN_A_TURN = 4
_LONGEST_RERUN_SECONDS = 240.0
# Carries out an order on some seat.
Runner = Callable[[Order], Awaitable[None]]


class Proving:
    def __init__(
        self,
        run: Runner,
        at_once: Callable[[], int],
        aggregate: Callable[[], Awaitable[list[Cause]]],
        reset: Callable[[], Awaitable[bool]],
        is_pressed: Callable[[], bool] = lambda: False,
    ) -> None:
        self._run, self._at_once, self._is_pressed = run, at_once, is_pressed
        self._aggregate, self._reset = aggregate, reset
        self.run_ends_at = 0.0
        self._numbers = itertools.count(1)
        self._waiting_out: dict[str, asyncio.Future[None]] = {}
        self._rerunning: dict[str, asyncio.Future[None]] = {}
        self._begun: set[str] = set()
        self.stopped = False

    async def recheck(self, proofs: Sequence[Proven], ends_at: float) -> None:
        groups = monitors.rechecks_to_order(proofs)
        await self._hand_out([partial(RecheckOrder, round=1, proofs=group) for group in groups], ends_at)

    async def prove(self, number: int, causes: list[Cause], ends_at: float, is_last: bool) -> None:
        causes = await self.replay(number, causes, ends_at)
        for sighting in monitors.in_need_of_fresh_data(causes) if is_last else ():
            if self.stopped or time.monotonic() > ends_at or not await self._reset_by(ends_at):
                break
            await self._hand_out([partial(ReplayOrder, round=number, sightings=(sighting,), is_fresh=True)], ends_at)
        # Shorter steps are worth only the time that proof and telling experiments leave over.
        while is_last and self._is_pressed() and self._has_time(ends_at):
            await asyncio.sleep(_POLL_SECONDS)
        shrinks = monitors.shrinks_to_order(causes, number)
        await self._hand_out([partial(ShrinkOrder, round=number, sighting=s, plan=p) for s, p in shrinks], ends_at)
        if is_last:
            await asyncio.gather(*self._waiting_out.values())

    async def replay(self, number: int, causes: list[Cause], ends_at: float) -> list[Cause]:
        """A few at a time, so that what experiments see meanwhile need not wait for every finding of looks."""
        ordered: set[str] = set()
        self.wait_out_spinners(number, causes)
        # A cause whose replay failed gets another go, from another sighting of it.
        while self._has_time(ends_at) and (
            replays := [
                group
                for group in monitors.replays_to_order(self._not_under_way(causes), self._begun)
                if group[0].id not in ordered and not (monitors.is_slow(group[0]) or group[0].violation.rerun)
            ][: _REPLAYS_IN_A_TURN * max(self._at_once(), 1)]
        ):
            ordered |= {sighting.id for group in replays for sighting in group}
            self._begun |= ordered
            orders: list[Callable[..., Order]] = [partial(ReplayOrder, round=number, sightings=g) for g in replays]
            # Experiments and their proofs keep most of the cores.
            await self._hand_out(orders, ends_at, share=0.5 if self._is_pressed() else 1)
            causes = await self._aggregate()
        return causes

    def wait_out_spinners(self, number: int, causes: list[Cause]) -> None:
        """These replays are mostly idle, so they go on beside whatever comes next."""
        for group in monitors.replays_to_order(causes):
            busy = {cause for cause, replay in self._waiting_out.items() if not replay.done()}
            left = self.run_ends_at - time.monotonic()
            fits = left > PATIENCE_SECONDS and len(busy) < _MAX_SLOW_REPLAYS and not self.stopped
            if fits and monitors.is_slow(group[0]) and group[0].fingerprint not in busy:
                seconds = min(left, 4 * SLOW_REPLAY_SECONDS)
                order = ReplayOrder(session=self._session(), round=number, seconds=seconds, sightings=group)
                self._waiting_out[group[0].fingerprint] = asyncio.ensure_future(self._run(order))

    def prove_at_once(self, number: int, causes: list[Cause], ends_at: float) -> None:
        """Broken laws and crashes, while the rounds go on."""
        self._rerunning = {cause: rerun for cause, rerun in self._rerunning.items() if not rerun.done()}
        named = {cause.fingerprint: cause for cause in causes}
        for first, *_ in monitors.replays_to_order(causes):
            cause = named[first.fingerprint]
            left, this_try = ends_at - time.monotonic(), f"{first.id} {len(cause.replays)}"
            has_room = (
                len(self._rerunning) < self._at_once() + 1 and left > _SHORTEST_REPLAY_SECONDS and not self.stopped
            )
            if (
                has_room
                and monitors.is_proved_at_once(cause, first)
                and this_try not in self._begun
                and first.fingerprint not in self._rerunning
            ):
                self._begun |= {first.id, this_try}
                order = ReplayOrder(
                    session=self._session(),
                    round=max(number, first.round),
                    seconds=min(left, _LONGEST_RERUN_SECONDS),
                    sightings=(first,),
                )
                self._rerunning[first.fingerprint] = asyncio.ensure_future(self._run(order))

    @property
    def reruns(self) -> int:
        return sum(not rerun.done() for rerun in self._rerunning.values())

    async def finish(self) -> None:
        await asyncio.gather(*self._waiting_out.values(), *self._rerunning.values())

    async def _hand_out(self, queue: list[Callable[..., Order]], ends_at: float, share: float = 1) -> None:
        async def work() -> None:
            while queue and self._has_time(ends_at):
                await self._run(queue.pop(0)(session=self._session(), seconds=ends_at - time.monotonic()))

        await asyncio.gather(*(work() for _ in range(max(int(share * self._at_once()), 1))))

    def _not_under_way(self, causes: list[Cause]) -> list[Cause]:
        busy = {name for name, rerun in self._rerunning.items() if not rerun.done()}
        return [cause for cause in causes if cause.fingerprint not in busy]

    def _has_time(self, ends_at: float) -> bool:
        return not self.stopped and ends_at - time.monotonic() > _SHORTEST_REPLAY_SECONDS

    async def _reset_by(self, ends_at: float) -> bool:
        try:
            return await asyncio.wait_for(self._reset(), ends_at - time.monotonic())
        except TimeoutError:
            return False

    def _session(self) -> str:
        return f"replay-{next(self._numbers)}"
