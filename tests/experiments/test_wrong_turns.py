"""Sound apps on which a wrong reading would edit another's record, or call a refusal a loss."""

import html

import pytest

from swarm.records.comparing import EDIT
from tests.support.laws_lab import CREATE, Lab
from tests.support.markup import form, line, sent, table
from tests.support.site import redirect

CHECKED_AS_TYPED = """<p id="said"></p><script>
const form = document.forms[0];
const ask = (query) => fetch(location.pathname + query, {method: "POST", body: new URLSearchParams(new FormData(form))})
  .then((answer) => answer.text()).then((text) => { said.innerHTML = text });
form.vorlage.onchange = () => ask("?nur=pruefen");
form.onsubmit = (event) => { event.preventDefault(); ask("") };
</script>"""


def birds(row, edit):
    """`row` draws a bird in the list, and `edit` serves its form."""
    kept = [{"name": name, "vorlage": "Sperling"} for name in ("Amsel", "Dohle", "Fink")]

    def listed(_):
        rows = [row(number, html.escape(bird["name"])) for number, bird in enumerate(kept)]
        return '<a href="/vogel/add">Neu</a>' + table(("Name", "Revier"), rows)

    def add(handler):
        if handler.command == "GET":
            return form(line("name"))
        kept.append({"vorlage": "Sperling"} | sent(handler))
        return redirect("/")

    def one(handler):
        return edit(handler, kept[int(handler.path.split("/")[2])], kept)

    return {"/": listed, "/vogel/add": add, "*": one}


async def test_a_rows_link_to_the_form_of_another_record_is_not_taken_for_its_own(browser, serve):
    def row(number, name):
        return f'<a href="/vogel/{number}/change">(Kopie) {name}</a>', '<a href="/revier/0/change">Wald</a>'

    def edit(handler, bird, kept):
        if handler.path.startswith("/revier"):
            return form(line("titel", "Wald"), *(line(f"vogel-{n}", each["name"]) for n, each in enumerate(kept)))
        if handler.command == "GET":
            return form(line("name", bird["name"]))
        bird.update(sent(handler))
        return redirect("/")

    site = serve(birds(row, edit))
    lab = await Lab(browser, site.url, login={}).discover(CREATE, EDIT)
    asked = {(arrival.method, arrival.path.split("/")[1], arrival.path.split("/")[-1]) for arrival in site.arrivals}
    assert ("POST", "vogel", "change") in asked, lab.reasons
    assert ("POST", "revier", "change") not in asked


async def test_a_complaint_that_came_while_typing_and_still_stands_is_a_refusal(browser, serve):
    def edit(handler, bird, _):
        if handler.command == "GET":
            return form(line("vorlage", bird["vorlage"]), line("name", bird["name"])) + CHECKED_AS_TYPED
        if sent(handler)["vorlage"] != "Sperling":
            return '<span class="error">Diese Vorlage gibt es nicht.</span>'
        if "?" in handler.path:
            return ""
        bird.update(sent(handler))
        return '<span class="success">Gespeichert.</span>'

    site = serve(birds(lambda number, name: (f'<a href="/vogel/{number}/change">{name}</a>', "Wald"), edit))
    lab = await Lab(browser, site.url, login={}).discover(CREATE, EDIT)
    assert any(arrival.method == "POST" and arrival.path.endswith("change") for arrival in site.arrivals), lab.reasons
    assert lab.summaries == []


async def test_the_form_of_a_parent_that_holds_our_record_as_a_part_is_neither_saved_nor_deleted(browser, serve):
    def edit(handler, _, kept):
        parts = (line(f"vogel-{n}-name", each["name"]) for n, each in enumerate(kept))
        return form(line("titel", "Wald"), *parts) + '<a href="/revier/0/delete">Löschen</a>'

    site = serve(birds(lambda _, name: (name, '<a href="/revier/0/change">Bearbeiten</a>'), edit))
    lab = await Lab(browser, site.url, login={}).discover(CREATE, EDIT, "a_delete_removes_that_record_alone")
    asked = {(arrival.method, arrival.path) for arrival in site.arrivals}
    assert {("POST", "/vogel/add"), ("GET", "/revier/0/change")} <= asked, lab.reasons
    assert not asked & {("POST", "/revier/0/change"), ("GET", "/revier/0/delete")}


@pytest.mark.parametrize("other_names", ["", " der Zweite"])
async def test_a_name_that_the_app_spreads_over_two_fields_is_not_cut_short(browser, serve, other_names):
    def edit(_, bird, __):
        first, _, rest = bird["name"].partition(" ")
        return form(line("name", first), line("beiname", rest + other_names))

    site = serve(birds(lambda number, name: (f'<a href="/vogel/{number}/change">{name}</a>', "Wald"), edit))
    lab = await Lab(browser, site.url, login={}).discover(CREATE)
    assert ("/vogel/3/change" in [arrival.path for arrival in site.arrivals], lab.summaries) == (True, [])


async def test_a_parent_of_the_same_kind_that_the_app_leads_to_is_not_deleted(browser, serve):
    def edit(handler, bird, kept):
        if handler.path.endswith("edit"):
            return form(line("name", bird["name"]))
        young = "".join(f"<p>Junges von ihr ist {html.escape(each['name'])}</p>" for each in kept[3:])
        return f'<h1>Amsel</h1>{young}<a href="/vogel/0/delete">Löschen</a>'

    routes = birds(lambda number, name: (name, f'<a href="/vogel/{number}/edit">Bearbeiten</a>'), edit)
    add = routes["/vogel/add"]
    site = serve(routes | {"POST /vogel/add": lambda handler: add(handler) and redirect("/vogel/0/view")})
    await Lab(browser, site.url, login={}).discover(CREATE, "a_delete_removes_that_record_alone")
    asked = [arrival.path for arrival in site.arrivals]
    assert (asked.count("/vogel/0/view") > 3, "/vogel/0/delete" in asked) == (True, False)


async def test_a_delete_whose_offer_to_undo_waits_behind_an_older_message_is_awaited(browser, serve):
    kept = [{"name": name} for name in ("Amsel", "Dohle", "Fink")]
    later = "this.closest('tr').remove(); setTimeout(() => fetch('/weg/%d', {method: 'DELETE'}), 2500)"

    def listed(_):
        rows = [(html.escape(b["name"]), f'<button onclick="{later % n}">Löschen</button>') for n, b in enumerate(kept)]
        return '<a href="/neu">Neu</a><p role="alert">Angelegt</p>' + table(("Name", "Aktion"), rows)

    routes = {"/": listed, "/favicon.ico": "", "GET /neu": form(line("name"))}
    routes["POST /neu"] = lambda handler: kept.append(sent(handler)) or redirect("/")
    routes["*"] = lambda handler: kept.pop(int(handler.path.rpartition("/")[2])) and "{}"
    lab = await Lab(browser, serve(routes).url, login={}).discover(CREATE, "a_delete_removes_that_record_alone")
    assert "A delete reaches that row's record." in lab.reasons, lab.reasons


@pytest.mark.parametrize("is_faulty", [False, True])
async def test_a_figure_that_a_box_clears_is_not_proved_lost(browser, serve, is_faulty):
    def fields(bird):
        box = f'<label><input type="checkbox" name="fort" {"checked" * ("fort" in bird)}> Fortgezogen</label>'
        eggs = line("eier", bird.get("eier", ""), 'type="number"')
        return form(line("name", bird.get("name", "")), line("ort", bird.get("ort", "")), eggs, box)

    def edit(_, bird, __):
        return fields(bird | {"eier": "0"} if is_faulty or "fort" in bird else bird)

    def add(handler):
        if handler.command == "GET":
            return fields({})
        # A field that is not marked as required is, so the proof must fill them all.
        return routes["/vogel/add"](handler) if sent(handler).get("ort") else '<p class="error">Ort fehlt.' + fields({})

    routes = birds(lambda number, name: (f'<a href="/vogel/{number}/change">{name}</a>', "Wald"), edit)
    lab = await Lab(browser, serve(routes | {"/vogel/add": add}).url, login={}).discover(CREATE)
    (seen,) = lab.sightings
    assert ((await lab.prove(seen)).proof == "verified") == is_faulty
