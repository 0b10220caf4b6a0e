"""Where no count tells of a skipped row, a larger page size or another order does."""

from swarm.appmodel import listings
from swarm.experiments.experiment import experiment, listed
from swarm.lab.app import App
from swarm.lab.counting import all_pages
from swarm.lab.headers import sort_by
from swarm.lab.page_sizes import page_sizes
from swarm.lab.skipping import expect_on_a_page, first_skipped


@experiment("Paging", needs=listed, cost=0.95)
async def pages_skip_no_row(app: App) -> None:
    if not app.lists.model.pager or app.lists.model.is_counted:
        return
    size = len((await app.lists.open()).rows)
    around = await app.lists.around()
    if not (larger := sorted(each for each in await page_sizes(app) if each > size)):
        return
    pages, is_whole = await all_pages(app)
    total = sum(len(page.texts) for page in pages)
    await app.lists.open()
    # Of a long list, the first pages alone have been read.
    fitting = [each for each in larger if is_whole or each < total]
    if not (fitting and (choose := (await page_sizes(app)).get(fitting[-1]))):
        return
    await choose()
    rows = await app.lists.rows()
    await (await page_sizes(app)).get(size, app.lists.open)()
    await expect_on_a_page(app, rows, pages, around, "a larger page size")


@experiment("Paging", needs=listed, cost=1.35)
async def another_order_lists_the_same_rows(app: App) -> None:
    model = app.lists.model
    if not (model.pager and model.sorts) or model.is_counted:
        return
    listing = await app.lists.open()
    around = await app.lists.around()
    pages, is_whole = await all_pages(app)
    await app.lists.open()
    column = next((at for at in listings.text_columns(listing) if at in listing.sortable), None)
    if not is_whole or column is None or not await sort_by(app, column):
        return
    rows = await app.lists.rows()
    for _ in pages[1:]:
        if first_skipped(rows, pages) or not await app.lists.turn():
            break
        rows = await app.lists.rows()
    await expect_on_a_page(app, rows, pages, around, "another order")
