"""Removes the records that the run has made in one collection."""

from collections.abc import Collection

from swarm.lab.app import App
from swarm.lab.bulk import delete_several
from swarm.lab.deleting import delete_one, expect_it_gone
from swarm.lab.stepper import NotChecked
from swarm.records.actions import Plan
from swarm.records.events import Tidied
from swarm.records.experiments import OwnRecord
from swarm.records.text import MARK

_MAX_TURNS = 30


async def tidy(app: App, ours: Collection[str]) -> Tidied:
    """`ours` are the tracers of the records that may go."""
    left, removed, reason = {record.mark: record for record in app.records if record.mark in ours}, list[str](), ""

    def on_this_page() -> list[str]:
        rows = app.lists.shown.rows if app.things.listing else ()
        # A row that only refers to a record of ours is someone else's.
        named = (
            next((found for cell in row.cells if (found := MARK.match(cell.lstrip("#.0123456789 ")))), None)
            for row in rows
        )
        column = app.things.columns.get(app.things.name_field)
        return [
            m
            for row, found in zip(rows, named, strict=True)
            if found
            and (m := found[0].lower()) in ours
            and m not in removed
            and (m in left or (column is not None and m in row.cells[column].lower()))
        ]

    try:
        for _ in range(_MAX_TURNS):
            if not left:
                break
            if app.things.deletes_wrongly:
                raise NotChecked("its delete has missed a record, and may remove another")
            record = next(iter(left.values()))
            if app.things.listing and not await app.lists.find(record.mark):
                del left[record.mark]
                continue
            left |= {mark: OwnRecord([mark]) for mark in on_this_page() if mark not in left}
            in_bulk = app.things.bulk_controls and app.lists.shown.can_be_ticked
            gone = await _delete_together(app, on_this_page()) if in_bulk else []
            if not (gone or app.things.deletes_wrongly):
                await _delete(app, record)
                gone = [record.mark]
            removed += gone
            left = {mark: each for mark, each in left.items() if mark not in gone}
    except NotChecked as why:
        reason = str(why)
    needed = [record.mark for record in app.records if record.mark not in ours]
    return Tidied(
        collection=app.things.key,
        removed=tuple(removed),
        left=(*left, *needed),
        reason=reason or "a finding needs them" * bool(needed),
    )


async def _delete_together(app: App, marks: list[str]) -> list[str]:
    """Returns those that went."""
    if len(marks) < 2:
        return []
    way, rows = app.steps.here, {mark: app.lists.row(mark) for mark in marks}
    try:
        step = await delete_several(app, marks)
    except NotChecked:
        return []
    await _back_to_the_list(app, way)
    # One that is sent by GET shows only in the list.
    return [m for m in marks if await expect_it_gone(app, m, rows[m], step) and (step.wrote or not app.lists.row(m))]


async def _back_to_the_list(app: App, way: Plan) -> None:
    """A later page may have gone with its rows."""
    if not await app.steps.follow(way):
        await app.lists.open()


async def _delete(app: App, record: OwnRecord) -> None:
    """Any delete may reach for another record, so the list is looked at after each."""
    way, row = app.steps.here, app.lists.row(record.mark) if app.things.listing else None
    step = await delete_one(app, record)
    if not row:
        if not step.wrote:
            raise NotChecked("deleting one sent nothing")
        return
    await _back_to_the_list(app, way)
    if not await expect_it_gone(app, record.mark, row, step) or (not step.wrote and app.lists.row(record.mark)):
        raise NotChecked("deleting one left it in the list, and may have removed another record")
