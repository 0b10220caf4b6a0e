"""Where no list shows the records, their own addresses tell which one a delete has reached."""

from swarm.appmodel import relations
from swarm.experiments.experiment import experiment, takes_new_records
from swarm.lab.app import App
from swarm.lab.deleting import delete_one, expect_it_spared
from swarm.lab.stepper import NotChecked
from swarm.records.appmodel import Collection


def _has_no_list(things: Collection) -> bool:
    return takes_new_records(things) and things.edit is not None and not things.listing


@experiment("Right record", needs=_has_no_list, cost=1.05)
async def a_delete_spares_the_pages_of_others(app: App) -> None:
    # Whether the app goes by name or by age, one of ours is likely to be next to it.
    first, doomed, last = sorted(await app.ours(3), key=lambda record: record.mark)
    if not (await app.creating.opens(first) and await app.creating.opens(last) and await app.creating.opens(doomed)):
        raise NotChecked("a record has no address of its own")
    was = app.steps.page.content
    step = await delete_one(app, doomed)
    app.forget(doomed)
    for other in (first, last):
        await app.creating.opens(other)
        if not await expect_it_spared(app, other, await app.text(), step, "deleting one record removed another"):
            return
    if not await app.creating.opens(doomed):
        return
    # It may lie in a bin, or the delete has reached a record that is not ours.
    app.notebook.learn(deletes_wrongly=True)
    app.strays.append(doomed)
    if not (step.wrote and app.steps.page.content == was):
        raise NotChecked("a deleted record still opens at its address")
    await app.expect(
        "Right record",
        relations.lacks,
        await app.text(),
        [doomed.mark],
        about="delete",
        otherwise="a record was deleted, and its page is just as it was",
        expected="A delete reaches that record.",
    )
