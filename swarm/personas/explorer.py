"""The seeded explorer: the policy that needs no model. It follows the app map's leads, with a persona's habits."""

import asyncio
import random

from swarm.personas.appmap import Assignment, Ground, Lead, Position
from swarm.personas.forms import Filling
from swarm.personas.leads import leads_on
from swarm.personas.trail import with_new_marks
from swarm.personas.walker import Outbox, Walker
from swarm.personas.witness import Witness
from swarm.records.actions import Action, ActionKind, Plan, goto
from swarm.records.events import Noted
from swarm.records.persona import TextKind
from swarm.records.run import ExploreOrder
from swarm.records.steps import Control, Step
from swarm.records.urls import route_of

_MAX_FIELDS = 25
_MAX_IDLE_MOVES = 30
_LOOP_LENGTH = 3
_MOVES_PER_FOLLOW_UP = 2


class OutOfActions(Exception):
    """The session has used its budget."""


class Explorer:
    def __init__(
        self,
        order: ExploreOrder,
        walker: Walker,
        witness: Witness,
        ground: Ground,
        emit: Outbox,
        rng: random.Random,
    ) -> None:
        self._order, self._walker, self._witness, self._ground = order, walker, witness, ground
        self._emit, self._rng = emit, rng
        self._visit = walker.visit
        self._run = walker.visit.lane.gate.run
        self._habits = order.persona.habits
        self._recent: list[str] = []
        self._errors_in_a_row = 0
        self._seen_here: tuple[str, set[str]] = ("", set())

    async def explore(self, follow_ups: list[str]) -> None:
        """Goes on until the budget ends, or the app offers nothing at all. Takes `follow_ups` off their list."""
        await self._took(await self._walker.enter())
        while follow_ups:
            await self._follow((goto(follow_ups.pop(0)),))
            for _ in range(_MOVES_PER_FOLLOW_UP):
                await self._move(may_travel=False)
        while True:
            await self._indulge_habits()
            if not await self._advance():
                await self._follow((goto(self._walker.home),))
                if not await self._advance():
                    return

    async def _advance(self) -> bool:
        """Moves until a step is taken: a lead may turn out to offer nothing, as a select with one option does."""
        steps = self._witness.steps
        for _ in range(_MAX_IDLE_MOVES):
            if not await self._move() or self._witness.steps > steps:
                break
        return self._witness.steps > steps

    async def _move(self, may_travel: bool = True) -> bool:
        leads = self._leads()
        assignment = await self._ground.assign(self._position(leads, may_travel))
        if assignment is None:
            return False
        if assignment.path:
            await self._follow(with_new_marks(assignment.path))
            leads = self._leads()
        lead = next((lead for lead in leads if lead.key == assignment.key), None)
        if lead:
            self._walker.trail.begin_move()
            await self._try(lead, leads[lead], assignment)
            await self._leave_loop(lead)
        return True

    def _leads(self) -> dict[Lead, Control]:
        page = self._visit.page
        if self._visit.lane.gate.scope.off_limits(page.url):
            return {}
        return leads_on(page, filter(self._is_usable, page.controls))

    def _is_usable(self, control: Control) -> bool:
        if control.covered:
            return False
        url = self._visit.page.url
        reason = self._walker.verdict(control).reason
        if reason and not (control.is_text and control.form):
            self._witness.defer(control.describe(), url, reason)
        for option in control.options:
            if why_not := self._walker.guard.why_not_choose(option):
                self._witness.defer(f'option "{option}"', url, why_not)
        return not reason

    def _position(self, leads: dict[Lead, Control], may_travel: bool) -> Position:
        page = self._visit.page
        keys = {lead.key for lead in leads}
        url, before = self._seen_here
        self._seen_here = (page.url, keys)
        return Position(
            persona=self._order.persona.name,
            size_class=self._visit.conditions.device.size_class,
            prefers=self._habits.prefers,
            route=route_of(page.url) if page.is_html and 200 <= page.status < 400 else "",
            path=self._walker.trail.path,
            leads=tuple(leads),
            revealed=frozenset(keys - before if url == page.url else ()),
            seed=self._rng.getrandbits(32),
            may_travel=may_travel,
        )

    async def _try(self, lead: Lead, control: Control, assignment: Assignment) -> None:
        if lead.kind == "forms":
            await self._submit_form(control, self._odd_text(assignment))
        elif control.role == "select":
            others = [option for option in self._walker.guard.options(control) if option != control.value]
            if others:
                await self._use(control, "select", self._rng.choice(others))
        elif control.role in ("checkbox", "radio"):
            await self._use(control, "uncheck" if control.checked and control.role == "checkbox" else "check")
        elif control.is_field:
            filling = Filling(self._visit.page, [control], self._walker.guard, self._rng, None)
            if entry := filling.entry(control):
                await self._use(control, *entry)
        else:
            await self._press(control)

    def _odd_text(self, assignment: Assignment) -> TextKind | None:
        """The first go at any form is valid, to learn what lies behind it. Then a persona's kinds take turns."""
        turns = (*self._habits.types, None)
        went_first = assignment.tries == assignment.own_tries
        return turns[(assignment.own_tries - went_first) % len(turns)]

    async def _submit_form(self, trigger: Control, odd: TextKind | None) -> None:
        def fields() -> list[Control]:
            found = self._visit.page.fields(trigger.form) or [trigger] * trigger.is_field
            return [field for field in found if self._is_usable(field)]

        if fields():
            filling = Filling(self._visit.page, fields(), self._walker.guard, self._rng, odd)
            done: set[str] = set()
            # Looked up afresh each time: one answer may bring the next field into view.
            while len(done) < _MAX_FIELDS and (field := next((f for f in fields() if f.ref not in done), None)):
                done.add(field.ref)
                if entry := filling.entry(field):
                    await self._use(field, *entry)
        page = self._visit.page
        current = page.control(trigger.ref) or next(
            (c for c in page.controls if (c.component, c.name) == (trigger.component, trigger.name)), None
        )
        if current and current.is_field:
            await self._use(current, "press", "Enter")
        elif current:
            await self._press(current)

    async def _press(self, control: Control) -> None:
        doubles = control.submits and self._rng.random() < self._habits.double_click
        await self._use(control, "double_click" if doubles else "click")

    async def _use(self, control: Control, kind: ActionKind, value: str = "") -> None:
        target = await self._visit.locate(control)
        action = Action(kind=kind, target=target, label=control.describe(), value=value)
        if self._habits.keyboard and control.tag in ("a", "button", "input", "summary"):
            action = action.model_copy(update={"via": "keyboard"})
        elif self._visit.conditions.device.touch:
            action = action.model_copy(update={"via": "touch"})
        if target:
            await self._do(action, control)
        else:
            await self._visit.wait(0)
            await self._took(Step(action=action, page=self._visit.page, failure="it was gone before the action"))

    async def _follow(self, path: Plan) -> None:
        for action in path:
            if (await self._do(action)).failure:
                return

    async def _do(self, action: Action, control: Control | None = None) -> Step:
        await asyncio.sleep(self._habits.pause_ms / 1000)
        step = await self._walker.step(action, control)
        await self._took(step)
        return step

    async def _took(self, step: Step) -> None:
        went_wrong = step.failure or step.page.status >= 400 or any(c.invalid for c in step.page.controls)
        self._errors_in_a_row = self._errors_in_a_row + 1 if went_wrong else 0
        await self._record(step)
        if extra := await self._walker.clear_the_way(step):
            await self._record(extra)

    async def _record(self, step: Step) -> None:
        await self._witness.record(self._walker, step)
        if self._witness.steps >= self._run.settings.max_actions:
            raise OutOfActions

    async def _indulge_habits(self) -> None:
        habits, roll, page = self._habits, self._rng.random, self._visit.page
        self._walker.trail.begin_move()
        panics = habits.back_after_errors and self._errors_in_a_row >= habits.back_after_errors
        if panics or (roll() < habits.back and self._recent):
            self._errors_in_a_row = 0
            await self._do(Action(kind="back"))
        elif roll() < habits.reload:
            await self._do(Action(kind="reload"))
        elif roll() < habits.escape and any(control.in_dialog for control in page.controls):
            await self._do(Action(kind="press", value="Escape"))
        elif roll() < habits.rotate and self._visit.conditions.device.touch:
            await self._do(Action(kind="rotate"))
            await self._do(Action(kind="rotate"))
        elif roll() < habits.misclick and (near := [c for c in self._leads().values() if not c.is_field]):
            await self._use(self._rng.choice(near), "click")

    async def _leave_loop(self, lead: Lead) -> None:
        self._recent = [*self._recent, lead.key][-_LOOP_LENGTH:]
        if self._recent == [lead.key] * _LOOP_LENGTH:
            self._recent = []
            text = f"{self._order.persona.name} did the same thing three times on {lead.route}"
            self._emit(Noted(kind="loop_trap", text=text))
            await self._follow((goto(self._walker.home),))
