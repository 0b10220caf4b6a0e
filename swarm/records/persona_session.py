"""One persona's session with a goal, as `swarm persona test` holds it, and its report."""

from typing import Literal, Self, get_args

from pydantic import Field, model_validator

from swarm.records.findings import Priority
from swarm.records.run import CamelCase, ExploreOrder, Result

STEP_CAP, MOST_STEPS = 12, 50
NO_FOCUS = "none — exploratory"
Worked = Literal["yes", "no", "partial"]
Verdict = Literal["Ready for users", "Needs work", "Blocked"]
TerminalReason = Literal[
    "goal-reached", "step-budget-exhausted", "abandonment-threshold-hit", "auth-wall-blocked", "tool-error",
    "safety-refusal",
]  # fmt: skip
AuthState = Literal["n/a-no-auth-encountered", "authenticated-via-bootstrap", "auth-wall-untested"]
LifecycleCheck = Literal[
    "initial-state", "selected-identity", "post-boundary-state", "command-outcome", "return-to-origin",
    "retained-history",
]  # fmt: skip
LIFECYCLE_CHECKS: tuple[LifecycleCheck, ...] = get_args(LifecycleCheck)


class Brief(CamelCase):
    name: str
    description: str
    focus: str = ""
    device: str
    device_source: Literal["explicit", "description", "fallback"]


class Surface(CamelCase):
    path: str
    action: str


class StepCount(CamelCase):
    completed: int
    cap: int = STEP_CAP


class Lifecycle(CamelCase):
    status: Literal["verified", "partial", "not-applicable"]
    unchecked: tuple[LifecycleCheck, ...] = ()

    @model_validator(mode="after")
    def _partial_names_what_is_missing(self) -> Self:
        if bool(self.unchecked) != (self.status == "partial"):
            raise ValueError("unchecked is non-empty exactly when the status is partial")
        return self


class Click(CamelCase):
    step: int
    action: str
    url: str
    target_text: str = Field(max_length=80)


class WorkRecord(CamelCase):
    """Kept by code as the session goes. A report's coverage is rendered from this alone."""

    visited_surfaces: tuple[Surface, ...] = ()
    step_count: StepCount = StepCount(completed=0)
    declared_focus: str = NO_FOCUS
    origin_policy_result: Literal["same-origin-only", "cross-origin-attempted-and-blocked", "n/a"] = "n/a"
    terminal_reason: TerminalReason = "tool-error"
    auth_state: AuthState = "n/a-no-auth-encountered"
    lifecycle: Lifecycle = Lifecycle(status="not-applicable")
    click_path: tuple[Click, ...] = Field(default=(), max_length=40)


class SessionStep(CamelCase):
    by: Literal["model", "explorer"]
    plan: str = ""
    did: str
    url: str
    worked: Worked | None = None
    note: str = ""
    # The lifecycle checks that the page after it settled.
    checks: tuple[LifecycleCheck, ...] = ()
    screenshot: str | None = None


class SessionFinding(CamelCase):
    title: str
    element: str
    observed: str
    expected: str = ""
    fix: str
    severity: Priority
    confidence: float
    # Counts from 1. What shows on arrival belongs to the first.
    step: int
    url: str
    fingerprint: str
    standing: Literal["verified", "seen, not verified", "unverified opinion"] = "seen, not verified"
    prevented_task: bool = False
    recurring: bool = False
    # The persona said so, and no check.
    opinion: bool = False


class PersonaSession(CamelCase):
    """What the session itself knows when it ends. It holds no secret."""

    driver: Literal["ok", "degraded", "blocked"] = "ok"
    # Why the driver is not ok, or the session ended in a tool error.
    trouble: str = ""
    # What the guard kept the persona from, if that ended the session.
    barred: str = ""
    seconds: float = 0
    mental_model: dict[str, object] | None = None
    steps: tuple[SessionStep, ...] = ()
    record: WorkRecord = WorkRecord()
    # Those of the session's own rules. The checks' and the model's are in the run's ledger.
    findings: tuple[SessionFinding, ...] = ()
    # For the id of each sighting, its step.
    sighted: dict[str, int] = Field(default_factory=dict, exclude=True)
    # In degraded mode, how the start page begins.
    page_text: str = ""

    @property
    def steps_by_model(self) -> int:
        return sum(step.by == "model" for step in self.steps)


class SessionOrder(ExploreOrder):
    brief: Brief
    # What audits of the app's code have found.
    hints: tuple[str, ...] = ()
    steps: int = STEP_CAP


class SessionResult(Result):
    session: PersonaSession
    images: dict[str, bytes] = Field(default_factory=dict)


class SessionReport(PersonaSession):
    """session.json. Its findings are all that are reported, worst first."""

    schema_version: int = 1
    id: str
    at_ms: int
    url: str
    brief: Brief
    verdict: Verdict
    reason: str
    # What this session could not judge, or left alone.
    limits: tuple[str, ...] = ()
    debrief: str = ""


class VerdictCap(CamelCase):
    claimed: Verdict
    stored: Verdict
    blockers: tuple[str, ...]
    label: str
