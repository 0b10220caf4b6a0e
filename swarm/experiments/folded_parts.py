"""The fields in each tab of a large form read back as saved, and saving one tab leaves the others alone."""

from swarm.appmodel.recognise import folded_parts
from swarm.experiments.experiment import editable, experiment
from swarm.experiments.round_trip import every_field_reads_back
from swarm.lab.app import App
from swarm.lab.stepper import NotChecked, NotYet
from swarm.records.appmodel import Collection

_MAX_PARTS = 6


def _has_tabs(things: Collection) -> bool:
    return editable(things) and bool(things.edit and folded_parts({f.key: f for f in things.edit.fields}))


async def _change(app: App, keys: set[str]) -> None:
    await app.editing.change(await app.record(), "awkward", lambda field: field.key in keys)


@experiment("Round trip", needs=_has_tabs, cost=0.7)
async def each_tab_reads_back(app: App) -> None:
    if app.focus:
        await every_field_reads_back.run(app)
        return
    for keys in folded_parts(await app.reach.form(await app.record()))[:_MAX_PARTS]:
        try:
            await _change(app, keys)
        except NotYet:
            raise
        except NotChecked as why:
            app.notebook.not_checked("Round trip", str(why))
