"""Forms that do more than store their fields: they insist on a preview, move a choice, or add a part."""

import html
from urllib.parse import parse_qs

import pytest

from swarm.records.comparing import EDIT
from tests.support.laws_lab import CREATE, Lab
from tests.support.markup import form, line, sent, table
from tests.support.site import redirect


def register(edit):
    """`edit` is given the record and the request, and returns the form, or None once it has stored the record."""
    records = [{"name": name} for name in ("Amsel", "Dohle", "Fink")]

    def home(_):
        rows = [(f'<a href="/akte/{n}">{html.escape(each["name"])}</a>', n) for n, each in enumerate(records)]
        return f'<a href="/akte/neu">Neu</a>{table(("Name", "Nummer"), rows)}'

    def one(handler):
        at = len(records) if handler.path.endswith("neu") else int(handler.path.rpartition("/")[2])
        record = dict(*records[at : at + 1])
        if page := edit(record, handler):
            return page
        records[at : at + 1] = [record]
        return redirect("/")

    return {"/": home, "*": one}


@pytest.mark.parametrize("loses_places", [True, False])
async def test_a_form_is_saved_below_the_preview_that_it_insists_on(browser, serve, loses_places):
    def edit(record, handler):
        record |= (asked := sent(handler))
        if "fertig" in asked:
            record["ort"] *= not loses_places
            return None
        fields = (line("name", record.get("name", ""), "required"), line("ort", record.get("ort", "")))
        return form(*fields, '<button name="fertig">Absenden</button>' * bool(asked), button="Vorschau")

    lab = await Lab(browser, serve(register(edit)).url, login={}).discover(CREATE, EDIT)
    assert ["Ort" in each for each in lab.summaries] == [True] * loses_places, lab.reasons
    assert lab.laws("held") >= {"Create", "Round trip"}, lab.reasons
    for seen in lab.sightings:
        assert (await lab.prove(seen)).proof == "verified"


@pytest.mark.parametrize("loses_readers", [True, False])
async def test_a_choice_that_another_field_holds_is_not_lost(browser, serve, loses_readers):
    def choice(key, record):
        options = (
            f"<option {'selected' * (each in record.get(key, ()))}>{each}" for each in ("Ida", "Max", "Ute", "Uwe")
        )
        return f'<label>{key} <select name="{key}" multiple>{"".join(options)}</select></label>'

    def edit(record, handler):
        if handler.command == "GET":
            return form(
                line("name", record.get("name", ""), "required"), *(choice(k, record) for k in ("leser", "autoren"))
            )
        asked = parse_qs(handler.arrival.body.decode())
        authors = set(asked.get("autoren", ())) if not loses_readers else set()
        readers = set(asked.get("leser", ())[loses_readers:]) - authors
        return record.update(name=asked["name"][0], autoren=authors, leser=readers)

    lab = await Lab(browser, serve(register(edit)).url, login={}).discover(CREATE, EDIT)
    assert any("leser" in each for each in lab.summaries) == loses_readers == bool(lab.summaries), lab.reasons


@pytest.mark.parametrize("has_its_own_button", [True, False])
async def test_a_blank_setting_beside_its_own_add_button_is_not_stored_by_saving(browser, serve, has_its_own_button):
    stored = {"titel": "Unser Blatt", "zeile": "Jeden Tag"}

    def page(handler):
        stored.update({key: value for key, value in sent(handler).items() if key in stored})
        part = line("absatz") + '<button type="button">Hinzufügen</button>' * has_its_own_button
        return redirect("/") if sent(handler) else form(*(line(*each) for each in stored.items()), part)

    lab = await Lab(browser, serve({"/": page}).url, login={}).discover("a_setting_reads_back")
    assert ["Absatz" in each for each in lab.summaries] == [True] * (not has_its_own_button), lab.reasons


async def test_a_comment_and_its_markup_are_for_one_save(browser, serve):
    def edit(record, handler):
        if handler.command == "POST":
            return record.update(name=sent(handler)["name"])
        markups = '<select name="art" aria-label="Art"><option>Markdown<option>HTML<option>Wiki</select>'
        comment = '<textarea name="icomment" aria-label="Zusatz"></textarea>'
        return form(line("name", record.get("name", ""), "required"), markups, comment)

    lab = await Lab(browser, serve(register(edit)).url, login={}).discover(CREATE, EDIT)
    assert (lab.summaries, lab.laws("held") >= {"Create", "Round trip"}) == ([], True), lab.reasons


@pytest.mark.parametrize("button", ["Speichern", "Vorschau"])
async def test_a_filled_form_that_makes_a_record_each_time_is_no_setting(browser, serve, button):
    notes = []

    def page(handler):
        asked = sent(handler)
        if "fertig" in asked or (asked and button == "Speichern"):
            notes.append(asked["text"])
            return redirect("/notiz")
        fields = line("text", asked.get("text", "Hier schreiben")), line("ort", asked.get("ort", "Irgendwo hier"))
        return form(*fields, '<button name="fertig">Absenden</button>' * bool(asked), button=button)

    site = serve({"/": page, "/notiz": lambda _: f"<main><p>{html.escape(notes[-1])}</p></main>"})
    lab = await Lab(browser, site.url, login={}).discover("a_setting_reads_back")
    assert (lab.summaries, len(notes)) == ([], button == "Speichern"), lab.reasons
