"""A record reads the same in its list, on its page and in its form."""

from swarm.appmodel import recognise, relations
from swarm.appmodel.recognise import Fields
from swarm.experiments.experiment import creatable_and_listed, experiment
from swarm.lab.app import App
from swarm.lab.notebook import quoted
from swarm.lab.record_page import expect_page_agrees
from swarm.records.experiments import OwnRecord


@experiment("Agreement", needs=creatable_and_listed, cost=1.1)
async def list_page_and_form_agree(app: App) -> None:
    if not app.things.edit:
        ours, answer = await app.create("awkward")
        form = answer.held
    else:
        ours = await app.record()
        form = await app.editing.change(ours, "awkward") if app.notebook.proving else await app.reach.form(ours)
    await _expect_list_agrees(app, ours, form)
    if await app.reach.page(ours):
        await expect_page_agrees(app, form)


async def _expect_list_agrees(app: App, ours: OwnRecord, form: Fields) -> None:
    await app.listed(ours)
    listing = app.lists.shown
    for field in form.values():
        column = recognise.column_named(listing.headers, field.label, field.key)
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
