"""What an app may still ask for once a form's button has been pressed."""

from swarm.lab.answers import Answer
from swarm.lexicon import begins_with, says
from swarm.records.content import Input
from swarm.records.steps import Control, Page


def button_that_confirms(answer: Answer) -> Control | None:
    """The answer is a page that repeats what was typed, with one button to store it and one to go back."""
    page, loaded = answer.step.page, answer.step.loaded
    repeats_it = any(mark in line.lower() for mark in answer.carried for line in page.lines)
    if not (loaded and loaded.method == "POST" and repeats_it) or answer.refused or answer.praised:
        return None
    for button in (c for c in page.controls if c.submits and not (c.in_chrome or says("back_out", c.name))):
        stores = any(says(concept, button.name) for concept in ("confirm", "save"))
        offers_a_way_back = any(c.form == button.form and says("back_out", c.name) for c in page.controls)
        if stores and offers_a_way_back and not any(field.is_text for field in page.fields(button.form)):
            return button
    return None


def note_asked_for(before: Page, page: Page) -> Input | None:
    """The press has brought up one blank line, for a word about this change."""
    known = shown_fields(before)
    lines = [field for field in page.inputs if field.shown and field.key not in known]
    is_a_note = len(lines) == 1 and any(says(each, lines[0].key, lines[0].label) for each in ("change_note", "reason"))
    return lines[0] if is_a_note and not lines[0].value else None


def new_buttons(before: Page, page: Page) -> list[Control]:
    known = {(control.component, control.name) for control in before.controls}
    return [c for c in page.controls if (c.component, c.name) not in known and not (c.is_field or c.covered)]


def offers_to_save_now(before: Page, answer: Answer) -> bool:
    """The press has only unlocked the form, or brought up a panel with the same button once more."""
    names = (button.name for button in new_buttons(before, answer.step.page))
    return any(name == answer.button != "" or begins_with("store", name) for name in names)


def shown_fields(page: Page) -> set[str]:
    return {field.key for field in page.inputs if field.shown}
