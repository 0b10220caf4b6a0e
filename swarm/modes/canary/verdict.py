"""Holds what a journey found against what its canary expects."""

from collections.abc import Sequence

from swarm.modes.canary.ledger import Contradiction
from swarm.modes.canary.script import Expectations
from swarm.records.text import counted

# These say that a comparison could not be made, so they do not show that the canary can catch anything.
_GAPS = ("unresolved-ground-truth", "unannotated-surface", "missing-surface")


def unmet(expected: Expectations, found: Sequence[Contradiction]) -> list[str]:
    reasons, caught = [], sum(each.kind not in _GAPS for each in found)
    if caught < expected.min:
        reasons.append(
            f"Expected at least {counted(expected.min, 'contradiction')} (min) and found {caught}: "
            "the canary no longer catches what it is meant to."
        )
    if expected.max is not None and len(found) > expected.max:
        only_gaps = "" if caught else " None is a wrong value, so check the annotations and the manifest too."
        reasons.append(
            f"Found {counted(len(found), 'contradiction')} and expected at most {expected.max} (max): "
            f"a consistency regression in the app.{only_gaps}"
        )
    for shape in expected.shapes:
        place = (shape.surface_id, shape.engine_field)
        if not any((each.surface_id, each.engine_field) == place and shape.kind in (None, each.kind) for each in found):
            where = " ".join(filter(None, place))
            reasons.append(f"The expected {shape.kind or 'contradiction'} on {where} (shapes) did not occur.")
    return reasons
