"""The app model as the coordinator holds it: views and lessons go in, collections come out."""

import itertools
import operator
from collections import Counter
from collections.abc import Iterable

from swarm.appmodel.routes import Routes, differ_in_a_parent, is_a_view_of, template_of
from swarm.lexicon import says
from swarm.records.appmodel import AppModel, Collection, FormModel, ListModel
from swarm.records.content import Input
from swarm.records.experiments import View
from swarm.records.text import words
from swarm.records.urls import route_of, short_url, words_in_address

_MAX_COLLECTIONS = 300
# One list often shows on several pages, with another filter each time.
_MAX_ALIKE = 2
_MAX_SMALL_TWINS = 6
# Below another parent, the same list is worth a look of its own only if it is longer by more than this.
_FEW_ROWS = 3
_SHORTEST_STEM, _LARGE_FORM = 4, 6


def _keys(form: FormModel) -> set[str]:
    return {field.key for field in form.fields}


def _overlap(one: FormModel, other: FormModel) -> float:
    return len(_keys(one) & _keys(other)) / max(min(len(_keys(one)), len(_keys(other))), 1)


def _url(part: FormModel | ListModel) -> str:
    return part.way[0].value


def _opener(form: FormModel) -> str:
    """The button that brings it up. "New folder" and "New file" may ask for the same."""
    return form.way[-1].label if form.way[1:] and says("create", form.way[-1].label) else ""


def _chooses(field: Input) -> bool:
    return field.widget in ("select", "combobox")


def _is_named_by(field: Input, nouns: Iterable[str]) -> bool:
    """A plural and its singular mostly differ in their last letters alone."""
    return any(
        word[: (stem := max(len(word) - 3, len(noun) - 3, _SHORTEST_STEM))] == noun[:stem]
        for word in set(words(field.key).split()) - {"id", "ids"}
        for noun in nouns
    )


def _columns_of(listing: ListModel) -> set[str]:
    return {column.lower() for column in listing.columns}


def _outline(things: Collection, of_its_list: bool) -> tuple[set[str], set[str]]:
    """The parts of the route, and the columns or the fields."""
    if of_its_list and things.listing:
        return set(things.listing.route.split("/")) - {""}, set(things.listing.columns) - {""}
    if things.create and not of_its_list:
        return set(things.create.route.split("/")) - {""}, _keys(things.create)
    return set(), set()


class Model:
    def __init__(self, earlier: AppModel | None) -> None:
        self.routes = Routes(earlier.router_keys if earlier else ())
        self.collections = {each.key: each for each in (earlier.collections if earlier else ())}
        self.taught = {each.name.casefold(): each for each in (earlier.taught if earlier else ())}
        # The page from which each create form was opened, where its records are probably listed.
        self._origins: dict[str, str] = {}
        # For each route that has a list, the create forms that its own buttons lead to.
        self._adds: dict[str, set[str]] = {}

    def see(self, view: View) -> None:
        self.routes.see(view.url, view.shape, view.is_a_rows)
        route = self.routes.template(view.url)
        blank = Collection(
            key="", name=view.name, depth=view.depth, parent=view.parent, parent_making=view.parent_making
        )
        if view.lists:
            adds = (trip for trip in view.trips if trip.creates and not (trip.in_chrome or trip.press))
            self._adds.setdefault(route, set()).update(trip.way[0].value for trip in adds)
        if view.lists and all(map(self._is_known_elsewhere, view.lists)):
            return
        for listing in (each.model_copy(update={"route": route}) for each in view.lists):
            if not self._same_list(listing) and self._lists_alike(listing) < _MAX_ALIKE:
                self._add(blank, key=listing.key, listing=listing)
        for part, forms in (("create", view.blank_forms), ("edit", view.filled_forms)):
            for form in (each.model_copy(update={"route": route}) for each in forms):
                if not any(self._is_same_form(form, known, part) for known in self._forms(part)):
                    key = f"{route} {part} {' '.join(sorted(_keys(form))[:3])}"
                    key += f" {_opener(form)}" * (key in self._origins and bool(_opener(form)))
                    self._origins[key] = view.origin
                    self._add(blank, key=key, **{part: form})

    def learn(self, key: str, learned: Collection) -> str:
        """Returns the collection's key from now on: a create form joins the list that its records show in."""
        self.collections.pop(key, None)
        owner = learned.listing and learned.key != key and self.collections.get(learned.key)
        if owner and owner.create:
            learned = learned.model_copy(update={"key": key})
        elif owner and owner.listing and learned.listing:
            # Experiments on the list may have learned more of it since the form's lease took its copy.
            listing = owner.listing.model_copy(update={"way_to_ours": learned.listing.way_to_ours})
            learned = learned.model_copy(update={"name": owner.name, "listing": listing})
        self.collections[learned.key] = learned
        return learned.key

    def drop(self, key: str) -> None:
        """The app has changed. Scouting finds the new form or list, if there is one."""
        self.collections.pop(key, None)

    def lists_for(self, things: Collection) -> tuple[ListModel, ...]:
        """Where a record of this create form might show, the likeliest first."""
        assert things.create
        origin, url = self._origins.get(things.key, ""), _url(things.create)
        labels = {field.label.lower() for field in things.create.fields} - {""}
        lists = {c.listing.key: c.listing for c in self.collections.values() if c.listing}.values()
        own = words_in_address(url)
        # A word that many addresses share, or a column that many lists have, says little.
        addresses = Counter(word for each in lists for word in words_in_address(_url(each)))
        columns = Counter(column for each in lists for column in _columns_of(each))

        def nearness(listing: ListModel) -> float:
            its = words_in_address(_url(listing))
            by_address = sum(0.5 + 2 / addresses[word] for word in own & its) - 0.5 * len(its - own)
            by_columns = sum(2 / columns[column] for column in (labels | own) & _columns_of(listing))
            offers_it = any(is_a_view_of(each, url) for each in self._adds.get(listing.route, ()))
            return by_address + by_columns + 2 * (_url(listing) == origin) + 2 * offers_it

        return tuple(sorted(lists, key=nearness, reverse=True))

    def fields_that_adopt(self, things: Collection) -> tuple[str, ...]:
        """An author's field for books takes each chosen book from its author, if a book's form asks for one author."""
        if not (things.create and things.create.way):
            return ()
        own = words_in_address(_url(things.create))
        children = {
            word
            for form in self._forms("create")
            if any(_chooses(field) and not field.multiple and _is_named_by(field, own) for field in form.fields)
            for word in words_in_address(_url(form)) - own
        }
        return tuple(f.key for f in things.create.fields if _chooses(f) and f.multiple and _is_named_by(f, children))

    def origin_of(self, things: Collection) -> str:
        return self._origins.get(things.key, "")

    def is_edited_elsewhere(self, things: Collection) -> bool:
        """Its form is one that experiments reach through records of their own."""
        assert things.edit
        known = [c for c in self.collections.values() if c.create and c.create.accepted]
        forms = [form for each in known for form in (each.create, each.edit) if form]
        return any(
            _overlap(things.edit, form) > 0.7 and (len(form.fields) > 2 or ":id" in things.route) for form in forms
        )

    def may_get_a_record_of_ours(self, things: Collection) -> bool:
        """It edits someone else's record. That comes last, unless the form is large and nothing makes such records."""
        form = things.edit
        if things.create or not (form and (form.is_a_rows or ":id" in things.route)):
            return False
        makers = (each for each in self._forms("create") if not each.refusal)
        return len(form.fields) < _LARGE_FORM or any(_overlap(form, each) > 0.5 for each in makers if each.fields[2:])

    def earlier_views(self, things: Collection) -> int:
        """How many lists of the same make were found before it, whose rows lead to the same records."""
        if not (things.listing and things.listing.leads_to) or things.create:
            return 0
        earlier = itertools.takewhile(lambda each: each.key != things.key, self.collections.values())
        kind = things.listing.leads_to, things.listing.component, things.listing.columns
        return sum(
            (its := each.listing) is not None and (its.leads_to, its.component, its.columns) == kind for each in earlier
        )

    def is_a_shortcut(self, things: Collection) -> bool:
        """Its form stands on a page about something else, and has a few of another form's fields."""
        form = things.create
        if not form or form.accepted or len(form.way) > 1 or says("create", short_url(_url(form))):
            return False
        return any(
            _overlap(form, each) >= 0.5 and len(each.fields) > 3 * len(form.fields) for each in self._forms("create")
        )

    def is_of_the_frame(self, things: Collection) -> bool:
        """Its form stands on another page too, and what it made there did not show in that page's list."""
        form = things.create
        tried = (each.create for each in self.collections.values() if each.create and not each.listing)
        return bool(form and not form.accepted and any(f.accepted and _keys(f) == _keys(form) for f in tried))

    def listless_siblings(self, things: Collection) -> int:
        """Forms at nearly its address whose records have no list of their own. A catalogue of kinds has many."""
        if not things.create or things.create.accepted:
            return 0
        own = things.create.route.split("/")
        made = (each.create for each in self.collections.values() if each.create and not each.listing)
        routes = (form.route.split("/") for form in made if form.accepted or form.refusal)
        return sum(len(its) == len(own) > 3 and sum(map(operator.ne, its, own)) == 1 for its in routes)

    def is_a_twin(self, things: Collection, by_its_list: bool) -> bool:
        """Another has much the same list or form at a shorter address: all tasks, beside those of one project."""
        route, names = _outline(things, by_its_list)
        for each in self.collections.values() if names else ():
            its_route, its_names = _outline(each, by_its_list)
            if len(names) <= 3 and not (its_names == names and its_route < route and len(its_route) > 1):
                continue
            # The same form below another record, whose name is no number.
            is_beside = not by_its_list and len(its_route ^ route) == 2 and len(route) > 3
            comes_first = its_route < route or ((its_route == route or is_beside) and each.key < things.key)
            if its_names == names and bool(each.create) != bool(things.create):
                # A start page may show the list that another page shows with its form.
                comes_first = bool(each.create) and (comes_first or not route)
            works = by_its_list or not (each.create and each.create.refusal)
            if comes_first and works and len(names & its_names) > 0.6 * len(names | its_names):
                return True
        return False

    def snapshot(self) -> AppModel:
        def is_worth_keeping(things: Collection) -> bool:
            if things.listing or not (things.create or things.edit):
                return True
            form = things.create or things.edit
            return bool(form and (form.accepted or form.refusal))

        return AppModel(
            collections=tuple(filter(is_worth_keeping, self.collections.values())),
            routes=self.routes.templates(),
            router_keys=tuple(sorted(self.routes.router_keys)),
            taught=tuple(self.taught.values()),
        )

    def _add(self, blank: Collection, key: str, **parts: FormModel | ListModel) -> None:
        if key not in self.collections and len(self.collections) < _MAX_COLLECTIONS:
            self.collections[key] = blank.model_copy(update={"key": key} | parts)

    def _forms(self, part: str) -> Iterable[FormModel]:
        return (form for each in self.collections.values() if (form := getattr(each, part)) and form.way)

    def _is_one_place(self, url: str, other: str) -> bool:
        return self.routes.template(url).rstrip("/") == self.routes.template(other).rstrip("/")

    def _differ_in_a_parent(self, *parts: FormModel | ListModel) -> bool:
        """By their addresses, since what is known of the routes changes."""
        return differ_in_a_parent(*(template_of(_url(part), self.routes.router_keys) for part in parts))

    def _is_same_form(self, one: FormModel, other: FormModel, part: str) -> bool:
        same_place = one.route == other.route or self._is_one_place(_url(one), _url(other))
        is_telling = len(one.fields) > 3 or any(field.widget == "file" for field in one.fields)
        if _keys(one) != _keys(other):
            return same_place and (is_telling or len(one.way) == len(other.way) == 1) and _overlap(one, other) > 0.8
        same_place |= self._differ_in_a_parent(one, other)
        if same_place and not is_telling and part == "create" and _opener(one) != _opener(other):
            return not (_opener(one) and _opener(other))
        # Of filled forms one stands for all, as for the pages of a wiki, since they are not ours to edit.
        if same_place or is_telling or part == "edit":
            return True
        # A small form that one page after another shows as it loads is part of the frame.
        return sum(_keys(each) == _keys(one) and len(each.way) == 1 for each in self._forms(part)) > _MAX_SMALL_TWINS

    def _same_list(self, listing: ListModel) -> Collection | None:
        same = (
            each
            for each in self.collections.values()
            if (known := each.listing)
            and (known.columns or known.component) == (listing.columns or listing.component)
            and (
                self._is_one_place(_url(known), _url(listing))
                or is_a_view_of(_url(listing), _url(known))
                or (self._differ_in_a_parent(listing, known) and listing.rows <= known.rows + _FEW_ROWS)
                or (known.sample == listing.sample != "" and route_of(_url(known)) == route_of(_url(listing)))
            )
        )
        return next(same, None)

    def _is_known_elsewhere(self, listing: ListModel) -> bool:
        """An app's first page often shows one of its other pages."""
        known = (each.listing for each in self.collections.values() if each.listing and each.listing.columns)
        is_loaded = len(listing.way) == 1
        return is_loaded and any(each.sample == listing.sample != "" and each.way != listing.way for each in known)

    def _lists_alike(self, listing: ListModel) -> int:
        named = sum(map(bool, listing.columns)) > 3
        return sum(
            named and c.listing is not None and c.listing.columns == listing.columns for c in self.collections.values()
        )
