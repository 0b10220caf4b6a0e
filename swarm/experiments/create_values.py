"""Values at which apps tend to go wrong survive the making of a record."""

from swarm.appmodel.tracers import Kind
from swarm.experiments.experiment import created_and_edited, editable, experiment
from swarm.lab.app import App
from swarm.records.appmodel import Collection


async def _reads_back(app: App, kind: Kind) -> None:
    ours, answer = await app.create(kind)
    await app.editing.read_back(ours, app.creating.blank, answer, "Create")


def _has_not_shown_awkward_text(things: Collection) -> bool:
    has_shown_it = things.create and things.create.took_awkward_text and not (things.is_second_form or things.sparse)
    return editable(things) and not has_shown_it


@experiment("Create", needs=_has_not_shown_awkward_text, cost=1.08)
async def awkward_values_survive_creating(app: App) -> None:
    await _reads_back(app, "awkward")


@experiment("Create", needs=created_and_edited, cost=2.4)
async def long_values_survive_creating(app: App) -> None:
    await _reads_back(app, "long")
