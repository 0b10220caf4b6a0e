"""Saves that are hindered by what else the page shows: red words, a cover, a run of chips."""

import html
import re

import pytest

from swarm.records.comparing import EDIT
from tests.support.apps import from_npm
from tests.support.driving import driving
from tests.support.laws_lab import CREATE, Lab
from tests.support.markup import form, line, sent, table
from tests.support.members import ENVIRON, LOGIN, members_only
from tests.support.site import Answer, redirect

DELETE = "a_delete_removes_that_record_alone"
PLAIN = '<label>Ort <input name="ort" value="%s"></label>'
COVERED = """<label>Ort <input name="ort" value="%s" oninput="decke.hidden = false"></label>
<div id="decke" style="position: fixed; inset: 0; z-index: 9" hidden></div>"""
CHIPS = """<link rel="stylesheet" href="/select2.css">
<script src="/jquery.js"></script><script src="/select2.js"></script>
<label for="ort">Orte</label><input id="ort" name="ort" value="%s" style="width: 400px">
<script>$('#ort').select2({tags: ['Wald', 'Wiese']})</script>"""

# Its section is shut on each load, and it asks for suggestions before it takes a tag.
_SLOW = """multiple: true, query: asked => setTimeout(() => asked.callback({results: []}), 300),
createSearchChoice: id => ({id, text: id}),
initSelection: (line, give) => give(line.val().split(',').map(id => ({id, text: id})))"""
FOLDED_CHIPS = f"</p><details><summary>Mehr</summary>{CHIPS}</details>".replace("tags: ['Wald', 'Wiese']", _SLOW)


class Nests:
    def __init__(self, *switches, place=PLAIN):
        self.all = {n: {"name": name, "ort": "Wald"} for n, name in enumerate(["Amsel", "Dohle", "Fink"])}
        self._on, self._place, self._flash = set(switches).__contains__, place, ""
        self.routes = {"/": self._list, "*": self._one}

    def _list(self, _):
        delete = '<form method="post" action="/nest/%d/delete"><button>Löschen</button></form>'
        rows = [
            (html.escape(e["name"]), f'<a href="/nest/{n}">Bearbeiten</a>', delete % n) for n, e in self.all.items()
        ]
        red = f'<p class="text-danger">Leer: {len(self.all)}</p>' * self._on("has red words")
        flash, self._flash = self._flash, ""
        return f'<a href="/nest/neu">Neu</a>{red}{flash}' + table(["Name", "", ""], rows)

    def _one(self, handler):
        number = handler.path.split("/")[2]
        nest = {} if number == "neu" else self.all[int(number)]
        if handler.command == "GET":
            return form(line("name", nest.get("name", ""), "required"), self._place % html.escape(nest.get("ort", "")))
        if handler.path.endswith("delete"):
            del self.all[int(number)]
        elif not nest:
            self.all[max(self.all) + 1] = sent(handler)
        elif self._on("refuses edits"):
            self._flash = '<p class="alert-danger">Das ging nicht.</p>'
        elif self._on("quotes what it refuses"):
            self._flash = f'<ul class="errors"><li>Nicht: {html.escape(sent(handler)["ort"] * 60)}</ul>'
        elif not self._on("loses edits"):
            nest.update(sent(handler) | {"ort": ""} if self._on("loses places") else sent(handler))
        return redirect("/")


@pytest.mark.parametrize(("switch", "is_lost"), [("loses edits", True), ("refuses edits", False), ("", False)])
async def test_red_words_that_a_list_always_has_are_no_refusal(browser, serve, switch, is_lost):
    lab = await Lab(browser, serve(Nests("has red words", switch).routes).url, login={}).discover(CREATE, EDIT, DELETE)
    assert ["no other change was kept" in summary for summary in lab.summaries] == [True] * is_lost, lab.reasons
    assert ("the app refused the edit: Das ging nicht." in lab.reasons) == (switch == "refuses edits")
    assert "Right record" in lab.laws("held")
    for seen in lab.sightings:
        assert (await lab.prove(seen)).proof == "verified"


async def test_a_complaint_may_be_as_long_as_what_was_typed(browser, serve):
    lab = await Lab(browser, serve(Nests("quotes what it refuses").routes).url, login={}).discover(CREATE, EDIT)
    assert (lab.summaries, lab.laws("not checked")) == ([], {"Round trip"}), lab.reasons


async def test_a_button_under_an_unseen_cover_still_saves(browser, serve):
    lab = await Lab(browser, serve(Nests(place=COVERED).routes).url, login={}).discover(CREATE, EDIT)
    assert (lab.summaries, lab.laws("held") >= {"Create", "Round trip"}) == ([], True), lab.reasons


@pytest.mark.parametrize("chips", [CHIPS, FOLDED_CHIPS], ids=["plain", "folded and slow"])
@pytest.mark.parametrize("switch", ["loses places", ""])
async def test_a_line_at_the_end_of_a_run_of_chips_takes_tags(browser, serve, switch, chips):
    files = {
        "/jquery.js": ("jquery@3.7.1", "dist/jquery.min.js", "text/javascript"),
        "/select2.js": ("select2@3.5.1", "select2.js", "text/javascript"),
        "/select2.css": ("select2@3.5.1", "select2.css", "text/css"),
    }
    routes = Nests(switch, place=chips).routes | {
        path: Answer(from_npm(package, file).read_bytes(), headers={"Content-Type": kind})
        for path, (package, file, kind) in files.items()
    }
    lab = await Lab(browser, serve(routes | {"/select2.png": "", "/select2-spinner.gif": ""}).url, login={}).discover(
        CREATE, EDIT
    )
    assert ["Orte: saved 6 choices, got back 0" in each for each in lab.summaries] == [True] * bool(switch), lab.reasons
    assert "Round trip" in lab.laws("held")


async def test_a_row_of_filters_that_a_script_has_added_is_no_header(browser, serve):
    added = """<form><table id="f"></table></form><script>const row = f.appendChild(document.createElement('tr'))
    row.innerHTML = '<td><a href="#">Ort</a><td>enthält<td>nicht<td><input name="ort">'</script>"""
    site = serve({"/": added + table(["Name", "Ort"], [("Amsel", "Wald"), ("Dohle", "Turm")])})
    lab = await Lab(browser, site.url, login={}).discover(CREATE)
    assert [each.listing.columns for each in lab.model.collections] == [("Name", "Ort")]


async def test_nothing_is_typed_into_the_page_that_a_field_has_led_to(browser, serve):
    jumping = """<select name="art" aria-label="Art" onchange="history.pushState(null, '', '/weiter')">
    <option>Amsel<option>Dohle</select>"""
    async with driving(browser, serve({"*": form(jumping, line("name"))}).url) as driver:
        kind, name = driver.visit.page.inputs
        filling = await driver.visit.fill([(kind, ("Dohle",)), (name, ("Nest",))])
        step = await driver.walker.step(filling)
    assert [field.value for field in step.page.inputs] == [("Dohle",), ()]


TABS = """<div role="tablist">%s</div><script>for (const tab of document.querySelectorAll('[role=tab]'))
tab.onclick = () => {
  for (const each of document.querySelectorAll('[role=tabpanel]'))
    each.hidden = each.id != tab.getAttribute('aria-controls')
}</script>"""
PARTS = {"haupt": ["name", "ort"], "streng": [*"abcde"], "mehr": [*"fghij"]}


class TabbedNests(Nests):
    """One tab refuses whatever is typed into it, and has a button of its own."""

    def _one(self, handler):
        number = handler.path.split("/")[2]
        nest = {} if number == "neu" else self.all[int(number)]
        if handler.command == "POST" and not any(sent(handler)[key] for key in PARTS["streng"]):
            stored = sent(handler) | {"h": sent(handler)["h"][:20] if self._on("cuts") else sent(handler)["h"]}
            self.all[int(number) if nest else max(self.all) + 1] = stored
            return redirect("/")
        panels = (
            f'<div role="tabpanel" id="{part}" {"hidden" * (part != "haupt")}>'
            + "".join(line(key, nest.get(key, "")) for key in keys)
            + '<button type="button">Hinzufügen</button>' * (part != "haupt")
            + "</div>"
            for part, keys in PARTS.items()
        )
        tabs = "".join(f'<button type="button" role="tab" aria-controls="{part}">{part}</button>' for part in PARTS)
        refusal = '<p class="error">So nicht.</p>' * (handler.command == "POST")
        return f'{refusal}<form method="post">{"".join(panels)}<button>Los</button></form>{TABS % tabs}'


@pytest.mark.parametrize("switch", ["cuts", ""])
async def test_a_large_form_is_saved_one_tab_at_a_time(browser, serve, switch):
    site = serve(TabbedNests(switch).routes)
    lab = await Lab(browser, site.url, login={}).discover(CREATE, EDIT, "each_tab_reads_back")
    assert ["› H: saved" in summary for summary in lab.summaries] == [True] * bool(switch), lab.reasons
    assert (site.asked().count("POST /nest/neu"), {*"fghij", "name", "ort"}) == (
        1,
        set(lab.model.collections[0].compared),
    )
    for seen in lab.sightings:
        assert (await lab.prove(seen)).proof == "verified"


class PlacedNests(Nests):
    def _one(self, handler):
        number = handler.path.split("/")[2]
        nest = {} if number == "neu" else self.all[int(number)]
        if handler.command == "GET":
            options = "".join(f"<option {'selected' * (each == nest.get('ort'))}>{each}" for each in ("Wald", "Turm"))
            choice = f'<label>Ort <select name="ort"><option value="">-{options}</select></label>'
            return form(line("name", nest.get("name", ""), "required"), choice)
        fallback = nest.get("ort", "") if self._on("keeps the old place") else "Wald"
        self.all[int(number) if nest else max(self.all) + 1] = sent(handler) | {"ort": sent(handler)["ort"] or fallback}
        return redirect("/")


async def test_a_default_for_an_emptied_choice_is_not_its_old_value(browser, serve):
    nests = PlacedNests("keeps the old place")
    lab = await Lab(browser, serve(nests.routes).url, login={}).discover(CREATE, "an_emptied_field_stays_empty")
    (seen,) = lab.sightings
    assert (await lab.prove(seen)).proof == "verified"
    nests._on = lambda _: False
    assert "verified" not in {(await lab.prove(seen)).proof for _ in range(2)}


async def test_a_form_whose_optional_field_takes_the_button_away_is_sent_without_it(browser, serve):
    spoiling = """<label>Ort <textarea name="ort" oninput="this.form.innerHTML = '<textarea name=ort></textarea>'"
    >%s</textarea></label>"""
    lab = await Lab(browser, serve(Nests(place=spoiling).routes).url, login={}).discover(CREATE)
    assert (lab.summaries, lab.laws("held")) == ([], {"Create"}), lab.reasons


async def test_a_bare_continue_leads_to_the_button_that_saves(browser, serve):
    first = """%.0s<button type="button" onclick="this.form.lastChild.hidden = false; this.remove()">Continue</button>
    <script>onload = () => document.forms[0].lastChild.hidden = location.pathname.endsWith('neu')
    onkeydown = event => event.key == 'Enter' && event.target.name && event.preventDefault()</script>"""
    lab = await Lab(browser, serve(Nests(place=first).routes).url, login={}).discover(CREATE)
    assert (lab.summaries, lab.laws("held")) == ([], {"Create"}), lab.reasons


async def test_a_count_of_more_rows_than_a_lone_page_has_is_not_called_right(browser, serve):
    rows = table(["Name", "Ort"], [(f"Amsel {n}", "Wald") for n in range(100, 120)])
    lab = Lab(browser, serve({"/": f"<div>{rows}<p>20 von 48</p></div>"}).url, login={})
    assert (await lab.discover("pages_hold_each_row_once")).laws("not checked") == {"Paging"}


@pytest.mark.parametrize("place", ["Wald", "Wald (Nord)"])
async def test_a_line_with_twitters_typeahead_gets_one_of_its_suggestions(browser, serve, place):
    suggesting = """<script src="/jquery.js"></script><script src="/typeahead.js"></script>
    <label for="ort">Ort</label><input id="ort" name="ort" value="%s" required><script>
    $('#ort').typeahead({}, {source: (text, give) => give(['PLACE', 'Acker'].filter(it => it.includes(text)))})
    // A stored choice shows as a chip.
    if ($('#ort').val()) $('<input type=button>').val($('#ort').val().slice(0, 4)).insertAfter($('#ort').parent())
    $('#ort').typeahead('val', '')
    </script>"""
    files = {
        "/jquery.js": from_npm("jquery@3.7.1", "dist/jquery.min.js"),
        "/typeahead.js": from_npm("corejs-typeahead@1.3.4", "dist/typeahead.jquery.js"),
    }
    scripts = {path: Answer(f.read_bytes(), headers={"Content-Type": "text/javascript"}) for path, f in files.items()}
    nests = Nests(place=suggesting.replace("PLACE", place))
    lab = await Lab(browser, serve(nests.routes | scripts).url, login={}).discover(CREATE)
    assert (lab.summaries, nests.all[3]["ort"]) == ([], place), lab.reasons


@pytest.mark.parametrize("switches", [True, False])
async def test_a_cross_that_gives_way_to_another_button_has_reached_its_record(browser, serve, switches):
    def listed(_):
        button = (
            '<form method="post" action="/switch/%d"><button title="%s"><i class="icon-remove"></i></button></form>'
        )
        rows = [(html.escape(e["name"]), button % (n, "Wecken" if n in off else "Ruhen")) for n, e in nests.all.items()]
        return '<a href="/nest/neu">Neu</a>' + table(["Name", ""], rows)

    def switch(handler):
        off.update([int(handler.path.rpartition("/")[2])] * switches)
        return redirect("/")

    nests, off = Nests(), set()
    routes = nests.routes | {"/": listed} | {f"/switch/{n}": switch for n in range(9)}
    lab = await Lab(browser, serve(routes).url, login={}).discover(CREATE, DELETE)
    assert (bool(off), len(lab.summaries)) == (switches, int(not switches)), lab.reasons


async def test_of_tabs_that_stand_for_one_another_the_app_may_keep_one(browser, serve):
    class Links(Nests):
        def _one(self, handler):
            number = handler.path.split("/")[2]
            if handler.command != "GET":
                self.all[len(self.all) if number == "neu" else int(number)] = sent(handler) | {"ziel_seite": ""}
                return redirect("/")
            nest = {} if number == "neu" else self.all[int(number)]
            page, mail = (line(key, nest.get(key, "")) for key in ("ziel_seite", "ziel_post"))
            return form(line("name", nest.get("name", "")), page, f"<details><summary>Post</summary>{mail}</details>")

    links = Links()
    lab = await Lab(browser, serve(links.routes).url, login={}).discover(CREATE)
    assert (lab.summaries, "swm" in links.all[3]["ziel_post"]) == ([], True), lab.reasons


async def test_the_format_of_a_text_is_not_stored_without_the_text(browser, serve):
    place = (
        '<textarea name="ort" readonly>%.0s</textarea><select name="ort.format"><option>HTML<option>Textile</select>'
    )
    lab = await Lab(browser, serve(Nests(place=place).routes).url, login={}).discover(CREATE, EDIT)
    assert (lab.summaries, "Round trip" in lab.laws("held")) == ([], True), lab.reasons


async def test_a_second_account_that_is_turned_away_leaves_rights_unchecked(browser, serve):
    site = serve(members_only(Nests().routes))
    lab = Lab(browser, site.url, environ=ENVIRON | {"BOB_PASSWORD": "not-his"})
    await lab.discover(CREATE, "a_private_record_is_closed_to_others")
    assert any(reason.startswith("the other account could not log in") for reason in lab.reasons), lab.reasons


async def test_a_list_that_has_served_is_not_forgotten_when_it_fails_once(browser, serve):
    answers = [Nests().routes["/"](None)]
    site = serve({"/": "<a href='/nester'>Nester</a>", "/nester": lambda _: answers[-1]})
    lab = await Lab(browser, site.url, login={}).discover("pages_hold_each_row_once")
    answers.append(Answer("", status=404))
    await lab.discover("a_search_narrows_the_list")
    assert ("its list did not load" in lab.reasons, len(lab.model.collections)) == (True, 1), lab.reasons


async def test_a_page_that_is_classed_as_an_error_as_a_whole_can_be_read(browser, serve):
    missing = Answer('<!doctype html><html class="error"><body><p>Nicht da</p></body></html>', 404)
    async with driving(browser, serve({"/": '<a href="/weg">Weg</a>', "/weg": missing}).url) as driver:
        assert (await driver.use("Weg")).page.lines == ("Nicht da",)


async def test_an_experiment_begins_again_when_another_sessions_logout_has_ended_its_login(browser, serve):
    nests, sessions, saves = Nests(), set(), []

    def one(handler):
        if handler.command == "POST" and not saves:
            saves.append(sessions.clear())
            return redirect("/login")
        return nests.routes["*"](handler)

    lab = Lab(browser, serve(members_only(nests.routes | {"*": one}, sessions)).url, ENVIRON, login=LOGIN)
    await lab.discover(CREATE)
    assert (len(saves), lab.laws("held"), lab.laws("not checked")) == (1, {"Create"}, set()), lab.reasons


async def test_a_delete_that_only_marks_its_row_is_given_up_for_the_one_that_deletes(browser, serve):
    nests = Nests()

    def listed(handler):
        marks = """<button type="button" onclick="closest('tr').style.opacity = 0.5">Löschen</button>"""
        return re.sub("<form.*?</form>", marks, nests.routes["/"](handler))

    def one(handler):
        answer = nests.routes["*"](handler)
        delete = f'<form method="post" action="{handler.path}/delete"><button>Löschen</button></form>'
        return answer + delete if handler.command == "GET" and "neu" not in handler.path else answer

    lab = await Lab(browser, serve({"/": listed, "*": one}).url, login={}).discover(CREATE, DELETE)
    assert (lab.summaries, "Right record" in lab.laws("held"), len(nests.all)) == ([], True, 5), lab.reasons
