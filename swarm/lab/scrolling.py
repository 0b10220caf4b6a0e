"""Works a list that loads or draws more rows as it is scrolled."""

from collections.abc import Callable

from swarm.lab.notebook import Notebook
from swarm.lab.stepper import Stepper, css
from swarm.records.actions import SCROLL_ON, Action
from swarm.records.claims import Reading
from swarm.records.content import Listing, Surroundings

SMALLEST_BATCH = 10
_TURNS, _TURN_SECONDS = 3, 0.25
_TALL = Action(kind="heighten", value="3000", ours="read")


class Scrolling:
    def __init__(self, stepper: Stepper, notebook: Notebook) -> None:
        self._stepper, self._notebook = stepper, notebook
        # The list as it was when scrolling last brought nothing.
        self._at_its_end: list[str] = []

    async def make_room(self, around: Surroundings, shown: Callable[[], Listing]) -> None:
        """A list that draws only the rows in view may draw a whole page of them in a tall window."""
        stepper, model = self._stepper, self._notebook.things.listing
        is_due = model and (around.virtual if model.fills_the_window is None else model.fills_the_window)
        if not (model and is_due) or any(action.kind == _TALL.kind for action in stepper.plan):
            return
        here, drawn, size = stepper.here, len(shown().rows), stepper.visit.tab.viewport_size
        await stepper.do(_TALL)
        has_grown = await stepper.until(lambda _: len(shown().rows) > drawn, _TURNS * around.virtual)
        if model.fills_the_window is None:
            self._notebook.learn(listing=model.but(fills_the_window=has_grown))
            if size and not has_grown:
                await stepper.do(_TALL.but(value=str(size["height"])))
        stepper.here = here

    def may_go_on(self, listing: Listing) -> bool:
        model = self._notebook.things.listing
        is_long = len(listing.rows) >= SMALLEST_BATCH
        return bool(model and model.is_endless is not False) and is_long and _outline(listing) != self._at_its_end

    async def goes_on(self, listing: Listing) -> bool:
        """Scrolls to its last row. A list that draws only the rows in view has others then, and no more."""
        rows, model = Reading(what="rows", target=css(listing.selector)), self._notebook.things.listing
        visit, before = self._stepper.visit, await self._stepper.visit.reader.read(rows)
        await self._stepper.do(Action(kind="turn_page", target=rows.target, value="next", label=SCROLL_ON, ours="read"))
        async for _ in visit.looks(pause=_TURN_SECONDS, pauses=_TURNS):
            if (now := await visit.reader.read(rows)) != before:
                break
        has_grown = len(now) > len(before) and now[0] == before[0]
        self._at_its_end = [] if has_grown else _outline(listing)
        if model and not model.is_endless:
            self._notebook.learn(listing=model.but(is_endless=has_grown, pager=model.pager or has_grown))
        return has_grown


def _outline(listing: Listing) -> list[str]:
    return [row.text for row in listing.rows]
