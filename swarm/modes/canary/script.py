"""A canary: its journey, how it signs in, and the contradictions that it expects."""

from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import Field, StrictBool, model_validator

from swarm.modes.canary.manifest import MAX_WAIT_MS, Element, Method, Name, Pattern
from swarm.records.run import CamelCase
from swarm.records.userfiles import nearest

Kind = Literal[
    "value-mismatch", "stale-projection", "absent-not-rendered", "value-coercion-error", "key-coercion-error",
    "undeclared-engine-claim", "unresolved-ground-truth", "unannotated-surface", "missing-surface",
]  # fmt: skip


class ElementWait(CamelCase):
    kind: Literal["visible", "hidden"]
    locator: Element
    timeout_ms: int = Field(default=5000, ge=1)

    def __str__(self) -> str:
        return f"{self.locator} to be {self.kind}"


class UrlWait(CamelCase):
    kind: Literal["url"]
    url_pattern: Pattern
    timeout_ms: int = Field(default=10_000, ge=1)

    def __str__(self) -> str:
        return f"a URL that matches {self.url_pattern}"


class NetworkWait(CamelCase):
    kind: Literal["network"]
    url_pattern: Pattern
    method: Method | None = None
    timeout_ms: int = Field(default=10_000, ge=1)

    def __str__(self) -> str:
        return f"an answer to {self.method or 'a request for'} {self.url_pattern}"


class Pause(CamelCase):
    kind: Literal["timeout"]
    ms: int = Field(ge=1, le=MAX_WAIT_MS)

    def __str__(self) -> str:
        return f"{self.ms} ms to pass"


Wait = Annotated[ElementWait | UrlWait | NetworkWait | Pause, Field(discriminator="kind")]


class Navigate(CamelCase):
    action: Literal["navigate"]
    label: str
    url: Name | None = None
    route_key: Name | None = None
    wait_until: Literal["load", "domcontentloaded", "networkidle"] = "load"

    @model_validator(mode="after")
    def _has_one_destination(self) -> Self:
        if (self.url is None) == (self.route_key is None):
            raise ValueError("give exactly one of url and routeKey")
        return self

    def __str__(self) -> str:
        return f"navigate to {self.url or self.route_key}"


class Click(CamelCase):
    action: Literal["click"]
    label: str
    locator: Element
    post_wait: Wait | None = None

    def __str__(self) -> str:
        return f"click {self.locator}"


class Fill(CamelCase):
    action: Literal["fill"]
    label: str
    locator: Element
    value: str = Field(repr=False)
    blur_after: StrictBool = True

    def __str__(self) -> str:
        return f"fill {self.locator}"


class WaitFor(CamelCase):
    action: Literal["wait"]
    label: str
    condition: Wait

    def __str__(self) -> str:
        return f"wait for {self.condition}"


class Evaluate(CamelCase):
    action: Literal["evaluate"]
    label: str
    script_id: Name
    args: dict[str, Any] | None = None

    def __str__(self) -> str:
        return f"evaluate {self.script_id} (recorded, not run)"


JourneyStep = Annotated[Navigate | Click | Fill | WaitFor | Evaluate, Field(discriminator="action")]


class NoAuth(CamelCase):
    kind: Literal["none"] = "none"


class TokenAuth(CamelCase):
    kind: Literal["token"]
    token_env: Name


class StateAuth(CamelCase):
    kind: Literal["storageState"]
    storage_state_path: Path


class Shape(CamelCase):
    surface_id: str | None
    engine_field: str | None
    kind: Kind | None = None


class Expectations(CamelCase):
    min: int = Field(default=0, ge=0)
    max: int | None = Field(default=None, ge=0)
    shapes: tuple[Shape, ...] = ()


class Canary(CamelCase):
    name: Name
    persona_id: Name
    fixture_seed: str | None
    routes: dict[str, str] = Field(default_factory=dict)
    scripts: dict[str, str] = Field(default_factory=dict)
    auth_bootstrap: NoAuth | TokenAuth | StateAuth = Field(default_factory=NoAuth, discriminator="kind")
    journey_steps: tuple[JourneyStep, ...] = Field(min_length=1)
    expected_contradictions: Expectations = Field(default_factory=Expectations)

    @model_validator(mode="after")
    def _knows_its_routes(self) -> Self:
        for number, step in enumerate(self.journey_steps, 1):
            if isinstance(step, Navigate) and step.route_key and step.route_key not in self.routes:
                remedy = nearest(step.route_key, list(self.routes)) if self.routes else "Add it there."
                raise ValueError(f"step {number} has the routeKey {step.route_key!r}, which is not in routes. {remedy}")
        return self

    def destination(self, step: Navigate) -> str:
        return step.url or self.routes[step.route_key or ""]
