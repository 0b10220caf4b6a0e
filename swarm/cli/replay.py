"""`swarm replay`."""

import asyncio
import os
from collections import Counter
from pathlib import Path
from typing import Annotated

import typer
from rich.text import Text

from swarm.cli.run import Config, RpsCap
from swarm.cli.terminal import complain, out, plain
from swarm.records.base import CouldNotAudit, InputError

_STYLES = {"fixed": "green", "still failing": "red", "could not replay": "yellow"}


def replay(
    run_dir: Annotated[Path, typer.Argument(metavar="RUN_DIR", help="A run folder.")],
    fingerprint: Annotated[
        str, typer.Argument(metavar="[FINGERPRINT]", help="One finding, or the start of its fingerprint.")
    ] = "",
    url: Annotated[str | None, typer.Option("--url", metavar="URL", help="Where the app is now.")] = None,
    config: Config = None,
    rps_cap: RpsCap = None,
) -> None:
    """Replay a run's verified findings. Exit 0: all fixed; 1: some still fail; 4: could not replay."""
    from swarm.reports.journal import read_ledger
    from swarm.rounds.prepare import prepare_run
    from swarm.rounds.recheck import recheck

    ledger = read_ledger(run_dir)
    started, prefix = ledger.started, fingerprint.strip().lower()
    causes = [cause for cause in ledger.causes.values() if cause.verified and cause.fingerprint.startswith(prefix)]
    if prefix and not causes:
        raise InputError(f"No verified finding in {run_dir} has the fingerprint {fingerprint}. See findings.json.")
    run = prepare_run(url or started.url, config, {"rps_cap": rps_cap}, os.environ)
    if started.logs_in and not run.credentials.given:
        raise InputError("That run was logged in, and no login is set here. Give its settings with --config.")
    states: Counter[str] = Counter()

    async def report() -> None:
        async for cause, state, reason in recheck(run, sorted(causes, key=lambda c: c.severity.rank), started.url):
            states[state] += 1
            line = f"{cause.fingerprint}  {cause.finding().summary}" + (f" ({reason})" if reason else "")
            out.print(Text(f"{state:<17}", _STYLES[state]) + plain(line))

    try:
        asyncio.run(report())
    except CouldNotAudit as error:
        complain(str(error), "Could not replay")
        raise typer.Exit(1 if states["still failing"] else 4) from None
    out.print(", ".join(f"{states[state]} {state}" for state in _STYLES))
    raise typer.Exit(1 if states["still failing"] else 4 if states["could not replay"] else 0)
