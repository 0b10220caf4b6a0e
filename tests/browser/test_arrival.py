"""A claim that something is absent needs a page that has arrived."""

import re

import pytest
from playwright.async_api import expect

from swarm.browser.plain import parse_claim
from swarm.browser.plain_claims import check_claim
from swarm.proof.code import ARRIVAL_CODE
from swarm.records.actions import goto
from tests.support.driving import driving

LATE = """<nav>Menu</nav><main id="view">%s</main><script>setTimeout(() => view.innerText = "%s", 900)</script>"""
ROUTES = {
    "/": "<button>Go</button>",
    "/broken": LATE % ("", "Salaries"),
    "/japanese": LATE % ("読み込み中…", "Salaries"),
    "/sound": LATE % ("", "No access"),
    "/never": "<nav>Menu</nav><main style='height: 9px'></main>",
}


async def test_absence_is_judged_once_the_page_has_arrived(browser, serve):
    site, claim, verdicts = serve(ROUTES), parse_claim('I should not see "Salaries"'), {}
    async with driving(browser, site.url) as driver:
        for path in list(ROUTES)[1:]:
            await driver.walker.step(goto(site.url + path))
            verdicts[path] = (await check_claim(driver.visit, claim, 0.1 if path == "/never" else 5)).holds
    assert verdicts == {"/broken": False, "/japanese": False, "/sound": True, "/never": None}


async def test_a_kept_test_waits_for_the_page_before_it_denies_anything(browser, serve):
    site = serve(ROUTES)
    async with driving(browser, site.url) as driver:
        page = driver.visit.tab
        await page.goto(f"{site.url}/broken")
        for line in ARRIVAL_CODE:
            await eval(line, {"expect": expect, "page": page, "re": re})
        with pytest.raises(AssertionError):
            await expect(page.get_by_text("Salaries")).not_to_be_visible(timeout=1)
