"""Lists as forums have them: cards with an age, pages with no count, and a search that is a page of its own."""

import html
import itertools

import pytest

from swarm.appmodel.listings import lists_on
from swarm.appmodel.routes import template_of
from tests.support.driving import driving
from tests.support.laws_lab import CREATE, Lab
from tests.support.markup import form, line, sent, table
from tests.support.site import redirect

PLACES = ("Garten", "Keller", "Dach")
NAMES = [f"Frage {one}{other}" for one in "bcdfg" for other in ("ach", "eim", "org", "ulk", "ist")]
SEARCH = '<form action="/suche" method="get"><input type="search" name="q" value="{}">{}<button>Los</button></form>'


class Board:
    def __init__(self, *faults, sorts=False):
        self._has, self._sorts, self._clock = set(faults).__contains__, sorts, itertools.count()
        self.all = [{"name": name, "ort": PLACES[n % 3], "von": "ab"[n % 2]} for n, name in enumerate(NAMES)]
        self.routes = {"/": self._list, "/neu": self._new, "/suche": self._search, "*": self._move}

    def _rows(self, topics):
        age, movers = "" if self._sorts else f"{next(self._clock)}s", ("up", "down")
        move = '<form method="post" action="/{0}/{1}"><button aria-label="Move {0}">{0}</button></form>'
        return table(
            ['<a href="/?o=1">Thema</a>' if self._sorts else "Thema", "Wo", "Alter", ""],
            [
                [html.escape(t["name"]), f"in {t['ort']}", age, "".join(move.format(to, id(t)) for to in movers)]
                for t in topics
            ],
        )

    def _list(self, handler):
        page, order = int(sent(handler).get("page", 1)), sent(handler).get("o", "")
        topics = sorted(self.all, key=lambda topic: topic["name"][::-1]) if order else self.all
        shown = topics[10 * page - 10 + (page > 1 and self._has("skips")) : 10 * page]
        more = f'<a rel="next" href="/?page={page + 1}&o={order}">Weiter</a>' * (len(topics) > 10 * page)
        return f'<nav><a href="/neu">Neu</a> <a href="/suche">Mehr</a></nav>{self._rows(shown)}{more}'

    def _new(self, handler):
        if handler.command != "POST":
            return form(line("name", more="required"))
        self.all.insert(0, sent(handler) | {"ort": "Dach", "von": "c"})
        return redirect("/")

    def _search(self, handler):
        asked = sent(handler)
        if not asked:
            ticks = "".join(f'<label><input type="checkbox" name="ort" value="{o}">{o}</label>' for o in PLACES)
            return SEARCH.format("", line("von") + ticks)
        wanted = {key: asked[key] for key in ("von", "ort") if asked.get(key) and not self._has(f"ignores {key}")}
        return self._rows([t for t in self.all if asked["q"] in t["name"] and wanted.items() <= t.items()])

    def _move(self, handler):
        _, to, number = handler.path.split("/")
        at = next(at for at, topic in enumerate(self.all) if str(id(topic)) == number)
        if not self._has("stays"):
            self.all.insert(max(at + (1 if to == "down" else -1), 0), self.all.pop(at))
        return redirect("/")


@pytest.mark.parametrize(
    ("fault", "experiment", "summary"),
    [
        ("skips", "a_row_that_is_pushed_over_is_on_the_next_page", "has pushed it off the first"),
        ("skips", "another_order_lists_the_same_rows", "which another order shows"),
        ("ignores von", "a_filter_is_heeded", "Von: the filter is ignored"),
        ("ignores ort", "a_filter_is_heeded", "Ort: the filter is ignored"),
        ("stays", "a_moved_row_stays_there", "it stays where it was"),
    ],
)
async def test_it_is_proved_on_the_faulty_board_and_holds_on_the_sound_one(browser, serve, fault, experiment, summary):
    async def lab_on(*faults):
        site = serve(Board(*faults, sorts="order_lists" in experiment).routes)
        return await Lab(browser, site.url, login={}, rps_cap=100).discover(
            CREATE, "pages_hold_each_row_once", experiment
        )

    lab = await lab_on(fault)
    (seen,) = lab.sightings
    assert summary in seen.violation.summary
    assert (await lab.prove(seen)).proof == "verified"
    assert (await lab_on()).summaries == []


async def test_cards_are_a_list_though_each_is_wrapped_and_holds_a_table(browser, serve):
    card = (
        '<div class="post"><div><div><table><tr><td>*<td><a href="/t/{0}">Frage {0}</a></table><p>{0}</div></div></div>'
    )
    async with driving(browser, serve({"/": f"<div>{''.join(map(card.format, range(6)))}</div>"}).url) as driver:
        assert [len(listing.rows) for listing in lists_on(driver.visit.page)] == [6]


async def test_an_age_beside_a_list_is_no_count(browser, serve):
    page = "<div><p>7m</p>" + table(["Thema", "Wo"], [[name, "Dach"] for name in NAMES[:8]]) + "</div>"
    lab = await Lab(browser, serve({"/": page}).url, login={}).discover("pages_hold_each_row_once")
    assert lab.reasons == {"its list has one page and states no count"}


async def test_a_link_that_sets_a_new_state_is_not_looked_at(browser, serve):
    site = serve({"*": '<a href="/@@workflow-change?new_state=private">Privat</a> <a href="/new">Neu</a>'})
    await Lab(browser, site.url, login={}).discover(CREATE)
    assert [asked for asked in site.asked() if asked != "GET /"] == ["GET /new"]


def test_a_title_after_a_number_is_data():
    routes = [template_of(f"http://x.test/t/7/{end}/", ()) for end in ("which-boots-for-snow", "edit-all-rights")]
    assert routes == ["/t/:id/:id/", "/t/:id/edit-all-rights/"]


async def test_a_link_that_opens_a_file_chooser_is_not_dead(browser, serve):
    chooses = "Object.assign(document.createElement('input'), {type: 'file'}).click(); return false"
    async with driving(browser, serve({"/": f'<a href="#" onclick="{chooses}">Bild</a>'}).url) as driver:
        assert not (await driver.use("Bild")).page.unmoved


async def test_a_few_links_beside_a_search_are_not_held_to_it(browser, serve):
    items = "".join(f'<li><a href="/teil/{n}">{name}</a> <b>neu</b></li>' for n, name in enumerate(NAMES[:5]))
    site = serve({"*": f'<form method="get"><input type="search" name="q"></form><div><ul>{items}</ul></div>'})
    lab = await Lab(browser, site.url, login={}).discover("a_search_narrows_the_list")
    assert (lab.summaries, lab.reasons) == ([], {"the page's search may be meant for other lists"})
