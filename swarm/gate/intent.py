"""What a request would do, judged by its method, URL and body."""

import contextlib
import json
import re
from collections.abc import Iterator, Mapping
from typing import Any, Literal, NamedTuple
from urllib.parse import parse_qsl, unquote, urlsplit

from swarm.gate.graphql import Operation, operations_in
from swarm.lexicon import begins_with, is_word_for, names_a_harmless_act, says
from swarm.records.steps import READ_METHODS
from swarm.records.text import MARK, one_line, words
from swarm.records.urls import record_in

# The method of what goes down an open WebSocket.
MESSAGE = "MESSAGE"
_MAX_FIELDS = 2000
# A longer piece of a path is a title, such as how-to-remove-stains.
_WORDS_OF_A_VERB = 3
_PART = re.compile(r'; name="([^"]*)"(; filename)?[^\r]*\r\n(?:[^\r]+\r\n)*\r\n([^\r]{0,20000})')
_UNSET = frozenset({"", "0", "false", "none", "null", "off", "no"})
_ADDRESS = re.compile(r"https?://|/")
_RIGHTS = frozenset({"read", "view", "create", "update", "edit", "write", "publish"})
_DATATABLES = frozenset({"draw", "start", "length"})

Fields = tuple[tuple[str, str], ...]


class Intent(NamedTuple):
    method: str
    url: str
    # A "read" is one by its protocol. A "lookup", such as POST /search, only looks like one.
    kind: Literal["read", "lookup", "beacon", "write"]
    # Where it says what it does: the end of its path, its GraphQL fields, and parameters such as `action`.
    verbs: tuple[str, ...] = ()
    # The query's and the body's, by their innermost name.
    fields: Fields = ()
    marks: tuple[str, ...] = ()
    # The name of its GraphQL operation.
    operation: str = ""
    is_graphql: bool = False

    @property
    def deletes(self) -> bool:
        """It says outright that it takes something away. For a GET, that may be the page that asks first."""
        if self.method == "DELETE" or _sets_delete(self.fields):
            return True
        if self.kind == "read":
            # /keys/7/revoke is an act, and /archive or /archive/2024 a place.
            return any(
                (says("delete", verb) and not says("place", verb))
                or (_follows_a_record(self.url) and is_word_for("destroy", verb))
                for verb in self.verbs
            )
        path = (part for part in _segments(self.url) if not says("place", part))
        return says("delete", *self.verbs, *path) or says("destroy", *self.verbs)

    @property
    def hides(self) -> bool:
        """It sets a field that takes a record away, as `archived: true` and `status: deleted` do."""
        return any(
            is_set(value) and (says("gone", name) or says("delete", name) or is_word_for("gone", value[:20]))
            for name, value in self.fields
        )


def _sets_delete(fields: Fields) -> bool:
    """Beside `read: true` and `update: true`, the flag only repeats what the account may do."""
    lists_rights = len({words(name) for name, value in fields if value == "True"} & _RIGHTS) > 1
    return any(is_word_for("delete", n) and is_set(v) and not (lists_rights and v == "True") for n, v in fields)


def is_set(value: str) -> bool:
    return value.lower() not in _UNSET


def intent_of(method: str, url: str, headers: Mapping[str, str], body: bytes = b"") -> Intent:
    parts, text = urlsplit(url), body.decode("utf-8", "replace")
    query = dict(parse_qsl(parts.query))
    sent = _decoded(headers.get("content-type", ""), text)
    fields = (*query.items(), *_leaves(sent))[:_MAX_FIELDS]
    marks = tuple(dict.fromkeys(mark.lower() for mark in MARK.findall(f"{url} {text}")))
    reads = method in READ_METHODS
    override = headers.get("x-http-method-override", "")
    named = [value for name, value in fields if len(value) < 60 and is_word_for("operation", name)]
    if method != "DELETE" and (operations := operations_in(query if reads else _graphql_parameters(sent))):
        return _of_graphql(Intent(method, url, "write", fields=fields, marks=marks), operations)
    ends = [part for part in _segments(url) if not record_in(f"/{part}")][-1:]
    verbs = (*(end for end in ends if not reads or len(words(end).split()) <= _WORDS_OF_A_VERB), *named, override)
    intent = Intent(method, url, "write", tuple(filter(None, verbs)), fields, marks)
    if reads:
        return intent._replace(kind="read")
    if intent.deletes or override:
        return intent
    if method == "POST" and _is_a_call_that_asks(sent):
        return intent._replace(kind="lookup")
    if method == "POST" and not named and {name for name, _ in fields} >= _DATATABLES:
        return intent._replace(kind="read")
    if method == "POST" and not named and ends == _segments(url)[-1:] and _looks_up(intent, "".join(ends)):
        return intent._replace(kind="lookup")
    return intent._replace(kind="beacon") if _is_beacon(intent, headers) else intent


def _looks_up(intent: Intent, end: str) -> bool:
    """A list or a filter may also be a thing to make, and after a record's number the word may be an act."""
    if is_word_for("lookup", end):
        return True
    asks_for_a_page = any(is_word_for("page_parameter", name) for name, _ in intent.fields)
    is_plain = begins_with("tally", end) and not intent.marks
    return not _follows_a_record(intent.url) and (is_plain or (asks_for_a_page and is_word_for("listing", end)))


def _is_a_call_that_asks(sent: Any) -> bool:
    """In JSON-RPC every call is a POST, and the end of its method's name says what it does."""
    if not (isinstance(sent, dict) and isinstance(sent.get("method"), str) and "params" in sent):
        return False
    name = words(re.split(r"[./]", sent["method"])[-1])
    asks = begins_with("query_name", name) or begins_with("reading", name) or name.endswith(" get")
    return asks and not (
        names_a_harmless_act(name) or any(says(concept, name) for concept in ("create", "save", "edit"))
    )


def _follows_a_record(url: str) -> bool:
    return record_in(url) in _segments(url)[-2:-1]


def _of_graphql(intent: Intent, operations: list[Operation]) -> Intent:
    names = ", ".join(dict.fromkeys(operation.name for operation in operations))
    # By the protocol, a GET cannot be a mutation.
    changing = [
        operation
        for operation in operations
        if operation.kind == "mutation" or (operation.kind == "persisted" and intent.method not in READ_METHODS)
    ]
    intent = intent._replace(operation=one_line(names, 100), is_graphql=True)
    if not changing:
        return intent._replace(kind="read", fields=())
    verbs = tuple(verb for operation in changing for verb in operation.fields or (operation.name,))
    if all(operation.kind == "persisted" and _is_named_as_query(operation.name) for operation in changing):
        return intent._replace(kind="lookup", fields=())
    return intent._replace(kind="beacon" if all(says("telemetry", verb) for verb in verbs) else "write", verbs=verbs)


def _is_named_as_query(name: str) -> bool:
    return (begins_with("query_name", name) or name.endswith("Query")) and not says("delete", name)


def _is_beacon(intent: Intent, headers: Mapping[str, str]) -> bool:
    # A page's address may hold a tracer. Anywhere else, it is our input being saved.
    if "upgrade-insecure-requests" in headers or any(
        MARK.search(value) and not _ADDRESS.match(value) for _, value in intent.fields
    ):
        return False
    if re.match(r"text/ping|application/(csp-report|reports\+json)", headers.get("content-type", "")):
        return True
    if says("telemetry", "/".join(_segments(intent.url)[-2:])) and not record_in(intent.url):
        return True
    here = urlsplit(headers.get("referer", "")).path
    names_the_page = any(
        _ADDRESS.match(value) and here.endswith(value.partition("?")[0].split("/", 3)[-1] if here else "?")
        for _, value in intent.fields
    )
    return says("tracking", *intent.verbs[:1]) and (names_the_page or headers.get("sec-fetch-mode") == "no-cors")


def _segments(url: str) -> list[str]:
    return [part for part in unquote(urlsplit(url).path).split("/") if part]


def _decoded(content_type: str, text: str) -> Any:
    """A form comes as a list of pairs, since names repeat."""
    if "multipart/" in content_type:
        return [(name, "" if is_file else value) for name, is_file, value in _PART.findall(text)]
    if content_type.startswith("application/graphql") and "json" not in content_type:
        return {"query": text}
    with contextlib.suppress(ValueError, RecursionError):
        return json.loads(text)
    return parse_qsl(text) if "urlencoded" in content_type else None


def _graphql_parameters(sent: Any) -> Any:
    if not (isinstance(sent, list) and sent and isinstance(sent[0], tuple)):
        return sent
    form = dict(sent)
    # An upload has them in a part of its own.
    return _decoded("", form["operations"]) if "operations" in form else form


def _leaves(sent: Any) -> Iterator[tuple[str, str]]:
    waiting = [("", sent)]
    for name, value in waiting:
        if len(waiting) > _MAX_FIELDS and isinstance(value, dict | list):
            continue
        if isinstance(value, dict):
            waiting += value.items()
        elif isinstance(value, list):
            waiting += [item if isinstance(item, tuple) else (name, item) for item in value[:_MAX_FIELDS]]
        elif value is not None:
            yield name, str(value)
