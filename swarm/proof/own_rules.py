"""Proves that a team's own rule fails: the same rule, as its file has it today, in another session."""

from collections.abc import Sequence

from swarm.browser.health import NotLoaded
from swarm.browser.visit import VisitOver
from swarm.checks.own import own_rules
from swarm.explore.own_checks import judge_by
from swarm.explore.trail import with_new_marks
from swarm.explore.walker import Walker
from swarm.lab.stepper import NotChecked, Stepper
from swarm.proof.attempt import Attempt, Hit, Replaying
from swarm.proof.carried import relations_source
from swarm.records.actions import Plan
from swarm.records.claims import Rule
from swarm.records.events import Sighted
from swarm.records.findings import Violation
from swarm.records.urls import route_of
from swarm.rules.outcomes import Outcome, outcome_of


class RuleReplayer(Replaying):
    async def attempt(self, plan: Plan, wanted: Sequence[Sighted]) -> Attempt:
        (sighting,) = wanted
        rule = sighting.violation.rule
        assert rule
        if rule.kind == "check":
            outcome = await self._check_again(rule, plan, sighting)
        else:
            outcome = await outcome_of(rule, self.chromium, self.session, self.emit, self.is_over)
        self.login.steps = outcome.login or self.login.steps
        if not (violation := outcome.violation):
            return Attempt(blocked=outcome.doubt)
        if violation.doubt:
            return Attempt(blocked=violation.doubt)
        # The first failure may have left data behind that trips up an earlier step.
        if violation.rule and violation.rule.broke_at != rule.broke_at:
            return Attempt(blocked=f"this time it failed at '{violation.rule.broke_at}'")
        hit = Hit(self._with_source(violation, rule), outcome.plan, tuple(filter(None, [outcome.picture])))
        return Attempt(hits={sighting.fingerprint: hit})

    def _with_source(self, violation: Violation, rule: Rule) -> Violation:
        own = own_rules(self.chromium.gate.run.rule_files).get(rule.name)
        if not (own and violation.claim and rule.kind in ("check", "experiment")):
            return violation
        imports, definitions = relations_source([violation.claim.relation], own.file.source)
        source = "\n".join([*imports, "", "", definitions]).strip()
        return violation.model_copy(update={"claim": violation.claim.model_copy(update={"source": source})})

    async def _check_again(self, rule: Rule, plan: Plan, sighting: Sighted) -> Outcome:
        own = own_rules(self.chromium.gate.run.rule_files).get(rule.name)
        if not (own and own.reads):
            return Outcome(doubt="no file under `rules` has that check any more")
        try:
            async with self.chromium.visit(self.session, sighting.conditions, self.is_over) as visit:
                stepper = Stepper(walker := Walker(visit, self.emit))
                await walker.sign_in()
                for action in with_new_marks(plan):
                    if failure := (await stepper.do(action)).failure:
                        return Outcome(doubt=failure)
                await stepper.until(lambda page: page.lines and not page.spinners)
                checked, violation = await judge_by(own, visit, len(stepper.plan))
                if not checked or route_of(visit.page.url) != route_of(sighting.url):
                    return Outcome(doubt=f"{route_of(sighting.url)} no longer shows what the check reads")
                picture = await visit.screenshot()
                return Outcome(
                    violation, checked.reason, tuple(stepper.plan), tuple(visit.login_steps), picture=picture
                )
        except (VisitOver, NotLoaded, NotChecked) as reason:
            return Outcome(doubt=str(reason))
