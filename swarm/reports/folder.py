"""Writes a run folder's reports from its ledger alone, so that they can be built again at any time."""

import json
from pathlib import Path
from typing import Any

import yaml

from swarm.findings.ledger import Ledger
from swarm.proof.export import exported
from swarm.records.run import Summary
from swarm.reports.comment import render_comment
from swarm.reports.html import render_html
from swarm.reports.issue import drafts
from swarm.reports.junit import render_junit
from swarm.reports.markdown import render_report
from swarm.reports.overlap import overlaps
from swarm.reports.sarif import sarif
from swarm.reports.summary import summarise
from swarm.reports.waves import wave


def write_reports(folder: Path, ledger: Ledger) -> Summary:
    for number in range(1, ledger.round + 1):
        if number not in ledger.rounds or not (folder / f"wave-{number}.yaml").exists():
            write_wave(folder, ledger, number)
    findings, tests = [], {}
    for finding in ledger.findings():
        name = None
        if test := exported(ledger, finding.fingerprint):
            name = f"repro/test_{finding.invariant_violated}_{finding.fingerprint}.py"
            tests[finding.fingerprint] = test
            write_text(folder / name, test)
        findings.append(finding.model_copy(update={"repro_test": name}))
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


def write_wave(folder: Path, ledger: Ledger, number: int) -> None:
    text = yaml.dump(wave(ledger, number), Dumper=yaml.CSafeDumper, sort_keys=False, allow_unicode=True)
    write_text(folder / f"wave-{number}.yaml", text)


def write_json(path: Path, content: Any) -> None:
    write_text(path, json.dumps(content, indent=2) + "\n")


def write_text(path: Path, text: str) -> None:
    """A reader sees the old file or the new one, whenever the writer is killed."""
    path.parent.mkdir(parents=True, exist_ok=True)
    (unfinished := path.with_name(f".{path.name}.part")).write_text(text, encoding="utf-8")
    unfinished.replace(path)
