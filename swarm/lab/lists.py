"""Works a collection's list: its rows, pager, search and filters."""

import contextlib
import json
import re
from urllib.parse import unquote_plus, urlsplit

from swarm.appmodel import listings, recognise
from swarm.appmodel.offers import movers_in
from swarm.appmodel.routes import template_of
from swarm.lab.notebook import Notebook, Seen
from swarm.lab.query_controls import button_that_applies, query_fields, resetter, unfolder
from swarm.lab.scrolling import Scrolling
from swarm.lab.stepper import ENTER, NotChecked, Stepper, css, typing
from swarm.lexicon import is_word_for, says
from swarm.records.actions import SCROLL_ON, Action, ActionKind
from swarm.records.appmodel import ListModel
from swarm.records.claims import Reading
from swarm.records.content import Caption, Input, Listing, Row, Surroundings
from swarm.records.steps import Control, Page, Step
from swarm.records.text import MARK_START

MAX_PAGES = 12
_PAGES_OF_A_GUESS = 4
# A search or a filter may wait for more keys before it asks the server.
DEBOUNCE_TURNS = 4
_ALWAYS = _NEAR = 3
# A table is known as one with any number of rows.
_OF_A_TABLE = ("tr:visible", "[role=row]:visible")


class ListGone(NotChecked):
    """The way no longer leads to the list."""


class NoPager(NotChecked):
    pass


class Lists:
    def __init__(self, stepper: Stepper, notebook: Notebook) -> None:
        self._stepper, self._notebook = stepper, notebook
        # The header that was last asked for the rising order.
        self.rising = ""
        self._searched_in = ""
        self._searched_column: list[str] = []
        # The tracer that was last looked for. Of a list that is split into groups, its group is the one shown.
        self._sought = ""
        self._opened: Listing | None = None
        self._scrolling = Scrolling(stepper, notebook)
        # By a field's key, what it has offered when it was opened.
        self.options_seen: dict[str, list[str]] = {}
        # The last search only hid rows that were at hand, and asked the server nothing.
        self.has_searched_in_the_page = False
        # Its box is the frame's, and may be meant for the whole app.
        self.has_searched_in_the_frame = False
        # The last try to open it has failed.
        self.is_gone = False

    def route_here(self) -> str:
        return template_of(self._stepper.page.url, self._stepper.router_keys)

    @property
    def model(self) -> ListModel:
        if not (listing := self._notebook.things.listing):
            raise NotChecked("no list of these records was found")
        return listing

    @property
    def shown(self) -> Listing:
        """With no rows if the page has no such list."""
        model = self.model
        found = listings.list_like(self._stepper.page, model, self._sought)
        return found or Listing(component=model.component, selector=model.selector, rows=(), headers=model.columns)

    async def open(self, rows: int = 0, is_reloaded: bool = False) -> Listing:
        self._stepper.is_stale |= self._stepper.here != self.model.way
        self.is_gone = not await self._stepper.follow(self.model.way)
        if self.is_gone:
            raise ListGone("its list did not load")
        if not self.model.selector.endswith(_OF_A_TABLE):
            self._stepper.visit.expect_rows(self.model.selector)
        await self._stepper.until(lambda _: self.shown.rows, 6 if self.model.rows else 1)
        if self._stepper.went_softly and 2 * len(self.shown.rows) < self.model.rows and not is_reloaded:
            # The app's router has kept the last search or page.
            self._stepper.load_next_time()
            return await self.open(rows, is_reloaded=True)
        if self.shown.rows and not self.shown.selector.endswith(_OF_A_TABLE):
            self._stepper.visit.expect_rows(self.shown.selector)
        # Some apps remember the last filters, search and page.
        if len(self.shown.rows) < max(self.model.rows, 1) and (reset := resetter(self._stepper.page)):
            await self._stepper.press(reset, "read")
        if (
            (box := next(iter(recognise.search_boxes(self._stepper.page)), None))
            and box.value
            and box.text not in unquote_plus(self.model.way[0].value)
        ):
            await self.search("")
        if (around := await self.around()).has_first:
            await self.turn("first")
        elif self._stepper.went_softly and self.texts() == self._stepper.later_pages.get(self.model.key):
            # The router has kept the page, and the pager has no way back to the first.
            self._stepper.load_next_time()
            return await self.open(rows, is_reloaded=True)
        await self._scrolling.make_room(around, lambda: self.shown)
        self._learn_its_rows(around)
        if len(self.shown.rows) < rows:
            raise NotChecked(f"its list has fewer than {rows} rows")
        await self._notebook.picture_before()
        self._opened = self.shown
        return self.shown

    def _learn_its_rows(self, around: Surroundings) -> None:
        listing = self.shown
        is_narrowed = len(listing.rows) < self.model.rows and resetter(self._stepper.page)
        facts: dict[str, object] = {} if is_narrowed else {"rows": len(listing.rows)}
        if listing.rows[1:]:
            facts["can_be_reordered"] = around.draggable or bool(movers_in(self._stepper.page, listing.rows[-1]))
            facts["can_be_ticked"] = listing.can_be_ticked
        self._notebook.learn(listing=self.model.model_copy(update=facts))

    async def rows(self) -> Seen:
        return await self._notebook.read(Reading(what="rows", target=css(self.shown.selector)))

    async def column(self, column: int) -> Seen:
        return await self._notebook.read(Reading(what="column", target=css(self.shown.selector), column=column))

    async def cell(self, mark: str, column: int) -> Seen:
        return await self._notebook.read(Reading(what="column", target=css(self.css_of_row(mark), 0), column=column))

    async def row_read(self, mark: str) -> Seen:
        return await self._notebook.read(Reading(what="rows", target=css(self.css_of_row(mark))))

    def css_of_row(self, text: str) -> str:
        return f"{self.shown.selector}:has-text({json.dumps(text, ensure_ascii=False)})"

    async def caption(self, caption: Caption) -> Seen:
        return await self._notebook.read(Reading(what="caption", target=css(caption.css)))

    async def around(self) -> Surroundings:
        around = await self._stepper.around(self.shown)
        return around.but(has_next=True) if self.model.is_endless and self._scrolling.may_go_on(self.shown) else around

    async def scroll_on(self) -> bool:
        """Whether that has brought more rows. A list with a pager is not tried."""
        is_tried = self._scrolling.may_go_on(self.shown) and (self.model.is_endless or not self.model.pager)
        return is_tried and await self._scrolling.goes_on(self.shown)

    async def turn(self, page: str = "next") -> bool:
        if self.model.is_endless:
            return page == "next" and await self.scroll_on()
        before, was = self.texts(), self._stepper.page
        if await self.changed_by(self.action("turn_page", page)) is None:
            return False
        if _is_the_next_record(was, self._stepper.page):
            raise NoPager("what seemed to be its pager leads to another record or chapter")
        # The old rows may linger, or go before the new ones come.
        is_drawn = bool(self._stepper.latest.loaded) and not self._stepper.visit.routes_itself
        await self._stepper.until(lambda _: self.texts() not in ([], before), 1 if is_drawn else 2 * DEBOUNCE_TURNS)
        if page != "first" and self.texts() != before:
            self._stepper.later_pages[self.model.key] = self.texts()
        return True

    def action(self, kind: ActionKind, value: str = "") -> Action:
        """One that works the pager."""
        label = SCROLL_ON if self.model.is_endless else listings.name_of_next_page(self._stepper.page, self.shown)
        return Action(kind=kind, target=css(self.shown.selector), value=value, label=label, ours="read")

    async def changed_by(self, action: Action, control: Control | None = None) -> bool | None:
        """Whether the app reacted. None if the action did not land."""
        before, url, earlier = self.texts(), self._stepper.page.url, len(self._stepper.visit.late_replies)
        step = await self._stepper.do(action, control)
        if step.failure:
            return None
        # What the last action asked for late is no answer to this one.
        step = step.model_copy(update={"replies": step.replies[earlier:]})
        if not (step.loaded and step.page.lines):
            # A new address promises new rows, which may be asked for only a moment later.
            turns = 1 if has_asked_the_server(step) else DEBOUNCE_TURNS * (1 + (step.page.url != url))
            await self._stepper.until(lambda page: self.texts() != before and not page.spinners, turns)
        return self.texts() != before or self._stepper.page.url != url or has_asked_the_server(step)

    def search_box(self) -> Input | None:
        page = self._stepper.page
        # A label that stands in the box goes away once there is a text.
        used = [field for field in page.inputs if field.shown and field.value and field.css == self._searched_in]
        # Its column is often headed by the kind of record.
        by_name = [
            f for f in query_fields(self._stepper.page) if f.type == f.widget == "text" and is_word_for("name", f.key)
        ]
        general = [box for box in recognise.search_boxes(page) if not box.in_header or self.column_of(box) is None]
        of_columns = list(self.column_boxes().values())
        # A line below a header is surely this list's, and a box far above it may search the whole app.
        is_near = not any(box.in_header for box in of_columns) or any(box.remoteness <= _NEAR for box in general)
        boxes = [*used, *general * is_near, *by_name[:1], *of_columns]
        # One in the frame may search the whole app.
        return min(boxes, key=lambda box: box.in_chrome and box not in used, default=None)

    @property
    def has_left_its_search_behind(self) -> bool:
        """A box that narrows the rows at hand promises nothing of those that the server has sent since."""
        latest = self._stepper.latest
        return self.has_searched_in_the_page and any(
            r.first_party and (r.by_script or r.top_level) for r in latest.replies
        )

    def column_of(self, box: Input) -> int | None:
        return listings.column_for(self.last_shown.headers, box)

    @property
    def last_shown(self) -> Listing:
        """The search may be a page of its own."""
        return self.shown if self.shown.rows else self._opened or self.shown

    def column_boxes(self, any_column: bool = False) -> dict[int, Input]:
        """The lines that narrow the list by one column of text, the most telling column first."""
        listing = self.last_shown
        lines = [
            f
            for f in query_fields(self._stepper.page)
            if f.type in ("text", "search", "textarea") and f.widget == "text"
        ]
        named = {self.column_of(field): field for field in reversed(lines)}
        columns = range(len(listing.headers)) if any_column or not listing.rows else listings.text_columns(listing)
        return {at: named[at] for at in columns if at in named}

    async def unfold(self, concept: str) -> bool:
        button = unfolder(self._stepper.page, self.shown, concept)
        return bool(button and not (await self._stepper.press(button, "read")).failure)

    async def search(self, text: str) -> bool:
        """Whether the app reacted."""
        if not self.search_box() and (await self.unfold("search") or await self.unfold("filter")):
            await self._stepper.until(lambda _: self.search_box(), 2)
        elif self._has_a_search_nearer_than_the_frames() and await self.unfold("search"):
            await self._stepper.until(lambda _: not self._has_a_search_nearer_than_the_frames(), 2)
        if not (box := self.search_box()):
            raise NotChecked("its list has no search")
        self._searched_in, self.has_searched_in_the_frame = box.css, box.in_chrome
        await self._aim_at_the_names(box)
        typed = typing(box.css, f'"{box.name}"', text)
        # A box that moves its caret to the end when it gets the focus would keep its old text.
        focusing = (Action(kind="press", target=typed.target, value="End"),) * bool(box.value)
        if box.type == "textarea":
            await self._stepper.do(Action(kind="fill_form", parts=(*focusing, typed), ours="read"))
            return await self.apply(box)
        was = self.view()
        asked = await self.changed_by(Action(kind="fill_form", parts=(*focusing, typed, ENTER), ours="read"))
        has_asked_late = self._has_asked_late_for(text)
        has_gone_out = has_asked_late or has_asked_the_server(self._stepper.latest)
        has_reacted = await self._applied(box, was, bool(asked) or has_asked_late)
        has_gone_out |= has_asked_the_server(self._stepper.latest)
        self.has_searched_in_the_page = not has_gone_out and self._stepper.page.url == was[0]
        return has_reacted

    def _has_a_search_nearer_than_the_frames(self) -> bool:
        box, button = self.search_box(), unfolder(self._stepper.page, self.shown, "search")
        return bool(box and box.in_chrome and button and not button.in_chrome and is_word_for("search", button.name))

    async def _aim_at_the_names(self, box: Input) -> None:
        """A choice beside the box may say which column it searches."""
        listing = self.last_shown
        likeliest = [listing.headers[at] for at in listings.text_columns(listing)[:1] if at < len(listing.headers)]
        # On another page, another column may look the likeliest.
        names = self._searched_column = self._searched_column or likeliest
        for field in (f for f in self._stepper.page.inputs if f.form == box.form and f.shown and f.widget == "select"):
            is_of_columns = listings.column_named(listing.headers, field.text) is not None
            wanted = [option for option in field.options if listings.column_named(names, option) is not None]
            if is_of_columns and wanted and wanted[0] != field.text and not says("sort", field.key, field.label):
                await self._stepper.set_field(field, (wanted[0],), "read")

    async def choose(self, field: Input, option: str) -> bool:
        """Whether the app reacted."""
        was = self.view()
        step = await self._stepper.set_field(field, (option,) if option else (), "read")
        if field.widget in ("combobox", "text") and not any(
            f.key == field.key and option.casefold() in f.text.casefold() for f in step.page.inputs
        ):
            return False
        if not (has_asked_the_server(step) or button_that_applies(self._stepper.page, field)):
            is_narrowed = await self._stepper.until(lambda _: self.view() != was, DEBOUNCE_TURNS)
            if field.in_header and field.widget == "text" and not is_narrowed:
                step = await self._stepper.do(ENTER.model_copy(update={"target": css(field.css), "ours": "read"}))
        return await self._applied(field, was, has_asked_the_server(step) or self._has_asked_late_for(option))

    def _has_asked_late_for(self, text: str) -> bool:
        """A box that waits for more keys asks only after the step."""
        late = (r for r in self._stepper.visit.late_replies if r.first_party and r.by_script)
        return any(r.changes_nothing or (text and text.lower() in unquote_plus(r.url).lower()) for r in late)

    async def _applied(self, field: Input, was: tuple[str, list[str]], has_asked: bool) -> bool:
        """What the page has asked for may only be suggestions, or the options of another field."""
        is_new = self.view() != was or (has_asked and self._stepper.latest.loaded)
        return bool(is_new) or await self.apply(field) or has_asked

    async def apply(self, field: Input) -> bool:
        button = button_that_applies(self._stepper.page, field)
        target = button and await self._stepper.visit.locate(button)
        return bool(
            button
            and target
            and await self.changed_by(Action(kind="click", target=target, label=button.describe(), ours="read"), button)
        )

    async def find(self, mark: str, is_gone: bool = False) -> Row | None:
        """Ends on the page of the list that shows the record, freshly loaded.

        With `is_gone` it should not be there, and the view that shows our records is all that is looked at.
        """
        stepper, model = self._stepper, self.model
        if not (stepper.is_stale or stepper.page.modal) and self.route_here() == model.route and self.row(mark):
            return self.row(mark)
        if model.way_to_ours and await stepper.follow(model.way_to_ours):
            await stepper.until(lambda _: self.shown.rows, 3)
            if (row := await self.page_to(mark)) or is_gone:
                return row
        await self.open()
        if row := self.row(mark):
            self._notebook.learn(listing=self.model.model_copy(update={"found_first": model.found_first + 1}))
            return row
        if is_gone and model.found_first >= _ALWAYS:
            return None
        if row := await self._search_for_ours(mark) or await self.page_to(mark):
            self._notebook.learn(listing=self.model.model_copy(update={"found_first": 0}))
            return row
        if not model.ignores_search and (self.search_box() or unfolder(self._stepper.page, self.shown, "search")):
            with contextlib.suppress(NotChecked):
                return self.row(mark) if await self.search(mark) else None
        return None

    async def _search_for_ours(self, mark: str) -> Row | None:
        """Spares the pages of a long list. In vain, it ends on the first of them."""
        model, everything = self.model, self.texts()
        if model.way_to_ours or model.ignores_search or not (self.search_box() and (await self.around()).has_next):
            return None
        if not (await self.search(MARK_START) and self.texts() != everything):
            self._notebook.learn(listing=model.model_copy(update={"ignores_search": True}))
            return None
        way = self._stepper.here
        if row := await self.page_to(mark):
            self._notebook.learn(listing=model.model_copy(update={"way_to_ours": way}))
            return row
        await self.open()
        return None

    def row(self, mark: str) -> Row | None:
        self._sought = mark
        return listings.row_holding(self.shown, mark)

    async def page_to(self, mark: str) -> Row | None:
        if not ((around := await self.around()).has_next or (not self.row(mark) and await self.scroll_on())):
            return self.row(mark)
        stepper, first = self._stepper, self._stepper.here
        with stepper.recorded_as(self.action("find_row", mark)), contextlib.suppress(NoPager):
            # A new record is mostly the last.
            jumped = not self.row(mark) and around.last_page > 2 and first and await self.turn("last")
            if jumped and not (self.row(mark) or (await self.around()).has_next):
                await stepper.follow(first)
            # A feed has many pages, and is seldom where a form's records go.
            form, stalls = self._notebook.things.create, 0
            for _ in range(_PAGES_OF_A_GUESS if form and not (form.accepted or self.model.columns) else MAX_PAGES):
                if self.row(mark) or not (await self.around()).has_next:
                    break
                before = (await self.rows()).texts
                has_turned = await self.turn()
                # A faulty pager may show one page twice, and then go on.
                stalls = stalls + 1 if (await self.rows()).texts == before else 0
                if not has_turned or stalls > 1:
                    break
        stepper.here = ()
        return self.row(mark)

    def view(self) -> tuple[str, list[str]]:
        return self._stepper.page.url, self.texts()

    def texts(self) -> list[str]:
        return [row.text for row in self.shown.rows]


def _is_the_next_record(was: Page, now: Page) -> bool:
    """A page's number may stand in the address too, and then the heading keeps its words."""
    old, new = (urlsplit(page.url).path for page in (was, now))
    goes_on = new.startswith(re.sub(r"index\.\w+$", "", old)) or re.search(r"\bpage\W?\d", new)
    return not goes_on and re.sub(r"\d", "", was.heading) != re.sub(r"\d", "", now.heading)


def has_asked_the_server(step: Step) -> bool:
    return bool(step.loaded) or any(r.first_party and r.by_script and not r.wrote for r in step.replies)
