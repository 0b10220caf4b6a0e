"""An adapter's hold on one widget: it acts, reads, waits, and keeps the record of what it did."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

import playwright.async_api as pw

from swarm.browser.act import perform
from swarm.browser.observe import resolve
from swarm.browser.scripts import HELPERS
from swarm.records.actions import INTO_FRAME, Action, ActionKind, Locator
from swarm.records.content import Input

Value = tuple[str, ...]
T = TypeVar("T")
_POLL_SECONDS, _FADING_SECONDS = 0.08, 0.6
_LONGEST_LOAD_SECONDS = 6


class Widget:
    def __init__(
        self,
        tab: pw.Page,
        field: Input,
        may_choose: Callable[[str], bool],
        is_loading: Callable[[], bool],
        searched_in_vain: set[str],
    ) -> None:
        """`may_choose` is the guard's word on an option. `is_loading`: the page awaits an answer from the app."""
        self.tab, self.field, self.may_choose, self._is_loading = tab, field, may_choose, is_loading
        # By route and key, the fields in which the visit has found no choice at all.
        self.searched_in_vain = searched_in_vain
        self.taken: list[Action] = []
        # Why it could not be set.
        self.problem = ""

    @property
    def locator(self) -> pw.Locator:
        return self.find(self.field.css)

    def find(self, css: str) -> pw.Locator:
        return resolve(self.tab, Locator.of_css(self._beside_the_field(css)))

    async def follow_a_move(self) -> None:
        """A field with no name is known by its place, which an earlier answer may have shifted."""
        is_by_place = ":nth-of-type" in self.field.css and INTO_FRAME not in self.field.css
        if is_by_place and (css := await self.tab.evaluate(f"{HELPERS}.cssOfRef", self.field.ref)):
            self.field = self.field.model_copy(update={"css": css})

    def _beside_the_field(self, css: str) -> str:
        """In the frame that it is in."""
        frame, into, _ = self.field.css.rpartition(INTO_FRAME)
        return frame + into + css.rpartition(INTO_FRAME)[2]

    async def do(
        self, kind: ActionKind, css: str = "", nth: int | None = None, told: bool = True, **more: object
    ) -> None:
        target = Locator.of_css(self._beside_the_field(css), nth) if css else None
        label = f'"{self.field.name}"' if told else ""
        action = Action.model_validate({"kind": kind, "target": target, "label": label} | more)
        await perform(self.tab, action)
        self.taken.append(action)

    async def press(self, key: str) -> None:
        await self.do("press", told=False, value=key)

    async def value(self) -> Value:
        return tuple(await self.locator.evaluate_all(f"all => {HELPERS}.read(all, ['field'])"))

    async def ask(self, helper: str, *arguments: object) -> Any:
        """Calls a function of `popups.js` with the field's element."""
        return await self.locator.evaluate_all(f"([field], given) => {HELPERS}.{helper}(field, ...given)", [*arguments])

    # A locator takes several calls, and makes Playwright load its own script, so the cheap question comes first.
    async def is_shown(self) -> bool:
        is_sure = await self.tab.evaluate(f"{HELPERS}.isSurelyShown", self.field.css)
        return bool(is_sure) or await self.locator.first.is_visible()

    async def can_be_worked(self) -> bool:
        """It is still drawn and enabled, however small its input is."""
        drawn = "all => all.some(each => !each.matches(':disabled') && each.parentElement?.checkVisibility() !== false)"
        return bool(await self.find(self.field.surface or self.field.css).evaluate_all(drawn))

    async def is_under_a_dialog(self) -> bool:
        return bool(await self.tab.evaluate(f"Boolean({HELPERS}.backdrop())") and await self.ask("isUnderADialog"))

    async def place_among(self, css: str, helper: str, *arguments: object) -> int | None:
        """Which match of `css` the helper picks. The last is -1, which holds when the page behind has more."""
        script = f"(all, [field, ...given]) => [{HELPERS}.{helper}(all, field, ...given), all.length]"

        async def picked() -> list[int]:
            place, count = await self.find(css).evaluate_all(script, [self.field.ref, *arguments])
            return [] if place < 0 else [-1 if place == count - 1 else int(place)]

        return next(iter(await self.until(picked, _FADING_SECONDS)), None)

    async def until(self, look: Callable[[], Awaitable[T]], seconds: float) -> T:
        """The first true answer, or the last one. Time in which the app is being asked does not count."""
        began = quiet_since = time.monotonic()
        while not (seen := await look()):
            now = time.monotonic()
            if self._is_loading() and now - began < _LONGEST_LOAD_SECONDS:
                quiet_since = now
            if now - quiet_since >= seconds:
                break
            await asyncio.sleep(_POLL_SECONDS)
        return seen

    def give_up(self, problem: str) -> None:
        self.problem = problem
