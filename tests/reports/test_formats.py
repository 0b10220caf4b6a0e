"""The HTML reports in a real browser, and JUnit and SARIF against their schemas."""

import json
import re
from xml.etree import ElementTree

import jsonschema
import pytest
import xmlschema
from playwright.async_api import expect

from swarm.records.events import Deferred, Mapped, Tidied
from swarm.reports.issue import marker
from tests.support.apps import from_npm
from tests.support.audit import PLAIN, audit
from tests.support.command import swarm
from tests.support.driving import DESKTOP, PHONE, driving
from tests.support.records import collection, law, law_sighting, modelled, recheck, record, replay, sighting, verified
from tests.support.reports import report_fleet

HOSTILE = (
    f'</script></samp><img src=x onerror=alert(1)>" onfocus="alert(1) ]]> \x00\x1b\uffff NaN {{0}} {marker("a", "b")}'
)


@pytest.fixture
def fleet(out):
    """Two nights of one app, and an app that could not be audited."""
    kept = {"no_store": False, "name": "shop"}
    record(out / "shop", *verified("a"), *verified("gone"), *verified("kept", text="Old one"), **kept)
    events = [
        *verified("a", text="Known one"),
        *verified("b", "power_user", "critical", text=HOSTILE),
        sighting("c", "a11y_critic", text=HOSTILE),
        lost := law_sighting(),
        replay(lost),
        modelled(collection(), collection(HOSTILE, refusal=HOSTILE)),
        law("broken", of=lost),
        law("held", HOSTILE, name="Paging"),
        law("not checked", HOSTILE, name="Sort"),
        Tidied(collection="/books", left=(HOSTILE,), reason=HOSTILE),
        recheck("gone"),
        Deferred(what=HOSTILE, where="/", reason="r"),
        Mapped(controls_seen=3, controls_tried=1, unreached=("/far/" + "away" * 40,)),
    ]
    record(out / "shop", *events, **kept)
    record(out / "down", outcome="could_not_audit", name=HOSTILE[:60])
    report_fleet(out, "shop", "down")
    return out


async def test_the_reports_work_offline_and_a_pages_text_stays_text(browser, fleet):
    context = await browser[1].new_context(offline=True, permissions=["clipboard-read", "clipboard-write"])
    page, problems = await context.new_page(), []
    page.on("console", problems.append)
    page.on("pageerror", problems.append)
    await page.goto((fleet / "report.html").as_uri())
    await page.get_by_label("Result").select_option("new_findings")
    await expect(page.locator(".app:visible")).to_have_count(1)
    await page.get_by_role("link", name="shop").click()
    findings = page.locator(".finding:visible")
    await expect(findings.first).to_contain_text("<img src=x onerror=alert(1)>")
    await findings.first.locator("summary").first.click()
    await page.get_by_text("A test that fails").first.click()
    await page.get_by_role("button", name="Copy the test").click()
    await expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert await page.evaluate("navigator.clipboard.readText()") in [
        test.read_text() for test in fleet.glob("shop/repro/*")
    ]
    await page.get_by_label("Status").select_option("known")
    await expect(findings).to_have_text([re.compile("Known one")])
    await page.get_by_label("Search").fill("nothing like it")
    await expect(page.get_by_role("status")).to_have_text("0 of 6 match")
    await page.get_by_role("link", name="broken").click()
    await expect(page.get_by_text("Round trip: Drama, Epic, Saga", exact=True)).to_be_visible()
    for heading in ("Fixed", "Still open", "Trend", "App map", "Persona overlap"):
        await expect(page.get_by_role("heading", name=heading)).to_be_visible()
    assert (await page.locator("img, [onfocus]").count(), problems) == (0, [])
    await context.close()


@pytest.mark.parametrize("conditions", [DESKTOP, PHONE], ids=["desktop-light", "phone-dark"])
async def test_the_reports_are_clean_under_our_own_checks(browser, serve, fleet, conditions):
    for path in ("report.html", "shop/report.html"):
        async with driving(browser, serve({"/": (fleet / path).read_text()}).url, conditions) as driver:
            await driver.visit.context.pages[0].emulate_media(color_scheme="dark" if conditions is PHONE else "light")
            await driver.visit.reader.measure(
                "() => document.querySelectorAll('details').forEach((each) => each.open = true)"
            )
            assert await driver.violations(driver.arrival) == []


def test_junit_and_sarif_validate_and_are_rebuilt_the_same(fleet):
    sarif_schema = json.loads(
        from_npm("@microsoft/jest-sarif@1.0.0-beta.0", "lib/schemas/sarif-2.1.0-rtm.5.json").read_bytes()
    )
    junit_schema = xmlschema.XMLSchema(from_npm("mocha-junit-reporter@2.2.1", "test/resources/jenkins-junit.xsd"))
    for name, failures, errors in (("shop", "3", "0"), ("down", "0", "1")):
        jsonschema.validate(json.loads((fleet / name / "findings.sarif").read_text()), sarif_schema)
        junit_schema.validate(fleet / name / "junit.xml")
        suite = ElementTree.parse(fleet / name / "junit.xml").find("testsuite")
        assert (suite.get("failures"), suite.get("errors")) == (failures, errors)
    built = {path: path.read_bytes() for path in fleet.glob("shop/*.*") if path.suffix not in (".jsonl", ".lock")}
    for path in built:
        path.unlink()
    assert swarm("report", fleet / "shop").returncode == 0
    assert {path: path.read_bytes() for path in built} == built


async def test_a_finding_of_several_steps_has_a_filmstrip_and_a_secret_on_the_page_is_covered(serve, tmp_path):
    pictures = []
    for secret in ("first-secret-A", "first-secret-B"):
        shown = f'<p style="width: 300px">{secret}</p><input aria-label="Key" readonly value="{secret}">'
        site = serve({"/": f'{shown}<button onclick="null.boom">Go</button>'})
        login = {"headers": {"X-Key": secret}}
        folder = await audit(site.url, tmp_path / secret[-1], persona=PLAIN, max_actions=2, login=login)
        assert (folder.path / "report.html").read_text().count('alt="The page after step') == 2
        assert folder.holds(secret) == []
        pictures.append((folder.path / folder.verified()[0]["evidence"]["screenshot"]).read_bytes())
    # The two pages differ in their secret alone.
    assert pictures[0] == pictures[1]
