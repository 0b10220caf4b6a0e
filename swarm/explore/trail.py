"""What a session has done, kept so that any step can be reached again."""

from dataclasses import dataclass, field
from itertools import chain
from typing import NamedTuple

from swarm.checks.history import complains, place_of
from swarm.records.actions import Action, Plan, goto, names_typed
from swarm.records.steps import Step
from swarm.records.text import MADE_UP, MARK, new_mark
from swarm.records.urls import is_document, record_path, route_of

_MAX_HISTORY_ACTIONS = 30
_REMEMBERED = 60
_LONG_SPAN = 6
_KINDS_OF_WRITE = 3
# These leave the page as they found it, or depend on a history that a replay does not have.
_NO_WAY_THERE = ("back", "wait", "wait_for_loading", "tab_through", "switch_account", "restore_login", "log_in")


@dataclass
class _Stay:
    """A URL that can be loaded, and what was done from there until the next such URL."""

    url: str
    actions: list[Action] = field(default_factory=list)
    move_start: int = 0
    modal_start: int = _REMEMBERED
    # Something done here may have changed what the app remembers.
    left_state: bool = False

    @property
    def plan(self) -> Plan:
        return (goto(self.url), *self.actions)


class _Taken(NamedTuple):
    action: Action
    # Plans that lead to where it was taken, shortest first.
    ways: tuple[Plan, ...]
    wrote: bool


class Trail:
    def __init__(self) -> None:
        self._stays: list[_Stay] = []
        self._taken: list[_Taken] = []
        self._created = ""
        # For each name that this session made up, the steps that stored it.
        self._makers: dict[str, Plan] = {}
        self._writes: dict[tuple[str, str], Plan] = {}
        # For the URL of each record that this session made, the steps that led there.
        self._records: dict[str, Plan] = {}
        self._stored: set[str] = set()

    @property
    def path(self) -> Plan:
        """From a URL to the page as it is now."""
        return self._stays[-1].plan if self._stays else ()

    def after_writes(self, kinds: int = _KINDS_OF_WRITE) -> Plan:
        """`path`, after the latest write of each kind. What a session holds, as a cart, comes from those."""
        return (*chain.from_iterable(list(self._writes.values())[-kinds:]), *self.path)

    @property
    def records(self) -> frozenset[str]:
        return frozenset(map(record_path, self._records))

    @property
    def marks(self) -> frozenset[str]:
        return frozenset(self._stored)

    def made(self, text: str) -> list[str]:
        """The marks in `text` that this session has typed."""
        return [mark for mark in MARK.findall(text) if mark in self._makers]

    def making(self, plan: Plan, marks: list[str]) -> Plan:
        """`plan`, after the steps that make the records which it or `marks` name."""
        if plan and plan[0].kind == "goto" and plan[0].value in self._records:
            plan = self._records[plan[0].value] + plan[1:]
        named = self.made(" ".join([*marks, *(action.model_dump_json() for action in plan)]))
        for mark in list(dict.fromkeys(named))[:2]:
            if not any(mark in text for action in plan for text in action.typed):
                plan = self._makers[mark] + plan
        return plan

    def begin_move(self) -> None:
        if self._stays:
            self._stays[-1].move_start = len(self._stays[-1].actions)

    def add(self, step: Step) -> None:
        action = step.action
        if step.failure and not step.replies and action.kind != "goto":
            return
        ways = self._ways_here(action, in_modal=step.before.modal is not None)
        self._taken = [*self._taken[-_REMEMBERED:], _Taken(action, ways, step.wrote)]
        if action.kind == "goto":
            self._created = ""
            self._stays.append(_Stay(action.value))
        elif self._stays:
            self._add_to_stay(step, self._stays[-1])
        del self._stays[:-100]

    def plans(self, needs_action: bool, span: int = 0) -> tuple[Plan, ...]:
        """Ways to repeat the last step and the `span` actions before it, shortest first."""
        taken = self._taken[-span - 1 :]
        actions = tuple(each.action for each in taken)
        plans = [way + actions for way in taken[0].ways]
        saved = next((number for number, each in enumerate(taken, 1) if each.wrote), span)
        if span > _LONG_SPAN and saved < span:
            # What happened between storing something and seeing it is probably beside the point.
            plans[:0] = [way + actions[:saved] + self.path for way in taken[0].ways[:2]]
        if len(self.path) == 1 and not (needs_action or span):
            plans.insert(0, self.path)
        return tuple(dict.fromkeys(self.making(plan, []) for plan in plans))

    def _add_to_stay(self, step: Step, stay: _Stay) -> None:
        action, control = step.action, step.control
        if action.kind not in _NO_WAY_THERE and (action.kind != "reload" or stay.actions):
            stay.actions.append(action)
        stay.left_state |= (control is not None and control.role == "button") or action.kind == "press" or step.wrote
        typed = [mark for each in stay.actions for mark in MARK.findall(" ".join(each.typed))]
        for mark in (mark for mark in typed if mark not in self._stored):
            self._makers[mark] = stay.plan
        if step.wrote and control and not (action.fault or complains(step)):
            self._writes.pop(place_of(step), None)
            self._writes[place_of(step)] = self._taken[-1].ways[0] + (action,)
        self._stored.update(typed if step.wrote else ())
        if step.page.modal and not step.before.modal:
            stay.modal_start = len(stay.actions) - 1
        elif step.before.modal and not step.page.modal and not step.replies and action.kind == "press":
            # A dialog that was opened and left again is no part of the way to anything.
            del stay.actions[stay.modal_start :]
        # A record that we made has another id on another day, so it is reached by what made it.
        opened_ours = control and self.made(control.name + control.row) and step.page.url != step.url_before
        self._created = step.created or (opened_ours and record_path(step.page.url)) or self._created
        if step.created:
            self._records[step.page.url] = self.making(stay.plan, [])
        on_created = self._created and record_path(step.page.url) == self._created
        if _is_addressable(step) and not (on_created and len(stay.actions) < 14):
            self._created = ""
            self._stays.append(_Stay(step.page.url))

    def _ways_here(self, action: Action, in_modal: bool) -> tuple[Plan, ...]:
        *earlier, last = self._stays or [_Stay("")]
        history: Plan = ()
        for stay in reversed(earlier):
            if stay.left_state and len(history) + len(stay.plan) <= _MAX_HISTORY_ACTIONS:
                history = stay.plan + history
        if action.kind == "goto":
            return (), history + (last.plan if last.left_state else ())
        start = min(last.move_start, last.modal_start) if in_modal else last.move_start
        ways = [(goto(last.url), *last.actions[start:]), last.plan]
        # A single-page app may remember what was done before it changed its URL.
        starts = [number for number, each in enumerate(self._taken) if each.action.kind in ("goto", "reload")]
        if starts and len(self._taken) - starts[-1] < _MAX_HISTORY_ACTIONS // 2:
            since = self._taken[starts[-1] :]
            ways.append(since[0].ways[0][:1] * (since[0].action.kind != "goto") + tuple(each.action for each in since))
        return tuple(dict.fromkeys([*ways, self.after_writes(), history + last.plan]))


def as_it_went(step: Step) -> Action:
    return step.action.model_copy(
        update={
            "dialog": step.dialogs[0].partition(" ")[0] if step.dialogs else "",
            "opens_tab": step.new_tab,
            "wrote": step.wrote,
            "fetched": any(reply.by_script for reply in step.replies),
        }
    )


def with_new_marks(plan: Plan) -> Plan:
    """The plan with fresh names for what it creates, since the app may refuse a repeat."""
    fresh = {mark: new_mark(mark[:3]) for mark in names_typed(plan)}
    return tuple(
        Action.model_validate_json(MADE_UP.sub(lambda mark: fresh.get(mark[0], mark[0]), action.model_dump_json()))
        for action in plan
    )


def _is_addressable(step: Step) -> bool:
    if not is_document(step.page.url):
        return False
    if step.loaded:
        return step.loaded.method == "GET" and not step.downloaded
    moved = step.page.url.partition("#")[0] != step.url_before.partition("#")[0]
    return moved or route_of(step.page.url) != route_of(step.url_before)
