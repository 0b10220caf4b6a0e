"""Removes the records that the run has made in one collection."""

import contextlib
from collections.abc import Collection

from swarm.lab.app import App
from swarm.lab.bulk import delete_several
from swarm.lab.deleting import delete_one, expect_it_gone
from swarm.lab.stepper import NotChecked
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
            gone = [record.mark]
            with contextlib.suppress(NotChecked):
                if app.things.bulk_controls and app.lists.shown.can_be_ticked and len(several := on_this_page()) > 1:
                    # One that is sent by GET shows only in the list.
                    is_written = (await delete_several(app, several)).wrote
                    gone = [mark for mark in several if is_written or not app.lists.row(mark)] or gone
            if gone == [record.mark]:
                await _delete(app, record)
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


async def _delete(app: App, record: OwnRecord) -> None:
    """Any delete may reach for another record, so the list is looked at after each."""
    way, row = app.steps.here, app.lists.row(record.mark) if app.things.listing else None
    step = await delete_one(app, record)
    if not (row and await app.steps.follow(way)):
        if not step.wrote:
            raise NotChecked("deleting one sent nothing")
    elif not await expect_it_gone(app, record.mark, row, step) or (not step.wrote and app.lists.row(record.mark)):
        raise NotChecked("deleting one left it in the list, and may have removed another record")
