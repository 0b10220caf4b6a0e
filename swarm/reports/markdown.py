"""Markdown in which a page's text stays text, and report.md."""

import functools
import re

import jinja2

from swarm.findings.laws import findings_of_laws
from swarm.findings.ledger import Ledger
from swarm.records.findings import Finding, Severity
from swarm.records.run import Summary
from swarm.records.text import counted, day_of, one_line
from swarm.reports.law_table import LawTable
from swarm.reports.overlap import Overlap
from swarm.reports.overview import Overview
from swarm.reports.writes import changes_by_record, writes_by_request

# Mentions, references to issues and merge requests, and our own marker.
_LIVE = re.compile(r"(?<!\w)@(?=[\w-])|[#!](?=\d)|\bGH-(?=\d)|swarm:(?=\S)", re.IGNORECASE)


class Markup(str):
    """Markdown of our own making."""


def defused(text: str) -> str:
    return _LIVE.sub("\\g<0>\u200b", text)


def as_text(value: object) -> str:
    """Escapes what Markdown would turn into markup, a link, a mention or a table cell."""
    if isinstance(value, Markup):
        return value
    return re.sub(r"[\\`*\[\]<>|~&$]|(?<!\w)_|_(?!\w)|^[#+=-]", r"\\\g<0>", defused(one_line(str(value), 2500)))


def as_step(step: str) -> str:
    """A shell line is set as code, so that it can be copied from the file too."""
    is_shell = re.match(r"curl |MADE=|ID_\d+=", step) and "`" not in step
    return Markup(f"`{defused(one_line(step, 2500))}`") if is_shell else step


@functools.cache
def template(name: str, package: str = "swarm.reports") -> jinja2.Template:
    # Everything is escaped on its way into the template, so no page's text can be forgotten.
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(package),
        finalize=as_text,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(counted=counted, day=day_of, step=as_step)
    return environment.get_template(name)


def limits_of(ledger: Ledger) -> list[str]:
    notes = [note.text for note in ledger.notes.values() if note.kind not in ("loop_trap", "harm")]
    return notes + [f"A request to {host} failed: {reason}." for host, reason in ledger.unreachable.items()]


def saved_and_read_back(ledger: Ledger) -> dict[str, tuple[str, ...]]:
    """The two pictures of each finding that breaks a law, or shows a difference from the base."""
    of_laws = findings_of_laws(ledger)
    causes = (c for name, c in ledger.causes.items() if name in of_laws or c.sightings[0].invariant == "same_as_base")
    films = {cause.fingerprint: cause.proven()[1].film for cause in causes if cause.verified}
    return {name: film for name, film in films.items() if len(film) == 2}


def render_report(summary: Summary, ledger: Ledger, findings: list[Finding], pairs: list[Overlap]) -> str:
    return template("report.md.j2").render(
        summary=summary,
        coverage=summary.coverage,
        ledger=ledger,
        answers=Overview(summary, ledger, findings).answers,
        severities=list(Severity),
        findings=findings,
        verified=[finding for finding in findings if finding.verified],
        unverified=[finding for finding in findings if not finding.verified],
        writes=writes_by_request(ledger.writes),
        touched=changes_by_record(ledger.writes),
        limits=limits_of(ledger),
        pairs=pairs,
        table=LawTable(summary.coverage.collections),
        numbers={finding.fingerprint: number for number, finding in enumerate(findings, 1)},
        compared=saved_and_read_back(ledger),
    )
