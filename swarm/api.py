"""The public Python interface. Only the names in `__all__` are public."""

import asyncio
import contextlib
import math
import os
import signal
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from swarm.gate.slots import Limiter, SlotLimiter
from swarm.modes.canary.nightly import check_canary
from swarm.modes.persona.run import Concluded, Outcome, PersonaRun
from swarm.records.base import CouldNotAudit, InputError
from swarm.records.events import Ending
from swarm.records.fleet import FleetSummary, TargetResult
from swarm.records.platforms import refuse_other_machines
from swarm.records.run import Summary
from swarm.reports.exporter import exporting
from swarm.reports.recorder import Observer
from swarm.rounds.audit import Audit
from swarm.rounds.budget import Machine
from swarm.rounds.fleet import Fleet
from swarm.rounds.prepare import prepare_run

__all__ = ["InputError", "Summary", "run"]


def run(url: str, *, config: str | os.PathLike[str] | None = None, **settings: Any) -> Summary:
    """Audits the app at `url` and writes the run folder, as `swarm run` does.

    `settings` are the keys of swarm.yaml, and take the place of flags. Bad input raises `InputError`
    before anything is sent; every other outcome is in the summary's `status` and `exit_code`.
    """
    refuse_other_machines()
    began = time.monotonic()
    return _audit(Audit(prepare_run(url, Path(config) if config else None, settings, os.environ)), began, None)


def _audit(audit: Audit, began: float, observer: Observer | None) -> Summary:
    settings = audit.run.settings
    with _catching_interrupts() as interrupt, exporting(settings, observer) as observer, audit.begun(observer):
        if audit.is_finished:
            return audit.finish(began)
        # Imported late, here and below, so that bad input is refused without waiting for Ray.
        from actors.launch import conductor

        with conductor(settings.address, interrupt.is_set) as (conduct, _):
            last_events = audit.conducted(conduct, began + (settings.max_seconds or math.inf))
        return audit.finish(began, *last_events)


def _machine() -> Machine:
    from actors.cluster import this_machine

    return this_machine()


def _fleet(path: Path, flags: dict[str, Any], resume: str | None) -> Fleet:
    return Fleet(path, flags, resume, os.environ, check_canary)


def _audit_fleet(fleet: Fleet, on_result: Callable[[TargetResult], None]) -> FleetSummary:
    with _catching_interrupts() as interrupt, exporting(fleet.settings, None) as observer, fleet.begun():
        from actors.launch import conductor
        from actors.rate_limiter import connected_limiter

        with conductor(fleet.settings.address, interrupt.is_set) as (conduct, at_once):
            return fleet.run(conduct, at_once, interrupt.is_set, observer, on_result, connected_limiter())


def _run_personas(persona_run: PersonaRun, observer: Observer | None) -> Concluded:
    """One persona's session in this process, or a pair's on Ray."""
    with _catching_interrupts() as interrupt, persona_run.audit.begun(observer):
        try:
            if len(persona_run.orders) > 1:
                from actors.pair import run_on_ray

                outcome = run_on_ray(persona_run, interrupt.is_set)
            else:
                from swarm.modes.persona.phases import followed, run_here

                with _limiter(persona_run.audit.run.settings.address) as limiter:
                    outcome = asyncio.run(followed(persona_run, run_here(persona_run, limiter), interrupt.is_set))
        except CouldNotAudit as error:
            outcome = Outcome(ending=Ending(outcome="could_not_audit", reason=str(error)))
        return persona_run.conclude(outcome)


@contextlib.contextmanager
def _limiter(address: str | None) -> Iterator[Limiter]:
    """For a command with one browser of its own. Raises CouldNotAudit when the cluster cannot be joined."""
    if address:
        from actors.rate_limiter import cluster_limiter

        with cluster_limiter(address) as limiter:
            yield limiter
    else:
        yield SlotLimiter()


@contextlib.contextmanager
def _catching_interrupts() -> Iterator[threading.Event]:
    """Turns Ctrl-C and SIGTERM into a flag, so that the run ends in order and leaves a report."""
    interrupt = threading.Event()
    on_main_thread = threading.current_thread() is threading.main_thread()
    signals = (signal.SIGINT, signal.SIGTERM) if on_main_thread else ()
    earlier = {number: signal.signal(number, lambda *_: interrupt.set()) for number in signals}
    try:
        yield interrupt
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)
