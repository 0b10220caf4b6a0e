"""Fewer steps for the same cause."""

from collections.abc import Awaitable, Callable, Iterator

from swarm.oracles.story import ENTRY_KINDS
from swarm.records.actions import Plan

MAX_TRIES = 12


async def shrink(plan: Plan, reproduce: Callable[[Plan], Awaitable[Plan | None]], span: int = 0) -> Plan:
    """`reproduce` replays a plan and returns the steps that showed the cause, or None if it did not show."""
    tried = {plan}
    while len(tried) <= MAX_TRIES and (candidate := next((c for c in _cuts(plan, span) if c not in tried), None)):
        tried.add(candidate)
        shown = await reproduce(candidate)
        # What an earlier replay wrote is still on the server. Steps that lean on that would not
        # reproduce on a fresh app, so every write must still land.
        if shown and len(shown) < len(plan) and _writes(shown) >= _writes(plan):
            plan = shown
    return plan


def can_shrink(plan: Plan, span: int = 0) -> bool:
    return next(_cuts(plan, span), None) is not None


def _cuts(plan: Plan, span: int) -> Iterator[Plan]:
    """The plan without one stretch of its steps, the longest stretches first."""
    # Of the last steps, which the oracle compares, only what fills in a form may go.
    compared = [a for a in plan[max(len(plan) - span - 1, 0) :] if a.kind not in ENTRY_KINDS] if span < 8 else []
    yield from (
        rest
        for rest in _stretches_cut(plan)
        if [a for a in rest if a.kind not in ENTRY_KINDS][::-1][: len(compared)] == compared[::-1]
    )


def _stretches_cut(plan: Plan) -> Iterator[Plan]:
    for size in dict.fromkeys((len(plan) - 2, len(plan) // 2, len(plan) // 4, 1)):
        for start in range(len(plan) - size) if size > 0 else ():
            rest = plan[:start] + plan[start + size :]
            if rest[0].kind == "goto" and _writes(rest) == _writes(plan) and (start % size == 0 or start == 1):
                yield rest


def _writes(plan: Plan) -> int:
    return sum(action.wrote for action in plan)
