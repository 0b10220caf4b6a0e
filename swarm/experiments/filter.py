"""A filter shows the rows that it names and no others: alone, beside another, and on every page."""

import functools
from collections.abc import AsyncIterator

from swarm.experiments.experiment import experiment, listed
from swarm.lab.app import App
from swarm.lab.counting import count_caption
from swarm.lab.filters import Filter, expect_its_rows, expect_none_missing, filters_of, how_it_would_be_wrong
from swarm.lab.narrowed import expect_count_follows, expect_it_survives
from swarm.lab.notebook import Seen

_MAX_FILTERS = 4


@experiment("Search and filter", needs=listed, cost=0.95)
async def a_filter_shows_what_it_names(app: App) -> None:
    await app.lists.open(rows=3)
    heeds_one = False
    async for chosen in _those_that_work(app, most=_MAX_FILTERS):
        heeds_one = True
        await chosen.lift()
        if chosen.second:
            await app.lists.open()
            before = await app.lists.rows()
            if await chosen.second.apply() and not chosen.second.may_span_two_fields:
                await _judge(app, chosen.second, before)
                await chosen.second.lift()
    app.notebook.learn(listing=app.lists.model.model_copy(update={"heeds_a_filter": heeds_one}))


@experiment("Search and filter", needs=listed, cost=1.12)
async def a_filter_stays_in_force(app: App) -> None:
    if app.lists.model.heeds_a_filter is False and not app.notebook.proving:
        return
    await app.lists.open(rows=3)
    count = await count_caption(app)
    async for chosen in _those_that_work(app, most=2):
        await expect_count_follows(app, count, f'the filter "{chosen.option}"')
        cells = functools.partial(app.lists.column, chosen.column)
        await expect_it_survives(app, cells, chosen.option, f'the filter "{chosen.name}"', chosen.name)
        other = next((each for each in await filters_of(app) if each.column != chosen.column and each.is_field), None)
        if other and chosen.is_field and await other.apply() and app.lists.shown.rows and chosen.is_chosen():
            await expect_its_rows(app, chosen, f'is ignored beside "{other.name}"')
            await other.lift()
        await chosen.lift()


async def _those_that_work(app: App, most: int) -> AsyncIterator[Filter]:
    """Applies and judges each. One that is yielded is still in force."""
    names = [each.name for each in await filters_of(app, unfold=True)]
    for name in [each for each in names if app.focus in ("", each)][:_MAX_FILTERS]:
        if not most:
            return
        await app.lists.open()
        before, unfiltered = await app.lists.rows(), app.lists.shown
        chosen = next((each for each in await filters_of(app, unfold=True) if each.name == name), None)
        if not (chosen and await chosen.apply()) or chosen.may_span_two_fields:
            continue
        if await _judge(app, chosen, before) and await expect_none_missing(app, chosen, unfiltered):
            most -= 1
            yield chosen
        else:
            await chosen.lift()


async def _judge(app: App, chosen: Filter, before: Seen) -> bool:
    """Whether it was seen to work."""
    cells = (await app.lists.column(chosen.column)).texts
    is_ignored = (await app.lists.rows()).texts[: len(before.texts)] == before.texts
    wrong = how_it_would_be_wrong(cells, chosen.option, is_ignored)
    return bool(wrong) and await expect_its_rows(app, chosen, wrong)
