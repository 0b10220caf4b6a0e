"""Writes a run folder's reports from its ledger alone, so that they can be built again at any time."""

import json
from pathlib import Path
from typing import Any

import yaml

from swarm.findings.laws import findings_of_laws
from swarm.findings.ledger import Ledger
from swarm.findings.order import OF_LOOKS
from swarm.proof.exported_files import exported_test, files_shared_by
from swarm.records.findings import Finding
from swarm.records.run import Summary
from swarm.reports.comment import render_comment
from swarm.reports.html import render_html
from swarm.reports.issue import drafts
from swarm.reports.junit import render_junit
from swarm.reports.markdown import render_report
from swarm.reports.overlap import overlaps
from swarm.reports.sarif import sarif
from swarm.reports.steps import steps_of
from swarm.reports.summary import summarise
from swarm.reports.trace import trace_of
from swarm.reports.waves import wave

_MOST_TRACES = 100


def write_reports(folder: Path, ledger: Ledger) -> Summary:
    for number in range(1, ledger.round + 1):
        if number not in ledger.rounds or not (folder / f"wave-{number}.yaml").exists():
            write_wave(folder, ledger, number)
    findings, tests, exported = [], {}, []
    for finding in ledger.findings():
        name = None
        if test := exported_test(ledger, finding.fingerprint):
            name, tests[finding.fingerprint] = test.path, test.code
            exported.append(test)
            write_text(folder / name, test.code)
        findings.append(finding.model_copy(update={"repro_test": name}))
    if any(test.language == "python" for test in exported):
        write_text(
            folder / "repro/pytest.ini", "# Keeps out the settings of a project that this folder lies in.\n[pytest]\n"
        )
    _write_traces(folder, ledger, findings)
    for path, text in files_shared_by(exported).items():
        write_text(folder / path, text)
    summary, pairs = summarise(folder, ledger, findings), overlaps(ledger)
    for draft in drafts(ledger) if ledger.started.no_filing == "no tracker" else ():
        write_text(folder / f"issues/{draft.fingerprint}.md", f"# {draft.heading}\n\n{draft.body}\n")
    listed = [finding.model_dump(mode="json") for finding in findings]
    write_json(folder / "findings.json", {"schema_version": 1, "findings": listed, "fixed": list(ledger.fixed())})
    write_json(folder / "pairs.json", {"schema_version": 1, "pairs": [pair.model_dump() for pair in pairs]})
    write_json(folder / "findings.sarif", sarif(summary, ledger, findings))
    write_text(folder / "junit.xml", render_junit(summary, ledger, findings))
    write_text(folder / "report.md", render_report(summary, ledger, findings, pairs))
    write_text(folder / "report.html", render_html(folder, summary, ledger, findings, tests, pairs))
    if ledger.started.base:
        write_text(folder / "comment.md", render_comment(summary, ledger, findings))
    write_json(folder / "summary.json", summary.model_dump(mode="json"))
    return summary


def _write_traces(folder: Path, ledger: Ledger, findings: list[Finding]) -> None:
    of_laws = findings_of_laws(ledger)
    of_behaviour = [f for f in findings if f.verified and f.invariant_violated not in OF_LOOKS]
    for finding in [f for f in of_behaviour if f.fingerprint in ledger.causes][:_MOST_TRACES]:
        sighting, replay = ledger.causes[finding.fingerprint].proven()
        steps = steps_of(finding, ledger, finding.fingerprint in of_laws)
        if any(step.picture for step in steps):
            trace = trace_of(folder, finding, steps, sighting.conditions.device, replay.at_ms)
            _write_bytes(folder / f"traces/{finding.fingerprint}.zip", trace)


def write_wave(folder: Path, ledger: Ledger, number: int) -> None:
    text = yaml.dump(wave(ledger, number), Dumper=yaml.CSafeDumper, sort_keys=False, allow_unicode=True)
    write_text(folder / f"wave-{number}.yaml", text)


def write_json(path: Path, content: Any) -> None:
    write_text(path, json.dumps(content, indent=2) + "\n")


def write_text(path: Path, text: str) -> None:
    _write_bytes(path, text.encode())


def _write_bytes(path: Path, content: bytes) -> None:
    """A reader sees the old file or the new one, whenever the writer is killed."""
    path.parent.mkdir(parents=True, exist_ok=True)
    (unfinished := path.with_name(f".{path.name}.part")).write_bytes(content)
    unfinished.replace(path)
