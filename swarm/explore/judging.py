"""Measures the page for the checks, and has them judge a step."""

from collections.abc import Iterable
from typing import Any

from playwright.async_api import Error as BrowserError

from swarm.browser.visit import Visit
from swarm.checks.check import Check
from swarm.records.actions import Action
from swarm.records.events import Noted, Outbox
from swarm.records.findings import Violation
from swarm.records.steps import Step
from swarm.records.text import first_line
from swarm.records.urls import route_of

_REMEMBERED = 40
_SECOND_LOOK = Action(kind="wait", value="1")
Verdicts = list[tuple[str, Violation]]


class Judge:
    def __init__(self, visit: Visit, emit: Outbox) -> None:
        self._visit, self._emit = visit, emit
        self._steps: list[Step] = []
        self._count = 0
        # The invariants whose script has failed on some page.
        self.failed: set[str] = set()
        self._lasted: set[tuple[str, ...]] = set()

    @property
    def latest(self) -> Step:
        """The last step that landed, with the waits after it and the steps before it."""
        return self._steps[-1].model_copy(update={"earlier": tuple(self._steps[:-1])})

    def remember(self, step: Step) -> Step:
        """Returns the step with its history."""
        if step.failure and not step.replies:
            return step
        self._count += 1
        if step.action.only_waits and self._steps:
            self._extend(step, (step.action,))
            return step.model_copy(update={"number": self._count})
        self._steps = [*self._steps[-_REMEMBERED:], step.model_copy(update={"number": self._count})]
        return self.latest

    def can_check(self, step: Step, check: Check) -> bool:
        on_app = not self._visit.lane.gate.scope.off_limits(step.page.url)
        return step.settled and on_app and check.applies(step.page, self._visit.conditions)

    async def verdicts(self, step: Step, checks: Iterable[Check]) -> Verdicts:
        checks = list(checks)
        landed = step.number == self._count > 0
        measures = await self._measure(step, checks)

        def ask() -> Verdicts:
            seen = (self.latest if landed else step).model_copy(update={"measures": measures})
            return [(o.invariant, _doubted(violation, o, seen)) for o in checks for violation in o.judge(seen)]

        found = ask()
        lasting = {check.invariant for check in checks if check.lasting}
        unsure = {(name, *v.cause) for name, v in found if name in lasting} - self._lasted
        if not (unsure and landed):
            return [(name, v) for name, v in found if (name, *v.cause) not in unsure]
        self._extend(await self._visit.do(_SECOND_LOOK), ())
        again = ask()
        self._lasted |= unsure & {(name, *v.cause) for name, v in again}
        return [(name, v) for name, v in again if name not in lasting or (name, *v.cause) in self._lasted]

    def _extend(self, wait: Step, waits: tuple[Action, ...]) -> None:
        last = self._steps[-1]
        later = {name: getattr(last, name) + getattr(wait, name) for name in ("replies", "console", "dialogs")}
        later |= {"page": wait.page, "settled": wait.settled, "downloaded": last.downloaded or wait.downloaded}
        self._steps[-1] = last.model_copy(update=later | {"waits": last.waits + waits})

    async def _measure(self, step: Step, checks: list[Check]) -> dict[str, Any]:
        measures: dict[str, Any] = {}
        for check in checks:
            if check.script and self.can_check(step, check) and check.is_due(step):
                try:
                    measures[check.invariant] = await self._visit.reader.measure(check.script())
                except BrowserError as error:
                    self._visit.still_alive()
                    self.failed.add(check.invariant)
                    why = first_line(error.message, 120)
                    text = f"{check.invariant} could not check {route_of(step.page.url)}: {why}"
                    self._emit(Noted(kind="check_failed", text=text))
        return measures


def _doubted(violation: Violation, check: Check, step: Step) -> Violation:
    withheld = step.page.withheld if check.needs_answers else ""
    return violation.model_copy(update={"doubt": withheld}) if withheld else violation
