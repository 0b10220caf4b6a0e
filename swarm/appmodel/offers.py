"""Picks the control that edits, deletes or opens the menu of a record, or closes what is in the way."""

import re
from collections import Counter
from collections.abc import Container

from swarm.lexicon import is_word_for, says
from swarm.records.content import Link, Listing, Row
from swarm.records.steps import Control, Page
from swarm.records.text import MARK, words
from swarm.records.urls import last_part_of, names_an_action, record_in, record_path, short_url

_TICKS = re.compile("check|selection")
_NUMBER = re.compile(r"(?<=[/=])\d+(?=[/&]|$)")
_ROWS_OF_A_MENU = 6
# The record itself may be called so.
_ANY_FILE = {"file", "image", "document", "photo", "attachment"}
_CROSSES = frozenset("×✕✖xX")


def offering(
    page: Page, concept: str, row: Row | None, revealed: Container[str] | None, unlike: Control | None = None
) -> Control | None:
    """`revealed` is what the last move brought into view, if it did not leave the page."""
    if row:
        controls = page.controls_in(row)
    elif revealed is not None:
        controls = [control for control in page.controls if control.ref in revealed]
    else:
        in_rows = _of_other_records(page, concept)
        controls = [control for control in page.controls if control.ref not in in_rows]
    alike = Counter((c.name, c.hints, c.href) for c in controls)
    ranks = {
        # One that several cells of the row have, or that stands beside a value, is about that cell alone.
        c: _rank(page, concept, c, bool(row), is_a_cells=alike[c.name, c.hints, c.href] > 2 or "swm" in c.cell)
        for c in controls
        if not (c.is_field or c.covered or c.role == "combobox")
        if not (unlike and (c.component, c.name) == (unlike.component, unlike.name))
    }
    return max((control for control, rank in ranks.items() if rank > 0), key=ranks.__getitem__, default=None)


def hidden_link(page: Page, listing: Listing, row: Row, concept: str) -> Link | None:
    links = page.links_in(listing, row) if concept != "menu" else []
    named = (link for link in links if says(concept, link.name, short_url(link.href)))
    is_safe = (e for e in named if concept == "delete" or not (says("delete", e.name) or names_an_action(e.href)))
    return next(is_safe, None)


def edit_link_of(page: Page) -> Link | None:
    """On a record's page, one that may lie in a closed menu. Its address has the record's number."""
    numbers = set(_NUMBER.findall(short_url(page.url)))
    return next(
        (
            link
            for link in page.links
            if any(is_word_for("edit", text) for text in (link.name, last_part_of(link.href)))
            if not names_an_action(link.href)
            if link.href != page.url and numbers and set(_NUMBER.findall(short_url(link.href))) == numbers
        ),
        None,
    )


def newest_edit_links(page: Page) -> list[Link]:
    """By the number in their address, the highest first."""
    numbered = {
        link.href: link
        for link in page.links
        if record_in(link.href).isdecimal() and not (link.in_chrome or names_an_action(link.href))
        if says("edit", short_url(link.href).partition("?")[0].rpartition(record_in(link.href))[2])
    }
    return sorted(numbered.values(), key=lambda link: -int(record_in(link.href)))


def _of_other_records(page: Page, concept: str) -> set[str]:
    """On a record's page, the rows are those of other records. The items of a menu hold their name and no more."""
    own = record_path(page.url)
    leading_below = {control.ref for control in page.controls if own and record_path(control.href) == own}
    return {
        ref
        for listing in page.listings
        if any(listing.headers) or len(listing.rows) > _ROWS_OF_A_MENU
        for row in listing.rows
        for ref in row.controls
        if len(row.cells) > 1 or any(listing.headers) or not (concept == "settings" or ref in leading_below)
    }


def _rank(page: Page, concept: str, control: Control, in_row: bool, is_a_cells: bool) -> float:
    name, own, address = control.name, record_path(page.url), short_url(control.href)
    label = name if len(name.split()) < 4 or "swm" in name else name.partition(" ")[0]
    coded = says(concept, control.hints, address.rpartition("?")[0] or address)
    is_about_several = (says("all", label) or says("ticked", label)) and "swm" not in label
    if is_about_several or (concept != "delete" and says("delete", name, control.hints)):
        return 0
    if concept == "delete" and not in_row and _deletes_a_part(page, control):
        return 0
    # The app's own settings are not the record's.
    if concept == "settings" and control.href and not control.href.startswith(own or page.url):
        return 0
    if concept == "edit" and control.submits and page.fields(control.form):
        return 0
    if concept == "menu":
        is_an_icon = in_row and not name and not _TICKS.search(control.component)
        opens = control.role == "button" and not control.submits and (is_an_icon or control.opens_a_menu)
        is_the_frames = (control.in_chrome and name) or (
            not in_row and says("own_account", name) and says("menu", name)
        )
        return (says(concept, label) + coded + 0.5 * opens) * (not is_the_frames)
    # On a record's page, one that stands beside other words is about a part of it.
    is_its_own = bool(own) and is_word_for(concept, control.href.removeprefix(own).strip("/"))
    is_a_parts = not (in_row or is_its_own or control.in_dialog) and len(control.row) > len(name)
    # As against a button of one of its widgets.
    leads_below = bool(own) and control.href.startswith(own) and "#" not in control.href.removeprefix(own)
    doubts = 0.1 * len(label.split()) + control.in_chrome + is_a_parts + is_a_cells
    # The row's other links may lead to the forms of the records that it refers to.
    doubts *= not (in_row and control.href and MARK.search(name))
    return (2 * says(concept, label) + coded) * (1 + 0.2 * leads_below) / (1 + doubts)


def _deletes_a_part(page: Page, control: Control) -> bool:
    """It names the record's picture or file, or goes to an address such as /trips/7/settings/logo/delete."""
    files = {words(name) for field in page.inputs if field.widget == "file" for name in (field.key, field.label)}
    here, address = page.url.partition("?")[0].rstrip("/"), page.destination_of(control)
    beyond = address.partition("?")[0].removeprefix(here).strip("/").split("/") if address.startswith(here) else []
    goes_below = len(beyond) == 2 and beyond[0].isalpha() and is_word_for("delete", beyond[1])
    return goes_below or bool((files - _ANY_FILE) & set(words(control.name).split()))


def movers_in(page: Page, row: Row) -> list[Control]:
    """The buttons that move it up or down."""
    named = ((c, c.name or f"{c.hints} {c.href}") for c in page.controls_in(row) if len(c.name) < 40)
    return [control for control, name in named if says("move", name) and not says("menu", name)]


def closer_of_announcement(page: Page) -> Control | None:
    """Its dialog asks for nothing, and is no record's. What agrees to something is pressed only if it is alone."""
    if not page.modal or record_in(page.url) or MARK.search(page.url) or any(f.widget != "tick" for f in page.inputs):
        return None
    buttons = [c for c in page.controls if c.in_dialog and c.role == "button" and not c.covered]
    dismissing = (c for c in buttons if says("dismiss", c.name or c.hints) or c.name in _CROSSES)
    neutral = (c for c in dismissing if len(buttons) == 1 or says("cancel", c.name) or not says("agree", c.name))
    return next(neutral, None)
