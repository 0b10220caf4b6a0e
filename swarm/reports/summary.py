"""summary.json, and the exit code."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from swarm.findings.laws import TURNED_OFF, access_by_role, collections_covered, rules_checked
from swarm.findings.ledger import Ledger
from swarm.gate.scope import THIRD_PARTY_WRITE
from swarm.records.events import Ending, RunStarted
from swarm.records.findings import Finding, Status
from swarm.records.focus import is_in_focus
from swarm.records.nights import Night
from swarm.records.run import Changes, Coverage, Depth, ExitCode, Issues, Summary, Usage
from swarm.records.urls import route_of
from swarm.reports.depth import judge_depth

_AUDIT_EVENTS = (
    "budget_exhausted", "round_threw", "persona_lost", "session_lost", "check_failed", "login_wall", "store_failed",
    "filing_failed", "model_failed", "harm",
)  # fmt: skip
_CUT_OFF = Ending(outcome="interrupted", reason="The run was cut off. Continue it with --resume.")


def exit_code(ending: Ending, breach: bool, failing: list[Finding]) -> ExitCode:
    if breach:
        return ExitCode.BREACH
    if ending.outcome != "done":
        return ExitCode.INTERRUPTED if ending.outcome == "interrupted" else ExitCode.COULD_NOT_AUDIT
    return ExitCode.FAIL_ON if any(finding.verified for finding in failing) else ExitCode.DONE


def meeting(findings: list[Finding], started: RunStarted) -> list[Finding]:
    """Those that fail the run if they are verified."""
    fail_on = started.fail_on
    return [f for f in findings if fail_on and f.severity.rank <= fail_on.rank and not is_excused(f, started)]


def is_excused(finding: Finding, started: RunStarted) -> bool:
    """It fails no gate, however bad it is."""
    if finding.status in _excused(started.only_new):
        return True
    if not finding.verified:
        return False
    if started.only_regressions:
        return finding.change != "regression"
    return bool(started.base) and not finding.is_of_the_change


def _lacked_the_base(ledger: Ledger, findings: list[Finding]) -> bool:
    started = ledger.started
    untried = (f for f in findings if f.verified and not f.change and f.status != "muted")
    return bool(started.base) and any(started.fail_on and f.severity.rank <= started.fail_on.rank for f in untried)


def _excused(only_new: bool) -> tuple[Status, ...]:
    return ("muted", "known") if only_new else ("muted",)


def _lacked_time(finding: Finding) -> bool:
    return finding.proof == "not_attempted" and not finding.opinion


def _why_no_pass(ledger: Ledger, findings: list[Finding], failing: list[Finding]) -> str | None:
    """A run must not look clean, or pass --fail-on, only because it hardly happened."""
    started = ledger.started
    unreplayed = any(map(_lacked_time, failing)) or any(
        started.fail_on
        and known.severity.rank <= started.fail_on.rank
        and known.status not in _excused(started.only_new)
        for fingerprint, known in ledger.unconfirmed().items()
        if fingerprint not in ledger.rechecks
    )
    would_pass = not any(finding.verified for finding in failing)
    if started.fail_on and would_pass and (depth := judge_depth(ledger)).too_thin:
        return f"The run was too thin to pass --fail-on. {depth.cause} {depth.remedy}".strip()
    if unreplayed and would_pass:
        return "Time ran out before a finding that would meet --fail-on was replayed. Raise --max-seconds."
    if would_pass and _lacked_the_base(ledger, findings):
        return "Time ran out before a finding that would meet --fail-on was tried on the base. Raise --max-seconds."
    if started.base and would_pass and not ledger.against_base.pages:
        return "No page was compared with the base. Check both addresses, and raise --max-seconds."
    unchecked = [rule for rule in rules_checked(ledger) if rule.outcome == "not checked" and rule.kind != "check"]
    unchecked = [rule for rule in unchecked if rule.reason != TURNED_OFF and rule.kind != "taught"]
    if started.fail_on and would_pass and unchecked and not started.read_only:
        return f'--fail-on cannot pass, since "{unchecked[0].name}" was not checked: {unchecked[0].reason}.'
    seen = any(not finding.opinion for finding in findings)
    checked_nothing = not (seen or ledger.checked or any(kind == "check_failed" for kind, _ in ledger.notes))
    if ledger.survey.surface == "api" and checked_nothing:
        return "No operation of the API accepted a request. Check `login`, the base URL and --max-seconds."
    if started.max_seconds and checked_nothing:
        return "Time ran out before any page was checked. Raise --max-seconds."
    return None


def ending_of(ledger: Ledger, findings: list[Finding]) -> Ending:
    ending = ledger.ended.ending if ledger.ended else _CUT_OFF
    failing = meeting(findings, ledger.started)
    reason = _why_no_pass(ledger, findings, failing) if ending.outcome == "done" else None
    return Ending(outcome="could_not_audit", reason=reason) if reason else ending


def depth_of(ledger: Ledger, ending: Ending) -> Depth:
    has_ended = ledger.ended and ledger.ended.ending.outcome == "done"
    if has_ended and ((depth := judge_depth(ledger)).verdict == "thin" or ending.outcome == "done"):
        return depth
    if ending.outcome == "interrupted":
        return Depth(verdict="thin", cause="The run was interrupted.", remedy="Continue it with --resume.")
    return Depth(verdict="thin", cause=ending.reason, too_thin=True)


def _changes(ledger: Ledger, findings: list[Finding]) -> Changes:
    statuses: Counter[str] = Counter(f.status for f in findings if f.verified and f.status)
    statuses.update(known.status for known in ledger.unconfirmed().values())
    return Changes(**statuses, fixed=len(ledger.fixed()))


def _issues(ledger: Ledger, ending: Ending) -> Issues:
    notes = [note.text for note in ledger.notes.values() if note.kind in ("filing_failed", "filing_capped")]
    urls = {
        f"issues_{did}": tuple(filed.issue.url for filed in ledger.filed if filed.did == did)
        for did in ("created", "commented", "closed", "reopened")
    }
    unfinished = "" if ending.outcome == "done" else "the audit did not finish"
    return Issues(**urls, skipped=ledger.started.no_filing or unfinished or " ".join(notes))


def summarise(folder: Path, ledger: Ledger, findings: list[Finding]) -> Summary:
    started, breach = ledger.started, bool(ledger.breaches())
    as_it_ended = ledger.ended.ending if ledger.ended else _CUT_OFF
    ending = ending_of(ledger, findings)
    failing = meeting(findings, started)
    noted = {kind for kind, _ in ledger.notes}
    if as_it_ended.outcome == "done" and any(map(_lacked_time, findings)):
        noted.add("budget_exhausted")
    return Summary(
        run_id=started.run_id,
        surface=ledger.survey.surface,
        target=started.url,
        base=started.base,
        name=started.name,
        build=started.build,
        status=ending.outcome,
        reason=ending.reason,
        exit_code=exit_code(ending, breach, failing),
        seed=started.seed,
        seconds=round(ledger.ended.seconds if ledger.ended else 0, 1),
        rps_cap=started.rps_cap,
        usage=Usage.of(ledger.asked),
        changes=_changes(ledger, findings),
        rounds=ledger.round,
        total_findings=len(findings),
        verified_findings=sum(finding.verified for finding in findings),
        polite_breach=breach,
        nulls_by_round=tuple(ledger.rounds[n].nulls if n in ledger.rounds else -1 for n in range(1, ledger.round + 1)),
        audit_events=("polite_rate_breach",) * breach + tuple(kind for kind in _AUDIT_EVENTS if kind in noted),
        report_path=str(folder / "report.md"),
        issues=_issues(ledger, as_it_ended),
        depth=depth_of(ledger, ending),
        harm=tuple(text for kind, text in ledger.notes if kind == "harm"),
        rules=rules_checked(ledger),
        access=access_by_role(ledger),
        coverage=Coverage(
            routes=tuple(sorted(ledger.routes)),
            routes_not_reached=tuple(
                r for r in (*ledger.map.unreached, *ledger.survey.operations) if r not in ledger.routes
            ),
            controls_seen=ledger.map.controls_seen,
            controls_tried=ledger.map.controls_tried,
            steps=ledger.steps.total(),
            failed_steps=ledger.failed_steps,
            forms_saved=sum(write.from_form for write in ledger.writes),
            deferred=len(ledger.deferred),
            requests_sent=ledger.requests["sent"],
            requests_cached=ledger.requests["cached"],
            peak_rps=ledger.peaks(),
            collections=collections_covered(ledger),
            not_worked=tuple(text for kind, text in ledger.notes if kind == "not_worked"),
        ),
    )


def nights_until(summary: Summary, ledger: Ledger) -> tuple[Night, ...]:
    tonight = Night(
        **ledger.started.model_dump(include={"run_id", "at_ms", "build"}),
        status=summary.status,
        verified=summary.verified_findings,
        new=summary.changes.new + summary.changes.regressed,
        fixed=summary.changes.fixed,
    )
    return (*ledger.remembered.nights, tonight)


def warnings(summary: Summary, ledger: Ledger) -> Iterator[str]:
    """Signs that the run did much less than its user thinks."""
    for note in ledger.notes.values():
        if note.kind == "login_wall" and note.text != summary.depth.cause:
            yield f"{note.text} See `login` in swarm.yaml."
        elif note.kind in ("store_failed", "filing_failed", "filing_capped", "polite_rate_breach", "model_failed"):
            yield note.text
        elif note.kind == "surface_left_out" and (summary.surface != "web" or "target" in ledger.started.flags):
            yield f"{note.text} See --target."
    reached = [*ledger.routes, *(name for each in summary.coverage.collections for name in (each.name, each.route))]
    for entry in ledger.started.flags.get("focus", ()):
        if not is_in_focus([entry, route_of(entry)], *reached):
            yield f"--focus {entry} matches no route or collection that the run reached. See `swarm map`."
    if hosts := {request.split()[1] for reason, request in ledger.refused if reason == THIRD_PARTY_WRITE}:
        named = ", ".join(sorted(hosts))
        yield f"Writes to {named} were refused. If that is the app's own API, add it to allowed_hosts."
