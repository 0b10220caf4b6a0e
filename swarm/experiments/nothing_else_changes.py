"""Saving one field, saving nothing, or a quick action on a record leaves its other fields and its neighbours alone."""

import contextlib

from swarm.appmodel import relations
from swarm.appmodel.tracers import AWKWARD
from swarm.experiments.experiment import created_and_edited, editable, experiment
from swarm.lab.app import App
from swarm.lab.notebook import quoted
from swarm.lab.quick_actions import quick_actions
from swarm.lab.stepper import NotChecked
from swarm.records.text import MARK

_MAX_ACTIONS = 4


@experiment("Nothing else changes", needs=editable, cost=0.72)
async def an_edit_changes_that_field_alone(app: App) -> None:
    ours = await app.record()
    form = await app.reach.form(ours)
    texts = [key for key, field in form.items() if MARK.search(field.text) and not field.read_only]
    one = app.things.name_field if app.things.name_field in texts else next((k for k in texts if k != app.focus), "")
    # Its list and its page are compared with it next.
    is_awkward = one in form and AWKWARD[:3] in form[one].text
    changed = {one, *(key for key in ours.ticked if key in form and form[key].value)}
    await app.editing.change(ours, "awkward" if is_awkward else "plain", lambda field: field.key in changed)


@experiment("Nothing else changes", needs=editable, cost=1.8)
async def saving_nothing_changes_nothing(app: App) -> None:
    ours = await app.record()
    # A form may offer no save until something has changed.
    with contextlib.suppress(NotChecked):
        await app.editing.save(ours, {})


@experiment("Nothing else changes", needs=created_and_edited, cost=1.6)
async def an_edit_leaves_its_neighbour_alone(app: App) -> None:
    ours, neighbour = await app.ours(2)
    before = await app.reach.form(neighbour)
    saved = await app.editing.change(ours)
    after = await app.reach.form(neighbour)
    # A choice may rightly move from one record to another, as "the default" does, so only typed values count.
    for key in (key for key in before if key in after and key in saved and before[key].widget in ("text", "editor")):
        if after[key].value in (before[key].value, saved[key].value):
            await app.expect(
                "Nothing else changes",
                relations.same_value,
                app.editing.fields.seen(after[key]),
                before[key].value,
                about=f"neighbour {key}",
                subject=after[key].name,
                otherwise=f"saving one record changed another, from {quoted(before[key].value)} to the same value",
                expected="Saving a record leaves its neighbours alone.",
            )


@experiment("Nothing else changes", needs=created_and_edited, cost=1.7)
async def a_quick_action_erases_nothing(app: App) -> None:
    # With its choices as they come, a record has the most still to be done to it.
    ours, _ = await app.create(chooses=False)
    before = await app.reach.form(ours)
    async for label in quick_actions(app, ours, _MAX_ACTIONS):
        after = await app.reach.form(ours)
        changed = [key for key in before if key in after and before[key].value != after[key].value]
        for key in changed if len(changed) > 1 else ():
            if before[key].widget in ("text", "editor") and not after[key].value:
                await app.editing.fields.unchanged(before[key], after[key], label)
        app.notebook.held("Nothing else changes", "quick action")
        before = after
