"""A team planner with planted defects, and its clean twin. `defects.yaml` lists the defects."""

import argparse
import json
import re
import secrets
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.cookies import CookieError, SimpleCookie
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qsl

from tests.apps.planner.api import Call, answer
from tests.apps.planner.fields import Refusal
from tests.apps.planner.store import Store

ACCOUNTS = {"ann": "quiet-harbour-31", "bob": "amber-meadow-64"}

STATIC = Path(__file__).parent / "static"
TYPES = {".js": "text/javascript", ".css": "text/css"}
ASSETS = {f"/static/{path.relative_to(STATIC).as_posix()}": path for path in STATIC.rglob("*") if path.suffix in TYPES}
PAGES = re.compile(r"/(|time|reports|agenda|settings|help|projects/new|(tasks|projects|notes)(/[0-9]{1,9})?)")
COOKIE = "planner_session"
MAX_BODY = 1_000_000
# As slow as a real backend, so that a second click lands while the first is in flight.
WRITE_SECONDS = 0.3
# Decoy: a slow spinner that ends.
REPORT_SECONDS = 2.5


class Server(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self, port: int, clean: bool) -> None:
        super().__init__(("127.0.0.1", port), Handler)
        self.store = Store(faulty=not clean)
        self.sessions: dict[str, str] = {}

    def handle_error(self, request, client_address) -> None:
        # Browsers drop connections all the time.
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: Server

    def route(self) -> None:
        path, _, query = self.path.partition("?")
        method = "GET" if self.command == "HEAD" else self.command
        try:
            body = self.read_body()
            if (method, path) == ("POST", "/login"):
                self.log_in(dict(parse_qsl(body.decode(errors="replace"))))
            elif path.startswith("/api/"):
                self.api(method, path.removeprefix("/api"), dict(parse_qsl(query)), body)
            elif method == "GET":
                self.page(path, query)
            else:
                raise Refusal(405, "That method is not allowed here.")
        except Refusal as refusal:
            self.send_json(refusal.status, {"error": str(refusal)})

    do_GET = do_HEAD = do_POST = do_PUT = do_PATCH = do_DELETE = do_OPTIONS = route

    def read_body(self) -> bytes:
        length = self.headers.get("Content-Length", "0")
        if not re.fullmatch(r"[0-9]{1,9}", length) or int(length) > MAX_BODY:
            self.close_connection = True
            raise Refusal(413, "That is too much to send at once.")
        return self.rfile.read(int(length))

    def token(self) -> str:
        with suppress(CookieError, KeyError):
            return SimpleCookie(self.headers.get("Cookie", ""))[COOKIE].value
        return ""

    def log_in(self, form: dict[str, str]) -> None:
        user = form.get("username", "").strip()
        if user not in ACCOUNTS or ACCOUNTS[user] != form.get("password"):
            self.redirect("/login?failed")
            return
        token = secrets.token_hex(16)
        self.server.sessions[token] = user
        self.redirect("/", {"Set-Cookie": f"{COOKIE}={token}; Path=/; HttpOnly; SameSite=Lax"})

    def page(self, path: str, query: str) -> None:
        faulty = self.server.store.faulty
        if path == "/static/twin.js":
            self.send(200, TYPES[".js"], f"export const FAULTY = {json.dumps(faulty)};\n")
        elif path == "/static/twin.css" and not faulty:
            self.send(200, TYPES[".css"], "")
        elif path in ASSETS:
            self.send(200, TYPES[ASSETS[path].suffix], ASSETS[path].read_text("utf-8"))
        elif path == "/favicon.ico":
            self.send(200, "image/svg+xml", '<svg xmlns="http://www.w3.org/2000/svg"/>')
        elif path == "/login":
            error = "Wrong username or password." if query == "failed" else ""
            self.send(200, "text/html", (STATIC / "login.html").read_text("utf-8").replace("{error}", error))
        elif not PAGES.fullmatch(path):
            self.send(404, "text/html", (STATIC / "missing.html").read_text("utf-8"))
        elif self.token() not in self.server.sessions:
            self.redirect("/login")
        else:
            self.send(200, "text/html", (STATIC / "index.html").read_text("utf-8"))

    def api(self, method: str, path: str, query: dict[str, str], body: bytes) -> None:
        if (method, path) == ("POST", "/logout"):
            self.server.sessions.pop(self.token(), None)
            self.send_json(200, {}, {"Set-Cookie": f"{COOKIE}=; Path=/; Max-Age=0"})
            return
        user = self.server.sessions.get(self.token())
        if user is None:
            raise Refusal(401, "Please log in.")
        call = Call(self.server.store, user, query if method == "GET" else parse_object(body))
        if method != "GET" or path.endswith("/duplicate"):
            time.sleep(WRITE_SECONDS)
        elif path == "/report":
            time.sleep(REPORT_SECONDS)
        try:
            result = answer(call, method, path, self.headers.get("Idempotency-Key"))
        except Refusal:
            raise
        except Exception as error:
            raise Refusal(500, "Something went wrong on our side.") from error
        if isinstance(result, str):
            self.send(200, "text/csv", result, {"Content-Disposition": 'attachment; filename="report.csv"'})
        else:
            self.send_json(200, result)

    def redirect(self, location: str, headers: dict[str, str] | None = None) -> None:
        self.send(303, "text/plain", "", {"Location": location, **(headers or {})})

    def send_json(self, status: int, value: object, headers: dict[str, str] | None = None) -> None:
        self.send(status, "application/json", json.dumps(value), headers)

    def send(self, status: int, kind: str, text: str, headers: dict[str, str] | None = None) -> None:
        body = text.encode(errors="replace")
        self.send_response(status)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        # The twins may take turns on one port, so what differs between them is never cached.
        shared = self.path in ASSETS and "twin" not in self.path
        self.send_header("Cache-Control", "max-age=600" if shared else "no-store")
        for name, value in (headers or {}).items():
            self.send_header(name, value)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)

    def log_message(self, format: str, *args: object) -> None:
        pass


def parse_object(body: bytes) -> dict:
    with suppress(ValueError, RecursionError):
        if isinstance(value := json.loads(body or b"{}"), dict):
            return value
    raise Refusal(400, "The request must be a JSON object.")


@contextmanager
def serve_planner(port: int = 0, clean: bool = False) -> Iterator[str]:
    """Serve a fresh planner on loopback and yield its base URL."""
    with Server(port, clean) as server:
        thread = threading.Thread(target=server.serve_forever, daemon=True)
        thread.start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
            thread.join()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("port", type=int)
    parser.add_argument("--clean", action="store_true", help="serve the twin without defects")
    options = parser.parse_args()
    with serve_planner(options.port, options.clean) as url, suppress(KeyboardInterrupt):
        print(url, flush=True)
        threading.Event().wait()


if __name__ == "__main__":
    main()
