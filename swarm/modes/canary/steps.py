"""Carries out a journey's steps. Every wait runs on the app's clock, which stands still in the gate's queue."""

import asyncio
import contextlib
from collections.abc import AsyncIterator
from urllib.parse import urljoin

import playwright.async_api as pw

from swarm.browser.act import perform
from swarm.browser.health import why_not_loaded
from swarm.browser.observe import resolve
from swarm.browser.plain_find import Found, Unresolved
from swarm.browser.plain_steps import action_on, take_step
from swarm.browser.plain_widgets import takes_typing
from swarm.browser.scripts import HELPERS
from swarm.browser.visit import Visit, VisitOver
from swarm.gate.scope import DELETES
from swarm.lexicon import reads_destructive
from swarm.modes.canary.manifest import Element, matches
from swarm.modes.canary.network import Network
from swarm.modes.canary.script import (
    Canary,
    Click,
    ElementWait,
    Fill,
    JourneyStep,
    Navigate,
    NetworkWait,
    Pause,
    UrlWait,
    Wait,
    WaitFor,
)
from swarm.records.actions import Action, Locator, goto
from swarm.records.steps import Step
from swarm.records.text import first_line
from swarm.safety.guard import DENIED, Guard

ACTION_MS = 10_000
LOAD_MS = 30_000
IDLE_MS = 10_000
_AFTER_CLICK_MS = 250
_LOAD_STATE_MS = 200
_POLL_SECONDS = 0.05
_IS_PASSWORD = "e => (e.control ?? e).type === 'password'"


class StepFailed(Exception):
    """An action could not be carried out. Nothing else was tried in its place."""


class Steps:
    def __init__(self, visit: Visit, network: Network, canary: Canary) -> None:
        self._visit, self._tab, self._network, self._canary = visit, visit.tab, network, canary
        self._run = visit.lane.gate.run
        self._guard = Guard(self._run, visit.lane.gate.scope, is_directed=True)
        # The latest navigation waited for the network to go idle, in vain.
        self.never_idle = False

    def url_of(self, step: Navigate) -> str:
        return urljoin(self._run.url, self._canary.destination(step))

    async def carry_out(self, step: JourneyStep) -> None:
        """Raises StepFailed."""
        self.never_idle = False
        try:
            match step:
                case Navigate():
                    await self._navigate(step)
                case Click():
                    await self._click(step)
                case Fill():
                    await self._fill(step)
                case WaitFor():
                    # What the step before asked for has often been answered by now.
                    await self._wait(step.condition, self._network.step - 1)
        except pw.Error as error:
            raise StepFailed(first_line(error.message)) from None
        except Unresolved as why:
            raise StepFailed(str(why)) from None

    async def ticks(self, limit_ms: float) -> AsyncIterator[None]:
        """Unlike the visit's own looks, these do not let the page settle: a canary may be after a passing state."""
        async for _ in self._visit.lane.clock.ticks(limit_ms / 1000, lambda: asyncio.sleep(_POLL_SECONDS)):
            self._visit.still_alive()
            if self._tab.is_closed():
                raise VisitOver("its tab was closed")
            if reason := self._network.refusal:
                remedy = ". If that is meant, give --allow-destructive" if reason.endswith(DELETES) else ""
                raise StepFailed(reason + remedy)
            yield

    async def _navigate(self, step: Navigate) -> None:
        action = goto(self.url_of(step))
        self._network.document_status = None
        try:
            await perform(self._tab, action)
        except pw.Error as error:
            # Chromium makes an error of a 4xx or 5xx that has no body. The journey goes on, as with any other.
            if "ERR_HTTP_RESPONSE_CODE_FAILURE" not in error.message:
                failed = Step(action=action, page=self._visit.page, failure=first_line(error.message))
                raise StepFailed(self._network.refusal or why_not_loaded(self._visit, failed)) from None

        # It never comes on a page that polls.
        may_not_come = step.wait_until == "networkidle"
        async for _ in self.ticks(IDLE_MS if may_not_come else LOAD_MS):
            with contextlib.suppress(pw.TimeoutError):
                await self._tab.wait_for_load_state(step.wait_until, timeout=_LOAD_STATE_MS)
                return
        if not may_not_come:
            raise StepFailed(f"{action.value} did not get to {step.wait_until} in {LOAD_MS} ms")
        self.never_idle = True

    async def _click(self, step: Click) -> None:
        target = await self._usable(step.locator)
        # It may still be covered, or on its way in.
        await resolve(self._tab, target).click(trial=True, timeout=ACTION_MS)
        await perform(self._tab, Action(kind="click", target=target))
        await self._wait(step.post_wait or Pause(kind="timeout", ms=_AFTER_CLICK_MS), self._network.step)

    async def _fill(self, step: Fill) -> None:
        visit, target = self._visit, await self._usable(step.locator)
        if step.value and await resolve(self._tab, target).evaluate(_IS_PASSWORD, timeout=ACTION_MS):
            visit.lane.gate.masker.learn([step.value])
        if await takes_typing(visit, target):
            await perform(self._tab, Action(kind="fill", target=target, value=step.value))
        else:
            await visit.wait(0)
            action = await action_on(visit, Found(target, str(step.locator), None), "fill", step.value)
            if action.kind == "select":
                self._allow(action.value)
            if failure := (await take_step(visit, action, None)).failure:
                raise StepFailed(failure)
        if step.blur_after:
            # Not through the locator: typing may have replaced the field, or changed its name.
            await self._tab.evaluate("document.activeElement?.blur()")

    async def _usable(self, element: Element) -> Locator:
        locator = element.but(shown=True)
        target = resolve(self._tab, locator)
        async for _ in self.ticks(ACTION_MS):
            if (count := await target.count()) > 1:
                raise StepFailed(f"{element} matches {count} visible elements. Make it name one")
            if count and await target.is_enabled(timeout=ACTION_MS):
                self._allow(await target.evaluate(f"e => {HELPERS}.nameOf(e)", timeout=ACTION_MS))
                return locator
        raise StepFailed(f"{element} {'stays disabled' if count else 'matches nothing visible'} on {self._tab.url}")

    def _allow(self, label: str) -> None:
        objection = self._guard.why_not_choose(label)
        if objection == DENIED:
            raise StepFailed(f'"{label}" {DENIED}')
        # The gate holds deletions back, unless allow_actions names this control.
        self._visit.lane.may_delete = reads_destructive(label) and not objection

    async def _wait(self, wait: Wait, since_step: int) -> None:
        async for _ in self.ticks(wait.ms if isinstance(wait, Pause) else wait.timeout_ms):
            if await self._has_come(wait, since_step):
                return
        if not isinstance(wait, Pause):
            raise StepFailed(f"Waited {wait.timeout_ms} ms for {wait}")

    async def _has_come(self, wait: Wait, since_step: int) -> bool:
        match wait:
            case ElementWait():
                shown = await resolve(self._tab, wait.locator.but(shown=True)).count()
                return bool(shown) == (wait.kind == "visible")
            case UrlWait():
                return matches(wait.url_pattern, self._tab.url)
            case NetworkWait():
                return any(
                    step >= since_step and wait.method in (None, method) and matches(wait.url_pattern, url)
                    for step, method, url in self._network.answered
                )
        return False
