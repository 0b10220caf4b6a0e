"""The state of a run, folded from its events. Findings are deduped here, by cause."""

import re
from collections import Counter, defaultdict

from swarm.findings.cause import Cause
from swarm.findings.politeness import breaches, peak_rate
from swarm.gate.faults import INJECTED
from swarm.records import events
from swarm.records.findings import Finding


class Ledger:
    def __init__(self, started: events.RunStarted) -> None:
        self.started = started
        self.causes: dict[str, Cause] = {}
        self.round = 0
        self.rounds: dict[int, events.RoundEnded] = {}
        self.steps: Counter[str] = Counter()
        self.failed_steps = 0
        self.routes: Counter[str] = Counter()
        self.checked: defaultdict[str, set[str]] = defaultdict(set)
        self.requests: Counter[str] = Counter()
        self.refused: Counter[tuple[str, str]] = Counter()
        self.unreachable: dict[str, str] = {}
        self.deferred: dict[tuple[str, str], events.Deferred] = {}
        self.writes: list[events.Wrote] = []
        self.notes: dict[tuple[str, str], events.Noted] = {}
        self.map = events.Mapped(controls_seen=0, controls_tried=0, unreached=())
        self._sent_ms: defaultdict[str, list[int]] = defaultdict(list)
        self._created: set[str] = set()
        self._refuted: set[str] = set()
        self._ids: set[str] = set()

    def add(self, event: events.Event) -> bool:
        """False for an event that was delivered before."""
        if event.id in self._ids:
            return False
        self._ids.add(event.id)
        match event:
            case events.RequestLogged():
                self._add_request(event)
            case events.PhaseStarted():
                self.round = event.round
            case events.StepTaken():
                self._add_step(event)
            case events.Sighted():
                unseen = Cause([], created=self._created, refuted=self._refuted)
                self.causes.setdefault(event.fingerprint, unseen).sightings.append(event)
            case events.Refuted():
                self._refuted.add(event.fingerprint)
            case events.Replayed():
                self.causes[event.fingerprint].replays.append(event)
            case events.Deferred():
                self.deferred.setdefault((event.reason, re.sub(r"\d+", "", event.what)), event)
            case events.Wrote():
                self.writes.append(event)
                self._created.update([event.created] if event.created else [])
            case events.Noted():
                self.notes.setdefault((event.kind, event.text), event)
            case events.Mapped():
                self.map = event
            case events.RoundEnded():
                self.rounds[event.round] = event
                for disposition in event.dispositions:
                    self.causes[disposition.fingerprint].disposition = disposition
        return True

    def peaks(self) -> dict[str, int]:
        return {host: peak_rate(times) for host, times in self._sent_ms.items()}

    def breaches(self) -> list[Finding]:
        return breaches(self.peaks(), self.started.rps_cap)

    def findings(self) -> list[Finding]:
        """Verified first, then worst first."""
        found = [*self.breaches(), *(cause.finding() for cause in self.causes.values() if not cause.is_void)]
        return sorted(found, key=lambda f: (not f.verified, f.severity.rank, f.invariant_violated, f.summary))

    def _add_step(self, step: events.StepTaken) -> None:
        self.steps[step.persona] += 1
        self.failed_steps += bool(step.failure)
        if step.route:
            self.routes[step.route] += 1
            if step.checked:
                self.checked[step.route].add(step.checked)

    def _add_request(self, request: events.RequestLogged) -> None:
        self.requests[request.outcome] += 1
        if request.outcome == "sent":
            self._sent_ms[request.host].append(request.at_ms)
        elif request.outcome == "refused":
            self.refused[request.reason, f"{request.method} {request.host}"] += 1
        elif request.outcome == "unsent" and request.reason not in ("abandoned", INJECTED):
            self.unreachable[request.host] = request.reason
