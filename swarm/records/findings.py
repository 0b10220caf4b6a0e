"""Violations, and the findings that they become."""

import hashlib
import json
from enum import StrEnum
from typing import Literal

from pydantic import Field

from swarm.records.actions import Locator
from swarm.records.assertions import Assertion
from swarm.records.base import Record
from swarm.records.claims import Claim, Rerun, Rule

Priority = Literal["P0", "P1", "P2", "P3"]
# Below this, a model's finding is not reported.
LEAST_CONFIDENCE = 0.6


class Severity(StrEnum):
    BLOCKER = "blocker"
    CRITICAL = "critical"
    MAJOR = "major"
    IMPORTANT = "important"
    SUGGESTION = "suggestion"

    @property
    def rank(self) -> int:
        """0 is the worst."""
        return list(Severity).index(self)

    @property
    def priority(self) -> Priority:
        priorities: tuple[Priority, ...] = ("P0", "P0", "P1", "P2", "P3")
        return priorities[self.rank]

    @classmethod
    def named(cls, name: str) -> "Severity":
        priorities = {"p0": cls.CRITICAL, "p1": cls.MAJOR, "p2": cls.IMPORTANT, "p3": cls.SUGGESTION}
        name = name.strip().lower()
        if name not in (*priorities, *cls):
            raise ValueError(f"choose from {', '.join(cls)}, or P0 to P3")
        return priorities.get(name) or cls(name)


# Every name that a persona may hunt. A report lists those that have a check, and so were checked.
Invariant = Literal[
    "no_5xx", "no_console_errors", "no_unbounded_loading", "idempotent_submit", "idempotent_get",
    "auth_isolation", "keyboard_complete", "touch_target_min", "undo_redo_identity", "paraphrase_invariance",
    "no_broken_links", "no_dead_controls", "input_stays_text", "accessible_content", "no_horizontal_overflow",
    "no_occluded_controls", "no_leaked_internals", "state_persists", "matches_schema", "semantic",
    "same_as_base", "journey_holds", "rule_holds",
]  # fmt: skip

Proof = Literal["verified", "flaky", "not_reproduced", "could_not_replay", "not_attempted"]


# How a finding stands against earlier runs.
Status = Literal["new", "regressed", "known", "muted", "fixed"]
# How a finding stands against the base, which is another build or else the earlier nights.
Change = Literal["regression", "difference", "added", "undecided", "both", "first_look"]


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def fingerprint(invariant: str, cause: tuple[str, ...]) -> str:
    return digest(json.dumps([invariant, *cause]))


class NetworkRequest(Record):
    method: str
    url: str
    status: int
    timestamp: int


class PageWords(Record):
    """After the steps, a correct page shows this text, or does not."""

    shows: bool
    text: str

    def describe(self) -> str:
        return f'The page should {"" if self.shows else "not "}show "{self.text}".'


class Opinion(Record):
    """What a model adds to its finding."""

    # Words that were on the page.
    quote: str
    element: str = ""
    fix: str = ""
    confidence: float
    # Only one that code saw fail on that page.
    assertion: PageWords | None = None
    # The page as the model was shown it, for the devil's advocate.
    page: str = ""
    # Its words came with an error page, or with a request that failed.
    follows_error: bool = False
    # The devil's advocate accepted it in an earlier run.
    upheld: bool = False


class Violation(Record):
    """A check's word on one step, or a model's."""

    # Equal wherever the same defect shows. It holds no port, id or persona.
    cause: tuple[str, ...]
    severity: Severity
    summary: str
    observed: str
    expected: str
    request: NetworkRequest | None = None
    # The element to outline in the screenshot.
    element: str = ""
    # Loading the resulting URL cannot show it; the action itself must be repeated.
    needs_action: bool = False
    # Why it may be our own doing. A replay in which it is in doubt proves nothing.
    doubt: str = ""
    # How many actions before the last one are part of it.
    span: int = 0
    # What its exported test needs to know.
    target: Locator | None = None
    facts: dict[str, str] = Field(default_factory=dict)
    # Another persona's change, or too short a wait, could explain it. It is no finding unless a replay shows it.
    tentative: bool = False
    opinion: Opinion | None = None
    # Fingerprints that earlier releases gave to the same defect.
    aliases: tuple[str, ...] = ()
    # For a law: what must hold after the steps, and the experiment that proves it.
    claim: Claim | None = None
    rerun: Rerun | None = None
    # For a team's own rule. It broke `claim`, or else `asserted`, or else its last step opened an error page.
    rule: Rule | None = None
    asserted: Assertion | None = None

    def at(self, old_url: str, new_url: str) -> "Violation":
        """For an app that is at another address now."""
        if not self.rerun:
            return self
        rerun = self.rerun.model_copy(update={"collection": self.rerun.collection.at(old_url, new_url)})
        return self.model_copy(update={"rerun": rerun})


class Evidence(Record):
    screenshot: str | None = None
    dom_hash: str | None = None
    network_request: NetworkRequest | None = None
    repro_steps: tuple[str, ...] = ()
    observed: str = ""
    expected: str = ""

    @property
    def anchored(self) -> bool:
        return bool(self.screenshot or self.dom_hash or self.network_request or self.repro_steps)


class WaveFinding(Record):
    """One persona's finding at one location, as wave-N.yaml holds it."""

    id: str
    severity: Severity
    persona: str
    location: str
    invariant_violated: str
    summary: str
    detail: str
    confidence: Literal["low", "medium", "high"]
    evidence: Evidence


class Finding(WaveFinding):
    """One cause, as findings.json holds it."""

    fingerprint: str
    # The law or the rule of axe-core that it breaks, or else its invariant.
    rule: str = ""
    verified: bool
    proof: Proof
    personas: tuple[str, ...]
    locations: tuple[str, ...]
    repro_test: str | None = None
    status: Status | None = None
    change: Change | None = None
    # A model said so, and no check.
    opinion: bool = False

    @property
    def is_of_the_change(self) -> bool:
        return self.change in ("regression", "difference", "added")
