from swarm.reports.journal import Journal
from tests.support.driving import driving
from tests.support.site import Answer, page

COOKIE = "c00kie-0f-the-sessi0n"


async def test_the_sessions_own_cookie_reaches_no_output(browser, serve, tmp_path):
    script = f"<button>Go</button><script>console.error('Lost {COOKIE}'); fetch('/ping/{COOKIE}')</script>"
    site = serve({"/": Answer(page(script), headers={"Set-Cookie": f"s={COOKIE}; HttpOnly"}), "*": "{}"})
    async with driving(browser, site.url) as driver:
        (error,) = driver.arrival.console
    Journal(tmp_path).append(driver.events)
    requests = (tmp_path / "requests.jsonl").read_text()
    assert error.text == "Lost ***"
    assert "/ping/***" in requests and COOKIE not in requests
