"""How the time to open and to filter report.html grows with its findings."""

import asyncio
import os
import statistics
import time

from playwright.async_api import async_playwright

from swarm.browser.launch import launch
from swarm.reports.folder import write_reports
from swarm.reports.journal import Journal
from tests.bench.table import row
from tests.support.records import record
from tests.support.released import FIXTURES
from tests.support.reports import explored, many_findings

COUNTS, REPEATS = (200, 2000), 7
_DRAWN = "() => new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))"


def _written(out, count):
    """Each finding has a real screenshot."""
    record(out, *explored(700), *many_findings(count, screenshot="screenshots/page.jpg"), no_issues=True)
    (out / "screenshots/page.jpg").write_bytes(next(FIXTURES.glob("shop/screenshots/*")).read_bytes())
    write_reports(out, Journal(out).read_ledger())
    return out / "report.html"


async def _once(browser, report):
    """Milliseconds until the page is drawn, and until it is drawn again after a search and after a filter."""
    async with await browser.new_context() as context:
        page, began = await context.new_page(), time.perf_counter()
        await page.goto(report.as_uri())
        await page.evaluate(_DRAWN)
        opened = time.perf_counter()
        await page.locator("[data-filter=q]").fill("part-1")
        await page.evaluate(_DRAWN)
        await page.locator("[data-filter=invariant]").select_option("no_5xx")
        await page.evaluate(_DRAWN)
        filtered = time.perf_counter()
        assert await page.locator(".finding:visible").count()
    return 1000 * (opened - began), 1000 * (filtered - opened)


async def _medians(reports):
    async with async_playwright() as playwright:
        browser, _ = await launch(playwright, os.environ.get("SWARM_BROWSER"))
        turns = [[await _once(browser, report) for report in reports] for _ in range(REPEATS)]
        await browser.close()
    return [list(map(statistics.median, zip(*times, strict=True))) for times in zip(*turns, strict=True)]


def big_report(folder):
    reports = [_written(folder / f"report-{count}", count) for count in COUNTS]
    small, large = medians = asyncio.run(_medians(reports))
    row("Findings", "report.html, MiB", "Opens, ms", "Filters, ms")
    for count, report, times in zip(COUNTS, reports, medians, strict=True):
        row(count, f"{report.stat().st_size / 2**20:.1f}", *map(round, times))
    print(f"Ratio: {large[0] / small[0]:.1f} to open, {large[1] / small[1]:.1f} to filter.")
