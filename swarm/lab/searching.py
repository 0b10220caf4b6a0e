"""Finds something to search for among the rows that are there."""

import re

from swarm.appmodel import recognise, relations
from swarm.lab.app import App
from swarm.lab.stepper import NotChecked
from swarm.records.text import MARK
from swarm.records.urls import route_of

_COLUMNS_TRIED = 3


async def a_word_that_is_found(app: App) -> tuple[str, list[str]]:
    """Searches for it, and returns it with the cells that hold it. If no column is searched, the first that failed."""
    listing, place, failed = app.lists.shown, route_of(app.steps.page.url), []
    for column in recognise.text_columns(listing)[:_COLUMNS_TRIED]:
        cells = [cell for cell in recognise.column_of(listing, column) if not MARK.search(cell) and "…" not in cell]
        leading = [found[0] for cell in cells if (found := re.search(r"[^\W\d_]{4,}|[^\x00-\u2e7f]{2,4}", cell))]
        telling = [
            word
            for word in dict.fromkeys(leading)
            if not relations.all_show([row.text for row in listing.rows], [word])
        ]
        if not telling:
            continue
        word = max(telling[:12], key=lambda each: (leading.count(each) > 1, len(each)))
        # An app may match the beginning alone.
        holding = [cell for cell in cells if re.match(rf"[\W\d]*{re.escape(word)}\b", cell)] or [
            next(cell for cell in cells if word in cell)
        ]
        for text in dict.fromkeys((word, holding[0])):
            if not await app.lists.search(text):
                raise NotChecked("its search did not react")
            if route_of(app.steps.page.url) != place and not app.lists.shown.rows:
                raise NotChecked("its search leads to another page")
            if relations.shows([row.text for row in app.lists.shown.rows], [text]):
                return text, holding if text == word else holding[:1]
        failed.append((word, holding))
    own_boxes = [box for box in recognise.search_boxes(app.steps.page) if not box.in_chrome]
    is_the_lists_own = own_boxes and (app.things.create or listing.sortable)
    if (
        not (failed and is_the_lists_own)
        or len(recognise.text_columns(listing)) > _COLUMNS_TRIED + 1
        or app.steps.page.status >= 400
    ):
        raise NotChecked("no word was found that its search knows")
    await app.lists.search(failed[0][0])
    return failed[0]
