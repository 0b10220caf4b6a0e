"""One request to a model through LiteLLM, inside the budgets that a run's sessions share."""

import asyncio
import base64
import contextlib
import functools
import os
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple, Protocol

from swarm.gate.upstream import pause_asked
from swarm.records.model import Endpoint, ModelSettings, Role
from swarm.records.run import Usage

# After so many failures running, waiting for the next would only cost the explorer its time.
_MAX_FAILURES_IN_A_ROW = 6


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

    async def sees(self, role: Role) -> bool:
        endpoint = self._settings.endpoint(role)
        if endpoint.vision is not None:
            return endpoint.vision
        return bool((await asyncio.to_thread(_litellm)).supports_vision(endpoint.name))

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
                    max_tokens=request.max_tokens,
                    response_format={"type": "json_object"} if request.wants_json else None,
                    drop_params=True,
                    # The one retry is the asker's.
                    num_retries=0,
                    max_retries=0,
                )
            choice, usage = response.choices[0], response.usage
        except Exception as error:  # noqa: BLE001 - each provider's adapter raises kinds of its own.
            failed = _failed(endpoint, error)
            self._failures.append(failed.failure)
            return failed
        self._failures.clear()
        cost = 0.0
        with contextlib.suppress(Exception):  # It raises a plain one for a model that has no price.
            cost = litellm.completion_cost(response)
        text = choice.message.content or ""
        # Some servers count nothing, and the token budget must hold for them too.
        given = usage.prompt_tokens or sum(len(message.text) for message in request.messages) // 4
        taken = usage.completion_tokens or len(text) // 4
        self._tokens, self._cost = self._tokens + given + taken, self._cost + cost
        return Completion(text, choice.finish_reason == "length", given, taken, cost)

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
        return next((f"its budget model.{name} is used up" for name, used_up in budgets.items() if used_up), "")


@functools.cache
def _litellm() -> Any:
    # Otherwise it downloads its price table, and loads any .env file that it finds.
    os.environ.update(LITELLM_LOCAL_MODEL_COST_MAP="True", LITELLM_MODE="PRODUCTION", LITELLM_LOG="CRITICAL")
    import litellm

    litellm.suppress_debug_info = True
    # With aiohttp, its sessions are left open and complained of at exit.
    litellm.disable_aiohttp_transport = True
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
