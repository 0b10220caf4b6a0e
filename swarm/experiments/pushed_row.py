"""A row that a new record pushes off the first page is on the next."""

from swarm.appmodel import listings, relations
from swarm.experiments.experiment import creatable_and_listed, experiment
from swarm.lab.app import App
from swarm.lab.counting import all_pages, is_still
from swarm.lab.stepper import Disturbed


@experiment("Paging", needs=creatable_and_listed, cost=1.14)
async def a_row_that_is_pushed_over_is_on_the_next_page(app: App) -> None:
    if not app.lists.model.pager or app.lists.model.is_counted:
        return
    naming = listings.text_columns(await app.lists.open(rows=3))
    if not naming:
        return
    before = await app.lists.column(naming[0])
    await app.create(sparse=True, chooses=False)
    await app.lists.open()
    if relations.still_lists(before.texts, (await app.lists.rows()).texts):
        return
    around = await app.lists.around()
    pages, _ = await all_pages(app)
    lost = [name for name in before.texts if not relations.still_lists([name], *(page.texts for page in pages))]
    # Many that read otherwise now are no gap.
    if len(pages) < 2 or len(lost) > 1:
        return
    if lost and not await is_still(app, pages[0], around):
        raise Disturbed("the list changed while it was read")
    await app.expect(
        "Paging",
        relations.still_lists,
        before,
        *pages,
        about="pages",
        otherwise=f'the pages skip the row "{"".join(lost)[:60]}", once a new record has pushed it off the first',
        expected="Pages hold each row once.",
    )
