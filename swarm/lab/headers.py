"""Asks a list for another order, by a column's header or by the menu behind it."""

import re

from swarm.lab.app import App
from swarm.lab.lists import DEBOUNCE_TURNS, has_asked_the_server
from swarm.lab.stepper import css
from swarm.lexicon import says
from swarm.records.actions import Action, ActionKind
from swarm.records.steps import Control, Page, Step


async def sort_by(app: App, column: int) -> bool:
    """Whether the app reacted."""
    lists, steps = app.lists, app.steps
    if column not in lists.shown.sortable:
        return False
    page, header, before = steps.page, lists.shown.headers[column], lists.texts()
    was_rising, lists.rising = lists.rising == header, header * (lists.rising != header)
    step = await _press_header(app, column, was_rising)
    menu = [] if step.loaded or lists.texts() != before else _new_beside_the_rows(app, page)
    direction = "descending" if was_rising else "ascending"
    if item := next((c for wanted in (direction, "descending") for c in menu if says(wanted, c.name)), None):
        lists.rising = header * says("ascending", item.name)
        step = await steps.press(item, "read")
    elif len(menu) > 2 and step.page.url == page.url and not has_asked_the_server(step):
        await steps.do(Action(kind="press", value="Escape"))
        return False
    if not (step.failure or step.loaded):
        turns = 1 if has_asked_the_server(step) else 2 * DEBOUNCE_TURNS if step.page.url != page.url else 2
        await steps.until(lambda _: lists.texts() != before, turns)
        await steps.until(lambda _: lists.shown.rows, DEBOUNCE_TURNS)
    by_script = has_asked_the_server(step) and not step.loaded
    return not step.failure and (lists.texts() != before or steps.page.url != page.url or by_script)


async def _press_header(app: App, column: int, was_rising: bool) -> Step:
    listing, page = app.lists.shown, app.steps.page
    header = listing.headers[column]
    sorter = await app.steps.visit.reader.ask("sorterOf", page.listings.index(listing), column, was_rising)
    # Once it is sorted, the arrows of a header may lie over its link.
    kind: ActionKind = (
        "follow" if re.search(r" a(\[.*\])?:visible", sorter) and page.url != app.lists.model.way[0].value else "click"
    )
    action = Action(kind=kind, target=css(sorter, 0), label=f'the header "{header}"', ours="read")
    return await app.steps.do(action, Control(ref="", role="columnheader", name=header))


def _new_beside_the_rows(app: App, before: Page) -> list[Control]:
    known = {control.ref for control in before.controls} | set(app.lists.shown.controls)
    return [control for control in app.steps.page.controls if control.ref not in known]
