"""Apps that keep to one address: lists in dialogs, and a form around the whole page."""

import json

import pytest

from swarm.records.comparing import EDIT
from tests.support.driving import driving
from tests.support.laws_lab import CREATE, Lab
from tests.support.markup import form, line, sent, table
from tests.support.site import Answer, redirect

DESK = """<nav><button onclick="list('Bücher')">Bücher</button><button onclick="list('Karten')">Karten</button></nav>
<h1>Willkommen</h1><div id="layers"></div><script>
const send = (path, method, body) => fetch(path, {method, body: JSON.stringify(body)})
const layer = (markup) => layers.insertAdjacentHTML('beforeend', `<section role="dialog" aria-modal="true">
  <div style="position: fixed; inset: 0; background: white">${markup}</div></section>`)
async function list(kind) {
  const rows = (all = await (await fetch(`/api/${kind}`)).json()).map((each, n) => `<tr><td><button
    onclick="edit('${kind}', ${n})">${each.titel.replaceAll('<', '&lt;')}</button><td>${n}<td>Regal`)
  layers.innerHTML = ''
  layer(`<button onclick="edit('${kind}')">Neu: ${kind}</button><table style="width: 100%">
    <thead><tr><th>Titel<th>Nummer<th>Platz<tbody>${rows.join('')}</table>`)
}
function edit(kind, n) {
  const other = kind == 'Bücher' ? 'verlag' : 'gegend'
  setTimeout(() => {
    layer(`<form onsubmit="save('${kind}', ${n}, this); return false"><label>Titel <input name="titel" required></label>
      <label>${other} <input name="${other}"></label><button>Speichern</button></form>`)
    for (const field of layers.querySelectorAll('input')) field.value = all[n]?.[field.name] ?? ''
  }, 150)
}
async function save(kind, n, form) {
  const record = {...Object.fromEntries(new FormData(form)), _edit: true, _publish: true, _delete: true}
  await send(`/api/${kind}/${n ?? all.length}`, 'PUT', record)
  await send('/frei', 'POST', {titel: record.titel})
  list(kind)
}</script>"""


def desk(loses):
    titles = {"B": "Abend Berg Dorf Ernte Fluss", "K": "Alpen Bayern Eifel Harz Pfalz"}
    records = {kind: [{"titel": each} for each in names.split()] for kind, names in titles.items()}

    def api(handler):
        _, _, kind, *number = handler.path.split("/")
        if number:
            record = json.loads(handler.arrival.body)
            records[kind[0]][int(number[0]) : int(number[0]) + 1] = [record | {loses: ""} if loses else record]
        return Answer(json.dumps(records[kind[0]]), headers={"Content-Type": "application/json"})

    return {"/": DESK, "/frei": Answer("{}", status=409), "*": api}


@pytest.mark.parametrize("loses", ["gegend", ""])
async def test_each_list_in_a_dialog_is_a_collection_with_its_own_form(browser, serve, loses):
    lab = await Lab(browser, serve(desk(loses)).url, login={}).discover(CREATE, EDIT)
    learned = {each.name: [f.key for f in each.edit.fields] for each in lab.model.collections if each.edit}
    assert learned == {"Bücher": ["titel", "verlag"], "Karten": ["titel", "gegend"]}, lab.reasons
    assert [each.startswith("Karten › gegend") for each in lab.summaries] == [True] * bool(loses)
    for seen in lab.sightings:
        assert (await lab.prove(seen)).proof == "verified"


def enclosed(sorts):
    people = [{"name": name, "ort": "Ulm"} for name in ("Cora", "Abel", "Emil", "Dora", "Bodo")]

    def home(handler):
        asked = sent(handler)
        if "neu" in asked:
            return redirect("/neu")
        shown = sorted(people, key=lambda each: each[asked["sort"]].lower()) if sorts and "sort" in asked else people
        arrow = '<a href="/?sort=%s&dir=%s" style="display: inline-block; width: 20px; height: 20px"></a>'
        arrows = "".join(f"<td>{arrow % (key, 'up')}{arrow % (key, 'down')}" for key in ("name", "ort"))
        rows = "".join(
            f"<tr><td><input type=checkbox name=wahl><td>{each['name'].replace('<', '&lt;')}<td>Ulm"
            for each in shown[:: -1 if sorts and asked.get("dir") == "down" else 1]
        )
        return f"""<form method="post"><button name="neu" value="1">Neue Person</button><p>{len(people)} Personen</p>
        <table><thead><tr><th>Wahl<th>Name<th>Ort<tbody><tr><td>Reihenfolge{arrows}
        <tr><td>Filter<td><input name="filtername"><td><input name="filterort">{rows}</table></form>"""

    def new(handler):
        if handler.command == "GET":
            return form(line("name", more="required"), line("ort"))
        people.append(sent(handler))
        return redirect("/")

    return {"/": home, "/neu": new}


@pytest.mark.parametrize("sorts", [True, False])
async def test_a_form_around_the_list_leads_on_and_rows_of_arrows_and_filters_are_no_records(browser, serve, sorts):
    lab = Lab(browser, serve(enclosed(sorts)).url, login={})
    await lab.discover(CREATE, "a_header_sorts_its_column", "pages_hold_each_row_once")
    assert lab.laws("held") >= {"Create", "Paging"}, lab.reasons
    assert (lab.laws("broken"), "Sort" in lab.laws("held")) == (set() if sorts else {"Sort"}, sorts), lab.reasons


@pytest.mark.parametrize("address", ["/orders/%d/edit", "/?id=%d&order=up"])
async def test_a_row_of_one_name_and_icons_is_a_record(browser, serve, address):
    icon = f'<a href="{address}" style="display: inline-block; width: 20px; height: 20px"></a>'
    rows = [(name, icon % n, icon % n) for n, name in enumerate(("Abel", "Bodo", "Cora", "Dora"))]
    async with driving(browser, serve({"/": table(("Name", "", ""), rows)}).url) as driver:
        assert [len(each.rows) for each in driver.visit.page.listings] == [4]


@pytest.mark.parametrize(
    "choice", ['<select name="wer"><option>Dora<option>Emil</select>', '<input type="checkbox" name="alle" checked>']
)
async def test_an_add_button_beside_a_choice_is_not_pressed_for_a_look(browser, serve, choice):
    rows = "".join(f"<tr><td><input type=checkbox name=wahl><td>{name}<td>Ulm" for name in ("Abel", "Bodo", "Cora"))
    page = f"""<form method="post">{choice}<button>Hinzufügen</button>
    <table><thead><tr><th>Wahl<th>Name<th>Ort<tbody>{rows}</table></form>"""
    lab = await Lab(browser, serve({"/": page}).url, login={}).discover(CREATE)
    assert [step.action for step in lab.of("step") if "Hinzufügen" in step.action] == []


async def test_the_first_screen_of_an_assistant_is_no_setting(browser, serve):
    choice = '<select name="art" aria-label="Art"><option>Amsel<option>Dohle</select>'
    ticks = (line(key, more="type=checkbox") for key in ("alt", "jung"))
    screens = {"GET": form(choice, *ticks, button="Ok"), "POST": form(line("datei", more="type=file"), button="Ok")}
    site = serve({"/": lambda handler: screens[handler.command]})
    lab = await Lab(browser, site.url, login={}).discover("a_setting_reads_back")
    assert (lab.summaries, lab.laws("not checked")) == ([], {"Round trip"}), lab.reasons


async def test_a_page_that_repeats_the_first_is_told_by_the_pagers_disabled_caption(browser, serve):
    rows = "".join(f"<tr><td>Amsel {n}<td>Ulm" for n in range(100, 110))
    pager = """<ul class="pagination"><li><a href="#" aria-disabled="true">Seite 1 von 3</a>
    <li><a href="/?page=2" rel="next">»</a></ul>"""
    site = serve({"/": f"<table><thead><tr><th>Name<th>Ort<tbody>{rows}</table>{pager}"})
    lab = await Lab(browser, site.url, login={}).discover("pages_hold_each_row_once")
    assert ["is repeated on two pages" in each for each in lab.summaries] == [True], lab.reasons


@pytest.mark.parametrize("is_heeded", [True, False])
async def test_a_line_below_a_header_is_sent_by_enter(browser, serve, is_heeded):
    def home(handler):
        wanted = sent(handler).get("filterb", "") * is_heeded
        people = [(name, "Ulm") for name in ("Abel Berg", "Bodo Berg", "Cora Tal", "Dora Tal", "Emil Feld")]
        rows = "".join(f"<tr><td>{name}<td>{town}" for name, town in people if wanted in name)
        return f"""<form><input type="submit" hidden><table><thead><tr><th>Name<th>Ort<tbody>
        <tr><td><input name="filtername"><td><input name="filterb">{rows}</table></form>"""

    lab = await Lab(browser, serve({"/": home}).url, login={}).discover("a_filter_is_heeded")
    assert lab.laws("held" if is_heeded else "broken") == {"Search and filter"}, lab.reasons
