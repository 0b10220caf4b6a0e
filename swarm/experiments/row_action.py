"""A row's button reaches that row's record, and not its neighbour."""

from swarm.appmodel import relations
from swarm.experiments.experiment import creatable_and_listed, experiment
from swarm.lab.app import App
from swarm.lab.quick_actions import button_in_row
from swarm.lab.stepper import NotChecked
from swarm.lexicon import says


@experiment("Right record", needs=creatable_and_listed, cost=1.3)
async def a_rows_button_reaches_that_record(app: App) -> None:
    await app.listed(known := await app.record())
    if not ((button := button_in_row(app, known)) and button.name) or says("move", button.name):
        return
    # One of ours on either side takes the blow if the app reaches for a neighbour.
    made = [(await app.create(sparse=True, chooses=False))[0] for _ in range(3)]
    await app.listed(ours := made[1])
    before = [await app.lists.row_read(each.mark) for each in made]
    if not ((row := app.lists.row(ours.mark)) and (button := button_in_row(app, ours))):
        return
    step = await app.rows.press(row, ours.mark, button, "act")
    # It may have left the list, and is still to be removed.
    app.forget(*made)
    app.strays += made
    if not step.wrote or any(reply.wrote and reply.status >= 400 for reply in step.replies):
        raise NotChecked(f"{button.describe()} changed nothing")
    app.steps.is_stale = True
    await app.lists.find(ours.mark)
    if (await app.lists.row_read(ours.mark)).texts != before[1].texts:
        app.notebook.held("Right record", "row button")
        return
    for neighbour, was in ((made[at], before[at]) for at in (0, 2) if before[at].texts):
        await app.lists.find(neighbour.mark)
        if (now := await app.lists.row_read(neighbour.mark)).texts != was.texts:
            await app.expect(
                "Right record",
                relations.same_rows,
                now,
                was,
                about="row button",
                otherwise=f"{button.describe()} in one row left that as it was, and changed another",
                expected="A row's button reaches that row's record.",
            )
            return
    raise NotChecked(f"{button.describe()} changed nothing that the list shows")
