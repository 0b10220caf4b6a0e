from hypothesis import given
from hypothesis import strategies as st

from swarm.explore.frontier import Frontier, Lead, Position
from swarm.records.actions import goto


def link(route, key=None, suspect=False):
    return Lead(key or route, "links", route, route, suspect)


def at(route, leads, session="a", seed=0, size_class="desktop"):
    return Position(session, size_class, None, route, (goto(route),), tuple(leads), frozenset(), seed)


@given(seed=st.integers(), count=st.integers(2, 12))
async def test_personas_on_one_page_are_each_given_other_work(seed, count):
    frontier, leads = Frontier(), [link(f"/{n}") for n in range(count)]
    assert len({(await frontier.assign(at("/", leads, str(n), seed + n))).key for n in range(count)}) == count


@given(seed=st.integers())
async def test_a_suspect_link_is_not_lost_among_its_siblings(seed):
    frontier = Frontier()
    rows = [*(link("/rows/:id", str(n)) for n in range(100)), link("/rows/:id", "None", suspect=True)]
    assert "None" in [(await frontier.assign(at("/", rows, seed=seed + n))).key for n in range(3)]


async def test_a_session_with_nothing_to_do_travels_and_a_phone_sees_what_only_desktops_have():
    frontier = Frontier()
    await frontier.assign(at("/far", [link("/x"), link("/y")]))
    assert len(frontier.account().unreached) == 1
    travelling = await frontier.assign(at("/dead-end", [], "b"))
    assert (travelling.key in ("/x", "/y"), travelling.path) == (True, (goto("/far"),))
    looking = await frontier.assign(at("/dead-end", [], "c", size_class="phone"))
    assert (looking.key, looking.path) == (None, (goto("/far"),))


@given(seed=st.integers())
async def test_a_record_that_joins_a_list_during_the_run_is_left_alone(seed):
    frontier = Frontier()
    old, new = (link("/rows/:id", key)._replace(record=key) for key in ("/rows/1", "/rows/2"))
    await frontier.learn(at("/", [old]))
    assert {(await frontier.assign(at("/", [old, new], seed=seed + n))).key for n in range(5)} == {"/rows/1"}
    assert (await frontier.assign(at("/rows/2", [link("/edit")], seed=seed))).path == (goto("/"),)


async def test_a_record_numbered_after_one_that_we_made_is_left_alone_even_at_first_sight():
    frontier = Frontier()
    await frontier.learn(at("/new", [])._replace(created=frozenset({"/rows/7"})))
    rows = [link("/rows/:id", key)._replace(record=key) for key in ("/rows/6", "/rows/7", "/rows/10")]
    assert {(await frontier.assign(at("/", rows, seed=n))).key for n in range(5)} == {"/rows/6"}


@given(seed=st.integers())
async def test_the_next_night_starts_with_what_is_unexplored(seed):
    first = Frontier()
    links = [link("/a"), link("/b")]
    tried = (await first.assign(at("/", links, seed=seed))).key
    assert {(await Frontier(first.account()).assign(at("/", links, seed=seed + n))).key for n in range(5)}.isdisjoint(
        {tried}
    )


@given(seed=st.integers())
async def test_a_link_in_focus_goes_first(seed):
    frontier = Frontier()
    frontier.agenda.focus = ("/Q",)
    assert (await frontier.assign(at("/", [link(f"/{n}") for n in "abcqz"], seed=seed))).key == "/q"
