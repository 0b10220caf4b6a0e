"""A small API with one planted fault for each API invariant or more, and its clean twin, which has decoys."""

import json
import re
import threading
import time
from urllib.parse import parse_qs, urlsplit

from tests.support.site import Answer

TOKENS = {"ANN_TOKEN": "ann-token-1234567", "BOB_TOKEN": "bob-token-7654321"}
LOGIN = {"accounts": [{"password_env": name} for name in TOKENS]}
# The invariant and the operation of each.
FAULTS = {
    ("no_5xx", "GET /v1/books"),
    ("no_5xx", "POST /v1/notes"),
    ("idempotent_get", "GET /v1/stock"),
    ("idempotent_get", "GET /v1/notes/{id}/preview"),
    ("idempotent_submit", "POST /v1/payments"),
    ("idempotent_submit", "PUT /v1/notes/{id}"),
    ("auth_isolation", "GET /v1/payments"),
    ("auth_isolation", "GET /v1/notes/{id}"),
    ("auth_isolation", "DELETE /v1/payments/{id}"),
    ("paraphrase_invariance", "GET /v1/books"),
    ("paraphrase_invariance", "PUT /v1/notes/{id}"),
    ("matches_schema", "GET /v1/books/{id}"),
}


def _object(required=(), **properties):
    kinds = {name: {"type": kind} if isinstance(kind, str) else kind for name, kind in properties.items()}
    return {"type": "object", "properties": kinds} | ({"required": list(required)} if required else {})


def _operation(status=200, answer=None, body=None, parameters=(), **more):
    def content(schema):
        return {"content": {"application/json": {"schema": schema}}} if schema else {}

    operation = {"responses": {status: {"description": "", **content(answer)}}, "parameters": list(parameters), **more}
    return operation | ({"requestBody": {"required": True, **content(body)}} if body else {})


_ID = [{"name": "id", "in": "path", "required": True, "schema": {"type": "integer"}}]
_BOOK, _NOTE = ({"$ref": f"#/components/schemas/{name}"} for name in ("Book", "Note"))
_LIMIT = {"name": "limit", "in": "query", "schema": {"type": "integer", "default": 2}}
_KEY = {"name": "Idempotency-Key", "in": "header", "schema": {"type": "string"}}
_DRAFT = _object(["title"], title="string")
DESCRIPTION = {
    "openapi": "3.0.3",
    "info": {"title": "Notes à lire", "version": "1"},
    "servers": [{"url": "https://production.invalid/v1"}],
    "security": [{"token": []}],
    "components": {
        "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        "schemas": {
            "Book": _object(["id", "price"], id="integer", price="number", isbn={"type": "string", "nullable": True}),
            "Note": _object(["id", "title"], id="integer", title="string"),
        },
    },
    "paths": {
        "/books": {"get": _operation(answer={"type": "array", "items": _BOOK}, parameters=[_LIMIT], security=[])},
        "/books/{id}": {
            "get": _operation(answer=_BOOK, parameters=_ID, security=[]),
            "put": _operation(body=_DRAFT, parameters=_ID),
            "delete": _operation(204, parameters=_ID),
        },
        "/stock": {"get": _operation(security=[])},
        "/notes": {"get": _operation(answer={"type": "array", "items": _NOTE}), "post": _operation(201, _NOTE, _DRAFT)},
        "/notes/{id}": {
            "get": _operation(answer=_NOTE, parameters=_ID),
            "put": _operation(200, _NOTE, _DRAFT, _ID),
            "delete": _operation(204, parameters=_ID),
        },
        "/notes/{id}/preview": {"get": _operation(parameters=_ID)},
        "/payments": {
            "get": _operation(),
            "post": _operation(201, None, _object(["amount"], amount="integer"), [_KEY]),
        },
        "/payments/{id}": {"get": _operation(parameters=_ID), "delete": _operation(204, parameters=_ID)},
        "/password": {"post": _operation(body=_object(password="string"))},
    },
}


class NotesApi:
    def __init__(self, faulty):
        self.faulty, self._lock = faulty, threading.Lock()
        self.books = [{"id": number, "price": 4.5, "isbn": None} for number in (1, 2, 3)]
        self.records = {"notes": {1: {"id": 1, "title": "Seeded", "owner": "ann"}}, "payments": {}}
        self._keys, self._ids, self._stock, self._views = {}, iter(range(2, 10**6)), 10**4, 0

    @property
    def routes(self):
        return {"/openapi.json": json.dumps(DESCRIPTION), "*": self._serve}

    def _serve(self, handler):
        with self._lock:
            status, data = self._answer(handler.arrival)
        return Answer("" if status == 204 else json.dumps(data), status, {"Content-Type": "application/json"})

    def _answer(self, request):
        url = urlsplit(request.path)
        if not (route := re.fullmatch(r"/v1/(books|stock|notes|payments)(?:/(\d+))?(/preview)?", url.path)):
            return 404, {}
        kind, number = route[1], route[2] and int(route[2])
        if kind == "stock":
            self._stock -= self.faulty
            self._views += 1
            return 200, {"left": self._stock, "views": self._views, "beat": int(time.time())}
        if kind == "books":
            return self._books(number, parse_qs(url.query).get("limit"))
        token = request.headers.get("authorization", "").removeprefix("Bearer ")
        who = token[:3] if token in TOKENS.values() else None
        if not who:
            return (
                (200, [{"id": 1}])
                if self.faulty and (request.method, url.path) == ("GET", "/v1/payments")
                else (401, {})
            )
        if number is None:
            mine = [record for record in self.records[kind].values() if record["owner"] == who]
            return (200, mine) if request.method == "GET" else self._create(kind, who, request)
        record = self.records[kind].get(number)
        is_open = self.faulty and not route[3] and (kind, request.method) in (("notes", "GET"), ("payments", "DELETE"))
        if not record or not (record["owner"] == who or is_open):
            return 404, {}
        return self._use(kind, record, request, bool(route[3]))

    def _books(self, number, limit):
        if number is not None:
            book = next((book for book in self.books if book["id"] == number), None)
            return (200, book | ({"price": "4.50"} if self.faulty else {})) if book else (404, {})
        if limit and not re.fullmatch(r"[1-9][0-9]?", limit[0]):
            return (500 if self.faulty and limit == ["0"] else 422), {}
        return 200, self.books[: int(limit[0]) if limit else 2 + self.faulty]

    def _create(self, kind, who, request):
        name, wanted = ("title", str) if kind == "notes" else ("amount", int)
        value = _field(request.body, name)
        if type(value) is not wanted:
            return 422, {}
        if self.faulty and '"' in str(value):
            return 500, {}
        if (key := request.headers.get("idempotency-key")) and key in self._keys and not self.faulty:
            return 201, self._keys[key]
        record = self._keys[key] = {"id": next(self._ids), name: value, "owner": who, "state": "new", "tags": []}
        self.records[kind][record["id"]] = record
        return 201, record

    def _use(self, kind, record, request, is_preview):
        if is_preview:
            record["state"] = "published" if self.faulty else record.get("state")
            return 200, {"html": record["title"]}
        if request.method == "DELETE":
            return 204, self.records[kind].pop(record["id"])
        if request.method == "PUT":
            title = _field(request.body, "title")
            if not isinstance(title, str) or (self.faulty and b'"title"' not in request.body):
                return 422, {}
            tags = [*record["tags"], "edited"] if self.faulty else ["edited"]
            record |= {"title": title, "tags": tags, "version": record.get("version", 0) + 1}
        return 200, record


def _field(body, name):
    try:
        return json.loads(body)[name]
    except (ValueError, LookupError, TypeError):
        return None
