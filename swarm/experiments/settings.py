"""Where no record can be made, the one that is there is edited, read back, and put back as it was."""

from swarm.appmodel import recognise
from swarm.experiments.experiment import experiment, single
from swarm.lab.app import App
from swarm.lab.settings import put_back_afterwards, that_can_go_back
from swarm.lab.stepper import NotChecked
from swarm.lexicon import says
from swarm.records.experiments import OwnRecord
from swarm.safety.renaming import RENAMES


@experiment("Round trip", needs=single, cost=0.6)
async def a_setting_reads_back(app: App) -> None:
    the_one = OwnRecord([], way_to_form=app.editing.model.way)
    form = await app.reach.form(the_one)
    page = app.steps.page
    is_a_rename = any(says("rename", button.name) for button in recognise.submit_buttons(page, form)[:1])
    if is_a_rename and any(app.steps.walker.guard.why_not_fill(page, field) == RENAMES for field in form.values()):
        raise NotChecked(f"its form {RENAMES}")
    old = {key: field for key, field in that_can_go_back(app, form).items() if app.focus in ("", key)}
    async with put_back_afterwards(app, the_one.way_to_form, form, old):
        await app.editing.change(the_one, "awkward", lambda field: field.key in old)
        await app.editing.change(the_one, "long", lambda field: field.key in old)
