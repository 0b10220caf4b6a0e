"""The ways of a publishing tool: a second press to publish, actions below each title, and a tree in pages."""

import html
from urllib.parse import parse_qs, urlsplit

import pytest

from swarm.lab.counting import repeats_a_parent
from tests.support.driving import driving
from tests.support.laws import Library
from tests.support.laws_lab import CREATE, Lab
from tests.support.markup import form, line, sent
from tests.support.site import redirect

PANEL = """<button type="button" class="oben" onclick="tafel.hidden = false; this.hidden = true">Publish</button>
<div id="tafel" class="tafel" hidden><button>Publish</button></div>"""


class Articles:
    """No list shows them. Only the search does."""

    def __init__(self, cuts):
        self.all, self._cuts = [], cuts
        self.routes = {"GET /": self._home, "GET /neu": self._form, "POST /neu": self._save, "*": self._one}

    def _home(self, handler):
        word = parse_qs(urlsplit(handler.path).query).get("q", ["\0"])[0]
        hits = (f'<a href="/a/{n}">{html.escape(e["name"])}</a>' for n, e in enumerate(self.all) if word in e["name"])
        return f'<a href="/neu">Neu</a><form method="get"><input type="search" name="q"></form><p>{"".join(hits)}'

    def _form(self, _):
        return f'<form method="post">{line("name", "", "required")}{line("text")}{PANEL}</form>'

    def _save(self, handler):
        self.all.append(sent(handler) | {"text": sent(handler)["text"][: self._cuts]})
        return redirect("/")

    def _one(self, handler):
        if handler.path.startswith("/?"):
            return self._home(handler)
        return form(*(line(*each) for each in self.all[int(handler.path.rpartition("/")[2])].items()))


async def test_a_record_is_published_in_two_presses_and_found_by_the_apps_search(browser, serve):
    lab = await Lab(browser, serve(Articles(cuts=20).routes).url, login={}).discover(CREATE)
    (seen,) = lab.sightings
    assert "Text: saved" in seen.violation.summary
    assert (await lab.prove(seen)).proof == "verified"


async def test_a_cell_is_read_without_its_bar_of_actions(browser, serve):
    row = (
        '<tr><td><label class="screen-reader-text">Select {0}</label><input type="checkbox">'
        '<td><b>{0}</b><div><a href="/e">Edit</a> | <a href="/v">View</a></div>'
        '<td><a href="/t">rot</a>, <a href="/u">alt</a>'
    )
    site = serve(
        {"/": f"<table><thead><tr><th><th>Titel<th>Marken<tbody>{row.format('Kohl')}{row.format('Mais')}</table>"}
    )
    async with driving(browser, site.url) as driver:
        assert [row.cells for row in driver.visit.page.listings[0].rows] == [
            ("", "Kohl", "rot, alt"),
            ("", "Mais", "rot, alt"),
        ]


@pytest.mark.parametrize(
    ("second", "is_a_tree"), [("bfghi", True), ("efghi", False), ("abcde", False), ("fgbhi", False), ("fghij", False)]
)
def test_a_parent_at_the_head_of_a_page_is_told_from_pages_that_overlap(second, is_a_tree):
    assert repeats_a_parent([tuple("abcde"), tuple(second)]) == is_a_tree


async def test_what_changes_the_ticked_rows_is_no_filter(browser, serve):
    rows = "".join(f"<tr><td>Name {name}<td>{'Gast' if name < 'e' else 'Autor'}" for name in "abcdef")
    choice = '<select name="to" aria-label="Change role to"><option value=""><option>Gast<option>Autor</select>'
    page = (
        f'<form method="get">{choice}<button>Go</button></form><table><thead><tr><th>Name<th>Rolle<tbody>{rows}</table>'
    )
    lab = await Lab(browser, serve({"*": page}).url, login={}).discover("a_filter_shows_what_it_names")
    assert (lab.summaries, len(lab.model.collections)) == ([], 1)


async def test_settings_that_refuse_the_probe_get_nothing_else(browser, serve):
    problem = '<p role="alert" class="error">Das Muster passt nicht.</p>'
    fields = line("muster"), line("vorsatz"), '<label><input type="checkbox" name="kurz" checked> Kurz</label>'
    site = serve({"GET /": form(*fields), "POST /": problem + form(*fields)})
    await Lab(browser, site.url, login={}).discover(CREATE)
    assert site.asked().count("POST /") == 1


async def test_a_second_page_that_shows_the_third_is_seen_without_a_count(browser, serve):
    site = serve(Library("second page is the third", "states no count").routes)
    lab = await Lab(browser, site.url).discover("pages_hold_each_row_once")
    assert lab.summaries == ["Bücher: the pager names 3 pages, and going from one to the next shows 2"]


@pytest.mark.parametrize("is_heeded", [True, False])
async def test_the_tabs_above_a_list_narrow_it(browser, serve, is_heeded):
    def listing(handler):
        asked = handler.path.partition("=")[2] if is_heeded else ""
        names = {"true": "abc", "false": "defg"}.get(asked, "abcdefg")
        tabs = '<p class="reiter"><a href="/">Alle</a> <a href="/?an=true">An</a> <a href="/?an=false">Aus</a></p>'
        return tabs + "<table><thead><tr><th>Name<th>Ort<tbody>" + "".join(f"<tr><td>Lampe {n}<td>Flur" for n in names)

    lab = await Lab(browser, serve({"*": listing}).url, login={}).discover("tabs_narrow_the_list")
    assert (lab.laws("held"), len(lab.sightings)) == (({"Search and filter"}, 0) if is_heeded else (set(), 1))


@pytest.mark.parametrize(("spares", "summaries"), [(0, []), (1, ["left one in the list"])])
async def test_a_bulk_action_is_sent_by_its_own_button(browser, serve, spares, summaries):
    names = {"1": "Kohl", "2": "Mais"}

    def listing(handler):
        asked = parse_qs(urlsplit(handler.path).query)
        for number in asked.get("nr", [])[spares:] if "los" in asked and asked.get("tat") == ["weg"] else ():
            del names[number]
        box = '<tr><td><input type="checkbox" name="nr" value="{}"><td>{}'
        rows = "".join(box.format(number, html.escape(name)) for number, name in names.items())
        return (
            '<a href="/neu">Neu</a><form method="get"><input type="search" name="q"><button>Finden</button>'
            '<select name="tat"><option value=""><option value="weg">Löschen</select><button name="los" value="1">Los'
            f"</button><table><thead><tr><th><th>Name<th>Mehr<tbody>{rows}</table></form>"
        )

    def save(handler):
        names[str(100 + len(site.arrivals))] = sent(handler)["name"]
        return redirect("/")

    site = serve({"GET /neu": form(line("name", "", "required")), "POST /neu": save, "*": listing})
    lab = await Lab(browser, site.url, login={}).discover(CREATE, "a_bulk_delete_reaches_the_selected_alone")
    assert [summary.rpartition("rows ")[2] for summary in lab.summaries] == summaries
    assert len(names) == 3 + spares
