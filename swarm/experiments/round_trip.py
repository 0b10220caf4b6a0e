"""Each field reads back as saved."""

from swarm.appmodel.tracers import Kind
from swarm.experiments.experiment import editable, experiment
from swarm.lab.app import App
from swarm.records.content import Input


async def _change(app: App, kind: Kind) -> None:
    """Every field changes in one save. A rerun splits that: the field in focus alone, and then all but it."""

    def is_in_focus(field: Input) -> bool:
        return field.key == app.focus

    ours = await app.record()
    if not app.focus:
        await app.editing.change(ours, kind)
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


@experiment("Round trip", needs=editable, cost=1.0)
async def an_emptied_field_stays_empty(app: App) -> None:
    await _change(app, "empty")


# It comes next, and so leaves later experiments values to lose.
@experiment("Round trip", needs=editable, cost=1.01)
async def long_text_and_zero_read_back(app: App) -> None:
    await _change(app, "long")
