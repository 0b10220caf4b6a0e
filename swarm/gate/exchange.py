"""One request's way through the gate: scope, cache, slot, server, log."""

import asyncio
import contextlib
import time
import uuid
from collections.abc import Iterable
from typing import Any, Literal

import h11
import httpcore

from swarm.gate import upstream
from swarm.gate.cache import MAX_ASSET_BYTES, Asset, Headers, by_name
from swarm.gate.downstream import CHUNK_BYTES, Downstream
from swarm.gate.faults import BROKEN_ANSWER, INJECTED, is_from_script
from swarm.gate.intent import MESSAGE, Intent, intent_of
from swarm.gate.lane import Lane
from swarm.gate.passage import PASSAGE_HEADER, Passage
from swarm.gate.polls import MAX_POLL_BYTES, Answer, Poll, Polls
from swarm.gate.scope import is_navigation
from swarm.gate.slots import ARRIVAL_SECONDS, LEASE_SECONDS, Claim, LimiterLost
from swarm.records.events import RequestLogged, now_ms
from swarm.records.steps import READ_METHODS
from swarm.records.text import words
from swarm.records.tokens import tokens_in_headers
from swarm.records.urls import guards_against_forgery, host_of, names_an_action

REFUSED_HEADER = "x-swarm-refused"
_NEVER_FORWARDED = {b"keep-alive", b"proxy-connection", b"proxy-authorization", b"alt-svc"}
_PER_CONNECTION = {b"connection", b"transfer-encoding", REFUSED_HEADER.encode(), PASSAGE_HEADER.encode()}
_FRAME_HEAD_BYTES = 6
_MAX_BODY_READ = 1024 * 1024
_SLOW_3G_LATENCY_SECONDS = 0.4
_SLOW_3G_BYTES_PER_SECOND = 50_000


class Exchange:
    def __init__(self, lane: Lane, browser: Downstream, request: h11.Request) -> None:
        self._lane, self._gate, self._browser = lane, lane.gate, browser
        self._method = request.method.decode()
        self._raw_headers: Headers = list(request.headers.raw_items())
        self._headers = by_name(self._raw_headers)
        target = request.target.decode("latin-1")
        if browser.tunnel:
            default_port = ":443" if browser.tunnel.startswith("https") else ":80"
            target = browser.tunnel.removesuffix(default_port) + target
        self.url = target
        self._passage: Passage | None = None
        self._poll: Poll | None = None
        # What the gate tells the browser's driver, on the answer.
        self._remarks: Headers = []
        self._queued_ms = 0
        self._granted_at = 0.0
        self._sent_ms: int | None = None
        self._arrival_timer: asyncio.TimerHandle | None = None

    def _prepare(self, intent: Intent) -> None:
        lane, run = self._lane, self._gate.run
        on_app = self._gate.scope.allows(self.url) and lane.login_paths is None
        writes = on_app and intent.kind == "write"
        self._claim = Claim(uuid.uuid4().hex, host_of(self.url), run.settings.rps_cap, run.id, lane.session, writes)
        self._double = lane.double if writes else None
        # One answer is lost; what the app does next goes through.
        spared = lane.fault == "drop" and (lane.faulted or not writes)
        self._fault = lane.fault if on_app and is_from_script(self._headers) and not spared else None
        is_page = is_navigation(self._headers)
        acts = (is_page or is_from_script(self._headers)) and (
            intent.deletes
            or any(names_an_action(f"/{words(verb)}") for verb in intent.verbs)
            or (is_page and guards_against_forgery(self.url))
        )
        self._may_change = on_app and (intent.kind in ("write", "lookup") or (intent.kind == "read" and acts))
        if self._method not in READ_METHODS or intent.is_graphql or self._may_change:
            self._passage = Passage(intent, is_page)
            self._remarks = [(PASSAGE_HEADER.encode(), b"%d" % lane.keep(self._passage))]

    async def run(self, pools: dict[str, httpcore.AsyncConnectionPool]) -> None:
        # A body of no type is left to stream. A browser gives one to every form and text.
        body = await self._browser.look_ahead(_MAX_BODY_READ) if "content-type" in self._headers else b""
        intent = intent_of(self._method, self.url, self._headers, body)
        self._prepare(intent)
        if reason := self._lane.refusal(intent, self._headers):
            await self._refuse(reason)
        elif self._method == "GET" and (asset := self._gate.cache.get(self.url, self._headers)):
            self._log("cached", 200)
            await self._browser.answer(200, asset.headers, asset.body)
        elif self._fault in ("offline", "server_error"):
            await self._fail()
        elif self._lane.polls:
            await self._forward_unless_polled(self._lane.polls, intent, body, pools)
        else:
            await self._forward(pools)

    async def _forward_unless_polled(
        self, polls: Polls, intent: Intent, body: bytes, pools: dict[str, httpcore.AsyncConnectionPool]
    ) -> None:
        if self._may_change or is_navigation(self._headers):
            # A poll may be answered while this is on its way, so it is outdated twice.
            polls.outdate()
            try:
                await self._forward(pools)
            finally:
                polls.outdate()
        elif intent.kind != "read" or self._fault or not is_from_script(self._headers):
            await self._forward(pools)
        else:
            self._poll = polls.asked_for(self._method, self.url, self._headers, body)
            if answer := await self._poll.recent_answer():
                await self._answer_again(answer)
            else:
                with self._poll.being_asked():
                    await self._forward(pools)

    async def _answer_again(self, answer: Answer) -> None:
        self._log("cached", answer.status)
        if self._passage:
            self._passage.answered(answer.status, by_name(answer.headers))
            self._passage.read(answer.body)
        await self._browser.answer(answer.status, answer.headers + self._remarks, answer.body)

    async def _refuse(self, reason: str) -> None:
        # A 204 leaves the browser on the page where it was.
        status = 204 if is_navigation(self._headers) else 403
        self._log("refused", reason=reason)
        await self._browser.answer(
            status, [(REFUSED_HEADER.encode(), reason.encode()), (b"cache-control", b"no-store"), *self._remarks]
        )

    async def _fail(self) -> None:
        self._lane.faulted = True
        self._log("unsent", reason=INJECTED)
        if self._fault == "server_error":
            headers = [(REFUSED_HEADER.encode(), INJECTED.encode()), (b"content-type", b"application/json")]
            await self._browser.answer(503, headers + self._remarks, b'{"error": "Service unavailable"}')
        else:
            await self._browser.skip_body()
            self._break_off()

    def _break_off(self) -> None:
        self._browser.writer.write(BROKEN_ANSWER)
        raise ConnectionAbortedError(INJECTED)

    async def _forward(self, pools: dict[str, httpcore.AsyncConnectionPool]) -> None:
        if self._lane.slow:
            await asyncio.sleep(_SLOW_3G_LATENCY_SECONDS)
        try:
            await self._take_slot()
            response = await self._send(pools)
        except upstream.FAILURES as error:
            reason = upstream.why_failed(error)
            self._lane.failures[self._claim.host] = reason
            self._end_without_answer(reason)
            raise ConnectionAbortedError(reason) from error
        except BaseException as error:
            self._lane.limiter_lost |= isinstance(error, LimiterLost)
            self._end_without_answer("abandoned")
            raise
        try:
            named = by_name(response.headers)
            self._give_back(upstream.pause_asked(response.status, named))
            self._log("sent", response.status, answer_headers=response.headers)
            self._lane.answered.append((self.url, response.status))
            if self._passage:
                self._passage.answered(response.status, named)
            if self._double:
                await self._double.hold(self._method, self.url, response.status, named.get("location", ""))
            if self._fault:
                self._lane.faulted = True
                self._break_off()
            if response.status == 101:
                await self._pipe(response)
            else:
                await self._relay(response, named)
        except upstream.FAILURES as error:
            raise ConnectionAbortedError(upstream.why_failed(error)) from error
        finally:
            await response.aclose()

    async def _take_slot(self) -> None:
        asked_at = time.monotonic()
        double = self._double
        if double and double.slots and double.slots[0].host == self._claim.host:
            self._claim, self._granted_at = double.slots.pop(), double.asked_at
            return
        with self._lane.clock.stopped():
            await self._gate.limiter.acquire(self._claim)
        self._granted_at = time.monotonic()
        self._queued_ms = round((self._granted_at - asked_at) * 1000)

    async def _send(self, pools: dict[str, httpcore.AsyncConnectionPool]) -> httpcore.Response:
        scheme, _, rest = self.url.partition("://")
        authority, _, path = rest.partition("/")
        origin = f"{scheme}://{authority}"
        if origin not in pools:
            pools[origin] = upstream.new_pool(self.url, self._gate.verifies(self.url))
        has_body = "content-length" in self._headers or "transfer-encoding" in self._headers
        if not has_body:
            await self._browser.skip_body()
        server = httpcore.URL(origin)
        headers = [(name, value) for name, value in self._raw_headers if name.lower() not in _NEVER_FORWARDED]
        if self._passage and "gzip" in self._headers.get("accept-encoding", ""):
            # The gate reads this answer, so it asks for an encoding that it can undo.
            headers = [(name, b"gzip" if name.lower() == b"accept-encoding" else value) for name, value in headers]
        request = httpcore.Request(
            self._method,
            # Built from its parts, so that the path goes out exactly as the browser wrote it.
            httpcore.URL(scheme=server.scheme, host=server.host, port=server.port, target=f"/{path}".encode("latin-1")),
            headers=self._gate.outgoing_headers(self.url, headers),
            content=self._browser.body() if has_body else None,
            extensions={"timeout": {"connect": upstream.CONNECT_SECONDS}, "trace": self._on_progress},
        )
        return await pools[origin].handle_async_request(request)

    async def _on_progress(self, event: str, info: dict[str, Any]) -> None:
        if event != "http11.send_request_headers.started" or info["request"].method == b"CONNECT":
            return
        if time.monotonic() - self._granted_at > LEASE_SECONDS - ARRIVAL_SECONDS - 1:
            raise httpcore.ConnectTimeout("the slot's lease ran out before the request could be written")
        self._sent_ms = now_ms()
        if self._passage and self._may_change:
            self._lane.on_change(self._passage)
        self._arrival_timer = asyncio.get_running_loop().call_later(ARRIVAL_SECONDS, self._give_back)

    def _give_back(self, pause: float = 0) -> None:
        timer, self._arrival_timer = self._arrival_timer, None
        if timer:
            timer.cancel()
        if timer or pause:
            self._gate.limiter.release(self._claim, True, pause)

    def _end_without_answer(self, reason: str) -> None:
        if self._sent_ms is None:
            # A failed attempt to connect rests its slot too, so that a server that is down is not hammered.
            self._gate.limiter.release(self._claim, bool(self._granted_at), 0)
        elif reason != "abandoned":
            # The server hung up, so it has had the request. When we hang up it may not have read it yet,
            # and the arrival timer stands.
            self._give_back()
        self._log("unsent" if self._sent_ms is None else "sent", reason=reason)

    async def _relay(self, response: httpcore.Response, named: dict[str, str]) -> None:
        dropped = _NEVER_FORWARDED | _PER_CONNECTION
        if "transfer-encoding" in named:
            dropped |= {b"content-length"}
        headers = [(name, value) for name, value in response.headers if name.lower() not in dropped]
        keep = (
            self._gate.sharing(self.url, self._headers, named)
            if (self._method, response.status) == ("GET", 200)
            else None
        )
        poll = self._poll if response.status in (200, 204, 304) else None
        kept = bytearray()

        def store() -> None:
            if keep:
                self._gate.cache.put(self.url, self._headers, Asset(headers, bytes(kept)), keep, self._lane.address)

        reason = response.extensions.get("reason_phrase", b"")
        await self._browser.send(
            h11.Response(status_code=response.status, headers=headers + self._remarks, reason=reason)
        )
        async for chunk in response.aiter_stream():
            if self._lane.slow and not keep:
                await asyncio.sleep(len(chunk) / _SLOW_3G_BYTES_PER_SECOND)
            if (keep or poll) and len(kept) + len(chunk) <= (MAX_ASSET_BYTES if keep else MAX_POLL_BYTES):
                kept += chunk
                # Before the last bytes go out: the browser may hang up the moment that it has them.
                if str(len(kept)) == named.get("content-length"):
                    store()
            else:
                keep = poll = None
            if self._double and "json" in named.get("content-type", ""):
                self._double.read(self._method, self.url, chunk)
            if self._passage:
                self._passage.read(chunk)
            await self._browser.send(h11.Data(data=chunk))
        store()
        if poll:
            poll.answered(Answer(response.status, headers, bytes(kept)), self._granted_at)
        await self._browser.send(h11.EndOfMessage())

    async def _pipe(self, response: httpcore.Response) -> None:
        await self._browser.send(h11.InformationalResponse(status_code=101, headers=response.headers))
        server: httpcore.AsyncNetworkStream = response.extensions["network_stream"]

        async def to_server() -> None:
            with contextlib.suppress(OSError, *upstream.FAILURES):
                while data := await self._browser.reader.read(CHUNK_BYTES):
                    if not _only_keeps_alive(data) and self._holds_message():
                        # A message cannot be answered in the app's place, so the socket ends here.
                        self._browser.writer.close()
                        return
                    if self._lane.polls and not _only_keeps_alive(data):
                        self._lane.polls.outdate()
                    await server.write(data)

        sending = asyncio.create_task(to_server())
        try:
            while data := await server.read(CHUNK_BYTES):
                self._browser.writer.write(data)
                await self._browser.writer.drain()
        finally:
            sending.cancel()

    def _holds_message(self) -> bool:
        objection = self._lane.objection
        return bool(objection and objection(Intent(MESSAGE, self.url, "write"), {}))

    def _log(
        self,
        outcome: Literal["sent", "cached", "refused", "unsent"],
        status: int | None = None,
        reason: str = "",
        answer_headers: Iterable[tuple[bytes, bytes]] = (),
    ) -> None:
        tokens = tokens_in_headers((*self._raw_headers, *answer_headers))
        self._gate.masker.learn(tokens)
        self._gate.log(
            RequestLogged(
                at_ms=self._sent_ms or now_ms(),
                session=self._lane.session,
                method=self._method,
                url=self.url[:2000],
                host=self._claim.host,
                outcome=outcome,
                login_tokens=tokens,
                status=status,
                reason=reason,
                queued_ms=self._queued_ms,
                server_ms=now_ms() - self._sent_ms if self._sent_ms else 0,
            )
        )


def _only_keeps_alive(data: bytes) -> bool:
    """It is one WebSocket frame: a control frame, or a message of a few characters."""
    length = data[1] & 0x7F if len(data) > 1 else -1
    return len(data) == _FRAME_HEAD_BYTES + length and (bool(data[0] & 0x08) or length <= len("ping"))
