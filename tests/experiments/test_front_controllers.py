"""Apps whose forms all go to one script, and whose lists say little about themselves."""

import html

import pytest

from swarm.appmodel.routes import template_of
from swarm.records.urls import record_in
from tests.support.driving import driving
from tests.support.laws_lab import CREATE, Lab
from tests.support.markup import form, line, sent, table
from tests.support.site import redirect

BIRDS = ["Amsel", "Buchfink", "Dohle", "Elster", "Fasan", "Gimpel", "Habicht", "Ibis", "Kranich", "Lerche", "Meise"]
BIRDS += ["Nachtigall", "Pirol", "Rabe"]


async def proved(lab):
    return [seen.violation.summary for seen in lab.sightings if (await lab.prove(seen)).proof == "verified"]


def test_a_sign_before_a_name_marks_a_view():
    paths = ["/park/++add++News%20Item", "/park/+modify", "/call/+4930123456"]
    urls = [f"http://x.test{path}" for path in paths]
    assert [template_of(url, ()) for url in urls] == ["/park/add/News-Item", "/park/modify", "/call/:id"]
    assert [record_in(url) for url in urls] == ["", "", "+4930123456"]


def test_the_parameters_of_a_hash_route_name_no_record():
    records = {"#/posts?page=2": "", "#/posts/7?tab=a": "7", "#f=-3&c=0": "", "#id=5&view=form": "id=5&view=form"}
    assert {end: record_in(f"http://x.test/{end}") for end in records} == records


@pytest.mark.parametrize("has_plain_links", [True, False])
async def test_a_token_tells_of_an_act_unless_every_link_has_one(browser, serve, has_plain_links):
    links = {"Bearbeiten": "/edit?_token=1", "Schmal": "/layout?name=narrow&_token=1"}
    links |= {name: f"/{name}{'' if has_plain_links else '?_token=1'}" for name in BIRDS[:3]}
    page = " ".join(f'<a href="{href}">{name}</a>' for name, href in links.items())
    site = serve({"/": redirect("/home?_token=1"), "*": page})
    await Lab(browser, site.url, login={}).discover(CREATE)
    asked = " ".join(site.asked())
    assert ("/edit" in asked, "/layout" in asked) == (True, not has_plain_links)


@pytest.mark.parametrize("skips", [False, True])
async def test_a_page_between_two_shows_the_row_that_they_skip(browser, serve, skips):
    def listed(handler):
        start = int(sent(handler).get("from", 0))
        rows = [(name, "Wald") for name in BIRDS[start + (skips and start > 0) : start + 8]]
        arrow = f'<div>Seite 1 / 2 <a href="/?from={start + 8}"><i class="fa-caret-right">&nbsp;&nbsp;</i></a></div>'
        return table(["Name", "Ort"], rows) + arrow * (start + 8 < len(BIRDS))

    lab = Lab(browser, serve({"/": listed}).url, login={})
    await lab.discover("pages_hold_each_row_once", "a_page_between_two_shows_no_other_row")
    assert "/?from=4" in {step.url.removeprefix(lab.url) for step in lab.of("step")}
    assert ['skip the row "Kranich Wald"' in each for each in await proved(lab)] == [True] * skips


@pytest.mark.parametrize("sorts", [False, True])
async def test_cards_in_alphabetical_order_go_by_their_names(browser, serve, sorts):
    def listed(handler):
        mixed = BIRDS[1::2] + BIRDS[::2]
        names = (BIRDS if sorts else mixed[::-1]) if sent(handler) else mixed
        cards = "".join(f'<li><a href="/vogel/{BIRDS.index(n)}">{n}</a> <small>im Wald</small></li>' for n in names)
        menu = '<p id="menu" hidden><a href="/?o=1">alphabetisch</a></p>'
        return f'<button onclick="menu.hidden = false">Sortieren</button>{menu}<ol>{cards}</ol>'

    lab = await Lab(browser, serve({"/": listed, "*": "Vogel"}).url, login={}).discover("a_chosen_order_is_applied")
    assert (lab.laws("held"), len(await proved(lab))) == (({"Sort"}, 0) if sorts else (set(), 1))


async def test_a_header_that_is_no_link_once_chosen_is_still_judged(browser, serve):
    def listed(handler):
        by = sent(handler).get("by")
        rows = [(name, 3 ** (at * 5 % 7)) for at, name in enumerate(BIRDS[6::-1])]
        rows = sorted(rows, key=lambda row: str(row[by == "Zahl"])) if by else rows
        return table([each if each == by else f'<a href="/?by={each}">{each}</a>' for each in ("Name", "Zahl")], rows)

    lab = await Lab(browser, serve({"/": listed}).url, login={}).discover("a_header_sorts_its_column")
    assert ["Zahl: sorting orders it as text" in each for each in await proved(lab)] == [True]


async def test_a_cell_below_two_headers_belongs_to_the_first(browser, serve):
    head = '<tr><th colspan="2" width="60">Email<th width="400">Domain<th>Name'
    rows = "".join(f'<tr><td colspan="3">{name}@example.com<td>{name}' for name in BIRDS)
    async with driving(browser, serve({"/": f"<table>{head}{rows}</table>"}).url) as driver:
        assert driver.visit.page.listings[0].headers == ("Email", "", "", "Name")


@pytest.mark.parametrize("heeds_the_search", [True, False])
async def test_forms_that_go_to_one_script_are_confirmed_and_searched(browser, serve, heeds_the_search):
    def posting(action, *parts):
        return (
            f'<form method="post" action="/app"><input type="hidden" name="do" value="{action}">{"".join(parts)}</form>'
        )

    def listed(word=""):
        adding = posting("ask", line("name"), "<button>追加</button>")
        finding = posting("find", line("filter"), "<button>検索</button>")
        return adding + finding + table(["Name", "Ort"], [(html.escape(n), "Wald") for n in names if word in n])

    def script(handler):
        given = sent(handler)
        if given["do"] == "ask":
            name = html.escape(given["name"])
            buttons = "<button>この内容で登録する</button><button name=back>戻る</button>"
            return f"<p>{name}</p>" + posting("add", f'<input type="hidden" name="name" value="{name}">', buttons)
        if given["do"] == "find":
            return listed(given["filter"] * heeds_the_search)
        names.extend([given["name"]] * ("back" not in given))
        return redirect("/app/birds")

    names = list(BIRDS)
    site = serve({"/": redirect("/app/birds"), "/app/birds": lambda _: listed(), "POST /app": script})
    lab = await Lab(browser, site.url, login={}).discover(CREATE, "a_search_narrows_the_list")
    assert lab.laws("held") >= {"Create", *["Search and filter"] * heeds_the_search}, lab.reasons
    assert ["the search is ignored" in each for each in lab.summaries] == [True] * (not heeds_the_search)


@pytest.mark.parametrize(("key", "is_a_loss"), [("comment", True), ("secret", False)])
async def test_a_comment_that_a_fresh_load_has_shown_must_survive_an_edit(browser, serve, key, is_a_loss):
    def one(handler):
        number = handler.path.split("/")[2]
        note = {} if number == "neu" else notes[int(number)]
        if handler.command == "GET":
            return form(*(line(each, note.get(each, "")) for each in ("name", "ort", key)))
        given = sent(handler)
        if note:
            note.update(given | {key: ""} if given[key] == note[key] else given)
        else:
            notes.append(given)
        return redirect("/")

    def listed(_):
        rows = [(html.escape(e["name"]), f'<a href="/note/{n}">Bearbeiten</a>') for n, e in enumerate(notes)]
        return '<a href="/note/neu">Neu</a>' + table(["Name", ""], rows)

    notes = [{"name": name, "ort": "Wald", key: ""} for name in BIRDS[:3]]
    lab = Lab(browser, serve({"/": listed, "*": one}).url, login={})
    await lab.discover(CREATE, "an_edit_changes_that_field_alone")
    assert ["though it was not touched" in each for each in await proved(lab)] == [True] * is_a_loss, lab.reasons
