"""Undo takes back the last change, and redo after undo restores the state."""

import re
from collections import Counter
from collections.abc import Iterator

from swarm import lexicon
from swarm.checks.check import Check, Probe, Snippet
from swarm.checks.history import place_of
from swarm.records.actions import Action
from swarm.records.findings import Severity, Violation
from swarm.records.steps import Control, Page, Step
from swarm.records.text import one_line
from swarm.records.urls import route_of

_TIME_OR_ID = re.compile(r"\d:\d\d|#\d")
_STATE = (
    "words => [...document.querySelectorAll('body *')].filter(e => e.checkVisibility() && !e.closest("
    "'[role=status], [role=alert], [aria-live], button')).flatMap(e => e.matches('input, select, textarea') ? "
    "[e.type == 'checkbox' ? String(e.checked) : e.value] : [...e.childNodes].filter(n => n.nodeType == 3)"
    ".map(n => n.data.trim())).filter(text => text && !/\\d:\\d\\d|#\\d/.test(text) && "
    "!words.some(word => text.toLowerCase().includes(word)))"
)


def _does(control: Control, concept: str) -> bool:
    """By its name, or by its icon and id, which are the same in every language."""
    other = "redo" if concept == "undo" else "undo"
    by_code = lexicon.says(concept, control.hints) and not lexicon.says(other, control.hints, control.name)
    return not control.is_field and (lexicon.begins_with(concept, control.name) or (by_code and not control.href))


def _button(page: Page, concept: str) -> Control | None:
    return next((c for c in page.controls if not c.covered and _does(c, concept)), None)


def _is(step: Step | None, concept: str) -> bool:
    control = step.control if step and step.action.kind == "click" and not step.action.fault else None
    return control is not None and _does(control, concept)


def _is_aside(text: str) -> bool:
    """It tells of the history itself, or of when and under which id something was made."""
    return bool(_TIME_OR_ID.search(text)) or lexicon.says("history", text)


def _rows(page: Page) -> list[str]:
    rows = [row.text + " (ticked)" * bool(row.checked) for listing in page.listings for row in listing.rows]
    return [text for text in rows if not _is_aside(text)]


def _state(page: Page) -> list[str]:
    fields = [f"{c.name}: {c.checked if c.role == 'checkbox' else c.value}" for c in page.controls if c.is_field]
    return [text for text in (*(_rows(page) or page.content), *fields) if not _is_aside(text)]


def _changed(step: Step) -> bool:
    stayed = step.page.url == step.url_before and not step.action.fault
    return stayed and step.control is not None and _state(step.page) != _state(step.before)


def probe(step: Step) -> Probe | None:
    if _is(step, "undo"):
        redo = _button(step.page, "redo") if _changed(step) else None
        return Probe((Action(kind="click"),), redo) if redo else None
    undo = _button(step.page, "undo")
    if undo and not step.action.typed and not _is(step, "redo") and _changed(step) and not step.page.modal:
        offered = step.wrote or not _button(step.before, "undo") or (step.control and step.control.role == "button")
        once = ("undo", *place_of(step), str(min(len(_state(step.page)), 12) + step.number % 2))
        return Probe((Action(kind="click"),), undo, once) if offered else None
    return None


def judge(step: Step) -> Iterator[Violation]:
    previous = step.previous
    if not previous or step.page.spinners or any(reply.status >= 400 or reply.error for reply in step.replies):
        return
    now = _state(step.page)
    if _is(step, "redo") and _is(previous, "undo") and _changed(previous):
        what, wanted = "Undo then redo does not restore the state", _state(previous.before)
        missing, extra = Counter(wanted) - Counter(now), Counter(now) - Counter(wanted)
        broken = now != wanted
    elif _is(step, "undo") and _changed(previous) and previous.wrote and not _button(previous.before, "undo"):
        # The offer came with this change, so this is the change that it takes back.
        what, wanted = "Undo does not bring back what was there", _rows(previous.before)
        missing, extra = Counter(wanted) - Counter(_rows(step.page)), Counter()
        broken = bool(missing)
    else:
        return
    if broken:
        told = [f'"{one_line(text, 100)}" is missing.' for text in list(missing)[:2]]
        told += [f'"{one_line(text, 100)}" is new.' for text in list(extra)[:2]]
        yield Violation(
            cause=(route_of(step.page.url),),
            severity=Severity.MAJOR,
            summary=what,
            observed=" ".join(told) or "The same items stand in another order.",
            expected="The page shows what it showed before.",
            needs_action=True,
            span=step.since(previous),
            facts={"aside": "\n".join(_words_aside(step, previous))},
            tentative=True,
        )


def _words_aside(step: Step, previous: Step) -> list[str]:
    """How this app words its history, for the exported test."""
    assert step.control and previous.control
    lines = [line for page in (previous.before, previous.page, step.page) for line in page.lines if _is_aside(line)]
    text = " ".join([step.control.name, previous.control.name, *lines]).lower()
    return [word for word in lexicon.phrases("history") if len(word) > 2 and word in text]


def snippet(violation: Violation) -> Snippet:
    aside = violation.facts.get("aside", "undo\nredo\n ago").splitlines()
    before = f"settle(page)\naside = {aside!r}\nstate = (\n    {_STATE!r}\n)\nwas = page.evaluate(state, aside)"
    if "redo" in violation.summary:
        return Snippet(before=before, assertion="assert page.evaluate(state, aside) == was")
    rows = "page.locator('li, tr, article').all_inner_texts()"
    return Snippet(before=f"settle(page)\nwas = {rows}", assertion=f"assert set(was) <= set({rows})")


CHECK = Check("undo_redo_identity", judge, snippet, probe=probe, turn=2, lasting=True, alone=True)
