"""Finds out which list the records of a create form show in."""

import contextlib
import re
from collections.abc import Iterable

from swarm.appmodel import listings, recognise
from swarm.appmodel.routes import parts_of
from swarm.appmodel.views import list_model
from swarm.lab.answers import Answer
from swarm.lab.lists import Lists
from swarm.lab.notebook import Notebook
from swarm.lab.stepper import NotChecked, Stepper
from swarm.lexicon import is_word_for, says
from swarm.records.actions import Plan, goto
from swarm.records.appmodel import FormModel, ListModel
from swarm.records.content import Link, Listing, Row
from swarm.records.experiments import Lease, OwnRecord
from swarm.records.steps import Page
from swarm.records.text import MARK
from swarm.records.urls import record_in, words_in_address

_LISTS_TRIED, _LISTS_KEPT = 2, 8


class Placing:
    def __init__(self, stepper: Stepper, notebook: Notebook, lists: Lists, lease: Lease) -> None:
        self._stepper, self._notebook, self._lists, self._lease = stepper, notebook, lists, lease
        # From the form's page: to the nearest page above it, and to the tab beside it that lists records.
        self._way_up: Plan = ()
        self._way_beside: Plan = ()
        # To a page that shows the last record, in nothing that looks like a list.
        self.shown_at: Plan = ()

    def note_ways_from(self, page: Page) -> None:
        """`page` shows the form."""
        # A list's address is often the plural of its form's.
        stems = {
            link.href: re.sub(r"(?<=\w{3})(ie|e)?s/?$", "", link.href) for link in page.links if link.href != page.url
        }
        above = (href for href, stem in stems.items() if page.url.startswith(stem))
        self._way_up = tuple(map(goto, sorted(above, key=len)[-1:]))
        guard = self._stepper.walker.guard
        tabs = (link for link in page.links if _is_its_list_tab(link, page) and not guard.why_not_follow(page, link))
        self._way_beside = tuple(goto(link.href) for link in sorted(tabs, key=lambda t: not says("browse", t.name)))[:1]

    @property
    def related(self) -> list[ListModel]:
        return list(filter(self._is_related, self._lease.lists[:_LISTS_TRIED]))

    async def find_its_list(self, record: OwnRecord) -> bool:
        """Learns where the record is listed, and ends there."""
        lease, related, here = self._lease, self.related, self._list_here(record) if not record.way_to_page else None
        # The app may have led to the list, where a new record is on some later page.
        landed = self._stepper.here if listings.lists_on(self._stepper.page) and not record.way_to_page else ()
        if not here and await self._is_listed_at(self._way_beside, record):
            return True
        is_likely = here and (here.columns or not any(each.columns for each in related))
        if await self._is_in_one_of([here, *related] if is_likely else [*related, here], record):
            return True
        # A list that was empty could not be seen before.
        for way in dict.fromkeys((landed[:1], self._way_up, lease.trip.way if lease.trip else (), self._form.way[:1])):
            if await self._is_listed_at(way, record):
                return True
            page = self._stepper.page
            # A menu may be the only list of records that have pages of their own.
            is_in_a_menu = any(link.name.lower().startswith(record.mark) for link in page.links)
            if way and (is_in_a_menu or any(record.mark in line.lower() for line in page.content)):
                self.shown_at = way
                return True
        # Going through a list's pages is dear, so one that has nothing in common with the form must be short.
        further = list(filter(self._is_related, lease.lists[_LISTS_TRIED:_LISTS_KEPT]))[:_LISTS_TRIED]
        others = [*further, *(each for each in lease.lists[:_LISTS_TRIED] if not (each in related or each.pager))]
        has_a_way = record.way_to_form or record.way_to_page or record.link
        return not has_a_way and await self._is_in_one_of(others, record)

    async def trace_its_list(self, one: OwnRecord, other: OwnRecord) -> None:
        """Comments or attachments stand side by side, and two of ours show what a row of them is."""
        visit = self._stepper.visit
        if await self._stepper.follow(self.shown_at) and (
            rows := await visit.reader.ask("rowsHolding", one.mark, other.mark)
        ):
            visit.expect_rows(rows)
            await visit.wait(0)
            if found := self._list_here(one):
                # The page is about something else.
                self._join(found.model_copy(update={"name": ""}))

    def list_that_should_show(self, answer: Answer) -> ListModel | None:
        """The nearest list, if it has a column for a field that held a tracer."""
        traced = [
            name for field in answer.held.values() if MARK.search(field.text) for name in (field.label, field.key)
        ]
        # Any list may have a column of names, and a dialog may make something else than the rows behind it.
        labels = [name for field in answer.held.values() for name in (field.label, field.key)]
        for listing in self._lease.lists[:1]:
            shared = sum(listings.column_named([column], *labels) is not None for column in listing.columns)
            is_below = len(self._form.way) == 1 and self._goes_on_from(listing)
            # A list on a record's page holds parts of that record, which may have the same fields as the whole.
            is_alike = 2 * shared >= sum(map(bool, listing.columns)) and not record_in(listing.way[0].value)
            is_its_own = is_below or is_alike
            if is_its_own and listings.column_named(listing.columns, *traced) is not None:
                return listing
        return None

    async def _is_listed_at(self, way: Plan, record: OwnRecord) -> bool:
        stepper = self._stepper
        stepper.is_stale |= way == stepper.here
        if not (way and await stepper.follow(way)):
            return False
        if found := self._list_here(record):
            self._join(found)
            return True
        # It may be on a later page of a list that nobody has looked at yet.
        page, tried = stepper.page, {each.columns for each in self.related}
        shown = [self._model_of(each, way) for each in listings.lists_on(page)[:1]]
        is_its_tab = way == self._way_beside
        fitting = (each for each in shown if self._has_a_column(each) or (each.columns and self._goes_on_from(each)))
        likely = (each for each in fitting if is_its_tab or each.columns not in tried)
        return await self._is_in_one_of(likely, record)

    async def _is_in_one_of(self, lists: Iterable[ListModel | None], record: OwnRecord) -> bool:
        for listing in dict.fromkeys(filter(None, lists)):
            self._notebook.learn(listing=listing)
            with contextlib.suppress(NotChecked):
                is_found = await self._lists.find(record.mark)
                if is_found and not listings.is_a_feed(self._stepper.page, self._lists.shown, record.mark):
                    self._join(self._lists.model)
                    return True
        self._notebook.learn(listing=None)
        return False

    def _join(self, listing: ListModel) -> None:
        """A list's own page names the collection better than its form does, unless it is the app's first."""
        name = "" if listing.may_bear_the_apps_name else listing.name
        self._notebook.learn(listing=listing, key=listing.key, name=name or self._notebook.things.name or listing.name)

    @property
    def _form(self) -> FormModel:
        assert self._notebook.things.create
        return self._notebook.things.create

    def _has_a_column(self, listing: ListModel) -> bool:
        names = (name for field in self._form.fields for name in (field.label, field.key))
        return listings.column_named(listing.columns, *names) is not None

    def _goes_on_from(self, listing: ListModel) -> bool:
        """The form's address is the list's, or goes on from it."""
        stem = words_in_address(listing.way[0].value) - {"list", "index"}
        is_below = bool(stem) and stem <= words_in_address(self._form.way[0].value)
        return is_below or listing.way[:1] == self._form.way[:1]

    def _is_related(self, listing: ListModel) -> bool:
        is_its_origin = self._lease.trip and listing.way == self._lease.trip.way
        return self._goes_on_from(listing) or self._has_a_column(listing) or bool(is_its_origin and not listing.columns)

    def _list_here(self, record: OwnRecord) -> ListModel | None:
        page, here = self._stepper.page, self._stepper.here
        # The message that it was made names it too.
        told = [*page.notices, *(message.text for message in page.messages)]
        rows = ((listing, listings.row_holding(listing, record.mark)) for listing in page.listings)
        # So does a search box that was last asked for it, in a table that lays out the filters.
        boxes = {field.ref for field in page.inputs if recognise.is_search(page, field)}
        rows = ((listing, row) for listing, row in rows if row and boxes.isdisjoint(row.controls))
        holding = [listing for listing, row in rows if row and not any(_is_all_of(text, row) for text in told)]
        holding = [listing for listing in holding if not listings.is_a_feed(page, listing, record.mark)]
        if any(each.is_table and each.rows for each in page.listings):
            # Beside a table, a menu names the records that were last opened.
            holding = [listing for listing in holding if not listings.is_a_menu(listing)]
        # Of lists within lists, the one whose row is the smallest.
        listing = min(
            holding,
            key=lambda each: (not any(each.headers), len(str(listings.row_holding(each, record.mark)))),
            default=None,
        )
        return self._model_of(listing, here[:1]) if listing and here else None

    def _model_of(self, listing: Listing, way: Plan) -> ListModel:
        """The app model may know it already, under a route that it has learned from other pages."""
        seen = list_model(self._stepper.page, listing, way, self._stepper.router_keys)
        kind = seen.columns or seen.component
        alike = (each for each in self._lease.lists if (each.columns or each.component) == kind)
        known = (each for each in alike if each.route == seen.route or each.way == seen.way)
        return next(known, None) or next((each for each in self._lease.lists if each.key == seen.key), seen)


def _is_its_list_tab(link: Link, page: Page) -> bool:
    """Its address is the form's, with another word in place of the one for making something."""
    ours, its = set(parts_of(page.url)), set(parts_of(link.href))
    if link.row is not None and any(page.listings[link.listing or 0].headers):
        return False
    is_a_sibling = len(ours - its) == len(its - ours) == 1 and says("create", *ours - its)
    return is_a_sibling and (is_word_for("browse", link.name) or any(says(c, *its - ours) for c in ("browse", "view")))


def _is_all_of(message: str, row: Row) -> bool:
    return bool(MARK.search(message)) and message[:100] in row.text
