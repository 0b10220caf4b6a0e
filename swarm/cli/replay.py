"""`swarm replay`."""

import asyncio
import os
from collections import Counter
from pathlib import Path
from typing import Annotated

import typer
from rich.text import Text

from swarm.cli.options import Address, Config, RpsCap, argument, valued
from swarm.cli.terminal import complain, out, plain
from swarm.records.base import CouldNotAudit, InputError

_STYLES = {"fixed": "green", "still failing": "red", "could not replay": "yellow"}


def replay(
    which: Annotated[str, argument("RUN", "A run: its folder, its id, or `last`.")],
    fingerprint: Annotated[str, argument("FINGERPRINT", "One finding, or the start of its fingerprint.")] = "",
    url: Annotated[str | None, valued("URL", "Where the app is now.", "--url")] = None,
    config: Config = None,
    rps_cap: RpsCap = None,
    address: Address = None,
) -> None:
    """Replay a run's verified findings. Exit 0: all fixed; 1: some still fail; 4: could not replay."""
    from swarm.api import _limiter
    from swarm.modes.openapi.worker import ApiWorker
    from swarm.modes.replay import replay_all
    from swarm.records.run import Proven
    from swarm.reports.journal import EVENTS, Journal
    from swarm.rounds.audit import find_folder
    from swarm.rounds.detect import as_surveyed
    from swarm.rounds.prepare import RUNS, prepare_run, with_own_rules

    run_dir = find_folder(which, None, RUNS, EVENTS) or Path(which)
    ledger = Journal(run_dir).read_ledger()
    started, prefix = ledger.started, fingerprint.strip().lower()
    causes = [cause for cause in ledger.causes.values() if cause.verified and cause.fingerprint.startswith(prefix)]
    if prefix and not causes:
        raise InputError(f"No verified finding in {run_dir} has the fingerprint {fingerprint}. See findings.json.")
    flags = {"rps_cap": rps_cap, "address": address, "no_issues": True}
    run = as_surveyed(prepare_run(url or started.url, config, flags, os.environ), ledger.survey, started.url)
    run = with_own_rules(run)
    if started.logs_in and not run.credentials.given:
        raise InputError("That run was logged in, and no login is set here. Give its settings with --config.")
    worst_first = (cause.proven() for cause in sorted(causes, key=lambda cause: cause.severity.rank))
    proofs = [Proven(sighting=seen, replay=replayed).at(started.url, run.url) for seen, replayed in worst_first]
    states: Counter[str] = Counter()

    async def report() -> None:
        async for result in replay_all(run, limiter, proofs, ApiWorker):
            state, reason = result.state, result.reason
            states[state] += 1
            finding = ledger.causes[result.fingerprint].finding()
            line = f"{finding.fingerprint}  {finding.summary}" + (f" ({reason})" if reason else "")
            out.print(Text(f"{state:<17}", _STYLES[state]) + plain(line))

    try:
        with _limiter(run.settings.address) as limiter:
            asyncio.run(report())
    except CouldNotAudit as error:
        complain(str(error), "Could not replay")
        raise typer.Exit(1 if states["still failing"] else 4) from None
    out.print(", ".join(f"{states[state]} {state}" for state in _STYLES))
    raise typer.Exit(1 if states["still failing"] else 4 if states["could not replay"] else 0)
