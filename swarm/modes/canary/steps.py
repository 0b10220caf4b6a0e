"""Carries out a journey's steps. Every wait runs on the app's clock, which stands still in the gate's queue."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar
from urllib.parse import urljoin

import playwright.async_api as pw

from swarm.browser.act import perform
from swarm.browser.health import why_not_loaded
from swarm.browser.scripts import HELPERS
from swarm.browser.visit import Visit, VisitOver
from swarm.gate.scope import DELETES
from swarm.modes.canary.dom import find
from swarm.modes.canary.manifest import Locator, matches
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
from swarm.records.actions import goto
from swarm.records.steps import Step
from swarm.records.text import one_line
from swarm.safety.guard import DENIED, Guard, reads_destructive

POLL_MS = 50
ACTION_MS = 10_000
LOAD_MS = 30_000
IDLE_MS = 10_000
_AFTER_CLICK_MS = 250
_Result = TypeVar("_Result")


class StepFailed(Exception):
    """An action could not be carried out. Nothing else was tried in its place."""


def reason_of(error: pw.Error) -> str:
    # The lines after the first are a log of the call, which holds what was typed.
    return one_line(error.message.partition("\n")[0])


class Steps:
    def __init__(self, visit: Visit, tab: pw.Page, network: Network, canary: Canary, secrets: list[str]) -> None:
        self._visit, self._tab, self._network, self._canary, self._secrets = visit, tab, network, canary, secrets
        self._run = visit.lane.gate.run
        self._guard = Guard(self._run, visit.lane.gate.scope)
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
            raise StepFailed(reason_of(error)) from None

    async def until(self, holds: Callable[[], Awaitable[object]], limit_ms: float) -> bool:
        clock = self._visit.lane.clock
        give_up = clock.now() + limit_ms / 1000
        while True:
            self._visit.still_alive()
            if self._tab.is_closed():
                raise VisitOver("its tab was closed")
            if reason := self._network.refusal:
                remedy = ". If that is meant, give --allow-destructive" if reason.endswith(DELETES) else ""
                raise StepFailed(reason + remedy)
            if await holds():
                return True
            if (left := give_up - clock.now()) <= 0:
                return False
            await asyncio.sleep(min(POLL_MS / 1000, max(left, 0.01)))

    async def outside_the_page(self, work: Awaitable[_Result]) -> _Result:
        """Waits for `work` without the visit's watchdog taking that for a page that hangs."""
        task = asyncio.ensure_future(work)
        try:
            while not (await asyncio.wait({task}, timeout=1))[0]:
                self._visit.still_alive()
            return task.result()
        finally:
            task.cancel()

    async def _navigate(self, step: Navigate) -> None:
        action = goto(self.url_of(step))
        self._network.document_status = None
        try:
            await perform(self._tab, action)
        except pw.Error as error:
            # Chromium makes an error of a 4xx or 5xx that has no body. The journey goes on, as with any other.
            if "ERR_HTTP_RESPONSE_CODE_FAILURE" not in error.message:
                failed = Step(action=action, page=self._visit.page, failure=reason_of(error))
                raise StepFailed(self._network.refusal or why_not_loaded(self._visit, failed)) from None

        async def reached() -> bool:
            try:
                await self._tab.wait_for_load_state(step.wait_until, timeout=POLL_MS * 4)
            except pw.TimeoutError:
                return False
            return True

        if step.wait_until == "networkidle":
            # It never comes on a page that polls.
            self.never_idle = not await self.until(reached, IDLE_MS)
        elif not await self.until(reached, LOAD_MS):
            raise StepFailed(f"{action.value} did not get to {step.wait_until} in {LOAD_MS} ms")

    async def _click(self, step: Click) -> None:
        target = await self._usable(step.locator)
        await target.click(timeout=ACTION_MS, no_wait_after=True)
        await self._wait(step.post_wait or Pause(kind="timeout", ms=_AFTER_CLICK_MS), self._network.step)

    async def _fill(self, step: Fill) -> None:
        target = await self._usable(step.locator)
        if step.value and await target.evaluate("e => (e.control ?? e).type === 'password'", timeout=ACTION_MS):
            self._secrets.append(step.value)
        await target.fill(step.value, timeout=ACTION_MS)
        if step.blur_after:
            # Not through the locator: typing may have replaced the field, or changed its name.
            await self._tab.evaluate("document.activeElement?.blur()")

    async def _usable(self, locator: Locator) -> pw.Locator:
        target = find(self._tab, locator).filter(visible=True)

        async def is_ready() -> bool:
            if (count := await target.count()) > 1:
                raise StepFailed(f"{locator} matches {count} visible elements. Make it name one")
            return bool(count) and await target.is_enabled(timeout=ACTION_MS)

        if not await self.until(is_ready, ACTION_MS):
            problem = "stays disabled" if await target.count() else "matches nothing visible"
            raise StepFailed(f"{locator} {problem} on {self._tab.url}")
        label = await target.evaluate(f"e => {HELPERS}.nameOf(e)", timeout=ACTION_MS)
        objection = self._guard.why_not_choose(label)
        if objection == DENIED:
            raise StepFailed(f'"{label}" {DENIED}')
        # The gate holds deletions back, unless allow_actions names this control.
        self._visit.lane.may_delete = reads_destructive(label) and not objection
        return target

    async def _wait(self, wait: Wait, since_step: int) -> None:
        async def holds() -> bool:
            match wait:
                case ElementWait():
                    shown = await find(self._tab, wait.locator).filter(visible=True).count()
                    return bool(shown) == (wait.kind == "visible")
                case UrlWait():
                    return matches(wait.url_pattern, self._tab.url)
                case NetworkWait():
                    return any(
                        step >= since_step and wait.method in (None, method) and matches(wait.url_pattern, url)
                        for step, method, url in self._network.answered
                    )
            return False

        if isinstance(wait, Pause):
            await self.until(holds, wait.ms)
        elif not await self.until(holds, wait.timeout_ms):
            raise StepFailed(f"Waited {wait.timeout_ms} ms for {wait}")
