"""Proves a broken law: the same experiment, in another session, with new values."""

import contextlib
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from swarm.browser.health import NotLoaded, was_healthy
from swarm.browser.visit import VisitOver
from swarm.experiments.experiment import Experiment, all_experiments, carry_out
from swarm.explore.walker import Walker
from swarm.lab.app import App
from swarm.lab.creating import FormGone
from swarm.lab.lists import ListGone
from swarm.lab.stepper import LoginLost, NotChecked, Stepper
from swarm.proof.attempt import Attempt, Hit, Replaying
from swarm.proof.filming import FilmedSteps
from swarm.proof.parents import below_a_new_parent
from swarm.records.actions import Plan, names_typed
from swarm.records.appmodel import Collection
from swarm.records.events import LawChecked, Sighted
from swarm.records.experiments import Lease, OwnRecord
from swarm.records.findings import Violation


def is_rerun_twice(violation: Violation) -> bool:
    """A field is tried alone, and then beside the others: the last of several ticks may be lost only there."""
    return bool(violation.rerun and violation.rerun.focus) and violation.cause[0].startswith("field ")


@dataclass
class SpareLogins:
    """Each is lent to one rerun at a time, since an app may replace its token with every use."""

    states: list[Any] = field(default_factory=list)
    steps: Plan = ()


@dataclass(frozen=True)
class Rerunner(Replaying):
    spare: SpareLogins
    # Told the tracers of the records that a rerun has made.
    made: Callable[[Lease], None] = lambda _: None

    async def attempt(self, plan: Plan, wanted: Sequence[Sighted]) -> Attempt:
        attempt = Attempt()
        for sighting in wanted:
            try:
                if not (self.spare.states and await self._rerun(sighting, self.spare.states.pop(), attempt)):
                    await self._rerun(sighting, None, attempt)
            except VisitOver as reason:
                attempt.blocked = str(reason)
        return attempt

    async def _rerun(self, sighting: Sighted, state: Any, attempt: Attempt) -> bool:
        """False if the spare login had lapsed."""
        violation = sighting.violation
        assert violation.rerun
        if not (experiment := all_experiments().get(violation.rerun.experiment)):
            attempt.blocked = f"the experiment {violation.rerun.experiment} is gone"
            return True
        async with self.chromium.visit(self.session, sighting.conditions, self.is_over, state) as visit:
            walker = Walker(visit, self.emit)
            try:
                if not state and await walker.sign_in():
                    self.spare.steps = tuple(visit.login_steps)
            except NotLoaded as problem:
                await was_healthy(visit)
                attempt.blocked = str(problem)
                return True
            self.login.steps = self.login.steps or self.spare.steps
            filmed = FilmedSteps(walker)
            app, stopped = await self._carry_out(experiment, filmed, violation.rerun.collection, violation)
            if state and not app.notebook.has_judged and (isinstance(stopped, LoginLost) or visit.page.password_fields):
                return False
            if self.spare.steps and not walker.left_account:
                self.spare.states.append(await visit.context.storage_state())
        self._conclude(app, sighting, violation, attempt, filmed)
        return True

    async def _carry_out(
        self, experiment: Experiment, filmed: FilmedSteps, things: Collection, violation: Violation
    ) -> tuple[App, NotChecked | None]:
        def app_with(stepper: Stepper, things: Collection, violation: Violation = violation) -> App:
            lease = Lease(0, 0, experiment=experiment.task.name, collection=things)
            return App(stepper, lease, random.Random(), violation, self.emit)

        stopped = await carry_out(experiment, app := app_with(filmed.begin(), things))
        if isinstance(stopped, FormGone | ListGone) and things.parent_making:
            stepper = filmed.begin()
            with contextlib.suppress(NotChecked):
                app = app_with(stepper, await below_a_new_parent(stepper, things))
                parents = [OwnRecord([mark]) for mark in names_typed(tuple(stepper.plan))]
                self.made(Lease(0, 0, collection=Collection(key=things.parent, name=""), records=parents))
                stopped = await carry_out(experiment, app)
        is_hopeless = isinstance(stopped, FormGone | ListGone | LoginLost)
        if not (is_hopeless or app.notebook.is_broken or app.notebook.has_held(violation.cause[0])):
            # Other values may suit the app better, and others may have stopped writing.
            self.made(Lease(0, 0, collection=app.things, records=app.records))
            stopped = await carry_out(experiment, app := app_with(filmed.begin(), app.things))
        if is_rerun_twice(violation) and not app.notebook.is_broken:
            assert violation.rerun
            unfocused = violation.model_copy(update={"rerun": violation.rerun.model_copy(update={"focus": ""})})
            await carry_out(experiment, whole := app_with(filmed.begin(), app.things, unfocused))
            app, spare = (whole, app) if whole.notebook.is_broken else (app, whole)
            self.made(Lease(0, 0, collection=spare.things, records=spare.records))
        if app.records:
            self.made(Lease(0, 0, collection=app.things, records=app.records))
        return app, stopped

    def _conclude(
        self, app: App, sighting: Sighted, violation: Violation, attempt: Attempt, filmed: FilmedSteps
    ) -> None:
        entries = app.notebook.entries
        if broken := next((entry for entry in entries if entry.violation), None):
            assert broken.violation
            shown = broken.violation.model_copy(update={"cause": violation.cause, "rerun": violation.rerun})
            hit = Hit(shown, broken.plan, broken.pictures)
            attempt.hits[sighting.fingerprint] = filmed.added_to(hit, len(app.things.parent_making))
            self.emit(
                LawChecked(
                    collection=app.things.key,
                    law=broken.law,
                    outcome="broken",
                    reason=shown.summary,
                    fingerprint=sighting.fingerprint,
                )
            )
        elif not app.notebook.has_held(violation.cause[0]):
            # Only a claim that was seen to hold shows that there is no bug.
            attempt.blocked = next(
                (e.reason for e in entries if e.outcome == "not checked"), "its claim could not be judged"
            )
