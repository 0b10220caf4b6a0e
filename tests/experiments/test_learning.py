"""What the lab makes of apps that are right in unusual ways."""

import html
from urllib.parse import parse_qsl

import pytest

from swarm.rounds.experimenting import LEAST_ACTIONS
from tests.support.audit import PLAIN, audit
from tests.support.driving import driving
from tests.support.laws import ENVIRON, Library
from tests.support.laws_lab import CREATE, Lab
from tests.support.markup import form, line, sent, table
from tests.support.members import TWO_ACCOUNTS
from tests.support.pinboard import Pinboard
from tests.support.site import PAGES, redirect

ROUND_TRIP = "every_field_reads_back"
PAGING = "pages_hold_each_row_once", "a_page_size_is_kept", "a_search_goes_on_to_its_next_page"


async def test_a_refusal_by_toast_and_status_200_is_no_loss_and_the_form_is_accepted_in_the_end(browser, serve):
    library = Library("by script", "text field wants a number")
    site = serve(library.routes)
    lab = await Lab(browser, site.url).discover(CREATE, ROUND_TRIP, "a_failed_request_is_not_called_done")
    first = next(arrival for arrival in site.arrivals if (arrival.method, arrival.path) == ("POST", "/buecher/neu"))
    assert not dict(parse_qsl(first.body.decode()))["fach"].isdecimal()
    assert library.books[0]["fach"].isdecimal()
    assert (lab.summaries, lab.laws("not checked")) == ([], set())
    assert lab.laws("held") >= {"Create", "Round trip"}


async def test_tidying_a_reason_for_one_save_and_a_tick_that_stays_raise_no_alarm(browser, serve):
    site = serve(Library("tidies", "asks for a reason", "rows have a tick").routes)
    lab = await Lab(browser, site.url).discover(CREATE, ROUND_TRIP, "a_tick_in_a_row_stays")
    assert (lab.summaries, lab.laws("not checked")) == ([], set())
    assert {"Each field reads back as it was saved.", "A box that saves itself stays as it was set."} <= lab.reasons


@pytest.mark.parametrize(
    ("script", "summary"),
    [
        ("draw(ofKind().toSorted(byPrice))", None),
        ("draw(ofKind().toSorted((a, b) => `${a[2]}`.localeCompare(b[2])))", "does not sort"),
    ],
)
async def test_a_list_that_is_sorted_late_by_a_choice_is_judged_once_it_is(browser, serve, script, summary):
    table = (PAGES / "parts/table.html").read_text()
    site = serve({"/": f"{table}<script>by.onchange = kind.onchange = () => setTimeout(() => {script}, 600)</script>"})
    lab = await Lab(browser, site.url, login={}).discover("a_chosen_order_is_applied", "a_filter_shows_what_it_names")
    assert "Search and filter" in lab.laws("held")
    if summary:
        (seen,) = lab.sightings
        assert summary in seen.violation.summary
        assert (await lab.prove(seen)).proof == "verified"
    else:
        assert (lab.summaries, "The chosen column is in order for its type." in lab.reasons) == ([], True)


@pytest.mark.parametrize(("falling", "summary"), [("toReversed()", None), ("slice()", "does not reverse it")])
async def test_a_column_and_a_direction_from_two_lists_are_applied_together(browser, serve, falling, summary):
    page = f"""{(PAGES / "parts/table.html").read_text()}<script>
    by.innerHTML = "<option>Price<option>Item";
    by.parentNode.insertAdjacentHTML("afterend", "<select id=way><option>Ascending<option>Descending</select>");
    by.onchange = way.onchange = () => {{
      const rising = by.value == "Item" ? items.toSorted() : items.toSorted(byPrice);
      draw(way.value == "Ascending" ? rising : rising.{falling});
    }}</script>"""
    lab = await Lab(browser, serve({"/": page}).url, login={}).discover("a_chosen_direction_is_applied")
    if summary:
        (seen,) = lab.sightings
        assert summary in seen.violation.summary
    else:
        assert (lab.summaries, lab.laws("held")) == ([], {"Sort"})


@pytest.mark.parametrize(("reverses", "summaries"), [(True, []), (False, ["the other direction does not reverse it"])])
async def test_a_column_in_any_script_must_turn_round(browser, serve, reverses, summaries):
    def home(handler):
        names, falling = ["東京", "大阪", "京都", "札幌"], "ab" in handler.path
        rows = "".join(f"<tr><td>{name}<td>-" for name in (names[::-1] if falling and reverses else names))
        onward = "ab" if "auf" in handler.path else "auf"
        return f'<table><thead><tr><th><a href="/?s={onward}">名前</a><th>備考<tbody>{rows}</table>'

    lab = await Lab(browser, serve({"/": home}).url, login={}).discover("a_header_sorts_its_column")
    assert [summary.partition(": ")[2] for summary in lab.summaries] == summaries
    assert lab.laws("held") == ({"Sort"} if reverses else set())


@pytest.mark.parametrize("files", [("alt.txt", "neu.pdf", "plan.png"), ("HG alt", "HG neu", "HG plan")])
async def test_folders_may_stand_apart_from_files_in_either_direction(browser, serve, files):
    def home(handler):
        way = -1 if "ab" in handler.path else 1
        names = [*("bilder", "texte")[::way], *files[::way]]
        rows, onward = "".join(f"<tr><td>{name}<td>-" for name in names), "ab" if "auf" in handler.path else "auf"
        return f'<table><thead><tr><th><a href="/?s={onward}">Name</a><th>Notiz<tbody>{rows}</table>'

    lab = await Lab(browser, serve({"/": home}).url, login={}).discover("a_header_sorts_its_column")
    assert (lab.summaries, sum("the header" in step.action for step in lab.of("step")) > 1) == ([], True)


async def test_read_only_checks_the_lists_and_sends_no_write(serve, out):
    site = serve(Library("count off by one").routes)
    settings = {"login": TWO_ACCOUNTS, "read_only": True, "persona": PLAIN, "max_actions": LEAST_ACTIONS}
    folder = await audit(site.url, out, ENVIRON, **settings)
    assert site.writes() == {"POST /login"}
    summaries = [finding["summary"] for finding in folder.verified("semantic")]
    assert "Bücher: the stated count is 22, and the list has 21 rows" in summaries
    held = {event["law"] for event in folder.events("law") if event["outcome"] == "held"}
    assert held == {"Paging", "Sort", "Search and filter", "Right record", "Agreement"}


async def test_a_query_router_has_a_template_for_each_page_and_word_slugs_share_one(browser, serve):
    slugs = ("rote-rosen", "blaue-tulpen", "gelbe-nelken", "weisse-lilien")
    menu = '<nav><a href="/?steuerung=blumen">Blumen</a><a href="/?steuerung=kontakt">Kontakt</a></nav>'
    pages = {
        "/": menu,
        "/?steuerung=blumen": menu + "".join(f'<p><a href="/blumen/{slug}">{slug}</a></p>' for slug in slugs),
        "/?steuerung=kontakt": menu + "<label>Nachricht <textarea></textarea></label>",
    } | {f"/blumen/{slug}": f"{menu}<h1>{slug}</h1>" for slug in slugs}
    site = serve({"*": lambda handler: pages.get(handler.path, menu)})
    lab = await Lab(browser, site.url, login={}).discover("pages_hold_each_row_once")
    assert lab.model.routes == ("/", "/?steuerung=blumen", "/?steuerung=kontakt", "/blumen/:id")


async def test_a_quantity_to_buy_is_no_setting(browser, serve):
    form = """<form method="post" action="/korb"><label>Menge <input type="number" name="menge" value="1"></label>
        <button>In den Korb</button></form>"""
    site = serve({"/": form, "POST /korb": redirect("/korb"), "GET /korb": "<h1>Korb</h1>"})
    lab = await Lab(browser, site.url, login={}).discover("a_setting_reads_back")
    assert (lab.summaries, lab.laws("not checked"), site.writes()) == ([], {"Round trip"}, {"POST /korb"})


async def test_a_form_that_comes_back_with_a_plain_remark_was_refused_and_a_bulk_delete_may_ask_first(browser, serve):
    library = Library("text field wants a number", "refuses in plain text", "bulk asks first")
    lab = await Lab(browser, serve(library.routes).url).discover(CREATE, "a_bulk_delete_reaches_the_selected_alone")
    assert (lab.summaries, lab.laws("held")) == ([], {"Create", "Right record"})
    assert [book["fach"].isdecimal() for book in library.books if "fach" in book] == [True]


async def test_a_field_in_another_tab_is_filled_and_blank_settings_are_put_back(browser, serve):
    library = Library("has tabs", "edit drops a field", "blank settings")
    site = serve(library.routes)
    lab = await Lab(browser, site.url).discover(CREATE, ROUND_TRIP, "a_setting_reads_back")
    assert [summary.partition(":")[0] for summary in lab.summaries] == ["Bücher › Klappentext"]
    assert ("POST /einstellungen" in site.writes(), library.settings) == (True, {"anrede": "", "ort": ""})
    assert [things.name for things in lab.model.collections if things.create] == ["Bücher"]


async def test_a_length_that_only_a_refusal_names_is_kept_to_and_a_line_of_tags_loses_nothing(browser, serve):
    library = Library("unstated length", "escaped on saving", "has a line of tags", "deletes by selection alone")
    lab = await Lab(browser, serve(library.routes).url).discover(CREATE, "a_delete_removes_that_record_alone")
    assert [things.limits for things in lab.model.collections if things.create] == [{"notiz": 90}]
    assert [summary.partition(":")[0] for summary in lab.summaries] == ["Bücher › Klappentext"]
    assert "Right record" in lab.laws("held")


async def test_a_larger_page_size_tells_of_a_skipped_row_where_no_count_does(browser, serve):
    site = serve(Library("pages skip", "states no count").routes)
    lab = await Lab(browser, site.url).discover("pages_hold_each_row_once", "pages_skip_no_row")
    assert [summary.partition('"')[0] for summary in lab.summaries] == ["Bücher: the pages skip the row "]


async def test_a_wizard_is_finished_below_a_base_address_and_its_message_is_no_list(browser, serve):
    made = []
    wizard = """<base href="/x/"><form onsubmit="return next()"><label>Name <input name="name" required></label>
        <button>Weiter</button></form><script>const next = () => {
          const body = document.forms[0].elements.name.value;
          document.forms[0].outerHTML = "<form><button>Anlegen</button></form>";
          document.forms[0].onsubmit = () => !fetch("/neu", {method: "POST", body}).then(() => location = "/?neu=1");
          return false }</script>"""

    def home(handler):
        told = f'<div class="alert"><ul><li>{made[-1]} ist da. <a href="/">Ok</a></li></ul></div>' if made else ""
        rows = "".join(f"<tr><td>{name}</td><td>-</td></tr>" for name in ("Ahorn", "Birke", *made))
        table = f"<table><tr><th>Name</th><th>Ort</th></tr>{rows}</table>"
        return f'<a href="/neu">Neu</a>{told * ("?" in handler.path)}{table}'

    def create(handler):
        made.append(html.escape(handler.arrival.body.decode()))
        return ""

    lab = await Lab(browser, serve({"/": home, "GET /neu": wizard, "POST /neu": create}).url, login={}).discover(CREATE)
    (things,) = lab.model.collections
    assert (len(made), lab.summaries, things.listing.columns, things.create.accepted) == (1, [], ("Name", "Ort"), True)


@pytest.mark.parametrize(("missing", "is_reported"), [("opener", False), ("document.getElementById('x')", True)])
async def test_a_page_is_not_blamed_for_the_window_that_did_not_open_it(browser, serve, missing, is_reported):
    lab = Lab(browser, serve({"/": f"<p>Fertig</p><a href=/>Zu</a><script>{missing}.melde()</script>"}).url, login={})
    await lab.discover("pages_hold_each_row_once")
    assert bool(lab.of("sighting")) == is_reported


async def test_cards_are_a_list_and_a_form_behind_a_first_screen_is_found_and_emptied_rightly(browser, serve):
    board = Pinboard()
    lab = await Lab(browser, serve(board.routes).url, login={}).discover(
        CREATE, "an_emptied_field_stays_empty", *PAGING
    )
    (things,) = lab.model.collections
    assert (things.listing.pager, things.create.accepted, things.edit_controls) == (True, True, ("edit",))
    assert (lab.summaries, lab.laws("not checked")) == ([], set())
    assert lab.laws("held") == {"Create", "Round trip", "Nothing else changes", "Paging", "Search and filter"}
    assert (board.pins[-1]["wer"], board.pins[-1]["tage"]) == ("", "")


async def test_a_page_size_that_is_ignored_and_a_search_that_the_pager_drops(browser, serve):
    site = serve(Pinboard("page size ignored", "pager drops search").routes)
    lab = await Lab(browser, site.url, login={}).discover(*PAGING)
    assert sorted(summary.partition(": ")[2] for summary in lab.summaries) == [
        "a page holds 10 rows, though a page size of 50 was chosen",
        'the search for "Reise" is lost on the next page',
    ]


async def test_a_table_of_boxes_has_its_header_and_a_form_in_a_box_that_scrolls_all_its_fields(browser, serve):
    def row(kind, *cells):
        return f'<div class="row {kind}">{"".join(f"<div>{cell}</div>" for cell in cells)}</div>'

    rows = row("top", "Name", "Ort", "Zahl") + "".join(row("item", "Ahorn", "Ulm", n) for n in range(5))
    form = """<form style="height: 99px; overflow: auto"><input name="name"><input type="radio" role="tab" name="view">
        <p style="height: 2000px"></p><input name="ort"></form><script>document.forms[0].scrollTop = 2000</script>"""
    async with driving(browser, serve({"/": f"{form}<div>{rows}</div>"}).url) as driver:
        (listing,) = driver.visit.page.listings
        assert (listing.headers, len(listing.rows)) == (("Name", "Ort", "Zahl"), 5)
        assert [(field.key, field.shown) for field in driver.visit.page.inputs] == [("name", True), ("ort", True)]


async def test_a_green_box_on_a_form_that_comes_back_does_not_outweigh_its_error(browser, serve):
    def form(ort, more=""):
        return f"""<div class="alert-success">Ihr Konto ist aktiv.</div>{more}<form method="post">
            <label>Ort <input name="ort" value="{html.escape(ort)}"></label><button>Speichern</button></form>"""

    def refuse(handler):
        return form(
            dict(parse_qsl(handler.arrival.body.decode()))["ort"], '<div class="alert-danger">Geht nicht.</div>'
        )

    site = serve({"GET /": form("Ulm"), "POST /": refuse})
    lab = await Lab(browser, site.url, login={}).discover("a_setting_reads_back")
    assert (lab.summaries, lab.laws("not checked"), site.writes()) == ([], {"Round trip"}, {"POST /"})


@pytest.mark.parametrize(
    "shown",
    [
        "<td>{name}</td><td>{last}</td><td>{delete}</td>",
        '<td>{name}</td><td><a href="/thema/{n}">{last}</a></td><td>-</td>',
    ],
    ids=["in its row", "on its page"],
)
async def test_a_record_that_only_shows_our_last_post_is_not_deleted_in_its_place(browser, serve, shown):
    posts = ["Hallo"]

    def delete(n):
        return f'<form method="post" action="/thema/{n}/weg"><button>Löschen</button></form>'

    def home(_):
        rows = [
            shown.format(name=name, last=last, n=n, delete=delete(n))
            for n, (name, last) in enumerate([("Garten", " ".join(posts)), ("Küche", "Rezepte"), ("Keller", "Wein")])
        ]
        return f'<a href="/neu">Neu</a><table><tr><th>Thema<th>Zuletzt<th><tr>{"<tr>".join(rows)}</table>'

    def create(handler):
        posts.append(html.escape(dict(parse_qsl(handler.arrival.body.decode()))["text"][:11]))
        return redirect("/")

    form = '<form method="post"><label>Text <input name="text" required></label><button>Anlegen</button></form>'
    pages = {"/thema/0": lambda _: f"<h1>Garten</h1><p>{' '.join(posts)}</p>{delete(0)}"}
    site = serve({"/": home, "GET /neu": form, "POST /neu": create} | pages)
    lab = await Lab(browser, site.url, login={}).discover(CREATE, "a_delete_removes_that_record_alone")
    assert (site.writes(), len(posts)) == ({"POST /neu"}, 4)
    assert "no control was found that deletes the record" in lab.reasons


async def test_a_link_that_switches_the_view_for_the_whole_session_is_undone(browser, serve):
    def home(handler):
        names = (
            ("Eibe", "Erle") if "wenige" in handler.headers.get("Cookie", "") else ("Ahorn", "Birke", "Eibe", "Erle")
        )
        rows = "".join(f"<tr><td>{name}<td>-" for name in names)
        return f'<a href="/wenige">Wenige</a><table><tr><th>Name<th>Ort{rows}</table>'

    site = serve({"/": home, "/wenige": redirect("/", **{"Set-Cookie": "wenige=1"})})
    await Lab(browser, site.url, login={}).discover("pages_hold_each_row_once")
    after = site.arrivals[site.asked().index("GET /wenige") + 1 :]
    assert [arrival.headers.get("cookie") for arrival in after if arrival.path == "/"][:2] == ["wenige=1", None]


@pytest.mark.parametrize("takes_a_list", [True, False])
async def test_a_field_that_asks_for_json_gets_a_list_next_and_nothing_else(browser, serve, takes_a_list):
    names, tried = ["Emma", "Ulysses"], []

    def add(handler):
        tried.append((text := sent(handler).get("schritte", ""))[:1])
        if takes_a_list and text.startswith("["):
            return names.append(sent(handler)["name"][:11]) or redirect("/")
        complaint = "Jeder Schritt ist ein Text." if text.startswith(("{", "[")) else "Gültiges JSON eingeben."
        steps = line("schritte", text, 'required aria-invalid="true" aria-describedby="why"')
        return form(line("name", sent(handler)["name"]), f'{steps}<span id="why" role="alert">{complaint}</span>')

    routes = {"/": lambda _: '<a href="/neu">Neu</a>' + table(["Name", "Art"], [[name, "Plan"] for name in names])}
    site = serve(routes | {"GET /neu": form(line("name"), line("schritte", more="required")), "POST /neu": add})
    lab = await Lab(browser, site.url, login={}).discover(CREATE)
    assert (tried[:3], "Create" in lab.laws("held")) == (["s", "{", "["], takes_a_list)
    assert set(tried) == set("s{[")
