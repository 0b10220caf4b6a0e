"""Numbers, dates and choices, as a page shows them."""

import re
from datetime import datetime

from swarm.checks.history import ENTRY_KINDS
from swarm.records.steps import Control, Step

NUMBER = r"-?\d[\d,]*(?:\.\d+)?"
MONEY = rf"[$€£¥₹] ?{NUMBER}"
DATE = r"\d{4}-\d\d-\d\d|\d{1,2} [A-Z][a-z]{2,8} \d{4}|[A-Z][a-z]{2,8} \d{1,2}, \d{4}"
# A comma is read only between thousands, since elsewhere it may be a decimal point.
_QUANTITY = re.compile(r"([-−]?)([$€£¥₹]?) ?(-?(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?) ?([^\W\d]{0,8}|[%€$])")
_DATE_FORMATS = ("%Y-%m-%d", "%d %b %Y", "%d %B %Y", "%b %d, %Y", "%B %d, %Y")


def quantity(text: str) -> tuple[float, str] | None:
    """The number and the unit of a text that holds nothing else."""
    if not (found := _QUANTITY.fullmatch(text.strip())):
        return None
    number = float(found[3].replace(",", ""))
    return -number if found[1] else number, found[2] + found[4].removesuffix("s")


def day(text: str) -> str | None:
    """The one date in `text`, as ISO."""
    found = re.findall(DATE, text)
    for layout in _DATE_FORMATS if len(found) == 1 else ():
        try:
            return datetime.strptime(found[0], layout).date().isoformat()
        except ValueError:
            continue
    return None


def in_effect(step: Step, field: Control) -> bool:
    """Whether the page has been asked to show what the field says, and nothing has been added since."""
    if field.covered or field.row or step.wrote or step.action.kind in ("back", "reload"):
        return False
    if any(c.submits and c.form == field.form for c in step.page.controls):
        sent = step.control is not None and (step.control.submits or step.action.kind == "press")
        # Some forms have a button, and apply each choice at once all the same.
        at_once = step.action.kind == "select" and step.page.listings != step.before.listings
        return bool(step.loaded and "?" in step.page.url) or ((sent or at_once) and _shares_form(step, field))
    for earlier in reversed((*step.earlier, step)):
        if earlier.action.kind in ENTRY_KINDS and earlier.control and earlier.control.name == field.name:
            return not earlier.wrote
        if earlier.wrote or earlier.loaded or earlier.action.fault:
            break
    return False


def _shares_form(step: Step, field: Control) -> bool:
    assert step.control
    sent = {other.name for other in step.before.fields(step.control.form)}
    return field.name in sent and bool(
        step.control.is_field or re.search(r"(?i)apply|filter|search|go|sort|show|update|run|find", step.control.name)
    )


def since_choice(step: Step, field: Control) -> int:
    """The span back to where the field was set, so that a replay sets it too."""
    recent = [s for s in (*step.earlier[-8:], step) if s.control and s.control.name == field.name]
    return step.since(recent[-1]) if recent and not step.loaded else 0
