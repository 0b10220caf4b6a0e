"""Pagers that word their links in other ways, and rows that tell their age."""

import html
import itertools
import time

import pytest

from swarm.appmodel.tracers import AWKWARD
from swarm.lab.stepper import Stepper
from tests.support.driving import driving
from tests.support.laws_lab import Lab
from tests.support.markup import sent, table

NAMES = [f"{first}{second}vogel" for first in "BDFKMS" for second in ("al", "er", "in", "ur", "om")]
PAGING = "pages_hold_each_row_once"
IN_GERMAN = "<script>document.documentElement.lang = 'de'</script>"
UNSEEN = "position:absolute;width:1px;height:1px;overflow:hidden"


def paged(pager, shown_for=lambda page: page, age=lambda: "Wald"):
    def birds(handler):
        page = shown_for(int(sent(handler).get("page", 1)))
        rows = [(name, age()) for name in NAMES[10 * page - 10 : 10 * page]]
        return f'{IN_GERMAN}{table(["Name", "Zuletzt"], rows)}<div class="pagination">{pager(page)}</div>'

    return {"*": birds}


def numbered(page):
    def link(to):
        marked = 'aria-current="page"' * (to == page)
        return f'<a href="?page={to}" {marked}><span style="{UNSEEN}">Zur Seite {to}</span><span>{to}</span></a>'

    return " ".join(map(link, (1, 2, 3)))


def worded(page):
    return f"<span>Seite {page} von 3</span>" + f' <a rel="next" href="?page={page + 1}">»</a>' * (page < 3)


def worded_in_a_link(page):
    return worded(page).replace("<span>", '<span class="current"><a href="#">').replace("</span>", "</a></span>")


@pytest.mark.parametrize("pager", [numbered, worded, worded_in_a_link])
@pytest.mark.parametrize("is_faulty", [False, True])
async def test_a_second_page_that_is_the_first(browser, serve, pager, is_faulty):
    seconds = itertools.count(2)
    routes = paged(pager, lambda page: 1 if page == 2 and is_faulty else page, lambda: f"vor {next(seconds)} Sekunden")
    lab = await Lab(browser, serve(routes).url, login={}).discover(PAGING)
    assert ["is repeated on two pages" in summary for summary in lab.summaries] == [True] * is_faulty, lab.reasons
    assert ("Pages hold each row once." in lab.reasons) != is_faulty


async def test_a_last_page_that_offers_a_next_one_repeats_nothing(browser, serve):
    def endless(page):
        return f'<span>Seite {page} von 3</span> <a rel="next" href="?page={page + 1}">»</a>'

    lab = await Lab(browser, serve(paged(endless, lambda page: min(page, 3))).url, login={}).discover(PAGING)
    assert (lab.summaries, lab.laws("held")) == ([], {"Paging"})


@pytest.mark.parametrize("heading", [f"swmabcdefgh {html.escape(AWKWARD)} 1 &lt; 2 &gt; 0", "Stand 2027-01-02 bis 9"])
async def test_neither_a_name_of_ours_nor_a_date_states_a_count(browser, serve, heading):
    page = f"<h2>{heading}</h2>" + table(["Name", "Ort"], [(name, "Wald") for name in NAMES[:2]])
    lab = await Lab(browser, serve({"*": page}).url, login={}).discover(PAGING)
    assert lab.reasons == {"its list has one page and states no count"}


async def test_a_total_of_four_figures_is_no_year(browser, serve):
    site = serve(paged(lambda page: "<span>1 bis 10 von 1234</span>"))
    async with driving(browser, site.url) as driver:
        around = await Stepper(driver.walker).around(driver.visit.page.listings[0])
    assert [each.text for each in around.captions] == ["1 bis 10 von 1234"]


async def test_a_pager_whose_router_marks_every_link_as_current_is_read_to_its_end(browser, serve):
    def pager(page):
        link = '<li><a href="?page={0}" aria-current="page" class="router-link-active">{0}</a>'
        return "<ul>" + "".join(f"<li><span>{to}</span>" if to == page else link.format(to) for to in (1, 2, 3))

    site = serve(paged(pager))
    lab = await Lab(browser, site.url, login={}).discover(PAGING)
    assert ("GET /?page=3" in site.asked(), lab.laws("held")) == (True, {"Paging"})


def sortable(header, cells, key):
    def birds(handler):
        order = sent(handler).get("order", "")
        rows = list(zip(NAMES, cells, strict=False))
        rows = sorted(rows, key=key, reverse=order == "desc") if order else rows
        link = f'<a href="?order={"desc" if order == "asc" else "asc"}">{header}</a>'
        return table(["Name", link], [(name, cell[0]) for name, cell in rows])

    return {"*": birds}


@pytest.mark.parametrize("is_faulty", [False, True])
async def test_ages_are_sorted_by_the_time_that_their_markup_gives(browser, serve, is_faulty):
    now = int(time.time())
    cells = [(f'<span data-timestamp="{now - 3600 * n}">{n} hours ago</span>', -n) for n in (5, 2, 9, 3, 7, 4)]
    routes = sortable("Seen", cells, lambda row: row[0] if is_faulty else row[1][1])
    lab = await Lab(browser, serve(routes).url, login={}).discover("a_header_sorts_its_column")
    assert ["Seen: sorting does not sort" in each for each in lab.summaries] == [True] * is_faulty, lab.reasons
    assert ("Sort" in lab.laws("held")) != is_faulty


@pytest.mark.parametrize(
    ("shares", "is_faulty"),
    [
        ([(0, 5), (0, 1), (0, 9), (0, 2), (0, 7)], False),
        ([(3, 5), (1, 8), (4, 9), (0, 2), (2, 7)], False),
        ([(3, 5), (1, 8), (4, 9), (0, 2), (2, 7)], True),
    ],
)
async def test_a_share_is_sorted_by_one_of_its_numbers(browser, serve, shares, is_faulty):
    cells = [(f"{used} / {most}", used) for used, most in shares]
    routes = sortable("Used", cells, lambda row: row[0] if is_faulty else row[1][1])
    lab = await Lab(browser, serve(routes).url, login={}).discover("a_header_sorts_its_column")
    assert ["Used: sorting does not sort" in each for each in lab.summaries] == [True] * is_faulty, lab.reasons


async def test_a_list_has_one_header_whatever_a_screen_reader_is_told(browser, serve):
    header = f'<a href="?order=name">Name</a><span style="{UNSEEN}">Nach Name sortieren</span>'
    site = serve({"*": table([header, "Ort"], [(name, "Wald") for name in NAMES[:5]])})
    lab = await Lab(browser, site.url, login={}).discover(PAGING)
    assert [each.listing.columns for each in lab.model.collections] == [("Name", "Ort")]


async def test_a_folded_search_beside_the_list_comes_before_one_in_the_menu(browser, serve):
    folded = """<button onclick="this.nextElementSibling.hidden = false">Suchen</button>
        <form hidden><input type="search" name="q" aria-label="Suche"></form>"""
    menu = '<nav><input type="search" aria-label="Suche im Menü"></nav>'
    site = serve({"*": menu + folded + table(["Name", "Ort"], [(name, "Wald") for name in NAMES[:8]])})
    lab = await Lab(browser, site.url, login={}).discover("a_search_narrows_the_list")
    assert ["the search is ignored" in summary for summary in lab.summaries] == [True], lab.reasons


@pytest.mark.parametrize("caption", ["@@ -0,0 +1,2 @@", "| Spalte 1 | Spalte 2 | Spalte 3 |"])
async def test_figures_that_are_no_range_state_no_count(browser, serve, caption):
    site = serve({"*": f"<p>{caption}</p>" + table(["Name", "Ort"], [(name, "Wald") for name in NAMES[:2]])})
    lab = await Lab(browser, site.url, login={}).discover(PAGING)
    assert (lab.summaries, len(lab.reasons)) == ([], 1)


async def test_figures_whose_order_cannot_be_told_need_not_turn_round(browser, serve):
    def vouchers(handler):
        order = sent(handler).get("order", "")
        used = ["0 / 5", "0 / 1", "0 / 9", "0 / 2", "0 / 0 0,00 € / 0,00 €" if order else "0 / 7"]
        link = f'<a href="?order={"desc" if order == "asc" else "asc"}">Used</a>'
        return table(["Name", link], zip(NAMES, used, strict=False))

    lab = await Lab(browser, serve({"*": vouchers}).url, login={}).discover("a_header_sorts_its_column")
    assert (lab.summaries, lab.laws("held")) == ([], {"Sort"})
