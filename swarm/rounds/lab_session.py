"""One persona's turn at experiments: it takes leases until there are none, and reports what each showed."""

import asyncio
import contextlib
import dataclasses
import random
from collections.abc import Awaitable, Callable, Iterator

from playwright.async_api import Error as BrowserError

from swarm.appmodel.agenda import TIDY
from swarm.browser.chromium import Chromium
from swarm.browser.health import NotLoaded
from swarm.browser.visit import VisitOver
from swarm.experiments.delete import a_delete_removes_that_record_alone
from swarm.experiments.experiment import all_experiments, carry_out
from swarm.explore.frontier import SharedFrontier
from swarm.explore.step_reporter import StepReporter
from swarm.explore.viewing import view_here
from swarm.explore.walker import Walker
from swarm.findings.changes import claim_key
from swarm.lab.app import App
from swarm.lab.creating import FormGone
from swarm.lab.lists import ListGone
from swarm.lab.notebook import Entry, invariant_of
from swarm.lab.scouting import scout
from swarm.lab.stepper import NotChecked, NotYet, Stepper
from swarm.lab.tidying import tidy
from swarm.records.events import LawChecked, Noted, Outbox, Sighted
from swarm.records.experiments import ExperimentOrder, Lease, Lesson, Trip, View
from swarm.records.findings import fingerprint
from swarm.records.run import ExploreOrder
from swarm.records.urls import short_url

# Another session's lease may soon bring more work.
_IDLE_POLLS, _POLL_SECONDS = 50, 0.4
# A session may take so many times `max_actions`.
_TURNS = 2
_LIST_WENT = "The list at {} no longer loads after swarm deleted a record of its own. Check whether data was lost."


class LabSession:
    def __init__(
        self,
        order: ExperimentOrder,
        frontier: SharedFrontier,
        emit: Outbox,
        flush: Callable[[], Awaitable[None]] | None = None,
    ) -> None:
        self._order, self._frontier, self._emit, self._flush = order, frontier, emit, flush
        self._reporter = StepReporter(ExploreOrder(**dict(order)), frontier, emit, checks_looks=False)

    async def run(self, chromium: Chromium, is_over: Callable[[], bool]) -> None:
        order, run = self._order, chromium.gate.run
        try:
            async with chromium.visit(order.session, order.conditions, is_over) as visit:
                walker = Walker(visit, self._emit)
                stepper = self.stepper_for(walker)
                await stepper.hurry()
                await walker.enter()
                allowed = run.settings.max_actions * _TURNS
                while self._reporter.steps < allowed and (lease := await self._next(stepper)):
                    self._reporter.round = lease.round
                    lesson = await self.work(stepper, lease, random.Random(f"{run.seed} {lease.number}"))
                    # A lease counts as done only once what it showed is safe from the death of this actor.
                    if self._flush:
                        await self._flush()
                    await self._frontier.hand_in(lesson)
        except (VisitOver, NotLoaded) as reason:
            if not is_over():
                self._emit(Noted(kind="session_lost", text=f"{order.persona.name} lost a browser context: {reason}"))

    def stepper_for(self, walker: Walker) -> Stepper:
        return Stepper(walker, lambda step: self._reporter.record(walker, step))

    async def _next(self, stepper: Stepper) -> Lease | None:
        for _ in range(_IDLE_POLLS):
            stepper.visit.still_alive()
            lease, may_come = await self._frontier.lease(self._order.session, stepper.page.url)
            if lease or not may_come:
                return lease
            await asyncio.sleep(_POLL_SECONDS)
        return None

    async def work(self, stepper: Stepper, lease: Lease, rng: random.Random) -> Lesson:
        stepper.plan, stepper.router_keys, lesson = [], lease.router_keys, Lesson(lease.number)
        if not lease.collection:
            assert lease.trip
            with contextlib.suppress(NotChecked, BrowserError):
                lesson.views += filter(None, [await scout(stepper, lease.trip)])
            return lesson
        stepper.is_stale |= not lease.goes_on
        if lease.experiment == TIDY:
            # What goes wrong with its deletes is proved by the experiment on deleting.
            deleting = dataclasses.replace(lease, experiment=a_delete_removes_that_record_alone.task.name)
            with self._reporting(stepper, deleting, rng) as app:
                self._emit(await tidy(app, lease.marks))
            return lesson
        is_first = lease.collection.create and not lease.collection.create.accepted
        with self._reporting(stepper, lease, rng) as app:
            stopped = await carry_out(all_experiments()[lease.experiment], app)
        lesson.collection, lesson.records, lesson.strays = app.things, app.records, app.strays
        lesson.was_in_vain = len(stepper.plan) > 2 and not app.notebook.has_judged
        lesson.may_work_later = isinstance(stopped, NotYet)
        lesson.is_gone = isinstance(stopped, FormGone | ListGone)
        lesson.second_form = app.second_form
        if app.records and is_first:
            with contextlib.suppress(NotChecked):
                lesson.views += await self._views_below(app)
        return lesson

    @contextlib.contextmanager
    def _reporting(self, stepper: Stepper, lease: Lease, rng: random.Random) -> Iterator[App]:
        app = App(stepper, lease, rng, journal=self._emit)
        try:
            yield app
        finally:
            if app.lists.is_gone and any(action.ours == "delete" for action in stepper.plan):
                self._emit(Noted(kind="harm", text=_LIST_WENT.format(short_url(app.lists.model.way[0].value))))
            for entry in {(e.law, e.outcome, e.reason): e for e in app.notebook.entries}.values():
                self._report(app, lease, entry)

    async def _views_below(self, app: App) -> list[View]:
        """What a record of ours leads to: an empty app shows its tasks only once there is a project."""
        record, had_rows = app.records[0], app.things.listing and app.things.listing.rows > 1
        view = (
            not had_rows
            and await app.reach.page(record)
            and view_here(app.steps.walker, Trip(way=(), depth=1), app.steps.here)
        )
        below = {"parent": app.things.key, "parent_making": (*app.things.parent_making, *app.steps.plan)}
        return (
            [view.model_copy(update=below | {"trips": tuple(trip.model_copy(update=below) for trip in view.trips)})]
            if view
            else []
        )

    def _report(self, app: App, lease: Lease, entry: Entry) -> None:
        order, cause = self._order, ""
        if entry.violation:
            cause = fingerprint(invariant_of(entry.law), entry.violation.cause)
            picture = f"screenshots/{cause}.jpg" if entry.pictures else None
            sighting = Sighted(
                session=order.session,
                persona=order.persona.name,
                round=lease.round,
                invariant=invariant_of(entry.law),
                fingerprint=cause,
                violation=entry.violation,
                url=entry.url,
                dom_hash=app.steps.page.state,
                conditions=order.conditions,
                plans=(entry.plan,),
                screenshot=picture,
            )
            self._emit(sighting, {picture: entry.pictures[-1]} if picture else None)
        alike = (e for e in app.notebook.entries if e.outcome == "held" and e[:3] == entry[:3])
        self._emit(
            LawChecked(
                collection=app.things.key,
                law=entry.law,
                outcome=entry.outcome,
                reason=entry.reason,
                fingerprint=cause,
                claims=tuple({claim_key(lease.experiment, app.things.place, e.about) for e in alike if e.about}),
            )
        )
