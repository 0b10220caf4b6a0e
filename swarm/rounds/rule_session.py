"""A persona actor's work on the team's own rules: carry one out, and prove it at once if it fails."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from swarm.browser.health import NotLoaded
from swarm.browser.visit import Chromium, VisitOver
from swarm.proof.attempt import KeptLogin
from swarm.proof.own_rules import RuleReplayer
from swarm.proof.replay import Prover
from swarm.records.claims import Rule
from swarm.records.events import AccessChecked, Noted, Outbox, Rechecked, RuleChecked, Sighted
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
        outcome = await self._carry_out(self.order.rule)
        if not outcome.violation:
            kind, name, doubt = self.order.rule.kind, self.order.rule.name, outcome.doubt
            self.emit(RuleChecked(kind=kind, name=name, outcome="not checked" if doubt else "held", reason=doubt))
        if self.order.is_open:
            state = "still failing" if outcome.violation else "could not replay" if outcome.doubt else "fixed"
            said = {"fingerprint": fingerprint_of(self.order.rule), "state": state, "reason": outcome.doubt}
            self.emit(Rechecked.model_validate(said))
        return Result(reached=outcome.reached)

    async def _carry_out(self, rule: Rule) -> Outcome:
        order, cause = self.order, fingerprint_of(rule)
        outcome = await outcome_of(rule, self.chromium, order.session, self.emit, self.is_over)
        if not outcome.violation:
            return outcome
        picture = f"screenshots/{cause}.jpg"
        sighting = Sighted(
            session=order.session,
            persona="roles" if rule.kind == "role" else "journeys",
            round=order.round,
            invariant=INVARIANTS[rule.kind],
            fingerprint=cause,
            violation=outcome.violation,
            url=outcome.url,
            dom_hash=outcome.dom_hash,
            conditions=Conditions(),
            plans=(outcome.plan,),
            screenshot=picture if outcome.picture else None,
        )
        self.emit(sighting, {picture: outcome.picture} if outcome.picture else None)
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
