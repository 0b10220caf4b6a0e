"""Has the team's own rules carried out before anything else, and sends personas to the pages that they reached."""

import time
from collections.abc import Awaitable, Callable, Iterator, Sequence
from itertools import cycle

from swarm.appmodel.agenda import Agenda
from swarm.findings.laws import NOT_REACHED
from swarm.records.actions import goto
from swarm.records.claims import Rule
from swarm.records.events import FollowUp, RuleChecked
from swarm.records.experiments import Trip
from swarm.records.persona import Persona
from swarm.records.rules import prohibition
from swarm.records.run import Order, Proven, Result, RolesOrder, RuleOrder, Run
from swarm.records.urls import route_of, short_url

# Of a run with a deadline. The rules come first, and the personas must not go without.
_RULES_SHARE, _ROLES_SHARE = 0.6, 0.25
_LONGEST_ORDER_SECONDS = 900.0
_STARTS_PER_PERSONA = 3


class OwnRules:
    def __init__(self, run: Run, agenda: Agenda, carry_out: Callable[[Order], Awaitable[Result]]) -> None:
        self._run, self._agenda, self._carry_out = run, agenda, carry_out
        self._python = [each for file in run.rule_files for each in file.declares]
        self._rules = [Rule(kind="journey", name=journey.name) for journey in run.journeys]
        self._rules += [Rule(kind="experiment", name=name) for name, reads in self._python if not reads]
        # By the rule's name, in lower case.
        self._reached: dict[str, tuple[str, ...]] = {}

    def announcements(self, has_pages: bool) -> Iterator[RuleChecked]:
        """Each rule stands as not checked until something else is said of it."""
        roles = self._run.settings.roles
        reasons = dict.fromkeys(self._rules, NOT_REACHED)
        for name, reads in self._python:
            if reads:
                reasons[Rule(kind="check", name=name)] = f"no page that was visited shows {reads}"
        for role, what in ((role, what) for role, limits in roles.items() for what in limits.may_not):
            is_a_path = what in roles[role].closed_paths
            reason = NOT_REACHED if is_a_path else "the run made no record to try it on"
            reasons[Rule(kind="role", name=prohibition(role, what))] = reason
        for each, reason in reasons.items():
            reason = reason if has_pages else "this run did not audit web pages"
            yield RuleChecked(kind=each.kind, name=each.name, outcome="not checked", reason=reason)

    async def carry_out(self, proofs: Sequence[Proven], seconds: float) -> tuple[Proven, ...]:
        """One after another, since they share the app's data. Returns the proofs that still need a replay."""
        began = time.monotonic()
        ends_at, open_rules = began + seconds * _RULES_SHARE, list(map(_rule_of, proofs))
        for number, rule in enumerate(self._rules, 1):
            if (left := min(ends_at - time.monotonic(), _LONGEST_ORDER_SECONDS)) > 0:
                order = RuleOrder(
                    session=f"rule-{number}", round=1, seconds=left, rule=rule, is_open=rule in open_rules
                )
                self._reached[rule.name.casefold()] = (await self._carry_out(order)).reached
        if any(self._run.settings.login.roles.values()):
            left = min((seconds - (time.monotonic() - began)) * _ROLES_SHARE, _LONGEST_ORDER_SECONDS)
            await self._carry_out(RolesOrder(session="roles", round=1, seconds=left, urls=tuple(self._starts)))
        for url in self._starts:
            self._agenda.add_trip(Trip(way=(goto(url),), cost=-1))
        return tuple(proven for proven in proofs if _rule_of(proven) not in self._rules)

    def follow_ups(self, number: int) -> Iterator[FollowUp]:
        """The pages of each persona's goals, and in the first round its share of those that any rule reached."""
        for persona in self._run.personas:
            for goal in persona.goals:
                for url in self._pages_of(goal):
                    yield FollowUp(persona=persona.name, text=f"Go to {short_url(url)}, for: {goal}", url=url)
        free = [persona for persona in self._run.personas if not (persona.goals or persona.start)]
        starts = self._starts[: _STARTS_PER_PERSONA * len(free)] if number == 1 else []
        for url, persona in zip(starts, cycle(free), strict=False):
            yield FollowUp(persona=persona.name, text=f"Look around {short_url(url)}, which a journey reached", url=url)

    def with_open_goals(self, persona: Persona) -> Persona:
        """Its explorer looks for the goals whose pages are not known, by their words."""
        return persona.model_copy(update={"goals": tuple(goal for goal in persona.goals if not self._pages_of(goal))})

    @property
    def _starts(self) -> list[str]:
        return list({route_of(url): url for urls in self._reached.values() for url in urls}.values())

    def _pages_of(self, goal: str) -> list[str]:
        named = [each for each in self._agenda.model.collections.values() if each.name.casefold() == goal.casefold()]
        ways = [part.way for things in named for part in (things.listing, things.create) if part and part.way]
        urls = self._reached.get(goal.casefold()) or [way[0].value for way in ways]
        return list(dict.fromkeys(urls))[-_STARTS_PER_PERSONA:]


def _rule_of(proven: Proven) -> Rule | None:
    rule = proven.sighting.violation.rule
    return rule and Rule(kind=rule.kind, name=rule.name)
