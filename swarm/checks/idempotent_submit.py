"""A submit that is doubled, or that the app retries after a lost answer, has one effect."""

import re
from collections import Counter
from collections.abc import Iterator

from swarm.checks.check import Check, Probe, Snippet, url_pattern
from swarm.checks.history import ENTRY_KINDS, marks_in
from swarm.records.actions import Action
from swarm.records.findings import Severity, Violation
from swarm.records.steps import Step
from swarm.records.urls import route_of


def _repeated_route(step: Step) -> str | None:
    if step.action.kind != "double_click" and step.action.fault != "drop":
        return None
    sent = Counter(route_of(reply.url) for reply in step.replies if reply.wrote and reply.method == "POST")
    return next((route for route, times in sent.items() if times > 1), None)


def _typed_marks(submit: Step) -> list[str]:
    """Those since the last write: a wizard takes its name on one page and is submitted on another."""
    writes = [
        n for n, earlier in enumerate(submit.earlier, 1) if earlier.wrote and earlier.action.kind not in ENTRY_KINDS
    ]
    return marks_in(list(submit.earlier[max(writes, default=0) :]))


def probe(step: Step) -> Probe | None:
    """The page may show one record where the server holds two."""
    may_be_messages = step.loaded and step.loaded.method == "GET" and _twins(step, _typed_marks(step), lasted=True)
    unproven = _repeated_route(step) and _typed_marks(step) and (may_be_messages or not step.loaded)
    return Probe((Action(kind="reload"),)) if unproven and not any(judge(step)) else None


def judge(step: Step) -> Iterator[Violation]:
    submit = step.previous if step.action.kind == "reload" else step
    if not (submit and submit.control and (route := _repeated_route(submit))):
        return
    marks = _typed_marks(submit)
    made = {r.record for r in submit.receipts if route_of(r.url) == route and r.status < 400 and r.record}
    twins = _twins(step, marks, lasted=step is not submit)
    if len(made) > 1 and (marks or _is_one_off(submit)):
        observed, facts = f"The app made the records {' and '.join(sorted(made))}.", {}
    elif twins:
        observed, facts = f"The list holds {twins['mark']} twice.", twins
    else:
        return
    how = "A retry after a lost answer" if submit.action.fault else "A double click"
    yield Violation(
        cause=(route,),
        severity=Severity.MAJOR,
        summary=f"{how} on {submit.control.describe()} takes effect twice",
        observed=f"POST {route} was sent twice. {observed}",
        expected="One record, however often the form is sent.",
        element=f'{twins["rows"]}:has-text("{twins["mark"]}")' if twins else "",
        needs_action=True,
        span=step.since(submit),
        facts=facts,
    )


def _is_one_off(submit: Step) -> bool:
    """A button that stays, such as "Add a row", may be meant to be pressed twice. Nobody asks for a retry."""
    assert submit.control
    stays = any((c.component, c.name) == (submit.control.component, submit.control.name) for c in submit.page.controls)
    return bool(submit.action.fault) or not stays or submit.page.url != submit.url_before


def _twins(step: Step, marks: list[str], lasted: bool) -> dict[str, str]:
    for listing in step.page.listings:
        for mark in marks:
            # Some apps show their messages as a list. Those stand alone, and do not outlast a reload.
            is_data = lasted or listing.is_table or any(mark not in row.text for row in listing.rows)
            # A log tells of one record in several ways; twins differ in their numbers alone.
            alike = Counter(re.sub(r"\d+", "", row.text) for row in listing.rows if mark in row.text)
            if is_data and max(alike.values(), default=0) > 1:
                return {"rows": listing.selector, "mark": mark}
    return {}


def snippet(violation: Violation) -> Snippet:
    if "rows" in (facts := violation.facts):
        return Snippet(f"assert page.locator({facts['rows']!r}).filter(has_text={facts['mark']!r}).count() < 2")
    return Snippet(
        f"answers = [a for a in answers if re.search({url_pattern(violation.cause[0])!r}, a['url']) and a['ok']]\n"
        "ids = [re.search(r'\"id\": ?\"?([\\w-]+)|/(\\d[\\w-]*)\\S*$', a['location'] or a['text']) for a in answers]\n"
        "assert len({found[1] or found[2] for found in ids if found}) < 2"
    )


CHECK = Check("idempotent_submit", judge, snippet, probe=probe, turn=1)
