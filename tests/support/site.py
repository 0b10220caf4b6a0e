"""A loopback web server that logs every arrival. Pages come from a dict, or from tests/pages/."""

import base64
import contextlib
import hashlib
import socket
import ssl
import threading
import time
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

PAGES = Path(__file__).parent.parent / "pages"
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".json": "application/json"}
_WEBSOCKET_GUID = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"


def page(body, title="Test"):
    """A document that passes every check, so that a test's own markup is all there is to find."""
    return (
        f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{title}</title>'
        '<meta name="viewport" content="width=device-width">'
        "<style>nav a{display:inline-block}:where(nav a,button,input){min-width:44px;min-height:44px}</style>"
        f"<body>{body}<p>The end.</p></body></html>"
    )


@dataclass
class Answer:
    body: str | bytes = ""
    status: int = 200
    headers: dict = field(default_factory=dict)


def redirect(location, **headers):
    return Answer(status=303, headers={"Location": location, **headers})


@dataclass
class Arrival:
    at: float
    method: str
    path: str
    headers: dict
    connection: int
    body: bytes = b""


def hang(handler):
    handler.server.closing.wait()
    handler.close_connection = True


def drop(handler):
    handler.close_connection = True


def websocket(handler):
    """Greets, then holds the connection until the client closes it."""
    accept = hashlib.sha1((handler.headers["Sec-WebSocket-Key"] + _WEBSOCKET_GUID).encode()).digest()
    handler.wfile.write(
        b"HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
        b"Sec-WebSocket-Accept: " + base64.b64encode(accept) + b"\r\n\r\n\x81\x05hello"
    )
    handler.rfile.read1()
    handler.close_connection = True


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with contextlib.suppress(OSError):
            super().handle()

    def log_message(self, *args):
        pass

    def do_GET(self):
        headers = {name.lower(): value for name, value in self.headers.items()}
        self.arrival = Arrival(time.monotonic(), self.command, self.path, headers, self.client_address[1])
        self.server.arrivals.append(self.arrival)
        self.arrival.body = self.rfile.read(int(headers.get("content-length", 0)))
        path, routes = self.path.partition("?")[0], self.server.routes
        answer = routes.get(f"{self.command} {path}", routes.get(path, routes.get("*")))
        if callable(answer):
            if (answer := answer(self)) is None:
                return
        elif answer is None:
            answer = Answer(page("<h1>Not found</h1>"), 404)
        kind = _TYPES.get(Path(path).suffix)
        if isinstance(answer, str):
            answer = Answer(answer if kind or answer.startswith("<!doctype") else page(answer))
        body = answer.body.encode() if isinstance(answer.body, str) else answer.body
        self.send_response(answer.status)
        usual = {"Content-Type": f"{kind or 'text/html'}; charset=utf-8", "Content-Length": len(body)}
        for name, value in (usual | answer.headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    do_POST = do_PUT = do_PATCH = do_DELETE = do_OPTIONS = do_CONNECT = do_GET


class Site(ThreadingHTTPServer):
    request_queue_size = 256

    def __init__(self, routes, certificate=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.routes, self.arrivals, self.closing = routes, [], threading.Event()
        self._connections, self._tls = [], None
        if certificate:
            self._tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            certificate.configure_cert(self._tls)
        self.host = f"127.0.0.1:{self.server_port}"
        self.url = f"{'https' if certificate else 'http'}://{self.host}"
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def get_request(self):
        connection, address = super().get_request()
        if self._tls:
            connection = self._tls.wrap_socket(connection, server_side=True, do_handshake_on_connect=False)
        self._connections.append(connection)
        return connection, address

    def stop(self):
        if not self.closing.is_set():
            self.closing.set()
            self.shutdown()
            self.socket.close()
            for connection in self._connections:
                with contextlib.suppress(OSError):
                    connection.shutdown(socket.SHUT_RDWR)

    def asked(self):
        return [f"{arrival.method} {arrival.path}" for arrival in self.arrivals]

    def writes(self):
        return {request for request in self.asked() if not request.startswith("GET")}

    def peak(self):
        """The most arrivals in any second, counted without any of the product's code."""
        times = [arrival.at for arrival in self.arrivals]
        return max((sum(start <= at < start + 1 for at in times) for start in times), default=0)


def closed_port_url():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        return f"http://127.0.0.1:{unused.getsockname()[1]}"
