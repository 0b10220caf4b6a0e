"""The page does not scroll sideways on a phone."""

from collections.abc import Iterator

from swarm.checks.check import Check, Snippet, is_laid_out, script_beside
from swarm.records.findings import Severity, Violation
from swarm.records.steps import Step


def judge(step: Step) -> Iterator[Violation]:
    if overflow := step.measures.get("no_horizontal_overflow"):
        yield Violation(
            cause=(overflow["component"],),
            severity=Severity.IMPORTANT,
            summary=f"The page scrolls sideways on a phone: {overflow['component']}",
            observed=f"The page is {overflow['width']} px wide on a screen of {overflow['screen']} px.",
            expected="The page fits the screen; wide content scrolls inside its own box.",
            element=overflow["element"],
        )


def snippet(_: Violation) -> Snippet:
    return Snippet("assert page.locator('html').evaluate('root => root.scrollWidth - root.clientWidth') <= 4")


CHECK = Check(
    "no_horizontal_overflow",
    judge,
    snippet,
    script_beside(__name__),
    lambda page, conditions: conditions.device.size_class == "phone" and is_laid_out(page),
)
