"""Works the links and buttons in one row of a list. Only a row of ours is acted on."""

from swarm.appmodel.owning import is_its_row
from swarm.lab.lists import Lists
from swarm.lab.notebook import Notebook
from swarm.lab.stepper import NotChecked, Purpose, Stepper, css
from swarm.lexicon import says
from swarm.records.actions import Action, Locator
from swarm.records.claims import Reading
from swarm.records.content import Link, Row
from swarm.records.steps import Control, Step
from swarm.records.urls import host_of, record_path, short_url


class NotItsRow(NotChecked):
    def __init__(self) -> None:
        super().__init__("the row that names its record may be another record's")


class RowControls:
    def __init__(self, stepper: Stepper, notebook: Notebook, lists: Lists) -> None:
        self._stepper, self._notebook, self._lists = stepper, notebook, lists

    async def _target(self, row: Row, mark: str, wanted: str) -> Locator | None:
        """Names a control of the row, or its link to an address, by the row's words."""
        listing = self._lists.shown
        number = self._stepper.page.listings.index(listing)
        path = await self._stepper.visit.reader.ask("pathInRow", number, listing.rows.index(row), wanted)
        if path is None:
            return None
        target = css(self._lists.css_of_row(mark) + path, 0)
        # The row's words may run together otherwise in the markup, and each try would wait for it in vain.
        return target if await self._stepper.visit.reader.read(Reading(what="count", target=target)) != ("0",) else None

    def is_own(self, row: Row, mark: str) -> bool:
        return is_its_row(self._notebook.things, self._stepper.page, self._lists.shown, row, mark)

    async def press(self, row: Row, mark: str, control: Control, purpose: Purpose) -> Step:
        if purpose != "read" and not self.is_own(row, mark):
            raise NotItsRow
        return await self._stepper.press(control, purpose, await self._target(row, mark, control.ref))

    async def follow(self, row: Row, mark: str, link: Link, purpose: Purpose) -> bool:
        """The link need not be in view."""
        if purpose != "read" and not self.is_own(row, mark):
            raise NotItsRow
        target = await self._target(row, mark, link.href)
        action = Action(kind="follow", target=target, label=f'"{link.name}"', ours=purpose)
        return bool(target) and not (await self._stepper.do(action)).failure

    async def open(self, row: Row, name: str) -> bool:
        scope = self._stepper.visit.lane.gate.scope
        links = [
            c
            for c in self._stepper.page.controls_in(row)
            if not (c.is_field or says("delete", c.name, c.hints, short_url(c.href)))
            # A record's name may lead to the address that it holds.
            and not (host_of(c.href) and scope.off_limits(c.href))
        ]
        named = [c for c in links if name.lower() in c.name.lower() and len(c.name) < len(row.text) + 9]
        viewing = [
            c
            for c in links
            if says("view", c.name if len(c.name) < 16 else "", c.hints, short_url(c.href))
            and (c.href or not says("menu", c.name))
        ]
        own = [
            c
            for c in links
            if record_path(c.href)
            and sum(link.href == c.href for link in self._stepper.page.links if link.row is not None) < 3
        ]
        if control := next(iter(named or viewing or own[:1] * (not self._is_clickable(row))), None):
            return not (await self.press(row, name, control, "read")).failure
        target = css(f"{self._lists.css_of_row(name)} >> text={name[:40]}", 0)
        action = Action(kind="click", target=target, label=f'the row of "{name}"', ours="read")
        return not (await self._stepper.do(action, Control(ref="", role="row", name=name))).failure

    def _is_clickable(self, row: Row) -> bool:
        return any(control.tag in ("tr", "td") for control in self._stepper.page.controls_in(row))

    def tick_of(self, mark: str) -> Action:
        box = css(f"{self._lists.css_of_row(mark)} :is(input[type=checkbox],[role=checkbox])", 0)
        return Action(kind="check", via="keyboard", target=box, label=f'the row of "{mark}"')
