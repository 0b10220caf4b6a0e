"""Shows that an assertion which holds can fail: on a copy of the page, the claim is made false."""

import re
from importlib.resources import files
from typing import Any
from urllib.parse import urljoin

import playwright.async_api as pw

from swarm.browser.observe import resolve
from swarm.browser.plain import Claim, is_surely_css
from swarm.browser.visit import Visit
from swarm.records.actions import Locator
from swarm.records.assertions import Assertion

_SCRIPT = (files(__package__) / "counterexample.js").read_text("utf-8")
# Nothing changes in a copy, so a pass comes at the first look. Only a busy machine needs this long for it.
_PASS_MS = 5000


async def why_unproven(visit: Visit, claim: Claim, assertion: Assertion) -> str:
    """Empty if it was seen to fail. The app is sent nothing, and its page is left as it is."""
    if not assertion.locator:
        return _why_page_cannot_differ(visit, claim, assertion)
    locator, browser = assertion.locator, visit.context.browser
    assert browser and claim.target
    root = resolve(visit.tab, Locator(by="css", value=":root", frames=locator.frames))
    is_css = not claim.target.noun and locator.by == "css" and is_surely_css(claim.target.name)
    target = claim.target.but(noun="element") if is_css else claim.target
    area = locator.within
    async with await browser.new_context(offline=True, java_script_enabled=False) as context:
        copy = await context.new_page()
        try:
            tree = await root.evaluate(f"root => {_call('copy')}(root)")
            await copy.locator(":root").evaluate(f"(root, tree) => {_call('paste')}(root, tree)", tree)
            subject = resolve(copy, locator.but(frames=()))
            if not await _passes(subject, assertion):
                return "it does not hold on a copy of the page"
            subjects = resolve(copy, locator.but(frames=(), nth=None)) if claim.kind == "visible" else subject
            given = claim.but(target=target).model_dump() | {"area": area}
            await subjects.evaluate_all(f"(subjects, claim) => {_call('spoil')}(subjects, claim)", given)
            if await _passes(subject, assertion.but(negated=not assertion.negated)):
                return ""
        except pw.Error:
            return "the page could not be copied and changed"
    if claim.kind == "visible" and target.row and not claim.negated:
        return 'it passes with its list removed, as another has such a row. Add: within "Title of a section"'
    return "it passes on a copy of the page that was changed to contradict it"


def _why_page_cannot_differ(visit: Visit, claim: Claim, assertion: Assertion) -> str:
    other = claim.expected if claim.negated else "0" if claim.expected != "0" else "1"
    if claim.kind != "title":
        other = urljoin(visit.lane.gate.run.url, other)
    matches = re.search(assertion.expected, other, re.I) if assertion.is_pattern else other == assertion.expected
    return "" if bool(matches) == claim.negated else f'it passes for "{other}" too'


def _call(function: str) -> str:
    return f"({_SCRIPT}).{function}"


async def _passes(subject: pw.Locator, assertion: Assertion) -> bool:
    arguments: list[Any] = []
    if assertion.matcher == "to_have_count":
        arguments = [int(assertion.expected)]
    elif assertion.matcher.startswith("to_have_"):
        arguments = [re.compile(assertion.expected, re.I) if assertion.is_pattern else assertion.expected]
    options = {"use_inner_text": True} if assertion.matcher == "to_have_text" else {}
    matcher = getattr(pw.expect(subject), "not_" * assertion.negated + assertion.matcher)
    try:
        await matcher(*arguments, timeout=_PASS_MS, **options)
    except AssertionError:
        return False
    return True
