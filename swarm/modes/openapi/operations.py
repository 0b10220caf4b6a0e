"""A description's operations, as Schemathesis reads them: what they take, cases for them, and what they promise."""

import contextlib
import functools
import json
import re
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote, urlencode

import hypothesis
import hypothesis.configuration
import schemathesis
from hypothesis.errors import HypothesisException
from schemathesis.config import SchemathesisConfig
from schemathesis.core.control import SkipTest
from schemathesis.core.errors import SchemathesisError
from schemathesis.core.result import Ok

from swarm.records.calls import Answer, Mismatch
from swarm.records.description import Unreadable
from swarm.records.text import one_line, words

# What Schemathesis and its validator raise for a description that is wrong in some way.
_BAD_DESCRIPTION = (SchemathesisError, ValueError, LookupError, TypeError, AttributeError, RecursionError)
_METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE")
_FORM = "application/x-www-form-urlencoded"
_OUR_HEADERS = ("authorization", "cookie", "host", "accept", "content-type", "content-length", "transfer-encoding")
_MAX_MISMATCHES = 50
_SECTION = re.compile(r".*#/(components/schemas/|definitions/)?")
_NOTHING: Any = object()


class Parameter(NamedTuple):
    name: str
    place: str
    required: bool
    schema: Any
    example: Any


class Wire(NamedTuple):
    """A request, apart from its path."""

    query: str
    headers: dict[str, str]
    body: str | None


class Operation:
    def __init__(self, source: Any, base_path: str, document: dict[str, Any], has_open_ones: bool) -> None:
        raw = source.definition.raw
        self._source, self._is_swagger = source, "swagger" in document
        self.method: str = source.method.upper()
        self.path: str = base_path.rstrip("/") + source.path
        self.label = f"{self.method} {self.path}"
        self.segments = self.path.strip("/").split("/")
        # Its path below the base, with the parameters left out.
        self.nouns = words(re.sub(r"\{[^}]*\}", " ", source.path))
        self.title = words(*(str(raw.get(key, "")) for key in ("operationId", "summary")))
        self.prose = f"{self.title} {words(str(raw.get('description', '')))}"
        self.statuses = tuple(map(str, source.responses.status_codes))
        security = raw.get("security", document.get("security"))
        self.needs_login = bool(security) and all(security)
        # Many descriptions declare a login once for everything, public operations included.
        self.surely_needs_login = self.needs_login and ("security" in raw or has_open_ones or "401" in self.statuses)
        self.parameters = [
            Parameter(p.name, p.location.value, p.is_required, p.validation_schema, p.definition.get("example"))
            for p in source.iter_parameters()
            if p.location.value in ("path", "query") or (p.location.value == "header" and _is_settable(p.name))
        ]
        bodies = [body for body in source.body if _is_json(body.media_type) or body.media_type == _FORM]
        self._body = min(bodies, key=lambda body: body.media_type == _FORM, default=None)
        self.media_type: str = self._body.media_type if self._body else ""
        self.needs_other_body = not self._body and any(body.is_required for body in source.body)

    @functools.cached_property
    def body_schema(self) -> Any:
        return self._body and self._body.validation_schema

    @property
    def body_example(self) -> Any:
        return next(iter(self._body.examples), None) if self._body else None

    @property
    def takes_json(self) -> bool:
        return _is_json(self.media_type)

    def wire(self, query: dict[str, Any], headers: dict[str, Any], body: Any = _NOTHING) -> Wire:
        serialise = self._source.get_parameter_serializer("query") or dict
        sent = {name: _plain(value) for name, value in headers.items()}
        if body is _NOTHING or not self.media_type:
            return Wire(_encoded(serialise(dict(query))), sent, None)
        text = json.dumps(body) if self.takes_json else _encoded(body)
        return Wire(_encoded(serialise(dict(query))), sent | {"Content-Type": self.media_type}, text)

    def generated(self, seed: int, count: int) -> list[Wire]:
        """Requests that the description allows and that it forbids. It takes CPU time."""
        cases: list[Any] = []
        pinned = {p.name: 1 for p in self.parameters if p.place == "path"}
        for mode in schemathesis.GenerationMode:

            @hypothesis.seed(seed)
            @hypothesis.settings(
                max_examples=count,
                database=None,
                deadline=None,
                phases=[hypothesis.Phase.generate],
                suppress_health_check=list(hypothesis.HealthCheck),
                verbosity=hypothesis.Verbosity.quiet,
            )
            @hypothesis.given(self._source.as_strategy(mode, path_parameters=pinned))
            def collect(case: Any) -> None:
                cases.append(case)

            # It skips what has no invalid form.
            with contextlib.suppress(HypothesisException, SkipTest, *_BAD_DESCRIPTION):
                collect()
        return [wire for wire in map(self._wire_of, cases) if wire]

    def _wire_of(self, case: Any) -> Wire | None:
        if case.method.upper() != self.method or case.media_type not in (None, self.media_type):
            return None
        try:
            parts = case.as_transport_kwargs("http://unused")
            body = parts.get("json", parts.get("data") if isinstance(parts.get("data"), dict) else _NOTHING)
            known = {p.name for p in self.parameters if p.place == "header"}
            wire = self.wire({}, {name: value for name, value in (case.headers or {}).items() if name in known}, body)
            wire = wire._replace(query=_encoded(parts["params"]))
        except _BAD_DESCRIPTION:
            return None
        is_sendable = all(
            value.isascii() and value.isprintable() and value == value.strip() for value in wire.headers.values()
        )
        # The app might call or write to an address that was made up at random, and that somebody owns.
        names_a_stranger = re.search(r"://|@[\w-]+\.\w|\w\.[a-z]{2,}\b", unquote(f"{wire.query} {wire.body}"), re.I)
        return wire if is_sendable and not names_a_stranger and "#" not in wire.query else None

    def checked(self, answer: Answer, media_type: str) -> Answer:
        """The answer, with what the description has to say of it."""
        status, described = answer.status, self._source.responses.find_by_status_code(answer.status)
        successes = tuple(code for code in self.statuses if code.startswith("2"))
        answer = answer._replace(
            excused=answer.excused or (status > 500 and str(status) in self.statuses),
            promised=successes if answer.ok and not described else (),
        )
        # `default` is often written for errors alone, or for successes alone.
        is_promised = described and (described.status_code != "default" or (answer.ok and not successes))
        if not (is_promised and status < 500 and answer.data is not None):
            return answer
        try:
            return answer._replace(mismatches=tuple(self._mismatches(described, answer, media_type)))
        except _BAD_DESCRIPTION:
            return answer

    def _mismatches(self, described: Any, answer: Answer, media_type: str) -> Iterator[Mismatch]:
        resolved = described.get_schema(media_type)
        if resolved.schema is None or not _is_json(resolved.media_type or media_type):
            return
        validator = described.get_validator(resolved.media_type, resolved.schema, validate_formats=False)
        draft = "Draft4Validator" if "4" in type(validator).__name__ else "Draft202012Validator"
        seen: set[str] = set()
        for error in validator.iter_errors(answer.data):
            # Swagger 2.0 has no way to allow null. And few who write `oneOf` mean that no two may fit.
            if (self._is_swagger and error.instance is None) or "more than one" in error.message:
                continue
            steps = [str(step) for step in error.schema_path]
            if steps[:1] == ["x-bundled"]:
                steps = [_SECTION.sub("", resolved.name_to_uri[steps[1]]), *steps[2:]]
            else:
                steps = [f"{self.label} {described.status_code}", *steps]
            rule = "/".join([*steps, *([error.kind.property] if steps[-1] == "required" else [])])
            if rule not in seen and len(seen) < _MAX_MISMATCHES:
                seen.add(rule)
                place = tuple("*" if isinstance(step, int) else step for step in error.instance_path)
                yield Mismatch(rule, place, _without_values(error), resolved.schema, draft)


def _without_values(error: Any) -> str:
    """The value may be a secret or a person's data, so only its kind is named."""
    kinds = {str: "a text", bool: "a boolean", list: "a list", dict: "an object", type(None): "null"}
    kind, keyword = kinds.get(type(error.instance), "a number"), str(error.schema_path[-1:] and error.schema_path[-1])
    if keyword == "required":
        return f"{one_line(error.kind.property, 60)} is missing"
    if keyword == "type":
        return f"{kind} where the type is {' or '.join(error.kind.types)}"
    return f"{kind} that `{keyword}` does not allow"


class Catalogue:
    def __init__(self, document: dict[str, Any], base_path: str | None) -> None:
        """Raises Unreadable. `document` must refer to nothing outside itself."""
        # Left alone, Hypothesis would keep its tables in the user's folder.
        hypothesis.configuration.set_hypothesis_home_dir(Path(tempfile.gettempdir(), "swarm-hypothesis"))
        config = SchemathesisConfig()
        config.projects.default.generation.update(with_security_parameters=False, allow_extra_parameters=False)
        try:
            schema = schemathesis.openapi.from_dict(document, config=config)
            base_path = schema.declared_base_path() if base_path is None else base_path
            results = list(schema.get_all_operations())
            self.schemes = [dict(scheme) for scheme in schema.security.security_definitions.values()]
        except _BAD_DESCRIPTION as error:
            raise Unreadable(f"cannot be used: {one_line(str(error), 200)}") from None
        base_path = "/" + base_path.strip("./")
        sources = [result.ok() for result in results if isinstance(result, Ok)]
        has_open_ones = any(source.definition.raw.get("security") == [] for source in sources)
        self.operations: dict[str, Operation] = {}
        for source in (source for source in sources if source.method.upper() in _METHODS):
            with contextlib.suppress(*_BAD_DESCRIPTION):
                operation = Operation(source, base_path, document, has_open_ones)
                self.operations[operation.label] = operation
        self.unreadable = len(results) - len(self.operations) - sum(s.method.upper() not in _METHODS for s in sources)
        if not self.operations:
            raise Unreadable("has no operation that can be read")
        self._by_shape = {(o.method, shape(o.segments)): o for o in self.operations.values()}

    def find(self, method: str, segments: list[str]) -> Operation | None:
        return self._by_shape.get((method, shape(segments)))


def shape(segments: list[str]) -> tuple[str, ...]:
    """Equal for paths that differ in the names of their parameters alone."""
    return tuple(re.sub(r"\{[^}]*\}", "{}", segment) for segment in segments)


def _is_json(media_type: str | None) -> bool:
    return bool(re.fullmatch(r"application/([\w.-]+\+)?json(;.*)?", media_type or ""))


def _is_settable(header: str) -> bool:
    return bool(re.fullmatch(r"[\w-]+", header, re.ASCII)) and header.lower() not in _OUR_HEADERS


def _plain(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value)


def _encoded(values: Any) -> str:
    if not isinstance(values, dict):
        return _plain(values or "")
    listed = ((name, value if isinstance(value, list) else [value]) for name, value in values.items())
    return urlencode([(name, _plain(item)) for name, items in listed for item in items], errors="replace")
