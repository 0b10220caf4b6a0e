from urllib.parse import quote

import playwright.async_api as pw

from swarm.browser.screenshot import take_screenshot
from tests.support.driving import driving
from tests.support.site import Answer, page

PASSWORD = 'pa"ss/word 9'
SHOWN = "text => { line.textContent = text; field.value = text }"


async def test_secrets_are_covered_and_thousands_of_them_cost_no_more_searches_than_one(browser, serve, monkeypatch):
    markup = page('<p id="line" style="width: 600px"></p><input id="field" aria-label="Field">')
    site = serve({"/": Answer(markup, headers={"Set-Cookie": "sid=c00kie-0f-the-sessi0n; HttpOnly"})})
    secrets = (PASSWORD, *(f"{number}-f3Kq9zX71bLm04Tr" for number in range(3000)))
    searches, search = [], pw.Frame.get_by_text
    monkeypatch.setattr(pw.Frame, "get_by_text", lambda *given: searches.append(given) or search(*given))
    async with driving(browser, site.url) as driver:

        async def picture(text):
            await driver.visit.tab.evaluate(SHOWN, text)
            return await take_screenshot(driver.visit.tab, "", secrets, png=True)

        covered = {await picture(text) for text in (PASSWORD, quote(PASSWORD), secrets[7], "c00kie-0f-the-sessi0n")}
        assert len(covered) == 1
        assert await picture("Lamp") not in covered
    assert len(searches) == 4


async def test_a_secret_in_a_frame_is_covered_and_a_frame_that_has_not_loaded_is_passed_over(browser, serve):
    site = serve({"/": '<iframe src="/pane"></iframe>', "/pane": '<p id="line"></p><input id="field">'})
    far = '<hr style="height: 900em"><iframe loading="lazy" src="/far"></iframe>'
    secrets = (PASSWORD, "7-f3Kq9zX71bLm04Tr")
    async with driving(browser, site.url) as driver:
        tab = driver.visit.tab
        async with tab.expect_event("frameattached"):
            await tab.evaluate("far => document.body.insertAdjacentHTML('beforeend', far)", far)

        async def picture(text):
            await tab.frame(url="**/pane").evaluate(SHOWN, text)
            return await take_screenshot(tab, "", secrets, png=True)

        covered = {await picture(text) for text in secrets}
        assert tab.frames[-1].url == ""
        assert len(covered) == 1
        assert await picture("Lamp") not in covered
