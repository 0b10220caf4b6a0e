"""Table headers as apps draw them: apart from the rows, over two cells, with a link for each direction."""

import pytest

from tests.support.driving import driving
from tests.support.laws_lab import Lab
from tests.support.markup import sent, table
from tests.support.site import redirect

SEARCH, SORT = "a_search_narrows_the_list", "a_header_sorts_its_column"
TREES = ["Eiche", "Ahorn", "Linde", "Buche", "Kiefer", "Esche", "Birke"]


@pytest.mark.parametrize("is_faulty", [False, True])
async def test_each_direction_may_have_a_link_of_its_own(browser, serve, is_faulty):
    def trees(handler):
        way = sent(handler).get("dir")
        names = sorted(TREES, reverse=way == "ab" and not is_faulty) if way else TREES
        header = 'Name <a href="?sort=name&dir=auf">▲</a> <a href="?sort=name&dir=ab">▼</a>'
        return table([header, "Ort"], [(name, "Wald") for name in names])

    lab = await Lab(browser, serve({"/": trees}).url, login={}).discover(SORT)
    assert ["does not reverse it" in summary for summary in lab.summaries] == [True] * is_faulty, lab.reasons
    assert ("Sort" in lab.laws("held")) != is_faulty
    for seen in lab.sightings:
        assert (await lab.prove(seen)).proof == "verified"


async def test_a_link_with_words_of_its_own_in_a_header_is_no_sort(browser, serve):
    rows = [(name, 90 - 7 * at % 5) for at, name in enumerate(TREES)]
    site = serve({"/": table(["Name", 'Saldo <a href="/neu">Aktualisieren</a>'], rows), "/neu": redirect("/")})
    async with driving(browser, site.url) as driver:
        assert [listing.sortable for listing in driver.visit.page.listings] == [()]


def floating(handler, is_heeded):
    """Each header spans a value and its pencil, and has a line below it. A cell that is hidden has no header."""
    word = sent(handler).get("search-name", "") * is_heeded
    rows = "".join(f"<tr><td hidden><td>{at}<td><td>{name}<td>" for at, name in enumerate(TREES) if word in name)
    lines = "".join(
        f'<th colspan=2><input name="search-{key}" value="{word * (key == "name")}">' for key in ("nr", "name")
    )
    return f"""<style>table {{ width: 600px; table-layout: fixed }}</style><form><button>Suchen</button>
    <div><div><table><thead><tr><th colspan=2>Nr<th colspan=2>Name<tr>{lines}</table></div></div>
    <table><tbody>{rows}</table></form>"""


@pytest.mark.parametrize("is_faulty", [False, True])
async def test_a_header_that_floats_names_the_columns_and_its_line_searches_one(browser, serve, is_faulty):
    site = serve({"/": lambda handler: floating(handler, is_heeded=not is_faulty)})
    lab = await Lab(browser, site.url, login={}).discover(SEARCH)
    assert [each.listing.columns for each in lab.model.collections] == [("", "Nr", "", "Name", "")]
    assert ["the search is ignored" in summary for summary in lab.summaries] == [True] * is_faulty, lab.reasons
    assert ("Search and filter" in lab.laws("held")) != is_faulty


@pytest.mark.parametrize("is_faulty", [False, True])
async def test_a_row_of_totals_on_every_page_does_not_hide_a_short_page(browser, serve, is_faulty):
    def paged(handler):
        page = int(sent(handler).get("page", 1))
        rows = [(f"Posten {at}", at) for at in range(5 * page - 5 + (is_faulty and page > 1), min(5 * page, 13))]
        onward = f'<a rel="next" href="?page={page + 1}">Weiter</a>' * (page < 3)
        return table(["Name", "Wert"], [("Summe", 78), *rows]) + onward

    lab = await Lab(browser, serve({"/": paged}).url, login={}).discover("pages_hold_each_row_once")
    assert ["a page lacks a row" in summary for summary in lab.summaries] == [True] * is_faulty, lab.reasons


async def test_rows_of_totals_are_no_records_and_a_header_may_end_in_a_wide_cell(browser, serve):
    head = "<thead><tr><th>Name<th>Ort<th>Wert<td colspan=2>"
    body = "<tbody><tr><td>Eiche<td>Wald<td>3<td><td><tr><td>Linde<td>Park<td>4<td><td>"
    body += '<tr class="totals"><td><td><td>7<td><td>'
    async with driving(browser, serve({"/": f"<table>{head}{body}</table>"}).url) as driver:
        (listing,) = driver.visit.page.listings
        assert (listing.headers[:3], len(listing.rows), len(listing.footer)) == (("Name", "Ort", "Wert"), 2, 1)


async def test_the_search_in_a_bar_at_the_top_belongs_to_the_frame(browser, serve):
    bar = f"""<div class="header-menu">{'<a href="/x">Teil</a>' * 4}<input type="search"></div>"""
    async with driving(browser, serve({"/": f'{bar}<div class="content"><input type="search"></div>'}).url) as driver:
        assert [field.in_chrome for field in driver.visit.page.inputs] == [True, False]


async def test_a_list_that_opens_on_the_page_last_seen_is_turned_back_though_its_pages_have_no_numbers(browser, serve):
    at = [3]

    def paged(handler):
        at[0] = int(sent(handler).get("pos", at[0]))
        pager = '<a href="?pos=0">&lt;&lt;</a>' if at[0] else '<a href="?pos=3">&gt;</a>'
        return table(["Name", "Ort"], [(name, "Wald") for name in (TREES[3:] if at[0] else TREES[:3])]) + pager

    lab = await Lab(browser, serve({"/": paged}).url, login={}).discover("pages_hold_each_row_once")
    assert [each.listing.pager for each in lab.model.collections] == [True], lab.reasons
