"""Audits of an app's code, and their correlation with sessions."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

import sqlalchemy as sql

from swarm.findings.correlation import correlate, finding_hash
from swarm.records.base import InputError
from swarm.records.correlation import AuditFinding, Correlation, CorrelationSummary
from swarm.records.events import now_ms
from swarm.records.persona_session import SessionReport
from swarm.store.database import Store, StoreFailed, put
from swarm.store.tables import audit_findings, audit_runs, correlations

_RUNS, _FRESH_MS = 5, 14 * 86_400_000
_HINTS = 20


class Repo(NamedTuple):
    name: str
    commit: str | None = None


def save_audit(store: Store, run_id: str, repo: Repo, findings: Sequence[AuditFinding]) -> None:
    with store.writing() as connection:
        put(
            connection, audit_runs, {"id": run_id, "repo_name": repo.name, "commit_sha": repo.commit, "at_ms": now_ms()}
        )
        connection.execute(audit_findings.delete().where(audit_findings.c.run_id == run_id))
        if findings:
            connection.execute(audit_findings.insert(), [finding.model_dump() for finding in findings])


def candidates(store: Store, repo: Repo) -> list[AuditFinding]:
    """Newest run first."""
    runs, found = audit_runs.c, audit_findings.c
    is_current = sql.or_(runs.at_ms >= now_ms() - _FRESH_MS, runs.commit_sha == (repo.commit or ""))
    chosen = sql.select(runs.id).where(
        runs.repo_name == repo.name, is_current, sql.exists().where(found.run_id == runs.id)
    )
    with store.reading() as connection:
        return [
            AuditFinding(**row)
            for run_id in connection.scalars(chosen.order_by(runs.at_ms.desc()).limit(_RUNS)).all()
            for row in connection.execute(
                audit_findings.select().where(found.run_id == run_id).order_by(found.id)
            ).mappings()
        ]


def hints(store: Store, repo: Repo) -> tuple[str, ...]:
    """What a persona should watch for."""
    found = candidates(store, repo)
    texts = (
        f"{f.detail_snapshot} ({f.primary_file})" for level in ("HIGH", "MEDIUM") for f in found if f.severity == level
    )
    return tuple(dict.fromkeys(texts))[:_HINTS]


def correlations_of(store: Store, session_id: str) -> list[Correlation]:
    with store.reading() as connection:
        rows = connection.execute(correlations.select().where(correlations.c.session_id == session_id))
        return [Correlation(**row) for row in rows.mappings()]


def correlate_session(store: Store, report: SessionReport, repo: Repo | None) -> CorrelationSummary:
    """Never raises: the session is saved already, and the summary says what went wrong."""
    serious = [finding for finding in report.findings if finding.severity in ("P0", "P1")]
    usable = [finding for finding in serious if finding.element.strip() and finding.observed.strip()]
    counts: Counter[Any] = Counter(malformed=len(serious) - len(usable))
    if not repo:
        return CorrelationSummary(attempted=False, reason="no-repo-identity")
    if not usable:
        return CorrelationSummary(
            attempted=False, reason="p0p1-shape-mismatch" if serious else "no-p0p1-findings", **counts
        )
    try:
        found = candidates(store, repo)
    except StoreFailed:
        return CorrelationSummary(attempted=True, reason="candidate-read-failed", **counts)
    if not found:
        return CorrelationSummary(attempted=True, reason="no-candidate-runs", **counts)
    counts["candidates"] = len(found)
    try:
        existing = {row.finding_hash: row for row in correlations_of(store, report.id)}
    except StoreFailed:
        return CorrelationSummary(attempted=True, reason="existence-check-failed", **counts)
    for finding in usable:
        row, before = correlate(report.id, finding, found), existing.get(finding_hash(finding))
        # A miss may become a match once a later audit is imported. A match stays as it is.
        if before and (before.audit_finding_id or not row.audit_finding_id):
            counts["skipped_existing"] += 1
            continue
        try:
            save_correlation(store, row)
        except StoreFailed:
            counts["write_failed"] += 1
        else:
            counts[row.tier or "missed"] += 1
            existing[row.finding_hash] = row
    return CorrelationSummary(attempted=True, **counts)


def save_correlation(store: Store, row: Correlation) -> None:
    """A match retires the miss."""
    columns = correlations.c
    with store.writing() as connection:
        if row.audit_finding_id:
            if not connection.execute(
                audit_findings.select().where(audit_findings.c.id == row.audit_finding_id)
            ).first():
                raise InputError(
                    f"There is no audit finding {row.audit_finding_id!r}. `swarm audit import` lists the ids."
                )
            its_own = (columns.session_id == row.session_id, columns.finding_hash == row.finding_hash)
            if row.type != "audit_false_positive":
                connection.execute(correlations.delete().where(*its_own, columns.audit_finding_id == ""))
        put(connection, correlations, row.model_dump())
