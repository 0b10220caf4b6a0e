"""Walks a journey in one visit: act, wait for the truth, let the claims settle, compare."""

import asyncio
import time
from collections.abc import Callable
from urllib.parse import urlsplit

import playwright.async_api as pw

from swarm.browser.chromium import Chromium
from swarm.browser.login import log_in
from swarm.browser.observe import resolve
from swarm.browser.visit import Visit, VisitOver
from swarm.modes.canary.answers import MAX_ANSWERS, Truths
from swarm.modes.canary.compare import Comparison
from swarm.modes.canary.dom import MAX_CLAIMS, read_page
from swarm.modes.canary.ledger import DomClaim, RigWarning, StepRecord, WarningKind, Witness
from swarm.modes.canary.manifest import Element, matches
from swarm.modes.canary.network import Network
from swarm.modes.canary.prepare import Prepared
from swarm.modes.canary.prose import ProseJudge
from swarm.modes.canary.script import Click, ElementWait, Fill, JourneyStep, Navigate, WaitFor
from swarm.modes.canary.steps import ACTION_MS, StepFailed, Steps
from swarm.modes.canary.values import as_shown
from swarm.records.base import CouldNotAudit, InputError
from swarm.records.persona import Conditions
from swarm.records.secrets import Masker
from swarm.records.text import first_line
from swarm.records.urls import short_url
from swarm.rounds.solo import own_asker

_AWAIT_MS = 3000
_STABLE_WITHIN_MS = 500
_STILL_SECONDS = 0.05


class Journey:
    _visit: Visit
    _tab: pw.Page
    _network: Network
    _steps: Steps

    def __init__(self, prepared: Prepared, masker: Masker) -> None:
        self._prepared, self._surfaces = prepared, prepared.manifest.surfaces
        self._truths = Truths(prepared.manifest)
        asker = own_asker(prepared.run.settings)
        self._judge = ProseJudge(asker, masker) if asker else None
        self._routes: set[str] = set()
        self._warnings: list[RigWarning] = []

    async def walk(self, chromium: Chromium, is_over: Callable[[], bool], keep: Callable[[StepRecord], None]) -> None:
        """Raises StepFailed for an action, InputError for a locator, and CouldNotAudit when the browser is lost."""
        try:
            async with chromium.visit("canary", Conditions(), is_over) as visit:
                await self._begin(visit)
                for index, step in enumerate(self._prepared.canary.journey_steps):
                    try:
                        keep(await self._take(index, step))
                    except StepFailed as failure:
                        self._check_rig()
                        raise StepFailed(f'Step {index + 1}, "{step.label}": {str(failure).rstrip(".")}.') from None
        except VisitOver as reason:
            raise CouldNotAudit(f"The browser was lost: {reason}.") from None

    def run_warnings(self) -> list[RigWarning]:
        """Of a journey that got to its end."""
        self._warnings, collections = [], {collection.id for collection in self._prepared.manifest.collections}
        for surface in self._surfaces:
            self._warn_if_brittle(surface.locator, surface.id)
            pattern = surface.applies_to.route_pattern
            if pattern and not any(matches(pattern, route) for route in self._routes):
                detail = f"No step ended on a route that matches {pattern}."
                self._warn("route-pattern-never-matched", detail, surface.id)
            if surface.scope and surface.scope not in collections:
                detail = f"Its scope {surface.scope} is not among the manifest's collections."
                self._warn("collection-binding-unusable", detail, surface.id)
        return self._warnings

    async def _begin(self, visit: Visit) -> None:
        self._visit = visit
        for surface in self._surfaces:
            try:
                await resolve(visit.tab, surface.locator).count()
            except pw.Error as error:
                self._check_rig()
                why = first_line(error.message)
                raise InputError(f"The locator of the surface {surface.id} is not valid: {why}") from None
        if self._prepared.run.credentials.password:
            await log_in(visit)
        self._tab = visit.tab
        self._network = Network(self._tab, visit.lane.gate.scope, self._truths)
        self._steps = Steps(visit, self._network, self._prepared.canary)

    def _check_rig(self) -> None:
        """An action that failed because of our own trouble says nothing of the app."""
        self._visit.still_alive()
        if not ((browser := self._visit.context.browser) and browser.is_connected()):
            raise VisitOver("it closed")
        if self._visit.lane.limiter_lost:
            raise CouldNotAudit("The rate limiter was lost. Check the Ray cluster and run again.")

    async def _take(self, index: int, step: JourneyStep) -> StepRecord:
        began, network = time.monotonic(), self._network
        network.step, self._warnings = index, []
        for locator in _locators_of(step):
            self._warn_if_brittle(locator)
        await self._steps.carry_out(step)
        await self._await_sources()
        claims, present = await self._stable_page()
        self._check_rig()
        route = short_url(urlsplit(self._tab.url)._replace(fragment="").geturl())
        self._routes.add(route)
        target, status = (
            (self._steps.url_of(step), network.document_status) if isinstance(step, Navigate) else (None, None)
        )
        if status and not 200 <= status < 300:
            self._warn("navigated-to-non-2xx", f"{target} answered {status}.")
        self._note_gaps(len(claims))
        comparison = Comparison(self._truths, index, network.load, self._judge, self._warn)
        with self._visit.resting():
            for claim in claims[:MAX_CLAIMS]:
                await comparison.check_claim(claim)
        comparison.check_surfaces(present, route, step.label)
        warnings = tuple(dict.fromkeys(self._warnings))
        return StepRecord(
            step_index=index,
            plan=step.label,
            action_label=str(step),
            resolved_target=target,
            nav_response_status=status,
            witness=Witness(
                step_index=index,
                dom_claims=tuple(comparison.declared),
                network_claims=tuple(comparison.network_claims()),
                undeclared_dom_claims=tuple(comparison.undeclared),
                partial_capture=any(warning.kind == "partial-capture" for warning in warnings),
            ),
            contradictions=tuple(sorted(comparison.contradictions, key=lambda each: each.rank)),
            warnings=warnings,
            duration_ms=round((time.monotonic() - began) * 1000),
        )

    async def _await_sources(self) -> None:
        network, clock = self._network, self._visit.lane.clock
        began = clock.now()
        for feed in self._truths.feeds:
            limit = self._prepared.await_ms or feed.source.await_timeout_ms or _AWAIT_MS
            async for _ in self._steps.ticks(limit - (clock.now() - began) * 1000):
                if feed.in_window(network.step):
                    break
            if not (feed.in_window(network.step) or feed.problem):
                detail = f"No answer from {feed.source.url_pattern} gave {feed.field.field} in {limit} ms."
                self._warn("manifest-network-await-timeout", detail, feed.surface.id)
        reading = set(network.unread)
        async for _ in self._steps.ticks(self._prepared.await_ms or _AWAIT_MS):
            if not network.unread & reading:
                return
        network.missed += [f"The answer from {request.url} did not end." for request in network.unread & reading]
        network.unread -= reading

    async def _stable_page(self) -> tuple[list[DomClaim], list[bool]]:
        """The page once its claims, and the truth, are the same twice in a row."""
        page = await self._read_page()
        before = page, self._truth_as_text()
        async for _ in self._steps.ticks(_STABLE_WITHIN_MS):
            await asyncio.sleep(_STILL_SECONDS)
            page = await self._read_page()
            if (page, self._truth_as_text()) == before and not self._network.unread:
                return page
            before = page, self._truth_as_text()
        detail = f"The claims were still changing after {_STABLE_WITHIN_MS} ms, and were compared as they were."
        self._warn("dom-stabilisation-cap-reached", detail)
        return page

    def _truth_as_text(self) -> list[dict[str | None, str]]:
        truths = (feed.truths(self._network.step) for feed in self._truths.feeds)
        return [{key: as_shown(truth.value) for key, truth in each.items()} for each in truths]

    async def _read_page(self) -> tuple[list[DomClaim], list[bool]]:
        async for _ in self._steps.ticks(ACTION_MS):
            try:
                return await read_page(self._tab, self._surfaces)
            except pw.Error:
                # A navigation replaced the document in the middle of the reading.
                self._check_rig()
        raise StepFailed("The page could not be read: it keeps navigating")

    def _note_gaps(self, claims: int) -> None:
        network, missed = self._network, self._network.missed
        if self._steps.never_idle:
            self._warn("settle-timeout", "The network never went idle. Use waitUntil load, and a wait step.")
        for request in network.unanswered:
            detail = f"{request.method} {request.url} had no answer yet. To compare after it, add a network wait."
            self._warn("settle-timeout", detail)
        if claims > MAX_CLAIMS:
            missed.append(f"Only the page's first {MAX_CLAIMS} claims were compared.")
        if self._truths.has_forgotten:
            missed.append(f"Only {MAX_ANSWERS} answers are kept, so older ones were dropped.")
        for detail in missed:
            self._warn("partial-capture", detail)
        missed.clear()
        for feed in self._truths.feeds:
            if feed.problem:
                detail = f"In the collection {feed.surface.scope}, {feed.problem}."
                self._warn("collection-binding-unusable", detail, feed.surface.id)

    def _warn_if_brittle(self, locator: Element, surface: str | None = None) -> None:
        if locator.is_brittle:
            advice = "breaks when the markup changes. Prefer a role, label or testid, or set warn to false."
            self._warn("css-locator-prefer-semantic", f"The locator {locator} {advice}", surface)

    def _warn(self, kind: WarningKind, detail: str, surface: str | None = None) -> None:
        self._warnings.append(RigWarning(kind=kind, surface_id=surface, detail=detail))


def _locators_of(step: JourneyStep) -> list[Element]:
    wait = step.post_wait if isinstance(step, Click) else step.condition if isinstance(step, WaitFor) else None
    return [each.locator for each in (step, wait) if isinstance(each, Click | Fill | ElementWait)]
