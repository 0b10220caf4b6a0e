"""Makes a record: finds out by trying what the form accepts, and where its records are listed."""

import random
import re
from collections.abc import Sequence
from urllib.parse import urlsplit

from swarm.appmodel import recognise
from swarm.appmodel.recognise import Fields
from swarm.appmodel.tracers import Kind, Tracers, Value, can_name_a_record, shapes_for
from swarm.appmodel.views import list_model
from swarm.lab.forms import Answer, Forms
from swarm.lab.lists import Lists
from swarm.lab.notebook import Notebook
from swarm.lab.stepper import NotChecked, NotYet, Stepper
from swarm.lexicon import says
from swarm.records.actions import Fault
from swarm.records.appmodel import FormModel, ListModel, Shape
from swarm.records.content import Input
from swarm.records.experiments import Lease, OwnRecord
from swarm.records.text import MARK, new_mark, one_line
from swarm.records.urls import record_in

_MAX_TRIES = 7
_MAX_SCREENS = 4
_LISTS_TRIED = 2


class FormGone(NotChecked):
    """The way no longer leads to the form."""


class NeedsAParent(NotYet):
    """A required choice has no options yet."""


class Creating:
    def __init__(
        self, stepper: Stepper, notebook: Notebook, lists: Lists, forms: Forms, lease: Lease, rng: random.Random
    ) -> None:
        self._stepper, self._notebook, self._lists, self._forms = stepper, notebook, lists, forms
        self._lease, self._tracers = lease, Tracers(rng)
        # What the fields of other records look like, by column.
        self._examples: dict[str, list[str]] = {}
        # The form as it last came up.
        self.blank: Fields = {}
        # Otherwise a choice that need not be made is left as it comes.
        self.chooses = True

    @property
    def model(self) -> FormModel:
        if not (form := self._notebook.things.create):
            raise NotChecked("no form was found that makes such a record")
        return form

    async def open(self) -> Fields:
        keys = [field.key for field in self.model.fields]
        if not (
            await self._stepper.follow(self.model.way)
            and await self._stepper.until(lambda page: recognise.form_like(page, keys), 8)
        ):
            raise FormGone("its create form did not come up")
        self.blank = recognise.form_like(self._stepper.page, keys)
        return self.blank

    def values(self, form: Fields, mark: str, kind: Kind = "plain", sparse: bool = False) -> dict[str, Value]:
        """With `sparse`, only the name, what is required, and the field in focus."""
        shapes, values = self._shapes(form), {}
        name, needed = self._name_field(form, shapes), self._notebook.things.needed
        for place, field in _with_date_places(form, shapes):
            is_needed = (field.required and not field.value) or field.key in needed or bool(field.given)
            wanted = field.key in (name, self._notebook.focus) or is_needed or not (sparse or self._is_delicate(field))
            if wanted and self._forms.can_fill(field):
                own = mark if field.key == name else ""
                value = self._tracers.value(field, shapes[field.key], kind, own, place)
                value = self._tracers.value(field, shapes[field.key], "plain", own, place) if value is None else value
                if value is not None and (value or not is_needed):
                    values[field.key] = value
        return values

    async def submit(
        self, kind: Kind = "plain", sparse: bool = False, fault: Fault | None = None
    ) -> tuple[OwnRecord, Answer]:
        """Tries until the app accepts the form."""
        if not self.model.accepted:
            await self._look_at_other_records()
        start, form = len(self._stepper.plan), await self.open()
        sparse |= bool(self._notebook.focus) or self._notebook.things.sparse
        for turn in range(_MAX_TRIES if kind == "plain" else 2):
            mark = new_mark()
            answer = await self._through_screens(form, values := self.values(form, mark, kind, sparse), fault)
            # A mask or a picker drops what it cannot use.
            dropped = {
                key
                for key, value in values.items()
                if value
                and key in answer.held
                and answer.held[key].type == "text"
                and answer.held[key].widget == "text"
                and not answer.held[key].value
            }
            if dropped and not answer.refused:
                self._next_shapes(answer.held, dropped)
            if fault or not answer.refused:
                marks = [found.lower() for field in answer.held.values() for found in MARK.findall(field.text)]
                return self._landed(
                    OwnRecord(list(dict.fromkeys([mark, *marks])), tuple(self._stepper.plan[start:]))
                ), answer
            if not self.model.accepted:
                self._notebook.learn(
                    create=self.model.model_copy(update={"refusal": one_line(answer.said, 200) or "It gave no reason."})
                )
            if any(f.required and f.shown and f.widget == "select" and not f.options for f in answer.held.values()):
                raise NeedsAParent("its form needs a record of another kind first")
            is_unsent = not (answer.sent or answer.blamed or answer.said)
            if (
                kind != "plain"
                or (is_unsent and sparse)
                or not (self._adapt(answer) or not sparse or self._adapt_blindly(answer, turn))
            ):
                break
            sparse |= not answer.blamed or turn >= 3
            self._notebook.learn(sparse=sparse and not self.model.accepted and not self._notebook.focus)
            self._stepper.is_stale, start = True, len(self._stepper.plan)
            form = await self.open()
        raise NotChecked(f"the app refused its create form: {one_line(answer.said, 160) or 'it gave no reason'}")

    def note_accepted(self, answer: Answer) -> None:
        shapes = self._shapes(answer.held)
        learned = {"accepted": True, "refusal": "", "submit": answer.button, "shapes": shapes}
        learned["by_script"] = any(reply.wrote and reply.by_script for reply in answer.step.replies)
        self._notebook.learn(
            create=self.model.model_copy(update=learned), name_field=self._name_field(answer.held, shapes)
        )

    async def is_there(self, record: OwnRecord) -> bool:
        is_listed = await (
            self._lists.find(record.mark) if self._notebook.things.listing else self._find_its_list(record)
        )
        if is_listed or not (way := record.way_to_form or record.way_to_page):
            return bool(is_listed)
        self._stepper.is_stale = True
        return await self._stepper.follow(way) and await self._stepper.until_it_shows(record.mark, 4)

    async def _find_its_list(self, record: OwnRecord) -> bool:
        """Learns where the record is listed, and ends there."""
        stepper, here = self._stepper, self._list_here(record) if not record.way_to_page else None
        nearest = [*self._lease.lists[:_LISTS_TRIED]]
        known = next(
            (each for each in self._lease.lists if here and (each.route, each.columns) == (here.route, here.columns)),
            here,
        )
        for listing in dict.fromkeys(
            filter(
                None,
                [known, *nearest]
                if here and (here.columns or len(self.model.way) > 1 or here.way[:1] == self.model.way[:1])
                else [*nearest, known],
            )
        ):
            self._notebook.learn(listing=listing)
            try:
                if await self._lists.find(record.mark):
                    self._notebook.learn(key=listing.key)
                    return True
            except NotChecked:
                continue
        self._notebook.learn(listing=None)
        # A list that was empty could not be seen before.
        for way in dict.fromkeys(filter(None, (self._lease.trip.way if self._lease.trip else (), self.model.way[:1]))):
            if await stepper.follow(way) and (found := self._list_here(record)):
                self._notebook.learn(listing=found, key=found.key)
                return True
        self._notebook.learn(listing=None)
        return False

    def list_that_should_show(self, answer: Answer) -> ListModel | None:
        """The nearest list, if it has a column for a field that held a tracer."""
        traced = [
            name for field in answer.held.values() if MARK.search(field.text) for name in (field.label, field.key)
        ]
        return next(
            (each for each in self._lease.lists[:1] if recognise.column_named(each.columns, *traced) is not None), None
        )

    def _list_here(self, record: OwnRecord) -> ListModel | None:
        page, here = self._stepper.page, self._stepper.here
        holding = [listing for listing in page.listings if recognise.row_holding(listing, record.mark)]
        # Of lists within lists, the one whose row is the smallest.
        listing = min(
            holding,
            key=lambda each: (not any(each.headers), len(str(recognise.row_holding(each, record.mark)))),
            default=None,
        )
        return list_model(page, listing, here[:1], self._lease.router_keys) if listing and here else None

    async def _through_screens(self, form: Fields, values: dict[str, Value], fault: Fault | None) -> Answer:
        answer = await self._forms.save(form, values, fault)
        for _ in range(_MAX_SCREENS):
            page = self._stepper.page
            later = next(
                (
                    each
                    for each in recognise.forms_on(page)
                    if any(f.shown and not (k in answer.held and answer.held[k].shown) for k, f in each.items())
                ),
                None,
            )
            if (
                answer.sent
                or answer.refused
                or not later
                or any(recognise.row_holding(each, "swm") for each in page.listings)
            ):
                break
            following = await self._forms.save(later, self.values(later, new_mark(), sparse=True), fault)
            answer = following._replace(held=answer.held | following.held)
        return answer

    def _landed(self, record: OwnRecord) -> OwnRecord:
        page, here = self._stepper.page, self._stepper.here
        is_new_place = bool(here) and page.url != self.model.way[0].value
        if is_new_place and recognise.form_holding(page, [record.mark]) and not self._notebook.things.is_second_form:
            record.way_to_form = here
        numbers = set(re.findall(r"\d+", urlsplit(page.url).path)) - set(re.findall(r"\d+", self.model.way[0].value))
        has_an_id = numbers or record_in(page.url) not in ("", record_in(self.model.way[0].value))
        about = [page.heading, *(page.content if has_an_id else ())]
        if is_new_place and record.mark in " ".join(about).lower():
            record.way_to_page = here
        return record

    async def _look_at_other_records(self) -> None:
        """A text field may want a number or a date, and the list shows which."""
        untyped = sum(field.type in ("text", "textarea", "number") for field in self.model.fields)
        nearest = self._notebook.things.listing or next(iter(self._lease.lists), None)
        if untyped > 1 and nearest and nearest.columns and nearest.rows and await self._stepper.follow(nearest.way):
            listing = recognise.list_like(self._stepper.page, nearest)
            self._examples = (
                {h: recognise.column_of(listing, at)[:10] for at, h in enumerate(listing.headers)} if listing else {}
            )

    def _ladder(self, field: Input) -> list[Shape]:
        headers = list(self._examples)
        column = recognise.column_named(headers, field.label, field.key)
        return shapes_for(
            field.model_copy(update={"value": ()}) if MARK.search(field.text) else field,
            [] if column is None else self._examples[headers[column]],
        )

    def _shapes(self, form: Fields) -> dict[str, Shape]:
        return {key: self._ladder(field)[0] for key, field in form.items()} | self.model.shapes

    def _name_field(self, form: Fields, shapes: dict[str, Shape]) -> str:
        fit = [
            f
            for f in form.values()
            if f.widget in ("text", "editor") and can_name_a_record(f, shapes[f.key]) and self._forms.can_fill(f)
        ]
        listed = {header.lower() for header in self._examples}
        best = min(
            fit,
            key=lambda f: (
                f.type == "textarea",
                not says("name", f.key, f.label),
                f.label.lower() not in listed,
                not f.required,
            ),
            default=None,
        )
        if not best and not self.model.accepted and form.keys() <= {field.key for field in self.model.fields}:
            raise NotChecked("its create form has no field that can hold a tracer")
        known = self._notebook.things.name_field
        return known if known in form else best.key if best else ""

    def _is_delicate(self, field: Input) -> bool:
        """Left as it comes, as one that orders something for this save alone, or may change how the app speaks."""
        if not self.chooses and field.widget not in ("text", "editor", "picker"):
            return True
        return (field.widget == "tick" and says("one_time", field.key, field.label)) or says(
            "language", field.key, field.label
        )

    def _next_shapes(self, form: Fields, keys: set[str]) -> None:
        shapes = self._shapes(form)
        shapes |= {key: "date" if shapes[key] in ("text", "word") else "untouched" for key in keys}
        self._notebook.learn(create=self.model.model_copy(update={"shapes": shapes}))

    def _adapt(self, answer: Answer) -> bool:
        """Gives each blamed field the next shape to try. False if none has one left."""
        shapes, needed, changed = self._shapes(answer.held), set(self._notebook.things.needed), False
        for field in (answer.held[key] for key in answer.blamed if key in answer.held):
            ladder = self._ladder(field.model_copy(update={"value": ()}))
            if not field.value and field.key not in needed and not field.required:
                needed.add(field.key)
                shapes[field.key], changed = (
                    next((s for s in (shapes[field.key], *ladder) if s != "untouched"), "untouched"),
                    True,
                )
            elif later := ladder[ladder.index(shapes[field.key]) + 1 if shapes[field.key] in ladder else 0 :]:
                # What is optional and has been refused twice is not worth a third try.
                is_spent = not field.required and field.key not in needed and shapes[field.key] != ladder[0]
                shapes[field.key], changed = "untouched" if is_spent else later[0], True
        self._notebook.learn(create=self.model.model_copy(update={"shapes": shapes}), needed=tuple(sorted(needed)))
        return changed

    def _adapt_blindly(self, answer: Answer, turn: int) -> bool:
        """The app names no field. All are then taken as needed, and the texts but the name are tried as numbers."""
        shapes = self._shapes(answer.held)
        name = self._name_field(answer.held, shapes)
        texts = [key for key, shape in shapes.items() if shape == "text" and key != name and key in answer.held]
        if texts:
            shapes |= dict.fromkeys(texts, "integer")
        elif name and shapes[name] == "text":
            shapes[name] = "word"
        else:
            return False
        needed = tuple(
            key
            for key, field in answer.held.items()
            if field.widget not in ("tick", "file") and shapes[key] != "untouched"
        )
        self._notebook.learn(create=self.model.model_copy(update={"shapes": shapes}), needed=needed)
        return True


def _with_date_places(form: Fields, shapes: dict[str, Shape]) -> Sequence[tuple[int, Input]]:
    dated = [key for key in form if "date" in shapes[key] or shapes[key] == "time"]
    return [(dated.index(key) if key in dated else 0, field) for key, field in form.items()]
