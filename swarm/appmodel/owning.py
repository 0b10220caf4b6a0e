"""Tells the row or the page of one of our records from another record's that only mentions it.

A category's row holds its forums, a forum's shows its last post, and a topic's page its comments.
"""

import re
from collections.abc import Sequence
from itertools import pairwise
from urllib.parse import unquote

from swarm.appmodel import listings, recognise
from swarm.appmodel.recognise import Fields
from swarm.appmodel.routes import query_of
from swarm.lexicon import is_word_for, says
from swarm.records.actions import Plan
from swarm.records.appmodel import Collection
from swarm.records.content import Listing, Row
from swarm.records.steps import Control, Page
from swarm.records.text import MARK, words
from swarm.records.urls import is_a_forgery_token, record_path, short_url

_WORDED = re.compile(r"[^\W\d]{3}|[^\x00-\u2e7f]{2}")
_ROWS_OWN_EDIT = (("edit",), ("menu", "edit"))
_MAX_DELETES = 12


def is_its_row(things: Collection, page: Page, listing: Listing, row: Row, mark: str) -> bool:
    first = next((cell for cell in row.cells if _WORDED.search(cell)), "")
    # An avatar may show the name's initials before it.
    if MARK.match(re.sub(r"^s\w? ", "", first.lower().lstrip('#.0123456789 "“„«'))) or listings.stump_in(row, mark):
        return True
    if len({control.name for control in page.controls_in(row) if says("delete", control.name)}) > 1:
        return False
    headers = (header for header, cell in zip(listing.headers, row.cells, strict=False) if mark in cell.lower())
    return things.edit_controls in _ROWS_OWN_EDIT or listings.column_named(headers, *_field_names(things)) is not None


def its_form(things: Collection, page: Page, marks: Sequence[str]) -> Fields:
    """Another record's form may hold ours as a part, or point to it. It then begins with a name that is not ours."""
    form = recognise.form_holding(page, marks)
    lines = [f for f in form.values() if f.shown and f.widget == "text" and not f.read_only and _WORDED.search(f.text)]
    if not (things.create and lines) or MARK.search(lines[0].text.lower()):
        return form
    made_with = {field.key for field in things.create.fields}
    labels = {field.label for field in things.create.fields} - {""}
    holders = {key for key, field in form.items() if MARK.search(field.text.lower())}
    is_named_alike = any(form[key].label in labels and not re.search(r"\d", key) for key in holders)
    return form if not holders or holders & made_with or is_named_alike else {}


def is_its_page(things: Collection, page: Page, marks: Sequence[str]) -> bool:
    above = " ".join([page.title, page.subject, page.heading]).lower()
    if any(mark in above for mark in marks) or its_form(things, page, marks):
        return True
    labels = {words(name) for name in _field_names(things)} - {""}
    return any(
        words(before if not at else line[:at]) in labels
        for before, line in pairwise(["", *page.lines])
        for mark in marks
        if (at := line.lower().find(mark)) >= 0
    )


def is_beside_its_form(page: Page, way_to_form: Plan) -> bool:
    """As /trips/7/view is beside /trips/7/edit."""
    own, form = record_path(page.url), way_to_form[0].value if len(way_to_form) == 1 else ""
    verb = form.removeprefix(own).strip("/")
    return bool(own) and record_path(form) == own and verb.isalpha() and is_word_for("edit", verb)


def deletes_outside_rows(page: Page) -> tuple[str, ...]:
    """What a list's page or a blank form offers to delete is no record of theirs, but the project around them, say."""
    in_rows = {ref for listing in listings.lists_on(page) for ref in listing.controls}
    links = (_lasting(link.href) for link in page.links if link.row is None and says("delete", link.name))
    controls = (c for c in page.controls if c.ref not in in_rows and says("delete", c.name or c.hints))
    return tuple(dict.fromkeys((*links, *(_aim_of(page, control) for control in controls))))[:_MAX_DELETES]


def is_its_delete(things: Collection, page: Page, control: Control) -> bool:
    """The page of a record may offer to delete its parent too."""
    parts = [part for part in (things.listing, things.create) if part and part.way]
    if any(_aim_of(page, control) in part.other_deletes for part in parts):
        return False
    if not (address := _address_of(page, control)) or not parts:
        return True
    home = parts[0].way[0].value
    own = {each for each in _pieces(page.url) - _pieces(home) if re.search(r"\d", each) or MARK.search(each)}
    if not own or own & _pieces(address):
        return True
    # A form may hold the id, and a link may name by its number what the page names by its title.
    may_name_it = control.submits or all(map(MARK.search, own))
    return may_name_it and address.startswith(re.sub(r"(?<=/)(list|index)/?$", "", home.partition("?")[0]))


def _address_of(page: Page, control: Control) -> str:
    address = page.destination_of(control)
    return address if address.startswith("http") and address.rstrip("#") != page.url else ""


def _aim_of(page: Page, control: Control) -> str:
    address = _address_of(page, control)
    return _lasting(address) if address else f"{control.component} {control.name}"


def _lasting(url: str) -> str:
    """It is stored, so it holds no token, and no host."""
    asked = [f"{key}={value}" for key, value in query_of(url) if not is_a_forgery_token(key)]
    return " ".join([short_url(url).partition("?")[0], *asked])


def _pieces(url: str) -> set[str]:
    return set(re.split(r"[/?&=#]", unquote(short_url(url))))


def _field_names(things: Collection) -> list[str]:
    fields = (field for form in (things.create, things.edit) if form for field in form.fields)
    return [name for field in fields if field.widget in ("text", "editor", "file") for name in (field.label, field.key)]
