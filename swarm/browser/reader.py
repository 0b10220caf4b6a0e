"""Questions to the page as it stands, which are no step."""

from collections.abc import Callable
from typing import Any

import playwright.async_api as pw

from swarm.browser.observe import resolve
from swarm.browser.scripts import HELPERS
from swarm.browser.traffic import Traffic
from swarm.records.actions import Locator
from swarm.records.claims import Reading
from swarm.records.content import Link, Served


class Reader:
    def __init__(self, live_tab: Callable[[], pw.Page], traffic: Traffic) -> None:
        """`live_tab` raises once the visit is over."""
        self._live_tab, self._traffic = live_tab, traffic

    async def measure(self, script: str) -> Any:
        """Runs a check's script, a function of the page helpers."""
        return await self._live_tab().evaluate(f"({script})({HELPERS})")

    async def ask(self, helper: str, *arguments: Any) -> Any:
        """Calls one of the page helpers."""
        return await self._live_tab().evaluate(f"given => {HELPERS}.{helper}(given)", list(arguments))

    async def served(self, url: str) -> Served | None:
        """Asks for a page of the tab's origin, and leaves the tab where it is."""
        try:
            found = await self.ask("served", url)
        except pw.Error:
            self._live_tab()
            return None
        finally:
            # The next step must not be blamed for this answer.
            self._traffic.take()
        return Served(**found) if found else None

    async def read(self, reading: Reading) -> tuple[str, ...]:
        found = resolve(self._live_tab(), reading.target)
        return tuple(
            await found.evaluate_all(f"(all, how) => {HELPERS}.read(all, how)", [reading.what, reading.column])
        )

    async def links_among(self, target: Locator) -> dict[str, Link]:
        found = await resolve(self._live_tab(), target).evaluate_all(f"all => {HELPERS}.linksAmong(all)")
        return {written: Link(**link) for written, link in found.items()}
