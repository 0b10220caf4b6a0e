"""What each fault costs on real Ray, and that nothing of ours is left after it."""

import contextlib
import itertools
import json
import os
import signal
import threading
import time
from pathlib import Path

import psutil
import pytest

from swarm.records.events import Ending, RunEnded
from swarm.records.findings import fingerprint
from swarm.rounds.audit import Audit
from tests.support.audit import PLAIN, prepared
from tests.support.cluster import cluster, eventually, family, kill_node, scratch_of, still_running, titled
from tests.support.command import finish, read_until, start_swarm
from tests.support.folders import RunFolder
from tests.support.records import URL
from tests.support.site import Answer
from tests.support.trackers import StandIn

BROWSER = "--user-data-dir"
PAGE = "<a href='/next'>Next</a><script>for (let n = 0; n < 6; n++) fetch('/ok?' + n); null.boom</script>"


class Trap:
    """Holds each persona's request, so that the fault falls in the middle of its session."""

    def __init__(self, personas=1):
        self.sprung, self.opened = threading.Event(), threading.Event()
        self._awaited = itertools.count(personas - 1, -1)

    def __call__(self, _):
        if not next(self._awaited):
            self.sprung.set()
        self.opened.wait(60)
        return PAGE


@pytest.mark.parametrize(
    ("victim", "restarts"),
    [
        (BROWSER, []),
        pytest.param("ray::PersonaActor", ["persona"], marks=pytest.mark.long),
        ("ray::CollectorActor", ["collector"]),
        pytest.param("ray::RateLimiterActor", ["limiter"], marks=pytest.mark.long),
        ("ray::CoordinatorActor", ["coordinator"]),
    ],
)
def test_a_killed_part_costs_no_session(serve, out, victim, restarts):
    site = serve({"/": PAGE, "/next": (trap := Trap()), "/ok": "ok"})
    run = start_swarm("run", site.url, "--persona", PLAIN, "--rounds", 2, "--out", out, env={"SWARM_MAX_ACTIONS": "4"})
    assert trap.sprung.wait(120)
    eventually(lambda: '"sighting"' in (out / "events.jsonl").read_text())
    started, scratch = family(run), scratch_of(run)
    for process in titled(run, victim)[: None if victim == BROWSER else 1]:
        with contextlib.suppress(psutil.NoSuchProcess):
            process.kill()
    trap.opened.set()
    while run.poll() is None:
        started += family(run)
        time.sleep(0.5)
    assert finish(run).returncode == 0
    folder = RunFolder(out)
    assert (folder.summary["nullsByRound"], [event["kind"] for event in folder.events("restarted")]) == (
        [0, 0],
        restarts,
    )
    assert len(folder.notes("session_lost")) == (victim == BROWSER)
    assert len(folder.notes("reseated")) == (victim in (BROWSER, "ray::PersonaActor"))
    assert [(f["invariant_violated"], f["verified"]) for f in folder.seen("no_console_errors")] == [
        ("no_console_errors", True)
    ]
    ids = [event["id"] for event in (*folder.events("sighting"), *folder.events("step"), *folder.requests)]
    assert (len(ids), site.peak() <= 10) == (len(set(ids)), True)
    assert (still_running(started), scratch.exists()) == ([], False)


def test_a_killed_driver_leaves_nothing_either(serve, out):
    site = serve({"/": PAGE, "/next": (trap := Trap()), "/ok": "ok"})
    run = start_swarm("run", site.url, "--persona", PLAIN, "--out", out)
    assert trap.sprung.wait(120)
    started, scratch = family(run), scratch_of(run)
    os.kill(run.pid, signal.SIGKILL)
    trap.opened.set()
    assert eventually(lambda: not (still_running(started) or scratch.exists()))


def test_a_full_disk_ends_the_run_with_a_clear_message(serve, out):
    trap = Trap()
    site = serve({"/": "<a href='/next'>Next</a>", "/next": lambda handler: Answer(trap(handler), 500)})
    run = start_swarm("run", site.url, "--persona", PLAIN, "--out", out)
    assert trap.sprung.wait(120)
    started, scratch = family(run), scratch_of(run)
    (out / f"screenshots/{fingerprint('no_5xx', ('GET', '/next'))}.jpg").symlink_to("/dev/full")
    trap.opened.set()
    result = finish(run)
    assert (result.returncode, RunFolder(out).summary["status"]) == (4, "could_not_audit")
    assert result.stderr.startswith(f"Could not audit: Cannot write to {out}: No space left on device.")
    assert (still_running(started), scratch.exists()) == ([], False)


def test_a_disk_too_full_for_the_report_is_no_clean_audit(out):
    with (audit := Audit(prepared(URL, out))).begun(None):
        (out / ".findings.json.part").symlink_to("/dev/full")
        summary = audit.finish(time.monotonic(), RunEnded(ending=Ending(outcome="done")))
    assert (summary.exit_code, "No space left" in summary.reason, summary.report_path) == (4, True, "")


@pytest.mark.long
def test_on_three_nodes_personas_queue_and_a_killed_node_costs_no_session_and_doubles_nothing(serve, out):
    tracker = StandIn(serve, "github")
    Path("swarm.yaml").write_text(json.dumps({"issues": tracker.settings}))
    site = serve({"/": PAGE, "/next": (trap := Trap(4)), "/ok": "ok"})
    with cluster(head_cpus=0, worker_cpus=(1, 1)) as ray:
        # Three actors that each ask for three quarters of a CPU, so one of them finds no room.
        flags = ["--address", ray.address, "--persona", PLAIN, "--personas", 9, "--seats", 3, "--rounds", 1]
        run = start_swarm(
            "run",
            site.url,
            *flags,
            "--out",
            out,
            env=ray.environment | {"SWARM_MAX_ACTIONS": "3", "TOKEN": "t0ken-value"},
        )
        read_until(run, "the others queue")
        assert trap.sprung.wait(400)
        ours = [
            process for node in ray.workers for process in titled(node, "ray::PersonaActor") + titled(node, "chromium")
        ]
        flags = [
            flag for node in ray.workers for browser in titled(node, "--user-data-dir") for flag in browser.cmdline()
        ]
        profiles = {Path(flag.partition("=")[2]).parent for flag in flags if flag.startswith("--user-data-dir")}
        kill_node(ray.workers[0])
        trap.opened.set()
        result = finish(run)
        assert (result.returncode, len(profiles)) == (0, 2), result.stderr
        assert eventually(lambda: not (still_running(ours) or any(profile.exists() for profile in profiles)))
    folder = RunFolder(out)
    assert folder.summary["nullsByRound"] == [0], folder.notes("persona_lost")
    assert (1 <= len(folder.notes("reseated")) <= 3, len(folder.events("session_ended"))) == (True, 9)
    assert len(tracker.issues) == 1
    assert (len(folder.verified("no_console_errors")), site.peak() <= 10) == (1, True)


@pytest.mark.long
def test_a_run_whose_only_persona_sat_on_a_killed_node_finishes(serve, out):
    site = serve({"/": PAGE, "/next": (trap := Trap()), "/ok": "ok"})
    with cluster(head_cpus=0, worker_cpus=(1, 1)) as ray:
        flags = ["--address", ray.address, "--persona", PLAIN, "--rounds", 1, "--out", out]
        run = start_swarm("run", site.url, *flags, env=ray.environment | {"SWARM_MAX_ACTIONS": "3"})
        assert trap.sprung.wait(240)
        kill_node(next(node for node in ray.workers if titled(node, BROWSER)))
        trap.opened.set()
        assert finish(run).returncode == 0
    folder = RunFolder(out)
    assert (folder.summary["nullsByRound"], len(folder.notes("reseated"))) == ([0], 1)
    assert len(folder.verified("no_console_errors")) == 1
