"""Runs the rounds: explore ║ aggregate A ║ both monitors ║ aggregate B with the politeness audit."""

import asyncio
import time
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Protocol

from swarm.findings.cause import Cause
from swarm.llm.gateway import Gateway
from swarm.personas.appmap import AppMap
from swarm.records.events import Disposition, Ending, Event, FollowUp, Noted, PhaseStarted, RoundEnded
from swarm.records.run import ExploreOrder, Order, Result, Run, Start
from swarm.rounds import monitors
from swarm.rounds.budget import SESSION_SECONDS, Share, share_of_round
from swarm.rounds.proving import SLOW_REPLAY_SECONDS, Proving

# How long after its deadline a barrier still waits for a persona to hand in its result.
GRACE_SECONDS = 2.0
_PATIENT_GRACE_SECONDS = 8.0
_LONGEST_CLOSING_SECONDS = 4.0
_RECHECK_SHARE = 0.4
_LONGEST_RECHECK_SECONDS = 900.0
_MORE_TIME = "a slow app or a low --rps-cap needs more --max-seconds."


class Seat(Protocol):
    """A place in a persona actor."""

    async def carry_out(self, order: Order, patience: float) -> Result:
        """An actor that dies or misses the deadline is replaced, and the result is marked lost."""

    async def stop(self) -> None: ...


class Collecting(Protocol):
    async def receive(self, events: Iterable[Event], images: Mapping[str, bytes]) -> None: ...

    async def aggregate(self) -> list[Cause]: ...

    async def reset(self) -> bool: ...

    async def close_round(self, ended: RoundEnded) -> bool: ...


class Coordinator:
    def __init__(
        self,
        run: Run,
        seats: Sequence[Seat],
        collector: Collecting,
        app_map: AppMap,
        cores: int = 2,
        gateway: Gateway | None = None,
    ) -> None:
        self._gateway = gateway
        self._run, self._seats, self._collector, self._map = run, seats, collector, app_map
        # Neighbouring seats may share an actor, so every other one comes first.
        runners = [partial(self._replay, seat) for seat in (*seats[::2], *seats[1::2])]
        self._proving = Proving(runners, cores, collector.aggregate, collector.reset)
        self._ending: Ending | None = None
        self._ends_at = 0.0
        self._follow_ups: tuple[FollowUp, ...] = ()

    async def run(self, seconds: float, start: Start) -> Ending:
        # Closing the last round takes longer when there is more to merge, or the machine is busy.
        closing = min(seconds / 60, _LONGEST_CLOSING_SECONDS)
        self._ends_at = self._proving.run_ends_at = time.monotonic() + seconds - GRACE_SECONDS - closing
        entry_seconds = await self._check_entry()
        if start.proofs and not self._ending:
            await self._say(PhaseStarted(round=1, phase="recheck"))
            allowed = min(self._left() * _RECHECK_SHARE, _LONGEST_RECHECK_SECONDS)
            await self._proving.recheck(start.proofs, time.monotonic() + allowed)
        rounds, played, self._follow_ups = self._run.settings.rounds, start.played, start.follow_ups
        while not self._ending and (share := share_of_round(self._left(), rounds - played, entry_seconds)):
            played += 1
            if not await self._round(played, share):
                # After a breach of the cap nothing more is sent.
                await self.end(Ending(outcome="done"))
            if share.is_last:
                break
        await self._proving.finish()
        if not self._ending and played < rounds:
            text = f"--max-seconds left time for {played} of {rounds} rounds."
            await self._say(Noted(kind="budget_exhausted", text=text))
        if not played:
            await self._give_up("Time ran out before the first round. Raise --max-seconds.")
        return self._ending or Ending(outcome="done")

    async def end(self, ending: Ending) -> None:
        """Ends the run early. The first reason stands."""
        if not self._ending:
            self._ending, self._proving.stopped = ending, True
            await asyncio.gather(*(seat.stop() for seat in self._seats))

    async def _give_up(self, reason: str) -> None:
        await self.end(Ending(outcome="could_not_audit", reason=reason))

    async def _check_entry(self) -> float:
        # One session goes first, so that a wrong password is tried once and not once per persona.
        order = Order(session="entry", round=0, seconds=min(self._left(), SESSION_SECONDS))
        result = await self._order(self._seats[0], order)
        if result.lost:
            why = "before --max-seconds ran out" if self._left() <= 0 else f"({result.lost})"
            await self._give_up(f"{self._run.url} did not load {why}. Check it in a browser; {_MORE_TIME}")
        return result.entry_seconds

    async def _round(self, number: int, share: Share) -> bool:
        ends_at = time.monotonic() + share.total
        head_start = asyncio.create_task(self._wait_out_spinners_in_time(number))
        nulls = await self._explore(number, share.explore)
        head_start.cancel()
        causes = await self._collector.aggregate()
        if not self._ending:
            await self._say(PhaseStarted(round=number, phase="verify"))
        proving = self._proving.prove(number, causes, ends_at, share.is_last)
        _, dispositions = await asyncio.gather(proving, self._challenge(causes))
        account = self._map.account()
        await self._say(account)
        self._follow_ups = ()
        if not (share.is_last or self._ending):
            unreached = {route: self._map.url_towards(route) for route in account.unreached[:20]}
            self._follow_ups = monitors.follow_ups(await self._collector.aggregate(), self._run.personas, unreached)
        ended = RoundEnded(
            round=number,
            nulls=-1 if self._ending else nulls,
            dispositions=dispositions,
            follow_ups=self._follow_ups,
            is_last=share.is_last,
        )
        polite = await self._collector.close_round(ended)
        if nulls == len(self._seats):
            reason = f"No persona returned a result in round {number}. The report has each one's reason; {_MORE_TIME}"
            await self._give_up(reason)
        return polite

    async def _explore(self, number: int, seconds: float) -> int:
        await self._say(PhaseStarted(round=number, phase="explore"))
        orders = [
            ExploreOrder(
                session=f"{persona.name}-{number}",
                round=number,
                seconds=seconds,
                persona=persona,
                follow_ups=tuple(f for f in self._follow_ups if f.persona == persona.name),
            )
            for persona in self._run.personas
        ]
        results = await asyncio.gather(*map(self._order, self._seats, orders))
        lost = [(order, result) for order, result in zip(orders, results, strict=True) if result.lost]
        if not self._ending:
            await self._say(
                *(Noted(kind="persona_lost", text=f"{o.session} has no result: {r.lost}.") for o, r in lost)
            )
        return len(lost)

    async def _wait_out_spinners_in_time(self, number: int) -> None:
        """What is left for proof in the last round may be less than a spinner is given."""
        await asyncio.sleep(min(max(self._left() - SLOW_REPLAY_SECONDS, 0), 2 * SESSION_SECONDS))
        while self._left() > 0:
            self._proving.wait_out_spinners(number, await self._collector.aggregate())
            await asyncio.sleep(5)

    async def _replay(self, seat: Seat, order: Order) -> None:
        ends_at = time.monotonic() + order.seconds
        lost = (await self._order(seat, order)).lost
        if lost and time.monotonic() < ends_at:
            await self._say(Noted(kind="session_lost", text=f"{order.session} has no result: {lost}."))

    async def _challenge(self, causes: list[Cause]) -> tuple[Disposition, ...]:
        return tuple(map(monitors.devils_advocate, causes))

    async def _order(self, seat: Seat, order: Order) -> Result:
        grace = min(_PATIENT_GRACE_SECONDS, max(GRACE_SECONDS, self._left() - order.seconds))
        result = await seat.carry_out(order, order.seconds + grace)
        if result.fatal:
            await self._give_up(result.fatal)
        return result

    async def _say(self, *events: Event) -> None:
        await self._collector.receive(events, {})

    def _left(self) -> float:
        return self._ends_at - time.monotonic()
