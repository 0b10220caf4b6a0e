"""A row's delete reaches that row's record, and no other."""

from swarm.appmodel import recognise, relations
from swarm.experiments.experiment import creatable_and_listed, experiment
from swarm.lab.answers import was_objected_to
from swarm.lab.app import App
from swarm.lab.bulk import delete_one
from swarm.lab.stepper import NotChecked
from swarm.records.urls import route_of


@experiment("Right record", needs=creatable_and_listed, cost=1.12)
async def a_delete_removes_that_record_alone(app: App) -> None:
    # One of ours on either side takes the blow if the app reaches for a neighbour.
    first, doomed, last = await app.ours(3)
    await app.listed(doomed)
    listing = app.lists.shown
    names = [cell for column in recognise.text_columns(listing)[:1] for cell in recognise.column_of(listing, column)]
    beside = [each for each in (first, last) if app.lists.row(each.mark)]
    step = await delete_one(app, doomed, [name for name in names if len(name) > 5 and "swm" not in name])
    if (not step.wrote and not step.loaded) or step.page.status >= 400 or was_objected_to(step):
        raise NotChecked("the app did not accept the delete")
    app.forget(doomed)
    aliases = [(route_of(step.url_before), step.control.name if step.control else "", "unchanged")]
    for neighbour in beside:
        if not await app.expect(
            "Right record",
            relations.shows,
            await app.rows_around(neighbour),
            [neighbour.mark],
            about="delete",
            otherwise="deleting one row removed another",
            expected="A delete reaches that row's record alone.",
            aliases=aliases,
        ):
            app.forget(neighbour)
            return
    was = recognise.row_holding(listing, doomed.mark)
    rows, now = await app.rows_around(doomed, is_gone=True), app.lists.row(doomed.mark)
    # A row that now says that it is deleted has been reached.
    if step.wrote and (not now or (was and now.cells == was.cells)):
        await app.expect(
            "Right record",
            relations.lacks,
            rows,
            [doomed.mark],
            about="delete",
            aliases=aliases,
            otherwise="a row was deleted, and is still there",
            expected="A delete reaches that row's record.",
        )
