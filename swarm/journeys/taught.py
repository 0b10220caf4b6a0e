"""Journeys and rules that a model taught. They are nobody's orders, so they may say and do less than a team's own."""

import re
from collections.abc import Sequence

from swarm.browser.plain import Claim, Instruction
from swarm.browser.plain_steps import take_step
from swarm.explore.model_policy import restraint
from swarm.explore.walker import Walker
from swarm.journeys.placeholders import PLACEHOLDER, UNIQUE
from swarm.journeys.statements import Compare, LogIn, NotUnderstood, Statement, statements_in
from swarm.records.actions import Action
from swarm.records.appmodel import Taught
from swarm.records.scenarios import Step as Sentence
from swarm.records.steps import Control, Step
from swarm.safety.permission import Permission, held_back


class Guarded(Permission):
    """Every step is a persona's: it goes through the walker, and nothing is waived."""

    def __init__(self, walker: Walker) -> None:
        super().__init__(walker.visit)
        self._walker = walker

    def refusal(self, control: Control | None, verb: str, values: Sequence[str]) -> str:
        reason = control and restraint.why_not(self._walker, control, verb, values[0])
        return f"{control.describe()} was left alone: {reason}" if control and reason else ""

    async def take(self, action: Action, control: Control | None) -> Step:
        safe = restraint.made_safe(self._walker, control, action) if control else action
        step = await take_step(self._walker.visit, safe, control, self._walker.step)
        return step.but(failure=held_back(step) or step.failure)


def statements_by_step(steps: Sequence[str]) -> list[list[Statement]]:
    """Raises NotUnderstood."""
    return list(statements_in([Sentence(place="", text=text) for text in steps]))


def why_refused(taught: Taught) -> str:
    try:
        statements = [each for step in statements_by_step(taught.steps) for each in step]
    except NotUnderstood:
        return "a step is not in the wording of journeys"
    if {*PLACEHOLDER.findall(" ".join(taught.steps))} - {UNIQUE} or any(isinstance(s, LogIn) for s in statements):
        return "it names a secret or an account"
    if not isinstance(statements[-1], Claim | Compare):
        return "it ends in no claim"
    return _why_no_rule(statements[1:]) if taught.is_rule else ""


def _why_no_rule(statements: Sequence[Statement]) -> str:
    """One that rests on today's data would break on the day that somebody uses the app."""
    typed: list[str] = []
    for each in statements:
        if isinstance(each, Instruction):
            if each.kind == "goto":
                return "it names an address"
            typed.append(each.value)
        elif isinstance(each, Claim):
            numbers = re.findall(r"\d+", f"{each.expected} {each.target.name if each.target else ''}")
            if not typed or {*numbers} - {*re.findall(r"\d+", " ".join(typed))}:
                return "it states what the app holds today"
        elif isinstance(each, Compare) and re.fullmatch(r"[-.\d]+", each.other) and float(each.other):
            return "it states what the app holds today"
    return ""
