"""Carrying out a plainly worded step. A step with no failure is one that landed on the control that was named."""

import contextlib
import re
from collections.abc import Awaitable, Callable
from urllib.parse import parse_qsl, unquote, urljoin, urlsplit

import playwright.async_api as pw

from swarm.browser.health import why_not_loaded
from swarm.browser.observe import resolve
from swarm.browser.plain import TICKED, TYPED_INTO, Instruction
from swarm.browser.plain_find import Elusive, Found, Missing, Unresolved, find_one
from swarm.browser.plain_widgets import OFFER_CHOICES, widget_for
from swarm.browser.visit import Visit
from swarm.records.actions import Action, ActionKind, goto
from swarm.records.steps import Control, Step
from swarm.records.urls import typed_url

Doing = Callable[[Action, Control | None], Awaitable[Step]]
PATIENCE_SECONDS = 2.0
# For an element that was just found. A busy machine needs this long; otherwise only one that has gone takes it.
READ_TIMEOUT_MS = 4000
_HOST_FIRST = re.compile(r"[\w.-]+:\d+(/|$)|(localhost|[\w-]+(\.[\w-]+)+)/")
_ROLES_BY_VERB = {
    "fill": (*TYPED_INTO, "select"),
    "select": ("select", "combobox"),
    "check": TICKED,
    "uncheck": TICKED,
}


async def carry_out(visit: Visit, instruction: Instruction, patience: float = PATIENCE_SECONDS) -> Step:
    """Resolves, acts once, and reads the effect back. The step's action is one that a replay can repeat."""
    try:
        action, control = await resolve_step(visit, instruction, patience)
    except Unresolved as why:
        label = instruction.target.describe() if instruction.target else ""
        action = Action(kind=instruction.kind, label=label, value=instruction.value)
        return Step(action=action, url_before=visit.page.url, page=visit.page, failure=str(why))
    return await take_step(visit, action, control)


async def take_step(visit: Visit, action: Action, control: Control | None, do: Doing | None = None) -> Step:
    """The step has a failure unless it landed. `do` stands in for the visit's own, to guard and judge the step."""
    do = do or visit.do
    if not (field := await widget_for(visit, action)):
        step = await do(action, control)
        return step.but(failure=await _why_not_landed(visit, step))
    filling = await visit.fill([(field, (action.value,))])
    problem = visit.unset.get(field.name)
    step = await do(filling.but(ours=""), control)
    # A choice may take the field away, or lead to another page.
    held = next((each.text for each in step.page.inputs if each.key == field.key), action.value)
    if problem:
        return step.but(failure=f'{action.label} could not be set to "{action.value}": {problem}')
    if _bare(action.value) not in _bare(held):
        return step.but(failure=f'{action.label} did not take "{action.value}": it holds "{held}"')
    return step


async def resolve_step(
    visit: Visit, instruction: Instruction, patience: float = PATIENCE_SECONDS
) -> tuple[Action, Control | None]:
    """Waits up to `patience` seconds for the control to appear, and touches nothing. Raises Unresolved."""
    kind, value = instruction.kind, instruction.value
    if kind == "goto":
        return goto(address_for(visit, value)), None
    if instruction.target is None:
        return Action(kind=kind, value=value), None
    async for _ in visit.looks(patience):
        try:
            found = await find_one(visit, instruction.target, _ROLES_BY_VERB.get(kind, ()))
            return await action_on(visit, found, kind, value), found.control
        except Missing as why:
            missing = why
        except pw.Error as error:
            raise Unresolved(error.message.partition("\n")[0]) from None
    raise missing


def address_for(visit: Visit, typed: str) -> str:
    """Raises Unresolved for a place that is off limits."""
    gate = visit.lane.gate
    try:
        typed = typed_url(typed) if _HOST_FIRST.match(typed) else typed
        url = urljoin(visit.page.url if typed.startswith(("#", "?")) else gate.run.url, typed)
    except ValueError:
        raise Unresolved(f"{typed} is not a URL") from None
    if limit := gate.scope.off_limits(url):
        raise Unresolved(f"{url} is refused: {limit}")
    return url


def is_at(wanted: str, url: str) -> bool:
    """Paths compare without case and outer slashes. A host, query or fragment counts only if `wanted` has one."""
    asked, reached = urlsplit(wanted), urlsplit(url)

    def place(text: str) -> str:
        return unquote(text).strip("/").casefold()

    def route(fragment: str) -> str:
        return place(fragment if "?" in asked.fragment else fragment.partition("?")[0])

    return (
        asked.netloc.lower() in ("", reached.netloc)
        and place(asked.path) == place(reached.path)
        and set(parse_qsl(asked.query, keep_blank_values=True)) <= set(parse_qsl(reached.query, keep_blank_values=True))
        and (not asked.fragment or route(asked.fragment) == route(reached.fragment))
    )


async def _why_not_landed(visit: Visit, step: Step) -> str:
    action = step.action
    if action.kind == "goto":
        moved_within = not step.failure and step.loaded is None and is_at(action.value, step.page.url)
        problem = None if moved_within else why_not_loaded(visit, step)
        return problem or ("" if is_at(action.value, step.page.url) else f"{action.value} led to {step.page.url}")
    if step.failure or step.loaded or not action.target:
        return step.failure
    # A control that has gone, as a ticked item does from a list of open ones, cannot be read back.
    element = resolve(visit.tab, action.target)
    if not step.control or not step.page.control(step.control.ref) or await element.count() != 1:
        return ""
    with contextlib.suppress(pw.Error):
        if action.kind in ("check", "uncheck") and await element.is_checked(timeout=READ_TIMEOUT_MS) != (
            action.kind == "check"
        ):
            return f"{action.label} was clicked, but is not {action.kind}ed"
        if action.kind == "fill" and _bare(action.value) not in _bare(
            held := await element.input_value(timeout=READ_TIMEOUT_MS)
        ):
            shown = "something else" if step.control.type == "password" else f'"{held}"'
            return f"{action.label} did not keep what was typed: it holds {shown}"
    return ""


async def action_on(visit: Visit, found: Found, kind: ActionKind, value: str) -> Action:
    """Raises Unresolved."""
    element = resolve(visit.tab, found.locator)
    if found.control and found.control.covered:
        raise Missing(f"{found.label} is behind a dialog or an overlay")
    try:
        if await element.is_disabled(timeout=READ_TIMEOUT_MS):
            raise Missing(f"{found.label} is disabled")
        options = await element.evaluate(
            "e => e.options && [...e.options].map(option => option.label)", timeout=READ_TIMEOUT_MS
        )
    except pw.Error:
        raise Elusive(f"{found.label} left the page while it was being looked up") from None
    action = Action(kind=kind, target=found.locator, label=found.label, value=value)
    if field := await widget_for(visit, action):
        if not value and field.widget != "editor":
            raise Unresolved(f"{found.label} cannot be emptied by typing: click what clears it")
        if field.widget == "radio":
            value = _option(value, list(field.options), found.label)
        return action.but(kind="select" if field.widget in OFFER_CHOICES else "fill", value=value)
    if kind == "select" and options is None:
        raise Unresolved(f'{found.label} is not a <select>: click it, then click the "{value}" option')
    if kind in ("select", "fill") and options is not None:
        value = _option(value, options, found.label)
        return action.but(kind="select", value=value, choices=None if await element.is_visible() else (value,))
    return action


def _option(wanted: str, options: list[str], label: str) -> str:
    alike = {option for option in options if " ".join(option.split()).casefold() == wanted.strip().casefold()}
    if wanted in options or len(alike) == 1:
        return wanted if wanted in options else alike.pop()
    offered = ", ".join(f'"{option}"' for option in options[:10])
    raise Missing(f'{label} has no option "{wanted}"; it offers {offered or "none"}')


def _bare(text: str) -> str:
    """Masked inputs add spaces and punctuation, and change case."""
    return re.sub(r"[\W_]+", "", text).casefold()
