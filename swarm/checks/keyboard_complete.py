"""The keyboard reaches and operates every control. Focus can be seen, enters a modal and comes back."""

from collections.abc import Iterator

from swarm import lexicon
from swarm.checks.check import Check, Place, Probe, Snippet, script_beside
from swarm.checks.history import general
from swarm.checks.no_dead_controls import did_nothing
from swarm.records.actions import Action
from swarm.records.findings import Severity, Violation
from swarm.records.steps import Step
from swarm.records.urls import area_of, route_of

_MAX_TABS = 40
_ESCAPE = Action(kind="press", value="Escape")


def _opened_modal(step: Step) -> bool:
    stayed = not step.loaded and step.page.url == step.url_before
    return bool(step.page.modal and not step.before.modal and stayed and step.action.kind == "click")


def _ignored_enter(step: Step) -> bool:
    by_script = step.control is not None and step.control.tag not in ("button", "input", "summary")
    return by_script and step.action.via == "keyboard" and step.action.kind == "click" and did_nothing(step)


def probe(step: Step) -> Probe | None:
    page, previous = step.page, step.previous
    if _ignored_enter(step):
        aimed = step.action.model_copy(update={"via": "mouse"})
        return Probe((aimed.model_copy(update={"kind": "press", "value": "Space"}), aimed))
    if page.modal and _opened_modal(step) and step.action.via != "touch":
        return Probe((_ESCAPE,), once=("modal", page.modal.component, general(page.modal.text)))
    if page.modal and step.action == _ESCAPE and previous and _opened_modal(previous):
        closer = next((c for c in page.controls if c.in_dialog and lexicon.begins_with("cancel", c.name)), None)
        return Probe((Action(kind="click", via="keyboard"),), closer) if closer else None
    control = step.control
    if control and control.tag in ("div", "span", "li") and not control.mouse_only and step.action.via == "mouse":
        usable = (
            step.action.kind == "click" and control.role == "button" and page.control(control.ref) and not step.wrote
        )
        if usable and not page.modal:
            return Probe((step.action.model_copy(update={"via": "keyboard"}),), once=("enter", control.component, ""))
    if page.status == 200 and not page.modal and (step.loaded or page.url != step.url_before) and page.controls:
        presses = Action(kind="tab_through", value=str(min(len(page.controls) + 10, _MAX_TABS)))
        return Probe((presses,), once=("tab", area_of(page.url), route_of(page.url)), for_hunters=True)
    return None


def judge(step: Step) -> Iterator[Violation]:
    yield from _needs_a_mouse(step)
    yield from _modal_focus(step)
    seen = step.measures.get("keyboard_complete")
    if seen and (trap := seen["trap"]):
        yield Violation(
            cause=("trap", trap["component"]),
            severity=Severity.MAJOR,
            summary=f'The keyboard is trapped in "{trap["text"] or trap["component"]}"',
            observed="Neither Tab nor Escape and Tab moves the focus on to the rest of the page.",
            expected="Tab moves through every control and out again.",
            element=trap["element"],
            needs_action=True,
        )
    if seen and (unseen := seen["unseen"]):
        names = ", ".join(dict.fromkeys(f'"{each["text"]}" ({each["component"]})' for each in unseen[:5]))
        yield Violation(
            # One rule, such as `outline: none`, usually hides it everywhere.
            cause=("unseen focus",),
            severity=Severity.IMPORTANT,
            summary=f'The keyboard focus cannot be seen on "{unseen[0]["text"] or unseen[0]["component"]}"',
            observed=f"These look the same with the focus as without it: {names}.",
            expected="The focused control stands out.",
            element=unseen[0]["element"],
            needs_action=True,
        )


def _needs_a_mouse(step: Step) -> Iterator[Violation]:
    control, before = step.control, step.before
    if not control or step.action.kind != "click" or step.action.via == "keyboard" or step.failure:
        return
    acted = step.wrote or step.page.url != step.url_before or step.page.state != before.state
    acted = acted or (
        not step.page.unmoved and (step.page.content, step.page.controls) != (before.content, before.controls)
    )
    if not acted or not step.earlier:
        return
    # A row that can be clicked as a whole usually holds a link that does the same.
    others = [c for c in before.controls if not c.mouse_only and c.ref != control.ref]
    has_twin = any(c.href == step.page.url != step.url_before or (c.name and c.name == control.name) for c in others)
    keys = [s for s in step.earlier[-2:] if s.action.target == step.action.target]
    pressed = step.previous
    if control.mouse_only and not has_twin:
        problem, first = "cannot be reached with Tab", step
    elif len(keys) == 2 and pressed and did_nothing(pressed) and pressed.previous and _ignored_enter(pressed.previous):
        problem, first = "ignores Enter and Space", keys[0]
    else:
        return
    yield Violation(
        cause=(problem, control.component),
        severity=Severity.IMPORTANT,
        summary=f"The {control.describe()} {problem}",
        observed=f"The <{control.tag}> ({control.component}) acts on a click, but {problem}.",
        expected="Whatever a mouse can do, the keyboard can.",
        element=control.component,
        target=step.action.target,
        needs_action=True,
        span=step.since(first),
    )


def _modal_focus(step: Step) -> Iterator[Violation]:
    if (modal := step.page.modal) and _opened_modal(step) and step.page.focus != "modal":
        yield Violation(
            cause=("focus stays behind", modal.component),
            severity=Severity.IMPORTANT,
            summary=f'The focus does not enter the dialog "{modal.text}"',
            observed=f"With {modal.component} open, the focus is still on the page behind it.",
            expected="Opening a modal dialog moves the focus into it.",
            element=modal.element,
            needs_action=True,
        )
    closed = step.before.modal
    if not closed or step.page.modal or step.page.focus or step.replies or step.page.url != step.url_before:
        return
    opening = next((s for s in reversed(step.earlier[-2:]) if s.control and not s.control.in_dialog), None)
    by_keyboard = step.action == _ESCAPE or step.action.via == "keyboard"
    opener = opening.control if opening and opening.action.via != "touch" else None
    if by_keyboard and opening and opener and not opener.mouse_only and step.page.control(opener.ref):
        yield Violation(
            cause=("focus is lost", closed.component),
            severity=Severity.IMPORTANT,
            summary=f'The focus does not come back from the dialog "{closed.text}"',
            observed=f"After {closed.component} closes nothing has the focus, so Tab starts again from elsewhere.",
            expected=f"The focus returns to the {opener.describe()}.",
            needs_action=True,
            span=step.since(opening),
        )


def snippet(violation: Violation) -> Snippet:
    element = f"page.locator({violation.element!r}).first"
    match violation.cause[0]:
        case "trap":
            return Snippet(
                "stops = set()\n"
                "for _ in range(12):\n"
                "    page.keyboard.press('Tab')\n"
                "    stops.add(page.evaluate('document.activeElement.outerHTML'))\n"
                "assert len(stops) > 3"
            )
        case "unseen focus":
            return Snippet(
                f"control = {element}\n"
                "control.blur()\n"
                "control.scroll_into_view_if_needed()\n"
                "box = control.bounding_box()\n"
                "area = {'x': max(box['x'] - 8, 0), 'y': max(box['y'] - 8, 0),\n"
                "        'width': box['width'] + 16, 'height': box['height'] + 16}\n"
                "unfocused = page.screenshot(clip=area, animations='disabled')\n"
                "control.focus()\n"
                "assert page.screenshot(clip=area, animations='disabled') != unfocused"
            )
        case "cannot be reached with Tab":
            reach = "e => e.closest('a[href], button, [tabindex]')?.tabIndex >= 0"
            return Snippet(before=f"reachable = target.evaluate({reach!r})", assertion="assert reachable")
        case "ignores Enter and Space":
            return Snippet(
                before="target.focus()\nwas = page.content()\ntarget.press('Enter')\nsettle(page)\n"
                "if page.content() != was:\n    return",
                assertion="assert page.content() == was",
            )
        case "focus stays behind":
            return Snippet(f"assert {element}.evaluate('dialog => dialog.matches(\":focus-within\")')")
    return Snippet("assert page.evaluate('document.activeElement !== document.body')")


def must_hold_on(violation: Violation) -> Place | None:
    return Place(violation.element) if violation.cause[0] in ("trap", "unseen focus", "focus stays behind") else None


CHECK = Check(
    "keyboard_complete",
    judge,
    snippet,
    script_beside(__name__),
    is_due=lambda step: step.action.kind == "tab_through",
    probe=probe,
    turn=6,
    lasting=True,
    must_hold_on=must_hold_on,
)
