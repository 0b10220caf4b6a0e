"""How much of the cap is used, and what the asset cache saves."""

import asyncio

import httpx
from playwright.async_api import async_playwright

from swarm.browser.chromium import Chromium
from swarm.browser.launch import launch
from swarm.gate.lane import Gate
from swarm.gate.slots import SlotLimiter
from swarm.records.actions import goto
from swarm.records.persona import Conditions
from tests.bench.table import row
from tests.support.apps import real_app
from tests.support.audit import prepared
from tests.support.cluster import eventually
from tests.support.command import swarm
from tests.support.driving import Events
from tests.support.folders import RunFolder
from tests.support.site import Site

CONTEXTS = 30


def cap(folder):
    script = "for (let n = 0; n < 8; n++) fetch('/data?' + n, {cache: 'no-store'})"
    site = Site({"*": f'<nav><a href="/a">A</a><a href="/b">B</a></nav><script>{script}</script>', "/data": "ok"})
    flags = ["--rounds", 1, "--seats", 3, "--no-store", "--out", folder / "cap"]
    assert swarm("run", site.url, *flags, env={"SWARM_MAX_ACTIONS": "12"}).returncode == 0
    site.stop()
    # From when every persona is at work until the first has finished.
    run = RunFolder(folder / "cap")
    steps = run.events("step")
    began = max(min(s["at_ms"] for s in steps if s["persona"] == name) for name in {s["persona"] for s in steps})
    ended = min(event["at_ms"] for event in run.events("session_ended"))
    sent = sum(began <= request["at_ms"] < ended for request in run.requests if request["outcome"] == "sent")
    row("Cap", "Seconds", "Requests a second", "Peak in the server's log")
    row(10, round((ended - began) / 1000), f"{1000 * sent / (ended - began):.2f}", site.peak())


async def _arrivals(url, is_cached):
    events = Events()
    gate = Gate(prepared(url, "unused"), SlotLimiter(), events)
    if not is_cached:
        gate.cache.get = lambda *_: None
    async with async_playwright() as playwright:
        chromium = Chromium(playwright, (await launch(playwright, None, gate.key.spki))[0], gate)
        for _ in range(CONTEXTS):
            async with chromium.visit("s", Conditions(), lambda: False) as visit:
                await visit.do(goto(f"{url}/swarm/demo/issues"))
    return sum(request.outcome == "sent" for request in events)


def cache(_):
    with real_app("gitea") as url:
        eventually(lambda: httpx.get(f"{url}/swarm/demo/issues/2", trust_env=False).is_success)
        without, cached = (asyncio.run(_arrivals(url, is_cached)) for is_cached in (False, True))
    row("Fresh contexts", "Requests without the cache", "With it", "Saved")
    row(CONTEXTS, without, cached, f"{1 - cached / without:.0%}")
