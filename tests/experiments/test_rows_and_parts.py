"""A row's own button, rows that are dragged by a script, and parts that are added within a form."""

import html

import pytest

from tests.support.driving import driving
from tests.support.laws_lab import CREATE, Lab
from tests.support.markup import form, line, sent, table
from tests.support.site import Answer, redirect

ADD_A_PART = """<button type="button" onclick="this.insertAdjacentHTML('beforebegin', more.innerHTML); this.remove()">
    Add a payment</button><template id="more">{}</template>"""
DRAG = """<script>let held; onmousedown = ({target}) => (held = target.closest("tr"));
onmouseup = ({target}) => { const onto = target.closest("tbody tr");
  if (held && onto && onto !== held) { onto.before(held); fetch("/ordnen", {method: "POST", body: "x"}) } }</script>"""


class Chores:
    def __init__(self, *faults):
        self._has, self.all = set(faults).__contains__, [{"name": "Kehren"}, {"name": "Wischen"}]
        self.routes = {"/": self._list, "/ordnen": "ok", "*": self._one}

    def _list(self, _):
        rows = "".join(
            f'<tr style="cursor: move" class="{"table-danger" * (not n)}"><td>{html.escape(each["name"])}'
            f'<td>{each.get("stand", "offen")}<td><a href="/a/{n}/edit">Edit</a>'
            f'<td><form method="post" action="/a/{n}/fertig"><button>Done</button></form>'
            for n, each in enumerate(self.all)
        )
        return f'<a href="/a/neu/edit">Neu</a><table><thead><tr><th>Name<th>Stand<th><th><tbody>{rows}</table>{DRAG}'

    def _one(self, handler):
        _, _, number, verb = handler.path.split("/")
        if verb == "fertig":
            self.all[int(number) - self._has("reaches the neighbour")]["stand"] = "fertig"
        elif handler.command == "POST":
            given = sent(handler)
            if self._has("loses pence") and "amount" in given:
                given["amount"] = given["amount"].partition(".")[0]
            self.all.append(given) if number == "neu" else self.all[int(number)].update(given)
        else:
            chore = {} if number == "neu" else self.all[int(number)]
            part = line("amount", chore.get("amount", ""))
            return form(
                line("name", chore.get("name", ""), "required"), part if "amount" in chore else ADD_A_PART.format(part)
            )
        return redirect("/")


@pytest.mark.parametrize(
    ("fault", "experiment", "summary"),
    [
        ("reaches the neighbour", "a_rows_button_reaches_that_record", "left that as it was, and changed another"),
        ("loses pence", "an_added_part_reads_back", "Amount: saved"),
    ],
)
async def test_it_is_proved_on_the_faulty_app_and_holds_on_the_sound_one(browser, serve, fault, experiment, summary):
    lab = await Lab(browser, serve(Chores(fault).routes).url, login={}).discover(CREATE, experiment)
    (seen,) = lab.sightings
    assert summary in seen.violation.summary
    assert (await lab.prove(seen)).proof == "verified"
    sound = await Lab(browser, serve(Chores().routes).url, login={}).discover(CREATE, experiment)
    assert (sound.summaries, sound.laws("not checked"), len(sound.laws("held") - {"Create"}) > 0) == ([], set(), True)


async def test_rows_that_only_their_cursor_calls_movable_are_dragged(browser, serve):
    lab = await Lab(browser, serve(Chores().routes).url, login={}).discover(CREATE, "a_moved_row_stays_there")
    assert [summary.partition(": ")[2][:20] for summary in lab.summaries] == ["a row that was moved"]


async def test_a_red_row_is_no_message_and_a_box_before_a_hidden_select_stands_for_it(browser, serve):
    drawn = (
        '<div><label for="s">Ort</label><div><input id="s"></div><select name="ort" hidden><option>Ulm</select></div>'
    )
    routes = {"/": lambda handler: Chores().routes["/"](handler) + f'<form method="post">{drawn}</form>'}
    async with driving(browser, serve(routes).url) as driver:
        page = driver.visit.page
        assert (page.messages, [(field.key, field.shown) for field in page.inputs]) == ((), [("ort", True)])


SELECTS = """<a href="/neu" onclick="location = '/a/neu/edit'; return false">Neu</a>
<button id="knopf" hidden onclick="location = `/a/${this.value}/edit`">Bearbeiten</button>
<form method="get"><select name="spalte"><option>Nr<option>Name</select><input type="search" name="q"></form>"""


async def test_a_list_whose_edit_needs_a_selected_row_and_whose_search_a_chosen_column(browser, serve):
    chores = Chores()
    chores.all += [{"name": name} for name in ("Lüften", "Giessen")]

    def listed(handler):
        asked = sent(handler)
        word = asked["q"] if asked.get("spalte") == "Name" else ""
        box = '<input type="checkbox" aria-label="Wahl" onchange="knopf.hidden = false; knopf.value = {}">'
        rows = [(box.format(n), n, html.escape(c["name"])) for n, c in enumerate(chores.all) if word in c["name"]]
        return SELECTS + table(["", "Nr", "Name"], rows)

    site = serve(chores.routes | {"/": listed, "/neu": Answer("", 405)})
    lab = await Lab(browser, site.url, login={}).discover(CREATE, "every_field_reads_back", "a_search_narrows_the_list")
    assert lab.summaries == []
    assert lab.laws("held") >= {"Round trip", "Search and filter"}, lab.reasons


async def test_an_address_with_no_dot_gets_past_the_browser_to_a_refusal(browser, serve):
    chores = Chores()
    blank = form(line("name", "", "required"), line("post", "", 'type="email"'))

    def new(handler):
        if handler.command == "POST" and sent(handler)["post"] == "x@invalid":
            return f'<p class="error">Die Adresse stimmt nicht.</p>{blank}'
        return chores.routes["*"](handler) if handler.command == "POST" else blank

    lab = Lab(browser, serve(chores.routes | {"/a/neu/edit": new}).url, login={})
    await lab.discover(CREATE, "a_refusal_speaks_and_keeps_the_input")
    assert ["without what was typed" in summary for summary in lab.summaries] == [True]
