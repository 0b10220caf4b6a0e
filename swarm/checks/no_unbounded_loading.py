"""A spinner ends within 30 s. An explorer waits a little; only a replay waits it out."""

from collections.abc import Iterator

from swarm.checks.check import Check, Probe, Snippet
from swarm.checks.history import general
from swarm.records.actions import Action
from swarm.records.content import Spot
from swarm.records.findings import Severity, Violation
from swarm.records.steps import Step
from swarm.records.urls import route_of

PATIENCE_SECONDS = 30
WAIT_IT_OUT = Action(kind="wait_for_loading", value=str(PATIENCE_SECONDS))
_GLANCE = Action(kind="wait_for_loading", value="3")


def _new_spinners(step: Step) -> list[Spot]:
    stayed = not step.loaded and route_of(step.page.url) == route_of(step.url_before)
    old = {spinner.component for spinner in step.before.spinners if stayed}
    return [spinner for spinner in step.page.spinners if spinner.component not in old]


def probe(step: Step) -> Probe | None:
    return Probe((_GLANCE,)) if not step.waits and _new_spinners(step) else None


def judge(step: Step) -> Iterator[Violation]:
    waited = sum(float(wait.value) for wait in step.waits if wait.kind == "wait_for_loading")
    for spinner in _new_spinners(step)[:1] if waited else ():
        after = "after a failed request" if step.action.fault else f"on {route_of(step.page.url)}"
        yield Violation(
            # An app tends to mishandle a failed request in one place, whichever page sent it.
            cause=(spinner.component, general(spinner.text), after),
            severity=Severity.MAJOR,
            summary=f'"{spinner.text or spinner.component}" never ends {after}',
            observed=f"{spinner.component} still shows that it is busy after {waited:.0f} s.",
            expected=f"Within {PATIENCE_SECONDS} s the page shows the result, or says what went wrong.",
            element=spinner.element,
            needs_action=step.action.kind != "goto",
            span=len(step.waits),
            facts={"text": spinner.text},
            tentative=True,
        )


def snippet(violation: Violation) -> Snippet:
    return Snippet(
        f"spinner = page.locator({violation.element!r}).filter(has_text={violation.facts['text']!r}, visible=True)\n"
        "for _ in range(60):\n"
        "    if spinner.count():\n"
        "        page.wait_for_timeout(500)\n"
        "assert not spinner.count()"
    )


CHECK = Check("no_unbounded_loading", judge, snippet, needs_answers=True, probe=probe, turn=0)
