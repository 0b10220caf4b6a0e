"""Findings that are only part of a larger one."""

from collections.abc import Collection

from swarm.findings.cause import Cause
from swarm.findings.order import OF_LOOKS
from swarm.records.events import Sighted
from swarm.records.urls import route_of

_TELLING_QUOTE = 8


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


def refusals_of_lost_fields(causes: Collection[Cause]) -> set[str]:
    """A field that the app never takes in is missing from a refused form too, which is no further defect."""
    laws = [(cause, cause.sightings[0].violation) for cause in causes if cause.sightings[0].violation.rerun]
    lost = {
        (violation.element, violation.cause[1])
        for cause, violation in laws
        if cause.verified and violation.cause[0].startswith("field ") and violation.expected.startswith("Create")
    }
    refusals = ((cause, violation) for cause, violation in laws if violation.cause[0] == "refusal")
    return {cause.fingerprint for cause, violation in refusals if (violation.element, violation.cause[1]) in lost}


def repeats(opinion: Sighted, measured: Sighted) -> bool:
    """Whether a model only says what a check has measured on the same route."""
    view, violation = opinion.violation.opinion, measured.violation
    if not view or violation.opinion or violation.tentative or route_of(opinion.url) != route_of(measured.url):
        return False
    if view.follows_error and (request := violation.request):
        return request.status >= 500 or (request.status >= 400 and request.url == opinion.url)
    if measured.invariant == "no_leaked_internals":
        return violation.cause[0] in view.quote or view.follows_error
    is_telling = len(view.quote) >= _TELLING_QUOTE and measured.invariant not in OF_LOOKS
    return is_telling and view.quote.casefold() in f"{violation.summary} {violation.observed}".casefold()
