"""One pass through one scenario in a real browser. It keeps the actions that landed and the assertions it tried."""

from collections.abc import Awaitable, Callable, Mapping, Sequence

from swarm.browser import aria
from swarm.browser.aria_reading import nodes_of, passwords_on
from swarm.browser.health import why_not_loaded
from swarm.browser.login_pages import consent_button, is_login_page
from swarm.browser.plain import Claim, Instruction, Target
from swarm.browser.plain_claims import as_stated, check_claim
from swarm.browser.plain_find import Missing, Unresolved, in_its_row
from swarm.browser.visit import Visit
from swarm.explore.trail import as_it_went
from swarm.journeys.meaning import Meaning
from swarm.journeys.placeholders import PLACEHOLDER, UNIQUE, filled, hidden, rewritten
from swarm.records.actions import Action
from swarm.records.assertions import Assertion, Move
from swarm.records.base import CouldNotAudit
from swarm.records.steps import Page, Step
from swarm.records.text import new_mark, one_line, well_formed
from swarm.records.urls import short_url
from swarm.safety.permission import Permission, held_back

# As long as Playwright's assertions wait.
PATIENCE_SECONDS = 5.0
WhyUnproven = Callable[[Visit, Claim, Assertion], Awaitable[str]]


class Stuck(Exception):
    """A step could not be carried out. `may_be_the_app` is false if our own rules or its wording are the cause."""

    def __init__(self, why: str, may_be_the_app: bool, touched_page: bool = False) -> None:
        super().__init__(why)
        self.may_be_the_app, self.touched_page = may_be_the_app, touched_page


class Walk:
    def __init__(self, visit: Visit, secrets: Mapping[str, str], why_unproven: WhyUnproven | None = None) -> None:
        """`secrets` are what a step may name as ${VARIABLE}. `why_unproven` is asked of each assertion that holds."""
        self.visit, self._secrets, self._why_unproven = visit, secrets, why_unproven
        self.values = {**secrets, UNIQUE: new_mark()}
        self.permission: Callable[[Visit], Permission] = Permission
        self.last_step: Step | None = None
        # Those of the step under way.
        self.moves: list[Move] = []
        self.concerns: list[str] = []
        self.deletes = False
        self._has_begun = False
        # The secrets that the meaning under way names.
        self._named: set[str] = set()
        # Why the last address was not reached. The spec may expect just that, and must then say what it shows.
        self._detour = ""

    async def follow(self, meanings: Sequence[Meaning]) -> None:
        """Raises Stuck."""
        for meaning in meanings:
            if not (isinstance(meaning, Instruction) and meaning.kind == "goto"):
                await self.begin()
            self._has_begun = True
            if not says_what_is_shown(meaning):
                self.check_arrival()
            self._detour = ""
            self._named = {*PLACEHOLDER.findall(meaning.model_dump_json())} & self._secrets.keys()
            real = rewritten(meaning, lambda text: filled(text, self.values))
            await (self._check(real) if isinstance(real, Claim) else self._act(real))

    async def begin(self) -> None:
        """A scenario that names no first page begins at the base URL, wherever that leads."""
        if not self._has_begun:
            self._has_begun = True
            await self._act(Instruction(kind="goto", value=self.visit.lane.gate.run.url))
            if self.visit.page.status >= 400:
                raise CouldNotAudit(self._detour)
            self._detour, self.concerns = "", []

    def accept_detour(self) -> None:
        self._detour = ""

    def check_arrival(self) -> None:
        if self._detour:
            raise Stuck(self._detour, may_be_the_app=True, touched_page=True)

    async def outline(self) -> str:
        await self.begin()
        nodes = await nodes_of(self.visit, self.shown, await passwords_on(self.visit))
        return "\n".join([self.shown(self.visit.page.url), *aria.compact(nodes, one_line)])

    def why_not_proposed(self, meaning: Meaning, task: str) -> str:
        """A model is led by the page, which must not be able to ask for a password or have a login guessed at."""
        if not isinstance(meaning, Instruction) or meaning.value in task:
            return ""
        names_a_secret = bool({*PLACEHOLDER.findall(meaning.value)} - {UNIQUE})
        guess = why_a_guess(self.visit.page, meaning, task)
        return guess or "only a password that the step names may be typed" * names_a_secret

    def portable(self, action: Action) -> Action:
        """Without the app's host, so that the test runs wherever the app is served."""
        is_ours = action.kind == "goto" and self.visit.lane.gate.scope.is_target(action.value)
        return action.model_copy(update={"value": short_url(action.value)}) if is_ours else action

    def shown(self, text: str) -> str:
        return self.visit.lane.gate.masker.text(well_formed(hidden(text, self.values)))

    async def _act(self, instruction: Instruction) -> None:
        # The account may have changed since the last step.
        permission = self.permission(self.visit)
        try:
            action, control = await permission.aim(instruction, PATIENCE_SECONDS)
        except Unresolved as why:
            raise Stuck(self.shown(str(why)), may_be_the_app=type(why) is Missing) from None
        if action.target and instruction.target:
            action = action.model_copy(
                update={"target": await in_its_row(self.visit, action.target, instruction.target)}
            )
        with permission.granted(control):
            self.deletes |= self.visit.lane.may_delete
        self.last_step = step = await permission.take(action, control)
        is_goto = action.kind == "goto" and not held_back(step)
        if is_goto and step.failure and not step.page.status:
            raise CouldNotAudit(why_not_loaded(self.visit, step) or step.failure)
        if step.failure and not is_goto:
            raise Stuck(self.shown(step.failure), may_be_the_app=not held_back(step), touched_page=True)
        self._keep(Move(action=self.portable(as_it_went(step))))
        self._detour = self.shown(step.failure)
        if step.failure and step.page.status < 400:
            self.concerns.append(self._detour)
        if control and control.type == "password" and action.kind == "fill" and action.value and not self._named:
            self.concerns.append("a password from the spec is written into the test; if it is real, use ${VARIABLE}")
        self.concerns += [
            self.shown(f"{reply.method} {short_url(reply.url)} answered {reply.status}")
            for reply in step.replies
            if reply.first_party and not reply.refused and reply.status >= (400 if reply.top_level else 500)
        ]
        if is_goto and (wall := consent_button(step.page)):
            self.concerns.append(f"a consent wall was answered with {one_line(wall.describe())}")
            await self._act(Instruction(kind="click", target=Target(name=wall.name)))

    async def _check(self, claim: Claim) -> None:
        verdict = await check_claim(self.visit, claim, PATIENCE_SECONDS)
        if not verdict.assertion:
            raise Stuck(self.shown(verdict.seen), may_be_the_app=verdict.holds is False)
        # In a pattern, a secret would be escaped, and no longer be found and taken out.
        locator = verdict.assertion.locator
        if self._named and (verdict.assertion.is_pattern or (locator and locator.match == "pattern")):
            raise Stuck("a secret can be compared only as a whole text or value", may_be_the_app=False)
        assertion = verdict.assertion if self._named else await as_stated(self.visit, claim, verdict.assertion)
        if verdict.holds and self._why_unproven and (why := await self._why_unproven(self.visit, claim, assertion)):
            self.concerns.append(self.shown(f"the assertion that {verdict.seen} was not seen to fail: {why}"))
        withheld = self.visit.page.withheld
        seen = verdict.seen + f" (but swarm held back a request of this page: {withheld})" * bool(withheld)
        self._keep(Move(assertion=assertion, instead="" if verdict.holds else self.shown(seen)))

    def _keep(self, move: Move) -> None:
        self.moves.append(rewritten(move, lambda text: hidden(text, self.values, surely=self._named)))


def why_a_guess(page: Page, proposed: Instruction, task: str) -> str:
    """A model's guess at a login could lock an account."""
    is_made_up = proposed.kind == "fill" and proposed.value not in task
    return "a login takes only what the task gives" if is_made_up and is_login_page(page) else ""


def says_what_is_shown(meaning: Meaning) -> bool:
    """A claim that something is absent would hold on an error page too."""
    return isinstance(meaning, Claim) and not meaning.negated
