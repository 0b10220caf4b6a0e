"""Each field reads back as saved."""

from swarm.appmodel.tracers import Kind
from swarm.experiments.experiment import editable, experiment
from swarm.lab.app import App


async def _change(app: App, kind: Kind) -> None:
    """Every field changes in one save. A rerun splits that: the field in focus alone, and then all but it."""
    ours = await app.record()
    if not app.focus:
        await app.editing.change(ours, kind)
        return
    await app.editing.change(ours, kind, lambda field: field.key == app.focus)
    if app.notebook.has_held(f"field {app.focus}"):
        await app.editing.change(ours, "plain", lambda field: field.key == app.focus)
        await app.editing.change(ours, "plain", lambda field: field.key != app.focus and field.widget != "tick")


@experiment("Round trip", needs=editable, cost=0.6)
async def every_field_reads_back(app: App) -> None:
    await _change(app, "awkward")


@experiment("Round trip", needs=editable, cost=1.0)
async def an_emptied_field_stays_empty(app: App) -> None:
    await _change(app, "empty")


# It comes next, and so leaves later experiments values to lose.
@experiment("Round trip", needs=editable, cost=1.01)
async def long_text_and_zero_read_back(app: App) -> None:
    await _change(app, "long")
