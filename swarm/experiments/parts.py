"""A part that is added within a record's form, as a line of an invoice is, reads back as saved."""

from swarm.appmodel import recognise
from swarm.appmodel.recognise import Fields
from swarm.experiments.experiment import created_and_edited, experiment
from swarm.lab.app import App
from swarm.lab.stepper import NotChecked
from swarm.lexicon import says
from swarm.records.steps import Control
from swarm.safety.guard import leads_away

_MAX_BUTTONS = 2


@experiment("Round trip", needs=created_and_edited, cost=1.14)
async def an_added_part_reads_back(app: App) -> None:
    ours = await app.record()
    for turn in range(_MAX_BUTTONS):
        form = await app.reach.form(ours)
        if not (buttons := _adding(app, form)[turn:]):
            return
        step = await app.steps.press(buttons[0], "read")
        app.steps.is_stale = True
        grown = recognise.form_like(step.page, form)
        part = {key: field for key, field in grown.items() if key not in form and field.shown}
        if step.wrote or not (values := app.editing.values(ours, part, "plain", lambda _: True)):
            continue
        answer = await app.forms.save(grown, values, by=app.editing.model.submit)
        if answer.refused:
            raise NotChecked(f"the app refused a part that was added: {answer.reason}")
        await app.editing.read_back(ours, grown, answer)


def _adding(app: App, form: Fields) -> list[Control]:
    page, ref = app.steps.page, next(iter(form.values())).form
    inert = (c for c in page.controls if c.form == ref and not (c.is_field or c.submits or leads_away(page, c)))
    return [control for control in inert if says("create", control.name) and not control.covered]
