"""Prometheus metrics, folded from the events of one run or of a fleet's. No label holds a URL, a persona or an id."""

from collections import Counter as Tally
from collections import defaultdict
from itertools import product
from typing import get_args

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram

from swarm.findings.laws import collections_covered
from swarm.findings.ledger import Ledger
from swarm.records import events
from swarm.records.appmodel import Law, Outcome
from swarm.records.findings import Change, Severity, Status
from swarm.reports.summary import depth_of, ending_of

# A page may load from any number of hosts.
_HOSTS_PER_TARGET = 20
_STATES = (*get_args(Status), "unverified")
# Counters begin at zero, so that a rate sees their first rise.
_OUTCOMES = {
    "runs": ("status", "done", "could_not_audit", "interrupted"),
    "sessions": ("outcome", "done", "lost"),
    "steps": ("outcome", "landed", "failed"),
    "model_requests": ("outcome", "answered", "failed"),
    "model_tokens": ("direction", "input", "output"),
    "issues": ("action", "created", "commented", "closed", "reopened"),
    "restarts": ("actor", "persona", "collector", "coordinator", "limiter"),
}
_COUNTED = {
    "runs": "Runs that have ended.",
    "sessions": "Persona sessions that have reached a barrier.",
    "steps": "Steps that explorers took.",
    "model_requests": "Requests to models.",
    "model_tokens": "Tokens sent to and received from models.",
    "issues": "Changes made in the tracker.",
    "restarts": "Actors that died and were replaced.",
    "rounds": "Rounds that have ended.",
    "model_cost_dollars": "What models cost, by LiteLLM's prices.",
}
_GAUGED = {
    "run_active": "1 while a run is under way.",
    "last_run_succeeded": "1 if the last run that ended could audit its app.",
    "last_run_sound": "1 if the last run that ended was sound, and 0 if it was thin.",
    "last_progress_timestamp_seconds": "When the run last took a step or ended a replay.",
    "last_success_timestamp_seconds": "When a run last finished its audit.",
    "request_cap_per_second": "The most requests a second that one host may get.",
    "cap_breached": "1 if the run has exceeded its cap.",
}


class Metrics:
    """An observer of events."""

    def __init__(self) -> None:
        self.registry = CollectorRegistry()
        self._counters = {
            name: self._counter(name, text, *_OUTCOMES.get(name, ())[:1]) for name, text in _COUNTED.items()
        }
        self._gauges = {name: self._gauge(name, text) for name, text in _GAUGED.items()}
        self._findings = self._gauge("findings", "Findings of the run.", "severity", "state")
        self._changes = self._gauge("changes", "Verified findings, against the base or earlier nights.", "change")
        self._laws = self._gauge("laws", "Collections, by how each law stands on them.", "law", "outcome")
        self._collections = self._gauge("collections", "Kinds of record in the app model.", "state")
        self._routes = self._gauge("routes", "Route templates.", "state")
        self._controls = self._gauge("controls", "Controls on the frontier.", "state")
        self._peaks = self._gauge(
            "request_peak_per_second", "The most requests in one second, at the last barrier.", "host"
        )
        self._requests = self._counter("requests", "Requests at the gate.", "host", "outcome")
        self._waits = self._histogram(
            "request_wait_seconds", "Time spent queued for a slot.", (0.01, 0.1, 0.5, 1, 2, 5, 15), "host"
        )
        self._barrier = self._histogram(
            "barrier_wait_seconds", "How long a persona waited for the others.", (1, 5, 15, 60, 300)
        )
        self._hosts: defaultdict[str, set[str]] = defaultdict(set)
        self._at_barrier_ms: defaultdict[str, list[int]] = defaultdict(list)

    def __call__(self, event: events.Event, ledger: Ledger) -> None:
        target = ledger.started.name

        def count(name: str, *outcome: str, amount: float = 1) -> None:
            self._counters[name].labels(target, *outcome).inc(amount)

        match event:
            case events.RunStarted():
                self._begin(ledger)
            case events.RequestLogged():
                self._requests.labels(target, host := self._host(target, event.host), event.outcome).inc()
                if event.outcome == "sent":
                    self._waits.labels(target, host).observe(event.queued_ms / 1000)
            case events.StepTaken():
                count("steps", "failed" if event.failure else "landed")
                self._routes.labels(target, "reached").set(len(ledger.routes))
            case events.SessionEnded():
                count("sessions", event.outcome)
                self._at_barrier_ms[target].append(event.at_ms)
            case events.PhaseStarted():
                for since_ms in self._at_barrier_ms.pop(target, ()):
                    self._barrier.labels(target).observe((event.at_ms - since_ms) / 1000)
            case events.RoundEnded():
                count("rounds")
            case events.ModelAsked():
                count("model_requests", "failed" if event.failure else "answered")
                count("model_tokens", "input", amount=event.input_tokens)
                count("model_tokens", "output", amount=event.output_tokens)
                count("model_cost_dollars", amount=event.cost_usd)
            case events.Filed() if event.did != "nothing":
                count("issues", event.did)
            case events.Restarted():
                count("restarts", event.kind)
            case events.RunEnded():
                ending = ending_of(ledger, ledger.findings())
                count("runs", outcome := ending.outcome)
                is_sound = depth_of(ledger, ending).verdict == "sound"
                self._set(target, run_active=0, last_run_succeeded=outcome == "done", last_run_sound=is_sound)
                if outcome == "done":
                    self._set(target, last_success_timestamp_seconds=event.at_ms / 1000)
        if isinstance(event, events.StepTaken | events.Replayed | events.Rechecked):
            self._set(target, last_progress_timestamp_seconds=event.at_ms / 1000)
        elif isinstance(event, events.PhaseStarted | events.RoundEnded | events.RunEnded):
            self._take_stock(ledger)
        elif isinstance(event, events.Modelled):
            self._count_laws(ledger)

    def _begin(self, ledger: Ledger) -> None:
        target = ledger.started.name
        for name, counter in self._counters.items():
            for outcome in [[each] for each in _OUTCOMES.get(name, ())[1:]] or [[]]:
                counter.labels(target, *outcome)
        self._barrier.labels(target)
        now = events.now_ms() / 1000
        self._set(
            target, run_active=1, last_progress_timestamp_seconds=now, request_cap_per_second=ledger.started.rps_cap
        )
        if succeeded := [night.at_ms for night in ledger.remembered.nights if night.status == "done"]:
            self._set(target, last_success_timestamp_seconds=max(succeeded) / 1000)
        self._take_stock(ledger)

    def _take_stock(self, ledger: Ledger) -> None:
        target = ledger.started.name
        causes = [cause for cause in ledger.causes.values() if not cause.is_void]
        tally = Tally((c.severity, str(ledger.status_of(c)) if c.verified else "unverified") for c in causes)
        tally.update((known.severity, known.status) for known in ledger.unconfirmed().values())
        tally.update((known.severity, "fixed") for known in ledger.fixed().values())
        for severity, state in product(Severity, _STATES):
            self._findings.labels(target, severity, state).set(tally[severity, state])
        changes = Tally(map(ledger.change_of, causes))
        for change in get_args(Change):
            self._changes.labels(target, change).set(changes[change])
        self._routes.labels(target, "reached").set(len(ledger.routes))
        self._routes.labels(target, "not_reached").set(len(set(ledger.map.unreached) - ledger.routes.keys()))
        self._controls.labels(target, "seen").set(ledger.map.controls_seen)
        self._controls.labels(target, "tried").set(ledger.map.controls_tried)
        self._count_laws(ledger)
        peaks = sorted(ledger.peaks().items(), key=lambda item: item[1])
        for host, peak in peaks:
            self._peaks.labels(target, self._host(target, host)).set(peak)
        self._set(target, cap_breached=bool(peaks) and peaks[-1][1] > ledger.started.rps_cap)

    def _count_laws(self, ledger: Ledger) -> None:
        target, covered = ledger.started.name, collections_covered(ledger)
        tally = Tally((law, result.outcome) for each in covered for law, result in each.laws.items())
        for law, outcome in product(get_args(Law), get_args(Outcome)):
            self._laws.labels(target, law, outcome.replace(" ", "_")).set(tally[law, outcome])
        checked = [each for each in covered if each.laws_that("held") or each.laws_that("broken")]
        self._collections.labels(target, "known").set(len(covered))
        self._collections.labels(target, "checked").set(len(checked))

    def _host(self, target: str, host: str) -> str:
        if len(hosts := self._hosts[target]) < _HOSTS_PER_TARGET:
            hosts.add(host)
        return host if host in hosts else "other"

    def _set(self, target: str, **values: float) -> None:
        for name, value in values.items():
            self._gauges[name].labels(target).set(value)

    def _counter(self, name: str, text: str, *labels: str) -> Counter:
        return Counter(f"swarm_{name}", text, ("target", *labels), registry=self.registry)

    def _gauge(self, name: str, text: str, *labels: str) -> Gauge:
        return Gauge(f"swarm_{name}", text, ("target", *labels), registry=self.registry)

    def _histogram(self, name: str, text: str, buckets: tuple[float, ...], *labels: str) -> Histogram:
        return Histogram(f"swarm_{name}", text, ("target", *labels), buckets=buckets, registry=self.registry)
