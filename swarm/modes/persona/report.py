"""The reports of sessions, pairs and history, as plain text."""

import datetime
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from swarm.findings.correlation import finding_hash
from swarm.findings.pairs import PairDiff
from swarm.findings.recurrence import recurring
from swarm.findings.verdict import worst
from swarm.records.correlation import Correlation, CorrelationSummary
from swarm.records.persona import DEVICES
from swarm.records.persona_session import SessionFinding, SessionReport, WorkRecord
from swarm.records.text import counted, day_of, indented_line, one_line
from swarm.store.audits import correlations_of
from swarm.store.database import Store, StoreFailed
from swarm.store.personas import Registered

_LABELS = {"P0": "BROKEN", "P1": "DEGRADED", "P2": "COSMETIC", "P3": "OBSERVATION"}
_RUNS_SHOWN = 3


class Correlated(NamedTuple):
    summary: CorrelationSummary | None
    rows: Sequence[Correlation]

    @classmethod
    def read(cls, store: Store, report: SessionReport, summary: CorrelationSummary | None) -> "Correlated":
        try:
            return cls(summary, correlations_of(store, report.id))
        except StoreFailed:
            return cls(summary, ())


def render_session(report: SessionReport, correlated: Correlated | None = None) -> str:
    brief, device = report.brief, DEVICES[report.brief.device]
    by = f" ({report.steps_by_model} by the model)" if report.steps else ""
    lines = [
        *_banner(report),
        "PERSONA TEST REPORT",
        f"Persona: {brief.name}" + (f" ({brief.description})" if brief.description != brief.name else ""),
        f"URL: {report.url}",
        f"Focus: {report.record.declared_focus}",
        f"Device: {brief.device} {device.width}×{device.height} ({brief.device_source})",
        f"Driver: {report.driver}, {counted(len(report.steps), 'step')}{by}, {report.seconds:.0f} s",
        f"Session: {report.id}",
        "",
        "FINDINGS",
        *(line for number, finding in enumerate(report.findings, 1) for line in _finding(number, finding)),
        *["None in what was reached."] * (not report.findings),
        "",
        *coverage(report.record),
        *(["", "LIMITS", *(f"- {limit}" for limit in report.limits)] if report.limits else ()),
        "",
        f"OVERALL: {report.verdict}",
        f"Reason: {report.reason}",
        *(["", *correlation_lines(report, correlated)] if correlated else ()),
        *(["", "DEBRIEF (written by the model)", *report.debrief.split("\n")] if report.debrief else ()),
    ]
    return _joined(lines)


def coverage(record: WorkRecord) -> list[str]:
    screens = list(dict.fromkeys(surface.path for surface in record.visited_surfaces))
    count, unchecked = record.step_count, ", ".join(record.lifecycle.unchecked)
    return [
        "COVERAGE",
        f"Reached: {counted(len(screens), 'unique screen')} in {count.completed}/{count.cap} steps"
        + (f": {', '.join(screens)}" if screens else ""),
        f"Loop ended: {record.terminal_reason}",
        f"Focus: {record.declared_focus}",
        f"Origin: {record.origin_policy_result}",
        f"Auth: {record.auth_state}",
        f"Lifecycle: {record.lifecycle.status}" + (f" (unchecked: {unchecked})" if unchecked else ""),
        "This session is not exhaustive: what it did not reach was not tested.",
    ]


def correlation_lines(report: SessionReport, correlated: Correlated) -> list[str]:
    lines = ["AUDIT CORRELATIONS"]
    for number, finding in enumerate(report.findings, 1):
        for row in (row for row in correlated.rows if row.finding_hash == finding_hash(finding)):
            how = "manual" if row.tier == "manual" else f"{row.tier} {row.score:.2f}"
            match = f" {row.audit_finding_id} ({how})" if row.audit_finding_id else ""
            lines.append(f"{number}. {row.type}{match}: [{finding.severity}] {one_line(finding.title)}")
    return lines + ([correlated.summary.model_dump_json()] if correlated.summary else [])


def render_pair(a: SessionReport, b: SessionReport, pair: PairDiff) -> str:
    classes = {
        "CONSENSUS": [f"{_brief(a.findings[i])} (A{i + 1}, B{j + 1})" for i, j in pair.consensus],
        "A-ONLY": [f"{_brief(a.findings[i])} (A{i + 1})" for i in pair.a_only],
        "B-ONLY": [f"{_brief(b.findings[j])} (B{j + 1})" for j in pair.b_only],
    }
    lines = ["PAIR DIFF", f"A: {a.brief.name} ({a.verdict})", f"B: {b.brief.name} ({b.verdict})"]
    for name, findings in classes.items():
        lines += [f"{name} ({len(findings)})", *(f"  {finding}" for finding in findings)]
    return _joined(
        [*lines, f"Overlap rate: {pair.rate:.4f} ({pair.reading})", f"OVERALL: {worst([a.verdict, b.verdict])}"]
    )


def render_roster(roster: Sequence[Registered]) -> str:
    several_apps = len({persona.app_url for persona in roster}) > 1
    rows = [["NAME", "LAST TESTED", "VERDICT", "SESSIONS", "URL" * several_apps]]
    for each in roster:
        tested = _moment(each.last_tested_at) if each.last_tested_at else "never"
        rows.append([each.name, tested, each.last_verdict or "-", str(each.test_count), each.app_url * several_apps])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    first = roster[0]
    why = "was tested longest ago" if first.last_tested_at else "has never been tested"
    table = ("  ".join(map(str.ljust, row, widths)) for row in rows)
    return _joined([*table, "", f"SUGGESTION: {first.name} {why} on {first.app_url}; test it next."])


def render_history(url: str, reports: Sequence[SessionReport]) -> str:
    lines = [f"HISTORY of {url}: {counted(len(reports), 'session')}", "", "LAST RUNS"]
    for report in reports[:_RUNS_SHOWN]:
        counts = ", ".join(f"{sum(f.severity == level for f in report.findings)} {level}" for level in _LABELS)
        lines.append(f"{_moment(report.at_ms)}  {report.id}  {report.brief.name}: {report.verdict} ({counts})")
    for title, found in (("RECURRING", recurring(reports)), ("PERSISTENT P0", recurring(reports, only_p0=True))):
        lines += ["", title, *["None."] * (not found)]
        for finding, sessions, first, last in found:
            lines.append(
                f"{_brief(finding)}: {sessions} sessions, first seen {day_of(first)}, last seen {day_of(last)}"
            )
    return _joined(lines)


def _banner(report: SessionReport) -> Iterator[str]:
    if report.driver == "degraded":
        yield f"[DEGRADED MODE] There is no browser, so only the start page's text was read. {report.trouble}"
        yield "Missing: scripts, clicks, typing, screenshots, the console and device emulation."
        yield "Interactive stages (plan, act, reflect, lifecycle, replay, debrief): not-run."
        yield from (f"Page text: {report.page_text}", "")
    elif report.trouble:
        yield from (f"[TOOL ERROR] {report.trouble} This report does not say that the app is sound.", "")


def _finding(number: int, finding: SessionFinding) -> Iterator[str]:
    facts = (
        f"{finding.standing}, confidence {finding.confidence:.2f}, step {finding.step}"
        + ", recurring" * finding.recurring
    )
    yield f"{number}. [{finding.severity} {_LABELS[finding.severity]}] {finding.title} ({facts})"
    yield f"   Element: {finding.element}"
    yield f"   Observed: {finding.observed}"
    yield f"   Fix: {finding.fix or 'none was offered'}"


def _brief(finding: SessionFinding) -> str:
    return f"[{finding.severity}] {finding.title}" + " (unverified opinion)" * (
        finding.standing == "unverified opinion"
    )


def _moment(at_ms: int) -> str:
    return f"{datetime.datetime.fromtimestamp(at_ms / 1000):%Y-%m-%d %H:%M}"


def _joined(lines: Iterable[str]) -> str:
    """No text from a page or a model can begin a line of its own, or hold a terminal's escape."""
    return "\n".join(indented_line(line, 10_000) for line in lines)
