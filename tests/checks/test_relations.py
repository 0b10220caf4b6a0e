"""The relations of `semantic`, on made-up lists."""

from hypothesis import given
from hypothesis import strategies as st

from swarm.checks.relations.reading import quantity
from swarm.checks.semantic import judge
from swarm.records.actions import goto
from swarm.records.content import Listing, Row
from swarm.records.steps import Page, Step

CENTS = st.lists(st.integers(1, 10**7), min_size=3, max_size=12)


def money(cents):
    return f"${cents / 100:,.2f}"


def kinds(prices, lines=()):
    rows = tuple(Row(cells=(f"Item {'abcdefghijkl'[n]}", money(price))) for n, price in enumerate(prices))
    table = Listing(component="table", selector="tr", rows=rows, is_table=True, headers=("Item", "Price"))
    page = Page(url="http://a.test/", status=200, listings=(table,), lines=(*(row.text for row in rows), *lines))
    return [violation.cause[0] for violation in judge(Step(action=goto(page.url), page=page))]


@given(st.integers(0, 10**11))
def test_money_is_read_back(cents):
    assert quantity(money(cents)) == (cents / 100, "$")


@given(CENTS, st.integers(100, 900), st.integers(100, 900))
def test_a_total_passes_with_any_of_its_adjustments_and_fails_beyond_them(prices, shipping, discount):
    notes = (f"Shipping: {money(shipping)}", f"Discount: {money(discount)}")
    for change in (0, shipping, shipping - discount):
        total = sum(prices) + change
        assert kinds(prices, (*notes, f"Total: {money(total)}")) == []
    assert kinds(prices, (*notes, f"Total: {money(sum(prices) + 2000)}")) == ["sum"]


@given(CENTS)
def test_nothing_is_said_of_a_total_whose_parts_are_not_all_shown(prices):
    total = f"Total: {money(sum(prices) + 2000)}"
    assert kinds(prices, ("Tax is added.", total)) == kinds(prices, ("Page 1 of 2", total)) == []


def test_a_wrong_total_is_explained_by_the_amounts_that_the_page_shows():
    line = Row(cells=("Lamp", "2", "$118.00"))
    table = Listing(component="table", selector="tr", rows=(line,), is_table=True, headers=("Item", "Count", "Price"))
    page = Page(url="http://a.test/", status=200, listings=(table,), lines=(line.text, "Total: $59.00"))
    (wrong,) = judge(Step(action=goto(page.url), page=page))
    assert wrong.observed.startswith("It reads $59.00, and its row comes to 118 (or 236, if")
