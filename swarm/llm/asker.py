"""Asking a model for an answer that can be used: extract, validate, and try once more."""

import asyncio
import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from swarm.llm.gateway import Gateway, Message, Request
from swarm.records.events import ModelAsked, Noted, Outbox
from swarm.records.model import Role
from swarm.records.secrets import Masker
from swarm.records.text import one_line, well_formed
from swarm.records.userfiles import explain

_LONGEST_PAUSE_SECONDS = 20
_REASONING = re.compile(r"<(think|thinking|reasoning)>.*?(</\1>|$)", re.DOTALL | re.IGNORECASE)
_Answer = TypeVar("_Answer")
_Shape = TypeVar("_Shape", bound=BaseModel)


class NoAnswer(Exception):
    """The model gave nothing usable. With `is_final` it will not be asked again, as when its budget is used up."""

    def __init__(self, reason: str, is_final: bool = False) -> None:
        super().__init__(reason)
        self.is_final = is_final


class Asker:
    """Secrets are masked in all that is sent. Each request is reported to `emit`."""

    def __init__(self, gateway: Gateway, secrets: Iterable[str] | Masker, emit: Outbox) -> None:
        """Given a masker, it also masks what that learns later."""
        self._gateway, self._emit = gateway, emit
        self._masker = secrets if isinstance(secrets, Masker) else Masker(secrets)

    async def sees(self, role: Role) -> bool:
        return await self._gateway.sees(role)

    async def ask(
        self,
        role: Role,
        messages: Sequence[Message],
        shape: type[_Shape],
        objection: Callable[[_Shape], str | None] = lambda _: None,
        image: bytes | None = None,
        max_tokens: int = 1000,
    ) -> _Shape:
        """The messages must say what JSON is wanted. `objection` names what is wrong with a well-formed answer."""
        request = Request(role, tuple(messages), max_tokens, image, wants_json=True)
        return await self._twice(request, lambda text: _validated(text, shape), objection)

    async def write(
        self,
        role: Role,
        messages: Sequence[Message],
        max_tokens: int = 2000,
        objection: Callable[[str], str | None] = lambda _: None,
    ) -> str:
        """Prose."""
        return await self._twice(Request(role, tuple(messages), max_tokens), str, objection)

    async def _twice(
        self, request: Request, read: Callable[[str], _Answer], objection: Callable[[_Answer], str | None]
    ) -> _Answer:
        messages = request.messages
        for is_retry in (False, True):
            masked = tuple(Message(speaker, self._masker.text(well_formed(text))) for speaker, text in messages)
            try:
                reply = await self._gateway.complete(request._replace(messages=masked))
            except asyncio.CancelledError:
                self._emit(ModelAsked(role=request.role, failure="there was no time to wait for it"))
                self._emit(Noted(kind="model_failed", text="Time ran out while the model was being waited for."))
                raise
            if reply.is_final:
                self._emit(Noted(kind="model_failed", text=f"The model was asked no more: {reply.failure}."))
                raise NoAnswer(reply.failure, is_final=True)
            text, failure = well_formed(_REASONING.sub("", reply.text)).strip(), reply.failure
            try:
                if failure or reply.cut_off or not text:
                    raise ValueError(failure or ("the reply was cut off" if reply.cut_off else "the reply was empty"))
                answer = read(text)
                if problem := objection(answer):
                    raise ValueError(problem)
            except ValueError as error:
                failure = one_line(str(error))
            self._emit(ModelAsked(role=request.role, **reply._asdict() | {"failure": failure}))
            if not failure:
                return answer
            if not reply.failure:
                messages += (
                    Message("assistant", text[:500] or "…"),
                    Message("user", f"That cannot be used: {failure}. Answer again."),
                )
            await asyncio.sleep(0 if is_retry else min(reply.retry_after, _LONGEST_PAUSE_SECONDS))
        # A reply's own faults are too various to list in a report.
        why = f": {reply.failure}" if reply.failure else ""
        self._emit(Noted(kind="model_failed", text=f"A request to the model gave no usable answer in two tries{why}."))
        raise NoAnswer(failure)


def _validated(text: str, shape: type[_Shape]) -> _Shape:
    problem = "it holds no whole JSON object"
    for found in _objects_in(text):
        try:
            return shape.model_validate(found)
        except ValidationError as error:
            problem = ": ".join(filter(None, explain(error))).rstrip(".")
    raise ValueError(problem)


def _objects_in(text: str) -> Iterator[Any]:
    """Outermost ones alone, whether bare, fenced or amid prose: a piece of an object that was cut off is no answer."""
    end = 0
    for opening in re.finditer(r'\{\s*["}]', text):
        if opening.start() >= end:
            try:
                found, end = json.JSONDecoder(strict=False).raw_decode(text, opening.start())
            except (ValueError, RecursionError):
                return
            # An escape may stand for half an emoji.
            yield json.loads(well_formed(json.dumps(found, ensure_ascii=False)))
