"""What a tree of processes uses."""

import contextlib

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
