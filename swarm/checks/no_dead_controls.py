"""An enabled control does something."""

import re
from collections.abc import Iterator

from swarm import lexicon
from swarm.checks.check import Check, Snippet
from swarm.checks.history import entries_of, place_of
from swarm.records.findings import Severity, Violation
from swarm.records.steps import Control, Step
from swarm.records.text import words


def did_nothing(step: Step) -> bool:
    page, before = step.page, step.before
    quiet = not (step.replies or step.console or step.dialogs or step.downloaded or step.new_tab or step.failure)
    in_frame = bool(step.action.target and step.action.target.frames)
    same = page.url == step.url_before and page.controls == before.controls and len(page.lines) == len(before.lines)
    return quiet and same and page.unmoved and not (in_frame or page.lacks_script or page.withheld)


def _is_candidate(step: Step) -> bool:
    control = step.control
    if not control or step.action.kind != "click" or (step.action.via == "keyboard" and control.tag != "button"):
        return False
    # A pointer cursor alone promises nothing, and a link to the page itself has nowhere to go.
    is_link = control.tag == "a" and (control.href.endswith("#") or control.href.startswith("javascript:"))
    return control.tag in ("button", "input") or is_link


def _has_work(step: Step, control: Control) -> bool:
    """Whether a control that may rightly idle has something to do here."""
    if not _clears_fields(control):
        return control.in_dialog and all(lexicon.is_word_for(each, control.name) for each in ("may_idle", "dismiss"))
    beside = step.page.fields(control.form) or [c for c in step.page.controls if c.role in ("searchbox", "select")]
    fields = [field for field in beside if field.is_text or field.offers_all]
    active = {field.identity for field in fields if field.value.strip() and not lexicon.begins_with("all", field.value)}
    # A value that the page came with may be the one that it resets to.
    entered = {entry.control.identity for entry in step.earlier[-4:] if entry.control}
    return bool(active & entered or (active and "?" in step.page.url and lexicon.says("filter", control.name)))


def _clears_fields(control: Control) -> bool:
    name = control.name
    of_fields = len(name.split()) <= 3 and any(lexicon.says(what, name) for what in ("all", "filter", "search"))
    return control.type == "reset" or lexicon.is_word_for("clear", name) or (of_fields and lexicon.says("clear", name))


def judge(step: Step) -> Iterator[Violation]:
    control = step.control
    if not (control and _is_candidate(step) and did_nothing(step)) or control.chosen:
        return
    name = words(control.name)
    # A form that was left blank, or given odd text, may be ignored.
    fields = step.page.fields(control.form) if control.submits else []
    unready = fields and not (entries_of(step) and all(f.value.strip() for f in fields if f.is_text))
    repeated = step.earlier and step.earlier[-1].action.target == step.action.target
    idles = lexicon.says("may_idle", control.name) and not _has_work(step, control)
    if not re.search(r"[^\W\d]", name) or unready or repeated or idles:
        return
    yield Violation(
        cause=place_of(step),
        severity=Severity.MAJOR,
        summary=f"The {control.describe()} does nothing",
        observed="A second after the click there was no change to the page or its URL, and no request, dialog, "
        "download, tab or use of the clipboard.",
        expected="An enabled control has an effect.",
        element=control.component,
        needs_action=True,
    )


def refutes(step: Step) -> Iterator[tuple[str, ...]]:
    if _is_candidate(step) and not step.failure and (step.replies or step.page.state != step.before.state):
        yield place_of(step)


def snippet(_: Violation) -> Snippet:
    return Snippet(
        before="effects = []\n"
        "for event in ('request', 'dialog', 'download', 'popup', 'framenavigated', 'filechooser'):\n"
        "    page.on(event, lambda effect: effects.append(effect))\n"
        "# Clocks tick whatever is clicked.\n"
        "values = lambda: page.locator('input, select, textarea').evaluate_all('all => all.map(e => e.value)')\n"
        "shape = lambda: (re.sub(r'\\d+(:\\d\\d)+', '', page.content()), values())\n"
        "settle(page)\n"
        "effects.clear()\n"
        "was = shape()",
        assertion="assert effects or shape() != was",
    )


CHECK = Check(
    "no_dead_controls",
    judge,
    snippet,
    lasting=True,
    refutes=refutes,
    is_seen_to_hold=lambda step, _: not (did_nothing(step) or step.page.lacks_script),
)
