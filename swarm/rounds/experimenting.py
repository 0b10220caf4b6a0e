"""Keeps personas at experiments while the rounds go on, and has the run's records removed at its end."""

import asyncio
import itertools
import time
from collections.abc import Awaitable, Callable, Iterable

from swarm.appmodel.agenda import Agenda
from swarm.findings.cause import Cause
from swarm.records.experiments import ExperimentOrder
from swarm.records.persona import Conditions
from swarm.records.run import Order, Run
from swarm.records.text import MARK

# With fewer actions than this, a persona could not finish one experiment.
LEAST_ACTIONS = 50
# A date that is off by a day shows on one side of UTC alone.
_TIME_ZONES = ("America/Los_Angeles", "Asia/Tokyo")
_POLL_SECONDS = 0.2
_SHORTEST_SESSION_SECONDS = 4.0


def marks_to_remove(marks: Iterable[str], causes: Iterable[Cause]) -> list[str]:
    """A law's proof makes its own records. Any other finding may need the ones that its steps name."""
    plans = [
        str(sighting.plans[:2]) for cause in causes for sighting in cause.sightings if not sighting.violation.rerun
    ]
    needed = set(MARK.findall(" ".join(plans)))
    return [mark for mark in marks if mark not in needed]


class Experimenting:
    def __init__(
        self, run: Run, agenda: Agenda, carry_out: Callable[[Order], Awaitable[None]], at_once: Callable[[], int]
    ) -> None:
        self._run, self._agenda, self._carry_out, self._at_once = run, agenda, carry_out, at_once
        self._sessions: set[asyncio.Task[None]] = set()
        self._numbers = itertools.count()
        self._begun = 0

    async def keep_going(self, until: float, ends_at: float, may_end: Callable[[], bool]) -> None:
        """Returns early if there is nothing left to do and `may_end`. Its sessions may last until `ends_at`."""
        most = len(self._run.personas) * self._run.settings.rounds * 4
        while time.monotonic() < until and self._agenda.is_open:
            left = ends_at - time.monotonic()
            has_work = self._agenda.has_work and left > _SHORTEST_SESSION_SECONDS and self._begun < most
            if has_work and len(self._sessions) < self._at_once():
                self._begin(left)
            elif not (has_work or self._agenda.is_busy) and may_end():
                return
            await asyncio.sleep(_POLL_SECONDS)

    async def finish(self) -> None:
        self._agenda.close()
        await asyncio.gather(*self._sessions)

    def _begin(self, seconds: float) -> None:
        number, personas = next(self._numbers), self._run.personas
        persona, self._begun = personas[number % len(personas)], self._begun + 1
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
