"""Judges one field of a form that has been loaded afresh, against what it was given or what it held before."""

import re
from typing import NamedTuple

from swarm.appmodel import listings, relations
from swarm.appmodel.losses import is_loss, is_misplaced, is_reset
from swarm.appmodel.recognise import Fields, has_handed_on, is_for_one_save
from swarm.appmodel.tracers import Value
from swarm.lab.notebook import Notebook, Seen, quoted
from swarm.lab.stepper import Stepper, css
from swarm.lexicon import begins_with, is_word_for, says
from swarm.records.appmodel import OPTIONS_KEPT, Law
from swarm.records.claims import Reading
from swarm.records.content import Input
from swarm.records.text import MARK, counted, words

_NEAR = _ALTERNATIVES = 4
_COUNTED_UP = 3


class Save(NamedTuple):
    # The form as it was sent.
    held: Fields
    # The causes that the first release gave such a finding.
    aliases: tuple[tuple[str, str, str], ...]


_NO_SAVE = Save({}, ())


class FieldChecks:
    def __init__(self, stepper: Stepper, notebook: Notebook) -> None:
        self._stepper, self._notebook = stepper, notebook

    async def unchanged(
        self, before: Input, after: Input, by: str, save: Save = _NO_SAVE, is_our_figure: bool = False
    ) -> None:
        """`is_our_figure`: the field has kept a figure that was typed, and the save changed none that it may follow."""
        is_same = relations.same_value(after.value, before.value)
        if is_a_stamp(before):
            return
        # A record of ours that is chosen here may have been edited meanwhile.
        if after.options and not is_same and _by_tracer(after.value) == _by_tracer(before.value):
            return
        if is_same or (
            self._is_wrong(after, before.value, before.value, save)
            and not (_may_be_computed(before, after, is_our_figure) or self._went_to_another_field(after, before.value))
            and not _may_be_used_up(before)
        ):
            await self._notebook.expect(
                "Nothing else changes",
                relations.same_value,
                self.seen(after),
                before.value,
                about=_about(after),
                subject=after.name,
                focus=after.key,
                aliases=save.aliases,
                otherwise=f"{by} changed it from {_told(before, before.value)} to {_told(after, after.value)}, "
                "though it was not touched",
                expected="A field that is not touched keeps its value.",
            )

    async def as_saved(self, law: Law, field: Input, old: Value, save: Save, whole: bool = False) -> None:
        sent = save.held[field.key].value
        if not relations.same_value(field.value, sent) and not (
            self._is_wrong(field, sent, old, save)
            and self._is_stored(law, field, sent, old)
            and not (self._was_split(field, sent) or self._went_to_another_field(field, sent))
            and not (self._gave_way_to_another_tab(field, save) or _is_about_an_empty_text(field, save))
            and not has_handed_on(self._stepper.page, field, "".join(sent))
        ):
            return
        await self._notebook.expect(
            law,
            relations.same_value,
            self.seen(field),
            sent,
            about="edit" if whole else _about(field),
            subject=field.name,
            focus="" if whole else field.key,
            aliases=save.aliases,
            otherwise=_difference(field, sent) + "; no other change was kept either" * whole,
            observed=f"The form held {quoted(sent, 300)} and the app accepted it. "
            f"After a fresh load it holds {quoted(field.value, 300)}.",
            expected="Each field reads back as it was saved.",
        )

    def _is_wrong(self, field: Input, sent: Value, old: Value, save: Save) -> bool:
        if self._stands_for_no_change(field):
            return False
        if is_loss(field, field.value, sent, old):
            return True
        # Others write to a page of settings too, so any text may stand there.
        is_ours = self._notebook.things.create is not None
        return is_ours and (is_reset(field, sent, old) or is_misplaced(field, sent, save.held.values()))

    def _stands_for_no_change(self, field: Input) -> bool:
        """The edit form adds one choice, such as "Unchanged", to those that a new record is offered."""
        create = self._notebook.things.create
        offered = next((each.options for each in (create.fields if create else ()) if each.key == field.key), ())
        is_added = set(field.options) ^ set(offered) == {field.text} and not MARK.search(field.text)
        return field.widget == "select" and 1 < len(offered) < OPTIONS_KEPT and is_added

    def _was_split(self, field: Input, sent: Value) -> bool:
        """A name of several words may be spread over the fields for its parts."""
        first, _, rest = "".join(sent).partition(" ")
        texts = (f.text for f in self._stepper.page.inputs if f.form == field.form and f.type == "text" and f.text)
        holds_the_rest = (f" {rest}".endswith(f" {text}") or text.startswith(rest[:40]) for text in texts)
        return field.text == first and bool(rest) and any(holds_the_rest)

    def _went_to_another_field(self, field: Input, wanted: Value) -> bool:
        """Whoever is among the editors need not be among the readers too."""
        lost, page = set(wanted) - set(field.value), self._stepper.page
        others = (each for each in page.inputs if each.form == field.form and each.multiple and each.key != field.key)
        return field.multiple and bool(lost) and any(lost == set(wanted) & set(each.value) for each in others)

    def _gave_way_to_another_tab(self, field: Input, save: Save) -> bool:
        """A link is to a page, an address or a mailbox, with a tab for each, and the app keeps one."""
        stem = words(field.key).split()[:-1]
        parts = [each for each in self._stepper.page.inputs if stem and words(each.key).split()[:-1] == stem]
        kept = (each for each in parts if each.key in save.held and MARK.search(each.text))
        has_a_rival = any(each.openers != field.openers and each.value == save.held[each.key].value for each in kept)
        return not field.value and len(parts) <= _ALTERNATIVES and has_a_rival

    def _has_its_own_add(self, field: Input) -> bool:
        controls, lines = self._stepper.page.controls, self._stepper.page.lines
        following = lines[lines.index(field.label) + 1 :][:_NEAR] if field.label in lines else ()
        # While its lines are blank, the button is disabled and is no control.
        if any(is_word_for("create", line) and all(c.name != line for c in controls) for line in following):
            return True
        if self._notebook.things.create:
            return False
        after = controls[next((at for at, each in enumerate(controls) if each.ref == field.ref), len(controls)) + 1 :]
        button = next((each for each in after[:_NEAR] if each.role == "button"), None)
        return button is not None and is_word_for("create", button.name) and not says("store", button.name)

    def _is_stored(self, law: Law, field: Input, sent: Value, old: Value) -> bool:
        """A field that is blank before and after may be an order for one save, as a comment or a reason is."""
        adds = begins_with("create", field.key) or self._has_its_own_add(field)
        if adds and field.value == old and (field.options or not old):
            # It is there to add a part, and is as it came for the next one.
            return False
        if field.widget != "tick" and (field.value or old):
            return True
        things, page = self._notebook.things, self._stepper.page
        if things.listing and listings.column_named(things.listing.columns, field.label, field.key) is not None:
            return True
        shown_elsewhere = any(mark in " ".join(page.lines) for mark in MARK.findall(" ".join(sent)))
        if field.widget == "select" and sent:
            # It adds its choice to a list beside it. Each option is a line of the page too.
            offered = sum(sent[0] in each.options for each in page.inputs if each.shown)
            shown_elsewhere |= sum(sent[0] in line for line in page.lines) > offered > 0
        if shown_elsewhere or is_for_one_save(field):
            return False
        # The model of a wizard has only the fields of its first screen.
        made_with = [each.key for each in things.create.fields] if things.create and law != "Create" else [field.key]
        if field.key in (*things.stored, *made_with):
            return True
        if field.widget in ("text", "editor"):
            self._notebook.learn(unkept=tuple(sorted({*things.unkept, field.key})))
        return False

    def seen(self, field: Input) -> Seen:
        return Seen(field.value, Reading(what="field", target=css(field.css), after=len(self._stepper.plan)))


def is_a_stamp(field: Input) -> bool:
    """The app notes in it when the record was last saved."""
    return says("stamp", field.key) and bool(re.search(r"\d[-:./]\d", field.text))


def _may_be_used_up(field: Input) -> bool:
    """A comment that a fresh load has shown is stored like any text. A secret may be shown once."""
    is_a_stored_text = bool(MARK.search(field.text)) and not says("access_setting", field.key, field.label)
    return says("one_time", field.key, field.label) and field.type != "number" and not is_a_stored_text


def _may_be_computed(before: Input, after: Input, is_our_figure: bool) -> bool:
    """What was blank may be filled in by the app, and a number may be worked out or counted up."""
    if not before.value:
        return after.widget != "tick"
    was, now = relations.amount(before.value), relations.amount(after.value)
    if after.widget != "text" or was is None or relations.days(before.text) or MARK.search(before.text):
        return False
    if now is None:
        return bool(after.value)
    return now != 0 and not (is_our_figure and not 0 < now - was <= _COUNTED_UP)


def _about(field: Input) -> str:
    """Boxes that share a name are one field with several choices."""
    return f"field {field.key.partition('=')[0] if field.widget == 'tick' else field.key}"


def _by_tracer(choices: Value) -> set[str]:
    return {"".join(MARK.findall(choice)[:1]) or choice for choice in choices}


def _difference(field: Input, sent: Value) -> str:
    if (field.multiple or len(sent) > 1) and len(sent) != len(field.value):
        return f"saved {counted(len(sent), 'choice')}, got back {len(field.value)}"
    saved, got = _told(field, sent), _told(field, field.value)
    if saved == got and sent and field.text != sent[0] and sent[0].startswith(field.text):
        return f"saved {len(sent[0])} characters, got back the first {len(field.text)}, cut short"
    return f"saved {saved}, got back {got}"


def _told(field: Input, value: Value) -> str:
    return ("ticked" if value else "unticked") if field.widget == "tick" else quoted(value)


def _is_about_an_empty_text(field: Input, save: Save) -> bool:
    """A text's format or language is stored with the text."""
    empty = (
        each for each in save.held.values() if not each.value and (each.widget == "editor" or each.type == "textarea")
    )
    return bool(field.options) and any(field.label == text.label or field.key.startswith(text.key) for text in empty)
