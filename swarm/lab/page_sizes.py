"""Finds the page sizes that a list offers: in a native list, in a library's own, or as links."""

import functools
import json
from collections import defaultdict
from collections.abc import Awaitable, Callable, Sequence

from swarm.appmodel.recognise import is_page_size
from swarm.appmodel.relations import integers
from swarm.appmodel.routes import query_of
from swarm.lab.app import App
from swarm.lab.stepper import css
from swarm.records.actions import Action
from swarm.records.content import Input, Link
from swarm.records.urls import route_of

Sizes = dict[int, Callable[[], Awaitable[object]]]


async def page_sizes(app: App) -> Sizes:
    """For each size on offer, what chooses it."""
    for field in (each for each in app.steps.page.inputs if each.shown):
        if is_page_size(options := await _options_of(app, field)):
            sized = (each for each in options if integers(each))
            return {integers(each)[0]: functools.partial(_choose, app, field, each) for each in sized}
    return _by_links(app)


async def _options_of(app: App, field: Input) -> Sequence[str]:
    if field.widget != "combobox":
        return field.options * (field.widget == "select")
    known = app.lists.options_seen
    # A library's list must be opened to be read.
    if field.key not in known and integers(field.text) == [len(app.lists.shown.rows)]:
        known[field.key] = await app.steps.visit.options_of(field)
    return known.get(field.key, ())


async def _choose(app: App, field: Input, option: str) -> bool:
    """The field may hold another size by now."""
    now = next((each for each in app.steps.page.inputs if each.key == field.key), field)
    return await app.lists.choose(now, option)


def _by_links(app: App) -> Sizes:
    page = app.steps.page
    offered: defaultdict[tuple[str, str], list[Link]] = defaultdict(list)
    for link in (link for link in page.links if link.listing is None and len(integers(link.name)) == 1):
        for key in (key for key, value in query_of(link.href) if value == str(integers(link.name)[0])):
            offered[route_of(link.href), key].append(link)
    sized = next((links for links in offered.values() if is_page_size({link.name for link in links})), [])
    return {
        integers(link.name)[0]: functools.partial(
            app.lists.changed_by,
            Action(
                kind="follow",
                target=css(f"a[href*='=']:text-is({json.dumps(link.name, ensure_ascii=False)})", -1),
                label=f'"{link.name}"',
                ours="read",
            ),
        )
        for link in sized
    }
