"""Answers the question that an app asks before it deletes a record of ours."""

import re
from collections.abc import Iterable
from urllib.parse import urlsplit

from swarm.appmodel.listings import list_like
from swarm.appmodel.recognise import is_search
from swarm.browser.widgets import Entry
from swarm.lab.late_writes import with_its_late_write
from swarm.lab.lists import Lists
from swarm.lab.notebook import Notebook
from swarm.lab.stepper import NotChecked, Stepper
from swarm.lexicon import is_word_for, says
from swarm.records.content import Input
from swarm.records.steps import Control, Page, Step

_SET_OFF = re.compile(r"""["'“„«「‘]\s?(\w+)\s?["'”“»」’]|(\w+)""")
_ASSENTS = ("delete", "confirm", "yes")


class Confirming:
    def __init__(self, stepper: Stepper, notebook: Notebook, lists: Lists) -> None:
        self._stepper, self._notebook, self._lists = stepper, notebook, lists

    async def answer(self, marks: list[str], others: Iterable[str] = (), name: str = "") -> Step:
        """If the last step brought one up. `others` name rows that it must not be about, and `name` the record."""
        step = self._stepper.latest
        # A POST may only bring up the page that asks.
        is_answered_by_a_page = step.loaded and step.loaded.method == "POST" and not self._is_list_shown()
        is_answered_by_a_page = is_answered_by_a_page or (step.wrote and _asks_by_its_address(step))
        is_answered_by_a_page = is_answered_by_a_page or self._has_asked_in_place_of_the_list(step, marks)
        # What a script has posted may only have fetched the words of its question.
        has_a_new_dialog = step.page.modal and not (step.before.modal or step.loaded)
        if (step.wrote or step.dialogs) and not (is_answered_by_a_page or has_a_new_dialog):
            return step
        if not (step.loaded or step.page.modal):
            # On a busy machine, the question comes after the page has gone still.
            await self._stepper.until(lambda now: self._answers(step.model_copy(update={"page": now}), marks), 3)
            step = step.model_copy(update={"page": self._stepper.page})
        page, asked = step.page, _question_in(step)
        if asked and not any(mark in asked.lower() for mark in marks) and any(name in asked for name in others):
            raise NotChecked("the app asked to delete another record")
        is_about_ours = not is_answered_by_a_page or any(mark in " ".join(page.content).lower() for mark in marks)
        if is_about_ours and (assurances := _assurances(step, name)):
            for field, value in assurances:
                page = (await self._stepper.set_field(field, value, "delete")).page
            step = step.model_copy(update={"page": page})
        answers = self._answers(step, marks) if is_about_ours else []
        best = max(answers, key=lambda c: _assent(page, c), default=None)
        # After a bare "Delete", all that a question about the selection can mean is the selection.
        means_the_ticked = says("ticked", asked) and step.control and is_word_for("delete", step.control.name)
        # "Delete it and all its answers" is about ours, if the question names that and has no other yes.
        means_ours = any(mark in asked.lower() for mark in marks) and sum(_assent(page, c) >= 1 for c in answers) == 1
        if best and _assent(page, best) >= 1 and (means_the_ticked or means_ours or not says("all", best.name)):
            asking, step = step, await self._stepper.press(best, "delete")
            if asking.wrote and not (step.wrote or asking.loaded or says("delete", best.name)):
                # The dialog only said that it was done.
                return asking
            if step.page.modal and not (page.modal or step.wrote):
                return await self.answer(marks, others, name)
        elif is_answered_by_a_page and is_about_ours:
            raise NotChecked("the app did not go on to delete it")
        return await with_its_late_write(self._stepper, step, expected=True)

    async def assure_beforehand(self, delete: Control) -> None:
        """A form may hold no more than a box that says "Delete this", and the button."""
        fields = [f for f in self._stepper.page.inputs if delete.submits and f.form == delete.form and f.shown]
        if len(fields) == 1 and (box := fields[0]).widget == "tick" and not box.value:
            is_an_assurance = box.required or is_word_for("delete", box.key) or says("confirm", box.key, box.label)
            if is_an_assurance:
                await self._stepper.set_field(box, ("on",), "delete")

    def _has_asked_in_place_of_the_list(self, step: Step, marks: list[str]) -> bool:
        """A script has posted the selection, and drawn the answer where the rows stood."""
        page, model = step.page, self._notebook.things.listing
        if not (step.wrote and model and model.columns) or step.loaded or page.modal or page.url != step.url_before:
            return False
        has_gone = list_like(step.before, model) and not any(each.headers == model.columns for each in page.listings)
        told = [message.text for message in page.messages] + [*page.notices]
        return bool(has_gone) and any(marks[0] in line.lower() and line not in " ".join(told) for line in page.content)

    def _answers(self, step: Step, marks: list[str]) -> list[Control]:
        page, known = step.page, {(c.ref, c.name) for c in step.before.controls if not c.covered}
        in_rows = {ref for listing in page.listings for ref in listing.controls if listing.is_table}
        # A list that has come back anew offers its own deletes, which are no answer to anything.
        may_ask = not self._is_list_shown() or (not step.loaded and page.url == step.url_before)
        may_ask |= _asks_by_its_address(step)
        return [
            c
            for c in page.controls
            if not (c.is_field or c.covered or c.in_chrome or (c.ref, c.name) in known)
            and (c.ref not in in_rows or (not step.loaded and any(mark in c.row for mark in marks)))
            and (c.in_dialog or may_ask)
        ]

    def _is_list_shown(self) -> bool:
        return bool(self._notebook.things.listing and self._lists.shown.is_table and self._lists.shown.rows)


def _assurances(step: Step, name: str) -> list[Entry]:
    """A box that says "I am sure", or a line in which something must be repeated."""
    page, known = step.page, {field.ref for field in step.before.inputs if field.shown}
    if not (page.modal or _asks_by_its_address(step)):
        return []
    blank = [f for f in page.inputs if f.shown and not (f.ref in known or f.value or f.in_chrome or is_search(page, f))]
    ticks = [f for f in blank if f.widget == "tick" and (f.required or says("confirm", f.key, f.label))]
    lines = [f for f in blank if f.widget == f.type == "text"]
    typed = [(line, (text,)) for line in lines if not lines[1:] and (text := _text_to_repeat(step, line, name))]
    return [*((box, ("on",)) for box in ticks[:2]), *typed]


def _text_to_repeat(step: Step, line: Input, name: str) -> str:
    """The record's name, or a word of assent that is set off by capitals or quotes."""
    if name and name in f"{line.label} {line.note} {line.placeholder}":
        return name
    # A button or a heading may be all capitals.
    sentences = (each for each in step.page.lines if not (each in step.before.lines or each.isupper()))
    found = _SET_OFF.findall(" ".join([line.label, *sentences]))
    words = (quoted or capitals for quoted, capitals in found if quoted or capitals.isupper())
    assents = (word for word in words if any(is_word_for(each, word) for each in _ASSENTS))
    return next(assents, "") or name * (name in " ".join(step.page.lines))


def _asks_by_its_address(step: Step) -> bool:
    return bool(step.loaded) and step.page.url != step.url_before and says("delete", urlsplit(step.page.url).path)


def _question_in(step: Step) -> str:
    in_dialog = " ".join(c.row for c in step.page.controls if c.in_dialog and not c.covered) if step.page.modal else ""
    return in_dialog or " ".join(step.page.lines[:12]) * bool(step.loaded)


def _assent(page: Page, control: Control) -> float:
    if says("cancel", control.name) and not says("delete", control.name):
        return 0
    signs = (
        (2, says("delete", control.name)),
        (2, says("confirm", control.name)),
        (1, "danger" in control.hints.lower()),
        (1, control.submits and not page.fields(control.form)),
        (0.6, "primary" in control.hints.lower()),
        (0.5, control.in_dialog),
    )
    return sum(weight for weight, holds in signs if holds)
