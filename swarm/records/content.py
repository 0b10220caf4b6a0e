"""What a page says, as against what it lets one do."""

from swarm.records.base import Record


class Row(Record):
    # A table's cells, or the pieces of text in a list item.
    cells: tuple[str, ...]
    # Of its first tick box, if it has one.
    checked: bool | None = None

    @property
    def text(self) -> str:
        return " ".join(filter(None, self.cells))


class Listing(Record):
    """A table, a list, or a run of cards."""

    component: str
    # CSS for its rows.
    selector: str
    rows: tuple[Row, ...]
    is_table: bool = False
    headers: tuple[str, ...] = ()
    footer: tuple[Row, ...] = ()
    # What aria-sort claims.
    sorted_column: int | None = None
    descending: bool = False
    # It has more rows than were read.
    cut: bool = False


class Spot(Record):
    """An element that an oracle may speak of."""

    component: str
    element: str
    text: str = ""
