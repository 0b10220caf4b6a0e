"""What was dragged or moved stays there."""

from swarm.appmodel import relations
from swarm.experiments.experiment import creatable_and_listed, experiment
from swarm.lab.app import App
from swarm.lab.reaching import NotItsRow
from swarm.lab.stepper import NotChecked, css
from swarm.lexicon import says
from swarm.records.actions import Action

_HANDLE = ":is([draggable=true]:not(a,img),[class*=drag i],[class*=handle i],[class*=grip i])"


@experiment("Order", needs=creatable_and_listed, cost=1.12)
async def a_moved_row_stays_there(app: App) -> None:
    listing = await app.lists.open(rows=1)
    has_buttons = any(says("move", c.name or c.hints) for c in app.reach.in_row(listing.rows[-1]) if len(c.name) < 40)
    if not (has_buttons or (await app.lists.around()).draggable):
        raise NotChecked("its rows cannot be moved")
    await app.listed(await app.record())
    marks = [record.mark for record in await app.ours(2)]
    app.steps.is_stale = True
    await app.lists.open()
    await app.lists.page_to(marks[1])
    before = await app.lists.rows()
    upper, lower = sorted(marks, key=lambda mark: next((at for at, row in enumerate(before.texts) if mark in row), -1))
    if not (app.lists.row(upper) and (row := app.lists.row(lower))):
        raise NotChecked("its records are not on one page of the list")
    if not app.reach.owns_row(row, lower):
        raise NotItsRow
    if (await app.lists.around()).draggable:
        source = css(f"{app.reach.row_css(lower)} {_HANDLE}, {app.reach.row_css(lower)}", -1)
        step = await app.steps.do(
            Action(
                kind="drag",
                target=source,
                onto=css(app.reach.row_css(upper), 0),
                label=f'the row of "{lower}"',
                ours="act",
            )
        )
    else:
        button = next(c for c in app.reach.in_row(row) if says("move", c.name or c.hints))
        step = await app.reach.press_in_row(row, lower, button, "act")
    step = await app.forms.written(step, expected=False)
    moved = await app.lists.rows()
    if (
        not step.wrote
        or any(r.wrote and (r.status >= 400 or r.complaint) for r in step.replies)
        or relations.same_order(moved.texts, before.texts, marks)
    ):
        raise NotChecked("moving a row sent nothing")
    await app.notebook.picture_before()
    await app.lists.open()
    await app.lists.page_to(lower)
    await app.expect(
        "Order",
        relations.same_order,
        await app.lists.rows(),
        moved,
        marks,
        about="order",
        otherwise="a row that was moved is back in its old place after a fresh load",
        expected="What was dragged or moved stays there.",
    )
