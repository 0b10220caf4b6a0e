"""One build's half of a twin session: it carries out a lease, and keeps what a person would have seen."""

import contextlib
import dataclasses
import random
from collections.abc import AsyncIterator, Callable, Mapping
from dataclasses import dataclass, field

from playwright.async_api import Error as BrowserError
from pydantic import TypeAdapter

from swarm.appmodel.agenda import TIDY
from swarm.browser.chromium import Chromium
from swarm.compare.noise import TIME_WORDS_SCRIPT, Noise
from swarm.compare.sight import Facts, Sight, Slot, facts_of_page, facts_of_record
from swarm.experiments.experiment import all_experiments
from swarm.explore.frontier import SharedFrontier
from swarm.explore.walker import Walker
from swarm.lab.stepper import NotChecked, Stepper, css
from swarm.records.actions import Action, Plan
from swarm.records.claims import Reading
from swarm.records.comparing import CREATE, EDIT, TwinOrder
from swarm.records.content import Link, Served
from swarm.records.events import Event, LawChecked, Outbox, Sighted, Tidied
from swarm.records.experiments import Lease, Lesson, OwnRecord
from swarm.records.findings import Severity, digest
from swarm.records.steps import Control, Step
from swarm.records.text import MARK
from swarm.records.urls import origin_of
from swarm.rounds.lab_session import LabSession

WORKS = Slot("works")
_CAN = {CREATE: "a record can be made", EDIT: "a record can be edited"}
PAGE_TEXT = Reading(what="text", target=css("body"))
_LEASE = TypeAdapter(Lease)


class _Enough(Exception):
    """The steps that were asked for have been taken."""


@dataclass
class Look:
    """One lease, carried out once on one build."""

    lesson: Lesson
    sights: list[Sight] = field(default_factory=list)
    # For each sight: the steps to it, and where it was asked for, a picture and the page's text.
    plans: list[Plan] = field(default_factory=list)
    pictures: dict[int, bytes | None] = field(default_factory=dict)
    texts: dict[int, tuple[str, ...]] = field(default_factory=dict)
    # The serious defects that checks and laws saw on the way.
    broken: set[str] = field(default_factory=set)
    # Why an experiment could not be carried out.
    reason: str = ""


class _Watched(Walker):
    """Tells of each page when the next step is about to leave it, since it may have been drawn late."""

    side: "Side | None" = None

    async def step(self, action: Action, control: Control | None = None) -> Step:
        if not (side := self.side):
            return await super().step(action, control)
        await side.take_in()
        # What an earlier lease left in a single-page app, a crash included, must not show in this one.
        is_first = action.kind == "goto" and not side.steps
        step = await super().step(action.model_copy(update={"fresh": True}) if is_first else action, control)
        side.steps.append(step)
        return step


class Side:
    def __init__(self, order: TwinOrder, frontier: SharedFrontier, emit: Outbox, noise: Noise, head_url: str) -> None:
        self._order, self._emit, self._noise, self._head_url = order, emit, noise, head_url
        self.lab = LabSession(order, frontier, self._overhear)
        self.steps: list[Step] = []
        self._look = Look(Lesson(0))
        self._heard: list[Event] = []
        self._pictured: frozenset[int] = frozenset()
        self._last_step: int | None = None
        self._taken_in, self._done = 0, ""
        self._resting = contextlib.ExitStack()
        # What the lease at hand has made, and what has been seen of that.
        self._made: list[OwnRecord] = []
        self._marks: set[str] = set()
        self._of_record: Facts = {}

    @contextlib.asynccontextmanager
    async def opened(self, chromium: Chromium, is_over: Callable[[], bool]) -> AsyncIterator["Side"]:
        self._url = chromium.gate.run.url
        async with chromium.visit(self._order.session, self._order.conditions, is_over) as visit:
            self._walker = _Watched(visit, self._emit)
            self.stepper: Stepper = self.lab.stepper_for(self._walker)
            await self._walker.enter()
            self._noise.know_time_words(await visit.reader.measure(TIME_WORDS_SCRIPT))
            with self._resting:
                self._resting.enter_context(visit.resting())
                yield self

    async def look(self, lease: Lease, last_step: int | None = None, pictured: frozenset[int] = frozenset()) -> Look:
        """`lease` names the head's addresses."""
        lease = _LEASE.validate_json(
            _LEASE.dump_json(lease).decode().replace(f"{origin_of(self._head_url)}/", f"{origin_of(self._url)}/")
        )
        self._look, self._pictured, self._last_step = Look(Lesson(lease.number)), pictured, last_step
        self._done, self._marks = "", set()
        async with self._at_work():
            if self._order.writes:
                await self._make_and_edit(lease)
            else:
                await self._read(lease)
        return self._look

    @property
    def home(self) -> str:
        return self._walker.home

    async def enter(self) -> None:
        async with self._at_work():
            await self._walker.enter()

    def may_follow(self, link: Link) -> bool:
        return not self._walker.guard.why_not_follow(self.stepper.page, link)

    async def served(self, address: str) -> Served | None:
        return await self.stepper.visit.reader.served(origin_of(self._url) + address)

    async def work_alone(self, lease: Lease) -> Lesson:
        """For what cannot be compared."""
        async with self._at_work():
            return await self.lab.work(self.stepper, lease, random.Random(lease.number))

    async def tidy(self, lease: Lease) -> list[OwnRecord]:
        """Removes what the looks at this lease have made. Returns what is left."""
        made, self._made = self._made, []
        if not (made and self._look.lesson.collection):
            return made
        marks = tuple(record.mark for record in made)
        async with self._at_work():
            things = self._look.lesson.collection
            await self._work(Lease(0, lease.round, experiment=TIDY, collection=things, records=made, marks=marks))
        left = {mark for event in self._heard if isinstance(event, Tidied) for mark in event.left}
        return [record for record in made if record.mark in left]

    async def take_in(self) -> None:
        """Notes the page that the last step has led to."""
        if self._taken_in == len(self.steps):
            return
        self._taken_in, step, page = len(self.steps), self.steps[-1], self.stepper.page
        if self._order.writes:
            saves = (each.action for each in self.steps if each.action.ours == "save")
            self._marks.update(MARK.findall(" ".join(text for action in saves for text in action.typed)))
            self._of_record |= facts_of_record(page, step.replies, self._marks, self._noise)
        elif not step.action.only_waits:
            facts = {} if step.failure and not step.replies else facts_of_page(page, step.replies, self._noise)
            # What the gate keeps from one build alone is our doing.
            await self._add(self._done_so_far(step.action) + page.withheld, facts)
            if self._last_step is not None and len(self._look.sights) > self._last_step:
                raise _Enough

    @contextlib.asynccontextmanager
    async def _at_work(self) -> AsyncIterator[None]:
        self._resting.close()
        self.stepper.here, self.stepper.is_stale = (), True
        yield
        self._resting.enter_context(self.stepper.visit.resting())

    async def _read(self, lease: Lease) -> None:
        with contextlib.suppress(_Enough, BrowserError):
            self._look.lesson = await self._work(lease)

    async def _make_and_edit(self, lease: Lease) -> None:
        """Two sights for each experiment: whether it could be carried out, and what it showed of the record."""
        look, lease = self._look, dataclasses.replace(lease, records=[])
        for name in (CREATE, EDIT):
            assert lease.collection
            self._of_record, self._heard, self.steps = {}, [], []
            if all_experiments()[name].task.needs(lease.collection):
                look.lesson = await self._work(dataclasses.replace(lease, experiment=name))
                self._made += [
                    record for record in (*look.lesson.records, *look.lesson.strays) if record not in self._made
                ]
                lease = dataclasses.replace(lease, collection=look.lesson.collection, records=look.lesson.records)
            said = [event for event in self._heard if isinstance(event, LawChecked)]
            works = bool(lease.records) and any(each.outcome != "not checked" for each in said)
            if name == CREATE and lease.records and lease.collection and lease.collection.create:
                works = lease.collection.create.accepted
            if not (works or look.reason):
                look.reason = next((each.reason for each in said), "no form for that was found")
            await self._add(name, {WORKS: (_CAN[name],) * works})
            saves = [s.action for s in self.steps if s.action.kind == "fill_form" and s.action.ours == "save"]
            # What follows from other values is no difference, and neither is what follows from a refusal.
            await self._add(self._done_so_far(*saves), self._of_record if works else {})

    def _done_so_far(self, *actions: Action) -> str:
        described = (self._noise.without_origins(action.describe()) for action in actions)
        self._done = digest("\n".join((self._done, *described)))
        return self._done

    async def _work(self, lease: Lease) -> Lesson:
        self.steps, self._taken_in, self._heard, self._walker.side = [], 0, [], self
        # The same values in every run, so that a difference keeps its fingerprint.
        rng = random.Random(f"{lease.collection and lease.collection.route} {lease.experiment}")
        try:
            lesson = await self.lab.work(self.stepper, lease, rng)
            await self.take_in()
        except NotChecked:
            return Lesson(lease.number)
        finally:
            self._walker.side = None
        return lesson

    async def _add(self, done: str, facts: Facts) -> None:
        look, visit = self._look, self.stepper.visit
        number = len(look.sights)
        look.sights.append(Sight(done, visit.page.url, facts))
        look.plans.append(tuple(self.stepper.plan))
        if number in self._pictured:
            look.pictures[number] = await visit.screenshot()
            look.texts[number] = await visit.reader.read(PAGE_TEXT)

    def _overhear(self, event: Event, images: Mapping[str, bytes] | None = None) -> None:
        self._heard.append(event)
        if isinstance(event, Sighted) and event.violation.severity.rank <= Severity.MAJOR.rank:
            self._look.broken.add(event.fingerprint)
        self._emit(event, images)
