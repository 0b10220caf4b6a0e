"""The session between calls: its process, its socket, and a browser that is not ours."""

import json
import os
import socket
import tempfile

import psutil
import pytest

from swarm.browser import launch, visit
from swarm.modes.scenario.client import socket_path
from swarm.modes.scenario.serve import serve as serve_calls
from swarm.records.base import InputError
from tests.support.command import swarm
from tests.support.site import closed_port_url

COUNTER = """<button onclick="fetch('/add', {method: 'POST'}); this.after('Added')">Add</button>"""


@pytest.fixture(autouse=True)
def _own_sockets(monkeypatch):
    # A test's tmp_path is too long for a socket.
    with tempfile.TemporaryDirectory() as folder:
        monkeypatch.setenv("XDG_RUNTIME_DIR", folder)
        yield


def test_one_page_lasts_from_command_to_command_until_it_is_closed(serve):
    site = serve({"/": COUNTER, "*": "ok"})
    try:
        done = json.loads(swarm("do", 'click "Add"', "--url", site.host, "--json").stdout)
        assert done["ok"] and socket_path().parent.stat().st_mode & 0o777 == 0o700
        host = psutil.Process(done["instance"]["pid"])
        family = [host, *host.children(recursive=True)]
    finally:
        verified = swarm("verify", '"Added" is visible', "--close")
    assert (verified.returncode, verified.stderr, site.asked().count("GET /")) == (0, "", 1)
    assert "PASSED" in verified.stdout and "session: closed" in verified.stdout

    recalled, late = swarm("status", done["instance"]["status_hash"]), swarm("pw", "page.title()")
    assert recalled.returncode == 0 and "page.png" in recalled.stdout
    assert late.returncode == 1 and "No session is open" in late.stdout
    _, left = psutil.wait_procs([each for each in family if is_alive(each)], timeout=10)
    assert not any(map(is_alive, left))


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_a_socket_folder_that_others_can_enter_is_refused():
    socket_path().parent.chmod(0o755)
    with pytest.raises(InputError, match="yours alone"):
        socket_path()


async def test_an_idle_session_is_not_taken_for_hung_and_then_ends(ask, serve):
    await ask("status", url=serve({"/": COUNTER}).url)
    session, listener = ask.host.session, socket.socket(socket.AF_UNIX)
    listener.bind(str(socket_path()))
    listener.listen()
    session.visit.still_alive()
    # A page that nobody calls into would now count as hung before the idle time is up.
    session.visit.lane.clock._lost -= visit.HANG_SECONDS - 1.5
    await serve_calls(listener, ask.host, idle_seconds=2)
    assert (session.visit.ended, ask.host.session, socket_path().exists()) == ("the visit ended", None, False)


async def test_an_attached_browser_is_used_as_it_is_and_left_open(ask, browser, serve, monkeypatch):
    site, port = serve({"/": f"{COUNTER}<input aria-label=Note>", "*": "ok"}), closed_port_url().rpartition(":")[2]
    assert "Cannot attach" in (await ask("status", attach=port)).failure
    monkeypatch.setattr(launch, "_FLAGS", (*launch._FLAGS, f"--remote-debugging-port={port}"))
    theirs, _ = await launch.launch(browser[0], os.environ.get("SWARM_BROWSER"))
    try:
        tab = await theirs.new_page()
        await tab.goto(site.url)
        await tab.fill("input", "mine")
        assert (await ask("check", 'click "Add"; "Note" has the value "mine"', attach=port, close=True)).ok
        assert "Added" in await tab.inner_text("body")
    finally:
        await theirs.close()
    assert site.asked().count("GET /") == 1
    assert [arrival.path for arrival in site.arrivals if "x-swarm-run" in arrival.headers] == ["/add"]
