"""What a directed action may do, and what came of it. The rules are the personas', less those about guessing."""

import contextlib
from collections.abc import Iterator, Sequence

import playwright.async_api as pw

from swarm.browser.observe import resolve
from swarm.browser.plain import Instruction
from swarm.browser.plain_find import Unresolved
from swarm.browser.plain_steps import resolve_step, take_step
from swarm.browser.scripts import HELPERS
from swarm.browser.visit import Visit
from swarm.gate import scope
from swarm.records.actions import Action
from swarm.records.steps import Control, Step
from swarm.records.urls import short_url
from swarm.safety import guard
from swarm.safety.rehearsal import Rehearsal

_NEEDS_THE_FLAG = (scope.DELETES, scope.THIRD_PARTY_WRITE, guard.ACCOUNT)
_ONLY_MOVE = ("Tab", "Shift+Tab", "Escape")
_CONTROL = f"""all => all.slice(0, 1).map(match => {{
  const {{ closest, refFor, roleOf, nameOf }} = {HELPERS};
  const e = refFor(match) ? match : closest(match, "a,button,label,[role],[onclick]") ?? match;
  return {{ ref: refFor(e) ?? "", role: roleOf(e), name: nameOf(e) }};
}})"""


class Permission:
    def __init__(self, visit: Visit) -> None:
        self._visit, self._run = visit, visit.lane.gate.run
        self._guard = guard.Guard(self._run, visit.lane.gate.scope, is_directed=True)

    @property
    def focused(self) -> pw.Locator:
        return self._visit.tab.locator("css=:focus").last

    async def aim(self, instruction: Instruction, patience: float) -> tuple[Action, Control | None]:
        """Touches nothing. Raises Unresolved, also for a control that must be left alone."""
        action, control = await resolve_step(self._visit, instruction, patience)
        if not control and (action.target or action.kind == "press"):
            control = await self.control_at(resolve(self._visit.tab, action.target) if action.target else self.focused)
        # Typing an address is following a link to it.
        link = Control(ref="", role="address", field=action.value, href=action.value) if action.kind == "goto" else None
        if refusal := self.refusal(control or link, action.kind, [action.value]):
            raise Unresolved(refusal)
        return action, control

    async def take(self, action: Action, control: Control | None) -> Step:
        """The step has a failure unless it landed."""
        with self.granted(control):
            step = await take_step(self._visit, action, control)
        return step.but(failure=held_back(step) or step.failure)

    async def control_at(self, element: pw.Locator) -> Control | None:
        found = await element.evaluate_all(_CONTROL)
        return (self._visit.page.control(found[0]["ref"]) or Control(**found[0])) if found else None

    def refusal(self, control: Control | None, verb: str, values: Sequence[str]) -> str:
        """Why `control` may not be used, with the key that is pressed or the options that are selected."""
        if control is None or (verb == "press" and values and values[0] in _ONLY_MOVE):
            return ""
        chosen = values if verb.startswith("select") else ()
        reasons = [self._verdict(control).reason, *map(self._guard.why_not_choose, chosen)]
        return next((f"{control.describe()} was left alone: {_explained(why)}" for why in reasons if why), "")

    @contextlib.contextmanager
    def granted(self, control: Control | None) -> Iterator[None]:
        verdict = self._verdict(control) if control else guard.Verdict()
        with Rehearsal(self._visit, control, verdict._replace(wary=False)).under_way():
            yield

    def _verdict(self, control: Control) -> guard.Verdict:
        verdict, credentials = self._guard.verdict(self._visit.page, control), self._run.credentials
        # Whoever directs the session may log in and out, unless the login is one that others share.
        shared = credentials.storage_state or credentials.cookies
        waived = verdict.reason == guard.LOGIN_FORM or (verdict.reason == guard.LOGOUT and not shared)
        return guard.Verdict() if waived else verdict


def held_back(step: Step) -> str:
    """Why the action, though it was delivered, cannot have had its effect."""
    for reply in step.replies:
        if reply.refused and (reply.top_level or (reply.first_party and reply.by_script and reply.method != "GET")):
            return f"{reply.method} {reply.url} was not sent: {_explained(reply.refused)}"
    dismissed = next((dialog for dialog in step.dialogs if dialog.startswith("dismiss")), None)
    return f"we had to {dismissed}: {_explained(scope.DELETES)}" if dismissed else ""


def errors_in(step: Step) -> list[str]:
    errors = []
    for reply in step.replies:
        request = f"{reply.method} {short_url(reply.url) if reply.first_party else reply.url}"
        if reply.refused:
            errors.append(f"not sent: {request} ({reply.refused})")
        elif reply.status >= 400 or (reply.error and "ABORTED" not in reply.error):
            errors.append(f"network error: {request} {reply.status or reply.error}")
    # Chromium logs each failed request too.
    logged = (error.text for error in step.console if not error.text.startswith("Failed to load resource"))
    return errors + [f"console error: {text[:300]}" for text in logged]


def _explained(reason: str) -> str:
    return reason + ". Add --allow-destructive if you mean it" * (reason in _NEEDS_THE_FLAG)
