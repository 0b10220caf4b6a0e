"""One request to a model through LiteLLM, inside the budgets that a run's sessions share."""

import asyncio
import base64
import contextlib
import functools
import os
import ssl
import time
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple, Protocol

import certifi

from swarm.gate.upstream import like_a_browser, pause_asked
from swarm.records.model import Endpoint, ModelSettings, Role
from swarm.records.run import Usage

# After so many failures running, waiting for the next would only cost the explorer its time.
_MAX_FAILURES_IN_A_ROW = 6
# Several sessions meet one rate limit at once, and it passes. A quota that is used up does not.
_LONGEST_RATE_LIMIT_SECONDS = 180
# A model's reasoning counts against the limit on its answer.
_ROOM_TO_REASON = 8000
_OLLAMA = ("ollama", "ollama_chat")


class Message(NamedTuple):
    speaker: Literal["system", "user", "assistant"]
    text: str


class Request(NamedTuple):
    role: Role
    messages: tuple[Message, ...]
    max_tokens: int
    # A JPEG that goes with the last message, to a model that sees.
    image: bytes | None = None
    wants_json: bool = False


class Completion(NamedTuple):
    text: str = ""
    cut_off: bool = False
    input_tokens: int = 0
    output_tokens: int = 0
    cost_usd: float = 0
    failure: str = ""
    # Nothing was sent, and nothing will be.
    is_final: bool = False
    retry_after: float = 0


class Gateway(Protocol):
    async def complete(self, request: Request) -> Completion: ...

    async def sees(self, role: Role) -> bool: ...


class LiteGateway:
    def __init__(self, settings: ModelSettings, keys: Mapping[str, str], spent: Usage | None = None) -> None:
        self._settings, self._keys, spent = settings, keys, spent or Usage()
        self._requests, self._tokens, self._cost = (
            spent.requests,
            spent.input_tokens + spent.output_tokens,
            spent.cost_usd,
        )
        self._failures: list[str] = []
        self._limited_since: float | None = None
        self._unpriced = ""
        # By the model's name.
        self._reasons: set[str] = set()
        self._sees: dict[str, bool] = {}

    async def sees(self, role: Role) -> bool:
        endpoint = self._settings.endpoint(role)
        if endpoint.vision is not None:
            return endpoint.vision
        if endpoint.name not in self._sees:
            self._sees[endpoint.name] = await asyncio.to_thread(self._look_up_vision, endpoint)
        return self._sees[endpoint.name]

    async def complete(self, request: Request) -> Completion:
        if reason := self._why_stopped():
            return Completion(failure=reason, is_final=True)
        self._requests += 1
        litellm, endpoint = await asyncio.to_thread(_litellm), self._settings.endpoint(request.role)
        image = request.image if await self.sees(request.role) else None
        try:
            async with asyncio.timeout(self._settings.timeout_seconds):
                response = await litellm.acompletion(
                    model=endpoint.name,
                    messages=_as_chat(request.messages, image),
                    api_base=endpoint.api_base,
                    api_key=self._key(litellm, endpoint),
                    response_format={"type": "json_object"} if request.wants_json else None,
                    drop_params=True,
                    # The one retry is the asker's.
                    num_retries=0,
                    max_retries=0,
                    **self._limit(litellm, endpoint, request.max_tokens),
                )
            choice, usage = response.choices[0], response.usage
        except Exception as error:  # noqa: BLE001 - each provider's adapter raises kinds of its own.
            failed = _failed(endpoint, error)
            self._count(failed.failure, is_rate_limit=getattr(error, "status_code", 0) == 429)
            return failed
        self._failures, self._limited_since = [], None
        cost, text = self._cost_of(litellm, endpoint, response), choice.message.content or ""
        if choice.finish_reason == "length":
            # LiteLLM does not know what lies behind a deployment's name, or a local one.
            self._reasons.add(endpoint.name)
        # Some servers count nothing, and the token budget must hold for them too.
        given = usage.prompt_tokens or sum(len(message.text) for message in request.messages) // 4
        taken = usage.completion_tokens or len(text) // 4
        self._tokens, self._cost = self._tokens + given + taken, self._cost + cost
        return Completion(text, choice.finish_reason == "length", given, taken, cost)

    def _look_up_vision(self, endpoint: Endpoint) -> bool:
        provider, _, model = endpoint.name.partition("/")
        if provider not in _OLLAMA:
            return bool(_litellm().supports_vision(endpoint.name))
        # Imported here, since every persona actor loads this module.
        import httpx

        # LiteLLM would ask the default server, whatever api_base says.
        server = endpoint.api_base or os.environ.get("OLLAMA_API_BASE") or "http://localhost:11434"
        key = {"Authorization": f"Bearer {self._keys[endpoint.api_key_env]}"} if endpoint.api_key_env else {}
        with contextlib.suppress(httpx.HTTPError, ValueError, KeyError, TypeError):
            shown = httpx.post(f"{server.rstrip('/')}/api/show", json={"model": model}, headers=key)
            return "vision" in shown.json()["capabilities"]
        return False

    def _limit(self, litellm: Any, endpoint: Endpoint, for_the_answer: int) -> dict[str, int]:
        provider, _, model = endpoint.name.partition("/")
        known = litellm.model_cost.get(endpoint.name) or litellm.model_cost.get(model) or {}
        tokens = for_the_answer
        if endpoint.name in self._reasons or known.get("supports_reasoning"):
            most = known.get("max_output_tokens") or for_the_answer + _ROOM_TO_REASON
            tokens = max(for_the_answer, min(for_the_answer + _ROOM_TO_REASON, most))
        # Azure's reasoning models refuse the older name, and LiteLLM knows one only by what its deployment is called.
        return {"max_completion_tokens" if provider == "azure" else "max_tokens": tokens}

    def _cost_of(self, litellm: Any, endpoint: Endpoint, response: Any) -> float:
        if endpoint.name.partition("/")[0] in _OLLAMA:
            return 0
        with contextlib.suppress(Exception):  # It raises a plain one for a model that has no price.
            return float(litellm.completion_cost(response))
        self._unpriced = endpoint.name
        return 0

    def _count(self, failure: str, is_rate_limit: bool) -> None:
        if is_rate_limit and self._limited_since is None:
            self._limited_since = time.monotonic()
        if not is_rate_limit or time.monotonic() - (self._limited_since or 0) >= _LONGEST_RATE_LIMIT_SECONDS:
            self._failures.append(failure)

    def _key(self, litellm: Any, endpoint: Endpoint) -> str | None:
        if endpoint.api_key_env:
            return self._keys[endpoint.api_key_env]
        # A local server needs no key, and OpenAI's client will not go without one.
        lacks_key = endpoint.api_base and not litellm.validate_environment(endpoint.name)["keys_in_environment"]
        return "none" if lacks_key else None

    def _why_stopped(self) -> str:
        settings = self._settings
        budgets = {
            "max_requests": self._requests >= settings.max_requests,
            "max_tokens": self._tokens >= settings.max_tokens,
            "max_cost_usd": settings.max_cost_usd is not None and self._cost >= settings.max_cost_usd,
        }
        if len(self._failures) >= _MAX_FAILURES_IN_A_ROW:
            return f"it failed {_MAX_FAILURES_IN_A_ROW} times running; {self._failures[-1]}"
        if self._unpriced and settings.max_cost_usd is not None:
            return (
                f"LiteLLM has no price for {self._unpriced}, so model.max_cost_usd cannot be kept; "
                "remove it, and set model.max_tokens"
            )
        return next((f"its budget model.{name} is used up" for name, used_up in budgets.items() if used_up), "")


@functools.cache
def _litellm() -> Any:
    # Otherwise it downloads its price table and Anthropic's headers, and loads any .env file that it finds.
    os.environ.update(LITELLM_OFFLINE_MODE="True", LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS="True")
    os.environ.update(LITELLM_LOCAL_MODEL_COST_MAP="True", LITELLM_MODE="PRODUCTION", LITELLM_LOG="CRITICAL")
    import litellm
    from litellm.llms.custom_httpx.http_handler import get_ssl_configuration

    litellm.suppress_debug_info = True
    # With aiohttp, its sessions are left open and complained of at exit.
    litellm.disable_aiohttp_transport = True
    # All its clients share this one, which would trust SSL_CERT_FILE alone.
    if isinstance(context := get_ssl_configuration(), ssl.SSLContext):
        like_a_browser(context).load_verify_locations(certifi.where())
    return litellm


def _as_chat(messages: tuple[Message, ...], image: bytes | None) -> list[dict[str, Any]]:
    chat: list[dict[str, Any]] = [{"role": speaker, "content": text} for speaker, text in messages]
    if image:
        picture = {
            "type": "image_url",
            "image_url": {"url": f"data:image/jpeg;base64,{base64.b64encode(image).decode()}"},
        }
        chat[-1]["content"] = [{"type": "text", "text": messages[-1].text}, picture]
    return chat


def _failed(endpoint: Endpoint, error: Exception) -> Completion:
    """A provider's own message may quote the key, so only its kind is passed on."""
    status = getattr(error, "status_code", 0)
    kind = "gave no answer in time" if isinstance(error, TimeoutError) else f"failed with {type(error).__name__}"
    remedy = " (check its name, api_base and key)" if status in (400, 401, 403, 404) else ""
    headers = getattr(error, "litellm_response_headers", None) or {}
    return Completion(failure=f"{endpoint.name} {kind}{remedy}", retry_after=pause_asked(status, headers))
