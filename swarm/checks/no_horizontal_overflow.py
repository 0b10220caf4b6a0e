"""The page does not scroll sideways on a phone."""

from collections.abc import Iterator

from swarm.checks.check import Check, Place, Snippet, is_laid_out, script_beside
from swarm.records.findings import Severity, Violation
from swarm.records.steps import Step

_ORDINARY_WORD = 20


def judge(step: Step) -> Iterator[Violation]:
    if overflow := step.measures.get("no_horizontal_overflow"):
        yield Violation(
            cause=(overflow["component"],),
            severity=Severity.IMPORTANT,
            summary=f"The page scrolls sideways on a phone: {overflow['component']}",
            observed=f"The page is {overflow['width']} px wide on a screen of {overflow['screen']} px.",
            expected="The page fits the screen; wide content scrolls inside its own box.",
            element=overflow["element"],
            facts={"longest_word": str(overflow["longest_word"])},
        )


def snippet(_: Violation) -> Snippet:
    return Snippet("assert page.locator('html').evaluate('root => root.scrollWidth - root.clientWidth') <= 4")


def must_hold_on(violation: Violation) -> Place:
    """The page may fit only because the long word that it held is gone."""
    longest = int(violation.facts.get("longest_word", "0"))
    holds_it = f"/\\S{{{longest * (longest > _ORDINARY_WORD)}}}/.test(element.innerText ?? '')"
    fits = "document.documentElement.scrollWidth <= document.documentElement.clientWidth + 4"
    clipped = "[document.documentElement, document.body].some((e) => /hidden|clip/.test(getComputedStyle(e).overflowX))"
    return Place(violation.element, f"(element) => {holds_it} && ({fits} || {clipped})")


CHECK = Check(
    "no_horizontal_overflow",
    judge,
    snippet,
    script_beside(__name__),
    lambda page, conditions: conditions.device.size_class == "phone" and is_laid_out(page),
    must_hold_on=must_hold_on,
)
