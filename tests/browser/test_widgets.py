"""Each widget of the real libraries is one field, is set, and reads as what its library holds."""

from urllib.parse import urlencode

import pytest

from swarm.appmodel.listings import lists_on
from swarm.appmodel.relations import days
from swarm.appmodel.tracers import AWKWARD
from swarm.browser.plain import parse_claim, parse_step
from swarm.browser.plain_claims import check_claim
from swarm.browser.plain_steps import carry_out
from swarm.records.actions import Action, Locator, goto
from tests.support.driving import driving
from tests.support.site import Site
from tests.support.widgets import gallery

ANY = ("", "", "")
ONE = ["mui/select", "mui/autocomplete", "mui/relation", "mui/relation_button", "react/select", "react/select_async",
       "antd/select", "antd/radio", "radix/select", "radix/radio", "vuetify/select", "vuetify/autocomplete",
       "plain/select2", "plain/select2_async", "plain/choices", "roleless/keen", "roleless/semantic"]  # fmt: skip
SEVERAL = ["mui/select_several", "mui/autocomplete_several", "react/select_several", "antd/select_several",
           "vuetify/select_several", "plain/select2_several", "plain/choices_several"]  # fmt: skip
TICKS = ["mui/switch", "antd/switch", "radix/checkbox", "radix/switch", "vuetify/switch"]
EDITORS = ["editors/quill", "editors/codemirror", "editors/codemirror5", "react/draft", "tinymce/editor"]
DATES = ["mui/date", "mui/date_in_one_input", "antd/date", "react/date", "vuetify/date", "plain/flatpickr",
         "plain/flatpickr_typed", "plain/flatpickr_in_words"]  # fmt: skip


class Form:
    def __init__(self, driver, url):
        self.driver, self.visit, self._url = driver, driver.visit, url

    async def load(self, name, stored=()):
        await self.driver.walker.step(goto(f"{self._url}/{name}?{urlencode({'stored': stored}, doseq=True)}"))
        for _ in range(20):
            # An editor may take the place of a plain field only after a moment.
            widgets = [field.widget for field in self.visit.page.inputs]
            if len(widgets) > 2 and (name not in EDITORS or "editor" in widgets):
                break
            await self.visit.wait(0.1)

    @property
    def field(self):
        (only,) = [each for each in self.visit.page.inputs if each.key not in ("reference", "note")]
        assert (only.label, only.key.lower(), only.shown, only.read_only) == ("Fruit", "fruit", True, False)
        return only

    async def set(self, value):
        action = await self.visit.fill([(self.field, value)])
        await self.driver.walker.step(action)
        assert not any(control.covered for control in self.visit.page.controls)
        return action

    async def held(self):
        return tuple(await self.visit.tab.evaluate("held"))

    def any_of(self, count):
        others = [option for option in self.field.options if option not in self.field.value]
        return ANY if self.field.widget == "combobox" else tuple(others[:count])


@pytest.fixture(scope="module")
async def form(browser):
    site = Site(gallery())
    async with driving(browser, site.url, rps_cap=1000) as driver:
        yield Form(driver, site.url)
    site.stop()


@pytest.fixture(autouse=True)
def _not_taken_for_hung(form):
    form.visit.still_alive()


@pytest.mark.parametrize("name", ONE + SEVERAL)
async def test_a_choice_is_made_replayed_read_back_and_changed(form, name):
    await form.load(name)
    assert form.field.value == ()
    action = await form.set(form.any_of(3 if name in SEVERAL else 1))
    chosen = await form.held()
    assert sorted(form.field.value) == sorted(chosen)
    assert len(chosen) == (3 if name in SEVERAL else 1)

    await form.load(name)
    assert not (await form.driver.walker.step(action)).failure
    assert await form.held() == chosen

    await form.load(name, chosen)
    assert sorted(form.field.value) == sorted(chosen)
    await form.set(form.any_of(1))
    assert sorted(form.field.value) == sorted(await form.held()) != sorted(chosen)


@pytest.mark.parametrize("name", ["mui/select", "mui/relation", "react/select_async", "antd/select"])
async def test_a_named_choice_is_not_taken_for_a_longer_one(form, name):
    await form.load(name)
    await form.set(("Pear",))
    assert await form.held() == ("Pear",)


@pytest.mark.parametrize("stored", [(), ("Plum",)])
@pytest.mark.parametrize("name", ["mui/autocomplete_empty", "react/select_async", "vuetify/autocomplete"])
async def test_a_choice_that_cannot_be_made_leaves_the_field_as_it_was_and_is_named(form, name, stored):
    await form.load(name, stored)
    await form.set(("Turnip",))
    assert form.field.value == await form.held() == stored
    note = [event for event in form.driver.events if event.type == "note"][-1]
    assert (note.kind, note.text) == (
        "not_worked",
        f'The field "Fruit" on /{name} could not be set: it offered nothing to choose.',
    )


@pytest.mark.parametrize("name", TICKS)
async def test_a_switch_is_turned_on_and_off(form, name):
    for stored, wanted in (((), ("on",)), (("on",), ())):
        await form.load(name, stored)
        assert form.field.value == stored
        await form.set(wanted)
        assert form.field.value == await form.held() == wanted


@pytest.mark.parametrize("name", ["mui/lines", "mui/switch", "vuetify/switch", "radix/checkbox", "plain/select2"])
async def test_a_form_that_is_filled_quickly_holds_and_records_what_real_input_gives(form, name):
    outcomes = []
    for form.visit.fills_quickly in (True, False):
        await form.load(name)
        values = {"tick": ("on",), "select": ("Plum",)}
        fields = form.visit.page.inputs
        action = await form.visit.fill([(f, values.get(f.widget, (f"{AWKWARD} {f.label}",))) for f in fields])
        await form.driver.walker.step(action)
        outcomes.append((action, await form.held(), [field.value for field in form.visit.page.inputs]))
    assert outcomes[0] == outcomes[1]
    assert len(outcomes[0][1]) == len(fields) - 2


@pytest.mark.parametrize("name", EDITORS)
async def test_an_editor_is_filled_read_back_and_emptied(form, name):
    await form.load(name)
    assert (form.field.widget, form.field.value) == ("editor", ())
    await form.set((AWKWARD,))
    assert form.field.value == await form.held() == (AWKWARD,)
    await form.load(name, [AWKWARD])
    assert form.field.value == (AWKWARD,)
    for wanted in (("Another text",), ()):
        await form.set(wanted)
        assert form.field.value == await form.held() == wanted


@pytest.mark.parametrize("name", DATES)
async def test_a_date_reads_as_the_library_holds_it_whatever_was_typed(form, name):
    await form.load(name)
    assert form.field.value == ()
    is_typed = form.field.widget == "text"
    for typed, day in (("2031-03-19", "19"), ("no date", "21")):
        await form.set((typed if is_typed else day,))
        shown, held = form.field.value, await form.held()
        assert bool(shown) == bool(held) and (held or typed == "no date")
        assert not held or days(held[0])[0] in days(shown[0])
        await form.load(name, held)
        assert form.field.value == shown


async def test_a_data_grid_is_a_list_with_a_pager_and_no_fields_of_the_form(form):
    await form.load("grid/mui")
    grid = lists_on(form.visit.page)[0]
    assert [header for header in grid.headers if header] == ["Name", "Weight"]
    assert [row.text for row in grid.rows] == [f"Crate {n + 1} {10 * n}" for n in range(5)]
    assert not [each for each in form.visit.page.inputs if each.widget == "tick"]
    (sizes,) = [each for each in form.visit.page.inputs if each.value == ("5",)]
    assert await form.visit.options_of(sizes) == ["5", "10"]
    await form.visit.do(Action(kind="turn_page", target=Locator(by="css", value=grid.selector), value="next"))
    assert lists_on(form.visit.page)[0].rows[0].text == "Crate 6 50"


@pytest.mark.parametrize("name", ONE + EDITORS)
async def test_a_plainly_worded_step_sets_it(form, name):
    await form.load(name)
    step = await carry_out(
        form.visit, parse_step('select "Plum" from "Fruit"' if name in ONE else 'set "Fruit" to "Plum"')
    )
    assert (step.failure, form.field.value) == ("", ("Plum",))
    for text, holds in {'"Fruit" is "Plum"': True, '"Fruit" is "Pear"': False}.items():
        verdict = await check_claim(form.visit, parse_claim(text), 0)
        assert verdict.holds in ((holds,) if name in ONE else (holds, None)), verdict.seen


async def test_a_replay_types_its_search_only_once_the_box_has_the_focus(form):
    async def load_with_late_timers():
        await form.load("plain/select2_async")
        await form.visit.tab.evaluate("void (set => setTimeout = (call, ms) => set(call, ms || 400))(setTimeout)")

    await load_with_late_timers()
    action = await form.set(ANY)
    await load_with_late_timers()
    assert not (await form.driver.walker.step(action)).failure
    assert await form.held() == ("Pear",)


async def test_a_list_with_one_choice_is_shut_again(form):
    await form.load("radix/select_of_one")
    await form.set(ANY)
    assert (await form.held(), await form.visit.tab.get_by_role("option").count()) == (("Pear",), 0)
