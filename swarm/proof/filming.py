"""A picture and the requests for each step of an experiment that is run as a proof."""

from swarm.explore.walker import Walker
from swarm.lab.stepper import Stepper
from swarm.proof.attempt import Hit
from swarm.proof.requests import RequestLog
from swarm.records.steps import Step


class FilmedSteps:
    _stepper: Stepper

    def __init__(self, walker: Walker) -> None:
        self._walker, self._requests = walker, RequestLog(walker.visit)
        self._stills: dict[int, bytes | None] = {}

    def begin(self) -> Stepper:
        """Forgets the steps so far."""
        self._stepper, self._stills = Stepper(self._walker, self._film), {}
        self._requests.asked.clear()
        return self._stepper

    async def _film(self, step: Step) -> None:
        if step.failure and not step.replies:
            return
        # The step is not in the plan yet. Steps that are recorded as one share a number, and the last picture.
        number = len(self._stepper.plan) + 1
        await self._requests.end_step(number)
        self._stills[number] = await self._walker.visit.screenshot()

    def added_to(self, hit: Hit, steps_before: int) -> Hit:
        """`steps_before` are at the start of the hit's plan, and were not taken this time."""
        stills = tuple(self._stills.get(number - steps_before) for number in range(1, len(hit.plan) + 1))
        asked = (each.model_copy(update={"step": each.step + steps_before}) for each in self._requests.asked)
        return hit._replace(stills=stills, asked=tuple(each for each in asked if each.step <= len(hit.plan)))
