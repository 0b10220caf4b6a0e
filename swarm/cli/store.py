"""`swarm store`."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from swarm.cli.options import Config, argument, switch
from swarm.cli.terminal import out, plain
from swarm.records.text import counted

if TYPE_CHECKING:
    from swarm.store.database import Store

app = typer.Typer(no_args_is_help=True, help="Load run folders into the store, and prune it.")


def open_store(config: Path | None) -> "Store":
    from swarm.records.config import load_settings
    from swarm.store.database import Store

    return Store.opened(load_settings(config, {}, os.environ).database_url)


@app.command()
def load(
    folders: Annotated[list[Path], argument("RUN_DIR...", "Run folders, or a fleet's.")], config: Config = None
) -> None:
    """Store runs that could not be stored when they ended. Loading one twice changes nothing."""
    from swarm.reports.fleet import FLEET
    from swarm.reports.journal import EVENTS, Journal
    from swarm.reports.summary import summarise
    from swarm.store.runs import save

    runs = [
        inner.absolute()
        for folder in folders
        for inner in ([each.parent for each in folder.glob(f"*/{EVENTS}")] if (folder / FLEET).exists() else [folder])
    ]
    runs.sort(key=lambda folder: Journal(folder).read_start().at_ms)
    store = open_store(config)
    for folder in runs:
        ledger = Journal(folder).read_ledger()
        save(store, ledger, summarise(folder, ledger, ledger.findings()), folder)
        out.print(plain(f"Stored run {ledger.started.run_id} of {ledger.started.name}"))


@app.command()
def prune(
    keep_days: Annotated[int, typer.Option(min=0, max=36_500, metavar="N", help="Keep the runs of this many days.")],
    folders: Annotated[bool, switch("--folders", "Also remove the folders of older runs and fleets.")] = False,
    config: Config = None,
) -> None:
    """Forget old runs. Findings, mutes and issue links stay."""
    from swarm.records.events import now_ms
    from swarm.rounds.pruning import remove_old_folders
    from swarm.store import runs

    store = open_store(config)
    if folders:
        removed = remove_old_folders(runs.folders_of_runs(store), now_ms() - keep_days * runs.DAY_MS)
        out.print(f"Removed {counted(removed, 'run folder')}.")
    out.print(f"Pruned {counted(runs.prune(store, keep_days), 'run')}.")
