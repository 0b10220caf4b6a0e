"""A filter narrows to what it names, and a search to what was typed."""

import re
from collections.abc import Iterator

from swarm.checks.check import Snippet
from swarm.checks.history import rows_of
from swarm.checks.relations.reading import in_effect, since_choice
from swarm.records.content import Listing
from swarm.records.findings import Severity, Violation
from swarm.records.steps import Control, Step
from swarm.records.text import NO_MATCH, words
from swarm.records.urls import route_of

_NO_FILTER = re.compile(
    r"\b(sort\w*|order|group\w*|move|assign|set|bulk|action|mode|view|min\w*|max\w*|least|most|from|to|up|exclude"
    r"|not|hide|except|new|default|level|highlight|compare)\b"
)
_EVERYTHING = re.compile(r"^(all|any|every\w*)\b")


def _strays(listing: Listing, field: Control) -> list[str]:
    """Rows that show another of the field's choices, and not its own."""
    chosen = words(field.value)
    others = {words(option) for option in field.options if not _EVERYTHING.match(words(option))} - {chosen, ""}
    rows = [({words(cell) for cell in row.cells}, row) for row in listing.rows]
    labelled = [(cells, row) for cells, row in rows if cells & (others | {chosen})]
    # "Open" may take in "In progress", so choices that overlap the rows' own words prove nothing.
    if len(labelled) < len(rows) or (chosen in ("open", "active", "unresolved") and len(others) > 1):
        return []
    return [row.text for cells, row in labelled if chosen not in words(row.text)]


def judge(step: Step) -> Iterator[Violation]:
    page = step.page
    for field in page.controls:
        if field.role != "select" or _NO_FILTER.search(field.purpose) or field.value not in field.options:
            continue
        creates = any(
            c.is_text and c.type != "date" and not re.search("search|find|filter|q", c.purpose)
            for c in page.fields(field.form)
        )
        if _EVERYTHING.match(words(field.value)) or creates or field.in_dialog or not in_effect(step, field):
            continue
        # It must call itself a filter, or stand beside a list and offer everything.
        if not (re.search(r"filter|show", field.purpose) or field.offers_all):
            continue
        listing = page.largest_listing
        if listing and (strays := _strays(listing, field)):
            yield Violation(
                cause=("filter", route_of(page.url), field.name),
                severity=Severity.MAJOR,
                summary=f'The filter "{field.name}" shows rows that it should leave out',
                observed=f'It says "{field.value}", and the list holds "{strays[0][:160]}".',
                expected=f'Only rows with "{field.value}".',
                element=listing.selector,
                needs_action=not step.loaded,
                span=since_choice(step, field),
                facts={"text": field.value},
            )
    yield from _search(step)


def _search(step: Step) -> Iterator[Violation]:
    typing = next((s for s in step.earlier[-3:] if s.action.kind == "fill" and s.action.value == NO_MATCH), None)
    if not (typing and typing.control and step.control) or typing.control.in_chrome or step.action.kind == "fill":
        return
    asked = any(NO_MATCH in reply.url and reply.status == 200 for reply in step.replies)
    listing = step.page.largest_listing
    unchanged = listing and len(listing.rows) > 2 and list(listing.rows) == rows_of(typing.page, listing.component)
    says_so = any(
        re.search(r"\b(no|0|nothing|not)\b", words(line)) for line in step.page.lines if line not in typing.page.lines
    )
    headed = listing and (listing.is_table or len(step.page.listings) == 1)
    if (
        listing
        and asked
        and unchanged
        and headed
        and not says_so
        and route_of(step.page.url) == route_of(step.url_before)
    ):
        yield Violation(
            cause=("filter", route_of(step.page.url), typing.control.name),
            severity=Severity.MAJOR,
            summary=f'The search "{typing.control.name}" does not narrow the list',
            observed=f'A search for "{NO_MATCH}" shows the same {len(listing.rows)} rows as before.',
            expected="No rows.",
            element=listing.selector,
            needs_action=True,
            span=step.since(typing),
            facts={"text": NO_MATCH},
        )


def snippet(violation: Violation) -> Snippet:
    # One row may be the message that nothing matches.
    return Snippet(
        f"rows = page.locator({violation.element!r})\n"
        f"strays = rows.filter(has_not_text={violation.facts['text']!r}).all_inner_texts()\n"
        "assert not [row for row in strays if not re.match(r'(?i)\\s*(no|nothing)\\b', row)]"
    )
