"""What earlier runs have left for this one."""

from typing import Literal

from swarm.records.actions import Plan
from swarm.records.base import Record
from swarm.records.findings import Severity, Status


class IssueLink(Record):
    # The tracker and its repository.
    place: str
    number: int
    url: str
    state: Literal["open", "closed"]
    # The tracker's own stamp of the moment when we closed it. Any other closing was a person's.
    closed_at: str = ""


class Known(Record):
    """A finding that an earlier run verified."""

    state: Literal["open", "fixed"]
    invariant: str
    severity: Severity
    summary: str
    first_seen_ms: int
    rule: str = ""
    routes: tuple[str, ...] = ()
    # Why it is muted, while it is.
    muted: str = ""
    issue: IssueLink | None = None
    # What it was to a run that did not finish, until a finished run has reported it.
    unreported: Literal["new", "regressed"] | None = None
    # Today's fingerprint of the cause that has taken this finding over from an earlier release.
    claimed_by: str = ""

    @property
    def status(self) -> Status:
        """While it is open."""
        return "muted" if self.muted else self.unreported or "known"


class Night(Record):
    run_id: str
    at_ms: int
    build: str = ""
    status: str
    verified: int
    new: int
    fixed: int


class Untried(Record):
    """A lead that nobody has followed yet, and the way to it."""

    key: str
    kind: Literal["links", "forms", "buttons"]
    group: str
    route: str
    label: str = ""
    path: Plan
    size_classes: tuple[str, ...]
