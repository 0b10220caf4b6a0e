"""Takes an experiment's steps, keeps them for its exported test, and knows the way back to where it stands."""

import contextlib
import re
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from typing import Literal

from swarm.appmodel.listings import name_of_next_page
from swarm.appmodel.offers import closer_of_announcement
from swarm.appmodel.relations import days, shows
from swarm.appmodel.routes import is_the_same_page
from swarm.appmodel.tracers import AWKWARD
from swarm.browser.scripts import SKIP_TRANSITIONS
from swarm.explore.trail import as_it_went
from swarm.explore.walker import Walker
from swarm.lab.routine import Routine
from swarm.records.actions import Action, Locator, Plan, goto
from swarm.records.base import CouldNotAudit
from swarm.records.content import Input, Listing, Surroundings
from swarm.records.steps import Control, Page, Step
from swarm.records.text import MARK
from swarm.records.urls import is_document, route_of, short_url

Purpose = Literal["", "read", "save", "act", "delete"]
ENTER = Action(kind="press", value="Enter", label="it")
_SOFT_TRIES = 3
_ARRIVAL_TURNS = 10
_TURN_SECONDS = 0.25
# Any other four figures after "1 to 25" are a total.
_YEARS = range(2000, 2100)


class NotChecked(Exception):
    """The experiment cannot tell. The message says why."""


class NotYet(NotChecked):
    """It may well work a little later."""


class Disturbed(NotYet):
    """The data has changed meanwhile, so it may well work at once."""


class LoginLost(NotYet):
    """It was renewed, and the experiment is no longer where it stood."""


def css(selector: str, nth: int | None = None) -> Locator:
    return Locator.of_css(selector, nth)


def typing(selector: str, label: str, text: str) -> Action:
    return Action(kind="fill", target=css(selector), label=label, value=text)


class Stepper:
    def __init__(self, walker: Walker, on_step: Callable[[Step], Awaitable[None]] | None = None) -> None:
        self.walker, self.visit, self._on_step = walker, walker.visit, on_step
        self.plan: list[Action] = []
        # From a URL to the page as it is now. Empty when no such way is known.
        self.here: Plan = ()
        # Something was typed or written since the document came from the server.
        self.is_stale = True
        # Names the record whose form the last step has opened.
        self.form_at_hand = ""
        # The last step did, and may have had its effect all the same.
        self.has_failed = False
        self._records = True
        # How many more times the app's router may fail to follow before it is no longer asked.
        self.soft_tries = 0
        # The addresses so far that are no record's, each with the number of controls and fields there.
        self._places: dict[str, int] = {}
        # The routes that the app draws from memory, without asking the server.
        self._kept: set[str] = set()
        self._routine = Routine(self.visit)
        self._dialog_routes: set[str] = set()
        # A router would ask about unsaved input first, or still show another account.
        self._needs_a_load = False
        # The last way was gone through the app's router.
        self.went_softly = False
        # The query parameters that choose the page, as far as they are known.
        self.router_keys: tuple[str, ...] = ()
        # For each list, the rows of the page that it was last turned to.
        self.later_pages: dict[str, list[str]] = {}
        self._listed: set[str] = set()

    async def hurry(self) -> None:
        """For finding, where pace counts: what it finds is then proved the ordinary way."""
        self.soft_tries, self.visit.fills_quickly = _SOFT_TRIES, True
        await self.visit.context.add_init_script(SKIP_TRANSITIONS)

    @property
    def page(self) -> Page:
        return self.visit.page

    @property
    def latest(self) -> Step:
        """The last step that landed."""
        return self._routine.left_out_of(self.walker.judge.latest)

    def addresses_asked(self) -> list[str]:
        """By the last step and since: a line that waits for more keys asks only after it."""
        return [reply.url for reply in (*self.latest.replies, *self.visit.late_replies)]

    def marks_listed(self) -> set[str]:
        """The tracers in the rows of this page, and of those from which a step was taken."""
        rows = " ".join(row.text for listing in self.page.listings for row in listing.rows)
        return self._listed | set(MARK.findall(rows.lower()))

    def is_at(self, url: str) -> bool:
        return is_the_same_page(url, self.page.url, self.router_keys)

    async def do(self, action: Action, control: Control | None = None) -> Step:
        if action.target and not control and action.kind != "click":
            control = Control(ref="", role="element", name=action.label)
        self.form_at_hand, self._listed = "", self.marks_listed()
        step = await self.walker.step(action, control)
        self.has_failed = bool(step.failure)
        if self._on_step:
            await self._on_step(step)
        await self._routine.learn_from(step)
        step = self._routine.left_out_of(step)
        if not step.failure or step.replies:
            self._note(step)
        if extra := await self.walker.clear_the_way(step):
            self._note(extra)
            if extra.action.kind == "goto":
                raise LoginLost("the login was lost")
        return step

    async def press(self, control: Control, purpose: Purpose, target: Locator | None = None) -> Step:
        target = target or await self.visit.locate(control)
        action = Action(kind="click", target=target, label=control.describe(), ours=purpose)
        if not target:
            return Step(action=action, page=self.page, failure="it was gone before the action")
        return await self.do(action, control)

    async def set_field(self, field: Input, value: tuple[str, ...], purpose: Purpose) -> Step:
        action = await self.visit.fill([(field, value)])
        return await self.do(action.model_copy(update={"ours": purpose}))

    async def follow(self, way: Plan) -> bool:
        """Ends on a page that shows what the server holds now."""
        if self.here == way and not self.is_stale:
            return self.page.status < 400
        for action in way:
            if action.kind == "goto":
                self.went_softly = await self._go_softly(action)
                if self.went_softly:
                    await self.close_announcement()
                    continue
            is_reload = action.kind == "goto" and (self.is_stale or route_of(action.value) == route_of(self.page.url))
            if (await self.do(action.model_copy(update={"fresh": True}) if is_reload else action)).failure:
                return False
            if action.kind == "goto" and self.page.status >= 500:
                # Some apps fail now and then under several sessions. The failure has been reported.
                self.plan = self.plan[: -1 if self._records else None]
                await self.do(action)
            await self.until(lambda page: bool(page.lines) and not page.spinners)
            if action.kind == "goto":
                await self.close_announcement()
        return bool(way) and self.page.status < 400

    async def close_announcement(self) -> None:
        """A page may open behind news of a release, or a tour. Closing that is no part of the way to it."""
        here, url = self.here, self.page.url
        if len(here) != 1 or route_of(url) in self._dialog_routes or not (closer := closer_of_announcement(self.page)):
            return
        await self.press(closer, "read")
        await self.until(lambda page: not page.modal, 4)
        if self.is_at(url) and not self.page.modal:
            self.here = here
            return
        # The dialog was the page itself.
        self._dialog_routes.add(route_of(url))
        await self.do(goto(url).model_copy(update={"fresh": True}))

    async def begin_afresh(self) -> None:
        """Drops what the app has kept for this session. A login that was given whole cannot be made again."""
        credentials = self.visit.lane.gate.run.credentials
        if credentials.password or not credentials.given:
            self.walker.left_account = True
            await self.walker.enter()
            self.here = ()
            self.load_next_time()

    def load_next_time(self) -> None:
        self.is_stale = self._needs_a_load = True

    async def _go_softly(self, action: Action) -> bool:
        """Through the app's own router, if that then asks the server. A proof always loads the page."""
        page = self.page
        if not (self.soft_tries and self.visit.routes_itself) or page.modal or page.status != 200 or self._needs_a_load:
            return False
        if ("#" in action.value) != ("#" in page.url) or (self.is_stale and route_of(action.value) in self._kept):
            return False
        if self.is_at(action.value):
            # A router does nothing for the place that it is at.
            alike = (url for url in self._places if ("#" in url) == ("#" in page.url) and not self.is_at(url))
            elsewhere = min(alike, key=self._places.__getitem__, default=None)
            if not (elsewhere and await self._soft_step(goto(elsewhere))):
                return False
        step = await self._soft_step(action)
        if not step:
            return False
        if self.is_stale and not any(r.by_script and r.first_party and not r.wrote for r in step.replies):
            self._kept.add(route_of(action.value))
            return False
        self.is_stale = False
        await self.until(lambda now: bool(now.lines) and not now.spinners)
        return True

    async def _soft_step(self, action: Action) -> Step | None:
        # A new hash needs no help.
        before, self.visit.goes_softly = _texts(self.page), "#" not in action.value
        step = await self.do(action)
        # The old page may linger under the new address.
        has_moved = await self.until(lambda page: len(before - _texts(page)) > min(2, len(before) // 8), 3)
        if has_moved and not (step.failure or self.page.modal) and route_of(self.page.url) == route_of(action.value):
            return step
        self.soft_tries -= not has_moved
        self.is_stale = True
        return None

    async def until(self, is_there: Callable[[Page], object], turns: int = _ARRIVAL_TURNS) -> bool:
        """Gives a page that draws late a little more time."""
        url = self.page.url
        for turn in range(turns + 1):
            if not is_there(self.page):
                await self.visit.await_its_data()
            if is_there(self.page) or turn == turns:
                break
            await self.visit.wait(_TURN_SECONDS)
        if turn and is_there(self.page) and self._records:
            self.plan.append(Action(kind="wait", value=f"{min(turn * 0.4, 3):g}"))
        if self.page.url != url:
            self.here = (goto(self.page.url),)
        return bool(is_there(self.page))

    async def around(self, listing: Listing) -> Surroundings:
        if listing not in self.page.listings:
            return Surroundings()
        number, name = self.page.listings.index(listing), name_of_next_page(self.page, listing)
        around = Surroundings(**await self.visit.reader.ask("aroundList", number, name))
        return around.but(captions=tuple(each for each in around.captions if _may_count(each.text)))

    async def until_it_shows(self, text: str, turns: int) -> bool:
        return await self.until(
            lambda page: shows([page.heading, *page.lines, *(field.text for field in page.inputs)], [text]), turns
        )

    @contextlib.contextmanager
    def recorded_as(self, action: Action) -> Iterator[None]:
        """The steps inside depend on today's data, and `action` does the same on any day."""
        recorded, self._records = self._records, False
        try:
            yield
        finally:
            self._records = recorded
            self.plan.append(action)

    @contextlib.contextmanager
    def sending_only(self, tracer: str) -> Iterator[None]:
        """A form that does not send what was typed gives some order, such as to move the record that it is about."""
        self.walker.tracer = tracer
        try:
            yield
        finally:
            self.walker.tracer = ""

    @contextlib.contextmanager
    def sparing_what_is_above(self, url: str) -> Iterator[None]:
        """A button on a record's page may delete the project that its list, at `url`, belongs to."""
        parts = [part for part in re.split("[/#]", short_url(url).partition("?")[0]) if part]
        self.walker.spared = tuple(parts[:-1])
        try:
            yield
        finally:
            self.walker.spared = ()

    @contextlib.asynccontextmanager
    async def as_another_account(self, switch: Action) -> AsyncIterator[None]:
        await self.visit.jar.keep_copy()
        # What the app holds in memory is one account's.
        soft_tries, self.soft_tries = self.soft_tries, 0
        try:
            await self._switch(switch)
            yield
        finally:
            await self.visit.jar.restore_copy()
            self.walker.left_account, self.is_stale = False, True
            self.soft_tries, self._needs_a_load = soft_tries, True

    async def _switch(self, switch: Action) -> None:
        try:
            await self.do(switch)
        except CouldNotAudit as problem:
            raise NotChecked(f"the other account could not log in. {problem}") from None
        self.is_stale = True

    def _note(self, step: Step) -> None:
        url, loaded = step.page.url, step.loaded
        moved = url != step.url_before and step.action.kind != "goto"
        if self._records:
            self.plan.append(as_it_went(step).model_copy(update={"led_to": url if moved else ""}))
        if step.action.kind == "goto" and route_of(url) == route_of(step.action.value) and ":id" not in route_of(url):
            self._places[step.action.value] = len(step.page.controls) + len(step.page.inputs)
        is_typed = step.action.kind == "fill_form" and step.action.ours == "save"
        self._needs_a_load = is_typed or (self._needs_a_load and not (loaded or moved or step.wrote))
        if loaded:
            self.is_stale = loaded.method != "GET"
        elif step.wrote or step.action.ours in ("save", "act", "delete"):
            self.is_stale = True
        if loaded and loaded.method != "GET":
            self.here = ()
        elif step.action.kind == "goto":
            self.here = (goto(step.action.value),)
        elif (moved or loaded or step.wrote) and is_document(url):
            self.here = (goto(url),)
        elif self.here and not step.action.only_waits:
            self.here = (*self.here, step.action)


def _may_count(caption: str) -> bool:
    """The figures of a date do not, nor those in the name of a record of ours."""
    is_a_date = re.search(r"\d{4}-\d\d-\d\d", caption) or any(year in _YEARS for year, *_ in days(caption))
    return not (is_a_date or AWKWARD in caption)


def _texts(page: Page) -> set[str]:
    """A form's labels may be the headers of its list, so its fields count too."""
    return {*page.content, *(text for field in page.inputs for text in (field.text, field.css))}
