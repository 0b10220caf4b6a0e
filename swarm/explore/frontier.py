"""The app as the personas know it together. It hands each the cheapest unexplored work, so they spread out."""

import functools
import math
import random
import re
from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple, Protocol

from swarm.appmodel.agenda import Agenda
from swarm.explore.originals import Originals
from swarm.explore.shortlist import Shortlist
from swarm.records.actions import Plan, goto
from swarm.records.appmodel import AppModel
from swarm.records.events import Mapped
from swarm.records.experiments import Lease, Lesson, View
from swarm.records.findings import digest
from swarm.records.focus import is_in_focus
from swarm.records.nights import Untried

MAX_LEADS = 5000
_MAX_LEADS_PER_GROUP = 10
_MAX_PATH = 14
_MAX_UNTRIED_KEPT = 300
_STATES_CHECKED_PER_ROUTE = 5
# More than a session asks for between two deliveries of its events.
_CLAIMS_IN_DOUBT = 6
_MAKES_SOMETHING = re.compile(r"\b(new|add|create|edit|checkout)\b")


class Lead(NamedTuple):
    """Something to try. The same control in a footer is the same lead on every page."""

    key: str
    kind: Literal["links", "forms", "buttons"]
    # Leads that probably do the same: one control in every row, or links to one route template.
    group: str
    # Where a link goes, or the route that a control is on.
    route: str
    # It looks wrong already, as a link to /users/undefined does.
    suspect: bool = False
    # It acts on a record that the session made.
    own: bool = False
    # How many different things can be done with it, as with a select.
    choices: int = 1
    # The record that a link opens or a row shows, and the options of a form's selects.
    record: str = ""
    options: frozenset[str] = frozenset()
    # What a report calls its control.
    label: str = ""


class Position(NamedTuple):
    """Where a session stands, and what it could do there."""

    persona: str
    size_class: str
    prefers: str | None
    # Empty on an error page or one that is not the app's.
    route: str
    path: Plan
    leads: tuple[Lead, ...]
    # Leads that the last action brought into view, as opening a menu does.
    revealed: frozenset[str]
    seed: int
    may_travel: bool = True
    # For each own lead, `path` after the steps that make its record.
    own_paths: tuple[tuple[str, Plan], ...] = ()
    # A group that was just tried, and whether it "reads" or "writes" by script or form.
    effect: tuple[str, str] | None = None
    # The effects that this persona makes go wrong, by a double click or a fault.
    provokes: frozenset[str] = frozenset()
    # How many ways this persona has to vary a form.
    variants: int = 0
    # The records that the session has made.
    created: frozenset[str] = frozenset()
    long_path: Plan = ()
    # The tracers that the session has typed.
    marks: frozenset[str] = frozenset()
    # What the page tells the app model, if no page like it has yet.
    view: View | None = None


class Assignment(NamedTuple):
    # None: just go and look.
    key: str | None
    # Empty when the lead is where the session stands.
    path: Plan
    # Earlier tries at leads like this one, and what they did.
    tries: int = 0
    effect: str = ""
    # The options that were on offer when the swarm first came by. Later ones may be of its own making.
    options: frozenset[str] = frozenset()
    # For a lead that `path` does not bring up, as a checkout needs something in the cart.
    long_path: Plan = ()


class SharedFrontier(Protocol):
    """The frontier, as a session reaches it."""

    async def assign(self, position: Position) -> Assignment | None: ...

    async def learn(self, position: Position) -> None: ...

    async def claim(self, work: tuple[str, ...], session: str = "") -> bool: ...

    async def lease(self, session: str, here: str) -> tuple[Lease | None, bool]: ...

    async def hand_in(self, lesson: Lesson) -> None: ...

    async def adopt(self, made: Lease) -> None: ...


@dataclass
class _Known:
    lead: Lead
    path: Plan
    # Controls differ with the screen, so a session travels only to what its size of device has shown.
    size_classes: set[str]
    long_path: Plan


class Frontier:
    def __init__(self, earlier: Mapped | None = None, app: AppModel | None = None) -> None:
        """With an earlier map, what that had not tried comes first."""
        self.agenda = Agenda(app)
        self._lately = earlier.tried if earlier else {}
        self._known = {
            kept.key: _Known(
                Lead(kept.key, kept.kind, kept.group, kept.route, label=kept.label),
                kept.path,
                set(kept.size_classes),
                (),
            )
            for kept in (earlier.untried if earlier else ())
        }
        self._group_sizes: Counter[str] = Counter()
        self._tries: Counter[str] = Counter()
        self._persona_tries: Counter[tuple[str, str]] = Counter()
        self._group_tries: Counter[str] = Counter()
        self._route_tries: Counter[str] = Counter()
        self._originals = Originals()
        self._effects: dict[str, str] = {}
        self._provoked: Counter[tuple[str, str]] = Counter()
        self._document_tries: Counter[str] = Counter()
        self._route_urls: dict[str, str] = {}
        self._viewed: set[tuple[str, str]] = set()
        self._claimed: set[tuple[str, ...]] = set()
        self._claims_alike: Counter[tuple[str, ...]] = Counter()
        # The latest work that each session claimed, and that each persona was given.
        self._last_claims: defaultdict[str, deque[tuple[str, ...]]] = defaultdict(
            lambda: deque(maxlen=_CLAIMS_IN_DOUBT)
        )
        self._last_given: dict[str, Lead | tuple[str, str]] = {}
        # `_known` and `_route_urls` by number, for a shortlist for each taste and size of screen.
        self._leads_in_order, self._routes_in_order = list(self._known.values()), list[str]()
        self._shortlists: defaultdict[tuple[object, ...], Shortlist] = defaultdict(Shortlist)

    async def claim(self, work: tuple[str, ...], session: str = "") -> bool:
        """True for the first to ask. Work that differs in its last part alone is granted a few times only."""
        if work in self._claimed or self._claims_alike[work[:-1]] >= _STATES_CHECKED_PER_ROUTE:
            return False
        self._claimed.add(work)
        self._claims_alike[work[:-1]] += 1
        self._last_claims[session].append(work)
        return True

    def take_back(self, session: str, persona: str = "") -> None:
        """The session's seat was lost, so what it had in hand is on offer again."""
        self.agenda.take_back(session)
        for work in self._last_claims.pop(session, ()):
            self._claimed.remove(work)
            self._claims_alike[work[:-1]] -= 1
        given = self._last_given.pop(persona, None)
        if isinstance(given, Lead):
            self._tries -= Counter([given.key])
            self._persona_tries[persona, given.key] -= 1
            self._group_tries[given.group] -= 1
            self._route_tries -= Counter([given.route])
        elif given:
            self._viewed.discard(given)

    async def lease(self, session: str, here: str) -> tuple[Lease | None, bool]:
        """The next piece of an experimenter's work, and whether more may come."""
        return self.agenda.lease(session, here), self.agenda.is_open

    async def hand_in(self, lesson: Lesson) -> None:
        self.agenda.hand_in(lesson)

    async def adopt(self, made: Lease) -> None:
        self.agenda.adopt(made)

    async def assign(self, position: Position) -> Assignment | None:
        await self.learn(position)
        rng = random.Random(position.seed)
        choices: list[tuple[float, Lead | str, Plan]] = [
            (self._cost(lead, position) + rng.random(), lead, ())
            for lead in position.leads
            if not (self._originals.is_made(lead.record) or self._originals.starts_on_made(position.path))
        ]
        if position.may_travel:
            choices += self._journeys(position, rng)
        if not choices:
            return None
        _, chosen, path = min(choices, key=lambda choice: choice[0])
        if isinstance(chosen, str):
            self._viewed.add(view := (chosen, position.size_class))
            self._last_given[position.persona] = view
            self._document_tries[_document(chosen)] += 1
            return Assignment(None, path)
        known = self._known.get(chosen.key)
        return Assignment(
            chosen.key,
            path,
            tries=self._lease(chosen, position.persona),
            effect=self._effects.get(chosen.group, ""),
            options=self._originals.options(chosen.group),
            long_path=known.long_path if known and path and chosen.kind == "forms" else (),
        )

    def _journeys(self, position: Position, rng: random.Random) -> Iterator[tuple[float, Lead | str, Plan]]:
        """The cheapest lead on another page, and the cheapest route that this size of screen has not seen."""
        leads, routes, size_class = self._leads_in_order, self._routes_in_order, position.size_class

        def to_lead(number: int) -> float | None:
            known = leads[number]
            if size_class not in known.size_classes or self._originals.is_made(known.lead.record):
                return None
            return self._cost(known.lead, position) + 1.2 + 0.3 * len(known.path) + rng.random()

        def to_route(number: int) -> float | None:
            route = routes[number]
            return None if (route, size_class) in self._viewed else 0.5 + self._attention(route) + rng.random()

        if best := self._shortlists[size_class, position.prefers, position.provokes].cheapest(len(leads), to_lead):
            yield best[0], leads[best[1]].lead, leads[best[1]].path
        if best := self._shortlists[(size_class,)].cheapest(len(routes), to_route):
            yield best[0], routes[best[1]], (goto(self._route_urls[routes[best[1]]]),)

    def account(self) -> Mapped:
        linked = {known.lead.route for known in self._known.values() if known.lead.kind == "links"}
        return Mapped(
            controls_seen=len(self._known.keys() | self._tries.keys()),
            controls_tried=len(self._tries),
            unreached=tuple(sorted(linked - self._route_urls.keys() - self._route_tries.keys())),
            tried=self._lately | dict.fromkeys(map(_lasting, self._tries), 1.0),
            untried=self._untried(),
        )

    def _untried(self) -> tuple[Untried, ...]:
        """One of each group that neither this run nor a recent one has tried."""
        fresh = {
            known.lead.group: known
            for known in self._known.values()
            if not (self._group_tries[known.lead.group] or known.lead.own or self._originals.is_made(known.lead.record))
            if _lasting(known.lead.key) not in self._lately
        }
        return tuple(
            Untried(**known.lead._asdict(), path=known.path, size_classes=tuple(sorted(known.size_classes)))
            for known in list(fresh.values())[:_MAX_UNTRIED_KEPT]
        )

    def url_towards(self, route: str) -> str:
        """A page that links to `route`."""
        return next(known.path[0].value for known in self._known.values() if known.lead.route == route)

    async def learn(self, position: Position) -> None:
        self.agenda.explorers_marks |= position.marks
        if position.view:
            self.agenda.see(position.view)
        if position.effect and self._effects.get(position.effect[0]) != "writes":
            self._effects[position.effect[0]] = position.effect[1]
        self._originals.note_made(position.created)
        for lead in position.leads:
            self._originals.note_options(lead.group, lead.options)
        if len(position.path) == 1:
            listed = ((lead.group, lead.record) for lead in position.leads if lead.record)
            self._originals.note_listed(f"{position.size_class} {position.path[0].value}", listed)
        if self._originals.starts_on_made(position.path):
            return
        if not position.route or not 0 < len(position.path) <= _MAX_PATH:
            return
        self._viewed.add((position.route, position.size_class))
        if len(position.path) == 1 and len(self._route_urls) < MAX_LEADS and position.route not in self._route_urls:
            self._route_urls[position.route] = position.path[0].value
            self._routes_in_order.append(position.route)
        own_paths = dict(position.own_paths)
        for lead in position.leads:
            path = own_paths.get(lead.key, position.path)
            if known := self._known.get(lead.key):
                known.size_classes.add(position.size_class)
                known.path = min(known.path, path, key=len)
            elif len(self._known) < MAX_LEADS and (
                lead.suspect or self._group_sizes[lead.group] < _MAX_LEADS_PER_GROUP
            ):
                self._known[lead.key] = _Known(lead, path, {position.size_class}, position.long_path)
                self._leads_in_order.append(self._known[lead.key])
                self._group_sizes[lead.group] += 1

    def _lease(self, lead: Lead, persona: str) -> int:
        self._last_given[persona] = lead
        self._tries[lead.key] += 1
        self._persona_tries[persona, lead.key] += 1
        self._group_tries[lead.group] += 1
        self._route_tries[lead.route] += 1
        self._document_tries[_document(lead.route)] += 1
        self._persona_tries[persona, lead.group] += lead.group != lead.key
        self._provoked[persona, lead.group] += lead.group in self._effects
        return self._group_tries[lead.group] - 1

    def _attention(self, route: str) -> float:
        """One page of a larger app may have endless hash routes, as an API reference does."""
        return (
            0.8 * math.log2(1 + self._document_tries[_document(route)])
            if "#" in route and len(self._document_tries) > 1
            else 0
        )

    def _cost(self, lead: Lead, position: Position) -> float:
        tries, mine = self._tries[lead.key], self._persona_tries[position.persona, lead.key]
        alike = math.log2(1 + self._group_tries[lead.group] / lead.choices)
        effect = self._effects.get(lead.group)
        # Breadth first: a route that has had much attention gives way to one that has had little.
        cost = 0.45 * math.log2(1 + self._route_tries[lead.route]) + self._attention(lead.route)
        if lead.kind == "forms":
            # Each persona types differently, so a form is worth several tries.
            goes = self._persona_tries[position.persona, lead.group]
            cost += 0.5 * goes + 0.7 * max(goes - position.variants, 0) + 0.4 * alike - (1.5 if not alike else 0)
        else:
            cost += (1.0 * mine + 2.2 * math.log2(1 + tries)) / min(lead.choices, 3)
            cost += -1 if lead.suspect else 1.0 * alike
        if effect in position.provokes and self._provoked[position.persona, lead.group] < len(position.provokes):
            cost = min(cost, (0.3 if effect == "writes" else 3) + 2 * self._provoked[position.persona, lead.group])
        if lead.kind == "links" and not self._route_tries[lead.route] and lead.route not in self._route_urls:
            cost -= 2 if _MAKES_SOMETHING.search(lead.route) else 1
        cost -= 4 * bool(self.agenda.focus and not alike and is_in_focus(self.agenda.focus, lead.route))
        cost += 2 * self._lately.get(_lasting(lead.key), 0) if self._lately else 0
        return cost - 0.7 * (lead.kind == position.prefers) - 1.0 * (lead.key in position.revealed)


@functools.lru_cache(2 * MAX_LEADS)
def _lasting(key: str) -> str:
    """A lead's name from run to run, at whatever address the app is."""
    return digest(re.sub(r"https?://[^/]+", "", key))


def _document(route: str) -> str:
    return route.partition("#")[0]
