"""A record that was there before reads the same in its row and in its form. Nothing is saved."""

from swarm.appmodel import listings, recognise, relations
from swarm.experiments.experiment import experiment, listed
from swarm.lab.app import App
from swarm.lab.notebook import quoted
from swarm.lab.rows import a_named_row, links_of
from swarm.records.content import Input, Listing, Row

_MAX_LINKS = 2


@experiment("Agreement", needs=listed, cost=1.16)
async def a_row_agrees_with_its_form(app: App) -> None:
    if not any(app.lists.model.columns):
        return
    for turn in range(_MAX_LINKS):
        listing = await app.lists.open(rows=2)
        row, name, _ = a_named_row(listing)
        if not (any(map(relations.numbers, row.cells)) and (links := (await links_of(app, row, name))[turn:])):
            return
        await links[0]()
        forms = recognise.forms_on(app.steps.page)
        form = next((each for each in forms if any(field.text.startswith(name) for field in each.values())), {})
        if pairs := [(f, at) for f in form.values() if (at := _column_of_its_figure(listing, row, f)) is not None]:
            break
    else:
        return
    field, column = next(((f, at) for f, at in pairs if not relations.agrees([row.cells[at]], f.value)), pairs[0])
    held = app.editing.fields.seen(field)
    await app.lists.open()
    cell = await app.lists.cell(name, column)
    await app.expect(
        "Agreement",
        relations.agrees,
        cell,
        held,
        about=f"column {field.key}",
        subject=field.name,
        focus=field.key,
        otherwise=f"the list shows {quoted(cell.texts)}, and the form {quoted(field.value)}",
        expected="A record reads the same in its list and its form.",
    )


def _column_of_its_figure(listing: Listing, row: Row, field: Input) -> int | None:
    """A list may reword a text, and what we have not typed ourselves may be any text."""
    column = listings.column_named(listing.headers[: len(row.cells)], field.label, field.key)
    is_a_figure = (
        field.widget == "text" and field.shown and (relations.numbers(field.text) or relations.days(field.text))
    )
    return column if is_a_figure else None
