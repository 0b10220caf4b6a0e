"""Forms that open in a dialog, menus of orders, tags, and fields that come late."""

import html
import json

import pytest

from swarm.lab.counting import has_grown
from swarm.lab.orders import opposites
from swarm.records.urls import guards_against_forgery
from tests.support.driving import driving
from tests.support.laws_lab import CREATE, Lab
from tests.support.markup import form, line, sent, table
from tests.support.site import redirect

STANDS = ("offen", "fertig", "ruht")
# A form's own address gives a piece of a page, whose script is this page's.
FRAME = """<title>Brett</title>{}<script>
onclick = async (event) => {{ const link = event.target.closest("a.js-modal"); if (!link) return;
  event.preventDefault(); const piece = await (await fetch(link.href)).text();
  document.body.insertAdjacentHTML("beforeend",
    `<div id="modal-overlay" style="position: fixed; inset: 0; background: white">${{piece}}</div>`);
  Object.assign(document.forms[0], {{action: link.href}})
    .insertAdjacentHTML("beforeend", "<button>Speichern</button>") }};
oninput = () => document.querySelector("template")?.replaceWith(document.querySelector("template").content);
onkeydown = (event) => {{ const {{target}} = event; if (event.key !== "Enter" || target.id !== "tags") return;
  event.preventDefault(); target.before(Object.assign(document.createElement("b"), {{textContent: target.value}}));
  target.form.kept.value += ` ${{target.value}}`; target.value = "" }}</script>"""
MENU = """<button onclick="orders.hidden = false">Sortieren</button>
    <p id="orders" hidden><a href="/?o=auf">A bis Z</a> <a href="/?o=ab">Z bis A</a></p>"""


class Cards:
    def __init__(self, *faults):
        self._has = set(faults).__contains__
        self.all = [{"name": name, "stand": "offen"} for name in ("Kehren", "Wischen", "Fegen", "Putzen", "Malen")]
        self.routes = {"/": self._list, "*": self._one}

    def _list(self, handler):
        order, numbered = sent(handler).get("o"), list(enumerate(self.all))
        if order:
            numbered.sort(key=lambda each: each[1]["name"], reverse=order == "ab" and not self._has("one way"))
        rows = [
            [f'<a href="/k/{n}/view">{html.escape(k["name"])}</a>', f'<a class="js-modal" href="/k/{n}/edit">Edit</a>']
            for n, k in numbered
        ]
        return FRAME.format(f'<a class="js-modal" href="/k/neu/add">Neu</a>{MENU}{table(["Name", "Tun"], rows)}')

    def _one(self, handler):
        _, _, number, verb = handler.path.split("/")
        card = {} if number == "neu" else self.all[int(number)]
        if verb == "view":
            stand = STANDS[STANDS.index(card["stand"]) - self._has("another stand")]
            return FRAME.format(f"<h1>{html.escape(card['name'])}</h1><p>Stand: {stand}")
        if handler.command != "POST":
            return self._form(card)
        given = sent(handler)
        if given.get("ort"):
            card |= given | {"kept": " ".join(given["kept"].split()[: -1 if self._has("loses a tag") else None])}
            self.all += [card] * (number == "neu")
        return redirect("/")

    def _form(self, card):
        kept, place = card.get("kept", ""), line("ort", card.get("ort", ""), "required")
        options = "".join(f"<option {'selected' * (each == card.get('stand'))}>{each}" for each in STANDS)
        tags = f"""<div><label for="tags">Tags</label><div style="border: 1px solid">
            {"".join(f"<b>{tag}</b>" for tag in kept.split())}<input id="tags" style="border: 0"></div></div>"""
        return form(
            line("name", card.get("name", ""), "required"),
            f'<label>Stand <select name="stand">{options}</select></label>',
            place if card else f"<template>{place}</template>",
            f"{tags}<input type=hidden name=kept value={json.dumps(kept)}>",
        ).replace("<button>Speichern</button>", "")


@pytest.mark.parametrize(
    ("fault", "experiment", "summary"),
    [
        ("one way", "opposite_orders_differ", '"A bis Z" and "Z bis A" give the same order'),
        ("another stand", "list_page_and_form_agree", "Stand: its page shows"),
        ("loses a tag", CREATE, "Tags: saved 3 choices, got back 2"),
    ],
)
async def test_it_is_proved_on_the_faulty_app_and_holds_on_the_sound_one(browser, serve, fault, experiment, summary):
    lab = await Lab(browser, serve(Cards(fault).routes).url, login={}, rps_cap=100).discover(CREATE, experiment)
    (seen,) = lab.sightings
    assert summary in seen.violation.summary
    assert (await lab.prove(seen)).proof == "verified"
    sound = await Lab(browser, serve(Cards().routes).url, login={}, rps_cap=100).discover(CREATE, experiment)
    assert (sound.summaries, sound.laws("not checked")) == ([], set())


async def test_a_line_of_tags_may_be_shown_as_badges(browser, serve):
    notes = []

    def one(handler):
        _, _, number, verb = handler.path.split("/")
        note = notes[int(number)]
        if verb == "view":
            badges = "".join(f"<div>{tag}</div>" for tag in note["tags"].split(","))
            return f"<h1>{html.escape(note['name'])}</h1><div>Tags</div>{badges}"
        return form(line("name", note["name"]), line("tags", note["tags"]))

    def add(handler):
        given = sent(handler)
        notes.append(given | {"tags": f"{given['tags'][:11]},swmaaaaaaaa"})
        return redirect("/")

    def listed(_):
        links = '<a href="/k/{0}/view">{1}</a>', '<a href="/k/{0}/edit">Edit</a>'
        rows = [[link.format(n, html.escape(k["name"])) for link in links] for n, k in enumerate(notes)]
        return '<a href="/neu">Neu</a>' + table(["Name", "Tun"], rows)

    site = serve({"/": listed, "*": one, "GET /neu": form(line("name"), line("tags")), "POST /neu": add})
    lab = await Lab(browser, site.url, login={}).discover(CREATE, "list_page_and_form_agree")
    assert "A record reads the same on its page and in its form." in lab.reasons
    assert not [each for each in lab.summaries if "its page shows" in each]


def test_opposite_orders_are_told_by_their_words():
    orders = ["Neu", "Preis aufsteigend", "Name absteigend", "Preis absteigend", "niski do wysoki", "wysoki do niski"]
    assert opposites(orders) == [("Preis aufsteigend", "Preis absteigend"), ("niski do wysoki", "wysoki do niski")]
    assert opposites(["Alphabetically", "Newest", "Reverse alphabetically"]) == [
        ("Alphabetically", "Reverse alphabetically")
    ]


@pytest.mark.parametrize(("address", "is_a_pager"), [("/leute/2/", True), ("/leute/2027/", False)])
async def test_an_arrow_near_a_place_turns_the_page_if_it_leads_to_the_next_number(browser, serve, address, is_a_pager):
    arrow = f'<a href="{address}" title="" data-original-title="Dalej"><i class="fa-chevron-right">&nbsp;</i></a>'
    page = f"<div>{table(['Name', 'Ort'], [['Kehren', 'Hof']] * 3)}<div><p>{arrow}<p>Strona 1 z 2</div></div>"
    async with driving(browser, serve({"*": page}).url) as driver:
        assert (await driver.visit.reader.ask("aroundList", 0, ""))["has_next"] == is_a_pager
        assert (await driver.use("Dalej")).page.url.endswith(address)


async def test_a_class_for_how_it_would_look_does_not_disable_a_pager(browser, serve):
    pager = '<button class="flex disabled:opacity-50" aria-label="next page">›</button><svg><a href="/x"></a></svg>'
    page = f"<div>{table(['Name', 'Ort'], [['Kehren', 'Hof']] * 3)}{pager}</div>"
    async with driving(browser, serve({"/": page}).url) as driver:
        assert (await driver.visit.reader.ask("aroundList", 0, ""))["has_next"]


async def test_a_search_replaces_its_text_though_the_box_moves_its_caret(browser, serve):
    def page(handler):
        asked = sent(handler).get("q", "")
        box = f"""<form method="get"><input type="search" name="q" value="{html.escape(asked)}"
          onfocus="this.setSelectionRange(99, 99)"></form>"""
        names = ("Kehren", "Wischen", "Fegen", "Putzen")
        return box + table(["Name", "Ort"], [[name, "Hof"] for name in names if asked in name])

    lab = await Lab(browser, serve({"/": page}).url, login={}).discover("a_search_narrows_the_list")
    assert (lab.summaries, lab.laws("held")) == ([], {"Search and filter"})


def test_a_token_after_an_act_in_the_path_guards_against_forgery():
    paths = {f"/task/7/start/{'a1' * 32}": True, f"/repo/7/commit/{'a1' * 20}": False}
    assert {path: guards_against_forgery(f"http://x.test{path}") for path in paths} == paths


def test_a_list_has_grown_though_its_rows_are_older_now():
    def rows(names, age):
        return tuple(f"{name} {age} ago" for name in names)

    assert has_grown(rows("abc", "59 seconds"), rows("abcdef", "1 minute"))
    assert not has_grown(rows("abc", "59 seconds"), rows("cdefgh", "59 seconds"))
