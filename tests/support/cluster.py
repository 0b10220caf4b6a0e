"""A Ray cluster for tests to join. Each node is a process of its own, which ends with its stdin."""

import contextlib
import io
import os
import secrets
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import psutil

NAME = "rate_limiter"


class Cluster(NamedTuple):
    address: str
    # What a command needs to join it.
    environment: dict
    head: subprocess.Popen
    workers: list


@contextlib.contextmanager
def cluster(head_cpus=2, worker_cpus=(), broken_limiter=False):
    environment = {
        "RAY_AUTH_MODE": "token",
        "RAY_AUTH_TOKEN": secrets.token_hex(16),
        "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
        "RAY_USAGE_STATS_ENABLED": "0",
    }
    with contextlib.ExitStack() as stack:

        def start(*arguments):
            command = [sys.executable, "-m", "tests.support.cluster", *map(str, arguments)]
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
            return stack.enter_context(
                subprocess.Popen(command, cwd=Path(__file__).parents[2], env=os.environ | environment, **pipes)
            )

        head = start("broken-head" if broken_limiter else "head", head_cpus)
        address = head.stdout.readline().strip()
        assert address, "the head did not start"
        workers = []
        # In turn, since two at once would pick the same socket.
        for cpus in worker_cpus:
            workers.append(start("worker", cpus, address))
            assert workers[-1].stdout.readline().strip() == address
        yield Cluster(address, environment, head, workers)


def family(process):
    return psutil.Process(process.pid).children(recursive=True)


def titled(process, title):
    found = []
    for child in family(process):
        with contextlib.suppress(psutil.Error):
            found += [child] * (title in " ".join(child.cmdline()))
    return found


def scratch_of(process):
    (raylet,) = titled(process, "raylet/raylet")
    return next(Path(flag.partition("=")[2]) for flag in raylet.cmdline() if flag.startswith("--temp_dir="))


def still_running(processes):
    running = []
    for process in processes:
        with contextlib.suppress(psutil.NoSuchProcess):
            running += [process.name()] * (process.status() != psutil.STATUS_ZOMBIE)
    return running


def eventually(condition, seconds=60):
    give_up = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < give_up, "the condition never came true"
        time.sleep(0.05)
    return result


def kill_node(node):
    """As a machine that loses its power does: every process at once."""
    for process in [*family(node), psutil.Process(node.pid)]:
        with contextlib.suppress(psutil.Error):
            process.kill()


class _BrokenLimiter:
    """Grants every claim at once."""

    async def acquire(self, *_):
        pass

    release = forget = life = acquire


def _be_head(cpus, is_broken):
    import ray

    from actors.cluster import private_ray

    with private_ray(cpus):
        if is_broken:
            limiter = ray.remote(_BrokenLimiter).options(name=NAME, num_cpus=0).remote()
            ray.get(limiter.acquire.remote())
        print(ray.get_runtime_context().gcs_address, flush=True)
        # Ray goes on to print what happens to nodes, which nobody reads.
        sys.stdout = io.StringIO()
        sys.stdin.read()


def _be_worker(cpus, address):
    """What `ray start --address` does, on loopback alone."""
    from ray._private.node import Node
    from ray._private.parameter import RayParams

    resources = {"num_cpus": cpus, "num_gpus": 0, "object_store_memory": 100 << 20}
    with mock.patch.object(Node, "start_log_monitor"):
        node = Node(RayParams(gcs_address=address, node_ip_address="127.0.0.1", **resources), head=False)
    print(address, flush=True)
    sys.stdin.read()
    node.kill_all_processes(check_alive=False, allow_graceful=False)


if __name__ == "__main__":
    if sys.argv[1] == "worker":
        _be_worker(int(sys.argv[2]), sys.argv[3])
    else:
        _be_head(int(sys.argv[2]), sys.argv[1] == "broken-head")
