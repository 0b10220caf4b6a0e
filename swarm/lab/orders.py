"""The orders that a list offers apart from its headers: in a select, or in a menu."""

from itertools import combinations

from swarm.appmodel.listings import lists_on, names_an_order
from swarm.lab.app import App
from swarm.lab.filters import sort_fields
from swarm.lexicon import says
from swarm.records.actions import Action
from swarm.records.steps import Control
from swarm.records.text import words
from swarm.safety.guard import leads_away


async def orders_of(app: App) -> list[str]:
    if fields := sort_fields(app):
        return list(fields[0].options)
    if names := [item.name for item in await _opened(app)]:
        app.steps.is_stale = True
        await app.lists.open()
    return names


async def choose_order(app: App, order: str) -> bool:
    """Whether the app reacted."""
    if fields := sort_fields(app):
        return order in fields[0].value or await app.lists.choose(fields[0], order)
    item = next((each for each in await _opened(app) if each.name == order), None)
    if not (item and (target := await app.steps.visit.locate(item))):
        return False
    action = Action(kind="click", target=target, label=item.describe(), ours="read")
    return bool(await app.lists.changed_by(action, item)) or item.chosen


def opposites(orders: list[str]) -> list[tuple[str, str]]:
    """As "A to Z" and "Z to A" are in any language, and two that differ in a word for the direction alone."""

    def are_opposite(one: str, other: str) -> bool:
        ones, others = words(one).split(), words(other).split()
        apart = set(ones) ^ set(others)
        turn = len(apart) < 3 and all(any(says(way, each) for each in apart) for way in ("ascending", "descending"))
        turn |= len(apart) == 1 and says("descending", *apart)
        turn |= all(says(age, one) != says(age, other) for age in ("newest", "oldest"))
        return turn or (ones != others and sorted(ones) == sorted(others))

    return [pair for pair in combinations(orders, 2) if are_opposite(*pair)]


async def _opened(app: App) -> list[Control]:
    """The items of the menu."""
    page = app.steps.page
    in_rows = app.lists.shown.controls
    openers = [
        c
        for c in page.controls
        if not (c.is_field or c.submits or c.covered or c.ref in in_rows or leads_away(page, c))
        and c.name not in app.lists.shown.headers
        and (says("sort", c.name or c.hints) or names_an_order(c))
        # "New order" sorts nothing.
        and not says("save", c.name)
        and not says("create", c.name)
    ]
    # Of several lists, each may have its own.
    is_unclear = len(openers) > 1 and len(lists_on(page)) > 1
    if not openers or is_unclear or (await app.steps.press(openers[0], "read")).failure:
        return []
    known, rows = {c.ref for c in page.controls}, app.lists.shown.rows
    in_rows = {ref for row in rows for ref in row.controls}
    return [c for c in app.steps.page.controls if c.name and not (c.ref in known | in_rows or c.is_field)]
