"""Reads a fleet file, and checks every target before any starts."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from swarm.gate.slots import Limiter
from swarm.records.base import InputError
from swarm.records.config import load_settings, overridden, relative_to
from swarm.records.fleet import CanaryResult, FleetFile, ListedCanaries
from swarm.records.run import Run
from swarm.records.settings import Settings
from swarm.records.userfiles import checked, in_file, read_yaml, spelled
from swarm.reports.fleet import FLEET_FILES
from swarm.rounds.prepare import checked_run

# A target overrides these key by key, as when it names only its own repository.
_MERGED = ("issues", "model")
_OF_THE_FLEET = ("out", "address", "database_url", "no_store", "metrics_port", "metrics_host", "pushgateway")
_MOST_PROBLEMS = 10
# Given the target's folder, and a function that says when to stop.
WalkCanary = Callable[[Path, Limiter, Callable[[], bool]], CanaryResult]
# Given a canary's name and the folder that holds its files. Raises InputError.
CheckCanary = Callable[[str, Path, Run], WalkCanary]


def read_targets(
    path: Path, flags: Mapping[str, Any], environ: Mapping[str, str], check_canary: CheckCanary
) -> tuple[FleetFile, Settings, list[Run], list[list[WalkCanary]]]:
    """The file, the settings that hold for the whole fleet, and for each target a run and its canaries."""
    file = checked(FleetFile, read_yaml(path) or {}, in_file(path))
    defaults = _spelled(file.defaults)
    shared = {key: value for key, value in defaults.items() if key not in _MERGED}
    whole = overridden(relative_to(path, checked(Settings, shared, in_file(f"{path}, defaults"))), flags, environ)
    # No target can take a production pattern away.
    patterns = load_settings(None, {}, environ).prod_url_patterns + whole.prod_url_patterns
    runs, canaries, problems = [], [], []
    for number, entry in enumerate(file.targets, 1):
        target = {"url": entry} if isinstance(entry, str) else _spelled(entry)
        try:
            given = {key: target.pop(key) for key in ListedCanaries.model_fields if key in target}
            listed = checked(ListedCanaries, given, str)
            url, settings = _settings_of(defaults, target)
            settings = overridden(relative_to(path, settings), flags, environ)
            own = {
                "name": settings.name if "name" in target else None,
                "prod_url_patterns": patterns + settings.prod_url_patterns,
            }
            runs.append(checked_run(url, settings.model_copy(update=own), environ))
            root = path.parent / listed.repo_root.expanduser()
            canaries.append([check_canary(canary, root, runs[-1]) for canary in listed.canaries])
        except InputError as error:
            name = target.get("name")
            problems.append(f"{path}, target {number}{f' ({name})' if name else ''}: {error}")
    names = Counter(folder_name(run).lower() for run in runs) + Counter(FLEET_FILES)
    problems += [
        f"{path}: the name {name!r} is taken twice. Give each target its own." for name in names if names[name] > 1
    ]
    if problems:
        raise InputError("\n".join(problems[:_MOST_PROBLEMS]))
    return file, whole, runs, canaries


def folder_name(run: Run) -> str:
    return re.sub(r"[^\w.-]+|^\.", "-", run.name)[:60]


def _settings_of(defaults: dict[str, Any], target: dict[str, Any]) -> tuple[str, Settings]:
    url = target.get("url")
    if not (url and isinstance(url, str)):
        raise InputError("it needs a url, as in {name: shop, url: 'https://shop.example.test'}.")
    if misplaced := next((key for key in _OF_THE_FLEET if key in target), None):
        raise InputError(f"{misplaced} holds for the whole fleet. Move it to defaults.")
    merged = defaults | {key: value for key, value in target.items() if key != "url"}
    for key in _MERGED:
        if isinstance(defaults.get(key), dict) and isinstance(target.get(key), dict):
            merged[key] = _spelled(defaults[key]) | _spelled(target[key])
    return url, checked(Settings, merged, lambda key: key or "its settings")


def _spelled(mapping: dict[str, Any]) -> dict[str, Any]:
    return {spelled(key): value for key, value in mapping.items()}
