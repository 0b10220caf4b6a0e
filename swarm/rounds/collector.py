"""Receives every event once, keeps the ledger, and is the one place where secrets are masked."""

from collections.abc import Iterable, Mapping
from typing import get_args

from swarm.findings.cause import Cause
from swarm.findings.ledger import Ledger
from swarm.proof.reset import reset_app
from swarm.records.events import Event, Noted, RoundEnded, RunStarted, Sighted
from swarm.records.findings import Invariant
from swarm.records.run import Run
from swarm.reports.journal import Journal


class Collector:
    def __init__(self, run: Run, started: RunStarted) -> None:
        self._ledger = Ledger(started)
        self._journal = Journal(run)
        self._reset = run.settings.permitted_reset

    async def receive(self, events: Iterable[Event], images: Mapping[str, bytes]) -> None:
        for name, image in images.items():
            self._journal.save_image(name, image)
        self._journal.append([event for event in events if _is_admissible(event) and self._ledger.add(event)])

    async def aggregate(self) -> list[Cause]:
        return list(self._ledger.causes.values())

    async def reset(self) -> bool:
        """Whether the app's data is fresh now. It is done here because the user's command is on this node."""
        problem = await reset_app(self._reset) if self._reset else ""
        if problem:
            await self.receive([Noted(kind="check_failed", text=f"A replay had no fresh data: {problem}.")], {})
        return bool(self._reset) and not problem

    async def close_round(self, ended: RoundEnded) -> bool:
        """Aggregate B, with the politeness audit. Returns whether the cap was kept."""
        breaches = self._ledger.breaches()
        traps = tuple(note.text for note in self._ledger.notes.values() if note.kind == "loop_trap")
        earlier = {trap for round_ended in self._ledger.rounds.values() for trap in round_ended.loop_traps}
        ended = ended.model_copy(update={"loop_traps": tuple(trap for trap in traps if trap not in earlier)})
        await self.receive([*(Noted(kind="polite_rate_breach", text=b.summary) for b in breaches), ended], {})
        return not breaches


def _is_admissible(event: Event) -> bool:
    if not isinstance(event, Sighted):
        return True
    return event.invariant in get_args(Invariant) and Cause([event]).finding().evidence.anchored
