"""Takes a persona's steps in its own manner, has each one reported, and follows it up with the checks' probes."""

import asyncio
from collections.abc import Awaitable, Callable

from swarm.checks.check import Check, Probe
from swarm.checks.registry import all_checks
from swarm.explore.step_reporter import StepReporter
from swarm.explore.walker import Walker
from swarm.records.actions import Action, ActionKind, Fault, Plan
from swarm.records.persona import Persona
from swarm.records.steps import Control, Page, Step
from swarm.records.urls import record_in

_MAX_PROBES_IN_A_ROW = 5


class OutOfActions(Exception):
    """The session has used its budget."""


class PersonaDriver:
    def __init__(self, persona: Persona, walker: Walker, reporter: StepReporter) -> None:
        self._persona, self._walker, self._reporter = persona, walker, reporter
        self._visit = walker.visit
        self._checks = sorted(all_checks().values(), key=lambda check: check.turn)
        self.errors_in_a_row = 0
        # Each with no more of its page than the URL.
        self.taken: list[Step] = []
        # How long the last action took, without its time in the gate's queue.
        self.seconds = 0.0

    async def enter(self) -> None:
        await self._timed(self._walker.enter())

    async def use(self, control: Control, kind: ActionKind, value: str = "", fault: Fault | None = None) -> Step:
        action = Action(kind=kind, value=value, fault=fault)
        if kind in ("click", "check", "uncheck"):
            if self._persona.habits.keyboard and not control.mouse_only:
                action = action.model_copy(update={"via": "keyboard"})
            elif self._visit.conditions.device.touch:
                action = action.model_copy(update={"via": "touch"})
        return await self._aim(action, control)

    async def follow(self, path: Plan) -> bool:
        for action in path:
            if (await self.do(action)).failure:
                return False
        return True

    async def do(self, action: Action, control: Control | None = None) -> Step:
        await asyncio.sleep(self._persona.habits.pause_ms / 1000)
        return await self._timed(self._walker.step(action, control))

    async def probe(self, before_leaving: Callable[[], Awaitable[None]] | None = None) -> None:
        for _ in range(_MAX_PROBES_IN_A_ROW):
            if not (probe := await self._next_probe()):
                return
            first, *rest = probe.actions
            if before_leaving and not first.only_waits:
                await before_leaving()
            step = await (self._aim(first, probe.control) if probe.control else self.do(first))
            landed = not step.failure and await self.follow(tuple(rest))
            if self._walker.left_account:
                await self.enter()
                return
            if not landed:
                return

    async def _next_probe(self) -> Probe | None:
        step = self._walker.judge.latest
        if step.page is not self._visit.page or self._visit.lane.gate.scope.off_limits(step.page.url):
            return None
        for check in self._checks:
            probe = check.probe(step)
            if not probe or (probe.for_hunters and check.invariant not in self._persona.hunts):
                continue
            if probe.once and self._loads_own_record(probe, check):
                continue
            if not self._walker.why_not(probe.actions[0]) and (
                not probe.once or await self._reporter.claim(probe.once)
            ):
                return probe
        return None

    def _loads_own_record(self, probe: Probe, check: Check) -> bool:
        """Such a probe would be used up on an id that a fresh app does not have."""
        ours = set(map(record_in, self._walker.trail.records))
        return check.fixed_by_refusing and any(a.kind == "goto" and record_in(a.value) in ours for a in probe.actions)

    async def _aim(self, action: Action, control: Control) -> Step:
        target = await self._visit.locate(control)
        action = action.model_copy(update={"target": target, "label": control.describe()})
        if target:
            return await self.do(action, control)
        await self._visit.wait(0)
        step = Step(action=action, page=self._visit.page, failure="it was gone before the action")
        await self._took(step)
        return step

    async def _timed(self, stepping: Awaitable[Step]) -> Step:
        began = self._visit.lane.clock.now()
        step = await stepping
        self.seconds = self._visit.lane.clock.now() - began
        await self._took(step)
        return step

    async def _took(self, step: Step) -> None:
        went_wrong = step.failure or step.page.status >= 400 or any(c.invalid for c in step.page.controls)
        self.errors_in_a_row = self.errors_in_a_row + 1 if went_wrong else 0
        await self._record(step)
        if extra := await self._walker.clear_the_way(step):
            await self._record(extra)

    async def _record(self, step: Step) -> None:
        self.taken.append(step.model_copy(update={"earlier": (), "page": Page(url=step.page.url)}))
        await self._reporter.record(self._walker, step)
        if self._reporter.steps >= self._visit.lane.gate.run.settings.max_actions:
            raise OutOfActions
