"""One replay: a plan, in a fresh context, with no policy."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any, NamedTuple

from swarm.browser.health import NotLoaded, was_healthy
from swarm.browser.login import consent_button, is_login_page
from swarm.browser.visit import Chromium, VisitOver
from swarm.checks import opinion
from swarm.checks.no_unbounded_loading import WAIT_IT_OUT
from swarm.checks.registry import all_checks
from swarm.explore.trail import with_new_marks
from swarm.explore.walker import Walker
from swarm.gate.faults import INJECTED
from swarm.records.actions import Action, Plan, names_typed
from swarm.records.events import Outbox, Sighted
from swarm.records.findings import Violation, fingerprint
from swarm.records.steps import Step
from swarm.records.urls import route_of, short_url

# For an error that a timer raises a moment after the action.
_LINGER = Action(kind="wait", value="1.5")
_FILM_LENGTH = 8


class Hit(NamedTuple):
    violation: Violation
    # The steps that landed, up to the one that showed it.
    plan: Plan
    # The page after each of the last steps. In the last picture the defect is outlined.
    film: tuple[bytes, ...] = ()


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
class Replayer:
    chromium: Chromium
    session: str
    emit: Outbox
    is_over: Callable[[], bool]
    login: KeptLogin

    async def attempt(self, plan: Plan, wanted: Sequence[Sighted]) -> Attempt:
        """Looks for the causes of `wanted`, under the conditions that they share. An opinion comes alone."""
        if len(plan) == 1 and self.login.state:
            attempt = await self._visit(plan, wanted, self.login.state)
            # With no hit at all, the kept login may have lapsed.
            if attempt.hits:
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
                        if len(plan) == 1:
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


async def _walk(walker: Walker, plan: Plan, wanted: Sequence[Sighted], attempt: Attempt) -> None:
    causes = {sighting.fingerprint for sighting in wanted}
    checks = [all_checks()[invariant] for invariant in {sighting.invariant for sighting in wanted}]
    landed: list[Action] = []
    film: list[bytes | None] = []
    failed: list[str] = []
    lane = walker.visit.lane
    spans = [sighting.violation.span for sighting in wanted if all_checks()[sighting.invariant].alone]
    for number, action in enumerate((*plan, _LINGER), 1):
        if spans and number == max(len(plan) - max(spans), 1):
            await lane.gate.limiter.hold(lane.gate.run.id, lane.session)
        # Two failures running mean that this is not the page they were recorded on; waiting for more wastes time.
        if len(failed) >= 2 and action.kind != "goto":
            if number == len(plan):
                attempt.blocked = failed[0]
                return
            continue
        step = await walker.step(WAIT_IT_OUT if action.kind == "wait_for_loading" else action)
        failed = [*failed, step.failure] if step.failure else []
        if not step.failure or step.replies:
            landed.append(as_it_went(step))
        due = [check for check in checks if number >= len(plan) or not check.whole_page]
        found: dict[str, Hit] = {}
        for invariant, violation in await walker.judge.verdicts(step, due):
            if (cause := fingerprint(invariant, violation.cause)) not in causes - attempt.hits.keys():
                continue
            if violation.doubt:
                attempt.blocked = f"the gate refused a request that the page may need ({violation.doubt})"
            else:
                found.setdefault(cause, Hit(violation, tuple(landed)))
        for sighting in wanted if number <= len(plan) else ():
            if doubt := step.failure or (number == len(plan) and _why_unconvincing(walker, step, sighting)):
                attempt.doubts.setdefault(sighting.fingerprint, doubt)
        if await walker.can_trust(step, matters=bool(found)):
            pictured = {sighting.fingerprint for sighting in wanted if sighting.screenshot and len(landed) == 1}
            for cause, hit in found.items():
                last = None if cause in pictured else await walker.visit.screenshot(hit.violation.element)
                attempt.hits[cause] = hit._replace(film=_unbroken([*film[: len(landed) - 1], last]))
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


async def _test_opinion(walker: Walker, recorded: Plan, sighting: Sighted, attempt: Attempt) -> None:
    """Every step must land: without its steps, an assertion such as "it says Saved" fails on any app."""
    plan, visit = with_new_marks(recorded), walker.visit
    violation = opinion.renamed(sighting.violation, dict(zip(names_typed(recorded), names_typed(plan), strict=True)))
    assert violation.opinion
    landed = []
    await visit.lane.gate.limiter.hold(visit.lane.gate.run.id, visit.lane.session)
    for number, action in enumerate(plan, 1):
        step = await walker.step(action)
        if step.failure:
            attempt.blocked = step.failure
            return
        landed.append(as_it_went(step))
        if extra := await _clear_the_way(walker, step, plan[number:]):
            landed.append(extra.action)
    # A message may pass, and a page may be slow, so it is looked at twice.
    texts = [await visit.measure(opinion.PAGE_TEXT)]
    await walker.step(_LINGER)
    texts.append(await visit.measure(opinion.PAGE_TEXT))
    if doubt := _why_unconvincing(walker, step, sighting):
        attempt.blocked = doubt
    elif route_of(visit.page.url) != route_of(sighting.url):
        attempt.blocked = f"it led to {route_of(visit.page.url)}"
    elif all(opinion.is_borne_out(violation.opinion, text) for text in texts):
        attempt.hits[sighting.fingerprint] = Hit(violation, tuple(landed), _unbroken([await visit.screenshot()]))
    elif not any(opinion.holds(violation.opinion, text) for text in texts):
        attempt.blocked = "the page no longer has the words that the model cited"


async def _clear_the_way(walker: Walker, step: Step, rest: Plan) -> Step | None:
    wall = consent_button(step.page)
    answered_next = wall and any(later.label == wall.describe() for later in rest[:1])
    return None if answered_next else await walker.clear_the_way(step)


def _unbroken(film: list[bytes | None]) -> tuple[bytes, ...]:
    """The pictures since the last gap, so that they line up with the end of the plan."""
    return tuple(filter(None, takewhile(bool, reversed(film))))[::-1]


def as_it_went(step: Step) -> Action:
    return step.action.model_copy(
        update={
            "dialog": step.dialogs[0].partition(" ")[0] if step.dialogs else "",
            "opens_tab": step.new_tab,
            "wrote": step.wrote,
            "fetched": any(reply.by_script for reply in step.replies),
        }
    )


def _why_unconvincing(walker: Walker, last: Step, sighting: Sighted) -> str:
    page, check = last.page, all_checks()[sighting.invariant]
    if page.withheld or any(reply.refused not in ("", INJECTED) for reply in last.replies if reply.first_party):
        return "the gate refused one of its requests"
    turned_away = check.fixed_by_refusing and page.status in (401, 403, 404, 405)
    if (page.status in (0, 401, 403, 404, 410, 429) or page.status >= 500) and not turned_away:
        return f"{short_url(page.url)} answers {page.status}" if page.status else "the page did not load"
    if is_login_page(page) and route_of(page.url) != route_of(sighting.url) and not walker.left_account:
        return "it led to the login page"
    was_checked = walker.judge.can_check(last, check) and check.invariant not in walker.judge.failed
    if check.script and not (was_checked and route_of(page.url) == route_of(sighting.url)):
        return f"{route_of(sighting.url)} could not be checked"
    return ""
