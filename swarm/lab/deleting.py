"""Deletes one record of ours, and sees that it is gone."""

from collections.abc import Iterable

from swarm.appmodel import relations
from swarm.lab.answers import was_carried_out
from swarm.lab.app import App
from swarm.lab.bulk import delete_several
from swarm.lab.notebook import Seen
from swarm.lab.reaching import NoWayToDelete
from swarm.lab.stepper import NotChecked
from swarm.lexicon import says
from swarm.records.content import Row
from swarm.records.experiments import OwnRecord
from swarm.records.steps import Step
from swarm.records.urls import route_of


async def delete_one(app: App, record: OwnRecord, others: Iterable[str] = ()) -> Step:
    """`others` are names that a confirmation must not be about."""
    try:
        step = await app.reach.delete(record, others)
    except NoWayToDelete:
        # Some lists delete nothing but what is selected.
        if not (app.things.listing and await app.lists.find(record.mark) and app.lists.shown.can_be_ticked):
            raise
        step = await delete_several(app, [record.mark])
    if not was_carried_out(step):
        raise NotChecked("the app did not accept the delete")
    return step


def _earlier_causes(deleting: Step) -> list[tuple[str, ...]]:
    return [(route_of(deleting.url_before), deleting.control.name if deleting.control else "", "unchanged")]


def _lasting(row: Row) -> list[str]:
    """Its age changes by itself."""
    return [cell for cell in row.cells if not says("tally", cell)]


def _was_a_switch(app: App, row: Row | None, deleting: Step) -> bool:
    """A cross may only take a record out of use, and then gives way to the button that brings it back."""
    pressed = deleting.control
    if not (row and pressed and pressed.name and pressed.row and not pressed.in_dialog):
        return False
    names = {control.name for control in app.steps.page.controls_in(row)}
    return bool(names) and pressed.name not in names and not says("delete", pressed.name)


async def expect_it_gone(app: App, mark: str, was: Row | None, deleting: Step) -> bool:
    """The list at hand was loaded after `deleting`, and `was` is the record's row before that."""
    now = app.lists.row(mark)
    # A link that only asks "Are you sure?" answers with that page, and one that acts leads on.
    has_acted = deleting.wrote or any(300 < reply.status < 304 and reply.first_party for reply in deleting.replies)
    # A row that now says that it is deleted has been reached.
    if not has_acted or (now and not (was and _lasting(now) == _lasting(was))) or _was_a_switch(app, now, deleting):
        return True
    is_gone = await app.expect(
        "Right record",
        relations.lacks,
        await app.lists.rows(),
        [mark],
        about="delete",
        aliases=_earlier_causes(deleting),
        otherwise="a row was deleted, and is still there",
        expected="A delete reaches that row's record.",
    )
    app.notebook.learn(deletes_wrongly=app.things.deletes_wrongly or not is_gone)
    return is_gone


async def expect_it_spared(
    app: App, other: OwnRecord, seen: Seen, deleting: Step, otherwise: str, about: str = "delete"
) -> bool:
    """`seen` should show `other`, and was loaded after `deleting`."""
    is_spared = await app.expect(
        "Right record",
        relations.shows,
        seen,
        [other.mark],
        about=about,
        otherwise=otherwise,
        expected="A delete reaches what it was aimed at, and no other record.",
        aliases=_earlier_causes(deleting),
    )
    if not is_spared:
        app.forget(other)
        app.notebook.learn(deletes_wrongly=True)
    return is_spared
