"""Two orders that are each other's reverse do not show the same rows, even where no column tells what they go by."""

from swarm.appmodel import listings, relations
from swarm.experiments.experiment import experiment, listed
from swarm.lab.app import App
from swarm.lab.orders import choose_order, opposites, orders_of
from swarm.lexicon import says
from swarm.records.content import Listing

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
        if (says("newest", one, other) or says("oldest", one, other)) and _are_of_one_minute(app.lists.shown):
            app.notebook.not_checked("Sort", "its rows are all of one time")
        elif (one != other or turned) and len(set(first.texts)) > 3 and app.steps.page.status < 400:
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


def _are_of_one_minute(listing: Listing) -> bool:
    """Rows that a script has made may tie, and then stand alike in both orders."""
    cells = (row.cells for row in listing.rows)
    times = {
        tuple(str(relations.days(c) or c) for c in each if relations.days(c) or listings.is_an_age(c)) for each in cells
    }
    return len(times) == 1 and any(times)
