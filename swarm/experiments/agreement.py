"""A record reads the same in its list, on its page and in its form."""

from swarm.appmodel.tracers import AWKWARD
from swarm.experiments.experiment import creatable_and_listed, created_and_edited, experiment
from swarm.lab.app import App
from swarm.lab.record_page import expect_page_agrees
from swarm.lab.record_row import expect_list_agrees
from swarm.records.appmodel import Collection


@experiment("Agreement", needs=created_and_edited, cost=0.74)
async def list_page_and_form_agree(app: App) -> None:
    ours = await app.record()
    form = await app.reach.form(ours)
    is_all_plain = app.creating.model.took_awkward_text and not any(AWKWARD[:3] in f.text for f in form.values())
    if app.notebook.proving or is_all_plain:
        form = await app.editing.change(ours, "awkward")
    if app.things.listing:
        await expect_list_agrees(app, ours, form)
    if app.things.listing and app.focus in form and form[app.focus].widget == "tick":
        # Its cell may be wrong one way alone.
        await expect_list_agrees(app, ours, await app.editing.change(ours, "plain", lambda f: f.key == app.focus))
    if await app.reach.page(ours):
        await expect_page_agrees(app, form)
        app.second_form = await app.reach.second_form(ours)


def _cannot_be_edited(things: Collection) -> bool:
    return creatable_and_listed(things) and not things.edit


@experiment("Agreement", needs=_cannot_be_edited, cost=1.0)
async def list_and_page_show_what_was_typed(app: App) -> None:
    ours, answer = await app.create("awkward")
    await expect_list_agrees(app, ours, answer.held)
    if await app.reach.page(ours):
        await expect_page_agrees(app, answer.held)
