"""What was dragged or moved stays there."""

from swarm.appmodel import relations
from swarm.experiments.experiment import creatable_and_listed, experiment
from swarm.lab.app import App
from swarm.lab.moving import drag, own_row, press_mover
from swarm.lab.notebook import Seen
from swarm.lab.stepper import NotChecked

_EXPECTED = "What was dragged or moved stays there."


@experiment("Order", needs=creatable_and_listed, cost=0.88)
async def a_moved_row_stays_there(app: App) -> None:
    if not (await app.known_list()).can_be_reordered:
        raise NotChecked("its rows cannot be moved")
    # With their choices as they come, both have the same parent.
    marks = [(await app.create(sparse=True, chooses=False))[0].mark for _ in range(2)]
    before = await _rows_afresh(app, marks[1])
    upper, lower = sorted(marks, key=lambda mark: next((at for at, row in enumerate(before.texts) if mark in row), -1))
    own_row(app, upper)
    is_dragged = (await app.lists.around()).draggable
    await (drag(app, lower, upper) if is_dragged else press_mover(app, lower, 0))
    moved = await app.lists.rows()
    if not (is_dragged or relations.has_moved(moved.texts, before.texts, [lower])):
        # A row at one end can go only the other way.
        await press_mover(app, lower, 1)
        moved = await _rows_afresh(app, lower)
        otherwise = "a row's buttons that move it are accepted, and it stays where it was"
        await app.expect(
            "Order", relations.has_moved, moved, before, [lower], about="order", otherwise=otherwise, expected=_EXPECTED
        )
        return
    if relations.same_order(moved.texts, before.texts, marks):
        raise NotChecked("the rows kept their order")
    await app.notebook.picture_before()
    await app.expect(
        "Order",
        relations.same_order,
        await _rows_afresh(app, lower),
        moved,
        marks,
        about="order",
        otherwise="a row that was moved is back in its old place after a fresh load",
        expected=_EXPECTED,
    )


async def _rows_afresh(app: App, mark: str) -> Seen:
    app.steps.is_stale = True
    await app.lists.open()
    await app.lists.page_to(mark)
    return await app.lists.rows()
