"""A bulk action reaches all that were selected, and no other."""

from swarm.appmodel import relations
from swarm.experiments.experiment import creatable_and_listed, experiment
from swarm.lab.app import App
from swarm.lab.bulk import delete_several
from swarm.lab.deleting import expect_it_spared
from swarm.lab.stepper import NotChecked


@experiment("Right record", needs=creatable_and_listed, cost=0.97)
async def a_bulk_delete_reaches_the_selected_alone(app: App) -> None:
    if not (await app.known_list()).can_be_ticked:
        return
    spared, *doomed = await app.ours(3)
    await app.listed(doomed[-1])
    step = await delete_several(app, [record.mark for record in doomed])
    is_praised = any(message.tone == "good" for message in step.page.messages)
    app.forget(*doomed)
    taken = "a bulk delete removed a row that was not selected"
    await expect_it_spared(app, spared, await app.rows_around(spared), step, taken, about="bulk")
    seen = [(record, await app.rows_around(record, is_gone=True)) for record in doomed]
    app.strays += (left := [record for record, rows in seen if relations.shows(rows.texts, [record.mark])])
    if len(left) == len(doomed) and not is_praised:
        raise NotChecked("nothing shows that the app took it for a delete")
    for record, rows in seen:
        await app.expect(
            "Right record",
            relations.lacks,
            rows,
            [record.mark],
            about="bulk",
            otherwise=f"a bulk delete of 2 selected rows left {'both' if left[1:] else 'one'} in the list",
            expected="A bulk action reaches all that were selected.",
        )
