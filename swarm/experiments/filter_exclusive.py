"""No row is shown both for "Paid" and for "Unpaid", whatever the columns say."""

from swarm.appmodel import relations
from swarm.experiments.experiment import experiment, listed
from swarm.lab.app import App
from swarm.lab.filters import exclusive_choices
from swarm.lab.notebook import Seen

_MAX_FILTERS = 3


@experiment("Search and filter", needs=listed, cost=1.1)
async def exclusive_choices_share_no_row(app: App) -> None:
    if not app.lists.model.filters:
        return
    await app.lists.open(rows=4)
    pairs = {one.name: (one.option, other.option) for one, other in await exclusive_choices(app)}
    for name in [each for each in pairs if app.focus in ("", each)][:_MAX_FILTERS]:
        if not ((rows := await _rows_with(app, name, 0)) and (other_rows := await _rows_with(app, name, 1))):
            continue
        # Rows that read alike may be different records.
        if any(len(set(each.texts)) < max(len(each.texts), 3) for each in (rows, other_rows)):
            continue
        shared = len(set(rows.texts) & set(other_rows.texts))
        await app.expect(
            "Search and filter",
            relations.are_apart,
            rows,
            other_rows,
            about=f"filter {name}",
            subject=name,
            focus=name,
            otherwise=f'{shared} rows are shown both for "{pairs[name][0]}" and for "{pairs[name][1]}"',
            expected="A filter shows the rows that it names, and no others.",
        )


async def _rows_with(app: App, name: str, side: int) -> Seen | None:
    await app.lists.open()
    choice = next((pair[side] for pair in await exclusive_choices(app) if pair[0].name == name), None)
    if not (choice and (choice.is_chosen() or await choice.apply_and_see_it_sent())):
        return None
    rows = await app.lists.rows()
    await choice.lift()
    return rows
