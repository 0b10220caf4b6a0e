"""Audits a fleet's targets side by side, under one deadline. One broken target costs only itself."""

import contextlib
import math
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from typing import Any

from swarm.gate.slots import Limiter
from swarm.records.base import InputError, our_failure
from swarm.records.events import Event
from swarm.records.fleet import CanaryResult, FleetLimits, FleetSummary, TargetResult
from swarm.records.run import ExitCode, Run
from swarm.records.secrets import Masker
from swarm.records.userfiles import checked
from swarm.reports.fleet import FLEET, FLEET_FILES, fleet_summary, read_fleet, result_of, with_canaries, write_fleet
from swarm.reports.folder import write_reports
from swarm.reports.journal import Journal, make_room, unwritable
from swarm.reports.recorder import Observer
from swarm.rounds.audit import Audit, folder_to_resume, in_use
from swarm.rounds.prepare import new_id
from swarm.rounds.targets import CheckCanary, folder_name, read_targets
from swarm.store.database import Store

FLEETS = Path(".swarm", "fleets")
# When time is short, a few targets get an audit worth having, and the rest are left for --resume.
_LEAST_SHARE_SECONDS, _SHORTEST_AUDIT_SECONDS = 30, 12
# The report names every target, so it is not written anew for each.
_REPORT_SECONDS = 2.0
# Carries out an audit by a time on the monotonic clock, and returns its last events.
Conduct = Callable[[Audit, float], list[Event]]


class Fleet:
    def __init__(
        self,
        path: Path,
        flags: Mapping[str, Any],
        resume: str | None,
        environ: Mapping[str, str],
        check_canary: CheckCanary,
    ) -> None:
        """Raises InputError before anything is sent."""
        self._began = time.monotonic()
        own = {key: value for key, value in flags.items() if key in FleetLimits.model_fields}
        limits = checked(FleetLimits, own, lambda key: f"--{key.replace('_', '-')}")
        others = {key: value for key, value in flags.items() if key not in own}
        file, self.settings, runs, canaries = read_targets(path, others, environ, check_canary)
        if not self.settings.no_store:
            Store.opened(self.settings.database_url)
        self._ends_at = self._began + (limits.max_seconds or file.max_seconds or math.inf)
        self._parallel = limits.parallel or file.parallel
        self._resumes = bool(resume)
        earlier: dict[str, TargetResult] = {}
        if resume:
            self.folder = folder_to_resume(resume, self.settings.out, FLEETS, FLEET)
            so_far = read_fleet(self.folder)
            self.id, earlier = so_far.fleet_id, {target.folder: target for target in so_far.targets}
        else:
            self.id = new_id()
            self.folder = (self.settings.out or FLEETS / self.id).expanduser().absolute()
        self.audits = [self._audit(run) for run in runs]
        self._canaries = dict(zip(self.audits, canaries, strict=True))
        self._results = {audit: _to_begin_with(audit.run, earlier.get(audit.run.folder.name)) for audit in self.audits}
        # Why the fleet's own report is missing or out of date.
        self.failure = ""
        self._waiting = len(runs)
        self._writing = threading.Lock()

    @contextlib.contextmanager
    def begun(self) -> Iterator[None]:
        with in_use(self.folder):
            if not self._resumes:
                make_room(self.folder, FLEET, FLEET_FILES)
            self._report()
            if self.failure:
                raise InputError(self.failure)
            yield

    def run(
        self,
        conduct: Conduct,
        at_once: int,
        interrupted: Callable[[], bool],
        observer: Observer | None,
        on_result: Callable[[TargetResult], None],
        limiter: Limiter | None,
    ) -> FleetSummary:
        """`at_once` is how many targets the machine has room for."""
        # Targets that start together slow each other's start, and in little time none would get past it.
        in_time = min(at_once, max((self._ends_at - time.monotonic()) / _SHORTEST_AUDIT_SECONDS, 1))
        parallel = min(self._parallel or int(in_time), len(self.audits))

        def carry_out(audit: Audit) -> None:
            if interrupted():
                result = self._results[audit].model_copy(update={"exit_code": ExitCode.INTERRUPTED})
            else:
                result = self._carry_out(audit, conduct, parallel, observer, limiter, interrupted)
            with self._writing:
                self._results[audit] = result
                on_result(result)

        with ThreadPoolExecutor(parallel) as pool:
            audits, reported = [pool.submit(carry_out, audit) for audit in self.audits], len(self.audits)
            while unfinished := len(wait(audits, _REPORT_SECONDS).not_done):
                if unfinished < reported:
                    self._report()
                    reported = unfinished
            for audit in audits:
                audit.result()
        return self._report()

    def _carry_out(
        self,
        audit: Audit,
        conduct: Conduct,
        parallel: int,
        observer: Observer | None,
        limiter: Limiter | None,
        interrupted: Callable[[], bool],
    ) -> TargetResult:
        began = time.monotonic()
        with self._writing:
            # What earlier targets left over goes to the later ones.
            share = (self._ends_at - began) / math.ceil(self._waiting / parallel)
            self._waiting -= 1
        if (left := self._ends_at - began) < _SHORTEST_AUDIT_SECONDS:
            result = self._results[audit]
            reason = "The fleet's time ran out first. Raise --max-seconds, or continue with --resume."
            return result.model_copy(update={"reason": reason}) if result.status == "could_not_audit" else result
        seconds = min(max(share, _LEAST_SHARE_SECONDS), left, audit.run.settings.max_seconds or math.inf)
        limited = audit.run.settings.model_copy(update={"max_seconds": seconds if seconds < math.inf else None})
        audit.run = audit.run.model_copy(update={"settings": limited})
        try:
            with audit.begun(observer):
                # Before personas change the app's data, and in at most half of the target's time.
                canaries = self._walk_canaries(
                    audit, limiter, lambda: interrupted() or time.monotonic() > began + seconds / 2
                )
                summary = audit.finish(began, *audit.conducted(conduct, began + seconds))
            return with_canaries(result_of(audit.run.folder, audit.ledger, summary), canaries)
        except Exception as error:  # noqa: BLE001
            reason = str(error) if isinstance(error, InputError | OSError) else our_failure(error)
            return _to_begin_with(audit.run, None).model_copy(update={"reason": reason})

    def _walk_canaries(self, audit: Audit, limiter: Limiter | None, is_over: Callable[[], bool]) -> list[CanaryResult]:
        if audit.is_finished and (earlier := self._results[audit].canaries):
            return list(earlier)
        # With no limiter there is no Ray, and the target's result says that it could not be audited.
        return [walk(audit.run.folder, limiter, is_over) for walk in self._canaries[audit]] if limiter else []

    def _audit(self, run: Run) -> Audit:
        folder = self.folder / folder_name(run)
        # The fleet's other targets need the cores too, so a target's personas share a browser.
        settings = run.settings.model_copy(update={"seats": run.settings.seats or min(len(run.personas), 6)})
        run = run.model_copy(update={"folder": folder, "fleet": self.id, "settings": settings})
        return Audit(run, resumes=_fleet_of(folder) == self.id)

    def _report(self) -> FleetSummary:
        """The audits go on when it cannot be written."""
        results, self.failure = list(self._results.values()), ""
        try:
            return write_fleet(self.folder, self.id, results)
        except OSError as error:
            self.failure = unwritable(self.folder, error)
            return fleet_summary(self.id, results, at_best=ExitCode.COULD_NOT_AUDIT)


def rebuild_fleet(folder: Path) -> FleetSummary:
    fleet, results = read_fleet(folder), []
    for result in fleet.targets:
        if _fleet_of(inner := folder / Path(result.folder).name) == fleet.fleet_id:
            ledger = Journal(inner).read_ledger()
            result = with_canaries(result_of(inner, ledger, write_reports(inner, ledger)), result.canaries)
        results.append(result)
    return write_fleet(folder, fleet.fleet_id, results)


def _to_begin_with(run: Run, earlier: TargetResult | None) -> TargetResult:
    """What a fleet had finished before it was cut off stands, even if no time is left to look at it again."""
    if earlier and earlier.status != "could_not_audit" and _fleet_of(run.folder) == run.fleet:
        return earlier
    url, canaries = Masker(run.secrets).text(run.url), earlier.canaries if earlier else ()
    return TargetResult(name=run.name, url=url, folder=run.folder.name, canaries=canaries)


def _fleet_of(folder: Path) -> str | None:
    """The folder may hold another night's run, or none."""
    try:
        return Journal(folder).read_start().fleet
    except InputError:
        return None
