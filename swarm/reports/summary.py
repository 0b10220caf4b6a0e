"""summary.json, and the exit code."""

from swarm.findings.ledger import Ledger
from swarm.records.events import Ending
from swarm.records.findings import Finding, Severity
from swarm.records.run import Coverage, ExitCode, Issues, Run, Summary

_AUDIT_EVENTS = (
    "budget_exhausted",
    "round_threw",
    "persona_lost",
    "session_lost",
    "check_failed",
    "login_wall",
)


def exit_code(ending: Ending, breach: bool, findings: list[Finding], fail_on: Severity | None) -> ExitCode:
    if breach:
        return ExitCode.BREACH
    if ending.outcome != "done":
        return ExitCode.INTERRUPTED if ending.outcome == "interrupted" else ExitCode.COULD_NOT_AUDIT
    if fail_on and any(finding.verified and finding.severity.rank <= fail_on.rank for finding in findings):
        return ExitCode.FAIL_ON
    return ExitCode.DONE


def _why_no_pass(run: Run, ledger: Ledger, findings: list[Finding]) -> str | None:
    """A run must not look clean, or pass --fail-on, only because it ran out of time."""
    fail_on = run.settings.fail_on
    proofs = {finding.proof for finding in findings if fail_on and finding.severity.rank <= fail_on.rank}
    if "not_attempted" in proofs and "verified" not in proofs:
        return "Time ran out before a finding that would meet --fail-on was replayed. Raise --max-seconds."
    checked_nothing = not (findings or ledger.checked or any(kind == "check_failed" for kind, _ in ledger.notes))
    if run.settings.max_seconds and checked_nothing:
        return "Time ran out before any page was checked. Raise --max-seconds."
    return None


def summarise(run: Run, ledger: Ledger, findings: list[Finding], ending: Ending, seconds: float) -> Summary:
    breach = bool(ledger.breaches())
    noted = {kind for kind, _ in ledger.notes}
    if ending.outcome == "done" and any(finding.proof == "not_attempted" for finding in findings):
        noted.add("budget_exhausted")
    if ending.outcome == "done" and (reason := _why_no_pass(run, ledger, findings)):
        ending = Ending(outcome="could_not_audit", reason=reason)
    return Summary(
        run_id=run.id,
        target=ledger.started.url,
        name=ledger.started.name,
        status=ending.outcome,
        reason=ending.reason,
        exit_code=exit_code(ending, breach, findings, run.settings.fail_on),
        seed=run.seed,
        seconds=round(seconds, 1),
        rps_cap=run.settings.rps_cap,
        rounds=ledger.round,
        total_findings=len(findings),
        verified_findings=sum(finding.verified for finding in findings),
        polite_breach=breach,
        nulls_by_round=tuple(ledger.rounds[n].nulls if n in ledger.rounds else -1 for n in range(1, ledger.round + 1)),
        audit_events=("polite_rate_breach",) * breach + tuple(kind for kind in _AUDIT_EVENTS if kind in noted),
        report_path=str(run.folder / "report.md"),
        issues=Issues(skipped="--no-issues" if run.settings.no_issues else "no tracker"),
        coverage=Coverage(
            routes=tuple(sorted(ledger.routes)),
            routes_not_reached=tuple(route for route in ledger.map.unreached if route not in ledger.routes),
            controls_seen=ledger.map.controls_seen,
            controls_tried=ledger.map.controls_tried,
            steps=ledger.steps.total(),
            failed_steps=ledger.failed_steps,
            forms_saved=sum(write.from_form for write in ledger.writes),
            deferred=len(ledger.deferred),
            requests_sent=ledger.requests["sent"],
            requests_cached=ledger.requests["cached"],
            peak_rps=ledger.peaks(),
        ),
    )
