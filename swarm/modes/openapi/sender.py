"""Sends an exploring session's calls, and reports each with what the checks say of it."""

from typing import Any, NamedTuple

from swarm.checks.api.judges import verdicts
from swarm.explore.persona_driver import OutOfActions
from swarm.modes.openapi.caller import Caller
from swarm.modes.openapi.operations import Operation, Wire
from swarm.records.actions import Action, Plan
from swarm.records.calls import PLACEHOLDER, Answer, Call, Whose
from swarm.records.events import Outbox, Sighted, StepTaken
from swarm.records.findings import fingerprint
from swarm.records.persona import Conditions
from swarm.records.run import ExploreOrder
from swarm.records.text import one_line
from swarm.records.urls import origin_of, short_url

# Lets background work end, and shows a clock for what it is. Only replays take the time.
PAUSE = Action(kind="wait", value="1.2")
_MAX_HISTORY = 20


class Place(NamedTuple):
    """A path with its parameters filled in."""

    path: str = ""
    # The calls that made the records in it.
    setup: Plan = ()
    # The last record in it is the session's.
    ours: bool = False


def altered(action: Action, **changes: Any) -> Action:
    """The same action, with these changes to its call."""
    assert action.call
    return action.but(call=action.call.but(**changes))


class Sender:
    def __init__(self, order: ExploreOrder, caller: Caller, emit: Outbox) -> None:
        self._order, self.caller, self._emit = order, caller, emit
        self._steps = 0
        self._seen: set[str] = set()
        self._accepted_writes: list[Action] = []
        # The operations that have answered 5xx. One cause needs no second sighting.
        self.crashed: set[str] = set()

    def call(self, operation: Operation, place: Place, wire: Wire, session: Whose = "own", **more: Any) -> Action:
        call = Call(
            method=operation.method,
            path=operation.path,
            headers=wire.headers,
            body=wire.body,
            session=session,
            keys=self.caller.api.identities[session].keys,
            ours=place.ours,
            **more,
        )
        url = origin_of(self.caller.run.url) + place.path + (f"?{wire.query}" if wire.query else "")
        return Action(kind="call", value=url, call=call)

    async def follow(self, setup: Plan, *plan: Action) -> list[Answer]:
        """`setup` was sent before. It stops at a call that goes astray."""
        answers: list[Answer] = []
        for number, action in enumerate(plan, 1):
            if not action.call:
                continue
            if self._steps >= self.caller.run.settings.max_actions:
                raise OutOfActions
            answers.append(answer := await self.caller.send(action))
            self._steps += 1
            self._report(answer)
            if not await self.caller.is_up(answer):
                break
            self._judge(answers, setup, plan[:number])
            if answer.ok and action.call.method not in ("GET", "DELETE"):
                self._accepted_writes.append(action)
            if action.call.went_astray(answer.status):
                break
        return answers

    async def send(self, place: Place, action: Action) -> Answer:
        return (await self.follow(place.setup, action))[0]

    def _report(self, answer: Answer) -> None:
        call, order = answer.call, self._order
        # An operation that only ever refused us has not been audited.
        reached = call.session == "own" and (answer.ok or answer.status >= 500)
        self._emit(
            StepTaken(
                session=order.session,
                persona=order.persona.name,
                round=order.round,
                action=one_line(f"{call.method} {short_url(answer.url)}", 200),
                url=answer.url[:2000],
                route=call.operation * reached,
                checked="api" * reached,
                failure=answer.failure,
            )
        )

    def _changes_to(self, setup: Plan) -> Plan:
        """What the session has done to the records of `setup` since it made them."""
        names = {name for action in setup if action.call for name in action.call.keeps}
        making = {(action.value, action.call.body) for action in setup if action.call}
        return tuple(
            altered(write, expects="answer", asks="")
            for write in self._accepted_writes
            if write.call and (write.value, write.call.body) not in making
            if set() < set(PLACEHOLDER.findall(write.value)) <= names
        )[-_MAX_HISTORY:]

    def _judge(self, answers: list[Answer], setup: Plan, plan: Plan) -> None:
        order = self._order
        for invariant, violation in verdicts(answers):
            if invariant == "no_5xx":
                self.crashed.add(answers[-1].call.operation)
            if (cause := fingerprint(invariant, violation.cause)) in self._seen:
                continue
            self._seen.add(cause)
            whole = (*setup, *plan)
            if not violation.span and (call := plan[-1].call) and call.expects == "success":
                # Once mended, it may as well be refused.
                whole = (*whole[:-1], altered(plan[-1], expects="arrival", asks=""))
            alone = () if violation.span else ((*setup, whole[-1]),)
            self._emit(
                Sighted(
                    session=order.session,
                    persona=order.persona.name,
                    round=order.round,
                    invariant=invariant,
                    fingerprint=cause,
                    violation=violation,
                    url=violation.request.url if violation.request else answers[-1].url,
                    dom_hash="",
                    conditions=Conditions(),
                    plans=tuple(
                        dict.fromkeys((*alone, whole, (*setup, *self._changes_to(setup), *whole[len(setup) :])))
                    ),
                )
            )
