"""The issues that swarm has filed in a repository. A fleet lists them once, and then asks only for what has changed."""

import contextlib
from pathlib import Path

from pydantic import Field, ValidationError

from swarm.records.base import Record
from swarm.reports.folder import write_text
from swarm.trackers.clients import LABEL, GitHub, Issue


class _Listed(Record):
    fleet: str
    # By the tracker's own clock.
    as_of: str = ""
    issues: dict[int, Issue] = Field(default_factory=dict)


def fleets_issues(client: GitHub, file: Path, fleet: str) -> list[Issue]:
    """`file` is shared by the fleet's targets. Without it they only ask for more."""
    earlier = _Listed(fleet=fleet)
    with contextlib.suppress(OSError, ValidationError):
        if (kept := _Listed.model_validate_json(file.read_bytes())).fleet == fleet:
            earlier = kept
    changed = client.issues(earlier.as_of)
    merged = earlier.issues | {issue.number: issue for issue in changed}
    ours = {number: issue for number, issue in merged.items() if f"<!-- swarm:{LABEL} " in (issue.body or "")}
    as_of = max((issue.updated_at for issue in changed), default=earlier.as_of)
    with contextlib.suppress(OSError):
        write_text(file, _Listed(fleet=fleet, as_of=as_of, issues=ours).model_dump_json())
    return list(ours.values())
