"""Fills in a form, sends it, and tells acceptance from refusal without reading a word."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from swarm.appmodel.recognise import (
    Fields,
    backs_a_widget,
    form_like,
    is_a_change_note,
    is_about_another,
    submit_buttons,
)
from swarm.appmodel.relations import integers
from swarm.appmodel.tracers import Value, shapes_asked_for
from swarm.browser.widgets import Entry
from swarm.lab.notebook import Notebook
from swarm.lab.stepper import NotChecked, Stepper, css
from swarm.lexicon import is_word_for, says
from swarm.records.actions import Action, Fault, Plan
from swarm.records.appmodel import Shape
from swarm.records.content import Input, Message
from swarm.records.steps import Control, Page, Reply, Step
from swarm.records.text import MADE_UP, MARK, one_line, words
from swarm.safety.guard import ACCOUNT, as_directed

_MAX_BUTTONS = _MAX_UNSET = 2
_MAX_UNFOLDERS = 3
_MAX_FOLDS = 6
_SHORTEST_LIMIT = 16
# Some apps show a change at once, and send it only when the offer to undo it has passed.
_UNDO_SECONDS = 7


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
        # A refusal mostly comes as the answer itself, so that it can show what was typed.
        leads_on = any(reply.wrote and 300 <= reply.status < 304 for reply in self.step.replies)
        return not self.refused and (self.gone or self.praised or by_script or leads_on)

    def left_out(self, field: Input) -> bool:
        """The page itself has not sent what was typed into this line."""
        carried = {mark for reply in self.step.replies if reply.wrote for mark in reply.marks}
        typed = MARK.match(field.text) if field.type == field.widget == "text" else None
        return bool(typed and typed[0] not in carried)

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


class Forms:
    def __init__(self, stepper: Stepper, notebook: Notebook) -> None:
        self._stepper, self._notebook = stepper, notebook

    def can_fill(self, field: Input, creates: bool = False) -> bool:
        beside = {each.key: each for each in self._stepper.page.inputs if each.form == field.form}
        # A place to drop files on hides its field.
        is_a_drop = field.widget == "file" and not any(each.shown for each in beside.values())
        is_offered = (field.shown or bool(field.openers) or is_a_drop) and not field.read_only
        is_a_new_password = field.type == "password" and not (field.required or creates)
        # Each try waits for the widget in vain.
        is_stubborn = self._notebook.things.unset.get(field.key, 0) >= _MAX_UNSET and not field.required
        adopts = field.key in self._notebook.things.adopting and not field.required
        is_aside = is_about_another(field, beside) or is_a_change_note(field, beside)
        if is_a_new_password or is_stubborn or adopts or is_aside:
            return False
        return is_offered and not self._stepper.walker.guard.why_not_fill(self._stepper.page, field)

    def within_limit(self, field: Input) -> Input:
        limit = self._notebook.things.limits.get(field.key)
        return field.model_copy(update={"max_length": limit}) if limit else field

    def learn_limits(self, answer: Answer, keys: Iterable[str]) -> set[str]:
        """Returns those of the fields that the app has now named a length for."""
        known = self._notebook.things.limits
        new = {
            key: limit
            for key in keys
            if key not in known and key in answer.held and (limit := answer.limit_of(answer.held[key]))
        }
        self._notebook.learn(limits=known | new)
        return set(new)

    async def fill(self, form: Fields, values: Mapping[str, Value]) -> Fields:
        """Returns the form as it then is."""
        stepper, now, left = self._stepper, form, dict(values)
        for _ in range(_MAX_FOLDS):
            if at_hand := [key for key in now if key in left and not now[key].openers]:
                await self._set([(now[key], left.pop(key)) for key in at_hand])
                now = form_like(stepper.page, form)
            if not (folded := next((now[key] for key in left if key in now and now[key].openers), None)):
                break
            opening = Action(kind="click", target=css(folded.openers[0]), label=f'the part with "{folded.name}"')
            await stepper.do(opening.model_copy(update={"ours": "read"}), Control(ref="", role="tab"))
            now = form_like(stepper.page, form)
            if folded.key in now and now[folded.key].openers == folded.openers:
                left = {key: value for key, value in left.items() if key in now and now[key].openers != folded.openers}
        return form_like(stepper.page, form)

    async def _set(self, entries: list[Entry]) -> None:
        visit, unset = self._stepper.visit, Counter(self._notebook.things.unset)
        action = await visit.fill(entries)
        self._notebook.learn(unset=unset + Counter(field.key for field, _ in entries if field.name in visit.unset))
        await self._stepper.do(action)

    async def save(
        self,
        form: Fields,
        values: Mapping[str, Value],
        fault: Fault | None = None,
        by: str = "",
        more: Callable[[Fields], Mapping[str, Value]] | None = None,
    ) -> Answer:
        """`by` names the button that has saved this form before. `more` gives the values of fields that come late."""
        opened = self._stepper.page
        held = await self.fill(form, values) or form
        late = {key for key, field in held.items() if field.shown and key not in form}
        if more and late and (further := {key: value for key, value in more(held).items() if key in late}):
            form, values = form | held, {**values, **further}
            held = await self.fill(held, further) or held
        return (await self._save(opened, form, held, values, fault, by))._replace(touched=frozenset(values))

    async def _save(
        self, opened: Page, form: Fields, held: Fields, values: Mapping[str, Value], fault: Fault | None, by: str
    ) -> Answer:
        before, filling = self._stepper.page, self._stepper.walker.judge.latest
        if before.modal and not (opened.modal or filling.wrote or len(held) == len(form)):
            raise NotChecked("a dialog came up over its form, and would not close")
        # A page may send a file as soon as it is chosen, and then empty the field.
        held |= {
            key: form[key].model_copy(update={"value": value})
            for key, value in values.items()
            if form[key].widget == "file" and filling.wrote
        }
        await self._notebook.picture_before(held[self._notebook.focus].css if self._notebook.focus in held else "")
        buttons = self._senders(held, opened, by, has_changes=bool(values))
        has_no_button = not (buttons or by or any(field.invalid for field in held.values()))
        # What went out for a file may only have asked whether its name is free.
        has_its_own = any(button.submits and button.form in {f.form for f in held.values()} for button in buttons)
        is_a_drop = all(form[key].widget == "file" for key in values) and not has_its_own
        if values and filling.wrote and (has_no_button or is_a_drop):
            # It saves itself, and the field that was filled last does so when the focus leaves.
            leaving = await self._stepper.do(Action(kind="press", value="Tab", ours="save"))
            step = leaving.model_copy(update={"replies": filling.replies + leaving.replies})
            return await self._answer(held, opened, None, step)
        answer = await self._press_until_it_reacts(held, buttons, fault)
        if answer.refused and not (answer.sent or answer.said):
            # A page that checks as one types has complained before the form was sent.
            said = " ".join(m.text for m in before.messages if m.tone == "bad" and m not in opened.messages)
            answer = answer._replace(said=said, blamed=answer.blamed | _named_in(said, held))
        asks_first = answer.step.page.modal and not (answer.sent or before.modal or answer.step.page.inputs)
        return await self.conclude(answer, before, fault) if asks_first else answer

    def _senders(self, held: Fields, opened: Page, by: str, has_changes: bool) -> list[Control]:
        buttons = submit_buttons(self._stepper.page, held, opened)
        if by and not (buttons := [button for button in buttons if button.name == by] or buttons[:1] * has_changes):
            raise NotChecked(f'"{by}" is not offered')
        if buttons and (reason := self._why_not_press(buttons[0])):
            raise NotChecked(f"{buttons[0].describe()} was left alone: {reason}")
        return [button for button in buttons if not self._why_not_press(button)][:_MAX_BUTTONS]

    async def _press_until_it_reacts(self, held: Fields, buttons: list[Control], fault: Fault | None) -> Answer:
        before = self._stepper.page
        for button in (*buttons, None):
            answer = await self._answer(held, before, button, await self._send(held, button, fault))
            if answer.step.action.via == "keyboard" and not (
                answer.sent or answer.gone or answer.blamed or answer.said
            ):
                # The key may only have gone to a widget that was still open.
                held = form_like(self._stepper.page, held) or held
                answer = await self._answer(held, before, button, await self._send(held, button, fault, by_mouse=True))
            has_reacted = answer.sent or answer.gone or answer.refused or answer.step.page.state != before.state
            if has_reacted or (button and button.submits):
                break
        return answer

    async def conclude(self, answer: Answer, before: Page, fault: Fault | None) -> Answer:
        """A wizard's last screen, or a dialog that asks whether to save, has no field and the button that sends it."""
        stepper, known = self._stepper, {(control.component, control.name) for control in before.controls}
        page = stepper.page
        new = [c for c in page.controls if (c.component, c.name) not in known and not (c.is_field or c.covered)]
        sending = [
            c
            for c in sorted(new, key=lambda c: not c.submits)
            if (c.submits or (c.role == "button" and (says("save", c.name) or says("confirm", c.name))))
            and not (page.fields(c.form) or says("cancel", c.name) or stepper.walker.verdict(c).reason)
        ]
        if not sending or page.url != before.url:
            return answer
        return await self._answer(answer.held, page, sending[0], await self._send(answer.held, sending[0], fault))

    async def unfold(self, form: Fields) -> Plan:
        """Where the markup does not tell what brings more of the form into view, tries. Returns the steps that did."""
        stepper, taken, ref = self._stepper, list[Action](), next(iter(form.values())).form

        def folded() -> int:
            now = form_like(stepper.page, form)
            hidden = (f for f in now.values() if not (f.shown or f.openers or f.read_only or "__" in f.key))
            return sum(not backs_a_widget(field, now) for field in hidden)

        def may_unfold(control: Control) -> bool:
            is_inert = control.tag == "summary" or (
                control.role in ("button", "link") and not control.submits and control.href[-1:] in ("", "#")
            )
            acts = any(says(each, control.name) for each in ("delete", "cancel", "create", "save", "all", "choose"))
            opens_a_menu = any(c.role == "menuitem" and c.name == control.name for c in stepper.page.controls)
            return (
                control.form == ref
                and is_inert
                and not (acts or opens_a_menu)
                and bool(re.search(r"[^\W\d]{3}", control.name))
            )

        url, candidates = (
            stepper.page.url,
            sorted(filter(may_unfold, stepper.page.controls), key=lambda c: (c.tag != "summary", c.tag != "button")),
        )
        for control in candidates[:_MAX_UNFOLDERS]:
            if not (before := folded()) or stepper.page.url != url or stepper.page.modal:
                break
            step = await stepper.press(control, "read")
            # A link beside a field may fill that in.
            if any(now.value != form[key].value for key, now in form_like(step.page, form).items() if key in form):
                stepper.is_stale = True
                break
            taken += [step.action] * (folded() < before)
        return tuple(taken)

    def _why_not_press(self, button: Control) -> str | None:
        walker = self._stepper.walker
        verdict = walker.verdict(button)
        return (
            verdict.reason
            if verdict.reason != ACCOUNT
            else as_directed(verdict, walker.visit.page, button, "save").reason
        )

    async def _send(self, held: Fields, button: Control | None, fault: Fault | None, by_mouse: bool = False) -> Step:
        stepper = self._stepper
        if button and (target := await stepper.visit.locate(button)):
            # By the keyboard, since a picker that is still open may cover it.
            may_be_covered = any(f.text[:1].isdigit() and f.type == "text" for f in held.values())
            action = Action(kind="click", target=target, label=button.describe(), ours="save", fault=fault)
            if may_be_covered and not by_mouse and button.tag in ("button", "input"):
                action = action.model_copy(update={"via": "keyboard"})
            return await stepper.do(action, button)
        line = next(
            (f for f in held.values() if f.widget == "text" and f.type != "textarea" and f.shown and f.value), None
        )
        if not line:
            raise NotChecked("no control was found that sends the form")
        return await stepper.do(
            Action(kind="press", target=css(line.css), label=f'"{line.name}"', value="Enter", ours="save", fault=fault)
        )

    async def _answer(self, held: Fields, before: Page, button: Control | None, step: Step) -> Answer:
        if refusal := next(
            (
                reply.refused
                for reply in step.replies
                if reply.refused and reply.method != "GET" and reply.first_party and not step.action.fault
            ),
            "",
        ):
            raise NotChecked(f"its request was held back: {refusal}")
        if step.failure:
            raise NotChecked(f"{step.action.label} could not be pressed")
        messages = [m for m in step.page.messages if m not in before.messages or (step.loaded and m.tone == "good")]
        messages += _plain_errors(before, step.page)
        step = await self.written(
            step, expected=_is_gone(held, before, step.page) or any(m.tone != "bad" for m in messages)
        )
        page, writes = step.page, [reply for reply in step.replies if reply.wrote]
        messages += [message for message in page.messages if message not in (*before.messages, *messages)]
        gone, failed = _is_gone(held, before, page), any(map(_has_failed, writes))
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
        blamed = frozenset((marked | noted or _named_in(said, held)) & held.keys())
        answer = Answer(held, button.name if button else "", step, bool(writes), refused, gone, praised, blamed, said)
        if refused or praised or not _came_back(held, before, step):
            return answer
        said = " ".join(line for line in page.lines if line not in before.lines and not MARK.match(line))
        return answer._replace(came_back=True, said=said, blamed=frozenset(_named_in(said, held)))

    async def written(self, step: Step, expected: bool) -> Step:
        """The step with the write that followed it, if that came late."""
        stepper = self._stepper
        is_told = bool(set(step.page.messages) - set(stepper.walker.judge.latest.before.messages))
        offers_undo = is_told or any(says("undo", control.name) for control in step.page.controls)
        turns = (
            0
            if step.wrote or step.loaded or step.action.fault
            else 2 * _UNDO_SECONDS
            if expected and offers_undo
            else 1
        )
        for turn in range(turns):
            with stepper.recorded_as(Action(kind="wait", value="0.6")):
                late = await stepper.do(Action(kind="wait", value="0.4", ours=step.action.ours))
            step = step.model_copy(update={"page": late.page, "replies": step.replies + late.replies})
            if late.wrote or (turn and not late.page.messages):
                break
        return step


def _named_in(message: str, form: Fields) -> set[str]:
    def is_named(name: str) -> bool:
        return len(name) > 1 and bool(re.search(rf"\b{re.escape(name)}\b", words(message)))

    echoed = {key for key, field in form.items() if any(mark in message.lower() for mark in MARK.findall(field.text))}
    keyed = {key for key in form if re.search(rf"(?<![\w-]){re.escape(key)}\W?:", message)}
    return echoed | keyed or {
        key for key, field in form.items() if is_named(words(field.label)) or is_named(words(key))
    }


def _plain_errors(before: Page, page: Page) -> list[Message]:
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
    return typed and is_its_answer and step.page.state == before.state


def _has_failed(write: Reply) -> bool:
    return write.status >= 400 or bool(write.complaint) or bool(write.error and "ABORTED" not in write.error)


def _is_gone(held: Fields, before: Page, page: Page) -> bool:
    now = form_like(page, held)
    typed = [key for key, field in held.items() if field.widget == "text" and MADE_UP.search(field.text)]
    is_cleared = bool(typed) and not any(key in now and now[key].shown and now[key].value for key in typed)
    is_closed = not any(field.shown for field in now.values())
    return is_closed or is_cleared or (page.url != before.url and not any(field.invalid for field in now.values()))
