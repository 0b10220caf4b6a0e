"""Sorts a list by a header, and judges the orders that come of it."""

import re
from collections.abc import Callable, Sequence
from itertools import groupby

from swarm.appmodel import listings, relations
from swarm.lab.app import App
from swarm.lab.headers import sort_by
from swarm.lab.notebook import Seen, quoted
from swarm.lab.stepper import Disturbed
from swarm.lexicon import says
from swarm.records.content import Listing
from swarm.records.text import words

_FILE_NAME = re.compile(r"\w\.[a-z]\w{1,3}(\s|$)")
_BADGE = re.compile(r"[A-Z]{2,4} \w")


def columns_to_sort(listing: Listing) -> list[int]:
    """Those whose order can be told."""
    cells = {at: listings.column_of(listing, at) for at in listing.sortable if words(listing.headers[at])}
    return [at for at, column in cells.items() if relations.sort_keys(column)[0] and len(set(column)) > 1]


def one_of_each_kind(listing: Listing) -> list[int]:
    """A column of text, one of numbers and one of dates. An id is in order from the start, so it comes last."""
    names = listings.text_columns(listing)[:1]
    cells = {at: listings.column_of(listing, at) for at in columns_to_sort(listing)}
    ranked = sorted(
        cells,
        key=lambda at: (at not in names, words(listing.headers[at]) == "id", _are_figures_of_one_width(cells[at]), at),
    )
    return sorted({relations.sort_keys(cells[at])[0]: at for at in reversed(ranked)}.values())


def _are_figures_of_one_width(cells: Sequence[str]) -> bool:
    """Those come out the same when they are sorted as text, so another column tells more."""
    return relations.sort_keys(cells)[0] == "number" and len({len(cell) for cell in cells if cell}) == 1


async def views_by(app: App, column: int) -> list[Seen]:
    """The column as it was, and after each click on its header."""
    was_sorted, views = app.steps.here != app.lists.model.way, await _click_through(app, column)
    if was_sorted and len(views) > 1 and not relations.sorts_both_ways(*(view.texts for view in views)):
        # Some lists keep the column that was sorted before, and add this one after it.
        await app.lists.open()
        return await _click_through(app, column)
    return views


async def _click_through(app: App, column: int) -> list[Seen]:
    views, headers = [await app.lists.column(column)], app.lists.shown.headers
    # A third click is for a header that goes through "unsorted".
    while len(views) < 3 or (len(views) == 3 and not relations.sorts_both_ways(*(view.texts for view in views))):
        if not (await sort_by(app, column) and app.lists.shown.rows):
            break
        now = app.lists.shown.headers
        if headers[column] in now and now[column : column + 1] != headers[column : column + 1]:
            # Its columns follow the fields of its rows, and this one has changed its place.
            await app.lists.open()
            return []
        # The header of the sorted column may be no link any more.
        is_offered = any(headers[column] in control.name for control in app.steps.page.controls if not control.is_field)
        if is_offered and app.lists.shown.sortable and column not in app.lists.shown.sortable:
            # Rows with a badge before their words have come into view.
            return []
        views.append(await app.lists.column(column))
    return views


async def expect_order(app: App, header: str, views: list[Seen], is_name: bool) -> bool:
    chosen, kind = views[1:], relations.sort_keys(views[1].texts)[0]
    if 2 * min(sizes := [len(view.texts) for view in chosen]) < max(sizes):
        # A single row is in every order.
        raise Disturbed("the list was read before it had its rows")
    responds = len({view.texts for view in chosen}) > 1
    is_grouped = all(len(list(groupby(view.texts))) == len(set(view.texts)) for view in chosen)
    is_grouped |= _is_grouped_within_another(app.lists.shown, chosen[-1].texts)
    as_text = any(
        list(view.texts) == sorted(view.texts, reverse=falling) for view in chosen for falling in (False, True)
    )
    is_any_sorted = any(relations.is_sorted(view.texts) for view in chosen)
    is_name &= 2 * len(set(chosen[0].texts)) > len(chosen[0].texts)
    # Choices have an order of their own, and digits may be a code.
    if (
        responds
        and not is_any_sorted
        and ((kind == "text" and is_grouped and not is_name) or (as_text and says("identifier", header)))
    ):
        return True
    if (
        responds
        and not relations.sorts_both_ways(*(view.texts for view in views))
        and _keeps_folders_apart(app, chosen)
    ):
        return True
    is_one_way = len(chosen) == 1 or not is_any_sorted or (responds and kind == "text" and not is_name)
    wrong = (
        "the other direction does not reverse it"
        if is_any_sorted
        else "sorting orders it as text"
        if as_text and kind != "text"
        else "sorting does not sort"
    )
    shown = next((view for view in chosen if relations.is_sorted(view.texts)), chosen[0])
    abouts = [f"sort {header}", "sort"]
    # An app that remembers the order starts a proof from another view.
    about = (
        app.notebook.proving
        if app.notebook.proving in abouts
        else abouts[not responds and views[0].texts == views[1].texts]
    )
    relation: Callable[..., bool]
    relation, seen = (relations.is_sorted, [shown]) if is_one_way else (relations.sorts_both_ways, views)
    is_unclear = kind in ("text", "date") and len(set(shown.texts)) > 2 and relations.sorts_both_ways(shown.texts)
    if len(chosen) > 1 and not responds and is_unclear:
        # The order of its script cannot be told, but no order is its own reverse.
        relation, seen = relations.other_words, chosen[:2]
    return await app.expect(
        "Sort",
        relation,
        *seen,
        about=about,
        subject=header,
        focus=header,
        otherwise=wrong,
        observed=f"The values run {quoted(shown.texts, 200)}.",
        expected="The chosen column is in order, and the other direction reverses it.",
        aliases=[("order", app.things.route, words(header))],
    )


def _is_grouped_within_another(listing: Listing, cells: tuple[str, ...]) -> bool:
    """Each project may have its own "Done", and the list goes by which one it is."""
    columns = (listings.column_of(listing, at) for at in range(len(listing.headers)))
    paired = (list(zip(other, cells, strict=False)) for other in columns if 2 * len(set(other)) <= len(other))
    return any(len(list(groupby(pairs))) == len(set(pairs)) < 0.8 * len(pairs) for pairs in paired)


def _keeps_folders_apart(app: App, views: list[Seen]) -> bool:
    """Its files are in order and so are its folders, which stand before or after them whatever is chosen."""
    rows = app.lists.shown.rows
    of_files = [cell for cell, row in zip(views[-1].texts, rows, strict=False) if _FILE_NAME.search(row.text)]
    # A badge such as "PDF" or "GIT" tells them apart too.
    of_files = of_files or [cell for cell in views[-1].texts if _BADGE.match(cell)]
    files = len(of_files) * relations.is_sorted(of_files)
    return 0 < files < len(rows) and all(
        any(relations.is_sorted(texts[:at]) and relations.is_sorted(texts[at:]) for at in (files, -files))
        for texts in (view.texts for view in views)
    )
