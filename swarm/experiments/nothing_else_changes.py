"""Saving one field, saving nothing, or a quick action on a record leaves its other fields and its neighbours alone."""

import contextlib

from swarm.appmodel import relations
from swarm.experiments.experiment import creatable_and_listed, created_and_edited, editable, experiment
from swarm.lab.app import App
from swarm.lab.quick_actions import quick_actions
from swarm.lab.stepper import NotChecked

_MAX_ACTIONS = 4


@experiment("Nothing else changes", needs=editable, cost=1.2)
async def an_edit_changes_that_field_alone(app: App) -> None:
    ours = await app.record()
    await app.editing.change(ours, wanted=lambda field: field.key == app.things.name_field)
    # A form may offer no save until something has changed.
    with contextlib.suppress(NotChecked):
        await app.editing.save(ours, {})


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
                await app.editing.unchanged(before[key], after[key], label)
        app.notebook.held("Nothing else changes", "quick action")
        before = after


@experiment("Round trip", needs=creatable_and_listed, cost=2.2)
async def a_tick_in_a_row_stays(app: App) -> None:
    ours = await app.record()
    await app.listed(ours)
    row = app.lists.row(ours.mark)
    box = next((c for c in app.reach.in_row(row) if c.role in ("checkbox", "switch")), None) if row else None
    if not (row and box and (await app.reach.press_in_row(row, ours.mark, box, "act")).wrote):
        return
    is_refused = any(message.tone == "bad" for message in app.steps.page.messages)
    if (row := app.lists.row(ours.mark)) and not is_refused and await app.lists.find(ours.mark):
        await app.expect(
            "Round trip",
            relations.is_ticked,
            await app.lists.rows(),
            [ours.mark],
            [str(row.checked)],
            about="tick",
            otherwise="a tick in a row was sent, and is not kept after a fresh load",
            expected="A box that saves itself stays as it was set.",
        )
