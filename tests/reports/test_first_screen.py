"""Is anything broken, what changed, and how far can I trust this run: in the browser and on the terminal."""

import re
import shlex
from pathlib import Path

import pytest
from playwright.async_api import expect

from swarm.cli.progress import Progress
from swarm.records.config import load_settings
from swarm.records.events import Noted
from swarm.reports.folder import write_reports
from swarm.reports.journal import Journal
from swarm.reports.summary import summarise
from tests.support.command import in_process
from tests.support.records import collection, law, modelled, of_looks, recheck, record, sighting, verified
from tests.support.released import released_copy
from tests.support.reports import SIZES, explored, many_findings, opened, report_fleet

WALL = Noted(kind="login_wall", text="The app asks for a login and none is set.")
KEPT = {"no_store": False, "max_actions": 200}


def headlines(page):
    return page.locator(".answers section > p")


def printed(folder, capsys):
    ledger = Journal(folder).read_ledger()
    (progress := Progress(watch=False))(ledger.started, ledger)
    progress.close(summarise(folder, ledger, ledger.findings()))
    return capsys.readouterr().out


@pytest.mark.parametrize(
    ("events", "outcome", "broken", "trust", "also"),
    [
        (explored(700), "done", "Nothing in what was reached", "It is a sound sample", "No login set: 700 steps"),
        (explored(5), "done", "Unknown", "Hardly: it was thin", "This run was thin"),
        ([*explored(90), WALL], "done", "Unknown", "Hardly: it was audited signed out", WALL.text),
        ([], "could_not_audit", "Unknown", "Not at all", "no invariant was checked"),
        (
            [*explored(700), sighting(severity="critical")],
            "done",
            "Perhaps",
            "It is a sound sample",
            "verified: 1 crit",
        ),
        (
            [*explored(700), *of_looks("links")],
            "done",
            "Only accessibility and sizes",
            "It is a sound sample",
            "1 rule",
        ),
        ([*explored(9), *verified()], "interrupted", "Yes: 1 verified bug", "Partly: it did not finish", "1 major"),
    ],
    ids=["clean", "thin", "signed out", "unreachable", "unverified", "looks", "interrupted"],
)
async def test_the_answers_claim_no_more_than_the_run_showed(browser, out, events, outcome, broken, trust, also):
    folder = record(out, *events, outcome=outcome, **KEPT)
    async with opened(browser, out, "phone") as page:
        await expect(headlines(page)).to_contain_text([broken, "Nothing to compare with", trust])
        await expect(page.locator("main")).to_contain_text(also, use_inner_text=True)
        assert await page.get_by_text("Invariants checked").count() == bool(events)
    assert f"**Is anything broken?** {broken}" in folder.report


async def test_the_one_new_bug_leads_and_a_rule_is_one_row_and_one_command(browser, out, capsys):
    old = [event for n in range(12) for event in verified(f"old{n}", text=f"Old {n}")]
    record(out, *explored(700), *old, *verified("gone", text="Mended"), name="my shop", **KEPT)
    looks = [event for n in range(7) for event in (*of_looks(f"li{n}", "list"), *of_looks(f"icon{n}"))]
    record(out, *explored(700), *old, *looks, *verified(text="Fresh"), recheck("gone"), name="my shop", **KEPT)

    text = printed(out, capsys)
    assert re.search(r"Is anything broken\? Yes: 13 verified bugs in behaviour\n +new +major +Fresh\n +known ", text)
    assert re.search(r"7 new +important +Elements must keep list \(list, 7\)", text)
    assert re.search(r"What changed\? 15 new, 1 fixed\n(.*\n)+ +fixed +major +Mended", text)

    async with opened(browser, out) as page:
        await expect(page.locator(".finding").first).to_contain_text("Fresh")
        await expect(page.locator(".finding").first).to_be_in_viewport()
        await expect(page.locator(".rule")).to_have_count(2)
        await (rule := page.locator("#rule-list")).locator("summary").first.click()
        await expect(rule.locator(".finding:visible")).to_have_count(7)
        await rule.get_by_text("Mute this rule").click()
        await rule.get_by_role("button", name="Copy the command").click()
        command = shlex.split(await page.evaluate("navigator.clipboard.readText()"))
    assert "7 more findings now" in in_process(*command[1:])


@pytest.mark.parametrize("size", SIZES)
async def test_each_cell_of_the_laws_leads_to_its_reason(browser, out, size):
    record(out, *explored(700), modelled(collection()), law("not checked", "the list has one page", name="Paging"))
    async with opened(browser, out, size) as page:
        reason = page.get_by_text("the list has one page")
        await expect(reason).to_be_hidden()
        await (page.locator(".laws a").nth(4) if size == "desktop" else page.locator(".collection summary")).click()
        await reason.scroll_into_view_if_needed()
        await expect(reason).to_be_visible()


async def test_a_refused_form_comes_with_a_hint_that_the_settings_take(browser, out):
    record(out, *explored(700), modelled(collection(refusal="That title is not on file.")))
    async with opened(browser, out) as page:
        form = page.get_by_role("listitem").filter(has_text="Book, create form: That title is not on file.")
        Path("swarm.yaml").write_text(await form.locator("code").text_content())
    (hint,) = load_settings(None, {}, {}).hints
    assert (hint.page, list(hint.fields)) == ("/books/new", ["Title"])


async def test_the_address_holds_the_filters_and_any_finding_of_a_long_list(browser, out):
    folder = record(out, *explored(700), *many_findings(280), sighting("z", text="A doubt"), **KEPT)
    last = next(f for f in folder.findings if "part-90-x" in f["summary"])
    async with opened(browser, out) as page:
        await expect(page.locator(".finding:visible")).to_have_count(25 + 1)
        await page.get_by_label("Search").fill("go TO part-279-x")
        await expect(page.locator(".finding:visible")).to_have_text([re.compile("tabindex: part-279-x")])
        await page.get_by_label("Search").fill("doubt")
        await page.get_by_label("Status").select_option("unverified")
        assert page.url.endswith("#q=doubt&status=unverified")
        await page.reload()
        await expect(page.get_by_role("status")).to_have_text("1 of 281 match")
        await page.locator(".finding:visible summary").click()
        await expect(page.get_by_text("Go to /z")).to_be_visible()

        await page.goto(f"{page.url.partition('#')[0]}#f-{last['fingerprint']}")
        found = page.locator(f"#f-{last['fingerprint']}")
        await expect(found.get_by_text("Expected")).to_be_in_viewport()
        await found.get_by_role("link", name="Link to this finding").click()
        assert await page.evaluate("navigator.clipboard.readText()") == page.url
        await page.go_back()
        await expect(page.get_by_label("Search")).to_have_value("doubt")

        await page.get_by_label("Search").fill("")
        await page.get_by_label("Status").select_option("")
        await page.get_by_role("button", name="Show 3 more").click()
        await expect(page.locator(".finding:visible")).to_have_count(28 + 1)


async def test_a_released_run_reads_by_keyboard_on_paper_and_with_no_script(browser, tmp_path):
    shop = released_copy(tmp_path / "released").shop
    write_reports(shop, Journal(shop).read_ledger())
    async with opened(browser, shop) as page:
        await page.get_by_label("Invariant").focus()
        for key in ("Tab", "Enter", "Tab"):
            await page.keyboard.press(key)
        await expect(page.locator(".finding").first.get_by_text("Link to this finding")).to_be_focused()
        await page.evaluate("addEventListener('beforeprint', () => window.printed = document.body.innerText)")
        await page.pdf()
        assert (
            (await page.evaluate("printed")).count("Expected\n") >= await page.locator(".finding:visible").count() > 5
        )
        await expect(page.locator(".finding[open]")).to_have_count(1)
    async with opened(browser, shop, "phone", java_script_enabled=False) as page:
        await page.locator(".finding > summary").first.click()
        await expect(page.get_by_text("Got", exact=True).first).to_be_visible()


@pytest.mark.parametrize("size", SIZES)
async def test_a_fleet_over_two_nights(browser, out, size):
    def night(name, *events, **settings):
        record(out / name, *events, name=name, fleet="f", **KEPT | settings)

    for name in ("shop", "wiki", "blog", "mail"):
        night(name, *explored(700), *verified("old"))
    night("mail", *explored(40), *verified(severity="critical", text="Lost mail"), outcome="could_not_audit")
    night("mail", outcome="could_not_audit")
    night("shop", *explored(700), *verified("old"), *many_findings(20))
    night("wiki", *explored(40), *verified(severity="critical", text="Before the fall"), outcome="could_not_audit")
    night("blog", *explored(700), recheck("old"))
    fleet = report_fleet(out, "shop", "wiki", "blog", "mail")
    assert fleet.describe() == "3 with new findings, 1 with nothing new, 2 could not be audited"

    async with opened(browser, out, size) as page:
        await expect(page.locator(".legend")).to_contain_text("new or regressed")
        await page.get_by_label("Result").select_option("new_findings")
        await expect(page.locator(".app h3 a")).to_have_text(["mail", "wiki", "shop"])
        await expect(page.get_by_role("link", name="and 12 more")).to_be_visible()
        for summary in ("Before the fall", "Lost mail"):
            await page.get_by_role("link", name=summary).click()
            await expect(page.locator(".finding[open], .row:focus")).to_contain_text(summary)
            await page.go_back()
            await expect(page.locator(".app")).to_have_count(3)
        await page.get_by_role("link", name="shop", exact=True).click()
        await page.get_by_role("link", name="All apps of this fleet").click()
        await expect(page.locator(".app")).to_have_count(4)
