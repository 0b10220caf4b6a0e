from hypothesis import given
from hypothesis import strategies as st

from swarm.explore.shortlist import Shortlist


@given(st.lists(st.lists(st.none() | st.floats(0, 9), max_size=20), max_size=10))
def test_among_few_choices_it_finds_the_cheapest_however_the_prices_change(turns):
    shortlist = Shortlist()
    for prices in sorted(turns, key=len):
        offered = [(price, number) for number, price in enumerate(prices) if price is not None]
        assert shortlist.cheapest(len(prices), prices.__getitem__) == min(offered, default=None)


def test_among_thousands_it_prices_a_few_and_misses_neither_what_is_new_nor_what_has_become_cheap():
    shortlist, prices, priced = Shortlist(), [5.0] * 5000, []

    def cheapest():
        priced.clear()
        return shortlist.cheapest(len(prices), lambda number: priced.append(number) or prices[number])[1]

    cheapest()
    prices.append(4.0)
    assert (cheapest(), len(priced) < 400) == (5000, True)
    prices[3210] = 1.0
    assert [cheapest() for _ in range(25)][-2:] == [3210, 3210]
