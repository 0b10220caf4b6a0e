"""Takes steps safely, for explorers and replays alike: it logs in, asks the guard and acts."""

import time

from swarm.browser.health import NotLoaded, suggests_outage, was_healthy, why_blank, why_not_loaded
from swarm.browser.login import consent_button, is_login_page, log_in
from swarm.browser.visit import Visit, VisitOver
from swarm.explore.judging import Judge
from swarm.explore.trail import Trail
from swarm.gate.scope import DELETES
from swarm.records.actions import Action, goto
from swarm.records.base import CouldNotAudit
from swarm.records.events import Noted, Outbox, Wrote
from swarm.records.steps import Control, Reply, Step
from swarm.records.text import MARK
from swarm.records.urls import route_of, short_url
from swarm.safety.guard import LOGOUT, Guard, Verdict, confirmations, reads_destructive

_FIND_SECONDS = 1.0
_MAX_RENEWALS = 3
_PROBE_GAP_SECONDS = 3.0
_START_PATIENCE_TURNS = 12


class Walker:
    def __init__(self, visit: Visit, emit: Outbox) -> None:
        self.visit, self._emit = visit, emit
        self._run = visit.lane.gate.run
        self.guard = Guard(self._run, visit.lane.gate.scope)
        self.trail, self.judge = Trail(), Judge(visit, emit)
        # A probe has logged out, or in as someone else.
        self.left_account = False
        self.home = self._run.url
        # The controls that a permitted delete brought into view, with its permission.
        self._confirming: dict[str, Verdict] = {}
        self._typed: list[str] = []
        # What has gone into the form at hand.
        self._entered: list[str] = []
        self._renewals = 0
        self._probed_at = float("-inf")

    async def sign_in(self) -> bool:
        """False when there is no form login to go through."""
        if self.left_account:
            self.left_account = False
            await self.visit.jar.empty()
        if self._run.credentials.password:
            await log_in(self.visit)
        return bool(self._run.credentials.password)

    async def enter(self) -> Step:
        """Signs in and opens the start URL. Raises CouldNotAudit when the app cannot be used."""
        landing = self.visit.page.url if await self.sign_in() else None
        step = await self._open_home()
        if landing and is_login_page(self.visit.page) and route_of(landing) != route_of(self.visit.page.url):
            # The start URL is the login page itself, so home is where the login leads.
            self.home = landing
            step = await self._open_home()
        asked = [reply.status for reply in step.replies if reply.first_party and reply.by_script]
        if is_login_page(self.visit.page) or set(asked) == {401}:
            if self._run.credentials.given:
                raise CouldNotAudit(
                    f"{self._run.url} still asks for a login, so the login did not hold. "
                    "Check `login` in swarm.yaml; a saved state, token or cookie may have expired."
                )
            text = "The app asks for a login and none is set, so only its public pages were audited."
            self._emit(Noted(kind="login_wall", text=text))
        return step

    async def _open_home(self) -> Step:
        step = await self.step(goto(self.home))
        if problem := why_not_loaded(self.visit, step):
            raise NotLoaded(problem)
        for _ in range(_START_PATIENCE_TURNS):
            if self.visit.page.controls:
                break
            # A single-page app may take a while to draw anything.
            await self.visit.wait(0.25)
        if problem := await why_blank(self.visit, step):
            raise NotLoaded(problem)
        return step

    def verdict(self, control: Control) -> Verdict:
        return self.guard.verdict(self.visit.page, control, self._confirming.get(control.ref))

    async def step(self, action: Action, control: Control | None = None) -> Step:
        """A recorded action comes without its control, which is then looked up and cleared with the guard anew."""
        visit = self.visit
        if action.target and not control:
            control = await visit.find(action.target, _FIND_SECONDS)
        verdict = self.verdict(control) if control else Verdict()
        if action.ours and verdict.reason in (None, DELETES):
            verdict = Verdict(may_delete=verdict.may_delete or action.ours == "delete")
        if action.kind == "log_out" and verdict.reason == LOGOUT:
            verdict = Verdict()
        if reason := self.why_not(action):
            return Step(action=action, page=visit.page, failure=reason)
        if action.target and (not control or verdict.reason):
            return Step(action=action, page=visit.page, failure=verdict.reason or f"{action.label} is not on the page")
        may_delete = verdict.may_delete or self._run.settings.allow_destructive
        visit.lane.may_delete, visit.lane.deletable_record = may_delete, verdict.record
        visit.lane.withholds_writes = verdict.local
        before = {shown.ref for shown in visit.page.controls if not shown.covered}
        visit.accepts_dialog = lambda question: may_delete or not reads_destructive(question)
        if action.kind == "fill":
            self._typed = [*self._typed[-50:], action.value[:200]]
        await self._change_account(action)
        step = self.judge.remember((await visit.do(action, control)).model_copy(update={"typed": tuple(self._typed)}))
        visit.lane.may_delete = visit.lane.withholds_writes = False
        asking = confirmations(step.page) if verdict.may_delete and not step.wrote else []
        self._confirming = {shown.ref: verdict for shown in asking if shown.ref not in before}
        self.trail.add(step)
        self._remember(step)
        return step

    def why_not(self, action: Action) -> str:
        credentials = self._run.credentials
        # A saved state or a given cookie is shared by every session, so it must never be logged out.
        only_by_form = credentials.password and not (credentials.storage_state or credentials.cookies)
        if action.kind == "log_out" and not only_by_form:
            return "logging out needs a login of its own"
        if action.kind == "switch_account" and not (only_by_form and credentials.other):
            return "it needs a second account under `login`"
        return ""

    async def _change_account(self, action: Action) -> None:
        self.left_account |= action.kind in ("log_out", "switch_account")
        if action.kind == "log_out":
            await self.visit.jar.keep_copy()
        elif action.kind == "restore_login":
            await self.visit.jar.restore_copy()
        elif action.kind == "switch_account":
            await self.visit.jar.empty()
            await log_in(self.visit, second=True)

    async def clear_the_way(self, step: Step) -> Step | None:
        """Renews a lost login and answers a consent wall. Returns the step that this took, if any."""
        if self._run.credentials.given and not self.left_account and self._was_sent_to_login(step):
            self._renewals += 1
            if self._renewals > _MAX_RENEWALS or not self._run.credentials.password:
                raise VisitOver(f"{short_url(step.url_before)} led back to the login page")
            self._emit(Noted(kind="login_renewed", text="A login was lost and renewed."))
            return await self.enter()
        button = consent_button(self.visit.page)
        if button and (target := await self.visit.locate(button)):
            return await self.step(Action(kind="click", target=target, label=button.describe()), button)
        return None

    async def can_trust(self, step: Step, matters: bool) -> bool:
        """False if the whole app was failing around this step. Raises CouldNotAudit if it still is."""
        if not suggests_outage(step) or not (matters or time.monotonic() - self._probed_at > _PROBE_GAP_SECONDS):
            return True
        healthy = await was_healthy(self.visit)
        self._probed_at = time.monotonic()
        return healthy

    def _was_sent_to_login(self, step: Step) -> bool:
        asked = step.action.value if step.action.kind == "goto" else step.control.href if step.control else ""
        on_purpose = step.action.kind in ("back", "reload") or (
            asked and route_of(asked) == route_of(self.visit.page.url)
        )
        stayed = step.url_before == self.visit.page.url
        return is_login_page(self.visit.page) and not stayed and (not on_purpose or asked == self.home)

    def _remember(self, step: Step) -> None:
        if step.action.kind in ("fill", "select", "upload") and not step.failure:
            self._entered.append(step.action.value)
        write = _accepted_write(step)
        if write:
            self._emit(
                Wrote(
                    session=self.visit.lane.session,
                    request=f"{write.method} {route_of(write.url)}",
                    action=step.action.describe(),
                    created=step.created,
                    from_form=bool(self._entered),
                    marks=tuple(dict.fromkeys(MARK.findall(" ".join(self._entered)))),
                )
            )
        if write or step.page.url != step.url_before:
            self._entered = []


def _accepted_write(step: Step) -> Reply | None:
    if not step.control:
        return None
    # A form that the app refuses usually comes back, as a page with status 200.
    came_back = any(control.submits and control.name == step.control.name for control in step.page.controls)
    for reply in step.replies:
        refused = came_back and reply.top_level and reply.status == 200
        if reply.wrote and not reply.complaint and 200 <= reply.status < 400 and not refused:
            return reply
    return None
