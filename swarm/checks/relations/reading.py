"""Numbers, dates and choices, as a page shows them."""

import re
from datetime import datetime

from swarm import lexicon
from swarm.checks.history import ENTRY_KINDS
from swarm.records.steps import Control, Step

CURRENCY = "[$€£¥￥₹₽₩円元원]|zł|kr|Kč|CHF|EUR|USD|руб|грн"
# By the decimal mark. The other mark, or a space, is read only between thousands.
NUMBERS = {
    ".": r"-?(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?",
    ",": r"-?(?:\d{1,3}(?:[.\s]\d{3})+|\d+)(?:,\d+)?",
}
DATE = (
    r"\d{4}-\d\d-\d\d|\d{1,2} [A-Z][a-z]{2,8} \d{4}|[A-Z][a-z]{2,8} \d{1,2}, \d{4}"
    r"|\d{1,2}\.\d{1,2}\.\d{4}|\d{4}/\d{1,2}/\d{1,2}|\d{4}年\d{1,2}月\d{1,2}日"
)
_DATE_FORMATS = ("%Y-%m-%d", "%d %b %Y", "%d %B %Y", "%b %d, %Y", "%B %d, %Y", "%d.%m.%Y", "%Y/%m/%d", "%Y年%m月%d日")


def quantity(text: str, point: str = ".") -> tuple[float, str] | None:
    """The number and the unit of a text that holds nothing else."""
    found = re.fullmatch(rf"([-−]?)([$€£¥￥₹₩]?) ?({NUMBERS[point]}) ?([^\W\d]{{0,8}}|[%€$£₽])", text.strip())
    if not found:
        return None
    number = float(re.sub(rf"[^-\d{point}]", "", found[3]).replace(",", "."))
    return -number if found[1] else number, found[2] + found[4].removesuffix("s")


def money_in(text: str, point: str) -> list[float]:
    amounts = re.findall(rf"(?:{CURRENCY}) ?({NUMBERS[point]})|({NUMBERS[point]}) ?(?:{CURRENCY})", text)
    return [found[0] for either in amounts if (found := quantity("".join(either), point))]


def date_range(fields: list[Control]) -> tuple[Control, Control] | None:
    """The first and the last day, if that is what the two date fields among `fields` are."""
    dates = [field for field in fields if field.type in ("date", "datetime-local")]
    if len(dates) != 2:
        return None
    start, end = dates
    is_range = lexicon.says("range_start", start.name, start.field) and lexicon.says("range_end", end.name, end.field)
    return (start, end) if is_range else None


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
    # A button that clears the form is no way of asking for what it says.
    return field.name in sent and (step.control.is_field or not lexicon.says("cancel", step.control.name))


def since_choice(step: Step, field: Control) -> int:
    """The span back to where the field was set, so that a replay sets it too."""
    recent = [s for s in (*step.earlier[-8:], step) if s.control and s.control.name == field.name]
    return step.since(recent[-1]) if recent and not step.loaded else 0
