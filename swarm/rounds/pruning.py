"""Removes the folders of old runs. Only what swarm wrote goes: --out may be a folder that holds other things."""

import shutil
from collections.abc import Iterable
from pathlib import Path

import filelock

from swarm.records.base import InputError
from swarm.reports.fleet import FLEET, FLEET_FILES
from swarm.reports.journal import EVENTS, RUN_FILES, Journal
from swarm.rounds.audit import LOCK
from swarm.rounds.fleet import FLEETS
from swarm.rounds.prepare import RUNS


def remove_old_folders(stored: Iterable[Path], before_ms: int) -> int:
    """Looks at the stored runs' folders, and at those in the default places. Returns how many runs went."""
    folders = {each.absolute() for each in (*stored, *RUNS.glob("*"), *FLEETS.glob("*/*"))}
    earlier = [each for folder in folders for each in folder.glob("earlier-*")]
    removed = [folder for folder in (*earlier, *folders) if _remove_run(folder, before_ms)]
    for fleet in {folder.parent for folder in removed if (folder.parent / FLEET).exists()}:
        if not any(fleet.glob(f"*/{EVENTS}")):
            _remove(fleet, (*FLEET_FILES, ".issues-*"))
    return len(removed)


def _remove_run(folder: Path, before_ms: int) -> bool:
    try:
        # The folder may hold a newer run than the one that the store knows it for.
        is_old = Journal(folder).read_start().at_ms < before_ms
    except InputError:
        return False
    # The journal goes last, so that a removal that was cut short is taken up again.
    return is_old and _remove(folder, reversed(RUN_FILES))


def _remove(folder: Path, patterns: Iterable[str]) -> bool:
    """False if the folder is being written."""
    try:
        with filelock.FileLock(folder / LOCK, blocking=False):
            for path in [path for pattern in patterns for path in folder.glob(pattern)]:
                if path.is_dir() and not path.is_symlink():
                    shutil.rmtree(path)
                else:
                    path.unlink()
        (folder / LOCK).unlink(missing_ok=True)
        if not (any(folder.iterdir()) or folder.is_symlink()):
            folder.rmdir()
    except filelock.Timeout:
        return False
    except OSError as error:
        raise InputError(f"Cannot remove the run in {folder}: {error.strerror}. Remove it by hand.") from None
    return True
