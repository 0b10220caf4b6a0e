"""A private Ray: where it listens, what a fault costs, and what is left afterwards."""

import contextlib
import ipaddress
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from tests.support.command import finish, read_until, start_swarm
from tests.support.folders import RunFolder

APP = {"*": '<nav><a href="/a">A</a><a href="/b">B</a></nav><img src="/x.svg">', "/x.svg": "<svg/>"}
TWO = ["--persona", "power_user,a11y_critic", "--watch"]


def family(process):
    return psutil.Process(process.pid).children(recursive=True)


def titled(process, title):
    return [child for child in family(process) if title in " ".join(child.cmdline())]


def still_running(processes):
    running = []
    for process in processes:
        with contextlib.suppress(psutil.NoSuchProcess):
            running += [process.name()] * (process.status() != psutil.STATUS_ZOMBIE)
    return running


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_leaves_a_partial_report_and_no_process_or_folder(serve, out, number):
    run = start_swarm("run", serve(APP).url, *TWO, "--out", out)
    read_until(run, "power_user: Click")
    started = family(run)
    (raylet,) = titled(run, "raylet/raylet")
    (scratch,) = [Path(flag.partition("=")[2]) for flag in raylet.cmdline() if flag.startswith("--temp_dir=")]
    listening = [c.laddr.ip for child in titled(run, "ray") for c in child.net_connections() if c.status == "LISTEN"]
    assert not titled(run, "dashboard.py")
    # A terminal sends Ctrl-C to the whole group; a CI system signals the command alone.
    (os.killpg if number == signal.SIGINT else os.kill)(run.pid, number)
    assert finish(run).returncode == 130
    assert listening
    assert all(ipaddress.ip_address(ip.removeprefix("::ffff:")).is_loopback for ip in listening)
    assert still_running(started) == []
    assert not scratch.exists()
    folder = RunFolder(out)
    assert (folder.summary["status"], folder.summary["nullsByRound"]) == ("interrupted", [-1])
    assert folder.summary["coverage"]["steps"] > 0
    assert "**Interrupted.**" in folder.report


def test_an_interrupt_during_start_up_leaves_a_report_too(serve, out):
    run = start_swarm("run", serve(APP).url, *TWO, "--out", out)
    while not (started := family(run)):
        time.sleep(0.05)
    os.killpg(run.pid, signal.SIGINT)
    assert finish(run).returncode == 130
    assert (RunFolder(out).summary["status"], still_running(started)) == ("interrupted", [])


def test_a_killed_persona_actor_is_a_null_and_is_replaced(serve, out):
    run = start_swarm("run", serve(APP).url, *TWO, "--rounds", 2, "--out", out, env={"SWARM_MAX_ACTIONS": "12"})
    read_until(run, "power_user: Go to")
    titled(run, "ray::PersonaActor")[0].kill()
    assert finish(run).returncode == 0
    folder = RunFolder(out)
    assert folder.summary["nullsByRound"] == [1, 0]
    assert len(folder.verified("accessible_content")) == 1


@pytest.mark.parametrize("actor", ["RateLimiterActor", "CoordinatorActor", "Collector"])
def test_our_own_failure_is_no_clean_audit(serve, out, actor):
    run = start_swarm("run", serve(APP).url, *TWO, "--out", out)
    read_until(run, "power_user: Click")
    titled(run, f"ray::{actor}")[0].kill()
    result = finish(run)
    assert (result.returncode, RunFolder(out).summary["status"]) == (4, "could_not_audit")
    assert "went down" not in result.stderr


def test_the_python_interface_works_beside_a_users_own_actors_module(serve, out):
    Path("actors.py").write_text("raise SystemExit('the wrong actors')")
    Path("tools").mkdir()
    Path("tools/audit.py").write_text(
        "import sys\nfrom swarm.api import run\n"
        "summary = run(sys.argv[1], out=sys.argv[2], persona=['power_user'], rounds=1, max_actions=2, fail_on='P2')\n"
        "print(summary.status, summary.exit_code, summary.verified_findings)"
    )
    assert subprocess.check_output([sys.executable, "tools/audit.py", serve(APP).url, out], text=True) == "done 3 1\n"
