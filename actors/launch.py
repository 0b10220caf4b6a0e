"""Starts a run's actors from the driver, and sees the run to its end."""

import time
from collections.abc import Callable
from typing import Any

import ray
from ray.exceptions import RayError, RayTaskError

from actors.cluster import connect
from actors.collector import start_collector
from actors.coordinator import CoordinatorActor
from actors.rate_limiter import shared_limiter
from swarm.records.base import CouldNotAudit
from swarm.records.events import Ending, Event, Noted, RunEnded, RunStarted
from swarm.records.run import Run
from swarm.records.text import one_line

# Kept back from --max-seconds for stopping Ray and writing the report.
_WRAP_UP_SECONDS = 3.5
_LATE_SECONDS = 0.7
_HAND_IN_SECONDS = 4.0
_INTERRUPTED = Ending(outcome="interrupted", reason="The run was interrupted.")
_OUT_OF_TIME = Ending(
    outcome="could_not_audit", reason="Time ran out before the personas reported. Raise --max-seconds."
)


def conduct(
    run: Run, started: RunStarted, ends_at: float, follow: Callable[[], None], interrupted: Callable[[], bool]
) -> list[Event]:
    """Returns the run's last events. `follow` is called several times a second."""

    def finished(call: Any, give_up_at: float, heed_interrupt: bool = True) -> bool:
        while not ray.wait([call], timeout=0.1)[0]:
            follow()
            if time.monotonic() > give_up_at or (heed_interrupt and interrupted()):
                return False
        return True

    def drive(coordinator: Any) -> Ending:
        work_ends_at = ends_at - _WRAP_UP_SECONDS
        if not finished(coordinator.ready.remote(), work_ends_at):
            return _INTERRUPTED if interrupted() else _OUT_OF_TIME
        running = coordinator.run.remote(work_ends_at - time.monotonic())
        if finished(running, work_ends_at + _LATE_SECONDS):
            ending: Ending = ray.get(running)
            return ending
        if not interrupted():
            return _OUT_OF_TIME
        coordinator.end.remote(_INTERRUPTED)
        finished(running, min(work_ends_at, time.monotonic() + _HAND_IN_SECONDS), heed_interrupt=False)
        return _INTERRUPTED

    try:
        with connect(run.settings.address) as scratch:
            limiter, collector = shared_limiter(), start_collector(run, started)
            coordinator: Any = ray.remote(CoordinatorActor).options(num_cpus=0).remote(run, limiter, collector, scratch)
            try:
                return [RunEnded(ending=drive(coordinator))]
            finally:
                if not scratch:
                    # The cluster goes on without us, so browsers get the chance to tidy their profiles.
                    ray.wait([coordinator.close.remote()], timeout=1.5)
                    ray.wait([limiter.forget.remote(run.id)], timeout=0.5)
                ray.kill(coordinator)
                ray.kill(collector)
    except CouldNotAudit as error:
        return [RunEnded(ending=Ending(outcome="could_not_audit", reason=str(error)))]
    except RayError as error:
        what = one_line(repr(error.cause) if isinstance(error, RayTaskError) else str(error))
        reason = f"swarm itself failed: {what} This says nothing about the app; run again."
        return [
            Noted(kind="round_threw", text=what),
            RunEnded(ending=Ending(outcome="could_not_audit", reason=reason)),
        ]
