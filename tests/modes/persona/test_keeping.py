"""The registry, sessions and code audits in both stores, and the files that audits come in."""

import json
from pathlib import Path

import pytest

from swarm.modes.persona import audit_file
from swarm.modes.persona.audit_file import read_audit
from swarm.modes.persona.repo import repo_name
from swarm.records.base import InputError
from swarm.records.correlation import AuditFinding
from swarm.store import audits, personas
from swarm.store.database import Store
from swarm.store.tables import audit_runs
from tests.support.sessions import URL, finding, report

REPO = audits.Repo("acme/shop")


def audit(store, run, *details, repo=REPO):
    common = {"run_id": run, "severity": "MEDIUM", "category": "", "primary_file": "pay.py"}
    found = [AuditFinding(id=f"{run}-{n}", detail_snapshot=detail, **common) for n, detail in enumerate(details)]
    audits.save_audit(store, run, repo, found)


def test_the_registry_keeps_its_history_and_storing_caps_a_verdict(store_url):
    store = Store.opened(store_url)
    assert personas.register(store, personas.Registered(name="Ann", app_url=URL, description="a buyer", notes="kept"))
    assert personas.save_session(store, report(), None) is None
    capped = personas.save_session(store, report(finding(severity="P1"), id="s2", at_ms=2), None)
    assert (capped.claimed, capped.stored, capped.blockers) == ("Ready for users", "Needs work", ("there is a P1",))
    assert not personas.register(store, personas.Registered(name="ANN", app_url=URL, description="l'acheteuse"))
    (ann,) = personas.roster(store, URL)
    assert (ann.description, ann.notes, ann.test_count, ann.last_verdict) == ("l'acheteuse", "kept", 2, "Needs work")
    assert [each.verdict for each in personas.sessions_at(store, URL)] == ["Needs work", "Ready for users"]


def test_correlation_from_no_audit_to_a_match(store_url):
    store, session = Store.opened(store_url), report(finding(), finding(element=""), finding(severity="P2"))

    def correlated(of=session, repo=REPO):
        return audits.correlate_session(store, of, repo).model_dump(exclude_defaults=True)

    assert correlated(repo=None) == {"attempted": False, "reason": "no-repo-identity"}
    assert correlated(report())["reason"] == "no-p0p1-findings"
    assert correlated(report(finding(observed=" ")))["reason"] == "p0p1-shape-mismatch"
    audit(store, "old", "payment button fails", repo=REPO._replace(commit="abc"))
    with store.writing() as connection:
        connection.execute(audit_runs.update().values(at_ms=0))
    assert correlated()["reason"] == "no-candidate-runs" and not audits.correlations_of(store, "s1")
    audit(store, "new", "something else entirely")
    assert correlated() == {"attempted": True, "candidates": 1, "missed": 1, "malformed": 1}
    assert correlated()["skippedExisting"] == 1
    assert correlated(repo=REPO._replace(commit="abc"))["route"] == 1
    (row,) = audits.correlations_of(store, "s1")
    assert (row.type, row.audit_finding_id) == ("severity_understated", "old-0")
    with pytest.raises(InputError, match="no audit finding"):
        audits.save_correlation(store, row.model_copy(update={"audit_finding_id": "typo"}))
    for number in range(7):
        audit(store, f"run{number}", *(f"defect {number} {n}" for n in range(5 * (number < 6))))
    assert len(audits.candidates(store, REPO)) == 25 and len(audits.hints(store, REPO)) == 20


def test_sarif_and_plain_json_say_the_same():
    place = {"physicalLocation": {"artifactLocation": {"uri": "src/caf%C3%A9.py"}}}
    results = [{"ruleId": "R1", "message": {"text": "Fails"}, "locations": [place]}, {"kind": "pass", "message": {}}]
    rules = [{"id": "R1", "defaultConfiguration": {"level": "error"}}]
    Path("a.sarif").write_text(json.dumps({"runs": [{"tool": {"driver": {"rules": rules}}, "results": results}]}))
    plain = {
        "Findings": [{"Severity": " high", "category": "R1", "primaryFile": "src/cafe\u0301.py", "detail": "Fails"}]
    }
    Path("a.json").write_text(json.dumps(plain), encoding="utf-8-sig")
    assert read_audit(Path("a.sarif"), "") == read_audit(Path("a.json"), "")
    assert read_audit(Path("a.json"), "")[1][0].primary_file == "src/café.py"
    assert repo_name("https://ann:token@git.example.test/Acme/shop.git/") == "acme/shop"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("[{,]", "line 1"),
        ('{"runs": [1]}', "not SARIF"),
        ("{}", "neither SARIF nor"),
        ('[{"severity": "dire", "detail": "x"}]', "finding 1: severity"),
        ("[1, 2, 3]", "limit of 2 findings"),
    ],
)
def test_a_bad_audit_file_is_explained(content, message, monkeypatch):
    monkeypatch.setattr(audit_file, "MAX_FINDINGS", 2)
    Path("a.json").write_text(content)
    with pytest.raises(InputError, match=message):
        read_audit(Path("a.json"), "")
