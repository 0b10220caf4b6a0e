"""In words, how findings stand against the base, which is another build or else the earlier nights."""

from collections import Counter

from swarm.findings.ledger import Ledger
from swarm.records.findings import Change, Finding
from swarm.records.text import counted

LABELS: dict[Change | None, str] = {
    "regression": "regression",
    "difference": "difference",
    "added": "in what the change adds",
    "undecided": "undecided",
    None: "not tried on the base",
    "both": "on the base too",
    "first_look": "first looked at in this run",
}


def label_of(finding: Finding, ledger: Ledger) -> str:
    """Empty where there is nothing to set it against."""
    if not finding.verified or not (ledger.started.base or (ledger.remembered.nights and finding.change)):
        return ""
    return LABELS[finding.change]


def describe_changes(findings: list[Finding], ledger: Ledger) -> str:
    """Empty for a first night."""
    counts = Counter(label_of(finding, ledger) for finding in findings if finding.status != "muted")
    others = [
        counted(counts[label], label) if change == "difference" else f"{counts[label]} {label}"
        for change, label in LABELS.items()
        if change != "regression" and counts[label]
    ]
    if not (ledger.started.base or ledger.remembered.nights):
        return ""
    return ", ".join([counted(counts["regression"], "regression"), *others])
