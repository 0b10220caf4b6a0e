"""A row's delete reaches that row's record, and no other."""

from swarm.appmodel import listings
from swarm.experiments.experiment import creatable_and_listed, experiment
from swarm.lab.app import App
from swarm.lab.deleting import delete_one, expect_it_gone, expect_it_spared


@experiment("Right record", needs=creatable_and_listed, cost=0.86)
async def a_delete_removes_that_record_alone(app: App) -> None:
    ours = await app.ours(3)
    await app.listed(ours[1])
    listing = app.lists.shown
    rows = {each.mark: row for each in ours if (row := listings.row_holding(listing, each.mark))}
    shown = sorted((each for each in ours if each.mark in rows), key=lambda each: listing.rows.index(rows[each.mark]))
    # One of ours on either side takes the blow if the app reaches for a neighbour.
    doomed = shown[1] if shown[2:] else ours[1]
    names = [cell for column in listings.text_columns(listing)[:1] for cell in listings.column_of(listing, column)]
    step = await delete_one(app, doomed, [name for name in names if len(name) > 5 and "swm" not in name])
    app.forget(doomed)
    for neighbour in (each for each in shown if each is not doomed):
        if not await expect_it_spared(
            app, neighbour, await app.rows_around(neighbour), step, "deleting one row removed another"
        ):
            return
    if not (shown[2:] and all(app.lists.row(each.mark) for each in shown if each is not doomed)):
        await app.lists.find(doomed.mark, is_gone=True)
    await expect_it_gone(app, doomed.mark, rows.get(doomed.mark), step)
