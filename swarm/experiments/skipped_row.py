"""Where no count tells of a skipped row, a larger page size does."""

from swarm.appmodel import relations
from swarm.experiments.experiment import experiment, listed
from swarm.lab.app import App
from swarm.lab.counting import all_pages, is_still, page_sizes
from swarm.lab.stepper import Disturbed
from swarm.records.text import MARK


@experiment("Paging", needs=listed, cost=0.95)
async def pages_skip_no_row(app: App) -> None:
    if not app.lists.model.pager or app.lists.model.is_counted:
        return
    size = len((await app.lists.open()).rows)
    around = await app.lists.around()
    if not (larger := sorted(each for each in page_sizes(app) if each > size)):
        return
    pages, is_whole = await all_pages(app)
    total = sum(len(page.texts) for page in pages)
    await app.lists.open()
    # Of a long list, the first pages alone have been read.
    fitting = [each for each in larger if is_whole or each < total]
    if not (fitting and (choose := page_sizes(app).get(fitting[-1]))):
        return
    await choose()
    rows = await app.lists.rows()
    skipped = next((row for row in rows.texts if not any(row in page.texts for page in pages)), "")
    await page_sizes(app).get(size, app.lists.open)()
    if skipped and (MARK.search(skipped) or not await is_still(app, pages[0], around)):
        raise Disturbed("the list changed while it was read")
    await app.expect(
        "Paging",
        relations.is_on_a_page,
        rows,
        *pages,
        about="pages",
        otherwise=f'the pages skip the row "{skipped[:60]}", which a larger page size shows',
        expected="Pages hold each row once.",
    )
