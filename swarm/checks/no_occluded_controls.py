"""No control is covered by something that cannot be dismissed or scrolled clear."""

from collections.abc import Iterator

from swarm.checks.check import Check, Place, Snippet, is_laid_out, script_beside
from swarm.records.findings import Severity, Violation
from swarm.records.steps import Step


def judge(step: Step) -> Iterator[Violation]:
    arrived = step.loaded or step.page.url != step.url_before or step.action.kind == "rotate"
    # What an action has opened over the page, such as a menu, closes the same way.
    old = {(control.component, control.name) for control in step.before.controls if not arrived}
    for covered in step.measures.get("no_occluded_controls", ()):
        control = step.page.control(covered["ref"])
        if control and (control.component, control.name) not in old and not step.page.spinners:
            yield Violation(
                cause=(covered["cover"],),
                severity=Severity.MAJOR,
                summary=f"The {control.describe()} is covered by {covered['cover']}",
                observed=f"Wherever the page is scrolled to, a click on it lands on {covered['cover']}, which has "
                "no control that closes it and is still there after 8 s.",
                expected="Every control can be brought into the clear.",
                element=covered["element"],
            )


def snippet(violation: Violation) -> Snippet:
    clear = (
        "e => ['center', 'start', 'end'].some(block => { e.scrollIntoView({block, behavior: 'instant'}); "
        "const box = e.getClientRects()[0]; "
        "return e.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2)) })"
    )
    return Snippet(f"assert page.locator({violation.element!r}).evaluate(\n    {clear!r}\n)")


CHECK = Check(
    "no_occluded_controls",
    judge,
    snippet,
    script_beside(__name__, "dismiss"),
    lambda page, _: is_laid_out(page),
    whole_page=True,
    must_hold_on=lambda violation: Place(violation.element),
)
