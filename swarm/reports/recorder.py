"""Follows the journal from the driver and writes the reports, so that they exist whichever actor has died."""

import json
import time
from collections.abc import Callable

import yaml

from swarm.findings.ledger import Ledger
from swarm.proof.export import export_test, holds_secret
from swarm.records.events import Ending, Event, RoundEnded, RunEnded, RunStarted
from swarm.records.findings import Finding
from swarm.records.run import Run, Summary
from swarm.reports.journal import Journal, open_folder
from swarm.reports.markdown import render_report
from swarm.reports.summary import summarise
from swarm.reports.waves import wave

Observer = Callable[[Event, Ledger], None]


class Recorder:
    def __init__(self, run: Run, started: RunStarted, observer: Observer | None) -> None:
        self._run, self._observer = run, observer
        open_folder(run.folder)
        self._journal = Journal(run)
        self._journal.append([started])
        masked = next(self._journal.read_new())
        assert isinstance(masked, RunStarted)
        self._ledger = Ledger(masked)
        self._ending: Ending | None = None
        self._take(masked)

    def follow(self) -> None:
        for event in self._journal.read_new():
            self._take(event)

    def finish(self, began: float, *last_events: Event) -> Summary:
        self._journal.append(last_events)
        self.follow()
        assert self._ending
        ledger = self._ledger
        if ledger.round and ledger.round not in ledger.rounds:
            self._write_wave(ledger.round)
        findings = [self._with_test(finding) for finding in ledger.findings()]
        summary = summarise(self._run, ledger, findings, self._ending, time.monotonic() - began)
        listed = {"schema_version": 1, "findings": [finding.model_dump(mode="json") for finding in findings]}
        self._write("findings.json", json.dumps(listed, indent=2) + "\n")
        self._write("report.md", render_report(summary, ledger, findings))
        self._write("summary.json", summary.model_dump_json(indent=2) + "\n")
        return summary

    def _with_test(self, finding: Finding) -> Finding:
        cause = self._ledger.causes.get(finding.fingerprint)
        if not (cause and cause.verified) or holds_secret(cause.proven()[1]):
            return finding
        name = f"repro/test_{finding.invariant_violated}_{finding.fingerprint}.py"
        (self._run.folder / "repro").mkdir(exist_ok=True)
        self._write(name, export_test(*cause.proven(), self._ledger.started.url, self._run.settings.login))
        return finding.model_copy(update={"repro_test": name})

    def _take(self, event: Event) -> None:
        self._ledger.add(event)
        if isinstance(event, RoundEnded):
            self._write_wave(event.round)
        elif isinstance(event, RunEnded):
            self._ending = event.ending
        if self._observer:
            self._observer(event, self._ledger)

    def _write_wave(self, number: int) -> None:
        self._write(
            f"wave-{number}.yaml",
            yaml.safe_dump(wave(self._ledger, number), sort_keys=False, allow_unicode=True),
        )

    def _write(self, name: str, text: str) -> None:
        (self._run.folder / name).write_text(text, encoding="utf-8")
