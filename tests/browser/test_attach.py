import pytest

from swarm.browser.attach import running_page, visit_on
from swarm.explore.walker import Walker
from swarm.gate.lane import Gate
from swarm.gate.slots import SlotLimiter
from swarm.records.base import CouldNotAudit
from tests.support.audit import prepared
from tests.support.desktop import desktop_app
from tests.support.driving import Driver, Events
from tests.support.site import closed_port_url, redirect, websocket

HOME = """<h1>Home</h1><p id=said></p>
<button onclick="fetch('/notes', {method: 'POST', body: 'é'}).then(r => said.append('saved ' + r.status))">Save</button>
<button onclick="fetch('/notes/1', {method: 'DELETE'})">Tidy</button>
<button onclick="for (let n = 0; n < 12; n++) fetch('/n/' + n)">Many</button>
<button onclick="new WebSocket('ws://' + location.host + '/ws').onmessage = e => said.append(e.data)">Listen</button>
<a href=/in>Enter</a>"""


async def test_an_attached_page_goes_through_the_gate_and_stays_open(browser, serve, tmp_path):
    entered = redirect("/", **{"Set-Cookie": "who=ann; HttpOnly"})
    site, events = serve({"/": HOME, "/in": entered, "/ws": websocket, "*": "ok"}), Events()
    gate = Gate(prepared(site.url, "unused", rps_cap=8), SlotLimiter(), events)
    with desktop_app(browser[0], f"{site.url}/", tmp_path / "profile") as app:
        async with running_page(browser[0], app.address) as tab:
            await tab.wait_for_selector("h1")
            async with visit_on(tab, gate, "test", lambda: False) as visit:
                driver = Driver(Walker(visit, events), events)
                assert (visit.page.status, site.asked().count("GET /")) == (200, 1)
                site.arrivals.clear()
                await driver.use("Enter")
                assert [reply.status for reply in (await driver.use("Save")).replies] == [200]
                assert (site.arrivals[-1].body, site.arrivals[-1].headers["cookie"]) == ("é".encode(), "who=ann")
                await driver.use("Tidy")
                await driver.use("Many")
                assert site.writes() == {"POST /notes"}
                assert "GET /n/11" in site.asked() and site.peak() <= 8
                assert all("x-swarm-run" in arrival.headers for arrival in site.arrivals)
                await driver.use("Listen")
                await tab.get_by_text("hello").wait_for()
        assert app.windows() == [f"{site.url}/"]


async def test_no_browser_at_the_address(browser):
    with pytest.raises(CouldNotAudit, match="--remote-debugging-port"):
        async with running_page(browser[0], closed_port_url()):
            pass
