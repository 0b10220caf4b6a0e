"""Connections that put up with what Chromium puts up with, so that an app which works in a browser works here."""

import re
import ssl
from collections.abc import Iterable
from typing import Any

import httpcore

# Chromium's own limit.
_MAX_HEAD_BYTES = 256 * 1024
_REQUEST_LINE = re.compile(rb"([A-Z]+) \S+ HTTP/1\.1\r\n")
# A few stray bytes may come first, such as a byte order mark.
_STATUS_LINE = re.compile(rb"(?is).{0,4}?HTTP(?:/(\d\.\d))?\S* +(\d{3})\b[ \t]*([^\r\n]*)")
_END_OF_HEAD = re.compile(rb"\n\r?\n")
_HEADER = re.compile(rb"([-!#$%&'*+.^_`|~\w]+)[ \t]*:(.*)")
_STRAY_BYTES = 4


class LenientBackend(httpcore.AnyIOBackend):
    async def connect_tcp(
        self,
        host: str,
        port: int,
        timeout: float | None = None,
        local_address: str | None = None,
        socket_options: Iterable[httpcore.SOCKET_OPTION] | None = None,
    ) -> httpcore.AsyncNetworkStream:
        # Browsers know these names by heart, and many resolvers do not.
        name = "localhost" if host.endswith(".localhost") else host
        return _Stream(await super().connect_tcp(name, port, timeout, local_address, socket_options))


class _Stream(httpcore.AsyncNetworkStream):
    """Tidies the head of each answer before httpcore, which is strict, reads it."""

    def __init__(self, inner: httpcore.AsyncNetworkStream) -> None:
        self._inner = inner
        # Of the request whose answer has not begun.
        self._method = b""
        self._ahead = b""
        # How much of the body is still to come, where the head says so.
        self._left: int | None = None
        self._said_too_much = False

    async def write(self, buffer: bytes, timeout: float | None = None) -> None:
        if not self._method and (request := _REQUEST_LINE.match(buffer)):
            self._method = request[1]
        await self._inner.write(buffer, timeout)

    async def read(self, max_bytes: int, timeout: float | None = None) -> bytes:
        if not self._method:
            return self._within_length(await self._inner.read(max_bytes, timeout))
        data, self._ahead = self._ahead, b""
        while not (end := _END_OF_HEAD.search(data, _STRAY_BYTES)) and len(data) < _MAX_HEAD_BYTES:
            if not (more := await self._inner.read(max_bytes, timeout)):
                break
            data += more
        if not (end and (status_line := _STATUS_LINE.match(data))):
            self._method, self._left = b"", None
            return data
        version, status, reason = status_line.groups()
        headers, rest = _headers_in(data[status_line.end() : end.start()]), data[end.end() :]
        lines = [b"HTTP/%b %b %b" % (b"1.0" if version == b"1.0" else b"1.1", status, _plain(reason))]
        head = b"\r\n".join([*lines, *map(b": ".join, headers), b"", b""])
        if status.startswith(b"1") and status != b"101":
            self._ahead = rest
            return head
        self._method, self._left = b"", _length_of_body(self._method, status, headers)
        return head + self._within_length(rest)

    def _within_length(self, data: bytes) -> bytes:
        if self._left is None:
            return data
        self._said_too_much |= len(data) > self._left
        data = data[: self._left]
        self._left -= len(data)
        return data

    async def start_tls(
        self, ssl_context: ssl.SSLContext, server_hostname: str | None = None, timeout: float | None = None
    ) -> httpcore.AsyncNetworkStream:
        return _Stream(await self._inner.start_tls(ssl_context, server_hostname, timeout))

    def get_extra_info(self, info: str) -> Any:
        # The pool does not use a connection again that has something to say out of turn.
        return (info == "is_readable" and self._said_too_much) or self._inner.get_extra_info(info)

    async def aclose(self) -> None:
        await self._inner.aclose()


def _headers_in(block: bytes) -> list[tuple[bytes, bytes]]:
    """Without the lines that are no header, and the ways of framing a body that mean nothing."""
    lines = re.split(rb"[\r\n]+", re.sub(rb"\r?\n[ \t]+", b" ", block))
    headers: list[tuple[bytes, bytes]] = []
    for header in filter(None, map(_HEADER.fullmatch, lines)):
        name, value = header[1], _plain(header[2])
        if name.lower() == b"transfer-encoding":
            if b"chunked" in value.lower() and (b"Transfer-Encoding", b"chunked") not in headers:
                headers.append((b"Transfer-Encoding", b"chunked"))
        elif name.lower() != b"content-length" or value.partition(b",")[0].strip().isdigit():
            headers.append((name, value))
    return headers


def _plain(value: bytes) -> bytes:
    return re.sub(rb"[\v\f]", b" ", value).strip()


def _length_of_body(method: bytes, status: bytes, headers: list[tuple[bytes, bytes]]) -> int | None:
    named = {name.lower(): value for name, value in headers}
    if method == b"CONNECT" or status == b"101":
        return None
    if method == b"HEAD" or status in (b"204", b"304"):
        return 0
    if b"content-length" in named and b"transfer-encoding" not in named:
        return int(named[b"content-length"].partition(b",")[0][:20])
    return None
