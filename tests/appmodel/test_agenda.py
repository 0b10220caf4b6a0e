"""How the agenda shares out experiments, whatever the order in which sessions ask and answer."""

from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from swarm.appmodel.agenda import TIDY, Agenda, Task
from swarm.records.actions import goto
from swarm.records.appmodel import AppModel, Collection, FormModel, ListModel
from swarm.records.experiments import Lesson, OwnRecord, Trip, View

APP = "http://app.test/"
TASKS = [Task(name, cost, lambda _: True) for name, cost in (("cheap", 0.3), ("middling", 1.3), ("dear", 2.4))]
COUNTS, SEEDS = st.integers(1, 6), st.integers()


def agenda_of(count, seed):
    """Its start page has been looked at."""
    lists = (ListModel(route=f"/{n}", way=(goto(f"{APP}{n}"),), component="table", rows=20) for n in "abcdef"[:count])
    agenda = Agenda(AppModel(collections=[Collection(key=each.key, name=each.route, listing=each) for each in lists]))
    agenda.begin(APP, TASKS, seed)
    agenda.hand_in(Lesson(agenda.lease("scout", "").number))
    return agenda


def finish(agenda, lease, **learned):
    agenda.hand_in(Lesson(lease.number, collection=lease.collection, **{"records": lease.records} | learned))


@given(COUNTS, SEEDS)
def test_every_collection_gets_the_cheap_experiments_before_any_gets_the_rest(count, seed):
    agenda, names = agenda_of(count, seed), []
    while lease := agenda.lease("one", ""):
        names.append(lease.experiment)
        finish(agenda, lease)
    assert names == [task.name for task in TASKS for _ in range(count)]


@given(COUNTS, SEEDS, st.integers(2, 5), st.randoms(use_true_random=False))
def test_a_collection_has_one_lease_at_a_time_and_each_experiment_once(count, seed, sessions, rng):
    agenda, held, done = agenda_of(count, seed), {}, Counter()
    while agenda.has_work or agenda.is_busy:
        idle = [f"s{n}" for n in range(sessions) if f"s{n}" not in held and agenda.has_work]
        if lease := held.pop(session := rng.choice([*held, *idle]), None):
            finish(agenda, lease)
            done[lease.collection.key, lease.experiment] += 1
        else:
            held[session] = agenda.lease(session, "")
        assert len({lease.collection.key for lease in held.values()}) == len(held)
    assert list(done.values()) == [1] * count * len(TASKS)


@given(SEEDS)
def test_a_released_lease_goes_to_another_session_but_not_for_ever(seed):
    agenda = agenda_of(1, seed)
    lost = agenda.lease("one", "")
    assert agenda.lease("two", "") is None
    agenda.release("one")
    again = agenda.lease("two", "")
    assert (again.collection, again.experiment, again.goes_on) == (lost.collection, lost.experiment, False)
    finish(agenda, lost)
    assert agenda.is_busy
    agenda.release("two")
    assert agenda.lease("three", "").experiment == "middling"


@given(COUNTS, SEEDS)
def test_records_pass_from_lease_to_lease_and_are_removed_at_the_end(count, seed):
    agenda, record = agenda_of(count, seed), OwnRecord(["swmaaaaaaaa"])
    finish(agenda, first := agenda.lease("one", ""), records=[record])
    while lease := agenda.lease("two", ""):
        assert lease.records == [record] * (lease.collection == first.collection)
        finish(agenda, lease)
    agenda.tidy_up(agenda.own_marks())
    last = agenda.lease("one", "")
    assert (last.experiment, last.collection, last.marks) == (TIDY, first.collection, (record.mark,))
    assert not agenda.has_work


@given(SEEDS, st.sampled_from(["/e", "E", f"/{'%65'}"]))
def test_a_collection_in_focus_gets_all_its_experiments_before_any_other(seed, entry):
    agenda, routes = agenda_of(6, seed), []
    agenda.focus = (entry,)
    while lease := agenda.lease("one", ""):
        routes.append(lease.collection.route)
        finish(agenda, lease)
    assert routes[:3] == ["/e"] * 3
    assert len(routes) == 18


def test_a_route_in_focus_is_opened_though_nothing_links_to_it():
    agenda = Agenda()
    agenda.focus = ("/hidden", "/orders/:id", "Customers", "//elsewhere.test/")
    agenda.begin(APP, TASKS, 1)
    assert {lease.trip.way[0].value for lease in iter(lambda: agenda.lease("one", ""), None)} == {APP, f"{APP}hidden"}


@given(SEEDS)
def test_an_experiment_that_was_in_vain_on_some_collections_waits_on_the_others(seed):
    agenda, names = agenda_of(6, seed), []
    agenda.begin(APP, [*TASKS[:2], Task("close behind", 1.35, lambda _: True)], seed)
    while lease := agenda.lease("one", ""):
        names.append(lease.experiment)
        finish(agenda, lease, was_in_vain=lease.experiment == "middling")
    assert (names.count("middling"), names[-3:]) == (6, ["middling"] * 3)


@given(SEEDS)
def test_a_list_that_another_has_at_a_shorter_address_comes_after_it(seed):
    lists = [
        ListModel(route=route, way=(goto(APP + route),), component="table", rows=20, columns=tuple("abcd"))
        for route in ("/projects/x/tasks", "/tasks")
    ]
    agenda = Agenda(AppModel(collections=[Collection(key=each.key, name="", listing=each) for each in lists]))
    agenda.begin(APP, [Task("read", 0.8, lambda _: True, only_reads=True)], seed)
    agenda.hand_in(Lesson(agenda.lease("scout", "").number))
    assert [agenda.lease(session, "").collection.route for session in "ab"] == ["/tasks", "/projects/x/tasks"]


def test_no_more_leases_are_out_than_proofs_leave_room_for():
    agenda = agenda_of(3, 1)
    agenda.at_once = 1
    first = agenda.lease("one", "")
    assert (agenda.lease("two", ""), agenda.has_work) == (None, False)
    finish(agenda, first)
    assert agenda.lease("two", "")


def test_the_same_pages_in_another_language_are_left_out():
    agenda = agenda_of(0, 1)
    trips = tuple(Trip(way=(goto(APP + path),)) for path in ("de/tasks", "de/notes", "tasks?lang=fr", "it/printers"))
    agenda.see(View(url=APP + "tasks", name="", shape="", trips=trips))
    leases = [agenda.lease(session, "") for session in "ab"]
    assert [lease and lease.trip.way[0].value for lease in leases] == [APP + "it/printers", None]


@given(SEEDS)
def test_a_session_goes_on_with_the_list_that_it_has_just_found(seed):
    agenda = agenda_of(3, seed)
    agenda.begin(f"{APP}new", [Task("read", 0.8, lambda _: True, only_reads=True)], seed)
    listing = ListModel(route="/new", way=(goto(f"{APP}new"),), component="ul", rows=20)
    view = View(url=f"{APP}new", name="", shape="", lists=(listing,))
    agenda.hand_in(Lesson(agenda.lease("one", "").number, views=[view]))
    lease = agenda.lease("one", view.url)
    assert (lease.collection.route, lease.goes_on) == ("/new", True)


def test_a_proof_that_waits_for_a_collection_gets_it_next():
    agenda = agenda_of(1, 1)
    lease = agenda.lease("one", "")
    assert not agenda.borrow(lease.collection.key, "proof")
    finish(agenda, lease)
    assert agenda.lease("one", "") is None
    assert [agenda.borrow(lease.collection.key, who) for who in ("proof", "another")] == [True, False]
    agenda.give_back(lease.collection.key, "proof")
    assert agenda.lease("one", "")


@given(SEEDS)
def test_fruitless_entries_of_the_menu_do_not_bury_the_others(seed):
    agenda = agenda_of(1, seed)
    menu = tuple(Trip(way=(goto(f"{APP}admin/{name}"),), depth=1) for name in "ghijklmnopqr")
    agenda.see(View(url=APP, name="", shape="", trips=menu))
    work = []
    while lease := agenda.lease("one", ""):
        work.append(lease.experiment)
        finish(agenda, lease)
    assert work[-2:] == ["middling", "dear"]


def test_the_same_link_of_one_record_after_another_gives_way_to_a_new_one():
    agenda = agenda_of(0, seed=1)
    for name in ("ash", "birch", "cedar", "elm"):
        trip = Trip(way=(goto(f"{APP}{name}/history"),), label="History")
        agenda.see(View(url=APP + name, name=name, shape="an article", trips=(trip,)))
    agenda.add_trip(Trip(way=(goto(f"{APP}our/team/members"),), label="Members", cost=0.6))
    labels = [agenda.lease("scout", "").trip.label for _ in range(4)]
    assert labels == ["History", "History", "Members", "History"]


@given(SEEDS)
def test_a_session_that_stays_with_a_collection_reads_its_list_before_the_dearer_writes(seed):
    listing = ListModel(route="/a", way=(goto(f"{APP}a"),), component="table", rows=20)
    agenda = Agenda(AppModel(collections=[Collection(key=listing.key, name="a", listing=listing)]))
    # With no form, a write costs 0.3 more. A long plain list costs 0.65 more.
    costs = (("edit", 0.0, False), ("sort", 0.0, True), ("empty", 0.55, False))
    agenda.begin(APP, [Task(name, cost, lambda _: True, reads) for name, cost, reads in costs], seed)
    agenda.hand_in(Lesson(agenda.lease("scout", "").number))
    names = []
    while lease := agenda.lease("one", ""):
        names.append(lease.experiment)
        finish(agenda, lease)
    assert names == ["edit", "sort", "empty"]


def test_a_long_list_that_only_a_new_record_has_led_to_is_looked_at():
    form = Collection(key="new", name="Issues", create=FormModel(route="/new", way=(goto(f"{APP}new"),), fields=()))
    agenda = Agenda(AppModel(collections=[form]))
    agenda.begin(APP, TASKS, 1)
    agenda.hand_in(Lesson(agenda.lease("scout", "").number))
    listing = ListModel(route="/issues", way=(goto(f"{APP}issues"),), component="table", rows=20)
    agenda.hand_in(Lesson(agenda.lease("one", "").number, collection=form.but(key=listing.key, listing=listing)))
    assert agenda.lease("two", "").trip.way == listing.way
