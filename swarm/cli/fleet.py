"""`swarm fleet`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.text import Text

from swarm.cli import options
from swarm.cli.options import argument, valued
from swarm.cli.terminal import complain, plain
from swarm.cli.terminal import out as terminal
from swarm.records.text import counted

if TYPE_CHECKING:
    from swarm.records.fleet import TargetResult

_STYLES = {"new_findings": "red", "canary_failed": "red", "nothing_new": "green", "could_not_audit": "yellow"}


def fleet(
    context: typer.Context,
    file: Annotated[Path, argument("FILE", "The fleet file: `defaults` and `targets`.")],
    out: Annotated[str | None, valued("DIR", "The fleet's folder. Default: .swarm/fleets/<id>")] = None,
    max_seconds: options.MaxSeconds = None,
    parallel: Annotated[str | None, valued("N", "Apps at a time. Default: half the cores, and at least 3")] = None,
    rounds: options.Rounds = None,
    rps_cap: options.RpsCap = None,
    seed: options.Seed = None,
    fail_on: options.FailOn = None,
    only_new: options.OnlyNew = None,
    only_regressions: options.OnlyRegressions = None,
    max_issues: options.MaxIssues = None,
    no_issues: options.NoIssues = None,
    no_store: options.NoStore = None,
    read_only: options.ReadOnly = None,
    model: options.ModelName = None,
    address: options.Address = None,
    metrics_port: options.MetricsPort = None,
    metrics_host: options.MetricsHost = None,
    pushgateway: options.Pushgateway = None,
    resume: options.Resume = None,
) -> None:
    """Audit many apps side by side, and say for each what is new."""
    from swarm.api import _audit_fleet, _fleet

    prepared = _fleet(file, options.flags_of(context, "file", "resume"), resume)
    terminal.print(plain(f"Auditing {counted(len(prepared.audits), 'app')} as fleet {prepared.id}", "bold"))
    summary = _audit_fleet(prepared, _show)
    terminal.print()
    terminal.print(plain(summary.describe(), "bold"))
    if prepared.failure:
        complain(prepared.failure, "No report")
    else:
        terminal.print(plain(f"Report: {prepared.folder / 'report.html'}", limit=1000))
    raise typer.Exit(summary.exit_code)


def _show(result: "TargetResult") -> None:
    about = result.reason or result.changes.describe() or "no findings"
    status = Text(f"{result.status.replace('_', ' '):<16}", _STYLES[result.status])
    terminal.print(status + plain(f"{result.name}: {about}", limit=500))
    for canary in result.canaries:
        terminal.print(Text(" " * 16) + plain(canary.summary, "red" if canary.exit_code else "", 1000))
    for warning in result.warnings:
        terminal.print(Text(" " * 16) + plain(warning, "yellow", 1000))
