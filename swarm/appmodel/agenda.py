"""Leases the work that the app model calls for: places to look at, and experiments on each collection.

Every collection gets the cheap, telling experiments before any gets the rest. A collection has one lease at a time.
"""

import itertools
import math
import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from swarm.appmodel.itinerary import Itinerary
from swarm.appmodel.merging import Model
from swarm.lexicon import says
from swarm.records.actions import goto
from swarm.records.appmodel import AppModel, Collection
from swarm.records.experiments import Lease, Lesson, OwnRecord, Trip, View
from swarm.records.focus import HEAD_START, addresses_in, is_in_focus
from swarm.records.urls import last_part_of

TIDY = "tidy"
_MAX_TRIES = 2
# Work that costs more than this seldom finds anything, and need not hold the explorers back.
_TELLING = 1.7
_TWIN_DELAY, _RETRY_DELAY, _VAIN_DELAY, _FRAME_DELAY, _SIBLING_DELAY = 0.6, 0.5, 0.2, 2.5, 0.25
_OTHERS_DELAY = 0.9
# What is saved where the page that a session has open serves its next experiment too.
# A turn between form and list keeps most of that, or a collection's writes would keep its list waiting to the end.
_LOAD_COST, _TURN_COST = 0.25, 0.05
_SHORT_LIST, _LONG_LIST, _USUAL_FORM, _LARGE_FORM = 5, 10, 5, 15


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
        self._reading: set[str] = set()
        self._trips = Itinerary()
        self._leased: dict[int, tuple[str, Lease]] = {}
        self._borrowed: dict[str, str] = {}
        self._last_cost = 0.0
        # What is next for each collection that is not leased, as long as it is that very object.
        self._offers: dict[str, tuple[Collection, list[tuple[float, Collection, str]]]] = {}
        self._done: set[tuple[str, str]] = set()
        self._tries: Counter[tuple[str, str]] = Counter()
        self._records: defaultdict[str, list[OwnRecord]] = defaultdict(list)
        self._strays: defaultdict[str, list[OwnRecord]] = defaultdict(list)
        # The session that had each collection last, and where each session was left: at which one's list or form.
        self._holders: dict[str, str] = {}
        self._last: dict[str, tuple[str, bool]] = {}
        self.explorers_marks: set[str] = set()
        self.is_open = self._is_late = False
        self._numbers = itertools.count(1)
        self._rng = random.Random(0)
        # For each experiment, on how many more collections it was in vain than not.
        self._in_vain: Counter[str] = Counter()
        # For each collection, how many experiments that write were in vain since the last that was not.
        self._vain_writes: Counter[str] = Counter()
        # Set once the run is ending: the tracers of the records to remove.
        self._to_tidy: tuple[str, ...] | None = None

    def begin(self, url: str, tasks: Sequence[Task], seed: int) -> None:
        self._tasks, self._rng, self.is_open = tasks, random.Random(seed), True
        self._reading = {task.name for task in tasks if task.only_reads}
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
        if self.is_open and self._trips.see(view):
            self.model.see(view)

    def lease(self, session: str, here: str) -> Lease | None:
        """`here` is the URL at which the session stands."""

        def cost(choice: tuple[float, Trip | Collection, str]) -> float:
            price, work, name = choice
            key, was_reading = self._last.get(session, ("", False))
            stays = isinstance(work, Collection) and work.key == key
            saved = stays * (_LOAD_COST - _TURN_COST * (was_reading != (name in self._reading)))
            return price + 0.1 * self._rng.random() - saved - HEAD_START * self._is_in_focus(work)

        choice = min(self._choices(here), key=cost, default=None)
        if not choice or not self._has_room_for(choice[0]):
            return None
        _, work, name = choice
        lease = Lease(next(self._numbers), self.round, router_keys=tuple(self.model.routes.router_keys))
        if isinstance(work, Trip):
            lease.trip = self._trips.take(work)
        else:
            self._tries[work.key, name] += 1
            self._offers.pop(work.key, None)
            lease.goes_on = self._holders.get(work.key) == session and self._last.get(session, ("",))[0] == work.key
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
        known = set(self.model.collections)
        for view in lesson.views:
            self.see(view)
        session, lease = self._leased.pop(lesson.number, ("", None))
        if lease and lease.trip and not lease.collection:
            found = [things for key, things in self.model.collections.items() if key not in known]
            lists = [each for view in lesson.views for each in view.lists]
            self._trips.note(lease.trip, any(map(self._is_a_find, found)), lists)
            self._last.pop(session, None)
            if key := next((things.key for things in found if things.listing), ""):
                self._holders[key], self._last[session] = session, (key, True)
        if not (lease and lease.collection and lesson.collection):
            return
        key, delay = lease.collection.key, self._delay_of(lease.experiment)
        self._in_vain[lease.experiment] += 1 if lesson.was_in_vain else -1
        if lease.experiment not in self._reading:
            self._vain_writes[key] = self._vain_writes[key] + 1 if lesson.was_in_vain else 0
        if delay != self._delay_of(lease.experiment):
            self._offers.clear()
        # One that has served in this run has only failed to come up this once.
        if lesson.is_gone and not (self._records[key] or any(done == key for done, _ in self._done)):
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
        if (listing := lesson.collection.listing) and key not in known and listing.rows >= _LONG_LIST:
            # Only a record of ours has led to this list, and nobody has looked at what stands beside it.
            self.add_trip(Trip(way=listing.way, depth=1, cost=-_LOAD_COST))
        if lesson.second_form:
            self.model.learn(lesson.second_form.key, lesson.second_form)
        self._last[session] = key, lease.experiment in self._reading
        if not lesson.may_work_later:
            self._done.add((key, lease.experiment))

    def _is_a_find(self, things: Collection) -> bool:
        """Nearly every page has some short list, and many repeat a long one."""
        listing = things.listing
        if not listing:
            return True
        has_substance = listing.rows >= _SHORT_LIST or listing.sorts or len(listing.columns) > 2
        return bool(has_substance) and not self.model.likeness.earlier_views(things)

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
                self._trips.put_back(lease.trip)
        self._last.pop(session, None)
        self.release(session)

    def borrow(self, key: str, session: str) -> bool:
        """Keeps a collection from being leased again until it is given back. False while someone else has it."""
        return self._borrowed.setdefault(key, session) == session and key not in self._out_on_lease()

    def give_back(self, key: str, session: str) -> None:
        if self._borrowed.get(key) == session:
            del self._borrowed[key]

    def _out_on_lease(self) -> set[str]:
        return {lease.collection.key for _, lease in self._leased.values() if lease.collection}

    def add_trip(self, trip: Trip) -> None:
        self._trips.add(trip)

    def _choices(self, here: str) -> Iterator[tuple[float, Trip | Collection, str]]:
        if not self.is_open:
            return
        held = self._out_on_lease() | self._borrowed.keys()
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
        yield from ((cost, trip, "") for cost, trip in self._trips.offers(here, self.model.routes))

    def _next_for(self, things: Collection) -> Iterator[tuple[float, Collection, str]]:
        """The next experiment that only reads, and the next that writes, which builds on those before it."""
        for only_reads in (False, True):
            due = (task for task in self._tasks if task.only_reads == only_reads and self._is_due(things, task))
            if task := min(due, key=lambda task: task.cost + self._delay_of(task.name), default=None):
                # A form that was refused may need a parent, which takes longer to come than a list does to be seen.
                patience = 1 if things.create and things.create.refusal else _RETRY_DELAY
                delay = self._delay_of(task.name) + patience * self._tries[things.key, task.name]
                delay += self.model.likeness.is_a_shortcut(things)
                delay += _TWIN_DELAY * self.model.likeness.is_a_twin(things, only_reads)
                delay += _FRAME_DELAY * (not only_reads and self.model.likeness.is_of_the_frame(things))
                delay += _VAIN_DELAY * min(self._vain_writes[things.key], 3) * (not only_reads and bool(things.edit))
                delay += _SIBLING_DELAY * min(self.model.likeness.listless_siblings(things), 3)
                delay += _SIBLING_DELAY * min(self.model.likeness.earlier_views(things), 5) * only_reads
                delay += _OTHERS_DELAY * self.model.likeness.may_get_a_record_of_ours(things)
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
        return not (things.edit and things.edit.way and self.model.likeness.is_edited_elsewhere(things))


def _slightness(things: Collection, task: Task) -> float:
    """What an app is about lies near its start, and has large forms and long lists."""
    farness = 0.07 * min(things.depth, 4)
    if task.only_reads and things.listing:
        listing = things.listing
        length = -0.3 if listing.pager else -0.15 if listing.rows >= _LONG_LIST else 0.45 * (listing.rows < _SHORT_LIST)
        is_plain = not (things.create or listing.sorts or listing.search or listing.pager)
        return farness + length + is_plain * (0.3 if listing.columns else 0.8)
    if things.create:
        is_below_a_record = ":id" in things.create.route or things.create.is_a_rows
        is_below_a_strangers = is_below_a_record and not (things.parent or things.create.accepted)
        is_full = is_long = things.listing is not None and things.listing.rows >= _LONG_LIST
        # Most faults need a record, so a form that is plainly the app's own goes before the longest list.
        is_full |= not (things.listing or things.create.may_be_a_setting) and len(things.create.fields) > 2
        fields = len(things.create.fields)
        # One editor may hold a whole record.
        is_slight = fields < 2 and all(field.widget != "editor" for field in things.create.fields)
        # One save tests every field, so a large form's later experiments go before those of a small one too.
        size = 0.3 if is_slight else -0.015 * (min(fields, _LARGE_FORM) - _USUAL_FORM * things.create.accepted)
        farness += 0.5 * says("in_bulk", last_part_of(things.create.route))
        if things.create.may_be_a_setting:
            # With several fields and no button, it mostly narrows what its page shows.
            farness += 0.9 if things.create.lacks_a_button and fields > 2 else 0.2
        is_unused = things.create.is_unused and not (things.parent or is_long)
        farness += 0.2 * bool(things.parent) + max(0.4 * is_below_a_strangers, 0.3 * is_unused)
        # What it took to make a record is well spent only once that is used.
        return farness / (1 + things.create.accepted) + size - 0.15 * is_full
    return farness + 0.3
