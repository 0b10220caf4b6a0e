"""A row that says how many records it holds says as many as its page lists."""

from swarm.appmodel import listings, relations
from swarm.appmodel.tallies import Tally, tallies_in
from swarm.experiments.experiment import experiment, listed
from swarm.lab.app import App
from swarm.lab.notebook import Seen
from swarm.lab.stepper import css
from swarm.records.actions import goto
from swarm.records.claims import Reading

_MAX_LINKS = 2


@experiment("Agreement", needs=listed, cost=1.0)
async def a_rows_count_is_that_of_its_list(app: App) -> None:
    if not app.lists.model.has_tallies:
        return
    listing = await app.lists.open()
    if not (tallies := tallies_in(app.steps.page, listing)):
        return
    last = tallies[-1]
    cell = await app.lists.cell(last.name, last.column)
    for link in range(min(_MAX_LINKS, *(len(tally.links) for tally in tallies))):
        # Only the same gap in rows of several sizes shows that the number is about that list.
        gaps = set[int | None]()
        for tally in tallies:
            rows = await _rows_behind(app, tally, link)
            gaps.add(tally.stated - len(rows.texts) if rows else None)
            # A number that is lower may leave out a row, as "replies" does the first post.
            if gaps not in ({0}, {1}):
                break
        if rows and gaps in ({0}, {1}):
            await app.expect(
                "Agreement",
                relations.states_count,
                cell,
                ["0"],
                rows,
                about="row count",
                subject="".join(listing.headers[last.column : last.column + 1]),
                otherwise=f'the list shows a count of {last.stated} for "{last.name}", and its page {len(rows.texts)}',
                observed=f"In each of {len(tallies)} rows, the count is one more than the rows on the page behind it.",
                expected="The count in a row is the number of rows on the page behind it.",
            )
            return


async def _rows_behind(app: App, tally: Tally, link: int) -> Seen | None:
    app.steps.is_stale = True
    if not (await app.steps.follow((goto(tally.links[link].href),)) and await app.steps.until(listings.lists_on, 3)):
        return None
    listing = listings.lists_on(app.steps.page)[0]
    if (await app.steps.around(listing)).has_next:
        return None
    return await app.notebook.read(Reading(what="rows", target=css(listing.selector)))
