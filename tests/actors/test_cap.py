"""The cap, on real Ray with six personas, as the server's own log sees it."""

import itertools

import pytest

from tests.support.cluster import cluster
from tests.support.command import finish, start_swarm, swarm
from tests.support.folders import RunFolder
from tests.support.site import drop, hang, redirect, websocket

KINDS = {"/", "/hop", "/landed", "/popup", "/from-worker", "/from-service-worker", "/socket", "/hang", "/drop"}
LOAD_AT_CAP = {1: 0, 10: 6, 50: 60}
SCRIPTS = (
    "get('/hop'); get('/drop')",
    "get('/hang'); window.open('/popup')",
    # Nothing waits for a socket, so two requests behind it keep the page open until it has had its turn.
    "new WebSocket(location.origin.replace('http', 'ws') + '/socket'); get('/first').then(() => get('/second'))",
    "new Worker(URL.createObjectURL(new Blob([`fetch('${location.origin}/from-worker')`])))",
    "navigator.serviceWorker.register('/service.js').catch(() => {})",
)


def unruly_app(load):
    """Each load of the page makes the next kind of request on its own, and `load` plain ones besides."""
    scripts = itertools.cycle(SCRIPTS)
    common = 'const get = (url) => fetch(url, {cache: "no-store"}).catch(() => {});'
    plain = f'for (let n = 0; n < {load}; n++) get("/plain?" + n)'
    return {
        "/": lambda _: f'<nav><a href="/">Again</a></nav><script>{common} {next(scripts)}; {plain}</script>',
        "/service.js": 'fetch("/from-service-worker")',
        "/hop": redirect("/landed"),
        "/hang": hang,
        "/drop": drop,
        "/socket": websocket,
        "*": "ok",
    }


@pytest.mark.parametrize(
    ("cap", "scheme"),
    [
        pytest.param(cap, scheme, marks=[] if (cap, scheme) in ((10, "https"), (50, "http")) else pytest.mark.long)
        for cap in LOAD_AT_CAP
        for scheme in ("http", "https")
    ],
)
def test_the_server_never_sees_more_than_the_cap(serve, authority, out, cap, scheme):
    site = serve(unruly_app(LOAD_AT_CAP[cap]), scheme == "https" and authority.issue_cert("127.0.0.1"))
    environment = {"SSL_CERT_FILE": authority.file, "SWARM_MAX_ACTIONS": "2"}
    result = swarm("run", site.url, "--rps-cap", cap, "--rounds", 1, "--seats", 3, "--out", out, env=environment)
    assert result.returncode == 0, result.stderr
    # Coming close shows that the cap was the limit, and not a lack of demand.
    assert 0.8 * cap <= site.peak() <= cap
    assert {arrival.path for arrival in site.arrivals} >= KINDS
    folder = RunFolder(out)
    assert len({step["persona"] for step in folder.events("step")}) == 6
    assert folder.summary["coverage"]["requestsSent"] >= len(site.arrivals)


def test_a_broken_limiter_is_caught_by_the_audit_and_exits_1(serve, out):
    site = serve({"/": "<script>for (let n = 0; n < 30; n++) fetch('/a?' + n)</script>", "/a": "a"})
    with cluster(broken_limiter=True) as ray:
        flags = ["--address", ray.address, "--persona", "power_user", "--out", out]
        result = swarm("run", site.url, *flags, env=ray.environment | {"SWARM_MAX_ACTIONS": "1"})
    folder = RunFolder(out)
    assert site.peak() > 10
    assert result.returncode == 1
    (breach,) = folder.seen("polite_rate_cap")
    assert (breach["severity"], breach["location"]) == ("critical", site.host)
    assert (folder.summary["politeBreach"], folder.summary["rounds"]) == (True, 1)
    assert "polite_rate_breach" in folder.summary["auditEvents"]
    assert "polite_rate_cap" in (out / "wave-1.yaml").read_text()


def test_two_runs_on_one_cluster_share_one_cap(serve, tmp_path):
    site = serve(
        {"/": "<a href='/'>Again</a><script>for (let n = 0; n < 10; n++) fetch('/a?' + n)</script>", "/a": "a"}
    )
    with cluster() as ray:
        arguments = ["run", site.url, "--address", ray.address, "--persona", "power_user", "--rounds", 1]
        environment = ray.environment | {"SWARM_MAX_ACTIONS": "4"}
        runs = [start_swarm(*arguments, "--out", tmp_path / name, env=environment) for name in "ab"]
        assert [finish(run).returncode for run in runs] == [0, 0]
    order = [arrival.headers["x-swarm-run"] for arrival in site.arrivals]
    assert order != sorted(order) != order[::-1], "the runs did not overlap"
    assert site.peak() == 10
