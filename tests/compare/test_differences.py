"""What counts as a difference between two builds, and what as noise."""

import uuid

import pytest
from hypothesis import given
from hypothesis import strategies as st

from swarm.compare.differences import differences
from swarm.compare.noise import Noise
from swarm.compare.sight import Sight, facts_of_page
from swarm.compare.wording import cause_of, violation_of
from swarm.records.content import Listing, Row, Spot
from tests.support.steps import URL, control, shown

URLS = ("http://base.test:3000/", "http://head.test:3001/")
STOCK = [("Lamp", "North", "12"), ("Desk", "South", "80"), ("Sofa", "North", "300")]
HEADERS = ("Name", "Shelf", "Price")


def table(rows=STOCK, headers=HEADERS, *lines):
    listing = Listing(
        component="table", selector="tr", rows=[Row(cells=row) for row in rows], is_table=True, headers=headers
    )
    sorters = [control(header, "link") for header in headers]
    return shown("Stock", *map(" ".join, (headers, *rows)), *lines, listings=[listing], controls=sorters)


def found(base, head, ignore=()):
    """Each side is the pages of its visits."""
    noise = Noise(URLS, ignore)
    noise.know_time_words(["minute", "minutes", "Minuten", "now", "分"])
    sides = ([[Sight("", page.url, facts_of_page(page, (), noise))] for page in side] for side in (base, head))
    return differences(*sides, noise)


def said(base, head, **more):
    violations = (violation_of(each, "/", "/") for each in found([base] * 2, [head] * 2, **more))
    return [(violation.severity, violation.summary) for violation in violations]


@pytest.mark.parametrize(
    ("base", "head"),
    [
        ("Seeded 2031-03-04 09:15:02", "Seeded 2031-03-04 09:15:44"),
        ("March 4, 2031, 11:59 a.m.", "March 4, 2031, noon"),
        ("2031-03-04T09:15:02.123Z", "2031-03-04T10:15:44.871Z"),
        ("Added just now", "Added 3 minutes ago"),
        ("vor 2 Minuten", "vor 5 Minuten"),
        ("3分前", "4分前"),
        ("Share http://base.test:3000/a", "Share http://head.test:3001/a"),
        ("Mail admin@base.test", "Mail admin@head.test"),
        ("Order T8K2M4PQ9XW3ZL7A", "Order QWERTYUPASDFGHJK"),
        ("Site base.test:8001", "Site head.test:8002"),
        ("salt: Cp**********", "salt: po**********"),
        ("Not one of {'IN', '='}", "Not one of {'=', 'IN'}"),
        ("Took 169.4ms", "Took 81 ms"),
        ("Build 3fa9c1e", "Build 1234abc"),
        ("Made at 1930000000", "Made at 1930000042"),
    ],
)
def test_what_each_copy_makes_up_at_its_start_is_no_difference(base, head):
    assert said(shown("Home", base), shown("Home", head)) == []


@given(st.lists(st.uuids(), min_size=2, max_size=2, unique=True))
def test_neither_is_a_random_key(keys):
    assert said(*(shown("Home", f"Key {key}") for key in keys)) == []


@given(st.lists(st.integers(0, 10**6), min_size=4, max_size=4, unique=True), st.booleans())
def test_a_number_that_moves_is_learned_and_hides_no_other_in_its_line(counts, has_changed):
    totals = [10, 10, *[10 + has_changed] * 2]
    pages = [shown(f"Visit {count}, total {total}") for count, total in zip(counts, totals, strict=True)]
    wanted = [(("Visit …, total 10",), ("Visit …, total 11",))] * has_changed
    assert [each[2:] for each in found(pages[:2], pages[2:])] == wanted


@given(st.lists(st.permutations(STOCK), min_size=4, max_size=4).filter(lambda orders: orders[0] != orders[1]))
def test_an_order_that_changes_by_itself_is_no_difference(orders):
    pages = list(map(table, orders))
    assert found(pages[:2], pages[2:]) == []


def test_a_list_in_the_order_of_random_keys_has_other_rows_in_each_copy():
    one, other = ([(str(uuid.UUID(int=7 * n + at)), *row[:2]) for at, row in enumerate(STOCK[n:][:2])] for n in (0, 1))
    assert said(table(one), table(other)) == []


def test_rows_with_the_same_random_keys_in_both_copies_are_compared():
    rows = [(str(uuid.UUID(int=at)), *row[::2]) for at, row in enumerate(STOCK)]
    changed = table([(*rows[0][:2], "13"), *rows[1:]])
    assert said(table(rows), changed) == [("important", '/: the column "Price" changed from "12" to "13"')]


def test_a_page_that_was_refused_and_opens_is_serious():
    assert said(shown("No", status=403), table()) == [("major", "/ opens on the head, and answers 403 on the base")]
    assert [each.is_a_new_page for each in found([shown("No", status=403)], [table()])] == [False]


def test_steps_that_went_otherwise_and_pages_that_are_not_ready_are_not_compared():
    noise = Noise(URLS)
    one, other = ([[Sight(name, "", facts_of_page(shown(name), (), noise))]] for name in ("Lamp", "Desk"))
    assert differences(one, other, noise) == []
    assert said(shown("Lamp"), shown("Desk", spinners=[Spot(component="div", element="div")])) == []


CHANGES = {
    '/: the column "Price" changed from "12" to "13"': table([("Lamp", "North", "13"), *STOCK[1:]]),
    '/: the columns lost "Shelf"': table([row[::2] for row in STOCK], HEADERS[::2]),
    '/: the rows lost "Sofa North 300"': table(STOCK[:2]),
    '/: the text gained "Closed on Sundays"': table(STOCK, HEADERS, "Closed on Sundays"),
}


@pytest.mark.parametrize("summary", CHANGES)
def test_one_cause_is_one_difference(summary):
    assert said(table(), CHANGES[summary]) == [("important", summary)]


def test_one_change_to_the_addresses_of_many_links_is_one_cause():
    def page(query):
        links = [control(f"{size} rows", "link", href=f"{URL}/list?size={size}{query}") for size in (10, 50)]
        return shown("Stock", controls=links)

    changes = found([page("&page=1")] * 2, [page("")] * 2)
    assert [cause_of(each, "/") for each in changes] == [("link", "", "", "page=1", "→")] * 2


def test_another_order_is_a_difference():
    assert [each.slot.kind for each in found([table()] * 2, [table(STOCK[::-1])] * 2)] == ["order"]


def test_what_worked_and_no_longer_does_is_serious_and_a_renamed_control_is_not():
    def page(*names):
        return shown("Home", controls=[control(name) for name in names])

    assert said(table(), shown()) == [("critical", "/ works on the base, and is blank on the head")]
    assert said(table(), shown("No", status=404)) == [("major", "/ works on the base, and answers 404 on the head")]
    assert said(page("Print"), page()) == [("major", '/: button "Print" is gone from the controls')]
    assert [severity for severity, _ in said(page("Print"), page("Print it"))] == ["important"]
    assert [each.is_a_new_page for each in found([shown("No", status=404)], [table()])] == [True]


@pytest.mark.parametrize("pattern", ["^price$", r"^1\d$", "^/$"])
def test_ignore_takes_a_column_a_text_or_an_address(pattern):
    assert said(table(), table([("Lamp", "North", "13"), *STOCK[1:]]), ignore=[pattern]) == []
