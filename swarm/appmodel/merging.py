"""The app model as the coordinator holds it: views and lessons go in, collections come out."""

from collections import Counter
from collections.abc import Iterable

from swarm.appmodel.likeness import Likeness, keys_of, overlap, url_of
from swarm.appmodel.routes import Routes, differ_in_a_parent, is_a_view_of, template_of
from swarm.lexicon import says
from swarm.records.appmodel import AppModel, Collection, FormModel, ListModel
from swarm.records.content import Input
from swarm.records.experiments import View
from swarm.records.text import words
from swarm.records.urls import route_of, words_in_address

_MAX_COLLECTIONS = 300
# One list often shows on several pages, with another filter each time.
_MAX_ALIKE = 2
_MAX_SMALL_TWINS = 6
# Below another parent, the same list is worth a look of its own only if it is longer by more than this.
_FEW_ROWS = 3
_SHORTEST_STEM = 4


def _opener(form: FormModel) -> str:
    """The button that brings it up. "New folder" and "New file" may ask for the same."""
    return form.way[-1].label if form.way[1:] and says("create", form.way[-1].label) else ""


def _are_behind_other_buttons(one: ListModel, other: ListModel) -> bool:
    """An app with one address may show each kind of record in the same table."""
    presses = zip(one.way[1:], other.way[1:], strict=False)
    return one.sample != other.sample and any(one.columns) and any(its.label != theirs.label for its, theirs in presses)


def _is_opened_with(listing: ListModel, form: FormModel) -> bool:
    """The button of the form lies behind that of the list, or names the same thing."""
    if not (listing.way[1:] and form.way[1:]):
        return False
    opener, nouns = listing.way[-1].label, words(_name_in(form.way[-1].label)).split()
    return opener in (each.label for each in form.way[1:]) or _share_a_stem(_name_in(opener), nouns)


def _name_in(label: str) -> str:
    return label.partition('"')[2]


def _adds_a_query(form: FormModel, plain: FormModel) -> bool:
    return len(form.way) == len(plain.way) == 1 and url_of(form).startswith(f"{url_of(plain)}?") and form.is_a_rows


def _chooses(field: Input) -> bool:
    return field.widget in ("select", "combobox")


def _share_a_stem(name: str, nouns: Iterable[str]) -> bool:
    """A plural and its singular mostly differ in their last letters alone."""
    return any(
        word[: (stem := max(len(word) - 3, len(noun) - 3, _SHORTEST_STEM))] == noun[:stem]
        for word in set(words(name).split()) - {"id", "ids"}
        for noun in nouns
    )


def _columns_of(listing: ListModel) -> set[str]:
    return {column.lower() for column in listing.columns}


class Model:
    def __init__(self, earlier: AppModel | None) -> None:
        self.routes = Routes(earlier.router_keys if earlier else ())
        self.collections = {each.key: each for each in (earlier.collections if earlier else ())}
        self.likeness = Likeness(self.collections)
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
            if known := self._same_list(listing):
                self._bring_nearer(known, view.depth)
            elif self._lists_alike(listing) < _MAX_ALIKE and not self._is_the_frames(listing):
                if listing.key in self.collections and listing.way[1:]:
                    listing = listing.model_copy(update={"opener": listing.way[-1].label})
                self._add(blank, key=listing.key, listing=listing)
        for part, forms in (("create", view.blank_forms), ("edit", view.filled_forms)):
            for form in (each.model_copy(update={"route": route}) for each in forms):
                if known := self._same_form(form, part):
                    self._bring_nearer(known, view.depth, form if part == "create" else None)
                else:
                    key = f"{route} {part} {' '.join(sorted(keys_of(form))[:3])}"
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
            name = learned.name if listing.may_bear_the_apps_name and " " in owner.name else owner.name
            learned = learned.model_copy(update={"name": name, "listing": listing})
        self.collections[learned.key] = learned
        return learned.key

    def drop(self, key: str) -> None:
        """The app has changed. Scouting finds the new form or list, if there is one."""
        self.collections.pop(key, None)

    def lists_for(self, things: Collection) -> tuple[ListModel, ...]:
        """Where a record of this create form might show, the likeliest first."""
        assert things.create
        origin, form, url = self._origins.get(things.key, ""), things.create, url_of(things.create)
        labels = {field.label.lower() for field in things.create.fields} - {""}
        lists = {c.listing.key: c.listing for c in self.collections.values() if c.listing}.values()
        own = words_in_address(url)
        # A word that many addresses share, or a column that many lists have, says little.
        addresses = Counter(word for each in lists for word in words_in_address(url_of(each)))
        columns = Counter(column for each in lists for column in _columns_of(each))

        def nearness(listing: ListModel) -> float:
            its = words_in_address(url_of(listing))
            by_address = sum(0.5 + 2 / addresses[word] for word in own & its) - 0.5 * len(its - own)
            by_columns = sum(2 / columns[column] for column in (labels | own) & _columns_of(listing))
            offers_it = any(is_a_view_of(each, url) for each in self._adds.get(listing.route, ()))
            by_way = 2 * (url_of(listing) == origin) + 2 * offers_it + 4 * _is_opened_with(listing, form)
            return by_address + by_columns + by_way

        return tuple(sorted(lists, key=nearness, reverse=True))

    def fields_that_adopt(self, things: Collection) -> tuple[str, ...]:
        """An author's field for books takes each chosen book from its author, if a book's form asks for one author."""
        if not (things.create and things.create.way):
            return ()
        own = words_in_address(url_of(things.create))
        children = {
            word
            for form in self.likeness.forms("create")
            if any(_chooses(field) and not field.multiple and _share_a_stem(field.key, own) for field in form.fields)
            for word in words_in_address(url_of(form)) - own
        }
        return tuple(
            f.key for f in things.create.fields if _chooses(f) and f.multiple and _share_a_stem(f.key, children)
        )

    def origin_of(self, things: Collection) -> str:
        return self._origins.get(things.key, "")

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

    def _bring_nearer(self, known: Collection, depth: int, create: FormModel | None = None) -> None:
        """It may first have been met far from the start, or by a link that copies a row."""
        facts: dict[str, object] = {"depth": depth} if depth < known.depth else {}
        is_untried = known.create and not (known.create.accepted or known.create.refusal)
        if create and known.create and is_untried and _adds_a_query(known.create, create):
            facts["create"] = create
        if facts:
            self.collections[known.key] = known.model_copy(update=facts)

    def _same_form(self, form: FormModel, part: str) -> Collection | None:
        known = ((each, getattr(each, part)) for each in self.collections.values())
        return next((each for each, its in known if its and its.way and self._is_same_form(form, its, part)), None)

    def _is_the_frames(self, listing: ListModel) -> bool:
        """Two other pages show the very same rows, with no header: it is a menu."""
        known = (each.listing for each in self.collections.values() if each.listing and not any(each.listing.columns))
        return sum(each.sample == listing.sample != "" for each in known) > 1

    def _is_one_place(self, url: str, other: str) -> bool:
        return self.routes.template(url).rstrip("/") == self.routes.template(other).rstrip("/")

    def _differ_in_a_parent(self, *parts: FormModel | ListModel) -> bool:
        """By their addresses, since what is known of the routes changes."""
        return differ_in_a_parent(*(template_of(url_of(part), self.routes.router_keys) for part in parts))

    def _is_same_form(self, one: FormModel, other: FormModel, part: str) -> bool:
        same_place = one.route == other.route or self._is_one_place(url_of(one), url_of(other))
        is_telling = len(one.fields) > 3 or any(field.widget == "file" for field in one.fields)
        if keys_of(one) != keys_of(other):
            return same_place and (is_telling or len(one.way) == len(other.way) == 1) and overlap(one, other) > 0.8
        same_place |= self._differ_in_a_parent(one, other)
        if same_place and not is_telling and part == "create" and _opener(one) != _opener(other):
            return not (_opener(one) and _opener(other))
        # Of filled forms one stands for all, as for the pages of a wiki, since they are not ours to edit.
        if same_place or is_telling or part == "edit":
            return True
        # A small form that one page after another shows as it loads is part of the frame.
        twins = (keys_of(each) == keys_of(one) and len(each.way) == 1 for each in self.likeness.forms(part))
        return sum(twins) > _MAX_SMALL_TWINS

    def _same_list(self, listing: ListModel) -> Collection | None:
        same = (
            each
            for each in self.collections.values()
            if (known := each.listing)
            and (known.columns or known.component) == (listing.columns or listing.component)
            and not _are_behind_other_buttons(known, listing)
            and (
                self._is_one_place(url_of(known), url_of(listing))
                or is_a_view_of(url_of(listing), url_of(known))
                or (self._differ_in_a_parent(listing, known) and listing.rows <= known.rows + _FEW_ROWS)
                or (known.sample == listing.sample != "" and route_of(url_of(known)) == route_of(url_of(listing)))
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
