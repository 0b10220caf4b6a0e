"""Carries out the coordinator's orders on a desktop app, through its debugging port."""

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass
from typing import Any

import playwright.async_api as pw

from swarm.browser.attach import running_page, visit_on
from swarm.browser.chromium import Chromium
from swarm.browser.visit import Visit, VisitOver
from swarm.checks.registry import all_checks
from swarm.gate.lane import Gate
from swarm.gate.scope import production_pattern
from swarm.records.actions import goto
from swarm.records.base import CouldNotAudit
from swarm.records.events import Noted
from swarm.records.persona import Conditions
from swarm.records.run import ExploreOrder, Order, Result
from swarm.records.secrets import Credentials
from swarm.records.surfaces import Survey
from swarm.records.urls import is_document
from swarm.rounds.detect import READ_ONLY_NATIVE
from swarm.rounds.worker import Worker

_RENEW_SECONDS = 5.0
_GOING_BACK_SECONDS = 1.5
# The window keeps its size and has no touch screen, and its login is the user's.
_NOT_ON_A_DESKTOP = ("touch_target_min", "no_horizontal_overflow", "auth_isolation")
_LIMITS = (
    "The gate held the window's own HTTP requests. It could not hold the app's main process, its WebSockets, its "
    "service workers or its disk. Replays began from a reload, with the app's stored data as it was."
)
_ONLY_CHROMIUM = (
    "Only apps that are built on Chromium, as Electron's are, can be audited; not Tauri, Qt, GTK, Flutter, "
    "React Native, Swift or WinUI. For a web app, use --target web."
)


@dataclass(frozen=True, kw_only=True)
class _Window(Chromium):
    """Every visit is to the one window, from a fresh document."""

    address: str

    @contextlib.asynccontextmanager
    async def visit(
        self, session: str, conditions: Conditions, is_over: Callable[[], bool], state: Any = None
    ) -> AsyncIterator[Visit]:
        async with (
            running_page(self.playwright, self.address) as tab,
            visit_on(tab, self.gate, session, is_over) as visit,
        ):
            # Between two hash routes, going there would not load the app anew.
            await visit.do(goto("about:blank"))
            yield visit


class NativeWorker(Worker):
    _window: _Window | None = None

    async def warm_up(self) -> None:
        pass

    async def _perform(self, order: Order, is_over: Callable[[], bool]) -> Result:
        async with self._turn(order.session, is_over) as has_turn:
            if not has_turn:
                return Result(lost="the window was in use until its time was up")
            window = self._window = self._window or await self._attach(order.survey)
            share = order.seconds / len(window.gate.run.personas) if isinstance(order, ExploreOrder) else order.seconds
            ends_at = time.monotonic() + share
            try:
                result = await self._work(window, order, lambda: is_over() or time.monotonic() > ends_at)
            finally:
                await self._go_back(window, order.session)
        if order.survey:
            return result
        self._emit(Noted(kind="not_checked", text=_LIMITS))
        invariants = tuple(name for name in all_checks() if name not in _NOT_ON_A_DESKTOP)
        survey = Survey(surfaces=("native",), invariants=invariants, window=window.gate.run.url)
        # The personas enter one after another.
        entry_seconds = result.entry_seconds * len(window.gate.run.personas)
        return result.model_copy(update={"survey": survey, "entry_seconds": entry_seconds})

    async def _attach(self, survey: Survey | None) -> _Window:
        run = self._gate.run
        if run.settings.read_only:
            raise CouldNotAudit(READ_ONLY_NATIVE)
        playwright = self._playwright = self._playwright or await pw.async_playwright().start()
        try:
            async with running_page(playwright, run.url) as tab:
                start, browser = survey.window if survey else tab.url, tab.context.browser
        except CouldNotAudit as error:
            raise CouldNotAudit(f"{error} {_ONLY_CHROMIUM}") from None
        if not (is_document(start) and browser):
            raise CouldNotAudit(f"The window at {run.url} shows {start[:100]}, which is no app. Open the app in it.")
        if pattern := production_pattern(start, run.settings):
            raise CouldNotAudit(f"The app's window matches the production pattern '{pattern}' in prod_url_patterns.")
        # The app's own login stands. With a saved state, personas keep off the account and never log out.
        credentials = Credentials(storage_state={"cookies": []}, secrets=run.credentials.secrets)
        gate = Gate(run.model_copy(update={"url": start, "credentials": credentials}), self._gate.limiter, self._emit)
        return _Window(playwright, browser, gate, address=run.url)

    async def _go_back(self, window: _Window, session: str) -> None:
        """Leaves the window where the user had it."""
        with contextlib.suppress(CouldNotAudit, VisitOver, pw.Error):
            async with running_page(window.playwright, window.address) as tab:
                if tab.url != (start := window.gate.run.url):
                    give_up = time.monotonic() + _GOING_BACK_SECONDS
                    async with visit_on(tab, window.gate, session, lambda: time.monotonic() > give_up) as visit:
                        await visit.do(goto(start))

    @contextlib.asynccontextmanager
    async def _turn(self, session: str, is_over: Callable[[], bool]) -> AsyncIterator[bool]:
        """Sessions take turns at the window, whichever actors they are in. The limiter's holds lapse unless renewed."""
        limiter, window = self._gate.limiter, f"window {self._gate.run.url}"
        holder, granted, done = f"{self._gate.run.id} {session}", asyncio.Event(), asyncio.Event()

        async def keep() -> None:
            try:
                while not done.is_set():
                    await limiter.hold(window, holder)
                    granted.set()
                    with contextlib.suppress(TimeoutError):
                        await asyncio.wait_for(done.wait(), _RENEW_SECONDS)
            finally:
                limiter.let_go(window, holder)

        keeping = asyncio.create_task(keep())
        try:
            while not (granted.is_set() or keeping.done() or is_over()):
                await asyncio.sleep(0.05)
            yield granted.is_set() and not is_over()
        finally:
            done.set()
