"""Tells a form's acceptance from its refusal without reading a word."""

import re
from typing import NamedTuple

from swarm.appmodel.recognise import Fields, form_like
from swarm.appmodel.relations import integers
from swarm.appmodel.tracers import shapes_asked_for
from swarm.lexicon import is_word_for, says
from swarm.records.appmodel import Shape
from swarm.records.content import Input, Message
from swarm.records.steps import Page, Reply, Step
from swarm.records.text import MADE_UP, MARK, one_line, words

_SHORTEST_LIMIT, _WORDS_OF_A_VERDICT = 16, 6


class Answer(NamedTuple):
    """What came of sending a form."""

    # The fields as they were when it was sent.
    held: Fields
    button: str
    step: Step
    sent: bool
    refused: bool
    # It no longer shows what was typed, or the page has moved on.
    gone: bool
    # A message in the colours of success came up.
    praised: bool
    blamed: frozenset[str]
    said: str
    # The answer to the request is the same form with what was typed, and nothing that looks like a message.
    came_back: bool = False
    # The fields that were worked, whether or not they were seen to take their value.
    touched: frozenset[str] = frozenset()

    @property
    def accepted(self) -> bool:
        by_script = any(reply.wrote and reply.by_script for reply in self.step.replies)
        return not self.refused and (self.gone or self.praised or by_script or self.leads_on)

    @property
    def seems_done(self) -> bool:
        """A person would take it for stored. "Permission denied" need not be marked up as a complaint."""
        brief = (line for line in self.step.page.content if 1 < len(line.split()) <= _WORDS_OF_A_VERDICT)
        is_silent = not (self.said or any(says("trouble", line) for line in brief))
        return self.accepted and (self.praised or bool(self.carried and self.gone and is_silent))

    @property
    def leads_on(self) -> bool:
        """A refusal mostly comes as the answer itself, so that it can show what was typed."""
        return any(reply.wrote and 300 <= reply.status < 304 for reply in self.step.replies)

    @property
    def is_mute(self) -> bool:
        return not (self.sent or self.blamed or self.said)

    @property
    def crashed(self) -> bool:
        return any(reply.wrote and reply.status >= 500 for reply in self.step.replies)

    @property
    def carried(self) -> set[str]:
        """The tracers that went out with its writes."""
        return {mark for reply in self.step.replies if reply.wrote for mark in reply.marks}

    def left_out(self, field: Input) -> bool:
        """The page itself has not sent what was typed into this line."""
        typed = MARK.match(field.text) if field.type == field.widget == "text" else None
        return bool(typed and typed[0] not in self.carried)

    def asks_of(self, field: Input) -> list[Shape]:
        """What the app's complaint says that the field wants."""
        now = next((each for each in self.step.page.inputs if each.key == field.key), field)
        takes_anything = field.widget == "text" and field.type in ("text", "textarea")
        return shapes_asked_for(f"{now.note} {self.said * (len(self.blamed) == 1)}") if takes_anything else []

    def limit_of(self, field: Input) -> int:
        """The length that the app's complaint seems to allow the field, in any language. 0 if it names none."""
        now = next((each for each in self.step.page.inputs if each.key == field.key), field)
        for said in (now.note, self.said):
            if lengths := [n for n in integers(said) if _SHORTEST_LIMIT <= n < len(field.text)]:
                return min(lengths)
        return 0

    @property
    def reason(self) -> str:
        """Why it was refused."""
        failed = next((reply.status for reply in self.step.replies if reply.wrote and reply.status >= 400), 0)
        return one_line(self.said, 200) or (f"it answered {failed}" if failed else "it gave no reason")

    @property
    def look(self) -> str:
        """Equal for two answers that tell a person the same."""
        said = re.sub(rf"{MADE_UP.pattern}.*|\d+|[\"“„«‘].*", "", self.said)[:40]
        # A form whose only change was lost seems to have been cleared.
        return said or str(self.gone and self.step.page.url != self.step.url_before)


def answer_to(held: Fields, before: Page, button: str, step: Step, messages: list[Message]) -> Answer:
    """`messages` are those that came up at once. A toast may be gone by the time of a late write."""
    page, writes = step.page, _writes_that_count(step)
    messages = [*messages, *(each for each in page.messages if each not in (*before.messages, *messages))]
    gone, failed = is_gone(held, before, page), any(map(_has_failed, writes))
    now = {} if gone and not failed and not any(m.tone == "bad" for m in messages) else form_like(page, held)
    said = " ".join(dict.fromkeys([*(m.text for m in messages), *(reply.complaint for reply in writes)])).strip()
    # A form that comes back blank for the next record marks its required fields.
    marked = {key for key, field in now.items() if field.invalid and not (gone and not field.value and not said)}
    praised = any(message.tone == "good" for message in messages)
    # Where the form comes back as the answer itself, a green box may be a part of its page.
    is_back = bool(now and step.loaded and step.loaded.method == "POST")
    refused = failed or bool(marked) or (any(m.tone == "bad" for m in messages) and (is_back or not praised))
    # A form that is blank again once its record is made may complain of that.
    refused &= failed or not (gone and any(reply.status == 201 for reply in writes))
    # The words around a field are read only while it is in view.
    comparable = {key for key in now.keys() & held.keys() if held[key].shown}
    noted = {key for key in comparable if len(now[key].note) > len(held[key].note) + 8}
    # A menu or a dialog that has opened over the form only hides it.
    refused |= not (writes or praised or (gone and (before.modal or not page.modal or page.inputs)))
    blamed = frozenset((marked | noted or named_in(said, held)) & held.keys())
    answer = Answer(held, button, step, bool(writes), refused, gone, praised, blamed, said)
    if refused or praised or not _came_back(held, before, step):
        return answer
    said = " ".join(line for line in page.lines if line not in before.lines and not MARK.match(line))
    return answer._replace(came_back=True, said=said, blamed=frozenset(named_in(said, held)))


def _writes_that_count(step: Step) -> list[Reply]:
    """Beside the save, a page may ask whether a name is free, and be told no since the save has just taken it."""
    writes = [reply for reply in step.replies if reply.wrote]
    stored = [set(reply.marks) for reply in writes if not _has_failed(reply)]
    return [each for each in writes if not (each.marks and any(set(each.marks) < marks for marks in stored))]


def with_early_complaints(answer: Answer, opened: Page, filled: Page) -> Answer:
    """A page that checks as one types has complained before the form was sent, and has nothing new to say after."""
    early = [each for each in filled.messages if each.tone == "bad" and each not in opened.messages]
    still_stands = not answer.gone and any(each in answer.step.page.messages for each in early)
    if answer.said or not (still_stands or (answer.refused and not answer.sent)):
        return answer
    said = " ".join(each.text for each in early)
    return answer._replace(refused=True, said=said, blamed=answer.blamed | named_in(said, answer.held))


def named_in(message: str, form: Fields) -> set[str]:
    def is_named(name: str) -> bool:
        return len(name) > 1 and bool(re.search(rf"\b{re.escape(name)}\b", words(message)))

    echoed = {key for key, field in form.items() if any(mark in message.lower() for mark in MARK.findall(field.text))}
    keyed = {key for key in form if re.search(rf"(?<![\w-]){re.escape(key)}\W?:", message)}
    return echoed | keyed or {
        key for key, field in form.items() if is_named(words(field.label)) or is_named(words(key))
    }


def plain_errors(before: Page, page: Page) -> list[Message]:
    """A new line such as "Error: no such supplier" is a complaint, however it is marked up."""
    in_rows = " ".join(row.text for listing in page.listings for row in listing.rows)
    heads = ((line, re.split("[:：!]", line)[0]) for line in page.lines if line not in before.lines)
    return [
        Message(text=line, tone="bad")
        for line, head in heads
        if head != line and is_word_for("trouble", head) and line not in in_rows
    ]


def _came_back(held: Fields, before: Page, step: Step) -> bool:
    typed = any(MARK.search(field.text) for field in form_like(step.page, held).values())
    is_its_answer = step.loaded is not None and step.loaded.method == "POST"
    is_stored = _can_delete(step.page) and not _can_delete(before)
    return typed and is_its_answer and step.page.state == before.state and not is_stored


def _can_delete(page: Page) -> bool:
    return any(is_word_for("delete", control.name) for control in page.controls)


def was_objected_to(step: Step) -> bool:
    """For an act that has no form."""
    complains = any(message.tone == "bad" and message not in step.before.messages for message in step.page.messages)
    return complains or any(_has_failed(reply) for reply in step.replies if reply.wrote)


def was_carried_out(step: Step) -> bool:
    """For a delete, which some apps send by GET."""
    return bool(step.wrote or step.loaded) and step.page.status < 400 and not was_objected_to(step)


def _has_failed(write: Reply) -> bool:
    return write.status >= 400 or bool(write.complaint) or bool(write.error and "ABORTED" not in write.error)


def is_gone(held: Fields, before: Page, page: Page) -> bool:
    now = form_like(page, held)
    typed = [key for key, field in held.items() if field.widget == "text" and MADE_UP.search(field.text)]
    is_cleared = bool(typed) and not any(key in now and now[key].shown and now[key].value for key in typed)
    is_closed = not any(field.shown for field in now.values())
    return is_closed or is_cleared or (page.url != before.url and not any(field.invalid for field in now.values()))
