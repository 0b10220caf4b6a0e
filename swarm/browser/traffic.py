"""What a context's pages request and log, and waiting for them to finish."""

import asyncio
import re
import time
import weakref
from collections.abc import Callable
from dataclasses import dataclass

from playwright.async_api import BrowserContext, ConsoleMessage, Error, Page, Request, Response, WebError

from swarm.browser.owed import Owed
from swarm.browser.patience import Kind, Patience, kind_of
from swarm.gate.exchange import REFUSED_HEADER
from swarm.gate.intent import intent_of
from swarm.gate.lane import Lane
from swarm.gate.passage import PASSAGE_HEADER, Passage
from swarm.gate.polls import Polls
from swarm.records.events import now_ms
from swarm.records.steps import READ_METHODS, ConsoleError, Reply
from swarm.records.text import one_line, well_formed
from swarm.records.urls import host_of

# How long a request is waited for, by the app's clock.
PAGE_PATIENCE_SECONDS = 20.0
_WRITE_PATIENCE_SECONDS = 10.0
# A page that polls keeps the app's clock stopped at a tight cap, so real time bounds the wait too.
_BACKGROUND_WALL_SECONDS = 20.0
_SILENCE_SECONDS = 1.0
_BLOCKING = frozenset({"document", "script", "stylesheet"})
_NEVER_AWAITED = frozenset({"eventsource", "media", "ping", "websocket"})
_NO_NEW_PAGE = (204, 205, 301, 302, 303, 307, 308)
_MAX_COMPLAINT = 500
_MAX_KEPT = 500
_PLACEHOLDER = re.compile("%[sdifoOc]")
_URL_IN_STACK = re.compile(r"https?://[^\s)]+")


@dataclass
class _Pending:
    began: float
    began_wall: float
    at_ms: int
    at_gate: float
    kind: Kind


class Traffic:
    def __init__(self, context: BrowserContext, lane: Lane, is_ours: Callable[[Page | None], bool]) -> None:
        self._lane, self._is_ours = lane, is_ours
        self._pending: dict[Request, _Pending] = {}
        self._patience, self.owed = Patience(), Owed()
        self._polls = lane.polls = Polls()
        # Those that are under way and not waited for.
        self._unawaited: weakref.WeakKeyDictionary[Request, _Pending] = weakref.WeakKeyDictionary()
        self._answered: weakref.WeakSet[Request] = weakref.WeakSet()
        self._silent: set[str] = set()
        self._replies: list[tuple[Reply, Passage | None]] = []
        self._console: list[ConsoleError] = []
        self._masker = lane.gate.masker
        # Something that the page cannot do without has outlasted our patience.
        self.stalled = False
        self.authorizations: dict[str, str] = {}
        self.document_status = 0
        self.unstyled = self.lacks_script = False
        context.on("request", self._on_request)
        context.on("response", self._on_response)
        context.on("requestfinished", self._on_finished)
        context.on("requestfailed", self._on_failed)
        context.on("console", self._on_console)
        context.on("weberror", self._on_uncaught)

    def take(self) -> tuple[tuple[Reply, ...], tuple[ConsoleError, ...]]:
        """Everything since the last call."""
        taken = tuple(self._completed(*each) for each in self._replies[:_MAX_KEPT]), tuple(self._console[:_MAX_KEPT])
        self._replies, self._console = [], []
        self._patience.end_step()
        self._polls.end_step()
        return taken

    @property
    def untaken(self) -> list[Reply]:
        return [reply for reply, _ in self._replies]

    def _completed(self, reply: Reply, passage: Passage | None) -> Reply:
        if not (passage and passage.complaint):
            return reply
        return reply.model_copy(update={"complaint": one_line(self._masker.text(passage.complaint), _MAX_COMPLAINT)})

    async def note_download(self, url: str) -> None:
        """Playwright does not report the request of a link that has the `download` attribute. The gate knows."""
        lane = self._lane
        async for _ in lane.clock.ticks(_WRITE_PATIENCE_SECONDS, lambda: asyncio.sleep(0.02)):
            if url not in lane.carrying or url in dict(lane.answered):
                break
        if (status := dict(lane.answered).get(url)) and not any(reply.url == url for reply, _ in self._replies):
            reply = Reply(method="GET", url=url, asked_url=url, status=status, resource="download", at_ms=now_ms())
            self._replies.append((reply, None))

    def awaited(self) -> set[Request]:
        """The requests that are still worth waiting for."""
        for request in [request for request in self._pending if self._went_silent(request)]:
            del self._pending[request]
            self._silent.add(request.url)
        for request in [request for request in self._pending if self._outlasted(request)]:
            pending = self._pending.pop(request)
            if request.resource_type not in _BLOCKING:
                self._unawaited[request] = pending
                self._patience.outlasted(pending.kind)
            else:
                self._record(request, error="no answer in time")
                self.stalled = True
        return set(self._pending)

    def _went_silent(self, request: Request) -> bool:
        """Playwright never reports the end of some requests, such as a shared worker's script. The gate knows."""
        pending, now = self._pending[request], self._lane.clock.now()
        if request.is_navigation_request() or request.url in self._lane.carrying:
            pending.at_gate = now
        return now - pending.at_gate > _SILENCE_SECONDS

    def _outlasted(self, request: Request) -> bool:
        pending = self._pending[request]
        waited = self._lane.clock.now() - pending.began
        if request.resource_type in _BLOCKING:
            return waited > PAGE_PATIENCE_SECONDS
        reads = request.method in READ_METHODS
        patience = self._patience.seconds_for(pending.kind) if reads else _WRITE_PATIENCE_SECONDS
        return waited > patience or time.monotonic() - pending.began_wall > _BACKGROUND_WALL_SECONDS

    def _concerns_us(self, request: Request) -> bool:
        try:
            tab = request.frame.page
        except Error:
            # It is a service worker's, or the first of a new tab.
            tab = None
        return bool(host_of(request.url)) and self._is_ours(tab)

    def _on_request(self, request: Request) -> None:
        if not self._concerns_us(request) or request.resource_type in _NEVER_AWAITED or request.url in self._silent:
            return
        if request.resource_type in ("fetch", "xhr") and request.method == "GET":
            self.authorizations[host_of(request.url)] = request.headers.get("authorization", "")
        now, kind = self._lane.clock.now(), kind_of(request.url, _body(request))
        pending = _Pending(now, time.monotonic(), now_ms(), at_gate=now, kind=kind)
        by_script = request.resource_type in ("fetch", "xhr")
        if by_script and self._lane.gate.scope.allows(request.url):
            self.owed.asked(request)
        is_repeat = by_script and all(other.kind != kind for other in self._pending.values())
        if request.resource_type in _BLOCKING or self._patience.awaits(kind, is_repeat):
            self._pending[request] = pending
        else:
            self._unawaited[request] = pending

    def _on_response(self, response: Response) -> None:
        request, headers = response.request, response.headers
        self._answered.add(request)
        self.owed.ended(request, is_answered=True)
        if "event-stream" in headers.get("content-type", ""):
            self._pending.pop(request, None)
        replaces_page = response.status not in _NO_NEW_PAGE and "attachment" not in headers.get(
            "content-disposition", ""
        )
        if replaces_page and _is_top_level(request) and self._concerns_us(request):
            self.document_status = response.status
            self.unstyled = self.lacks_script = False
            self._lane.withheld = ""
            self.owed.leave_the_document()
            self._patience.expect_news()
            # The page that is being left may never report the end of its own requests.
            self._pending = {r: p for r, p in self._pending.items() if r.is_navigation_request()}
        self._record(request, response.status, headers=headers)

    def _on_finished(self, request: Request) -> None:
        self._silent.discard(request.url)
        if late := self._unawaited.pop(request, None):
            self._patience.ended(late.kind, self._lane.clock.now() - late.began)
        self._pending.pop(request, None)

    def _on_failed(self, request: Request) -> None:
        self.owed.ended(request, is_answered=False)
        # An answer whose body the page never reads is aborted when the page is left.
        if request not in self._answered:
            self._record(request, error=request.failure or "failed")
        self._pending.pop(request, None)

    def _record(
        self, request: Request, status: int = 0, error: str = "", headers: dict[str, str] | None = None
    ) -> None:
        if not self._concerns_us(request):
            return
        first = request
        while first.redirected_from:
            first = first.redirected_from
        pending, headers = self._pending.get(request), headers or {}
        number = headers.get(PASSAGE_HEADER, "")
        passage = self._lane.passages.get(int(number)) if number.isdecimal() else None
        # The gate knows better: Chromium does not show us a body that has a file in it.
        intent = passage.intent if passage else intent_of(request.method, request.url, request.headers, _body(request))
        is_beacon = request.resource_type == "ping" and not intent.marks
        if intent.kind == "write" and not is_beacon:
            self._patience.expect_news()
        reply = Reply(
            method=request.method,
            url=request.url,
            status=status,
            error=error,
            resource=request.resource_type,
            first_party=self._lane.gate.scope.allows(request.url),
            top_level=_is_top_level(request),
            asked_url=first.url,
            refused=headers.get(REFUSED_HEADER, ""),
            retry_after="retry-after" in headers,
            marks=intent.marks,
            changes_nothing=request.method not in READ_METHODS and (intent.kind != "write" or is_beacon),
            operation=intent.operation,
            at_ms=pending.at_ms if pending else now_ms(),
        )
        self._replies.append((reply, passage))
        withheld = reply.refused or status == 429 or (status >= 400 and not reply.first_party)
        if withheld or (error and "ABORTED" not in error):
            self.unstyled |= reply.resource == "stylesheet" and "font" not in reply.url
            self.lacks_script |= reply.resource == "script"

    def _on_console(self, message: ConsoleMessage) -> None:
        if message.type == "error" and self._is_ours(message.page):
            self._log(_formatted(message), message.location.get("url", ""), uncaught=False)

    def _on_uncaught(self, uncaught: WebError) -> None:
        if not self._is_ours(uncaught.page):
            return
        error = uncaught.error
        top_frame = _URL_IN_STACK.search((error.stack or "").partition("\n    at ")[2])
        text = f"{error.name}: {error.message}" if error.name else error.message
        self._log(text, re.sub(r"(:\d+)+$", "", top_frame[0]) if top_frame else "", uncaught=True)

    def _log(self, text: str, source: str, uncaught: bool) -> None:
        # Masked now: a check rewrites the text into a cause, in which a secret would not be recognised.
        text = well_formed(self._masker.text(text)[:2000])
        first_party = not host_of(source) or self._lane.gate.scope.allows(source)
        self._console.append(ConsoleError(text=text, uncaught=uncaught, source=source, first_party=first_party))


def _body(request: Request) -> bytes:
    return b"" if request.method in READ_METHODS else request.post_data_buffer or b""


def _formatted(message: ConsoleMessage) -> str:
    """What the console would show: Playwright leaves `%s` and the like unexpanded."""
    if len(message.args) < 2 or not _PLACEHOLDER.search(str(message.args[0])):
        return message.text
    template, *values = map(str, message.args)

    def fill(placeholder: re.Match[str]) -> str:
        value = values.pop(0) if values else placeholder[0]
        return "" if placeholder[0] == "%c" else value

    return " ".join([_PLACEHOLDER.sub(fill, template), *values])


def _is_top_level(request: Request) -> bool:
    if not request.is_navigation_request():
        return False
    try:
        return request.frame.parent_frame is None
    except Error:
        # The first request of a new tab comes before its frame exists.
        return True
