"""Tells the row or the page of one of our records from another record's that only mentions it.

A category's row holds its forums, a forum's shows its last post, and a topic's page its comments.
"""

import re
from collections.abc import Sequence
from itertools import pairwise

from swarm.appmodel import recognise
from swarm.lexicon import says
from swarm.records.appmodel import Collection
from swarm.records.content import Listing, Row
from swarm.records.steps import Page
from swarm.records.text import MARK, words

_WORDED = re.compile(r"[^\W\d]{3}|[^\x00-\u2e7f]{2}")
_ROWS_OWN_EDIT = (("edit",), ("menu", "edit"))


def is_its_row(things: Collection, page: Page, listing: Listing, row: Row, mark: str) -> bool:
    first = next((cell for cell in row.cells if _WORDED.search(cell)), "")
    if MARK.match(first.lower().lstrip("#.0123456789 ")) or recognise.stump_in(row, mark):
        return True
    if len({control.name for control in page.controls_in(row) if says("delete", control.name)}) > 1:
        return False
    headers = (header for header, cell in zip(listing.headers, row.cells, strict=False) if mark in cell.lower())
    return things.edit_controls in _ROWS_OWN_EDIT or recognise.column_named(headers, *_field_names(things)) is not None


def is_its_page(things: Collection, page: Page, marks: Sequence[str]) -> bool:
    above = " ".join([page.title, page.subject, page.heading]).lower()
    if any(mark in above for mark in marks) or recognise.form_holding(page, marks):
        return True
    labels = {words(name) for name in _field_names(things)} - {""}
    return any(
        words(before if not at else line[:at]) in labels
        for before, line in pairwise(["", *page.lines])
        for mark in marks
        if (at := line.lower().find(mark)) >= 0
    )


def _field_names(things: Collection) -> list[str]:
    fields = (field for form in (things.create, things.edit) if form for field in form.fields)
    return [name for field in fields if field.widget in ("text", "editor", "file") for name in (field.label, field.key)]
