"""Live progress and the closing summary."""

import time
from pathlib import Path
from types import TracebackType

from rich.cells import cell_len
from rich.console import Group, RenderableType
from rich.live import Live
from rich.spinner import Spinner
from rich.table import Table
from rich.text import Text

from swarm.cli.rule_tables import print_access, print_rules
from swarm.cli.terminal import complain, finding_row, out, plain
from swarm.findings.ledger import Ledger
from swarm.records import events
from swarm.records.findings import Finding, Severity, Violation
from swarm.records.run import ExitCode, Summary
from swarm.records.text import counted, one_line
from swarm.records.urls import short_url
from swarm.reports.law_table import LawTable
from swarm.reports.overview import Answer, Overview, by_severity, is_fresh
from swarm.reports.summary import warnings

_PHASES = {
    "compare": "comparing with the base",
    "recheck": "replaying what earlier runs found",
    "explore": "exploring",
    "verify": "replaying what was seen",
}
_WHY_NOT = {
    "flaky": "flaky",
    "not_reproduced": "did not show again",
    "could_not_replay": "could not be replayed",
    "not_attempted": "not replayed in time",
}
_HEARTBEAT_SECONDS = 10
_RECOUNT_SECONDS = 0.2
_MOST_LISTED = 10
_MOST_WATCHED = 24
_LONGEST_NAME = 30
_MOST_OF_THE_REST = 5
_TONES = {"bad": "bold red", "warn": "bold yellow", "good": "bold green", "plain": "bold"}


def _why_not(finding: Finding) -> str:
    return "only a model's opinion" if finding.opinion else _WHY_NOT.get(finding.proof, "rejected")


def _print_answer(answer: Answer) -> None:
    out.print(Text(f"\n{answer.question} ") + plain(answer.headline, _TONES[answer.tone]))
    for detail in answer.details:
        out.print(Text("  ") + plain(detail))


def _print_rows(rows: list[Text], most: int) -> None:
    for row in rows[:most]:
        out.print(Text("    ") + row)
    if len(rows) > most:
        out.print(f"    and {len(rows) - most} more in the report")


def _print_overview(overview: Overview, ledger: Ledger) -> None:
    def row(status: str, severity: str, text: str) -> Text:
        is_marked = overview.has_history or ledger.started.base
        label = Text(f"{status:<10} ", "dim" if status == "known" else "bold") if is_marked else Text()
        return label + finding_row(severity, text)

    broken, changed, trust = overview.answers
    _print_answer(broken._replace(details=[]))
    # What is new must not fall off the end of the list.
    behaviour = sorted(overview.behaviour, key=lambda finding: not (finding.is_of_the_change or is_fresh(finding)))
    _print_rows([row(overview.mark_of(f), f.severity, f.summary) for f in behaviour], _MOST_LISTED)
    if overview.unverified:
        out.print(f"  Seen but not verified: {by_severity(overview.unverified)}")
        doubts = [finding_row(f.severity, f.summary) + f" ({_why_not(f)})" for f in overview.doubtful]
        _print_rows(doubts, _MOST_OF_THE_REST)
    if overview.rules:
        out.print(f"  Accessibility and sizes: {by_severity(overview.looks)}")
        rules = [
            row(
                overview.mark_of_rule(each),
                each.severity,
                f"{each.title} ({each.rule}, {len(each.findings)})",
            )
            for each in overview.rules
        ]
        _print_rows(rules, _MOST_OF_THE_REST)
    if overview.still_open:
        out.print("  Still open, and not confirmed in this run")
        _print_rows([finding_row(each.severity, each.summary) for each in overview.still_open], _MOST_OF_THE_REST)
    if overview.muted:
        out.print(f"  {len(overview.muted)} muted")
    _print_answer(changed)
    _print_rows([row(overview.mark_of(f), f.severity, f.summary) for f in overview.differences], _MOST_LISTED)
    _print_rows([row("fixed", each.severity, each.summary) for each in ledger.fixed().values()], _MOST_OF_THE_REST)
    _print_answer(trust)


def _print_laws(table: LawTable) -> None:
    if not table.rows:
        return
    rows = table.by_interest().rows
    width = max(cell_len(one_line(row.name, _LONGEST_NAME)) for row in rows[:_MOST_LISTED])
    for row in rows[:_MOST_LISTED]:
        name = plain(row.name, limit=_LONGEST_NAME)
        name.align("left", width)
        counts = f"  {len(row.laws_that('held')):>2} held, {len(row.laws_that('not checked')):>2} not checked"
        broken = Text(f"; broken: {', '.join(laws)}", "red") if (laws := row.laws_that("broken")) else Text()
        refused = Text("".join(f"; its {kind} form was never accepted" for kind in row.forms_refused), "yellow")
        out.print(Text("    ") + name + counts + broken + refused)
    if len(rows) > _MOST_LISTED:
        out.print(f"    and {len(rows) - _MOST_LISTED} more in the report")
    if table.removed or table.left:
        out.print(f"    {table.describe_tidying()}")


class Progress:
    """A status line on a terminal, and plain lines when piped."""

    def __init__(self, watch: bool) -> None:
        self._watch = watch
        self._began = self._last_line = self._counted_at = time.monotonic()
        self._phase = "starting"
        self._counts = ""
        self._latest: dict[str, tuple[str, str, str]] = {}
        self._ledger: Ledger | None = None
        self._spinner = Spinner("dots")
        self._live = Live(console=out, get_renderable=self._status, transient=True, refresh_per_second=4)

    def __enter__(self) -> "Progress":
        if out.is_terminal:
            self._live.start()
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self._live.stop()

    def __call__(self, event: events.Event, ledger: Ledger) -> None:
        self._ledger = ledger
        match event:
            case events.RunStarted():
                who = counted(len(event.personas), "persona")
                pace = f"at most {counted(event.rps_cap, 'request')} a second"
                out.print(
                    plain(
                        f"Auditing {event.url} with {who}, {pace} (seed {event.seed})",
                        "bold",
                    )
                )
            case events.PhaseStarted():
                self._phase = f"round {event.round}, {event.phase}"
                self._line(plain(f"Round {event.round}: {_PHASES[event.phase]}"))
            case events.StepTaken():
                self._latest[event.persona] = (
                    str(ledger.steps[event.persona]),
                    short_url(event.url),
                    event.action,
                )
                if self._watch and not out.is_terminal:
                    self._line(plain(f"{event.persona}: {event.action}{' (failed)' if event.failure else ''}"))
            case events.Replayed(proof="verified", violation=violation) if violation:
                self._announce(ledger.aliases.replay(event).fingerprint, violation, ledger)
            case events.Restarted():
                self._line(plain(f"A {event.kind} actor was lost and replaced.", "yellow"))
            case events.Filed() if event.did != "nothing":
                self._line(plain(f"Issue {event.did}: {event.issue.url}"))
            case events.Noted(kind="harm"):
                self._line(plain(f"Harm: {event.text}", "bold red", 1000))
            case events.Noted(kind="session_lost" | "persona_lost" | "budget_exhausted" | "queued" | "reseated"):
                self._line(plain(event.text, "yellow"))
        if time.monotonic() - self._counted_at > _RECOUNT_SECONDS:
            self._counted_at, verified = time.monotonic(), sum(cause.verified for cause in ledger.causes.values())
            self._counts = (
                f"{counted(ledger.steps.total(), 'step')}, {counted(len(ledger.routes), 'route')}, "
                f"{counted(ledger.requests['sent'], 'request')}; {len(ledger.causes)} seen, {verified} verified"
            )
        if not out.is_terminal and time.monotonic() - self._last_line > _HEARTBEAT_SECONDS:
            self._line(plain(self._counts))

    def _announce(self, fingerprint: str, violation: Violation, ledger: Ledger) -> None:
        if not (cause := ledger.causes.get(fingerprint)):
            return
        is_first = sum(replay.proof == "verified" for replay in cause.replays) == 1
        severity = ledger.triage.severity_of(cause.subject.invariant, cause.subject.rule, violation.severity)
        status = ledger.status_of(cause)
        if is_first and severity.rank <= Severity.MAJOR.rank and status != "muted":
            mark = Text(f" ({status})", "dim") if status and ledger.remembered.nights else Text()
            self._line(Text("verified ", "green") + finding_row(severity, violation.summary) + mark)

    def close(self, summary: Summary) -> None:
        assert self._ledger
        findings = self._ledger.findings()
        verified = [finding for finding in findings if finding.verified]
        coverage = summary.coverage
        for harm in summary.harm:
            out.print(Text("\n") + plain(f"swarm may have done harm: {harm}", "bold red", 1000))
        if summary.status != "could_not_audit" or coverage.steps:
            headline = counted(summary.verified_findings, "verified finding")
            headline += f": {by_severity(verified)}" if verified else ""
            out.print()
            out.print(plain(headline if summary.status == "done" else f"Partial result, {headline}", "bold"))
            _print_overview(Overview(summary, self._ledger, findings), self._ledger)
            _print_laws(LawTable(coverage.collections))
            print_rules(summary.rules)
            print_access(summary.access)
            peak = max(coverage.peak_rps.values(), default=0)
            out.print(
                f"Sent {counted(coverage.requests_sent, 'request')} in {summary.seconds:.0f} s, at most {peak} in a "
                f"second (cap {summary.rps_cap}); {counted(coverage.deferred, 'action')} deferred"
            )
        if summary.usage.requests:
            out.print(f"Model: {summary.usage.describe()}")
        if summary.status == "done":
            out.print(plain(summary.depth.describe(), "yellow" if summary.depth.verdict == "thin" else "", 1000))
        for warning in warnings(summary, self._ledger):
            out.print(plain(warning, "yellow", 1000))
        if summary.report_path:
            out.print(plain(f"Report: {Path(summary.report_path).with_suffix('.html')} (and report.md)", limit=1000))
        if summary.polite_breach:
            complain("swarm exceeded its request cap; see polite_rate_cap in the report.", "Breach")
        if summary.status == "could_not_audit":
            complain(summary.reason, "Could not audit")
        elif summary.status == "interrupted":
            complain("the report is partial.", "Interrupted")
        elif summary.exit_code == ExitCode.FAIL_ON:
            complain("a verified finding meets --fail-on.", "Failed")

    def _line(self, text: Text) -> None:
        self._last_line = time.monotonic()
        out.print(Text(f"{self._last_line - self._began:4.0f}s ", "dim") + text)

    def _status(self) -> RenderableType:
        self._spinner.update(text=plain(f"{time.monotonic() - self._began:.0f}s  {self._phase}  {self._counts}"))
        if not self._watch:
            return self._spinner
        table = Table(box=None, expand=True, header_style="dim")
        table.add_column("Persona", no_wrap=True)
        table.add_column("Steps", justify="right")
        table.add_column("Page", no_wrap=True, ratio=2)
        table.add_column("Last action", no_wrap=True, ratio=3)
        for persona, cells in sorted(list(self._latest.copy().items())[-_MOST_WATCHED:]):
            table.add_row(plain(persona, "cyan"), *map(plain, cells))
        return Group(table, self._spinner)
