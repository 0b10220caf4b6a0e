"""Finds the oracles: every module here that defines ORACLE."""

import functools
import importlib
import pkgutil

import swarm.oracles
from swarm.oracles.oracle import Oracle
from swarm.records.events import Sighted


@functools.cache
def all_oracles() -> dict[str, Oracle]:
    modules = pkgutil.iter_modules(swarm.oracles.__path__, "swarm.oracles.")
    found = (getattr(importlib.import_module(module.name), "ORACLE", None) for module in modules)
    return {oracle.invariant: oracle for oracle in found if oracle}


def varies(sighting: Sighted) -> bool:
    """Whether it can show by chance, and so must show in two replays running. Calls are cheap enough to always do."""
    return sighting.is_of_calls or all_oracles()[sighting.invariant].varies
