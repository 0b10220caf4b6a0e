"""Findings that are only part of a larger one."""

from collections.abc import Collection

from swarm.findings.cause import Cause


def parts_of_lost_edits(causes: Collection[Cause]) -> set[str]:
    """Where a form keeps no edit at all, a field of it that comes back old is no further defect."""
    laws = [(cause, cause.sightings[0].violation) for cause in causes if cause.sightings[0].violation.rerun]
    routes = {violation.cause[1] for cause, violation in laws if violation.cause[0] == "edit" and cause.verified}
    return {
        cause.fingerprint
        for cause, violation in laws
        if violation.cause[0].startswith("field ") and violation.cause[1] in routes
        if all(each.violation.expected.startswith("Round trip") for each in cause.sightings)
    }
