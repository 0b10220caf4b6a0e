"""Findings from audits of an app's code, and how those of a session relate to them."""

from typing import Literal

from swarm.records.base import Record
from swarm.records.run import CamelCase

AuditSeverity = Literal["HIGH", "MEDIUM", "LOW"]
CorrelationType = Literal[
    "confirmed_hit", "severity_understated", "audit_missed", "audit_false_positive", "severity_overstated"
]


class AuditFinding(Record):
    id: str
    run_id: str
    severity: AuditSeverity
    category: str
    primary_file: str
    detail_snapshot: str


class Correlation(Record):
    session_id: str
    finding_hash: str
    # Empty for a miss.
    audit_finding_id: str = ""
    type: CorrelationType
    tier: Literal["route", "fuzzy", "manual", ""] = ""
    score: float = 0


class CorrelationSummary(CamelCase):
    attempted: bool
    reason: (
        Literal[
            "disabled-by-flag", "no-repo-identity", "no-p0p1-findings", "p0p1-shape-mismatch", "session-write-failed",
            "no-candidate-runs", "candidate-read-failed", "existence-check-failed",
        ]
        | None
    ) = None  # fmt: skip
    candidates: int = 0
    route: int = 0
    fuzzy: int = 0
    missed: int = 0
    skipped_existing: int = 0
    malformed: int = 0
    write_failed: int = 0
    matcher_version: int = 2
