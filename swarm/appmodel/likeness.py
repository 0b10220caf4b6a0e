"""Whether a collection only repeats another, so that work on it can wait."""

import itertools
import operator
from collections.abc import Iterable, Mapping

from swarm.lexicon import says
from swarm.records.appmodel import Collection, FormModel, ListModel
from swarm.records.urls import short_url

_LARGE_FORM = 6


def keys_of(form: FormModel) -> set[str]:
    return {field.key for field in form.fields}


def overlap(one: FormModel, other: FormModel) -> float:
    return len(keys_of(one) & keys_of(other)) / max(min(len(keys_of(one)), len(keys_of(other))), 1)


def url_of(part: FormModel | ListModel) -> str:
    return part.way[0].value


def _outline(things: Collection, of_its_list: bool) -> tuple[set[str], set[str]]:
    """The parts of the route, and the columns or the fields."""
    if of_its_list and things.listing:
        return set(things.listing.route.split("/")) - {""}, set(things.listing.columns) - {""}
    if things.create and not of_its_list:
        return set(things.create.route.split("/")) - {""}, keys_of(things.create)
    return set(), set()


class Likeness:
    def __init__(self, collections: Mapping[str, Collection]) -> None:
        self._collections = collections

    def forms(self, part: str) -> Iterable[FormModel]:
        return (form for each in self._collections.values() if (form := getattr(each, part)) and form.way)

    def is_edited_elsewhere(self, things: Collection) -> bool:
        """Its form is one that experiments reach through records of their own."""
        assert things.edit
        known = [c for c in self._collections.values() if c.create and c.create.accepted]
        forms = [form for each in known for form in (each.create, each.edit) if form]
        return any(
            overlap(things.edit, form) > 0.7 and (len(form.fields) > 2 or ":id" in things.route) for form in forms
        )

    def may_get_a_record_of_ours(self, things: Collection) -> bool:
        """It edits someone else's record. That comes last, unless the form is large and nothing makes such records."""
        form = things.edit
        if things.create or not (form and (form.is_a_rows or ":id" in things.route)):
            return False
        makers = (each for each in self.forms("create") if not each.refusal)
        return len(form.fields) < _LARGE_FORM or any(overlap(form, each) > 0.5 for each in makers if each.fields[2:])

    def earlier_views(self, things: Collection) -> int:
        """How many lists of the same make were found before it, whose rows lead to the same records."""
        if not (things.listing and things.listing.leads_to) or things.create:
            return 0
        earlier = itertools.takewhile(lambda each: each.key != things.key, self._collections.values())
        kind = things.listing.leads_to, things.listing.component, things.listing.columns
        return sum(
            (its := each.listing) is not None and (its.leads_to, its.component, its.columns) == kind for each in earlier
        )

    def is_a_shortcut(self, things: Collection) -> bool:
        """Its form stands on a page about something else, and has a few of another form's fields."""
        form = things.create
        if not form or form.accepted or len(form.way) > 1 or says("create", short_url(url_of(form))):
            return False
        return any(
            overlap(form, each) >= 0.5 and len(each.fields) > 3 * len(form.fields) for each in self.forms("create")
        )

    def is_of_the_frame(self, things: Collection) -> bool:
        """Its form stands on another page too, and what it made there did not show in that page's list."""
        form = things.create
        tried = (each.create for each in self._collections.values() if each.create and not each.listing)
        return bool(form and not form.accepted and any(f.accepted and keys_of(f) == keys_of(form) for f in tried))

    def listless_siblings(self, things: Collection) -> int:
        """Forms at nearly its address whose records have no list of their own. A catalogue of kinds has many."""
        if not things.create or things.create.accepted:
            return 0
        own, (above, _, verb) = things.create.route.split("/"), things.create.route.rstrip("/").rpartition("/")
        tables = (each.listing for each in self._collections.values() if each.listing and each.listing.columns)
        # Directly below a table, it is that table's, however its siblings have fared.
        if says("create", verb) and any(table.route.rstrip("/") == above for table in tables):
            return 0
        made = (each.create for each in self._collections.values() if each.create and not each.listing)
        routes = (form.route.split("/") for form in made if form.accepted or form.refusal)
        return sum(len(its) == len(own) > 3 and sum(map(operator.ne, its, own)) == 1 for its in routes)

    def is_a_twin(self, things: Collection, by_its_list: bool) -> bool:
        """Another has much the same list or form at a shorter address: all tasks, beside those of one project."""
        route, names = _outline(things, by_its_list)
        # A second form has the create form of its collection, and is there for its own fields.
        for each in self._collections.values() if names and not things.is_second_form else ():
            its_route, its_names = _outline(each, by_its_list)
            if len(names) <= 3 and not (its_names == names and its_route < route and len(its_route) > 1):
                continue
            # The same form below another record, whose name is no number.
            is_beside = not by_its_list and its_names == names and len(its_route ^ route) == 2 and len(route) > 3
            comes_first = its_route < route or ((its_route == route or is_beside) and each.key < things.key)
            if its_names == names and bool(each.create) != bool(things.create):
                # A start page may show the list that another page shows with its form.
                comes_first = bool(each.create) and (comes_first or not route)
            works = by_its_list or not (each.create and each.create.refusal)
            if comes_first and works and len(names & its_names) > 0.6 * len(names | its_names):
                return True
        return False
