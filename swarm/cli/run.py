"""`swarm run`."""

import os
import time
from pathlib import Path
from typing import Annotated, Any

import typer


def _valued(metavar: str, text: str) -> Any:
    # Values stay text here. Settings checks them, so that a flag, a variable and a file are held to one rule.
    return typer.Option(metavar=metavar, help=text, show_default=False)


def _switch(name: str, text: str) -> Any:
    return typer.Option(name, help=text, show_default=False)


Config = Annotated[Path | None, _valued("FILE", "The settings file. Default: swarm.yaml, if it is here")]
RpsCap = Annotated[str | None, _valued("N", "Most requests a second to any host, 1 to 1000. Default: 10")]
Out = Annotated[str | None, _valued("DIR", "The run folder. Default: .swarm/runs/<run id>")]
MaxSeconds = Annotated[str | None, _valued("S", "Bound on the whole run, start-up and report included.")]
Seed = Annotated[str | None, _valued("N", "Seed of the personas' choices. Default: random")]
Watch = Annotated[bool | None, _switch("--watch", "Show what each persona is doing.")]


def run(
    context: typer.Context,
    url: Annotated[str, typer.Argument(metavar="URL", help="Where the app starts.")],
    config: Config = None,
    out: Out = None,
    rounds: Annotated[str | None, _valued("N", "Rounds of exploring and replaying, 1 to 10. Default: 3")] = None,
    rps_cap: RpsCap = None,
    max_seconds: MaxSeconds = None,
    seed: Seed = None,
    persona: Annotated[str | None, _valued("A,B|FILE", "Built-in personas and persona files. Default: all")] = None,
    target: Annotated[str | None, _valued("auto|web", "The surface to audit.")] = None,
    fail_on: Annotated[str | None, _valued("SEVERITY", "Exit with 3 on a verified finding this bad or worse.")] = None,
    no_issues: Annotated[bool | None, _switch("--no-issues", "File nothing in a tracker.")] = None,
    read_only: Annotated[bool | None, _switch("--read-only", "Send nothing but reads and the login.")] = None,
    allow_destructive: Annotated[
        bool | None,
        _switch("--allow-destructive", "Also delete, edit the account in use, and write to third parties."),
    ] = None,
    watch: Watch = None,
    address: Annotated[str | None, _valued("HOST:PORT", "A Ray cluster to join. Default: a private Ray")] = None,
    seats: Annotated[str | None, _valued("N", "Personas per actor and browser. Default: 1, up to 12 personas")] = None,
) -> None:
    """Audit the app at URL. Personas submit forms, so use a staging app."""
    flags = {name: value for name, value in context.params.items() if name not in ("url", "config")}
    raise typer.Exit(audit(url, config, flags))


def audit(url: str, config: Path | None, flags: dict[str, Any]) -> int:
    began = time.monotonic()
    from swarm.api import _audit
    from swarm.cli.progress import Progress
    from swarm.rounds.prepare import prepare_run

    prepared = prepare_run(url, config, flags, os.environ)
    with Progress(prepared.settings.watch) as progress:
        summary = _audit(prepared, began, progress)
    progress.close(summary)
    return summary.exit_code
