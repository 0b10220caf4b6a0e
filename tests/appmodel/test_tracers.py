"""What is typed fits its field, differs from what was there, and leads nowhere real."""

import datetime
import random
import re
from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st

from swarm.appmodel.losses import is_loss, is_reset
from swarm.appmodel.tracers import HOLDS_A_TRACER, Kind, Tracers, shapes_for, stands_for_none
from swarm.records.content import Input
from swarm.records.text import MARK

TRACERS = st.integers().map(lambda seed: Tracers(random.Random(seed)))
KINDS = st.sampled_from(get_args(Kind))


def field(**facts):
    return Input(**{"key": "feld", "widget": "text", "type": "text"} | facts)


@given(TRACERS, KINDS)
def test_a_port_is_never_given_a_zero(tracers, kind):
    assert tracers.value(field(key="proxy_port", type="number"), "integer", kind) != ("0",)


@pytest.mark.parametrize(("option", "is_none"), [("None", True), ("-----", True), ("None of these", False)])
def test_which_choices_stand_for_none(option, is_none):
    assert stands_for_none(option) == is_none


@given(TRACERS, st.sampled_from(HOLDS_A_TRACER))
def test_each_text_has_a_tracer_of_its_own_and_addresses_are_reserved(tracers, shape):
    texts = [tracers.value(field(), shape)[0] for _ in range(5)]
    assert len({MARK.search(text)[0] for text in texts}) == 5
    assert shape in ("text", "word", "json", "json list") or all(
        re.search(r"[@/.]example\.(test|com)\b", text) for text in texts
    )


@given(TRACERS, st.sampled_from(["plain", "awkward", "long"]), st.integers(1, 300), st.integers(0, 300))
def test_a_text_keeps_to_the_lengths_that_its_field_states(tracers, kind, most, least):
    least = min(least, most)
    (text,) = tracers.value(field(min_length=least, max_length=most), "text", kind)
    assert least <= len(text) <= most
    assert kind != "long" or len(text) >= most - 1


@given(TRACERS, KINDS, st.integers(-50, 3000), st.integers(1, 200), st.sampled_from([1, 1, 5, 0.5, 0.01]))
def test_a_number_keeps_to_its_bounds_and_step(tracers, kind, low, steps, step):
    high = low + steps * max(step, 1)
    for text in tracers.value(field(type="number", min=str(low), max=str(high), step=str(step)), "integer", kind) or ():
        assert low <= float(text) <= high
        assert (float(text) - low) / step == pytest.approx(round((float(text) - low) / step))


@given(TRACERS, st.lists(st.dates().map(str), min_size=2, max_size=2).map(sorted))
def test_a_date_keeps_to_its_bounds_and_a_later_field_gets_a_later_one(tracers, bounds):
    (bounded,) = tracers.value(field(type="date", min=bounds[0], max=bounds[1]), "date")
    assert bounds[0] <= bounded <= bounds[1]
    start, end = (tracers.value(field(type="date"), "date", place=place)[0] for place in (0, 1))
    assert start < end
    assert int(start[-2:]) > 12


@given(TRACERS, st.sampled_from([r"\d{5}", r"[A-Z]{2}-\d{3,4}", r"[a-z]+", r"(rot|grün)\d"]))
def test_a_text_matches_the_pattern(tracers, pattern):
    shape = shapes_for(wanting := field(pattern=pattern))[0]
    assert re.fullmatch(pattern, tracers.value(wanting, shape)[0])


@given(TRACERS, st.lists(st.sampled_from("ABCDEFGH"), min_size=2, unique=True), st.booleans())
def test_a_choice_is_on_offer_and_is_another_one(tracers, options, multiple):
    choice = field(widget="select", options=options, value=options[:1], multiple=multiple)
    value = tracers.value(choice, "choice")
    assert set(value) <= set(options)
    assert value != choice.value
    assert (len(value) > 1) == multiple


@given(TRACERS, st.booleans())
def test_only_an_optional_field_is_emptied(tracers, required):
    assert tracers.value(field(value=("Ulm",), required=required), "text", "empty") == (None if required else ())


@pytest.mark.parametrize(
    ("examples", "shape"),
    [(["12", "7"], "integer"), (["1,50", "3"], "decimal"), (["24.12.2031"], "dotted date"), (["Ulm", "7"], "text")],
)
def test_other_records_show_what_a_text_field_wants(examples, shape):
    assert shapes_for(field(), examples)[0] == shape


@given(TRACERS, st.integers(4, 20))
def test_the_old_value_a_blank_and_a_cut_are_losses_and_what_the_app_writes_itself_is_not(tracers, cut):
    sent, old = tracers.value(field(), "text"), ("Kassel",)
    assert all(is_loss(field(), got, sent, old) for got in (old, (), (sent[0][:cut],)))
    assert not is_loss(field(), ("********",), sent, old)


def test_no_name_is_made_up_for_an_optional_field_that_lists_people():
    people = field().model_copy(update={"key": "moderators"})
    assert (shapes_for(people)[0], shapes_for(field())[0]) == ("untouched", "text")


def test_no_record_of_ours_is_made_the_default():
    box = field(widget="tick")
    assert [
        shapes_for(box.model_copy(update={"key": key}))[0] for key in ("is_default", "menu-locations[top]", "active")
    ] == [
        "untouched",
        "untouched",
        "choice",
    ]


def test_a_counter_that_is_far_from_ours_was_worked_out_anew():
    sent, old = ("480",), ("3",)
    assert not is_loss(field(key="comment_count"), ("7",), sent, old)
    assert all(is_loss(field(key="comment_count"), got, sent, old) for got in (old, ("479",)))
    assert is_loss(field(key="price"), ("7",), sent, old)


def test_a_field_may_drop_what_sets_the_parts_of_an_amount_off():
    sent = ("swmabcdefgh Zoë, 東京 1",)
    assert [is_loss(field(), (got,), sent, ()) for got in ("swmabcdefghZoë東京1", "swmabcdefghZoë")] == [False, True]


def test_a_lines_keyboard_or_example_says_what_to_try_first():
    lines = ({"label": "Sitze", "hints": "numeric off"}, {"label": "Nom (ex: site.tld)"}, {"label": "Sitze"})
    fields = (Input(key="x", widget="text", type="text", **each) for each in lines)
    assert [shapes_for(field)[0] for field in fields] == ["integer", "host", "text"]


def test_a_code_that_comes_back_in_small_letters_and_without_spaces_is_no_loss():
    field, sent = Input(key="x", widget="text", type="text"), ("swmaaaaaaaa Quiet Amber",)
    assert [is_loss(field, (got,), sent, ()) for got in ("swmaaaaaaaaquietamber", "swmaaaaaaaaquiet")] == [False, True]


def test_a_date_in_another_year_is_a_loss_and_a_stamp_of_today_is_not():
    today = datetime.date.today()
    assert not is_loss(field(), (f"{today} 12:31",), (f"{today} 12:30",), ())
    assert [is_loss(field(), (got,), ("2028-02-19",), ()) for got in ("1928-02-19", "1970-01-01")] == [True, True]


def test_a_figure_may_show_the_error_of_a_float():
    assert [is_loss(field(), (got,), ("13.57",), ()) for got in ("13.5699997", "13.56")] == [False, True]


def test_a_constant_is_a_loss_only_in_a_field_that_has_kept_our_words():
    now, sent = field(value=("Untitled",)), ("swmaaaaaaaa Amber",)
    assert [is_reset(now, sent, (old,)) for old in ("swmbbbbbbbb Quiet", "Kassel")] == [True, False]
