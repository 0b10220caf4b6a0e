"""A finding's evidence, from a real proof to the report and to Playwright's trace viewer."""

import zipfile

import pytest
from playwright.async_api import expect

from swarm.proof.requests import excerpt, readable
from swarm.records.actions import names_typed
from swarm.records.secrets import Masker
from tests.apps.notes_api import LOGIN, TOKENS, NotesApi
from tests.support.audit import PLAIN, audit
from tests.support.driving import DESKTOP, PHONE, driving
from tests.support.pages import Pages, prove_page
from tests.support.reports import SIZES, TRACE_VIEWER, opened, served
from tests.support.site import Answer, Site

SECRET = "Marker-of-a-key-7"
SEND = "fetch('/send', {method: 'POST', body: new URLSearchParams({csrf: 'hidden-value', size: 'XL'})})"
pytestmark = pytest.mark.xdist_group("viewer")


@pytest.fixture(scope="module")
async def crash(tmp_path_factory):
    """The run of an app whose button is answered with 500."""
    said = f'{{"error": "no <b>XL</b> in stock", "key": "{SECRET}"}}'
    buttons = "".join(f"<button onclick='this.append(1)'>Idle {n}</button>" for n in "abcdefgh")
    routes = {
        "/": f'<button onclick="{SEND}; more.hidden = false">Order</button><p id="more" hidden>{buttons}</p>',
        "/send": Answer(said, 500, {"Content-Type": "application/json"}),
    }
    site, login = Site(routes), {"headers": {"X-Key": SECRET}}
    try:
        run = await audit(site.url, tmp_path_factory.mktemp("crash"), persona=PLAIN, max_actions=3, login=login)
    finally:
        site.stop()
    run.name = run.verified("no_5xx")[0]["fingerprint"]
    return run


@pytest.mark.parametrize("size", SIZES)
async def test_steps_are_paged_with_large_pictures_the_request_and_its_answer(browser, crash, size):
    async with opened(browser, crash.path, size) as page:
        await page.goto(f"{page.url}#f-{crash.name}")
        finding = page.locator(f"#f-{crash.name}")
        frame = finding.locator(".frame:visible")
        await expect(frame).to_contain_text("POST /send 500")
        await expect(frame.locator("pre")).to_contain_text(["csrf = ***\nsize = XL", "no <b>XL</b> in stock"])
        await finding.get_by_role("button", name="Previous").click()
        await expect(frame).to_contain_text("GET / 200")
        await page.keyboard.press("ArrowRight")
        await expect(finding.get_by_text("Step 2 of 2")).to_be_visible()
        await frame.get_by_role("button", name="The page after step 2").press("Enter")
        await expect(page.locator("dialog img")).to_have_js_property("width", 1280)
        await page.keyboard.press("Escape")
        await expect(frame.get_by_role("button")).to_be_focused()
        await page.get_by_text("Controls that neither this run").click()
        await expect(page.get_by_role("listitem").filter(has_text='button "Idle').first).to_be_visible()
    assert crash.holds(SECRET) == crash.holds("hidden-value") == []


@pytest.mark.parametrize("conditions", [DESKTOP, PHONE], ids=["desktop", "phone"])
async def test_the_viewer_is_clean_under_our_own_checks(browser, serve, crash, conditions):
    async with driving(browser, serve({"/": (crash.path / "report.html").read_text()}).url, conditions) as driver:
        await driver.visit.reader.measure(
            "() => document.querySelectorAll('details').forEach((each) => each.open = true)"
        )
        assert await driver.violations(driver.arrival) == []


@pytest.mark.long
async def test_an_audit_of_a_report_finds_nothing(crash, out):
    with served(crash.path) as url:
        start = f"{url}/report.html#f-{crash.name}"
        run = await audit(start, out, persona="a11y_critic,mobile_thumb", max_actions=12, max_seconds=400)
    assert (run.summary["status"], [finding["summary"] for finding in run.findings]) == ("done", [])


async def test_the_trace_opens_in_playwrights_viewer(browser, crash):
    async with opened(browser, crash.path) as page:
        link = page.locator(f"#f-{crash.name}").get_by_text("Playwright trace")
        trace = crash.path / await link.get_attribute("href")
    with zipfile.ZipFile(trace) as archive:
        assert not any(SECRET.encode() in archive.read(name) for name in archive.namelist())
    with served(TRACE_VIEWER) as url:
        async with await browser[1].new_context() as context:
            await (page := await context.new_page()).goto(f"{url}/index.html")
            async with page.expect_file_chooser() as chooser:
                await page.get_by_role("button", name="Select file").click()
            await (await chooser.value).set_files(trace)
            await page.get_by_role("treeitem").filter(has_text='Click button "Order"').click()
            await expect(page.frame_locator("iframe.snapshot-visible").locator("img")).to_be_visible(timeout=30_000)
            await page.get_by_role("tab", name="Network").click()
            await page.get_by_text("send", exact=True).click()
            await page.get_by_role("tab", name="Response").click()
            await expect(page.get_by_text("XL</b> in stock")).to_be_visible(timeout=30_000)


async def test_an_api_finding_shows_each_call_with_its_answer(browser, serve, out):
    site = serve(NotesApi(faulty=True).routes)
    run = await audit(site.url, out, TOKENS, target="api", login=LOGIN, max_actions=8, read_only=True)
    name = run.verified("matches_schema")[0]["fingerprint"]
    async with opened(browser, out, "phone") as page:
        await expect(page.locator(".answers")).to_contain_text("operations")
        await page.goto(f"{page.url}#f-{name}")
        await expect(page.locator(f"#f-{name} .frame:visible")).to_contain_text("200 Answer", use_inner_text=True)
        await expect(page.get_by_text("Playwright trace")).to_have_count(0)
        await expect(page.locator(f"#f-{name} .aside code").first).to_contain_text("curl -i")
    assert not any(map(run.holds, TOKENS.values()))


async def test_a_double_click_outlines_a_row_of_the_doubled_record(browser, serve):
    url = serve(Pages(faulty=True).routes).url
    ((_, replay),) = await prove_page(browser, url, "idempotent_submit/twins")
    async with driving(browser, f"{url}/idempotent_submit/twins/") as driver:
        rows = await driver.visit.tab.locator(f"css={replay.violation.element}").all_inner_texts()
    (mark,) = names_typed(replay.plan)
    assert [mark in row for row in rows] == [True, True]


def test_a_body_is_made_readable_and_its_secrets_are_masked_before_it_is_cut():
    part = '--b\r\nContent-Disposition: form-data; name="{}"{}\r\n\r\n{}\r\n'.format
    upload = part("cover", '; filename="a.png"\r\nContent-Type: image/png', "\x89PNG")
    form = part("_token", "", "abc") + part("title", "", "Zoë") + upload + "--b--"
    assert readable(form, "multipart/form-data; boundary=b") == "_token = ***\ntitle = Zoë\ncover = a.png"
    assert readable("<style>p{}</style><h1>Oh &amp;\n no</h1><script>x", "text/html") == "Oh & no"
    assert excerpt("x" * 1995 + SECRET + "y" * 99, Masker([SECRET])).endswith("x***yy…")
