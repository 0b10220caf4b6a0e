"""Relations forgive tidying and no loss, and an exported test carries the same ones."""

import datetime
import html
import inspect

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from swarm.appmodel import relations
from swarm.appmodel.tracers import AWKWARD
from swarm.proof.carried import relations_source

MARKS = st.text("abcdefghijklmnop", min_size=8, max_size=8).map("swm".__add__)
WORDS = st.text("abcdefgxyzXYZ", min_size=3, max_size=8)
TRACERS = st.builds(lambda mark, rest: " ".join([mark, *rest]), MARKS, st.lists(WORDS, min_size=2, max_size=5))
DAYS = st.dates(datetime.date(1950, 1, 1), datetime.date(2090, 1, 1))
LAYOUTS = st.sampled_from(["%Y-%m-%d", "%d.%m.%Y", "%m/%d/%Y", "%d %b %Y", "%B %d, %Y", "%Y年%m月%d日"])
GARBLINGS = st.sampled_from(
    [html.escape, lambda text: text.encode().decode("latin-1"), lambda text: text.encode("ascii", "replace").decode()]
)


@given(st.lists(st.text(min_size=1).filter(str.strip), max_size=4), st.randoms())
def test_a_value_is_the_same_as_itself_in_any_order(value, rng):
    assert relations.same_value(rng.sample(value, len(value)), value)


@given(TRACERS, st.sampled_from([str.upper, str.title, " {} ".format, "<p>{}</p>".format]))
def test_tidied_text_is_the_same(text, tidy):
    assert relations.same_text(tidy(text), text)
    assert relations.same_text(text.lower().replace(" ", "-"), text)


@given(TRACERS, TRACERS, st.data())
def test_a_blank_a_cut_and_another_text_are_not_the_same(text, other, data):
    assume(text[:11] != other[:11])
    for got in ("", other, text[: data.draw(st.integers(1, len(text) - 1))]):
        assert not relations.same_text(got, text)


@given(MARKS, st.sampled_from(["🙂", "€", "→"]))
def test_a_slug_may_keep_a_sign_that_is_no_letter(mark, sign):
    assert relations.same_text(f"{mark}-quiet-ab-100-{sign}", f"{mark} Quiet a+b 100% {sign}")


@given(MARKS)
def test_what_looks_like_a_tag_may_go_and_may_not_be_cut_short(mark):
    text = f"{mark} Quiet 1 < 2 > 0"
    assert all(relations.same_text(f"{mark} Quiet {end}", text) for end in ("1", "1 0", "1 < 2 > 0"))
    assert not relations.same_text(text[:-3], text)


@given(MARKS, GARBLINGS)
def test_garbled_text_is_neither_the_same_nor_intact(mark, garble):
    text = f"{mark} {AWKWARD}"
    assert relations.shows_intact([text], [mark])
    assert not relations.same_text(garble(text), text)
    assert not relations.shows_intact([garble(text)], [mark])


@given(st.lists(WORDS, min_size=2, max_size=5, unique_by=str.lower))
def test_fewer_choices_are_not_the_same(choices):
    assert not relations.same_value(choices[1:], choices)


@given(DAYS, LAYOUTS, st.sampled_from([-1, 1]))
def test_a_date_is_the_same_in_any_spelling_and_a_day_off_is_not(day, layout, off):
    assert relations.same_text(day.strftime(layout), day.isoformat())
    assert relations.agrees([day.strftime(layout)], [day.isoformat()])
    assume(day.day > 13)
    wrong = (day + datetime.timedelta(off)).strftime(layout)
    assert not relations.same_text(wrong, day.isoformat())
    assert not relations.agrees([wrong], [day.isoformat()])


@given(st.integers(13, 999_999), st.sampled_from([",.", ".,", "\u202f,", "'."]))
def test_a_number_is_the_same_in_any_spelling_and_another_is_not(whole, signs):
    def spelled(number):
        return f"{number:,.2f} €".translate(str.maketrans(",.", signs))

    assert relations.same_text(spelled(whole + 0.5), f"{whole}.5")
    assert not relations.same_text(spelled(whole), f"{whole}.5")


@given(st.integers(13, 99))
def test_a_list_may_round_or_scale_a_number_but_not_show_another(whole):
    for cell in (f"{round(whole + 0.5)}", f"{whole + 1} kg", f"{whole}50 ct"):
        assert relations.agrees([cell], [f"{whole}.5"])
    assert not relations.agrees([f"{whole | 1}"], [f"{whole | 1}.5"])
    assert not relations.agrees([f"{whole + 2}"], [f"{whole}.5"])


@given(
    st.one_of(
        st.lists(st.integers(-999, 99_999)).map(lambda each: [f"{n:,} kg" for n in sorted(each)]),
        st.builds(lambda days, layout: [day.strftime(layout) for day in sorted(days)], st.lists(DAYS), LAYOUTS),
        st.builds(sorted, st.lists(WORDS), key=st.sampled_from([str, str.casefold])),
    ),
    st.integers(0, 9),
)
def test_what_is_in_order_is_sorted_both_ways_across_pages_and_with_blanks(cells, at):
    assert relations.is_sorted(cells[:at], ["", "—"], cells[at:])
    assert relations.sorts_both_ways(cells, cells[::-1])


@given(st.lists(st.integers(0, 9999), min_size=3, unique=True).map(sorted))
def test_numbers_out_of_order_are_not_sorted(numbers):
    cells = list(map(str, numbers))
    assert not relations.is_sorted([cells[1], cells[0], *cells[2:]])
    assert not relations.sorts_both_ways(cells, cells)


@given(st.integers(11, 3000), st.integers(2, 10))
def test_pages_hold_the_stated_count_and_each_row_once(count, size):
    rows = [f"row {n}" for n in range(count)]
    pages, caption = [rows[at : at + size] for at in range(0, count, size)], [f"1–{size} / {count:,}"]
    assert relations.share_no_row(*pages)
    assert relations.states_count(caption, ["2"], *pages)
    assert not relations.share_no_row(*pages, rows[:1])
    assert not relations.states_count(caption, ["2"], *pages[1:])


@given(st.integers(1, 999), st.integers(1, 999), st.sampled_from(["/books/{}", "/?page=book&id={}", "/#/books/{}"]))
def test_an_address_follows_its_record_to_another_id_and_no_other_does(old, new, place):
    moved = relations.moved_ids("//app" + place.format(old), "http://shop.test" + place.format(new))
    assert relations.with_ids(place.format(old), moved) == place.format(new)
    for other in (place.format(f"{old}0"), f"/authors/{old}"):
        assert relations.with_ids(other, moved) == other


@pytest.mark.parametrize(
    "name",
    [name for name, each in inspect.getmembers(relations, inspect.isfunction) if each.__module__ == relations.__name__],
)
def test_a_carried_relation_comes_with_every_name_that_it_uses(name):
    imports, source = relations_source([name])
    exec("\n".join([*imports, source]), carried := {})
    functions = [each for each in carried.values() if inspect.isfunction(each) and each.__globals__ is carried]
    used = {name for each in functions for name in names_in(each.__code__)}
    assert name in carried
    assert used & vars(relations).keys() <= carried.keys()


def names_in(code):
    return {*code.co_names, *(name for each in code.co_consts if inspect.iscode(each) for name in names_in(each))}


def test_a_time_on_the_hour_may_leave_its_minutes_out():
    times = ["Nov. 28, 2026, 9:15 a.m.", "Nov. 28, 2026, 3 p.m.", "Dec. 1, 2026, 2 a.m.", "Dec. 1, 2026, 2:30 a.m."]
    assert relations.is_sorted(times)
    assert not relations.is_sorted([times[0], times[2], times[1], times[3]])


@pytest.mark.parametrize(
    "cells",
    [
        ("0:45", "2:30", "10:00"),
        ("900 Bytes", "1.2 kB", "1,1 MB"),
        ("2.0 / 5.0", "2.5 / 5.0", "10.0 / 5.0"),
        ("Idea #9: Mow", "Bug #12: Zip", "Task #101: Add"),
    ],
)
def test_durations_scores_and_numbered_references_have_an_order(cells):
    assert relations.runs(cells, falling=False)
    assert not relations.is_sorted((cells[0], cells[2], cells[1]))


def test_rows_that_head_every_page_are_pinned_and_not_repeated():
    assert relations.repeat_no_row(("News", "a", "b"), ("News", "c", "d"))
    assert not relations.repeat_no_row(("News", "a", "b"), ("News", "b", "c"))
    assert not relations.repeat_no_row(("News", "a", "b"), ("News", "a", "b"))


def test_a_list_of_slugs_is_a_tidied_text():
    assert relations.same_text("swmabcdefgh_ni_zoe_asa,l_ete_東京", 'swmabcdefgh Ni Zoë & "Åsa", l\'été 東京')


def test_a_dash_within_a_code_is_no_minus():
    assert [relations.runs(["GS-4100", "GS-4101"], falling) for falling in (False, True)] == [True, False]


def test_a_tag_in_brackets_before_a_name_need_not_count_in_its_order():
    assert relations.is_sorted(["Amsel", "(Kopie) Dohle", "Fink", "[alt] Meise", "Star"])
    assert not relations.is_sorted(["Fink", "(Kopie) Dohle", "Amsel", "[alt] Meise", "Star"])


@pytest.mark.parametrize(
    ("got", "wanted", "is_same"),
    [
        ("1375", "13.75", False),
        ("0.13", "13", False),
        ("2134", "02134", False),
        ("swmaaaaaaaa Amber swmaaaaaaaa Amber", "swmaaaaaaaa Amber", False),
        ("13,750 €", "13.75", True),
        ("2.347,57", "2347.57", True),
    ],
)
def test_a_figure_keeps_its_decimal_mark_and_a_text_is_stored_once(got, wanted, is_same):
    assert relations.same_text(got, wanted) == is_same


@pytest.mark.parametrize(
    ("cell", "value", "agrees"),
    [
        ("19.01.2028", "2028-02-19", False),
        ("mar. 19 févr. 2028", "2028-02-19", True),
        ("10.0.0.1", "10.0.0.12", False),
        ("https://a.test/b", "https://a.test/b/", True),
    ],
)
def test_a_list_shows_the_month_and_the_last_character(cell, value, agrees):
    assert relations.agrees([cell], [value]) == agrees


def test_a_row_at_the_foot_of_every_page_is_not_repeated():
    assert relations.repeat_no_row(["a", "b", "Merge"], ["c", "Merge"])
    assert not relations.repeat_no_row(["a", "b", "Merge"], ["b", "Merge", "c"])
    assert not relations.repeat_no_row(["a", "b"], ["a", "b"])
