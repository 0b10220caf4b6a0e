"""A link in the rows that narrows their list, as a tag's does, shows rows that have that tag."""

import json

from swarm.appmodel import listings, relations
from swarm.experiments.experiment import experiment, listed
from swarm.lab.app import App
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
    is_ignored = rows.texts == before.texts
    # A wider tag may take in others, so some strays prove nothing. Another page may have no such list at all.
    is_plain = relations.all_show(rows.texts, [link.name]) or relations.lacks(rows.texts, [link.name])
    if rows.texts and app.lists.shown.headers == listing.headers and (is_ignored or is_plain):
        wrong = "is ignored" if is_ignored else "shows the wrong rows"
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
