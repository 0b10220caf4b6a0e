"""One account on both builds. It carries out a lease on each, and has another session show every difference again."""

import asyncio
import contextlib
import dataclasses
import hashlib
from collections.abc import Awaitable, Callable, Iterator, Mapping
from typing import NamedTuple, TypeVar

from swarm.appmodel import relations
from swarm.browser.chromium import Chromium
from swarm.browser.health import NotLoaded
from swarm.browser.visit import VisitOver
from swarm.browser.vitals import Vitals
from swarm.compare.differences import Difference, differences
from swarm.compare.noise import Noise, holds_a_token, tokens_in
from swarm.compare.wording import cause_of, violation_of
from swarm.explore.frontier import SharedFrontier
from swarm.gate.lane import Gate
from swarm.records.actions import moved
from swarm.records.claims import Claim
from swarm.records.comparing import CREATE, TwinOrder, on_the_base
from swarm.records.events import Compared, Event, LawChecked, Noted, Outbox, Replayed, Sighted
from swarm.records.experiments import Lease, Lesson, View
from swarm.records.findings import fingerprint
from swarm.records.urls import route_of, short_url
from swarm.rounds.base_side import is_told_of_the_base
from swarm.rounds.twin_side import PAGE_TEXT, Look, Side

# One of two texts, chosen at random, passes five visits to each side once in 512 times.
_LOOKS_TO_CONFIRM = 3
_T = TypeVar("_T")


class _Pair(NamedTuple):
    base: Side
    head: Side


class _Looks(NamedTuple):
    """At one lease."""

    base: list[Look]
    head: list[Look]


@contextlib.contextmanager
def losing_a_context(session: str, emit: Outbox, is_over: Callable[[], bool]) -> Iterator[None]:
    try:
        yield
    except (VisitOver, NotLoaded) as reason:
        if not is_over():
            emit(Noted(kind="session_lost", text=f"{session} lost a browser context: {reason}"))


class Twins:
    pair: _Pair
    _stack: contextlib.AsyncExitStack

    def __init__(
        self, order: TwinOrder, frontier: SharedFrontier, emit: Outbox, chromium: Chromium, is_over: Callable[[], bool]
    ) -> None:
        self._order, self._frontier, self._emit, self._chromium = order, frontier, emit, chromium
        self._run = run = chromium.gate.run
        gate = Gate(on_the_base(run), chromium.gate.limiter, emit)
        # The browser trusts one key.
        gate.key = chromium.gate.key
        self._on_base = dataclasses.replace(chromium, gate=gate, vitals=Vitals())
        self.noise = Noise((run.url, run.base), run.settings.ignore)
        self._is_over = is_over
        # They do nothing else, and are kept since a login takes longer than a proof.
        self._provers: _Pair | None = None
        # The last lease went otherwise on the head.
        self.has_differed = False
        # Random keys that both builds have linked to, as they do when they were started from one dump.
        self._shared_keys: set[str] = set()

    async def open(self, stack: contextlib.AsyncExitStack) -> None:
        self._stack, self.pair = stack, await self._open(stack, self._order.session, self._emit)

    async def _open(self, stack: contextlib.AsyncExitStack, session: str, emit: Outbox) -> _Pair:
        def of_the_base(event: Event, images: Mapping[str, bytes] | None = None) -> None:
            if is_told_of_the_base(event):
                self._emit(event)

        async def side(chromium: Chromium, name: str, emit: Outbox) -> Side:
            order = self._order.model_copy(update={"session": name})
            made = Side(order, self._frontier, emit, self.noise, self._run.url)
            return await stack.enter_async_context(made.opened(chromium, self._is_over))

        return _Pair(
            *await both(side(self._on_base, f"{session}-base", of_the_base), side(self._chromium, session, emit))
        )

    async def work(self, lease: Lease) -> Lesson:
        pair, is_on_both = self.pair, bool(lease.trip and lease.trip.is_on_both)
        if lease.trip and is_on_both:
            self._shared_keys |= tokens_in(short_url(lease.trip.way[0].value))
        if not self._can_compare(lease):
            return await pair.head.work_alone(lease)
        looks = _Looks([], [])
        found = await self._look(pair, lease, looks)
        (base,), (head,) = looks
        # Where both link to it, a page that the base does not find is one that it keeps from this account.
        is_new = any(each.is_a_new_page and not (is_on_both and each.opens) for each in found)
        # A defect that a check or a law has seen is proved and reported as such, and explains what differs.
        is_explained = bool(head.broken - base.broken)
        suspects = [] if is_explained or is_new else await self._unclaimed(found, lease, head)
        proved = await self._prove(pair, lease, looks, suspects) if suspects else []
        self.has_differed = bool(proved or is_explained or is_new)
        if any(one.facts and other.facts for one, other in zip(base.sights, head.sights, strict=False)):
            self._emit(
                Compared(
                    url=lease.trip.way[0].value if lease.trip and not lease.collection else "",
                    collection=things.key if (things := head.lesson.collection or lease.collection) else "",
                    outcome="added" if is_new else "differs" if proved else "compared",
                )
            )
        if self._order.writes:
            _, head.lesson.records = await both(pair.base.tidy(lease), pair.head.tidy(lease))
        return self._with_the_bases_links(head.lesson, base.lesson) if not lease.collection else head.lesson

    def _can_compare(self, lease: Lease) -> bool:
        things = lease.collection
        if self._order.writes and lease.experiment != CREATE:
            return False
        part = things and (things.create if self._order.writes else things.listing)
        way = part.way if part else lease.trip.way if lease.trip else ()
        # A random key, or a record of ours, is in one copy alone.
        address = short_url(way[0].value) if way else ""
        return bool(way) and not (tokens_in(address) - self._shared_keys or (things and things.parent_making))

    async def _look(
        self, pair: _Pair, lease: Lease, looks: _Looks, suspects: list[Difference] | None = None, pictures: bool = False
    ) -> list[Difference]:
        """One more on each side. Returns the differences that all looks so far have shown."""
        steps = frozenset(each.step for each in suspects or ())
        asked = lease, max(steps, default=None), steps if pictures else frozenset()
        base, head = await both(pair.base.look(*asked), pair.head.look(*asked))
        looks.base.append(base)
        looks.head.append(head)
        return differences([each.sights for each in looks.base], [each.sights for each in looks.head], self.noise)

    async def _unclaimed(self, found: list[Difference], lease: Lease, head: Look) -> list[Difference]:
        """One that shows on many pages is followed up on the first."""
        names = {each: fingerprint("same_as_base", cause_of(each, _route(each, lease, head))) for each in found}
        return [each for each, name in names.items() if await self._frontier.claim((name, "difference"))]

    async def _prove(self, pair: _Pair, lease: Lease, looks: _Looks, suspects: list[Difference]) -> list[Difference]:
        places = {each[:2] for each in suspects}
        # A second visit shows what changes by itself.
        suspects = [each for each in await self._look(pair, lease, looks, suspects) if each[:2] in places]
        if not suspects:
            return []
        session = f"replay-{self._order.session}"

        def without_verdicts(event: Event, images: Mapping[str, bytes] | None = None) -> None:
            if not isinstance(event, Sighted | LawChecked):
                self._emit(event)

        others = self._provers = self._provers or await self._open(self._stack, session, without_verdicts)
        for left in reversed(range(1 if self._order.writes else _LOOKS_TO_CONFIRM)):
            if suspects:
                again = await self._look(others, lease, looks, suspects, pictures=not left)
                suspects = [each for each in again if each in suspects]
        for each in suspects:
            self._report(each, lease, looks.base[-1], looks.head[-1], session, others.head)
        await both(others.base.tidy(lease), others.head.tidy(lease))
        return suspects

    def _report(self, difference: Difference, lease: Lease, base: Look, head: Look, session: str, side: Side) -> None:
        order, step, plan = self._order, difference.step, head.plans[difference.step]
        if difference.slot.kind == "works":
            # The later tries, with other values, add nothing.
            plan = plan[: next((at for at, action in enumerate(plan, 1) if action.wrote), len(plan))]
        url = head.sights[step].url if difference.slot.kind != "address" else plan[0].value
        place = lease.collection.name if lease.collection and order.writes else short_url(url)
        place += f" as {order.conditions.role}" * bool(order.conditions.role)
        violation = violation_of(
            difference, _route(difference, lease, head), self.noise.without_origins(place), head.reason
        )
        violation = violation.model_copy(update={"claim": None if order.writes else _claim(difference, base, head)})
        pictures = [picture for picture in (base.pictures.get(step), head.pictures.get(step)) if picture]
        film = tuple(f"screenshots/{hashlib.sha256(each).hexdigest()[:16]}.jpg" for each in pictures)
        sighting = Sighted(
            session=order.session,
            persona=order.persona.name,
            round=order.round,
            invariant="same_as_base",
            fingerprint=fingerprint("same_as_base", violation.cause),
            violation=violation,
            url=url,
            dom_hash=side.stepper.page.state,
            conditions=order.conditions,
            plans=(plan,),
        )
        self._emit(sighting)
        self._emit(
            Replayed(
                session=session,
                round=order.round,
                fingerprint=sighting.fingerprint,
                sighting=sighting.id,
                proof="verified",
                reason="Another session showed it again on both builds.",
                plan=plan,
                login=tuple(side.stepper.visit.login_steps),
                violation=violation,
                film=film,
            ),
            dict(zip(film, pictures, strict=True)),
        )

    def _with_the_bases_links(self, head: Lesson, base: Lesson) -> Lesson:
        """A page that the head no longer links to, or cannot show the way to, is compared too."""
        run = self._run
        trips = tuple(
            trip.model_copy(update={"way": moved(trip.way, run.base, run.url), "origin": ""})
            for view in base.views
            for trip in view.trips
            if not (trip.press or holds_a_token(short_url(trip.way[0].value)))
        )
        if head.views:
            on_base = {short_url(trip.way[0].value) for view in base.views for trip in view.trips}
            own = (
                t.model_copy(update={"is_on_both": short_url(t.way[0].value) in on_base}) for t in head.views[0].trips
            )
            head.views[0] = head.views[0].model_copy(update={"trips": (*own, *trips)})
        elif trips:
            head.views.append(View(url=run.url, name="", shape="", trips=trips))
        return head


async def both(on_base: Awaitable[_T], on_head: Awaitable[_T]) -> tuple[_T, _T]:
    """Neither is left running when the other fails."""
    one, other = await asyncio.gather(on_base, on_head, return_exceptions=True)
    if isinstance(one, BaseException):
        raise one
    if isinstance(other, BaseException):
        raise other
    return one, other


def _route(difference: Difference, lease: Lease, head: Look) -> str:
    return route_of(lease.collection.route if lease.collection else head.sights[difference.step].url)


def _claim(difference: Difference, base: Look, head: Look) -> Claim | None:
    """For an exported test: words of the page that were seen to tell the base from the head."""
    step = difference.step
    reading = PAGE_TEXT.model_copy(update={"after": len(head.plans[step])})
    for relation, texts in ((relations.shows, difference.lost), (relations.lacks, difference.gained)):
        for text in (each.partition(' "')[2][:-1] if each.endswith('"') else each for each in texts):
            if text and relation(base.texts[step], [text]) and not relation(head.texts[step], [text]):
                return Claim(relation=relation.__name__, arguments=(reading, (text,)))
    return None
