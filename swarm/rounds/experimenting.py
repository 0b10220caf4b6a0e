"""Keeps personas at experiments, has broken laws and crashes proved at once, and the run's records removed at its end.

It goes on across the rounds' barriers: an experiment that was cut off would have to begin again.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterable

from swarm.appmodel.agenda import Agenda
from swarm.experiments.experiment import tasks_for
from swarm.findings.cause import Cause
from swarm.records.events import Event, Modelled
from swarm.records.experiments import ExperimentOrder
from swarm.records.persona import Conditions
from swarm.records.run import Order, Run
from swarm.records.text import MARK
from swarm.rounds.proving import Proving, Runner

# With fewer actions than this, a persona could not finish one collection.
LEAST_ACTIONS = 50
# A date that is off by a day shows on one side of UTC alone.
_TIME_ZONES = ("America/Los_Angeles", "Asia/Tokyo")
_POLL_SECONDS, _PROOF_POLL_SECONDS, _SNAPSHOT_SECONDS = 0.2, 1.5, 30.0
_SHORTEST_SESSION_SECONDS, _LONGEST_SECONDS = 4.0, 1800.0
# Kept back for removing the run's records, and for the last proofs.
_CLOSING_SHARE, _LONGEST_CLOSING_SECONDS = 0.09, 120.0
_SESSIONS_PER_TURN = 2


def marks_to_remove(marks: Iterable[str], causes: Iterable[Cause]) -> list[str]:
    """A law's proof makes its own records. Any other finding may need the ones that its steps name."""
    plans = [str(seen.plans[:2]) for cause in causes for seen in cause.sightings if not seen.violation.rerun]
    needed = set(MARK.findall(" ".join(plans)))
    return [mark for mark in marks if mark not in needed]


class Experimenting:
    def __init__(
        self,
        run: Run,
        agenda: Agenda,
        proving: Proving,
        carry_out: Runner,
        at_once: Callable[[], int],
        aggregate: Callable[[], Awaitable[list[Cause]]],
        pressing: Callable[[], Awaitable[list[Cause]]],
        say: Callable[[Event], Awaitable[None]],
    ) -> None:
        self._run, self._agenda, self._proving, self._carry_out = run, agenda, proving, carry_out
        self._at_once, self._aggregate, self._pressing, self._say = at_once, aggregate, pressing, say
        self._sessions: set[asyncio.Task[None]] = set()
        # After so many, the personas have used up their actions.
        self._begun, self._most_sessions = 0, len(run.personas) * run.settings.rounds * _SESSIONS_PER_TURN
        self._task: asyncio.Task[None] | None = None
        self._ends_at = self._tended_at = self._kept_at = 0.0
        # Until then, an explorer may yet find more work.
        self.is_explored = False

    def begin(self, seconds: float) -> None:
        settings, seconds = self._run.settings, min(seconds, _LONGEST_SECONDS)
        if settings.max_actions >= LEAST_ACTIONS:
            self._agenda.begin(self._run.url, tasks_for(settings.read_only), self._run.seed)
            self._kept_at = time.monotonic()
            self._ends_at = self._kept_at + seconds
            self._task = asyncio.create_task(self._see_through(min(seconds * _CLOSING_SHARE, _LONGEST_CLOSING_SECONDS)))

    async def finish(self) -> None:
        self.is_explored = True
        if self._task:
            await self._task

    async def _see_through(self, closing_seconds: float) -> None:
        agenda = self._agenda
        await self._keep_going(self._ends_at - 2 * closing_seconds)
        agenda.begin_nothing_to_put_back()
        await self._keep_going(self._ends_at - closing_seconds)
        self.is_explored = True
        agenda.tidy_up(marks_to_remove(agenda.own_marks(), await self._aggregate()))
        await self._keep_going(self._ends_at)
        agenda.close()
        await asyncio.gather(*self._sessions)
        while await self._prove():
            await asyncio.sleep(_POLL_SECONDS)
        await self._say(Modelled(app=agenda.model.snapshot()))

    async def _keep_going(self, until: float) -> None:
        agenda = self._agenda
        while (now := time.monotonic()) < until and agenda.is_open:
            left, agenda.slight_at_once = self._ends_at - now, max(self._at_once() // 2, 1)
            # What has been seen counts only once it is proved, so proofs take the place of experiments.
            agenda.at_once = max(self._at_once() - self._proving.reruns, 1)
            can_begin = self._begun < self._most_sessions and left > _SHORTEST_SESSION_SECONDS
            has_work = agenda.has_work and (bool(self._sessions) or can_begin)
            if has_work and can_begin and len(self._sessions) < self._at_once():
                self._begin_session(left)
            elif self.is_explored and not (has_work or agenda.is_busy or await self._prove()):
                return
            if now - self._tended_at > _PROOF_POLL_SECONDS:
                await self._prove()
            if now - self._kept_at > _SNAPSHOT_SECONDS:
                self._kept_at = now
                await self._say(Modelled(app=agenda.model.snapshot()))
            await asyncio.sleep(_POLL_SECONDS)

    async def _prove(self) -> bool:
        """Whether a proof is under way."""
        self._tended_at = time.monotonic()
        self._proving.prove_at_once(self._agenda.round, await self._pressing(), self._ends_at)
        return self._proving.reruns > 0

    def _begin_session(self, seconds: float) -> None:
        number, self._begun = self._begun, self._begun + 1
        persona = self._run.personas[number % len(self._run.personas)]
        order = ExperimentOrder(
            session=f"{persona.name}-lab-{number + 1}",
            round=self._agenda.round,
            seconds=seconds,
            persona=persona,
            conditions=Conditions(locale=persona.locale, reduced_motion=True, timezone=_TIME_ZONES[number % 2]),
        )
        session = asyncio.create_task(self._session(order))
        self._sessions.add(session)
        session.add_done_callback(self._sessions.discard)

    async def _session(self, order: Order) -> None:
        await self._carry_out(order)
        self._agenda.release(order.session)
