import json
import re
from xml.etree import ElementTree

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from swarm.api import InputError
from swarm.records.events import Deferred, Ending
from swarm.reports.markdown import as_text
from swarm.reports.summary import exit_code, meeting
from tests.support.command import in_process
from tests.support.folders import RunFolder
from tests.support.records import URL, ledger_of, recheck, record, replay, sighting, verified

MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])
HOSTILE = "<script>x</script> [a](javascript:b) ![i](u) `c` | *d* @ann\n# Heading \x1b[31m"


@given(st.text(alphabet="ab1 .)\n\\`*_[]()<>|~&#!+-=:/@"))
def test_any_text_stays_text_in_markdown(text):
    tokens = MARKDOWN.parse(f"- {as_text(text)}")
    assert {token.tag for token in tokens} <= {"ul", "li", "p", ""}
    assert sum(token.type == "list_item_open" for token in tokens) == 1
    assert {child.type for token in tokens for child in token.children or ()} <= {"text"}


def test_a_pages_text_stays_text_in_the_report(out):
    proven = sighting(text=HOSTILE)
    folder = record(
        out, proven, replay(proven), sighting("b", text=HOSTILE), Deferred(what=HOSTILE, where="/", reason="r")
    )
    html = MARKDOWN.render(folder.report)
    assert html.count("&lt;script&gt;x") == 4
    assert re.findall(r'<a href="(.*?)"', html) == [folder.findings[0]["repro_test"]]
    assert not re.search(r"<script|<img|<code|<em|@ann|\x1b|<h1>Heading", html)


def test_the_files_have_the_documented_shape(out):
    seen = sighting()
    folder = record(out, seen, sighting(persona="bob"), replay(seen), outcome="interrupted")
    wave = yaml.safe_load((out / "wave-1.yaml").read_text())
    fields = {
        "id",
        "severity",
        "persona",
        "location",
        "invariant_violated",
        "summary",
        "detail",
        "confidence",
        "evidence",
    }
    assert re.fullmatch(r"\d{8}-\d{6}-[0-9a-f]{4}", wave["run_id"])
    assert (wave["schema_version"], wave["wave"], wave["target"]) == (1, 1, {"surface": "web", "url": f"{URL}/"})
    assert [finding.keys() for finding in wave["findings"]] == [fields, fields]
    assert [(ref["reproduced_by"], ref["verified"]) for ref in wave["cross_refs"]] == [(["ann", "bob"], True)] * 2
    (finding,) = folder.findings
    assert finding.keys() >= fields | {"fingerprint", "verified", "personas", "locations", "repro_test"}
    assert finding["evidence"].keys() == {
        "screenshot",
        "dom_hash",
        "network_request",
        "repro_steps",
        "observed",
        "expected",
    }
    assert folder.summary.items() >= {
        "runId": wave["run_id"], "surface": "web", "target": f"{URL}/", "rounds": 1, "totalFindings": 1,
        "verifiedFindings": 1, "politeBreach": False, "nullsByRound": [-1], "auditEvents": [],
        "reportPath": str(out / "report.md"),
    }.items()  # fmt: skip
    assert folder.summary["issues"].items() >= {"issuesCreated": [], "skipped": "no tracker"}.items()


@pytest.mark.parametrize(
    ("outcome", "breach", "fail_on", "code"),
    [
        ("done", False, None, 0),
        ("done", False, "critical", 0),
        ("done", False, "major", 3),
        ("could_not_audit", False, "major", 4),
        ("could_not_audit", True, "major", 1),
        ("interrupted", False, "major", 130),
    ],
)
def test_exit_codes_and_their_ranks(outcome, breach, fail_on, code):
    proven = sighting(severity="major")
    findings = ledger_of(proven, replay(proven), sighting("unproven", severity="blocker")).findings()
    assert exit_code(Ending(outcome=outcome), breach, meeting(findings, ledger_of(fail_on=fail_on).started)) == code


def test_a_reused_folder_keeps_the_earlier_run(out):
    record(out, sighting())
    assert record(out).findings == []
    assert len(RunFolder(next(out.glob("earlier-*"))).findings) == 1


def test_a_users_own_file_is_never_overwritten(out):
    out.mkdir()
    (out / "report.md").write_text("mine")
    with pytest.raises(InputError, match="not from a run"):
        record(out)
    assert (out / "report.md").read_text() == "mine"


@pytest.mark.parametrize(("fail_on", "code"), [("major", 4), ("critical", 0)])
def test_a_run_does_not_pass_fail_on_for_lack_of_time_to_replay(out, fail_on, code):
    assert record(out, sighting(severity="major"), fail_on=fail_on).summary["exitCode"] == code


def test_a_run_that_had_no_time_to_check_a_page_is_not_clean(out):
    assert record(out, max_seconds=15).summary["status"] == "could_not_audit"


def test_an_alert_keeps_its_identity_until_its_finding_is_fixed_or_muted(tmp_path):
    def alerts(name, *events):
        folder = record(tmp_path / name, *events, no_store=False)
        (run,) = json.loads((folder.path / "findings.sarif").read_text())["runs"]
        return [
            (r["ruleId"], r["locations"], r["partialFingerprints"]["primaryLocationLineHash"]) for r in run["results"]
        ]

    first = alerts("1", *verified())
    assert first[0][1][0]["physicalLocation"]["region"] == {"startLine": 1}
    assert alerts("2", *verified(url=f"{URL}/elsewhere")) == alerts("3") == first
    assert alerts("4", recheck()) == []
    assert alerts("5", *verified()) == first
    in_process("findings", "mute", sighting().fingerprint, "--reason", "accepted")
    assert alerts("6", *verified()) == alerts("7") == []


def test_a_junit_failure_repeats_its_message_in_its_text(out):
    record(out, *verified(), outcome="could_not_audit")
    failure = ElementTree.parse(out / "junit.xml").find(".//failure")
    assert failure.text.splitlines()[0] == failure.get("message") == "major: It broke"
