"""Runs the rounds: explore ║ aggregate A ║ both monitors ║ aggregate B with the politeness audit."""

import asyncio
import math
import time
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Protocol

from swarm.explore.frontier import Frontier
from swarm.findings.cause import Cause
from swarm.llm.gateway import Gateway
from swarm.records.events import Ending, Event, FollowUp, Noted, PhaseStarted, RoundEnded, SessionEnded
from swarm.records.run import ExploreOrder, Order, Result, Run, SharedLogin, Start
from swarm.records.surfaces import Survey
from swarm.rounds.budget import SESSION_SECONDS, Share, share_of_round
from swarm.rounds.comparing import Comparing
from swarm.rounds.experimenting import Experimenting
from swarm.rounds.model_monitors import ModelMonitors, briefing
from swarm.rounds.own_rules import OwnRules
from swarm.rounds.proving import SLOW_REPLAY_SECONDS, Proving
from swarm.rounds.seating import Seat, Seating
from swarm.rounds.teaching import Teaching
from swarm.rounds.turns import alone_with_its_collection

# How long after its deadline a barrier still waits for a persona to hand in its result.
GRACE_SECONDS = 2.0
_PATIENT_GRACE_SECONDS = 8.0
_LONGEST_CLOSING_SECONDS = 4.0
_LATE_POLL_SECONDS = 3.0
_RECHECK_SHARE = 0.4
_FOLLOW_UP_SHARE = 0.1
_LONGEST_RECHECK_SECONDS = 900.0
_SHORTEST_TURN_SECONDS = 15.0
# Beside other sessions an app takes several times as long to enter, and a turn that ends there is lost whole.
_ENTRIES_PER_TURN = 8
_MAX_EXPERIMENTERS = 16
# An order that takes down this many seats is their killer.
_MAX_SEATS_PER_ORDER = 3
_SHORTEST_SECOND_GO_SECONDS = 1.0
_LONGEST_WAIT_FOR_ROOM = 900.0
_MORE_ROOM = "Each asks Ray for a quarter of a CPU; add nodes, or lower --seats if the nodes are small."
_MORE_TIME = "a slow app or a low --rps-cap needs more --max-seconds."


class Collecting(Protocol):
    async def receive(self, events: Iterable[Event], images: Mapping[str, bytes]) -> None: ...

    async def aggregate(self) -> list[Cause]: ...

    async def pressing(self) -> list[Cause]: ...

    async def reset(self) -> bool: ...

    async def close_round(self, ended: RoundEnded) -> bool: ...


class Coordinator:
    def __init__(
        self,
        run: Run,
        seats: Sequence[Seat],
        collector: Collecting,
        frontier: Frontier,
        cores: int = 2,
        gateway: Gateway | None = None,
    ) -> None:
        self._model_monitors = ModelMonitors(gateway, run.secrets, collector.receive)
        self._run, self._seating, self._collector, self._map = run, Seating(seats), collector, frontier
        # More replays at once than this would all be cut off together, where fewer would finish.
        self._proving = Proving(
            self._replay,
            lambda: min(self._seating.placed, cores if frontier.agenda.is_pressed else cores + 2),
            collector.aggregate,
            collector.reset,
            lambda: frontier.agenda.is_pressed,
        )
        self._experimenting = Experimenting(
            run,
            frontier.agenda,
            self._proving,
            self._replay,
            lambda: min(self._seating.placed, 2 * cores, _MAX_EXPERIMENTERS),
            collector.aggregate,
            collector.pressing,
            self._say,
        )
        self._comparing = Comparing(
            run, frontier.agenda, self._replay, lambda: min(self._seating.placed, cores), collector.aggregate, self._say
        )
        self._cores, frontier.agenda.focus = cores, run.settings.focus
        self._own_rules = OwnRules(run, frontier.agenda, self._on_any_seat)
        self._teaching = Teaching(run, frontier.agenda, self._on_any_seat, self._say)
        self._ending: Ending | None = None
        self._ends_at = 0.0
        self._shortest_turn = _SHORTEST_TURN_SECONDS
        # An explorer of this round was given up, since every seat died under it.
        self._has_lost_a_seat = False
        self._survey: Survey | None = None
        self._login: SharedLogin | None = None
        self._follow_ups: tuple[FollowUp, ...] = ()

    async def run(self, seconds: float, start: Start) -> Ending:
        # Closing the last round takes longer when there is more to merge, or the machine is busy.
        closing = min(seconds / 60, _LONGEST_CLOSING_SECONDS)
        self._ends_at = self._proving.run_ends_at = time.monotonic() + seconds - GRACE_SECONDS - closing
        entry_seconds, _ = await asyncio.gather(self._check_entry(), self._say_if_queued())
        self._shortest_turn = max(_SHORTEST_TURN_SECONDS, _ENTRIES_PER_TURN * entry_seconds)
        if self._run.base and not self._ending:
            kept_back = await self._comparing.begin(self._left(), start.has_written)
            self._ends_at = self._proving.run_ends_at = self._ends_at - kept_back
        has_pages, proofs = bool(self._survey and "web" in self._survey.surfaces), start.proofs
        if not (self._ending or start.played):
            await self._say(*self._own_rules.announcements(has_pages))
            proofs = await self._own_rules.carry_out(proofs, self._left()) if has_pages else proofs
            if has_pages and not self._run.base:
                proofs = await self._teaching.repeat(proofs, self._left())
        if not self._ending and has_pages:
            self._experimenting.begin(self._left())
        if proofs and not self._ending:
            await self._say(PhaseStarted(round=1, phase="recheck"))
            allowed = min(self._left() * _RECHECK_SHARE, _LONGEST_RECHECK_SECONDS)
            await self._proving.recheck(proofs, time.monotonic() + allowed)
        rounds, played, self._follow_ups = self._run.settings.rounds, start.played, start.follow_ups
        while not self._ending and (
            share := share_of_round(self._left(), rounds - played, entry_seconds, self._map.agenda.is_open)
        ):
            played += 1
            if not await self._round(played, share):
                # After a breach of the cap nothing more is sent.
                await self.end(Ending(outcome="done"))
            if share.is_last:
                break
        await self._experimenting.finish()
        await self._proving.finish()
        await self._comparing.finish()
        if not self._ending and played < rounds:
            text = f"--max-seconds left time for {played} of {rounds} rounds."
            await self._say(Noted(kind="budget_exhausted", text=text))
        if not played:
            await self._give_up("Time ran out before the first round. Raise --max-seconds.")
        return self._ending or Ending(outcome="done")

    async def end(self, ending: Ending) -> None:
        """Ends the run early. The first reason stands."""
        if not self._ending:
            self._ending, self._proving.stopped, self._comparing.stopped = ending, True, True
            self._map.agenda.close()
            await self._seating.stop()

    async def _give_up(self, reason: str) -> None:
        await self.end(Ending(outcome="could_not_audit", reason=reason))

    async def _check_entry(self) -> float:
        # One session goes first, so that a wrong password is tried once and not once per persona.
        seat = await self._seat(self._ends_at)
        entry = Order(session="entry", round=0, seconds=min(self._left(), SESSION_SECONDS))
        result = await self._order(seat, entry, self._ends_at)
        if result.lost:
            why = "before --max-seconds ran out" if self._left() <= 0 else f"({result.lost})"
            await self._give_up(f"{self._run.url} did not load {why}. Check it in a browser; {_MORE_TIME}")
        self._survey, self._login = result.survey, result.login
        return result.entry_seconds

    async def _round(self, number: int, share: Share) -> bool:
        ends_at, self._map.agenda.round = time.monotonic() + share.total, number
        finished, self._has_lost_a_seat = self._map.agenda.finished, False
        head_start = asyncio.create_task(self._wait_out_spinners_in_time(number))
        nulls = await self._explore(number, share.explore)
        head_start.cancel()
        if self._left() == math.inf:
            ends_at = max(ends_at, time.monotonic() + share.total - share.explore)
        causes = await self._collector.aggregate()
        if not self._ending:
            await self._say(PhaseStarted(round=number, phase="verify"))
        self._experimenting.is_explored |= share.is_last
        proving = self._proving.prove(number, causes, ends_at, share.is_last)
        _, dispositions, _ = await asyncio.gather(
            proving, self._model_monitors.challenge(causes, ends_at), self._teaching.try_proposals(ends_at)
        )
        if share.is_last:
            late = await self._prove_until_experiments_end(number, causes, ends_at)
            dispositions += await self._model_monitors.challenge(late, ends_at) if late else ()
        account = self._map.account()
        await self._say(account)
        self._follow_ups = ()
        if not (share.is_last or self._ending):
            unreached = {route: self._map.url_towards(route) for route in account.unreached[:20]}
            causes, by = await self._collector.aggregate(), time.monotonic() + share.total * _FOLLOW_UP_SHARE
            app = self._map.agenda.model.snapshot()
            self._follow_ups = await self._model_monitors.follow_ups(causes, self._run.personas, unreached, by, app)
        ended = RoundEnded(
            round=number,
            nulls=-1 if self._ending else nulls,
            dispositions=dispositions,
            follow_ups=self._follow_ups,
            is_last=share.is_last,
        )
        polite = await self._collector.close_round(ended)
        # On a slow app an explorer's turn may be over before its first page, while experiments get on.
        is_only_slow = self._map.agenda.finished > finished and not self._has_lost_a_seat
        if nulls == len(self._run.personas) and not is_only_slow:
            reason = f"No persona returned a result in round {number}. The report has each one's reason; {_MORE_TIME}"
            await self._give_up(reason)
        return polite

    async def _prove_until_experiments_end(self, number: int, judged: list[Cause], ends_at: float) -> list[Cause]:
        """Returns the causes that they have brought since `judged`."""
        known, late = {cause.fingerprint for cause in judged}, list[Cause]()
        finishing, is_over = asyncio.create_task(self._experimenting.finish()), False
        while not is_over:
            is_over = bool((await asyncio.wait({finishing}, timeout=_LATE_POLL_SECONDS))[0])
            if new := [cause for cause in await self._collector.aggregate() if cause.fingerprint not in known]:
                known |= {cause.fingerprint for cause in new}
                late += new
                await self._proving.replay(number, new, ends_at)
        await finishing
        return late

    async def _explore(self, number: int, seconds: float) -> int:
        """Returns how many personas gave no result."""
        await self._say(PhaseStarted(round=number, phase="explore"))
        personas = self._run.personas
        # With no deadline for the run, a persona that had to queue still gets its whole turn.
        ends_at = time.monotonic() + seconds if self._left() < math.inf else math.inf
        follow_ups: defaultdict[str, list[FollowUp]] = defaultdict(list)
        for follow_up in (*self._own_rules.follow_ups(number), *self._follow_ups):
            follow_ups[follow_up.persona].append(follow_up)
        known = await self._briefing() if self._run.settings.model else ()
        sessions: list[asyncio.Task[bool]] = []
        under_way: set[asyncio.Task[bool]] = set()
        for index, persona in enumerate(personas):
            while (
                len(under_way) >= (at_once := self._explorers_at_once())
                and not self._ending
                and time.monotonic() < ends_at
            ):
                await asyncio.sleep(0.2)
            seat = await self._seat(ends_at, to_explore=True)
            turns = math.ceil((len(personas) - index) / at_once)
            left = ends_at - time.monotonic()
            order = ExploreOrder(
                session=f"{persona.name}-{number}",
                round=number,
                seconds=min(seconds, left, max(left / turns, self._shortest_turn)),
                persona=self._own_rules.with_open_goals(persona),
                follow_ups=tuple(follow_ups[persona.name]),
                briefing=known,
            )
            sessions.append(asyncio.create_task(self._session(seat, order, ends_at)))
            under_way.add(sessions[-1])
            sessions[-1].add_done_callback(under_way.discard)
        return sum(await asyncio.gather(*sessions))

    async def _briefing(self) -> tuple[str, ...]:
        app, causes = self._map.agenda.model.snapshot(), await self._collector.aggregate()
        return briefing(app, self._map.account().unreached, causes)

    def _explorers_at_once(self) -> int:
        """Under a deadline they take turns while experiments need the cores and the cap."""
        placed = max(self._seating.placed, 1)
        is_pressed = self._left() < math.inf and self._map.agenda.is_pressed
        return min(placed, max(self._cores // 2, placed // 4, 1)) if is_pressed else placed

    async def _session(self, seat: Seat | None, order: ExploreOrder, ends_at: float) -> bool:
        """Whether it was lost."""
        lost = (result := await self._order(seat, order, ends_at)).lost
        self._has_lost_a_seat |= bool(result.unseated)
        await self._teaching.propose(() if self._run.base else result.proposals)
        notes = [Noted(kind="persona_lost", text=f"{order.session} has no result: {lost}.")] * bool(lost)
        if not self._ending:
            await self._say(*notes, SessionEnded(session=order.session, outcome="lost" if lost else "done"))
        return bool(lost)

    async def _seat(self, ends_at: float, to_explore: bool = False) -> Seat | None:
        seat = await self._wait_for_a_seat(ends_at, to_explore)
        if not (seat or self._seating.placed):
            await self._give_up(f"The cluster had no room for a persona in time. {_MORE_ROOM}")
        return seat

    async def _wait_for_a_seat(self, ends_at: float, to_explore: bool) -> Seat | None:
        """None when time runs out, or the cluster has had no room at all for too long."""
        roomless_since = time.monotonic()

        def give_up() -> bool:
            nonlocal roomless_since
            now = time.monotonic()
            roomless_since = now if self._seating.placed else roomless_since
            return bool(self._ending) or now > ends_at or now - roomless_since > _LONGEST_WAIT_FOR_ROOM

        return None if give_up() else await self._seating.take(give_up, to_explore)

    async def _say_if_queued(self) -> None:
        await self._seating.wait_for_the_rest(lambda: bool(self._ending) or self._left() <= 0)
        placed, personas = self._seating.placed, len(self._run.personas)
        if placed < personas:
            text = f"There is room for {placed} of {personas} personas now; the others queue for it."
            await self._say(
                Noted(kind="queued", text=f"{text} {_MORE_ROOM}" if placed < self._seating.wanted else text)
            )

    async def _wait_out_spinners_in_time(self, number: int) -> None:
        """What is left for proof in the last round may be less than a spinner is given."""
        await asyncio.sleep(min(max(self._left() - SLOW_REPLAY_SECONDS, 0), 2 * SESSION_SECONDS))
        while self._left() > 0:
            self._proving.wait_out_spinners(number, await self._collector.pressing())
            await asyncio.sleep(5)

    async def _on_any_seat(self, order: Order) -> Result:
        ends_at = time.monotonic() + order.seconds
        return await self._order(await self._seat(ends_at), order, ends_at)

    async def _replay(self, order: Order) -> None:
        ends_at = time.monotonic() + order.seconds
        async with alone_with_its_collection(order, self._map.agenda, ends_at) as is_its_turn:
            order = order.model_copy(update={"seconds": ends_at - time.monotonic()})
            lost = is_its_turn and (await self._order(await self._seat(ends_at), order, ends_at)).lost
        if lost and time.monotonic() < ends_at:
            await self._say(Noted(kind="session_lost", text=f"{order.session} has no result: {lost}."))

    async def _order(self, seat: Seat | None, order: Order, ends_at: float) -> Result:
        """If its seat is lost, it goes on at another with the time that it has left, until `ends_at` at the latest."""
        if not seat:
            return Result(lost="time ran out before a seat was free")
        explorer = order.persona.name if isinstance(order, ExploreOrder) else ""
        for seats_left in reversed(range(_MAX_SEATS_PER_ORDER)):
            began = time.monotonic()
            result = await self._carry_out(seat, order)
            if not (result.unseated and seats_left):
                break
            self._map.take_back(order.session, explorer)
            # Ray may take longer than a short turn lasts to notice that a node is gone.
            left = max(order.seconds - (time.monotonic() - began), min(order.seconds, self._shortest_turn))
            if not (seat := await self._wait_for_a_seat(ends_at - _SHORTEST_SECOND_GO_SECONDS, bool(explorer))):
                break
            order = order.model_copy(update={"seconds": min(left, ends_at - time.monotonic())})
            await self._say(Noted(kind="reseated", text=f"{order.session} went on at another seat: {result.unseated}."))
        return result

    async def _carry_out(self, seat: Seat, order: Order) -> Result:
        grace = min(_PATIENT_GRACE_SECONDS, max(GRACE_SECONDS, self._left() - order.seconds))
        order = order.model_copy(update={"survey": self._survey, "login": self._login})
        result = await seat.carry_out(order, order.seconds + grace)
        self._seating.leave(seat, explored=isinstance(order, ExploreOrder))
        if result.fatal:
            await self._give_up(result.fatal)
        return result

    async def _say(self, *events: Event) -> None:
        await self._collector.receive(events, {})

    def _left(self) -> float:
        return self._ends_at - time.monotonic()
