"""Judges a list's pages by another view of the same rows."""

from swarm.appmodel import relations
from swarm.lab.app import App
from swarm.lab.counting import is_still
from swarm.lab.notebook import Seen
from swarm.lab.stepper import Disturbed
from swarm.records.content import Surroundings
from swarm.records.text import MARK


def first_skipped(rows: Seen, pages: list[Seen]) -> str:
    return next((row for row in rows.texts if not any(row in page.texts for page in pages)), "")


async def expect_on_a_page(app: App, rows: Seen, pages: list[Seen], around: Surroundings, view: str) -> None:
    skipped = first_skipped(rows, pages)
    # Another session may have made it meanwhile, but not if it came with this lease.
    may_be_new = MARK.search(skipped) and not any(record.mark in skipped for record in app.records)
    if skipped and (may_be_new or not await is_still(app, pages[0], around)):
        raise Disturbed("the list changed while it was read")
    await app.expect(
        "Paging",
        relations.is_on_a_page,
        rows,
        *pages,
        about="pages",
        otherwise=f'the pages skip the row "{skipped[:60]}", which {view} shows',
        expected="Pages hold each row once.",
    )
