"""Fills in a form and sends it."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping

from swarm.appmodel.recognise import (
    Fields,
    form_like,
    holds_no_value,
    leads_to_the_next_screen,
    submit_buttons,
)
from swarm.appmodel.tracers import Value
from swarm.browser.widgets import Entry
from swarm.lab.answers import Answer, answer_to, is_gone, plain_errors, with_early_complaints
from swarm.lab.late_writes import with_its_late_write
from swarm.lab.notebook import Notebook
from swarm.lab.second_press import button_that_confirms, new_buttons, note_asked_for, offers_to_save_now, shown_fields
from swarm.lab.stepper import NotChecked, Stepper, css
from swarm.lexicon import is_word_for, says
from swarm.records.actions import Action, Fault
from swarm.records.content import Input
from swarm.records.steps import Control, Page, Step
from swarm.records.urls import route_of
from swarm.safety.guard import ACCOUNT, as_directed
from swarm.safety.mailing import sends_a_mail

_MAX_BUTTONS = _MAX_UNSET = 2
_LONGEST_CHAIN = 3
_MAX_FOLDS = 6
_NOTE = "A test edit"


class NotSent(NotChecked):
    pass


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
        is_stubborn = self._notebook.things.unset.get(self._place_of(field), 0) >= _MAX_UNSET and not field.required
        adopts = field.key in self._notebook.things.adopting and not field.required
        if is_a_new_password or is_stubborn or adopts or holds_no_value(field, beside):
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
            # Once its part is open, a field may turn out to be the hidden store of a widget.
            left = {k: v for k, v in left.items() if not (k in now and k in form and _stays_hidden(form[k], now[k]))}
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
        unset.update(self._place_of(field) for field, _ in entries if field.name in visit.unset)
        self._notebook.learn(unset=unset)
        await self._stepper.do(action)

    def _place_of(self, field: Input) -> str:
        """What an edit form has locked, the create form may still insist on."""
        return f"{route_of(self._stepper.page.url)} {field.key}"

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
        chosen: dict[str, Value] = {}
        for _ in range(_LONGEST_CHAIN):
            if not (following := self._dependent_choices(form, held, values)):
                break
            chosen |= following
            form, held = form | {key: held[key] for key in following}, await self.fill(held, following) or held
        values = {**values, **chosen}
        if values and self._awaits_the_last_field(held, opened):
            await self._stepper.do(Action(kind="press", value="Tab", ours="save"))
        return (await self._save(opened, form, held, values, fault, by))._replace(touched=frozenset(values))

    def _awaits_the_last_field(self, held: Fields, opened: Page) -> bool:
        """A field may hand its text to the form only when the focus leaves, and the button is disabled until then."""
        page = self._stepper.page
        if not page.has_a_disabled_button or self._stepper.latest.wrote:
            return False
        return not any(each.submits or says("save", each.name) for each in submit_buttons(page, held, opened))

    def _dependent_choices(self, form: Fields, held: Fields, values: Mapping[str, Value]) -> dict[str, Value]:
        """A list gets its options, or loses its choice, once another has been chosen: a country's cities, say."""
        needed = self._notebook.things.needed
        return {
            key: field.options[:1]
            for key, field in held.items()
            if field.widget == "select" and field.options and not field.value and self.can_fill(field)
            if key in form and field.options != form[key].options
            if field.required or key in needed or values.get(key, form[key].value)
        }

    async def _save(
        self, opened: Page, form: Fields, held: Fields, values: Mapping[str, Value], fault: Fault | None, by: str
    ) -> Answer:
        before, filling = self._stepper.page, self._stepper.latest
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
        answer = with_early_complaints(await self._press_until_it_reacts(held, buttons, fault), opened, before)
        if not answer.sent and (note := note_asked_for(before, answer.step.page)):
            return await self._send_with_a_note(answer, note, fault)
        if is_word_for("preview", answer.button) and (confirmed := await self._send_after_preview(answer, fault)):
            return confirmed
        if (button := button_that_confirms(answer)) and not self._why_not_press(button):
            return await self._send_again(answer, {}, button, fault)
        asks_first = answer.step.page.modal and not (before.modal or answer.step.page.inputs)
        asks_again = not answer.blamed and offers_to_save_now(before, answer)
        return await self.conclude(answer, before, fault) if (asks_first or asks_again) and not answer.sent else answer

    async def _send_after_preview(self, answer: Answer, fault: Fault | None) -> Answer | None:
        """Some forms offer the button that saves only below a preview. What they store can seldom be put back."""
        page, create = self._stepper.page, self._notebook.things.create
        if not create or create.may_be_a_setting:
            return None
        form = form_like(page, answer.held)
        buttons = (c for c in (submit_buttons(page, form) if form else ()) if not says("preview", c.name))
        button = next((c for c in buttons if c.submits and not self._why_not_press(c)), None)
        return await self._send_again(answer, form, button, fault) if button else None

    async def _send_with_a_note(self, answer: Answer, note: Input, fault: Fault | None) -> Answer:
        await self._set([(note, (_NOTE,))])
        page = self._stepper.page
        button = next((c for c in submit_buttons(page, {note.key: note}) if not self._why_not_press(c)), None)
        return await self._send_again(answer, {}, button, fault) if button else answer

    async def _send_again(self, first: Answer, form: Fields, button: Control, fault: Fault | None) -> Answer:
        """The form is still known by the button that was pressed first."""
        page = self._stepper.page
        sent = await self._answer(first.held, page, button, await self._send(form, button, fault))
        return sent._replace(button=first.button)

    def _senders(self, held: Fields, opened: Page, by: str, has_changes: bool) -> list[Control]:
        buttons = submit_buttons(self._stepper.page, held, opened) or _under_a_cover(self._stepper.page, held, opened)
        buttons.sort(key=lambda button: sends_a_mail(self._stepper.page, button))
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
            after = answer.step.page
            asks_more = after.modal != before.modal or shown_fields(after) != shown_fields(before)
            has_reacted = answer.sent or answer.gone or answer.blamed or answer.said or asks_more
            has_reacted = has_reacted or offers_to_save_now(before, answer)
            if has_reacted or (button and button.submits):
                break
        return answer

    async def conclude(self, answer: Answer, before: Page, fault: Fault | None) -> Answer:
        """A wizard's last screen, or a dialog that asks whether to save, has no field and the button that sends it."""
        stepper, page, filled = self._stepper, self._stepper.page, {control.ref for control in before.controls}
        sending = [
            c
            for c in sorted(new_buttons(before, page), key=lambda c: (c.name != answer.button, not c.submits))
            if (c.submits or (c.role == "button" and (says("save", c.name) or says("confirm", c.name))))
            and not (says("cancel", c.name) or stepper.walker.verdict(c).reason)
            # One with fields is a further screen, unless they are the same fields.
            and all(field.ref in filled for field in page.fields(c.form))
        ]
        if not sending or page.url != before.url:
            return answer
        return await self._answer(answer.held, page, sending[0], await self._send(answer.held, sending[0], fault))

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
            may_be_covered = button.covered or any(f.text[:1].isdigit() and f.type == "text" for f in held.values())
            action = Action(kind="click", target=target, label=button.describe(), ours="save", fault=fault)
            if may_be_covered and not by_mouse and button.tag in ("button", "input"):
                action = action.model_copy(update={"via": "keyboard"})
            return await stepper.do(action, button)
        line = next(
            (f for f in held.values() if f.widget == "text" and f.type != "textarea" and f.shown and f.value), None
        )
        if not line:
            raise NotSent("no control was found that sends the form")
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
            raise NotSent(f"{step.action.label} could not be pressed")
        messages = [m for m in step.page.messages if m not in before.messages or (step.loaded and m.tone == "good")]
        messages += plain_errors(before, step.page)
        seems_stored = is_gone(held, before, step.page) or any(m.tone != "bad" for m in messages)
        step = await with_its_late_write(
            self._stepper, step, expected=seems_stored and not (button and leads_to_the_next_screen(button.name))
        )
        return answer_to(held, before, button.name if button else "", step, messages)


def _stays_hidden(folded: Input, now: Input) -> bool:
    return bool(folded.openers) and not (now.openers or now.shown or now.widget == "file")


def _under_a_cover(page: Page, form: Fields, opened: Page) -> list[Control]:
    """A widget that has stayed open may lay an unseen cover over the buttons, which a key still reaches."""
    covered = {control.ref: control for control in page.controls if control.covered and not page.modal}
    return [covered[button.ref] for button in submit_buttons(opened, form) if button.ref in covered]
