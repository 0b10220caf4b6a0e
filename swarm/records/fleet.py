"""A fleet's file, and its summary."""

from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field

from swarm.records.findings import Severity, Status
from swarm.records.nights import Night
from swarm.records.run import CamelCase, Changes, Depth, ExitCode
from swarm.records.userfiles import CommaSeparated, OneOrMany, UserRecord

MAX_TARGETS = 500
TargetStatus = Literal["new_findings", "canary_failed", "could_not_audit", "nothing_new"]


class FleetLimits(UserRecord):
    max_seconds: float | None = Field(default=None, ge=10)
    parallel: int | None = Field(default=None, ge=1)


class FleetFile(FleetLimits):
    defaults: dict[str, Any] = Field(default_factory=dict)
    targets: Annotated[tuple[dict[str, Any] | str, ...], OneOrMany] = Field(min_length=1, max_length=MAX_TARGETS)


class ListedCanaries(UserRecord):
    """The keys of a target that are no settings."""

    canaries: Annotated[tuple[str, ...], CommaSeparated] = ()
    repo_root: Path = Path()


class CanaryResult(CamelCase):
    name: str
    # In the fleet's terms.
    exit_code: int
    summary: str
    findings: tuple[str, ...] = ()
    ledger: str = ""


class News(CamelCase):
    fingerprint: str
    status: Status
    severity: Severity
    summary: str


class TargetResult(CamelCase):
    name: str
    url: str
    folder: str
    status: TargetStatus = "could_not_audit"
    reason: str = "It has not been audited. Continue the fleet with --resume."
    exit_code: int = ExitCode.COULD_NOT_AUDIT
    run_id: str = ""
    report: str = ""
    steps: int = 0
    routes: int = 0
    depth: Depth | None = None
    changes: Changes = Field(default_factory=Changes)
    # The worst of what is new, regressed or fixed.
    news: tuple[News, ...] = ()
    warnings: tuple[str, ...] = ()
    canaries: tuple[CanaryResult, ...] = ()
    nights: tuple[Night, ...] = Field(default=(), exclude=True)

    @property
    def has_new_findings(self) -> bool:
        """Also when the app then went down."""
        return self.status == "new_findings" or any(each.status != "fixed" for each in self.news)

    @property
    def news_left_out(self) -> int:
        return max(self.changes.new + self.changes.regressed + self.changes.fixed - len(self.news), 0)


class FleetSummary(CamelCase):
    """fleet.json."""

    schema_version: int = 1
    fleet_id: str
    exit_code: int
    targets: tuple[TargetResult, ...]

    def count(self, status: TargetStatus) -> int:
        if status == "new_findings":
            return sum(target.has_new_findings for target in self.targets)
        return sum(target.status == status for target in self.targets)

    def describe(self) -> str:
        return (
            f"{self.count('new_findings')} with new findings, {self.count('nothing_new')} with nothing new, "
            f"{self.count('could_not_audit')} could not be audited"
        ) + (f", {failed} with a canary that did not pass" if (failed := self.count("canary_failed")) else "")
