"""An amount keeps its sign and its thousands."""

import contextlib

from swarm.appmodel.tracers import is_an_amount
from swarm.experiments.experiment import editable, experiment
from swarm.lab.app import App
from swarm.lab.stepper import NotChecked
from swarm.records.appmodel import Collection
from swarm.records.content import Input


def _has_an_amount(things: Collection) -> bool:
    if not (editable(things) and things.create and things.edit):
        return False
    shapes = things.create.shapes | things.edit.shapes
    return any(f.key in things.compared and is_an_amount(f, shapes.get(f.key, "text")) for f in things.edit.fields)


@experiment("Round trip", needs=_has_an_amount, cost=1.21)
async def an_amount_keeps_its_sign_and_thousands(app: App) -> None:
    def is_wanted(field: Input) -> bool:
        return is_an_amount(field, app.editing.shape_of(field))

    ours = await app.record()
    # An app may rightly refuse either.
    with contextlib.suppress(NotChecked):
        await app.editing.change(ours, "negative", is_wanted)
    with contextlib.suppress(NotChecked):
        form = await app.editing.change(ours, "large", is_wanted)
        if any(field.value != ours.given.get(key) for key, field in form.items() if is_wanted(field)):
            # The form spells it in a way of its own, which the app must be able to read again.
            await app.editing.save(ours, {})
