"""Where the next page's address says at which row it begins, a page that begins earlier shows a skipped row."""

import re

from swarm.experiments.experiment import experiment, listed
from swarm.lab.app import App
from swarm.lab.counting import all_pages
from swarm.lab.skipping import expect_on_a_page
from swarm.records.actions import goto

_FEWEST_ROWS = 6


@experiment("Paging", needs=listed, cost=1.0)
async def a_page_between_two_shows_no_other_row(app: App) -> None:
    if not app.lists.model.pager or app.lists.model.is_counted:
        return
    size, first = len((await app.lists.open()).rows), app.steps.page.url
    around = await app.lists.around()
    offset = re.compile(rf"(?<=[\w\]]=){size}(?![^&#])")
    if size < _FEWEST_ROWS or offset.search(first) or not await app.lists.turn():
        return
    between, found = offset.subn(str(size // 2), app.steps.page.url)
    if found != 1:
        return
    await app.lists.open()
    pages, _ = await all_pages(app, 2)
    await app.steps.do(goto(between))
    rows = await app.lists.rows()
    # With fewer rows, the figure was a page's size. With none of the first page's, it was an id.
    if len(pages) > 1 and len(rows.texts) > size // 2 and pages[0].texts[-1] in rows.texts:
        await expect_on_a_page(app, rows, pages, around, "a page that begins between two others")
