"""Counts in rows, a header in a table of its own, a pager of bare boxes, and forms that a script sends."""

import html

import pytest

from tests.support.laws_lab import CREATE, Lab
from tests.support.markup import line, sent, table
from tests.support.site import Answer

SHELVES = {"Poetry": 3, "Travel": 5, "Cookery": 8, "Maps": 4}
TITLES = [f"{kind} of the {place}" for kind in ("Birds", "Trees", "Moths") for place in ("coast", "hills", "fens")]


@pytest.mark.parametrize(
    ("shown", "outcome"),
    [(lambda n: n, "held"), (lambda n: n + 1, "broken"), (lambda n: n - 1, ""), (lambda n: 12 - n, "")],
)
async def test_a_count_in_a_row_is_judged_only_where_it_follows_the_list_behind_it(browser, serve, shown, outcome):
    rows = [(f'<a href="/shelf?name={name}">{name}</a>', shown(books)) for name, books in SHELVES.items()]
    routes = {
        "/": table(["Regal", "Bände"], rows),
        "/shelf": lambda handler: table(
            ["Titel", "Ort"], [(t, "Saal") for t in TITLES[: SHELVES[sent(handler)["name"]]]]
        ),
    }
    lab = await Lab(browser, serve(routes).url, login={}).discover("a_rows_count_is_that_of_its_list")
    assert "".join(each.outcome for each in lab.of("law")) == outcome
    for seen in lab.sightings:
        assert (await lab.prove(seen)).proof == "verified"


PAGED = """<header><input type="search" class="ui-autocomplete-input" oninput="fetch('/suggest?q=' + value)"></header>
<table><thead><tr><th>Titel<th>Ort</table><div><table><tbody>%s</table></div>
<div class="pagination"><div>Titel: %d-%d</div><div class="btn arrow-right %s" style="cursor: pointer; width: 20px;
height: 20px" onclick="location = '/?from=%d'"></div></div>"""


@pytest.mark.parametrize("step", [3, 2])
async def test_a_list_in_two_tables_is_paged_by_a_bare_box_and_not_searched_from_the_frame(browser, serve, step):
    def page(handler):
        start = int(sent(handler).get("from", 0))
        rows = "".join(f"<tr><td>{title}<td>Saal" for title in [*TITLES, *map(str.upper, TITLES)][start : start + 6])
        return PAGED % (rows, start + 1, start + 6, "disabled" * (start + 6 >= 18), start + 2 * step)

    site = serve({"/": page, "/suggest": Answer("[]")})
    experiments = "pages_hold_each_row_once", "a_search_narrows_the_list", "a_search_goes_on_to_its_next_page"
    lab = await Lab(browser, site.url, login={}).discover(*experiments)
    assert ["repeated on two pages" in summary for summary in lab.summaries] == [True] * (step == 2)
    assert [(things.listing.columns, things.listing.pager) for things in lab.model.collections] == [
        (("Titel", "Ort"), True)
    ]


DRAFTING = f"""<button onclick="fetch('/drafts', {{method: 'POST'}}).then(() => box.showModal())">New shelf</button>
<dialog id="box"><form action="saveShelf" onsubmit="event.preventDefault()
fetch('/shelves', {{method: 'POST', body: new URLSearchParams(new FormData(this))}}).then(() => location.reload())">
{line("name")}<button>Save</button></form></dialog>"""


async def test_a_form_that_comes_up_after_a_draft_was_stored_and_has_no_method_is_sent(browser, serve):
    names = list(SHELVES)
    routes = {
        "/": lambda _: table(["Name", "Ort"], [(html.escape(name), "Saal") for name in names]) + DRAFTING,
        "/drafts": Answer("{}"),
        "/shelves": lambda handler: names.append(sent(handler)["name"]) or Answer("{}"),
    }
    lab = await Lab(browser, serve(routes).url, login={}).discover(CREATE)
    assert (lab.summaries, lab.laws("held"), len(names)) == ([], {"Create"}, len(SHELVES) + 1), lab.reasons


async def test_a_column_with_badges_before_its_words_is_not_judged(browser, serve):
    def page(handler):
        titles = sorted(TITLES, reverse="down" in handler.path) if "?" in handler.path else TITLES
        badge = '<span class="badge" style="background: gold">Draft</span> '
        cells = [(badge * title.endswith("fens") + title, "Saal") for title in titles[:5]]
        return table([f'<a href="/?{"down" if "up" in handler.path else "up"}">Titel</a>', "Ort"], cells)

    lab = await Lab(browser, serve({"/": page}).url, login={}).discover("a_header_sorts_its_column")
    assert (lab.summaries, lab.laws("held"), len(lab.model.collections)) == ([], set(), 1)
