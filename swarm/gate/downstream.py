"""The browser's side of one connection to the gate."""

import asyncio
import socket
import ssl
from collections.abc import AsyncIterator, Awaitable, Callable

import h11

from swarm.gate.cache import Headers

CHUNK_BYTES = 64 * 1024
_MAX_HEAD_BYTES = 1024 * 1024
_TLS_HANDSHAKE = b"\x16"


class Downstream(asyncio.StreamReaderProtocol):
    writer: asyncio.StreamWriter

    def __init__(self, serve: Callable[["Downstream"], Awaitable[None]]) -> None:
        self.reader = asyncio.StreamReader()
        self.hung_up: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        # `scheme://host:port` once the browser has asked for a tunnel.
        self.tunnel = ""
        self._ahead = b""
        self._http = h11.Connection(h11.SERVER, _MAX_HEAD_BYTES)

        async def connected(_: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
            self.writer = writer
            await serve(self)

        super().__init__(self.reader, connected)

    def eof_received(self) -> bool:
        super().eof_received()
        return False

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        if not self.hung_up.done():
            self.hung_up.set_result(None)

    async def next_request(self, tls: ssl.SSLContext) -> h11.Request | None:
        """The next request, from inside the tunnel if one is asked for; None when there will be no more."""
        if self._http.our_state is h11.DONE and self._http.their_state is h11.DONE:
            self._http.start_next_cycle()
        if self._http.our_state is not h11.IDLE:
            return None
        request = await self._next_event()
        if not isinstance(request, h11.Request):
            return None
        if request.method != b"CONNECT":
            return request
        await self._enter_tunnel(request.target.decode(), tls)
        return await self.next_request(tls)

    async def look_ahead(self, most: int) -> bytes:
        """The start of the body, which `body` still gives."""
        ahead = bytearray()
        while self._http.their_state is h11.SEND_BODY and len(ahead) < most:
            if isinstance(event := await self._next_event(), h11.Data):
                ahead += event.data
        self._ahead = bytes(ahead)
        return self._ahead

    async def body(self) -> AsyncIterator[bytes]:
        ahead, self._ahead = self._ahead, b""
        if ahead:
            yield ahead
        while self._http.their_state is h11.SEND_BODY:
            if isinstance(event := await self._next_event(), h11.Data):
                yield bytes(event.data)

    async def skip_body(self) -> None:
        async for _ in self.body():
            pass

    async def send(self, event: h11.Event) -> None:
        self.writer.write(self._http.send(event) or b"")
        await self.writer.drain()

    async def answer(self, status: int, headers: Headers, body: bytes = b"") -> None:
        await self.skip_body()
        await self.send(h11.Response(status_code=status, headers=headers))
        if body:
            await self.send(h11.Data(data=body))
        await self.send(h11.EndOfMessage())

    async def _next_event(self) -> object:
        while (event := self._http.next_event()) is h11.NEED_DATA:
            self._http.receive_data(await self.reader.read(CHUNK_BYTES))
        return event

    async def _enter_tunnel(self, authority: str, tls: ssl.SSLContext) -> None:
        # Both ws:// and TLS come through CONNECT. The first byte tells which, and must stay unread.
        transport = self.writer.transport
        assert isinstance(transport, asyncio.Transport)
        transport.pause_reading()
        self.writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
        secure = await self._peek() == _TLS_HANDSHAKE
        if secure:
            await self.writer.start_tls(tls)
        else:
            transport.resume_reading()
        self.tunnel = f"{'https' if secure else 'http'}://{authority}"
        self._http = h11.Connection(h11.SERVER, _MAX_HEAD_BYTES)

    async def _peek(self) -> bytes:
        loop = asyncio.get_running_loop()
        readable = asyncio.Event()
        with self.writer.get_extra_info("socket").dup() as twin:
            loop.add_reader(twin.fileno(), readable.set)
            try:
                await readable.wait()
            finally:
                loop.remove_reader(twin.fileno())
            return bytes(twin.recv(1, socket.MSG_PEEK))
