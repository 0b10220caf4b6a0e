"""Fewer steps for the same cause."""

from collections.abc import Awaitable, Callable, Iterator
from itertools import chain, pairwise

from swarm.checks.history import ENTRY_KINDS
from swarm.records.actions import Plan, names_typed, size_of
from swarm.records.text import MADE_UP

MAX_TRIES = 12
_LONGEST_PROBE = 8


async def shrink(plan: Plan, reproduce: Callable[[Plan], Awaitable[Plan | None]], span: int = 0) -> Plan:
    """`reproduce` replays a plan and returns the steps that showed the cause, or None if it did not show."""
    tried = {plan}
    while len(tried) <= MAX_TRIES and (candidate := next((c for c in _cuts(plan, span) if c not in tried), None)):
        tried.add(candidate)
        shown = await reproduce(candidate)
        # What an earlier replay wrote is still on the server. Steps that lean on that would not
        # reproduce on a fresh app, so every write that was kept must still land.
        if shown and size_of(shown) < size_of(plan) and _writes(shown) >= _writes(candidate):
            plan = shown
    return plan


def can_shrink(plan: Plan, span: int = 0) -> bool:
    return next(_cuts(plan, span), None) is not None


def _cuts(plan: Plan, span: int) -> Iterator[Plan]:
    # Of the last steps, which the check compares, only what fills in a form may go.
    compared = _without_entries(plan[-span - 1 :]) if span < _LONGEST_PROBE else ()
    for rest in chain(_without_visits(plan, len(plan) - span - 1), _without_stretches(plan), _without_fields(plan)):
        kept = _without_entries(rest)
        if kept[len(kept) - len(compared) :] == compared and _borrowed(rest) <= _borrowed(plan):
            yield rest


def _without_visits(plan: Plan, end: int) -> Iterator[Plan]:
    """Without some of the earlier visits to pages. They are there only because the last alone did not reproduce."""
    starts = [number for number, action in enumerate(plan[: end + 1]) if action.kind == "goto"]
    for size in dict.fromkeys((len(starts) // 2, 1)):
        for first, last in pairwise(starts[::size]) if size else ():
            yield plan[:first] + plan[last:]


def _without_stretches(plan: Plan) -> Iterator[Plan]:
    """Without one stretch of steps that do not write, the longest stretches first."""
    for size in dict.fromkeys((len(plan) - 2, len(plan) // 2, len(plan) // 4, 1)):
        for start in range(len(plan) - size) if size > 0 else ():
            rest = plan[:start] + plan[start + size :]
            if rest[0].kind == "goto" and _writes(rest) == _writes(plan) and (start % size == 0 or start == 1):
                yield rest


def _without_fields(plan: Plan) -> Iterator[Plan]:
    """With half of a form's fields left as they are, and then with each one."""
    for place, action in enumerate(plan):
        parts = action.parts
        for size in dict.fromkeys((len(parts) // 2, 1)) if len(parts) > 1 else ():
            for start in range(0, len(parts), size):
                fewer = action.model_copy(update={"parts": parts[:start] + parts[start + size :]})
                yield (*plan[:place], fewer, *plan[place + 1 :])


def _without_entries(plan: Plan) -> Plan:
    return tuple(action for action in plan if action.kind not in ENTRY_KINDS)


def _borrowed(plan: Plan) -> set[str]:
    """The made-up names that a plan uses without typing them."""
    return set(MADE_UP.findall(" ".join(action.model_dump_json() for action in plan))) - set(names_typed(plan))


def _writes(plan: Plan) -> int:
    return sum(action.wrote for action in plan)
