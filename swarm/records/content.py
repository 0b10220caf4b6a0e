"""What a page says, as against what it lets one do."""

from typing import Literal

from swarm.records.base import Record

# As a value: whichever option the field offers once it is open.
ANY_CHOICE = ("",)


class Row(Record):
    # A table's cells, or the pieces of text in a list item.
    cells: tuple[str, ...]
    # Of its first tick box, if it has one.
    checked: bool | None = None
    # The refs of its controls.
    controls: tuple[str, ...] = ()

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
    # The columns whose header can be clicked.
    sortable: tuple[int, ...] = ()
    # It has more rows than were read.
    cut: bool = False

    @property
    def controls(self) -> set[str]:
        return {ref for row in self.rows for ref in row.controls}

    @property
    def can_be_ticked(self) -> bool:
        return self.is_table and any(row.checked is not None for row in self.rows)


class Spot(Record):
    """An element that a check may speak of."""

    component: str
    element: str
    text: str = ""


class Input(Record):
    """One field of a form as a person sees it, whatever elements its widget is made of."""

    ref: str = ""
    form: str = ""
    # Names it from one load to the next, and in both the create and the edit form.
    key: str
    label: str = ""
    widget: Literal["text", "tick", "radio", "select", "combobox", "picker", "editor", "file"]
    type: str = ""
    css: str = ""
    # What is clicked, where that is not the field itself: what a library draws for it, or all its radio buttons.
    surface: str = ""
    # A date may be typed into it, or chosen.
    has_calendar: bool = False
    # One text, or one for each choice. A ticked box holds "on".
    value: tuple[str, ...] = ()
    options: tuple[str, ...] = ()
    multiple: bool = False
    required: bool = False
    shown: bool = True
    # CSS for the tabs and headings that bring it into view.
    openers: tuple[str, ...] = ()
    read_only: bool = False
    # The app or the browser has marked it as wrong.
    invalid: bool = False
    # The text around it: help, and complaints.
    note: str = ""
    placeholder: str = ""
    # Its classes, input mode and autocomplete token.
    hints: str = ""
    pattern: str = ""
    min: str = ""
    max: str = ""
    step: str = ""
    min_length: int = 0
    max_length: int = 0
    in_chrome: bool = False
    # It stands in the header of a table, and so narrows that.
    in_header: bool = False
    # How many boxes around the page's largest list leave it out.
    remoteness: int = 0
    # The value that the user's `hints` give it.
    given: tuple[str, ...] | None = None

    @property
    def name(self) -> str:
        return self.label or self.key

    @property
    def text(self) -> str:
        return ", ".join(self.value)


class Gesture(Record):
    """Something that a click does not do."""

    kind: Literal["hover", "scroll", "drag"]
    css: str
    component: str
    name: str = ""
    # How far to scroll, from 0 to 1.
    value: str = ""
    # CSS for where to drag it.
    onto: str = ""


class Message(Record):
    """A toast, an alert or a complaint beside a field."""

    text: str
    # By its role, class and colour, so in any language.
    tone: Literal["good", "bad", ""] = ""


class Link(Record):
    """Shown or not: those in a closed menu lead somewhere too."""

    href: str
    name: str = ""
    hints: str = ""
    in_chrome: bool = False
    # Its markup asks for a confirmation.
    asks_first: bool = False
    # The numbers of the listing and of its row that hold it.
    listing: int | None = None
    row: int | None = None


class Served(Record):
    """A page as the server sends it, before it is drawn. It has no lines if it is no HTML."""

    # After any redirect.
    url: str
    status: int
    lines: tuple[str, ...] = ()
    links: tuple[Link, ...] = ()
    asks_for_a_password: bool = False


class Caption(Record):
    """A short text with a number that stands near a list, and may be its count."""

    css: str
    text: str
    in_pager: bool = False
    adjacent: bool = False


class Surroundings(Record):
    """What stands around a list."""

    has_first: bool = False
    has_next: bool = False
    # The highest page that the pager names, if that is not the current one.
    last_page: int = 0
    captions: tuple[Caption, ...] = ()
    # Only the rows in view are in the page.
    virtual: bool = False
    draggable: bool = False
