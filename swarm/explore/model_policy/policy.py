"""A model takes steps: it reflects, plans and picks actions. Scope and safety are enforced here and below."""

import asyncio
import contextlib
import random
import re
import time
from collections.abc import Coroutine, Sequence
from typing import Any, TypeVar

from swarm.checks import opinion
from swarm.explore.forms import Filling
from swarm.explore.model_policy import prompts
from swarm.explore.model_policy.replies import Complaint, Decision, MentalModel, Move
from swarm.explore.model_policy.snapshot import Snapshot, snapshot
from swarm.explore.persona_driver import PersonaDriver
from swarm.explore.step_reporter import StepReporter
from swarm.explore.walker import Walker
from swarm.llm.asker import Asker, NoAnswer
from swarm.records.actions import Action, ActionKind, goto
from swarm.records.findings import LEAST_CONFIDENCE, Opinion, Severity, Violation
from swarm.records.steps import Control, Page
from swarm.records.urls import short_url

_KINDS: dict[str, ActionKind] = {"type": "fill", "select": "select", "tick": "check", "untick": "uncheck"}
_SENSITIVE = re.compile(r"\b(password|cc|card ?number|credit|cvc|cvv|iban|ssn|tel|phone)\b")
_MAIL_DOMAIN = re.compile(r"(?<=\w@)[\w-]+(\.[\w-]+)+")
_Answer = TypeVar("_Answer")


class ModelPolicy:
    def __init__(
        self,
        asker: Asker,
        errand: prompts.Errand,
        walker: Walker,
        driver: PersonaDriver,
        reporter: StepReporter,
        seconds: float,
    ) -> None:
        """After `seconds`, the model is waited for no longer."""
        self._gives_up_at = time.monotonic() + seconds
        self._asker, self._errand, self._walker, self._driver, self._reporter = asker, errand, walker, driver, reporter
        self._visit = walker.visit
        # An opinion holds only after the very steps that led to it.
        self._way_here, self._first_step = walker.trail.making(walker.trail.path, []), len(driver.taken)
        self._before: Page | None = None
        self._part = 0
        self._seen = Snapshot("", {})
        self._page_text = ""

    async def form_mental_model(self) -> None:
        """It can do without one."""
        messages = prompts.for_mental_model(self._errand, (await self._look()).text)
        with contextlib.suppress(NoAnswer):
            asking = self._asker.ask("persona", messages, MentalModel, max_tokens=400)
            self._errand.mental_model = await self._patiently(asking)

    async def pursue(self, steps: int) -> None:
        """Until the model stops or fails; the explorer goes on from there."""
        with contextlib.suppress(NoAnswer):
            for left in range(steps, -1, -1):
                decision = await self.decide(left)
                if decision.stop or not left:
                    return
                await self.act(decision)

    async def decide(self, steps_left: int, unchecked: Sequence[str] = (), image: bytes | None = None) -> Decision:
        """Raises NoAnswer. The findings in the answer are reported as opinions."""
        messages = prompts.for_step(self._errand, (await self._look()).text, steps_left, unchecked)
        if not image and await self._patiently(self._asker.sees("persona")):
            image = await self._visit.screenshot()
        asking = self._asker.ask("persona", messages, Decision, lambda it: self._objection(it, steps_left), image)
        decision = await self._patiently(asking)
        if self._errand.history and decision.worked:
            self._errand.history[-1] += f" (worked: {decision.worked}) {decision.note}"
        for complaint in decision.findings:
            await self._report(complaint)
        return decision

    async def act(self, decision: Decision) -> str:
        """Returns why an action was refused, if one was."""
        self._before, first, refusal = self._visit.page, len(self._driver.taken), ""
        self._walker.trail.begin_move()
        self._part = self._part + 1 if decision.actions[0].do == "more" else 0
        for move in decision.actions:
            refusal = await self._move(move)
            moved_on = self._visit.page.url != self._before.url or any(s.failure for s in self._driver.taken[first:])
            if refusal or moved_on or move.do not in _KINDS:
                break
        self.remember(first, refusal)
        return refusal

    def remember(self, first_step: int, refusal: str = "") -> None:
        """Adds a line to the model's history, for the steps since `first_step`."""
        said = []
        for step in self._driver.taken[first_step:]:
            hidden = step.control and step.control.type == "password"
            said.append((step.action.model_copy(update={"value": "…"}) if hidden else step.action).describe())
            said += [f"it failed: {step.failure}"] * bool(step.failure) + list(step.dialogs)
            said += ["a download began"] * step.downloaded
            said += [f"now on {short_url(step.page.url)}"] * (step.url_before not in ("", step.page.url))
        said += [f"the test refused an action: {refusal}"] * bool(refusal)
        self._errand.history.append("; ".join(said) or "Read on")

    def cites(self, quote: str) -> bool:
        """Whether these words are on the page that the model was shown."""
        return opinion.is_in(quote, self._page_text) or opinion.is_in(quote, self._names())

    async def _look(self) -> Snapshot:
        self._page_text = await self._visit.measure(opinion.PAGE_TEXT)
        self._seen = snapshot(self._visit.page, self._before, lambda c: bool(self._why_not(c)), self._part)
        return self._seen

    def _names(self) -> str:
        page = self._visit.page
        return "\n".join([page.title, *(text for c in page.controls for text in (c.name, c.value, c.placeholder))])

    def _objection(self, decision: Decision, steps_left: int) -> str | None:
        if decision.stop == "goal-reached" and not self._errand.history:
            return "no goal is reached before the first step"
        if decision.stop == "goal-reached" and not self.cites(decision.proof):
            return '"proof" must be exact words from this page'
        if decision.stop or not steps_left:
            return None
        for move in (move for move in decision.actions if move.needs_control):
            if not (control := self._seen.controls.get(move.on or 0)):
                return f"the page lists no control {move.on}"
            if not _fits(move, control):
                return f"control {move.on}, a {control.role}, does not take that {move.do}"
        return None if decision.actions else 'it has neither "actions" nor "stop"'

    def _why_not(self, control: Control) -> str:
        return self._walker.verdict(control).reason or ""

    async def _move(self, move: Move) -> str:
        if not move.needs_control:
            if action := self._plain_action(move):
                await self._driver.do(action)
            return ""
        page, shown = self._visit.page, self._seen.controls[move.on or 0]
        # An earlier action of this step may have had the form drawn anew.
        twins = [c for c in page.controls if (c.identity, c.row) == (shown.identity, shown.row)]
        control = page.control(shown.ref) or (twins[0] if len(twins) == 1 else shown)
        option = _option(move, control)
        # Enter presses the form's first button.
        buttons = [c for c in page.controls if move.do == "enter" and c.submits and c.form == control.form][:1]
        reasons = [*map(self._why_not, [control, *buttons]), option and self._walker.guard.why_not_choose(option)]
        if reason := next(filter(None, reasons), ""):
            self._reporter.defer(control.describe(), page.url, reason)
            return reason
        if control.role == "file" or (move.do == "type" and _SENSITIVE.search(control.purpose)):
            if entry := Filling(page, [control], self._walker.guard, random.Random(0), None).entry(control):
                await self._driver.use(control, *entry)
        elif move.do == "enter":
            await self._driver.use(control, "press", "Enter")
        else:
            # So that the app writes to nobody real.
            text = _MAIL_DOMAIN.sub("example.test", move.text) if move.do == "type" else option
            await self._driver.use(control, _KINDS.get(move.do, "click"), text)
        return ""

    def _plain_action(self, move: Move) -> Action | None:
        loaded = self._walker.judge.latest.loaded
        if move.do == "reload" and loaded and loaded.method != "GET":
            # A reload would send the form again.
            return goto(self._visit.page.url)
        return {"home": goto(self._walker.home), "back": Action(kind="back"), "reload": Action(kind="reload")}.get(
            move.do
        )

    async def _report(self, complaint: Complaint) -> None:
        page = self._visit.page
        if complaint.confidence < LEAST_CONFIDENCE or not self.cites(complaint.quote):
            return
        view = Opinion(**dict(complaint), assertion=complaint.assertion, page=self._seen.text)
        in_a_field = view.assertion and view.assertion.shows and opinion.is_in(view.assertion.text, self._names())
        if in_a_field or not opinion.is_borne_out(view, self._page_text):
            view = view.model_copy(update={"assertion": None})
        violation = Violation(
            cause=opinion.cause(page.url, view.quote),
            severity=Severity.named(complaint.severity),
            summary=complaint.title,
            observed=complaint.observed,
            expected=complaint.expected,
            opinion=view,
        )
        landed = (step.action for step in self._driver.taken[self._first_step :] if not step.failure)
        if await self._reporter.relay(self._walker, violation, (*self._way_here, *landed)):
            self._errand.told.append(complaint.title)

    async def _patiently(self, asking: Coroutine[Any, Any, _Answer]) -> _Answer:
        """A slow model is no hung page, and does not keep a session past its end."""
        task = asyncio.create_task(asking)
        try:
            while time.monotonic() < self._gives_up_at:
                if (await asyncio.wait({task}, timeout=0.2))[0]:
                    return task.result()
                self._visit.still_alive()
            raise NoAnswer("its share of the session's time was used up", is_final=True)
        finally:
            task.cancel()
            await asyncio.wait({task})


def _option(move: Move, control: Control) -> str:
    wanted = move.text.strip().lower().removesuffix("…")
    options = sorted(control.options, key=len) if move.do == "select" and wanted else []
    return next((option for option in options if option.lower().startswith(wanted)), "")


def _fits(move: Move, control: Control) -> bool:
    match move.do:
        case "type" | "enter":
            return control.is_field and control.role not in ("select", "checkbox", "radio")
        case "select":
            return bool(_option(move, control))
        case "tick" | "untick":
            return control.role in ("checkbox", "radio")
    return control.role != "select"
