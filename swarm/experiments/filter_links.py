"""A link in the rows that narrows their list, as a tag's does, shows rows that have that tag."""

import json

from swarm.appmodel import listings, relations
from swarm.experiments.experiment import experiment, listed
from swarm.lab.app import App
from swarm.lab.filters import how_it_would_be_wrong
from swarm.lab.stepper import css
from swarm.records.actions import Action


@experiment("Search and filter", needs=listed, cost=0.93)
async def a_rows_tag_shows_rows_that_have_it(app: App) -> None:
    if not app.lists.model.has_facets:
        return
    listing, page = await app.lists.open(rows=4), app.steps.page
    links = (
        each for each in listings.facets_in(page, listing) if not app.steps.walker.guard.why_not_follow(page, each)
    )
    if not (link := next(links, None)):
        return
    before = await app.lists.rows()
    target = css(f"{listing.selector} a[href*='=']:text-is({json.dumps(link.name, ensure_ascii=False)})", 0)
    if not await app.lists.changed_by(Action(kind="follow", target=target, label=f'"{link.name}"', ours="read")):
        return
    rows = await app.lists.rows()
    wrong = how_it_would_be_wrong(rows.texts, link.name, is_ignored=rows.texts == before.texts)
    # Another page may have no such list at all.
    if wrong and rows.texts and app.lists.shown.headers == listing.headers:
        await app.expect(
            "Search and filter",
            relations.all_show,
            rows,
            [link.name],
            about="filter by a row's link",
            otherwise=f'the filter by the link "{link.name}" {wrong}',
            expected="A filter shows the rows that it names, and no others.",
        )
    await app.lists.open()
