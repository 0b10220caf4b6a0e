"""Finds the checks: every module here that defines CHECK."""

import functools
import importlib
import pkgutil

import swarm.checks
from swarm.checks.check import Check
from swarm.records.events import Sighted


@functools.cache
def all_checks() -> dict[str, Check]:
    modules = pkgutil.iter_modules(swarm.checks.__path__, "swarm.checks.")
    found = (getattr(importlib.import_module(module.name), "CHECK", None) for module in modules)
    return {check.invariant: check for check in found if check}


def varies(sighting: Sighted) -> bool:
    """Whether it can show by chance, and so must show in two replays running. Calls are cheap enough to always do."""
    return sighting.is_of_calls or bool((check := all_checks().get(sighting.invariant)) and check.varies)
