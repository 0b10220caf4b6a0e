"""Starts a run's actors from the driver, and sees the run to its end."""

import contextlib
import time
from collections.abc import Callable, Iterator
from typing import Any

import ray
from ray.exceptions import RayActorError, RayError, RayTaskError

from actors.cluster import connect, on_this_node, room_for_personas
from actors.collector import MAX_RESTARTS, start_collector
from actors.coordinator import CoordinatorActor
from actors.model_gateway import start_gateway
from actors.persona import Wiring
from actors.rate_limiter import shared_limiter
from swarm.records.base import CouldNotAudit
from swarm.records.events import Ending, Event, Noted, Restarted, RunEnded
from swarm.records.run import Usage
from swarm.records.text import one_line
from swarm.rounds.audit import Audit
from swarm.rounds.budget import filing_seconds, targets_at_once
from swarm.rounds.fleet import Conduct

# Kept back from --max-seconds for stopping Ray and writing the report.
_WRAP_UP_SECONDS = 3.5
_LATE_SECONDS = 0.7
_HAND_IN_SECONDS = 4.0
_LAST_WRITE_SECONDS = 1.5
_FILING_CUT_OFF = "Filing stopped: --max-seconds ran out. The next run takes it up."
_INTERRUPTED = Ending(outcome="interrupted", reason="The run was interrupted.")
_OUT_OF_TIME = Ending(
    outcome="could_not_audit", reason="Time ran out before the personas reported. Raise --max-seconds."
)


@contextlib.contextmanager
def conductor(address: str | None, interrupted: Callable[[], bool]) -> Iterator[tuple[Conduct, int]]:
    """Yields a function that carries out audits on one Ray, from any thread, and how many fit there at once."""
    with contextlib.ExitStack() as stack:
        try:
            scratch = stack.enter_context(connect(address))
        except CouldNotAudit as error:
            ending = Ending(outcome="could_not_audit", reason=str(error))
        else:
            at_once = targets_at_once(room_for_personas(is_private=bool(scratch)))
            yield (lambda audit, ends_at: _Launch(audit, scratch, ends_at, interrupted).conduct()), at_once
            return
    yield (lambda *_: [RunEnded(ending=ending)]), 1


class _Launch:
    def __init__(self, audit: Audit, scratch: str | None, ends_at: float, interrupted: Callable[[], bool]) -> None:
        self._audit, self._run, self._scratch, self._interrupted = audit, audit.run, scratch, interrupted
        self._filed_by = ends_at - _WRAP_UP_SECONDS
        self._ends_at = self._filed_by - filing_seconds(audit.run, ends_at - time.monotonic())

    def conduct(self) -> list[Event]:
        """Returns the run's last events."""
        collector = start_collector(self._run)
        try:
            ending = self._coordinate_to_the_end(collector)
            if ending.outcome == "done" and self._run.tracker_token:
                filing = collector.file_issues.remote(self._filed_by - time.monotonic())
                # It stops by itself, unless the tracker or another run's turn at it keeps it waiting.
                if not self._finished(filing, self._filed_by + _LAST_WRITE_SECONDS):
                    if self._interrupted():
                        return [RunEnded(ending=_INTERRUPTED)]
                    return [Noted(kind="filing_failed", text=_FILING_CUT_OFF), RunEnded(ending=ending)]
                ray.get(filing)
            return [RunEnded(ending=ending)]
        except RayError as error:
            if isinstance(error, RayTaskError) and isinstance(error.cause, CouldNotAudit):
                return [RunEnded(ending=Ending(outcome="could_not_audit", reason=str(error.cause)))]
            what = one_line(repr(error.cause) if isinstance(error, RayTaskError) else str(error))
            reason = f"swarm itself failed: {what} This says nothing about the app; run again."
            ending = Ending(outcome="could_not_audit", reason=reason)
            return [Noted(kind="round_threw", text=what), RunEnded(ending=ending)]
        finally:
            ray.kill(collector)

    def _coordinate_to_the_end(self, collector: Any) -> Ending:
        """A coordinator that dies takes its personas with it. The next goes on from the last barrier."""
        for _ in range(MAX_RESTARTS):
            try:
                return self._coordinate(collector)
            except RayActorError:
                ray.get(collector.receive.remote([Restarted(kind="coordinator")], {}))
        return self._coordinate(collector)

    def _coordinate(self, collector: Any) -> Ending:
        start, limiter = self._audit.start(), shared_limiter()
        if start.is_over:
            return Ending(outcome="done")
        host: Any = ray.remote(CoordinatorActor).options(num_cpus=0, scheduling_strategy=on_this_node())
        gateway = start_gateway(self._run, Usage.of(self._audit.ledger.asked))
        coordinator = host.remote(Wiring(self._run, limiter, collector, gateway, self._scratch), start)
        try:
            life = limiter.life.remote()
            ending = self._drive(coordinator)
            lives = [life, limiter.life.remote()]
            with contextlib.suppress(RayError):
                if len(set(ray.get(lives, timeout=1))) > 1:
                    ray.get(collector.receive.remote([Restarted(kind="limiter")], {}))
            return ending
        finally:
            if not self._scratch or self._run.fleet:
                # Ray goes on without this run, so browsers get the chance to tidy their profiles.
                ray.wait([coordinator.close.remote()], timeout=1.5)
                ray.wait([limiter.forget.remote(self._run.id)], timeout=0.5)
            for actor in filter(None, (coordinator, gateway)):
                ray.kill(actor)

    def _drive(self, coordinator: Any) -> Ending:
        if not self._finished(starting := coordinator.ready.remote(), self._ends_at):
            return _INTERRUPTED if self._interrupted() else _OUT_OF_TIME
        ray.get(starting)
        running = coordinator.run.remote(self._ends_at - time.monotonic())
        if self._finished(running, self._ends_at + _LATE_SECONDS):
            ending: Ending = ray.get(running)
            return ending
        if not self._interrupted():
            return _OUT_OF_TIME
        coordinator.end.remote(_INTERRUPTED)
        self._finished(running, min(self._ends_at, time.monotonic() + _HAND_IN_SECONDS), heed_interrupt=False)
        return _INTERRUPTED

    def _finished(self, call: Any, give_up_at: float, heed_interrupt: bool = True) -> bool:
        while not ray.wait([call], timeout=0.1)[0]:
            self._audit.follow()
            if time.monotonic() > give_up_at or (heed_interrupt and self._interrupted()):
                return False
        return True
