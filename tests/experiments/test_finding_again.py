"""Where a record that was just made may turn up, and what making it must leave alone."""

import html
import re
from urllib.parse import parse_qsl, quote

import pytest

from tests.support.driving import driving
from tests.support.laws_lab import CREATE, Lab
from tests.support.markup import form, line, sent, table
from tests.support.members import ENVIRON, LOGIN, members_only
from tests.support.pinboard import Pinboard
from tests.support.site import Answer, redirect

ROUND_TRIP = "every_field_reads_back"


async def test_a_record_is_found_in_any_group_of_its_list_and_its_own_address_is_not_followed(browser, serve):
    sites = [{"name": name, "url": "https://example.test/"} for name in ("Ahorn", "Birke", "Eibe", "Erle", "Esche")]

    def home(_):
        rows = [
            (f'<a href="{html.escape(each["url"])}">{html.escape(each["name"])}</a>', f'<a href="/ort/{n}">#{n}</a>')
            for n, each in enumerate(sites)
        ]
        groups = (f"<section>{table(('Name', 'Nummer'), part)}</section>" for part in (rows[:4], rows[4:]))
        return f'<a href="/neu">Neu</a>{"".join(groups)}'

    def one(handler):
        at = int(handler.path.rpartition("/")[2]) if handler.path != "/neu" else len(sites)
        if handler.command == "POST":
            sites[at : at + 1] = [sent(handler)]
            return redirect("/")
        now = sites[at] if at < len(sites) else {}
        return form(line("name", now.get("name", ""), "required"), line("url", now.get("url", ""), "type=url"))

    lab = await Lab(browser, serve({"/": home, "*": one}).url, login={}).discover(CREATE, ROUND_TRIP)
    assert (lab.summaries, lab.laws("not checked"), lab.laws("held") >= {"Create", "Round trip"}) == ([], set(), True)
    assert [step.failure for step in lab.of("step") if step.failure] == []


async def test_a_search_that_leaves_one_card_has_found_it(browser, serve):
    board = Pinboard()
    for pin in board.pins:
        pin["titel"] = pin["titel"].removeprefix("Reise nach ") + "see"
    lab = await Lab(browser, serve(board.routes).url, login={}).discover("a_search_narrows_the_list")
    assert (lab.summaries, lab.laws("not checked"), lab.laws("held")) == ([], set(), {"Search and filter"})


async def test_of_two_lists_on_a_page_each_has_the_pager_below_it(browser, serve):
    def part(name):
        rows = table(("Name", "Ort"), [(f"{name} {n}", "Ulm") for n in range(4)])
        return f'<div>{rows}</div><div><a href="/?{name}=4"><img alt="Weiter" width="20" height="20"></a></div><hr>'

    async with driving(browser, serve({"/": part("baum") + part("fisch")}).url) as driver:
        pager = "rows => rows.map(row => window[Symbol.for('swarm')].pagerControl(row, ['next', 'Weiter'])?.search)"
        assert await driver.visit.tab.locator("tbody tr:last-child").evaluate_all(pager) == ["?baum=4", "?fisch=4"]


async def test_a_message_is_sent_to_an_account_that_exists(browser, serve):
    letters = []

    def write(handler):
        letter = sent(handler)
        if letter.get("to_user") == "ann":
            letters.append(letter)
            return redirect("/")
        marked = 'required aria-invalid="true"' if letter else "required"
        fields = line("to_user", letter.get("to_user", ""), marked), line("betreff", letter.get("betreff", ""))
        return form(*fields)

    def home(_):
        rows = [(html.escape(each["betreff"]), each["to_user"]) for each in letters]
        return f'<a href="/neu">Neu</a>{table(("Betreff", "An"), rows)}'

    site = serve(members_only({"/": home, "/neu": write}))
    lab = await Lab(browser, site.url, ENVIRON, login=LOGIN).discover(CREATE)
    assert (len(letters), lab.summaries, lab.laws("held")) == (1, [], {"Create"})


async def test_a_new_author_takes_no_book_from_another(browser, serve):
    def choice(key, options, more=""):
        return f'<label>{key} <select name="{key}" {more}>{"".join(f"<option>{o}" for o in options)}</select></label>'

    menu = '<nav><a href="/author/new">New author</a><a href="/book/new">New book</a></nav>'
    books, prizes = choice("books", ("Emma", "Ulysses"), "multiple"), choice("prizes", ("Gold", "Silver"), "multiple")
    pages = {
        "/": menu,
        "GET /author/new": menu + form(line("name", more="required"), books, prizes),
        "GET /book/new": menu + form(line("title", more="required"), choice("author_id", ("Austen", "Joyce"))),
        "*": Answer("Stored."),
    }
    site = serve(pages)
    await Lab(browser, site.url, login={}).discover(CREATE)
    bodies = [arrival.body.decode() for arrival in site.arrivals if arrival.path == "/author/new"]
    assert {key for body in bodies for key, _ in parse_qsl(body)} == {"name", "prizes"}


async def test_the_form_that_edits_is_told_from_the_one_beside_it_that_adds(browser, serve):
    trees = [{"name": "Ahorn", "ort": "Ulm"}, {"name": "Birke", "ort": "Bern"}]

    def home(handler):
        at = handler.path.partition("?baum=")[2]
        if handler.command == "POST":
            new = sent(handler)
            trees[:] = [each for each in trees if each["name"] != new.get("alt")] + [new]
            return redirect("/")
        links = [(f'<a href="/?baum={quote(each["name"])}">{html.escape(each["name"])}</a>', "-") for each in trees]
        adding = form(line("name", more="id=neu-name required"), line("ort", more="id=neu-ort"), button="Anlegen")
        tree = next((each for each in trees if quote(each["name"]) == at), None)
        old = tree and f'<input type="hidden" name="alt" value="{html.escape(tree["name"])}">'
        editing = tree and form(old, *(line(key, tree[key], f"id=alt-{key}") for key in ("name", "ort")))
        return table(("Name", "Stand"), links) + adding + (editing or "")

    lab = await Lab(browser, serve({"/": home}).url, login={}).discover(CREATE, ROUND_TRIP)
    assert (lab.summaries, lab.laws("not checked"), lab.laws("held") >= {"Round trip"}) == ([], set(), True)
    assert len(trees) == 3


async def test_a_file_that_is_refused_is_tried_as_another_kind_and_sent_by_its_button(browser, serve):
    names = []
    asks_first = "onchange=\"fetch('/frei', {method: 'POST', body: this.files[0].name})\""
    upload = f"""<form method="post" enctype="multipart/form-data"><p><label>Datei
        <input type="file" name="datei" required {asks_first} {{}}></label></p><button>Speichern</button></form>"""

    def receive(handler):
        name = re.search(rb'filename="(.*?)"', handler.arrival.body)[1].decode()
        if not name.endswith(".pdf"):
            return upload.replace("{}", 'aria-invalid="true"')
        names.append(name)
        return redirect("/")

    def home(_):
        return f'<a href="/neu">Neu</a>{table(("Datei", "Stand"), [(name, "-") for name in names])}'

    site = serve({"/": home, "GET /neu": upload.replace("{}", ""), "POST /neu": receive, "/frei": "ja"})
    lab = await Lab(browser, site.url, login={}).discover(CREATE)
    assert (len(names), lab.summaries, lab.laws("held")) == (1, [], {"Create"})


def _hosts(loses_places):
    hosts = [{"name": name, "titel": f"Rechner {name}", "raum": "1", "ort": "Ulm"} for name in ("aa", "bb", "cc")]

    def home(_):
        rows = [
            (f'<a href="/host/{n}">{html.escape(e["titel"] or e["name"])}</a>', e["raum"]) for n, e in enumerate(hosts)
        ]
        return f'<a href="/host/neu">Neu</a>{table(("Rechner", "Raum"), rows)}'

    def one(handler):
        at = len(hosts) if handler.path.endswith("neu") else int(handler.path.rpartition("/")[2])
        now = sent(handler) or (hosts[at] if at < len(hosts) else {})
        if handler.command == "POST" and now["name"] and now["raum"] in ("1", "2", "3"):
            hosts[at : at + 1] = [now | {"ort": ""} if loses_places else now]
            return redirect("/")
        room = "required class=vForeignKeyRawIdAdminField" + " aria-invalid=true" * (handler.command == "POST")
        more = {"name": "required", "titel": "", "raum": room, "ort": ""}
        return form(*(line(key, now.get(key, ""), each) for key, each in more.items()))

    return {"/": home, "*": one}


@pytest.mark.parametrize("loses_places", [True, False])
async def test_a_record_may_be_listed_by_its_display_name_and_refer_to_another_by_number(browser, serve, loses_places):
    lab = await Lab(browser, serve(_hosts(loses_places)).url, login={}).discover(CREATE)
    assert ["Ort" in each for each in lab.summaries] == [True] * loses_places, lab.reasons
    assert [each.name_field for each in lab.model.collections if each.create] == ["titel"]
    for seen in lab.sightings:
        assert (await lab.prove(seen)).proof == "verified"
