"""Selects our own rows and deletes them in one go."""

from swarm.appmodel.recognise import senders_after
from swarm.lab.answers import was_carried_out
from swarm.lab.app import App
from swarm.lab.row_controls import NotItsRow
from swarm.lab.stepper import NotChecked
from swarm.lexicon import is_word_for, says
from swarm.records.actions import Action
from swarm.records.steps import Control, Step
from swarm.records.text import words
from swarm.records.urls import short_url


async def delete_several(app: App, marks: list[str]) -> Step:
    """The rows must be on the page at hand."""
    if not all(map(app.lists.row, marks)):
        raise NotChecked("its records are not on one page of the list")
    if not all(app.rows.is_own(row, mark) for mark in marks if (row := app.lists.row(mark))):
        raise NotItsRow
    known = {(control.component, control.name) for control in app.steps.page.controls}
    ticking = await app.steps.do(Action(kind="fill_form", parts=tuple(map(app.rows.tick_of, marks)), ours="act"))
    ticked = [row for row in app.lists.shown.rows if row.checked]
    if (
        ticking.wrote
        or ticking.failure
        or len(ticked) != len(marks)
        or not all(any(mark in row.text.lower() for mark in marks) for row in ticked)
    ):
        raise NotChecked("its rows could not be selected")
    await app.notebook.picture_before()
    if not await _press_delete(app, known):
        raise NotChecked("no bulk delete was found")
    step = await app.reach.confirming.answer(marks)
    if not was_carried_out(step):
        raise NotChecked("the app did not accept the bulk delete")
    return step


def _outside_rows(app: App) -> list[Control]:
    in_rows = app.lists.shown.controls
    return [c for c in app.steps.page.controls if not (c.ref in in_rows or c.is_field or c.covered)]


def _deletes(control: Control) -> bool:
    # A link with an address of its own deletes what that names, and not what is selected.
    has_a_query = bool(control.name) and "?" in short_url(control.href)
    is_about_the_selection = not control.href.startswith("http") or control.href.endswith("#") or has_a_query
    return (
        says("delete", control.name or control.hints)
        and is_about_the_selection
        and not any(says(concept, control.name) for concept in ("all", "filter", "search"))
    )


def _deletes_the_rows(app: App, option: str) -> bool:
    """As against "Remove the VIP status"."""
    rest = [word for word in words(option).split() if len(word) > 3 and not says("delete", word)]
    named = words(app.things.name, app.steps.page.heading)
    is_plain = len(rest) < 2 or says("ticked", option) or any(word[:4] in named for word in rest)
    return says("delete", option) and is_plain and not says("all", option)


async def _press_delete(app: App, known: set[tuple[str, str]]) -> bool:
    """`known` are the controls that were on offer with no row selected."""
    steps = app.steps
    for field in (each for each in steps.page.inputs if each.shown and each.widget == "select"):
        if option := next((each for each in field.options if _deletes_the_rows(app, each)), None):
            await steps.set_field(field, (option,), "delete")
            outside = _outside_rows(app)
            senders = (c for c in senders_after(steps.page, field) if c in outside and not says("search", c.name))
            go = next(senders, None)
            app.notebook.learn(bulk_controls=(option,))
            return not go or not (await steps.press(go, "delete")).failure

    def may_be_a_menu(control: Control) -> bool:
        opens = control.role == "button" and (says("menu", control.hints) or control.opens_a_menu)
        is_new = (control.component, control.name) not in known
        is_called_so = says("menu", control.name) or (says("ticked", control.name) and says("menu", control.hints))
        return (is_called_so and not control.in_chrome) or (is_new and opens)

    def unlikeliness(control: Control) -> tuple[bool, bool]:
        # If it was there before, the bare word may be a filter's, where it means "clear".
        was_there = (control.component, control.name) in known
        return was_there, is_word_for("delete", control.name) == was_there

    menus = sorted(filter(may_be_a_menu, _outside_rows(app)), key=lambda c: (c.component, c.name) in known)
    for menu in (None, *menus[:2]):
        if menu:
            await steps.press(menu, "read")
        if button := min(filter(_deletes, _outside_rows(app)), key=unlikeliness, default=None):
            app.notebook.learn(bulk_controls=(button.name,))
            return not (await steps.press(button, "delete")).failure
    return False
