"""Fills in what an operation needs: records that the session makes where it can, and the API's own where it cannot."""

import itertools
import random
import re
from typing import Any, NamedTuple
from urllib.parse import quote

from swarm.checks.api.reading import at
from swarm.modes.openapi.caller import made_a_record
from swarm.modes.openapi.operations import Operation, Parameter, Wire, shape
from swarm.modes.openapi.safety import why_not
from swarm.modes.openapi.samples import Shape, sample
from swarm.modes.openapi.sender import Place, Sender, altered
from swarm.records.actions import Action, Plan, names_typed
from swarm.records.calls import Answer, Pointer
from swarm.records.text import MARK, new_mark, words

_PARAMETER = re.compile(r"\{([^}]*)\}")
_BY_NAME = ("slug", "key", "code", "login", "username", "name", "sha", "id", "uuid")
_BY_NUMBER = ("number", "id")
_NAMES_A_USER = re.compile(r"owner|user( ?name)?|login")
# The required fields, every plain field, and the description's own example.
_STYLES = ("least", "most", "example")


class Inputs(NamedTuple):
    query: dict[str, Any]
    headers: dict[str, Any]
    body: Any

    def wire(self, operation: Operation) -> Wire:
        return operation.wire(self.query, self.headers, self.body)


class Found(NamedTuple):
    """What stands for a run of parameters in a path."""

    values: tuple[str, ...]
    setup: Plan = ()
    ours: bool = False


class Records:
    def __init__(self, sender: Sender, rng: random.Random) -> None:
        self._sender, self._rng = sender, rng
        self._catalogue, self._run = sender.caller.api.catalogue, sender.caller.run
        self._found: dict[tuple[str, ...], Found] = {}
        self._rows: dict[str, list[dict[str, Any]]] = {}
        self._styles: dict[str, str] = {}
        self._numbers = itertools.count(1)

    async def place(self, operation: Operation) -> Place:
        segments, place = operation.segments, Place()
        for is_parameter, run in itertools.groupby(range(len(segments)), lambda n: "{" in segments[n]):
            numbers = list(run)
            text = "".join(f"/{segments[n]}" for n in numbers)
            if is_parameter:
                key = shape(segments[: numbers[-1] + 1])
                if key not in self._found:
                    self._found[key] = await self._find(operation, segments[: numbers[0]], text, place)
                place = _filled(place, text, self._found[key])
            else:
                place = place._replace(path=place.path + quote(text, safe="/:@,=%"))
        return place._replace(path=place.path + "/" * (operation.path.endswith("/") and place.path != "/"))

    def forget(self, operation: Operation) -> None:
        """The last record in its path is gone or spoilt, with all below it."""
        last = max((n for n, segment in enumerate(operation.segments) if "{" in segment), default=-1)
        key = shape(operation.segments[: last + 1])
        self._found = {k: found for k, found in self._found.items() if not (key and k[: len(key)] == key)}

    async def inputs(self, operation: Operation, style: str | None = None) -> Inputs:
        style, mark = style or self._styles.get(operation.label, "least"), new_mark()
        given: dict[str, dict[str, Any]] = {"query": {}, "header": {}}
        for parameter in operation.parameters:
            if parameter.required and parameter.place in given:
                made = sample(Shape(parameter.schema, parameter.name), self._rng, mark)
                given[parameter.place][parameter.name] = made if parameter.example is None else parameter.example
        body = sample(Shape(operation.body_schema), self._rng, mark, style == "most") if operation.media_type else None
        # An example may hold a real address.
        if style == "example" and operation.body_example and not re.search("@|://", str(operation.body_example)):
            body = operation.body_example
        else:
            for values in (given["query"], body if isinstance(body, dict) else {}):
                for name in values:
                    values[name] = await self._id_of(name) or values[name]
        return Inputs(given["query"], given["header"], body)

    async def plainly(self, operation: Operation, place: Place) -> tuple[Action, Answer]:
        """Sends a request that should be accepted, in one style after another until it is."""
        sent: set[str] = set()
        known = self._styles.get(operation.label)
        for style in (known,) if known else _STYLES:
            wire = (await self.inputs(operation, style)).wire(operation)
            if (looks := MARK.sub("", str(wire))) in sent:
                continue
            sent.add(looks)
            action = self._sender.call(operation, place, wire)
            answer = await self._sender.send(place, action)
            if answer.status not in (400, 422):
                self._styles[operation.label] = style
                break
        return action, answer

    def place_of_new(self, reader: Operation, parent: Place, action: Action, answer: Answer) -> Place | None:
        """Where `reader` shows what a POST to its list has just made."""
        text = f"/{reader.segments[-1]}"
        found = self._made(reader, text, parent, action, answer)
        return found and _filled(parent._replace(path=parent.path.rstrip("/")), text, found)

    async def _find(self, operation: Operation, above: list[str], text: str, parent: Place) -> Found:
        parameters = self._parameters(operation, text)
        for maker, place in self._collections("POST", above, parent):
            may_make = not (maker.needs_other_body or why_not(maker, place.ours, self._run.settings))
            if may_make and (found := self._made(operation, text, place, *await self.plainly(maker, place))):
                found = found._replace(setup=tuple(dict.fromkeys((*parent.setup, *found.setup))))
                is_beside = shape(maker.segments) == shape(above)
                if is_beside and _names_its_ids(found, parameters):
                    return found
                return found._replace(ours=await self._reads_as_ours(above, text, _filled(parent, text, found)))
        for lister, place in self._collections("GET", above, parent):
            for row in (await self._listed(lister, place))[:1]:
                values = [at(row, pointer) if (pointer := _pointer(row, p)) else None for p in parameters]
                if None not in values:
                    return Found(tuple(map(_in_path, values)), parent.setup)
        return Found(tuple(_in_path(self._guess(parameter)) for parameter in parameters), parent.setup)

    async def _reads_as_ours(self, above: list[str], text: str, place: Place) -> bool:
        """An id that was taken from the wrong field may be that of somebody else's record."""
        reader = self._catalogue.find("GET", [*above, *text.strip("/").split("/")])
        if not reader or why_not(reader, place.ours, self._run.settings):
            return False
        _, answer = await self.plainly(reader, place._replace(path=place.path + "/" * reader.path.endswith("/")))
        return answer.ok and any(mark in answer.text for mark in names_typed(place.setup[-1:]))

    def _made(self, operation: Operation, text: str, place: Place, action: Action, answer: Answer) -> Found | None:
        parameters = self._parameters(operation, text)
        pointers = [_pointer(answer.data, parameter) for parameter in parameters]
        if not made_a_record(answer) or not (all(pointers) or (answer.location and len(pointers) == 1)):
            return None
        keeps = {f"ID_{next(self._numbers)}": pointer for pointer in pointers}
        self._sender.caller.keep(answer, keeps)
        making = altered(action, keeps=keeps, expects="success")
        return Found(tuple(f"{{{name}}}" for name in keeps), (*place.setup, making), ours=True)

    def _collections(self, method: str, above: list[str], parent: Place) -> list[tuple[Operation, Place]]:
        """The list that a path names, else one of the same name elsewhere, as /user/repos is for /repos/{id}."""
        if beside := self._catalogue.find(method, above):
            return [(beside, parent._replace(path=parent.path + "/" * beside.path.endswith("/")))]
        alike = [
            (operation, Place(operation.path))
            for operation in self._catalogue.operations.values()
            if operation.method == method and "{" not in operation.path and operation.segments[-1:] == above[-1:]
        ]
        return [] if "{" in "".join(above) else alike[:2]

    async def _listed(self, lister: Operation, place: Place) -> list[dict[str, Any]]:
        if place.path not in self._rows:
            self._rows[place.path] = []
            if not why_not(lister, place.ours, self._run.settings):
                data = (await self.plainly(lister, place))[1].data
                lists = [
                    each for each in (data.values() if isinstance(data, dict) else [data]) if isinstance(each, list)
                ]
                # Another session's records may vanish at any moment, and no replay could make them.
                rows = (row for each in lists[:1] for row in each if isinstance(row, dict))
                self._rows[place.path] = [row for row in rows if not MARK.search(str(row))]
        return self._rows[place.path]

    async def _id_of(self, name: str) -> Any:
        """For a field such as `project_id`, a project that exists."""
        noun, _, suffix = words(name).rpartition(" ")
        for lister in self._catalogue.operations.values() if noun and suffix == "id" else ():
            is_list = lister.method == "GET" and "{" not in lister.path
            if is_list and words(lister.segments[-1]) in (f"{noun}s", f"{noun}es", f"{noun[:-1]}ies"):
                return next((row.get("id") for row in await self._listed(lister, Place(lister.path))), None)
        return None

    def _guess(self, parameter: Parameter) -> Any:
        shaped, username = Shape(parameter.schema, parameter.name), self._run.credentials.username
        if parameter.example is not None or shaped.given:
            return shaped.given[0] if parameter.example is None else parameter.example
        if username and _NAMES_A_USER.fullmatch(words(parameter.name)):
            return username
        return "1" if shaped.is_free_text else sample(shaped, self._rng, "sample")

    def _parameters(self, operation: Operation, text: str) -> list[Parameter]:
        declared = {p.name: p for p in operation.parameters if p.place == "path"}
        return [declared.get(name) or Parameter(name, "path", True, {}, None) for name in _PARAMETER.findall(text)]


def _filled(place: Place, text: str, found: Found) -> Place:
    values = iter(found.values)
    return Place(place.path + _PARAMETER.sub(lambda _: next(values, "1"), text), found.setup, found.ours)


def _names_its_ids(found: Found, parameters: list[Parameter]) -> bool:
    """The answer calls each value what the path does, as `id` for `{note_id}`, or gave it in its Location header."""
    making = found.setup[-1].call
    pairs = zip(making.keeps.values() if making else (), parameters, strict=True)
    return all(not pointer or words(parameter.name).endswith(words(str(pointer[-1]))) for pointer, parameter in pairs)


def _in_path(value: Any) -> str:
    return quote(str(value), safe="", errors="replace")


def _pointer(record: Any, parameter: Parameter) -> Pointer:
    """Where a record holds the value of a path's parameter; empty if nowhere."""
    if not isinstance(record, dict):
        return ()
    name, keys = words(parameter.name), {words(key): key for key in record}
    by_number = name in ("index", "number") or Shape(parameter.schema).kind in ("integer", "number")
    usual = ("id", "uuid") if re.search(r"\b(id|uuid|pk)$", name) else _BY_NUMBER if by_number else _BY_NAME
    for key in (keys[each] for each in (name, name.rpartition(" ")[2], *usual) if each in keys):
        if isinstance(record[key], str | int) and record[key] != "":
            return (key,)
        # As a repository's `owner` is a user, with a login.
        if inner := _pointer(record[key], parameter):
            return (key, *inner)
    wrapped = ((key, *inner) for key in record if (inner := _pointer(record[key], parameter)))
    return next(wrapped, ()) if len(record) <= 3 else ()
