"""Tells which of a page's listings hold records, and finds their rows and columns."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from swarm.appmodel.routes import is_a_view_of, parts_of, query_of
from swarm.lexicon import says
from swarm.records.appmodel import ListModel
from swarm.records.content import Input, Link, Listing, Row
from swarm.records.steps import Control, Page
from swarm.records.text import MARK, is_our_doing, words
from swarm.records.urls import names_an_action, record_in, route_of

_MATCHING = re.compile(r"\b(filters?|search|q|i?contains|cont|like|eq|exact)\b")
_MENU = re.compile("menu|nav|breadcrumb|toolbar", re.IGNORECASE)
_DATED = re.compile(r"(?<![\w/-])\d{4}(?![\w/])|\d:\d\d")
_EXPORT = re.compile(r"[/.=_-]csv(?![a-z])", re.IGNORECASE)
_IMPORT = re.compile("import|upload|template|sample", re.IGNORECASE)
WORD = re.compile(r"[^\W\d_]{4,}|[^\x00-\u2e7f]{2,4}")
# What a list or a page shows for a field with no value.
BLANK = re.compile(r"\W*(null|none|nil|n/a|)\W*", re.IGNORECASE)
# Less of a tracer than this could be any word.
SHORTEST_STUMP = 5


def lists_on(page: Page) -> list[Listing]:
    """The listings that hold records, the weightiest first."""

    def holds_records(number: int, listing: Listing) -> bool:
        # A record's own page may set out its fields as a table of two columns.
        if (
            len(listing.headers) == 2
            and record_in(page.url)
            and not listing.sortable
            and sum(bool(row.controls) for row in listing.rows) < len(listing.rows)
        ):
            return False
        # With a name at the head of each row and no header, it sets out the fields of one record.
        if (
            listing.is_table
            and not any(listing.headers)
            and (page.inputs[2:] or record_in(page.url))
            and all(len(row.cells) == 2 for row in listing.rows)
        ):
            return False
        has_columns = len(listing.headers) > 2 and not re.search(r"\d", "".join(listing.headers))
        if not (listing.rows or has_columns):
            return False
        if sum(map(bool, listing.headers)) > (not listing.sortable) or any(
            MARK.search(row.text) and row.controls for row in listing.rows
        ):
            return True
        # One column of names, each of which is chosen by a click.
        if listing.is_table and listing.rows and all(map(is_an_option, listing.rows)):
            return True
        if is_a_menu(listing) and ("navigation" in listing.component or all(len(r.cells) < 2 for r in listing.rows)):
            return False
        links = [link for link in page.links if link.listing == number and not re.search("#[^/!]*$", link.href)]
        # A record's title may follow its number.
        templates = Counter(_without_its_title(parts_of(link.href)) for link in links)
        alike = max(templates.values(), default=0) >= len(listing.rows) > 1
        is_full = len(listing.rows) > 2 and all(len(row.cells) > 1 for row in listing.rows)
        full = (each for each in page.listings if any(len(row.cells) > 1 for row in each.rows[1:]))
        return alike or (is_full and listing is max(full, key=lambda each: len(each.rows)))

    def is_an_option(row: Row) -> bool:
        return any(control.role == "option" for control in page.controls_in(row))

    # A table within a form lays out parts of its record.
    in_a_form = {c.ref for c in page.controls if c.is_field and c.role != "checkbox"}
    asked = {field.ref for field in page.inputs if field.widget in ("text", "radio")}

    def only_asks_for_values(row: Row) -> bool:
        controls = page.controls_in(row)
        return bool(asked & set(row.controls)) and all(c.is_field or c.role == "combobox" for c in controls)

    found = [
        listing
        for number, listing in enumerate(page.listings)
        if holds_records(number, listing)
        and not (len(listing.rows) < 3 and any(in_a_form & set(row.controls) for row in listing.rows))
        and 2 * sum(map(only_asks_for_values, listing.rows)) <= len(listing.rows)
    ]
    return sorted(found, key=lambda listing: -sum(len(row.cells) for row in listing.rows) - 20 * listing.is_table)


def _without_its_title(parts: tuple[str, ...]) -> tuple[str, ...]:
    is_titled = ":id" in parts[-3:-1] and "-" in parts[-1] and not parts[-1].startswith("?")
    return parts[:-1] if is_titled else parts


def list_like(page: Page, model: ListModel, mark: str = "") -> Listing | None:
    """Where it is split into groups, as by day or by status, the one that holds `mark`."""

    def likeness(listing: Listing) -> float:
        shared = len(set(filter(None, listing.headers)) & set(model.columns))
        # A bar of actions may stand in for the header while rows are selected.
        has_other_columns = model.columns and any(listing.headers) and not shared
        same_kind = listing.component == model.component and not has_other_columns
        return shared + 0.6 * same_kind + 1.1 * (listing.selector == model.selector and (shared or not model.columns))

    best = max(page.listings, key=lambda listing: (likeness(listing), len(listing.rows)), default=None)
    if not (best and likeness(best) > 0):
        return None
    is_telling = mark and (any(best.headers) or "." in best.component.rpartition(" ")[2])
    groups = (each for each in page.listings if (each.component, each.headers) == (best.component, best.headers))
    return next((each for each in (best, *groups) if is_telling and row_holding(each, mark)), best)


def is_a_menu(listing: Listing) -> bool:
    return not any(listing.headers) and bool(_MENU.search(listing.component))


def is_a_feed(page: Page, listing: Listing, mark: str) -> bool:
    """It tells what has happened to records of several kinds, or to this one in several rows."""
    naming = [row for row in listing.rows if mark in row.text.lower()]
    events = {re.sub(r"\S*\d\S*", "", row.text) for row in naming}
    leading = (link for row in listing.rows for link in page.links_in(listing, row) if link.name in row.cells)
    by_column = defaultdict[int, set[str]](set)
    for link in (each for each in leading if each.row is not None and record_in(each.href).isdecimal()):
        by_column[listing.rows[link.row or 0].cells.index(link.name)].add(route_of(link.href))
    columns = (at for row in naming for at, cell in enumerate(row.cells) if mark in cell.lower())
    return bool(listing.headers) and (len(events) > 1 or any(len(by_column[at]) > 2 for at in columns))


def facets_in(page: Page, listing: Listing) -> list[Link]:
    """Links that some rows share and others lack, and that ask the same list for more: a tag, an author."""
    in_rows = [link for row in listing.rows for link in dict.fromkeys(page.links_in(listing, row))]
    narrowing = [link for link in in_rows if link.href != page.url and is_a_view_of(link.href, page.url)]
    shared = Counter((link.name, link.href) for link in narrowing if WORD.search(link.name) and query_of(link.href))
    telling = {
        link.name: link
        for link in narrowing
        if shared[link.name, link.href] > 1 and not (names_an_action(link.href) or is_our_doing(link.name))
        if not all(link.name in row.text for row in listing.rows)
    }
    return sorted(telling.values(), key=lambda link: -shared[link.name, link.href])


def stands_beside(page: Page, listing: Listing, link: Link) -> bool:
    """In no row of it. The choices of a filter may be the rows of a plain list."""
    its = None if link.listing is None else page.listings[link.listing]
    return not its or not (its.is_table or its.component == listing.component or any(row.cells[2:] for row in its.rows))


def export_of(page: Page, listing: Listing) -> Link | None:
    """The link to its rows as CSV."""
    beside = (link for link in page.links if stands_beside(page, listing, link) and not link.in_chrome)
    return next((link for link in beside if _EXPORT.search(link.href) and not _IMPORT.search(link.href)), None)


def name_of_next_page(page: Page, listing: Listing) -> str:
    """That of a control which may turn the list's page."""
    in_rows = listing.controls
    names = (c.name for c in page.controls if not (c.is_field or c.ref in in_rows) and len(c.name) < 24)
    # "Next 7 days" is a filter, where "Next 20 results" names the length of a page.
    spans = re.compile(rf"\b(?!{len(listing.rows)}\b)\d+\s+[^\W\d]")
    return next((name for name in names if says("next_page", name) and not spans.search(name)), "")


def names_an_order(control: Control) -> bool:
    """What opens a list's orders may only name the one in force."""
    return not control.href and len(control.name) < 24 and any(says(age, control.name) for age in ("newest", "oldest"))


def row_holding(listing: Listing | None, mark: str) -> Row | None:
    rows = listing.rows if listing else ()
    whole = (row for row in rows if mark in row.text.lower())
    return next(whole, None) or next((row for row in rows if stump_in(row, mark)), None)


def stump_in(row: Row, mark: str) -> str:
    """What is left of the tracer, if the app has cut it short."""
    cells = [] if mark in row.text.lower() else [cell.lower().rstrip(".… ") for cell in row.cells]
    return next((cell for cell in cells if len(cell) >= SHORTEST_STUMP and mark.startswith(cell)), "")


def column_of(listing: Listing, column: int) -> list[str]:
    return [row.cells[column] if column < len(row.cells) else "" for row in listing.rows]


def column_named(headers: Iterable[str], *names: str) -> int | None:
    wanted = {words(name) for name in names} - {""}
    return next((place for place, header in enumerate(headers) if words(header) in wanted), None)


def column_for(headers: Iterable[str], field: Input) -> int | None:
    """The column that a filter is named after, though its name may also say how it matches."""
    return column_named(headers, field.label, field.key, field.placeholder, _MATCHING.sub("", words(field.key)))


def is_an_age(cell: str) -> bool:
    """As "5 minutes ago" is, which will read otherwise soon."""
    return says("tally", cell) and bool(re.search(r"\b\d\d?\s", cell))


def text_columns(listing: Listing) -> list[int]:
    """The columns that could name a row, the likeliest first."""
    width = max((len(row.cells) for row in listing.rows), default=0)

    def variety(column: int) -> float:
        worded = {cell for cell in column_of(listing, column) if re.search(r"[^\W\d]{4}|[^\x00-\u2e7f]{2}", cell)}
        dated = sum(bool(_DATED.search(cell)) or (len(cell) < 24 and is_an_age(cell)) for cell in worded)
        return (len(worded) - dated) / len(listing.rows) if len(worded) > 1 or len(listing.rows) == 1 else 0

    def rank(column: int) -> float:
        header = "".join(listing.headers[column : column + 1])
        return -variety(column) - 0.3 * says("name", header) + 0.8 * (words(header) == "id") + 0.05 * column

    return sorted((column for column in range(width) if variety(column) > 0), key=rank)


def commonest_word(listing: Listing, columns: int = 3) -> str:
    """Of the columns that name the rows."""
    cells = (cell for at in text_columns(listing)[:columns] for cell in column_of(listing, at))
    counts = Counter(word for cell in cells if not MARK.search(cell) for word in dict.fromkeys(WORD.findall(cell)))
    return max(counts, key=counts.__getitem__, default="")
