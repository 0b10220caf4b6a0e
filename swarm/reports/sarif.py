"""findings.sarif: the verified findings, as SARIF 2.1.0."""

import re
from importlib.metadata import version
from typing import Any
from urllib.parse import quote, urlsplit

from swarm.records.findings import Finding, Severity
from swarm.records.run import Summary
from swarm.records.text import one_line

_LEVELS = dict(zip(Severity, ("error", "error", "error", "warning", "note"), strict=True))
_MAX_LOCATIONS = 10


def sarif(summary: Summary, findings: list[Finding]) -> dict[str, Any]:
    verified = [finding for finding in findings if finding.verified]
    rules = [{"id": invariant} for invariant in sorted({finding.invariant_violated for finding in verified})]
    invocation: dict[str, Any] = {"executionSuccessful": summary.status == "done", "exitCode": summary.exit_code}
    if summary.reason:
        invocation["toolExecutionNotifications"] = [{"level": "error", "message": _message(summary.reason)}]
    run = {
        "tool": {"driver": {"name": "swarm", "version": version("persona-swarm"), "rules": rules}},
        "automationDetails": {"id": f"swarm/{summary.name}/{summary.run_id}"},
        "invocations": [invocation],
        "results": list(map(_result, verified)),
    }
    return {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}


def _result(finding: Finding) -> dict[str, Any]:
    # Code scanning refuses a location that is not relative to the repository, so the whole URLs are properties.
    paths = dict.fromkeys(quote(urlsplit(url).path.lstrip("/")) or "." for url in finding.locations[:_MAX_LOCATIONS])
    return {
        "ruleId": finding.invariant_violated,
        "level": _LEVELS[finding.severity],
        "message": _message(f"{finding.summary}. {finding.evidence.observed}"),
        "locations": [{"physicalLocation": {"artifactLocation": {"uri": path}}} for path in paths],
        "partialFingerprints": {"swarm/v1": finding.fingerprint},
        "baselineState": "unchanged" if finding.status in ("known", "muted") else "new",
        "suppressions": [{"kind": "external"}] * (finding.status == "muted"),
        "properties": {
            "severity": finding.severity,
            "urls": finding.locations[:_MAX_LOCATIONS],
            "steps": finding.evidence.repro_steps,
            "test": finding.repro_test,
        },
    }


def _message(text: str) -> dict[str, str]:
    # In SARIF's plain text, brackets make links and braces make placeholders.
    return {"text": re.sub(r"[{}]", r"\g<0>\g<0>", re.sub(r"[\\\[\]]", r"\\\g<0>", one_line(text, 2500)))}
