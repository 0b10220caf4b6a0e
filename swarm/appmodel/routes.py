"""Route templates, learned from the pages themselves, so that slugs and query routers need no special case."""

import functools
import locale
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from urllib.parse import parse_qsl, urlsplit

from swarm.lexicon import is_word_for, says
from swarm.records.text import MARK
from swarm.records.urls import RANDOM_WORD, VIEW_SIGN, route_of

# So many pages for each shape make a part of the address data.
_ALIKE, _ALIKE_BELOW_ROWS = 3, 2
_VERBS = ("create", "edit", "view", "browse", "listing", "delete")
# /my/tasks and /hr/tasks are seldom in Burmese or Croatian.
_CODES = sorted({name[:2] for name in locale.locale_alias if re.match(r"[a-z]{2}(_|$)", name)} - {"my", "hr"})
_LANGUAGE = rf"(?:{'|'.join(_CODES)})(?:[-_]\w{{2,4}})?"
_Parts = tuple[str, ...]


@functools.lru_cache(8192)
def _route(url: str) -> str:
    """Some apps write a record's number straight after the name of its kind, and some its title after its number."""
    # No anchor has a slash, so `#tasks/7` is a route too.
    url = re.sub(r"#(\w[^/?#]*/[^;?]*)(;[^?]*)?", r"#/\1", url)
    route = re.sub(r"(?<=/)index\.(php|html?)(?=#|$)", "", route_of(_without_view_signs(url)))
    # A file manager or a tree of pages names the place in a parameter.
    for path in (value for key, value in query_of(url) if is_word_for("path_parameter", key) and value[:1] == "/"):
        route = route.rstrip("/") + route_of("/" + path.lstrip("/")).rstrip("/")
    route = "/".join(":id" if RANDOM_WORD.fullmatch(part) else part for part in route.split("/"))
    route = re.sub(r"(?<=/:id/)\w+(-\w+){3,}(?=/|$)", ":id", route)
    return re.sub(r"(?<=/)([a-z]{3,})\d+(?=/|$)", r"\1:id", route)


def _without_view_signs(url: str) -> str:
    """`/@@edit`, `/+modify` and `/++add++News%20Item` name a view, where such signs are otherwise data's."""
    url = re.sub(r"/\+\+(\w+)\+\+([^/?#]+)", lambda found: f"/{found[1]}/{found[2].replace('%20', '-')}", url)
    return re.sub(f"/{VIEW_SIGN}", "/", url)


def query_of(url: str) -> list[tuple[str, str]]:
    parts = urlsplit(url)
    return sorted(parse_qsl(parts.query) + parse_qsl(parts.fragment.partition("?")[2]))


def template_of(url: str, router_keys: Collection[str]) -> str:
    chosen = "&".join(f"{key}={route_of(value)}" for key, value in query_of(url) if key in router_keys)
    return _route(url) + f"?{chosen}" * bool(chosen)


# The agenda asks about every waiting trip for each lease.
@functools.lru_cache(8192)
def parts_of(url: str) -> _Parts:
    """Its segments and parameters, without what is plainly data."""
    is_word = re.compile(r"(?!.*\..*\.)[^\W\d][^\d\s%@]{0,40}").fullmatch
    query = (f"?{key}={value if is_word(value) and not MARK.search(value) else ''}" for key, value in query_of(url))
    return (*_route(url).rstrip("/").split("/"), *dict.fromkeys(query))


def is_a_view_of(url: str, other: str) -> bool:
    """`url` only adds parameters to `other`, or changes its numbers, as a sort, a filter or a pager does."""
    return _route(url) == _route(other) and set(parts_of(other)) <= set(parts_of(url))


def is_the_same_page(url: str, other: str, router_keys: Collection[str]) -> bool:
    """Under a query router, another page has another value in a parameter that chooses it."""
    ours, theirs = dict(query_of(url)), dict(query_of(other))
    changed = (key for key in ours.keys() & theirs.keys() if ours[key] != theirs[key])
    return _route(url) == _route(other) and not any(key in router_keys or says("operation", key) for key in changed)


class Translations:
    """Tells the pages that repeat others in another language, and so hold the same records."""

    def __init__(self) -> None:
        self._languages: dict[_Parts, str] = {}
        self._foreign: set[str] = set()

    def has(self, url: str) -> bool:
        """The language in which a page is first met is the app's own."""
        language, page = _language_and_page(url)
        # `/it` alone may as well be a department.
        if self._languages.setdefault(page, language) != language and language and page[1:]:
            self._foreign.add(language)
        return language in self._foreign


def _language_and_page(url: str) -> tuple[str, _Parts]:
    parts = parts_of(url)
    asked = [part for part in parts if re.fullmatch(rf"\?(?:lang|language|locale|hl)={_LANGUAGE}", part)]
    named = asked or [part for part in parts[1:2] if re.fullmatch(_LANGUAGE, part)]
    return "".join(named[:1]), tuple(part for part in parts if part not in named)


class Routes:
    def __init__(self, router_keys: Iterable[str] = ()) -> None:
        self.router_keys = set(router_keys)
        # For an address with one part left out: the shape of the page for each value of that part.
        self._siblings: defaultdict[_Parts, dict[str, str]] = defaultdict(dict)
        self._seen: dict[_Parts, str] = {}
        self._below_rows: set[_Parts] = set()

    def see(self, url: str, shape: str, is_a_rows: bool = False) -> None:
        """`is_a_rows`: a row of a table has led to it, and it has a table of its own."""
        if is_a_rows and not query_of(url):
            self._below_rows.add((*parts_of(url)[:-1], "*"))
        self._seen.setdefault(parts_of(url), url)
        for others, part in _each_left_out(parts_of(url)):
            shapes = self._siblings[others]
            shapes.setdefault(part, shape)
            if part.startswith("?") and len(set(shapes.values())) > 1:
                self._note_router_keys([part[1:].partition("=")[0]])
        # Where the path is always the same, two pages differ in several parameters at once.
        path, query = _route(url), dict(query_of(url))
        shapes = self._siblings[path, *sorted(query)]
        words = [part[1:].partition("=")[0] for part in parts_of(url) if part.startswith("?") and part[-1] != "="]
        if words and path.count("/") == 1 and shapes.setdefault("", shape) != shape:
            self._note_router_keys(words)

    def _note_router_keys(self, keys: Iterable[str]) -> None:
        """A search that finds nothing has another shape, and is the same page. Some routers are called `q`."""
        self.router_keys.update(key for key in keys if len(key) == 1 or not is_word_for("search", key))

    def is_more_of_the_same(self, url: str, is_in_the_menu: bool = False) -> bool:
        """One parameter may name both the records and the app's own pages, and the menu has the latter."""
        routing = tuple(f"?{key}=" for key in self.router_keys if is_in_the_menu)
        parts = _each_left_out(parts_of(url))
        is_data = any(self._is_data(others) and not part.startswith(routing) for others, part in parts)
        return is_data or self._is_below_another_record(url)

    def _is_below_another_record(self, url: str) -> bool:
        """The same place has been seen below a record of another name."""
        parts = parts_of(url)
        names = (at for at in range(2, len(parts)) if self._is_data((*parts[:at], "*")))
        return any(self._siblings.get((*parts[:at], "*", *parts[at + 1 :]), {}).keys() - {parts[at]} for at in names)

    def template(self, url: str) -> str:
        route = template_of(url, self.router_keys)
        path, mark, query = route.partition("?")
        segments = path.split("/")
        for place, (others, part) in enumerate(_each_left_out(parts_of(url))):
            # What is a record's name on its own page is one on the pages below that too.
            if place > 1 and not part.startswith("?") and any(map(self._is_data, (others, others[: place + 1]))):
                segments[place] = ":id"
        return "/".join(segments) + mark + query

    def templates(self) -> tuple[str, ...]:
        return tuple(sorted(set(map(self.template, self._seen.values()))))

    def _is_data(self, others: _Parts) -> bool:
        shapes = self._siblings.get(others, {})
        alike = _ALIKE_BELOW_ROWS if others in self._below_rows else _ALIKE
        return bool(shapes) and alike * len(set(shapes.values())) <= len(shapes)


def _each_left_out(parts: _Parts) -> Iterator[tuple[_Parts, str]]:
    for place, part in enumerate(parts):
        blank = part.partition("=")[0] if part.startswith("?") else "*"
        yield (*parts[:place], blank, *parts[place + 1 :]), part


def differ_in_a_parent(route: str, other: str) -> bool:
    """`/lists/news/members` and `/lists/chat/members` do. Before a bare verb such as `add`, a word names a kind."""
    ours, theirs = (each.partition("?")[0].rstrip("/").split("/") for each in (route, other))
    places = [at for at, pair in enumerate(zip(ours, theirs, strict=False)) if pair[0] != pair[1]]
    if len(ours) != len(theirs) or len(places) != 1 or route.partition("?")[2] != other.partition("?")[2]:
        return False
    below = (part for part in ours[places[0] + 1 :] if not re.fullmatch(":id.*|form|table|grid", part))
    return places[0] > 1 and any(not any(says(verb, part) for verb in _VERBS) for part in below)
