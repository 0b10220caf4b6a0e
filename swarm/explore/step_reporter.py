"""Reports an exploring session's steps, and what the checks say of them, to the collector."""

import time

from swarm.checks.own import own_rules
from swarm.checks.registry import all_checks
from swarm.explore.frontier import SharedFrontier
from swarm.explore.own_checks import judge_by
from swarm.explore.walker import Walker
from swarm.findings.order import OF_LOOKS
from swarm.records.actions import Plan
from swarm.records.appmodel import Taught
from swarm.records.events import Deferred, Event, Noted, Outbox, Refuted, Sighted, StepTaken
from swarm.records.findings import Violation, fingerprint
from swarm.records.run import ExploreOrder
from swarm.records.steps import Step
from swarm.records.text import MARK
from swarm.records.urls import host_of, is_document, route_of

_CHECKING_SHARE = 0.2
_CHECKING_GRACE_SECONDS = 5.0
# What these find may be there only because of what was just stored.
_FOLLOWS_DATA = ("no_5xx", "no_console_errors", "no_leaked_internals", "no_horizontal_overflow", "no_broken_links")


class StepReporter:
    def __init__(self, order: ExploreOrder, frontier: SharedFrontier, emit: Outbox, checks_looks: bool = True) -> None:
        self._checks_looks, self.round = checks_looks, order.round
        self._order, self._frontier, self._emit = order, frontier, emit
        self._said: set[tuple[str, ...]] = set()
        self.steps = 0
        # What a model would like to have kept, and by URL, what it need not report again.
        self.proposals: list[Taught] = []
        self.found: dict[str, list[str]] = {}
        self._began, self._checking_seconds = time.monotonic(), 0.0

    def defer(self, what: str, url: str, reason: str) -> None:
        self._once(("deferred", what, reason), Deferred(what=what, where=route_of(url), reason=reason))

    async def record(self, walker: Walker, step: Step) -> None:
        self.steps += 1
        page, order = step.page, self._order
        route = route_of(page.url) if page.is_html and 200 <= page.status < 400 else ""
        whole_page = self._checks_looks and await self._is_new_view(walker, step)
        checks = [check for check in all_checks().values() if whole_page or not check.whole_page]
        levels = walker.visit.lane.gate.run.settings.checks
        checks = [check for check in checks if levels.get(check.invariant) != "off"]
        began = time.monotonic()
        violations = await walker.judge.verdicts(step, checks)
        self._checking_seconds += (time.monotonic() - began) * whole_page
        self._emit(
            StepTaken(
                session=order.session,
                persona=order.persona.name,
                round=self.round,
                action=step.action.describe(),
                url=page.url,
                route=route,
                checked=walker.visit.conditions.device.size_class if whole_page else "",
                failure=step.failure,
                dialogs=step.dialogs,
            )
        )
        self._note_limits(step, route)
        for check in checks:
            for untrue in (fingerprint(check.invariant, cause) for cause in check.refutes(step)):
                self._once(("refuted", untrue), Refuted(fingerprint=untrue))
        url = page.url if is_document(page.url) else step.url_before
        fresh: dict[str, tuple[str, Violation]] = {}
        for invariant, violation in violations:
            cause = fingerprint(invariant, violation.cause)
            if (cause, url) not in self._said:
                fresh.setdefault(cause, (invariant, violation))
        if not await walker.can_trust(step, matters=bool(fresh)):
            return
        for invariant, violation in fresh.values():
            after_write = step.wrote and step.control is not None and invariant in _FOLLOWS_DATA
            plans = walker.trail.plans(violation.needs_action or after_write, violation.span)
            await self._sight(walker, invariant, violation, url, plans, after_write)
        is_ready = route and step.settled and not (page.spinners or page.withheld or walker.left_account)
        if is_ready and walker.visit.lane.gate.run.rule_files:
            await self._apply_own_checks(walker)

    async def _apply_own_checks(self, walker: Walker) -> None:
        visit, path = walker.visit, walker.trail.making(walker.trail.path, [])
        for rule in own_rules(visit.lane.gate.run.rule_files).values():
            seen = ("broken", rule.name, route_of(visit.page.url))
            if not (rule.reads and path) or seen in self._said:
                continue
            checked, violation = await judge_by(rule, visit, len(path))
            if violation:
                self._said.add(seen)
                plans = tuple(dict.fromkeys((path, walker.trail.after_writes())))
                await self._sight(walker, "rule_holds", violation, visit.page.url, plans)
            if checked:
                self._once(("rule", rule.name, checked.outcome), checked)
            if checked and checked.reason:
                self._note(Noted(kind="check_failed", text=f"The check {rule.name} failed: {checked.reason}."))

    async def relay(self, walker: Walker, violation: Violation, plan: Plan) -> bool:
        """Reports a model's opinion of the page at hand. False if it has been given before."""
        url = walker.visit.page.url
        is_new = (fingerprint("semantic", violation.cause), url) not in self._said
        if is_new:
            await self._sight(walker, "semantic", violation, url, (plan,))
        return is_new

    async def _sight(
        self,
        walker: Walker,
        invariant: str,
        violation: Violation,
        url: str,
        plans: tuple[Plan, ...],
        after_write: bool = False,
    ) -> None:
        order, cause, dom_hash = self._order, fingerprint(invariant, violation.cause), walker.visit.page.state
        self._said.add((cause, url))
        if invariant not in OF_LOOKS and not violation.opinion:
            self.found.setdefault(url, []).append(violation.summary)
        first = await self.claim(("screenshot", cause, ""))
        image = await walker.visit.screenshot(violation.element) if first else None
        sighting = Sighted(
            session=order.session,
            persona=order.persona.name,
            round=self.round,
            invariant=invariant,
            fingerprint=cause,
            violation=violation,
            url=url,
            dom_hash=dom_hash,
            conditions=walker.visit.conditions,
            plans=plans,
            after_write=after_write,
            screenshot=f"screenshots/{cause}.jpg" if image else None,
        )
        self._emit(sighting, {sighting.screenshot: image} if sighting.screenshot and image else None)

    async def _is_new_view(self, walker: Walker, step: Step) -> bool:
        due = any(o.whole_page and walker.judge.can_check(step, o) for o in all_checks().values())
        if not due or step.action.kind in ("fill", "fill_form") or walker.left_account:
            return False
        # On heavy pages these checks would leave no time to get deep. Another visit can make up for this one.
        if self._checking_seconds > _CHECKING_GRACE_SECONDS + _CHECKING_SHARE * (time.monotonic() - self._began):
            return False
        size_class = walker.visit.conditions.device.size_class
        # A record of ours may be gone by the time of the replay, so it does not stand for the app's own.
        whose = "ours" if MARK.search(step.page.title + step.page.subject) else "theirs"
        turned = "turned" * (step.action.kind == "rotate")
        return await self.claim(("check", route_of(step.page.url), size_class + turned, whose, step.page.state))

    async def claim(self, work: tuple[str, ...]) -> bool:
        asked_before = work in self._said
        self._said.add(work)
        return not asked_before and await self._frontier.claim(work, self._order.session)

    def _note_limits(self, step: Step, route: str) -> None:
        if step.page.cut:
            self._note(Noted(kind="page_cut", text=f"{route} has too many controls; a sample was used."))
        if step.page.unstyled:
            self._note(
                Noted(
                    kind="check_failed",
                    text=f"A stylesheet of {route} did not load, so its layout was not checked.",
                )
            )
        for frame in step.page.frames_left_out:
            self._note(
                Noted(
                    kind="frame_left_out",
                    text=f"A frame from {host_of(frame) or frame[:40]} was not explored.",
                )
            )
        if step.downloaded:
            self._note(
                Noted(kind="download", text=f"{step.action.describe()} starts a download, which was not opened.")
            )
        for dialog in step.dialogs:
            if dialog.startswith("dismiss"):
                self.defer(step.action.label, step.url_before, f"it asked first: {dialog.removeprefix('dismiss ')}")

    def _note(self, note: Noted) -> None:
        self._once((note.kind, note.text), note)

    def _once(self, key: tuple[str, ...], event: Event) -> None:
        if key not in self._said:
            self._said.add(key)
            self._emit(event)
