"""A field that stays blank may be an order for one save. It is not, if another record has a text in it."""

from swarm.appmodel import listings, recognise
from swarm.experiments.experiment import creatable_and_listed, experiment
from swarm.lab.app import App
from swarm.lab.rows import links_of
from swarm.records.text import is_our_doing

_ROWS_LOOKED_AT, _LINKS_OF_A_ROW = 3, 2


@experiment("Round trip", needs=lambda things: creatable_and_listed(things) and bool(things.unkept), cost=0.7)
async def a_field_that_others_have_is_kept(app: App) -> None:
    if not (stored := app.things.stored or await _held_by_another(app)):
        return
    app.notebook.learn(stored=stored)
    await app.editing.change(await app.record(), "plain", lambda field: field.key in stored)


async def _held_by_another(app: App) -> tuple[str, ...]:
    """Nothing is saved."""
    for place in range(_ROWS_LOOKED_AT):
        for turn in range(_LINKS_OF_A_ROW):
            listing = await app.lists.open(rows=2)
            rows, naming = [row for row in listing.rows if not is_our_doing(row.text)], listings.text_columns(listing)
            if not (naming and rows[place:]):
                return ()
            row = rows[place]
            if not (links := (await links_of(app, row, "".join(row.cells[naming[0] :][:1])[:50]))[turn:]):
                break
            await links[0]()
            await app.steps.until(lambda page: recognise.form_like(page, app.editing.model.fields), 2)
            form = recognise.form_like(app.steps.page, app.editing.model.fields)
            if held := tuple(key for key in app.things.unkept if key in form and form[key].value):
                return held
            if form:
                break
    return ()
