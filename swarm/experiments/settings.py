"""Where no record can be made, the one that is there is edited, read back, and put back as it was."""

from swarm.experiments.experiment import experiment, single
from swarm.lab.app import App
from swarm.lab.settings import can_go_back, put_back_afterwards
from swarm.records.experiments import OwnRecord


@experiment("Round trip", needs=single, cost=0.6)
async def a_setting_reads_back(app: App) -> None:
    the_one = OwnRecord([], way_to_form=app.editing.model.way)
    form = await app.reach.form(the_one)
    old = {key: field for key, field in form.items() if app.focus in ("", key) and can_go_back(app, field, form)}
    async with put_back_afterwards(app, the_one.way_to_form, form, old):
        await app.editing.change(the_one, "awkward", lambda field: field.key in old)
        await app.editing.change(the_one, "long", lambda field: field.key in old)
