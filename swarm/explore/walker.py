"""Takes steps safely, for explorers and replays alike: it logs in, asks the guard and acts."""

import time

from swarm.browser.accounts import log_in_as
from swarm.browser.health import NotLoaded, suggests_outage, was_healthy, why_blank, why_not_loaded
from swarm.browser.login import log_in
from swarm.browser.login_pages import consent_button, continue_button, is_login_page, routes_to_login
from swarm.browser.visit import Visit, VisitOver
from swarm.explore.judging import Judge
from swarm.explore.signing_in import SigningIn
from swarm.explore.trail import Trail
from swarm.gate.scope import EXCLUDED
from swarm.records.actions import Action, goto
from swarm.records.base import CouldNotAudit
from swarm.records.events import Deferred, Noted, Outbox
from swarm.records.steps import Control, Page, Step
from swarm.records.text import MARK, counted, one_line
from swarm.records.urls import area_of, is_document, record_path, route_of, short_url
from swarm.safety import entry
from swarm.safety.changes import Changes
from swarm.safety.experience import vanished_rows
from swarm.safety.guard import LOGOUT, Guard, Verdict, as_directed, confirmations, leads_away
from swarm.safety.rehearsal import Rehearsal

TOOK_A_ROW = "a row that the swarm did not make went away when it was used"
_FIND_SECONDS = 1.0
_MAX_RENEWALS = 3
_AS_A_GUEST = "The login asked for no password, so the app may have let swarm in as a guest. Give login.steps."
_PROBE_GAP_SECONDS = 3.0
_START_PATIENCE_TURNS = 12


def plain_text(words: str) -> Control:
    """Words that are no control may react all the same. They are judged as a record's own."""
    return Control(ref="", role="text", name=words, row=words)


class Walker:
    def __init__(self, visit: Visit, emit: Outbox) -> None:
        self.visit, self._emit = visit, emit
        self._run = visit.lane.gate.run
        self.guard = Guard(self._run, visit.lane.gate.scope)
        visit.may_choose = lambda option: not self.guard.why_not_choose(option)
        self.trail, self.judge = Trail(), Judge(visit, emit)
        # A probe has logged out, or in as someone else.
        self.left_account = False
        self.home = self._run.url
        # Writes do not reach the app, so what follows from one says nothing of what it does.
        self.holds_writes = False
        # While this is set, a save goes out only if it carries it.
        self.tracer = ""
        # While this is set, no write goes out whose path ends in one of these parts.
        self.spared: tuple[str, ...] = ()
        # The controls of a dialog or a confirmation, with the verdict on what brought them into view.
        self._openers: dict[str, Verdict] = {}
        self._changes = Changes(visit.lane, emit)
        self._typed: list[str] = []
        self._signing_in, self._renewals = SigningIn(visit, emit, lambda: self.is_known_at(self.home)), 0
        self._probed_at = float("-inf")

    async def sign_in(self) -> bool:
        """False when there is no form login to go through."""
        if self.left_account:
            self.left_account = False
            await self.visit.jar.empty()
        await self._signing_in.sign_in()
        return bool(self._run.credentials.password)

    async def is_known_at(self, home: str) -> bool:
        """Whether the app takes this context for signed in, as it is."""
        self.home = home
        step = await self._open_home()
        return not (entry.asks_for_login(self.visit.page, step) or entry.offer_to_log_in(self.visit.page))

    async def enter(self) -> Step:
        """Signs in and opens the start URL. Raises CouldNotAudit when the app cannot be used."""
        landing = self.visit.page.url if await self.sign_in() else None
        step = await self._open_home()
        page = self.visit.page
        if self._signing_in.is_borrowed and entry.asks_for_login(page, step):
            self._signing_in.note_lapse()
            return await self.enter()
        is_at_login = is_login_page(page) or continue_button(page)
        if landing and is_at_login and is_document(landing) and landing != page.url:
            # The start URL is the login page itself, so home is where the login leads.
            self.home = landing
            step = await self._open_home()
            if is_login_page(self.visit.page):
                # To open its login page has ended the login.
                self._signing_in.note_lapse()
                await self.sign_in()
                step = await self._open_home()
        # A single-page app may show its login form while it takes up the login that it has.
        async for _ in self.visit.looks(pause=0.25, pauses=_START_PATIENCE_TURNS * self._run.credentials.given):
            if not is_login_page(self.visit.page):
                break
        self.guard.experience.neighbours.start_at(self._run.url, self.visit.page)
        if entry.asks_for_login(self.visit.page, step):
            if self._run.credentials.given:
                raise CouldNotAudit(
                    f"{self._run.url} still asks for a login, so the login did not hold. {entry.about_lapse(self._run)}"
                )
            text = "The app asks for a login and none is set, so only its public pages were audited."
            self._emit(Noted(kind="login_wall", text=text))
        if self.visit.came_in_as_a_guest and not self._run.credentials.storage_state:
            self._doubt_entry(_AS_A_GUEST, is_sure=False)
        if lack := entry.why_no_data(step):
            self._doubt_entry(*lack)
        if entry.is_walled(self.visit.page):
            self._doubt_entry(entry.about_wall(self.visit.page), is_sure=bool(self.visit.page.frames_left_out))
        return await self._check_saved_login() or step

    async def _check_saved_login(self) -> Step | None:
        """A public start page opens with an expired login too. Returns the step back home, if it left."""
        credentials, offer = self._run.credentials, entry.offer_to_log_in(self.visit.page)
        if credentials.password or not (offer and (credentials.storage_state or credentials.cookies)):
            return None
        follows = leads_away(self.visit.page, offer) and not self.verdict(offer).reason
        leads_to_login = follows and is_login_page((await self.step(goto(offer.href))).page)
        if leads_to_login or not follows:
            self._doubt_entry(
                f'{self._run.url} offers "{offer.name}" and no way to log out, so the login did not hold. '
                + entry.about_lapse(self._run),
                # A given cookie may be no login at all, but a way past a staging server's door.
                is_sure=leads_to_login and bool(credentials.storage_state),
            )
        return await self._open_home() if follows else None

    def _doubt_entry(self, text: str, is_sure: bool) -> None:
        if is_sure:
            raise CouldNotAudit(text)
        self._emit(Noted(kind="entry_doubt", text=text))

    async def _open_home(self) -> Step:
        step = await self.step(goto(self.home))
        if problem := why_not_loaded(self.visit, step):
            raise NotLoaded(problem)
        # A single-page app may take a while to draw anything.
        async for _ in self.visit.looks(pause=0.25, pauses=_START_PATIENCE_TURNS):
            if self.visit.page.controls and not entry.is_walled(self.visit.page):
                break
        if problem := await why_blank(self.visit, step):
            raise NotLoaded(problem)
        return step

    def verdict(self, control: Control) -> Verdict:
        page = self.visit.page
        verdict = self.guard.verdict(page, control, self._openers.get(control.ref))
        # An order of ours, say, has no name that could show it.
        is_made_here = verdict.whose == "theirs" and record_path(page.url) in self.trail.records
        return verdict._replace(whose="ours") if is_made_here else verdict

    async def step(self, action: Action, control: Control | None = None) -> Step:
        """A recorded action comes without its control, which is then looked up and cleared with the guard anew."""
        visit = self.visit
        if action.target and action.label.startswith('text "') and not control:
            control = await visit.find(action.target) or plain_text(action.label[6:-1])
        if action.kind in ("hover", "scroll", "drag") and not control:
            control = Control(ref="", role="element", name=action.label)
        if action.target and not control:
            control = await visit.find(action.target, _FIND_SECONDS)
        before = visit.page
        verdict = self._verdict_on(action, control)
        if reason := self.why_not(action):
            return Step(action=action, page=before, failure=reason)
        if action.target and (not control or verdict.reason):
            return Step(action=action, page=before, failure=verdict.reason or f"{action.label} is not on the page")
        self._typed = [*self._typed[-50:], *(text[:200] for text in action.typed)]
        await self._change_account(action)
        rehearsal = Rehearsal(visit, control, verdict)
        step = await self._do(action, control, rehearsal)
        if control and visit.lane.gate.scope.off_limits(step.page.url) == EXCLUDED:
            # No request need be sent to enter a hash route, so the gate cannot keep us out.
            self.guard.experience.ban(control, EXCLUDED)
            return await self._take_back(step, EXCLUDED, goto(before.url))
        if control and rehearsal.held and not (action.ours or rehearsal.sent or step.page.url != before.url):
            # The page may have acted as if its request had worked.
            is_stale = step.page.withheld or step.page.lines != before.lines
            return await self._take_back(step, rehearsal.held, Action(kind="reload") if is_stale else None)
        self._learn(step, before, verdict, rehearsal)
        if rehearsal.relied_on_experience:
            # Whoever replays it has not had that experience.
            step = step.model_copy(update={"action": step.action.model_copy(update={"harmless": True})})
        return self._remember(step)

    def _verdict_on(self, action: Action, control: Control | None) -> Verdict:
        verdict = self.verdict(control) if control else Verdict()
        if action.kind == "log_out" and verdict.reason == LOGOUT:
            return Verdict()
        if action.harmless:
            verdict = verdict._replace(harmless=True)
        if not action.ours:
            return verdict
        return as_directed(verdict, self.visit.page, control, action.ours)._replace(
            tracer=self.tracer, spared=self.spared
        )

    async def _do(self, action: Action, control: Control | None, rehearsal: Rehearsal) -> Step:
        self._changes.begin(action, self.visit.page, control)
        with rehearsal.under_way():
            step = await self.visit.do(action, control)
        self._changes.end(step)
        for name, problem in self.visit.unset.items() if action.kind == "fill_form" else ():
            text = f'The field "{name}" on {route_of(step.url_before)} could not be set: {problem}.'
            self._emit(Noted(kind="not_worked", text=text))
        self.visit.unset = {}
        return step

    def _remember(self, step: Step) -> Step:
        step = self.judge.remember(step.model_copy(update={"typed": tuple(self._typed)}))
        self.trail.add(step)
        return step

    async def _take_back(self, step: Step, reason: str, way_back: Action | None) -> Step:
        assert step.control
        self._emit(Deferred(what=step.control.describe(), where=route_of(step.url_before), reason=reason))
        if way_back:
            self._openers = {}
            self._remember(await self._do(way_back, None, Rehearsal(self.visit, None, Verdict())))
        return Step(action=step.action, page=self.visit.page, failure=reason)

    def _learn(self, step: Step, before: Page, verdict: Verdict, rehearsal: Rehearsal) -> None:
        page, control, experience = step.page, step.control, self.guard.experience
        if control and not control.href and area_of(before.url) and not experience.neighbours.is_another_app(before):
            experience.neighbours.note_arrival(page.url)
        experience.neighbours.note(page)
        kept = self._openers if not control or control.ref in self._openers else {}
        shown = {each.ref for each in before.controls if not each.covered}
        asking = [each.ref for each in ([] if step.wrote else confirmations(page))]
        self._openers = {ref: kept.get(ref, verdict) for ref in asking if ref in kept or ref not in shown}
        if self.holds_writes:
            return
        if not (control and rehearsal.sent and any(reply.wrote and 0 < reply.status < 400 for reply in step.replies)):
            return
        if verdict.whose == "ours" and (mark := MARK.search(control.row)) and page.url == before.url:
            stayed = any(mark[0] in each.row for each in page.controls if not each.in_dialog)
            if not any(reply.complaint for reply in step.replies):
                experience.learn(rehearsal.sent, record_stayed=stayed)
        self._check_rows(step, before, verdict, rehearsal)

    def _check_rows(self, step: Step, before: Page, verdict: Verdict, rehearsal: Rehearsal) -> None:
        control = step.control
        assert control
        permitted = verdict.may_delete and verdict.whose != "ours"
        # A form may be a filter, and a new record pushes another off the page.
        sends_input = step.action.ours in ("read", "save") or (verdict.harmless and verdict.whose != "theirs")
        if permitted or sends_input or not (rows := vanished_rows(before, step.page, control)):
            return
        self.guard.experience.ban(control, TOOK_A_ROW)
        self.guard.experience.learn(rehearsal.sent, record_stayed=False)
        text = (
            f"{counted(len(rows), 'row')} that swarm did not make left the list at {short_url(before.url)} after "
            f'{control.describe()} was used: "{one_line(rows[0].text, 80)}". Check whether data was lost, '
            "and if so name the control in deny_actions."
        )
        self._emit(Noted(kind="harm", text=text))

    def why_not(self, action: Action) -> str:
        credentials = self.visit.lane.gate.run.credentials
        # A saved state or a given cookie is shared by every session, so it must never be logged out.
        only_by_form = credentials.password and not (self._run.settings.login.storage_state or credentials.cookies)
        if action.kind == "log_out" and (credentials.shared_steps or not only_by_form):
            return "logging out needs a login of its own"
        if action.kind == "switch_account" and not (only_by_form and credentials.other):
            return "it needs a second account under `login`"
        return ""

    async def _change_account(self, action: Action) -> None:
        self.left_account |= action.kind in ("log_out", "switch_account", "log_in")
        if action.kind == "log_out":
            self.visit.lane.gate.logins.pop(self.visit.lane.session, None)
            await self.visit.jar.keep_copy()
        elif action.kind == "restore_login":
            await self.visit.jar.restore_copy()
        elif action.kind == "log_in":
            await log_in_as(self.visit, int(action.value))
        elif action.kind == "switch_account":
            await self.visit.jar.empty()
            # A new hash alone loads nothing, and the app would go on without the cookies that it had set.
            await self.visit.tab.goto("about:blank")
            await log_in(self.visit, second=True)

    async def clear_the_way(self, step: Step) -> Step | None:
        """Renews a lost login and answers a consent wall. Returns the step that this took, if any."""
        if self._run.credentials.given and not self.left_account and self._was_sent_to_login(step):
            self._renewals += 1
            if self._renewals > _MAX_RENEWALS or not self._run.credentials.password:
                raise VisitOver(f"{short_url(step.url_before)} led back to the login page")
            self._emit(Noted(kind="login_renewed", text="A login was lost and renewed."))
            self._signing_in.note_loss()
            return await self.enter()
        button = consent_button(self.visit.page)
        if button and (target := await self.visit.locate(button)):
            answer = await self.step(Action(kind="click", target=target, label=button.describe()), button)
            if consent_button(self.visit.page) and self.visit.page.withheld:
                self._emit(Noted(kind="entry_doubt", text=entry.about_wall(self.visit.page)))
            return answer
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
        url = self.visit.page.url
        is_as_asked = asked and route_of(asked) == route_of(url) and routes_to_login(asked) == routes_to_login(url)
        on_purpose = step.action.kind in ("back", "reload") or is_as_asked
        stayed = step.url_before == url
        return is_login_page(self.visit.page) and not stayed and (not on_purpose or asked == self.home)
