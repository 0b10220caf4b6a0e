"""What a persona actor does: it owns a Chromium and a gate, and carries out the coordinator's orders."""

import asyncio
import contextlib
import math
import time
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable, Iterable, Mapping

from playwright.async_api import Browser, Playwright, async_playwright

from swarm.browser.chromium import Chromium
from swarm.browser.launch import launch
from swarm.browser.visit import VisitOver
from swarm.browser.vitals import Vitals
from swarm.checks.own import own_rules
from swarm.explore.frontier import SharedFrontier
from swarm.explore.persona_session.loop import run_persona_session
from swarm.explore.session import run_session
from swarm.gate.lane import Gate
from swarm.gate.slots import Limiter
from swarm.llm.asker import Asker
from swarm.llm.gateway import Gateway
from swarm.proof.attempt import KeptLogin, Replayer
from swarm.proof.earlier import claim_of
from swarm.proof.own_rules import RuleReplayer
from swarm.proof.recorded import ClaimReplayer
from swarm.proof.replay import Prover
from swarm.proof.replaying import Replaying
from swarm.proof.rerun import Rerunner, SpareLogins
from swarm.records.base import CouldNotAudit, InputError
from swarm.records.comparing import SkimOrder, TwinOrder
from swarm.records.events import Event
from swarm.records.experiments import ExperimentOrder, Lease
from swarm.records.persona_session import SessionOrder
from swarm.records.run import (
    ExploreOrder,
    Order,
    RecheckOrder,
    ReplayOrder,
    Result,
    RolesOrder,
    RuleOrder,
    Run,
    SharedLogin,
    ShrinkOrder,
)
from swarm.records.tokens import tokens_in_state
from swarm.rounds.entering import enter
from swarm.rounds.lab_session import LabSession
from swarm.rounds.rule_session import RuleSession
from swarm.rounds.skim_session import SkimSession
from swarm.rounds.twin_session import run_twins

_STOPPING_SECONDS = 8.0
_FLUSH_SECONDS = 0.3
# With this many events undelivered, sessions end rather than pile up more.
_MAX_BACKLOG = 50_000
# Chromium grows with use, so a new one takes over after so many orders.
_ORDERS_PER_BROWSER = 30
Deliver = Callable[[Iterable[Event], Mapping[str, bytes]], Awaitable[None]]


async def prove(replayer: Replaying, order: Order) -> bool:
    """False for an order that asks for no proof."""
    prover = Prover(replayer, order)
    if isinstance(order, ReplayOrder):
        await prover.prove(order.sightings)
    elif isinstance(order, RecheckOrder):
        await prover.recheck(order.proofs)
    elif isinstance(order, ShrinkOrder):
        await prover.shorten(order.sighting, order.plan)
    else:
        return False
    return True


class Worker:
    def __init__(
        self, run: Run, limiter: Limiter, frontier: SharedFrontier, deliver: Deliver, gateway: Gateway | None = None
    ) -> None:
        self._frontier, self._deliver = frontier, deliver
        self._gate = Gate(run, limiter, self._emit)
        self._asker = Asker(gateway, self._gate.masker, self._emit) if gateway else None
        self._playwright: Playwright | None = None
        self._chromium: Chromium | None = None
        self._launching, self._flushing = asyncio.Lock(), asyncio.Lock()
        self._events: list[Event] = []
        self._images: dict[str, bytes] = {}
        self._login, self._spare_logins = KeptLogin(), SpareLogins()
        self._other_logins: defaultdict[int, KeptLogin] = defaultdict(KeptLogin)
        self._vitals = Vitals()
        self._at_work: Counter[Browser] = Counter()
        self._orders_begun = 0
        self._stopped = self._has_shared_login = False

    async def carry_out(self, order: Order) -> Result:
        """A plain Order only checks that the app can be entered."""
        ends_at = time.monotonic() + order.seconds
        self._take_up(order.login)

        def is_over() -> bool:
            return self._stopped or time.monotonic() > ends_at or len(self._events) > _MAX_BACKLOG

        working, give_up_at = asyncio.create_task(self._perform(order, is_over)), math.inf
        try:
            while not working.done():
                # Playwright may never answer a call that was under way when its context was closed.
                if time.monotonic() > give_up_at:
                    working.cancel()
                    return Result(lost="it did not stop with the run")
                give_up_at = min(give_up_at, time.monotonic() + _STOPPING_SECONDS) if self._stopped else math.inf
                await asyncio.wait({working}, timeout=_FLUSH_SECONDS)
                await self._flush()
            # The work may have ended, with a last event, while the flush above was on its way.
            await self._flush()
            return working.result()
        except CouldNotAudit as error:
            return Result(fatal=str(error))
        finally:
            self._stopped |= not working.done()

    async def warm_up(self) -> None:
        # A browser that will not start is reported by the first order that needs it.
        with contextlib.suppress(CouldNotAudit):
            await self._browser()

    async def stop(self) -> None:
        self._stopped = True

    async def close(self) -> None:
        async with self._launching:
            if self._chromium:
                await self._chromium.browser.close()
            if self._playwright:
                await self._playwright.stop()

    async def _perform(self, order: Order, is_over: Callable[[], bool]) -> Result:
        if isinstance(order, SessionOrder):
            # It comes first in its worker, and has something to say even when no browser starts.
            return await run_persona_session(self._browser, self._gate, order, self._asker, self._emit, is_over)
        try:
            own_rules(self._gate.run.rule_files)
        except InputError as error:
            raise CouldNotAudit(f"A persona's node cannot load a rule file. {error}") from None
        browser = (chromium := await self._browser()).browser
        self._orders_begun += 1
        self._at_work[browser] += 1
        try:
            result = await self._work(chromium, order, is_over)
            return result if browser.is_connected() else result.model_copy(update={"unseated": "its browser died"})
        finally:
            self._at_work -= Counter([browser])
            if chromium is not self._chromium and not self._at_work[browser]:
                await browser.close()

    async def _work(self, chromium: Chromium, order: Order, is_over: Callable[[], bool]) -> Result:
        if isinstance(order, ExploreOrder):
            return await run_session(chromium, order, self._frontier, self._emit, is_over, self._asker)
        if isinstance(order, SkimOrder):
            await SkimSession(order, self._frontier, self._emit, chromium, is_over).run()
            return Result()
        if isinstance(order, TwinOrder):
            await run_twins(order, self._frontier, self._emit, chromium, is_over)
            return Result()
        if isinstance(order, ExperimentOrder):
            await LabSession(order, self._frontier, self._emit, self._flush).run(chromium, is_over)
            return Result()
        if isinstance(order, RuleOrder | RolesOrder):
            return await RuleSession(order, chromium, self._emit, is_over).run()
        if await self._prove(chromium, order, is_over):
            return Result()
        began = time.monotonic()
        try:
            login = await enter(chromium, order.session, self._emit, is_over)
        except VisitOver as reason:
            return Result(lost=str(reason))
        self._take_up(login)
        return Result(entry_seconds=time.monotonic() - began, login=login)

    def _take_up(self, login: SharedLogin | None) -> None:
        # Only once: a session here may have renewed it since.
        if login and login.url == self._gate.run.url and not self._has_shared_login:
            self._gate.run, self._has_shared_login = self._gate.run.with_login(login), True
            self._gate.masker.learn(tokens_in_state(login.state))

    async def _prove(self, chromium: Chromium, order: Order, is_over: Callable[[], bool]) -> bool:
        wanted = (
            order.sightings
            if isinstance(order, ReplayOrder)
            else [p.sighting for p in order.proofs]
            if isinstance(order, RecheckOrder)
            else ()
        )
        about = order.sighting if isinstance(order, ShrinkOrder) else wanted[0] if wanted else None
        account = about.conditions.account if about else 0
        login = self._other_logins[account] if account else self._login
        wiring, made = (chromium, order.session, self._emit, is_over, login), list[Lease]()
        if wanted and wanted[0].violation.rule:
            return await prove(RuleReplayer(chromium, order.session, self._emit, is_over, KeptLogin()), order)
        if not (wanted and wanted[0].violation.rerun):
            has_a_claim = wanted and claim_of(wanted[0].invariant, wanted[0].violation, 0)
            return await prove(ClaimReplayer(*wiring) if has_a_claim else Replayer(*wiring), order)
        await prove(Rerunner(*wiring, self._spare_logins, made.append), order)
        for each in made:
            await self._frontier.adopt(each)
        return True

    async def _browser(self) -> Chromium:
        async with self._launching:
            self._playwright = self._playwright or await async_playwright().start()
            old = self._chromium
            if not (old and old.browser.is_connected() and self._orders_begun < _ORDERS_PER_BROWSER):
                if old and not self._at_work[old.browser]:
                    await old.browser.close()
                browser, _ = await launch(self._playwright, self._gate.run.settings.browser, self._gate.key.spki)
                self._chromium, self._orders_begun = Chromium(self._playwright, browser, self._gate, self._vitals), 0
            assert self._chromium
            return self._chromium

    def _emit(self, event: Event, images: Mapping[str, bytes] | None = None) -> None:
        self._events.append(event)
        self._images |= images or {}

    async def _flush(self) -> None:
        async with self._flushing:
            events, images, self._events, self._images = self._events, self._images, [], {}
            if events:
                await self._deliver(events, images)
