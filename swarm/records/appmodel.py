"""What swarm has learned of an app: its collections, their forms and lists, and the ways to them."""

from typing import Literal

from pydantic import Field

from swarm.records.actions import Plan, moved
from swarm.records.base import Record
from swarm.records.content import Input

Law = Literal[
    "Create", "Round trip", "Nothing else changes", "Right record", "Paging", "Sort", "Search and filter", "Refusal",
    "Order", "Agreement", "Rights",
]  # fmt: skip
Outcome = Literal["held", "broken", "not checked"]
# Of a field's options, the model keeps the first so many.
OPTIONS_KEPT = 8
# What a field has been seen to accept. A field of the shape "untouched" is left as it comes.
Shape = Literal[
    "text", "word", "integer", "decimal", "date", "datetime", "time", "email", "url", "phone", "colour", "json",
    "json list", "host", "pattern", "password", "past date", "dotted date", "slashed date", "zip", "postcode",
    "account", "txt", "png", "pdf", "choice", "zero", "untouched",
]  # fmt: skip


class FormModel(Record):
    route: str
    # Empty for an edit form, which is reached from its record.
    way: Plan = ()
    # What brings its folded fields into view.
    unfold: Plan | None = None
    fields: tuple[Input, ...]
    # The name of the control that sends it, once one has.
    submit: str = ""
    # By the field's key.
    shapes: dict[str, Shape] = Field(default_factory=dict)
    accepted: bool = False
    # It came up blank, and nothing said that it makes something.
    may_be_a_setting: bool = False
    # Nothing was seen that would send it.
    lacks_a_button: bool = False
    # It was opened from the row of a record that was there before.
    is_a_rows: bool = False
    # It lies deep in the app, where no records were listed.
    is_unused: bool = False
    took_awkward_text: bool = False
    by_script: bool = False
    # The addresses, or else the buttons, by which its page deletes something else.
    other_deletes: tuple[str, ...] = ()
    # What its accepted saves looked like.
    looks: tuple[str, ...] = ()
    # What the app said when it last refused the form.
    refusal: str = ""
    # A field's key and a value, for which the server has refused the form.
    spoiler: tuple[str, tuple[str, ...]] | None = None


class ListModel(Record):
    route: str
    way: Plan
    # What its page calls it.
    name: str = ""
    component: str
    # CSS for its rows.
    selector: str = ""
    # The way to a view of it that shows the swarm's own records.
    way_to_ours: Plan = ()
    # How often in a row a record of ours was on its first page.
    found_first: int = Field(default=0, exclude=True)
    columns: tuple[str, ...] = ()
    rows: int = 0
    # The route that most of its rows link to.
    leads_to: str = ""
    # Equal for one list at two addresses.
    sample: str = ""
    pager: bool = False
    # It loads more rows as it is scrolled. None until that has been tried.
    is_endless: bool | None = None
    # Its stated count has been compared with all its pages.
    is_counted: bool = False
    sorts: tuple[str, ...] = ()
    # It has a field or a button that speaks of sorting.
    offers_orders: bool = False
    search: bool = False
    # A search has left it as it was, so records are looked for by paging.
    ignores_search: bool = False
    filters: tuple[str, ...] = ()
    # None until its filters have been tried.
    heeds_a_filter: bool | None = None
    # A button or a link beside it is called "All".
    has_tabs: bool = False
    # Its rows may say how many records each holds.
    has_tallies: bool = False
    # It draws only the rows in view, and has drawn more in a tall window. None until that has been tried.
    fills_the_window: bool | None = None
    # Its rows have links that narrow it, as tags do.
    has_facets: bool = False
    # A link beside it leads to its rows as CSV.
    has_an_export: bool = False
    # A search was seen to find its rows, and to leave others out.
    narrows_by_search: bool = False
    # There is more to narrow it by than one search box.
    asks: bool = False
    # What its rows offer. None until it has been opened with more than one.
    can_be_reordered: bool | None = None
    can_be_ticked: bool | None = None
    # As of a form.
    other_deletes: tuple[str, ...] = ()
    # Of a search's results: the way to its form, with the word typed in.
    asked_by: Plan = ()
    # The button that brings it up, where its address may be that of other lists too.
    opener: str = ""

    @property
    def key(self) -> str:
        return f"{self.route} {' | '.join(filter(None, self.columns[:4])) or self.component} {self.opener}".rstrip()

    @property
    def may_bear_the_apps_name(self) -> bool:
        return self.route == "/" and not self.opener


class Collection(Record):
    """One kind of record. A settings page is a collection of one, with an edit form that has a way."""

    key: str
    name: str
    # The key of the collection whose record the ways to this one lead through, and the steps that made that record.
    parent: str = ""
    parent_making: Plan = ()
    # How many clicks it lies from the start page.
    depth: int = 0
    listing: ListModel | None = None
    create: FormModel | None = None
    edit: FormModel | None = None
    # Its records are another collection's, which it edits through a second form.
    is_second_form: bool = False
    # The route of a record's own page.
    detail: str = ""
    # What is pressed, from a record's row, to reach its edit form and to delete it; and what deletes several.
    edit_controls: tuple[str, ...] = ()
    delete_controls: tuple[str, ...] = ()
    bulk_controls: tuple[str, ...] = ()
    # False once a delete was looked for in a record's row and on its page, in vain.
    deletes_singly: bool = True
    # The key of the field that holds a record's tracer, and the column that each field shows in.
    name_field: str = ""
    # Fields that the app wants though it does not mark them, and whether it has only accepted those and no more.
    needed: tuple[str, ...] = ()
    sparse: bool = False
    # It has accepted a full form, and refused one with only what is marked as required.
    wants_it_full: bool = False
    # Its list shows a new record only if that has the choices that its form comes with.
    keeps_choices: bool = False
    # No list shows its records, and the search of the whole app does.
    is_found_by_search: bool = False
    columns: dict[str, int] = Field(default_factory=dict)
    # Fields that would take other people's records from their parent, and give them to ours.
    adopting: tuple[str, ...] = ()
    # The choices of an edit after which its record could no longer be edited.
    locking: tuple[str, ...] = ()
    # Fields that only its edit form has and that stayed blank, and those of them in which another record has a text.
    unkept: tuple[str, ...] = ()
    stored: tuple[str, ...] = ()
    # The lengths that fields allow without stating them.
    limits: dict[str, int] = Field(default_factory=dict)
    # The keys of the fields that have been changed and read back.
    compared: tuple[str, ...] = ()
    # How often each field would not be set. It is not stored, so that the next run tries again.
    unset: dict[str, int] = Field(default_factory=dict, exclude=True)
    # A delete has been seen to miss its record or to take another. It is not stored either.
    deletes_wrongly: bool = Field(default=False, exclude=True)

    @property
    def route(self) -> str:
        return next((part.route for part in (self.listing, self.create, self.edit) if part), "")

    @property
    def place(self) -> str:
        """Tells it from the others, also where they share a route."""
        return f"{self.route} {self.listing.opener}" if self.listing and self.listing.opener else self.route

    def at(self, old_url: str, new_url: str) -> "Collection":
        parts = {"listing": self.listing, "create": self.create, "edit": self.edit}
        ways = {n: p.model_copy(update={"way": moved(p.way, old_url, new_url)}) for n, p in parts.items() if p}
        if self.listing:
            asked_by = moved(self.listing.asked_by, old_url, new_url)
            ways["listing"] = ways["listing"].model_copy(update={"way_to_ours": (), "asked_by": asked_by})
        return self.model_copy(update=ways | {"parent_making": moved(self.parent_making, old_url, new_url)})


class Taught(Record):
    """A journey that a model found its way through, or a rule that it proposed, in the wording of journeys."""

    name: str
    steps: tuple[str, ...]
    is_rule: bool = False
    # How often it held, and how often since then it gave no verdict.
    held: int = 0
    misses: int = 0

    @property
    def is_kept(self) -> bool:
        """What held only once may have used up the data that it needs."""
        return self.held >= 2


class AppModel(Record):
    collections: tuple[Collection, ...] = ()
    # Route templates, and the query parameters that choose the page and not its data.
    routes: tuple[str, ...] = ()
    router_keys: tuple[str, ...] = ()
    taught: tuple[Taught, ...] = ()

    def at(self, old_url: str, new_url: str) -> "AppModel":
        """The model of an app that is at another address now."""
        return self.model_copy(update={"collections": tuple(c.at(old_url, new_url) for c in self.collections)})
