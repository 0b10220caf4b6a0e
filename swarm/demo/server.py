"""Serves the shop on loopback."""

import contextlib
import secrets
import threading
from collections.abc import Iterator
from http.cookies import SimpleCookie
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl

from swarm.demo.shop import Request, Shop
from swarm.demo.stock import Visitor
from swarm.records.base import InputError

SETTINGS_FILE = Path(__file__).with_name("swarm.yaml")


class _Server(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self, port: int, shop: Shop) -> None:
        super().__init__(("127.0.0.1", port), _Handler)
        self.shop = shop
        self.visitors: dict[str, Visitor] = {}
        self.lock = threading.Lock()


class _Handler(BaseHTTPRequestHandler):
    server: _Server
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self) -> None:
        with contextlib.suppress(ConnectionError):
            super().handle()

    def log_message(self, format: str, *args: Any) -> None:
        """The terminal belongs to the audit."""

    def do_GET(self) -> None:
        path, _, query = self.path.partition("?")
        form = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode(errors="replace")
        cookie = SimpleCookie(self.headers.get("Cookie", "")).get("shop_session")
        known = cookie is not None and cookie.value in self.server.visitors
        session = cookie.value if cookie and known else secrets.token_hex(16)
        with self.server.lock:
            visitor = self.server.visitors.setdefault(session, Visitor())
            response = self.server.shop.answer(Request(self.command, path, dict(parse_qsl(form or query)), visitor))
        body = response.body.encode()
        self.send_response(response.status)
        self.send_header("Content-Type", f"{response.content_type}; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "no-store" if response.content_type == "text/html" else "public, max-age=600")
        if response.location:
            self.send_header("Location", response.location)
        if not known and response.content_type == "text/html":
            self.send_header("Set-Cookie", f"shop_session={session}; Path=/; HttpOnly; SameSite=Lax")
        self.end_headers()
        self.wfile.write(body)

    do_POST = do_GET


@contextlib.contextmanager
def serve_shop(port: int = 0, clean: bool = False) -> Iterator[str]:
    try:
        server = _Server(port, Shop(faulty=not clean))
    except OSError as error:
        raise InputError(f"Cannot serve on port {port}: {error.strerror}. Choose another --port.") from None
    with server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()
