"""Apps whose one form encloses the whole page, and is sent to its own address at every press."""

import html

import pytest

from swarm.appmodel.recognise import is_page_size
from swarm.lab.sorting import one_of_each_kind
from swarm.records.content import Listing, Row
from tests.support.driving import driving
from tests.support.laws_lab import CREATE, Lab
from tests.support.markup import line, sent, table

BIRDS = ["Amsel", "Buchfink", "Dohle", "Elster"]


def choice(name, *options):
    return f'<select name="{name}">{"".join(f"<option>{each}" for each in options)}</select>'


@pytest.mark.parametrize("doubles", [False, True])
async def test_a_form_that_is_posted_back_makes_a_record(browser, serve, doubles):
    def page(handler):
        given = sent(handler)
        if "neu" in given:
            return f'<form method="post">{line("name")}{line("ort")}<button name="ok">OK</button></form>'
        birds.extend([(html.escape(given["name"]), html.escape(given["ort"]))] * (1 + doubles) if "ok" in given else [])
        layout = choice("spalte", "Ein/aus", "Name", "Ort", "ID") + choice("zeilen", "10", "100", "1.000")
        rows = table(["", "Name", "Ort"], [('<input type="checkbox" name="wahl">', *bird) for bird in birds])
        return f'<form method="post">{layout}{rows}<button name="neu">Neu</button></form>'

    birds = [(name, "Wald") for name in BIRDS]
    lab = await Lab(browser, serve({"/": page, "POST /": page}).url, login={}).discover(CREATE)
    assert "Create" in lab.laws("held"), lab.reasons
    assert ["listed twice" in each for each in lab.summaries] == [True] * doubles


async def test_the_pager_is_found_though_the_rows_were_drawn_anew(browser, serve):
    page = table(["Name", "Ort"], [(name, "Wald") for name in BIRDS]) + '<a rel="next" href="/?page=2">Weiter</a>'
    async with driving(browser, serve({"/": page}).url) as driver:
        await driver.visit.tab.evaluate("document.querySelector('tbody').innerHTML += ''")
        assert (await driver.visit.reader.ask("aroundList", 0, ""))["has_next"]


def test_a_page_size_may_have_a_thousands_separator():
    assert (is_page_size(["50", "1.000"]), is_page_size(["50", "1.5"])) == (True, False)


def test_figures_of_several_widths_are_sorted_first():
    rows = tuple(Row(cells=cells) for cells in zip(BIRDS, "1324", ("72", "9", "130", "8"), strict=True))
    listing = Listing(component="table", selector="tr", rows=rows, headers=("Name", "Rang", "Zahl"), sortable=(0, 1, 2))
    assert one_of_each_kind(listing) == [0, 2]
