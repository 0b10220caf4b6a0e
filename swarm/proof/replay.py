"""Proof: another session, in a fresh context and with no policy, must break the invariant for the same cause."""

from collections.abc import Callable
from typing import NamedTuple

from swarm.browser.health import NotLoaded, was_healthy
from swarm.browser.login import consent_button
from swarm.browser.visit import Chromium, VisitOver
from swarm.oracles.registry import all_oracles
from swarm.personas.trail import with_new_marks
from swarm.personas.walker import Outbox, Walker
from swarm.records.actions import Action, Plan
from swarm.records.events import Replayed, Sighted
from swarm.records.findings import Proof, Violation, fingerprint
from swarm.records.run import ReplayOrder

# For an error that a timer raises a moment after the action.
_LINGER = Action(kind="wait", value="1.5")


class _Hit(NamedTuple):
    violation: Violation
    # The steps that landed, up to the one that showed it.
    plan: Plan


class _Attempt(NamedTuple):
    hits: dict[str, _Hit]
    # Why the last step was not carried out.
    blocked: str = ""


class Prover:
    def __init__(self, chromium: Chromium, order: ReplayOrder, emit: Outbox, is_over: Callable[[], bool]) -> None:
        self._chromium, self._order, self._emit, self._is_over = chromium, order, emit, is_over

    async def prove(self) -> None:
        """Reports on each sighting that it got to; one that time cuts off stays unattempted."""
        open_sightings = list(self._order.sightings)
        ran: set[str] = set()
        blocked = ""
        while not self._is_over() and (plan := self._next_plan(open_sightings)):
            wanted = [sighting for sighting in open_sightings if plan in sighting.plans]
            attempt = await self._attempt(plan, wanted)
            blocked = attempt.blocked or blocked
            if not attempt.blocked:
                ran |= {sighting.id for sighting in wanted}
            for sighting in wanted:
                if hit := attempt.hits.get(sighting.fingerprint):
                    await self._confirm(sighting, hit)
            open_sightings = [
                sighting.model_copy(update={"plans": tuple(p for p in sighting.plans if p != plan)})
                for sighting in open_sightings
                if sighting.fingerprint not in attempt.hits
            ]
        if not self._is_over():
            for sighting in open_sightings:
                if sighting.id in ran:
                    self._report(sighting, "not_reproduced", "Its steps ran again, and the invariant held.")
                else:
                    self._report(sighting, "could_not_replay", f"Its steps could not be repeated: {blocked}.")

    @staticmethod
    def _next_plan(sightings: list[Sighted]) -> Plan | None:
        return next((sighting.plans[0] for sighting in sightings if sighting.plans), None)

    async def _confirm(self, sighting: Sighted, hit: _Hit) -> None:
        # How a page is built does not vary by chance. Errors do, so they must show twice running.
        if not all_oracles()[sighting.invariant].script:
            again = await self._attempt(hit.plan, [sighting])
            if sighting.fingerprint not in again.hits and not again.blocked:
                self._report(sighting, "flaky", "It showed in one replay of two.", hit)
                return
            if self._is_over() and not again.hits:
                return
        self._report(sighting, "verified", "", hit)

    async def _attempt(self, plan: Plan, wanted: list[Sighted]) -> _Attempt:
        hits: dict[str, _Hit] = {}
        try:
            async with self._chromium.visit(self._order.session, wanted[0].conditions, self._is_over) as visit:
                walker = Walker(visit, self._emit)
                try:
                    await walker.sign_in()
                    blocked = await self._walk(walker, with_new_marks(plan), wanted, hits)
                except NotLoaded as problem:
                    await was_healthy(visit)
                    blocked = str(problem)
        except VisitOver as reason:
            blocked = str(reason)
        return _Attempt(hits, blocked)

    async def _walk(self, walker: Walker, plan: Plan, wanted: list[Sighted], hits: dict[str, _Hit]) -> str:
        causes = {sighting.fingerprint for sighting in wanted}
        oracles = [all_oracles()[invariant] for invariant in {sighting.invariant for sighting in wanted}]
        landed: list[Action] = []
        for number, action in enumerate((*plan, _LINGER), 1):
            step = await walker.step(action)
            if not step.failure or step.replies:
                landed.append(action)
            due = [oracle for oracle in oracles if number >= len(plan) or not oracle.whole_page]
            found: dict[str, _Hit] = {}
            for invariant, violation in await walker.judge(step, due):
                if (cause := fingerprint(invariant, violation.cause)) in causes - hits.keys():
                    found.setdefault(cause, _Hit(violation, tuple(landed)))
            if await walker.can_trust(step, matters=bool(found)):
                hits |= found
            if causes <= hits.keys():
                break
            # An earlier step only prepares the ground, and may well be in place already.
            if step.failure and number == len(plan):
                return step.failure
            wall = consent_button(step.page)
            answered_next = wall and any(later.label == wall.describe() for later in plan[number : number + 1])
            if not answered_next and (extra := await walker.clear_the_way(step)):
                landed.append(extra.action)
        return ""

    def _report(self, sighting: Sighted, proof: Proof, reason: str, hit: _Hit | None = None) -> None:
        self._emit(
            Replayed(
                session=self._order.session,
                round=self._order.round,
                fingerprint=sighting.fingerprint,
                sighting=sighting.id,
                proof=proof,
                reason=reason,
                plan=hit.plan if hit else (),
                violation=hit.violation if hit else None,
            )
        )
