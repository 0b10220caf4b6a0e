"""Looking findings up, and muting them."""

from typing import Any

import sqlalchemy as sql

from swarm.findings.order import precedence
from swarm.records.base import InputError, Record
from swarm.records.events import now_ms
from swarm.records.findings import Finding, Status
from swarm.store import tables
from swarm.store.database import Store, put


class Kept(Record):
    target: str
    status: Status
    first_seen_ms: int
    as_of_ms: int
    run_id: str
    finding: Finding
    muted_reason: str | None
    muted_until_ms: int | None
    issue: str | None


def mute_in_force(row: sql.Row[Any]) -> str:
    lapsed = row.muted_until_ms is not None and row.muted_until_ms <= now_ms()
    return "" if lapsed else row.muted_reason or ""


def kept_findings(store: Store, target: str | None = None, prefix: str = "") -> list[Kept]:
    """By target, then worst first."""
    findings, links = tables.findings, tables.issue_links
    linked = (links.c.target == findings.c.target) & (links.c.fingerprint == findings.c.fingerprint)
    query = (
        sql.select(findings, links.c.url.label("issue"))
        .outerjoin(links, linked)
        .where(findings.c.fingerprint.startswith(prefix.strip().lower(), autoescape=True))
    )
    with store.reading() as connection:
        rows = connection.execute(query.where(findings.c.target == target) if target else query).all()
    kept = [
        Kept(**row._asdict() | {"status": "muted" if mute_in_force(row) and row.status != "fixed" else row.status})
        for row in rows
    ]
    return sorted(kept, key=lambda each: (each.target, precedence(each.finding), each.finding.summary))


def one_finding(store: Store, target: str | None, prefix: str) -> Kept:
    found = kept_findings(store, target, prefix) if prefix.strip() else []
    if not found:
        raise InputError(f"No finding in {store.name} has the fingerprint {prefix}. See `swarm findings list`.")
    if len(targets := sorted({each.target for each in found})) > 1:
        raise InputError(f"{prefix} is a finding of {', '.join(targets)}. Choose one with --target.")
    if len(found) > 1:
        raise InputError(f"{len(found)} fingerprints begin with {prefix}. Give more of it.")
    return found[0]


def set_mute(store: Store, kept: Kept, reason: str | None, until_ms: int | None = None) -> None:
    key = {"target": kept.target, "fingerprint": kept.finding.fingerprint}
    with store.writing() as connection:
        put(connection, tables.findings, key | {"muted_reason": reason, "muted_until_ms": until_ms})


def nights_of(store: Store, kept: Kept) -> list[tuple[int, str, str, str]]:
    """The time, run, build and status of each run that saw the finding or found it fixed."""
    runs, seen = tables.runs, tables.sightings
    query = (
        sql.select(runs.c.at_ms, runs.c.id, runs.c.build, sql.func.coalesce(seen.c.status, seen.c.proof))
        .join(seen, seen.c.run_id == runs.c.id)
        .where(runs.c.target == kept.target, seen.c.fingerprint == kept.finding.fingerprint)
        .order_by(runs.c.at_ms)
    )
    with store.reading() as connection:
        return [(at_ms, run_id, build, status) for at_ms, run_id, build, status in connection.execute(query)]
