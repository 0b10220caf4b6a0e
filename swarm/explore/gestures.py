"""Hovering, scrolling and dragging, as leads for the explorer."""

from swarm.explore.frontier import Lead
from swarm.records.actions import Action, Locator
from swarm.records.content import Gesture
from swarm.records.steps import Page
from swarm.records.text import MARK
from swarm.records.urls import route_of


def gestures_on(page: Page, has_a_mouse: bool) -> dict[Lead, Action]:
    route, found = route_of(page.url), {}
    for gesture in page.gestures:
        if (has_a_mouse or gesture.kind == "scroll") and not MARK.search(gesture.name):
            group = f"{route} {gesture.kind} {gesture.component} {gesture.value}"
            found[Lead(f"{group} {gesture.name}", "buttons", group, route)] = _action(gesture)
    return found


def _action(gesture: Gesture) -> Action:
    target = Locator(by="css", value=gesture.css)
    if gesture.kind == "scroll":
        label = f"the list to its {'end' if gesture.value == '1' else 'middle'}"
        return Action(kind="scroll", target=target, value=gesture.value, label=label)
    onto = Locator(by="css", value=gesture.onto) if gesture.onto else None
    return Action(kind=gesture.kind, target=target, onto=onto, label=f'"{gesture.name or gesture.component}"')
