"""`swarm run`."""

import os
import time
from pathlib import Path
from typing import Annotated, Any

import typer

from swarm.cli import options
from swarm.cli.options import argument, valued
from swarm.records.base import InputError


def run(
    context: typer.Context,
    url: Annotated[str, argument("URL", "Where the app starts.")] = "",
    config: options.Config = None,
    out: options.Out = None,
    rounds: options.Rounds = None,
    rps_cap: options.RpsCap = None,
    max_seconds: options.MaxSeconds = None,
    seed: options.Seed = None,
    persona: Annotated[str | None, valued("A,B|FILE", "Built-in personas and persona files. Default: all")] = None,
    personas: Annotated[str | None, valued("N", "Sweep with N distinct personas, drawn from the chosen ones.")] = None,
    focus: options.Focus = None,
    target: Annotated[str | None, valued("SURFACE", "auto, web, api, native or all. Default: auto")] = None,
    build: Annotated[str | None, valued("ID", "The app's build, to record with the run.")] = None,
    model: options.ModelName = None,
    fail_on: options.FailOn = None,
    only_new: options.OnlyNew = None,
    only_regressions: options.OnlyRegressions = None,
    max_issues: options.MaxIssues = None,
    no_issues: options.NoIssues = None,
    no_store: options.NoStore = None,
    read_only: options.ReadOnly = None,
    allow_destructive: options.AllowDestructive = None,
    watch: options.Watch = None,
    address: options.Address = None,
    seats: Annotated[str | None, valued("N", "Personas per actor and browser. Default: 1, or 4 in a sweep")] = None,
    metrics_port: options.MetricsPort = None,
    metrics_host: options.MetricsHost = None,
    pushgateway: options.Pushgateway = None,
    resume: options.Resume = None,
) -> None:
    """Audit the app at URL. Personas submit forms, so use a staging app."""
    if not (url or resume):
        raise InputError("Give the app's address, as in: swarm run http://localhost:3000")
    raise typer.Exit(audit(url, config, options.flags_of(context, "url", "config", "resume"), resume))


def audit(url: str, config: Path | None, flags: dict[str, Any], resume: str | None = None, base: str = "") -> int:
    began = time.monotonic()
    from swarm.api import _audit
    from swarm.cli.progress import Progress
    from swarm.rounds.audit import Audit, resumed
    from swarm.rounds.prepare import prepare_comparison, prepare_run

    if resume:
        prepared = resumed(resume, url, config, flags, os.environ)
    elif base:
        prepared = Audit(prepare_comparison(base, url, config, flags, os.environ))
    else:
        prepared = Audit(prepare_run(url, config, flags, os.environ))
    with Progress(prepared.run.settings.watch) as progress:
        summary = _audit(prepared, began, progress)
    progress.close(summary)
    return summary.exit_code
