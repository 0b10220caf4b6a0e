"""Finds something to search for among the rows that are there, and tells whether the search was heeded."""

import re
from collections.abc import Iterator

from swarm.appmodel import listings, recognise, relations
from swarm.appmodel.listings import WORD
from swarm.lab.app import App
from swarm.lab.notebook import Seen
from swarm.lab.stepper import NotChecked
from swarm.records.content import Input, Listing
from swarm.records.steps import Page
from swarm.records.text import NO_MATCH, is_our_doing
from swarm.records.urls import record_in

_COLUMNS_TRIED = _FEW_ROWS = 3
_MAX_TRIES = _ITEMS_OF_A_MENU = 8
_LONGEST_NAME = 80


class SearchesElsewhere(NotChecked):
    def __init__(self) -> None:
        super().__init__("the page's search may be meant for other lists")


async def a_word_that_is_found(app: App) -> tuple[str, list[str]]:
    """Searches for it, and returns it with the cells that hold it. If no column is searched, the first that failed."""
    listing, box, unsearched = app.lists.shown, app.lists.search_box(), app.lists.view()
    failed: list[tuple[str, list[str]]] = []
    its_column = app.lists.column_of(box) if box and box.in_header else None
    columns = listings.text_columns(listing)[:_COLUMNS_TRIED] if its_column is None else [its_column]
    for text, holding in list(_worth_trying(listing, columns))[:_MAX_TRIES]:
        # After one search that has found nothing, the next leaves the list as it is.
        if not (await app.lists.search(text) or (failed and relations.is_empty(app.lists.texts()))):
            raise NotChecked("its search did not react")
        has_stayed = app.lists.shown.rows or app.steps.is_at(app.steps.latest.url_before)
        if not has_stayed or (record_in(app.steps.page.url).isdecimal() and not record_in(unsearched[0])):
            raise NotChecked("its search leads to another page")
        if app.lists.has_searched_in_the_frame and app.lists.view() == unsearched:
            raise SearchesElsewhere
        if relations.shows([row.text for row in app.lists.shown.rows], [text]):
            return text, holding
        failed.append((text, holding))
    own_boxes = [box for box in recognise.search_boxes(app.steps.page) if not box.in_chrome]
    is_the_lists_own = own_boxes and (app.things.create or listing.sortable)
    if (
        not (failed and is_the_lists_own and _names_its_rows(listing, failed[0][1]))
        or len(failed) == _MAX_TRIES
        or len(listings.text_columns(listing)) > _COLUMNS_TRIED + 1
        or app.steps.page.status >= 400
    ):
        raise NotChecked("no word was found that its search knows")
    await app.lists.search(failed[0][0])
    return failed[0]


async def expect_it_heeded(app: App, found: Seen, box: Input | None, unsearched: Page) -> bool:
    model = app.lists.model
    may_be_a_menu = not any(model.columns) and model.rows <= _ITEMS_OF_A_MENU
    may_be_anothers = app.lists.has_searched_in_the_frame and not model.pager
    if may_be_anothers or (may_be_a_menu and not (app.things.create or model.pager)):
        raise SearchesElsewhere
    asked = (NO_MATCH, box.text if box else "")
    answer = _beside_the_rows(app, asked)
    if not await app.lists.search(NO_MATCH):
        raise NotChecked("its search did not react")
    rows = await app.lists.rows()
    is_the_same = not relations.differs(rows.texts, found.texts)
    page = app.steps.page
    has_narrowed_another = _rows_on(unsearched) - _rows_on(page) > _FEW_ROWS
    has_a_message = bool(set(page.messages) - set(unsearched.messages))
    if is_the_same and (answer != _beside_the_rows(app, asked) or has_a_message or has_narrowed_another):
        raise NotChecked("its search has an answer of its own, beside the list")
    return await app.expect(
        "Search and filter",
        relations.differs,
        rows,
        found,
        about="search",
        otherwise=f'the search is ignored: "{NO_MATCH}" shows the same {len(found.texts)} rows',
        expected="A search leaves out what does not match.",
        aliases=[("filter", app.things.route, box.name if box else "")],
    )


def _rows_on(page: Page) -> int:
    return sum(len(listing.rows) for listing in page.listings)


def _names_its_rows(listing: Listing, holding: list[str]) -> bool:
    """Words that many rows share are their parent's or their kind's, which a search need not know."""
    cells = listings.column_of(listing, listings.text_columns(listing)[0])
    return 2 * len(set(cells)) > len(cells) and set(holding) <= set(cells)


def _beside_the_rows(app: App, asked: tuple[str, str]) -> list[str]:
    """The page's words, without figures and without what it echoes."""
    rows = " ".join(row.text for row in app.lists.shown.rows)
    text = " ".join(line for line in app.steps.page.content if line not in rows)
    return re.sub("|".join([*map(re.escape, filter(None, asked)), r"\d"]), "", text).split()


def _worth_trying(listing: Listing, columns: list[int]) -> Iterator[tuple[str, list[str]]]:
    """Texts, each with the cells that must then be found. A list need not search all that it shows."""
    rows, tried = [row.text for row in listing.rows], set[str]()
    for column in columns:
        cells = [cell for cell in listings.column_of(listing, column) if not is_our_doing(cell) and "…" not in cell]
        cells = [cell for cell in cells if WORD.search(cell) and not listings.is_an_age(cell)]
        leading = [WORD.findall(cell)[0] for cell in cells]
        telling = [word for word in dict.fromkeys(leading) if not relations.all_show(rows, [word])]
        word = max(telling[:12], key=lambda each: (leading.count(each) > 1, len(each)), default="")
        # An app may match the beginning alone.
        holding = [cell for cell in cells if word and re.match(rf"[\W\d]*{re.escape(word)}\b", cell)]
        one = holding[:1] or [cell for cell in cells if word in cell][:1]
        # A cell may join two fields, as a first and a last name.
        texts = (word, *one, *(WORD.findall(cell)[-1] for cell in one))
        for text in (text for text in texts if text and text not in tried and not relations.all_show(rows, [text])):
            tried.add(text)
            # A long cell of a search's results may quote what was asked for, and so reads otherwise each time.
            wanted = (holding or one) if text == word else one
            yield text, [cell if len(cell) <= _LONGEST_NAME else text for cell in wanted]
