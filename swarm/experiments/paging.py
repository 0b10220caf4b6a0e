"""Pages hold each row once, and the stated count is the number of rows."""

from collections import Counter

from swarm.appmodel import listings, relations
from swarm.experiments.experiment import experiment, listed
from swarm.lab import counting
from swarm.lab.app import App
from swarm.lab.stepper import Disturbed, NotChecked


@experiment("Paging", needs=listed, cost=0.8)
async def pages_hold_each_row_once(app: App) -> None:
    first = len((await app.lists.open(rows=2)).rows)
    around, ranged = await app.lists.around(), await counting.count_caption(app)
    captions = {caption: await app.lists.caption(caption) for caption in around.captions}
    pages, is_whole = await counting.all_pages(app, counting.pages_worth_walking(around, first))
    texts, sizes = [page.texts for page in pages], [len(page.texts) for page in pages]
    pinned = relations.pinned(*texts)
    if not pinned and all(texts) and counting.repeats_a_parent(texts):
        raise NotChecked("its pages begin with rows of the page before, as those of a tree do")
    total, is_paged = sum(sizes), len(pages) > 1
    is_alone = len(listings.lists_on(app.steps.page)) < 2
    is_countable = is_whole and not (around.virtual or pinned or counting.has_unseen_pages(ranged, sizes))
    count = (ranged or counting.count_near(around, sizes, first, is_alone)) if is_countable else None
    app.notebook.learn(listing=app.lists.model.model_copy(update={"pager": is_paged, "is_counted": bool(count)}))
    if not (is_paged or count):
        raise NotChecked("its list has one page and states no count" if is_whole else "its end could not be reached")
    # What others write meanwhile cannot make a page short.
    if len(pages) > 2 and not (count or around.virtual):
        await app.expect(
            "Paging",
            relations.fills_its_pages,
            *pages,
            about="pages",
            otherwise=f"a page lacks a row though more follow: the pages hold {sizes} rows",
            expected="Pages hold each row once.",
        )
    # Rows that read the same may be two records.
    tells_rows_apart = all(len(set(page.texts)) == len(page.texts) for page in pages) and len(pages[0].texts) > 4
    # A record that is made meanwhile can make a wrong count look right, too.
    is_wrong = count and relations.integers(count[0].text)[count[1]] != total
    is_in_doubt = is_wrong or (is_paged and count) or not relations.repeat_no_row(*texts)
    if app.notebook.is_broken:
        return
    if is_in_doubt and not await counting.is_still(app, pages[0], around):
        raise Disturbed("the list changed while it was read")
    if is_paged and tells_rows_apart:
        shown = Counter(row for page in texts for row in page[pinned:])
        twice = max(shown, key=lambda row: (shown[row], bool(row)))
        if not await app.expect(
            "Paging",
            relations.repeat_no_row,
            *pages,
            about="pages",
            otherwise=f'the row "{twice[:60]}" is repeated on two pages',
            expected="Pages hold each row once.",
        ):
            return
    if is_paged and is_whole and not count:
        await counting.expect_every_page(app, pages, around)
    if count:
        caption, place = count
        await app.expect(
            "Paging",
            relations.states_count,
            captions[caption],
            [str(place)],
            *pages,
            about="count",
            otherwise=f"the stated count is {relations.integers(caption.text)[place]}, and the list has {total} rows",
            observed=f'It says "{caption.text}". Its pages hold {sizes} rows.',
            expected="The stated count is the number of rows, and no page skips one.",
            aliases=[("count", app.things.route)],
        )
