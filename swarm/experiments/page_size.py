"""Another page size shows rows from wherever it is chosen, and is kept."""

from swarm.appmodel import relations
from swarm.experiments.experiment import experiment, listed
from swarm.lab.app import App
from swarm.lab.counting import all_pages, is_still, page_sizes
from swarm.records.text import MARK


@experiment("Paging", needs=listed, cost=1.45)
async def a_page_size_is_kept(app: App) -> None:
    size = len((await app.lists.open()).rows)
    around = await app.lists.around()
    if not (around.has_next and len(sizes := page_sizes(app)) > 1):
        return
    pages, is_whole = await all_pages(app)
    await app.lists.open()
    if is_whole and (larger := page_sizes(app).get(max(sizes))) and max(sizes) > size:
        await larger()
        rows = await app.lists.rows()
        skipped = next((row for row in rows.texts if not any(row in page.texts for page in pages)), "")
        await page_sizes(app).get(size, app.lists.open)()
        # A row of ours may have come or changed in the meantime.
        if not skipped or (not MARK.search(skipped) and await is_still(app, pages[0], around)):
            await app.expect(
                "Paging",
                relations.is_on_a_page,
                rows,
                *pages,
                about="pages",
                otherwise=f'the pages skip the row "{skipped[:60]}", which a larger page size shows',
                expected="Pages hold each row once.",
            )
    sizes = page_sizes(app)
    for other in [each for each in sorted(sizes) if each != size][:1]:
        await sizes[other]()
        first = await app.lists.rows()
        if len(first.texts) == other and (await app.lists.around()).last_page > 2 and await app.lists.turn():
            await app.expect(
                "Paging",
                relations.as_many,
                await app.lists.rows(),
                first,
                about="page size",
                otherwise=f"the page size of {other} is lost on the next page",
                expected="The page size is kept.",
            )
    await app.lists.open()
    if await app.lists.turn("last" if around.last_page else "next") and (sizes := page_sizes(app)):
        await sizes[max(sizes)]()
        await app.expect(
            "Paging",
            relations.is_there,
            await app.lists.rows(),
            about="page size",
            otherwise=f"a page size of {max(sizes)}, chosen on a later page, shows an empty page",
            expected="A larger page size shows a page that has rows.",
        )
    if restore := page_sizes(app).get(size):
        await restore()
