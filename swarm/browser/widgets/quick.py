"""Sets a run of native fields with one call into the page, which costs far less than real input.

The browser's own editing command enters a text, so the page gets real input events and made-up key events. That is
for finding. A proof sets each field with real input.
"""

import itertools
from collections.abc import Sequence

import playwright.async_api as pw

from swarm.browser.act import TYPED_TYPES
from swarm.browser.scripts import HELPERS
from swarm.browser.widgets import Entry
from swarm.records.actions import INTO_FRAME, Action, Locator
from swarm.records.content import ANY_CHOICE


async def set_leading_fields(tab: pw.Page, entries: Sequence[Entry]) -> list[Action]:
    """One action for each of the first entries that it has set. It stops before any that needs its adapter."""
    plain = list(itertools.takewhile(_is_plain, entries))
    fields = [(field.widget, field.ref, field.css, value) for field, value in plain]
    try:
        places = await tab.evaluate(f"{HELPERS}.setFields", [fields, TYPED_TYPES]) if plain else []
    except pw.Error:
        # The document was replaced meanwhile.
        return []
    return [_as_an_action(entry, css) for css, entry in zip(places, plain, strict=False)]


def _is_plain(entry: Entry) -> bool:
    field, value = entry
    if INTO_FRAME in field.css or value == ANY_CHOICE:
        return False
    if field.widget == "text":
        may_be_masked = field.type == "text" and "".join(value)[:1].isdigit()
        return not (field.has_calendar or may_be_masked)
    if field.widget == "select":
        return field.type != "dual" and bool(value)
    return field.widget == "tick" and bool(value) != bool(field.value)


def _as_an_action(entry: Entry, css: str) -> Action:
    field, value = entry
    target, label = Locator.of_css(css), f'"{field.name}"'
    if field.widget == "select":
        return Action(kind="select", target=target, label=label, choices=value)
    if field.widget == "tick":
        return Action(kind="check" if value else "uncheck", target=target, label=label, via="keyboard")
    return Action(kind="fill", target=target, label=label, value="".join(value))
