"""A box in a row that saves itself stays as it was set."""

from swarm.appmodel import relations
from swarm.experiments.experiment import creatable_and_listed, experiment
from swarm.lab.app import App


@experiment("Round trip", needs=creatable_and_listed, cost=2.2)
async def a_tick_in_a_row_stays(app: App) -> None:
    ours = await app.record()
    await app.listed(ours)
    row = app.lists.row(ours.mark)
    box = next((c for c in app.steps.page.controls_in(row) if c.role in ("checkbox", "switch")), None) if row else None
    if not (row and box and (await app.rows.press(row, ours.mark, box, "act")).wrote):
        return
    is_refused = any(message.tone == "bad" for message in app.steps.page.messages)
    if (row := app.lists.row(ours.mark)) and not is_refused and await app.lists.find(ours.mark):
        await app.expect(
            "Round trip",
            relations.is_ticked,
            await app.lists.rows(),
            [ours.mark],
            [str(row.checked)],
            about="tick",
            otherwise="a tick in a row was sent, and is not kept after a fresh load",
            expected="A box that saves itself stays as it was set.",
        )
