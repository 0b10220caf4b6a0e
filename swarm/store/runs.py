"""Keeping a run, and recalling what the runs before it found."""

from pathlib import Path
from typing import Any

import sqlalchemy as sql

from swarm.findings.ledger import Ledger
from swarm.records.actions import moved
from swarm.records.appmodel import AppModel
from swarm.records.events import Mapped, Remembered, now_ms
from swarm.records.findings import Finding, Severity
from swarm.records.nights import IssueLink, Known, Night
from swarm.records.run import Memory, Proven, Summary
from swarm.records.text import one_line
from swarm.records.urls import origin_of
from swarm.store import tables
from swarm.store.database import Store, put
from swarm.store.findings import mute_in_force, subject_of
from swarm.store.mutes import stored_mutes

DAY_MS = 86_400_000
_NIGHTS_SHOWN = 29
# For this long a fixed finding is replayed too, so that a regression does not depend on an explorer's luck.
_WATCHED_DAYS = 30
_LOCATIONS_KEPT = 50


def recall(store: Store, target: str, url: str) -> Memory:
    def of_target(table: sql.Table) -> sql.Select[Any]:
        return table.select().where(table.c.target == target)

    with store.reading() as connection:
        rows = connection.execute(of_target(tables.findings)).all()
        links = {row.fingerprint: row._asdict() for row in connection.execute(of_target(tables.issue_links))}
        nights = connection.execute(of_target(tables.runs).order_by(tables.runs.c.at_ms.desc()).limit(_NIGHTS_SHOWN))
        trend = tuple(Night(run_id=row.id, **row._asdict()) for row in nights)[::-1]
        kept_map = connection.execute(of_target(tables.maps)).first()
        kept_app = connection.execute(of_target(tables.app_models)).first()
        mutes = stored_mutes(connection, target)
    subjects = {row.fingerprint: subject_of(row) for row in rows}
    known = {
        row.fingerprint: Known(
            state="fixed" if row.status == "fixed" else "open",
            muted=mute_in_force(row),
            rule=subjects[row.fingerprint].rule,
            routes=tuple(subjects[row.fingerprint].routes),
            issue=IssueLink(**links[row.fingerprint]) if row.fingerprint in links else None,
            unreported=None if row.reported or row.status == "fixed" else row.status,
            claimed_by=row.proven["sighting"].get("own_fingerprint", ""),
            **row._asdict(),
        )
        for row in rows
    }
    watched = [row for row in rows if row.status != "fixed" or row.as_of_ms > now_ms() - _WATCHED_DAYS * DAY_MS]
    # Among equals the one that has waited longest goes first, so that short runs get round to all.
    watched.sort(key=lambda row: (row.status == "fixed", Severity(row.severity).rank, row.as_of_ms))
    return Memory(
        remembered=Remembered(
            known=known, nights=trend, mutes=mutes, held=kept_map.map.get("held", ()) if kept_map else ()
        ),
        proofs=tuple(Proven.model_validate(row.proven).at(row.url, url) for row in watched),
        map=_as_recalled(Mapped.model_validate(kept_map.map), kept_map.url, url) if kept_map else None,
        app=AppModel.model_validate(kept_app.app).at(kept_app.url, url) if kept_app else None,
    )


def _as_recalled(kept: Mapped, old_url: str, url: str) -> Mapped:
    untried = [
        lead.model_copy(
            update={"key": lead.key.replace(origin_of(old_url), origin_of(url)), "path": moved(lead.path, old_url, url)}
        )
        for lead in kept.untried
    ]
    faded = {lead: weight / 2 for lead, weight in kept.tried.items() if weight > 0.2}
    return kept.model_copy(update={"tried": faded, "untried": tuple(untried), "held": ()})


def save(store: Store, ledger: Ledger, summary: Summary, folder: Path) -> None:
    """Saving a run again changes nothing."""
    started, changes = ledger.started, summary.changes
    found = [finding for finding in ledger.findings() if finding.fingerprint in ledger.causes]
    stamp = {"target": started.name, "as_of_ms": started.at_ms}
    with store.writing() as connection:
        _forget(connection, started.run_id)
        run = {"id": started.run_id, "target": started.name, "url": started.url, "at_ms": started.at_ms}
        run |= {"build": started.build, "fleet": started.fleet, "status": summary.status, "folder": str(folder)}
        run |= {"verified": summary.verified_findings, "new": changes.new + changes.regressed, "fixed": changes.fixed}
        put(connection, tables.runs, run | {"summary": summary.model_dump(mode="json")})
        sessions = [
            {"name": name, "persona": persona, "round": number, "steps": steps}
            for (name, persona, number), steps in ledger.sessions.items()
        ]
        sightings = [
            f.model_dump(include={"fingerprint", "status", "proof", "personas"})
            | {"locations": f.locations[:_LOCATIONS_KEPT]}
            for f in found
        ]
        sightings += [
            {"fingerprint": name, "status": "fixed", "proof": "not_reproduced", "personas": [], "locations": []}
            for name in ledger.fixed()
        ]
        for table, rows in ((tables.sessions, sessions), (tables.sightings, sightings)):
            if rows:
                connection.execute(table.insert().values(run_id=started.run_id), rows)
        for finding in found:
            if finding.verified:
                _keep_finding(connection, ledger, finding, summary.status == "done")
        column = tables.findings.c
        stale = (
            (column.target == started.name) & column.fingerprint.in_(ledger.fixed()) & (column.as_of_ms < started.at_ms)
        )
        connection.execute(tables.findings.update().where(stale).values(status="fixed", as_of_ms=started.at_ms))
        for filed in ledger.filed:
            link = stamp | filed.issue.model_dump() | {"fingerprint": filed.fingerprint, "as_of_ms": filed.at_ms}
            _put_unless_newer(connection, tables.issue_links, link)
        if ledger.map.controls_seen:
            seen = [name for name, cause in ledger.causes.items() if ledger.change_of(cause) != "regression"]
            held = list(ledger.held.kept(ledger.remembered.held, seen))
            kept_map = {"url": started.url, "map": ledger.map.model_dump(mode="json") | {"held": held}}
            _put_unless_newer(connection, tables.maps, stamp | kept_map)
        # A run that did not get in may have seen every way fail, and that says nothing about the app.
        if ledger.app and ledger.app != AppModel() and (ledger.laws or summary.status == "done"):
            kept_app = {"url": started.url, "app": ledger.app.model_dump(mode="json")}
            _put_unless_newer(connection, tables.app_models, stamp | kept_app)


def _keep_finding(connection: sql.Connection, ledger: Ledger, finding: Finding, is_finished: bool) -> None:
    started, key = ledger.started, {"target": ledger.started.name, "fingerprint": finding.fingerprint}
    earlier = connection.execute(tables.findings.select().filter_by(**key)).first()
    if earlier and earlier.as_of_ms >= started.at_ms:
        first_seen_ms = min(earlier.first_seen_ms, started.at_ms)
        # An older run cannot have reported a later regression.
        reported = earlier.reported or (is_finished and (earlier.status == "new" or earlier.run_id == started.run_id))
        put(connection, tables.findings, key | {"first_seen_ms": first_seen_ms, "reported": reported})
        return
    status = _next_status(earlier)
    sighting, replay = ledger.causes[finding.fingerprint].proven()
    replay = replay.model_copy(update={"stills": (), "asked": ()})
    brief = finding.model_copy(update={"locations": finding.locations[:_LOCATIONS_KEPT]})
    row = {
        "invariant": finding.invariant_violated,
        "severity": finding.severity.value,
        "summary": one_line(finding.summary),
        "status": status,
        "reported": is_finished or status == "known",
        "first_seen_ms": earlier.first_seen_ms if earlier else started.at_ms,
        "as_of_ms": started.at_ms,
        "run_id": started.run_id,
        "url": started.url,
        "finding": brief.model_dump(mode="json"),
        "proven": Proven(sighting=sighting.model_copy(update={"plans": ()}), replay=replay).model_dump(mode="json"),
    }
    put(connection, tables.findings, key | row)


def _next_status(earlier: sql.Row[Any] | None) -> str:
    if not earlier:
        return "new"
    return "regressed" if earlier.status == "fixed" else "known" if earlier.reported else str(earlier.status)


def _put_unless_newer(connection: sql.Connection, table: sql.Table, row: dict[str, Any]) -> None:
    same = [column == row[column.name] for column in table.primary_key]
    if not connection.execute(sql.select(table.c.as_of_ms).where(*same, table.c.as_of_ms > row["as_of_ms"])).first():
        put(connection, table, row)


def folder_of(store: Store, run_id: str) -> Path | None:
    with store.reading() as connection:
        folder = connection.scalar(sql.select(tables.runs.c.folder).filter_by(id=run_id))
    return Path(folder) if folder else None


def folders_of_runs(store: Store) -> list[Path]:
    with store.reading() as connection:
        return list(map(Path, connection.scalars(sql.select(tables.runs.c.folder))))


def prune(store: Store, days: int) -> int:
    """Forgets older runs, and returns how many. Findings, mutes and issue links stay."""
    with store.writing() as connection:
        old = connection.scalars(
            sql.select(tables.runs.c.id).where(tables.runs.c.at_ms < now_ms() - days * DAY_MS)
        ).all()
        for run_id in old:
            _forget(connection, run_id)
    return len(old)


def _forget(connection: sql.Connection, run_id: str) -> None:
    for column in (tables.sessions.c.run_id, tables.sightings.c.run_id, tables.runs.c.id):
        connection.execute(column.table.delete().where(column == run_id))
