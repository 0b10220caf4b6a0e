"""A persona actor's work on the team's own rules: carry one out, and prove it at once if it fails."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from swarm.browser.chromium import Chromium
from swarm.browser.health import NotLoaded
from swarm.browser.visit import VisitOver
from swarm.proof.attempt import KeptLogin
from swarm.proof.own_rules import RuleReplayer
from swarm.proof.replay import Prover
from swarm.records import appmodel
from swarm.records.actions import names_typed
from swarm.records.claims import Rule
from swarm.records.events import AccessChecked, Noted, Outbox, Rechecked, RuleChecked, Sighted
from swarm.records.findings import LEAST_CONFIDENCE, Invariant, Opinion, fingerprint
from swarm.records.persona import Conditions
from swarm.records.rules import prohibition
from swarm.records.run import Result, RolesOrder, RuleOrder
from swarm.records.urls import short_url
from swarm.rules.outcomes import INVARIANTS, Outcome, fingerprint_of, outcome_of
from swarm.rules.pages import PageSurvey

# Of the time for roles. The rest is kept for proving what the survey shows.
_SURVEY_SHARE = 0.7


@dataclass(frozen=True)
class RuleSession:
    order: RuleOrder | RolesOrder
    chromium: Chromium
    emit: Outbox
    is_over: Callable[[], bool]

    async def run(self) -> Result:
        if isinstance(self.order, RolesOrder):
            await self._compare_roles(self.order)
            return Result()
        if self.order.taught and not self.order.taught.is_kept:
            return self._result(await self._try_proposal(self.order.rule, self.order.taught))
        outcome = await self._carry_out(self.order.rule)
        if not outcome.violation:
            kind, name, doubt = self.order.rule.kind, self.order.rule.name, outcome.doubt
            self.emit(RuleChecked(kind=kind, name=name, outcome="not checked" if doubt else "held", reason=doubt))
        if self.order.is_open:
            state = "still failing" if outcome.violation else "could not replay" if outcome.doubt else "fixed"
            said = {"fingerprint": fingerprint_of(self.order.rule), "state": state, "reason": outcome.doubt}
            self.emit(Rechecked.model_validate(said))
        return self._result(outcome)

    def _result(self, outcome: Outcome) -> Result:
        came_out: appmodel.Outcome = "broken" if outcome.violation else "not checked" if outcome.doubt else "held"
        marks = tuple(names_typed(outcome.plan))
        return Result(reached=outcome.reached, outcome=None if self.is_over() else came_out, marks=marks)

    async def _try_proposal(self, rule: Rule, taught: appmodel.Taught) -> Outcome:
        """It has never been seen to hold for good, so its failure proves nothing."""
        outcome = await outcome_of(rule, self.chromium, self.order.session, self.emit, self.is_over)
        broke_at = outcome.violation and outcome.violation.rule and outcome.violation.rule.broke_at
        if taught.is_rule and not taught.held and broke_at == rule.steps[-1]:
            return self._as_opinion(outcome)
        if doubt := outcome.violation.observed.rstrip(".") if outcome.violation else outcome.doubt:
            self.emit(Noted(kind="not_checked", text=f'The model\'s "{rule.name}" could not be repeated: {doubt}.'))
        elif taught.held:
            self.emit(RuleChecked(kind=rule.kind, name=rule.name, outcome="held"))
        return outcome._replace(violation=None, doubt=doubt)

    def _as_opinion(self, outcome: Outcome) -> Outcome:
        """Reports its failure for a person to judge."""
        violation = outcome.violation
        assert violation and violation.rule
        view = Opinion(quote=violation.rule.broke_at, confidence=LEAST_CONFIDENCE)
        opinion = violation.model_copy(update={"cause": ("opinion", *violation.cause), "opinion": view})
        self._sight(outcome._replace(violation=opinion), "semantic", "journeys")
        return outcome._replace(violation=None, doubt=violation.observed.rstrip("."))

    def _sight(self, outcome: Outcome, invariant: Invariant, persona: str) -> Sighted:
        assert outcome.violation
        cause = fingerprint(invariant, outcome.violation.cause)
        picture = f"screenshots/{cause}.jpg"
        sighting = Sighted(
            session=self.order.session,
            persona=persona,
            round=self.order.round,
            invariant=invariant,
            fingerprint=cause,
            violation=outcome.violation,
            url=outcome.url,
            dom_hash=outcome.dom_hash,
            conditions=Conditions(),
            plans=(outcome.plan,),
            screenshot=picture if outcome.picture else None,
        )
        self.emit(sighting, {picture: outcome.picture} if outcome.picture else None)
        return sighting

    async def _carry_out(self, rule: Rule) -> Outcome:
        order, cause = self.order, fingerprint_of(rule)
        outcome = await outcome_of(rule, self.chromium, order.session, self.emit, self.is_over)
        if not outcome.violation:
            return outcome
        if outcome.violation.doubt:
            return self._as_opinion(outcome)
        sighting = self._sight(outcome, INVARIANTS[rule.kind], "roles" if rule.kind == "role" else "journeys")
        self.emit(RuleChecked(kind=rule.kind, name=rule.name, outcome="broken", fingerprint=cause))
        # Now, while no persona is changing the data.
        proof = order.model_copy(update={"session": f"replay-{order.session}"})
        replayer = RuleReplayer(self.chromium, proof.session, self.emit, self.is_over, KeptLogin())
        await Prover(replayer, proof).prove([sighting])
        return outcome

    async def _compare_roles(self, order: RolesOrder) -> None:
        settings, ends_at = self.chromium.gate.run.settings, time.monotonic() + order.seconds * _SURVEY_SHARE
        survey = PageSurvey(
            self.chromium, order.session, self.emit, lambda: self.is_over() or time.monotonic() > ends_at
        )
        try:
            await survey.carry_out(order.urls)
        except (VisitOver, NotLoaded) as reason:
            self.emit(Noted(kind="not_checked", text=f"Not every page was tried with every role: {reason}."))
        for route in survey.urls:
            row = {settings.login.name_of(place): survey.access(place, route) for place in survey.sights}
            for role, access in row.items() if set(row.values()) - {"no", "not checked"} else ():
                self.emit(AccessChecked(role=role, verb="see", what=route, access=access))
        for role, limits in settings.roles.items():
            for pattern in limits.closed_paths:
                await self._hold_to(prohibition(role, pattern), settings.login.place_of(role) or 0, pattern, survey)

    async def _hold_to(self, name: str, place: int, pattern: str, survey: PageSurvey) -> None:
        access = {route: survey.access(place, route) for route in survey.matching(pattern)}
        doubt = "" if access else "no page that the first account can open was found at such a path"
        if untried := [route for route in access if access[route] == "not checked"]:
            doubt = f"{untried[0]} did not load, or time ran out"
        for route in (route for route in access if access[route] in ("yes", "hidden")):
            outcome = await self._carry_out(Rule(kind="role", name=name, route=short_url(survey.urls[route])))
            if outcome.violation:
                return
            doubt = doubt or outcome.doubt
        held = f"It was kept out of {', '.join(access)}."
        self.emit(RuleChecked(kind="role", name=name, outcome="not checked" if doubt else "held", reason=doubt or held))
