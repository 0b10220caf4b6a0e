"""Create forms that lie behind a menu, a wizard or a record made at once, and forms that are hard to please."""

import datetime
import html
import json

from tests.support.driving import driving
from tests.support.laws_lab import CREATE, Lab
from tests.support.markup import form, line, sent, table
from tests.support.site import redirect

WIZARD = """<button onclick="arten.hidden = false">Neu</button>
<div id="arten" hidden><button onclick="arten.hidden = true; fenster.showModal()">Vogel</button></div>
<dialog id="fenster"><div id="seite"><label>Name <input name="name"></label></div>
<button id="knopf" onclick="weiter()">Weiter</button></dialog>
<script>const werte = {}; let schritt = 0
async function weiter() {
  for (const each of seite.querySelectorAll("input")) werte[each.name] = each.value
  if (++schritt == 1) seite.innerHTML = '<label>Revier <input name="revier"></label><p role="alert">Wo er singt</p>'
  if (schritt == 2) {
    seite.innerHTML = "<ul><li><b></b> <button>Ändern</button></li><li><b>Wald</b> <button>Ändern</button></li></ul>"
    seite.querySelector("b").textContent = werte.name
    knopf.textContent = "Speichern"
  }
  if (schritt == 3) await fetch("/neu", {method: "POST", body: JSON.stringify(werte)}), location.reload()
}</script>"""


def birds(above, keys=("name", "revier"), opens="edit"):
    kept = [dict.fromkeys(keys, "") | {"name": name} for name in ("Amsel", "Dohle", "Fink")]

    def listed(_):
        rows = [
            (f'<a href="/vogel/{n}/{opens}">{html.escape(bird["name"])}</a>', "Wald") for n, bird in enumerate(kept)
        ]
        return above + table(("Name", "Ort"), rows)

    def one(handler):
        _, _, number, view = handler.path.split("/")
        bird = kept[int(number)]
        if view == "delete":
            return redirect("/")
        if handler.command == "POST":
            bird.update(sent(handler) | {"revier": ""})
            return redirect("/")
        links = f'<a href="/vogel/{number}/edit">Vogel ändern</a> <a href="/vogel/{number}/delete">Löschen</a>'
        opener = '<button aria-haspopup="menu" onclick="this.nextSibling.hidden = false">Optionen</button>'
        menu = f"<h1>Vogel</h1><p>{html.escape(bird['name'])}</p>{opener}<div hidden>{links}</div>"
        return form(*(line(key, bird.get(key, "")) for key in keys)) if view == "edit" else menu

    return kept, {"/": listed, "/favicon.ico": "", "*": one}


def loses(lab, field):
    return any(f"{field}: saved" in summary and "got back nothing" in summary for summary in lab.summaries)


async def test_a_wizard_behind_a_menu_of_kinds_has_its_later_screens_filled_and_checked(browser, serve):
    kept, routes = birds(WIZARD)
    routes["POST /neu"] = lambda handler: kept.append(json.loads(handler.arrival.body) | {"revier": ""}) or "{}"
    lab = await Lab(browser, serve(routes).url, login={}).discover(CREATE)
    assert loses(lab, "Revier"), lab.reasons
    assert sum(step.action.startswith("Wait") for step in lab.of("step")) < 6


async def test_a_record_that_a_link_makes_at_once_is_named_in_its_form_and_deleted_from_its_page(browser, serve):
    kept, routes = birds('<a href="/vogel/add">Neu</a>', opens="view")
    routes["/vogel/add"] = lambda _: kept.append({"name": ""}) or redirect(f"/vogel/{len(kept) - 1}/view")
    site = serve(routes)
    lab = await Lab(browser, site.url, login={}).discover(CREATE, "a_delete_removes_that_record_alone")
    assert loses(lab, "Revier"), lab.reasons
    deleted = [kept[int(each.path.split("/")[2])]["name"] for each in site.arrivals if each.path.endswith("delete")]
    assert [name[:3] for name in deleted] == ["swm"], lab.reasons
    assert [bird["name"] for bird in kept[:3]] == ["Amsel", "Dohle", "Fink"]


async def test_figures_that_must_add_up_are_all_given_as_zero(browser, serve):
    keys = ("gewicht", "federn", "knochen")
    kept, routes = birds('<a href="/neu">Neu</a>', ("name", *keys))

    def add(handler):
        given = sent(handler)
        fields = form(line("name"), *(line(key, more="type=number required") for key in keys))
        if handler.command == "GET":
            return fields
        if int(given["gewicht"]) != 100 * (int(given["federn"]) + int(given["knochen"])):
            return f'<p class="error" role="alert">Gewicht passt nicht zu Federn und Knochen.</p>{fields}'
        return kept.append(given) or redirect("/")

    lab = await Lab(browser, serve(routes | {"/neu": add}).url, login={}).discover(CREATE)
    assert ([bird["gewicht"] for bird in kept[3:]], lab.summaries) == (["0"], []), lab.reasons


async def test_a_button_that_does_nothing_for_a_name_with_a_space_gets_one_word(browser, serve):
    kept, routes = birds('<a href="/neu">Neu</a>', ("name",))
    routes["GET /neu"] = form(line("name")) + "<script>onsubmit = () => !/ /.test(document.forms[0][0].value)</script>"
    routes["POST /neu"] = lambda handler: kept.append(sent(handler)) or redirect("/")
    lab = await Lab(browser, serve(routes).url, login={}).discover(CREATE)
    assert [bird["name"].isalpha() for bird in kept[3:]] == [True], lab.reasons


async def test_boxes_of_one_name_that_are_lost_are_one_finding(browser, serve):
    def fields(name="", ticked=()):
        boxes = (
            f"<label><input type=checkbox name=tag value={day} {'checked' * (day in ticked)}> {day}</label>"
            for day in ("Montag", "Freitag", "Sonntag")
        )
        return form(line("name", name), *boxes)

    kept, routes = birds('<a href="/neu">Neu</a>')
    routes["GET /neu"] = fields()
    routes["POST /neu"] = lambda handler: kept.append(sent(handler)) or redirect("/")
    routes["*"] = lambda handler: fields(kept[int(handler.path.split("/")[2])]["name"], ["Montag"])
    lab = await Lab(browser, serve(routes).url, login={}).discover(CREATE)
    assert [summary.rpartition(": ")[2] for summary in lab.summaries] == ["saved ticked, got back unticked"]


async def test_a_form_that_only_comes_with_todays_date_is_no_setting(browser, serve):
    today = line("stichtag", datetime.date.today().isoformat(), "type=date")
    site = serve({"/": form(today, "<label><input type=checkbox name=alle> Alle</label>", button="Listen erzeugen")})
    await Lab(browser, site.url, login={}).discover()
    assert {arrival.method for arrival in site.arrivals} == {"GET"}


async def test_nameless_fields_are_filled_though_an_earlier_answer_has_shifted_them(browser, serve):
    fields = "".join(f"<div><label>{name} <input></label></div>" for name in ("Name", "Revier"))
    announces = """oninput="document.body.prepend(document.createElement('div'))" """
    site = serve({"/": f"<div><form {announces}>{fields}</form></div><div></div>"})
    async with driving(browser, site.url) as driver:
        await driver.walker.step(await driver.visit.fill([(each, ("Amsel",)) for each in driver.visit.page.inputs]))
        assert [each.text for each in driver.visit.page.inputs] == ["Amsel", "Amsel"]


async def test_the_record_that_a_link_to_what_is_new_leads_to_is_not_taken_for_a_blank_one(browser, serve):
    kept, routes = birds('<a href="/vogel/new">Neu</a>', ("name", "revier", "ruf"), opens="view")
    site = serve(routes | {"/vogel/new": lambda _: redirect("/vogel/2/view")})
    await Lab(browser, site.url, login={}).discover(CREATE)
    assert ("/vogel/2/edit" in [arrival.path for arrival in site.arrivals], kept[2]["name"]) == (True, "Fink")
