"""The coordinator's part in `swarm compare`.

Whole pages can be compared only while both builds hold the same data, so that comes before anything is written. Then
a record is made and edited on both. From there on the head is audited as usual, and what is proved there is
tried on the base.
"""

import asyncio
import itertools
import time
from collections.abc import Awaitable, Callable, Sequence

from swarm.appmodel.agenda import Agenda, Task
from swarm.experiments.experiment import all_experiments, tasks_for
from swarm.findings.cause import Cause
from swarm.findings.changes import shows_our_records
from swarm.records.comparing import CREATE, BaseOrder, SkimOrder, TwinOrder
from swarm.records.events import PhaseStarted
from swarm.records.findings import Severity
from swarm.records.persona import Conditions
from swarm.records.run import Order, Proven, RecheckOrder, Run
from swarm.rounds.experimenting import LEAST_ACTIONS
from swarm.rounds.monitors import rechecks_to_order
from swarm.rounds.proving import Runner

# Of the run's time.
_READING_SHARE, _WRITING_SHARE, _CLOSING_SHARE = 0.2, 0.12, 0.1
_LONGEST_SECONDS, _LONGEST_CLOSING_SECONDS = 300.0, 60.0
# A difference that has been seen may take this share of a phase on top to be proved.
_OVERTIME = 0.6
# A page that nobody has compared yet goes before sorting and paging one that has been.
_AFTER_PAGES = 1.0
_POLL_SECONDS, _PROOF_POLL_SECONDS, _SHORTEST_SECONDS = 0.2, 1.5, 2.0
_MAX_AT_ONCE = 8


class Comparing:
    def __init__(
        self,
        run: Run,
        agenda: Agenda,
        carry_out: Runner,
        at_once: Callable[[], int],
        aggregate: Callable[[], Awaitable[list[Cause]]],
        say: Callable[[PhaseStarted], Awaitable[None]],
    ) -> None:
        self._run, self._agenda, self._carry_out = run, agenda, carry_out
        self._seats, self._aggregate, self._say = at_once, aggregate, say
        self._numbers = itertools.count(1)
        self._busy: set[asyncio.Future[None]] = set()
        self._tried: set[str] = set()
        self._watching: asyncio.Task[None] | None = None
        self._ends_at = 0.0
        self.stopped = False

    async def begin(self, seconds: float, has_written: bool) -> float:
        """Returns how many of the run's seconds it keeps back for the last replays on the base."""
        self._ends_at = time.monotonic() + seconds
        await self._carry_out(BaseOrder(session="entry-base", round=0, seconds=self._left()))
        settings = self._run.settings
        experiments = settings.max_actions >= LEAST_ACTIONS
        if not (has_written or self.stopped):
            await self._say(PhaseStarted(round=1, phase="compare"))
            of_lists = [task._replace(cost=task.cost + _AFTER_PAGES) for task in tasks_for(read_only=True)]
            reading = min(seconds * _READING_SHARE, _LONGEST_SECONDS)
            self._start(self._order(SkimOrder, "skim", 0, reading, reading, writes=False))
            await self._on_both(of_lists * experiments, reading, writes=False)
            await self._all_done()
            if experiments and not settings.read_only:
                await self._on_both([all_experiments()[CREATE].task], seconds * _WRITING_SHARE, writes=True)
        if self._run.journeys or self._run.rule_files:
            # They come next, and count on nobody else writing.
            await self._all_done()
        if not experiments:
            self._agenda.close()
        self._watching = asyncio.create_task(self._watch())
        return min(seconds * _CLOSING_SHARE, _LONGEST_CLOSING_SECONDS)

    async def finish(self) -> None:
        if not self._watching:
            return
        self._watching.cancel()
        causes = await self._aggregate()
        # The run's records have been removed by now. What has gone with them was never the change's doing.
        in_doubt = [c for c in causes if shows_our_records(c) and c.severity.rank <= Severity.MAJOR.rank]
        for group in rechecks_to_order(map(_proven, in_doubt[:_MAX_AT_ONCE])):
            self._start(RecheckOrder(session=self._session("replay"), round=1, seconds=self._left(), proofs=group))
        while self._try_on_base(causes, self._at_once() + 1) or self._busy:
            await asyncio.sleep(_POLL_SECONDS)

    async def _on_both(self, tasks: Sequence[Task], seconds: float, writes: bool) -> None:
        agenda, seconds = self._agenda, min(seconds, _LONGEST_SECONDS)
        agenda.begin(self._run.url, tasks, self._run.seed)
        ends_at, sessions = time.monotonic() + seconds, 0
        while (left := ends_at - time.monotonic()) > 0 and not self.stopped:
            if not (agenda.has_work or agenda.is_busy):
                agenda.close()
                return await self._all_done()
            # A session that is lost at once must not be replaced for ever.
            may_begin = sessions < 3 * self._at_once() and left > _SHORTEST_SECONDS
            if agenda.has_work and len(self._busy) < max(self._at_once(), 2 - writes) and may_begin:
                self._start(self._order(TwinOrder, "twin", sessions, left, seconds, writes))
                sessions += 1
            elif not self._busy:
                break
            await asyncio.sleep(_POLL_SECONDS)
        return None

    def _order(self, kind: type[TwinOrder], name: str, turn: int, left: float, phase: float, writes: bool) -> TwinOrder:
        """`left` are the seconds that remain of the `phase`."""
        persona = self._run.personas[turn % len(self._run.personas)]
        return kind(
            session=self._session(f"{persona.name}-{name}"),
            round=1,
            seconds=min(left + phase * _OVERTIME, self._left()),
            persona=persona,
            conditions=Conditions(locale=persona.locale, reduced_motion=True),
            leases_for=left,
            writes=writes,
        )

    async def _watch(self) -> None:
        while not self.stopped:
            self._try_on_base(await self._aggregate(), 1 + self._at_once() // 2)
            await asyncio.sleep(_PROOF_POLL_SECONDS)

    def _try_on_base(self, causes: list[Cause], at_once: int) -> bool:
        """The worst first. Returns whether any is still waiting."""
        due = {
            cause.fingerprint: cause
            for cause in sorted(causes, key=lambda cause: cause.severity.rank)
            if cause.verified and cause.fingerprint not in self._tried
            if cause.sightings[0].invariant != "same_as_base"
        }
        if self.stopped or self._left() < _SHORTEST_SECONDS:
            return False
        groups = rechecks_to_order(map(_proven, due.values()))
        for group in groups[: max(at_once - len(self._busy), 0)]:
            names = [proven.sighting.fingerprint for proven in group]
            self._tried.update(names)
            firsts = (due[name].sightings[0] for name in names)
            longer = tuple((seen.fingerprint, seen.plans[-1]) for seen in firsts if seen.after_write and seen.plans)
            session = self._session("base")
            self._start(BaseOrder(session=session, round=1, seconds=self._left(), proofs=group, longer=longer))
        return bool(groups)

    def _start(self, order: Order) -> None:
        async def see_through() -> None:
            await self._carry_out(order)
            self._agenda.release(order.session)

        self._busy.add(task := asyncio.ensure_future(see_through()))
        task.add_done_callback(self._busy.discard)

    async def _all_done(self) -> None:
        await asyncio.gather(*self._busy)

    def _at_once(self) -> int:
        return min(max(self._seats(), 1), _MAX_AT_ONCE)

    def _session(self, kind: str) -> str:
        return f"{kind}-c{next(self._numbers)}"

    def _left(self) -> float:
        return min(self._ends_at - time.monotonic(), 3 * _LONGEST_SECONDS)


def _proven(cause: Cause) -> Proven:
    sighting, replay = cause.proven()
    return Proven(sighting=sighting, replay=replay)
