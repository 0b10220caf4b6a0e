"""Follows the journal from the driver and writes the reports, so that they exist whichever actor has died."""

import contextlib
from collections.abc import Callable

from swarm.findings.ledger import Ledger
from swarm.records.events import Event, RoundEnded
from swarm.records.run import Run
from swarm.reports.folder import write_wave
from swarm.reports.journal import Journal

Observer = Callable[[Event, Ledger], None]


class Recorder:
    def __init__(self, run: Run, observer: Observer | None) -> None:
        self._folder, self._observer = run.folder, observer
        self._journal = Journal(run.folder, run.secrets)
        self.ledger = self._journal.read_ledger()
        if observer:
            observer(self.ledger.started, self.ledger)

    def follow(self) -> None:
        for event in self._journal.read_new():
            if self.ledger.add(event) and self._observer:
                self._observer(event, self.ledger)
            if isinstance(event, RoundEnded):
                # One that does not fit now is written with the other reports, or its failure is told then.
                with contextlib.suppress(OSError):
                    write_wave(self._folder, self.ledger, event.round)

    def record(self, *events: Event) -> None:
        """Only while there is no collector."""
        self.follow()
        self._journal.drop_torn_lines()
        self._journal.append(events)
        self.follow()
