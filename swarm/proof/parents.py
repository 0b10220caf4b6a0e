"""Makes a collection's parent again: the one that its ways lead through was removed with the rest of its run."""

from swarm.appmodel.relations import moved_ids, with_ids
from swarm.explore.trail import with_new_marks
from swarm.lab.stepper import NotChecked, Stepper
from swarm.records.actions import Action, names_typed
from swarm.records.appmodel import Collection
from swarm.records.text import MADE_UP


async def below_a_new_parent(stepper: Stepper, things: Collection) -> Collection:
    """The collection with ways that lead through the new record. The steps that made it are the stepper's."""
    making, ids = with_new_marks(things.parent_making), dict[str, str]()
    names = dict(zip(names_typed(things.parent_making), names_typed(making), strict=True))

    def today(action: Action) -> Action:
        return action.model_copy(update={"value": with_ids(action.value, ids)}) if action.kind == "goto" else action

    for action in making:
        step = await stepper.do(today(action))
        if step.failure:
            raise NotChecked(f"the record that it belongs to could not be made again: {step.failure}")
        ids |= moved_ids(action.led_to, step.page.url)
    renamed = Collection.model_validate_json(MADE_UP.sub(lambda m: names.get(m[0], m[0]), things.model_dump_json()))
    parts = {"listing": renamed.listing, "create": renamed.create, "edit": renamed.edit}
    moved = {name: p.model_copy(update={"way": tuple(map(today, p.way))}) for name, p in parts.items() if p}
    return renamed.model_copy(update=moved | {"parent_making": ()})
