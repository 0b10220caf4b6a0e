"""What to put into a create form, and what to try next when the app refuses that."""

from collections import defaultdict
from collections.abc import Container, Mapping

from swarm.appmodel import listings
from swarm.appmodel.recognise import Fields, folded_parts
from swarm.appmodel.tracers import (
    AS_JSON,
    HOLDS_A_TRACER,
    Kind,
    Tracers,
    Value,
    can_name_a_record,
    in_order_of_time,
    is_demanding,
    is_for_a_recipient,
    is_for_prose,
    may_be_a_key,
    shapes_for,
    stands_for_none,
)
from swarm.lab.answers import Answer, named_in
from swarm.lab.forms import Forms
from swarm.lab.notebook import Notebook
from swarm.lab.stepper import NotChecked
from swarm.lexicon import is_word_for, says
from swarm.records.appmodel import FormModel, Shape
from swarm.records.content import Input
from swarm.records.text import MARK

_FIELDS_OF_AN_UPLOAD = 3
# A browser takes a host with no dot, and most servers do not. This one is reserved.
_DOTLESS = {"email": "x@invalid", "url": "http://invalid"}


class Guessing:
    def __init__(self, notebook: Notebook, forms: Forms, tracers: Tracers) -> None:
        self._notebook, self._forms, self._tracers = notebook, forms, tracers
        # What the fields of other records look like, by column.
        self.examples: dict[str, list[str]] = {}
        # Otherwise a choice that need not be made is left as it comes.
        self.chooses = True
        # Once a field is filled in, our own value would pass for an example.
        self._tried: dict[str, Shape] = {}
        # Fields that have refused a demanding value, and get ordinary ones.
        self._plain: set[str] = set()
        # Fields that have asked for JSON take nothing else, whatever they say of the JSON that they get.
        self._documents: set[str] = set()
        self._refused: defaultdict[str, list[Shape]] = defaultdict(list)

    def values(
        self, form: Fields, mark: str, kind: Kind = "plain", sparse: bool = False, also: Container[str] = ()
    ) -> dict[str, Value]:
        """With `sparse`, only the name, what is required, the field in focus, and those in `also`."""
        shapes, values = self.shapes(form), {}
        self._tried |= shapes
        name, needed = self.name_field(form, shapes), self._notebook.things.needed
        dated = in_order_of_time(form.values(), shapes)
        later = {key for part in folded_parts(form) for key in part if not self._model.accepted}
        # A box such as "Cancelled" or "All day" may rightly clear the field that is to be proved.
        proved = form.get(self._notebook.proving.removeprefix("field "))
        keeps_the_boxes = proved is not None and proved.shown and proved.widget != "tick"
        for key, field in form.items():
            is_needed = (field.required and not field.value) or field.type == "password"
            is_needed |= key in needed and (not (field.options and field.value) or stands_for_none(field.text))
            is_needed |= bool(field.given) or (field.widget == "file" and len(form) <= _FIELDS_OF_AN_UPLOAD)
            is_optional = (key in also or not (sparse or key in later)) and not self._is_delicate(field)
            is_optional &= not (keeps_the_boxes and field.widget == "tick")
            wanted = key in (name, self._notebook.focus) or is_needed or is_optional
            if wanted and self._forms.can_fill(field, creates=True):
                place = dated.index(key) if key in dated else 0
                its_kind = "plain" if key in self._plain else kind
                value = self._tracers.value(
                    self._forms.within_limit(field), shapes[key], its_kind, mark if key == name else "", place
                )
                if value is not None and (value or not is_needed):
                    values[key] = value
        return values

    def shapes(self, form: Fields) -> dict[str, Shape]:
        guessed = {key: self._ladder(field)[0] for key, field in form.items()}
        if not any(can_name_a_record(field, guessed[key]) for key, field in form.items()):
            guessed |= dict.fromkeys([key for key, field in form.items() if may_be_a_key(field)][:1], "word")
        return guessed | self._tried | self._model.shapes

    def name_field(self, form: Fields, shapes: Mapping[str, Shape]) -> str:
        fit = [f for f in form.values() if can_name_a_record(f, shapes[f.key]) and self._forms.can_fill(f)]
        listed = {header.lower() for header in self.examples}

        def unfitness(field: Input) -> tuple[bool, ...]:
            return (
                not field.shown,
                field.widget == "file" or is_for_a_recipient(field),
                field.type == "textarea" and not is_word_for("name", field.key),
                not says("name", field.key, field.label),
                field.label.lower() not in listed,
                not field.required,
            )

        if not fit and not self._model.accepted and form.keys() <= {field.key for field in self._model.fields}:
            raise NotChecked("its create form has no field that can hold a tracer")
        known = self._notebook.things.name_field
        return known if known in form else min(fit, key=unfitness).key if fit else ""

    def spoilers(self, form: Fields) -> list[dict[str, Value]]:
        """Changes that the browser lets through and a server should not. One that it has refused comes first."""
        things, shapes = self._notebook.things, self._model.shapes
        texts = [f for f in form.values() if f.widget == "text" and self._forms.can_fill(f)]
        known = [dict([self._model.spoiler])] if self._model.spoiler and self._model.spoiler[0] in form else []
        untyped: list[dict[str, Value]] = [
            {f.key: ("x?",)}
            for f in texts
            if f.type == "text" and not f.pattern and shapes.get(f.key, "text") not in ("text", "word", "untouched")
        ]
        blank: list[dict[str, Value]] = [
            {f.key: (" ",) if f.type in ("text", "textarea") else ()}
            for f in sorted(texts, key=lambda f: f.key == things.name_field)
            if f.required or f.key in (things.name_field, *things.needed)
        ]
        dotless: list[dict[str, Value]] = [{f.key: (_DOTLESS[f.type],)} for f in texts if f.type in _DOTLESS]
        return [*known, *untyped[:1], *dotless[:1], *blank[:1], *blank[-1:] * (len(blank) > 1)]

    def unobjectionable(self, answer: Answer) -> tuple[str, ...]:
        """The long texts that the app has not complained of. They are seldom why a full form is refused."""
        shapes, blamed = self.shapes(answer.held), answer.blamed | self._refused.keys()
        texts = (key for key, field in answer.held.items() if field.type == "textarea" or field.widget == "editor")
        return tuple(key for key in texts if shapes[key] == "text" and key not in blamed)

    def note_dropped(self, answer: Answer, values: Mapping[str, Value]) -> None:
        """A mask or a picker drops what it cannot use."""
        shapes = self.shapes(answer.held)
        for key, field in answer.held.items():
            if values.get(key) and field.type == field.widget == "text" and not field.value:
                self._learn(shapes := shapes | {key: "date" if shapes[key] in ("text", "word") else "untouched"})

    def soften(self, answer: Answer, values: Mapping[str, Value], kind: Kind) -> bool:
        """Gives ordinary values to the fields that may have refused demanding ones. False if there are none."""
        shapes = self.shapes(answer.held)
        suspects = (answer.blamed or values.keys()) & values.keys() & shapes.keys()
        if not (demanding := {key for key in suspects if is_demanding(kind, shapes[key])} - self._plain):
            return False
        too_long = self._forms.learn_limits(answer, demanding & answer.blamed)
        self._plain |= demanding - too_long
        # A field that asks for a number or an address will not take plainer text either.
        asking = {key for key in demanding - too_long if answer.asks_of(answer.held[key])}
        self.adapt(answer._replace(blamed=frozenset(answer.blamed - demanding | asking & answer.blamed)), values)
        return True

    def adapt(self, answer: Answer, values: Mapping[str, Value]) -> bool:
        """Gives each blamed field the next shape to try. False if none has one left."""
        shapes, needed, changed = self.shapes(answer.held), set(self._notebook.things.needed), False
        name = self.name_field(answer.held, shapes)
        # A complaint seldom stands where a file's field is hidden.
        files = {key for key, field in answer.held.items() if field.widget == "file"}
        blamed = answer.blamed or files - values.keys() - needed
        if figures := self._bound_by_a_sum(answer, shapes):
            self._learn(shapes | dict.fromkeys(figures, "zero"))
            return True
        for key, field in ((key, field) for key, field in answer.held.items() if key in blamed):
            if key not in values and key not in needed:
                needed.add(key)
                ladder = (shapes[key], *self._ladder(field))
                shapes[key], changed = next((s for s in ladder if s != "untouched"), "untouched"), True
                continue
            tried, asked = self._refused[key], answer.asks_of(field)
            tried.append(shapes[key])
            if "json" in asked:
                self._documents.add(key)
            others = self._ladder(field.model_copy(update={"value": ()}))
            ladder = AS_JSON if key in self._documents else (*asked, *others)
            # The record is known by this field, so it tries all that can hold a tracer first.
            left = sorted((s for s in ladder if s not in tried), key=lambda s: key == name and s not in HOLDS_A_TRACER)
            # An optional field gets a second try, and not even that where the app names them one at a time.
            is_spent = len(tried) > 1 or (len(self._refused) > len(answer.blamed) and not asked)
            is_optional = not (field.required or key in needed or key == name)
            if left:
                shapes[key], changed = "untouched" if is_optional and is_spent else left[0], True
        self._learn(shapes, needed=tuple(sorted(needed)))
        return changed

    def _bound_by_a_sum(self, answer: Answer, shapes: Mapping[str, Shape]) -> set[str]:
        """One complaint about several figures is of how they relate, and zeros keep most such rules."""
        named = named_in(answer.said, answer.held) if answer.sent else set()
        figures = {key for key in named if shapes[key] in ("integer", "decimal") and answer.held[key].value}
        return figures if len(figures) > 2 and not any(f.invalid for f in answer.step.page.inputs) else set()

    def try_one_word(self, answer: Answer) -> bool:
        """A button may do nothing at all while the name has a space in it. False if it has none."""
        shapes = self.shapes(answer.held)
        name = self.name_field(answer.held, shapes)
        if is_prose := shapes.get(name) == "text" and answer.held[name].type == "text":
            self._learn(shapes | {name: "word"})
        return is_prose

    def adapt_blindly(self, answer: Answer) -> bool:
        """The app names no field. All are then needed, and texts but the name and prose are tried as numbers."""
        shapes = self.shapes(answer.held)
        name = self.name_field(answer.held, shapes)
        texts = [key for key, f in answer.held.items() if shapes[key] == "text" and key != name and not is_for_prose(f)]
        # An address was only a guess.
        if shapes.get(name) in ("email", "host", "url") or (shapes.get(name) == "text" and not texts):
            shapes[name] = "word"
        elif texts:
            shapes |= dict.fromkeys(texts, "integer")
        else:
            return False
        filled = (key for key, f in answer.held.items() if f.widget not in ("tick", "file"))
        self._learn(shapes, needed=tuple(key for key in filled if shapes[key] != "untouched"))
        return True

    @property
    def _model(self) -> FormModel:
        assert self._notebook.things.create
        return self._notebook.things.create

    def _learn(self, shapes: dict[str, Shape], **facts: object) -> None:
        self._notebook.learn(create=self._model.model_copy(update={"shapes": shapes}), **facts)

    def _ladder(self, field: Input) -> list[Shape]:
        headers = list(self.examples)
        column = listings.column_named(headers, field.label, field.key)
        blank = field.model_copy(update={"value": ()}) if MARK.search(field.text) else field
        return shapes_for(blank, [] if column is None else self.examples[headers[column]])

    def _is_delicate(self, field: Input) -> bool:
        """Left as it comes, as one that orders something for this save alone, or may change how the app speaks."""
        # On the page of someone else's record, what a field comes with may be that record's.
        is_on_a_record = self._model.route.rstrip("/").endswith(":id") and len(self._model.way) == 1
        if is_on_a_record and field.value and not self._notebook.things.parent:
            return True
        chooses = self.chooses and not self._notebook.things.keeps_choices
        if not chooses and field.widget not in ("text", "editor", "picker"):
            return True
        is_an_order = field.widget in ("radio", "select") and bool(field.value) and is_word_for("operation", field.key)
        is_one_time = field.widget == "tick" and says("one_time", field.key, field.label)
        return is_an_order or is_one_time or says("language", field.key, field.label)
