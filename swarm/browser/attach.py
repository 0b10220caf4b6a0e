"""A visit on the page of a Chromium that is already running, and that stays open afterwards.

Such a browser was not started behind the gate. The page's requests are paused through its debugging port and
carried through a lane instead. WebSockets and service workers cannot be paused, and pass the gate by.
"""

import contextlib
from collections.abc import AsyncIterator, Callable

import playwright.async_api as pw

from swarm.browser.relay import Relay
from swarm.browser.scripts import HELPERS, INIT_SCRIPT
from swarm.browser.visit import Visit, VisitOver
from swarm.browser.vitals import Vitals
from swarm.gate.lane import Gate, Lane
from swarm.gate.serving import open_lane
from swarm.records.base import CouldNotAudit
from swarm.records.persona import Conditions, Device
from swarm.records.text import one_line

_CONNECT_MS = 15_000
_NOT_AN_APP = ("devtools:", "chrome-extension:")
_STATUS = "performance.getEntriesByType('navigation')[0]?.responseStatus ?? 0"


@contextlib.asynccontextmanager
async def running_page(playwright: pw.Playwright, address: str) -> AsyncIterator[pw.Page]:
    """The page that the browser at a debugging address shows. Raises CouldNotAudit when there is none."""
    try:
        browser = await playwright.chromium.connect_over_cdp(address, no_defaults=True, timeout=_CONNECT_MS)
    except pw.Error as error:
        reason = one_line(error.message.partition("\n")[0].rpartition("connect_over_cdp: ")[2], 160)
        raise CouldNotAudit(
            f"Cannot attach to {address}: {reason}. Start the browser or app with --remote-debugging-port."
        ) from None
    try:
        tabs = [tab for tab in browser.contexts[0].pages if not tab.url.startswith(_NOT_AN_APP)]
        if not tabs:
            raise CouldNotAudit(f"The browser at {address} has no window. Open one.")
        yield min(tabs, key=lambda tab: tab.url.startswith(("about:", "chrome:")))
    finally:
        # For a browser that we did not start, this only hangs up.
        await browser.close()


@contextlib.asynccontextmanager
async def visit_on(tab: pw.Page, gate: Gate, session: str, is_over: Callable[[], bool]) -> AsyncIterator[Visit]:
    """`tab` comes from `running_page`, and is neither reloaded nor resized. The visit's end hangs up on its browser."""
    async with open_lane(gate, session) as lane, _AttachedVisit(tab, lane).under_way(is_over) as visit:
        yield visit


class _AttachedVisit(Visit):
    def __init__(self, tab: pw.Page, lane: Lane) -> None:
        super().__init__(tab.context, lane, Conditions(), Vitals())
        self._tab = tab
        self._relay = Relay(lane)
        self._were_open = set(tab.context.pages)

    async def open(self) -> None:
        # With no listener at all, Playwright would dismiss the dialogs of the browser's other tabs.
        self.context.on("dialog", lambda dialog: self._answer(dialog) if dialog.page is self._tab else None)
        await self._adopt(self._tab)
        width, height, status = await self._tab.evaluate(f"[innerWidth, innerHeight, {_STATUS}]")
        self.conditions = Conditions(device=Device(width=width, height=height))
        self._traffic.document_status = status
        await self._observe()

    async def close(self, reason: str) -> None:
        self.ended = self.ended or reason
        await self._relay.close()
        if browser := self.context.browser:
            await browser.close()

    async def _adopt(self, tab: pw.Page) -> None:
        await super()._adopt(tab)
        await self._relay.take_over(self._devtools)
        await tab.add_init_script(INIT_SCRIPT)
        for frame in tab.frames:
            with contextlib.suppress(pw.Error):
                await frame.evaluate(f"void ({HELPERS} ?? {INIT_SCRIPT})")

    def _is_ours(self, tab: pw.Page | None) -> bool:
        return tab is self._tab

    async def _keep_one_tab(self, follow: bool) -> bool:
        """Only tabs that this one opened are followed or closed, and the browser's own are left as they are."""
        before = self._tab
        opened = [tab for tab in self.context.pages if tab not in self._were_open and await tab.opener() is before]
        showing_app = [tab for tab in opened if not self.lane.gate.scope.off_limits(tab.url)]
        if follow and showing_app:
            await self._adopt(showing_app[-1])
        elif before.is_closed():
            raise VisitOver("the window was closed")
        for tab in opened:
            if tab is not self._tab:
                await tab.close()
        return self._tab is not before
