"""The page as each call left it, kept on disk under a hash. It outlasts the session."""

import re
import shutil
from pathlib import Path

from pydantic import ValidationError

from swarm.modes.scenario.envelope import Envelope, PageState
from swarm.records.base import InputError
from swarm.records.userfiles import read_bounded

STATES = Path(".swarm", "states")
HASH_LENGTH = 15
MOST_KEPT = 100
_PAGE_FILE = "page.json"
_MAX_PAGE_BYTES = 4 * 1024 * 1024


def keep(status_hash: str, page: PageState, files: dict[str, bytes]) -> dict[str, str]:
    """Returns the files' paths by name."""
    STATES.parent.mkdir(exist_ok=True)
    # Pages behind a login are in there.
    STATES.mkdir(mode=0o700, exist_ok=True)
    (folder := STATES / status_hash).mkdir()
    for name, content in files.items():
        (folder / name).write_bytes(content)
    # Written last, so that a state is whole or unknown.
    (folder / _PAGE_FILE).write_text(page.model_dump_json(), "utf-8")
    ours = (path for path in STATES.iterdir() if _is_hash(path.name))
    for old in sorted(ours, key=lambda path: path.stat().st_mtime_ns)[:-MOST_KEPT]:
        shutil.rmtree(old, ignore_errors=True)
    return _paths(folder)


def recall(typed: str, envelope: Envelope) -> None:
    status_hash = typed.strip().lower()
    if not _is_hash(status_hash):
        raise InputError(f"A status hash is {HASH_LENGTH} hexadecimal digits, as printed under Instance.")
    folder = STATES / status_hash
    try:
        envelope.page = PageState.model_validate_json(read_bounded(folder / _PAGE_FILE, _MAX_PAGE_BYTES))
    except (InputError, ValidationError):
        raise InputError(
            f"The status {status_hash} is unknown. {STATES} keeps the last {MOST_KEPT} of this folder."
        ) from None
    envelope.artifacts, envelope.ok = _paths(folder), True


def _is_hash(name: str) -> bool:
    return bool(re.fullmatch(f"[0-9a-f]{{{HASH_LENGTH}}}", name))


def _paths(folder: Path) -> dict[str, str]:
    return {path.name: str(path) for path in sorted(folder.iterdir()) if path.name != _PAGE_FILE}
