"""One replay: a plan, in a fresh context, with no policy."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any, NamedTuple

from swarm.browser.chromium import Chromium
from swarm.browser.health import NotLoaded, was_healthy
from swarm.browser.login_pages import consent_button
from swarm.browser.visit import VisitOver
from swarm.checks import opinion
from swarm.checks.history import ENTRY_KINDS
from swarm.checks.no_unbounded_loading import WAIT_IT_OUT
from swarm.checks.registry import all_checks
from swarm.explore.trail import as_it_went, with_new_marks
from swarm.explore.walker import Walker
from swarm.proof.evidence import Taken, Unanswered, why_not_there, why_unproven, with_surroundings
from swarm.proof.requests import RequestLog
from swarm.records.actions import Action, Plan, names_typed
from swarm.records.events import Asked, Outbox, Sighted
from swarm.records.findings import Violation
from swarm.records.steps import Step
from swarm.records.urls import route_of

# For an error that a timer raises a moment after the action.
_LINGER = Action(kind="wait", value="1.5")
_SLOW_ANSWER_SECONDS = 20
_FILM_LENGTH = 8


class Hit(NamedTuple):
    violation: Violation
    # The steps that landed, up to the one that showed it.
    plan: Plan
    # The page after each of the last steps. In the last picture the defect is outlined.
    film: tuple[bytes, ...] = ()
    stills: tuple[bytes | None, ...] = ()
    asked: tuple[Asked, ...] = ()


@dataclass
class Attempt:
    hits: dict[str, Hit] = field(default_factory=dict)
    # Why the last step was not carried out.
    blocked: str = ""
    # For each cause, why finding nothing would not show that it is fixed.
    doubts: dict[str, str] = field(default_factory=dict)


@dataclass
class KeptLogin:
    """A replay's own login, kept for later replays that only load a page. It is never a finder's."""

    state: Any = None
    steps: Plan = ()


@dataclass(frozen=True)
class Replaying:
    """What every kind of proof works with."""

    chromium: Chromium
    session: str
    emit: Outbox
    is_over: Callable[[], bool]
    login: KeptLogin


class Replayer(Replaying):
    async def attempt(self, plan: Plan, wanted: Sequence[Sighted]) -> Attempt:
        """Looks for the causes of `wanted`, under the conditions that they share. An opinion comes alone."""
        if _only_looks(plan, wanted) and self.login.state:
            attempt = await self._visit(plan, wanted, self.login.state)
            # With nothing seen, broken or whole, the kept login may have lapsed.
            if attempt.hits or not (attempt.blocked or attempt.doubts):
                return attempt
        return await self._visit(plan, wanted, None)

    async def _visit(self, plan: Plan, wanted: Sequence[Sighted], state: Any) -> Attempt:
        attempt = Attempt()
        try:
            async with self.chromium.visit(self.session, wanted[0].conditions, self.is_over, state) as visit:
                walker = Walker(visit, self.emit)
                try:
                    if not state and await walker.sign_in():
                        self.login.steps = tuple(visit.login_steps)
                        if _only_looks(plan, wanted):
                            self.login.state = await visit.context.storage_state()
                    if wanted[0].violation.opinion:
                        await _test_opinion(walker, plan, wanted[0], attempt)
                    else:
                        await _walk(walker, with_new_marks(plan), wanted, attempt)
                except NotLoaded as problem:
                    await was_healthy(visit)
                    attempt.blocked = str(problem)
                finally:
                    visit.lane.gate.limiter.let_go(visit.lane.gate.run.id, self.session)
        except VisitOver as reason:
            attempt.blocked = str(reason)
        return attempt


def _only_looks(plan: Plan, wanted: Sequence[Sighted]) -> bool:
    """Such a replay leaves nothing in its session that could mislead the next."""
    of_looks = all(all_checks()[sighting.invariant].whole_page for sighting in wanted)
    return len(plan) == 1 or (of_looks and not any(action.wrote or action.kind in ENTRY_KINDS for action in plan))


def _and_lingering(plan: Plan, unanswered: Unanswered, now: Callable[[], float]) -> Iterator[Action]:
    yield from plan
    give_up = now() + _SLOW_ANSWER_SECONDS
    yield _LINGER
    unanswered.ignore_later_ones()
    while unanswered.urls() and now() < give_up:
        yield _LINGER


async def _walk(walker: Walker, plan: Plan, wanted: Sequence[Sighted], attempt: Attempt) -> None:
    causes = {sighting.fingerprint for sighting in wanted}
    checks = [all_checks()[invariant] for invariant in {sighting.invariant for sighting in wanted}]
    landed: list[Action] = []
    film: list[bytes | None] = []
    failed: list[str] = []
    taken: list[Taken] = []
    lane, unanswered = walker.visit.lane, Unanswered(walker.visit)
    requests = None if all(check.whole_page for check in checks) else RequestLog(walker.visit)
    spans = [sighting.violation.span for sighting in wanted if all_checks()[sighting.invariant].alone]
    for number, action in enumerate(_and_lingering(plan, unanswered, lane.clock.now), 1):
        if spans and number == max(len(plan) - max(spans), 1):
            await lane.gate.limiter.hold(lane.gate.run.id, lane.session)
        # Two failures running mean that this is not the page they were recorded on; waiting for more wastes time.
        if len(failed) >= 2 and action.kind != "goto":
            if number == len(plan):
                attempt.blocked = failed[0]
                return
            continue
        step = await walker.step(WAIT_IT_OUT if action.kind == "wait_for_loading" else action)
        taken.append(Taken(action, step))
        failed = [*failed, step.failure] if step.failure else []
        if not step.failure or step.replies:
            landed.append(as_it_went(step))
        due = [check for check in checks if number >= len(plan) or not check.whole_page]
        found: dict[str, Hit] = {}
        for invariant, violation in await walker.judge.verdicts(step, due):
            for cause in {s.fingerprint for s in wanted if s.is_shown_by(invariant, violation)} - attempt.hits.keys():
                if violation.doubt:
                    attempt.blocked = f"the gate refused a request that the page may need ({violation.doubt})"
                else:
                    found.setdefault(cause, Hit(with_surroundings(violation, walker.judge.latest), tuple(landed)))
        if requests:
            await requests.end_step(max(len(landed), 1))
        if step.failure:
            attempt.doubts = dict.fromkeys(causes, step.failure) | attempt.doubts
        if await walker.can_trust(step, matters=bool(found)):
            pictured = {sighting.fingerprint for sighting in wanted if sighting.screenshot and len(landed) == 1}
            for cause, hit in found.items():
                last = None if cause in pictured else await walker.visit.screenshot(hit.violation.element)
                asked = tuple(requests.asked if requests else ())
                attempt.hits[cause] = hit._replace(film=_unbroken([*film[: len(landed) - 1], last]), asked=asked)
        else:
            attempt.doubts = dict.fromkeys(causes, "the whole app was failing") | attempt.doubts
        if causes <= attempt.hits.keys():
            return
        # An earlier step only prepares the ground, which may well be prepared already.
        if step.failure and number == len(plan):
            attempt.blocked = step.failure
            return
        if len(film) < len(landed):
            film.append(await walker.visit.screenshot() if 1 < len(plan) < number + _FILM_LENGTH else None)
        if extra := await _clear_the_way(walker, step, plan[number:]):
            landed.append(extra.action)
            film.append(await walker.visit.screenshot())
    for sighting in (each for each in wanted if each.fingerprint not in (*attempt.hits, *attempt.doubts)):
        if doubt := await why_unproven(walker, taken, unanswered.urls(), sighting):
            attempt.doubts[sighting.fingerprint] = doubt


async def _test_opinion(walker: Walker, recorded: Plan, sighting: Sighted, attempt: Attempt) -> None:
    """Every step must land: without its steps, an assertion such as "it says Saved" fails on any app."""
    plan, visit = with_new_marks(recorded), walker.visit
    violation = opinion.renamed(sighting.violation, dict(zip(names_typed(recorded), names_typed(plan), strict=True)))
    assert violation.opinion
    landed, taken = [], []
    await visit.lane.gate.limiter.hold(visit.lane.gate.run.id, visit.lane.session)
    for number, action in enumerate(plan, 1):
        step = await walker.step(action)
        if step.failure:
            attempt.blocked = step.failure
            return
        landed.append(as_it_went(step))
        taken.append(Taken(action, step))
        if extra := await _clear_the_way(walker, step, plan[number:]):
            landed.append(extra.action)
    # A message may pass, and a page may be slow, so it is looked at twice.
    texts = [await visit.reader.measure(opinion.PAGE_TEXT)]
    await walker.step(_LINGER)
    texts.append(await visit.reader.measure(opinion.PAGE_TEXT))
    if doubt := why_not_there(walker, step, sighting):
        attempt.blocked = doubt
    elif route_of(visit.page.url) != route_of(sighting.url):
        attempt.blocked = f"it led to {route_of(visit.page.url)}"
    elif all(opinion.is_borne_out(violation.opinion, text) for text in texts):
        attempt.hits[sighting.fingerprint] = Hit(violation, tuple(landed), _unbroken([await visit.screenshot()]))
    elif not any(opinion.holds(violation.opinion, text) for text in texts):
        attempt.blocked = "the page no longer has the words that the model cited"
    elif doubt := await why_unproven(walker, taken, (), sighting):
        attempt.doubts[sighting.fingerprint] = doubt


async def _clear_the_way(walker: Walker, step: Step, rest: Plan) -> Step | None:
    wall = consent_button(step.page)
    answered_next = wall and any(later.label == wall.describe() for later in rest[:1])
    return None if answered_next else await walker.clear_the_way(step)


def _unbroken(film: list[bytes | None]) -> tuple[bytes, ...]:
    """The pictures since the last gap, so that they line up with the end of the plan."""
    return tuple(filter(None, takewhile(bool, reversed(film))))[::-1]
