"""One run as its driver sees it: what it starts from, and what is kept of it."""

import contextlib
import shlex
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import filelock

from swarm.findings.ledger import Ledger
from swarm.records.base import InputError, our_failure
from swarm.records.config import load_settings
from swarm.records.events import Ending, Event, Noted, Resumed, RunEnded
from swarm.records.run import Memory, Run, Start, Summary
from swarm.records.secrets import Masker
from swarm.reports.folder import write_reports
from swarm.reports.journal import EVENTS, Journal, open_folder, unwritable
from swarm.reports.recorder import Observer, Recorder
from swarm.reports.summary import summarise
from swarm.rounds.detect import with_surface
from swarm.rounds.load import Load
from swarm.rounds.prepare import RUNS, announcement, prepare_run, with_own_rules
from swarm.store import runs
from swarm.store.database import Store, StoreFailed

LOCK = ".swarm.lock"


class Audit:
    _recorder: Recorder

    def __init__(self, run: Run, resumes: bool = False) -> None:
        """Raises InputError, and then has changed no run folder."""
        run = with_own_rules(with_surface(run, Path()))
        self.run, self._resumes = _as_it_began(run) if resumes else run, resumes
        self._load = Load()
        # A fleet has hundreds of targets, and may not get to this one.
        if not run.fleet:
            self._recall()

    def _recall(self) -> None:
        run = self.run
        self._store = None if run.settings.no_store else Store.opened(run.settings.database_url)
        stored_name = Masker(run.secrets).text(run.name)
        self._memory = runs.recall(self._store, stored_name, run.url) if self._store else Memory()
        if run.base:
            self._memory = _for_a_comparison(self._memory)

    @property
    def ledger(self) -> Ledger:
        return self._recorder.ledger

    @property
    def is_finished(self) -> bool:
        """It was resumed, and had got to its end before."""
        return bool(self.ledger.ended and self.ledger.ended.ending.outcome == "done")

    @contextlib.contextmanager
    def begun(self, observer: Observer | None) -> Iterator[None]:
        if self.run.fleet:
            self._recall()
        with in_use(self.run.folder):
            try:
                if not self._resumes:
                    open_folder(self.run.folder)
                    Journal(self.run.folder, self.run.secrets).append([announcement(self.run), self._memory.remembered])
                self._recorder = Recorder(self.run, observer)
                if self._resumes and not self.is_finished:
                    self._recorder.record(Resumed())
            except OSError as error:
                raise InputError(
                    f"Cannot write to {self.run.folder}: {error.strerror}. Choose another --out."
                ) from None
            yield

    def follow(self) -> None:
        self._recorder.follow()
        self._load.sample()

    def start(self) -> Start:
        """From the last barrier that the run has passed."""
        self.follow()
        ledger = self.ledger
        barrier = max((r for r in ledger.rounds.values() if r.nulls >= 0), key=lambda r: r.round, default=None)
        known = ledger.remembered.known.keys() - ledger.rechecks.keys()
        return Start(
            proofs=() if barrier else tuple(p for p in self._memory.proofs if p.sighting.fingerprint in known),
            map=ledger.map if ledger.map.controls_seen else self._memory.map,
            app=ledger.app or self._memory.app,
            played=barrier.round if barrier else 0,
            follow_ups=barrier.follow_ups if barrier else (),
            is_over=bool(barrier and barrier.is_last) or bool(ledger.breaches()),
            has_written=bool(ledger.writes),
        )

    def conducted(self, conduct: Callable[["Audit", float], list[Event]], ends_at: float) -> list[Event]:
        """The run's last events, whatever goes wrong, so that it ends with a report."""
        try:
            return [] if self.is_finished else conduct(self, ends_at)
        except Exception as error:  # noqa: BLE001
            ending = Ending(outcome="could_not_audit", reason=our_failure(error))
            return [Noted(kind="round_threw", text=ending.reason), RunEnded(ending=ending)]

    def finish(self, began: float, *last_events: Event) -> Summary:
        try:
            return self._finish(began, last_events)
        except Exception as error:  # noqa: BLE001
            reason = unwritable(self.run.folder, error) if isinstance(error, OSError) else our_failure(error)
            self.ledger.add(RunEnded(ending=Ending(outcome="could_not_audit", reason=reason)))
            summary = summarise(self.run.folder, self.ledger, self.ledger.findings())
            return summary.model_copy(update={"report_path": ""})

    def _finish(self, began: float, last_events: Iterable[Event]) -> Summary:
        spent = {"seconds": time.monotonic() - began, "others_cpu": self._load.others}
        self._recorder.record(*(e.model_copy(update=spent) if isinstance(e, RunEnded) else e for e in last_events))
        summary = write_reports(self.run.folder, self.ledger)
        try:
            if self._store:
                runs.save(self._store, self.ledger, summary, self.run.folder)
        except StoreFailed as error:
            remedy = (
                f"The run folder is whole; load it later with: swarm store load {shlex.quote(str(self.run.folder))}"
            )
            self._recorder.record(Noted(kind="store_failed", text=f"{error} {remedy}"))
            return write_reports(self.run.folder, self.ledger)
        return summary


@contextlib.contextmanager
def in_use(folder: Path) -> Iterator[None]:
    """Keeps a second command out of a folder that is being written."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        held = filelock.FileLock(folder / LOCK, blocking=False).acquire()
    except filelock.Timeout:
        raise InputError(f"Another swarm is still writing to {folder}. Wait for it, or choose another --out.") from None
    except OSError as error:
        raise InputError(f"Cannot write to {folder}: {error.strerror}. Choose another --out.") from None
    with held:
        yield


def find_folder(given: str, out: Path | None, root: Path, witness: str) -> Path | None:
    """`given` is an id, a folder or `last`. `root` holds the folders that were named by default."""
    if given.lower() == "last":
        candidates = [out] if out else sorted(root.glob("*"), key=lambda path: path.stat().st_mtime, reverse=True)
    else:
        candidates = [Path(given).expanduser(), root / given, *([out] if out else [])]
    return next((each.absolute() for each in candidates if (each / witness).exists()), None)


def folder_to_resume(given: str, out: Path | None, root: Path, witness: str) -> Path:
    if not (folder := find_folder(given, out, root, witness)):
        raise InputError(f"There is nothing to resume as {given!r} in {out or root}. Give its folder, or its id.")
    return folder


def resumed(given: str, url: str, config: Path | None, flags: Mapping[str, Any], environ: Mapping[str, str]) -> Audit:
    """The flags that the run began with hold again, unless they are given anew."""
    folder = folder_to_resume(given, load_settings(config, flags, environ).out, RUNS, EVENTS)
    started = Journal(folder).read_start()
    again = (
        started.flags
        | {"seed": started.seed}
        | {key: value for key, value in flags.items() if value is not None}
        | {"out": folder}
    )
    return Audit(prepare_run(url or started.url, config, again, environ), resumes=True)


def _as_it_began(run: Run) -> Run:
    started = Journal(run.folder).read_start()
    if Masker(run.secrets).text(run.url) != started.url:
        raise InputError(f"The run in {run.folder} audited {started.url}. Resume it with that URL.")
    if started.logs_in and not run.credentials.given:
        raise InputError("That run was logged in, and no login is set here. Give its settings with --config.")
    # The politeness audit goes by the cap that the run began with.
    cap = min(started.rps_cap, run.settings.rps_cap)
    settings = run.settings.model_copy(update={"rps_cap": cap, "name": started.name})
    return run.model_copy(
        update={"id": started.run_id, "seed": started.seed, "settings": settings, "base": started.base}
    )


def _for_a_comparison(memory: Memory) -> Memory:
    """Earlier findings are those of other changes. What was accepted or muted stays so, and the model holds."""
    muted = {name: known for name, known in memory.remembered.known.items() if known.muted}
    return Memory(
        remembered=memory.remembered.model_copy(update={"known": muted, "nights": (), "held": ()}), app=memory.app
    )
