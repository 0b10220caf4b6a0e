from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from swarm.api import InputError
from swarm.explore.roster import choose_personas
from swarm.explore.sweep import draw_personas

BUILT_IN = choose_personas(())


def test_the_six_differ_in_habits_and_the_thumb_changes_device_each_round():
    personas = {persona.name: persona for persona in choose_personas(())}
    assert len({persona.habits for persona in personas.values()}) == 6
    devices = [personas["mobile_thumb"].conditions(number).device for number in (1, 2, 3, 4)]
    assert [(d.width, d.height, d.touch) for d in devices] == [
        (375, 667, True), (414, 896, True), (768, 1024, True), (375, 667, True),
    ]  # fmt: skip


def test_a_users_file_joins_built_in_personas_however_it_was_saved():
    text = "Personas:\r\n\r\n- Name: Hurried Zoë\r\n  Devices: Mobile Small, 800×600\r\n"
    text += "  Habits: {Back: 0.5, types: Emoji}\r\n  Locale: zh_hant_tw\r\n-\r\n"
    Path("Mine.YML").write_text(text, encoding="utf-8-sig")
    builtin, mine = choose_personas(("Power-User", "Mine.YML"))
    assert (builtin.name, mine.name, mine.conditions(1).locale) == ("power_user", "hurried_zoë", "zh-Hant-TW")
    assert ([device.width for device in mine.devices], mine.habits.back, mine.habits.types) == (
        [360, 800],
        0.5,
        ("emoji",),
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "holds no persona"),
        ("description: x", "name: this key is required"),
        ("name: a\nhabits: {misclik: 0.1}", "Did you mean 'misclick'"),
        ("name: a\nhabits: {back: 10}", "less than or equal to 1"),
        ("name: a\ndevices: tablett", "Did you mean 'tablet'"),
        ("name: a\nlocale: German", "not a locale such as en-GB"),
        ("- name: a\n- name: A", "Two personas are named 'a'"),
    ],
)
def test_a_bad_persona_file_is_explained(text, message):
    Path("p.yaml").write_text(text)
    with pytest.raises(InputError, match=message):
        choose_personas(("p.yaml",))


@given(seed=st.integers(), count=st.integers(1, 40))
def test_a_sweep_is_seeded_and_its_personas_are_distinct(seed, count):
    drawn = draw_personas(BUILT_IN, count, seed)
    assert drawn == draw_personas(BUILT_IN, count, seed)
    assert len({p.name for p in drawn}) == len({p.model_dump_json(exclude={"name"}) for p in drawn}) == count
    assert all(p.devices[0].touch for p in drawn if p.name.startswith("mobile_thumb"))
    assert all(p.locale.startswith("en-") for p in drawn) and (count < 20 or len({p.locale for p in drawn}) > 1)
