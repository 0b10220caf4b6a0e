"""Finds out which surfaces the target has, and hands each order to the worker for its surface."""

import asyncio
import time
from collections.abc import Callable
from urllib.parse import urljoin

from swarm.checks.registry import all_checks
from swarm.explore.frontier import Frontier, SharedFrontier
from swarm.gate.client import TimeIsUp, client_of
from swarm.gate.lane import Gate
from swarm.gate.slots import Limiter
from swarm.llm.gateway import Gateway
from swarm.records.base import CouldNotAudit
from swarm.records.comparing import BaseOrder
from swarm.records.events import Event, Noted, Rechecked, Surveyed
from swarm.records.run import ExploreOrder, Order, RecheckOrder, ReplayOrder, Result, Run, ShrinkOrder
from swarm.records.secrets import Credentials
from swarm.records.surfaces import Surface, Survey
from swarm.rounds.base_side import BaseSide, Working
from swarm.rounds.native import NativeWorker
from swarm.rounds.worker import Deliver, Worker

# Of a session's time, when there are pages too.
_API_SHARE = 1 / 3
_NAMES: dict[Surface, str] = {"web": "web pages", "api": "an API", "native": "a desktop app"}
_WHY_ABSENT: dict[Surface, str] = {
    "web": "the URL is no web page",
    "api": "no OpenAPI description was given or found",
    "native": "the URL is no debugging port",
}


class SurfaceWorker:
    def __init__(
        self,
        api_worker: type[Worker],
        run: Run,
        limiter: Limiter,
        frontier: SharedFrontier,
        deliver: Deliver,
        gateway: Gateway | None = None,
    ) -> None:
        """The API's worker is passed in, because it is built on this package."""
        self._run, self._limiter, self._deliver = run, limiter, deliver
        kinds: dict[Surface, type[Worker]] = {"web": Worker, "api": api_worker, "native": NativeWorker}
        self._workers = {name: kind(run, limiter, frontier, deliver, gateway) for name, kind in kinds.items()}
        self._all: list[Working] = [*self._workers.values()]
        if run.base:
            self._base = BaseSide(
                run, lambda base, sift: SurfaceWorker(api_worker, base, limiter, Frontier(), sift), deliver
            )
            self._all.append(self._base.worker)

    async def warm_up(self) -> None:
        await self._workers["web" if self._run.surface == "all" else self._run.surface].warm_up()

    async def stop(self) -> None:
        await asyncio.gather(*(worker.stop() for worker in self._all))

    async def close(self) -> None:
        await asyncio.gather(*(worker.close() for worker in self._all))

    async def carry_out(self, order: Order) -> Result:
        """An order with no survey is the first, and its result has one."""
        if isinstance(order, BaseOrder):
            return await self._base.carry_out(order)
        if not order.survey:
            return await self._survey(order)
        surfaces = order.survey.surfaces
        if isinstance(order, ExploreOrder) and len(surfaces) > 1:
            ends_at = time.monotonic() + order.seconds
            calls = await self._workers["api"].carry_out(_lasting(order, order.seconds * _API_SHARE))
            return calls if calls.fatal else await self._workers["web"].carry_out(_until(order, ends_at))
        needed: Surface = "api" if _replays_calls(order) else "native" if "native" in surfaces else "web"
        if isinstance(order, RecheckOrder) and (reason := _why_not_replayed(order, needed, surfaces)):
            fingerprints = (proven.sighting.fingerprint for proven in order.proofs)
            await self._say(*(Rechecked(fingerprint=f, state="could not replay", reason=reason) for f in fingerprints))
            return Result()
        return await self._workers[surfaces[0] if isinstance(order, ExploreOrder) else needed].carry_out(order)

    async def _survey(self, order: Order) -> Result:
        run = self._run
        result = await (self._enter_all(order) if run.surface == "all" else self._enter(run.surface, order))
        if result.lost or result.fatal or not result.survey:
            return result
        await self._say(Surveyed(survey=result.survey))
        if run.surface == "all":
            absent = [
                f"{_NAMES[name]} ({why})" for name, why in _WHY_ABSENT.items() if name not in result.survey.surfaces
            ]
            await self._say(Noted(kind="surface_left_out", text=f"Left out: {' and '.join(absent)}."))
        elif run.marker and run.surface != "web":
            text = f"Only {_NAMES[run.surface]} was audited, because of {run.marker}."
            await self._say(Noted(kind="surface_left_out", text=text))
        return result

    async def _enter(self, surface: Surface, order: Order) -> Result:
        result = await self._workers[surface].carry_out(order)
        pages = Survey(invariants=(*all_checks(), "state_persists", *["same_as_base"] * bool(self._run.base)))
        return result.model_copy(update={"survey": pages}) if surface == "web" else result

    async def _enter_all(self, order: Order) -> Result:
        """Unless `all` was asked for by name, an app whose pages work is asked for nothing else."""
        ends_at = time.monotonic() + order.seconds
        web, is_asked = await self._enter("web", order), self._run.settings.target == "all" or self._run.description
        if web.lost or not (web.fatal or is_asked):
            return web
        if not web.fatal:
            known = {"survey": web.survey, "login": web.login}
            api = await self._enter("api", _until(order, ends_at).model_copy(update=known))
            if not (api.survey and web.survey):
                return api
            invariants = tuple(dict.fromkeys((*web.survey.invariants, *api.survey.invariants)))
            both = api.survey.model_copy(update={"surfaces": ("web", *api.survey.surfaces), "invariants": invariants})
            return web.model_copy(update={"survey": both})
        # Pages that are there and do not work are never passed over.
        if not (other := await self._what_else(bool(is_asked), lambda: time.monotonic() > ends_at)):
            return web
        result = await self._enter(other, _until(order, ends_at))
        return web if result.survey and not result.survey.surfaces else result

    async def _what_else(self, is_asked: bool, is_over: Callable[[], bool]) -> Surface | None:
        run, requests = self._run, list[Event]()
        # With no credentials: a wrong password has been tried once already.
        gate = Gate(run.model_copy(update={"credentials": Credentials()}), self._limiter, requests.append)
        try:
            async with client_of(gate, "entry", is_over) as client:
                front = await client.send("GET", run.url, {})
                is_page = front.media_type == "text/html"
                if front.status == 200 and is_page and b"<script" not in front.body:
                    version = await client.send("GET", urljoin(run.url, "/json/version"), {})
                    return "native" if b"webSocketDebuggerUrl" in version.body else None
        except (TimeIsUp, CouldNotAudit):
            return None
        finally:
            await self._say(*requests)
        if front.status // 100 not in (2, 4) or "basic" in front.headers.get("www-authenticate", "").lower():
            return None
        return "api" if not is_page or (is_asked and front.status == 404) else None

    async def _say(self, *events: Event) -> None:
        await self._deliver(events, {})


def _why_not_replayed(order: RecheckOrder, needed: Surface, surfaces: tuple[Surface, ...]) -> str:
    if any(each.sighting.is_only_a_difference for each in order.proofs):
        return "it takes both builds to show it, so run swarm compare again"
    return "" if needed in surfaces else f"this run did not audit {_NAMES[needed]}"


def _replays_calls(order: Order) -> bool:
    if isinstance(order, RecheckOrder):
        return order.proofs[0].sighting.is_of_calls
    if isinstance(order, ShrinkOrder):
        return order.sighting.is_of_calls
    return isinstance(order, ReplayOrder) and order.sightings[0].is_of_calls


def _lasting(order: Order, seconds: float) -> Order:
    return order.model_copy(update={"seconds": seconds})


def _until(order: Order, ends_at: float) -> Order:
    return _lasting(order, ends_at - time.monotonic())
