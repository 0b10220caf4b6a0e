"""report.md."""

import re
from collections import defaultdict

import jinja2

from swarm.findings.ledger import Ledger
from swarm.records.findings import Finding, Severity
from swarm.records.run import Summary
from swarm.records.text import counted, one_line


def as_text(value: object) -> str:
    """Escapes what Markdown would turn into markup, a link, a mention or a table cell."""
    escaped = re.sub(r"[\\`*\[\]<>|~&$]|(?<!\w)_|_(?!\w)|^[#+=-]", r"\\\g<0>", one_line(str(value), 2500))
    return re.sub(r"(?<!\w)@(?=\w)", "@\u200b", escaped)


def render_report(summary: Summary, ledger: Ledger, findings: list[Finding]) -> str:
    # Everything is escaped on its way into the template, so no page's text can be forgotten.
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("swarm.reports", "."),
        finalize=as_text,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["counted"] = counted
    writes = defaultdict(list)
    for write in ledger.writes:
        writes[write.request].append(write.marks)
    return environment.get_template("report.md.j2").render(
        summary=summary,
        coverage=summary.coverage,
        ledger=ledger,
        severities=list(Severity),
        findings=findings,
        verified=[finding for finding in findings if finding.verified],
        unverified=[finding for finding in findings if not finding.verified],
        writes=sorted(writes.items()),
        notes=[note.text for note in ledger.notes.values() if note.kind != "loop_trap"],
    )
