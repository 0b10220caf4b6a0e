"""What stands between the swarm and a list or a form: an announcement, a patient search box, a grid in pieces."""

import html
import json
from urllib.parse import quote, unquote

import pytest

from swarm.appmodel.routes import Routes
from swarm.records.comparing import EDIT
from tests.support.apps import from_npm
from tests.support.laws_lab import CREATE, Lab
from tests.support.markup import form, line, sent, table
from tests.support.site import Answer, redirect

SEARCH, SORT = "a_search_narrows_the_list", "a_header_sorts_its_column"
TREES = ["Eiche", "Ahorn", "Linde", "Buche", "Kiefer", "Esche", "Birke"]
NEWS = """<dialog id="neu">Jetzt ganz neu! <button onclick="fetch('/agreed', {method: 'POST'})">Akzeptieren</button>
<button onclick="localStorage.seen = 1; neu.close()">×</button></dialog>
<script>localStorage.seen || neu.showModal()</script>"""
PATIENT_SEARCH = """<input type="search" id="box"><script>let timer
box.oninput = () => { clearTimeout(timer); timer = setTimeout(async () => {
  document.querySelector('table').outerHTML = await (await fetch('/rows?q=' + encodeURIComponent(box.value))).text()
}, 600) }</script>"""


def rows(handler, is_heeded=True):
    word = sent(handler).get("q", "") * is_heeded
    return table(["Name", "Ort"], [(name, "Wald") for name in TREES if word in name])


@pytest.mark.parametrize("is_faulty", [False, True])
async def test_a_search_that_waits_for_more_keys_is_judged_behind_an_announcement(browser, serve, is_faulty):
    agreed = []
    routes = {
        "/": lambda handler: rows(handler) + PATIENT_SEARCH + NEWS,
        "/rows": lambda handler: Answer(rows(handler, is_heeded=not is_faulty)),
        "/agreed": lambda handler: agreed.append(handler) or "",
    }
    lab = await Lab(browser, serve(routes).url, login={}).discover(SEARCH)
    assert ["the search is ignored" in summary for summary in lab.summaries] == [True] * is_faulty, lab.reasons
    assert ("Search and filter" in lab.laws("held"), agreed) == (not is_faulty, [])
    for seen in lab.sightings:
        replay = await lab.prove(seen)
        assert replay.proof == "verified", replay.reason


GRID = """<script src="/grid.js"></script><div id="grid" class="ag-theme-quartz" style="height: 500px"></div><script>
agGrid.createGrid(grid, {rowData: %s, animateRows: false, columnDefs: [
  {field: 'name', pinned: 'left'},
  {headerName: 'Masse', children: [{field: 'alter', cellDataType: false, comparator: %s}, {field: 'ort'}]}]})
</script>"""


@pytest.mark.parametrize("is_faulty", [False, True])
async def test_a_grid_with_a_pinned_column_is_read_row_by_row_as_it_is_shown(browser, serve, is_faulty):
    script = from_npm("ag-grid-community@32.3.3", "dist/ag-grid-community.min.js").read_bytes()
    data = [{"name": name, "alter": (at * 47 + 9) % 130, "ort": "Wald"} for at, name in enumerate(TREES)]
    order = "(a, b) => String(a).localeCompare(b)" if is_faulty else "(a, b) => a - b"
    routes = {
        "/": GRID % (json.dumps(data), order),
        "/grid.js": Answer(script, headers={"Content-Type": "text/javascript"}),
    }
    lab = await Lab(browser, serve(routes).url, login={}).discover(SORT)
    assert [each.listing.columns for each in lab.model.collections] == [("Name", "Alter", "Ort")]
    assert [summary.partition("› ")[2] for summary in lab.summaries] == ["Alter: sorting orders it as text"] * is_faulty
    assert "Sort" in lab.laws("held")


BARE_FORM = """<form method="post" onsubmit="warum.hidden = /^\\w+$/.test(this.kennung.value); return warum.hidden">
<label for="a">Name</label><input id="a" name="kennung"><div id="warum" role="alert" hidden>So geht das nicht.</div>
<label for="b">Text</label><textarea id="b" name="text"></textarea><button>Anlegen</button></form>"""


async def test_a_complaint_that_follows_a_field_is_about_that_field(browser, serve):
    made = []
    routes = {
        "/": lambda _: '<a href="/neu">Neu</a>' + table(["Name", "Text"], [each.values() for each in made]),
        "GET /neu": BARE_FORM,
        "POST /neu": lambda handler: made.append(sent(handler)) or redirect("/"),
    }
    await Lab(browser, serve(routes).url, login={}).discover(CREATE)
    assert made[0]["text"].startswith("swm")


SIZES = """<div role="combobox" aria-label="Zeilen" tabindex="0" style="border: solid" onclick="wahl.hidden = false"
onkeydown="wahl.hidden = event.key == 'Escape'">%d / Seite</div><ul role="listbox" id="wahl" hidden
onclick="location = '/?size=' + parseInt(event.target.textContent)">
<li role="option">5 / Seite<li role="option">20 / Seite</ul>"""


@pytest.mark.parametrize("is_faulty", [False, True])
async def test_a_page_size_in_a_drawn_list_shows_a_skipped_row(browser, serve, is_faulty):
    def page(handler):
        size, start = int(sent(handler).get("size", 5)), int(sent(handler).get("start", 0))
        numbers = range(start + (is_faulty and start > 0), 9)[:size]
        onward = f'<a rel="next" href="/?start={start + size}">Weiter</a>' * (start + size < 9)
        return table(["Name", "Ort"], [(f"Baum {n}", "Wald") for n in numbers]) + onward + SIZES % size

    lab = await Lab(browser, serve({"/": page}).url, login={}).discover("pages_skip_no_row")
    assert ['skip the row "Baum 5 Wald"' in summary for summary in lab.summaries] == [True] * is_faulty
    assert lab.laws("held") == (set() if is_faulty else {"Paging"})


DESCRIBED = """<h1>%s</h1><p>%s</p><button onclick="teil.hidden = false">Bearbeiten</button>
<form id="teil" method="post" hidden><textarea name="text" aria-label="Text">%s</textarea><button>Speichern</button>
</form>"""


class Forest:
    """A tree is addressed by its name, which is all that a new one has. Its page edits its text, and adds a tag."""

    def __init__(self, longest):
        self.texts, self._longest = dict.fromkeys(TREES, "Alt"), longest
        self.routes = {"/": self._list, "GET /neu": form(line("name")), "POST /neu": self._add, "*": self._one}

    def _list(self, _):
        links = (f'<a href="/baum/{quote(name, safe="")}">{html.escape(name)}</a>' for name in self.texts)
        return '<a href="/neu">Neu</a>' + table(["Name", "Ort"], [(link, "Wald") for link in links])

    def _add(self, handler):
        self.texts[sent(handler)["name"][:11]] = ""
        return redirect("/")

    def _one(self, handler):
        name = unquote(handler.path.rpartition("/")[2])
        if handler.command == "POST":
            self.texts[name] = sent(handler)["text"][: self._longest]
            return redirect(handler.path)
        text = html.escape(self.texts[name])
        return DESCRIBED % (html.escape(name), text, text) + table(["Jahr", "Höhe", "Mass"], [(2020, len(name), "m")])


@pytest.mark.parametrize("longest", [None, 40])
async def test_a_blank_text_that_a_records_page_edits_is_its_edit_form(browser, serve, longest):
    forest = Forest(longest)
    lab = await Lab(browser, serve(forest.routes).url, login={}).discover(CREATE, EDIT)
    assert ["Text: saved" in summary for summary in lab.summaries] == [True] * bool(longest), lab.reasons
    assert longest or "Round trip" in lab.laws("held")
    assert {forest.texts[name] for name in TREES} == {"Alt"}


def test_two_rows_that_lead_to_pages_of_one_shape_make_the_name_data_there_and_below():
    routes = Routes()
    for name in TREES[:2]:
        routes.see(f"http://app.test/baum/{name}", "tree", is_a_rows=True)
        routes.see(f"http://app.test/hilfe/{name}", "help")
    routes.see("http://app.test/baum/Eiche/bilder", "pictures")
    assert routes.templates() == ("/baum/:id", "/baum/:id/bilder", "/hilfe/Ahorn", "/hilfe/Eiche")
    assert routes.is_more_of_the_same("http://app.test/baum/Ahorn/bilder")
    assert not routes.is_more_of_the_same("http://app.test/baum/Ahorn/karte")
