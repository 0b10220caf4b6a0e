"""One fresh browser context behind its own lane: act, wait until the page is still, and record the step."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from typing import Self

import playwright.async_api as pw

from swarm.browser.act import perform
from swarm.browser.hints import with_hints
from swarm.browser.jar import Jar
from swarm.browser.observe import Observer
from swarm.browser.reader import Reader
from swarm.browser.screenshot import take_screenshot
from swarm.browser.scripts import HELPERS, INIT_SCRIPT
from swarm.browser.site_name import SiteName
from swarm.browser.traffic import PAGE_PATIENCE_SECONDS, Traffic
from swarm.browser.vitals import Vitals
from swarm.browser.widgets import Entry, set_value
from swarm.browser.widgets.choices import offered_by
from swarm.browser.widgets.handle import Widget
from swarm.browser.widgets.quick import set_leading_fields
from swarm.gate.lane import Lane
from swarm.records.actions import Action, Locator, Plan
from swarm.records.content import Input
from swarm.records.persona import Conditions
from swarm.records.steps import Control, Page, Reply, Step
from swarm.records.text import first_line, one_line
from swarm.records.urls import host_of, is_web_url, origin_of, route_of

# A call into the page that takes this long by the app's clock means that the page is stuck.
HANG_SECONDS = PAGE_PATIENCE_SECONDS + 5
_POLL_SECONDS, _BACKDROP_SECONDS = 0.02, 0.2
_SPINNER_POLL_SECONDS = 0.6
_SLOW_DATA_SECONDS = 12.0
_STILL_MS = 120
_STILL_LIMIT_MS = 700
# For a page that never went still the last time, as one with a ticker does not.
_RESTLESS_LIMIT_MS = 250
_SETTLE_TURNS = 6
_GO_SOFTLY = "url => { history.pushState(null, '', url); dispatchEvent(new PopStateEvent('popstate')) }"


class VisitOver(Exception):
    """The context is gone: its time ran out, its page hung or it crashed. It says nothing of the app."""


class Visit:
    _tab: pw.Page

    def __init__(self, context: pw.BrowserContext, lane: Lane, conditions: Conditions, vitals: Vitals) -> None:
        self.context, self.lane, self.conditions, self.vitals = context, lane, conditions, vitals
        self.page = Page(url="about:blank")
        self.ended = ""
        # The way through the login form, without the password.
        self.login_steps: list[Action] = []
        # The login's button led into the app, and nothing asked for the password.
        self.came_in_as_a_guest = False
        # Decides a `confirm` or `prompt` from its text.
        self.accepts_dialog: Callable[[str], bool] = lambda _: True
        # Whether an option of this text may be chosen in a widget.
        self.may_choose: Callable[[str], bool] = lambda _: True
        # The fields that the last `fill` could not set, each with the reason.
        self.unset: dict[str, str] = {}
        self._traffic = Traffic(context, lane, self._is_ours)
        self._observer = Observer(lane.gate.scope)
        self._site_name = SiteName()
        self._dialogs: list[str] = []
        self._filled: Plan = ()
        # The app changes its route with no new document.
        self.routes_itself = False
        # The next `goto` is handed to the app's own router, which spares loading the whole app again.
        self.goes_softly = False
        # Native fields are set from within the page. What that finds is proved with real input.
        self.fills_quickly = False
        self._downloaded = self._restless = False
        self._searched_in_vain: set[str] = set()
        self._alive_at = lane.clock.now()
        self.jar = Jar(context, lambda: self._tab)
        self.reader = Reader(lambda: self.tab, self._traffic)

    @contextlib.asynccontextmanager
    async def under_way(self, is_over: Callable[[], bool]) -> AsyncIterator[Self]:
        watchdog = None
        try:
            # Playwright never answers `new_page` if the context is closed meanwhile, so the watch starts after it.
            await self.open()
            watchdog = asyncio.create_task(self.watch(is_over))
            yield self
        except pw.Error as error:
            raise VisitOver(self.ended or first_line(error.message, 200)) from error
        finally:
            if watchdog:
                watchdog.cancel()
            await self.close("the visit ended")

    @property
    def tab(self) -> pw.Page:
        self.still_alive()
        return self._tab

    @property
    def _address(self) -> str:
        """The tab may have moved on from the last page that could be read."""
        return next((tab.url for tab in reversed(self.context.pages) if self._is_ours(tab)), self.page.url)

    @property
    def late_replies(self) -> list[Reply]:
        """Those that have come since the last step."""
        return self._traffic.untaken

    async def open(self) -> None:
        run = self.lane.gate.run
        await self.context.add_init_script(INIT_SCRIPT)
        if cookies := run.credentials.cookies:
            origin = origin_of(run.url)
            await self.context.add_cookies([{"name": n, "value": v, "url": origin} for n, v in cookies.items()])
        self.context.on("dialog", self._answer)
        await self._adopt(await self.context.new_page())

    async def close(self, reason: str) -> None:
        self.ended = self.ended or reason
        with contextlib.suppress(pw.Error):
            await self.context.close()

    async def watch(self, is_over: Callable[[], bool]) -> None:
        """Calls into a busy page ignore timeouts and cannot be cancelled; closing the context frees them."""
        while not is_over():
            if self.lane.clock.now() - self._alive_at > HANG_SECONDS:
                await self.close(f"the page at {self._address} stopped responding")
                return
            self._traffic.awaited()
            if self._traffic.stalled:
                # Until a navigation ends, calls into the page wait with it.
                self._traffic.stalled = False
                stopping = asyncio.create_task(self._stop_loading())
                await asyncio.wait({stopping}, timeout=1)
            await asyncio.sleep(0.1)
        await self.close("time is up")

    async def locate(self, control: Control) -> Locator | None:
        self.still_alive()
        try:
            return await self._observer.locate(self._tab, control.ref)
        except (pw.Error, KeyError):
            self.still_alive()
            return None

    async def find(self, locator: Locator, patience: float = 0) -> Control | None:
        """The control that `locator` names on the page as it is now."""
        async for _ in self.looks(patience):
            with contextlib.suppress(pw.Error):
                ref = await self._observer.identify(self._tab, locator)
                if control := ref and self.page.control(ref):
                    return control
        return None

    def look_for_gestures(self) -> None:
        self._observer.finds_gestures = True

    def expect_rows(self, selector: str) -> None:
        """On this route, what the selector finds is a list from now on, even if it is a single card."""
        self._observer.known_rows[route_of(self.page.url)] = selector

    def looks(self, seconds: float = 0, pause: float = 0.1, pauses: int = 0) -> AsyncIterator[None]:
        """The page as it is, and as it is after each pause."""
        return self.lane.clock.ticks(seconds, lambda: self.wait(pause), pauses)

    async def wait(self, seconds: float) -> None:
        """Gives the page more time, and looks again."""
        await asyncio.sleep(seconds)
        await self._settle(_STILL_MS)
        await self._observe()

    async def await_its_data(self) -> bool:
        """Whether the page has got all that an experiment's last look has asked for, however slow the app is."""
        owed = self._traffic.owed
        if owed.is_coming:
            async for _ in self.lane.clock.ticks(_SLOW_DATA_SECONDS, lambda: asyncio.sleep(0.1)):
                self.still_alive()
                if not owed.is_coming:
                    break
            else:
                owed.stop_waiting()
            await self.wait(0)
        return not owed.is_missing

    async def do(self, action: Action, control: Control | None = None) -> Step:
        self._traffic.owed.begin_action(waits_for_data=action.ours == "read" and action.kind != "goto")
        if action.kind == "double_click":
            return await self._do_twice(action, control)
        self.lane.fault, self.lane.faulted = action.fault, False
        try:
            step = await self._do(action, control)
        finally:
            self.lane.fault = None
        harmless = action.model_copy(update={"fault": None})
        return step if self.lane.faulted or not action.fault else step.model_copy(update={"action": harmless})

    async def fill(self, entries: Iterable[Entry]) -> Action:
        """Sets the fields. The action that it returns is recorded by `do`, and performed again only by a replay."""
        parts: list[Action] = []
        self.unset = {}
        route = route_of(self.tab.url.partition("#")[0])
        left = list(entries)
        is_quick = self.fills_quickly and len(left) > 1
        # A key may have sent the form, and the next page may have fields of the same names.
        while left and route_of(self.tab.url.partition("#")[0]) == route:
            if is_quick and (done := await set_leading_fields(self.tab, left)):
                parts, left = parts + done, left[len(done) :]
                continue
            field_, value = left.pop(0)
            widget = self._widget(field_)
            if parts:
                await widget.follow_a_move()
            await set_value(widget, value)
            parts += widget.taken
            if widget.problem:
                self.unset[field_.name] = widget.problem
        self._filled = tuple(parts)
        return Action(kind="fill_form", parts=self._filled, ours="save")

    async def options_of(self, field_: Input) -> list[str]:
        """Opens a library's list, and shuts it again."""
        self.still_alive()
        return await offered_by(self._widget(field_))

    def _widget(self, field_: Input) -> Widget:
        return Widget(self._tab, field_, self.may_choose, lambda: bool(self._traffic.awaited()), self._searched_in_vain)

    async def take_in(self, follow: bool) -> Step:
        """Records what followed from a call made on `tab`. With `follow`, a tab that it opened is adopted."""
        return await self._do(Action(kind="wait", value="0"), None, follow)

    async def _do_twice(self, action: Action, control: Control | None) -> Step:
        async with self.lane.double_submit(self._tab.url) as double:
            if not double:
                return Step(action=action, page=self.page, failure="the cap leaves no room for two requests at once")
            step = await self._do(action, control)
        return step.model_copy(update={"receipts": tuple(double.receipts)})

    async def _do(self, action: Action, control: Control | None, follow: bool = False) -> Step:
        self.still_alive()
        url_before = self._tab.url
        failure = await self._perform(action)
        if self.lane.double:
            self.lane.double.clicked.set()
        settled = await self._settle(_STILL_MS // 3 if action.kind == "fill" else _STILL_MS)
        # A tab that a page opens unasked, as an advert does, must not take the session with it.
        if new_tab := await self._keep_one_tab(follow=follow or action.target is not None):
            settled = await self._settle(_STILL_MS)
        await self._observe()
        if control and self.page.controls and all(each.covered for each in self.page.controls):
            # A dialog comes only once its backdrop has faded in.
            await self.wait(_BACKDROP_SECONDS)
        if control and control.downloads and not failure:
            await self._traffic.note_download(control.href)
        replies, console = self._traffic.take()
        self.routes_itself |= route_of(self.page.url) != route_of(url_before) and not any(r.top_level for r in replies)
        if self.page.came_empty and self.page.controls and not self.routes_itself:
            self.routes_itself = await self._has_a_router()
        # A login page works without the back end.
        self.vitals.note(() if self.page.password_fields else replies)
        dialogs, downloaded = tuple(self._dialogs[:10]), self._downloaded
        self._dialogs, self._downloaded = [], False
        return Step(
            action=action,
            control=control,
            url_before=url_before,
            page=self.page,
            failure=failure,
            settled=settled,
            replies=replies,
            console=console,
            dialogs=dialogs,
            downloaded=downloaded,
            new_tab=new_tab,
        )

    async def screenshot(self, element: str = "") -> bytes | None:
        self.still_alive()
        try:
            return await take_screenshot(self._tab, element, self.lane.gate.run.credentials.secrets)
        except pw.Error:
            self.still_alive()
            return None

    async def credentials_for(self, url: str) -> dict[str, str]:
        """The headers with which this context would be known at `url`."""
        cookie = "; ".join(f"{cookie['name']}={cookie['value']}" for cookie in await self.context.cookies(url))
        headers = {"Cookie": cookie, "Authorization": self._traffic.authorizations.get(host_of(url), "")}
        return {name: value for name, value in headers.items() if value and value.isascii()}

    def still_alive(self) -> None:
        if self.ended:
            raise VisitOver(self.ended)
        self._alive_at = self.lane.clock.now()

    @contextlib.contextmanager
    def resting(self) -> Iterator[None]:
        """While nothing is asked of the page, it must not be taken for hung."""

        async def reassure() -> None:
            while not self.ended:
                self.still_alive()
                await asyncio.sleep(1)

        reassuring = asyncio.create_task(reassure())
        try:
            yield
        finally:
            reassuring.cancel()

    async def _perform(self, action: Action) -> str:
        filled, self._filled = self._filled, ()
        if action.kind == "fill_form" and action.parts == filled:
            return ""
        is_soft, self.goes_softly = self.goes_softly and action.kind == "goto", False
        try:
            if is_soft:
                await self._tab.evaluate(_GO_SOFTLY, action.value)
                return ""
            if action.kind == "wait_for_loading":
                async for _ in self.looks(float(action.value), _SPINNER_POLL_SECONDS):
                    if not self.page.spinners:
                        break
            await perform(self._tab, action)
        except pw.Error as error:
            self.still_alive()
            return "" if "Download is starting" in error.message else first_line(error.message, 200)
        return ""

    async def _settle(self, still_ms: int) -> bool:
        """Waits for the requests under way and then for a still DOM, a few times over, so tickers end too."""
        for _ in range(_SETTLE_TURNS):
            waiting = self._traffic.awaited()
            while waiting := waiting & self._traffic.awaited():
                self.still_alive()
                await asyncio.sleep(_POLL_SECONDS)
            self.still_alive()
            try:
                limit_ms = _RESTLESS_LIMIT_MS if self._restless else _STILL_LIMIT_MS
                self._restless = await self._tab.evaluate(f"{HELPERS}?.quiet({still_ms}, {limit_ms})") is False
            except pw.Error:
                if self._tab.is_closed():
                    await self._keep_one_tab(follow=True)
                continue
            if not self._traffic.awaited():
                return True
        # Polling goes on for ever, and does not make a page unfinished.
        return all(request.resource_type in ("fetch", "xhr") for request in self._traffic.awaited())

    async def _has_a_router(self) -> bool:
        try:
            window = await self._devtools.send("Runtime.evaluate", {"expression": "window"})
            found = await self._devtools.send(
                "DOMDebugger.getEventListeners", {"objectId": window["result"]["objectId"]}
            )
        except (pw.Error, KeyError):
            return False
        return any(listener["type"] == "popstate" for listener in found["listeners"])

    async def _stop_loading(self) -> None:
        with contextlib.suppress(pw.Error):
            await self._devtools.send("Page.stopLoading")

    async def _observe(self) -> None:
        for last_try in (False, False, True):
            self.still_alive()
            try:
                scanned = await self._observer.scan(self._tab)
                break
            except pw.Error:
                # A late redirect replaced the document in the middle of the scan.
                if last_try:
                    raise
                await self._settle(_STILL_MS)
        traffic, url = self._traffic, self._tab.url
        self.page = Page(
            url=url,
            status=traffic.document_status if is_web_url(url) else 200 * self.lane.gate.scope.is_target(url),
            unstyled=traffic.unstyled,
            lacks_script=traffic.lacks_script,
            withheld=self.lane.withheld,
            **scanned,
        )
        self.page = with_hints(self._site_name.left_out_of(self.page), self.lane.gate.run.settings.hints)

    async def _keep_one_tab(self, follow: bool) -> bool:
        """With `follow`, the newest that shows the app. Returns whether that is another one now."""
        before, scope = self._tab, self.lane.gate.scope
        showing_app = [tab for tab in self.context.pages if not scope.off_limits(tab.url)]
        if follow and showing_app and showing_app[-1] is not before:
            await self._adopt(showing_app[-1])
        elif before.is_closed():
            self.still_alive()
            await self._adopt(await self.context.new_page())
        for tab in self.context.pages:
            if tab is not self._tab:
                await tab.close()
        return self._tab is not before

    async def _adopt(self, tab: pw.Page) -> None:
        self._tab = tab
        tab.on("crash", lambda _: self.close(f"the tab crashed at {tab.url}"))
        tab.on("download", self._note_download)
        self._devtools = await self.context.new_cdp_session(tab)
        if self.conditions.network == "cpu_4x":
            await self._devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})

    def _is_ours(self, tab: pw.Page | None) -> bool:
        """Whether what a tab requests and logs is part of this visit."""
        return True

    def _note_download(self, _: pw.Download) -> None:
        self._downloaded = True

    async def _answer(self, dialog: pw.Dialog) -> None:
        accept = dialog.type in ("alert", "beforeunload") or self.accepts_dialog(dialog.message)
        self._dialogs.append(f'{"accept" if accept else "dismiss"} {dialog.type} "{one_line(dialog.message, 120)}"')
        with contextlib.suppress(pw.Error):
            await (dialog.accept(dialog.default_value or "sample") if accept else dialog.dismiss())
