"""One persona's turn on an API: every operation plainly, then the probes, then odd and generated requests."""

import asyncio
import contextlib
import itertools
import random
from collections.abc import AsyncIterator, Iterator
from concurrent.futures import ThreadPoolExecutor

from swarm.explore.frontier import SharedFrontier
from swarm.explore.persona_driver import OutOfActions
from swarm.gate.client import TimeIsUp
from swarm.modes.openapi.caller import Caller
from swarm.modes.openapi.operations import Operation, Wire
from swarm.modes.openapi.probes import Probes
from swarm.modes.openapi.records import Inputs, Records
from swarm.modes.openapi.safety import why_never
from swarm.modes.openapi.samples import Shape, oddities
from swarm.modes.openapi.sender import Place, Sender
from swarm.records.events import Deferred, Noted, Outbox
from swarm.records.run import ExploreOrder

_ODD_PER_TURN = 12
_ODD_TURNS = 8
_GENERATED = 4
_ODD_IDS = {"an id of zero": "0", "a negative id": "-1", "a huge id": "9" * 20, "a text for an id": "qzx%27%C3%A9"}
# Hypothesis would hold up the gate's event loop, and more threads would only share the one interpreter.
_GENERATOR = ThreadPoolExecutor(1)


class Session:
    def __init__(self, order: ExploreOrder, caller: Caller, frontier: SharedFrontier, emit: Outbox) -> None:
        self._order, self._frontier, self._run, self._api = order, frontier, caller.run, caller.api
        self._rng = random.Random(f"{caller.run.seed} {order.persona.name} {order.round}")
        self._sender, self._emit = Sender(order, caller, emit), emit
        self._records = Records(self._sender, self._rng)
        self._probes = Probes(self._sender, self._records)

    async def explore(self) -> None:
        """Breadth first. The map grants each piece of work once, so sessions and rounds go on where others stopped."""
        hunts = self._order.persona.hunts
        with contextlib.suppress(OutOfActions, TimeIsUp):
            async for operation, place in self._work("plain"):
                await self._plainly(operation, place)
            for invariant, probe in sorted(self._probes.by_invariant.items(), key=lambda item: item[0] not in hunts):
                async for operation, place in self._work(invariant):
                    await probe(operation, place)
            for turn in range(_ODD_TURNS):
                async for operation, place in self._work(f"odd {turn}"):
                    await self._oddly(operation, place, turn)
            async for operation, _ in self._work(f"generated {self._order.round}"):
                await self._at_random(operation)

    async def _work(self, task: str) -> AsyncIterator[tuple[Operation, Place]]:
        for operation in self._api.catalogue.operations.values():
            # The frontier is another actor, and this one's own sessions need not ask it twice.
            if (task, operation.label) in self._api.asked or (task != "plain" and self._is_spent(operation)):
                continue
            self._api.asked.add((task, operation.label))
            if await self._frontier.claim(("api", task, operation.label, ""), self._order.session) and (
                place := await self._place(operation)
            ):
                yield operation, place

    def _is_spent(self, operation: Operation) -> bool:
        return operation.label in self._sender.crashed or operation.label in self._api.closed

    async def _place(self, operation: Operation) -> Place | None:
        if operation.needs_other_body:
            text = "Operations whose body is neither JSON nor a plain form were not sent."
            self._emit(Noted(kind="not_checked", text=text))
            self._api.closed.add(operation.label)
            return None
        reason = why_never(operation, self._run.settings)
        if not reason:
            place = await self._records.place(operation)
            url = self._sender.call(operation, place, Wire("", {}, None)).value
            reason = self._sender.caller.why_not(operation, url, place.ours)
        if not reason:
            return place
        self._emit(Deferred(what=operation.label, where="the API", reason=reason))
        self._api.closed.add(operation.label)
        return None

    async def _plainly(self, operation: Operation, place: Place) -> None:
        _, answer = await self._records.plainly(operation, place)
        if answer.ok and operation.method != "GET" and not operation.segments[-1].endswith("s"):
            # It was deleted, or is now paid, closed or renamed.
            self._records.forget(operation)
        elif answer.status in (401, 403, 405):
            self._api.closed.add(operation.label)

    async def _oddly(self, operation: Operation, place: Place, turn: int) -> None:
        if operation.method == "GET" and "{" in operation.segments[-1] and not turn:
            wire = (await self._records.inputs(operation)).wire(operation)
            for oddity, text in _ODD_IDS.items():
                odd = place._replace(path=f"{place.path.rstrip('/').rpartition('/')[0]}/{text}", ours=False)
                await self._sender.send(odd, self._sender.call(operation, odd, wire, expects="answer", oddity=oddity))
        for number in range(turn * _ODD_PER_TURN, (turn + 1) * _ODD_PER_TURN):
            # Made anew each time, so that no two requests share a name.
            variants = _variants(operation, await self._records.inputs(operation), self._rng)
            if self._is_spent(operation) or not (variant := next(itertools.islice(variants, number, None), None)):
                return
            await self._try(operation, *variant)

    async def _at_random(self, operation: Operation) -> None:
        if operation.media_type or any(parameter.place != "path" for parameter in operation.parameters):
            seed, loop = self._rng.getrandbits(32), asyncio.get_running_loop()
            wires = await loop.run_in_executor(_GENERATOR, operation.generated, seed, _GENERATED)
            for wire in wires:
                if not self._is_spent(operation):
                    await self._try(operation, "a generated input", wire)

    async def _try(self, operation: Operation, oddity: str, wire: Wire) -> None:
        """What a write stored may break only the read after it."""
        place = await self._records.place(operation)
        action = self._sender.call(operation, place, wire, expects="arrival", oddity=oddity)
        answer = await self._sender.send(place, action)
        if operation.method == "GET" or not answer.ok:
            return
        find, shown = self._api.catalogue.find, None
        if operation.method == "POST" and (reader := find("GET", [*operation.segments, "{}"])):
            shown = self._records.place_of_new(reader, place, action, answer)
        elif operation.method in ("PUT", "PATCH") and (reader := find("GET", operation.segments)):
            shown = place._replace(setup=(*place.setup, action))
        if shown and reader and not self._is_spent(reader):
            plain = (await self._records.inputs(reader)).wire(reader)
            read = self._sender.call(reader, shown, plain, expects="arrival", oddity=f"a record stored with {oddity}")
            if (await self._sender.send(shown, read)).ok:
                return
        if operation.method != "POST":
            self._records.forget(operation)


def _variants(operation: Operation, inputs: Inputs, rng: random.Random) -> Iterator[tuple[str, Wire]]:
    """The plain request with one thing changed. The fields take turns, so that a short run tries each."""

    def in_query(shape: Shape) -> Iterator[tuple[str, Wire]]:
        for oddity, value in oddities(shape, rng):
            if isinstance(value, str | int | float):
                short = value[:1500] if isinstance(value, str) else value
                changed = inputs._replace(query=inputs.query | {shape.name: short})
                yield f"{oddity} in {shape.name}", changed.wire(operation)
        if shape.name in inputs.query:
            yield f"no {shape.name}", inputs._replace(query=_without(inputs.query, shape.name)).wire(operation)

    def in_body(shape: Shape) -> Iterator[tuple[str, Wire]]:
        if shape.name in inputs.body:
            yield f"no {shape.name}", inputs._replace(body=_without(inputs.body, shape.name)).wire(operation)
        for oddity, value in oddities(shape, rng):
            yield f"{oddity} in {shape.name}", inputs._replace(body=inputs.body | {shape.name: value}).wire(operation)

    def whole_body() -> Iterator[tuple[str, Wire]]:
        bodies = {"broken JSON": '{"a": ', "a list for a body": "[]", "null for a body": "null", "an empty body": ""}
        for oddity, body in bodies.items() if operation.takes_json else ():
            yield oddity, inputs.wire(operation)._replace(body=body)

    fields = Shape(operation.body_schema).fields if isinstance(inputs.body, dict) else []
    queries = [Shape(p.schema, p.name) for p in operation.parameters if p.place == "query"]
    turns = itertools.zip_longest(*map(in_body, fields), *map(in_query, queries), whole_body())
    return (variant for turn in turns for variant in turn if variant)


def _without(values: dict[str, object], name: str) -> dict[str, object]:
    return {key: value for key, value in values.items() if key != name}
