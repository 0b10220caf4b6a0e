"""Faults, double submits and logouts: what the app is put through, and what must not come of it."""

import asyncio

import pytest

from swarm.browser.visit import VisitOver
from swarm.gate.slots import Claim, SlotLimiter
from swarm.records.actions import Action
from tests.support.audit import audit
from tests.support.driving import driving
from tests.support.members import ENVIRON, LOGIN, members_only
from tests.support.site import Answer, page, redirect

SAVE = """<button onclick="fetch('/save', {method: 'POST'}).then((r) => r.json()).then((r) => r.id)">Save</button>"""
SAVED = Answer('{"id": 1}', headers={"Content-Type": "application/json"})


async def troubled(driver, name, fault):
    control = driver.control(name)
    return await driver.walker.step(Action(kind="click", target=await driver.visit.locate(control), fault=fault))


@pytest.mark.parametrize(("fault", "arrivals"), [("offline", 0), ("server_error", 0), ("drop", 1)])
async def test_a_fault_of_ours_reaches_the_server_as_it_says_and_is_no_finding(browser, serve, fault, arrivals):
    site = serve({"/": SAVE, "/save": SAVED})
    async with driving(browser, site.url) as driver:
        await driver.use("Save")
        step = await troubled(driver, "Save", fault)
        assert [reply.status for reply in step.replies] == [503 if fault == "server_error" else 0]
        assert step.console
        assert await driver.violations(step) == []
        assert site.asked().count("POST /save") == 1 + arrivals
        assert [reply.status for reply in (await driver.use("Save")).replies] == [200]


async def test_a_fault_that_met_no_request_is_no_part_of_the_step(browser, serve):
    async with driving(browser, serve({"/": '<a href="/next">Next</a>', "/next": "next"}).url) as driver:
        step = await troubled(driver, "Next", "offline")
    assert (step.action.fault, step.page.status) == (None, 200)


@pytest.mark.parametrize(("cap", "arrivals"), [(1, 0), (2, 2)])
async def test_a_double_submit_arrives_together_and_inside_the_cap_or_not_at_all(browser, serve, cap, arrivals):
    site = serve({"/": SAVE, "/save": SAVED})
    async with driving(browser, site.url, rps_cap=cap) as driver:
        step = await driver.use("Save", "double_click")
    assert (site.asked().count("POST /save"), len(step.receipts), site.peak()) == (arrivals, arrivals, cap)


async def test_the_second_click_does_not_land_on_what_the_first_uncovers(browser, serve):
    place = "position: fixed; top: 0; left: 0"
    site = serve(
        {
            "/": f"""<button style="{place}" onclick="fetch('/wipe')">Other</button>
                     <button style="{place}; width: 99px" onclick="this.remove()">Fine</button>"""
        }
    )
    async with driving(browser, site.url) as driver:
        await driver.use("Fine", "double_click")
        assert site.asked() == ["GET /"]
        await driver.use("Other")
        assert site.asked() == ["GET /", "GET /wipe"]


async def test_a_hold_keeps_back_the_writes_of_the_runs_other_sessions_alone():
    limiter = SlotLimiter()
    await limiter.hold("run", "holder")
    claims = [
        Claim("1", "host", 9, "run", "holder", writes=True),
        Claim("2", "host", 9, "run", "other"),
        Claim("3", "host", 9, "another run", "other", writes=True),
        Claim("4", "host", 9, "run", "other", writes=True),
    ]
    asking = [asyncio.create_task(limiter.acquire(claim)) for claim in claims]
    await asyncio.wait(asking, timeout=0.2)
    assert [task.done() for task in asking] == [True, True, True, False]
    limiter.let_go("run", "holder")
    await asking[-1]


@pytest.mark.parametrize(("login", "logs_out"), [(LOGIN, True), ({"cookies": {"sid": "shared"}}, False)])
async def test_logging_out_is_probed_only_in_a_login_of_its_own(serve, out, login, logs_out):
    leave = '<form method="post" action="/logout"><button>Log out</button></form><a href="/more">More</a>'
    site = serve(members_only({"/": leave, "/more": leave, "/logout": redirect("/login")}, {"sid=shared"}))
    folder = await audit(site.url, out, ENVIRON, login=login, persona="adversarial_security", max_actions=12)
    assert ("POST /logout" in site.asked(), folder.summary["status"]) == (logs_out, "done")
    assert "/more" in folder.routes


async def test_a_crashed_renderer_costs_its_own_context_alone(browser, serve):
    site = serve({"/": page("<button>Fine</button>")})
    with pytest.raises(VisitOver, match="crashed"):
        async with driving(browser, site.url) as driver:
            for _ in range(5):
                await driver.walker.step(Action(kind="goto", value="chrome://crash"))
    async with driving(browser, site.url) as driver:
        assert not (await driver.use("Fine")).failure


@pytest.mark.parametrize("effect", ["window.open('/other')", "location = '/a.pdf'", "location = 'mailto:a@b.test'"])
async def test_a_control_that_acts_outside_the_page_is_not_dead(browser, serve, effect):
    pdf = Answer("%PDF-1.4", headers={"Content-Type": "application/pdf"})
    site = serve({"/": f'<button onclick="{effect}">Contact</button>', "/other": "other", "/a.pdf": pdf})
    async with driving(browser, site.url) as driver:
        assert await driver.violations(await driver.use("Contact"), "no_dead_controls") == []


async def test_a_link_that_names_its_own_host_is_found_in_another_copy_of_the_app(browser, serve):
    site = serve({"/": lambda handler: f'<a href="http://{handler.headers["Host"]}/korb">Korb (2)</a>'})
    async with driving(browser, site.url) as driver:
        assert (await driver.visit.locate(driver.control("Korb (2)"))).value == 'a[href$="/korb"]'
