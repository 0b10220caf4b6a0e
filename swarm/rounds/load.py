"""How much of this machine's CPU other programs take from a run."""

import contextlib
import statistics
import time
from typing import NamedTuple

import psutil

_SAMPLE_SECONDS = 3.0
# With more than this to spare, nobody had to wait.
_IDLE_SHARE = 0.15


class Reading(NamedTuple):
    """CPU-seconds so far."""

    total: float
    idle: float
    ours: float


def others_share(before: Reading, after: Reading) -> float:
    total, idle, ours = (late - early for early, late in zip(before, after, strict=True))
    # Ours falls when a process leaves our family, and then says nothing.
    if total <= 0 or ours < 0 or idle > _IDLE_SHARE * total:
        return 0
    return max(total - idle - ours, 0) / total


class Load:
    def __init__(self) -> None:
        self._last: Reading | None = None
        self._due = 0.0
        self._shares: list[float] = []

    def sample(self) -> None:
        if time.monotonic() < self._due:
            return
        before, self._last, self._due = self._last, _read(), time.monotonic() + _SAMPLE_SECONDS
        if before and self._last:
            self._shares.append(others_share(before, self._last))

    @property
    def others(self) -> float:
        """The median, since a process of ours that ends may take its seconds with it."""
        return round(statistics.median_low(self._shares), 2) if self._shares else 0


def _read() -> Reading | None:
    """None when the run's browsers are no descendants of this process, as on a cluster that was joined."""
    us = psutil.Process()
    if not (family := us.children(recursive=True)):
        return None
    ours = 0.0
    for process in (us, *family):
        with contextlib.suppress(psutil.Error):
            ours += sum(process.cpu_times()[:4])
    cores = psutil.cpu_times(percpu=True)
    if hasattr(us, "cpu_affinity"):
        cores = [core for number, core in enumerate(cores) if number in us.cpu_affinity()]
    # Linux counts a guest's time twice.
    total = sum(sum(core) - getattr(core, "guest", 0) - getattr(core, "guest_nice", 0) for core in cores)
    return Reading(total, sum(core.idle + getattr(core, "iowait", 0) for core in cores), ours)
