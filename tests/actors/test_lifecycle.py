"""A private Ray: where it listens, and what is left afterwards."""

import ipaddress
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.support.cluster import family, scratch_of, still_running, titled
from tests.support.command import finish, read_until, start_swarm
from tests.support.folders import RunFolder

APP = {"*": '<nav><a href="/a">A</a><a href="/b">B</a></nav><img src="/x.svg">', "/x.svg": "<svg/>"}
TWO = ["--persona", "power_user,a11y_critic", "--seats", 2, "--watch"]


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_leaves_a_partial_report_and_no_process_or_folder(serve, out, number):
    run = start_swarm("run", serve(APP).url, *TWO, "--out", out)
    read_until(run, "power_user: Click")
    started = family(run)
    scratch = scratch_of(run)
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


def test_the_python_interface_works_beside_a_users_own_actors_module(serve, out):
    Path("actors.py").write_text("raise SystemExit('the wrong actors')")
    Path("tools").mkdir()
    Path("tools/audit.py").write_text(
        "import sys\nfrom swarm.api import run\n"
        "summary = run(sys.argv[1], out=sys.argv[2], persona=['power_user'], rounds=1, max_actions=2, fail_on='P2')\n"
        "print(summary.status, summary.exit_code, summary.verified_findings)"
    )
    assert subprocess.check_output([sys.executable, "tools/audit.py", serve(APP).url, out], text=True) == "done 3 1\n"
