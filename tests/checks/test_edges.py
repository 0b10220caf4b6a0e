"""Where one invariant ends and another, or our own doing, begins."""

import pytest

from tests.support.driving import PHONE, driving
from tests.support.site import Answer, page, redirect

TRACE = '<pre>Traceback (most recent call last):\n  File "app.py", line 3, in view\nKeyError: 1</pre>'


@pytest.mark.parametrize(("answer", "broken"), [(None, True), (redirect("/next"), True), ("here", False)])
async def test_a_link_is_broken_when_it_leads_nowhere(browser, serve, answer, broken):
    async with driving(browser, serve({"/": '<a href="/next">Next</a>', "/next": answer}).url) as driver:
        violations = await driver.violations(await driver.use("Next"), "no_broken_links")
    assert [violation.cause for violation in violations] == [("/next",)] * broken


async def test_a_search_that_answers_404_is_no_broken_link(browser, serve):
    async with driving(browser, serve({"/": '<form action="/find"><button>Find</button></form>'}).url) as driver:
        step = await driver.use("Find")
        assert step.page.status == 404
        assert await driver.violations(step) == []


async def test_a_stack_trace_on_an_error_page_is_a_leak(browser, serve):
    site = serve({"/": '<a href="/x">Next</a>', "/x": Answer(page(TRACE), 500)})
    async with driving(browser, site.url) as driver:
        violations = await driver.violations(await driver.use("Next"), "no_leaked_internals")
    assert [violation.cause for violation in violations] == [("stack trace", "Python")]


async def test_our_own_nan_shown_back_is_no_leak(browser, serve):
    site = serve({"/": '<input aria-label="Name" oninput="shown.textContent = this.value"><p id="shown"></p>'})
    async with driving(browser, site.url) as driver:
        step = await driver.use("Name", "fill", "NaN")
        assert "NaN" in await driver.text()
        assert await driver.violations(step) == []


async def test_an_error_that_follows_from_our_refusal_is_not_the_apps(browser, serve):
    site = serve({"/": """<button onclick="fetch('/save', {method: 'POST'}).then(r => r.json())">Save</button>"""})
    async with driving(browser, site.url, read_only=True) as driver:
        step = await driver.use("Save")
        assert any(error.uncaught for error in step.console)
        assert await driver.violations(step) == []


async def test_a_page_whose_stylesheet_we_withheld_is_not_judged_by_its_looks(browser, serve):
    markup = '<link rel="stylesheet" href="/theme/a.css"><div style="width: 600px">Wide until styled</div>'
    async with driving(browser, serve({"/": markup}).url, PHONE, exclude_paths="^/theme") as driver:
        assert driver.arrival.page.unstyled
        assert await driver.violations(driver.arrival) == []


async def test_errors_that_share_a_format_string_are_told_apart(browser, serve):
    script = (
        """for (const name of ["Cart", "Menu"]) console.error("%c%s\\n\\n%o", "color: red", name, new Error("lost"))"""
    )
    async with driving(browser, serve({"/": f"<button>Go</button><script>{script}</script>"}).url) as driver:
        causes = [violation.cause for violation in await driver.violations(driver.arrival)]
    assert causes == [("Cart Error: lost",), ("Menu Error: lost",)]
