"""Route templates, learned from the pages themselves, so that slugs and query routers need no special case."""

import functools
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from urllib.parse import parse_qsl, urlsplit

from swarm.lexicon import languages, says
from swarm.records.text import MARK
from swarm.records.urls import route_of

# So many pages for each shape make a part of the address data.
_ALIKE = 3
_Parts = tuple[str, ...]


@functools.lru_cache(8192)
def _route(url: str) -> str:
    """Some apps write a record's number straight after the name of its kind, and some its title after its number."""
    route = re.sub(r"(?<=/)index\.(php|html?)(?=#|$)", "", route_of(url.replace("/@@", "/")))
    route = re.sub(r"(?<=/:id/)\w+(-\w+){3,}(?=/|$)", ":id", route)
    return re.sub(r"(?<=/)([a-z]{3,})\d+(?=/|$)", r"\1:id", route)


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
    code, parts = rf"(?:{'|'.join(languages())})(?:[-_]\w{{2,4}})?", parts_of(url)
    asked = [part for part in parts if re.fullmatch(rf"\?(?:lang|language|locale|hl)={code}", part)]
    named = asked or [part for part in parts[1:2] if re.fullmatch(code, part)]
    return "".join(named[:1]), tuple(part for part in parts if part not in named)


class Routes:
    def __init__(self, router_keys: Iterable[str] = ()) -> None:
        self.router_keys = set(router_keys)
        # For an address with one part left out: the shape of the page for each value of that part.
        self._siblings: defaultdict[_Parts, dict[str, str]] = defaultdict(dict)
        self._seen: dict[_Parts, str] = {}

    def see(self, url: str, shape: str) -> None:
        self._seen.setdefault(parts_of(url), url)
        for others, part in _each_left_out(parts_of(url)):
            shapes = self._siblings[others]
            shapes.setdefault(part, shape)
            if part.startswith("?") and len(set(shapes.values())) > 1:
                self.router_keys.add(part[1:].partition("=")[0])
        # Where the path is always the same, two pages differ in several parameters at once.
        path, query = _route(url), dict(query_of(url))
        shapes = self._siblings[path, *sorted(query)]
        words = [part[1:].partition("=")[0] for part in parts_of(url) if part.startswith("?") and part[-1] != "="]
        if words and path.count("/") == 1 and shapes.setdefault("", shape) != shape:
            self.router_keys.update(words)

    def is_more_of_the_same(self, url: str) -> bool:
        return any(self._is_data(others) for others, _ in _each_left_out(parts_of(url)))

    def template(self, url: str) -> str:
        route = template_of(url, self.router_keys)
        path, mark, query = route.partition("?")
        segments = path.split("/")
        for place, (others, part) in enumerate(_each_left_out(parts_of(url))):
            if place > 1 and not part.startswith("?") and self._is_data(others):
                segments[place] = ":id"
        return "/".join(segments) + mark + query

    def templates(self) -> tuple[str, ...]:
        return tuple(sorted(set(map(self.template, self._seen.values()))))

    def _is_data(self, others: _Parts) -> bool:
        shapes = self._siblings.get(others, {})
        return bool(shapes) and _ALIKE * len(set(shapes.values())) <= len(shapes)


def _each_left_out(parts: _Parts) -> Iterator[tuple[_Parts, str]]:
    for place, part in enumerate(parts):
        blank = part.partition("=")[0] if part.startswith("?") else "*"
        yield (*parts[:place], blank, *parts[place + 1 :]), part
