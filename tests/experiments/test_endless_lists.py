"""Lists that load more as they are scrolled, and pagers that have no words."""

import asyncio
import json

import pytest

from swarm.proof.export import export_test
from swarm.records.settings import Login
from tests.support.exported import RUNNERS, in_both_languages
from tests.support.laws_lab import CREATE, Lab
from tests.support.markup import form, line, sent, table
from tests.support.site import Answer, redirect

SCROLLING, PAGING = "scrolling_loads_each_row_once", "pages_hold_each_row_once"
NAMES = [f"{first}{second}vogel" for first in "BDFKMS" for second in ("al", "er", "in", "ur", "om", "ax")]
LOADS_MORE = """<style>td { height: 90px }</style><p id="ende">Ende</p><script>let from = 0, busy = false
async function more() {
  busy = true
  for (const name of await (await fetch('/rows?from=' + from)).json()) {
    const row = document.querySelector('tbody').insertRow()
    row.insertCell().textContent = name
    row.insertCell().textContent = 'Wald'
  }
  [from, busy] = [from + 15, false]
}
onscroll = () => !busy && ende.getBoundingClientRect().top < innerHeight + 50 && more()
more()</script>"""


def birds(repeats=False, miscounts=0):
    names = list(NAMES)

    def rows(handler):
        start = int(sent(handler)["from"])
        start *= not (repeats and start == 15)
        return Answer(json.dumps(names[start : start + 15]), headers={"Content-Type": "application/json"})

    def listed(_):
        return f'<a href="/neu">Neu</a><p>{len(names) + miscounts} Vögel</p>{table(["Name", "Ort"], [])}{LOADS_MORE}'

    return {
        "/": listed,
        "/rows": rows,
        "GET /neu": form(line("name")),
        "POST /neu": lambda handler: names.append(sent(handler)["name"]) or redirect("/"),
    }


async def test_a_sound_endless_list_is_counted_and_shows_a_new_record_at_its_end(browser, serve):
    lab = await Lab(browser, serve(birds()).url, login={}).discover(CREATE, SCROLLING, PAGING)
    held = {
        "An accepted record exists afterwards, once.",
        "The stated count is the number of rows, and no page skips one.",
    }
    assert (lab.summaries, held - lab.reasons) == ([], set()), lab.reasons


async def test_the_count_of_an_endless_list_is_that_of_all_its_rows(browser, serve):
    lab = await Lab(browser, serve(birds(miscounts=2)).url, login={}).discover(SCROLLING, PAGING)
    assert [summary.partition(": ")[2] for summary in lab.summaries] == [
        "the stated count is 38, and the list has 36 rows"
    ]


async def test_rows_that_are_loaded_twice_are_proved_and_exported(browser, serve, tmp_path):
    lab = await Lab(browser, serve(birds(repeats=True)).url, login={}).discover(SCROLLING)
    (seen,) = lab.sightings
    assert "is repeated once scrolling has loaded the next page" in seen.violation.summary
    replay = await lab.prove(seen)
    assert replay.proof == "verified"
    for language, folder in in_both_languages(tmp_path, [export_test(seen, replay, lab.url, Login())]).items():
        for repeats, outcome in ((True, "FAILED"), (False, "PASSED")):
            outcomes = await asyncio.to_thread(RUNNERS[language], folder, serve(birds(repeats)).url)
            assert [*outcomes.values()] == [outcome], language


def paged(pager, count=36):
    def listed(handler):
        page = int(sent(handler).get("p", 1))
        rows = [(name, "Wald") for name in NAMES[15 * page - 15 : 15 * page]]
        shown = f"{15 * page - 14}-{min(15 * page, 36)} von {count}"
        return f"{table(['Name', 'Ort'], rows)}<div><p>{shown}</p>{pager(page)}</div>"

    return {"/": listed}


def arrows(page):
    arrow = """<button onclick="location = '/?p=%d'"><svg width="20" height="20"></svg></button>"""
    return f"<div>{arrow % (page - 1) * (page > 1)}<p>Seite {page} von 3</p>{arrow % (page + 1) * (page < 3)}</div>"


@pytest.mark.parametrize(
    ("pager", "count", "outcome"), [(arrows, 36, "held"), (arrows, 37, "broken"), ("".format, 36, "not checked")]
)
async def test_a_count_is_judged_only_where_the_pager_is_understood(browser, serve, pager, count, outcome):
    lab = await Lab(browser, serve(paged(pager, count)).url, login={}).discover(PAGING)
    assert (lab.laws(outcome), len(lab.summaries)) == ({"Paging"}, outcome == "broken"), lab.reasons


@pytest.mark.parametrize("stated", [12, 14])
async def test_the_pagers_count_is_judged_though_another_is_right(browser, serve, stated):
    listed = table(["Name", "Ort"], [(name, "Wald") for name in NAMES[:12]])
    site = serve({"/": f'<main><p>12 Treffer</p>{listed}<p class="paginator">{stated} Vögel</p></main>'})
    lab = await Lab(browser, site.url, login={}).discover(PAGING)
    assert ["the stated count is 14" in summary for summary in lab.summaries] == [True] * (stated == 14), lab.reasons


async def test_a_pager_is_found_beyond_many_wrappers_and_its_range_promises_a_further_page(browser, serve):
    def listed(handler):
        asked = int(sent(handler).get("p", 1))
        page = 1 if asked == 2 else asked
        rows = table(["Name", "Ort"], [(name, "Wald") for name in NAMES[10 * page - 10 : 10 * page]])
        onward = f'<a rel="next" href="?p={asked + 1}">Weiter</a>' * (asked < 4)
        return f"{'<div>' * 12}{rows}{'</div>' * 12}<p>{10 * page - 9} bis {10 * page} von 36</p>{onward}"

    lab = await Lab(browser, serve({"/": listed}).url, login={}).discover(PAGING)
    assert ["is repeated on two pages" in summary for summary in lab.summaries] == [True], lab.reasons
