"""Settings from their four sources: flag, then SWARM_* variable, then swarm.yaml, then default."""

import shlex
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from swarm.records.base import InputError
from swarm.records.model import Endpoint
from swarm.records.settings import Settings
from swarm.records.urls import is_web_url
from swarm.records.userfiles import checked, in_file, read_yaml

_FILE_NAMES = ("swarm.yaml", "swarm.yml")
_ONLY_IN_FILES = ("login", "issues", "mutes", "checks", "roles")


def find_config(given: Path | None, environ: Mapping[str, str]) -> Path | None:
    if named := given or environ.get("SWARM_CONFIG"):
        return Path(named).expanduser()
    found = sorted(path for path in Path().iterdir() if path.name.lower() in _FILE_NAMES)
    if len(found) > 1:
        raise InputError(f"Both {found[0]} and {found[1]} are here. Remove one, or choose with --config.")
    return found[0] if found else None


def load_settings(config: Path | None, flags: Mapping[str, Any], environ: Mapping[str, str]) -> Settings:
    path = find_config(config, environ)
    from_file = checked(Settings, read_yaml(path) or {}, in_file(path)) if path else Settings()
    return overridden(relative_to(path, from_file) if path else from_file, flags, environ)


def overridden(from_file: Settings, flags: Mapping[str, Any], environ: Mapping[str, str]) -> Settings:
    variables = {key: environ.get(f"SWARM_{key.upper()}") for key in Settings.model_fields if key not in _ONLY_IN_FILES}
    variables["database_url"] = variables["database_url"] or environ.get("AUDIT_DB_URL")
    layers = [
        from_file,
        checked(Settings, variables, lambda key: f"SWARM_{key.upper()}"),
        checked(Settings, flags, lambda key: f"--{key.replace('_', '-')}" if key else "Settings"),
    ]
    merged = {key: getattr(layer, key) for layer in layers for key in layer.model_fields_set}
    if from_file.model and (given := merged["model"]) is not from_file.model:
        # --model changes the model. The budgets stay, and so does the server unless the provider changes too.
        chosen = from_file.model.model_copy(update={"roles": {"persona": given}}).endpoint("persona")
        endpoint = {key: getattr(chosen, key) for key in (*Endpoint.model_fields, *given.model_fields_set)}
        merged["model"] = from_file.model.model_copy(update=endpoint)
    return Settings(**merged)


def is_persona_file(entry: str) -> bool:
    return entry.lower().endswith((".yaml", ".yml")) or "/" in entry


def relative_to(path: Path, settings: Settings) -> Settings:
    """Paths in a file are relative to that file, wherever the command is run from."""

    def beside(file: str | Path) -> Path:
        return path.parent / Path(file).expanduser()

    moved: dict[str, Any] = {}
    if settings.out:
        moved["out"] = beside(settings.out)
    if settings.persona:
        moved["persona"] = tuple(
            str(beside(entry).absolute()) if is_persona_file(entry) else entry for entry in settings.persona
        )
    for key in ("journeys", "rules"):
        if entries := getattr(settings, key):
            moved[key] = tuple(str(beside(entry)) for entry in entries)
    if settings.openapi and not is_web_url(settings.openapi):
        moved["openapi"] = str(beside(settings.openapi).absolute())
    if settings.reset:
        program, *arguments = shlex.split(settings.reset)
        moved["reset"] = shlex.join([str(beside(program).absolute()) if "/" in program else program, *arguments])
    if state := settings.login.storage_state:
        moved["login"] = settings.login.model_copy(update={"storage_state": beside(state)})
    return settings.model_copy(update=moved)
