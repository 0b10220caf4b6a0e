"""An order that is chosen from a list of orders is applied, and stays chosen."""

from swarm.appmodel import listings, relations
from swarm.experiments.experiment import experiment, listed
from swarm.lab.app import App
from swarm.lab.filters import sort_fields
from swarm.lab.narrowed import expect_choice_kept
from swarm.lab.notebook import quoted
from swarm.lab.orders import choose_order, orders_of
from swarm.lexicon import says
from swarm.records.content import Listing
from swarm.records.text import words

_MAX_OPTIONS, _NAMING_COLUMNS = 5, 3


@experiment("Sort", needs=listed, cost=1.05)
async def a_chosen_order_is_applied(app: App) -> None:
    if not (app.lists.model.filters or app.lists.model.offers_orders):
        return
    await app.lists.open(rows=3)
    orders = [each for each in await orders_of(app) if app.focus in ("", each)]
    if not sort_fields(app):
        # A menu is slow to work, and shows no choice afterwards.
        orders = [each for each in orders if _column_for(app.lists.shown, each) is not None]
    for order in orders[:_MAX_OPTIONS]:
        field = next(iter(sort_fields(app)), None)
        if (field and order in field.value) or not await choose_order(app, order):
            continue
        if field and not await expect_choice_kept(app, "Sort", field, order):
            return
        column = _column_for(app.lists.shown, order)
        if column is not None and relations.sort_keys((cells := await app.lists.column(column)).texts)[0]:
            name = app.lists.shown.headers[column] if app.lists.shown.headers else order
            await app.expect(
                "Sort",
                relations.is_sorted,
                cells,
                about="sort",
                subject=name,
                focus=order,
                otherwise=f'sorting by "{order}" does not sort',
                observed=f"The values run {quoted(cells.texts, 200)}.",
                expected="The chosen column is in order for its type.",
                aliases=[("order", app.things.route, key) for key in (words(name), *words(order).split())],
            )


def _column_for(listing: Listing, option: str) -> int | None:
    """The column that the option names. Cards have no headers, but numbers that run in the order of text tell."""
    columns = [
        listings.column_of(listing, at) for at in range(max((len(row.cells) for row in listing.rows), default=0))
    ]
    named = [
        at
        for at, header in enumerate(listing.headers)
        if header and words(header).split()[:1] == words(option).split()[:1]
    ]
    if len(named) == 1 and named[0] < len(columns):
        is_choice = relations.sort_keys(columns[named[0]])[0] == "text" and named != listings.text_columns(listing)[:1]
        return None if is_choice else named[0]
    if says("alphabetical", option) and (texts := listings.text_columns(listing)[:_NAMING_COLUMNS]):
        return next((at for at in texts if relations.is_sorted(columns[at])), texts[0])
    numeric = [
        at for at, cells in enumerate(columns) if relations.sort_keys(cells)[0] == "number" and len(set(cells)) > 3
    ]
    return next(
        (
            at
            for at in numeric
            if relations.is_sorted(columns[at])
            or columns[at] in (sorted(columns[at]), sorted(columns[at], reverse=True))
        ),
        None,
    )
