"""The places that have not been looked at yet, and what a look at each is worth by now."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from swarm.appmodel.routes import Routes, Translations, parts_of
from swarm.records.appmodel import ListModel
from swarm.records.experiments import Trip, View
from swarm.records.urls import last_part_of, route_of

_MAX_TRIPS = 3000
_BARREN_LINK_COST, _BARREN_KIND_COST = 0.35, 0.08
_REPEAT_COST, _DEAREST_REPEAT = 0.4, 2.4
_FEW_EMPTY, _EMPTY_LIST_COST, _DEAREST_EMPTINESS = 6, 0.03, 0.45
_ROWS_IN_USE = 5


class Itinerary:
    def __init__(self) -> None:
        # None for one that has been made.
        self._trips: dict[tuple[object, ...], Trip | None] = {}
        self._translations = Translations()
        # What a search of the whole app is asked for: a word from the longest list so far, with that list's length.
        self._word = (0, "")
        # For each part of the app, how many more looks have found nothing than something.
        self._barren: Counter[tuple[str, ...]] = Counter()
        # By a link's name and ending, or by a button, how many looks in a row have found nothing.
        self._barren_links: Counter[tuple[str, str]] = Counter()
        # How many more looks have found an empty table than one in use, which counts twice.
        self._empty = 0
        # By a page's shape and one of its links or buttons, the places that this has led to so far, in order.
        self._repeats: defaultdict[tuple[str, str, str], dict[tuple[object, ...], int]] = defaultdict(dict)

    def see(self, view: View) -> bool:
        """False for a page that repeats another in a second language."""
        if self._translations.has(view.url):
            return False
        if view.word and view.lists:
            self._word = max(self._word, (view.lists[0].rows, view.word))
        self._trips.setdefault(parts_of(view.url), None)
        for trip in view.trips:
            if not self._translations.has(trip.way[0].value):
                self.add(self._dearer_as_a_repeat(trip, view.shape))
        return True

    def _dearer_as_a_repeat(self, trip: Trip, shape: str) -> Trip:
        """Where records are addressed by name, each one's "History" or "Attach" has an address of its own."""
        places = self._repeats[shape, *_link_of(trip)]
        earlier = places.setdefault(_key_of(trip), len(places))
        return trip.model_copy(update={"cost": trip.cost + min(_REPEAT_COST * earlier, _DEAREST_REPEAT)})

    def add(self, trip: Trip) -> None:
        key = _key_of(trip)
        acts = trip.press or trip.search
        known = self._trips.get(key, trip if acts else self._trips.get(parts_of(trip.way[0].value), trip))
        if known and trip.cost <= known.cost and len(self._trips) < _MAX_TRIPS:
            self._trips[key] = trip

    def offers(self, here: str, routes: Routes) -> Iterator[tuple[float, Trip]]:
        """Each with its cost for a session that stands at `here`."""
        for trip in (each for each in self._trips.values() if each and (self._word[1] or not each.search)):
            url = trip.way[0].value
            barren = max(self._barren[area := _area_of(trip)], 0) * (0.15 if len(area) > 1 else 0.03)
            # Each entry of the start page's menu is a part of the app, however little the others have brought.
            is_in_its_menu = trip.depth <= 1 and not trip.from_a_row and (trip.in_chrome or not trip.press)
            is_a_part = trip.is_beside_records or is_in_its_menu
            barren = min(barren, 0.3 if is_a_part else 1.5)
            barren += min(_BARREN_LINK_COST * max(self._barren_links[_path_link_of(trip)] - 1, 0), 2)
            barren += min(_BARREN_KIND_COST * self._barren_links[_kind_of(trip)], 1) if trip.press else 0
            barren += self._emptiness_for(trip)
            cost = 0.35 + trip.cost + barren - 0.5 * bool(trip.press and url == here)
            yield cost + 3 * (not trip.press and routes.is_more_of_the_same(url, trip.in_chrome)), trip

    def _emptiness_for(self, trip: Trip) -> float:
        """A large app may use few of its parts. Those that were found then go before the search for more."""
        cost = min(_EMPTY_LIST_COST * max(self._empty - _FEW_EMPTY, 0), _DEAREST_EMPTINESS)
        return cost * (2 * (not trip.origin_sample) if trip.creates else 1)

    def take(self, trip: Trip) -> Trip:
        self._trips[_key_of(trip)] = None
        return trip.model_copy(update={"word": self._word[1]})

    def put_back(self, trip: Trip) -> None:
        self._trips[_key_of(trip)] = trip

    def note(self, trip: Trip, is_fruitful: bool, lists: Sequence[ListModel]) -> None:
        has_lists, has_tables = bool(lists), any(each.columns or each.pager for each in lists)
        # One row's page shows what those of the other rows would.
        is_a_record, link = trip.from_a_row and not (trip.creates or has_lists), _path_link_of(trip)
        is_one_more = trip.from_a_row and not (trip.creates or has_tables)
        self._barren[_area_of(trip)] += 6 if is_a_record else 2 if is_one_more else -1 if is_fruitful else 1
        self._barren_links[link] = 0 if is_fruitful or not link[0] else self._barren_links[link] + 1
        if lists and lists[0].columns and not (trip.creates or trip.from_a_row):
            self._empty += (not lists[0].rows) - 2 * (lists[0].rows >= _ROWS_IN_USE)
        if trip.press:
            self._barren_links[_kind_of(trip)] = 0 if is_fruitful else self._barren_links[_kind_of(trip)] + 1


def _key_of(trip: Trip) -> tuple[object, ...]:
    place = parts_of(trip.way[0].value)
    if trip.search:
        # One form is on many pages, and always leads to the same results.
        return "search", route_of(trip.label)
    if trip.press:
        return () if trip.in_chrome else place, trip.press, trip.is_the_namesake
    # A link of the frame may carry the page that it stands on along in its query.
    path = tuple(part for part in place if not part.startswith("?"))
    return (path, trip.label) if trip.in_chrome and trip.label and path != place else place


def _link_of(trip: Trip) -> tuple[str, str]:
    if trip.press:
        return trip.press[0], re.sub(r"\d+", "", trip.press[1])
    return ("search", trip.search) if trip.search else (trip.label, parts_of(trip.way[0].value)[-1])


def _path_link_of(trip: Trip) -> tuple[str, str]:
    """Each list may have one same link, which names it in its query."""
    label, ending = _link_of(trip)
    return label, last_part_of(trip.way[0].value) if ending.startswith("?") else ending


def _kind_of(trip: Trip) -> tuple[str, str]:
    """Buttons of one make, whatever they are called."""
    return "", trip.press[0] if trip.press else ""


def _area_of(trip: Trip) -> tuple[str, ...]:
    """The list that it is opened from, the page that it stays on, or else the place that it is directly below."""
    path = tuple(part for part in parts_of(trip.way[0].value) if not part.startswith("?"))
    stays = trip.press or (trip.origin and route_of(trip.origin) == route_of(trip.way[0].value) and path[1:])
    if trip.from_a_row:
        return (*parts_of(trip.origin), "rows")
    return (*path, "") if stays and "." not in path[-1] else path[:-1]
