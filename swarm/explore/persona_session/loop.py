"""A session's loop: plan, act, reflect, record. The explorer takes each step that no model does."""

import asyncio
import contextlib
import os
import random
from collections.abc import Awaitable, Callable
from typing import Any, Literal

from swarm.browser.chromium import Chromium
from swarm.browser.health import NotLoaded
from swarm.browser.login_pages import is_login_page
from swarm.browser.visit import Visit, VisitOver
from swarm.explore.explorer import Explorer
from swarm.explore.frontier import Frontier
from swarm.explore.model_policy.policy import ModelPolicy
from swarm.explore.model_policy.prompts import Errand
from swarm.explore.model_policy.replies import Decision
from swarm.explore.persona_driver import OutOfActions
from swarm.explore.persona_session import degraded
from swarm.explore.persona_session.log import SessionLog
from swarm.explore.step_reporter import StepReporter
from swarm.explore.walker import Walker
from swarm.gate.lane import Gate
from swarm.gate.scope import OFF_SITE
from swarm.llm.asker import Asker, NoAnswer
from swarm.records.actions import goto
from swarm.records.base import CouldNotAudit, InputError
from swarm.records.events import Outbox
from swarm.records.persona_session import SessionOrder, SessionResult, SessionStep, TerminalReason
from swarm.records.secrets import read_credentials

SLOW_SECONDS = 15.0
# Of the session's time. After that the explorer takes the steps that are left.
_MODEL_SHARE = 0.8


async def run_persona_session(
    browser: Callable[[], Awaitable[Chromium]],
    gate: Gate,
    order: SessionOrder,
    asker: Asker | None,
    emit: Outbox,
    is_over: Callable[[], bool],
) -> SessionResult:
    """Always has a result: our own failure is a tool error in it."""
    log, run = SessionLog(gate.run, order, emit), gate.run
    try:
        chromium = await browser()
    except CouldNotAudit as error:
        return await degraded.read_without_browser(gate, order.session, log, str(error))
    conditions, brief = order.persona.conditions(1), order.brief
    errand = Errand(brief.description, brief.focus, conditions.device, order.hints)
    state: Any = None
    while True:
        visit = None
        try:
            # A fresh context has no service worker and no cache.
            async with chromium.visit(order.session, conditions, is_over, state) as visit:
                ending = await _Loop(order, visit, asker, errand, log).run()
            return log.result(ending, errand.mental_model)
        except OutOfActions:
            return log.result("step-budget-exhausted", errand.mental_model)
        except (CouldNotAudit, VisitOver) as error:
            # A password is never tried twice, so that no account gets locked.
            if not (visit and is_login_page(visit.page) and run.credentials.storage_state) or run.credentials.password:
                driver = "ok" if log.steps else "blocked"
                return log.result("tool-error", errand.mental_model, driver=driver, trouble=log.said(str(error), 900))
            if state:
                log.auth = "auth-wall-untested"
                log.find("wall stays", visit.page.url, "asks for a login, also with the saved state read anew.")
                return log.result("auth-wall-blocked", errand.mental_model)
            state = run.credentials.storage_state
            # The user's sign-in script may have renewed the file meanwhile.
            with contextlib.suppress(InputError):
                state = read_credentials(run.settings.login, os.environ).storage_state


class _Loop:
    def __init__(self, order: SessionOrder, visit: Visit, asker: Asker | None, errand: Errand, log: SessionLog) -> None:
        self._order, self._visit, self._asker, self._errand, self._log = order, visit, asker, errand, log
        # A map of its own: the two sessions of a pair must not share out the ground.
        ground, rng = Frontier(), random.Random(f"{visit.lane.gate.run.seed} {order.persona.name}")
        self._walker, self._reporter = Walker(visit, log.emit), StepReporter(order, ground, log.emit)
        self._explorer = Explorer(order, self._walker, self._reporter, ground, log.emit, rng)
        self._driver = self._explorer.driver
        self._has_login = visit.lane.gate.run.credentials.given
        self._noted = 0
        self._refusal = ""

    async def run(self) -> TerminalReason:
        try:
            return await self._loop() if await self._enter() else "abandonment-threshold-hit"
        finally:
            self._note_actions()

    async def _enter(self) -> bool:
        for is_retry in (False, True):
            try:
                await self._driver.enter()
                break
            except NotLoaded:
                if self._visit.page.status != 404 or not self._walker.trail.path:
                    raise
                if is_retry:
                    self._log.find("not found", self._visit.page.url, "answered 404, and again 5 s later.")
                    return False
                await asyncio.sleep(degraded.RETRY_SECONDS)
        if self._has_login:
            self._log.auth = "authenticated-via-bootstrap"
        return await self._can_go_on()

    async def _loop(self) -> TerminalReason:
        log, errand, seconds = self._log, self._errand, self._order.seconds * _MODEL_SHARE
        policy = (
            ModelPolicy(self._asker, errand, self._walker, self._driver, self._reporter, seconds)
            if self._asker
            else None
        )
        if policy and not errand.mental_model:
            await policy.form_mental_model()
        log.lifecycle.applies |= bool(errand.mental_model and errand.mental_model.changes_state)
        while True:
            image = await self._visit.screenshot()
            log.amend_step(screenshot=log.note_picture(image))
            decision = await self._reflect(policy, image) if policy else None
            log.barred = policy.barred if policy else ""
            if ending := self._ending(decision):
                return ending
            log.number, first = len(log.steps) + 1, len(self._driver.taken)
            if policy and decision:
                self._refusal = await policy.act(decision)
                log.left_origin |= self._refusal == OFF_SITE
            elif not await self._explorer.step_towards(self._order.brief.focus):
                log.number = max(len(log.steps), 1)
                return self._why_stuck()
            elif policy:
                policy.remember(first)
            self._note_step("model" if decision else "explorer", decision.plan if decision else "", first)
            if not await self._can_go_on():
                return "abandonment-threshold-hit"
            if not policy:
                # A probe moves the page, which would confuse a model about what its own step did.
                await self._driver.probe()
                self._note_actions()

    async def _reflect(self, policy: ModelPolicy, image: bytes | None) -> Decision | None:
        log = self._log
        try:
            decision = await policy.decide(self._order.steps - len(log.steps), log.lifecycle.unchecked, image)
        except NoAnswer:
            return None
        cited = [check for check, quote in decision.checks.items() if image and policy.cites(quote)]
        checks = log.lifecycle.confirm(cited, self._driver.taken)
        log.amend_step(worked=decision.worked or None, note=log.said(decision.note), checks=checks)
        return decision

    def _ending(self, decision: Decision | None) -> TerminalReason | None:
        steps, model = self._log.steps, self._errand.mental_model
        if decision and decision.stop == "goal-reached":
            return "goal-reached"
        limit = model.abandonment_threshold if model else self._order.steps
        if (decision and decision.stop) or [step.worked for step in steps[-limit:]] == ["no"] * limit:
            return self._why_stuck()
        return "step-budget-exhausted" if len(steps) >= self._order.steps else None

    def _why_stuck(self) -> TerminalReason:
        if is_login_page(self._visit.page):
            return "auth-wall-blocked"
        return "safety-refusal" if self._log.barred else "abandonment-threshold-hit"

    async def _can_go_on(self) -> bool:
        """The cases that have a rule: a page that is missing, slow or behind a login."""
        log = self._log
        asked = [reply for step in self._driver.taken[self._noted :] for reply in step.replies if reply.top_level]
        page = asked[-1] if asked and asked[-1].method == "GET" and not asked[-1].refused else None
        is_missing = bool(page and page.status == 404)
        if page and (is_missing or self._driver.seconds > SLOW_SECONDS):
            await asyncio.sleep(degraded.RETRY_SECONDS * is_missing)
            await self._driver.do(goto(page.url))
            if is_missing and self._visit.page.status == 404:
                log.find("not found", page.url, "answered 404, and again 5 s later.")
                return False
            if not is_missing and self._driver.seconds > SLOW_SECONDS:
                log.find("slow", page.url, f"took over 15 s to load, and {self._driver.seconds:.0f} s at a second try.")
        if is_login_page(self._visit.page) and not self._has_login:
            log.auth = "auth-wall-untested"
            log.find("wall", self._visit.page.url, "asks for a login and none is set, so only public pages were tried.")
        self._note_actions()
        return True

    def _note_step(self, by: Literal["model", "explorer"], plan: str, first: int) -> None:
        # Without what was typed.
        did = [
            step.action.model_copy(update={"value": "…"} if step.action.kind == "fill" else {}).describe()
            + f" (failed: {step.failure})" * bool(step.failure)
            for step in self._driver.taken[first:]
        ] + [f"Refused: {self._refusal}"] * bool(by == "model" and self._refusal)
        said = self._log.said
        step = SessionStep(
            by=by, plan=said(plan), did=said("; ".join(did) or "Read on", 600), url=said(self._visit.page.url)
        )
        self._log.steps.append(step)

    def _note_actions(self) -> None:
        self._log.note_actions(self._driver.taken[self._noted :])
        self._noted = len(self._driver.taken)
