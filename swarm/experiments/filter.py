"""A filter shows the rows that it names and no others, alone and beside another."""

import functools

from swarm.appmodel import relations
from swarm.experiments.experiment import experiment, listed
from swarm.lab.app import App
from swarm.lab.filters import Filter, expect_count_follows, expect_it_survives, filters_of
from swarm.records.appmodel import Law

_LAW: Law = "Search and filter"
_MAX_FILTERS = 4


@experiment(_LAW, needs=listed, cost=1.0)
async def a_filter_shows_what_it_names(app: App) -> None:
    await app.lists.open(rows=3)
    count = await app.lists.count_caption()
    names = [each.name for each in await filters_of(app, unfold=True)]
    for turn, name in enumerate([each for each in names if app.focus in ("", each)][:_MAX_FILTERS]):
        await app.lists.open()
        before = await app.lists.rows()
        chosen = next((each for each in await filters_of(app, unfold=True) if each.name == name), None)
        if not (chosen and await chosen.apply()) or chosen.may_span_two_fields:
            continue
        cells = await app.lists.column(chosen.column)
        # "Open" may take in "In progress", so some strays prove nothing.
        is_ignored = (await app.lists.rows()).texts[: len(before.texts)] == before.texts and len(set(cells.texts)) > 1
        is_judged = (
            is_ignored
            or relations.all_show(cells.texts, [chosen.option])
            or relations.lacks(cells.texts, [chosen.option])
        )
        if (
            is_judged
            and await _expect(app, chosen, "is ignored" if is_ignored else "shows the wrong rows")
            and turn < 2
        ):
            await expect_count_follows(app, count, f'the filter "{chosen.option}"')
            await expect_it_survives(
                app, functools.partial(app.lists.column, chosen.column), chosen.option, f'the filter "{name}"', name
            )
            other = next(
                (each for each in await filters_of(app) if each.column != chosen.column and each.is_field), None
            )
            if other and chosen.is_field and await other.apply() and app.lists.shown.rows and chosen.is_chosen():
                await _expect(app, chosen, f'is ignored beside "{other.name}"')
                await other.lift()
        await chosen.lift()


async def _expect(app: App, chosen: Filter, wrong: str) -> bool:
    cells = await app.lists.column(chosen.column)
    return await app.expect(
        _LAW,
        relations.all_show,
        cells,
        [chosen.option],
        about=f"filter {chosen.name}",
        subject=chosen.name,
        focus=chosen.name,
        otherwise=f'the filter "{chosen.option}" {wrong}',
        observed=f'It says "{chosen.option}", and the rows show: {", ".join(dict.fromkeys(cells.texts)) or "nothing"}.',
        expected="A filter shows the rows that it names, and no others.",
        aliases=[("filter", app.things.route, chosen.name)],
    )
