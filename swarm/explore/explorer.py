"""The seeded explorer: the policy that needs no model. It follows the frontier's leads, with a persona's habits."""

import random
import re
from collections.abc import Sequence
from urllib.parse import urljoin

from swarm.explore.focus import nearness
from swarm.explore.forms import Filling, original_options
from swarm.explore.frontier import Assignment, Lead, Position, SharedFrontier
from swarm.explore.gestures import gestures_on
from swarm.explore.leads import leads_on
from swarm.explore.model_policy.policy import ModelPolicy
from swarm.explore.model_policy.prompts import Errand
from swarm.explore.persona_driver import PersonaDriver
from swarm.explore.step_reporter import StepReporter
from swarm.explore.submitting import Submitter
from swarm.explore.trail import with_new_marks
from swarm.explore.viewing import view_here
from swarm.explore.walker import Walker
from swarm.llm.asker import Asker
from swarm.records.actions import Action, ActionKind, Plan, goto
from swarm.records.events import Noted, Outbox
from swarm.records.experiments import Trip, View
from swarm.records.run import ExploreOrder
from swarm.records.steps import Control
from swarm.records.text import MARK
from swarm.records.urls import record_in, record_path, route_of

_MAX_IDLE_MOVES = 30
_LOOP_LENGTH = 3
_MOVES_PER_FOLLOW_UP = 2
_MOVES_PER_GOAL = 4
_ERRAND_STEPS = 8
# Of a session's time, so that a slow model leaves the explorer most of it.
_ERRAND_SHARE = 1 / 3


class Explorer:
    def __init__(
        self,
        order: ExploreOrder,
        walker: Walker,
        reporter: StepReporter,
        frontier: SharedFrontier,
        emit: Outbox,
        rng: random.Random,
        asker: Asker | None = None,
    ) -> None:
        """With `asker`, a model is given what needs understanding: an errand, and forms that the app refuses."""
        self._asker = asker
        self._order, self._walker, self._reporter, self._frontier = order, walker, reporter, frontier
        self._emit, self._rng = emit, rng
        self._visit = walker.visit
        self._visit.look_for_gestures()
        self._habits = order.persona.habits
        self.driver = PersonaDriver(order.persona, walker, reporter)
        self._submitter = Submitter(
            self._habits, walker, self.driver, reporter, self._is_usable, rng, self._ask_for_help
        )
        self._recent: list[str] = []
        self._seen_here: tuple[str, set[str]] = ("", set())
        self._effect: tuple[str, str] | None = None
        self._tried: set[str] = set()
        self._viewed: set[tuple[str, str]] = set()

    async def explore(self, follow_ups: list[str]) -> None:
        """Goes on until the budget ends, or the app offers nothing at all. Takes `follow_ups` off their list."""
        is_first_context, persona = not self._reporter.steps, self._order.persona
        if persona.start:
            self._walker.home = urljoin(self._walker.home, persona.start)
        await self.driver.enter()
        await self._probe()
        if is_first_context:
            await self._run_errand()
        while follow_ups:
            await self.driver.do(goto(follow_ups.pop(0)))
            await self._probe()
            for _ in range(_MOVES_PER_FOLLOW_UP):
                await self._move(may_travel=False)
        for goal in persona.goals * is_first_context:
            await self.driver.do(goto(self._walker.home))
            for _ in range(_MOVES_PER_GOAL):
                await self.step_towards(goal)
                await self._probe()
        while True:
            await self._indulge_habits()
            if not await self._advance():
                await self.driver.do(goto(self._walker.home))
                if not await self._advance():
                    return

    async def step_towards(self, focus: str) -> bool:
        """One move with no probe, by the control that has most of the words of `focus`. False if there is none."""
        steps = self._reporter.steps
        for _ in range(_MAX_IDLE_MOVES):
            leads = self._leads()
            position = self._position(leads, may_travel=True)
            scores = {
                lead: nearness(focus, self._visit.page, c) for lead, c in leads.items() if lead.key not in self._tried
            }
            if best := max(scores.values(), default=0):
                await self._frontier.learn(position)
                nearest = tuple(lead for lead, score in scores.items() if score == best)
                position = position._replace(leads=nearest, may_travel=False)
            if not (assignment := await self._frontier.assign(position)):
                self._tried.update(lead.key for lead in position.leads)
                continue
            self._tried.add(assignment.key or "")
            await self._carry_out(assignment, leads)
            if self._reporter.steps > steps:
                return True
        return False

    async def _run_errand(self) -> None:
        first = next(iter(self._order.follow_ups), None)
        if policy := self._model_policy(first.text if first else ""):
            await policy.start_at(first.url if first else self._walker.home)
            await policy.form_mental_model()
            await policy.teach(_ERRAND_STEPS)
            await self._probe()

    async def _ask_for_help(self, lead: Lead) -> None:
        """From the flow's first page, so that what works is a whole journey."""
        page = self._visit.page
        said = "; ".join(dict.fromkeys([*page.notices, *(message.text for message in page.messages)]))
        focus = "The app has refused this form, or one that it leads to. Get it accepted, and finish the flow."
        policy = self._model_policy(focus, [f"Refused on {lead.route}: {said}"])
        if policy and await self._reporter.claim(("help", lead.group, "")):
            arrivals = (s for s in reversed(self.driver.taken) if s.page.url != s.url_before and not s.wrote)
            await policy.start_at(next((step.page.url for step in arrivals), self._walker.home))
            await policy.teach(_ERRAND_STEPS)

    def _model_policy(self, focus: str, facts: Sequence[str] = ()) -> ModelPolicy | None:
        persona, device = self._order.persona, self._visit.conditions.device
        errand = Errand(
            f"{persona.name}. {persona.description}", focus, device, briefing=self._order.briefing, facts=facts
        )
        seconds = self._order.seconds * _ERRAND_SHARE
        if not self._asker:
            return None
        return ModelPolicy(self._asker, errand, self._walker, self.driver, self._reporter, seconds)

    async def _advance(self) -> bool:
        """Moves until a step is taken: a lead may turn out to offer nothing, as a select with one option does."""
        steps = self._reporter.steps
        for _ in range(_MAX_IDLE_MOVES):
            if not await self._move() or self._reporter.steps > steps:
                break
        return self._reporter.steps > steps

    async def _move(self, may_travel: bool = True) -> bool:
        leads = self._leads()
        assignment = await self._frontier.assign(self._position(leads, may_travel))
        if assignment is None:
            return False
        if lead := await self._carry_out(assignment, leads):
            await self._probe()
            await self._leave_loop(lead)
        return True

    def _view(self) -> View | None:
        """For the app model: a form that only a few steps bring up is one that a look at each link would miss."""
        page, path = self._visit.page, self._walker.trail.path
        seen = (route_of(page.url), page.state)
        is_plain = (
            0 < len(path) < 4
            and all(a.kind in ("goto", "click") and not a.fault for a in path)
            and not self._walker.judge.latest.wrote
        )
        if (
            seen in self._viewed
            or not is_plain
            or self._visit.conditions.device.touch
            or MARK.search(page.heading + str(path))
        ):
            return None
        self._viewed.add(seen)
        return view_here(
            self._walker, Trip(way=(), depth=3), tuple(a.model_copy(update={"via": "mouse"}) for a in path)
        )

    async def _carry_out(self, assignment: Assignment, leads: dict[Lead, Control]) -> Lead | None:
        for path in filter(None, dict.fromkeys((assignment.path, assignment.long_path))):
            leads = await self._travel(path, only_looking=not assignment.key)
            if any(lead.key == assignment.key for lead in leads):
                break
        if lead := next((lead for lead in leads if lead.key == assignment.key), None):
            if not assignment.path:
                self._walker.trail.begin_move()
            await self._try(lead, leads[lead], assignment)
            self._note_effect(lead)
        return lead

    async def _travel(self, path: Plan, only_looking: bool) -> dict[Lead, Control]:
        # The path is another persona's, whose device and troubles are not ours.
        plain = {"fault": None, "via": "mouse"}
        await self.driver.follow(tuple(action.model_copy(update=plain) for action in with_new_marks(path)))
        if self._visit.page.spinners or only_looking:
            await self._probe()
        leads = self._leads()
        self._seen_here = (self._visit.page.url, {lead.key for lead in leads})
        return leads

    async def _probe(self) -> None:
        async def tell_the_map() -> None:
            await self._frontier.learn(self._position(self._leads(), may_travel=False, moves_on=False))

        await self.driver.probe(before_leaving=tell_the_map)

    def _note_effect(self, lead: Lead) -> None:
        step = self._walker.judge.latest
        by_script = any(reply.first_party and reply.by_script for reply in step.replies)
        if step.wrote or (by_script and not step.loaded):
            self._effect = (lead.group, "writes" if step.wrote else "reads")

    def _leads(self) -> dict[Lead, Control]:
        page = self._visit.page
        if self._visit.lane.gate.scope.off_limits(page.url):
            return {}
        # Another session's records may change or vanish at any moment, and no replay could make them.
        made = self._walker.trail.made
        ours = (c for c in page.controls if c.in_dialog or not MARK.search(c.row + c.name) or made(c.row + c.name))
        gestures = {lead: Control(ref="", role="element", name=each.label) for lead, each in self._gestures().items()}
        return leads_on(page, filter(self._is_usable, ours)) | gestures

    def _gestures(self) -> dict[Lead, Action]:
        has_a_mouse = not (self._visit.conditions.device.touch or self._habits.keyboard)
        return gestures_on(self._visit.page, has_a_mouse)

    def _is_usable(self, control: Control) -> bool:
        if control.covered:
            return False
        url = self._visit.page.url
        reason = self._walker.verdict(control).reason
        if reason and not (control.is_text and control.form):
            self._reporter.defer(control.describe(), url, reason)
        for option in control.options:
            if why_not := self._walker.guard.why_not_choose(option):
                self._reporter.defer(f'option "{option}"', url, why_not)
        return not reason

    def _position(self, leads: dict[Lead, Control], may_travel: bool, moves_on: bool = True) -> Position:
        page, trail = self._visit.page, self._walker.trail
        keys = {lead.key for lead in leads}
        url, before = self._seen_here
        effect, self._effect = self._effect, None
        if moves_on:
            self._seen_here = (page.url, keys)
        own = {lead.key: trail.making(trail.path, [c.row, c.name]) for lead, c in leads.items() if lead.own}
        provokes = {"writes"} if self._habits.double_click else set()
        return Position(
            persona=self._order.persona.name,
            size_class=self._visit.conditions.device.size_class,
            prefers=self._habits.prefers,
            route=route_of(page.url) if page.is_html and 200 <= page.status < 400 else "",
            path=trail.making(trail.path, []),
            leads=tuple(leads),
            revealed=frozenset(keys - before if url == page.url or url.partition("?")[0] in page.url else ()),
            seed=self._rng.getrandbits(32),
            may_travel=may_travel,
            own_paths=tuple(own.items()),
            effect=effect,
            created=trail.records,
            long_path=trail.making(trail.after_writes(2), []),
            provokes=frozenset({"writes", "reads"} if self._habits.faults else provokes),
            variants=len(self._submitter.variants),
            marks=trail.marks,
            view=self._view(),
        )

    async def _try(self, lead: Lead, control: Control, assignment: Assignment) -> None:
        if gesture := self._gestures().get(lead):
            await self.driver.do(gesture)
        elif lead.kind == "forms":
            await self._submitter.submit(lead, control, assignment)
        elif control.role == "select":
            offered = original_options(self._walker.guard.options(control), assignment.options)
            others = [option for option in offered if option != control.value]
            if others:
                step = await self.driver.use(control, "select", others[assignment.tries % len(others)])
                applied = step.replies or step.page.listings != step.before.listings or not control.form
                button = next((c for c in step.page.controls if c.submits and c.form == control.form), None)
                if button and not applied and not step.failure and self._is_usable(button):
                    await self.driver.use(button, "click")
        elif control.role in ("checkbox", "radio"):
            kind: ActionKind = "uncheck" if control.checked and control.role == "checkbox" else "check"
            await self._submitter.operate(lead, control, assignment, kind)
        elif control.is_field:
            filling = Filling(self._visit.page, [control], self._walker.guard, self._rng, None)
            if entry := filling.entry(control):
                await self.driver.use(control, *entry)
        else:
            await self._submitter.operate(lead, control, assignment, "click")

    async def _indulge_habits(self) -> None:
        habits, roll, page, driver = self._habits, self._rng.random, self._visit.page, self.driver
        self._walker.trail.begin_move()
        panics = habits.back_after_errors and driver.errors_in_a_row >= habits.back_after_errors
        resends = (loaded := self._walker.judge.latest.loaded) and loaded.method != "GET"
        if panics or (roll() < habits.back and self._recent):
            driver.errors_in_a_row = 0
            await driver.do(Action(kind="back"))
        elif roll() < habits.reload and not resends:
            await driver.do(Action(kind="reload"))
        elif roll() < habits.escape and any(control.in_dialog for control in page.controls):
            await driver.do(Action(kind="press", value="Escape"))
        elif roll() < habits.rotate and self._visit.conditions.device.touch:
            await driver.do(Action(kind="rotate"))
            await driver.do(Action(kind="rotate"))
        elif roll() < habits.misclick and (near := [c for c in self._leads().values() if c.ref and not c.is_field]):
            await driver.use(self._rng.choice(near), "click")
            await self._probe()
        elif habits.neighbouring_ids and re.fullmatch(r"\d{1,9}", number := record_in(page.url)):
            await self._try_neighbours(record_path(page.url).removesuffix(number), int(number))

    async def _try_neighbours(self, base: str, number: int) -> None:
        """Only looks: what lies behind a guessed address is not ours to act on."""
        here = self._visit.page.url
        if await self._reporter.claim(("neighbours", route_of(here), "")):
            await self.driver.follow(
                (*(goto(f"{base}{other}") for other in (number + 1, number + 100_000)), goto(here))
            )

    async def _leave_loop(self, lead: Lead) -> None:
        self._recent = [*self._recent, lead.key][-_LOOP_LENGTH:]
        if self._recent == [lead.key] * _LOOP_LENGTH and lead.kind != "forms" and lead.choices == 1:
            self._recent = []
            text = f"{self._order.persona.name} did the same thing three times on {lead.route}"
            self._emit(Noted(kind="loop_trap", text=text))
            await self.driver.do(goto(self._walker.home))
