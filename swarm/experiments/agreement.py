"""A record reads the same in its list, on its page and in its form."""

from swarm.appmodel import listings, relations
from swarm.appmodel.recognise import Fields
from swarm.appmodel.tracers import AWKWARD
from swarm.experiments.experiment import creatable_and_listed, created_and_edited, experiment
from swarm.lab.app import App
from swarm.lab.notebook import quoted
from swarm.lab.record_page import expect_page_agrees
from swarm.lab.stepper import Disturbed, NotChecked
from swarm.records.appmodel import Collection
from swarm.records.experiments import OwnRecord


@experiment("Agreement", needs=created_and_edited, cost=0.74)
async def list_page_and_form_agree(app: App) -> None:
    ours = await app.record()
    form = await app.reach.form(ours)
    is_all_plain = app.creating.model.took_awkward_text and not any(AWKWARD[:3] in f.text for f in form.values())
    if app.notebook.proving or is_all_plain:
        form = await app.editing.change(ours, "awkward")
    if app.things.listing:
        await _expect_list_agrees(app, ours, form)
    if await app.reach.page(ours):
        await expect_page_agrees(app, form)
        app.second_form = await app.reach.second_form(ours)


def _cannot_be_edited(things: Collection) -> bool:
    return creatable_and_listed(things) and not things.edit


@experiment("Agreement", needs=_cannot_be_edited, cost=1.0)
async def list_and_page_show_what_was_typed(app: App) -> None:
    ours, answer = await app.create("awkward")
    await _expect_list_agrees(app, ours, answer.held)
    if await app.reach.page(ours):
        await expect_page_agrees(app, answer.held)


async def _expect_list_agrees(app: App, ours: OwnRecord, form: Fields) -> None:
    try:
        await app.listed(ours)
    except Disturbed:
        raise
    except NotChecked as why:
        # Its page can still be compared.
        app.notebook.not_checked("Agreement", str(why))
        return
    listing = app.lists.shown
    for field in form.values():
        column = listings.column_named(listing.headers, field.label, field.key)
        if column is None or not field.value or field.widget not in ("text", "select") or field.multiple:
            continue
        cell = await app.lists.cell(ours.mark, column)
        is_another_choice = field.widget == "select" and bool(set(cell.texts) & set(field.options))
        if field.widget == "text" or is_another_choice:
            app.notebook.learn(columns=app.things.columns | {field.key: column})
            await app.expect(
                "Agreement",
                relations.same_rows if is_another_choice else relations.agrees,
                cell,
                field.value,
                about=f"column {field.key}",
                subject=field.name,
                focus=field.key,
                otherwise=f"the list shows {quoted(cell.texts)}, and the form {quoted(field.value)}",
                expected="A record reads the same in its list and its form.",
            )
