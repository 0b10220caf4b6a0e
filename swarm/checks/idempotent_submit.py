"""A submit that is doubled, or that the app retries after a lost answer, has one effect."""

import re
from collections import Counter
from collections.abc import Iterator

from swarm.checks.check import Check, Probe, Snippet, url_pattern
from swarm.checks.history import marks_in, reads_as_message
from swarm.records.actions import Action
from swarm.records.findings import Severity, Violation
from swarm.records.steps import Step
from swarm.records.text import words
from swarm.records.urls import route_of

_ONE_OFF = re.compile(r"\b(order|pay\w*|buy|purchase|book|reserve|transfer|send|submit|confirm|create|finish)\b")


def _repeated_route(step: Step) -> str | None:
    if step.action.kind != "double_click" and step.action.fault != "drop":
        return None
    sent = Counter(route_of(reply.url) for reply in step.replies if reply.wrote and reply.method == "POST")
    return next((route for route, times in sent.items() if times > 1), None)


def _typed_marks(submit: Step) -> list[str]:
    """Those since the last write: a wizard takes its name on one page and is submitted on another."""
    writes = [n for n, earlier in enumerate(submit.earlier, 1) if earlier.wrote and earlier.action.kind != "fill"]
    return marks_in(list(submit.earlier[max(writes, default=0) :]))


def probe(step: Step) -> Probe | None:
    """The page may show one record where the server holds two."""
    unproven = _repeated_route(step) and _typed_marks(step) and not step.loaded and not any(judge(step))
    return Probe((Action(kind="reload"),)) if unproven else None


def judge(step: Step) -> Iterator[Violation]:
    submit = step.previous if step.action.kind == "reload" else step
    if not (submit and submit.control and (route := _repeated_route(submit))):
        return
    marks = _typed_marks(submit)
    made = {r.record for r in submit.receipts if route_of(r.url) == route and r.status < 400 and r.record}
    if len(made) > 1 and (marks or _ONE_OFF.search(words(submit.control.name))):
        observed, facts = f"The app made the records {' and '.join(sorted(made))}.", {}
    elif twins := _twins(step, marks):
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
        element=facts.get("rows", ""),
        needs_action=True,
        span=step.since(submit),
        facts=facts,
    )


def _twins(step: Step, marks: list[str]) -> dict[str, str]:
    for listing in step.page.listings:
        for mark in marks:
            # A log tells of one record in several ways; twins differ in their numbers alone.
            alike = Counter(
                re.sub(r"\d+", "", row.text)
                for row in listing.rows
                if mark in row.text and not reads_as_message(row.text)
            )
            if max(alike.values(), default=0) > 1:
                return {"rows": listing.selector, "mark": mark}
    return {}


def snippet(violation: Violation) -> Snippet:
    if facts := violation.facts:
        return Snippet(f"assert page.locator({facts['rows']!r}).filter(has_text={facts['mark']!r}).count() < 2")
    return Snippet(
        f"answers = [a for a in answers if re.search({url_pattern(violation.cause[0])!r}, a['url']) and a['ok']]\n"
        "ids = [re.search(r'\"id\": ?\"?([\\w-]+)|/(\\d[\\w-]*)\\S*$', a['location'] or a['text']) for a in answers]\n"
        "assert len({found[1] or found[2] for found in ids if found}) < 2"
    )


CHECK = Check("idempotent_submit", judge, snippet, probe=probe, turn=1)
