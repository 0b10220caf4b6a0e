"""Two orders that are each other's reverse do not show the same rows, even where no column tells what they go by."""

from swarm.appmodel import relations
from swarm.experiments.experiment import experiment, listed
from swarm.lab.app import App
from swarm.lab.orders import choose_order, opposites, orders_of
from swarm.lexicon import says

_MAX_PAIRS = 2


@experiment("Sort", needs=listed, cost=1.04)
async def opposite_orders_differ(app: App) -> None:
    if not app.lists.model.offers_orders:
        return
    await app.lists.open(rows=4)
    orders = await orders_of(app)
    # An item may turn its order round each time. Many rows may share a priority, and hardly a name.
    pairs = opposites(orders) or [(each, each) for each in orders if says("name", each)][:1]
    for one, other in [pair for pair in pairs if app.focus in ("", pair[1])][:_MAX_PAIRS]:
        if not await choose_order(app, one):
            continue
        first, first_url = await app.lists.rows(), app.steps.page.url
        if not await choose_order(app, other):
            continue
        turned = says("descending", first_url) != says("descending", app.steps.page.url)
        if (one != other or turned) and len(set(first.texts)) > 3 and app.steps.page.status < 400:
            await app.expect(
                "Sort",
                relations.other_words,
                await app.lists.rows(),
                first,
                about="sort direction",
                subject=other,
                focus=other,
                otherwise=f'"{one}" and "{other}" give the same order'
                if one != other
                else "the other direction does not reverse it",
                expected="The chosen column is in order, and the other direction reverses it.",
            )
    await app.lists.open()
