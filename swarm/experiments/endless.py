"""A list that loads more as it is scrolled holds each row once."""

from collections import Counter

from swarm.appmodel import relations
from swarm.experiments.experiment import experiment, listed
from swarm.lab.app import App
from swarm.lab.counting import all_pages, is_still
from swarm.lab.scrolling import SMALLEST_BATCH
from swarm.lab.stepper import Disturbed


@experiment("Paging", needs=listed, cost=0.78)
async def scrolling_loads_each_row_once(app: App) -> None:
    model = app.lists.model
    if model.rows < SMALLEST_BATCH or (model.pager and not model.is_endless):
        return
    # The list may have changed since it was last tried.
    app.notebook.learn(listing=model.but(is_endless=None, pager=False))
    await app.lists.open()
    first, around = await app.lists.rows(), await app.lists.around()
    if around.has_next:
        app.notebook.learn(listing=app.lists.model.but(pager=True))
    if around.has_next or not await app.lists.scroll_on():
        app.steps.is_stale |= (await app.lists.rows()).texts != first.texts
        return
    pages, _ = await all_pages(app)
    if len(set(first.texts)) < len(first.texts):
        return
    if not (relations.repeats_no_run(pages[0].texts) or await is_still(app, first, around)):
        raise Disturbed("the list changed while it was read")
    twice = Counter(pages[0].texts).most_common(1)[0][0]
    await app.expect(
        "Paging",
        relations.repeats_no_run,
        pages[0],
        about="scrolled pages",
        otherwise=f'the row "{twice[:60]}" is repeated once scrolling has loaded the next page',
        expected="Pages hold each row once.",
    )
