"""Joining a Ray cluster, or starting a private one that leaves nothing behind."""

import contextlib
import logging
import math
import os
import secrets
import signal
import socket
import tempfile
import threading
from collections.abc import Iterator
from typing import Any
from unittest import mock

import psutil
import ray
from ray._common.utils import get_system_memory
from ray._private import node, ray_constants, utils
from ray.util.scheduling_strategies import NodeAffinitySchedulingStrategy

from actors.janitor import scratch_folder
from swarm.records.base import CouldNotAudit
from swarm.records.text import one_line
from swarm.rounds.budget import Machine

NAMESPACE = "swarm"
_OBJECT_STORE_BYTES = 200 * 1024 * 1024
# Ray's sockets lie deep in its folder, and a socket's path holds about 100 bytes.
_LONGEST_TEMP_ROOT = 16
# `ray.init` has no switch for these. Even with the dashboard and usage reports off, the API server asks
# cloud metadata addresses which cloud it is in; the autoscaler and the log monitor only cost start-up time.
_UNUSED_SERVICES = ("start_api_server", "start_monitor", "start_log_monitor")


@contextlib.contextmanager
def connect(address: str | None) -> Iterator[str | None]:
    """Yields a scratch folder that goes away with a private Ray; None on a cluster that outlives us."""
    address = address or os.environ.get("RAY_ADDRESS")
    if ray.is_initialized():
        yield None
    elif address and address != "local":
        _join(address)
        try:
            yield None
        finally:
            ray.shutdown()
    else:
        with private_ray() as scratch:
            yield scratch


@contextlib.contextmanager
def private_ray(cpus: int = 0) -> Iterator[str]:
    root = tempfile.gettempdir() if len(tempfile.gettempdir()) <= _LONGEST_TEMP_ROOT else "/tmp"
    environment = {
        "RAY_USAGE_STATS_ENABLED": "0",
        # The only switch that makes every part of Ray listen on loopback alone.
        ray_constants.ENABLE_RAY_CLUSTERS_ENV_VAR: "0",
        # Browsers inherit their worker's priority, and at Ray's default they starve beside any other work.
        "RAY_worker_niceness": "0",
        "RAY_AUTH_MODE": "token",
        "RAY_AUTH_TOKEN": os.environ.get("RAY_AUTH_TOKEN") or secrets.token_hex(32),
    }
    with (
        scratch_folder(root) as scratch,
        mock.patch.dict(os.environ, environment),
        mock.patch.object(ray_constants, "ENABLE_RAY_CLUSTER", False),
    ):
        ours = psutil.Process()
        theirs, started = set(ours.children()), set()
        try:
            with mock.patch.multiple(node.Node, **dict.fromkeys(_UNUSED_SERVICES, mock.DEFAULT)):
                _init(
                    "A private Ray did not start",
                    "Check that memory and the temporary folder have room.",
                    address="local",
                    num_cpus=cpus,
                    num_gpus=0,
                    object_store_memory=_OBJECT_STORE_BYTES,
                    include_dashboard=False,
                    _temp_dir=scratch,
                )
            started = set(ours.children()) - theirs
            yield scratch
        finally:
            family = _with_descendants(started or set(ours.children()) - theirs)
            # Ray would wait seconds for its processes to leave politely, and they hold nothing worth saving.
            with mock.patch.object(node.Node, "kill_all_processes"):
                ray.shutdown()
            _kill(family)


def on_this_node(soft: bool = False) -> NodeAffinitySchedulingStrategy:
    return NodeAffinitySchedulingStrategy(ray.get_runtime_context().get_node_id(), soft=soft)


def this_machine() -> Machine:
    """As far as a container's limits and the process's own CPU affinity grant it."""
    quota = utils.get_num_cpus(override_docker_cpu_warning=True, truncate=False)
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else quota
    return Machine(math.ceil(min(quota, allowed)), get_system_memory() >> 20)


def room_for_personas(is_private: bool) -> Machine:
    """A cluster sees to memory by itself, since each actor asks it for some."""
    here = this_machine()
    return here if is_private else Machine(max(int(ray.cluster_resources().get("CPU", 0)), here.cores), math.inf)


def _init(failure: str, remedy: str, **options: Any) -> None:
    on_sigterm = signal.getsignal(signal.SIGTERM)
    # Workers import from the driver's directory first, where a user's own `actors` would hide ours.
    # Under `uv run`, Ray would pack that directory up for them, and start each through uv.
    with contextlib.chdir("/"), mock.patch.object(ray_constants, "RAY_ENABLE_UV_RUN_RUNTIME_ENV", False):
        try:
            ray.init(namespace=NAMESPACE, log_to_driver=False, logging_level=logging.CRITICAL, **options)
        except Exception as error:  # Ray raises plain Exception when a node does not come up.
            raise CouldNotAudit(f"{failure}: {one_line(str(error), 200)}. {remedy}") from error
    if threading.current_thread() is threading.main_thread():
        # Ray's own handler would exit without a report.
        signal.signal(signal.SIGTERM, on_sigterm)


def _join(address: str) -> None:
    failure = f"Cannot join the Ray cluster at {address}"
    remedy = "Check --address, RAY_ADDRESS and RAY_AUTH_TOKEN, or leave the address out to start a private Ray."
    if "://" in address:
        raise CouldNotAudit(
            f"{failure}: swarm must run on one of its nodes, where it writes the run folder. "
            "Run it there with an address such as head:6379, or send it there with `ray job submit`."
        )
    host, _, port = address.rpartition(":")
    if port.isdecimal():
        try:
            # Ray would keep trying for minutes.
            socket.create_connection((host.strip("[]"), int(port)), timeout=5).close()
        except (OSError, ValueError, OverflowError) as error:
            raise CouldNotAudit(f"{failure}: {error}. {remedy}") from error
    _init(failure, remedy, address=address)


def _with_descendants(roots: set[psutil.Process]) -> set[psutil.Process]:
    family = set(roots)
    for root in roots:
        with contextlib.suppress(psutil.Error):
            family.update(root.children(recursive=True))
    return family


def _kill(processes: set[psutil.Process]) -> None:
    for process in _with_descendants(processes):
        with contextlib.suppress(psutil.Error):
            process.kill()
    psutil.wait_procs(processes, timeout=0.3)
