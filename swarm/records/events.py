"""The typed stream that the collector stores and that every report is built from."""

import time
import uuid
from collections.abc import Mapping
from typing import Annotated, Any, Literal, Protocol

from pydantic import Field

from swarm.records.actions import Plan
from swarm.records.appmodel import AppModel, Law, Outcome
from swarm.records.base import Record
from swarm.records.claims import RuleKind
from swarm.records.findings import Proof, Severity, Violation, fingerprint
from swarm.records.nights import IssueLink, Known, Night, Untried
from swarm.records.persona import Conditions
from swarm.records.rules import Access, Verb
from swarm.records.settings import Login
from swarm.records.surfaces import Surface, Survey
from swarm.records.triage import Mute, Triage


def now_ms() -> int:
    return time.time_ns() // 1_000_000


class _Stamped(Record):
    # Ray delivers at least once; the collector keeps each id once.
    id: str = Field(default_factory=lambda: uuid.uuid4().hex[:16])
    at_ms: int = Field(default_factory=now_ms)


class RequestLogged(_Stamped):
    """One line of requests.jsonl. For a request that was sent, `at_ms` is when it left."""

    type: Literal["request"] = "request"
    session: str
    method: str
    url: str
    host: str
    outcome: Literal["sent", "cached", "refused", "unsent"]
    status: int | None = None
    reason: str = ""
    queued_ms: int = 0
    server_ms: int = 0
    # The session's own cookies and tokens. The journal learns to mask them, and never writes them.
    login_tokens: tuple[str, ...] = Field(default=(), exclude=True, repr=False)


class RunStarted(_Stamped):
    type: Literal["run_started"] = "run_started"
    run_id: str
    name: str
    url: str
    seed: int
    rps_cap: int
    personas: tuple[str, ...]
    invariants: tuple[str, ...]
    logs_in: bool
    read_only: bool
    allow_destructive: bool
    # Until the first session has surveyed the target.
    surface: Surface = "web"
    build: str = ""
    fleet: str = ""
    fail_on: Severity | None = None
    only_new: bool = False
    only_regressions: bool = False
    # The address of the build that `url` is compared with.
    base: str = ""
    triage: Triage = Field(default_factory=Triage)
    max_seconds: float | None = None
    # Why no issues are filed; empty when a tracker is set.
    no_filing: Literal["", "no tracker", "--no-issues"] = "no tracker"
    login_settings: Login = Field(default_factory=Login)
    export: Literal["python", "typescript"] = "python"
    # The settings that hold again when the run is resumed.
    flags: dict[str, Any] = Field(default_factory=dict)


class Remembered(_Stamped):
    """What the store held when the run began, so that the run folder stands alone."""

    type: Literal["remembered"] = "remembered"
    known: dict[str, Known] = Field(default_factory=dict)
    nights: tuple[Night, ...] = ()
    # Digests of the steps and claims that held on those nights.
    held: tuple[str, ...] = ()
    mutes: tuple[Mute, ...] = ()


class Surveyed(_Stamped):
    type: Literal["surveyed"] = "surveyed"
    survey: Survey


class Resumed(_Stamped):
    type: Literal["resumed"] = "resumed"


class PhaseStarted(_Stamped):
    type: Literal["phase_started"] = "phase_started"
    round: int
    phase: Literal["compare", "recheck", "explore", "verify"]


class StepTaken(_Stamped):
    type: Literal["step"] = "step"
    session: str
    persona: str
    round: int
    action: str
    url: str
    # Empty when the page is an error page or not the app's.
    route: str
    # The size of device, if the whole-page checks ran on this step.
    checked: str = ""
    failure: str = ""
    dialogs: tuple[str, ...] = ()


class SessionEnded(_Stamped):
    """A persona has reached the barrier."""

    type: Literal["session_ended"] = "session_ended"
    session: str
    outcome: Literal["done", "lost"]


class Restarted(_Stamped):
    type: Literal["restarted"] = "restarted"
    kind: Literal["persona", "collector", "coordinator", "limiter"]


class Sighted(_Stamped):
    type: Literal["sighting"] = "sighting"
    session: str
    persona: str
    round: int
    invariant: str
    fingerprint: str
    violation: Violation
    url: str
    dom_hash: str
    conditions: Conditions
    # Ways to get here again, shortest first.
    plans: tuple[Plan, ...]
    screenshot: str | None = None
    # It showed when the session had just changed data, which a fresh app would not hold.
    after_write: bool = False
    # Today's fingerprint of its cause, when the ledger has given it that of a stored finding.
    own_fingerprint: str = ""

    def is_shown_by(self, invariant: str, violation: Violation) -> bool:
        """Whether a replay saw the same defect. Its fingerprint may be an earlier release's."""
        if fingerprint(invariant, violation.cause) in (self.fingerprint, self.own_fingerprint):
            return True
        return not self.own_fingerprint and self.fingerprint in violation.aliases

    @property
    def is_only_a_difference(self) -> bool:
        """No words of the page tell the two builds apart, so one build alone cannot show it."""
        return self.invariant == "same_as_base" and not self.violation.claim

    @property
    def is_of_calls(self) -> bool:
        return any(action.call for plan in self.plans for action in plan)


class Refuted(_Stamped):
    """A step showed that a cause cannot be true, as a control that worked is not dead."""

    type: Literal["refuted"] = "refuted"
    fingerprint: str


class Asked(Record):
    """A request of a replay. Its bodies are masked and cut short."""

    # The number of the step that sent it, from 1.
    step: int
    method: str
    url: str
    status: int
    sent: str = ""
    answer: str = ""


class Replayed(_Stamped):
    type: Literal["replay"] = "replay"
    session: str
    round: int
    fingerprint: str
    sighting: str
    proof: Proof
    reason: str = ""
    plan: Plan = ()
    # The steps through the login form, without the password.
    login: Plan = ()
    # What the replay itself saw, so that the evidence belongs to the steps.
    violation: Violation | None = None
    # Screenshots after the last steps of the plan.
    film: tuple[str, ...] = ()
    # For a law, whose film is the record before and after: a screenshot after each step, or "".
    stills: tuple[str, ...] = ()
    asked: tuple[Asked, ...] = ()


class Rechecked(_Stamped):
    """A replay of what an earlier run verified."""

    type: Literal["recheck"] = "recheck"
    fingerprint: str
    state: Literal["fixed", "still failing", "could not replay"]
    reason: str = ""


class TriedOnBase(_Stamped):
    """What was proved on the head, replayed on the base. `fixed` means that it held there."""

    type: Literal["tried_on_base"] = "tried_on_base"
    fingerprint: str
    state: Literal["fixed", "still failing", "could not replay"]
    reason: str = ""


class Compared(_Stamped):
    """A page was loaded, or an experiment on a collection carried out, on both builds."""

    type: Literal["compared"] = "compared"
    url: str = ""
    collection: str = ""
    # Of a page that was skimmed, the text that the server sends was compared.
    outcome: Literal["compared", "differs", "added", "skimmed"]


class Filed(_Stamped):
    type: Literal["filed"] = "filed"
    fingerprint: str
    did: Literal["created", "commented", "closed", "reopened", "nothing"]
    issue: IssueLink


class ModelAsked(_Stamped):
    type: Literal["model"] = "model"
    role: str
    input_tokens: int = 0
    output_tokens: int = 0
    cost_usd: float = 0
    failure: str = ""


class Deferred(_Stamped):
    type: Literal["deferred"] = "deferred"
    what: str
    where: str
    reason: str


class Touch(Record):
    """What was done to a record that the swarm did not make."""

    record: str
    # What was done, or the name of the field that was edited.
    change: str
    # Of an edit: the field's key, and its texts before and after.
    field: str = ""
    was: str = ""
    now: str = ""

    def describe(self) -> str:
        return f'{self.change}: from "{self.was}" to "{self.now}"' if self.field else self.change


class Wrote(_Stamped):
    """The app accepted a write."""

    type: Literal["wrote"] = "wrote"
    session: str
    request: str
    action: str
    from_form: bool
    created: str = ""
    marks: tuple[str, ...] = ()
    touched: tuple[Touch, ...] = ()
    # It got a server error or no answer, and may or may not have been stored.
    failed: bool = False


class Noted(_Stamped):
    """Something that limits what the run can say. `harm`: data that was not ours went missing after our action."""

    type: Literal["note"] = "note"
    kind: Literal[
        "polite_rate_breach", "budget_exhausted", "round_threw", "persona_lost", "session_lost",
        "check_failed", "login_wall", "login_renewed", "page_cut", "frame_left_out", "download", "loop_trap",
        "store_failed", "filing_failed", "filing_capped", "model_failed", "queued", "not_checked",
        "surface_left_out", "harm", "entry_doubt", "reseated", "not_worked",
    ]  # fmt: skip
    text: str


class FollowUp(Record):
    persona: str
    text: str
    url: str


class Disposition(Record):
    fingerprint: str
    disposition: Literal[
        "ACCEPTED",
        "REJECTED_NO_EVIDENCE",
        "REJECTED_NO_INVARIANT",
        "NEEDS_REPRO_REFINE",
        "SUSPICIOUS_PATTERN",
    ]
    rationale: str
    refine_request: str | None = None

    @property
    def rejected(self) -> bool:
        return self.disposition not in ("ACCEPTED", "NEEDS_REPRO_REFINE")


class RoundEnded(_Stamped):
    type: Literal["round_ended"] = "round_ended"
    round: int
    # Personas without a result; -1 for a round that was aborted.
    nulls: int
    dispositions: tuple[Disposition, ...] = ()
    follow_ups: tuple[FollowUp, ...] = ()
    loop_traps: tuple[str, ...] = ()
    is_last: bool = False


class Mapped(_Stamped):
    """The frontier's account of itself, taken at each barrier."""

    type: Literal["map"] = "map"
    controls_seen: int
    controls_tried: int
    unreached: tuple[str, ...]
    # For the digest of each lead, how lately it was tried: 1 for this run, and half as much for each run before.
    tried: dict[str, float] = Field(default_factory=dict)
    untried: tuple[Untried, ...] = ()
    # Only in the store: what `Remembered.held` is read from.
    held: tuple[str, ...] = ()


class Modelled(_Stamped):
    """The app model as it stands. The latest replaces those before it."""

    type: Literal["app_model"] = "app_model"
    app: AppModel


class LawChecked(_Stamped):
    """What one experiment found of one law. Several may speak of the same collection and law."""

    type: Literal["law"] = "law"
    # The collection's key.
    collection: str
    law: Law
    outcome: Outcome
    # What was seen to hold, or why nothing could be checked.
    reason: str = ""
    # Of the sighting, when it is broken. It counts as broken only once that is verified.
    fingerprint: str = ""
    # Digests of the claims that held.
    claims: tuple[str, ...] = ()


class RuleChecked(_Stamped):
    """What came of one of the team's own rules. Several may speak of the same rule."""

    type: Literal["rule"] = "rule"
    kind: RuleKind
    name: str
    outcome: Outcome
    reason: str = ""
    # Of the sighting, when it is broken.
    fingerprint: str = ""


class AccessChecked(_Stamped):
    type: Literal["access"] = "access"
    role: str
    verb: Verb
    what: str
    access: Access


class Tidied(_Stamped):
    """What became of the records that the run made in one collection, by their tracers."""

    type: Literal["tidied"] = "tidied"
    collection: str
    removed: tuple[str, ...] = ()
    left: tuple[str, ...] = ()
    # Why they are left, or which value would not go back.
    reason: str = ""


class Ending(Record):
    outcome: Literal["done", "could_not_audit", "interrupted"]
    reason: str = ""


class RunEnded(_Stamped):
    type: Literal["run_ended"] = "run_ended"
    ending: Ending
    seconds: float = 0
    # The share of the machine's CPU that other programs used while there was none to spare.
    others_cpu: float = 0


Event = Annotated[
    RequestLogged | RunStarted | PhaseStarted | StepTaken | Sighted | Refuted | Replayed | Deferred | Wrote
    | Noted | RoundEnded | Mapped | RunEnded | Remembered | Resumed | Rechecked | Filed | ModelAsked
    | SessionEnded | Restarted | Surveyed | Modelled | LawChecked | Tidied | TriedOnBase | Compared
    | RuleChecked | AccessChecked,
    Field(discriminator="type"),
]  # fmt: skip


class Outbox(Protocol):
    def __call__(self, event: Event, images: Mapping[str, bytes] | None = None) -> None: ...


def discard(event: Event, images: Mapping[str, bytes] | None = None) -> None:
    """The outbox of a command that writes no run folder."""
