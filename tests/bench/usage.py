"""What a tree of processes uses."""

import contextlib
import threading

import psutil


def tree(pid, without=()):
    root = psutil.Process(pid)
    return [process for process in (root, *root.children(recursive=True)) if process.pid not in without]


def cpu_seconds(processes):
    """With that of their children that have ended."""
    total = 0
    for process in processes:
        with contextlib.suppress(psutil.Error):
            total += sum(process.cpu_times()[:4])
    return total


def memory_mib(processes):
    """Proportional set size, which counts a shared page once."""
    total = 0
    for process in processes:
        with contextlib.suppress(psutil.Error):
            total += process.memory_full_info().pss
    return total / 2**20


class CpuMeter:
    """The CPU that a tree uses from now on. It is read often, since the seconds of a tab end with it."""

    def __init__(self, pid, without_the_present=False):
        self._pid, self._used, self._ended = pid, {}, threading.Event()
        self._without = {each.pid for each in tree(pid)[1:]} if without_the_present else set()
        self._before = 0
        if without_the_present:
            self.read()
            self._before = self.seconds

    def __enter__(self):
        threading.Thread(target=self._keep_reading, daemon=True).start()
        return self

    def __exit__(self, *_):
        self._ended.set()

    @property
    def seconds(self):
        return sum(self._used.values()) - self._before

    def read(self):
        with contextlib.suppress(psutil.Error):
            for process in tree(self._pid, self._without):
                with contextlib.suppress(psutil.Error):
                    self._used[process.pid] = sum(process.cpu_times()[:2])

    def _keep_reading(self):
        while not self._ended.wait(0.5):
            self.read()
