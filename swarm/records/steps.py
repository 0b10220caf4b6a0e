"""What the browser saw: a page, its controls, and everything that one action caused."""

import hashlib
from typing import Any

from pydantic import Field

from swarm.records.actions import Action
from swarm.records.base import Record
from swarm.records.text import words
from swarm.records.urls import record_path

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
    # Ids, classes and handlers, which name the purpose of an icon that has no label.
    hints: str = ""
    # The text of the row, list item or dialog that holds the control.
    row: str = ""
    in_dialog: bool = False
    in_chrome: bool = False
    covered: bool = False
    form: str = ""
    submits: bool = False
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

    @property
    def is_field(self) -> bool:
        return self.role in _FIELD_ROLES

    @property
    def is_text(self) -> bool:
        return self.role in ("textbox", "searchbox")

    @property
    def purpose(self) -> str:
        return words(self.name, self.field, self.autocomplete, self.type)

    def describe(self) -> str:
        name = self.name or self.field
        return f'{self.role} "{name}"' if name else f"the unnamed {self.role} ({self.component})"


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
    # Why the gate refused a request whose answer this document may have needed.
    withheld: str = ""
    controls: tuple[Control, ...] = ()
    forms: tuple[Form, ...] = ()
    # The limit on controls was reached, so repeats were sampled.
    cut: bool = False
    frames_left_out: tuple[str, ...] = ()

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

    def control(self, ref: str) -> Control | None:
        return next((control for control in self.controls if control.ref == ref), None)

    def form(self, ref: str) -> Form | None:
        return next((form for form in self.forms if form.ref == ref), None)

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
    at_ms: int = 0

    @property
    def wrote(self) -> bool:
        return self.first_party and self.method not in READ_METHODS and not self.refused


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
    # What each oracle's script measured on the page, by invariant.
    measures: dict[str, Any] = Field(default_factory=dict)

    @property
    def wrote(self) -> bool:
        return any(reply.wrote and reply.resource != "ping" for reply in self.replies)

    @property
    def created(self) -> str:
        """The address of the record that a write led to, if that is another record than before."""
        record = record_path(self.page.url)
        return record if self.wrote and self.page.status < 400 and record != record_path(self.url_before) else ""
