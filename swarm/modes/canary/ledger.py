"""The ledger: all that one run of a canary saw, and its verdict."""

import datetime
from collections.abc import Iterator
from enum import IntEnum
from pathlib import Path
from typing import Any, Literal

from pydantic import Field

from swarm.modes.canary.script import Kind
from swarm.records.findings import Priority
from swarm.records.run import CamelCase
from swarm.records.secrets import Masker
from swarm.reports.folder import write_json

RigVerdict = Literal["healthy", "broken", "partial", "fatal", "app-error"]
WarningKind = Literal[
    "settle-timeout", "partial-capture", "prose-truncated-for-llm", "dom-stabilisation-cap-reached",
    "css-locator-prefer-semantic", "cache-only-network-claim", "navigated-to-non-2xx",
    "manifest-network-await-timeout", "collection-binding-unusable", "route-pattern-never-matched",
]  # fmt: skip
# The rest is our own vocabulary and the user's names, which a password such as `admin` must not garble.
_FROM_THE_APP = frozenset({
    "domValue", "engineValue", "value", "key", "selector", "detail", "sourceUrl", "resolvedTarget", "actionLabel",
    "failureReason", "stepFailureReason",
})  # fmt: skip
_LONGEST_TEXT = 2000


class Exit(IntEnum):
    HEALTHY = 0
    UNMET = 2
    FATAL = 3
    LEDGER_UNWRITABLE = 4
    NO_BROWSER = 5
    ACTION_FAILED = 6
    INTERRUPTED = 130


class LedgerUnwritable(Exception):
    """The message gives the place and the remedy."""


class DomClaim(CamelCase):
    surface_id: str | None = None
    engine_field: str
    dom_value: str | None
    freshness: Literal["current", "stale", "absent"]
    scope: str | None
    key: str | None
    visible: bool
    selector: str
    # The positions in the manifest of the surfaces whose locator matches it or an ancestor, nearest first.
    inside: tuple[int, ...] = Field(default=(), exclude=True)


class NetworkClaim(CamelCase):
    surface_id: str
    engine_field: str
    scope: str | None
    key: str | None
    value: Any
    source_url: str


class Contradiction(CamelCase):
    kind: Kind
    severity: Priority
    surface_id: str | None
    engine_field: str | None = None
    scope: str | None = None
    key: str | None = None
    dom_value: str | None = None
    engine_value: Any = None
    freshness: str | None = None
    selector: str
    detail: str
    suppressed_by_locked_spec: None = None

    @property
    def rank(self) -> tuple[str, str]:
        return self.severity, self.surface_id or ""


class RigWarning(CamelCase):
    kind: WarningKind
    surface_id: str | None = None
    detail: str


class Witness(CamelCase):
    step_index: int
    dom_claims: tuple[DomClaim, ...]
    network_claims: tuple[NetworkClaim, ...]
    undeclared_dom_claims: tuple[DomClaim, ...]
    partial_capture: bool
    custom_claims: dict[str, Any] = Field(default_factory=dict)


class StepRecord(CamelCase):
    step_index: int
    plan: str
    action_label: str
    resolved_target: str | None
    nav_response_status: int | None
    witness: Witness
    contradictions: tuple[Contradiction, ...]
    freshness: tuple[()] = ()
    warnings: tuple[RigWarning, ...]
    duration_ms: int


def timestamp() -> str:
    return datetime.datetime.now(datetime.UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


class Ledger(CamelCase):
    """Until the run ends it reads as cut short, which is what it is if the process is killed."""

    schema_version: int = 1
    session_id: str
    canary_name: str
    journey_key: str
    fixture_seed: str | None = None
    auth_kind: str = "none"
    started_at: str = Field(default_factory=timestamp)
    ended_at: str | None = None
    steps: tuple[StepRecord, ...] = ()
    run_warnings: tuple[RigWarning, ...] = ()
    candidate_spec_ids: tuple[()] = ()
    rig_verdict: RigVerdict = "partial"
    canary_verdict: Literal["passed", "broken", "not-applicable"] = "not-applicable"
    failure_reason: str | None = None
    step_failure_reason: str | None = None
    truncated: bool = True

    def contradictions(self) -> Iterator[Contradiction]:
        return (each for step in self.steps for each in step.contradictions)

    def masked(self, masker: Masker) -> "Ledger":
        masked = masker.data(self.model_dump(mode="json"), lambda key: key not in _FROM_THE_APP, _LONGEST_TEXT)
        return Ledger.model_validate(masked)

    def write(self, path: Path) -> None:
        try:
            write_json(path, self.model_dump(mode="json"))
        except OSError as error:
            raise LedgerUnwritable(f"Cannot write the ledger {path}: {error.strerror}. Choose another --out.") from None
