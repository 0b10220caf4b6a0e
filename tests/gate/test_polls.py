"""A page that polls leaves the cap to the persona."""

import asyncio
import itertools

import pytest

from swarm.gate import polls
from tests.support.driving import driving
from tests.support.gate import client_of, new_gate
from tests.support.site import Answer

BY_SCRIPT = {"Sec-Fetch-Dest": "empty"}


@pytest.fixture
def _time_stands_still(monkeypatch):
    """However slow this machine is."""
    monkeypatch.setattr(polls, "_FRESH_SECONDS", 600)
    monkeypatch.setattr(polls, "_QUICK_SECONDS", 600)


@pytest.mark.usefixtures("_time_stands_still")
async def test_most_polls_of_a_page_take_no_slot_and_it_still_sees_a_write(browser, serve):
    state = ["old"]
    page = """<button onclick="fetch('/save', {method: 'POST'})">Save</button><p id=state></p><script>
      window.polled = 0
      setInterval(() => fetch('/state?_=' + Date.now()).then(r => r.text()).then(text => {
        state.textContent = text; window.polled++ }), 100)</script>"""
    site = serve({"/": page, "/state": lambda _: Answer(state[-1]), "/save": lambda _: state.append("new") or "ok"})
    async with driving(browser, site.url, rps_cap=10) as driver:
        await driver.visit.tab.wait_for_function("window.polled >= 30")
        assert len([arrival for arrival in site.arrivals if arrival.path.startswith("/state")]) <= 12
        await driver.use("Save")
        await driver.visit.tab.get_by_text("new").wait_for()


@pytest.mark.usefixtures("_time_stands_still")
async def test_an_answer_is_given_again_only_while_nothing_can_have_changed_it(serve, monkeypatch):
    numbers, sizes = itertools.count(100), itertools.count(1)
    site = serve({"*": lambda _: Answer(str(next(numbers))), "/news": lambda _: Answer("x" * 2 ** next(sizes))})
    async with client_of(new_gate(site.url)) as client:

        async def distinct(path, times):
            return len({(await client.get(site.url + path, headers=BY_SCRIPT)).text for _ in range(times)})

        async def is_fresh():
            sent = len(site.arrivals)
            await distinct("/poll", 1)
            return len(site.arrivals) > sent

        assert await distinct("/poll", 6) == 6, "an API's client is no page"
        client.lane.polls = polls.Polls()
        assert (await distinct("/poll", 8), await distinct("/news", 8), await distinct("/vote", 8)) == (4, 8, 8)
        assert [await is_fresh(), await is_fresh()] == [True, False]
        await client.post(f"{site.url}/items")
        assert [await is_fresh(), await is_fresh()] == [True, False]
        await client.get(site.url, headers={"Upgrade-Insecure-Requests": "1"})
        assert [await is_fresh(), await is_fresh()] == [True, False]
        client.lane.polls.end_step()
        sent = len(site.arrivals)
        await asyncio.gather(*(distinct("/poll", 1) for _ in range(5)))
        assert len(site.arrivals) == sent + 1
        monkeypatch.setattr(polls, "_FRESH_SECONDS", 0)
        assert await is_fresh()
