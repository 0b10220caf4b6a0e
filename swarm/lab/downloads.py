"""Fetches the file behind a link, and no link that the guard would leave alone."""

import json
from collections.abc import Callable
from typing import Literal

from swarm.lab.app import App
from swarm.lab.notebook import Seen
from swarm.lab.stepper import css
from swarm.records.claims import Reading
from swarm.records.content import Link


async def fetch(
    app: App, what: Literal["bytes", "download"], links: str, is_wanted: Callable[[Link], bool] = lambda _: True
) -> Seen:
    """`links` is a selector. It names the other links to leave out, since a wanted address may differ in a replay."""
    page, guard = app.steps.page, app.steps.walker.guard
    found = await app.steps.visit.reader.links_among(css(links))
    others = (written for written, link in found.items() if not is_wanted(link) or guard.why_not_follow(page, link))
    left_out = "".join(f":not([href={json.dumps(written, ensure_ascii=False)}])" for written in others)
    return await app.notebook.read(Reading(what=what, target=css(f":is({links}):not([data-method]){left_out}")))
