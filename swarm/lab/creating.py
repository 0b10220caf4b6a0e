"""Makes a record: finds out by trying what the form accepts."""

import functools
import random
import re
from collections.abc import Callable
from urllib.parse import urlsplit

from swarm.appmodel import listings, recognise
from swarm.appmodel.owning import its_form
from swarm.appmodel.recognise import Fields
from swarm.appmodel.routes import query_of
from swarm.appmodel.tracers import AWKWARD, Kind, Tracers, Value
from swarm.lab.answers import Answer
from swarm.lab.forms import Forms, NotSent
from swarm.lab.guessing import Guessing
from swarm.lab.lists import Lists
from swarm.lab.looking_up import address_of
from swarm.lab.notebook import Notebook
from swarm.lab.placing import Placing
from swarm.lab.stepper import NotChecked, NotYet, Stepper
from swarm.lexicon import says
from swarm.records.actions import Fault, goto
from swarm.records.appmodel import FormModel
from swarm.records.content import Input
from swarm.records.experiments import Lease, OwnRecord
from swarm.records.steps import Page
from swarm.records.text import MARK, new_mark
from swarm.records.urls import record_in

_MAX_TRIES, _SPARSE_TRIES, _MAX_CRASHES, _MAX_UNCHOSEN = 9, 4, 4, 3
_MAX_SCREENS = 7
_ROWS_OF_A_LIST = 5


class FormGone(NotChecked):
    """The way no longer leads to the form."""


class NeedsAParent(NotYet):
    """A required choice has no options yet."""


class Creating:
    def __init__(
        self, stepper: Stepper, notebook: Notebook, lists: Lists, forms: Forms, lease: Lease, rng: random.Random
    ) -> None:
        self._stepper, self._notebook, self._lists, self._forms = stepper, notebook, lists, forms
        credentials = stepper.visit.lane.gate.run.credentials
        recipient = credentials.other[0] if credentials.other else credentials.username
        self.guessing = Guessing(notebook, forms, Tracers(rng, recipient or ""))
        self.placing = Placing(stepper, notebook, lists, lease)
        # The form as it last came up.
        self.blank: Fields = {}

    @property
    def model(self) -> FormModel:
        if not (form := self._notebook.things.create):
            raise NotChecked("no form was found that makes such a record")
        return form

    async def open(self) -> Fields:
        if not (
            await self._stepper.follow(self.model.way)
            and await self._stepper.until(lambda page: recognise.form_like(page, self.model.fields), 8)
        ):
            raise FormGone("its create form did not come up")
        self.blank = recognise.form_like(self._stepper.page, self.model.fields)
        if not self._notebook.things.listing:
            self.placing.note_ways_from(self._stepper.page)
        if self._stepper.went_softly and any(MARK.match(f.text) for f in self.blank.values() if f.widget == "text"):
            # The router has kept what was typed for the last record.
            self._stepper.load_next_time()
            return await self.open()
        return self.blank

    async def submit(
        self, kind: Kind = "plain", sparse: bool = False, fault: Fault | None = None, also: tuple[str, ...] = ()
    ) -> tuple[OwnRecord, Answer]:
        """Tries until the app accepts the form. `also` are further fields for a sparse one."""
        try:
            return await self._submit(kind, sparse, fault, also)
        except NotSent:
            if sparse or self.model.accepted or self._notebook.things.sparse:
                raise
        # One of the optional fields has left something in the way of the button.
        self._notebook.learn(sparse=True)
        self._stepper.load_next_time()
        return await self._submit(kind, sparse, fault, also)

    async def _submit(
        self, kind: Kind, sparse: bool, fault: Fault | None, also: tuple[str, ...]
    ) -> tuple[OwnRecord, Answer]:
        notebook, guessing = self._notebook, self.guessing
        if not self.model.accepted:
            await self._look_at_other_records()
        start, form = len(self._stepper.plan), await self.open()
        # Where a full form was refused, the fields that have since taken an edit get one try.
        also = notebook.things.compared if notebook.things.sparse and not (sparse or notebook.focus) else also
        # A hidden field is set through some other.
        is_set_itself = notebook.focus not in form or form[notebook.focus].shown or bool(form[notebook.focus].openers)
        sparse |= bool(notebook.focus) and is_set_itself
        sparse = (sparse and not notebook.things.wants_it_full) or notebook.things.sparse
        guessing.chooses |= notebook.things.wants_it_full
        # Only to save time: the full form is known to work.
        is_thrifty = sparse and self.model.accepted and not notebook.things.sparse
        crashes = unchosen = 0
        for tries_left in reversed(range(_MAX_TRIES)):
            mark = new_mark()
            values = guessing.values(form, mark, kind, sparse, also)
            more = functools.partial(guessing.values, mark=new_mark(), kind=kind, sparse=sparse, also=also)
            answer = await self._through_screens(form, values, fault, more)
            values |= {key: answer.held[key].value for key in answer.touched & answer.held.keys() - values.keys()}
            self.rule_out_a_query(answer, mark)
            page = self._stepper.page
            is_its_page = answer.gone and page.status < 400 and mark in page.heading.lower()
            if answer.leads_on and (is_its_page or (not answer.blamed and mark in _shown_apart_from_messages(page))):
                # The page that it led to has red words of its own.
                answer = answer._replace(refused=False)
            if fault or not (answer.refused or answer.came_back):
                guessing.note_dropped(answer, values)
                marks = [found.lower() for field in answer.held.values() for found in MARK.findall(field.text)]
                record = OwnRecord(list(dict.fromkeys([mark, *marks])), tuple(self._stepper.plan[start:]))
                record.given = {key: field.value for key, field in answer.held.items() if values.get(key)}
                record.ticked = tuple(key for key in record.given if answer.held[key].widget == "tick")
                return self.landed(record), answer
            if not self.model.accepted:
                notebook.learn(create=self.model.model_copy(update={"refusal": answer.reason}))
            self._note_spoiler(answer)
            if (crashes := crashes + answer.crashed) == _MAX_CRASHES:
                break
            # Other values of ours will not mend a choice that cannot be made.
            is_of_choices = answer.blamed and all(answer.held[key].widget == "combobox" for key in answer.blamed)
            if (unchosen := unchosen + bool(is_of_choices)) == _MAX_UNCHOSEN:
                raise NeedsAParent("its form needs a record of another kind first")
            if is_thrifty and not (answer.blamed and answer.blamed <= values.keys()):
                is_thrifty, sparse, guessing.chooses = False, False, True
                notebook.learn(wants_it_full=True)
            elif any(
                _offers_nothing(field) for key, field in answer.held.items() if key in (answer.blamed or answer.held)
            ):
                raise NeedsAParent("its form needs a record of another kind first")
            elif also and not (answer.blamed and answer.blamed.isdisjoint(also)):
                also = ()
            elif guessing.soften(answer, values, kind):
                sparse |= answer.is_mute
            elif sparse and answer.is_mute:
                if not guessing.try_one_word(answer):
                    break
                also = guessing.unobjectionable(answer)
            elif guessing.adapt(answer, values) or not sparse or guessing.adapt_blindly(answer):
                if not sparse and (not answer.blamed or tries_left <= _SPARSE_TRIES):
                    sparse, also = True, guessing.unobjectionable(answer)
                notebook.learn(sparse=sparse and not (self.model.accepted or notebook.focus))
            else:
                break
            self._stepper.is_stale, start = True, len(self._stepper.plan)
            form = await self.open()
        raise NotChecked(f"the app refused its create form: {answer.reason}")

    def rule_out_a_query(self, answer: Answer, mark: str) -> None:
        page = answer.step.page
        if not answer.sent and any(mark in value for _, value in query_of(page.url)) and listings.lists_on(page):
            raise FormGone("its form only narrows the list beside it")

    def _note_spoiler(self, answer: Answer) -> None:
        blamed = [answer.held[key] for key in sorted(answer.blamed) if answer.held[key].widget in ("text", "editor")]
        if answer.sent and blamed and answer.step.page.status < 500:
            # A tracer is used once.
            value = ("x? x",) if MARK.search(blamed[0].text) else blamed[0].value
            self._notebook.learn(create=self.model.model_copy(update={"spoiler": (blamed[0].key, value)}))

    def note_accepted(self, record: OwnRecord, answer: Answer) -> None:
        guessed = self.guessing.shapes(answer.held)
        # A field that was left blank has confirmed no guess.
        shapes = {
            key: s for key, s in guessed.items() if s == "untouched" or key not in answer.held or answer.held[key].value
        }
        learned = {"accepted": True, "refusal": "", "submit": answer.button, "shapes": shapes}
        learned["took_awkward_text"] = any(AWKWARD[:3] in field.text for field in answer.held.values())
        learned["by_script"] = any(reply.wrote and reply.by_script for reply in answer.step.replies)
        naming = (key for key, field in answer.held.items() if record.marks[0] in field.text.lower())
        name_field = next(naming, "") or self.guessing.name_field(answer.held, guessed)
        self._notebook.learn(create=self.model.model_copy(update=learned), name_field=name_field)

    async def is_there(self, record: OwnRecord, answer: Answer) -> bool:
        is_listed = await self._is_listed(record) or await self._goes_by_another_name(record, answer)
        if is_listed and self._notebook.things.listing and (row := self._lists.row(record.mark)):
            record.stump = listings.stump_in(row, record.mark)
        if not (self._notebook.things.listing or record.link or record.way_to_page or record.way_to_form or is_listed):
            record.link = await address_of(self._stepper, record.mark)
            self._notebook.learn(is_found_by_search=bool(record.link))
        if record.link and not (is_listed or record.way_to_page):
            record.way_to_page = (goto(record.link),)
        return is_listed or await self.opens(record)

    async def _is_listed(self, record: OwnRecord) -> bool:
        has_a_list = self._notebook.things.listing
        return bool(await (self._lists.find(record.mark) if has_a_list else self.placing.find_its_list(record)))

    async def _goes_by_another_name(self, record: OwnRecord, answer: Answer) -> bool:
        """A list may show a display name, and not the field that seemed to name the record."""
        listed, marks = self._stepper.marks_listed(), record.marks
        lines = (f for f in answer.held.values() if f.widget == "text" and f.type != "textarea")
        # Any other text may have made a record of another kind, such as a tag, in another list.
        names = (f for f in lines if self._notebook.things.listing or says("name", f.key, f.label))
        if not (mark := next((m for f in names for m in marks[1:] if m in listed and m in f.text.lower()), "")):
            return False
        record.marks = list(dict.fromkeys([mark, *marks]))
        if not await self._is_listed(record):
            record.marks = marks
            return False
        former = (key for key, field in answer.held.items() if marks[0] in field.text.lower())
        self._notebook.learn(needed=tuple(sorted({*self._notebook.things.needed, *former})))
        return True

    async def opens(self, record: OwnRecord) -> bool:
        """Its own address, freshly loaded, shows it."""
        if not (way := record.way_to_form or record.way_to_page):
            return False
        self._stepper.is_stale = True
        return await self._stepper.follow(way) and await self._stepper.until_it_shows(record.mark, 6)

    async def _through_screens(
        self, form: Fields, values: dict[str, Value], fault: Fault | None, more: Callable[[Fields], dict[str, Value]]
    ) -> Answer:
        before = self._stepper.page
        answer = await self._forms.save(form, values, fault, more=more)
        for _ in range(_MAX_SCREENS):
            page = self._stepper.page
            # An app that keeps its data in the browser sends nothing, and lists the record at once.
            is_listed = any(MARK.search(row.text) and row.controls for each in page.listings for row in each.rows)
            # A wizard's last screen sums it up.
            is_listed &= not recognise.leads_to_the_next_screen(answer.button)
            if answer.sent or answer.refused or answer.step.loaded or is_listed:
                break
            seen = {key for key, field in answer.held.items() if field.shown}
            later = [each for each in recognise.forms_on(page) if any(each[key].shown for key in each.keys() - seen)]
            if not later:
                return await self._forms.conclude(answer, before, fault)
            before, self.blank = page, later[0] | self.blank
            following = await self._forms.save(later[0], more(later[0]), fault)
            answer = following._replace(held=answer.held | following.held, touched=answer.touched | following.touched)
        return answer

    def landed(self, record: OwnRecord) -> OwnRecord:
        page, here = self._stepper.page, self._stepper.here
        is_new_place = bool(here) and page.url != self.model.way[0].value
        things = self._notebook.things
        if is_new_place and its_form(things, page, [record.mark]) and not things.is_second_form:
            record.way_to_form = here
        numbers = set(re.findall(r"\d+", urlsplit(page.url).path)) - set(re.findall(r"\d+", self.model.way[0].value))
        has_an_id = numbers or record_in(page.url) not in ("", record_in(self.model.way[0].value))
        long_lists = (listing for listing in listings.lists_on(page) if len(listing.rows) >= _ROWS_OF_A_LIST)
        is_among_others = any(listings.row_holding(listing, record.mark) for listing in long_lists)
        # The address may only scroll the list to it.
        is_the_lists = is_among_others and not numbers
        about = [page.subject] if is_the_lists else [page.heading, *(page.content if has_an_id else ())]
        if is_new_place and record.mark in " ".join(about).lower():
            record.way_to_page = here
        naming = (link for link in page.links if any(link.name.lower().startswith(mark) for mark in record.marks))
        guard = self._stepper.walker.guard
        record.link = next((link.href for link in naming if not guard.why_not_follow(page, link)), "")
        return record

    async def _look_at_other_records(self) -> None:
        """A text field may want a number or a date, and the list shows which."""
        untyped = sum(field.type in ("text", "textarea", "number") for field in self.model.fields)
        nearest = self._notebook.things.listing or next(iter(self.placing.related), None)
        if untyped > 1 and nearest and nearest.columns and nearest.rows and await self._stepper.follow(nearest.way):
            listing = listings.list_like(self._stepper.page, nearest)
            columns = enumerate(listing.headers) if listing else ()
            self.guessing.examples = {name: listings.column_of(listing, at)[:10] for at, name in columns if listing}


def _offers_nothing(field: Input) -> bool:
    return field.required and field.shown and field.widget == "select" and not (field.options or field.value)


def _shown_apart_from_messages(page: Page) -> str:
    is_told = (any(line in message.text or message.text in line for message in page.messages) for line in page.content)
    return " ".join(line for line, told in zip(page.content, is_told, strict=True) if not told) * (page.status < 400)
