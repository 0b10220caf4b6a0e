"""Two choices of one filter that rule each other out do not show the same rows, even where no cell spells them out."""

from swarm.appmodel import relations
from swarm.experiments.experiment import experiment, listed
from swarm.lab.app import App
from swarm.lab.filters import opposite_choices

_MAX_FILTERS = 3


@experiment("Search and filter", needs=listed, cost=1.5)
async def opposite_choices_show_other_rows(app: App) -> None:
    if not app.lists.model.filters:
        return
    await app.lists.open(rows=3)
    names = [one.name for one, _ in await opposite_choices(app)]
    for name in [each for each in names if app.focus in ("", each)][:_MAX_FILTERS]:
        views = []
        for side in (0, 1):
            await app.lists.open()
            choice = next((pair[side] for pair in await opposite_choices(app) if pair[0].name == name), None)
            if choice and await choice.apply() and app.steps.page.status < 400:
                views.append((choice.option, await app.lists.rows()))
                await choice.lift()
        if len(views) == 2 and max(len(rows.texts) for _, rows in views) > 2:
            (one, rows), (other, other_rows) = views
            await app.expect(
                "Search and filter",
                relations.differs,
                rows,
                other_rows,
                about=f"filter {name}",
                subject=name,
                focus=name,
                otherwise=f'the filter is ignored: "{one}" and "{other}" show the same {len(rows.texts)} rows',
                expected="A filter shows the rows that it names, and no others.",
            )
