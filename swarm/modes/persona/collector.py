"""The collector of a persona run. It turns what was sighted into each session's report, and diffs a pair's."""

from collections.abc import Iterator, Sequence

from swarm.checks.advice import advice_for
from swarm.explore.focus import shared_words
from swarm.findings.cause import Cause
from swarm.findings.ledger import Ledger
from swarm.findings.pairs import PairDiff
from swarm.findings.recurrence import compare, reportable
from swarm.findings.verdict import judge
from swarm.records.events import Sighted
from swarm.records.findings import Priority, Proof
from swarm.records.persona_session import PersonaSession, SessionFinding, SessionOrder, SessionReport
from swarm.records.text import MADE_UP
from swarm.records.urls import route_of, short_url
from swarm.reports.journal import Journal
from swarm.rounds.collector import Collector

# For what a check saw. These place a finding against the thresholds; they are no measured odds.
_CONFIDENCE: dict[Proof, float] = {
    "verified": 1.0, "flaky": 0.7, "not_attempted": 0.7, "could_not_replay": 0.6, "not_reproduced": 0.5
}  # fmt: skip
_LIMITS = ("model_failed", "check_failed", "page_cut", "frame_left_out", "session_lost", "polite_rate_breach")


class SessionCollector(Collector):
    async def report(
        self, url: str, sessions: Sequence[tuple[SessionOrder, PersonaSession]], earlier: Sequence[SessionReport]
    ) -> tuple[tuple[SessionReport, ...], PairDiff | None]:
        # Read anew, since only the journal is masked.
        ledger = Journal(self._run.folder).read_ledger()
        reports = []
        for (order, session), side in zip(sessions, ("-a", "-b") if len(sessions) > 1 else ("",), strict=True):
            seen = [*session.findings, *_findings(ledger, order, session)]
            whole = session.model_copy(update={"findings": reportable(seen, earlier)})
            verdict, _, reason = judge(whole.model_dump(mode="json"))
            report = SessionReport(
                **dict(whole),
                id=self._run.id + side,
                at_ms=ledger.started.at_ms,
                url=url,
                brief=order.brief,
                verdict=verdict,
                reason=reason,
                limits=tuple(self._limits(ledger, session, len(seen) - len(whole.findings))),
            )
            reports.append(report)
        return tuple(reports), compare(*(report.findings for report in reports)) if len(reports) > 1 else None

    def _limits(self, ledger: Ledger, session: PersonaSession, unsure: int) -> Iterator[str]:
        by_explorer = len(session.steps) - session.steps_by_model
        if session.steps and not session.steps_by_model:
            why = "The model gave no usable step" if self._run.settings.model else "No model is set"
            yield (
                f"{why}, so the explorer took every step, steered by the words of the focus. Not judged: whether "
                "the goal was reached, whether the app makes sense to this person, and the lifecycle checks."
            )
        elif by_explorer:
            yield f"The explorer took {by_explorer} of {len(session.steps)} steps, for want of a usable answer."
        if session.steps_by_model and session.record.terminal_reason == "step-budget-exhausted":
            yield f"The budget of {session.record.step_count.cap} steps ended the task, not the app. Raise --steps."
        if unsure:
            yield f"Findings left out for a confidence below 0.6: {unsure}. report.html has them."
        yield from (note.text for note in ledger.notes.values() if note.kind in _LIMITS)
        for item in list(ledger.deferred.values())[:10]:
            yield f"Deferred: {item.what} on {item.where} ({item.reason})."


def _findings(ledger: Ledger, order: SessionOrder, session: PersonaSession) -> Iterator[SessionFinding]:
    missing = {finding.url for finding in session.findings if finding.severity == "P0"}
    for cause in ledger.causes.values():
        own = [sighting for sighting in cause.sightings if sighting.id in session.sighted]
        if own and not cause.is_void and not (own[0].invariant == "no_broken_links" and own[0].url in missing):
            yield _finding(cause, cause.opinion if cause.opinion in own else own[0], order, session)


def _claim(seen: Sighted) -> str:
    """Two personas may quote the same words and assert different things, of which one was put to the proof."""
    view = seen.violation.opinion
    return MADE_UP.sub("", view.assertion.describe().lower()) if view and view.assertion else ""


def _finding(cause: Cause, seen: Sighted, order: SessionOrder, session: PersonaSession) -> SessionFinding:
    violation, view = seen.violation, seen.violation.opinion
    verified = cause.verified and _claim(seen) == _claim(cause.opinion or seen)
    severity: Priority = violation.severity.priority
    if seen.invariant == "no_console_errors":
        severity = min(severity, "P1")
    request = violation.request and f"{violation.request.method} {route_of(violation.request.url)}"
    step = session.sighted[seen.id]
    if session.steps and session.steps[-1].by == "model":
        # Where our guard or our budget ended the task, nothing shows that the app would have.
        gave_up = session.record.terminal_reason == "abandonment-threshold-hit"
        went_on = not view and session.steps[min(step, len(session.steps)) - 1].worked == "yes"
        in_the_way = gave_up and step >= len(session.steps) - 2 and not went_on
    else:
        in_the_way = bool(shared_words(order.brief.focus, short_url(seen.url), violation.summary))
    unproven = "unverified opinion" if view else "seen, not verified"
    return SessionFinding.model_validate(
        {
            "title": violation.summary,
            "element": (view.element or view.quote) if view else request or violation.element or route_of(seen.url),
            "observed": violation.observed,
            "expected": violation.expected,
            "fix": view.fix if view else advice_for(seen.invariant, violation),
            "severity": severity,
            "confidence": view.confidence if view else _CONFIDENCE[cause.finding().proof],
            "step": step,
            "url": seen.url,
            "fingerprint": cause.fingerprint,
            "opinion": bool(view),
            "standing": "verified" if verified else unproven,
            "prevented_task": severity == "P0" and in_the_way and (verified or not view),
        }
    )
