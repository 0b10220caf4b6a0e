"""Which pages each role can open. They are found by following links, and only ever loaded."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple
from urllib.parse import urljoin

from swarm.browser.chromium import Chromium
from swarm.browser.visit import Visit
from swarm.explore.walker import Walker
from swarm.records.actions import goto
from swarm.records.events import Outbox
from swarm.records.persona import Conditions
from swarm.records.rules import Access
from swarm.records.steps import Page
from swarm.records.urls import route_of, short_url

_MAX_ROUTES_PER_ROLE = 25
_A_PLAIN_PATH = re.compile(r"\^?(/[\w/-]*)\$?")


class Look(NamedTuple):
    """What came of asking for a page."""

    status: int
    # It is the page that was asked for, and no other that the app sent us to.
    is_open: bool
    lines: frozenset[str]

    @classmethod
    def at(cls, url: str, page: Page) -> "Look":
        is_there = route_of(page.url).rstrip("/") == route_of(url).rstrip("/")
        return cls(page.status, is_there and 200 <= page.status < 400, frozenset(page.content))

    def shares(self, reference: "Look", home: frozenset[str]) -> list[str]:
        """The lines that show this to be the reference's page, the longest first. A refusal may answer 200."""
        telling = reference.lines - home or reference.lines
        shared = telling & self.lines
        is_alike = self.is_open and reference.is_open and 2 * len(shared) > len(telling)
        return sorted(shared, key=lambda line: (-len(line), line)) if is_alike else []


@dataclass
class Sight:
    """One account's view of the app, by route."""

    home: frozenset[str] = frozenset()
    looks: dict[str, Look] = field(default_factory=dict)
    links: dict[str, set[str]] = field(default_factory=dict)
    # What links lead to from its home page.
    linked: set[str] = field(default_factory=set)
    # It has been to every page that its links lead to.
    is_whole: bool = False


class PageSurvey:
    def __init__(self, chromium: Chromium, session: str, emit: Outbox, is_over: Callable[[], bool]) -> None:
        self._chromium, self._session, self._emit, self._is_over = chromium, session, emit, is_over
        self._settings = chromium.gate.run.settings
        # By the account's place. The first is the one that the others are held against.
        self.sights = {place: Sight() for place in (0, *self._settings.login.roles.values())}
        self.urls: dict[str, str] = {}

    async def carry_out(self, urls: Iterable[str]) -> None:
        """What it has seen stays if time runs out."""
        base, scope = self._chromium.gate.run.url, self._chromium.gate.scope
        patterns = (pattern for role in self._settings.roles.values() for pattern in role.closed_paths)
        named = [urljoin(base, path[1]) for pattern in patterns if (path := _A_PLAIN_PATH.fullmatch(pattern))]
        self.urls = {route_of(url): url for url in (*named, *urls) if not scope.off_limits(url)}
        # A later account may bring up pages that an earlier one has yet to try.
        for place, sight in [*self.sights.items()] * 2:
            if not sight.looks or self.urls.keys() - sight.looks.keys():
                conditions = Conditions(account=place)
                async with self._chromium.visit(self._session, conditions, self._is_over) as visit:
                    await self._look_around(Walker(visit, self._emit), sight)

    def access(self, place: int, route: str) -> Access:
        sight = self.sights[place]
        look = sight.looks.get(route)
        if not look or not 0 < look.status < 500 or look.status == 429:
            return "not checked"
        if not look.is_open:
            return "no"
        if not place or route in sight.linked:
            return "yes"
        others = [each for each in self.sights.values() if each is not sight and route in each.looks]
        if any(
            look.shares(each.looks[route], each.home) for each in others if route in each.linked or each is others[0]
        ):
            return "hidden" if sight.is_whole and any(route in each.linked for each in others) else "yes"
        return "other content"

    def matching(self, pattern: str) -> list[str]:
        """The routes that it names and that the first account can open."""
        routes = (route for route, url in self.urls.items() if re.search(pattern, short_url(url)))
        return [route for route in routes if self.access(0, route) == "yes"]

    async def _look_around(self, walker: Walker, sight: Sight) -> None:
        visit, is_first_turn = walker.visit, not sight.looks
        await walker.enter()
        sight.home = frozenset(visit.page.content)
        home = route_of(visit.page.url)
        self.urls.setdefault(home, visit.page.url)
        room = _MAX_ROUTES_PER_ROLE * is_first_turn
        while waiting := [route for route in self.urls if route not in sight.looks]:
            # The team's own prohibitions come first, and were put in first.
            route, url = waiting[0], self.urls[waiting[0]]
            await walker.step(goto(url).model_copy(update={"fresh": True}))
            await arrival(walker.visit)
            sight.looks[route] = Look.at(url, page := visit.page)
            for link in page.links if page.status < 400 else ():
                if not visit.lane.gate.scope.is_target(link.href) or walker.guard.why_not_follow(page, link):
                    continue
                sight.links.setdefault(route, set()).add(route_of(link.href))
                if route_of(link.href) not in self.urls and room:
                    self.urls[route_of(link.href)], room = link.href, room - 1
        # A hidden page's links say nothing of what the role is offered.
        sight.linked = {home}
        while more := {to for route in sight.linked for to in sight.links.get(route, ())} - sight.linked:
            sight.linked |= more
        sight.is_whole = sight.linked <= sight.looks.keys()


async def arrival(visit: Visit) -> None:
    """Gives a page that draws late a little more time."""
    async for _ in visit.looks(pause=0.25, pauses=8):
        if visit.page.lines and not visit.page.spinners:
            break
