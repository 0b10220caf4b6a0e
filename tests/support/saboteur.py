"""A reverse proxy that gives a web app silent faults: `saboteur.py RULES.json UPSTREAM_PORT PORT`.

Both ports are on 127.0.0.1. Responses are buffered, except for web sockets and event streams.
GET /__saboteur answers {id: number of requests in which the fault really changed something}.

RULES.json holds {"faults": [{"id", "rules": [RULE, ...]}, ...]}. The keys of a RULE:
  method      regex for the request's method (default: any)
  url         regex searched in the request's path?query
  body        regex searched in the request's body, such as the name of a GraphQL operation.
              In either, a group (?P<record>...) gives each record a memory of its own.
  status      for "response", "repeat" and "store_anyway": act only on an answer with this status
  if_shows    act only if this regex is in the text that it works on
  in          what it works on: "url", "query", "body" (urlencoded, multipart, JSON), "response",
              or "file" (the bytes of each file that is uploaded)
  field       the field's name; in JSON, the end of its dotted path, with no list indices. Default: the whole text.
  find        regex; the rule works on group 1 of every match (default: on the whole value)
  if_changed  for "body": act only if this field differs from the value that the fault remembered
  do          [action, argument...]: one of EDITS, or
                ["drop"]          leave the field out (where `find` matches)
                ["keep", N]       of a field's several values, keep the first N (or, if negative, all but the last -N)
                ["put", VALUE]    give the field this value, also where it was not sent; in JSON, by its whole path
                ["remember"]      keep the first match, such as a form's old value
                ["recall"]        put that value back; or ["recall", "escape"] in HTML, and "quote" in a URL
                ["note_rows"]     keep the order of the matches of a response, such as a list's ids
                ["neighbour"]     swap one of them for the next (the last, for the one before)
                ["sort_as_text", KEY, DESCENDING]  reorder the matches by group 1 of the regex KEY
              or, with no "in":
                ["reply", STATUS, HEADERS, JSON]  answer so and leave the app out of it; \\1 in a header is from `url`
                ["repeat"]        send the request twice
                ["store_anyway", FIELD, VALUE]  if FIELD is blank, send it again with VALUE, and give the first answer
                ["note_session", HEADER]     keep the request's Cookie or Authorization
                ["as_another", HEADER]       if the app turns the request down, try it with each of those
"""

import contextlib
import html
import http.client
import json
import re
import select
import socket
import sys
import threading
from datetime import datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, quote_plus, urlencode

HOP_BY_HOP = {"connection", "keep-alive", "proxy-connection", "te", "trailer", "transfer-encoding", "upgrade", "expect"}
HIDES_BODY = {"accept-encoding", "if-none-match", "if-modified-since"}
TEXT = re.compile(r"text/|json|javascript|xml")
_SESSIONS_TRIED = 20


def add_days(text, days, *formats):
    if not formats:  # ISO, with or without a time
        return add_days(text[:10], days, "%Y-%m-%d") + text[10:]
    for form in formats:
        try:
            return (datetime.strptime(text, form) + timedelta(days=days)).strftime(form)
        except (ValueError, OverflowError):
            pass
    return text


EDITS = {
    "set": lambda text, value: value,
    "truncate": lambda text, length: text[:length],
    "escape": html.escape,
    "quote": quote_plus,
    "mojibake": lambda text: text.encode(errors="replace").decode("latin-1"),
    "add": lambda text, number: str(int(text) + number) if text.isdecimal() else text,
    "add_days": add_days,
    "replace": lambda text, pattern, new: re.sub(pattern, new, text),
}


def decode(data):
    return data.decode(errors="surrogateescape")


def encode(text):
    return text.encode(errors="surrogateescape")


# Each of these passes every field through change(name, value), which answers the new value, or
# None to leave the field out. If no field changes, the text comes back as it was.


def map_urlencoded(text, change):
    pairs = []
    for pair in text.split("&"):
        for name, value in parse_qsl(pair, keep_blank_values=True, errors="surrogateescape"):
            new = change(name, value)
            if new != value:
                pair = None if new is None else urlencode({name: new}, errors="surrogateescape")
        if pair is not None:
            pairs.append(pair)
    return "&".join(pairs)


def map_multipart(text, change, boundary):
    parts = []
    for part in text.split("--" + boundary):
        head, gap, value = part.partition("\r\n\r\n")
        name = re.search(r'; name="([^"]*)"', head)
        if name and "filename=" not in head:
            new = change(name[1], value[:-2])
            if new is None:
                continue
            part = head + gap + new + "\r\n"
        parts.append(part)
    return ("--" + boundary).join(parts)


def map_files(text, change, content_type):
    boundary = boundary_of(content_type)
    if not boundary:
        return text
    parts = []
    for part in text.split("--" + boundary):
        head, gap, content = part.partition("\r\n\r\n")
        parts.append(head + gap + change(content[:-2]) + "\r\n" if re.search(r'filename="[^"]', head) else part)
    return ("--" + boundary).join(parts)


def map_json(text, change):
    dropped = object()

    def walk(name, node):
        if isinstance(node, dict):
            return {key: new for key, item in node.items() if (new := walk(f"{name}.{key}", item)) is not dropped}
        if isinstance(node, list):
            return [new for item in node if (new := walk(name, item)) is not dropped]
        new = change(name, node if isinstance(node, str) else json.dumps(node))
        if new is None:
            return dropped
        if node is None and new != "null" and "null".startswith(new):
            return None  # a null is no text to cut
        try:
            return new if isinstance(node, str) else json.loads(new)
        except ValueError:
            return new

    try:
        old = json.loads(text)
    except ValueError:
        return text
    new = walk("", old)
    return text if new == old else json.dumps(new, ensure_ascii=False)


def put_json(text, path, value):
    with contextlib.suppress(ValueError, LookupError, TypeError, AttributeError):
        node = whole = json.loads(text)
        *parents, last = path.split(".")
        for key in parents:
            node = node[key]
        if last not in node or node[last] != value:
            node[last] = value
            return json.dumps(whole)
    return text


def boundary_of(content_type):
    found = re.search(r'boundary="?([^";]+)', content_type)
    return found and found[1]


def map_body(text, change, content_type):
    if boundary := boundary_of(content_type):
        return map_multipart(text, change, boundary)
    if "urlencoded" in content_type:
        return map_urlencoded(text, change)
    return map_json(text, change) if "json" in content_type else text


def is_field(name, field):
    return name == field or name.endswith("." + field)


def fill_blank(text, content_type, field, value):
    return map_body(text, lambda name, old: value if is_field(name, field) and not old.strip() else old, content_type)


def values_of(field, text, content_type):
    pairs = []
    map_body(text, lambda name, value: pairs.append((name, value)) or value, content_type)
    return [value for name, value in pairs if is_field(name, field)]


class Rule:
    def __init__(self, fault, spec, memory):
        self.id, self.memory, self.sessions = fault, memory, memory.setdefault(("sessions",), [])
        self.method, self.url, self.body = (re.compile(spec.get(key, ""), re.S) for key in ("method", "url", "body"))
        self.status, self.if_shows = spec.get("status"), re.compile(spec.get("if_shows", ""), re.S)
        self.place, self.field, self.if_changed = spec.get("in"), spec.get("field"), spec.get("if_changed")
        self.find = re.compile(spec.get("find", r"\A(.*)\Z"), re.S)
        self.action, *self.args = spec["do"]

    def match(self, method, url, body):
        """The rule, its match in the URL, and the record that the request is about; or None."""
        if self.method.match(method) and (in_url := self.url.search(url)) and (in_body := self.body.search(body)):
            return self, in_url, (in_url.groupdict() | in_body.groupdict()).get("record")
        return None

    def piece(self, text, record):
        if self.action == "recall":
            value = self.memory.get(("value", record))
            return text if value is None else EDITS[self.args[0]](value) if self.args else value
        if self.action == "neighbour":
            other = self.memory.get(("next", text), text)
            if self.place != "response":  # it may be about to be deleted: wait to see it listed again
                for key, value in list(self.memory.items()):
                    if key[0] == "next" and value == other:
                        self.memory.pop(key, None)
            return other
        return EDITS[self.action](text, *self.args)

    def edit(self, text, record):
        found = list(self.find.finditer(text))
        pieces = [match[1] or "" for match in found]
        if self.action == "remember":
            if pieces:
                self.memory["value", record] = html.unescape(pieces[0]) if self.place == "response" else pieces[0]
            return text
        if self.action == "note_rows":
            ids = list(dict.fromkeys(pieces))
            self.memory.update({("next", a): b for a, b in zip(ids, ids[1:] + ids[-2:][:1], strict=True)})
            return text
        if self.action == "sort_as_text":
            key, descending = self.args
            pieces.sort(key=lambda row: (re.findall(key, row, re.S) or [""])[0], reverse=descending)
        else:
            pieces = [self.piece(piece, record) for piece in pieces]
        out, end = [], 0
        for match, piece in zip(found, pieces, strict=True):
            out += text[end : match.start(1)], piece
            end = match.end(1)
        return "".join(out) + text[end:]

    def apply(self, text, record, content_type):
        if self.place == "file":
            return map_files(text, lambda content: self.edit(content, record), content_type)
        if not self.field:
            return self.edit(text, record)
        if self.place == "query":
            path, mark, query = text.partition("?")
            return path + mark + self.in_fields(query, record, "urlencoded")
        if self.if_changed:
            sent = values_of(self.if_changed, text, content_type)
            if not sent or sent[0] == self.memory.get(("value", record), sent[0]):
                return text
        return self.in_fields(text, record, content_type)

    def in_fields(self, text, record, content_type):
        values = values_of(self.field, text, content_type)
        if self.action == "put":
            if "json" in content_type:
                return put_json(text, self.field, *self.args)
            if not values and "urlencoded" in content_type:
                return f"{text}&{urlencode({self.field: self.args[0]})}"
            new = [self.args[0]] * len(values)
        elif self.action == "keep":
            new = values[: self.args[0]] or values  # a lone value is not one of several
        else:
            new = [self.one(value, record) for value in values]
        left = iter(new)
        return map_body(text, lambda name, old: next(left, None) if is_field(name, self.field) else old, content_type)

    def one(self, value, record):
        if self.action == "drop":
            return None if self.find.search(value) else value
        return self.edit(value, record)


class Proxy(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True  # http.client does the same towards the app

    def setup(self):
        super().setup()
        self.app = http.client.HTTPConnection("127.0.0.1", self.server.upstream_port)

    def handle(self):
        try:
            super().handle()
        except (OSError, http.client.HTTPException):
            pass  # one side hung up, so the other sees a closed connection too
        finally:
            self.app.close()

    def read_body(self):
        if "chunked" not in self.headers.get("Transfer-Encoding", ""):
            return self.rfile.read(int(self.headers.get("Content-Length", 0)))
        chunks = []
        while size := int(self.rfile.readline().split(b";")[0], 16):
            chunks.append(self.rfile.read(size + 2)[:-2])
        while self.rfile.readline().strip():
            pass
        return b"".join(chunks)

    def forward(self, method, url, body, without):
        if self.app.sock and select.select([self.app.sock], [], [], 0)[0]:
            self.app.close()  # the app closed the idle connection
        reused = self.app.sock is not None
        try:
            self.app.putrequest(method, url, skip_host=True, skip_accept_encoding=True)
            for name, value in self.headers.items():
                if name.lower() not in without and name.lower() != "content-length":
                    self.app.putheader(name, value)
            if body or "Content-Length" in self.headers:
                self.app.putheader("Content-Length", len(body))
            self.app.endheaders(body or None)
            return self.app.getresponse()
        except ConnectionError:
            if not reused:
                raise
            self.app.close()
            return self.forward(method, url, body, without)

    def answer(self, status, reason, headers, body):
        headers = [(name, value) for name, value in headers if name.lower() not in HOP_BY_HOP]
        if self.command != "HEAD" and status not in (204, 304):
            headers = [pair for pair in headers if pair[0].lower() != "content-length"] + [
                ("Content-Length", len(body))
            ]
        lines = [f"HTTP/1.1 {status} {reason}", *(f"{name}: {value}" for name, value in headers), "", ""]
        self.wfile.write("\r\n".join(lines).encode("latin-1") + body)

    def answer_json(self, value, status=200, headers=()):
        body = b"" if self.command == "HEAD" or value is None else json.dumps(value).encode()
        kind = [("Content-Type", "application/json; charset=utf-8")] if body else []
        self.answer(status, http.client.responses[status], [*kind, *headers], body)

    def tunnel(self):
        self.close_connection = True
        with socket.create_connection(("127.0.0.1", self.server.upstream_port)) as app:
            lines = [self.requestline, *(f"{name}: {value}" for name, value in self.headers.items()), "", ""]
            app.sendall("\r\n".join(lines).encode("latin-1"))
            other = {app: self.connection, self.connection: app}
            while True:
                for end in select.select(list(other), [], [])[0]:
                    if not (data := end.recv(65536)):
                        return
                    other[end].sendall(data)

    def count(self, rule):
        if rule.id not in self.counted:
            self.counted.add(rule.id)
            with self.server.lock:
                self.server.counts[rule.id] += 1

    def sabotage(self, text, active, places, content_type=""):
        for rule, _, record in active:
            if rule.place in places and rule.if_shows.search(text):
                old, text = text, rule.apply(text, record, content_type)
                if text != old:
                    self.count(rule)
        return text

    def as_another(self, rule, url, body):
        """The app's answer to the first other session that it accepts, as if it had not checked whose record it is."""
        (name,) = rule.args
        if own := self.headers.get(name):
            for other in [session for session in rule.sessions[-_SESSIONS_TRIED:][::-1] if session != own]:
                self.headers.replace_header(name, other)
                response = self.forward(self.command, url, body, HOP_BY_HOP | HIDES_BODY)
                answer = response.read()
                if response.status == 200:
                    self.count(rule)
                    del response.headers["Set-Cookie"]
                    return response, answer
        return None

    def relay(self):
        if self.command == "GET" and ("Upgrade" in self.headers or "event-stream" in self.headers.get("Accept", "")):
            return self.tunnel()
        url, body, self.counted = self.requestline.split()[1], decode(self.read_body()), set()
        if url == "/__saboteur":
            return self.answer_json(self.server.counts)
        active = [found for rule in self.server.rules if (found := rule.match(self.command, url, body))]
        url = self.sabotage(url, active, ("url", "query"))
        sent_type = self.headers.get("Content-Type", "")
        body = encode(self.sabotage(body, active, ("body", "file"), sent_type))
        for rule, in_url, _ in active:
            if rule.action == "reply":
                self.count(rule)
                status, headers, value = rule.args
                return self.answer_json(value, status, [(name, in_url.expand(to)) for name, to in headers.items()])
            if rule.action == "note_session" and self.headers.get(*rule.args) not in (None, *rule.sessions):
                rule.sessions.append(self.headers.get(*rule.args))
        reads_response = any(rule.place == "response" for rule, *_ in active)
        response = self.forward(self.command, url, body, HOP_BY_HOP | HIDES_BODY if reads_response else HOP_BY_HOP)
        answer, content_type = response.read(), response.getheader("Content-Type", "")
        active = [found for found in active if found[0].status in (None, response.status)]
        for rule, *_ in active:
            if rule.action == "repeat" and response.status < 400:
                self.forward(self.command, url, body, HOP_BY_HOP).read()
                self.count(rule)
            if rule.action == "store_anyway":
                filled = encode(fill_blank(decode(body), sent_type, *rule.args))
                if filled != body:
                    self.forward(self.command, url, filled, HOP_BY_HOP).read()
                    self.count(rule)
            if rule.action == "as_another" and response.status >= 300:
                response, answer = self.as_another(rule, url, body) or (response, answer)
        if reads_response and TEXT.search(content_type):
            answer = encode(self.sabotage(decode(answer), active, ("response",), content_type))
        return self.answer(response.status, response.reason, response.getheaders(), answer)

    def __getattr__(self, name):
        if name.startswith("do_"):  # do_GET, do_POST and every other method
            return self.relay
        raise AttributeError(name)


class Server(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self, faults, upstream_port, port):
        self.upstream_port, self.lock, self.rules = upstream_port, threading.Lock(), []
        for fault in faults:
            memory = {}
            self.rules += [Rule(fault["id"], spec, memory) for spec in fault["rules"]]
        self.counts = {rule.id: 0 for rule in self.rules}
        super().__init__(("127.0.0.1", port), Proxy)


@contextlib.contextmanager
def sabotaged(faults, upstream_port, port=0):
    with Server(faults, upstream_port, port) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    with open(sys.argv[1], encoding="utf-8") as file:
        Server(json.load(file)["faults"], int(sys.argv[2]), int(sys.argv[3])).serve_forever()
