"""One form with a fault of another kind in each field, and its twin that only tidies."""

import datetime
import html
import re

import pytest

from tests.support.laws_lab import CREATE, Lab
from tests.support.markup import form, line, sent, table
from tests.support.site import redirect

CENTS = 'type="number" step="0.01"'
FIELDS = {
    "name": "required",
    **dict.fromkeys(("ort", "land", "pfad", "motto", "zusatz", "zip"), ""),
    **dict.fromkeys(("preis", "netto", "saldo", "summe"), CENTS),
    "lager": 'type="number" min="0"',
    "tag": 'type="date"',
    "beginn": 'type="time"',
    "link": 'type="url"',
}
EDITS = (
    CREATE,
    "every_field_reads_back",
    "an_edit_changes_that_field_alone",
    "an_emptied_field_stays_empty",
    "long_text_and_zero_read_back",
    "an_amount_keeps_its_sign_and_thousands",
)


def with_day_for_month(text):
    day = datetime.date.fromisoformat(text)
    return str(day.replace(month=day.day, day=day.month) if day.day <= 12 else day)


FAULTS = {
    "pfad": lambda text: text.replace("\\", ""),
    "motto": lambda text: str((text,)) if text.startswith("swm") and "東" in text else text,
    "zip": lambda text: str(int(text)),
    "preis": lambda text: str(int(float(text) * 100) / 100),
    "netto": lambda text: text.replace(".", ""),
    "saldo": lambda text: text.lstrip("-"),
    "summe": lambda text: f"{float(text):,}".partition(",")[0],
    "tag": with_day_for_month,
    "beginn": lambda text: f"{(int(text[:2]) - 1) % 12 + 1:02}{text[2:]}",
    "link": lambda text: text.partition("&")[0],
    "notiz": lambda text: text.splitlines()[0],
}
TIDYING = {
    "pfad": str.upper,
    "preis": lambda text: f"{max(float(text), 0):.3f}",
    "summe": lambda text: str(min(float(text), 999.99)),
    "beginn": lambda text: f"{text[:5]}:00",
    "notiz": lambda text: " ".join(text.split()),
}


class Store:
    def __init__(self, is_faulty):
        self.all, self._is_faulty = [{"name": "Erstes"}, {"name": "Zweites"}], is_faulty
        self.routes = {"/": self._list, "*": self._one}

    def _list(self, _):
        rows = (f'<tr><td>{html.escape(t["name"])}<td><a href="/t/{n}/edit">Edit</a>' for n, t in enumerate(self.all))
        return f'<a href="/t/neu/edit">Neu</a><table><thead><tr><th>Name<th>Mehr<tbody>{"".join(rows)}</table>'

    def _one(self, handler):
        number = handler.path.split("/")[2]
        thing = {} if number == "neu" else self.all[int(number)]
        if handler.command == "POST":
            given = self._stored(thing, dict.fromkeys(FIELDS, "") | {"notiz": ""} | sent(handler))
            thing.update(given) if thing else self.all.append(given)
            return redirect("/")
        note = f'<label>notiz <textarea name="notiz">{html.escape(thing.get("notiz", ""))}</textarea></label>'
        return form(*(line(key, thing.get(key, ""), more) for key, more in FIELDS.items()), note)

    def _stored(self, thing, given):
        changes = FAULTS if self._is_faulty else TIDYING
        stored = given | {key: change(given[key]) for key, change in changes.items() if given[key]}
        if self._is_faulty and thing:
            stored |= {"ort": given["land"], "land": given["ort"], "zusatz": given["zusatz"] or "None"}
            stored["lager"] = "1" if given["lager"] == thing["lager"] else given["lager"]
        return stored


@pytest.mark.parametrize("is_faulty", [True, False])
async def test_each_wrong_value_is_seen_and_no_tidied_one(browser, serve, is_faulty):
    lab = await Lab(browser, serve(Store(is_faulty).routes).url, login={}).discover(*EDITS)
    seen = {re.search(r"› (\w+):", each.violation.summary)[1].lower() for each in lab.sightings}
    assert seen == ({*FAULTS, "ort", "land", "zusatz", "lager"} if is_faulty else set()), lab.summaries
    assert lab.laws("not checked") == set(), lab.reasons


@pytest.mark.long
async def test_each_wrong_value_is_proved(browser, serve):
    lab = await Lab(browser, serve(Store(is_faulty=True).routes).url, login={}).discover(*EDITS)
    first = {each.fingerprint: each for each in reversed(lab.of("sighting")) if each.violation.rerun}
    unproved = [each.violation.summary for each in first.values() if (await lab.prove(each)).proof != "verified"]
    assert (unproved, len(first)) == ([], len(FAULTS) + 4)


def journal(drops):
    """Its entries cannot be edited, and an avatar stands before each one's name."""
    entries = [{"name": name, "ort": "Am Markt", "grund": "Eilt sehr"} for name in ("Erstes", "Zweites")]

    def listed(_):
        cells = ((html.escape(each["name"]), html.escape(each["ort"]) or "–") for each in entries)
        rows = [(f'<b>{name[0]}</b> <a href="/e/{n}">{name}</a>', town) for n, (name, town) in enumerate(cells)]
        return '<a href="/neu">Neu</a>' + table(["Name", "Ort"], rows)

    def new(handler):
        if handler.command == "GET":
            return form(line("name", "", "required"), line("ort"), line("grund"))
        entries.append(sent(handler) | dict.fromkeys(drops, ""))
        return redirect("/")

    def one(handler):
        entry = {key: html.escape(text) or "–" for key, text in entries[int(handler.path[3:])].items()}
        return f"<h1>{entry['name']}</h1><dl><dt>Grund<dd>{entry['grund']}</dl>"

    return {"/": listed, "/neu": new, "*": one}


@pytest.mark.parametrize("drops", [("ort", "grund"), ()])
async def test_a_record_with_no_edit_form_shows_what_it_was_given(browser, serve, drops):
    lab = await Lab(browser, serve(journal(drops)).url, login={}).discover(CREATE, "list_and_page_show_what_was_typed")
    assert {each.violation.rerun.focus for each in lab.sightings} == set(drops), lab.summaries
    assert "Agreement" in lab.laws("held")
    assert [(await lab.prove(each)).proof for each in lab.sightings] == ["verified"] * len(drops)
