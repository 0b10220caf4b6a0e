"""A panel that reads by POST, draws its buttons outside its forms, and shows a table's columns as they are stored."""

import json

import pytest

from swarm.appmodel import relations
from swarm.appmodel.recognise import is_about_another
from swarm.appmodel.tracers import shapes_for
from swarm.appmodel.views import name_of
from swarm.records.content import Input, Link
from swarm.records.steps import Page
from tests.support.driving import driving
from tests.support.laws_lab import CREATE, Lab
from tests.support.markup import line, table
from tests.support.site import Answer

TOOLS = "".join(f'<button class="tool">{name}</button>' for name in ("Laden", "Spalten", "Drucken", "Hilfe"))
PANEL = f"""<title>Laden</title><nav><a href="/kunden">Kunden</a> <a href="/weine">Weine</a></nav>
<div><form id="asked">{line("ort")}</form></div><div><button onclick="draw()">Suchen</button></div>
<div class="bar">{TOOLS}<button class="tool" onclick="ask()">Erstellen</button></div>
<table><thead><tr><th>Name <span class="x-sortBtn" onclick="falling = !falling; draw()">⇅</span><th>Ort<tbody></table>
<dialog><form id="made" oninput="cross.hidden = false">{line("name")}</form>
  <a id="cross" hidden class="field-clear" style="cursor: pointer" onclick="made.reset()">
  <svg width=9 height=9></svg></a>
  <button class="primary" onclick="save()">Bestätigen</button></dialog>
<script>let falling; const post = async (verb, body) =>
  (await fetch(`/rpc${{location.pathname}}/${{verb}}`, {{method: "POST", body: JSON.stringify(body)}})).json();
const draw = async () => {{ const rows = await post("rows", {{ort: asked.ort.value, falling}});
  const body = document.querySelector("tbody"); body.replaceChildren();
  for (const row of rows) {{ const tr = body.insertRow();
    for (const text of row) tr.insertCell().textContent = text }} }};
const ask = async () => {{ await post("rows", {{ort: ""}}); document.querySelector("dialog").showModal() }};
const save = async () => {{ await post("new", {{name: made.elements.name.value}});
  document.querySelector("dialog").close(); draw() }};
draw()</script>"""


def panel(*faults):
    names = {"kunden": ("Becker", "Vogt", "Aydin", "Roth"), "weine": ("Riesling", "Dornfelder", "Silvaner", "Kerner")}
    rows = {kind: [[name, ("Trier", "Mainz")[n % 2]] for n, name in enumerate(each)] for kind, each in names.items()}

    def call(handler):
        (_, _, kind, verb), asked = handler.path.split("/"), json.loads(handler.arrival.body)
        if verb == "new":
            rows[kind] += [[asked["name"], "Bonn"]] * (1 + (f"{kind} twice" in faults))
        found = [row for row in rows[kind] if asked.get("ort", "") in row[1] or f"{kind} unfiltered" in faults]
        if "falling" in asked:
            found.sort(reverse=asked["falling"] and f"{kind} one way" not in faults)
        return Answer(json.dumps(found), headers={"Content-Type": "application/json"})

    return {
        "/": PANEL.replace("draw()</script>", "location = '/kunden'</script>"),
        "/kunden": PANEL,
        "/weine": PANEL,
        "*": call,
    }


@pytest.mark.parametrize(
    ("fault", "experiment", "summary"),
    [
        ("weine twice", CREATE, "Weine: one new record is listed twice"),
        ("weine unfiltered", "a_filter_shows_what_it_names", "Weine › Ort: the filter"),
        ("weine one way", "a_header_sorts_its_column", "Weine › Name: the other direction"),
    ],
)
async def test_a_fault_of_its_second_list_is_found_and_no_other(browser, serve, fault, experiment, summary):
    lab = await Lab(browser, serve(panel(fault)).url, login={}, rps_cap=100).discover(experiment)
    assert [each[: len(summary)] for each in lab.summaries] == [summary]


async def test_a_pager_with_a_bare_number_is_found_and_a_script_is_no_label(browser, serve):
    page = f"""<div>{table(["Name", "Ort"], [["Kehren", "Hof"]] * 3)}<p>Seite 1 <a href="/?page=1">2</a></p></div>
      <label>Alle<script>let code</script> <input name="alle"></label>"""
    async with driving(browser, serve({"/": page}).url) as driver:
        assert (await driver.visit.ask("aroundList", 0, ""))["has_next"]
        assert [field.label for field in driver.visit.page.inputs] == ["Alle"]


def test_a_records_own_number_and_a_function_beside_a_value_are_left_alone():
    number = Input(key="fields[id]", label="id", widget="text", type="number")
    function = Input(key="function[id]", label="id", widget="select")
    currency = Input(key="currency", label="id", widget="select")
    assert shapes_for(number)[0] == "untouched"
    assert [is_about_another(each, {number.key: number}) for each in (function, currency)] == [True, False]


def test_under_a_query_router_a_list_is_named_after_the_subject_in_its_heading():
    url = "http://x.test/?select=authors&username=ann"
    assert (
        name_of(Page(url=url, headings=("Select: authors",), links=(Link(href=url, name="Select data"),))) == "Authors"
    )


def test_a_number_within_a_name_may_be_sorted_as_text():
    assert relations.is_sorted(["reader10@x.test", "reader1@x.test", "reader2@x.test"])
    assert not relations.is_sorted(["USD 1", "USD 10", "USD 2"])
