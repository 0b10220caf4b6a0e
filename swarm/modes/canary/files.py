"""Finds and reads a repository's manifest and canaries."""

import json
import os
import re
import unicodedata
from pathlib import Path
from typing import Any

from swarm.modes.canary.manifest import Manifest
from swarm.modes.canary.script import Canary
from swarm.records.base import InputError
from swarm.records.text import well_formed
from swarm.records.userfiles import checked, in_file, is_inside, nearest, read_bounded

HOME = Path(".persona-test")
MAX_FILE_BYTES = 1024 * 1024
_MANIFESTS = (HOME / "surfaces.json", Path("persona-test-manifest.json"), Path("src/persona-test-surfaces.json"))


def composed(text: str) -> str:
    """An accent is the same however an editor, a file system or a page stores it."""
    return unicodedata.normalize("NFC", well_formed(text))


def load_manifest(root: Path) -> Manifest:
    path = next((root / place for place in _MANIFESTS if os.path.lexists(root / place)), None)
    if not path:
        places = ", ".join(map(str, _MANIFESTS))
        raise InputError(f"There is no manifest in {root.absolute()}. Write one of {places}, or give --repo-root.")
    return checked(Manifest, _read(root, path), in_file(path))


def load_canary(root: Path, name: str) -> Canary:
    if re.search(r"[/\\]|\.\.", name):
        raise InputError(f"{name!r} is not a canary's name. Give the file's name alone, without folder or .json.")
    folder, name = root / HOME / "canaries", composed(name)
    paths = {composed(path.stem): path for path in sorted(folder.glob("*.json"))}
    if name not in paths:
        remedy = nearest(name, list(paths)) if paths else "Write it, or give --repo-root."
        raise InputError(f"There is no canary {folder / name}.json. {remedy}")
    canary = checked(Canary, _read(root, paths[name]), in_file(paths[name]))
    if canary.name != name:
        raise InputError(f"{paths[name]}: its name is {canary.name!r}. Make it {name!r}, as the file is called.")
    return canary


def _read(root: Path, path: Path) -> Any:
    if not is_inside(root, path):
        raise InputError(f"{path} is a link that leads out of {root.absolute()}. Put the file itself there.")
    try:
        content = json.loads(read_bounded(path, MAX_FILE_BYTES))
        return json.loads(composed(json.dumps(content, ensure_ascii=False)))
    except json.JSONDecodeError as error:
        raise InputError(
            f"{path}, line {error.lineno} is not valid JSON: {error.msg}. "
            "Use straight double quotes, double each backslash, and leave out comments and trailing commas."
        ) from None
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
    except (RecursionError, ValueError):
        raise InputError(f"{path} is nested too deeply, or holds an endless number. Is it the right file?") from None
