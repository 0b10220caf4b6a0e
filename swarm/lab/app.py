"""The app as an experiment sees it: one collection, its records, and what may be claimed of them."""

import random

from swarm.appmodel.listings import stump_in
from swarm.appmodel.tracers import Kind
from swarm.lab.answers import Answer
from swarm.lab.creating import Creating
from swarm.lab.editing import Editing
from swarm.lab.forms import Forms
from swarm.lab.lists import Lists
from swarm.lab.looking_up import address_of
from swarm.lab.notebook import Notebook, Seen
from swarm.lab.reaching import Reaching
from swarm.lab.row_controls import RowControls
from swarm.lab.stepper import Disturbed, NotChecked, Stepper, css
from swarm.records.actions import goto
from swarm.records.appmodel import Collection, ListModel
from swarm.records.claims import Reading
from swarm.records.content import Listing
from swarm.records.events import Outbox, discard
from swarm.records.experiments import Lease, OwnRecord
from swarm.records.findings import Violation


class App:
    def __init__(
        self,
        stepper: Stepper,
        lease: Lease,
        rng: random.Random,
        proving: Violation | None = None,
        journal: Outbox = discard,
    ) -> None:
        assert lease.collection
        for form in (lease.collection.create, lease.collection.edit):
            if form and form.way:
                stepper.walker.guard.experience.neighbours.note_arrival(form.way[0].value)
        self.steps, self.rng, self.journal = stepper, rng, journal
        self.notebook = notebook = Notebook(stepper, lease.collection, lease.experiment, proving, journal)
        self.expect, self.focus = notebook.expect, notebook.focus
        self.forms, self.lists = Forms(stepper, notebook), Lists(stepper, notebook)
        self.rows = RowControls(stepper, notebook, self.lists)
        self.reach = Reaching(stepper, notebook, self.lists, self.rows)
        self.creating = Creating(stepper, notebook, self.lists, self.forms, lease, rng)
        self.editing = Editing(stepper, notebook, self.forms, self.reach, rng)
        # Experiments on one collection share them.
        self.records, self._inherited = list(lease.records), tuple(lease.records)
        # Those that serve no experiment, and are removed with the others.
        self.strays: list[OwnRecord] = []
        self.second_form: Collection | None = None

    @property
    def things(self) -> Collection:
        return self.notebook.things

    async def create(
        self, kind: Kind = "plain", sparse: bool = False, chooses: bool = True, also: tuple[str, ...] = ()
    ) -> tuple[OwnRecord, Answer]:
        self.creating.guessing.chooses = chooses
        record, answer = await self.creating.submit(kind, sparse, also=also)
        self.records.append(record)
        if self.things.is_found_by_search and self.creating.model.accepted and not (record.link or record.way_to_page):
            record.link = await address_of(self.steps, record.mark)
        if record.link and not (self.things.listing or record.way_to_page) and self.creating.model.accepted:
            record.way_to_page = (goto(record.link),)
        return record, answer

    async def ours(self, count: int) -> list[OwnRecord]:
        """So many records of our own, the fullest first."""
        self.strays += (locked := [record for record in self.records if record.is_locked])
        self.forget(*locked)
        while len(self.records) < count:
            await self.create(sparse=bool(self.records))
        return self.records[:count]

    async def list_of(self, rows: int) -> Listing:
        """Opens the list. One with too few rows gets some of ours, where they can be made."""
        lacking = rows - len((await self.lists.open()).rows)
        if lacking > 0 and self.things.create and self.things.create.accepted:
            for _ in range(lacking):
                await self.create()
        return await self.lists.open(rows)

    async def known_list(self) -> ListModel:
        """With what its rows offer. That mostly takes no step, so an experiment that does not apply costs nothing."""
        if self.lists.model.can_be_ticked is None:
            await self.list_of(rows=2)
        return self.lists.model

    async def record(self) -> OwnRecord:
        return (await self.ours(1))[0]

    async def listed(self, record: OwnRecord) -> Seen:
        """The rows of the page on which the record is listed."""
        rows = await self.rows_around(record)
        if not self.lists.row(record.mark):
            self.forget(record)
            # An earlier edit may have taken it out of the list, as ticking "done" does. A new one is made then.
            raise (Disturbed if record in self._inherited else NotChecked)("its record was not found in the list")
        if sum(record.mark in row.text.lower() for row in self.lists.shown.rows) > 1:
            raise NotChecked("more than one row names its record")
        return rows

    async def rows_around(self, record: OwnRecord, is_gone: bool = False) -> Seen:
        """The rows of the page on which the record is listed, or of the last page that was looked at."""
        if row := await self.lists.find(record.mark, is_gone):
            record.stump = stump_in(row, record.mark) or record.stump
        return await self.lists.rows()

    async def text(self) -> Seen:
        return await self.notebook.read(Reading(what="text", target=css("body")))

    def forget(self, *gone: OwnRecord) -> None:
        self.records = [record for record in self.records if record not in gone]
