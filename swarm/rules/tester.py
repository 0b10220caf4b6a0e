"""Carries out a team's own steps in one browser context, and keeps them for the exported test."""

import contextlib
import re
from collections.abc import Callable, Iterator, Sequence
from urllib.parse import urljoin

from swarm.appmodel import relations
from swarm.browser.accounts import log_in_action, log_in_as
from swarm.browser.plain import Claim as PlainClaim
from swarm.browser.plain import Instruction, Target
from swarm.browser.plain_claims import counted
from swarm.browser.plain_find import Elusive, Missing, Unresolved, find_value, guessed
from swarm.browser.visit import Visit
from swarm.explore.walker import Walker
from swarm.journeys import walk
from swarm.journeys.files import why_no_account
from swarm.journeys.placeholders import filled, login_secrets, rewritten
from swarm.journeys.statements import (
    Compare,
    LogIn,
    NotUnderstood,
    Remember,
    Statement,
    Value,
    statements_of,
    value_named,
)
from swarm.journeys.taught import Guarded
from swarm.lab.stepper import NotChecked, css
from swarm.records.actions import Action
from swarm.records.assertions import Assertion, shown_text
from swarm.records.base import CouldNotAudit
from swarm.records.claims import Claim, Reading
from swarm.records.content import Surroundings
from swarm.records.events import Outbox
from swarm.records.scenarios import Step
from swarm.records.text import one_line
from swarm.records.urls import answer_of
from swarm.safety.changes import Changes

_TURNED_AWAY = (401, 403)


class Broken(BaseException):
    """The app did not do as the rule says. It is no Exception, so that a rule's own `except` cannot swallow it."""

    def __init__(self, observed: str, asserted: Assertion | None = None, claim: Claim | None = None) -> None:
        super().__init__(observed)
        self.observed, self.asserted, self.claim = observed, asserted, claim


class Texts(list[str]):
    """What was read, which knows where and when, so that a test can read it again."""

    reading: Reading


class Tester:
    """The app as a rule sees it. Its public methods are `do`, `read` and `expect`."""

    # pytest would take it for a class of tests.
    __test__ = False

    def __init__(self, visit: Visit, emit: Outbox, is_guarded: bool = False) -> None:
        self.visit, self.run = visit, visit.lane.gate.run
        self.plan: list[Action] = []
        self.reached: list[str] = []
        # The words of the step or the claim at hand.
        self.at = ""
        self._walk, self._changes = walk.Walk(visit, login_secrets(self.run)), Changes(visit.lane, emit)
        if is_guarded:
            guarded = Guarded(Walker(visit, emit))
            self._walk.permission = lambda _: guarded
        self._remembered: dict[str, Texts] = {}
        self._has_chosen_an_account = self._has_opened_a_page = False
        # No claim has spoken of the error page that the last address led to.
        self._is_lost = False

    async def do(self, *sentences: str) -> None:
        """Takes steps and checks claims, in the wording of journeys."""
        for sentence in sentences:
            self.at = sentence
            try:
                statements = statements_of(Step(place="", text=sentence), self._remembered, not self._has_opened_a_page)
            except NotUnderstood as why:
                raise NotChecked(str(why)) from None
            await self.carry_out(statements)

    async def read(self, what: str) -> list[str]:
        """The text of one thing that is named as in a journey, or of everything that an element's CSS finds."""
        self.at = f"read {what}"
        if not (value := value_named(what)):
            raise NotChecked('it names nothing. Say it as in: the "Stock" of the "Lamp" row, or the ".price" element')
        await self._begin()
        return await self._read(value, several=True)

    async def expect(self, relation: Callable[..., bool], *arguments: Sequence[str]) -> None:
        """`relation` is a function at the top of the rule's file. Each argument was read, or is a list of texts."""
        self.at = relation.__name__.replace("_", " ")
        if not relation.__qualname__.isidentifier():
            raise NotChecked("its test must carry the relation, so define that with def, at the top of the file")
        if not all(isinstance(each, list | tuple) and all(isinstance(t, str) for t in each) for each in arguments):
            raise NotChecked("each argument after the relation must come from app.read, or be a list of texts")
        if not any(isinstance(each, Texts) for each in arguments):
            raise NotChecked("nothing that it compares came from app.read, so no test could repeat it")
        if claim := await self.disproof(relation, arguments):
            raise Broken("it read " + " and ".join(_quoted(each) for each in arguments), claim=claim)

    async def disproof(
        self, relation: Callable[..., bool], arguments: Sequence[Sequence[str]], seconds: float | None = None
    ) -> Claim | None:
        """None if it holds. What was read since the last step is read again for a while: the page may be slow."""
        holds: bool | None = None
        async for _ in self.visit.looks(seconds or walk.PATIENCE_SECONDS, 0.2):
            for each in arguments if holds is not None else ():
                if isinstance(each, Texts) and each.reading.after == len(self.plan) and not self._is_remembered(each):
                    each[:] = await self.visit.reader.read(each.reading)
            if (holds := relation(*map(list, arguments))) is None or holds:
                break
        if holds is None:
            raise NotChecked(f"{relation.__name__} returned nothing. Return True or False")
        recorded = tuple(each.reading if isinstance(each, Texts) else tuple(each) for each in arguments)
        return None if holds else Claim(relation=relation.__name__, arguments=recorded)

    async def texts(self, reading: Reading) -> Texts:
        texts = Texts(await self.visit.reader.read(reading))
        texts.reading = reading.model_copy(update={"after": len(self.plan)})
        return texts

    async def carry_out(self, statements: Sequence[Statement]) -> None:
        """Raises Broken or NotChecked."""
        for statement in statements:
            if isinstance(statement, LogIn):
                await self._log_in(statement.account)
                continue
            await self._begin(opens_a_page=isinstance(statement, Instruction) and statement.kind == "goto")
            self._check_arrival(statement)
            if isinstance(statement, Remember):
                self._remembered[statement.name] = await self._read(statement.value)
            elif isinstance(statement, Compare):
                await (self._check_sum if statement.how == "sum" else self._compare)(statement)
            else:
                await self._follow(statement)

    async def open(self, address: str) -> None:
        """Whatever the app answers."""
        await self.carry_out([Instruction(kind="goto", value=address)])
        self._is_lost = False

    def finish(self) -> None:
        if self._is_lost:
            raise Broken(self._error_page())

    async def is_paged(self, listing: int) -> bool:
        around = Surroundings(**await self.visit.reader.ask("aroundList", listing, ""))
        return around.has_next or around.has_first or around.virtual

    def shown(self, text: str) -> str:
        """Without secrets."""
        return self.visit.lane.gate.masker.text(text)

    async def _begin(self, opens_a_page: bool = False) -> None:
        if not self._has_chosen_an_account and self.run.credentials.given:
            await self._log_in("")
        if not (self._has_opened_a_page or opens_a_page):
            await self._follow(Instruction(kind="goto", value=self.run.url))

    async def _log_in(self, account: str | None) -> None:
        if problem := why_no_account(self.run, account):
            raise NotChecked(problem)
        if account is None and self.plan:
            raise NotChecked('only a first step can say that nobody is logged in. Later, click "Log out"')
        self._has_chosen_an_account, self._has_opened_a_page = True, False
        if account is not None and self.run.credentials.password:
            login = self.run.settings.login
            place = (account and login.place_of(account)) or 0
            await log_in_as(self.visit, place)
            # The guard protects the account that it takes for ours.
            self.visit.lane.gate = self.visit.lane.gate.as_account(place)
            self.plan.append(log_in_action(login, place))

    def _check_arrival(self, statement: Statement) -> None:
        """A rule may expect an error page. It must then say what that shows, or that a refusal lacks something."""
        status, was_lost, self._is_lost = self.visit.page.status, self._is_lost, False
        if status < 400 or not self._has_opened_a_page:
            return
        if isinstance(statement, PlainClaim):
            is_of_absence = statement.negated or (statement.kind, statement.expected) == ("count", "0")
            if not is_of_absence or status in _TURNED_AWAY:
                return
            if not (was_lost and status >= 500):
                raise NotChecked(f"{self._error_page()}, and anything is absent from an error page")
        if was_lost:
            raise Broken(self._error_page())

    def _error_page(self) -> str:
        return answer_of(self.visit.page.url, self.visit.page.status)

    async def _follow(self, meaning: Instruction | PlainClaim) -> None:
        began = self.visit.lane.clock.now()
        try:
            with self._recording(meaning):
                await self._walk.follow([meaning])
        except CouldNotAudit as problem:
            raise NotChecked(str(problem)) from None
        except walk.Stuck as why:
            if not why.may_be_the_app:
                raise NotChecked(str(why)) from None
            raise Broken(str(why), self._would_be_there(meaning, why.touched_page)) from None
        for move in self._walk.moves:
            if move.instead and self.visit.page.withheld:
                raise NotChecked(move.instead)
            if move.instead and move.assertion:
                raise Broken(self.filled(move.instead), rewritten(move.assertion, self.filled))
        if isinstance(meaning, PlainClaim) and (waited := self.visit.lane.clock.now() - began) > 1:
            self.plan.append(Action(kind="wait", value=f"{meaning.seconds or waited + 1:.0f}"))

    @contextlib.contextmanager
    def _recording(self, meaning: Instruction | PlainClaim) -> Iterator[None]:
        self._walk.moves, self._walk.last_step = [], None
        if isinstance(meaning, Instruction):
            label = meaning.target.describe() if meaning.target else ""
            action = Action(kind=meaning.kind, label=label, value=self.filled(meaning.value))
            self._changes.begin(action, self.visit.page)
        try:
            yield
        finally:
            for action in (rewritten(move.action, self.filled) for move in self._walk.moves if move.action):
                address = {"value": urljoin(self.run.url, action.value)} if action.kind == "goto" else {}
                self.plan.append(action.model_copy(update=address))
            # A redirect is the app's own business. What follows it has to hold all the same.
            self._walk.accept_detour()
            if step := self._walk.last_step:
                self._changes.end(step)
                self._has_opened_a_page = True
                self._is_lost = step.action.kind == "goto" and step.page.status >= 400
                is_a_place = step.loaded.method == "GET" if step.loaded else step.page.url != step.url_before
                self.reached += [step.page.url] * (is_a_place and step.page.status == 200)

    def _would_be_there(self, meaning: Instruction | PlainClaim, was_used: bool) -> Assertion:
        """For a control that is missing, disabled or has no effect: what a test asserts in place of the step."""
        meaning, step = rewritten(meaning, self.filled), self._walk.last_step
        if not meaning.target:
            raise NotChecked("the browser could not carry it out")
        if isinstance(meaning, PlainClaim):
            return _is_shown(meaning.target, by_label=meaning.kind in ("value", "checked"))
        if was_used and step and step.action.target and meaning.kind in ("fill", "check", "uncheck"):
            self.plan.append(
                step.action if meaning.kind == "fill" else step.action.model_copy(update={"kind": "click"})
            )
            if meaning.kind == "fill":
                return Assertion(matcher="to_have_value", locator=step.action.target, expected=meaning.value)
            return Assertion(matcher="to_be_checked", locator=step.action.target, negated=meaning.kind == "uncheck")
        if was_used:
            raise NotChecked(f"{meaning.target.describe()} could not be used: {step.failure if step else ''}")
        locator = guessed(meaning.target, by_label=meaning.kind not in ("click", "double_click"))
        locator = locator.model_copy(update={"nth": locator.nth or 0})
        if meaning.kind == "select":
            return Assertion(
                matcher="to_have_text", locator=locator, expected=re.escape(meaning.value), is_pattern=True
            )
        return Assertion(matcher="to_be_enabled", locator=locator)

    async def _read(self, value: Value, several: bool = False) -> Texts:
        target = rewritten(value.target, self.filled)
        async for _ in self.visit.looks(walk.PATIENCE_SECONDS, 0.2):
            try:
                if value.counts:
                    return await self.texts(Reading(what="count", target=await counted(self.visit, target)))
                if several and target.noun == "element" and target.nth is None:
                    all_of_them = (await counted(self.visit, target)).model_copy(update={"row": target.row})
                    return await self.texts(Reading(what="shown", target=all_of_them))
                return await self.texts(Reading(what="shown", target=(await find_value(self.visit, target)).locator))
            except Missing as why:
                missing = why
            except Unresolved as why:
                raise NotChecked(str(why)) from None
        if isinstance(missing, Elusive):
            raise NotChecked(str(missing))
        raise Broken(str(missing), _is_shown(target, by_label=False))

    async def _check_sum(self, compare: Compare) -> None:
        total, header = await self._read(compare.value), compare.other.casefold()
        tables = [each for each in self.visit.page.listings if header in map(str.casefold, each.headers)]
        if len(tables) != 1:
            raise NotChecked(f'{len(tables) or "no"} tables with rows have a column "{compare.other}"')
        if await self.is_paged(self.visit.page.listings.index(tables[0])):
            raise NotChecked("the table does not show all its rows at once")
        place = [each.casefold() for each in tables[0].headers].index(header)
        parts = await self.texts(Reading(what="column", target=css(tables[0].selector), column=place))
        if claim := await self.disproof(relations.is_sum_of, (total, parts), compare.seconds):
            raise Broken(
                f"{compare.value.describe()} is {_quoted(total)}, and the column has {_quoted(parts)}", claim=claim
            )

    async def _compare(self, compare: Compare) -> None:
        now = await self._read(compare.value)
        other, by = (self._remembered.get(name, [name]) for name in (compare.other, compare.by))
        for name, texts in ((compare.other, other), (compare.by, by)):
            if name and compare.how not in ("same", "other") and relations.amount(texts) is None:
                raise NotChecked(f'"{name}" is {_quoted(texts)}, which is not one number')
        ways: dict[str, tuple[Callable[..., bool], Sequence[Sequence[str]]]] = {
            "same": (relations.same_words, (now, other)),
            "other": (relations.other_words, (now, other)),
            "plus": (relations.is_changed_by, (now, other, by, [])),
            "minus": (relations.is_changed_by, (now, other, [], by)),
            "greater": (relations.is_greater, (now, other)),
            "less": (relations.is_greater, (other, now)),
        }
        if compare.seconds:
            self.plan.append(Action(kind="wait", value=f"{compare.seconds:g}"))
            now.reading = now.reading.model_copy(update={"after": len(self.plan)})
        if claim := await self.disproof(*ways[compare.how], compare.seconds):
            if self.visit.page.withheld:
                raise NotChecked(f"swarm held back a request of this page: {self.visit.page.withheld}")
            names = [name for name in (compare.other, compare.by) if name in self._remembered]
            earlier = "".join(f', and "{name}" is {_quoted(self._remembered[name])}' for name in names)
            raise Broken(f"{compare.value.describe()} is {_quoted(now)}{earlier}", claim=claim)

    def _is_remembered(self, texts: Texts) -> bool:
        return any(texts is each for each in self._remembered.values())

    def filled(self, text: str) -> str:
        return filled(text, self._walk.values)


def _is_shown(target: Target, by_label: bool) -> Assertion:
    if target.noun in ("row", "item") or (target.within and not guessed(target).within):
        return Assertion(matcher="to_be_visible", locator=shown_text(target.within or target.name))
    if target.row and not target.noun:
        return Assertion(matcher="to_be_visible", locator=shown_text(target.row, row=target.row))
    locator = guessed(target, by_label)
    return Assertion(matcher="to_be_visible", locator=locator.model_copy(update={"nth": locator.nth or 0}))


def _quoted(texts: Sequence[str]) -> str:
    return f'"{one_line(", ".join(texts), 120)}"'
