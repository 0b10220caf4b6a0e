"""Replays recorded steps and judges a recorded claim, for findings that name no experiment."""

from collections.abc import Sequence

from swarm.appmodel import relations
from swarm.browser.health import NotLoaded
from swarm.browser.observe import resolve
from swarm.browser.visit import VisitOver
from swarm.explore.trail import with_new_marks
from swarm.explore.walker import Walker
from swarm.lab.stepper import NotChecked, Stepper
from swarm.proof.attempt import Attempt, Hit, Replaying
from swarm.proof.earlier import claim_of
from swarm.records.actions import Plan, names_typed
from swarm.records.claims import Claim, Reading
from swarm.records.events import Sighted
from swarm.records.text import MADE_UP
from swarm.records.urls import route_of


class ClaimReplayer(Replaying):
    async def attempt(self, plan: Plan, wanted: Sequence[Sighted]) -> Attempt:
        attempt = Attempt()
        for sighting in wanted:
            try:
                async with self.chromium.visit(self.session, sighting.conditions, self.is_over) as visit:
                    walker = Walker(visit, self.emit)
                    await walker.sign_in()
                    self.login.steps = tuple(visit.login_steps)
                    if hit := await _judge(Stepper(walker), plan, sighting):
                        attempt.hits[sighting.fingerprint] = hit
            except (VisitOver, NotLoaded, NotChecked) as reason:
                attempt.blocked = str(reason)
        return attempt


async def _judge(stepper: Stepper, recorded: Plan, sighting: Sighted) -> Hit | None:
    """Raises NotChecked unless the claim was seen to hold or to fail."""
    plan, visit = with_new_marks(recorded), stepper.visit
    names = dict(zip(names_typed(recorded), names_typed(plan), strict=True))
    stored = claim_of(sighting.invariant, sighting.violation, len(plan))
    assert stored
    claim = Claim.model_validate_json(MADE_UP.sub(lambda mark: names.get(mark[0], mark[0]), stored.model_dump_json()))
    readings, seen = [each for each in claim.arguments if isinstance(each, Reading)], dict[Reading, tuple[str, ...]]()
    for number, action in enumerate(plan, 1):
        step = await stepper.do(action)
        if step.failure or (
            not action.fault
            and any(
                reply.first_party and reply.status >= 400
                for reply in step.replies
                if reply.by_script or reply.top_level
            )
        ):
            raise NotChecked(step.failure or f"the app refused a request of: {action.describe()}")
        if action.fault and any(message.tone == "bad" for message in step.page.messages):
            # An app that says that the save failed owes nothing.
            return None
        if any(reading.after == number for reading in readings):
            await visit.wait(1)
        seen |= {reading: await visit.reader.read(reading) for reading in readings if reading.after == number}
    is_there = [
        bool(await resolve(visit.tab, each.target).count()) for each in readings if each.what in ("field", "text")
    ]
    if route_of(stepper.page.url) != route_of(sighting.url) or not all(is_there) or not stepper.page.lines:
        raise NotChecked(f"{route_of(sighting.url)} no longer shows what was checked")
    if getattr(relations, claim.relation)(
        *(seen.get(each, ()) if isinstance(each, Reading) else each for each in claim.arguments)
    ):
        return None
    return Hit(
        sighting.violation.model_copy(update={"claim": claim}), plan, tuple(filter(None, [await visit.screenshot()]))
    )
