"""Forms that lie in a frame beside their list, or come up only after a choice."""

import asyncio
import html

import pytest

from swarm.proof.export import export_test
from swarm.records.actions import Locator
from swarm.records.claims import Reading
from swarm.records.comparing import EDIT
from swarm.records.settings import Login
from tests.support.driving import driving
from tests.support.exported import outcomes
from tests.support.laws_lab import CREATE, Lab
from tests.support.markup import form, line, sent, table
from tests.support.site import redirect

BESIDE = """<button onclick="teil.src = '/nest/neu'">Neu</button><table role="listbox"><tbody>%s</table>
<iframe id="teil" title="Nest" style="width: 600px; height: 300px"></iframe>"""
SAVED = '<p class="success">Gespeichert.</p>'


def framed(longest=None):
    nests = [{"name": name, "ort": "Wald"} for name in ("Amsel", "Dohle", "Fink")]

    def listed(_):
        row = """<tr role="option" tabindex="0" onclick="teil.src = '/nest/%d'"><td>%s"""
        return BESIDE % "".join(row % (n, html.escape(each["name"])) for n, each in enumerate(nests))

    def one(handler):
        number = handler.path.split("/")[2]
        nest = {} if number == "neu" else nests[int(number)]
        if handler.command == "GET":
            return form(*(line(key, nest.get(key, "")) for key in ("name", "ort")))
        nest.update(sent(handler) | {"ort": sent(handler)["ort"][:longest]}) if nest else nests.append(sent(handler))
        return SAVED

    return {"/": listed, "*": one}


async def test_a_form_in_a_frame_is_saved_read_back_proved_and_exported(browser, serve, tmp_path):
    lab = await Lab(browser, serve(framed(longest=20)).url, login={}).discover(CREATE, EDIT)
    assert ["Ort: saved" in summary for summary in lab.summaries] == [True], lab.reasons
    replay = await lab.prove(lab.sightings[0])
    assert (replay.proof, len(replay.film)) == ("verified", 2), replay.reason
    (tmp_path / "test_it.py").write_text(export_test(lab.sightings[0], replay, lab.url, Login()))
    for longest, outcome in ((20, "FAILED"), (None, "PASSED")):
        found = await asyncio.to_thread(outcomes, tmp_path, serve(framed(longest)).url)
        assert [*found.values()] == [outcome]


@pytest.mark.parametrize(
    ("frame", "keys"),
    [
        ('<iframe src="/nest"></iframe>', ["name"]),
        ('<iframe src="/nest" hidden></iframe>', []),
        ('<iframe src="/nest"></iframe><dialog id="d">Hallo</dialog><script>d.showModal()</script>', []),
    ],
)
async def test_only_a_frame_that_can_be_used_gives_its_fields(browser, serve, frame, keys):
    async with driving(
        browser, serve({"/": f"<a href=/mehr>Mehr</a>{frame}", "/nest": form(line("name"))}).url
    ) as driver:
        assert [field.key for field in driver.visit.page.inputs] == keys


async def test_a_claim_about_a_pages_text_takes_in_its_frames(browser, serve):
    async with driving(
        browser, serve({"/": '<a href=/mehr>Mehr</a><iframe src="/nest"></iframe>', "/nest": "Horst"}).url
    ) as driver:
        assert await driver.visit.reader.read(Reading(what="text", target=Locator.of_css("body"))) == (
            "Mehr The end.",
            "Horst The end.",
        )


async def test_a_form_that_first_asks_for_a_kind_gets_one(browser, serve):
    made = []
    kind = """<select name="art" aria-label="Art" required onchange="rest.innerHTML = rest.dataset.more">
    <option value=""><option>Horst</select>"""
    routes = {
        "/": lambda _: (
            '<a href="/neu">Neu</a>' + table(["Name", "Art"], [(each["name"][:11], "Horst") for each in made])
        ),
        "GET /neu": form(kind, f'<span id="rest" data-more="{html.escape(line("name"))}"></span>'),
        "POST /neu": lambda handler: made.append(sent(handler)) or redirect("/"),
    }
    lab = await Lab(browser, serve(routes).url, login={}).discover(CREATE)
    assert ("Create" in lab.laws("held"), [each["art"] for each in made]) == (True, ["Horst"]), lab.reasons


async def test_a_tab_is_known_by_its_place_and_a_choice_that_is_not_sent_is_no_field(browser, serve):
    tabs = """<nav><a onclick="eins.hidden = false">Eins</a> <a onclick="zwei.hidden = false">Zwei</a></nav>"""
    choices = '<select name="art"><option>Horst</select><select><option>Feld hinzufügen</select>'
    panels = f'<div id="eins">{line("name")}{choices}</div><div id="zwei" hidden>{line("ort")}</div>'
    async with driving(browser, serve({"/": f'<form method="post">{tabs}{panels}</form>'}).url) as driver:
        fields = {field.key: field for field in driver.visit.page.inputs}
        assert [*fields] == ["name", "art", "ort"]
        assert await driver.visit.tab.locator(fields["ort"].openers[0]).inner_text() == "Zwei"
