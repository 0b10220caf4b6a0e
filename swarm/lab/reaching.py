"""Gets from one of our records to its page, its edit form or its deletion, by trying the usual ways in turn."""

from collections.abc import Callable, Iterable

from swarm.appmodel.listings import stump_in
from swarm.appmodel.offers import edit_link_of, hidden_link, newest_edit_links, offering
from swarm.appmodel.owning import is_beside_its_form, is_its_delete, is_its_page, its_form
from swarm.appmodel.recognise import Fields, form_like, forms_on
from swarm.appmodel.views import fields_to_store
from swarm.lab import unfolding
from swarm.lab.confirming import Confirming
from swarm.lab.lists import Lists
from swarm.lab.notebook import Notebook
from swarm.lab.row_controls import RowControls
from swarm.lab.stepper import NotChecked, Purpose, Stepper, css
from swarm.records.actions import Action, goto
from swarm.records.appmodel import Collection, FormModel
from swarm.records.content import Row
from swarm.records.experiments import OwnRecord
from swarm.records.steps import Page, Step
from swarm.records.text import MARK
from swarm.records.urls import record_path

Moves = tuple[str, ...]
_TO_EDIT: tuple[Moves, ...] = (
    ("edit",),
    ("open",),
    ("open", "edit"),
    ("open", "settings"),
    ("open", "settings", "edit"),
    ("menu", "edit"),
    ("open", "menu", "edit"),
    ("tick", "edit"),
    ("newest",),
)
_OTHER_EDIT = "other edit"
_RECORDS_OF_OURS = 3
_FIELDS_OF_A_LARGE_FORM = 4
_TO_DELETE: tuple[Moves, ...] = (
    ("delete",),
    ("menu", "delete"),
    ("open", "delete"),
    ("open", "menu", "delete"),
    ("form", "delete"),
    ("form", "menu", "delete"),
    # A page that does not say whose it is may be told by the address of the form.
    ("form", "open", "delete"),
    ("form", "open", "menu", "delete"),
)


class NoEditForm(NotChecked):
    def __init__(self) -> None:
        super().__init__("no edit form of the record was found")


class NoWayToDelete(NotChecked):
    def __init__(self) -> None:
        super().__init__("no control was found that deletes the record")


class Reaching:
    def __init__(self, stepper: Stepper, notebook: Notebook, lists: Lists, rows: RowControls) -> None:
        self._stepper, self._notebook, self._lists, self._rows = stepper, notebook, lists, rows
        self.confirming = Confirming(stepper, notebook, lists)
        # What the last move brought into view, when it did not leave the page.
        self._revealed: set[str] | None = None
        # The row or the page from which the moves so far have come is the record's own.
        self._is_on_ours = False
        self._last_move = ""
        # Several ways may lead to one button that deletes nothing.
        self._idle_deletes: set[tuple[str, str]] = set()

    async def form(self, record: OwnRecord) -> Fields:
        """The record's edit form, freshly loaded."""
        stepper, known = self._stepper, self._notebook.things.edit

        def held(page: Page) -> Fields:
            if form := its_form(self._notebook.things, page, record.marks):
                return form
            # A name that cannot be changed stands beside the form, which then need hold no tracer.
            is_at_its_address = stepper.here == record.way_to_form or any(m in page.url.lower() for m in record.marks)
            is_its_own = not record.marks or (is_at_its_address and self._is_named_beside(record))
            is_its_own |= any(field.read_only and record.mark in field.text for field in page.inputs if record.marks)
            return form_like(page, known.fields) if known and is_its_own else self._blank_part(record)

        whose = f"{self._notebook.things.key} {record.marks[:1]}"
        if stepper.form_at_hand == whose and not stepper.is_stale and (form := held(stepper.page)):
            return form
        if not (record.way_to_form and await stepper.follow(record.way_to_form) and await stepper.until(held, 6)):
            moves = record.marks and await self._to_its_form(record, lambda: held(stepper.page))
            if not moves:
                raise NoEditForm
            self._notebook.learn(edit_controls=moves)
            record.way_to_form = (
                stepper.here if record.mark not in "".join(a.model_dump_json() for a in stepper.here[1:]) else ()
            )
        is_first_look = not known or known.unfold is None
        form = await self._unfolded(held(stepper.page), known)
        stepper.form_at_hand = whose
        return await self.form(record) if is_first_look and stepper.is_stale else form

    async def _to_its_form(self, record: OwnRecord, held: Callable[[], Fields]) -> Moves:
        things = self._notebook.things
        if things.edit_controls:
            return await self._try(record, [things.edit_controls], lambda: bool(held()))
        moves = await self._try(record, _TO_EDIT, lambda: bool(held()))
        is_large = things.create and len(things.create.fields) >= _FIELDS_OF_A_LARGE_FORM
        if not ("edit" in moves and is_large and len(held()) == 1):
            return moves
        # A pencil beside a value edits that value alone.
        self._stepper.is_stale = True
        whole = await self._try(record, [*_TO_EDIT[1:], ("open", _OTHER_EDIT)], lambda: len(held()) > 1)
        self._stepper.is_stale |= not whole
        return whole or await self._try(record, [moves], lambda: bool(held()))

    async def _open_the_newest(self, record: OwnRecord) -> bool:
        """Where its row cannot be told, its form is behind one of the list's links, and has a high number."""
        stepper = self._stepper
        if not (self._notebook.things.listing and await self._lists.find(record.mark)):
            return False
        for link in newest_edit_links(stepper.page)[:_RECORDS_OF_OURS]:
            is_allowed = not stepper.walker.guard.why_not_follow(stepper.page, link)
            if is_allowed and await stepper.follow((goto(link.href),)) and self._form_here(record):
                return True
        return False

    def follow_rename(self, record: OwnRecord, before: Fields, saved: Fields) -> None:
        """An address that is made of a field's text no longer leads to the record once that has changed."""
        old = [field.text for key, field in before.items() if key in saved and field.value != saved[key].value]
        marks = {mark.lower() for text in old for mark in MARK.findall(text)}
        ways = [way[0].value.lower() for way in (record.way_to_form, record.way_to_page) if way]
        if any(mark in way for mark in marks for way in ways):
            here = self._stepper.here
            if here[:1] == record.way_to_page[:1] != () and self._shows(record):
                # The app has led back to the old address.
                return
            has_followed = here and MARK.search(here[0].value) and here[0].value.lower() not in ways
            record.way_to_form, record.way_to_page = (), here if has_followed and self._shows(record) else ()

    async def page(self, record: OwnRecord) -> bool:
        """Goes to the record's own page."""
        return bool(await self._try(record, [("open",)], lambda: self._shows(record)))

    async def second_form(self, record: OwnRecord) -> Collection | None:
        """A record's page may have a form of its own, beside the one that its Edit leads to."""
        things, stepper, self._revealed = self._notebook.things, self._stepper, None
        if not (things.edit and (record.way_to_page or await self.page(record))):
            return None
        if _OTHER_EDIT in things.edit_controls:
            moves: Moves = ("open", "edit")
        elif record.way_to_page[:1] == record.way_to_form[:1] or things.edit_controls == ("open",):
            own = record_path(stepper.page.url) or stepper.page.url
            offered = offering(stepper.page, "edit", None, self._revealed) if self._shows(record) else None
            if not (offered and offered.href.startswith(own) and offered.href != stepper.page.url):
                return None
            moves = ("open", "edit")
        elif record.way_to_page:
            moves = ("open",)
        else:
            return None
        if not await self._try(record, [moves], lambda: bool(self._form_here(record))):
            return None
        form = self._form_here(record)
        if form.keys() == {field.key for field in things.edit.fields}:
            return None
        edit = FormModel(route=self._lists.route_here(), fields=())
        return things.model_copy(
            update={
                "key": f"{things.key} by {edit.route}",
                "is_second_form": True,
                "edit": edit,
                "edit_controls": moves,
            }
        )

    async def delete(self, record: OwnRecord, others: Iterable[str] = ()) -> Step:
        """`others` are the names of rows that the confirmation must not be about."""
        things = self._notebook.things
        ways = (things.delete_controls,) if things.delete_controls else _TO_DELETE * things.deletes_singly
        home, name = things.listing or things.create, "".join(record.given.get(things.name_field, ()))
        # One that did nothing may only have been slow, and is tried again the next time.
        has_a_control, self._idle_deletes = bool(things.delete_controls), set()
        with self._stepper.sparing_what_is_above(home.way[0].value if home else ""):
            while moves := await self._try(record, ways, lambda: True):
                step = await self.confirming.answer([record.mark], others, name)
                if things.delete_controls or step.wrote or step.loaded or not self._is_idle(step, record):
                    self._notebook.learn(delete_controls=moves)
                    return step
                # It only cleared a field, or marked the row for some later save.
                ways, has_a_control = ways[ways.index(moves) + 1 :], True
                self._idle_deletes |= {(step.control.component, step.control.name)} if step.control else set()
                self._stepper.load_next_time()
        self._notebook.learn(deletes_singly=has_a_control)
        raise NoWayToDelete

    def _is_idle(self, step: Step, record: OwnRecord) -> bool:
        """An app that keeps its data in the browser deletes without a request."""
        return self._shows(record) and not any(reply.refused for reply in step.replies)

    def owns(self, record: OwnRecord, row: Row | None) -> bool:
        """The row is the record's own or, with no row, the page is."""
        if row:
            return self._rows.is_own(row, record.mark)
        things, page = self._notebook.things, self._stepper.page
        return is_beside_its_form(page, record.way_to_form) or is_its_page(things, page, [record.mark, *record.marks])

    def _form_here(self, record: OwnRecord) -> Fields:
        return its_form(self._notebook.things, self._stepper.page, record.marks)

    def _blank_part(self, record: OwnRecord) -> Fields:
        """On its own page, Edit may bring up no more than a description that it does not have yet."""
        page, shown = self._stepper.page, self._revealed
        if not (shown and record.marks and self._last_move == "edit" and record.mark in page.heading.lower()):
            return {}
        texts = [[f for f in form.values() if f.shown and f.widget in ("text", "editor")] for form in forms_on(page)]
        parts = ({f.key: f for f in each if f.ref in shown} for each in texts)
        return next((part for part in parts if part and not any(field.value for field in part.values())), {})

    def _is_named_beside(self, record: OwnRecord) -> bool:
        things = self._notebook.things
        is_fixed = things.edit and not any(f.key == things.name_field and not f.read_only for f in things.edit.fields)
        return bool(is_fixed) and self._shows(record) and not self._stepper.page.spinners

    def _shows(self, record: OwnRecord) -> bool:
        page = self._stepper.page
        # The bar above a record's pages may be all that names it.
        above = (control.name for control in page.controls if control.in_chrome)
        texts = [page.title, *page.lines, *above, *(field.text for field in page.inputs)]
        return record.mark in " ".join(texts).lower()

    async def _try(self, record: OwnRecord, ways: Iterable[Moves], arrived: Callable[[], bool]) -> Moves:
        done: Moves | None = None
        dead: set[Moves] = set()
        for moves in ways:
            if any(moves[: len(start)] == start for start in dead):
                continue
            done = done if done is not None and moves[: len(done)] == done else ()
            for move in moves[len(done) :]:
                made = await self._move(record, move, first=not done)
                if not made:
                    dead.add((*done, move))
                    break
                done = (*done, move)
            if done == moves and await self._stepper.until(lambda _: arrived(), 1 if moves[-1] == "open" else 4):
                return moves
        return ()

    async def _move(self, record: OwnRecord, move: str, first: bool) -> bool:
        stepper, self._last_move = self._stepper, move
        if move == "form":
            try:
                self._revealed = None
                return bool(await self.form(record))
            except NotChecked:
                return False
        if move == "newest":
            self._revealed = None
            return await self._open_the_newest(record)
        if move == _OTHER_EDIT:
            first_choice = offering(stepper.page, "edit", None, self._revealed)
            other = first_choice and offering(stepper.page, "edit", None, self._revealed, unlike=first_choice)
            return bool(other and not (await stepper.press(other, "read")).failure)
        if move == "open" and record.way_to_page:
            self._revealed = None
            if await stepper.follow(record.way_to_page) and await stepper.until(lambda _: self._shows(record), 4):
                return True
            record.way_to_page = ()
        if move == "open" and not first:
            return False
        row = None
        if first:
            self._revealed = None
            if not self._notebook.things.listing:
                return False
            is_at_hand = not (stepper.is_stale or stepper.page.modal)
            if not (
                row := (self._lists.row(record.mark) if is_at_hand else None) or await self._lists.find(record.mark)
            ):
                return False
            record.stump = stump_in(row, record.mark) or record.stump
        before = stepper.page
        if row or self._revealed is None:
            self._is_on_ours = self.owns(record, row)
        if move == "delete" and not (self._is_on_ours or self.owns(record, row)):
            return False
        if move == "tick":
            return await self._select(record, row)
        made = (
            await self._rows.open(row, record.mark) if row and move == "open" else await self._press(record, move, row)
        )
        if not made:
            return False
        known = {control.ref for control in before.controls}
        stayed = stepper.page.url == before.url and not stepper.latest.loaded
        self._revealed = {c.ref for c in stepper.page.controls} - known if stayed else None
        if move == "open" and not stayed and await stepper.until(lambda _: self._shows(record), 4):
            record.way_to_page = stepper.here
            self._notebook.learn(detail=self._lists.route_here())
        return move != "open" or (self._shows(record) and (not stayed or bool(self._revealed)))

    async def _select(self, record: OwnRecord, row: Row | None) -> bool:
        """Some lists offer Edit only for the row that is selected."""
        stepper, known = self._stepper, {control.ref for control in self._stepper.page.controls}
        if not (row and row.checked is False and self._is_on_ours):
            return False
        step = await stepper.do(Action(kind="fill_form", parts=(self._rows.tick_of(record.mark),), ours="act"))
        self._revealed = {control.ref for control in step.page.controls} - known
        return not (step.failure or step.wrote)

    async def _press(self, record: OwnRecord, concept: str, row: Row | None) -> bool:
        stepper = self._stepper
        purpose: Purpose = "delete" if concept == "delete" else "read"
        is_the_pages = concept == "delete" and not row
        control = offering(stepper.page, concept, row, self._revealed)
        if control and is_the_pages and (control.component, control.name) in self._idle_deletes:
            return False
        if control and is_the_pages and not is_its_delete(self._notebook.things, stepper.page, control):
            return False
        if row and not control:
            link = hidden_link(stepper.page, self._lists.shown, row, concept)
            if link and await self._rows.follow(row, record.mark, link, purpose):
                return True
            if concept == "edit" and any(
                each.href and record.mark in each.name.lower() for each in self._stepper.page.controls_in(row)
            ):
                return False
            if row.controls and all(each.covered for each in stepper.page.controls_in(row)):
                return False
            await stepper.do(
                Action(kind="hover", target=css(self._lists.css_of_row(record.mark), 0), label="the row", ours="read")
            )
            row = self._lists.row(record.mark)
            control = offering(stepper.page, concept, row, self._revealed) if row else None
        if not (control or row) and concept == "edit" and (link := edit_link_of(stepper.page)):
            return not (await stepper.do(goto(link.href))).failure
        if not control:
            return False
        if is_the_pages:
            await self.confirming.assure_beforehand(control)
        step = await (self._rows.press(row, record.mark, control, purpose) if row else stepper.press(control, purpose))
        return not step.failure

    async def _unfolded(self, form: Fields, known: FormModel | None) -> Fields:
        stepper = self._stepper
        unfold = known.unfold if known else None
        if unfold is None:
            unfold = await unfolding.unfold(stepper, form)
        elif not all(field.shown for field in form.values()) and stepper.here[-len(unfold) :] != unfold:
            for action in unfold:
                await stepper.do(action)
        form = form_like(stepper.page, form) or form
        if not known or known.unfold is None:
            fields = fields_to_store(form)
            model = known or FormModel(route=self._lists.route_here(), fields=fields)
            self._notebook.learn(edit=model.model_copy(update={"unfold": unfold, "fields": fields}))
        return form
