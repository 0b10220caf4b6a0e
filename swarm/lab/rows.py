"""Picks a row that is in the list already, and the links that should open its record."""

import functools
import re
from collections.abc import Awaitable, Callable

from swarm.appmodel import listings
from swarm.appmodel.routes import parts_of
from swarm.lab.app import App
from swarm.lab.stepper import NotChecked
from swarm.lexicon import is_word_for, says
from swarm.records.content import Listing, Row
from swarm.records.text import is_our_doing
from swarm.records.urls import names_an_action, short_url

# Two characters make a word in Chinese or Japanese.
_NAME = re.compile(r".{4}|[^\x00-\u2e7f]{2}")
_CODE = re.compile(r"[A-Z]{1,4}[-/ ]?\d[\d/-]{2,}")


def a_named_row(listing: Listing) -> tuple[Row, str, list[str]]:
    """A row, words that it alone has, and the same of the other rows."""
    # A code tells rows apart as a name does.
    coded = (at for at in range(len(listing.headers)) if all(map(_CODE.fullmatch, listings.column_of(listing, at))))
    for column in (*listings.text_columns(listing)[:2], *coded):
        names = [cell.rstrip(".… ")[:50] for cell in listings.column_of(listing, column)]
        alone = [
            n
            for n in names
            if _NAME.search(n) and sum(n.lower() in row.text.lower() for row in listing.rows) == 1
            # A grid that is drawn column by column has its headers where names would be.
            if not any(is_word_for(concept, n) for concept in ("view", "edit", "menu"))
        ]
        if len(alone) > len(names) / 2 and (theirs := [name for name in alone if not is_our_doing(name)] or alone):
            name = theirs[min(1, len(theirs) - 1)]
            return listing.rows[names.index(name)], name, [other for other in alone if other != name]
    raise NotChecked("no column tells its rows apart")


async def links_of(app: App, row: Row, name: str) -> list[Callable[[], Awaitable[object]]]:
    """One for each kind of link that leads somewhere else in every row. With none, the row itself."""
    page = app.steps.page
    every = [link.href for link in page.links if link.listing is not None]
    found: dict[tuple[str, ...], Callable[[], Awaitable[object]]] = {}
    for control in app.steps.page.controls_in(row):
        words = (control.name if len(control.name) < 20 else "", control.hints, short_url(control.href))
        is_about_it = name in control.name or says("edit", *words) or says("view", *words) or control.name.isdecimal()
        is_safe = not (
            says("delete", *words) or names_an_action(control.href) or app.steps.walker.verdict(control).reason
        )
        if control.href and is_about_it and is_safe and 0 < every.count(control.href) < 3:
            found.setdefault(parts_of(control.href), functools.partial(app.rows.press, row, name, control, "read"))
    for link in page.links_in(app.lists.shown, row):
        # It lies in the row's menu.
        is_about_it = is_word_for("edit", link.name) or is_word_for("view", link.name)
        if is_about_it and every.count(link.href) < 3 and not names_an_action(link.href):
            found.setdefault(parts_of(link.href), functools.partial(app.rows.follow, row, name, link, "read"))
    is_inert = any(control.href for control in app.steps.page.controls_in(row) if name in control.name)
    return [*found.values()] or [functools.partial(app.rows.open, row, name)] * (not is_inert)
