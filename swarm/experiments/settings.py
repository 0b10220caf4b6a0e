"""Where no record can be made, the one that is there is edited, read back, and put back as it was."""

from swarm.appmodel import relations
from swarm.appmodel.tracers import Kind
from swarm.experiments.experiment import experiment, single
from swarm.lab.app import App
from swarm.lab.notebook import quoted
from swarm.lexicon import says
from swarm.records.content import Input
from swarm.records.experiments import OwnRecord

_KINDS: tuple[Kind, ...] = ("awkward", "long")


def _can_go_back(field: Input) -> bool:
    is_simple = field.widget in ("text", "tick") or (
        field.widget in ("select", "radio") and field.type != "dual" and bool(field.value)
    )
    return is_simple and len(field.text) < 1900 and not says("access_setting", field.key, field.label, field.type)


@experiment("Round trip", needs=single, cost=0.6)
async def a_setting_reads_back(app: App) -> None:
    the_one = OwnRecord([], way_to_form=app.editing.model.way)
    old = {key: field for key, field in (await app.reach.form(the_one)).items() if _can_go_back(field)}
    old = {key: field for key, field in old.items() if app.focus in ("", key) and app.forms.can_fill(field)}
    app.notebook.journal("; ".join(f"{field.name} was {quoted(field.value, 2000)}" for field in old.values()))
    try:
        for kind in _KINDS:
            await app.editing.change(the_one, kind, lambda field: field.key in old)
    finally:
        app.steps.is_stale = True
        form = await app.reach.form(the_one)
        if changed := {
            key: field.value for key, field in old.items() if key in form and form[key].value != field.value
        }:
            await app.forms.save(form, changed)
            form = await app.reach.form(the_one)
        stuck = [
            field
            for key, field in old.items()
            if key in form and not relations.same_value(form[key].value, field.value)
        ]
        app.notebook.journal(
            "; ".join(f"{field.name} would not go back to {quoted(field.value, 2000)}" for field in stuck)
        )
