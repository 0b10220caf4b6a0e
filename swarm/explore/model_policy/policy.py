"""A model takes steps: it reflects, plans and picks actions. Scope and safety are enforced here and below."""

import asyncio
import contextlib
import time
from collections.abc import Coroutine, Sequence
from typing import Any, TypeVar

from swarm.browser.plain import Target
from swarm.browser.plain_find import Found, Unresolved, find_one
from swarm.browser.plain_steps import take_step
from swarm.browser.plain_widgets import widget_for
from swarm.checks import opinion
from swarm.explore.gestures import gestures_on
from swarm.explore.model_policy import prompts, restraint, wording
from swarm.explore.model_policy.replies import Complaint, Decision, MentalModel, Move, Rules
from swarm.explore.model_policy.snapshot import Sight, Snapshot, as_on_page, drawn_field, sight_of, snapshot
from swarm.explore.persona_driver import PersonaDriver
from swarm.explore.step_reporter import StepReporter
from swarm.explore.walker import Walker, plain_text
from swarm.llm.asker import Asker, NoAnswer
from swarm.records.actions import Action, ActionKind, Locator, goto
from swarm.records.appmodel import Taught
from swarm.records.findings import LEAST_CONFIDENCE, Opinion, PageWords, Severity, Violation
from swarm.records.steps import Control
from swarm.records.text import MARK, one_line
from swarm.records.urls import route_of, short_url
from swarm.safety.permission import held_back

_SETS_A_FIELD: dict[str, ActionKind] = {"type": "fill", "select": "select", "tick": "check", "untick": "uncheck"}
_BY_POINTER: dict[str, ActionKind] = {
    "click": "click",
    "double_click": "double_click",
    "hover": "hover",
    "drag": "drag",
}
_STEPS_TO_GIVE_UP = 3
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
        self._sight = Sight(walker.visit.page, [])
        self._before: Sight | None = None
        # What landed, in the wording of journeys.
        self._sentences: list[str] = []
        # What the guard last kept the model from, and after how many of its steps.
        self._barred = ("", 0)
        self._part = 0
        self._seen = Snapshot("", {})
        self._page_text = ""

    @property
    def barred(self) -> str:
        """Unless the model has since gone on to other things."""
        what, when = self._barred
        return what if len(self._errand.history) - when <= _STEPS_TO_GIVE_UP else ""

    async def start_at(self, url: str) -> None:
        if self._walker.trail.path != (goto(url),):
            await self._driver.do(goto(url))
        trail = self._walker.trail
        self._way_here, self._first_step = trail.making(trail.path, []), len(self._driver.taken)
        self._sentences = [wording.sentence_for(goto(url), None, self._visit.page)]

    async def form_mental_model(self) -> None:
        """It can do without one."""
        messages = prompts.for_mental_model(self._errand, (await self._look()).text)
        with contextlib.suppress(NoAnswer):
            asking = self._asker.ask("persona", messages, MentalModel, max_tokens=400)
            self._errand.mental_model = await self._patiently(asking)

    async def teach(self, steps: int) -> None:
        """After `start_at`, until the model stops or fails. What it got done, and its rules, are proposed."""
        at_first = await self._visit.reader.measure(opinion.PAGE_TEXT)
        with contextlib.suppress(NoAnswer):
            for left in range(steps, -1, -1):
                decision = await self.decide(left)
                if decision.stop or not left:
                    break
                await self.act(decision)
            # A way that only reads is one that the explorer finds by itself.
            is_worth_keeping = any(step.wrote or step.action.typed for step in self._driver.taken[self._first_step :])
            proof = self._quoted(decision.proof)
            if decision.stop == "goal-reached" and is_worth_keeping and not opinion.is_in(proof, at_first):
                model, start = self._errand.mental_model, route_of(self._way_here[0].value)
                name = model.intent if model else f"The flow from {start} can be finished"
                self._propose(name, [*self._sentences, wording.claim_for(decision.proof)], is_rule=False)
            await self._ask_for_rules()

    async def _ask_for_rules(self) -> None:
        """Once a run for each route, and only of a page that a rule can begin on."""
        path, page = self._walker.trail.path, self._visit.page
        can_begin = len(path) == 1 and page.status == 200 and not MARK.search(page.url + page.title)
        if can_begin and await self._reporter.claim(("rules", route_of(page.url), "")):
            self._before, self._part = None, 0
            messages = prompts.for_rules(self._errand, (await self._look()).text)
            for rule in (await self._patiently(self._asker.ask("persona", messages, Rules))).rules:
                self._propose(rule.name, [wording.sentence_for(path[0], None, page), *rule.steps], is_rule=True)

    def _propose(self, name: str, sentences: Sequence[str], is_rule: bool) -> None:
        name = one_line(MARK.sub("a record", name), 120)
        self._reporter.proposals.append(Taught(name=name, steps=tuple(filter(None, sentences)), is_rule=is_rule))

    async def decide(self, steps_left: int, unchecked: Sequence[str] = (), image: bytes | None = None) -> Decision:
        """Raises NoAnswer. The findings in the answer are reported as opinions."""
        found = self._reporter.found.get(self._visit.page.url, ())
        messages = prompts.for_step(self._errand, (await self._look()).text, steps_left, unchecked, found)
        if not image and await self._patiently(self._asker.sees("persona")):
            image = await self._visit.screenshot()
        asking = self._asker.ask("persona", messages, Decision, lambda it: self._objection(it, steps_left), image)
        decision = await self._patiently(asking)
        if self._errand.history and decision.worked:
            self._errand.history[-1] += f" (worked: {decision.worked}) {decision.note}"
        if decision.stop == "barred" and not self.barred:
            self._bar(f"its task needs a control that is off limits on {short_url(self._visit.page.url)}")
        for complaint in decision.findings:
            await self._report(complaint)
        return decision

    async def act(self, decision: Decision) -> str:
        """Returns why an action was not carried out, if one was not."""
        self._before, first, refusal = self._sight, len(self._driver.taken), ""
        self._walker.trail.begin_move()
        self._part = self._part + 1 if decision.actions[0].do == "more" else 0
        for move in decision.actions:
            refusal = await self._move(move)
            moved_on = self._visit.page.url != self._before.page.url or any(
                s.failure for s in self._driver.taken[first:]
            )
            if refusal or moved_on or move.do not in _SETS_A_FIELD:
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
        said += [f"an action was not carried out: {refusal}"] * bool(refusal)
        self._errand.history.append("; ".join(said) or "Read on")

    def cites(self, quote: str) -> bool:
        """Whether these words are on the page that the model was shown."""
        return opinion.is_in(self._quoted(quote), f"{self._page_text}\n{self._names()}")

    def _quoted(self, words: str) -> str:
        return as_on_page(words, self._page_text)

    async def _look(self) -> Snapshot:
        self._page_text = await self._visit.reader.measure(opinion.PAGE_TEXT)
        self._sight = await sight_of(self._visit)
        self._seen = snapshot(self._sight, self._before, lambda c: bool(self._walker.verdict(c).reason), self._part)
        return self._seen

    def _names(self) -> str:
        page = self._visit.page
        return "\n".join([page.title, *(text for c in page.controls for text in (c.name, c.placeholder))])

    def _objection(self, decision: Decision, steps_left: int) -> str | None:
        if decision.stop == "goal-reached" and not self._errand.history:
            return "no goal is reached before the first step"
        if decision.stop == "goal-reached" and not self.cites(decision.proof):
            return '"proof" must be exact words from this page'
        if decision.stop == "barred" and not (self.barred or "OFF-LIMITS" in self._seen.text):
            return "the test has barred nothing here"
        if decision.stop or not steps_left:
            return None
        for move in (move for move in decision.actions if move.needs_control):
            if move.do == "drag" and not self.cites(move.text):
                return 'a drag needs exact words of this page as "text"'
            if isinstance(move.on, str) and move.do in _BY_POINTER and self.cites(move.on):
                continue
            if not (control := isinstance(move.on, int) and self._seen.controls.get(move.on)):
                return f"the page lists no control {move.on}"
            if not _fits(move, control):
                return f"control {move.on}, a {control.role}, does not take that {move.do}"
        return None if decision.actions else 'it has neither "actions" nor "stop"'

    async def _move(self, move: Move) -> str:
        page = self._visit.page
        try:
            action, control = await self._aim(move) if move.needs_control else (self._plain_action(move), None)
        except Unresolved as why:
            return str(why)
        if not action:
            return ""
        if control and (reason := restraint.why_not(self._walker, control, action.kind, action.value)):
            self._reporter.defer(control.describe(), page.url, reason)
            self._bar(f"{control.describe()} was left alone: {reason}")
            return reason
        action = restraint.made_safe(self._walker, control, action) if control else action
        if await widget_for(self._visit, action):
            if failure := (step := await take_step(self._visit, action, control, self._driver.do)).failure:
                return failure
        elif control and not action.target:
            step = await self._driver.use(control, action.kind, action.value)
        else:
            step = await self._driver.do(action, control)
        # The walker gives a step that it took back no place to have come from.
        if held := held_back(step) or (step.failure if step.action.target and not step.url_before else ""):
            self._bar(f"{step.action.label} was held back: {held}")
        elif not step.failure:
            self._sentences.append(wording.sentence_for(action, control, page))
        return ""

    def _bar(self, what: str) -> None:
        self._barred = (what, len(self._errand.history))

    async def _aim(self, move: Move) -> tuple[Action, Control]:
        """Raises Unresolved."""
        kind, page = (_SETS_A_FIELD | _BY_POINTER).get(move.do, "press"), self._visit.page
        target: Locator | None = None
        if isinstance(move.on, str):
            found = await self._words(move.on)
            target, control = found.locator, found.control or plain_text(move.on)
        else:
            shown = self._seen.controls[move.on or 0]
            # An earlier action of this step may have had the form drawn anew.
            twins = [c for c in page.controls if (c.identity, c.row) == (shown.identity, shown.row)]
            control = page.control(shown.ref) or (twins[0] if len(twins) == 1 else shown)
            if kind in ("fill", "select") and (drawn := drawn_field(page, control)):
                target = Locator.of_css(drawn.css)
            elif kind == "select" and control.role == "combobox":
                target = await self._visit.locate(control)
        action = Action(kind=kind, target=target, label=control.describe(), value=_value(move, control))
        if kind != "drag":
            return action, control
        ends = {"target": target or await self._visit.locate(control), "onto": (await self._words(move.text)).locator}
        return action.model_copy(update=ends), control

    async def _words(self, words: str) -> Found:
        return await find_one(self._visit, Target(name=words, noun="text", nth=0))

    def _plain_action(self, move: Move) -> Action | None:
        loaded, page = self._walker.judge.latest.loaded, self._visit.page
        if move.do == "reload" and loaded and loaded.method != "GET":
            # A reload would send the form again.
            return goto(page.url)
        whole_page = Action(kind="scroll", target=Locator(by="css", value="html"), label="the page", value="1")
        return {
            "home": goto(self._walker.home),
            "back": Action(kind="back"),
            "reload": Action(kind="reload"),
            "press": Action(kind="press", value=move.text),
            "scroll": [whole_page, *gestures_on(page, has_a_mouse=False).values()][-1],
        }.get(move.do)

    async def _report(self, complaint: Complaint) -> None:
        page = self._visit.page
        if complaint.confidence < LEAST_CONFIDENCE or not self.cites(complaint.quote):
            return
        quoted = ("quote", "should_show", "should_not_show")
        complaint = complaint.but(**{name: self._quoted(getattr(complaint, name)) for name in quoted})
        failed = any(reply.first_party and reply.status >= 500 for reply in self._walker.judge.latest.replies)
        is_news = not (self._before and opinion.is_in(complaint.quote, "\n".join(self._before.page.lines)))
        facts = {"page": self._seen.text, "follows_error": page.status >= 400 or (failed and is_news)}
        view = Opinion.model_validate(dict(complaint) | facts | {"assertion": complaint.assertion})
        if not (view.assertion and self._can_be_met(view.assertion) and opinion.is_borne_out(view, self._page_text)):
            view = view.but(assertion=None)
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

    def _can_be_met(self, expected: PageWords) -> bool:
        """A page's text never holds a control's hidden name, and holds a list's options whichever is chosen."""
        chosen = "\n".join(control.value for control in self._visit.page.controls if control.options)
        return not opinion.is_in(expected.text, self._names() if expected.shows else chosen)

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


def _value(move: Move, control: Control) -> str:
    """What is typed, pressed or chosen."""
    if move.do != "select":
        return {"enter": "Enter", "type": move.text, "press": move.text}.get(move.do, "")
    if control.role == "combobox" and not control.options:
        return move.text
    wanted = move.text.strip().lower().removesuffix("…")
    options = sorted(control.options, key=len) if wanted else []
    return next((option for option in options if option.lower().startswith(wanted)), "")


def _fits(move: Move, control: Control) -> bool:
    match move.do:
        case "type" | "enter":
            return control.is_field and control.role not in ("select", "checkbox", "radio")
        case "select":
            return bool(_value(move, control))
        case "tick" | "untick":
            return control.role in ("checkbox", "radio")
        case "press" if move.text not in restraint.KEYS:
            return False
    return control.role != "select"
