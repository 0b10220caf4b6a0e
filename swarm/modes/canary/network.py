"""Listens to a tab's requests, and hands the answers that the manifest asks for to the truth."""

import itertools
import json
from collections import deque

import playwright.async_api as pw

from swarm.gate.exchange import REFUSED_HEADER
from swarm.gate.scope import Scope
from swarm.modes.canary.answers import Asked, Moment, Truths
from swarm.modes.canary.values import MISSING
from swarm.records.steps import READ_METHODS

MAX_BODY_BYTES = 10 * 1024 * 1024
_BY_SCRIPT = ("fetch", "xhr")
_RECENT_ANSWERS = 2000


class Network:
    def __init__(self, tab: pw.Page, scope: Scope, truths: Truths) -> None:
        self._tab, self._scope, self._truths = tab, scope, truths
        self._order = itertools.count()
        self.step = self.load = 0
        # The step, method and URL of the latest answers of any kind.
        self.answered: deque[tuple[int, str, str]] = deque(maxlen=_RECENT_ANSWERS)
        # Requests of the manifest's sources that have no answer yet, and those whose body is being read.
        self.unanswered: set[pw.Request] = set()
        self.unread: set[pw.Request] = set()
        # Why answers that the manifest asks for could not be used.
        self.missed: list[str] = []
        # What the gate kept the journey from doing. The page is then not as the app would have left it.
        self.refusal = ""
        self.document_status: int | None = None
        tab.on("request", self._on_request)
        tab.on("requestfailed", lambda request: self.unanswered.discard(request))
        tab.on("response", self._on_response)

    def _on_request(self, request: pw.Request) -> None:
        if request.resource_type in _BY_SCRIPT and self._truths.wanting(_asked(request)):
            self.unanswered.add(request)

    async def _on_response(self, response: pw.Response) -> None:
        request, headers = response.request, response.headers
        is_wanted = request in self.unanswered
        self.unanswered.discard(request)
        is_page = request.is_navigation_request() and request.frame is self._tab.main_frame
        what = f"{request.method} {request.url}"
        if reason := headers.get(REFUSED_HEADER):
            writes = request.resource_type in _BY_SCRIPT and request.method not in READ_METHODS
            if is_page or is_wanted or (writes and self._scope.allows(request.url)):
                self.refusal = self.refusal or f"{what} was not sent: {reason}"
            return
        self.answered.append((self.step, request.method, request.url))
        if is_page:
            self.document_status = response.status
            self.load += 1
            # The page that is being left may never report the end of its own requests.
            self.unanswered.clear()
        if (
            is_wanted
            and response.ok
            and response.status != 204
            and "event-stream" not in headers.get("content-type", "")
        ):
            self.unread.add(request)
            try:
                await self._read(response, Moment(next(self._order), self.step, self.load))
            except pw.Error:
                self.missed.append(f"The answer to {what} was gone before it could be read.")
            except (ValueError, RecursionError):
                if "json" in headers.get("content-type", ""):
                    self.missed.append(f"The answer to {what} is not valid JSON.")
            finally:
                self.unread.discard(request)

    async def _read(self, response: pw.Response, moment: Moment) -> None:
        body = await response.body()
        if len(body) > MAX_BODY_BYTES:
            self.missed.append(f"The answer from {response.url} is over the limit of {MAX_BODY_BYTES >> 20} MiB.")
        else:
            # JavaScript has no NaN in its JSON, and neither may the ledger.
            self._truths.take(_asked(response.request), json.loads(body, parse_constant=int), moment)


def _asked(request: pw.Request) -> Asked:
    try:
        body = json.loads(request.post_data_buffer or b"")
    except (ValueError, RecursionError):
        body = MISSING
    return Asked(request.method, request.url, body)
