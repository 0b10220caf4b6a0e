"""What is edited where no record can be made, and what is left alone there."""

import asyncio
import datetime
import html
import time

import pytest

from swarm.appmodel.agenda import Agenda
from swarm.records.run import ReplayOrder
from swarm.rounds.turns import alone_with_its_collection
from swarm.safety.renaming import RENAMES
from tests.support.driving import driving
from tests.support.laws_lab import CREATE, Lab
from tests.support.markup import form, line, sent, table
from tests.support.site import redirect

SETTING = "a_setting_reads_back"


def settings_app(values, more="", forgets=()):
    """Returns its routes, and the keys that were ever sent with another value."""
    changed, first = set(), dict(values)

    def save(handler):
        changed.update(key for key, value in sent(handler).items() if value != first.get(key, ""))
        values.update({key: value for key, value in sent(handler).items() if key in values and key not in forgets})
        return redirect("/")

    return {"GET /": lambda _: form(*(line(*each) for each in values.items()), more), "POST /": save}, changed


async def test_of_an_apps_configuration_only_the_prose_is_changed(browser, serve):
    values = {"title": "Studio wiki", "start": "home"} | {
        f"limit_{letter}": "20" for letter in "abcdefghijklmnopqrstuvwx"
    }
    routes, changed = settings_app(values)
    lab = await Lab(browser, serve(routes).url, login={}).discover(SETTING)
    assert (changed, values["title"], lab.summaries) == ({"title"}, "Studio wiki", [])


async def test_a_path_and_a_note_about_the_change_are_left_as_they_come(browser, serve):
    note = line("summary") + '<label><input type="checkbox" name="minor"> Klein</label>'
    routes, changed = settings_app({"text": "Guten Tag", "ablage": "./data/pages"}, note)
    lab = await Lab(browser, serve(routes).url, login={}).discover(SETTING)
    assert (changed, lab.summaries, "Round trip" in lab.laws("held")) == ({"text"}, [], True)


async def test_the_time_of_the_last_save_is_the_apps_to_set(browser, serve):
    routes, changed = settings_app({"text": "Guten Tag", "modified": "2026-03-14"}, forgets=("modified",))
    lab = await Lab(browser, serve(routes).url, login={}).discover(SETTING)
    assert (changed, lab.summaries) == ({"text"}, [])


async def test_an_address_that_is_offered_for_copying_is_no_setting(browser, serve):
    share = """<div><input aria-label="Teilen" value="https://example.test/t/7"
      onkeydown="fetch('/gelesen', {method: 'POST'})"></div>"""
    site = serve({"/": share, "/gelesen": "ok"})
    lab = await Lab(browser, site.url, login={}).discover(SETTING)
    assert ("POST /gelesen" in site.asked(), lab.summaries) == (True, [])


@pytest.mark.parametrize(
    ("path", "value", "button", "reason"),
    [
        ("/tabelle/kunden/bearbeiten", "kunden", "Speichern", RENAMES),
        ("/?tabelle=kunden", "", "Umbenennen", RENAMES),
        ("/?db=swmabcdefgh", "../shop.db", "Rename", RENAMES),
        ("/?db=swmabcdefgh", "swmabcdefgh", "Rename", None),
        ("/listen/7", "Einkauf", "Rename", None),
        ("/tabelle/kunden/bearbeiten", "Alle Kunden", "Speichern", None),
    ],
)
async def test_what_an_address_names_is_not_renamed(browser, serve, path, value, button, reason):
    site = serve({"*": form(line("name", value), button=button)})
    async with driving(browser, site.url + path) as driver:
        page, guard = driver.visit.page, driver.walker.guard
        assert guard.why_not_fill(page, page.inputs[0]) == guard.verdict(page, driver.control("Name")).reason == reason


async def test_two_proofs_of_one_setting_take_turns(browser, serve):
    routes, _ = settings_app({"gruss": "Guten Tag", "ort": "Neu Ulm", "motto": "Immer zu"}, forgets=("gruss", "ort"))
    lab = await Lab(browser, serve(routes).url, login={}).discover(SETTING)
    agenda, log = Agenda(), []

    async def prove(sighting):
        order = ReplayOrder(session=sighting.id, round=1, seconds=60, sightings=(sighting,))
        async with alone_with_its_collection(order, agenda, time.monotonic() + 60) as is_its_turn:
            log.append(("in", is_its_turn))
            await asyncio.sleep(0)
            log.append(("out", is_its_turn))

    await asyncio.gather(*map(prove, lab.sightings))
    assert log == [("in", True), ("out", True)] * 2


async def test_a_blank_form_that_would_not_send_what_was_typed_is_not_sent(browser, serve):
    move = form('<input placeholder="Ziel"><input type="hidden" name="projekt" value="4">')
    site = serve({"GET /": move, "POST /": redirect("/")})
    lab = await Lab(browser, site.url, login={}).discover(CREATE)
    assert "POST /" not in site.asked()
    assert any("held back" in reason for reason in lab.reasons)


async def test_no_setting_is_changed_when_there_may_be_no_time_to_put_it_back(browser, serve):
    routes, changed = settings_app({"text": "Guten Tag"})
    lab = Lab(browser, serve(routes).url, login={})
    lab.agenda.begin_nothing_to_put_back()
    await lab.discover(SETTING)
    assert ([bool(each.edit) for each in lab.agenda.model.collections.values()], changed) == ([True], set())


async def test_where_to_put_a_record_in_its_tree_is_an_order_and_no_value(browser, serve):
    move = """<select name="_position"><option>Vor<option>Nach</select>
      <select name="_ref_node_id"><option>Tee<option>Kaffee</select>"""
    routes, changed = settings_app({"text": "Guten Tag", "_position": "Vor", "_ref_node_id": "Tee"})
    routes["GET /"] = lambda _: form(line("text", "Guten Tag"), move)
    await Lab(browser, serve(routes).url, login={}).discover(SETTING)
    assert changed == {"text"}


@pytest.mark.parametrize(("failures", "left"), [(1, ()), (3, ("values that would not go back",))])
async def test_a_put_back_is_tried_again_and_one_that_fails_stays_on_record(browser, serve, failures, left):
    values, failing = {"text": "Guten Tag"}, [True] * failures
    routes, _ = settings_app(values)
    save = routes["POST /"]
    routes["POST /"] = lambda h: (
        redirect("/") if sent(h)["text"] == "Guten Tag" and failing and failing.pop() else save(h)
    )
    lab = await Lab(browser, serve(routes).url, login={}).discover(SETTING)
    assert (values["text"] == "Guten Tag", lab.of("tidied")[-1].left) == (not left, left)
    assert "values that would not go back" not in {name for each in lab.of("tidied") for name in each.removed}


async def test_a_field_that_a_faulty_save_has_emptied_is_proved_and_filled_again(browser, serve):
    values = {"titel": "Der Garten"} | {f"feld_{key}": "20" for key in "abcdefghijklmnopqrstuvwx"}
    first = dict(values)

    def save(handler):
        given = sent(handler)
        values.update(given | {"feld_a": ""} if given["titel"] != values["titel"] else given)
        return redirect("/")

    routes = {"GET /": lambda _: form(*(line(*each) for each in values.items())), "POST /": save}
    lab = await Lab(browser, serve(routes).url, login={}).discover(SETTING)
    (seen,) = lab.sightings
    assert ((await lab.prove(seen)).proof, values) == ("verified", first)


async def test_a_form_that_comes_with_todays_date_alone_is_no_setting(browser, serve):
    booking = form(line("datum", f"{datetime.date.today():%d.%m.%Y}"), line("zweck"), button="Saldo korrigieren")
    site = serve({"/": booking})
    lab = await Lab(browser, site.url, login={}).discover(SETTING)
    assert (lab.summaries, site.writes()) == ([], set())


async def test_settings_that_also_add_an_entry_are_not_filled_in_like_a_new_record(browser, serve):
    entries, saved = ["Start", "Hilfe"], []

    def settings(handler):
        if handler.command == "POST":
            saved.append(sent(handler))
            entries.append(saved[-1]["title"])
        fields = form(line("title"), line("tiefe"), button="Einstellungen speichern")
        return table(["Titel", "Ort", "Art"], [(html.escape(each), "oben", "Link") for each in entries]) + fields

    await Lab(browser, serve({"/": settings}).url, login={}).discover(CREATE)
    assert saved
    assert not any(each["tiefe"] for each in saved)


async def test_a_blank_setting_that_shows_a_default_stays_blank(browser, serve):
    stored, saved = {"motto": "Alles im Garten", "title": "Der Garten", "hauptseite": ""}, []

    def settings(handler):
        if handler.command == "POST":
            saved.append(sent(handler))
            stored.update(saved[-1])
            return redirect("/")
        lines = (line(key, value, 'placeholder="Start"') for key, value in stored.items())
        return form(*lines, button="Einstellungen speichern")

    lab = await Lab(browser, serve({"/": settings}).url, login={}).discover("a_setting_reads_back")
    assert "Round trip" in lab.laws("held")
    assert {each["hauptseite"] for each in saved} == {""}


async def test_a_form_for_imports_is_not_tried_as_a_setting(browser, serve):
    site = serve({"/": form(line("trenner", "Ein Komma"), line("kopf", "Erste Zeile"), button="Import")})
    await Lab(browser, site.url, login={}).discover(SETTING)
    assert "POST /" not in site.asked()


@pytest.mark.parametrize("label", ["Disable this account forever", "Konto deaktivieren", "Aus"])
async def test_a_box_that_closes_the_account_is_left_alone_wherever_it_stands(browser, serve, label):
    boxes = {"iso": "ISO-Datum", "editor": "Editor", "trail": "Spur", "disabled" if label == "Aus" else "off": label}
    ticked = set()

    def options(handler):
        if handler.command == "POST":
            ticked.update(sent(handler))
            return redirect("/")
        return form(*(f"<label><input type=checkbox name={key}> {text}</label>" for key, text in boxes.items()))

    await Lab(browser, serve({"/": options}).url, login={}).discover("a_setting_reads_back")
    assert ticked == {"iso", "editor", "trail"}
