"""Awaits a write that an app sends only some time after the press."""

from swarm.lab.stepper import Stepper
from swarm.lexicon import says
from swarm.records.actions import Action
from swarm.records.steps import Step

# Some apps show a change at once, and send it only when the offer to undo it has passed.
_UNDO_SECONDS = 7


async def with_its_late_write(stepper: Stepper, step: Step, expected: bool) -> Step:
    is_told = bool(set(step.page.messages) - set(stepper.latest.before.messages))
    # The offer may wait its turn behind an older message.
    is_told |= step.action.ours == "delete" and bool(step.page.messages)
    offers_undo = is_told or any(says("undo", control.name) for control in step.page.controls)
    turns = (
        0 if step.wrote or step.loaded or step.action.fault else 2 * _UNDO_SECONDS if expected and offers_undo else 1
    )
    for turn in range(turns):
        with stepper.recorded_as(Action(kind="wait", value="0.6")):
            late = await stepper.do(Action(kind="wait", value="0.4", ours=step.action.ours))
        step = step.model_copy(update={"page": late.page, "replies": step.replies + late.replies})
        if late.wrote or (turn and not late.page.messages):
            break
    return step
