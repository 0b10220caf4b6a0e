"""A finding as the text of an issue."""

import re
from typing import NamedTuple
from urllib.parse import quote

from swarm.findings.ledger import Ledger
from swarm.proof.exported_files import ExportedTest, exported_test
from swarm.records.findings import Finding, Severity
from swarm.records.text import one_line
from swarm.reports.markdown import Markup, as_text, defused, template

# GitHub's limits, which are the tightest.
_MAX_TITLE, _MAX_BODY = 256, 65_536
_MAX_STEPS = 40
_LIVE_IN_CODE = re.compile(r"`(?=``)|<(?=!--)|(?<=swarm):|(?<!\n)@(?=\w)")


class Draft(NamedTuple):
    fingerprint: str
    severity: Severity
    title: str
    body: str

    @property
    def heading(self) -> str:
        return as_text(self.title)


def marker(target: str, fingerprint: str) -> str:
    # Quoted, so that no name can end the comment or pass for another target's.
    return f"<!-- swarm:testers-finding target={quote(target, safe=':')} fingerprint={fingerprint} -->"


def drafts(ledger: Ledger) -> list[Draft]:
    """What is worth an issue, worst first. A breach of the cap is our own fault, and no bug of the app."""
    return [
        _draft(ledger, finding)
        for finding in ledger.findings()
        if finding.verified and finding.severity.rank <= Severity.MAJOR.rank
        if finding.status != "muted" and finding.fingerprint in ledger.causes
        if finding.is_of_the_change or not ledger.started.base
    ]


def _draft(ledger: Ledger, finding: Finding) -> Draft:
    def body(test: ExportedTest | None, steps: tuple[str, ...]) -> str:
        return template("issue.md.j2").render(
            finding=finding,
            started=ledger.started,
            steps=steps,
            test=test and Markup(_fit_for_a_fence(test.code)),
            language=test and test.language,
            marker=Markup(marker(ledger.started.name, finding.fingerprint)),
        )

    steps = finding.evidence.repro_steps
    text = body(exported_test(ledger, finding.fingerprint), steps)
    if len(text) > _MAX_BODY:
        text = body(None, tuple(one_line(step, 300) for step in steps[-_MAX_STEPS:]))
    title = f"[finding] {one_line(finding.location, 120)} — {one_line(finding.summary, 60)}"
    # Some trackers render code spans in a title.
    return Draft(finding.fingerprint, finding.severity, defused(title).replace("`", "'")[:_MAX_TITLE], text)


def _fit_for_a_fence(test: str) -> str:
    """A page's text is in string literals alone, where an escape means the same."""
    return _LIVE_IN_CODE.sub(lambda live: f"\\x{ord(live[0]):02x}", test)
