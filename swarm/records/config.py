"""Settings from their four sources: flag, then SWARM_* variable, then swarm.yaml, then default."""

import shlex
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from swarm.records.base import InputError
from swarm.records.settings import Settings
from swarm.records.userfiles import explain, read_yaml

_FILE_NAMES = ("swarm.yaml", "swarm.yml")


def find_config(given: Path | None, environ: Mapping[str, str]) -> Path | None:
    if named := given or environ.get("SWARM_CONFIG"):
        return Path(named).expanduser()
    found = sorted(path for path in Path().iterdir() if path.name.lower() in _FILE_NAMES)
    if len(found) > 1:
        raise InputError(f"Both {found[0]} and {found[1]} are here. Remove one, or choose with --config.")
    return found[0] if found else None


def load_settings(config: Path | None, flags: Mapping[str, Any], environ: Mapping[str, str]) -> Settings:
    variables = {key: environ.get(f"SWARM_{key.upper()}") for key in Settings.model_fields if key != "login"}
    layers = [
        _from_file(config) if config else Settings(),
        _checked(variables, lambda key: f"SWARM_{key.upper()}"),
        _checked(flags, lambda key: f"--{key.replace('_', '-')}" if key else "Settings"),
    ]
    return Settings(**{key: getattr(layer, key) for layer in layers for key in layer.model_fields_set})


def is_persona_file(entry: str) -> bool:
    return entry.lower().endswith((".yaml", ".yml")) or "/" in entry


def _checked(values: Any, name_source: Callable[[str], str]) -> Settings:
    try:
        return Settings.model_validate(values)
    except ValidationError as error:
        key, reason = explain(error)
        raise InputError(f"{name_source(key)}: {reason}") from None


def _from_file(path: Path) -> Settings:
    settings = _checked(read_yaml(path) or {}, lambda key: f"{path}: {key}" if key else str(path))

    def beside(file: str | Path) -> Path:
        return path.parent / Path(file).expanduser()

    # Paths in a file are relative to that file, wherever the command is run from.
    moved: dict[str, Any] = {}
    if settings.out:
        moved["out"] = beside(settings.out)
    if settings.persona:
        moved["persona"] = tuple(
            str(beside(entry).absolute()) if is_persona_file(entry) else entry for entry in settings.persona
        )
    if settings.reset:
        program, *arguments = shlex.split(settings.reset)
        moved["reset"] = shlex.join([str(beside(program).absolute()) if "/" in program else program, *arguments])
    if state := settings.login.storage_state:
        moved["login"] = settings.login.model_copy(update={"storage_state": beside(state)})
    return settings.model_copy(update=moved)
