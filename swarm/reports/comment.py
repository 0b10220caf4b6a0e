"""What a run says against its base: comment.md for a pull request."""

from urllib.parse import quote

from swarm.findings.ledger import Ledger
from swarm.records.findings import Finding
from swarm.records.run import Summary
from swarm.reports.changes import LABELS, describe_changes
from swarm.reports.markdown import Markup, template

# With these, a comment stays within GitHub's 65,536 characters.
_MOST_ROWS, _MOST_WITH_STEPS = 15, 5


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
