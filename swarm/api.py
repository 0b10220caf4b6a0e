"""The public Python interface. Only the names in `__all__` are public."""

import contextlib
import math
import os
import signal
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from swarm.records.base import InputError
from swarm.records.run import Run, Summary
from swarm.reports.recorder import Observer, Recorder
from swarm.rounds.prepare import announcement, prepare_run

__all__ = ["InputError", "Summary", "run"]


def run(url: str, *, config: str | os.PathLike[str] | None = None, **settings: Any) -> Summary:
    """Audits the app at `url` and writes the run folder, as `swarm run` does.

    `settings` are the keys of swarm.yaml, and take the place of flags. Bad input raises `InputError`
    before anything is sent; every other outcome is in the summary's `status` and `exit_code`.
    """
    began = time.monotonic()
    return _audit(prepare_run(url, Path(config) if config else None, settings, os.environ), began, None)


def _audit(prepared: Run, began: float, observer: Observer | None) -> Summary:
    started = announcement(prepared)
    with _catching_interrupts() as interrupt:
        recorder = Recorder(prepared, started, observer)
        # Imported late, so that bad input is refused without waiting for Ray.
        from actors.launch import conduct

        ends_at = began + (prepared.settings.max_seconds or math.inf)
        return recorder.finish(began, *conduct(prepared, started, ends_at, recorder.follow, interrupt.is_set))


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
