"""The manifest: which parts of a page make claims, and which answers hold the truth about them."""

import functools
from typing import Annotated, Literal
from urllib.parse import unquote

import regress
from pydantic import AfterValidator, Field, StrictBool

from swarm.records.actions import Locator
from swarm.records.run import CamelCase

Priority = Literal["P0", "P1", "P2", "P3"]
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


class ByRole(CamelCase):
    kind: Literal["role"]
    role: Name
    name: str | None = None

    def __str__(self) -> str:
        return f'role {self.role} "{self.name}"' if self.name else f"role {self.role}"


class ByLabel(CamelCase):
    kind: Literal["label"]
    text: Name

    def __str__(self) -> str:
        return f'label "{self.text}"'


class ByTestId(CamelCase):
    kind: Literal["testid"]
    id: Name

    def __str__(self) -> str:
        return f'testid "{self.id}"'


class ById(CamelCase):
    kind: Literal["id"]
    id: str = Field(pattern=r"^[A-Za-z][A-Za-z0-9_-]*$")

    def __str__(self) -> str:
        return f"#{self.id}"


class ByCss(CamelCase):
    kind: Literal["css"]
    selector: Name
    warn: StrictBool = True

    def __str__(self) -> str:
        return f'css "{self.selector}"'


Element = Annotated[ByRole | ByLabel | ByTestId | ById | ByCss, Field(discriminator="kind")]


def locator_of(element: Element) -> Locator:
    match element:
        case ByRole():
            return Locator(by="role", role=element.role, value=element.name or "", match="part")
        case ByLabel():
            return Locator(by="label", value=element.text, match="part")
        case ByTestId():
            return Locator(by="testid", value=element.id)
        case ById():
            return Locator(by="css", value=f"#{element.id}")
        case ByCss():
            return Locator(by="css", value=element.selector)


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
