"""Walks a list's pages, and finds its stated count and its page sizes."""

import re
from itertools import pairwise

from swarm.appmodel import relations
from swarm.appmodel.relations import integers
from swarm.lab.app import App
from swarm.lab.lists import MAX_PAGES
from swarm.lab.notebook import Seen
from swarm.lexicon import says
from swarm.records.claims import Reading
from swarm.records.content import Caption, Surroundings
from swarm.records.text import MARK

_NEAR = _FEW_PAGES = 3
# How long the list took to make.
_DURATION = re.compile(r"[\d.,]+ ?(ms|s|se[ckg]\w*)\b")
_AGE = re.compile(r"\d+ ?[^\W\d]+")
# Any small number is near a small count.
_FEWEST_TO_DOUBT = 5


async def all_pages(app: App, most: int = MAX_PAGES) -> tuple[list[Seen], bool]:
    """The rows of each page from here on, and whether that is all of them."""
    walk = app.lists.action("walk_pages")
    assert walk.target
    reading = Reading(what="pages", target=walk.target, after=len(app.steps.plan))
    with app.steps.recorded_as(walk):
        # Records of ours may have added a page since the list was first read.
        pages, is_whole = await _walk(app, most + _FEW_PAGES * bool(app.notebook.proving and most == MAX_PAGES))
    return [page._replace(reading=reading) for page in pages], is_whole


async def _walk(app: App, most: int) -> tuple[list[Seen], bool]:
    pages = [await app.lists.rows()]
    while (around := await app.lists.around()).has_next:
        if len(pages) >= (most if around.last_page <= most else _FEW_PAGES) or not await app.lists.turn():
            # An endless list shows only now that it has no more.
            return pages, bool(app.lists.model.is_endless) and not (await app.lists.around()).has_next
        rows, before = await app.lists.rows(), pages[-1].texts
        if has_grown(before, rows.texts):
            # So it has one page.
            if app.lists.shown.cut:
                return [rows], False
            pages = [rows]
            continue
        if rows.texts == before:
            # A pager may offer a next page on its last one too. It then names none beyond it, and offers that again.
            has_moved_on = _promises_more(around, pages) or not (await app.lists.around()).has_next
            return [*pages, *[rows] * has_moved_on], False
        pages.append(rows)
    # A pager that names a later page has only not been understood.
    return pages, not (app.lists.shown.cut or around.last_page > len(pages))


def _promises_more(around: Surroundings, pages: list[Seen]) -> bool:
    """The pager names a later page: by a link, as "Page 1 of 5" does, or by a count of more rows than were seen."""
    seen = sum(len(page.texts) for page in pages)
    stated = [figures for each in around.captions if len(figures := integers(each.text)) > 2 - each.in_pager]
    of_pages = (figures[1] for figures in stated if figures[0] == len(pages) and seen not in figures)
    of_rows = (figures[-1] for figures in stated if seen in figures)
    return max([around.last_page, *of_pages]) > len(pages) or max(of_rows, default=0) > seen


def has_grown(before: tuple[str, ...], rows: tuple[str, ...]) -> bool:
    """As by "Load more". Its rows may tell their age, or be sorted anew."""
    old, new = ({_AGE.sub("", row) for row in each} for each in (before, rows))
    holds_the_old = rows[: len(before)] == before or (len(rows) - len(before) > 2 and 2 * len(old & new) > len(old))
    return len(rows) > len(before) and holds_the_old


def repeats_a_parent(pages: list[tuple[str, ...]]) -> bool:
    """A tree's page begins with the rows that its first one stands below. Pages that overlap repeat their last."""
    heads = [[row for row in page[:3] if row in before] for before, page in pairwise(pages)]
    return any(heads) and all(
        list(page[: len(head)]) == head and before[-1] not in head and not set(page[len(head) :]) & set(before)
        for head, (before, page) in zip(heads, pairwise(pages), strict=True)
    )


def pages_worth_walking(around: Surroundings, size: int) -> int:
    """The last page matters only where a number says what the list should come to."""
    may_count = (size < number <= MAX_PAGES * size for each in around.captions for number in integers(each.text))
    return MAX_PAGES if any(may_count) else 2 * _FEW_PAGES if around.last_page else _FEW_PAGES + 1


async def count_caption(app: App) -> tuple[Caption, int] | None:
    """A caption that gives the range of a first page and the total, and the total's place among its numbers."""
    size, around = len(app.lists.shown.rows), await app.lists.around()
    for caption in around.captions:
        stated = integers(caption.text)
        start = next((at for at in range(len(stated) - 1) if stated[at : at + 2] == [1, size]), None)
        # Figures that only stand side by side are the cells of some row, a version, a time or the head of a diff.
        is_no_range = re.search(rf"\b0?1([ .:,]|\D*\|\D*)0?{size}\b", caption.text)
        if start is None or len(stated) < 3 or is_no_range:
            continue
        if stated[start + 2 :]:
            return caption, start + 2
        # "Up to 50 rows, from 1 to 50" states no total.
        if stated[start - 1] != size or not around.has_next:
            return caption, start - 1
    return None


def has_unseen_pages(count: tuple[Caption, int] | None, sizes: list[int]) -> bool:
    """One full page of many more rows has a pager that was not understood."""
    return bool(count and len(sizes) == 1 and not sizes[0] % 5 and integers(count[0].text)[count[1]] > sizes[0])


def count_near(around: Surroundings, sizes: list[int], first: int, is_alone: bool) -> tuple[Caption, int] | None:
    """A caption that states the count, or a number so near to it that it can be nothing else.

    `sizes` are those of its pages, and it had `first` rows before it grew. `is_alone`: the page has no other list
    that a number could be about.
    """
    total, is_paged = sum(sizes), sum(sizes) > first
    # "1 to 30" says what is shown, and not that there is no more.
    stating = (each for each in around.captions if total in integers(each.text) and integers(each.text) != [1, total])
    right, doubted = max(stating, key=lambda each: each.in_pager, default=None), around.captions
    if right:
        # The pager may state the count once more.
        doubted = tuple(c for c in doubted if c.in_pager and not (right.in_pager or first in integers(c.text)))
    for each in doubted if total >= _FEWEST_TO_DOUBT else ():
        stated = integers(each.text)
        # As in "15 of 38".
        names_the_size = is_paged and len(stated) == 2 and stated[0] == sizes[0]
        if {*stated} == {sizes[0]} and says("previous", each.text):
            # "Previous 50" is a link that leads nowhere yet.
            continue
        is_lone = len(stated) == 1 and (len(each.text.split()) < 5 or bool(re.search(r"\(\d+\)", each.text)))
        is_the_lists = each.in_pager or (each.adjacent and is_alone) or (is_paged and total > 15)
        room = max(_NEAR, total // 3) if (each.in_pager or names_the_size) and not right else _NEAR
        # A letter or two after a number give an age, as in "7m".
        is_worded = re.search(r"[^\W\d]{3}|[^\x00-\u2e7f]", each.text)
        is_near = stated and (abs(stated[-1] - total) <= room or (is_paged and stated[-1] - total == first))
        if (names_the_size or (is_lone and is_the_lists and is_worded)) and is_near:
            return each, len(stated) - 1
    if not right:
        return None
    place = integers(right.text).index(total)
    # "20 of 48" on a lone page has a pager that was not understood.
    is_a_part = integers(right.text)[place + 1 :] and has_unseen_pages((right, place + 1), sizes)
    return None if is_a_part else (right, place)


async def is_still(app: App, first: Seen, around: Surroundings) -> bool:
    """Whether the list's first page and its captions are as they were. Others are writing too."""
    app.steps.is_stale = True
    await app.lists.open()
    now, before = (
        [_DURATION.sub("", each.text) for each in seen.captions] for seen in (await app.lists.around(), around)
    )
    rows = timeless(await app.lists.rows())
    # A list that has grown by "Load more" begins short again.
    had_grown = around.has_next and len(first.texts) > len(rows) > 0
    return rows == timeless(first)[: len(rows) if had_grown else None] and now == before


async def expect_every_page(app: App, pages: list[Seen], around: Surroundings) -> None:
    """`around` is what stood around the first of them, and the last is at hand."""
    if len(pages) >= around.last_page:
        return
    # The walk may also have ended because this page's pager was not understood.
    here = await app.lists.around()
    if here.has_first and not here.last_page and await is_still(app, pages[0], around):
        await app.expect(
            "Paging",
            relations.reaches_its_pages,
            [str(around.last_page)],
            *pages,
            about="pages",
            otherwise=f"the pager names {around.last_page} pages, and going from one to the next shows {len(pages)}",
            expected="Pages hold each row once.",
        )


def timeless(rows: Seen) -> list[str]:
    """A row may tell its age, or how often it was looked at."""
    return ["".join(MARK.findall(row)[:1]) or re.sub(r"\d+", "", row) for row in rows.texts]
