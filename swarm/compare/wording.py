"""A difference as a finding."""

import re
from collections.abc import Sequence

from swarm.compare.differences import Difference
from swarm.compare.sight import BLANK_PAGE, ERROR_SCREEN, Kind
from swarm.records.findings import Severity, Violation
from swarm.records.text import one_line

_NAMES: dict[Kind, str] = {
    "address": "where it leads",
    "request": "failed requests",
    "columns": "the columns",
    "column": 'the column "{}"',
    "rows": "the rows",
    "order": "the order of the rows",
    "field": "the fields",
    "value": 'the value of "{}"',
    "choices": 'the choices of "{}"',
    "control": "the controls",
    "menu": "the menu",
    "link": 'the link "{}"',
    "message": "the message",
    "text": "the text",
}
# These look the same on many pages when one template has changed.
_OF_ANY_PAGE: tuple[Kind, ...] = ("request", "field", "choices", "control", "menu", "link", "message", "text")
_CAN_BE_GONE: tuple[Kind, ...] = ("field", "control", "menu")
_MOST_QUOTED = 4


def cause_of(difference: Difference, route: str) -> tuple[str, ...]:
    """It holds what changed, so that accepting one difference does not accept the next."""
    kind, subject = difference.slot
    if kind == "link":
        # One change to how addresses are built shows in many links.
        lost, gained = ({*re.split("[/?&#]", "/".join(each))} for each in (difference.lost, difference.gained))
        if lost != gained:
            return kind, "", "", *sorted(lost - gained), "→", *sorted(gained - lost)
    place = "" if kind in _OF_ANY_PAGE else route
    return kind, subject, place, *sorted(difference.lost), "→", *sorted(difference.gained)


def violation_of(difference: Difference, route: str, place: str, reason: str = "") -> Violation:
    """`place` names the page or the collection, and `reason` is why something no longer works."""
    (kind, subject), lost, gained = difference.slot, difference.lost, difference.gained
    severity, expected, observed = Severity.MAJOR, _listed(lost, 600), _listed(gained, 600)
    if kind == "works":
        summary = f"{place}: {lost[0]} on the base, and not on the head ({reason})"
        expected, observed = f"{lost[0].capitalize()}.", f"It cannot, as {reason.rstrip('.')}."
    elif difference.opens:
        summary = f"{place} opens on the head, and {lost[0]} on the base"
        expected, observed = f"The page {lost[0]}.", "The page opens."
    elif kind == "state":
        summary = f"{place} works on the base, and {gained[0]} on the head"
        expected, observed = "The page works.", f"The page {gained[0]}."
        severity = Severity.CRITICAL if gained[0] in (BLANK_PAGE, ERROR_SCREEN) else Severity.MAJOR
    elif kind in _CAN_BE_GONE and not gained:
        summary = f"{place}: {_listed(lost)} {'are' if lost[1:] else 'is'} gone from {_NAMES[kind]}"
    elif kind == "request" and gained:
        summary = f"{place}: {gained[0]}, and did not on the base"
    else:
        name, severity = _NAMES[kind].format(subject), Severity.IMPORTANT
        change = f"lost {_listed(lost)}" if lost else f"gained {_listed(gained)}"
        summary = (
            f"{place}: {name} {f'changed from {_listed(lost)} to {_listed(gained)}' if lost and gained else change}"
        )
    return Violation(
        cause=cause_of(difference, route),
        severity=severity,
        summary=one_line(summary, 300),
        expected=f"On the base: {expected}",
        observed=f"On the head: {observed}",
        needs_action=True,
    )


def _listed(texts: Sequence[str], limit: int = 70) -> str:
    quoted = ", ".join(text if '"' in text else f'"{text}"' for text in texts[:_MOST_QUOTED])
    more = f" and {len(texts) - _MOST_QUOTED} more" * (len(texts) > _MOST_QUOTED)
    return one_line(quoted, limit) + more if texts else "nothing"
