"""Leases the work that the app model calls for: places to look at, and experiments on each collection.

Every collection gets the cheap, telling experiments before any gets the rest. A collection has one lease at a time.
"""

import itertools
import math
import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from swarm.appmodel.merging import Model
from swarm.appmodel.routes import Translations, parts_of
from swarm.records.actions import goto
from swarm.records.appmodel import AppModel, Collection
from swarm.records.experiments import Lease, Lesson, OwnRecord, Trip, View
from swarm.records.focus import HEAD_START, addresses_in, is_in_focus
from swarm.records.urls import route_of

TIDY = "tidy"
_MAX_TRIPS = 3000
_MAX_TRIES = 2
# Work that costs more than this seldom finds anything, and need not hold the explorers back.
_TELLING = 1.7
_TWIN_DELAY, _RETRY_DELAY, _VAIN_DELAY, _FRAME_DELAY = 0.6, 0.5, 0.2, 2.5
_BARREN_LINK_COST = 0.35
_SHORT_LIST, _LONG_LIST = 5, 10


class Task(NamedTuple):
    """An experiment, as far as the agenda must know it."""

    name: str
    cost: float
    needs: Callable[[Collection], bool]
    only_reads: bool = False
    # It changes what was there before, and needs the time to put that back.
    puts_back: bool = False


class Agenda:
    def __init__(self, earlier: AppModel | None = None) -> None:
        self.model = Model(earlier)
        self.round = 1
        # How many leases may be out at once: of any work, and of slight work.
        self.at_once, self.slight_at_once = math.inf, 2
        self.focus: tuple[str, ...] = ()
        self._tasks: Sequence[Task] = ()
        self._trips: dict[tuple[object, ...], Trip | None] = {}
        self._leased: dict[int, tuple[str, Lease]] = {}
        self._borrowed: set[str] = set()
        self._last_cost = 0.0
        # What is next for each collection that is not leased, as long as it is that very object.
        self._offers: dict[str, tuple[Collection, list[tuple[float, Collection, str]]]] = {}
        self._done: set[tuple[str, str]] = set()
        self._tries: Counter[tuple[str, str]] = Counter()
        self._records: defaultdict[str, list[OwnRecord]] = defaultdict(list)
        self._strays: defaultdict[str, list[OwnRecord]] = defaultdict(list)
        # The collection that each session had last, and the session that had each collection last.
        self._holders: dict[str, str] = {}
        self._last: dict[str, str] = {}
        self.explorers_marks: set[str] = set()
        self.is_open = self._is_late = False
        self._translations = Translations()
        # What a search of the whole app is asked for: a word from the longest list so far, with that list's length.
        self._word = (0, "")
        self._numbers = itertools.count(1)
        self._rng = random.Random(0)
        # For each part of the app, how many more looks have found nothing than something.
        self._barren: Counter[tuple[str, ...]] = Counter()
        # By a link's name and ending, or by a button, how many looks in a row have found nothing.
        self._barren_links: Counter[tuple[str, str]] = Counter()
        # For each experiment, on how many more collections it was in vain than not.
        self._in_vain: Counter[str] = Counter()
        # Set once the run is ending: the tracers of the records to remove.
        self._to_tidy: tuple[str, ...] | None = None

    def begin(self, url: str, tasks: Sequence[Task], seed: int) -> None:
        self._tasks, self._rng, self.is_open = tasks, random.Random(seed), True
        self._offers.clear()
        self.add_trip(Trip(way=(goto(url),), cost=-9))
        for address in addresses_in(self.focus, url):
            self.add_trip(Trip(way=(goto(address),), depth=1))

    def begin_nothing_to_put_back(self) -> None:
        self._is_late = True
        self._offers.clear()

    def tidy_up(self, marks: Iterable[str]) -> None:
        self._to_tidy = tuple(marks)

    def close(self) -> None:
        self.is_open = False

    def adopt(self, made: Lease) -> None:
        """Records that were made outside a lease, as by a proof, are removed with the others."""
        if made.collection:
            self._strays[made.collection.key] += made.records

    @property
    def is_busy(self) -> bool:
        return bool(self._leased)

    @property
    def finished(self) -> int:
        """How many experiments."""
        return len(self._done)

    @property
    def is_pressed(self) -> bool:
        """Telling experiments are under way or waiting."""
        is_under_way = self.is_open and self.is_busy and self._last_cost < _TELLING
        return is_under_way or any(cost < _TELLING for cost, _, _ in self._choices(""))

    @property
    def has_work(self) -> bool:
        return any(self._has_room_for(cost) for cost, _, _ in self._choices(""))

    def _has_room_for(self, cost: float) -> bool:
        """A collection's experiments go one at a time, so slight work must not take the cores from them."""
        return len(self._leased) < (self.at_once if cost < _TELLING else min(self.at_once, self.slight_at_once))

    def own_marks(self) -> list[str]:
        made = (record.mark for records in (*self._records.values(), *self._strays.values()) for record in records)
        return [*made, *self.explorers_marks]

    def see(self, view: View) -> None:
        if not self.is_open or self._translations.has(view.url):
            return
        self.model.see(view)
        if view.word:
            self._word = max(self._word, (view.lists[0].rows, view.word))
        self._trips.setdefault(parts_of(view.url), None)
        for trip in view.trips:
            if not self._translations.has(trip.way[0].value):
                self.add_trip(trip)

    def lease(self, session: str, here: str) -> Lease | None:
        """`here` is the URL at which the session stands."""

        def cost(choice: tuple[float, Trip | Collection, str]) -> float:
            # The page that a session has open serves its next experiment too.
            stays = isinstance(choice[1], Collection) and choice[1].key == self._last.get(session)
            return choice[0] + 0.1 * self._rng.random() - 0.15 * stays - HEAD_START * self._is_in_focus(choice[1])

        choice = min(self._choices(here), key=cost, default=None)
        if not choice or not self._has_room_for(choice[0]):
            return None
        _, work, name = choice
        lease = Lease(next(self._numbers), self.round, router_keys=tuple(self.model.routes.router_keys))
        if isinstance(work, Trip):
            lease.trip, self._trips[_key_of(work)] = work.model_copy(update={"word": self._word[1]}), None
        else:
            self._tries[work.key, name] += 1
            self._offers.pop(work.key, None)
            lease.goes_on = self._holders.get(work.key) == session and self._last.get(session) == work.key
            self._holders[work.key] = session
            lease.experiment, lease.records = name, self._records[work.key]
            lease.collection = work.model_copy(update={"adopting": self.model.fields_that_adopt(work)})
            if name == TIDY:
                lease.marks, lease.records = self._to_tidy or (), lease.records + self._strays[work.key]
            if work.create and not work.listing:
                lease.lists = self.model.lists_for(work)
                lease.trip = Trip(way=(goto(origin),)) if (origin := self.model.origin_of(work)) else None
        self._leased[lease.number] = (session, lease)
        self._last_cost = choice[0]
        return lease

    def hand_in(self, lesson: Lesson) -> None:
        known = len(self.model.collections)
        for view in lesson.views:
            self.see(view)
        session, lease = self._leased.pop(lesson.number, ("", None))
        if lease and lease.trip and not lease.collection:
            # One row's page shows what those of the other rows would.
            is_a_record = lease.trip.from_a_row and not (lease.trip.creates or any(v.lists for v in lesson.views))
            is_fruitful, link = len(self.model.collections) > known, _link_of(lease.trip)
            self._barren[_area_of(lease.trip)] += 6 if is_a_record else -1 if is_fruitful else 1
            self._barren_links[link] = 0 if is_fruitful or not link[0] else self._barren_links[link] + 1
        if not (lease and lease.collection and lesson.collection):
            return
        key, delay = lease.collection.key, self._delay_of(lease.experiment)
        self._in_vain[lease.experiment] += 1 if lesson.was_in_vain else -1
        if delay != self._delay_of(lease.experiment):
            self._offers.clear()
        if lesson.is_gone and not self._records[key]:
            self.model.drop(key)
            self._tries[key, lease.experiment] += 1
            return
        # Its list may have gained a create form while this lease was out.
        stands = self.model.collections.get(key)
        if stands and stands.create and not lease.collection.create:
            self.model.learn(key, stands.model_copy(update={"listing": lesson.collection.listing}))
        else:
            key = self.model.learn(key, lesson.collection)
            self._records.pop(lease.collection.key, None)
            self._records[key] = lesson.records
            self._strays[key] += lesson.strays
        if lesson.second_form:
            self.model.learn(lesson.second_form.key, lesson.second_form)
        self._last[session] = key
        if not lesson.may_work_later:
            self._done.add((key, lease.experiment))

    def release(self, session: str) -> None:
        """What a session had not finished goes to another."""
        for number, (holder, _) in list(self._leased.items()):
            if holder == session:
                del self._leased[number]

    def take_back(self, session: str) -> None:
        """The session's seat was lost. That says nothing against its work, which is offered as new."""
        for holder, lease in self._leased.values():
            if holder == session and lease.collection:
                self._tries[lease.collection.key, lease.experiment] -= 1
                self._holders.pop(lease.collection.key, None)
            elif holder == session and lease.trip:
                self._trips[_key_of(lease.trip)] = lease.trip
        self._last.pop(session, None)
        self.release(session)

    def borrow(self, key: str) -> bool:
        """Keeps a collection from being leased until it is given back. False if someone has it now."""
        if is_free := key not in self._held():
            self._borrowed.add(key)
        return is_free

    def give_back(self, key: str) -> None:
        self._borrowed.discard(key)

    def _held(self) -> set[str]:
        return self._borrowed | {lease.collection.key for _, lease in self._leased.values() if lease.collection}

    def add_trip(self, trip: Trip) -> None:
        key = _key_of(trip)
        acts = trip.press or trip.search
        known = self._trips.get(key, trip if acts else self._trips.get(parts_of(trip.way[0].value), trip))
        if known and trip.cost <= known.cost and len(self._trips) < _MAX_TRIPS:
            self._trips[key] = trip

    def _choices(self, here: str) -> Iterator[tuple[float, Trip | Collection, str]]:
        if not self.is_open:
            return
        held = self._held()
        free = [things for key, things in self.model.collections.items() if key not in held]
        if self._to_tidy is not None:
            yield from (
                (0, c, TIDY)
                for c in free
                if (self._records[c.key] or self._strays[c.key]) and not self._tries[c.key, TIDY]
            )
            return
        for things in free:
            known, offers = self._offers.get(things.key, (None, []))
            # Whether a single record is worth editing, or a form worth trying, depends on the other collections.
            if (
                known is not things
                or (things.edit and things.edit.way)
                or (things.create and not things.create.accepted)
            ):
                self._offers[things.key] = (things, offers := list(self._next_for(things)))
            yield from offers
        for trip in (each for each in self._trips.values() if each and (self._word[1] or not each.search)):
            url = trip.way[0].value
            barren = min(max(self._barren[area := _area_of(trip)], 0) * (0.15 if len(area) > 1 else 0.03), 1.5)
            barren += min(_BARREN_LINK_COST * max(self._barren_links[_link_of(trip)] - 1, 0), 2)
            cost = 0.35 + trip.cost + barren - 0.5 * bool(trip.press and url == here)
            yield cost + 3 * (not trip.press and self.model.routes.is_more_of_the_same(url)), trip, ""

    def _next_for(self, things: Collection) -> Iterator[tuple[float, Collection, str]]:
        """The next experiment that only reads, and the next that writes, which builds on those before it."""
        for only_reads in (False, True):
            due = (task for task in self._tasks if task.only_reads == only_reads and self._is_due(things, task))
            if task := min(due, key=lambda task: task.cost + self._delay_of(task.name), default=None):
                # A form that was refused may need a parent, which takes longer to come than a list does to be seen.
                patience = 1 if things.create and things.create.refusal else _RETRY_DELAY
                delay = self._delay_of(task.name) + patience * self._tries[things.key, task.name]
                delay += self.model.is_a_shortcut(things) + _TWIN_DELAY * self.model.is_a_twin(things, only_reads)
                delay += _FRAME_DELAY * (not only_reads and self.model.is_of_the_frame(things))
                yield task.cost + _slightness(things, task) + delay, things, task.name

    def _delay_of(self, experiment: str) -> float:
        """An app's collections are built alike, so what came to nothing on some will on the others too."""
        is_the_first = bool(self._tasks) and experiment == self._tasks[0].name
        return 0 if is_the_first else _VAIN_DELAY * min(max(self._in_vain[experiment], 0), 3)

    def _is_in_focus(self, work: Trip | Collection) -> bool:
        if not self.focus:
            return False
        if isinstance(work, Collection):
            return is_in_focus(self.focus, work.name, work.route)
        # Further pages of one kind, and buttons that promise nothing, wait their turn there too.
        is_promising = work.cost < 2 and not self.model.routes.is_more_of_the_same(work.way[0].value)
        return is_promising and is_in_focus(self.focus, work.way[0].value)

    def _is_due(self, things: Collection, task: Task) -> bool:
        work = (things.key, task.name)
        if work in self._done or self._tries[work] >= _MAX_TRIES or not task.needs(things):
            return False
        if task.puts_back and self._is_late:
            return False
        return not (things.edit and things.edit.way and self.model.is_edited_elsewhere(things))


def _slightness(things: Collection, task: Task) -> float:
    """What an app is about lies near its start, and has large forms and long lists. Others' records are edited last."""
    farness = 0.07 * min(things.depth, 4)
    if task.only_reads and things.listing:
        rows, is_plain = things.listing.rows, not (things.create or things.listing.sorts or things.listing.search)
        length = -0.25 if rows >= _LONG_LIST else 0.45 if rows < _SHORT_LIST else 0
        return farness + length + is_plain * (0.3 if things.listing.columns else 0.8)
    if things.create:
        is_below_a_record = ":id" in things.create.route or things.create.is_a_rows
        is_below_a_strangers = is_below_a_record and not (things.parent or things.create.accepted)
        is_full = things.listing is not None and things.listing.rows >= _LONG_LIST
        # Most faults need a record, so a form that is plainly the app's own goes before the longest list.
        is_full |= not (things.listing or things.create.may_be_a_setting) and len(things.create.fields) > 2
        is_small = len(things.create.fields) < 2
        return farness + 0.3 * is_small + 0.2 * bool(things.parent) + 0.4 * is_below_a_strangers - 0.15 * is_full
    return farness + 0.3 + 0.9 * bool(things.edit and (things.edit.is_a_rows or ":id" in things.route))


def _key_of(trip: Trip) -> tuple[object, ...]:
    place = parts_of(trip.way[0].value)
    if trip.search:
        # One form is on many pages, and always leads to the same results.
        return "search", route_of(trip.label)
    if trip.press:
        return () if trip.in_chrome else place, trip.press
    # A link of the frame may carry the page that it stands on along in its query.
    path = tuple(part for part in place if not part.startswith("?"))
    return (path, trip.label) if trip.in_chrome and trip.label and path != place else place


def _link_of(trip: Trip) -> tuple[str, str]:
    return (trip.press[0], trip.press[1]) if trip.press else (trip.label, parts_of(trip.way[0].value)[-1])


def _area_of(trip: Trip) -> tuple[str, ...]:
    """The list that it is opened from, the page that it stays on, or else the place that it is directly below."""
    path = tuple(part for part in parts_of(trip.way[0].value) if not part.startswith("?"))
    stays = trip.press or (trip.origin and route_of(trip.origin) == route_of(trip.way[0].value) and path[1:])
    if trip.from_a_row:
        return (*parts_of(trip.origin), "rows")
    return (*path, "") if stays and "." not in path[-1] else path[:-1]
