"""The six checks of a goal that changes state. A model names the words; code decides whether the moment fits."""

from collections.abc import Container, Sequence

from swarm.records.persona_session import LIFECYCLE_CHECKS, Lifecycle, LifecycleCheck
from swarm.records.steps import Step
from swarm.records.urls import route_of


class LifecycleWatch:
    def __init__(self) -> None:
        self.applies = False
        # For each check, how many actions had been taken, and the route.
        self._done: dict[LifecycleCheck, tuple[int, str]] = {}

    @property
    def unchecked(self) -> tuple[LifecycleCheck, ...]:
        return tuple(check for check in LIFECYCLE_CHECKS if self.applies and check not in self._done)

    def result(self) -> Lifecycle:
        status = "not-applicable" if not self.applies else "partial" if self.unchecked else "verified"
        return Lifecycle.model_validate({"status": status, "unchecked": self.unchecked})

    def confirm(self, claimed: Container[str], taken: Sequence[Step]) -> tuple[LifecycleCheck, ...]:
        """`claimed` cite the page after `taken`, of which there is a screenshot. Returns those that count."""
        fitting = tuple(check for check in self.unchecked if check in claimed and self._fits(check, taken))
        self._done |= dict.fromkeys(fitting, (len(taken), route_of(taken[-1].page.url)))
        return fitting

    def _fits(self, check: LifecycleCheck, taken: Sequence[Step]) -> bool:
        def moved_since(earlier: LifecycleCheck) -> bool:
            later = taken[self._done[earlier][0] :] if earlier in self._done else []
            return any(step.loaded or step.page.url != step.url_before for step in later)

        match check:
            case "initial-state":
                return not any(step.wrote for step in taken)
            case "selected-identity":
                return True
            case "post-boundary-state":
                return moved_since("selected-identity")
            case "command-outcome":
                # An app may keep its state in the browser, so a write cannot be asked for.
                return any(step.control and not step.control.href and not step.failure for step in taken)
            case "return-to-origin":
                origin = self._done.get("initial-state", (0, ""))[1]
                return "command-outcome" in self._done and origin == route_of(taken[-1].page.url)
        return moved_since("command-outcome")
