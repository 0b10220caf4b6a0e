"""findings.sarif: the open findings, as SARIF 2.1.0."""

import re
from importlib.metadata import version
from typing import Any
from urllib.parse import quote

from swarm.findings.ledger import Ledger
from swarm.records.findings import Finding, Severity, Status
from swarm.records.run import Summary
from swarm.records.text import one_line

_LEVELS = dict(zip(Severity, ("error", "error", "error", "warning", "note"), strict=True))
_MAX_LOCATIONS = 10


def sarif(summary: Summary, ledger: Ledger, findings: list[Finding]) -> dict[str, Any]:
    """Code scanning ignores suppressions, and closes the alert of whatever is missing."""
    results = [_verified(summary, finding) for finding in findings if _is_an_alert(finding, ledger)]
    results += [
        _result(
            summary, name, known.invariant, known.severity, known.status, f"{known.summary}. Not confirmed in this run."
        )
        for name, known in ledger.unconfirmed().items()
        if not known.muted
    ]
    rules = [_rule(invariant) for invariant in sorted({result["ruleId"] for result in results})]
    invocation: dict[str, Any] = {"executionSuccessful": summary.status == "done", "exitCode": summary.exit_code}
    if summary.reason:
        invocation["toolExecutionNotifications"] = [{"level": "error", "message": _message(summary.reason)}]
    run = {
        "tool": {"driver": {"name": "swarm", "version": version("persona-swarm"), "rules": rules}},
        "automationDetails": {"id": f"swarm/{summary.name}/{summary.run_id}"},
        "invocations": [invocation],
        "results": results,
    }
    return {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}


def _is_an_alert(finding: Finding, ledger: Ledger) -> bool:
    return finding.verified and finding.status != "muted" and (finding.is_of_the_change or not ledger.started.base)


def _rule(invariant: str) -> dict[str, Any]:
    text = {"text": f"The app breaks the invariant {invariant}."}
    help_ = {"text": "The run's report has the steps, the pictures and a test that fails until this is fixed."}
    return {"id": invariant, "shortDescription": text, "fullDescription": text, "help": help_}


def _verified(summary: Summary, finding: Finding) -> dict[str, Any]:
    text = f"{finding.summary}. {finding.evidence.observed} At {', '.join(finding.locations[:3])}"
    result = _result(summary, finding.fingerprint, finding.invariant_violated, finding.severity, finding.status, text)
    urls, steps = finding.locations[:_MAX_LOCATIONS], finding.evidence.repro_steps
    result["properties"] |= {"urls": urls, "steps": steps, "test": finding.repro_test}
    return result


def _result(
    summary: Summary, fingerprint: str, invariant: str, severity: Severity, status: Status | None, text: str
) -> dict[str, Any]:
    # An alert goes by its path, which must be relative. The page where a defect is first seen changes nightly.
    place = {"artifactLocation": {"uri": quote(summary.name, safe="")}, "region": {"startLine": 1}}
    return {
        "ruleId": invariant,
        "level": _LEVELS[severity],
        "message": _message(text),
        "locations": [{"physicalLocation": place}],
        "partialFingerprints": {"swarm/v1": fingerprint, "primaryLocationLineHash": f"{fingerprint}:1"},
        "baselineState": "unchanged" if status == "known" else "new",
        "properties": {"severity": severity},
    }


def _message(text: str) -> dict[str, str]:
    # In SARIF's plain text, brackets make links and braces make placeholders.
    return {"text": re.sub(r"[{}]", r"\g<0>\g<0>", re.sub(r"[\\\[\]]", r"\\\g<0>", one_line(text, 2500)))}
