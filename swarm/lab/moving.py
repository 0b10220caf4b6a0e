"""Moves a row of ours, by dragging or by its buttons."""

from swarm.appmodel.offers import movers_in
from swarm.lab.answers import was_objected_to
from swarm.lab.app import App
from swarm.lab.late_writes import with_its_late_write
from swarm.lab.row_controls import NotItsRow
from swarm.lab.stepper import NotChecked, css
from swarm.records.actions import Action
from swarm.records.content import Row
from swarm.records.steps import Step

_HANDLE = ":is([draggable=true]:not(a,img),[class*=drag i],[class*=handle i],[class*=grip i]):visible"


def own_row(app: App, mark: str) -> Row:
    if not (row := app.lists.row(mark)):
        raise NotChecked("its records are not on one page of the list")
    if not app.rows.is_own(row, mark):
        raise NotItsRow
    return row


async def drag(app: App, mark: str, onto: str) -> None:
    own_row(app, mark)
    row, target = app.lists.css_of_row(mark), app.lists.css_of_row(onto)
    # Its handle may show only under the pointer.
    await app.steps.do(Action(kind="hover", target=css(row, 0), label="the row", ours="read"))
    source = css(f"{row} {_HANDLE}, {row}", -1)
    action = Action(kind="drag", target=source, onto=css(target, 0), label=f'the row of "{mark}"', ours="act")
    await _was_accepted(app, await app.steps.do(action))


async def press_mover(app: App, mark: str, number: int) -> None:
    row = own_row(app, mark)
    if not (button := next(iter(movers_in(app.steps.page, row)[number:]), None)):
        raise NotChecked("its row offers no further move")
    await _was_accepted(app, await app.rows.press(row, mark, button, "act"))


async def _was_accepted(app: App, step: Step) -> None:
    step = await with_its_late_write(app.steps, step, expected=False)
    if not step.wrote or was_objected_to(step):
        raise NotChecked("moving a row sent nothing")
