"""The manifest: which parts of a page make claims, and which answers hold the truth about them."""

import functools
from typing import Annotated, Any, Literal
from urllib.parse import unquote

import regress
from pydantic import AfterValidator, Field, StrictBool, TypeAdapter, model_validator

from swarm.records.actions import Locator
from swarm.records.findings import Priority
from swarm.records.run import CamelCase

Method = Literal["GET", "POST", "PUT", "PATCH", "DELETE"]
MAX_WAIT_MS = 30_000
_compiled = functools.cache(regress.Regex)


def matches(pattern: str, url: str) -> bool:
    """A browser percent-encodes accents, and people who write patterns do not."""
    return any(_compiled(pattern).find(spelling) for spelling in (url, unquote(url)))


def _javascript_regex(pattern: str) -> str:
    try:
        _compiled(pattern)
    except regress.RegressError as error:
        raise ValueError(f"{pattern!r} is not a JavaScript regular expression ({error})") from None
    return pattern


Name = Annotated[str, Field(min_length=1)]
Pattern = Annotated[str, AfterValidator(_javascript_regex)]


class _ByRole(CamelCase):
    kind: Literal["role"]
    role: Name
    name: str | None = None


class _ByLabel(CamelCase):
    kind: Literal["label"]
    text: Name


class _ByTestId(CamelCase):
    kind: Literal["testid"]
    id: Name


class _ById(CamelCase):
    kind: Literal["id"]
    id: str = Field(pattern=r"^[A-Za-z][A-Za-z0-9_-]*$")


class _ByCss(CamelCase):
    kind: Literal["css"]
    selector: Name
    warn: StrictBool = True


_AS_WRITTEN = TypeAdapter[Any](Annotated[_ByRole | _ByLabel | _ByTestId | _ById | _ByCss, Field(discriminator="kind")])


class Element(Locator):
    """The driver's locator, read from any of the spellings above."""

    is_an_id: bool = False
    is_brittle: bool = False

    @model_validator(mode="before")
    @classmethod
    def _read(cls, given: Any) -> dict[str, Any]:
        match written := _AS_WRITTEN.validate_python(given):
            case _ByRole():
                return {"by": "role", "role": written.role, "value": written.name or "", "match": "part"}
            case _ByLabel():
                return {"by": "label", "value": written.text, "match": "part"}
            case _ByTestId():
                return {"by": "testid", "value": written.id}
            case _ById():
                return {"by": "css", "value": f"#{written.id}", "is_an_id": True}
        return {"by": "css", "value": written.selector, "is_brittle": written.warn}

    def __str__(self) -> str:
        words = (self.by, self.role, self.value and f'"{self.value}"')
        return self.value if self.is_an_id else " ".join(filter(None, words))


class RequestMatcher(CamelCase):
    location: Literal["body-json", "query-string"]
    json_path: Name
    value: str | bool | int | float | None


class Source(CamelCase):
    url_pattern: Pattern
    json_path: Name
    method: Method | None = None
    operation_name: str | None = None
    exclude_url_pattern: Pattern | None = None
    await_timeout_ms: int | None = Field(default=None, ge=1, le=MAX_WAIT_MS)
    request_matchers: tuple[RequestMatcher, ...] = ()
    capture_window: Literal["step", "step-end"] = "step-end"
    winner_rule: Literal["latest", "first"] = "latest"


class EngineField(CamelCase):
    field: Name
    type: Literal["boolean", "enum", "integer", "count", "id", "freshness", "prose"]
    semantic_values: tuple[str, ...] = ()
    llm_safe: StrictBool = False
    llm_max_chars: int = Field(default=2000, ge=1, le=20_000)
    network_source: Source | None = None


class AppliesTo(CamelCase):
    route_pattern: Pattern | None = None
    journey_step_labels: tuple[str, ...] = ()
    requires_state: tuple[str, ...] = ()


class Surface(CamelCase):
    id: Name
    locator: Element
    scope: str | None = None
    severity_floor: Priority
    engine_fields: tuple[EngineField, ...] = Field(min_length=1)
    applies_to: AppliesTo = Field(default_factory=AppliesTo)

    def declared(self, field: str) -> EngineField | None:
        return next((each for each in self.engine_fields if each.field == field), None)


class Collection(CamelCase):
    id: Name
    url_pattern: Pattern
    json_path: Name
    key_field: Name


class Manifest(CamelCase):
    version: Literal[1]
    collections: tuple[Collection, ...] = ()
    surfaces: tuple[Surface, ...] = Field(min_length=1)
