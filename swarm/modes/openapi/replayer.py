"""One replay of calls, on connections of its own and with records of its own."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from swarm.checks.api.judges import verdicts
from swarm.explore.trail import with_new_marks
from swarm.gate.client import TimeIsUp
from swarm.modes.openapi.caller import Caller
from swarm.proof.attempt import Attempt, Hit, KeptLogin
from swarm.proof.requests import excerpt
from swarm.records.actions import Plan
from swarm.records.calls import Answer
from swarm.records.events import Asked, Outbox, Sighted
from swarm.records.findings import fingerprint


@dataclass(frozen=True)
class CallReplayer:
    caller: Caller
    emit: Outbox
    is_over: Callable[[], bool]
    login: KeptLogin = field(default_factory=KeptLogin)

    async def attempt(self, plan: Plan, wanted: Sequence[Sighted]) -> Attempt:
        lane, attempt = self.caller.client.lane, Attempt()
        limiter, run = lane.gate.limiter, lane.gate.run.id
        self.caller.ids.clear()
        try:
            if any(sighting.violation.tentative for sighting in wanted):
                await limiter.hold(run, lane.session)
            await self._walk(with_new_marks(plan), wanted, attempt)
        except TimeIsUp:
            attempt.blocked = "time is up"
        finally:
            limiter.let_go(run, lane.session)
        return attempt

    async def _walk(self, plan: Plan, wanted: Sequence[Sighted], attempt: Attempt) -> None:
        causes = {sighting.fingerprint for sighting in wanted}
        story: list[Answer] = []
        asked: list[Asked] = []
        masker = self.caller.client.lane.gate.masker
        for number, action in enumerate(plan, 1):
            if not action.call:
                await asyncio.sleep(float(action.value))
                continue
            story.append(answer := await self.caller.send(action))
            url, sent, got = (excerpt(text, masker) for text in (answer.url, answer.call.body or "", answer.text))
            asked.append(
                Asked(step=number, method=action.call.method, url=url, status=answer.status, sent=sent, answer=got)
            )
            if not await self.caller.is_up(answer):
                attempt.blocked = "the API was down for a moment"
                return
            for invariant, violation in verdicts(story):
                if (cause := fingerprint(invariant, violation.cause)) in causes:
                    attempt.hits.setdefault(cause, Hit(violation, plan[:number], asked=tuple(asked)))
            if causes <= attempt.hits.keys():
                return
            if action.call.went_astray(answer.status) or answer.status >= 500:
                attempt.blocked = answer.failure or f"{action.call.operation} answers {answer.status}"
                return
        for sighting in wanted:
            if sighting.invariant == "matches_schema" and not _shows_the_same(story[-1], sighting):
                attempt.doubts[sighting.fingerprint] = "the answer no longer holds what was checked"


def _shows_the_same(answer: Answer, sighting: Sighted) -> bool:
    """An empty list fits any schema, and another status has another schema."""
    violation = sighting.violation
    if violation.facts["check"] != "schema":
        return answer.ok
    return bool(violation.request and violation.request.status == answer.status) and answer.data != []
