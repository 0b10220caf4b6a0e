"""What the sessions behind one gate have learned about the app's controls."""

import weakref
from collections import Counter
from urllib.parse import urlsplit

from swarm.gate.intent import Intent
from swarm.gate.scope import Scope
from swarm.lexicon import says
from swarm.records.content import Listing, Row
from swarm.records.steps import Control, Page
from swarm.records.text import MARK
from swarm.records.urls import route_of
from swarm.safety.neighbours import Neighbours

_Shape = tuple[str, ...]


class Experience:
    def __init__(self) -> None:
        self.neighbours = Neighbours()
        self._harmless: set[_Shape] = set()
        self._harmful: set[_Shape] = set()
        self._banned: dict[_Shape, str] = {}

    def learn(self, sent: list[Intent], record_stayed: bool) -> None:
        (self._harmless if record_stayed else self._harmful).update(map(_shape, sent))

    def is_harmless(self, intent: Intent) -> bool:
        return _shape(intent) in self._harmless

    def is_harmful(self, intent: Intent) -> bool:
        return _shape(intent) in self._harmful

    def ban(self, control: Control, reason: str) -> None:
        self._banned[_kind(control)] = reason

    def why_banned(self, control: Control) -> str | None:
        return self._banned.get(_kind(control))


_EXPERIENCES: weakref.WeakKeyDictionary[Scope, Experience] = weakref.WeakKeyDictionary()


def experience_of(scope: Scope) -> Experience:
    return _EXPERIENCES.setdefault(scope, Experience())


def _shape(intent: Intent) -> _Shape:
    return intent.method, route_of(intent.url), *intent.verbs, *sorted({name for name, _ in intent.fields})


def _kind(control: Control) -> _Shape:
    return control.component, control.name or control.hints


def vanished_rows(before: Page, after: Page, control: Control) -> list[Row]:
    """The rows that the swarm did not make, and that using the control took out of the list."""
    if before.url != after.url or after.status >= 400 or after.spinners or any(each.cut for each in before.listings):
        return []
    old, new = (_rows_outside(control.form * control.submits, page) for page in (before, after))
    # The items of a menu are rows too. The one that was used holds no more than its control's name.
    menus = [listing.rows for listing in before.listings if _is_a_menu_with(control, listing)]
    # The page that asks first has the same address, and other menus.
    kept = {listing.component for listing in after.listings}
    menus += [each.rows for each in before.listings if each.component not in kept and _holds_links_alone(before, each)]
    if before.modal and not after.modal:
        # What a dialog sets out goes when that closes.
        menus += [each.rows for each in before.listings if each.component not in kept and not each.controls]
    old = [row for row in old if not any(row in items for items in menus)]
    # So are the numbers of a pager.
    gone = [row for row in _missing(old, new) if not (MARK.search(row.text) or row.text.isdecimal())]
    if its_own := [row for row in gone if row_holds(row, control)]:
        return its_own
    # A list that was replaced, or has moved on by a page, has lost nothing. Anyone's edit may take a row out of a
    # list that is filtered.
    is_narrowed = bool(urlsplit(after.url).query) and any(field.value and field.options for field in after.inputs)
    return gone if len(gone) < len(old) and not (is_narrowed or _missing(new, old)) else []


def _is_a_menu_with(control: Control, listing: Listing) -> bool:
    return says("delete", control.name) and any(row.text == control.name for row in listing.rows)


def _holds_links_alone(page: Page, listing: Listing) -> bool:
    rows = ((row, page.controls_in(row)) for row in listing.rows)
    return not listing.is_table and all(
        len(row.cells) < 2 and [bool(c.href) for c in controls] == [True] for row, controls in rows
    )


def _rows_outside(form: str, page: Page) -> list[Row]:
    """What a field suggests is a list too, and goes away when its form is sent. So may a menu's entry."""
    inside = {each.ref for each in page.controls if form and each.form == form}
    is_filled_in = any(field.is_text for field in page.fields(form))
    parts = [each for each in page.listings if is_filled_in and not each.is_table]
    suggested = [row for listing in parts for row in listing.rows if inside & set(row.controls)]
    menus = [row for listing in parts if all(len(row.cells) < 2 for row in listing.rows) for row in listing.rows]
    return [row for listing in page.listings for row in listing.rows if row not in suggested and row not in menus]


def _missing(rows: list[Row], among: list[Row]) -> list[Row]:
    """A row is known by the cells that no other row has, of which an edit leaves some."""
    counts = Counter(cell for row in rows for cell in set(row.cells))
    present = {cell for row in among for cell in row.cells}
    telling = [(row, {cell for cell in row.cells if cell and counts[cell] == 1}) for row in rows]
    return [row for row, cells in telling if cells and not cells & present]


def row_holds(row: Row, control: Control) -> bool:
    listed, around = ("".join(text.split()).lower()[:100] for text in (row.text, control.row))
    return bool(around) and listed == around
