"""The chosen column is in order for its type, and the other direction reverses it."""

from itertools import groupby

from swarm.appmodel import recognise, relations
from swarm.experiments.experiment import experiment, listed
from swarm.lab.app import App
from swarm.lab.notebook import Seen, quoted
from swarm.lexicon import says
from swarm.records.text import words

_MAX_COLUMNS = 7


@experiment("Sort", needs=listed, cost=0.9)
async def a_header_sorts_its_column(app: App) -> None:
    listing = await (app.list_of(rows=3) if app.lists.model.sorts else app.lists.open(rows=3))
    names, paged, broken = recognise.text_columns(listing)[:1], False, False
    judged = [
        at
        for at in listing.sortable
        if words(listing.headers[at])
        and relations.sort_keys(recognise.column_of(listing, at))[0]
        and len(set(recognise.column_of(listing, at))) > 1
    ]
    for column in [at for at in judged if app.focus in ("", listing.headers[at])][:_MAX_COLUMNS]:
        views = [await app.lists.column(column)]
        while len(views) < 3 and await app.lists.sort_by(column) and app.lists.shown.rows:
            views.append(await app.lists.column(column))
        # A third click, for a header that goes through "unsorted".
        if (
            len(views) == 3
            and not relations.sorts_both_ways(*(view.texts for view in views))
            and await app.lists.sort_by(column)
        ):
            views.append(await app.lists.column(column))
        if len(views) > 1 and not await _expect_order(app, listing.headers[column], views, is_name=column in names):
            # A second broken column is most likely the same fault.
            if broken:
                return
            broken = True
        last = views[-1]
        is_telling = len(set(last.texts)) > 3 and (column in names or relations.sort_keys(last.texts)[0] != "text")
        if (
            len(views) > 1
            and is_telling
            and not paged
            and relations.is_sorted(last.texts)
            and last.texts != views[0].texts
        ):
            paged = True
            if (await app.lists.around()).has_next and await app.lists.turn():
                await app.expect(
                    "Sort",
                    relations.is_sorted,
                    last,
                    await app.lists.column(column),
                    about="sort on the next page",
                    subject=listing.headers[column],
                    focus=listing.headers[column],
                    otherwise="the sorting is lost on the next page",
                    expected="The order goes on from page to page.",
                )
                await app.lists.open()


async def _expect_order(app: App, header: str, views: list[Seen], is_name: bool) -> bool:
    chosen, kind = views[1:], relations.sort_keys(views[1].texts)[0]
    responds = len({view.texts for view in chosen}) > 1
    is_grouped = all(len(list(groupby(view.texts))) == len(set(view.texts)) for view in chosen)
    as_text = any(
        list(view.texts) == sorted(view.texts, reverse=falling) for view in chosen for falling in (False, True)
    )
    is_any_sorted = any(relations.is_sorted(view.texts) for view in chosen)
    # Choices have an order of their own, and digits may be a code.
    if (
        responds
        and not is_any_sorted
        and ((kind == "text" and is_grouped and not is_name) or (as_text and says("identifier", header)))
    ):
        return True
    is_one_way = len(chosen) == 1 or not is_any_sorted or (responds and kind == "text" and not is_name)
    wrong = (
        "the other direction does not reverse it"
        if is_any_sorted
        else "sorting orders it as text"
        if as_text and kind != "text"
        else "sorting does not sort"
    )
    shown = next((view for view in chosen if relations.is_sorted(view.texts)), chosen[0])
    return await app.expect(
        "Sort",
        relations.is_sorted if is_one_way else relations.sorts_both_ways,
        *([shown] if is_one_way else views),
        about=f"sort {header}" if responds or views[0].texts != views[1].texts else "sort",
        subject=header,
        focus=header,
        otherwise=wrong,
        observed=f"The values run {quoted(shown.texts, 200)}.",
        expected="The chosen column is in order, and the other direction reverses it.",
        aliases=[("order", app.things.route, words(header))],
    )
