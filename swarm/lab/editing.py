"""Saves changes to a record, reads it back after a fresh load, and compares every field."""

import random
import re
from collections import defaultdict
from collections.abc import Callable, Mapping

from swarm.appmodel import listings, recognise, relations
from swarm.appmodel.recognise import Fields, forms_on
from swarm.appmodel.routes import query_of
from swarm.appmodel.tracers import Kind, Tracers, Value, in_order_of_time, is_demanding, shapes_for, shortened
from swarm.lab.answers import Answer
from swarm.lab.field_checks import FieldChecks, Save, is_a_stamp
from swarm.lab.forms import Forms
from swarm.lab.notebook import Notebook
from swarm.lab.reaching import NoEditForm, Reaching
from swarm.lab.stepper import ENTER, Disturbed, NotChecked, Stepper, typing
from swarm.lexicon import is_word_for, says
from swarm.records.actions import Action
from swarm.records.appmodel import FormModel, Law, Shape
from swarm.records.content import Input
from swarm.records.experiments import OwnRecord
from swarm.records.text import MARK, new_mark, words
from swarm.records.urls import route_of

_MAX_TRIES, _MAX_PROBES, _MANY_FIELDS = 6, 2, 8
_SECOND_READ_SECONDS = "1"
_CHOICES = ("select", "radio", "tick", "combobox")


class Editing:
    def __init__(
        self, stepper: Stepper, notebook: Notebook, forms: Forms, reaching: Reaching, rng: random.Random
    ) -> None:
        self._stepper, self._notebook, self._forms, self._reaching = stepper, notebook, forms, reaching
        self._tracers, self.fields = Tracers(rng), FieldChecks(stepper, notebook)

    @property
    def model(self) -> FormModel:
        assert self._notebook.things.edit
        return self._notebook.things.edit

    def shape_of(self, field: Input) -> Shape:
        create = self._notebook.things.create
        made_with = create.shapes.get(field.key) if create else None
        # What the app itself has put there says more than the guesses that were made at a blank field.
        if made_with == "untouched" and field.value:
            made_with = None
        elif made_with == "integer" and re.fullmatch(r"\d+[.,]\d\d", field.text):
            made_with = "decimal"
        known = self.model.shapes.get(field.key) or made_with
        fits = field.widget == "text" or (known != "choice") == (field.widget == "editor")
        return known if known and fits else shapes_for(field)[0]

    def values(self, record: OwnRecord, form: Fields, kind: Kind, wanted: Callable[[Input], bool]) -> dict[str, Value]:
        dated = in_order_of_time(form.values(), {key: self.shape_of(field) for key, field in form.items()})
        values, needed = dict[str, Value](), self._notebook.things.needed
        for key, field in form.items():
            is_name = bool(record.marks) and key == self._name_key(record, form)
            one_time = says("one_time", key, field.label) and not (field.widget in ("text", "editor") and field.value)
            one_time |= field.widget in ("radio", "select") and is_word_for("operation", key)
            left = (
                one_time
                or key in self._notebook.things.locking
                or says("language", key, field.label)
                or is_a_stamp(field)
                or field.widget == "file"
                or field.type == "password"
                or (kind == "empty" and (is_name or key in needed or _may_be_a_default(record, field)))
            )
            if wanted(field) and self._forms.can_fill(field) and not left:
                value = self._tracers.value(
                    self._forms.within_limit(field),
                    self.shape_of(field),
                    kind,
                    record.marks[0] if is_name else "",
                    dated.index(key) if key in dated else 0,
                )
                values |= {} if value is None else {key: value}
        return values

    async def change(
        self, record: OwnRecord, kind: Kind = "plain", wanted: Callable[[Input], bool] = lambda _: True
    ) -> Fields:
        """Gives the wanted fields other values in one save. One that is refused gets a plainer value, and then none."""
        left_out, short, plain = set[str](), set[str](), set[str]()
        refused = defaultdict[str, list[Shape]](list)
        why, was_mute = "it has no such field to change", False
        for _ in range(_MAX_TRIES):
            form = await self._reaching.form(record)
            values, gentler = self.values(record, form, kind, wanted), self.values(record, form, "plain", wanted)
            values |= {key: shortened(values[key]) for key in short & values.keys()}
            values |= {key: gentler[key] for key in plain & gentler.keys()}
            if not (values := {key: value for key, value in values.items() if key not in left_out}):
                break
            # An edit form may insist on more than the create form did.
            lacking = self.values(record, form, "plain", lambda field: field.required and not field.value)
            answer = await self._forms.save(form, (lacking if record.marks else {}) | values, by=self.model.submit)
            if not answer.refused or await self._was_stored(record, form, answer):
                return await self.read_back(record, form, answer._replace(refused=False))
            self._stepper.is_stale, why = True, _refusal(answer)
            if answer.is_mute and (len(values) == 1 or was_mute):
                break
            was_mute, blamed = answer.is_mute, values.keys() & answer.blamed
            # A field that is tried alone is to blame, and is worth more tries.
            blamed, tries = (blamed, 1) if len(values) > 1 else (set(values), _MAX_TRIES)
            demanding = {key for key in blamed or values if is_demanding(kind, self.shape_of(form[key]))} - plain
            # Each try sets the whole form again, so in a large one a field waits for a turn of its own.
            if len(values) > _MANY_FIELDS and blamed & (short | plain):
                left_out |= blamed & (short | plain)
                demanding -= left_out
            unknown = {key for key in blamed - demanding - left_out if kind != "empty" and len(refused[key]) < tries}
            reshaped = [key for key in unknown if self._reshape(answer, form[key], refused[key])]
            unexplained = demanding - self._forms.learn_limits(answer, demanding & blamed)
            # More fields mind a text's length than its letters.
            too_long = {key for key in unexplained if shortened(values[key]) != values[key]}
            short, plain = short | too_long, plain | (unexplained - too_long)
            left_out |= blamed - demanding - set(reshaped)
            if not (blamed or demanding):
                create = self._notebook.things.create
                untried = {k for k in values if not (create and k in create.shapes) or form[k].widget != "text"}
                left_out |= untried or set(list(values)[len(values) // 2 :])
        raise NotChecked(why)

    async def _was_stored(self, record: OwnRecord, before: Fields, answer: Answer) -> bool:
        """The page that a save leads to may have red words of its own."""
        if answer.blamed or not (answer.leads_on and answer.gone and answer.step.page.status < 400):
            return False
        after = await self._reaching.form(record)
        changed = (
            key for key in answer.touched & before.keys() & after.keys() if after[key].value != before[key].value
        )
        # It may have been stored wrongly.
        return any(after[key].value or after[key].value == answer.held.get(key, before[key]).value for key in changed)

    async def save(self, record: OwnRecord, values: Mapping[str, Value]) -> Fields:
        form = await self._reaching.form(record)
        answer = await self._forms.save(form, values, by=self.model.submit)
        if answer.refused:
            self._stepper.is_stale = True
            raise NotChecked(_refusal(answer))
        return await self.read_back(record, form, answer)

    async def read_back(self, record: OwnRecord, before: Fields, answer: Answer, law: Law = "Round trip") -> Fields:
        """Compares the record's form, freshly loaded, with what was sent."""
        held, route = answer.held, route_of(answer.step.url_before)
        save = Save(held, tuple((route, answer.button, kind) for kind in ("field", "wiped")))
        if record.marks:
            record.marks += [
                m.lower()
                for f in held.values()
                for m in MARK.findall(f.text)
                if m.lower() not in record.marks and f.widget in ("text", "editor")
            ]
        if law == "Round trip":
            self._reaching.follow_rename(record, before, held)
        after = recognise.keyed_like(held, await self._form_after(record, answer, law))
        if self._notebook.proving and any(
            key in after and not relations.same_value(after[key].value, f.value) for key, f in held.items()
        ):
            await self._stepper.do(Action(kind="wait", value=_SECOND_READ_SECONDS))
            self._stepper.is_stale = True
            first, after = after, recognise.keyed_like(held, await self._reaching.form(record))
            # A figure that goes on changing is the app's to compute.
            drifting = (key for key in first.keys() & after.keys() if first[key].value != after[key].value)
            computed = {key for key in drifting if first[key].type == "number"}
            held = {key: field for key, field in held.items() if key not in computed}
        common = [
            key
            for key, field in held.items()
            if key in after
            and field.widget != "file"
            and not field.read_only
            # What cannot be changed once the record is made must still be what was given.
            and not (
                after[key].read_only and (law != "Create" or not after[key].value or field.widget != after[key].widget)
            )
            and field.type != "password"
            and not (_is_an_order(field, after[key]) or is_a_stamp(field) or recognise.backs_a_widget(field, held))
            and (field.widget == "tick" or not recognise.holds_no_value(field, held))
        ]
        unsent = [key for key in common if answer.left_out(held[key]) and not after[key].value]
        if not any(reply.wrote and reply.by_script for reply in answer.step.replies):
            # A browser sends every field of a form, so these lines only belong to widgets.
            common, unsent = [key for key in common if key not in unsent], []
        for key in unsent[:_MAX_PROBES]:
            if await self._takes_tags(after[key]):
                common.remove(key)
            after = recognise.keyed_like(held, await self._reaching.form(record))
        changed = [key for key in common if key in before and before[key].value != held[key].value]
        if law == "Create":
            # For what is left blank, an app may have a default.
            changed = [key for key in changed if held[key].value or held[key].widget == "tick"]
        moving = {key for key, field in before.items() if _has_moved_by_itself(record, field)}
        moving |= recognise.governed_by((held[key] for key in changed if held[key].widget == "select"), held)
        record.given |= {key: held[key].value for key in changed if held[key].value}
        lost = [key for key in changed if after[key].value == before[key].value]
        if not (record.marks or self.model.accepted) and _went_into_a_new_record(answer, after):
            raise NotChecked("its form makes a new record with each save")
        if law == "Round trip" and lost == changed and (changed or not answer.accepted):
            self._rule_out_another_cause(record, answer, lost)
            if len(lost) > 1 or self._notebook.proving == "edit":
                await self.fields.as_saved(law, after[lost[0]], before[lost[0]].value, save, whole=True)
                return after
        elif law == "Round trip" and changed:
            self._notebook.held(law, "edit", "Each field reads back as it was saved.")
            looks = tuple(dict.fromkeys((*self.model.looks, answer.look)))[:4]
            self._notebook.learn(
                edit=self.model.model_copy(update={"accepted": True, "submit": answer.button, "looks": looks})
            )
        only_words = all(held[key].widget == "tick" or MARK.match(held[key].text) for key in changed)
        for key in common:
            old = before[key].value if key in before else ()
            if key in changed:
                await self.fields.as_saved(law, after[key], old, save)
            elif law == "Round trip" and before.get(key) and not (key in answer.touched or key in moving):
                is_ours = only_words and relations.same_value(old, record.given.get(key, ()))
                await self.fields.unchanged(before[key], after[key], "saving", save, is_ours)
        self._notebook.learn(compared=tuple(sorted({*self._notebook.things.compared, *changed})))
        # A field that is locked now still holds what its record was made with.
        create = self._notebook.things.create
        made = {field.key for field in create.fields if field.type != "password"} if create else set()
        for key in (made & before.keys() & after.keys()) - set(common) if law == "Round trip" else ():
            if after[key].read_only and after[key].widget == "text" and not after[key].value:
                await self.fields.unchanged(before[key], after[key], "saving", save)
        return after

    async def _form_after(self, record: OwnRecord, answer: Answer, law: Law) -> Fields:
        """Once a record is closed, or given to someone else, it may no longer be edited."""
        try:
            return await self._reaching.form(record)
        except NoEditForm:
            choices = [key for key in answer.touched & answer.held.keys() if answer.held[key].widget in _CHOICES]
            if not (law == "Round trip" and record.marks and choices):
                raise
            record.is_locked = True
            self._notebook.learn(locking=tuple(sorted({*self._notebook.things.locking, *choices})))
            raise Disturbed("an edit has locked its record") from None

    def _rule_out_another_cause(self, record: OwnRecord, answer: Answer, lost: list[str]) -> None:
        """No change was kept, and that is a loss only if the form was an edit that the app accepted."""
        looks = self.model.looks
        is_as_before = (answer.sent or answer.accepted) and answer.look in looks
        if not (
            is_as_before or (answer.accepted and not looks and (answer.praised or (answer.sent and not answer.said)))
        ):
            raise NotChecked("it is not clear that the app accepted the save")
        if not (record.marks or answer.button or answer.carried):
            raise NotChecked("its field has no button, and may only offer its text for copying")
        leads_away = route_of(answer.step.page.url) != route_of(answer.step.url_before)
        # The next screen of an assistant may come at the same address.
        leads_away |= answer.gone and any(field.shown for form in forms_on(answer.step.page) for field in form.values())
        is_traced = any(MARK.search(answer.held[key].text) for key in lost)
        if leads_away and not (record.marks or self.model.accepted or is_traced):
            raise NotChecked("its form may give an order, as a quantity to buy does, and edit nothing")
        asks_anew = query_of(answer.step.page.url) != query_of(answer.step.url_before)
        if asks_anew and not record.marks and listings.lists_on(answer.step.page):
            raise NotChecked("its form may only narrow the list beside it")

    async def _takes_tags(self, field: Input) -> bool:
        """Such a line keeps only what Enter has turned into a tag, so it loses nothing by dropping the rest."""
        stepper, mark = self._stepper, new_mark()
        typed = typing(field.css, f'"{field.name}"', mark)
        step = await stepper.do(Action(kind="fill_form", parts=(typed, ENTER), ours="save"))
        is_cleared = any(each.key == field.key and not each.value for each in step.page.inputs)
        if takes_tags := is_cleared and not step.wrote and relations.shows(step.page.lines, [mark]):
            shapes: dict[str, Shape] = self.model.shapes | {field.key: "untouched"}
            self._notebook.learn(edit=self.model.model_copy(update={"shapes": shapes}))
        return takes_tags

    def _name_key(self, record: OwnRecord, form: Fields) -> str:
        holding = [key for key, field in form.items() if record.mark in field.text.lower()]
        known = self._notebook.things.name_field
        return known if known in holding or not holding else holding[0]

    def _reshape(self, answer: Answer, field: Input, refused: list[Shape]) -> bool:
        """Gives a field the next shape to try, unless it has taken the present one before."""
        if field.key in self._notebook.things.compared:
            return False
        refused.append(self.shape_of(field))
        ladder = (*answer.asks_of(field), *shapes_for(field))
        shape = next((each for each in ladder if each not in refused), "untouched")
        self._notebook.learn(edit=self.model.model_copy(update={"shapes": self.model.shapes | {field.key: shape}}))
        return shape != "untouched"


def _may_be_a_default(record: OwnRecord, field: Input) -> bool:
    """What the app has put into a field, it may put there again once that is emptied."""
    given = record.given.get(field.key)
    is_ours = given and (MARK.search(field.text) or relations.same_value(field.value, given))
    return field.widget != "tick" and (not is_ours or "slug" in words(field.key))


def _has_moved_by_itself(record: OwnRecord, field: Input) -> bool:
    """The figure is no longer the one that it was given, so the app computes it."""
    given = record.given.get(field.key)
    return field.type == "number" and bool(given and field.value and not relations.same_value(field.value, given))


def _is_an_order(sent: Input, after: Input) -> bool:
    """A choice of what to do next is used up by the save, and then offers other choices."""
    if sent.widget not in ("radio", "select") or sent.multiple or after.value == sent.value:
        return False
    # Records of ours come and go among the options.
    gone = {option for option in sent.options if option not in after.options and not MARK.search(option)}
    return is_word_for("operation", sent.key) or bool(gone & {*sent.value}) or (sent.widget == "radio" and bool(gone))


def _refusal(answer: Answer) -> str:
    return f"the app refused the edit: {answer.reason}"


def _went_into_a_new_record(answer: Answer, after: Fields) -> bool:
    """The save has led to another page that shows what was typed, and the form has come back without any of it."""
    typed, page = answer.carried, answer.step.page
    is_shown = any(mark in " ".join(page.content) for mark in typed)
    is_kept = any(mark in field.text for mark in typed for field in after.values())
    return is_shown and not is_kept and answer.leads_on and route_of(page.url) != route_of(answer.step.url_before)
