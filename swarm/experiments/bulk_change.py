"""A bulk action that marks rows, as paid or published, reaches all that were selected, and no other."""

import re

from swarm.appmodel import relations
from swarm.experiments.experiment import creatable_and_listed, experiment
from swarm.lab.app import App
from swarm.lab.bulk import change_several, changes_on_offer
from swarm.lab.stepper import NotChecked

_ACTIONS_TRIED = 2


@experiment("Right record", needs=creatable_and_listed, cost=1.25)
async def a_bulk_change_reaches_the_selected_alone(app: App) -> None:
    if not (await app.known_list()).can_be_ticked:
        return
    await app.listed(await app.record())
    if not (names := changes_on_offer(app)[:_ACTIONS_TRIED]):
        return
    # Made alike, they begin in one state. The one that is spared stands between the others.
    made = [(await app.create(sparse=True, chooses=False))[0] for _ in range(3)]
    first, spared, last = marks = [each.mark for each in made]
    await app.listed(made[1])
    app.forget(*made)
    app.strays += made
    before = {mark: await app.lists.row_read(mark) for mark in marks}
    states = _states(app, marks)
    for name in names:
        await change_several(app, [first, last], name)
        await app.lists.find(spared)
        if (now := _states(app, marks)) != states:
            break
    else:
        raise NotChecked(f'"{names[0]}" changed nothing that the list shows')
    if len(set(states.values())) > 1 or not all(now.values()):
        raise NotChecked("its rows did not begin alike, or have left the page")
    missed = [mark for mark in (first, last) if now[mark] == states[mark]]
    if not missed and now[spared] == states[spared]:
        app.notebook.held("Right record", "bulk change")
        return
    wrong = spared if now[spared] != states[spared] else missed[0]
    await app.expect(
        "Right record",
        relations.same_words if wrong == spared else relations.other_words,
        await app.lists.row_read(wrong),
        before[wrong],
        about="bulk change",
        otherwise=f'"{name}" '
        + ("changed a row that was not selected" if wrong == spared else "changed one of 2 selected rows"),
        expected="A bulk action reaches all that were selected, and no other.",
    )


def _states(app: App, marks: list[str]) -> dict[str, tuple[str, ...]]:
    """Each row's cells, without those that name it or may tell the time."""
    rows = {mark: row.cells if (row := app.lists.row(mark)) else () for mark in marks}
    return {mark: tuple("" if re.search(r"swm|\d", each) else each for each in cells) for mark, cells in rows.items()}
