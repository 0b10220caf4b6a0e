"""Selects our own rows, and changes or deletes them in one go."""

from swarm.appmodel.recognise import senders_after
from swarm.lab.answers import was_carried_out
from swarm.lab.app import App
from swarm.lab.row_controls import NotItsRow
from swarm.lab.stepper import NotChecked, Purpose
from swarm.lexicon import is_word_for, reads_destructive, says
from swarm.records.actions import Action
from swarm.records.content import Input
from swarm.records.steps import Control, Step
from swarm.records.text import words
from swarm.records.urls import short_url


async def delete_several(app: App, marks: list[str]) -> Step:
    if not await _press_delete(app, await _select(app, marks)):
        raise NotChecked("no bulk delete was found")
    step = await app.reach.confirming.answer(marks)
    if not was_carried_out(step):
        raise NotChecked("the app did not accept the bulk delete")
    return step


async def change_several(app: App, marks: list[str], name: str) -> None:
    """`name` is one of `changes_on_offer`."""
    await _select(app, marks)
    steps = app.steps
    if field := next((each for each in _choices(app) if name in each.options), None):
        await _send_choice(app, field, name, "act")
    elif button := next((each for each in _outside_rows(app) if each.name == name), None):
        await steps.press(button, "act")
    if not (steps.latest.wrote and was_carried_out(steps.latest)):
        raise NotChecked(f'"{name}" changed nothing')


def changes_on_offer(app: App) -> list[str]:
    """The names of the actions that put the selected rows into another state, as "Mark as paid" does."""
    forms = {box.form for box in app.steps.page.controls if box.role == "checkbox" and box.row} - {""}
    # Another choice in the list's form may be a filter, with the same words.
    actions = (each for each in _choices(app) if each.form in forms and any(says("delete", o) for o in each.options))
    buttons = (each.name for each in _outside_rows(app) if each.submits and each.form in forms)
    names = (*(option for each in actions for option in each.options), *buttons)
    return [name for name in names if says("sets_a_state", name) and not _goes_further(name)]


def _goes_further(name: str) -> bool:
    return reads_destructive(name) or any(says(each, name) for each in ("all", "send", "rights", "changes_access"))


async def _select(app: App, marks: list[str]) -> set[tuple[str, str]]:
    """The rows must be on the page at hand. Returns the controls that were on offer with no row selected."""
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
    return known


def _choices(app: App) -> list[Input]:
    return [each for each in app.steps.page.inputs if each.shown and each.widget == "select"]


async def _send_choice(app: App, field: Input, option: str, purpose: Purpose) -> bool:
    await app.steps.set_field(field, (option,), purpose)
    outside = _outside_rows(app)
    go = next((c for c in senders_after(app.steps.page, field) if c in outside and not says("search", c.name)), None)
    return not go or not (await app.steps.press(go, purpose)).failure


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
    for field in _choices(app):
        if option := next((each for each in field.options if _deletes_the_rows(app, each)), None):
            app.notebook.learn(bulk_controls=(option,))
            return await _send_choice(app, field, option, "delete")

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
