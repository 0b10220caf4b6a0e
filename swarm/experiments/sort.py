"""The chosen column is in order for its type, and the other direction reverses it."""

from swarm.appmodel import listings, relations
from swarm.experiments.experiment import experiment, listed
from swarm.lab.app import App
from swarm.lab.notebook import Seen
from swarm.lab.sorting import columns_to_sort, expect_order, one_of_each_kind, views_by
from swarm.records.content import Listing

_MAX_COLUMNS = 8


@experiment("Sort", needs=listed, cost=0.9)
async def a_header_sorts_its_column(app: App) -> None:
    listing = await (app.list_of(rows=3) if app.lists.model.sorts else app.lists.open(rows=3))
    await _sort_by(app, listing, one_of_each_kind(listing))


@experiment("Sort", needs=listed, cost=1.2)
async def every_header_sorts_its_column(app: App) -> None:
    if len(app.lists.model.sorts) > 1:
        listing = await app.lists.open(rows=3)
        await _sort_by(app, listing, [at for at in columns_to_sort(listing) if at not in one_of_each_kind(listing)])


async def _sort_by(app: App, listing: Listing, columns: list[int]) -> None:
    names, has_paged, broken = listings.text_columns(listing)[:1], False, 0
    in_focus = [at for at in columns_to_sort(listing) if app.focus == listing.headers[at]]
    for column in in_focus if app.focus else columns[:_MAX_COLUMNS]:
        header, views = listing.headers[column], await views_by(app, column)
        if len(views) < 2:
            if views:
                app.notebook.not_checked("Sort", f'the header "{header}" did not react')
            continue
        # A second broken column is most likely the same fault.
        if (broken := broken + (not await expect_order(app, header, views, is_name=column in names))) > 1:
            return
        last = views[-1].texts
        is_telling = len(set(last)) > 3 and (column in names or relations.sort_keys(last)[0] != "text")
        if (
            is_telling
            and not (has_paged or app.steps.has_failed)
            and relations.is_sorted(last)
            and last != views[0].texts
        ):
            has_paged = True
            await _expect_it_goes_on(app, column, header, views[-1])


async def _expect_it_goes_on(app: App, column: int, header: str, first_page: Seen) -> None:
    if (await app.lists.around()).has_next and await app.lists.turn():
        following = await app.lists.column(column)
        has_grown = len(following.texts) > len(first_page.texts)
        repeated = (following.texts[:n] for n in range(2, len(first_page.texts) + 1) if not has_grown)
        if any(len(set(head)) > 1 and head == first_page.texts[-len(head) :] for head in repeated):
            # That is the pager's fault.
            await app.lists.open()
            return
        await app.expect(
            "Sort",
            relations.is_sorted,
            *[first_page] * (not has_grown),
            following,
            about="sort on the next page",
            subject=header,
            focus=header,
            otherwise="the sorting is lost on the next page",
            expected="The order goes on from page to page.",
        )
        await app.lists.open()
