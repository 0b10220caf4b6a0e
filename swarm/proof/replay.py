"""Proof: another session must break the same invariant, for the same cause."""

import hashlib
from collections.abc import Sequence

from swarm.checks.registry import varies
from swarm.proof.attempt import Hit
from swarm.proof.recheck import recheck
from swarm.proof.replaying import Replaying
from swarm.proof.shrink import shrink
from swarm.records.actions import Plan
from swarm.records.events import Rechecked, Replayed, Sighted
from swarm.records.findings import Proof
from swarm.records.run import Order, Proven, ReplayOrder


class Prover:
    def __init__(self, replayer: Replaying, order: Order) -> None:
        self._replayer, self._order = replayer, order

    async def prove(self, sightings: Sequence[Sighted]) -> None:
        """Reports on each sighting that it got to; one that time cuts off stays unattempted."""
        is_over = self._replayer.is_over
        unproven = list(sightings)
        ran: set[str] = set()
        blocked = ""
        # An experiment that only read the page at hand has a plan of no steps.
        while not is_over() and (plan := next((s.plans[0] for s in unproven if s.plans), None)) is not None:
            wanted = [sighting for sighting in unproven if plan in sighting.plans]
            attempt = await self._replayer.attempt(plan, wanted)
            blocked = attempt.blocked or blocked
            if not attempt.blocked:
                ran |= {sighting.id for sighting in wanted}
            for sighting in wanted:
                if hit := attempt.hits.get(sighting.fingerprint):
                    await self._confirm(sighting, hit)
            unproven = [
                sighting.model_copy(update={"plans": _plans_left(sighting, plan, sighting.id in ran)})
                for sighting in unproven
                if sighting.fingerprint not in attempt.hits
            ]
        for sighting in () if is_over() else unproven:
            if sighting.id in ran:
                self._report(sighting, "not_reproduced", "Its steps ran again, and the invariant held.")
            else:
                self._report(sighting, "could_not_replay", f"Its steps could not be repeated: {blocked}.")

    async def shorten(self, sighting: Sighted, plan: Plan) -> None:
        hits: dict[Plan, Hit] = {}

        async def reproduce(candidate: Plan) -> Plan | None:
            if self._replayer.is_over():
                return None
            hit = (await self._replayer.attempt(candidate, [sighting])).hits.get(sighting.fingerprint)
            return hits.setdefault(hit.plan, hit).plan if hit else None

        if (shortest := await shrink(plan, reproduce, sighting.violation.span)) != plan:
            self._report(sighting, "verified", "", hits[shortest])

    async def recheck(self, proofs: Sequence[Proven]) -> None:
        """What still fails becomes a verified finding of this run."""
        for proven, state, reason, hit in await recheck(self._replayer, proofs):
            if hit:
                today = {"session": self._order.session, "round": self._order.round, "violation": hit.violation}
                sighting = Sighted(**proven.sighting.model_dump(exclude={"id", "at_ms"}) | today)
                self._replayer.emit(sighting)
                self._report(sighting, "verified", "", hit)
            if hit or not self._replayer.is_over():
                self._replayer.emit(Rechecked(fingerprint=proven.sighting.fingerprint, state=state, reason=reason))

    async def _confirm(self, sighting: Sighted, hit: Hit) -> None:
        is_fresh = isinstance(self._order, ReplayOrder) and self._order.is_fresh
        if varies(sighting) and not is_fresh:
            again = await self._replayer.attempt(hit.plan, [sighting])
            if not again.hits:
                if not again.blocked:
                    self._report(sighting, "flaky", "It showed in one replay of two.", hit)
                elif not self._replayer.is_over():
                    self._report(sighting, "could_not_replay", f"It showed in one replay, but then {again.blocked}.")
                return
        self._report(sighting, "verified", "", hit)

    def _report(self, sighting: Sighted, proof: Proof, reason: str, hit: Hit | None = None) -> None:
        film, stills = (hit.film, hit.stills) if hit else ((), ())
        names = {each: f"screenshots/{hashlib.sha256(each).hexdigest()[:16]}.jpg" for each in (*film, *stills) if each}
        self._replayer.emit(
            Replayed(
                session=self._order.session,
                round=self._order.round,
                fingerprint=sighting.fingerprint,
                sighting=sighting.id,
                proof=proof,
                reason=reason,
                plan=hit.plan if hit else (),
                login=self._replayer.login.steps,
                violation=hit.violation if hit else None,
                film=tuple(names[picture] for picture in film),
                stills=tuple(names[picture] if picture else "" for picture in stills),
                asked=hit.asked if hit else (),
            ),
            {name: picture for picture, name in names.items()},
        )


def _plans_left(sighting: Sighted, tried: Plan, ran: bool) -> tuple[Plan, ...]:
    left = tuple(plan for plan in sighting.plans if plan != tried)
    # If its steps ran and all was well, another persona's change is a likelier cause than a long history.
    is_doubtful = ran and sighting.violation.tentative
    return tuple(
        plan
        for plan in left
        if not is_doubtful or sum(a.kind == "goto" for a in plan) <= sum(a.kind == "goto" for a in tried)
    )
