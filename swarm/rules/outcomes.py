"""Carries out one rule in a fresh context, and says how it came out."""

from collections.abc import Callable
from typing import NamedTuple
from urllib.parse import urljoin

import playwright.async_api as pw

from swarm.appmodel import relations
from swarm.browser.chromium import Chromium
from swarm.browser.health import NotLoaded, was_healthy
from swarm.browser.visit import VisitOver
from swarm.checks import opinion
from swarm.checks.own import failure_in, own_rules
from swarm.journeys.placeholders import UNIQUE
from swarm.journeys.statements import LogIn, statements_in
from swarm.lab.stepper import NotChecked, css
from swarm.records.actions import Plan
from swarm.records.base import CouldNotAudit
from swarm.records.claims import Reading, Rule, RuleKind
from swarm.records.events import Outbox
from swarm.records.findings import Invariant, Severity, Violation, fingerprint
from swarm.records.persona import Conditions
from swarm.records.rules import prohibition
from swarm.records.text import one_line
from swarm.rules.pages import Look, arrival
from swarm.rules.tester import Broken, Tester

INVARIANTS: dict[RuleKind, Invariant] = {
    "journey": "journey_holds",
    "experiment": "rule_holds",
    "check": "rule_holds",
    "role": "auth_isolation",
    "taught": "journey_holds",
}


class Outcome(NamedTuple):
    """The rule held, unless there is a violation or a doubt."""

    violation: Violation | None = None
    doubt: str = ""
    plan: Plan = ()
    login: Plan = ()
    url: str = ""
    dom_hash: str = ""
    picture: bytes | None = None
    reached: tuple[str, ...] = ()


def fingerprint_of(rule: Rule) -> str:
    """One rule is one finding, at whichever step it fails."""
    return fingerprint(INVARIANTS[rule.kind], (rule.kind, rule.name))


async def outcome_of(
    rule: Rule, chromium: Chromium, session: str, emit: Outbox, is_over: Callable[[], bool]
) -> Outcome:
    """Raises CouldNotAudit when a login is refused, or the app is down."""
    try:
        async with chromium.visit(session, Conditions(), is_over) as visit:
            tester = Tester(visit, emit, is_guarded=rule.kind == "taught")
            try:
                ways = {"journey": _journey, "experiment": _experiment, "role": _closed_page, "taught": _taught}
                await ways[rule.kind](rule, tester)
                tester.finish()
                outcome = Outcome()
            except (NotChecked, NotLoaded) as why:
                at = f"at '{one_line(tester.at, 120)}', " * bool(tester.at)
                outcome = Outcome(doubt=tester.shown(f"{at}{why}".rstrip(".")))
            except Broken as broken:
                outcome = Outcome(await _violation(rule, tester, broken), picture=await visit.screenshot())
                if visit.page.status in (0, 502, 503, 504) and not await was_healthy(visit):
                    outcome = Outcome(doubt="the whole app was failing")
            return outcome._replace(
                plan=tuple(tester.plan),
                login=tuple(visit.login_steps),
                url=visit.page.url,
                dom_hash=visit.page.state,
                reached=tuple(dict.fromkeys(tester.reached)),
            )
    except VisitOver as reason:
        return Outcome(doubt="time ran out. Raise --max-seconds" if is_over() else str(reason))


async def _violation(rule: Rule, tester: Tester, broken: Broken) -> Violation:
    title, observed = rule.name, tester.shown(broken.observed)
    expected = f"{tester.at}."
    if journey := next(
        (each for each in tester.run.journeys if (rule.kind, each.name) == ("journey", rule.name)), None
    ):
        place = next(step.place for step in journey.steps if step.title == tester.at)
        expected = f"{tester.at} ({journey.file}, {place})."
    elif rule.kind == "experiment":
        title = own_rules(tester.run.rule_files)[rule.name].claim
        expected = f"{title}: {tester.at}."
    elif rule.kind == "taught":
        expected = f"{tester.at} (a model taught this)."
    return Violation(
        cause=(rule.kind, rule.name),
        severity=Severity.CRITICAL if rule.kind == "role" else Severity.MAJOR,
        summary=one_line(f"{title}: {observed}", 240),
        observed=f"{observed[0].upper()}{observed[1:]}.",
        expected=expected,
        needs_action=True,
        doubt=await _doubt(rule, tester, broken) if rule.kind == "taught" else "",
        claim=broken.claim,
        asserted=broken.asserted,
        rule=rule.model_copy(update={"broke_at": tester.at}),
    )


async def _doubt(rule: Rule, tester: Tester, broken: Broken) -> str:
    """Nobody has said that the app must keep its wording, so only a wrong value, a lost record or a crash is proof."""
    page, ours = tester.visit.page, f"${{{UNIQUE}}}"
    is_lost = tester.at == rule.steps[-1] and ours in tester.at and page.status < 400
    is_lost = is_lost and not opinion.is_in(tester.filled(ours), await tester.visit.reader.measure(opinion.PAGE_TEXT))
    counts = broken.claim and any(isinstance(each, Reading) and each.what == "count" for each in broken.claim.arguments)
    if (is_lost or counts) and any([await tester.is_paged(number) for number in range(len(page.listings))]):
        return "the list may only have grown past its first page"
    return "" if broken.claim or is_lost or page.status >= 500 else "the app may only have changed"


async def _taught(rule: Rule, tester: Tester) -> None:
    await tester.do(*rule.steps)


async def _journey(rule: Rule, tester: Tester) -> None:
    if not (journey := next((each for each in tester.run.journeys if each.name == rule.name), None)):
        raise NotChecked("no file under `journeys` has that journey any more")
    for step, statements in zip(journey.steps, statements_in(journey.steps), strict=True):
        tester.at = step.title
        await tester.carry_out(statements)


async def _experiment(rule: Rule, tester: Tester) -> None:
    if not (own := own_rules(tester.run.rule_files).get(rule.name)) or own.reads:
        raise NotChecked("no file under `rules` has that experiment any more")
    try:
        await own.function(tester)
    except (NotChecked, NotLoaded, VisitOver, CouldNotAudit, pw.Error):
        raise
    except Exception as error:  # noqa: BLE001
        tester.at = ""
        advice = ". State what must hold with app.expect, which a test can repeat" * isinstance(error, AssertionError)
        raise NotChecked(failure_in(own.file, error) + advice) from None
    if not tester.plan:
        raise NotChecked("it took no step. Put await before each call of app")


async def _closed_page(rule: Rule, tester: Tester) -> None:
    """What the first account sees there tells the page from a refusal."""
    settings, visit = tester.run.settings, tester.visit
    closed = {prohibition(role, path): role for role, limits in settings.roles.items() for path in limits.closed_paths}
    if rule.name not in closed:
        raise NotChecked("`roles` no longer says so")

    async def look_at(address: str) -> Look:
        await tester.open(address)
        await arrival(visit)
        return Look.at(address, visit.page)

    home, reference = await look_at(tester.run.url), await look_at(address := urljoin(tester.run.url, rule.route))
    if not reference.is_open:
        raise NotChecked(f"the first account cannot open {rule.route} either")
    tester.plan.clear()
    await tester.carry_out([LogIn(account=closed[rule.name])])
    tester.at, look = rule.name, await look_at(address)
    if not 0 < look.status < 500 or not (look.lines or look.status >= 400 or visit.page.controls):
        raise NotChecked(f"{rule.route} did not load")
    if shared := look.shares(reference, home.lines):
        text = await tester.texts(Reading(what="text", target=css("body")))
        if claim := await tester.disproof(relations.lacks, (text, shared[:1]), seconds=1):
            raise Broken(f'{rule.route} opens, and shows "{one_line(shared[0], 80)}"', claim=claim)
