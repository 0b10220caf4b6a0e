"""One cause: every sighting of it, the replays that tested it, and the finding that they add up to."""

import sys
from collections import Counter
from collections.abc import KeysView
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from swarm.records.actions import size_of
from swarm.records.events import Disposition, Replayed, Sighted
from swarm.records.findings import Evidence, Finding, Proof, Severity, WaveFinding, digest
from swarm.records.text import one_line
from swarm.records.triage import Subject, rule_of
from swarm.records.urls import is_or_follows, record_path, route_of, short_url

_BEST_PROOF_FIRST: tuple[Proof, ...] = ("verified", "flaky", "not_reproduced", "could_not_replay")
# In each round. More sightings only add their persona and place, so a sweep costs time in proportion to its size.
_KEPT_PER_PERSONA, _KEPT = 8, 48


@dataclass
class Cause:
    sightings: list[Sighted]
    replays: list[Replayed] = field(default_factory=list)
    disposition: Disposition | None = None
    # The addresses of all the records that the run has made.
    created: set[str] = field(default_factory=set)
    # The fingerprints that some step of the run has shown to be untrue.
    refuted: set[str] = field(default_factory=set)

    def __post_init__(self) -> None:
        # Each with the first round in which it saw the cause.
        self._personas: dict[str, int] = {}
        self._locations: dict[str, None] = {}
        self._counts: Counter[tuple[int, str]] = Counter()
        given, self.sightings = self.sightings, []
        for sighting in given:
            self.add(sighting)

    def credit(self, sighting: Sighted) -> None:
        # In a sweep, thousands of names are in hundreds of causes each.
        self._personas.setdefault(sys.intern(sighting.persona), sighting.round)
        self._locations[sighting.url] = None

    def add(self, sighting: Sighted) -> None:
        self.credit(sighting)
        mine, all_ = (sighting.round, sighting.persona), (sighting.round, "")
        has_room = self._counts[mine] < _KEPT_PER_PERSONA and self._counts[all_] < _KEPT
        if has_room or sighting.session.startswith("replay-") or sighting.violation.severity.rank < self._worst.rank:
            self._counts.update((mine, all_))
            self.sightings.append(sighting)

    @property
    def fingerprint(self) -> str:
        return self.sightings[0].fingerprint

    @property
    def subject(self) -> Subject:
        first = self.sightings[0]
        routes = set(map(route_of, self._locations))
        return Subject(self.fingerprint, first.invariant, rule_of(first.invariant, first.violation), routes)

    @property
    def severity(self) -> Severity:
        """No worse than its proof has shown: a page that was only slow may once have seemed to crash."""
        if self.opinion:
            return self.opinion.violation.severity
        replay = self.best_replay
        return replay.violation.severity if replay and replay.proof == "verified" and replay.violation else self._worst

    @property
    def _worst(self) -> Severity:
        return min((sighting.violation.severity for sighting in self.sightings), key=lambda s: s.rank)

    @property
    def opinion(self) -> Sighted | None:
        """If a model is the source: the one sighting that is replayed, and put to the devil's advocate."""
        views = [(sighting, view) for sighting in self.sightings if (view := sighting.violation.opinion)]
        return min(views, key=lambda pair: not pair[1].assertion)[0] if views else None

    @property
    def best_replay(self) -> Replayed | None:
        return min(self.replays, key=_best_first, default=None)

    @property
    def verified(self) -> bool:
        replay = self.best_replay
        rejected = self.is_refuted or (self.disposition and self.disposition.rejected)
        return bool(replay and replay.proof == "verified" and not rejected and not self._why_only_opinion)

    @property
    def _why_only_opinion(self) -> str:
        if not (self.opinion and (view := self.opinion.violation.opinion)):
            return ""
        if self.opinion.violation.rule:
            return "Only a person can say whether the rule or the app is wrong."
        if not view.assertion:
            return "It comes with nothing that code can check."
        if self.disposition and self.disposition.disposition == "ACCEPTED":
            return ""
        return f"The devil's advocate did not accept it. {self.disposition.rationale if self.disposition else ''}"

    @property
    def personas(self) -> KeysView[str]:
        return self._personas.keys()

    def proven(self) -> tuple[Sighted, Replayed]:
        """For a cause that was replayed: its best and shortest replay, and the sighting that it came from."""
        replay = self.best_replay
        assert replay
        return next(sighting for sighting in self.sightings if sighting.id == replay.sighting), replay

    @property
    def is_refuted(self) -> bool:
        return self.fingerprint in self.refuted

    @property
    def is_void(self) -> bool:
        """It is no finding at all, not even an unverified one."""
        replay = self.best_replay
        explained = all(s.violation.tentative for s in self.sightings) and replay and replay.proof == "not_reproduced"
        return self.is_refuted or bool(explained) or self._is_our_own_doing

    @property
    def _is_our_own_doing(self) -> bool:
        """A link to a record that one persona made is dead once another has deleted that record."""
        return not self.verified and all(
            sighting.invariant == "no_broken_links" and record_path(sighting.url) in self.created
            for sighting in self.sightings
        )

    @property
    def _screenshot(self) -> str | None:
        replay = self.best_replay
        filmed = replay.film[-1] if replay and replay.film else None
        return filmed or next((sighting.screenshot for sighting in self.sightings if sighting.screenshot), None)

    def leans_on_our_data(self, sighting: Sighted) -> bool:
        """Whether its shortest plan opens a record by an id that a fresh app would not have."""
        opened = (record_path(action.value) for action in sighting.plans[0] if action.kind == "goto")
        return any(record and is_or_follows(record, self.created) for record in opened)

    def until(self, round_number: int) -> "Cause":
        """As it stood at the end of a round."""
        earlier = Cause(
            [sighting for sighting in self.sightings if sighting.round <= round_number],
            [replay for replay in self.replays if replay.round <= round_number],
            self.disposition,
            self.created,
            self.refuted,
        )
        earlier._personas = {name: first for name, first in sorted(self._personas.items()) if first <= round_number}
        return earlier

    def finding(self) -> Finding:
        replay = self.best_replay
        return Finding(
            **dict(self.as_seen_in(self.proven()[0] if replay else self.opinion or self.sightings[0])),
            fingerprint=self.fingerprint,
            rule=rule_of(self.sightings[0].invariant, self.sightings[0].violation),
            verified=self.verified,
            proof=replay.proof if replay else "not_attempted",
            opinion=bool(self.opinion),
            personas=tuple(sorted(self.personas)),
            locations=tuple(self._locations),
        )

    def as_seen_in(self, sighting: Sighted) -> WaveFinding:
        replay = self.best_replay
        proven = replay if replay and replay.sighting == sighting.id and replay.plan else None
        violation = (proven and proven.violation) or sighting.violation
        plan = proven.plan if proven else sighting.plans[-1] if sighting.plans else ()
        # A persona's first sighting names the place, so that the id is the same in every wave.
        location = _location(next(s for s in self.sightings if s.persona == sighting.persona))
        proof = replay.reason if replay else "There was no time to replay it."
        where = "the API" if sighting.is_of_calls else sighting.conditions.describe()
        if view := violation.opinion:
            checked = view.assertion.describe() if view.assertion and self.verified else ""
            status = "checked by code and accepted by the devil's advocate" if self.verified else "unverified"
            proof = f"A model's opinion, {status}. {self._why_only_opinion or proof or checked}".strip()
        return WaveFinding(
            id=digest(f"{sighting.persona}::{sighting.invariant}::{location}"),
            severity=self.severity,
            persona=sighting.persona,
            location=location,
            invariant_violated=sighting.invariant,
            summary=violation.summary,
            detail=f"Seen on {where}. {proof or 'Replayed in a fresh context.'}",
            confidence="high" if self.verified else "low" if replay or view else "medium",
            evidence=Evidence(
                screenshot=self._screenshot,
                dom_hash=sighting.dom_hash,
                network_request=violation.request,
                repro_steps=tuple(action.describe() for action in plan),
                observed=violation.observed,
                expected=violation.expected,
            ),
        )


def _best_first(replay: Replayed) -> tuple[int, int, int]:
    rank = replay.violation.severity.rank if replay.violation else len(Severity)
    return _BEST_PROOF_FIRST.index(replay.proof), rank, size_of(replay.plan)


def _location(sighting: Sighted) -> str:
    """Specific enough that two causes on one page get two ids."""
    if request := sighting.violation.request:
        path = urlsplit(request.url).path
        return path if request.method == "GET" else f"{request.method} {path}"
    page = short_url(urlsplit(sighting.url)._replace(query="").geturl())
    return f"{page} ({one_line(' '.join(sighting.violation.cause), 160)})"
