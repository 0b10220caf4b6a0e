"""What an earlier release wrote still opens, with nothing lost."""

import json

import pytest

from swarm.store.database import Store
from swarm.store.runs import recall
from tests.support.command import in_process
from tests.support.folders import RunFolder
from tests.support.records import URL, collection, law, law_sighting, modelled, record, replay
from tests.support.released import FIXTURES, MUTED, released_copy


@pytest.fixture
def released(tmp_path, monkeypatch):
    copy = released_copy(tmp_path / "released")
    monkeypatch.setenv("SWARM_DATABASE_URL", copy.database_url)
    return copy


def as_released(name):
    findings = json.loads((FIXTURES / name / "findings.json").read_text())["findings"]
    return {finding["fingerprint"]: finding for finding in findings if finding["verified"]}


def listed(name):
    kept = json.loads(in_process("findings", "list", "--json", "--target", name))
    return {each["finding"]["fingerprint"]: each["status"] for each in kept}


def test_its_store_keeps_every_finding_its_steps_and_the_mute(released):
    assert listed("planner") == dict.fromkeys(as_released("planner"), "new")
    assert listed("shop") == dict.fromkeys(as_released("shop"), "new") | {MUTED: "muted"}
    assert "leaves out the deposit" in in_process("findings", "show", MUTED)
    memory = recall(Store.opened(released.database_url), "shop", f"{URL}/")
    assert {proven.sighting.fingerprint for proven in memory.proofs} == as_released("shop").keys()
    assert all(proven.replay.plan[0].value.startswith(URL) for proven in memory.proofs)
    assert (bool(memory.remembered.known[MUTED].muted), memory.map.controls_seen, memory.app) == (True, 62, None)


@pytest.mark.parametrize("name", ["shop", "planner"])
def test_its_run_folders_give_the_same_reports(released, name):
    path = getattr(released, name)
    before = json.loads((path / "summary.json").read_text())
    in_process("report", path)
    folder = RunFolder(path)
    for key in ("runId", "status", "exitCode", "totalFindings", "verifiedFindings", "changes", "nullsByRound"):
        assert folder.summary[key] == before[key]
    assert folder.summary["coverage"].items() >= before["coverage"].items()
    assert {f["fingerprint"]: (f["summary"], f["repro_test"]) for f in folder.verified()} == {
        fingerprint: (f["summary"], f["repro_test"]) for fingerprint, f in as_released(name).items()
    }
    assert "data:image/jpeg" in (path / "report.html").read_text()


def test_its_run_folders_load_into_a_new_store_and_again_into_their_own(released, store_url, monkeypatch):
    before = listed("shop")
    in_process("store", "load", released.shop)
    assert listed("shop") == before
    monkeypatch.setenv("SWARM_DATABASE_URL", store_url)
    in_process("store", "load", released.shop, released.planner)
    for name in ("shop", "planner"):
        assert listed(name) == dict.fromkeys(as_released(name), "new")


def test_a_defect_with_a_new_fingerprint_stays_the_stored_finding_and_no_other_takes_it(released, tmp_path):
    def night(name, *sightings):
        events = [each for seen in sightings for each in (law("broken", of=seen), seen, replay(seen))]
        settings = {"name": "shop", "database_url": released.database_url, "no_store": False}
        return record(tmp_path / name, modelled(collection()), *events, **settings)

    before = listed("shop")
    first = night("1", law_sighting("Total", aliases=("0" * 16, MUTED)))
    assert [(f["fingerprint"], f["status"], f["verified"]) for f in first.findings] == [(MUTED, "muted", True)]
    assert first.summary["coverage"]["collections"][0]["laws"]["Round trip"]["findings"] == [MUTED]
    assert listed("shop") == before
    second = night("2", other := law_sighting("Tax", aliases=(MUTED,)), law_sighting("Total"))
    assert {f["fingerprint"]: f["status"] for f in second.findings} == {MUTED: "muted", other.fingerprint: "new"}
