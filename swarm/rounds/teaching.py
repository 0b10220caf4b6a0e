"""Tries what a model proposes, keeps what holds, and has that carried out on later nights with no model."""

import time
from collections.abc import Awaitable, Callable, Iterable, Sequence

from swarm.appmodel.agenda import Agenda
from swarm.findings.laws import NOT_REACHED
from swarm.journeys.taught import why_refused
from swarm.records.actions import goto
from swarm.records.appmodel import Taught
from swarm.records.claims import Rule
from swarm.records.events import Event, Modelled, Noted, RuleChecked
from swarm.records.experiments import Trip
from swarm.records.run import Order, Proven, Result, RuleOrder, Run

_MOST_KEPT = 30
# So many nights in a row without a verdict, and the app has moved on.
_MOST_MISSES = 3
_SHARE, _LONGEST_ORDER_SECONDS = 0.25, 300.0


class Teaching:
    def __init__(
        self,
        run: Run,
        agenda: Agenda,
        carry_out: Callable[[Order], Awaitable[Result]],
        say: Callable[[Event], Awaitable[None]],
    ) -> None:
        self._run, self._agenda, self._carry_out, self._say = run, agenda, carry_out, say
        self._taught, self._sessions = agenda.model.taught, 0
        self._adopted = {journey.name.casefold() for journey in run.journeys}

    async def repeat(self, proofs: Sequence[Proven], seconds: float) -> tuple[Proven, ...]:
        """Before any persona writes. Returns the proofs that still need a replay."""
        ends_at = time.monotonic() + seconds * _SHARE
        for name in self._adopted & self._taught.keys():
            del self._taught[name]
        open_rules = {rule.name: each for each in proofs if (rule := each.sighting.violation.rule) and rule.steps}
        kept = [each for each in self._taught.values() if each.is_kept]
        for taught in kept:
            await self._say(RuleChecked(kind="taught", name=taught.name, outcome="not checked", reason=NOT_REACHED))
            await self._try(taught, ends_at, is_open=taught.name in open_rules)
        await self.try_proposals(ends_at)
        rechecked = [open_rules.get(taught.name) for taught in kept]
        return tuple(each for each in proofs if each not in rechecked)

    async def propose(self, proposals: Iterable[Taught]) -> None:
        for each in proposals:
            is_known = each.name.casefold() in {*self._taught, *self._adopted}
            if is_known or any(each.steps == known.steps for known in self._taught.values()):
                continue
            if why := why_refused(each) or f"{_MOST_KEPT} are kept already" * (len(self._taught) >= _MOST_KEPT):
                await self._say(Noted(kind="not_checked", text=f'The model\'s "{each.name}" was not tried: {why}.'))
            else:
                self._taught[each.name.casefold()] = each

    async def try_proposals(self, ends_at: float) -> None:
        """Those that there is no time for wait in the app model for the next night."""
        for name in list(self._taught):
            while (taught := self._taught.get(name)) and not taught.is_kept and await self._try(taught, ends_at):
                pass
        if self._taught or self._sessions:
            await self._say(Modelled(app=self._agenda.model.snapshot()))

    async def _try(self, taught: Taught, ends_at: float, is_open: bool = False) -> bool:
        """Whether it held."""
        if (left := min(ends_at - time.monotonic(), _LONGEST_ORDER_SECONDS)) <= 0:
            return False
        self._sessions += 1
        order = RuleOrder(
            session=f"taught-{self._sessions}",
            round=self._agenda.round,
            seconds=left,
            rule=Rule(kind="taught", name=taught.name, steps=taught.steps),
            is_open=is_open,
            taught=taught,
        )
        result, key = await self._carry_out(order), taught.name.casefold()
        self._agenda.explorers_marks.update(result.marks)
        for url in result.reached:
            self._agenda.add_trip(Trip(way=(goto(url),), depth=1))
        if result.outcome == "held":
            self._taught[key] = taught.model_copy(update={"held": taught.held + 1, "misses": 0})
        elif result.outcome == "not checked" and not (taught.is_kept and self._run.settings.read_only):
            self._taught[key] = taught.model_copy(update={"misses": taught.misses + 1})
            if not taught.is_kept or taught.misses + 1 >= _MOST_MISSES:
                del self._taught[key]
        return result.outcome == "held"
