"""Forms that edit the one record there is: how to tell one, and how to leave it as it was."""

import contextlib
import re
from collections.abc import AsyncIterator

from swarm.appmodel import recognise, relations
from swarm.appmodel.recognise import Fields
from swarm.appmodel.tracers import Tracers, can_name_a_record, shapes_for
from swarm.lab.app import App
from swarm.lab.notebook import quoted
from swarm.lab.stepper import NotChecked
from swarm.lexicon import says
from swarm.records.actions import Plan
from swarm.records.content import Input
from swarm.records.experiments import OwnRecord
from swarm.records.steps import Page
from swarm.records.text import new_mark
from swarm.records.urls import last_part_of
from swarm.safety.configuration import is_a_guess, is_delicate

_LONGEST_READ = 1900
# An app may fail now and then under several sessions.
_TRIES_TO_PUT_BACK = 3
_FIELDS_OF_A_RECORD = 25


def that_can_go_back(app: App, form: Fields) -> Fields:
    is_large, is_called_so = len(form) > _FIELDS_OF_A_RECORD, _is_called_settings(app.steps.page, form)
    simple = (f for f in form.values() if _is_simple(f) and not is_a_guess(f, is_large, is_called_so))
    return {field.key: field for field in simple if _may_be_set(app, field)}


def _is_simple(field: Input) -> bool:
    # Rich text would lose its markup.
    is_source = field.widget == "editor" and (not field.value or bool(re.search("CodeMirror|cm-", field.hints)))
    is_simple = (
        is_source
        or field.widget in ("text", "tick")
        or (field.widget in ("select", "radio") and field.type != "dual" and bool(field.value))
    )
    return is_simple and not _lists_entries(field)


def _lists_entries(field: Input) -> bool:
    """One on each line. Each may be a record, and the app may rightly drop a line that it cannot read."""
    lines = field.text.splitlines()
    return field.type == "textarea" and len(lines) > 2 and all(0 < len(line.split()) < 4 for line in lines)


def _may_be_set(app: App, field: Input) -> bool:
    return len(field.text) < _LONGEST_READ and not is_delicate(field) and app.forms.can_fill(field)


@contextlib.asynccontextmanager
async def put_back_afterwards(app: App, way: Plan, form: Fields, old: Fields) -> AsyncIterator[None]:
    """`old` are the fields of `form` that may be changed meanwhile. A faulty save may empty others."""
    beside = {k: f for k, f in form.items() if f.value and f.widget != "editor" and _may_be_set(app, f)}

    async def differing() -> tuple[Fields, Fields]:
        if not (await app.steps.follow(way) and await app.steps.until(lambda p: recognise.form_like(p, form), 6)):
            raise NotChecked("its form did not come up again")
        now = recognise.form_like(app.steps.page, form)
        lost = {key: field for key, field in beside.items() if key in now and not now[key].value}
        return now, lost | {key: field for key, field in old.items() if key in now and now[key].value != field.value}

    app.notebook.journal_old_values(
        "; ".join(f"{field.name} was {quoted(field.value, 2000)}" for field in old.values())
    )
    try:
        yield
    finally:
        now, changed = await differing()
        for _ in range(_TRIES_TO_PUT_BACK):
            if changed:
                await app.forms.save(now, {key: field.value for key, field in changed.items()})
                now, changed = await differing()
        stuck = [field for key, field in changed.items() if not relations.same_value(now[key].value, field.value)]
        app.notebook.journal_put_back(
            "; ".join(f"{f.name} would not go back to {quoted(f.value, 2000)}" for f in stuck)
        )


def _is_called_settings(page: Page, form: Fields) -> bool:
    names = (last_part_of(page.url), *(button.name for button in recognise.submit_buttons(page, form)[:1]))
    return says("settings", *names) or says("app_settings", *names)


async def turns_out_a_setting(app: App) -> bool:
    """Sends a blank form with one tracer, and sees where that goes. Nothing else is changed until that is known."""
    model, form = app.creating.model, await app.creating.open()
    known = model.model_copy(update={"may_be_a_setting": False})
    is_called_settings = _is_called_settings(app.steps.page, form)
    # A form of settings does not come up without what it insists on.
    if not any(field.required and field.shown and not field.value for field in form.values()):
        blank = (field for field in that_can_go_back(app, form).values() if not field.value)
        if not (probe := next((field for field in blank if can_name_a_record(field, shapes_for(field)[0])), None)):
            raise NotChecked("its form may hold settings, and has no field that is safe to try")
        async with put_back_afterwards(app, model.way, form, {probe.key: probe}):
            mark = new_mark()
            value = Tracers(app.rng).value(probe, shapes_for(probe)[0], mark=mark) or ()
            with app.steps.sending_only(mark):
                answer = await app.forms.save(form, {probe.key: value})
            record, app.steps.is_stale = app.creating.landed(OwnRecord([mark])), True
            again = await app.creating.open()
        app.creating.rule_out_a_query(answer, mark)
        if probe.key in again and mark in again[probe.key].text:
            app.notebook.learn(create=None, edit=known)
            return True
        if (
            answer.refused
            and answer.blamed <= {probe.key}
            and any(f.value for f in form.values() if f.widget != "select")
        ):
            raise NotChecked("its form may hold settings, and has refused the one field that is safe to try")
        if not (answer.refused or answer.came_back):
            if not await app.creating.is_there(record, answer):
                raise NotChecked("what its form stores was not found again")
            app.strays.append(record)
    if is_called_settings:
        # It may add an entry to a menu, say. To fill it in like a new record would change all the rest for good.
        raise NotChecked("its form holds settings, and no single one could be tried")
    app.notebook.learn(create=known)
    return False
