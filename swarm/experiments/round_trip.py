"""Each field reads back as saved."""

from collections.abc import Callable

from swarm.appmodel.recognise import folded_parts
from swarm.appmodel.tracers import Kind
from swarm.experiments.experiment import editable, experiment
from swarm.lab.app import App
from swarm.lab.stepper import NotChecked
from swarm.records.appmodel import Collection
from swarm.records.content import Input

_MAX_TURNS = 6


def _is_named(key: str) -> Callable[[Input], bool]:
    return lambda field: field.key == key


async def _change(app: App, kind: Kind) -> None:
    """Every field changes in one save. A rerun splits that: the field in focus alone, and then all but it."""
    ours, is_in_focus = await app.record(), _is_named(app.focus)
    if not app.focus:
        # A save that clears a box shows only while that is ticked. The next save unticks it.
        kept = set(ours.ticked if kind == "awkward" else ()).union(*folded_parts(await app.reach.form(ours)))
        await app.editing.change(ours, kind, lambda field: field.key not in kept)
        return
    if app.editing.values(ours, await app.reach.form(ours), kind, is_in_focus):
        await app.editing.change(ours, kind, is_in_focus)
        if not app.notebook.has_held(f"field {app.focus}"):
            return
        await app.editing.change(ours, "plain", is_in_focus)
    await app.editing.change(ours, "plain", lambda field: field.key != app.focus and field.widget != "tick")


@experiment("Round trip", needs=editable, cost=0.6)
async def every_field_reads_back(app: App) -> None:
    await _change(app, "awkward")


@experiment("Round trip", needs=editable, cost=0.95)
async def an_emptied_field_stays_empty(app: App) -> None:
    form, key = await app.reach.form(ours := await app.record()), app.notebook.proving.removeprefix("field ")
    if key in form and form[key].options:
        # The app may have a default for it, so it is given another choice than that.
        await app.forms.save(form, {key: ()}, by=app.editing.model.submit)
        await app.editing.change(ours, "plain", _is_named(key))
    await _change(app, "empty")


# It comes next, and so leaves later experiments values to lose.
@experiment("Round trip", needs=editable, cost=0.96)
async def long_text_and_zero_read_back(app: App) -> None:
    await _change(app, "odd")


def _has_fields_left(things: Collection) -> bool:
    fields = things.edit.fields if things.edit else ()
    return editable(things) and any(not (f.read_only or f.key in things.compared) for f in fields)


@experiment("Round trip", needs=_has_fields_left, cost=0.94)
async def each_field_gets_its_turn(app: App) -> None:
    """One field that the app refuses takes the others of that save with it."""
    if app.focus:
        await _change(app, "awkward")
        return
    ours = await app.record()
    form = await app.reach.form(ours)
    untried = app.editing.values(ours, form, "awkward", lambda field: field.key not in app.things.compared)
    for key in list(untried)[:_MAX_TURNS]:
        try:
            await app.editing.change(ours, "awkward", _is_named(key))
        except NotChecked as why:
            app.notebook.not_checked("Round trip", f"{form[key].name}: {why}")
