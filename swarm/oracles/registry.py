"""Finds the oracles: every module here that defines ORACLE."""

import functools
import importlib
import pkgutil

import swarm.oracles
from swarm.oracles.oracle import Oracle


@functools.cache
def all_oracles() -> dict[str, Oracle]:
    modules = pkgutil.iter_modules(swarm.oracles.__path__, "swarm.oracles.")
    found = (getattr(importlib.import_module(module.name), "ORACLE", None) for module in modules)
    return {oracle.invariant: oracle for oracle in found if oracle}
