"""What the app says it saved, removed or restored is so after a reload, for the item that was chosen."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from swarm.checks import history
from swarm.checks.check import Check, Probe, Snippet
from swarm.records.actions import Action, Locator, goto
from swarm.records.findings import Severity, Violation
from swarm.records.steps import Control, Step
from swarm.records.text import one_line, words
from swarm.records.urls import route_of

_SAVES = re.compile(r"\b(save|update)\b")
_REMOVES = re.compile(r"\b(delete|remove|archive|trash|discard)\b")
_CHANGES_ROW = re.compile(r"\b(done|complete|restore|star|pin|approve|mark|save|update|rename|reopen|close|finish)\b")
_RESTORES = re.compile(r"^(undo|restore)\b")
_ONLY_LOOKS = re.compile(r"\b(next|continue|preview|search|validate|check|calculate|filter|graphql|query|run)\b")
# Fields that are an instruction for one save, and are rightly blank again afterwards.
_ONE_TIME = re.compile(
    r"\b(comment|reason|message|new|add|confirm\w*|current|code|token|invite|search|filter|send|delete|clear|remove"
    r"|another|agree|accept|password|file|multiple|secret)\b"
)
_VALUE = "e => /checkbox|radio/.test(e.type) ? String(e.checked) : e.selectedOptions?.[0]?.label ?? e.value"


class _Loss(NamedTuple):
    kind: str
    summary: str
    observed: str
    first: Step
    facts: dict[str, str]
    target: Locator | None = None


def _claims_change(step: Step) -> bool:
    if not step.control or step.page.withheld or _ONLY_LOOKS.search(words(step.control.name)):
        return False
    return history.says_done(step) or (history.was_accepted(step) and not step.action.fault)


def _opening(save: Step) -> Step | None:
    """The click that brought up the form or the question that `save` answers."""
    earlier = save.earlier[: len(save.earlier) - len(history.entries_of(save))]
    if not (earlier and earlier[-1].control and earlier[-1].action.kind == "click" and save.control):
        return None
    opening = history.back_to(save, earlier[-1])
    was_there = any(
        (c.component, c.name) == (save.control.component, save.control.name) for c in opening.before.controls
    )
    return None if was_there or opening.wrote else opening


def _is_edit(save: Step) -> bool:
    entries = history.entries_of(save)
    if not (entries and save.control and _SAVES.search(words(save.control.name))):
        return False
    shown = history.back_to(save, entries[0]).before
    first = entries[0].control
    named = any(
        f.is_text and f.type in ("", "text", "email") and f.value for f in shown.fields(first.form if first else "")
    )
    replaces = any(reply.method in ("PUT", "PATCH") for reply in save.replies)
    return (
        named or replaces or bool(re.search(r"settings|preferences|profile", words(route_of(shown.url), shown.subject)))
    )


def probe(step: Step) -> Probe | None:
    if not (step.control and _claims_change(step)):
        return None
    entries, opening = history.entries_of(step), _opening(step)
    choices = [c.value for c in step.before.controls if c.role == "select" and not c.form and not c.row]
    variant = [step.action.fault, *sorted(e.action.label for e in entries), *choices, step.control.row[:12]]
    once = ("persists", *history.place_of(step), str(bool(step.action.fault)), str(variant))
    form_is_gone = not any(
        c.component == step.control.component and c.name == step.control.name for c in step.page.controls
    )
    if _is_edit(step) and (form_is_gone or step.page.url != step.url_before):
        reopen = (opening.action,) if opening and opening.page.url == opening.url_before else ()
        return Probe((goto(step.url_before), *reopen), once=once)
    # Reloading the answer to a POST would send it again.
    resends = step.loaded and step.loaded.method != "GET"
    # A page that has just come from the server hides nothing, unless a field or a chosen row is in question.
    is_fresh = step.loaded and not (
        _is_edit(step) or step.control.row or (opening and opening.control and opening.control.row)
    )
    return None if resends or is_fresh else Probe((Action(kind="reload"),), once=once)


def judge(step: Step) -> Iterator[Violation]:
    load = step if step.action.kind in ("reload", "goto") else step.previous
    save = load.previous if load and load.action.kind in ("reload", "goto") else None
    if not (load and save and save.control and _claims_change(save)) or step.wrote or load.wrote:
        return
    if step.page.status != 200 or step.page.spinners or step.page.withheld or step.action.fault:
        return
    opening = _opening(save)
    losses = []
    if step is load and step.page.url == save.page.url:
        losses += [*_lost_rows(step, save), *_unchanged_row(step, save, opening)]
    if step.page.url == save.url_before and (step is load or (opening and opening.action == step.action)):
        losses += _reverted_fields(step, save)
    for loss in losses[:1]:
        after = f" {save.action.fault.replace('_', ' ')}" if save.action.fault else ""
        yield Violation(
            cause=(*history.place_of(save), "failed request" if after else loss.kind),
            severity=Severity.MAJOR,
            summary=loss.summary + " when its request fails" * bool(after),
            observed=" ".join([*(f'The app said "{n}".' for n in history.new_notices(save)[:1]), loss.observed]),
            expected="A change that the app accepts is still there after a reload.",
            needs_action=True,
            span=step.since(loss.first),
            target=loss.target,
            facts=loss.facts,
            # What was wiped is gone for the replay too, which then proves nothing against it.
            tentative=loss.kind != "wiped",
        )


def _lost_rows(step: Step, save: Step) -> Iterator[_Loss]:
    assert save.control
    marks = history.marks_in(history.entries_of(save))
    restores = _RESTORES.search(words(save.control.name))
    now = history.text_of(step.page)
    for listing in save.page.listings if not history.shows_part(step.page) else ():
        old = history.rows_of(save.before, listing.component)
        new = [r for r in listing.rows if any(m in r.text for m in marks) or (restores and r not in old)]
        names = [history.name_of(row) for row in new if not history.reads_as_message(row.text)]
        # The other rows show that this is the same view of the list.
        same_view = all(history.name_of(row) in now for row in listing.rows if row not in new)
        if len(names) == 1 and names[0] not in now and same_view and step.page.subject == save.page.subject:
            summary = f"What {save.control.describe()} {'restored' if restores else 'saved'} is gone after a reload"
            observed = f'"{names[0]}" was in the list, and is not after a reload.'
            facts = {"shows": names[0], "rows": listing.selector, "unsure": "yes" * bool(save.action.fault)}
            yield _Loss("lost", summary, observed, save, facts)


def _unchanged_row(step: Step, save: Step, opening: Step | None) -> Iterator[_Loss]:
    assert save.control
    choice = save if save.control.row and not save.control.in_dialog else opening
    if not (choice and choice.control and (found := history.row_holding(choice.before, choice.control))):
        return
    listing, chosen = found
    verbs = words(save.control.name, choice.control.name.partition(" ")[0])
    before, shown, now = (history.rows_of(p, listing.component) for p in (choice.before, save.page, step.page))
    if now.count(chosen) < before.count(chosen) or route_of(step.page.url) != route_of(choice.before.url):
        return
    name, facts = history.name_of(chosen), {"changes": history.name_of(chosen), "rows": listing.selector}
    gone = [row for row in before if history.name_of(row) not in history.text_of(step.page)]
    looked_changed = shown.count(chosen) < before.count(chosen) and not save.page.modal
    if _REMOVES.search(verbs) and len(gone) == 1 and not history.shows_part(step.page):
        observed = f'"{name}" was chosen and is still there; "{history.name_of(gone[0])}" is gone.'
        yield _Loss("unchanged", f"The {save.control.describe()} removes another item", observed, choice, facts)
    elif _REMOVES.search(verbs) and (looked_changed or history.says_done(save)):
        observed = f'"{name}" is back after a reload.'
        yield _Loss("unchanged", f"What {save.control.describe()} removed is still there", observed, choice, facts)
    elif looked_changed and (_CHANGES_ROW.search(verbs) or save.control.role == "checkbox"):
        observed = f'"{name}" changed on the page, and is as it was after a reload.'
        yield _Loss("unchanged", f"The change by {save.control.describe()} is not kept", observed, choice, facts)


def _reverted_fields(step: Step, save: Step) -> Iterator[_Loss]:
    assert save.control
    replaces = any(reply.method in ("PUT", "PATCH") for reply in save.replies)
    saves_itself = save.control.is_field and (replaces or history.says_done(save))
    entries = [save] if saves_itself else history.entries_of(save) if _is_edit(save) else []
    last = {(entry.control.field, entry.control.name): entry for entry in entries if entry.control}
    for entry in last.values():
        old = entry.control
        assert old
        new = entry.action.value if entry.action.kind in ("fill", "select") else str(entry.action.kind == "check")
        again = _same_field(step, old)
        if not again or _ONE_TIME.search(old.purpose) or (old.row and not old.in_dialog and not saves_itself):
            continue
        # An app may well drop odd characters, or bring a number back into its range.
        plain = re.fullmatch(r"[\w .@:/+-]{1,200}", new, re.ASCII) and not re.fullmatch(r"-\d+|0|\d+\.\d+|\d{12,}", new)
        shown_elsewhere = entry.action.kind == "fill" and len(new) > 8 and new in history.text_of(step.page)
        if (
            plain
            and words(new) not in ("", words(_value(old)))
            and _value(again) == _value(old)
            and not shown_elsewhere
        ):
            observed = f'It was set to "{one_line(new, 80)}", and is "{_value(old)}" again after a reload.'
            facts = {"holds": new.strip()[:20].lower(), "unsure": "yes" * bool(save.action.fault)}
            yield _Loss(
                "field",
                f"The {old.describe()} is not saved",
                observed,
                entry,
                facts,
                entry.action.target,
            )
    for untouched in save.before.fields(save.control.form) if entries and not saves_itself else ():
        again = _same_field(step, untouched)
        kept = untouched.is_text and untouched.value and (untouched.field, untouched.name) not in last
        if kept and again and not again.value and not _ONE_TIME.search(untouched.purpose):
            observed = f'It held "{one_line(untouched.value, 80)}", was not touched, and is blank after the save.'
            target = Locator(by="label", value=untouched.name)
            yield _Loss(
                "wiped",
                f"Saving wipes the {untouched.describe()}",
                observed,
                entries[0],
                {},
                target,
            )


def _same_field(step: Step, field: Control) -> Control | None:
    def key(control: Control) -> tuple[str, ...]:
        return control.role, control.field, control.name, "" if control.in_dialog else control.row[:20]

    alike = [control for control in step.page.controls if key(control) == key(field)]
    return alike[0] if len(alike) == 1 else None


def _value(field: Control) -> str:
    return str(field.checked) if field.role in ("checkbox", "radio") else field.value


def snippet(violation: Violation) -> Snippet:
    facts = violation.facts
    # An app that has been fixed may say that the save failed, and then owes nothing.
    excused = "settle(page)\nfailed = re.search(r'(?i)not|fail|error|again|offline|unavailable', ' '.join(\n"
    excused += "    page.locator('[role=alert], [role=status], [aria-live], .error').all_inner_texts()))"
    hook, excuse = (excused, "failed or ") if facts.get("unsure") else ("", "")
    if "shows" in facts:
        found = f"page.locator({facts['rows']!r}).filter(has_text={facts['shows']!r}).count()"
        return Snippet(f"assert {excuse}{found}", before_last=hook)
    if "changes" in facts:
        faulted = violation.cause[-1] == "failed request"
        state = "all => all.map(row => row.innerText + row.querySelector('[type=checkbox]')?.checked)"
        return Snippet(
            before=f"rows = page.locator({facts['rows']!r}).filter(has_text={facts['changes']!r})\n"
            f"rows.first.wait_for()\nstate = {state!r}\nwas = rows.evaluate_all(state)",
            before_last="settle(page)\nshown = rows.evaluate_all(state)" if faulted else "",
            assertion=f"assert rows.evaluate_all(state) {'== shown' if faulted else '!= was'}",
        )
    value = f"value = target.evaluate({_VALUE!r})\n"
    if "holds" in facts:
        return Snippet(f"{value}assert {excuse}{facts['holds']!r} in value.lower()", before_last=hook)
    return Snippet(f"{value}assert value")


CHECK = Check("state_persists", judge, snippet, probe=probe, turn=3, lasting=True, alone=True)
