"""The state of a run, folded from its events. Findings are deduped here, by cause."""

import datetime
import re
from collections import Counter, defaultdict, deque

from swarm.findings.aliases import Aliases
from swarm.findings.cause import Cause
from swarm.findings.changes import AgainstBase, Held, has_held
from swarm.findings.covering import parts_of_lost_edits, refusals_of_lost_fields, repeats
from swarm.findings.order import precedence
from swarm.findings.politeness import breaches, peak_rate
from swarm.gate.faults import INJECTED
from swarm.records import events
from swarm.records.appmodel import AppModel, Law
from swarm.records.findings import Change, Finding, Status
from swarm.records.nights import Known
from swarm.records.surfaces import Survey
from swarm.records.triage import Subject, rule_of
from swarm.records.urls import host_of

# An event comes twice only when the collector died with its batch in hand, and no batch is this long.
_IDS_KEPT = 100_000


class _RecentIds:
    def __init__(self) -> None:
        self._ids: set[str] = set()
        self._in_order: deque[str] = deque()

    def add(self, id_: str) -> bool:
        """Whether it is new."""
        if id_ in self._ids:
            return False
        self._ids.add(id_)
        self._in_order.append(id_)
        if len(self._in_order) > _IDS_KEPT:
            self._ids.remove(self._in_order.popleft())
        return True


class Ledger:
    def __init__(self, started: events.RunStarted) -> None:
        self.triage = started.triage
        self.started = started
        self._check(started.invariants)
        self.survey = Survey(surfaces=(started.surface,))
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
        self.is_mapped = False
        self.outcomes: Counter[str] = Counter()
        # The steps of each session, by its name, its persona and its first round. Experiments go on across rounds.
        self.sessions: Counter[tuple[str, str, int]] = Counter()
        self._first_rounds: dict[str, int] = {}
        self.remembered = events.Remembered()
        self.aliases = Aliases({})
        self.app: AppModel | None = None
        # By the collection's key, in the order of their arrival.
        self.laws: dict[tuple[str, Law], list[events.LawChecked]] = {}
        self.tidied: list[events.Tidied] = []
        self.rules: list[events.RuleChecked] = []
        self.access: list[events.AccessChecked] = []
        self.rechecks: dict[str, events.Rechecked] = {}
        self.against_base, self.held = AgainstBase(), Held()
        self.filed: list[events.Filed] = []
        self.asked: list[events.ModelAsked] = []
        self.ended: events.RunEnded | None = None
        self.sent_ms: defaultdict[str, list[int]] = defaultdict(list)
        self.host = host_of(started.url)
        self.queued_ms = self.server_ms = 0
        # When the target answered that it wants a pause.
        self.paced_ms: list[int] = []
        # The fingerprints of what was seen by a check that the settings turn off.
        self.turned_off: set[str] = set()
        self._created: set[str] = set()
        self._refuted: set[str] = set()
        self._opinions: list[events.Sighted] = []
        self._held_earlier: frozenset[str] = frozenset()
        # Apart, since the journal keeps them in two files and gives one after the other.
        self._request_ids, self._other_ids = _RecentIds(), _RecentIds()

    def add(self, event: events.Event) -> bool:
        """False for an event that was delivered before."""
        if not (self._request_ids if isinstance(event, events.RequestLogged) else self._other_ids).add(event.id):
            return False
        match event:
            case events.RequestLogged():
                self._add_request(event)
            case events.PhaseStarted():
                self.round = event.round
            case events.Surveyed():
                self.survey = event.survey
                self._check(event.survey.invariants)
            case events.Remembered():
                self._held_earlier = frozenset(event.held)
                self._remember(event)
            case events.Rechecked():
                self.rechecks[event.fingerprint] = event
            case events.Compared() | events.TriedOnBase():
                self.against_base.add(event)
            case events.ModelAsked():
                self.asked.append(event)
            case events.Filed():
                self.filed.append(event)
            case events.RunEnded():
                self.ended = event
            case events.Resumed():
                self.ended = None
            case events.StepTaken():
                self._add_step(event)
            case events.Sighted():
                self._add_sighting(self.aliases.sighting(event))
            case events.Refuted():
                self._refuted.add(self.aliases.reported_as(event.fingerprint))
            case events.Replayed():
                replay = self.aliases.replay(event)
                if replay.fingerprint not in self.turned_off:
                    self.causes[replay.fingerprint].replays.append(replay)
            case events.Modelled():
                self.app = event.app
            case events.LawChecked():
                self.laws.setdefault((event.collection, event.law), []).append(event)
                self.held.add_law(event)
            case events.RuleChecked():
                self.held.add_rule(event)
                self.rules.append(event)
            case events.AccessChecked():
                self.access.append(event)
            case events.Tidied():
                self.tidied.append(event)
            case events.Deferred():
                self.deferred.setdefault((event.reason, re.sub(r"\d+", "", event.what)), event)
            case events.Wrote():
                self.writes.append(event)
                self._created.update([event.created] if event.created else [])
            case events.Noted():
                self.notes.setdefault((event.kind, event.text), event)
            case events.Mapped():
                self.map, self.is_mapped = event, True
            case events.SessionEnded():
                self.outcomes[event.outcome] += 1
            case events.RoundEnded():
                self.rounds[event.round] = event
                for disposition in event.dispositions:
                    self.causes[disposition.fingerprint].disposition = disposition
        if isinstance(event, events.Sighted | events.Replayed) and event.violation and event.violation.rerun:
            self._refuted |= parts_of_lost_edits(self.causes.values()) | refusals_of_lost_fields(self.causes.values())
        return True

    def peaks(self) -> dict[str, int]:
        return {host: peak_rate(times) for host, times in self.sent_ms.items()}

    def breaches(self) -> list[Finding]:
        return breaches(self.peaks(), self.started.rps_cap)

    def findings(self) -> list[Finding]:
        """Verified first, then worst first."""
        found = self.breaches() + [self._triaged(cause) for cause in self.causes.values() if not cause.is_void]
        return sorted(found, key=lambda f: (not f.verified, precedence(f), f.invariant_violated, f.summary))

    def fixed(self) -> dict[str, Known]:
        """What was open, replayed clean, and was not seen anywhere else either. Mere absence shows nothing."""
        if self.ended and self.ended.ending.outcome != "done":
            return {}
        return {
            fingerprint: known
            for fingerprint, known in self._open().items()
            if (recheck := self.rechecks.get(fingerprint)) and recheck.state == "fixed"
            if fingerprint not in self.causes or self.causes[fingerprint].is_void
        }

    def unconfirmed(self) -> dict[str, Known]:
        """What stays open although this run did not verify it again."""
        settled = self.fixed().keys() | {name for name, cause in self.causes.items() if cause.verified}
        return {
            fingerprint: known.model_copy(update={"muted": self.why_muted(fingerprint)})
            for fingerprint, known in self._open().items()
            if fingerprint not in settled
        }

    def why_muted(self, fingerprint: str) -> str:
        known, cause = self.remembered.known.get(fingerprint), self.causes.get(fingerprint)
        if known and known.muted:
            return known.muted
        day = datetime.date.fromtimestamp(self.started.at_ms / 1000)
        if cause and self.triage.mutes:
            return self.triage.why_muted(cause.subject, day)
        return (
            self.triage.why_muted(Subject(fingerprint, known.invariant, known.rule, known.routes), day) if known else ""
        )

    def why_unconfirmed(self, fingerprint: str) -> str:
        if not (recheck := self.rechecks.get(fingerprint)):
            return "the run did not get to replay it"
        if recheck.state == "fixed":
            return "its steps ran clean, but " + (
                "it was seen again" if fingerprint in self.causes else "the run did not finish"
            )
        return f"it could not be replayed: {recheck.reason}" if recheck.reason else "it showed again, and was rejected"

    def _open(self) -> dict[str, Known]:
        return {fingerprint: known for fingerprint, known in self.remembered.known.items() if known.state == "open"}

    def status_of(self, cause: Cause) -> Status | None:
        known = self.remembered.known.get(cause.fingerprint)
        if (known or cause.verified) and self.why_muted(cause.fingerprint):
            return "muted"
        if known and known.state == "open":
            return known.status
        return None if not cause.verified else "regressed" if known else "new"

    def change_of(self, cause: Cause) -> Change | None:
        if not cause.verified:
            return None
        if self.started.base:
            return self.against_base.verdict(cause)[0]
        status = self.status_of(cause)
        if status == "regressed" or has_held(cause, self._held_earlier):
            return "regression"
        return "first_look" if status == "new" else None

    def _triaged(self, cause: Cause) -> Finding:
        finding = cause.finding()
        severity = self.triage.severity_of(finding.invariant_violated, finding.rule, finding.severity)
        return finding.model_copy(
            update={"status": self.status_of(cause), "change": self.change_of(cause), "severity": severity}
        )

    def _check(self, invariants: tuple[str, ...]) -> None:
        checked = tuple(name for name in invariants if not self.triage.is_off(name))
        self.started = self.started.model_copy(update={"invariants": checked})

    def _remember(self, event: events.Remembered) -> None:
        triage = self.triage = self.started.triage.model_copy(update={"mutes": self.started.triage.mutes + event.mutes})
        known = {
            name: each.model_copy(update={"severity": triage.severity_of(each.invariant, each.rule, each.severity)})
            for name, each in event.known.items()
            if not triage.is_off(each.invariant, each.rule)
        }
        self.remembered, self.aliases = event.model_copy(update={"known": known}), Aliases(known)

    def _add_sighting(self, sighting: events.Sighted) -> None:
        is_off = self.triage.is_off(sighting.invariant, rule_of(sighting.invariant, sighting.violation))
        if is_off and sighting.fingerprint not in self.causes:
            self.turned_off.add(sighting.fingerprint)
            return
        self.turned_off.discard(sighting.fingerprint)
        if sighting.fingerprint not in self.causes:
            self.causes[sighting.fingerprint] = Cause([], created=self._created, refuted=self._refuted)
        self.causes[sighting.fingerprint].add(sighting)
        if sighting.own_fingerprint in self._refuted:
            self._refuted.add(sighting.fingerprint)
        self._merge_opinions(sighting)

    def _merge_opinions(self, new: events.Sighted) -> None:
        """Whichever came first, the check's finding stands for both."""
        pairs = [(opinion, new) for opinion in self._opinions]
        if new.violation.opinion:
            self._opinions.append(new)
            pairs = [(new, seen) for cause in self.causes.values() if not cause.is_void for seen in cause.sightings]
        for opinion, measured in (pair for pair in pairs if repeats(*pair)):
            self._refuted.add(opinion.fingerprint)
            self.causes[measured.fingerprint].credit(opinion)

    def _add_step(self, step: events.StepTaken) -> None:
        self.sessions[step.session, step.persona, self._first_rounds.setdefault(step.session, step.round)] += 1
        self.steps[step.persona] += 1
        self.held.add_step(step)
        self.failed_steps += bool(step.failure)
        if step.route:
            self.routes[step.route] += 1
            if step.checked:
                self.checked[step.route].add(step.checked)

    def _add_request(self, request: events.RequestLogged) -> None:
        self.requests[request.outcome] += 1
        if request.outcome == "sent":
            self.sent_ms[request.host].append(request.at_ms)
            self.queued_ms += request.queued_ms
            self.server_ms += request.server_ms
            if request.status in (429, 503) and request.host == self.host:
                self.paced_ms.append(request.at_ms + request.server_ms)
        elif request.outcome == "refused":
            self.refused[request.reason, f"{request.method} {request.host}"] += 1
        elif request.outcome == "unsent" and request.reason not in ("abandoned", INJECTED):
            self.unreachable[request.host] = request.reason
