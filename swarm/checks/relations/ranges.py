"""A reversed range is refused, and a range of dates shows what lies in it."""

import datetime
import re
from collections.abc import Iterator

from swarm import lexicon
from swarm.checks import history
from swarm.checks.check import Snippet
from swarm.checks.relations.reading import DATE, date_range, day, in_effect, since_choice
from swarm.records.findings import Severity, Violation
from swarm.records.steps import Control, Step
from swarm.records.urls import route_of


def judge(step: Step) -> Iterator[Violation]:
    if step.control and step.control.submits and (sent := date_range(step.before.fields(step.control.form))):
        yield from _reversed(step, *sent)
    shown = date_range([control for control in step.page.controls if not control.in_dialog])
    if shown and all(field.value for field in shown) and any(in_effect(step, field) for field in shown):
        yield from _outside(step, *shown)


def _reversed(step: Step, start: Control, end: Control) -> Iterator[Violation]:
    entries = history.entries_of(step)
    if not (entries and end.value and start.value > end.value) or history.complains(step):
        return
    new = [line for line in step.page.content if line not in step.before.lines]
    swapped = any(0 <= line.find(end.value) < line.find(start.value) for line in new)
    marks = [mark for mark in history.marks_in(entries) if mark in " ".join(new)]
    dated = [value for value in (start.value, end.value) if any(value in line for line in new)]
    negative_span = _negative_span(start, end)
    negative = any(re.search(negative_span, line) for line in new)
    stored = history.was_accepted(step) and (history.says_done(step) or marks or step.created or len(dated) == 2)
    if not swapped and (stored or negative):
        write = next((reply for reply in step.replies if reply.wrote), None)
        yield Violation(
            cause=("range", route_of(step.url_before), start.name),
            severity=Severity.MAJOR,
            summary=f'"{end.name}" may lie before "{start.name}"',
            observed=f"The app accepted {start.value} to {end.value}.",
            expected="A range that ends before it starts is refused with a message.",
            needs_action=True,
            span=step.since(entries[0]),
            facts={
                "shows": next(iter(marks), "") or (start.value if start.value in dated else ""),
                "span": negative_span,
            }
            | ({"wrote": "yes"} if stored and write else {}),
        )


def _negative_span(start: Control, end: Control) -> str:
    """As in "-7 nights", or "-6 days" where both ends count."""
    try:
        first, last = (datetime.date.fromisoformat(field.value[:10]) for field in (start, end))
    except ValueError:
        # A browser allows years that Python does not.
        return "(?!)"
    nights = (first - last).days
    return rf"(?<![\w-])[-−](?:{nights}|{nights - 1}) ?[^\W\d]"


def _outside(step: Step, start: Control, end: Control) -> Iterator[Violation]:
    creates = any(
        f.is_text and f.type != "date" and not lexicon.says("search", f.purpose) for f in step.page.fields(start.form)
    )
    listing = step.page.largest_listing
    if creates or (not listing and not step.before.listings) or start.value > end.value:
        return
    days = [day(row.text) for row in listing.rows] if listing else []
    stray = next((each for each in days if each and not start.value <= each <= end.value), None) if all(days) else None
    span = max(since_choice(step, start), since_choice(step, end))
    earlier = [s.page for s in step.earlier[-5:] if route_of(s.page.url) == route_of(step.page.url)]
    had = {day(row.text) for page in earlier[:1] for each in page.listings for row in each.rows}
    other_choices = any(
        s.action.kind in history.ENTRY_KINDS and s.control and s.control.type != "date" for s in step.earlier[-5:]
    )
    inclusive = not lexicon.says("exclusive", start.name, end.name) and not history.shows_part(step.page)
    lost = next(
        (d for d in (end.value, start.value) if d in had and d not in days and inclusive and not other_choices), None
    )
    if stray or lost:
        rows = (row.text for page in (step.page, *earlier[:1]) for each in page.listings for row in each.rows)
        written = next(re.findall(DATE, text)[0] for text in rows if day(text) == (stray or lost))
        yield Violation(
            cause=("dates", route_of(step.page.url)),
            severity=Severity.MAJOR,
            summary="The date range shows a row outside it"
            if stray
            else "The date range leaves out its own first or last day",
            observed=f"For {start.value} to {end.value}, "
            + (f"a row of {stray} is listed." if stray else f"the row of {lost} is gone."),
            expected="Exactly the rows from the first day to the last.",
            needs_action=True,
            span=max(span, min(len(history.entries_of(step)), 5)),
            facts={"day": stray or lost or "", "written": written, "listed": str(not stray)},
        )


def snippet(violation: Violation) -> Snippet:
    facts = violation.facts
    if "written" in facts:
        return Snippet(
            f"dates = re.findall({DATE!r}, ' '.join(page.locator('tr, li').all_inner_texts()))\n"
            f"assert {facts['written']!r} {'in' if facts['listed'] == 'True' else 'not in'} dates"
        )
    # As the first release stored it.
    if "day" in facts:
        return Snippet(
            f"dates = re.findall({DATE!r}, ' '.join(page.locator('tr, li').all_inner_texts()))\n"
            "in_utc = \"text => new Date(text + (text[4] == '-' ? '' : ' UTC')).toISOString().slice(0, 10)\"\n"
            "days = [page.evaluate(in_utc, date) for date in dates]\n"
            f"assert {facts['day']!r} {'in' if facts['listed'] == 'True' else 'not in'} days"
        )
    if "wrote" not in facts:
        negative_span = facts.get("span", r"[-−]\d+ (?:days?|nights?)")
        return Snippet(f"assert not re.search({negative_span!r}, page.inner_text('body'))")
    if facts["shows"]:
        return Snippet(f"assert {facts['shows']!r} not in page.inner_text('body')")
    return Snippet(
        before_last="writes = []\npage.on('response', lambda r: r.request.method != 'GET' and writes.append(r.status))",
        assertion="assert not [status for status in writes if status < 400]",
    )
