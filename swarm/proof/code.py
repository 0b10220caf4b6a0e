"""Actions and assertions as Playwright for Python, fit to paste into a test."""

from swarm.browser.arrival import BUSY, CONTENT, NOTHING_YET
from swarm.proof.export import Writer
from swarm.records.actions import Action
from swarm.records.assertions import Assertion
from swarm.records.urls import host_of, short_url

# What must hold before an assertion that something is absent.
ARRIVAL_CODE = (
    f"expect(page.locator({CONTENT!r}).last).not_to_have_text(re.compile({NOTHING_YET!r}, re.I), use_inner_text=True)",
    f"expect(page.locator({BUSY!r})).to_have_count(0)",
)


def action_code(action: Action, target: str, value: str | None = None) -> list[str]:
    """The calls alone, with none of the waits and helpers that an exported test puts around them. `value` is code."""
    if action.kind == "fill_form":
        return [line for part in action.parts for line in action_code(part, target)]
    if action.kind == "goto":
        return [f"page.goto({short_url(action.value) if host_of(action.value) == host_of(target) else action.value!r})"]
    if action.kind == "double_click" and action.target:
        return [f"{Writer(target, {}).locator(action.target)}.dblclick()"]
    return Writer(target, {}).lines(action.but(dialog="", opens_tab=False), value)[:1]


def assertion_code(assertion: Assertion, target: str) -> str:
    return Writer(target, {}).assertion(assertion)
