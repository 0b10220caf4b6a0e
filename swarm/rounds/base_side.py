"""A persona actor's work on the base: it replays there what was proved on the head."""

import time
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from typing import Protocol

from swarm.proof.rerun import is_rerun_twice
from swarm.records.actions import moved
from swarm.records.comparing import BaseOrder, on_the_base
from swarm.records.events import Event, Noted, Rechecked, RequestLogged, TriedOnBase
from swarm.records.run import Order, Proven, RecheckOrder, Result, Run

Deliver = Callable[[Iterable[Event], Mapping[str, bytes]], Awaitable[None]]


class Working(Protocol):
    async def carry_out(self, order: Order) -> Result: ...

    async def stop(self) -> None: ...

    async def close(self) -> None: ...


def is_told_of_the_base(event: Event) -> bool:
    """The run's steps, findings and coverage are the head's. Traffic and harm count wherever they happen."""
    return isinstance(event, RequestLogged) or (isinstance(event, Noted) and event.kind == "harm")


class BaseSide:
    def __init__(self, run: Run, worker_for: Callable[[Run, Deliver], Working], deliver: Deliver) -> None:
        self._run, self._deliver = run, deliver
        self.worker = worker_for(on_the_base(run), self._sift)
        self._results: dict[str, Rechecked] = {}

    async def carry_out(self, order: BaseOrder) -> Result:
        if not order.proofs:
            return await self.worker.carry_out(Order(session=order.session, round=0, seconds=order.seconds))
        ends_at, longer = time.monotonic() + order.seconds, dict(order.longer)
        proofs = [proven.at(self._run.url, self._run.base) for proven in order.proofs]
        result, first = await self._replay(order, proofs, ends_at)
        tried_twice = {proven.sighting.fingerprint for proven in proofs if is_rerun_twice(proven.sighting.violation)}
        settled = {
            name: each
            for name, each in first.items()
            if each.state == "still failing" or (each.state == "fixed" and name in tried_twice)
        }
        await self._tell(settled.values())
        # A defect of both builds may stay away once, or need the data that its finder had made.
        again: dict[object, list[Proven]] = {}
        for proven in proofs:
            name = proven.sighting.fingerprint
            if name in first and name not in settled:
                plan = moved(longer[name], self._run.url, self._run.base) if name in longer else proven.replay.plan
                replay = proven.replay.model_copy(update={"plan": plan})
                again.setdefault(plan, []).append(proven.model_copy(update={"replay": replay}))
        for group in again.values():
            if result.fatal or result.lost:
                break
            result, second = await self._replay(order, group, ends_at)
            await self._tell(first[name] if each.state == "could not replay" else each for name, each in second.items())
        return result

    async def _replay(
        self, order: BaseOrder, proofs: Sequence[Proven], ends_at: float
    ) -> tuple[Result, dict[str, Rechecked]]:
        result = await self.worker.carry_out(
            RecheckOrder(
                session=order.session,
                round=order.round,
                seconds=ends_at - time.monotonic(),
                survey=order.survey,
                proofs=tuple(proofs),
            )
        )
        names = [proven.sighting.fingerprint for proven in proofs]
        return result, {name: self._results.pop(name) for name in names if name in self._results}

    async def _tell(self, results: Iterable[Rechecked]) -> None:
        told = [TriedOnBase(fingerprint=each.fingerprint, state=each.state, reason=each.reason) for each in results]
        await self._deliver(told, {})

    async def _sift(self, events: Iterable[Event], _: Mapping[str, bytes]) -> None:
        events = list(events)
        self._results |= {event.fingerprint: event for event in events if isinstance(event, Rechecked)}
        await self._deliver(list(filter(is_told_of_the_base, events)), {})
