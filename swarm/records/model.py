"""Which model plays which role, and what they may spend together."""

from typing import Annotated, Any, Literal

from pydantic import Field, model_validator

from swarm.records.userfiles import AnyCase, Url, UserRecord

Role = Literal[
    "persona", "monitor_primary", "monitor_devils_advocate", "debrief", "canary", "scenario",
    "analyze_codebase", "ingest_spec", "explore_app", "plan_tests", "generate_tests", "debug_test",
    "performer", "user",
]  # fmt: skip


class Endpoint(UserRecord):
    name: str
    api_base: Url | None = None
    api_key_env: str | None = None
    # Whether it is shown screenshots. Default: what LiteLLM knows of the model.
    vision: bool | None = None

    @model_validator(mode="before")
    @classmethod
    def _tidy_keys(cls, given: Any) -> Any:
        return cls.tidied({"name": given} if isinstance(given, str) else given)


class ModelSettings(Endpoint):
    roles: dict[Annotated[Role, AnyCase], Endpoint] = Field(default_factory=dict)
    timeout_seconds: float = Field(default=120, gt=0)
    max_requests: int = Field(default=1000, ge=1)
    # LiteLLM's price table misses new models, so tokens are capped as well as money.
    max_tokens: int = Field(default=2_000_000, ge=1)
    max_cost_usd: float | None = Field(default=None, gt=0)

    def endpoint(self, role: Role) -> Endpoint:
        """A role that names only a model of the same provider shares the default's server and key."""
        own = self.roles.get(role)
        if own and not own.api_base and own.name.partition("/")[0] == self.name.partition("/")[0]:
            return own.model_copy(
                update={"api_base": self.api_base, "api_key_env": own.api_key_env or self.api_key_env}
            )
        return own or self
