"""Lists whose icons are words, whose cells are links, or whose filters the app remembers."""

import pytest

from tests.support.driving import driving
from tests.support.laws_lab import CREATE, Lab
from tests.support.markup import form, line, sent, table
from tests.support.site import redirect

NAMES = ["Adler", "Amsel", "Dohle", "Elster", "Fink", "Gimpel"]
ICON = '<i class="material-icons" %s>%s</i>'
PICKING = """<label for="ort">Ort</label><div class="multiselect" style="border: solid"><ul id="chosen"></ul>
<input id="ort" type="text" placeholder="Suchen" oninput="offered.hidden = !value"></div>
<ul id="offered" class="suggestions" hidden>
<li onclick="chosen.append(this); offered.hidden = true; ort.value = ''">Wald</ul>"""


async def test_a_word_that_is_drawn_as_an_icon_names_a_header_and_is_no_text_of_a_cell(browser, serve):
    headers = [ICON % ("", "person"), ICON % ('title="Ort"', "place"), "Zustand"]
    site = serve({"/": table(headers, [("Amsel", ICON % ("", "visibility"), f"{ICON % ('', 'flag')} Neu")] * 2)})
    async with driving(browser, site.url) as driver:
        (listing,) = driver.visit.page.listings
    assert (listing.headers, listing.rows[0].cells) == (("person", "Ort", "Zustand"), ("Amsel", "", "Neu"))


async def test_the_cells_of_a_row_may_be_links(browser, serve):
    filling = """<style>tr > a { display: table-cell }</style><script>for (const name of ['Amsel', 'Dohle']) {
    const link = (textContent) => Object.assign(document.createElement('a'), {href: '/' + name, textContent})
    document.querySelector('tbody').insertRow().append(link(name), link('Wald')) }</script>"""
    async with driving(browser, serve({"/": table(["Name", "Ort"], []) + filling}).url) as driver:
        (listing,) = driver.visit.page.listings
    assert (listing.headers, [row.cells for row in listing.rows]) == (
        ("Name", "Ort"),
        [("Amsel", "Wald"), ("Dohle", "Wald")],
    )


async def test_a_line_that_picks_from_suggestions_is_a_choice_and_no_search(browser, serve):
    async with driving(browser, serve({"/": f"<form>{PICKING}</form>"}).url) as driver:
        (field,) = driver.visit.page.inputs
        step = await driver.walker.step(await driver.visit.fill([(field, ("",))]))
    assert [(each.widget, each.value) for each in step.page.inputs] == [("combobox", ("Wald",))]


@pytest.mark.parametrize(("button", "rows"), [("Zurücksetzen", 6), ("Reset the cache", 0)])
async def test_a_filter_that_another_session_has_left_behind_is_lifted(browser, serve, button, rows):
    kept = {"ort": "Mond"}

    def birds(handler):
        if asked := sent(handler):
            kept["ort"] = "" if "leeren" in asked else asked["ort"]
            return redirect("/")
        fields = f'<input name="ort" aria-label="Ort" value="{kept["ort"]}"><button>Filtern</button>'
        listed = table(["Name", "Ort", "Art"], [(name, "Wald", "Vogel") for name in NAMES if kept["ort"] in "Wald"])
        return f'<form>{fields}<button name="leeren">{button}</button></form>{listed}'

    lab = await Lab(browser, serve({"/": birds}).url, login={}).discover("pages_hold_each_row_once")
    assert [each.listing.rows for each in lab.model.collections] == [rows]


@pytest.mark.parametrize("is_faulty", [False, True])
async def test_a_menu_that_only_names_the_order_in_force_sorts(browser, serve, is_faulty):
    def birds(handler):
        is_oldest = "alt" in handler.path
        menu = f"""<button onclick="wahl.hidden = false">{"Älteste" if is_oldest else "Neueste"} zuerst</button>
        <p id="wahl" hidden><a href="/?neu">Neueste zuerst</a> <a href="/?alt">Älteste zuerst</a></p>"""
        names = NAMES[::-1] if is_oldest and not is_faulty else NAMES
        return menu + table(["Name", "Ort"], [(name, "Wald") for name in names])

    lab = await Lab(browser, serve({"/": birds}).url, login={}).discover("opposite_orders_differ")
    assert ["give the same order" in summary for summary in lab.summaries] == [True] * is_faulty, lab.reasons
    assert ("Sort" in lab.laws("held")) != is_faulty


async def test_a_header_that_is_an_icon_is_pressed_and_not_the_link_that_unsorts(browser, serve):
    def birds(handler):
        order = sent(handler).get("o", "")
        unsorting = '<a href="/" style="padding: 9px"></a>' * bool(order)
        header = f'{unsorting}<a href="/?o={"ab" if order == "auf" else "auf"}">{ICON % ("", "person")}</a>'
        names = sorted(NAMES, reverse=order == "ab") if order else NAMES[1::2] + NAMES[::2]
        return table([header, "Ort"], [(name, "Wald") for name in names])

    lab = await Lab(browser, serve({"/": birds}).url, login={}).discover("a_header_sorts_its_column")
    assert (lab.summaries, lab.laws("held")) == ([], {"Sort"}), lab.reasons


async def test_a_search_need_not_know_a_column_that_does_not_name_the_rows(browser, serve):
    def birds(handler):
        rows = [
            (f"swmaaaaaaa{letter} Nest", place)
            for letter, place in zip("abcde", ["Norwegen", "Spanien"] * 3, strict=False)
        ]
        headers = ['<a href="?o=1">Name</a>', "Land"]
        found = [row for row in rows if sent(handler).get("q", "") in row[0]]
        return f'<form><input type="search" name="q"></form>{table(headers, found)}'

    lab = await Lab(browser, serve({"/": birds}).url, login={}).discover("a_search_narrows_the_list")
    assert (lab.summaries, "no word was found that its search knows" in lab.reasons) == ([], True), lab.reasons


BAR = """<div><input placeholder="Suchen"><button onclick="location = '/neu'">Neuer Vogel</button></div>"""


async def test_a_new_beside_a_search_box_does_not_send_that(browser, serve):
    names = list(NAMES)
    routes = {
        "/": lambda _: BAR + table(["Name", "Ort"], [(name[:11], "Wald") for name in names]),
        "GET /neu": form(line("name")),
        "POST /neu": lambda handler: names.append(sent(handler)["name"]) or redirect("/"),
    }
    lab = await Lab(browser, serve(routes).url, login={}).discover(CREATE)
    assert ("Create" in lab.laws("held"), len(names)) == (True, len(NAMES) + 1), lab.reasons


@pytest.mark.parametrize("is_faulty", [False, True])
async def test_the_choices_of_a_filter_may_be_a_plain_list_of_links(browser, serve, is_faulty):
    def birds(handler):
        names = {"1": NAMES[:3], "0": NAMES[:3] if is_faulty else NAMES[3:]}.get(sent(handler).get("zahm"), NAMES)
        choices = '<ul><li><a href="?zahm=1">Ja</a><li><a href="?zahm=0">Nein</a></ul>'
        return choices + table(["Name", "Ort"], [(name, "Wald") for name in names])

    lab = Lab(browser, serve({"/": birds}).url, login={})
    await lab.discover("a_filter_shows_what_it_names", "exclusive_choices_share_no_row")
    assert ['both for "Ja" and for "Nein"' in summary for summary in lab.summaries] == [True] * is_faulty, lab.reasons


async def test_rows_that_are_all_of_one_time_may_stand_alike_in_both_orders(browser, serve):
    orders = '<a href="/?neu">Neueste zuerst</a> <a href="/?alt">Älteste zuerst</a>'
    menu = f'<button onclick="wahl.hidden = false">Neueste zuerst</button><p id="wahl" hidden>{orders}</p>'
    site = serve({"/": menu + table(["Name", "Seit"], [(name, "2026-03-14 09:30:12") for name in NAMES])})
    lab = await Lab(browser, site.url, login={}).discover("opposite_orders_differ")
    assert (lab.summaries, lab.reasons) == ([], {"its rows are all of one time"})


async def test_a_tab_that_begins_with_its_count_is_no_value_of_the_rows(browser, serve):
    def birds(handler):
        rows = [(name, f"{at % 2} Closed") for at, name in enumerate(NAMES) if "closed" not in handler.path]
        return '<a href="/?state=open">6 Open</a> <a href="/?state=closed">0 Closed</a>' + table(
            ["Name", "Tasks"], rows
        )

    lab = await Lab(browser, serve({"/": birds}).url, login={}).discover("a_filter_shows_what_it_names")
    assert ([each.listing.rows for each in lab.model.collections], lab.summaries) == ([len(NAMES)], [])
