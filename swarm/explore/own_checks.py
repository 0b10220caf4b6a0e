"""Judges the page at hand by one of the team's own checks."""

import playwright.async_api as pw

from swarm.browser.visit import Visit
from swarm.checks.own import OwnRule, failure_in
from swarm.records.actions import Locator
from swarm.records.claims import Claim, Reading, Rule
from swarm.records.events import RuleChecked
from swarm.records.findings import Severity, Violation, fingerprint
from swarm.records.text import one_line
from swarm.records.urls import short_url

_SECOND_LOOK_SECONDS = 1.0


async def judge_by(rule: OwnRule, visit: Visit, after: int) -> tuple[RuleChecked | None, Violation | None]:
    """Nothing for a page that has nothing for it to read. `after` is the number of steps that led here."""
    reading = Reading(what="shown", target=Locator(by="css", value=f":is({rule.reads}):visible"), after=after)
    checked = RuleChecked(kind="check", name=rule.name, outcome="held")
    for is_last_look in (False, True):
        try:
            texts = list(await visit.reader.read(reading))
        except pw.Error as error:
            visit.still_alive()
            return _not_checked(checked, f"{rule.reads} could not be read: {one_line(error.message, 120)}"), None
        if not texts or visit.page.status >= 400:
            return None, None
        try:
            holds = rule.function(list(texts))
        except Exception as error:  # noqa: BLE001
            return _not_checked(checked, failure_in(rule.file, error)), None
        if holds is None:
            return _not_checked(checked, "it returned nothing. Return True or False"), None
        if holds:
            return checked, None
        if not is_last_look:
            await visit.wait(_SECOND_LOOK_SECONDS)
    violation = Violation(
        cause=("check", rule.name),
        severity=Severity.MAJOR,
        summary=one_line(f'The rule "{rule.claim}" fails', 240),
        observed=f'At {short_url(visit.page.url)}, {rule.reads} shows "{one_line(", ".join(texts), 300)}".',
        expected=f"{rule.claim}.",
        claim=Claim(relation=rule.name, arguments=(reading,)),
        rule=Rule(kind="check", name=rule.name),
    )
    broken = {"outcome": "broken", "fingerprint": fingerprint("rule_holds", violation.cause)}
    return checked.model_copy(update=broken), violation


def _not_checked(checked: RuleChecked, reason: str) -> RuleChecked:
    return checked.model_copy(update={"outcome": "not checked", "reason": reason})
