"""Which addresses to ask both builds for, and which of the answers deserve a look in the browser.

Asking costs a small part of what drawing does, so this reaches the later pages, the sorts and the records that no
session has time to open. It only points: a difference is still seen and proved in the browser.
"""

import heapq
import itertools
import re
from collections import Counter
from collections.abc import Iterable

from swarm.appmodel.routes import is_a_view_of, parts_of
from swarm.compare.noise import Noise
from swarm.lexicon import says
from swarm.records.content import Link, Served
from swarm.records.urls import route_of, short_url

_MOST_ADDRESSES, _MOST_OF_A_KIND = 20_000, 50
_KIND_COST, _NAMESAKE_COST, _SIBLING_COST, _ROUTE_COST = 0.4, 0.8, 0.08, 0.04
_DEPTH_COST, _PARAMETER_COST, _GAIN_OF_A_PAGER = 0.3, 0.1, 0.8
# An administrator is offered far more than there is time for, so the gain wears off.
_GAIN_OF_ANOTHERS, _ANOTHERS_COST = 1.0, 0.015
_VIEW_COST = 0.05
_LOOKS_AT_A_KIND, _MOST_WITH_ONE_ENDING = 3, 2
_Kind = tuple[str, ...]


class Crawl:
    """One account's addresses, without their origin. Those that are least like the earlier ones go first."""

    def __init__(self) -> None:
        self._waiting: list[tuple[float, int, str]] = []
        self._names: dict[str, str] = {}
        self.depths: dict[str, int] = {}
        # The address that each only adds parameters to, as a sort, a filter or a pager does, or else itself.
        self._roots: dict[str, str] = {}
        # Another account was offered them, and this one was not.
        self.anothers: set[str] = set()
        # For each address that has been asked for, those that it offered.
        self.offered: dict[str, frozenset[str]] = {}
        self._asked: Counter[object] = Counter()
        self._shunned: set[object] = set()
        self._numbers = itertools.count()

    def add(self, address: str, name: str = "", origin: str = "") -> None:
        """`origin` is the known address whose page links to it."""
        if address in self.depths or len(self.depths) >= _MOST_ADDRESSES:
            return
        root = self._roots.get(origin, "")
        is_a_view = bool(root) and address.partition("?")[0] == root.partition("?")[0] and is_a_view_of(address, root)
        self._names[address], self._roots[address] = re.sub(r"\d+", "0", name), root if is_a_view else address
        self.depths[address] = max(self.depths.get(origin, 0) + (not is_a_view), 1) if origin else 0
        self._queue(address)

    def favour(self, addresses: Iterable[str]) -> None:
        for address in sorted({*addresses} & self.depths.keys() - self.anothers):
            self.anothers.add(address)
            self._queue(address)

    def take(self) -> str | None:
        while self._waiting:
            cost, _, address = heapq.heappop(self._waiting)
            kind, name = parts_of(address), self._names[address]
            if address in self.offered or self._shunned & {kind, name} or self._asked[kind] >= _MOST_OF_A_KIND:
                continue
            if cost < self._cost(address):
                self._queue(address)
                continue
            self.offered[address] = frozenset()
            self._asked.update(self._likenesses(address).keys())
            return address
        return None

    def shun(self, address: str) -> None:
        """It gave no page of its own, so it may have been an order. Its like is left alone."""
        self._shunned |= {parts_of(address), self._names[address]} - {""}

    def _queue(self, address: str) -> None:
        heapq.heappush(self._waiting, (self._cost(address), next(self._numbers), address))

    def _likenesses(self, address: str) -> dict[object, float]:
        """What it shares with others, and the cost for each of those that has been asked for."""
        kind, root = parts_of(address), self._roots[address]
        path = _path(kind)
        return {
            kind: _KIND_COST,
            (self._names[address], len(path), _ending(kind)): _NAMESAKE_COST,
            ("below", *path[:-1]): _SIBLING_COST * (len(path) == len(kind)),
            ("route", *path): _ROUTE_COST,
            ("view of", root): _VIEW_COST,
            ("another's", address in self.anothers): _ANOTHERS_COST * (address in self.anothers),
        }

    def _cost(self, address: str) -> float:
        name = self._names[address]
        return (
            sum(cost * self._asked[likeness] for likeness, cost in self._likenesses(address).items())
            + _DEPTH_COST * self.depths[address]
            + _PARAMETER_COST * address.count("=")
            - _GAIN_OF_A_PAGER * (name == "0" or says("next_page", name))
            - _GAIN_OF_ANOTHERS * (address in self.anothers)
        )


def address_of(link: Link) -> str:
    return short_url(link.href).partition("#")[0]


def unlike(base: Served, head: Served, noise: Noise) -> set[str]:
    """What one answer has and the other has not, as texts."""
    outcomes = [f"{each.status} {route_of(each.url)}" for each in (base, head)]
    if outcomes[0] != outcomes[1]:
        return {" → ".join((*outcomes, route_of(base.url)))}
    one, other = (Counter((*each.lines, *{address_of(link) for link in each.links})) for each in (base, head))
    lost, gained = (Counter(map(noise.masked, each.elements())) for each in (one - other, other - one))
    found = {*(lost - gained), *(gained - lost)} - {""}
    shared = [[line for line in each.lines if one[line] == other[line]] for each in (base, head)]
    moved = next((pair for pair in zip(*shared, strict=True) if pair[0] != pair[1]), None)
    return found | {"{} ↔ {}".format(*moved)} if moved else found


class Suspicions:
    """A look in the browser is dear, so each cause gets one."""

    def __init__(self) -> None:
        self._followed: set[object] = set()
        self._looks: Counter[_Kind] = Counter()
        self._settled: set[_Kind] = set()

    def news(self, address: str, texts: set[str]) -> set[str]:
        kind = parts_of(address)
        # A pager that skips a row does so under every sort and filter.
        if self._looks[kind] >= _LOOKS_AT_A_KIND or any(_is_a_view_of(kind, each) for each in self._settled):
            return set()
        if sum(_ending(kind) == _ending(each) for each in self._settled) >= _MOST_WITH_ONE_ENDING:
            return set()
        return {text for text in texts if not self._followed & {text, _like(address, text)}}

    def pass_over(self, texts: set[str]) -> None:
        """They have changed between two answers of one build."""
        self._followed |= texts

    def note(self, address: str, texts: set[str], has_differed: bool) -> None:
        self._followed |= texts | {_like(address, text) for text in texts}
        self._looks[parts_of(address)] += 1
        if has_differed:
            self._settled.add(parts_of(address))


def _like(address: str, text: str) -> tuple[_Kind, str]:
    return parts_of(address), re.sub(r"\d+", "0", text)


def _is_a_view_of(kind: _Kind, other: _Kind) -> bool:
    return kind == other or (_path(kind) == _path(other) != other and set(other) <= set(kind))


def _path(kind: _Kind) -> _Kind:
    return tuple(part for part in kind if not part.startswith("?"))


def _ending(kind: _Kind) -> _Kind:
    """Where records are addressed by name, each one's history is a kind of its own, and they all end alike."""
    path = _path(kind)
    return kind[len(path) - 1 - (path[-1] == ":id") :]
