"""Forms that a script sends, with no submit button of their own."""

import html
import json

import pytest

from swarm.appmodel.losses import is_loss
from swarm.records.content import Input
from tests.support.driving import driving
from tests.support.laws_lab import CREATE, Lab
from tests.support.markup import form, line, sent, table
from tests.support.site import Answer, redirect

SEND = """<script>async function send() {
  const answer = await fetch('/add', {method: 'POST', body: new URLSearchParams(new FormData(document.forms[0]))})
  answer.ok ? location.reload() : why.innerText = 'Server error'
}</script><p id="why" role="alert"></p>"""


def projects(fields, buttons, accepts=lambda _: True):
    made = [{"name": "Attic door"}, {"name": "Cellar"}]

    def listed(_):
        rows = table(["Name", "State"], [[html.escape(each["name"]), "open"] for each in made])
        return f'<form>{fields}</form>{buttons}<input type="search" aria-label="Search">{rows}{SEND}'

    def add(handler):
        return made.append(sent(handler)) or "ok" if accepts(sent(handler)) else Answer("no", status=400)

    return made, {"/": listed, "/add": add}


async def test_a_form_beside_a_search_is_known_by_its_own_add_button(browser, serve):
    made, routes = projects(line("name") + '<button type="button" onclick="send()">Add project</button>', "")
    lab = await Lab(browser, serve(routes).url, login={}).discover(CREATE)
    assert ("Create" in lab.laws("held"), made[-1]["name"][:3]) == (True, "swm")


async def test_a_refusal_that_names_no_field_leaves_a_description_its_words(browser, serve):
    fields = line("name") + line("description") + line("stand") + '<button type="button" onclick="send()">Add</button>'
    made, routes = projects(fields, "", lambda given: given["stand"].isdecimal())
    await Lab(browser, serve(routes).url, login={}).discover(CREATE)
    assert made[-1]["description"].startswith("swm")


async def test_a_link_that_a_tick_brings_up_is_not_taken_for_the_save(browser, serve):
    split = '<label>Split <input type="checkbox" name="split" onchange="more.hidden = false"></label>'
    fields = f'{line("name")}{split}<a id="more" hidden href="#" onclick="fetch(`/part`)">Add budget</a>'
    _, routes = projects(fields, '<button onclick="send()">Save changes</button>')
    site = serve(routes | {"/": lambda handler: routes["/"](handler).replace('type="search"', "hidden")})
    lab = await Lab(browser, site.url, login={}).discover(CREATE)
    assert "Create" in lab.laws("held")
    assert "/part" not in [arrival.path for arrival in site.arrivals]


async def test_drawn_radio_buttons_are_named_by_the_labels_that_they_point_to(browser, serve):
    radio = '<span role="radio" aria-checked="{1}" aria-labelledby="{0}">&nbsp;</span><label id="{0}">{0}</label>'
    group = (
        f'<div role="radiogroup" aria-label="State">{radio.format("Off", "false")}{radio.format("On", "true")}</div>'
    )
    async with driving(browser, serve({"/": group}).url) as driver:
        assert [(field.options, field.value) for field in driver.visit.page.inputs] == [(("Off", "On"), ("On",))]


def test_a_percentage_may_come_back_as_a_fraction_and_a_price_may_not():
    rate, price = (Input(key=key, widget="text", type="text") for key in ("interest_rate", "price"))
    assert [is_loss(field, ("0.48",), ("48",), ()) for field in (rate, price)] == [False, True]


async def test_a_button_that_is_disabled_until_the_last_field_is_left_is_pressed(browser, serve):
    button = '<button type="button" id="go" onclick="send()" disabled>Save</button>'
    made, routes = projects(line("name") + line("ort", more='onchange="go.disabled = false"') + button, "")
    page = f'<a href="/new">New</a>{table(["Name", "State"], [["Cellar", "open"], ["Attic", "open"]])}'
    site = serve(routes | {"/": page, "/new": lambda handler: routes["/"](handler).replace('type="search"', "hidden")})
    await Lab(browser, site.url, login={}).discover(CREATE)
    assert made[-1]["ort"].startswith("swm")


async def test_a_choice_of_unchanged_that_only_the_edit_form_has_is_no_loss(browser, serve):
    made, unchanged = [{"name": "Attic door"}, {"name": "Cellar"}], "<option selected>Ungeändert"

    def asking(name, *more):
        options = "".join(f"<option>{each}" for each in ("Nie", "1 Stunde", "1 Tag")) + "".join(more)
        return form(line("name", name), f'<label>Ablauf <select name="ablauf">{options}</select></label>')

    def listed(_):
        rows = ([html.escape(each["name"]), f'<a href="/n/{at}/edit">Edit</a>'] for at, each in enumerate(made))
        return '<a href="/neu">Neu</a>' + table(["Name", "Mehr"], rows)

    def one(handler):
        record = made[int(handler.path.split("/")[2])]
        return record.update(sent(handler)) or redirect("/") if sent(handler) else asking(record["name"], unchanged)

    routes = {"/": listed, "GET /neu": asking(""), "POST /neu": lambda h: made.append(sent(h)) or redirect("/")}
    site = serve(routes | {"/favicon.ico": "", "*": one})
    lab = await Lab(browser, site.url, login={}).discover(CREATE, "every_field_reads_back")
    assert (lab.summaries, lab.laws("held") >= {"Create", "Round trip"}) == ([], True)


@pytest.mark.parametrize("forgets", [False, True])
async def test_a_switch_that_says_its_state_is_one_field_beside_a_part_and_its_json(browser, serve, forgets):
    page = """<form onsubmit="fetch(location, {method: 'PUT', body: JSON.stringify({name: this.elements.name.value,
      on: this.querySelector('[role=switch]').checked})}).then(() => location = '/'); return false">%s
    <p><label>Teil <input name="teil"></label></p><p><button type="button" disabled>Hinzufügen</button></p>
    <p><label><input type="checkbox" role="switch"
      onchange="nextSibling.innerText = checked ? 'On' : 'Off'" %s><span>%s</span></label>
    <p><button>Speichern</button></form><pre>%s</pre>"""

    def one(handler):
        number = handler.path.split("/")[2]
        flag = {"name": "", "on": False} if number == "neu" else flags[int(number)]
        if handler.command == "GET":
            state = ("checked", "On") if flag["on"] else ("", "Off")
            return page % (line("name", flag["name"]), *state, html.escape(json.dumps(flag)))
        flag.update(json.loads(handler.arrival.body) | ({"on": False} if forgets and flag["name"] else {}))
        flags.extend([flag] * (number == "neu"))
        return "{}"

    def listed(_):
        rows = [(f'<a href="/flag/{n}">{html.escape(each["name"])}</a>', "Wald") for n, each in enumerate(flags)]
        return '<a href="/flag/neu">Neu</a>' + table(["Name", "Ort"], rows)

    flags = [{"name": name, "on": False} for name in ("Amsel", "Dohle", "Fink")]
    lab = Lab(browser, serve({"/": listed, "*": one}).url, login={})
    await lab.discover(CREATE, "an_edit_changes_that_field_alone", "list_and_page_show_what_was_typed")
    assert flags[3:] and lab.laws("held") >= {"Create"}, lab.reasons
    assert ["ticked" in each for each in lab.summaries] == [True] * forgets, lab.reasons
