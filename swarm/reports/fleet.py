"""One report for a fleet: for each app new findings, nothing new, or could not audit."""

from collections.abc import Sequence
from pathlib import Path
from typing import get_args

from pydantic import ValidationError

from swarm.findings.ledger import Ledger
from swarm.records.base import InputError
from swarm.records.fleet import CanaryResult, FleetSummary, News, TargetResult, TargetStatus
from swarm.records.run import ExitCode, Summary
from swarm.records.userfiles import read_bounded
from swarm.reports.folder import write_json, write_text
from swarm.reports.html import render_page
from swarm.reports.markdown import template
from swarm.reports.overview import Overview, is_fresh
from swarm.reports.summary import nights_until, warnings

FLEET = "fleet.json"
FLEET_FILES = (FLEET, "report.html", "report.md")
_MOST_NEWS = 8
_MAX_BYTES = 20 * 1024 * 1024
_WORST_FIRST = (ExitCode.BREACH, ExitCode.INTERRUPTED, ExitCode.COULD_NOT_AUDIT, ExitCode.FAIL_ON, ExitCode.DONE)


def result_of(folder: Path, ledger: Ledger, summary: Summary) -> TargetResult:
    overview = Overview(summary, ledger, ledger.findings())
    fresh = [
        News(**dict(finding))
        for finding in (*overview.behaviour, *overview.differences, *overview.looks)
        if is_fresh(finding)
    ]
    if summary.status != "done":
        # An earlier run that did not finish verified these, and no finished one has reported them.
        unreported = {name: k for name, k in ledger.unconfirmed().items() if k.status in ("new", "regressed")}
        fresh += [News(fingerprint=name, status=known.status, **dict(known)) for name, known in unreported.items()]
    fixed = [News(fingerprint=name, status="fixed", **dict(known)) for name, known in ledger.fixed().items()]
    harm = [f"swarm may have done harm: {text}" for text in summary.harm]
    thin = [summary.depth.describe()] * (summary.status == "done" and summary.depth.verdict == "thin")
    return TargetResult(
        name=summary.name,
        url=summary.target,
        folder=folder.name,
        status="could_not_audit" if summary.status != "done" else "new_findings" if fresh else "nothing_new",
        reason=summary.reason,
        exit_code=summary.exit_code,
        run_id=summary.run_id,
        report=f"{folder.name}/report.html" if summary.report_path else "",
        depth=summary.depth,
        steps=summary.coverage.steps,
        routes=len(summary.coverage.routes),
        changes=summary.changes,
        news=(*fresh[:_MOST_NEWS], *fixed[:_MOST_NEWS]),
        warnings=(*harm, *thin, *warnings(summary, ledger)),
        nights=nights_until(summary, ledger),
    )


def with_canaries(result: TargetResult, canaries: Sequence[CanaryResult]) -> TargetResult:
    codes = [ExitCode(result.exit_code), *(ExitCode(canary.exit_code) for canary in canaries)]
    status = "canary_failed" if result.status == "nothing_new" and any(codes[1:]) else result.status
    worst = min(codes, key=_WORST_FIRST.index)
    return result.model_copy(update={"canaries": tuple(canaries), "status": status, "exit_code": worst})


def fleet_summary(fleet_id: str, results: Sequence[TargetResult], at_best: ExitCode = ExitCode.DONE) -> FleetSummary:
    code = min((at_best, *(ExitCode(result.exit_code) for result in results)), key=_WORST_FIRST.index)
    return FleetSummary(fleet_id=fleet_id, exit_code=code, targets=tuple(results))


def write_fleet(folder: Path, fleet_id: str, results: Sequence[TargetResult]) -> FleetSummary:
    fleet = fleet_summary(fleet_id, results)
    targets = sorted(results, key=_urgency)
    write_json(folder / FLEET, fleet.model_dump(mode="json"))
    write_text(folder / "report.md", template("fleet.md.j2").render(fleet=fleet, targets=targets))
    write_text(
        folder / "report.html",
        render_page("fleet.html.j2", fleet=fleet, targets=targets, facets=list(map(_facets, targets))),
    )
    return fleet


def _urgency(result: TargetResult) -> tuple[int, int, str]:
    if result.has_new_findings:
        return 0, min((each.severity.rank for each in result.news if each.status != "fixed"), default=0), result.name
    return get_args(TargetStatus).index(result.status), 0, result.name


def _facets(result: TargetResult) -> dict[str, str]:
    """What the report's filters go by."""
    canaries = (text for canary in result.canaries for text in (canary.summary, *canary.findings))
    news = (f"{each.severity} {each.status} {each.summary}" for each in result.news)
    texts = (
        result.name,
        result.url,
        result.status.replace("_", " "),
        result.reason,
        *news,
        *canaries,
        *result.warnings,
    )
    return {"status": result.status + " new_findings" * result.has_new_findings, "text": " ".join(texts)}


def read_fleet(folder: Path) -> FleetSummary:
    try:
        return FleetSummary.model_validate_json(read_bounded(folder / FLEET, _MAX_BYTES))
    except ValidationError:
        raise InputError(f"{folder / FLEET} is damaged, or from a newer swarm. Run the fleet again.") from None
