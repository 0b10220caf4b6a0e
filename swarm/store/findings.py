"""Looking findings up, and muting them."""

import datetime
from typing import Any

import sqlalchemy as sql

from swarm.findings.order import precedence
from swarm.records.base import InputError, Record
from swarm.records.events import now_ms
from swarm.records.findings import Finding, Status, Violation
from swarm.records.settings import Settings
from swarm.records.triage import Subject, Triage, rule_of
from swarm.records.urls import route_of
from swarm.store import tables
from swarm.store.database import Store, put
from swarm.store.mutes import stored_mutes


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


def subject_of(row: sql.Row[Any]) -> Subject:
    rule = row.finding.get("rule") or rule_of(row.invariant, Violation(**row.proven["sighting"]["violation"]))
    return Subject(row.fingerprint, row.invariant, rule, sorted(set(map(route_of, row.finding["locations"]))))


def _kept(row: sql.Row[Any], triage: Triage) -> Kept:
    subject, changes = subject_of(row), dict[str, Any]()
    by_rule = "" if mute_in_force(row) else triage.why_muted(subject, datetime.date.today())
    if by_rule:
        changes = {"muted_reason": by_rule, "muted_until_ms": None}
    if (by_rule or mute_in_force(row)) and row.status != "fixed":
        changes["status"] = "muted"
    return Kept(**row._asdict() | changes | {"finding": row.finding | {"rule": subject.rule}})


def kept_findings(
    store: Store, target: str | None = None, prefix: str = "", settings: Settings | None = None
) -> list[Kept]:
    """By target, then worst first. The mutes in `settings` hold for the app that it names, or else for all."""
    findings, links = tables.findings, tables.issue_links
    linked = (links.c.target == findings.c.target) & (links.c.fingerprint == findings.c.fingerprint)
    query = (
        sql.select(findings, links.c.url.label("issue"))
        .outerjoin(links, linked)
        .where(findings.c.fingerprint.startswith(prefix.strip().lower(), autoescape=True))
    )
    with store.reading() as connection:
        rows = connection.execute(query.where(findings.c.target == target) if target else query).all()
        mutes = {name: stored_mutes(connection, name) for name in {row.target for row in rows}}
    if settings:
        mutes = {name: settings.mutes * (settings.name in (None, name)) + stored for name, stored in mutes.items()}
    kept = [_kept(row, Triage(mutes=mutes[row.target])) for row in rows]
    return sorted(kept, key=lambda each: (each.target, precedence(each.finding), each.finding.summary))


def one_finding(store: Store, target: str | None, prefix: str, settings: Settings | None = None) -> Kept:
    found = kept_findings(store, target, prefix, settings) if prefix.strip() else []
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
