"""Filling in and sending a form: validly at first, then with one of a persona's variants each time."""

import random
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from swarm.browser.widgets import Entry
from swarm.browser.widgets.dates import ANY_DAY
from swarm.checks.history import complains, new_notices
from swarm.explore.forms import Filling, original_options
from swarm.explore.frontier import Assignment, Lead
from swarm.explore.persona_driver import PersonaDriver
from swarm.explore.step_reporter import StepReporter
from swarm.explore.walker import Walker
from swarm.records.actions import ActionKind, Fault
from swarm.records.content import ANY_CHOICE, Input
from swarm.records.persona import Habits, TextKind
from swarm.records.steps import Control

_MAX_FIELDS = 200
_MAX_OPTIONS = 6
_SEVERAL = 3
_EDITOR_TEXT = "A short sample text"


class Variant(NamedTuple):
    odd: TextKind | None = None
    fault: Fault | None = None
    doubled: bool = False

    def can_trouble(self, effect: str) -> bool:
        return bool(self.fault or self.doubled) if effect == "writes" else bool(effect) and self.fault == "offline"


class Submitter:
    def __init__(
        self,
        habits: Habits,
        walker: Walker,
        driver: PersonaDriver,
        reporter: StepReporter,
        is_usable: Callable[[Control], bool],
        rng: random.Random,
        ask_for_help: Callable[[Lead], Awaitable[None]],
    ) -> None:
        self._ask_for_help = ask_for_help
        self._habits, self._walker, self._driver, self._reporter = habits, walker, driver, reporter
        self._visit, self._is_usable, self._rng = walker.visit, is_usable, rng
        self._known_options: frozenset[str] = frozenset()
        self.variants = [
            *[Variant(doubled=True)] * bool(habits.double_click),
            *(Variant(fault=fault) for fault in habits.faults),
            *(Variant(odd=kind) for kind in habits.types),
        ]

    async def submit(self, lead: Lead, trigger: Control, assignment: Assignment) -> None:
        """The first go at any form is valid and full, to learn what lies behind it."""
        first, self._known_options = not assignment.tries, assignment.options
        variant = Variant() if first else await self._next_variant(lead, trigger, assignment)
        filling = self._filling(trigger, variant, assignment.tries)
        if filling and not (variant.odd or variant.fault):
            filling.choices = await self._untried_options(lead, trigger)
        await self._send(trigger, filling, variant)
        step = self._walker.judge.latest
        if variant == Variant() and filling and complains(step) and self._current(trigger):
            said = [*new_notices(step), *(line for line in step.page.lines if line not in step.before.lines)]
            mending = self._filling(trigger, variant, 0, complaint=" ".join(said[:8]))
            await self._send(trigger, mending, variant)
            if complains(self._walker.judge.latest) and self._current(trigger):
                await self._ask_for_help(lead)
        elif variant == Variant() and filling and filling.adds_an_item and step.page.listings != step.before.listings:
            # Some defects need several items, and one of them acted on.
            is_first = await self._reporter.claim(("several", lead.group, self._visit.lane.session))
            for _ in range(_SEVERAL * is_first):
                await self._driver.probe()
                await self._send(trigger, self._filling(trigger, variant, 1), variant)

    async def operate(self, lead: Lead, control: Control, assignment: Assignment, kind: ActionKind) -> None:
        """Uses a control outside a form. Once it is known to talk to the server, that can be made to go wrong."""
        variant = Variant()
        for each in self.variants:
            fits = each.can_trouble(assignment.effect) and not (each.doubled and kind != "click")
            if fits and await self._claim(lead, each):
                variant = each
                break
        await self._driver.use(control, "double_click" if variant.doubled else kind, fault=variant.fault)

    async def _next_variant(self, lead: Lead, trigger: Control, assignment: Assignment) -> Variant:
        """What nobody has tried on this form; after that, any."""
        fields = self._fields(trigger)
        fitting = [
            each
            for each in self.variants
            if (Filling.can_vary(fields, each.odd) if each.odd else each.can_trouble(assignment.effect))
            and not (each.doubled and trigger.is_field)
        ]
        # Every other go is valid, so that each option gets its turn.
        if (
            assignment.tries % 2
            and any(len(field.options) > assignment.tries // 2 + 1 for field in fields)
            and assignment.tries < 6
        ):
            return Variant()
        for each in fitting:
            if await self._claim(lead, each):
                return each
        if self._rng.random() < self._habits.double_click and not trigger.is_field:
            return Variant(doubled=True)
        return self._rng.choice([Variant(), Variant(), *(each for each in fitting if each.odd)])

    async def _untried_options(self, lead: Lead, trigger: Control) -> dict[tuple[str, ...], str]:
        """For each select, an option that nobody has sent: it may take another path through the app."""
        untried = {}
        for field in self._fields(trigger):
            for option in original_options(self._walker.guard.options(field), self._known_options)[:_MAX_OPTIONS]:
                if await self._reporter.claim(("option", lead.group, field.name, option, "")):
                    untried[field.identity] = option
                    break
        return untried

    async def _claim(self, lead: Lead, variant: Variant) -> bool:
        return await self._reporter.claim(("variant", lead.group, str(variant), ""))

    def _fields(self, trigger: Control) -> list[Control]:
        current = self._current(trigger) or trigger
        found = self._visit.page.fields(current.form) or [current] * current.is_field
        return [field for field in found if self._is_usable(field)]

    def _current(self, trigger: Control) -> Control | None:
        """The trigger on the page as it is now, which may have been drawn anew."""
        page = self._visit.page
        alike = [c for c in page.controls if (c.component, c.name) == (trigger.component, trigger.name)]
        return page.control(trigger.ref) or next((c for c in alike if c.in_dialog or c.row == trigger.row), None)

    def _filling(self, trigger: Control, variant: Variant, turn: int, complaint: str = "") -> Filling | None:
        fields = self._fields(trigger)
        page, guard = self._visit.page, self._walker.guard
        return (
            Filling(page, fields, guard, self._rng, variant.odd, turn, complaint, self._known_options)
            if fields
            else None
        )

    async def _set_widgets(self, trigger: Control, filling: Filling, done: set[tuple[str, ...]]) -> None:
        """Sets what the hints give, and the widgets that a library draws, which show only among the inputs."""
        page, guard = self._visit.page, self._walker.guard
        controls = {field.ref: field for field in self._fields(trigger)}
        form = next((each.form for each in page.inputs if each.ref in controls), trigger.form)
        entries: list[Entry] = []
        for field in (each for each in page.inputs if each.form == form and each.shown and not each.read_only):
            is_drawn = field.widget in ("combobox", "picker") or not page.control(field.ref)
            if field.given is None and not (is_drawn and filling.stores):
                continue
            if control := controls.get(field.ref):
                group = [each for each in controls.values() if each.role == "radio" and each.field == control.field]
                done.update(each.identity for each in (control, *group))
            first = () if filling.spares(field.multiple, field.required) else self._first_value(field)
            value = field.given if field.given is not None else field.value or first
            if value != field.value and not guard.why_not_fill(page, field):
                entries.append((field, value))
        await self._fill(entries)

    def _first_value(self, field: Input) -> tuple[str, ...]:
        if field.options:
            allowed = [option for option in field.options if self._visit.may_choose(option)]
            return tuple(original_options(allowed, self._known_options)[:1])
        ticked = ("on",) * field.required
        by_widget = {"combobox": ANY_CHOICE, "picker": (ANY_DAY,), "editor": (_EDITOR_TEXT,), "tick": ticked}
        return by_widget.get(field.widget, ())

    async def _fill_at_once(self, trigger: Control, filling: Filling, done: set[tuple[str, ...]]) -> bool:
        """Sets all the fields in view in one step. False if there were not several left."""
        inputs = {each.ref: each for each in self._visit.page.inputs}
        fields = [field for field in self._fields(trigger) if field.identity not in done]
        if len(fields) < 2:
            return False
        entries: list[Entry] = []
        for field in fields:
            widget = inputs.get(field.ref)
            if widget and widget.widget != "radio":
                done.add(field.identity)
                if widget.widget not in ("combobox", "picker") and (entry := filling.entry(field)):
                    typed = (entry[1],) if entry[1] else ()
                    entries.append((widget, {"check": ("on",), "uncheck": ()}.get(entry[0], typed)))
        await self._fill(entries)
        return bool(entries)

    async def _fill(self, entries: list[Entry]) -> None:
        if entries:
            await self._driver.do((await self._visit.fill(entries)).model_copy(update={"ours": ""}))

    async def _send(self, trigger: Control, filling: Filling | None, variant: Variant) -> None:
        done: set[tuple[str, ...]] = set()
        if filling and not trigger.is_field:
            await self._set_widgets(trigger, filling, done)
        # Looked up afresh each time: one answer may bring the next field into view.
        while filling and filling.stores and not trigger.is_field and await self._fill_at_once(trigger, filling, done):
            pass
        for _ in range(_MAX_FIELDS):
            field = next((f for f in self._fields(trigger) if f.identity not in done), None)
            if not (filling and field):
                break
            done.add(field.identity)
            if entry := filling.entry(field):
                await self._driver.use(field, *entry)
        current = self._current(trigger)
        if current and current.is_field:
            await self._driver.use(current, "press", "Enter", variant.fault)
        elif current:
            await self._driver.use(current, "double_click" if variant.doubled else "click", fault=variant.fault)
