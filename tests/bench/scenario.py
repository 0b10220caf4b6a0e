"""How long the scenario commands take on a page with a live WebSocket: in the session, and as a whole command."""

import asyncio
import contextlib
import statistics
import time

from swarm.api import _limiter
from swarm.modes.scenario.envelope import Call
from swarm.modes.scenario.host import Host
from tests.support.command import swarm
from tests.support.site import Site, websocket

TRIALS = 10
LIVE = """<script>socket = new WebSocket(`ws://${location.host}/socket`)
socket.onmessage = message => document.body.append(message.data)</script>"""


async def in_the_session(url):
    host, times = Host(_limiter), []
    try:
        await host.answer(Call(command="status", url=url))
        for _ in range(TRIALS):
            began = time.monotonic()
            envelope = await host.answer(Call(command="do", arguments=(f'go to "{url}"',)))
            times.append(time.monotonic() - began)
            assert envelope.ok and await host.session.tab.evaluate("socket.readyState") == 1
    finally:
        await host.close()
    return times


def as_a_command(url):
    times = []
    try:
        swarm("status", "--url", url)
        for _ in range(TRIALS):
            began = time.monotonic()
            assert swarm("do", f'go to "{url}"').returncode == 0
            times.append(time.monotonic() - began)
    finally:
        swarm("status", "--close")
    return times


def scenario(folder):
    site = Site({"/": LIVE, "/socket": websocket})
    with contextlib.chdir(folder):
        trials = {"in the session": asyncio.run(in_the_session(site.url)), "whole command": as_a_command(site.url)}
    site.stop()
    for name, times in trials.items():
        print(f"{name}: median {statistics.median(times):.2f} s, slowest {max(times):.2f} s of {TRIALS}")
