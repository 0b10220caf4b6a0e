"""The cap, on real Ray with six personas, as the server's own log sees it."""

import contextlib
import secrets
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.command import finish, start_swarm, swarm
from tests.support.folders import RunFolder
from tests.support.site import Answer, drop, hang, redirect, websocket

ROOT = Path(__file__).parents[2]
KINDS = {"/", "/hop", "/landed", "/popup", "/from-worker", "/from-service-worker", "/socket", "/hang", "/drop"}


def unruly_app(load):
    """Makes every kind of request on its own as soon as it loads, and `load` plain ones besides."""
    script = f"""
      const get = (url) => fetch(url, {{cache: "no-store"}}).catch(() => {{}});
      new WebSocket(location.origin.replace("http", "ws") + "/socket");
      new Worker(URL.createObjectURL(new Blob([`fetch("${{location.origin}}/from-worker")`])));
      navigator.serviceWorker.register("/service.js").catch(() => {{}});
      window.open("/popup");
      for (const url of ["/hop", "/hang", "/drop"]) get(url);
      for (let n = 0; n < {load}; n++) get("/plain?" + n);"""
    return {
        "/": f'<nav><a href="/">Again</a></nav><script>{script}</script>',
        "/service.js": 'fetch("/from-service-worker")',
        "/hop": redirect("/landed"),
        "/popup": '<nav><a href="/">Home</a></nav>',
        "/hang": hang,
        "/drop": drop,
        "/socket": websocket,
        "*": Answer("ok"),
    }


@pytest.mark.parametrize("secure", [False, True], ids=["http", "https"])
@pytest.mark.parametrize(("cap", "load", "seconds"), [(1, 0, 75), (10, 10, 40), (50, 80, 40)])
def test_the_server_never_sees_more_than_the_cap(serve, authority, out, cap, load, seconds, secure):
    site = serve(unruly_app(load), secure and authority.issue_cert("127.0.0.1"))
    arguments = ["--rps-cap", cap, "--max-seconds", seconds, "--rounds", 1, "--seats", 2, "--out", out]
    result = swarm("run", site.url, *arguments, env={"SSL_CERT_FILE": authority.file})
    folder = RunFolder(out)
    # Reaching the cap shows that it, and not a lack of demand, was the limit.
    assert site.peak() == cap if cap < 50 else 40 <= site.peak() <= cap
    assert {arrival.path for arrival in site.arrivals} >= KINDS
    sent = [request for request in folder.requests if request["outcome"] == "sent"]
    assert len({request["session"] for request in sent if request["session"].endswith("-1")} - {"replay-1"}) == 6
    assert len(sent) >= len(site.arrivals)
    assert not folder.summary["politeBreach"]
    # At cap 1 the time may end before any of six personas has the whole page; that is no clean audit.
    assert result.returncode == (0 if folder.summary["coverage"]["steps"] else 4), result.stderr


@contextlib.contextmanager
def cluster(monkeypatch, *flags):
    monkeypatch.setenv("RAY_AUTH_MODE", "token")
    monkeypatch.setenv("RAY_AUTH_TOKEN", secrets.token_hex(16))
    monkeypatch.setenv("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")
    command = [sys.executable, "-m", "tests.support.cluster", *flags]
    with subprocess.Popen(command, cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as head:
        yield head.stdout.readline().strip()


def test_a_broken_limiter_is_caught_by_the_audit_and_exits_1(serve, out, monkeypatch):
    site = serve({"/": "<script>for (let n = 0; n < 30; n++) fetch('/a?' + n)</script>", "/a": "a"})
    with cluster(monkeypatch, "--broken-limiter") as address:
        result = swarm(
            "run", site.url, "--address", address, "--seats", 6, "--out", out, env={"SWARM_MAX_ACTIONS": "1"}
        )
    folder = RunFolder(out)
    assert site.peak() > 10
    assert result.returncode == 1
    (breach,) = folder.seen("polite_rate_cap")
    assert (breach["severity"], breach["location"]) == ("critical", site.host)
    assert (folder.summary["politeBreach"], folder.summary["rounds"]) == (True, 1)
    assert "polite_rate_breach" in folder.summary["auditEvents"]
    assert "polite_rate_cap" in (out / "wave-1.yaml").read_text()


def test_two_runs_on_one_cluster_share_one_cap(serve, tmp_path, monkeypatch):
    site = serve(
        {"/": "<a href='/'>Again</a><script>for (let n = 0; n < 10; n++) fetch('/a?' + n)</script>", "/a": "a"}
    )
    with cluster(monkeypatch) as address:
        arguments = ["run", site.url, "--address", address, "--persona", "power_user", "--rounds", 1]
        runs = [start_swarm(*arguments, "--out", tmp_path / name, env={"SWARM_MAX_ACTIONS": "4"}) for name in "ab"]
        assert [finish(run).returncode for run in runs] == [0, 0]
    order = [arrival.headers["x-swarm-run"] for arrival in site.arrivals]
    assert order != sorted(order) != order[::-1], "the runs did not overlap"
    assert site.peak() == 10
