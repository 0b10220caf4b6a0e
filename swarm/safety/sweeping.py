"""Controls that act on all records at once, however harmless the act is for one."""

import re

from swarm.lexicon import begins_with, is_word_for, says
from swarm.records.steps import Control, Page
from swarm.records.urls import record_in

QUESTION = re.compile(r"[^.!?。？؟]+[?？؟]")
# A longer label is a sentence or a title, which may mention deleting without doing it.
WORDS_OF_A_COMMAND = 8


def acts_on_all(page: Page, control: Control, in_row: bool) -> bool:
    is_said = not in_row and (_says_all(control) or _agrees_to_an_act_on_all(page, control))
    return is_said or _marks_a_whole_list(page, control)


def _says_all(control: Control) -> bool:
    """As "Mark all as read" does. A bare "All" is a tab."""
    only_shows = any(says(concept, control.name) for concept in ("view", "choose", "view_part", "takes_a_copy"))
    is_a_command = not is_word_for("all", control.name) and len(control.name.split()) <= WORDS_OF_A_COMMAND
    return says("all", control.name) and is_a_command and not only_shows


def _marks_a_whole_list(page: Page, control: Control) -> bool:
    """As "Mark as read" does in the bar above a list of which no row is ticked."""
    is_in_the_bar = control.row in ("", control.name) and not (control.in_dialog or control.submits)
    if not (is_in_the_bar and begins_with("sets_a_state", control.name)) or record_in(page.url):
        return False
    rows = [row for listing in page.listings for row in listing.rows]
    has_an_object = any(row.checked for row in rows) or any(field.is_text for field in page.fields(control.form))
    return bool(rows) and not has_an_object


def _agrees_to_an_act_on_all(page: Page, control: Control) -> bool:
    """Its form has no field, and the page asks: "Write to all 120 members?"."""
    form = page.form(control.form) if control.submits else None
    if not form or form.method != "POST" or control.in_chrome or page.fields(form.ref):
        return False
    questions = (question for line in page.lines for question in QUESTION.findall(line))
    return any(says("all", question) for question in questions)
