"""What a run says against its base: comment.md for a pull request, and the same in one line."""

from collections import Counter
from urllib.parse import quote

from swarm.findings.ledger import Ledger
from swarm.records.findings import Change, Finding
from swarm.records.run import Summary
from swarm.records.text import counted
from swarm.reports.markdown import Markup, template

LABELS: dict[Change | None, str] = {
    "regression": "regression",
    "difference": "difference",
    "added": "in what the change adds",
    "undecided": "undecided",
    None: "not tried on the base",
    "both": "on the base too",
    "first_look": "first looked at in this run",
}
# With these, a comment stays within GitHub's 65,536 characters.
_MOST_ROWS, _MOST_WITH_STEPS = 15, 5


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


def render_comment(summary: Summary, ledger: Ledger, findings: list[Finding]) -> str:
    verified = [f for f in findings if f.verified and f.fingerprint in ledger.causes]
    counting = [finding for finding in verified if finding.status != "muted"]
    return template("comment.md.j2").render(
        summary=summary,
        against=ledger.against_base,
        headline=describe_changes(verified, ledger),
        of_change={change: [f for f in counting if f.change == change] for change in LABELS},
        reasons={f.fingerprint: ledger.against_base.verdict(ledger.causes[f.fingerprint])[1] for f in counting},
        muted=len(verified) - len(counting),
        most=_MOST_ROWS,
        most_with_steps=_MOST_WITH_STEPS,
        marker=Markup(f"<!-- swarm:compare target={quote(summary.name, safe=':')} -->"),
    )
