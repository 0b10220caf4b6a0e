"""Two choices of one filter that rule each other out show other rows, even where no cell spells them out."""

from collections.abc import AsyncIterator, Awaitable, Callable

from swarm.appmodel import relations
from swarm.experiments.experiment import experiment, listed
from swarm.lab.app import App
from swarm.lab.filters import Filter, exclusive_choices, opposite_choices
from swarm.lab.notebook import Seen

_MAX_FILTERS = 3
_Pairs = Callable[[App], Awaitable[list[tuple[Filter, Filter]]]]


@experiment("Search and filter", needs=listed, cost=1.1)
async def exclusive_choices_share_no_row(app: App) -> None:
    """By their words, as "Paid" and "Unpaid"."""
    async for name, (one, other), views in _both_views(app, exclusive_choices):
        # Rows that read alike may be different records.
        if all(len(set(view.texts)) >= max(len(view.texts), 3) for view in views):
            shared = len(set(views[0].texts) & set(views[1].texts))
            wrong = f'{shared} rows are shown both for "{one}" and for "{other}"'
            await _expect(app, relations.are_apart, name, views, wrong)


@experiment("Search and filter", needs=listed, cost=1.5)
async def opposite_choices_show_other_rows(app: App) -> None:
    """By their column, which shows one of a few icons or codes."""
    async for name, (one, other), views in _both_views(app, opposite_choices):
        if max(len(view.texts) for view in views) > 2:
            wrong = f'the filter is ignored: "{one}" and "{other}" show the same {len(views[0].texts)} rows'
            await _expect(app, relations.differs, name, views, wrong)


async def _both_views(app: App, pairs_of: _Pairs) -> AsyncIterator[tuple[str, list[str], list[Seen]]]:
    if not app.lists.model.filters:
        return
    await app.lists.open(rows=3)
    options = {pair[0].name: [each.option for each in pair] for pair in await pairs_of(app)}
    for name in [each for each in options if app.focus in ("", each)][:_MAX_FILTERS]:
        if (one := await _view(app, pairs_of, name, 0)) and (other := await _view(app, pairs_of, name, 1)):
            yield name, options[name], [one, other]


async def _view(app: App, pairs_of: _Pairs, name: str, side: int) -> Seen | None:
    await app.lists.open()
    choice = next((pair[side] for pair in await pairs_of(app) if pair[0].name == name), None)
    if not (choice and (choice.is_chosen() or await choice.apply_and_see_it_sent())):
        return None
    rows = await app.lists.rows()
    await choice.lift()
    return rows


async def _expect(app: App, relation: Callable[..., bool], name: str, views: list[Seen], otherwise: str) -> None:
    await app.expect(
        "Search and filter",
        relation,
        *views,
        about=f"filter {name}",
        subject=name,
        focus=name,
        otherwise=otherwise,
        expected="A filter shows the rows that it names, and no others.",
    )
