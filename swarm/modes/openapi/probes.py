"""Runs of calls that bring a defect to light. Each leaves alone what it could not judge with certainty."""

import functools
import json
import re
from collections.abc import Awaitable, Callable, Iterator
from typing import Any
from urllib.parse import parse_qsl

from swarm import lexicon
from swarm.checks.api.judges import REFUSALS
from swarm.checks.api.reading import columns, leaves
from swarm.modes.openapi.operations import Operation, Wire
from swarm.modes.openapi.records import Inputs, Records
from swarm.modes.openapi.safety import why_not
from swarm.modes.openapi.samples import Shape
from swarm.modes.openapi.sender import PAUSE, Place, Sender, altered
from swarm.records.actions import Action
from swarm.records.calls import Whose
from swarm.records.findings import Invariant
from swarm.records.text import new_mark, words

_MEANT_TO_VARY = re.compile(
    r"\b(random|next|generate|uuid|time|now|metrics|health\w*|status|stats|statistics|logs?|audit|events|activit\w+"
    r"|history|feeds?|token|nonce|poll|queue|captcha|views?|visits?|hits?|usage|rate limit)\b"
)
_RETRY_KEY = re.compile(r"\bidempoten\w+")
_CALLS_ITSELF_IDEMPOTENT = re.compile(r"(?<!not )(?<!non )(?<!t be )\bidempotent\b")
_OPEN_TO_ALL = re.compile(r"\b(public\w*|anonymous\w*|optional\w*|guests?|regist\w+|sign ?up)\b")
_OF_THE_CALLER = re.compile(r"\b(own|owner|owned|caller|me|admin|(current|authenticated) user)\b")
_MAX_DEFAULTS = 4
Probe = Callable[[Operation, Place], Awaitable[None]]


class Probes:
    """Each takes an operation that has accepted a plain request at the place."""

    def __init__(self, sender: Sender, records: Records) -> None:
        self._sender, self._records = sender, records
        self._api, self._settings = sender.caller.api, sender.caller.run.settings
        self.by_invariant: dict[Invariant, Probe] = {
            "auth_isolation": self._isolation,
            "idempotent_submit": self._resend,
            "idempotent_get": self._reread,
            "paraphrase_invariance": self._reword,
        }

    async def _plain(self, operation: Operation, place: Place, session: Whose = "own", **more: Any) -> Action:
        wire = (await self._records.inputs(operation)).wire(operation)
        return self._sender.call(operation, place, wire, session, **more)

    def _above(self, operation: Operation, place: Place, length: int) -> tuple[Operation, Place] | None:
        """The GET of the first `length` segments of its path."""
        reader = self._api.catalogue.find("GET", operation.segments[:length])
        if not reader or why_not(reader, place.ours, self._settings):
            return None
        path = "/".join(place.path.split("/")[: length + 1]) + "/" * reader.path.endswith("/")
        return reader, place._replace(path=path)

    async def _reread(self, operation: Operation, place: Place) -> None:
        if operation.method != "GET" or _MEANT_TO_VARY.search(f"{operation.nouns} {operation.title}"):
            return
        get = await self._plain(operation, place)
        length = max((n for n, segment in enumerate(operation.segments, 1) if "{" in segment), default=0)
        if place.ours and length < len(operation.segments) and self._above(operation, place, length):
            # What it does to a record may show the first time only.
            self._records.forget(operation)
            fresh = await self._records.place(operation)
            if fresh.ours and (record := self._above(operation, fresh, length)):
                read, get, place = await self._plain(*record), await self._plain(operation, fresh), fresh
                after = altered(read, asks="side_effect", expects="answer")
                await self._sender.follow(fresh.setup, PAUSE, read, read, get, after)
        twice = await self._sender.follow(place.setup, get, get)
        if len(twice) == 2 and any(first != second for _, (first, second) in columns(twice)):
            await self._sender.follow(place.setup, get, get, PAUSE, get, altered(get, asks="repeated_read"))

    async def _resend(self, operation: Operation, place: Place) -> None:
        if operation.method == "POST":
            inputs, key = await self._records.inputs(operation), new_mark()
            keyed = [p for p in operation.parameters if p.place == "header" and _RETRY_KEY.search(words(p.name))]
            fields = [f for f in Shape(operation.body_schema).fields if _RETRY_KEY.search(words(f.name))]
            inputs.headers.update({p.name: _retry_key(Shape(p.schema), key) for p in keyed})
            if fields and isinstance(inputs.body, dict):
                inputs.body[fields[0].name] = _retry_key(fields[0], key)
            # Without such a promise, two POSTs rightly make two records.
            if keyed or fields or _CALLS_ITSELF_IDEMPOTENT.search(operation.prose):
                post = self._sender.call(operation, place, inputs.wire(operation))
                await self._sender.follow(place.setup, post, altered(post, asks="same_key", expects="answer"))
        elif operation.method == "PUT" and (record := self._above(operation, place, len(operation.segments))):
            put, read = await self._plain(operation, place), await self._plain(*record)
            await self._sender.follow(place.setup, put, read, put, read, PAUSE, put, altered(read, asks="repeated_put"))

    async def _reword(self, operation: Operation, place: Place) -> None:
        if operation.method == "GET" and not _MEANT_TO_VARY.search(operation.nouns):
            for oddity, usual, other in _reworded_queries(operation, await self._records.inputs(operation)):
                a = self._sender.call(operation, place, usual)
                b = self._sender.call(operation, place, other, expects="answer", oddity=oddity)
                both = await self._sender.follow(place.setup, a, b)
                if len(both) == 2 and (not both[1].ok or leaves(both[0].data) != leaves(both[1].data)):
                    await self._sender.follow(place.setup, a, b, a, altered(b, asks="reworded_read"))
        elif operation.takes_json and operation.method != "DELETE":
            more: dict[str, Any] = {"expects": "answer", "oddity": "its JSON spelled differently"}
            write = functools.partial(self._plain, operation, place)
            if not (await self._sender.send(place, _respelled(await write(**more)))).ok:
                last = await write(asks="reworded_write")
                await self._sender.follow(place.setup, await write(), _respelled(await write(**more)), last)

    async def _isolation(self, operation: Operation, place: Place) -> None:
        if not operation.needs_login or _OPEN_TO_ALL.search(f"{operation.nouns} {operation.prose}"):
            return
        # A POST that makes nothing may be a search or a preview, and open to all.
        changes = operation.method in ("PUT", "PATCH", "DELETE") or "201" in operation.statuses
        if operation.surely_needs_login or changes or await self._is_personal(operation, place):
            for session in (whose for whose in self._api.identities if whose in ("none", "wrong")):
                place = await self._records.place(operation)
                action = await self._plain(operation, place, session, expects="answer", asks="no_login")
                if (await self._sender.send(place, action)).ok:
                    self._spoilt(operation)
                    break
        if "other" in self._api.identities and "{" in operation.segments[-1]:
            place = await self._records.place(operation)
            if place.ours and operation.method != "GET":
                await self._foreign_write(operation, place)
            elif place.ours and (lexicon.says("personal", operation.nouns) or _OF_THE_CALLER.search(operation.prose)):
                await self._foreign_read(operation, place)

    async def _is_personal(self, operation: Operation, place: Place) -> bool:
        """Whether the path says so, or the list that such a record is in asks for a login."""
        if operation.nouns.partition(" ")[0] in ("me", "my", "account", "admin"):
            return True
        listing = "{" in operation.segments[-1] and self._above(operation, place, len(operation.segments) - 1)
        if not (listing and lexicon.says("personal", operation.nouns)):
            return False
        return (await self._sender.send(place, await self._plain(*listing, "none"))).status == 401

    async def _foreign_read(self, operation: Operation, place: Place) -> None:
        if not (listing := self._above(operation, place, len(operation.segments) - 1)):
            return
        own = await self._plain(operation, place)
        record = leaves((await self._sender.send(place, own)).data)
        said = " ".join(words(str(pointer[-1]) if value is True else str(value)) for pointer, value in record.items())
        if lexicon.says("shared", f"{said} {operation.prose}") or record.get(("private",)) is False:
            return
        lists = await self._plain(*listing), await self._plain(*listing, "other", expects="answer")
        stolen = await self._plain(operation, place, "other", expects="answer", asks="foreign_read")
        await self._sender.follow(place.setup, own, *lists, stolen)

    async def _foreign_write(self, operation: Operation, place: Place) -> None:
        if not (record := self._above(operation, place, len(operation.segments))):
            return
        read, peek = await self._plain(*record), await self._plain(*record, "other", expects="answer")
        if (await self._sender.send(place, peek)).status in REFUSALS:
            write = await self._plain(operation, place, "other", expects="answer")
            await self._sender.follow(
                place.setup, read, peek, write, altered(read, asks="foreign_write", expects="answer")
            )
            self._spoilt(operation)

    def _spoilt(self, operation: Operation) -> None:
        if operation.method == "DELETE":
            self._records.forget(operation)


def _retry_key(shape: Shape, mark: str) -> str:
    digits = mark[3:].translate(str.maketrans("abcdefghijklmnop", "0123456789abcdef"))
    return f"{digits}-0000-4000-8000-000000000000" if shape.rules.get("format") == "uuid" else f"{mark}-retry-key"


def _respelled(action: Action) -> Action:
    """Keys in the opposite order, other spacing, and a letter of each key as an escape."""
    assert action.call
    value = json.loads(action.call.body or "null")
    if not isinstance(value, dict):
        return altered(action, body=f" {action.call.body} ")
    pairs = (f"{_escaped(key)} : {json.dumps(item)}" for key, item in reversed(value.items()))
    return altered(action, body="{ " + " , ".join(pairs) + " }")


def _escaped(key: str) -> str:
    return re.sub('^"([A-Za-z])', lambda first: f'"\\u{ord(first[1]):04x}', json.dumps(key))


def _reworded_queries(operation: Operation, inputs: Inputs) -> Iterator[tuple[str, Wire, Wire]]:
    """Pairs of requests that mean the same by HTTP's rules or by the description."""
    shapes = [Shape(p.schema, p.name) for p in operation.parameters if p.place == "query" and not p.required]
    defaults = {
        shape.name: shape.rules["default"] for shape in shapes if shape.rules.get("default") not in (None, "", [])
    }
    for name in list(defaults)[:_MAX_DEFAULTS]:
        spelled = inputs._replace(query=inputs.query | {name: defaults[name]})
        yield f"the default of {name} written out", inputs.wire(operation), spelled.wire(operation)
    usual = {"integer": 1, "number": 1, "boolean": True}
    chosen = {
        s.name: s.given[-1] if s.given else usual.get(s.kind, "e")
        for s in shapes
        if s.given or s.kind in usual or s.is_free_text
    }
    wire = inputs._replace(query=dict(list((inputs.query | chosen).items())[: len(inputs.query) + 3])).wire(operation)
    parts = wire.query.split("&")
    if len(dict(parse_qsl(wire.query))) == len(parts) > 1:
        yield "its query in another order", wire, wire._replace(query="&".join(reversed(parts)))
    escaped = re.sub(r"(?<==)[A-Za-z0-9]", lambda first: f"%{ord(first[0]):02X}", wire.query)
    if escaped != wire.query:
        yield "its query percent-encoded", wire, wire._replace(query=escaped)
