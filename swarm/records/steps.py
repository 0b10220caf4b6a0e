"""What the browser saw: a page, its controls, and everything that one action caused."""

import hashlib
from typing import Any

from pydantic import Field

from swarm.records.actions import Action
from swarm.records.base import Record
from swarm.records.content import Gesture, Input, Link, Listing, Message, Row, Spot
from swarm.records.text import words
from swarm.records.urls import names_an_action, record_path

READ_METHODS = frozenset({"GET", "HEAD", "OPTIONS"})
_FIELD_ROLES = frozenset({"textbox", "searchbox", "spinbutton", "slider", "select", "checkbox", "radio", "file"})


class Control(Record):
    # Stable while the element lives.
    ref: str
    role: str
    name: str = ""
    tag: str = ""
    type: str = ""
    # The kind of widget and where it sits; equal for the same control in every row or on every page.
    component: str = ""
    href: str = ""
    # It leads to a part of this page that is shown already.
    only_scrolls: bool = False
    downloads: bool = False
    opens_a_menu: bool = False
    # A link whose markup asks for a confirmation.
    asks_first: bool = False
    # Ids, classes and handlers, which name the purpose of an icon that has no label.
    hints: str = ""
    # The text of the row, list item or dialog that holds the control.
    row: str = ""
    # For a control with no name, the text of its table cell.
    cell: str = ""
    in_dialog: bool = False
    in_chrome: bool = False
    covered: bool = False
    # The keyboard cannot get to it.
    mouse_only: bool = False
    # It is the current tab, page or choice.
    chosen: bool = False
    form: str = ""
    submits: bool = False
    # The user's `hints` say that it sends its form.
    hinted: bool = False
    field: str = ""
    value: str = ""
    checked: bool = False
    required: bool = False
    invalid: bool = False
    placeholder: str = ""
    autocomplete: str = ""
    accept: str = ""
    pattern: str = ""
    min: str = ""
    max: str = ""
    min_length: int = 0
    max_length: int = 0
    options: tuple[str, ...] = ()
    # One of its choices is "All" or "Any", as a filter's is.
    offers_all: bool = False

    @property
    def is_field(self) -> bool:
        return self.role in _FIELD_ROLES

    @property
    def is_text(self) -> bool:
        return self.role in ("textbox", "searchbox")

    @property
    def purpose(self) -> str:
        return words(self.name, self.field, self.autocomplete, self.type)

    @property
    def identity(self) -> tuple[str, ...]:
        """Survives a page drawing its form anew."""
        return (self.role, self.field, self.name) if self.name or self.field else (self.ref,)

    def describe(self) -> str:
        name = self.name or self.field
        return f'{self.role} "{name}"' if name else f"unnamed {self.role} ({self.component})"


class Form(Record):
    """A <form>, or fields and buttons that sit together without one (then `method` is empty)."""

    ref: str
    action: str = ""
    method: str = ""
    # Its hidden inputs that name an operation, such as `_method=delete`.
    hints: str = ""


class Page(Record):
    url: str
    title: str = ""
    headings: tuple[str, ...] = ()
    # The page's only <h1>.
    subject: str = ""
    # Of the document's own response; 0 when it did not load.
    status: int = 0
    is_html: bool = False
    # A stylesheet did not arrive for reasons that are not the app's, so the layout proves nothing.
    unstyled: bool = False
    # A third party's script did not arrive, so what it would have defined is missing.
    lacks_script: bool = False
    # A script has drawn all of it.
    came_empty: bool = False
    # A script has asked for the window that opened this one, and there is none.
    lacks_opener: bool = False
    # Why the gate refused a request whose answer this document may have needed.
    withheld: str = ""
    controls: tuple[Control, ...] = ()
    # Such a one is not among the controls.
    has_a_disabled_button: bool = False
    forms: tuple[Form, ...] = ()
    # The limit on controls was reached, so repeats were sampled.
    cut: bool = False
    frames_left_out: tuple[str, ...] = ()
    # The text outside the site's header, navigation and footer.
    lines: tuple[str, ...] = ()
    listings: tuple[Listing, ...] = ()
    # Status messages, alerts and toasts.
    notices: tuple[str, ...] = ()
    messages: tuple[Message, ...] = ()
    inputs: tuple[Input, ...] = ()
    gestures: tuple[Gesture, ...] = ()
    links: tuple[Link, ...] = ()
    spinners: tuple[Spot, ...] = ()
    modal: Spot | None = None
    # "modal", "page", or empty when nothing has the focus.
    focus: str = ""
    # Nothing has happened in this document since the last click or key.
    unmoved: bool = False

    @property
    def state(self) -> str:
        """Equal for two pages that show the same kinds of control, whatever their data."""
        kinds = sorted({control.component for control in self.controls if not control.covered})
        return hashlib.sha256("\n".join(kinds).encode()).hexdigest()[:16]

    @property
    def heading(self) -> str:
        return " | ".join((self.title, *self.headings))

    @property
    def password_fields(self) -> list[Control]:
        return [control for control in self.controls if control.type == "password"]

    @property
    def content(self) -> list[str]:
        """The lines that are no passing message."""
        return [line for line in self.lines if not any(line in notice for notice in self.notices)]

    @property
    def largest_listing(self) -> Listing | None:
        return max(self.listings, key=lambda listing: len(listing.rows), default=None)

    def control(self, ref: str) -> Control | None:
        return next((control for control in self.controls if control.ref == ref), None)

    def links_in(self, listing: Listing, row: Row) -> list[Link]:
        """Also those in a menu of the row that is shut."""
        place = (self.listings.index(listing), listing.rows.index(row))
        return [link for link in self.links if (link.listing, link.row) == place]

    def form(self, ref: str) -> Form | None:
        return next((form for form in self.forms if form.ref == ref), None)

    def address_of(self, form: Form | None) -> str:
        """Empty unless the form is sent to another address than the page's own."""
        return form.action if form and form.action != self.url.partition("#")[0] else ""

    def destination_of(self, control: Control) -> str:
        """Where its form is sent, if elsewhere, or where it links to."""
        form = self.form(control.form) if control.submits else None
        return self.address_of(form) if form else control.href

    def controls_in(self, row: Row) -> list[Control]:
        return [control for ref in row.controls if (control := self.control(ref))]

    def fields(self, form_ref: str) -> list[Control]:
        return [c for c in self.controls if form_ref and c.form == form_ref and c.is_field]


class Reply(Record):
    method: str
    url: str
    # 0 when no response came; `error` then says why.
    status: int = 0
    error: str = ""
    resource: str = ""
    first_party: bool = True
    # The document of a tab, as against a frame's or a subresource.
    top_level: bool = False
    # Where the chain of redirects began.
    asked_url: str = ""
    # Set when the gate answered in the app's place.
    refused: str = ""
    retry_after: bool = False
    # The tracers that the request carried.
    marks: tuple[str, ...] = ()
    # What the JSON answer to a write, or to a GraphQL query, says went wrong. It may come with status 200.
    complaint: str = ""
    # Its method may write, but it is a query or a beacon.
    changes_nothing: bool = False
    # The name of its GraphQL operation.
    operation: str = ""
    at_ms: int = 0

    @property
    def by_script(self) -> bool:
        return self.resource in ("fetch", "xhr")

    @property
    def wrote(self) -> bool:
        return self.first_party and self.method not in READ_METHODS and not (self.refused or self.changes_nothing)


class Receipt(Record):
    """The app's answer to one write of a double submit, as the gate saw it."""

    method: str
    url: str
    status: int
    # The id of the record that the answer names.
    record: str = ""


class ConsoleError(Record):
    text: str
    uncaught: bool = False
    source: str = ""
    first_party: bool = True


class Step(Record):
    action: Action
    control: Control | None = None
    url_before: str = ""
    page: Page
    # Why the action did not land. That is our failure, never the app's defect.
    failure: str = ""
    settled: bool = True
    replies: tuple[Reply, ...] = ()
    console: tuple[ConsoleError, ...] = ()
    dialogs: tuple[str, ...] = ()
    downloaded: bool = False
    new_tab: bool = False
    # What this session has typed, so that its own words are not taken for the app's.
    typed: tuple[str, ...] = ()
    # What each check's script measured on the page, by invariant.
    measures: dict[str, Any] = Field(default_factory=dict)
    receipts: tuple[Receipt, ...] = ()
    # Its place among the session's actions that landed.
    number: int = 0
    # The waits that followed it. Their result is part of this step.
    waits: tuple[Action, ...] = ()
    # The steps before it, oldest first, for checks that compare.
    earlier: tuple["Step", ...] = Field(default=(), repr=False)

    @property
    def before(self) -> Page:
        return self.earlier[-1].page if self.earlier else Page(url="about:blank")

    @property
    def previous(self) -> "Step | None":
        return self.earlier[-1].model_copy(update={"earlier": self.earlier[:-1]}) if self.earlier else None

    @property
    def loaded(self) -> Reply | None:
        """The document that it loaded."""
        return next((r for r in reversed(self.replies) if r.top_level and r.status not in (0, 204)), None)

    def since(self, first: "Step") -> int:
        """How many actions there are from `first` up to the last one, not counting that."""
        return self.number + len(self.waits) - first.number

    @property
    def wrote(self) -> bool:
        return any(reply.wrote for reply in self.replies)

    @property
    def created(self) -> str:
        """The address of the record that a write led to, if that is another record than before."""
        record = record_path(self.page.url)
        # Some apps make a record by a GET.
        acted = any(r.by_script and r.first_party and names_an_action(r.url) for r in self.replies)
        makes = self.wrote or (acted and self.control is not None and self.control.role == "button")
        return record if makes and self.page.status < 400 and record != record_path(self.url_before) else ""
