"""Finds the column of a list that may say how many records lie behind each row."""

import re
from typing import NamedTuple

from swarm.appmodel import listings
from swarm.appmodel.trips import only_leads_to_a_page
from swarm.lexicon import says
from swarm.records.content import Link, Listing
from swarm.records.steps import Page
from swarm.records.text import is_our_doing, words

_ROWS_TO_TELL = 3
_COUNT = re.compile(r"[(\[]?([2-9]|[12]\d)[)\]]?")
_FEW_COLUMNS = 4


class Tally(NamedTuple):
    name: str
    column: int
    stated: int
    # The one on the number itself, or else all of the row.
    links: list[Link]


def tallies_in(page: Page, listing: Listing) -> list[Tally]:
    """Rows that each state another number, or none if too few do."""
    naming = listings.text_columns(listing)
    for column in range(naming[0] + 1, len(listing.rows[0].cells)) if naming else ():
        header = "".join(listing.headers[column : column + 1])
        found: dict[int, Tally] = {}
        for row in listing.rows if words(header) != "id" and not says("identifier", header) else ():
            cell, name = ("".join(row.cells[at : at + 1]) for at in (column, naming[0]))
            links = [link for link in page.links_in(listing, row) if only_leads_to_a_page(link, page)]
            links = [link for link in links if link.name == cell] or links
            if not (links and (count := _COUNT.fullmatch(cell))) or is_our_doing(name):
                continue
            # In a wide table, a bare number is mostly one of the record's own fields.
            is_marked = links[0].name == cell or not cell.isdecimal() or len(listing.headers) <= _FEW_COLUMNS
            if is_marked and sum(name.lower() in each.text.lower() for each in listing.rows) == 1:
                found.setdefault(int(count[1]), Tally(name, column, int(count[1]), links))
        if len(found) >= _ROWS_TO_TELL:
            return [found[stated] for stated in sorted(found)[:_ROWS_TO_TELL]]
    return []
