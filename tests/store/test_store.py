"""The same tests on SQLite and on PostgreSQL. Runs are made of recorded events, without a browser."""

import contextlib
import itertools
import json
import os
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
import sqlalchemy as sql
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from swarm.api import InputError
from swarm.records.appmodel import AppModel
from swarm.records.events import Ending, Modelled, RunEnded, StepTaken
from swarm.rounds.audit import Audit, resumed
from swarm.store import database, findings, runs
from swarm.store.database import Store
from swarm.store.tables import metadata
from tests.support.audit import prepared
from tests.support.cluster import eventually
from tests.support.command import in_process
from tests.support.folders import RunFolder
from tests.support.postgres import PASSWORD
from tests.support.records import URL, collection, modelled, recheck, record, rows_in, sighting, verified

FINGERPRINT = sighting().fingerprint


@pytest.fixture
def night(tmp_path, store_url, monkeypatch):
    monkeypatch.setenv("SWARM_DATABASE_URL", store_url)
    numbers = itertools.count()
    return lambda *events, **settings: record(
        tmp_path / str(next(numbers)), *events, **{"database_url": store_url, "no_store": False} | settings
    )


def statuses():
    return [kept["status"] for kept in json.loads(in_process("findings", "list", "--json"))]


def test_a_finding_is_new_known_fixed_and_regressed_and_absence_fixes_nothing(night):
    strict = {"fail_on": "major", "only_new": True}
    story = [
        (verified(), {}, "new", 3),
        (verified(), {}, "known", 0),
        ((), {}, "known", 0),
        ((recheck(state="could not replay"),), {}, "known", 0),
        ((recheck(), sighting()), {}, "known", 0),
        ((recheck(),), {"outcome": "could_not_audit"}, "known", 4),
        ((recheck(),), {"build": "b7"}, "fixed", 0),
        (verified(), {}, "regressed", 3),
    ]
    for events, settings, status, code in story:
        summary = night(*events, **strict, **settings).summary
        assert (summary["changes"][status], summary["exitCode"], statuses()) == (1, code, [status]), status
    assert "fixed in run" in (shown := in_process("findings", "show", FINGERPRINT[:5].upper()))
    assert "build b7" in shown


def test_a_finding_is_new_or_regressed_until_a_finished_run_has_reported_it(night):
    story = [
        (verified(), "interrupted", "new", 130),
        (verified(), "could_not_audit", "new", 4),
        ((), "done", "new", 4),
        (verified(), "done", "new", 3),
        (verified(), "interrupted", "known", 130),
        (verified(), "done", "known", 0),
        ((recheck(),), "done", "fixed", 0),
        (verified(), "interrupted", "regressed", 130),
        (verified(), "done", "regressed", 3),
        (verified(), "done", "known", 0),
    ]
    for number, (events, outcome, status, code) in enumerate(story):
        summary = night(*events, outcome=outcome, fail_on="major", only_new=True).summary
        assert (summary["changes"][status], summary["exitCode"], statuses()) == (1, code, [status]), number


def test_a_resumed_run_starts_from_its_own_model_and_its_end_reports_its_findings(night):
    night(modelled(collection("Old")))
    folder = night(*verified(), own := modelled(collection("Own")), outcome="interrupted")
    with (audit := resumed(str(folder.path), "", None, {}, os.environ)).begun(None):
        assert audit.start().app == own.app
        assert audit.finish(time.monotonic(), RunEnded(ending=Ending(outcome="done"))).changes.new == 1
    assert night(*verified()).findings[0]["status"] == "known"


def test_the_app_model_is_kept_for_its_target_and_follows_it_to_a_new_address(night, store_url, out):
    late = night(modelled(collection("Stale")), name="shop", no_store=True)
    night(modelled(collection("Early")), modelled(collection("Book")), name="shop")
    night(modelled(collection("Other")), name="other")
    night(name="shop")
    night(Modelled(app=AppModel(routes=("/login",))), name="shop", outcome="could_not_audit")
    in_process("store", "load", late.path)
    elsewhere = "http://127.0.0.1:4000"
    with (audit := Audit(prepared(elsewhere, out, name="shop", database_url=store_url, no_store=False))).begun(None):
        assert audit.start().app == modelled(collection("Book", elsewhere)).app


def test_map_prints_the_model_by_name_or_address(night):
    with pytest.raises(InputError, match="no app model yet"):
        in_process("map", "shop")
    night(learned := modelled(collection(), collection("Loan", refusal="\x1b[31m[bold]No")), name="shop")
    for target in ("shop", URL, "127.0.0.1:3000/books", ""):
        assert json.loads(in_process("map", target, "--json"))["app"] == learned.app.model_dump(mode="json")
    printed = in_process("map", "shop")
    for text in ("/books: 20 rows, pager", 'saved with "Save"', "Title (text, required)", "accepted:  [31m[bold]No"):
        assert text in printed
    night(learned, name="twin")
    for target in (URL, "ftp://nothing"):
        with pytest.raises(InputError, match="names: shop, twin"):
            in_process("map", target)


def test_a_store_of_the_schema_before_keeps_what_no_finished_run_has_reported(night, store_url):
    night(*verified("a"))
    night(*verified("b"), outcome="interrupted")
    with Store(store_url).writing() as connection:
        connection.execute(sql.text("DROP TABLE app_models"))
        connection.execute(sql.text("DROP TABLE mutes"))
        connection.execute(sql.text("ALTER TABLE findings DROP COLUMN reported"))
        connection.execute(sql.text("UPDATE alembic_version SET version_num = '0002'"))
    found = night(*verified("a"), *verified("b")).findings
    assert {finding["location"]: finding["status"] for finding in found} == {"/a": "known", "/b": "new"}


def test_an_open_finding_that_was_not_replayed_does_not_pass_fail_on(night):
    night(*verified())
    assert night(fail_on="major").summary["exitCode"] == 4


def test_a_mute_has_a_reason_and_ends(night, monkeypatch):
    night(*verified())
    in_process("findings", "mute", FINGERPRINT, "--reason", "'); DROP TABLE runs; --", "--until", "2d")
    muted = night(*verified(), fail_on="major")
    assert (muted.summary["exitCode"], muted.findings[0]["status"], statuses()) == (0, "muted", ["muted"])
    assert not (muted.path / "issues").exists()
    with pytest.raises(InputError, match="is over"):
        in_process("findings", "mute", FINGERPRINT, "--reason", "x", "--until", "2001-01-01")
    monkeypatch.setattr(findings, "now_ms", lambda: (time.time() + 4 * 86_400) * 1000)
    assert night(*verified(), fail_on="major").summary["exitCode"] == 3


def test_a_session_that_goes_on_across_rounds_is_kept_once(night, store_url):
    night(
        *(
            StepTaken(session="lab", persona="ann", round=number, action="Go", url=URL, route="/")
            for number in (1, 2, 2)
        )
    )
    assert [row[1:] for row in rows_in(store_url)["sessions"]] == [("lab", "ann", 1, 3)]


def test_targets_are_kept_apart(night):
    night(*verified(), name="one")
    assert night(*verified(text="NUL \0"), name="two").findings[0]["status"] == "new"
    with pytest.raises(InputError, match="one, two"):
        in_process("findings", "show", FINGERPRINT)


def test_concurrent_runs_on_a_new_store_are_all_kept(night, store_url):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda number: night(*verified(), *verified(str(number))), range(4)))
    rows = rows_in(store_url)
    assert (len(rows["runs"]), len(rows["findings"]), len(rows["sightings"])) == (4, 5, 8)


def test_loading_late_or_twice_undoes_nothing_and_pruning_keeps_the_findings(night, store_url, monkeypatch):
    unstored = night(*verified(), no_store=True)
    night(*verified())
    night(recheck())
    in_process("store", "load", unstored.path, unstored.path)
    assert (len(rows_in(store_url)["runs"]), statuses()) == (3, ["fixed"])
    assert in_process("store", "prune", "--keep-days", 1) == "Pruned 0 runs.\n"
    monkeypatch.setattr(runs, "now_ms", lambda: int(time.time() + 2 * 86_400) * 1000)
    assert in_process("store", "prune", "--keep-days", 1) == "Pruned 3 runs.\n"
    assert (rows_in(store_url)["sightings"], statuses()) == ([], ["fixed"])


def test_the_migrations_give_the_schema_and_a_newer_store_is_refused(store_url):
    with Store.opened(store_url).writing() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
        connection.execute(sql.text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(InputError, match="newer swarm"):
        Store.opened(store_url)


def test_a_store_that_goes_away_mid_run_loses_nothing(postgres, out, monkeypatch):
    monkeypatch.setenv("SWARM_DATABASE_URL", url := postgres.new_database())
    with (audit := Audit(prepared(URL, out, database_url=url, no_store=False))).begun(None):
        postgres.stop()
        try:
            audit.finish(time.monotonic(), *verified(), RunEnded(ending=Ending(outcome="done")))
        finally:
            postgres.start()
    folder = RunFolder(out)
    assert (folder.summary["exitCode"], folder.summary["auditEvents"]) == (0, ["store_failed"])
    assert ("swarm store load" in folder.report, folder.holds(PASSWORD), statuses()) == (True, [], [])
    in_process("store", "load", out)
    assert statuses() == ["new"]


def test_a_store_behind_pgbouncer_in_transaction_mode_keeps_every_night(postgres, tmp_path):
    found = [event for number in range(8) for event in verified(str(number))]
    with postgres.pooled_database() as url:
        nights = [record(tmp_path / name, *found, database_url=url, no_store=False).summary for name in "ab"]
    assert [(night["auditEvents"], night["changes"]["known"]) for night in nights] == [([], 0), ([], 8)]


@pytest.mark.parametrize("store_url", ["sqlite"], indirect=True)
def test_a_held_lock_keeps_no_reader_waiting_in_silence(night, store_url, monkeypatch, caplog):
    night(*verified())
    store = Store(store_url)
    monkeypatch.setattr(database, "LOCK_SECONDS", 0.3)
    with store.turn("write"):
        assert statuses() == ["new"]
        with pytest.raises(InputError, match="another process has kept it locked"):
            in_process("findings", "mute", FINGERPRINT, "--reason", "x")
    with contextlib.closing(sqlite3.connect(store.name)) as other, ThreadPoolExecutor() as pool:
        other.execute("BEGIN EXCLUSIVE")
        with pytest.raises(InputError, match="another process has kept it locked"):
            statuses()
        monkeypatch.setattr(database, "LOCK_SECONDS", 60)
        caplog.clear()
        waiting = pool.submit(findings.kept_findings, store)
        eventually(lambda: f"Waiting for the store {store.name}" in caplog.text)
        other.rollback()
        assert len(waiting.result()) == 1


@pytest.mark.parametrize(
    "address",
    ["mysql://a:hush@h/d", "hush", "postgres://a:hush@127.0.0.1:1/d?password=hush", "postgres://a:x@hush@h/d"],
)
def test_a_bad_address_is_explained_without_its_password(address):
    with pytest.raises(InputError) as refusal:
        Store.opened(address)
    assert "hush" not in str(refusal.value)
