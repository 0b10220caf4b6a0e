"""What a session has done, kept so that any step can be reached again."""

from dataclasses import dataclass, field

from swarm.records.actions import Action, Plan, goto
from swarm.records.steps import Step
from swarm.records.text import MARK, new_mark
from swarm.records.urls import host_of, record_path, route_of

_MAX_HISTORY_ACTIONS = 30


@dataclass
class _Stay:
    """A URL that can be loaded, and what was done from there until the next such URL."""

    url: str
    actions: list[Action] = field(default_factory=list)
    move_start: int = 0
    # Something done here may have changed what the app remembers.
    left_state: bool = False

    @property
    def plan(self) -> Plan:
        return (goto(self.url), *self.actions)


class Trail:
    def __init__(self) -> None:
        self._stays: list[_Stay] = []
        self._created = ""

    @property
    def path(self) -> Plan:
        """From a URL to the page as it is now."""
        return self._stays[-1].plan if self._stays else ()

    def begin_move(self) -> None:
        if self._stays:
            self._stays[-1].move_start = len(self._stays[-1].actions)

    def add(self, step: Step) -> None:
        if step.action.kind == "goto":
            self._created = ""
            self._stays.append(_Stay(step.action.value))
        elif self._stays and not step.failure:
            stay = self._stays[-1]
            # Going back depends on a history that a replay does not have; its result is a URL like any other.
            if step.action.kind != "back":
                stay.actions.append(step.action)
            pressed = step.control is not None and step.control.role == "button"
            stay.left_state |= pressed or step.action.kind == "press" or step.wrote
            # A record that we made has another id on another day, so it is reached by what made it.
            self._created = step.created or self._created
            on_created = self._created and record_path(step.page.url) == self._created
            if _is_addressable(step) and not (on_created and len(stay.actions) < _MAX_HISTORY_ACTIONS):
                self._created = ""
                self._stays.append(_Stay(step.page.url))
        del self._stays[:-100]

    def plans(self, needs_action: bool) -> tuple[Plan, ...]:
        """Ways to repeat the last step, shortest first."""
        *earlier, last = self._stays
        plans: list[Plan] = []
        if not last.actions and not (needs_action and earlier):
            plans.append(last.plan)
        if not last.actions and earlier:
            arrival = () if earlier[-1].actions else (goto(last.url),)
            *earlier, last = earlier
        else:
            arrival = ()
        if not arrival:
            plans += [(goto(last.url), *last.actions[last.move_start :]), last.plan]
        history: Plan = ()
        for stay in reversed(earlier):
            if stay.left_state and len(history) + len(stay.plan) <= _MAX_HISTORY_ACTIONS:
                history = stay.plan + history
        plans.append(history + (arrival or last.plan))
        return tuple(dict.fromkeys(plans))


def with_new_marks(plan: Plan) -> Plan:
    """The plan with fresh names for what it creates, since the app may refuse a repeat."""
    typed = {mark for action in plan if action.kind == "fill" for mark in MARK.findall(action.value)}
    fresh = {mark: new_mark() for mark in typed}
    return tuple(
        Action.model_validate_json(MARK.sub(lambda mark: fresh.get(mark[0], mark[0]), action.model_dump_json()))
        for action in plan
    )


def _is_addressable(step: Step) -> bool:
    if not host_of(step.page.url):
        return False
    if documents := [reply for reply in step.replies if reply.top_level and reply.status not in (0, 204)]:
        return documents[-1].method == "GET" and not step.downloaded
    moved = step.page.url.partition("#")[0] != step.url_before.partition("#")[0]
    return moved or route_of(step.page.url) != route_of(step.url_before)
