"""`swarm report`."""

from typing import Annotated

from swarm.cli.options import Config, argument
from swarm.cli.store import open_store
from swarm.cli.terminal import out, plain
from swarm.records.base import InputError


def report(
    run: Annotated[str, argument("RUN", "A run or a fleet: its folder, its id, or `last`.")], config: Config = None
) -> None:
    """Build a run's or a fleet's reports again, from its journal."""
    from swarm.reports.fleet import FLEET
    from swarm.reports.folder import write_reports
    from swarm.reports.journal import EVENTS, Journal
    from swarm.rounds.audit import find_folder, in_use
    from swarm.rounds.fleet import FLEETS, rebuild_fleet
    from swarm.rounds.prepare import RUNS
    from swarm.store.runs import folder_of

    folder = find_folder(run, None, RUNS, EVENTS) or find_folder(run, None, FLEETS, FLEET)
    if not (folder := folder or folder_of(open_store(config), run)):
        raise InputError(f"There is no run {run} here or in the store. Give its folder, or its id.")
    with in_use(folder):
        if (folder / FLEET).exists():
            rebuild_fleet(folder)
        else:
            write_reports(folder, Journal(folder).read_ledger())
    out.print(plain(f"Report: {folder / 'report.html'}", limit=1000))
