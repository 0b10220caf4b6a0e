"""What must hold of a list once it has been narrowed."""

from collections.abc import Awaitable, Callable

from swarm.appmodel import relations
from swarm.lab.app import App
from swarm.lab.counting import all_pages
from swarm.lab.filters import sort_fields
from swarm.lab.headers import sort_by
from swarm.lab.notebook import Seen, quoted
from swarm.lab.stepper import css
from swarm.records.appmodel import Law
from swarm.records.claims import Reading
from swarm.records.content import Caption, Input


async def expect_choice_kept(app: App, law: Law, field: Input, choice: str) -> bool:
    now = next((each for each in app.steps.page.inputs if each.key == field.key), None)
    # Some search boxes come back blank or with an earlier text, whatever was asked.
    is_unrelated = now and now.widget == "text" and not relations.shows(now.value, choice.split()[:1])
    if not now or app.steps.page.status >= 400 or is_unrelated:
        return True
    # A box that knows a query language may set the text in brackets or quotes of its own.
    if now.widget == "text" and set(now.text) - set(choice) & set("()\"'"):
        return True
    return await app.expect(
        law,
        relations.same_rows,
        await app.notebook.read(Reading(what="field", target=css(now.css))),
        [choice],
        about=f"choice {field.key}",
        subject=field.name,
        focus=choice if law == "Sort" else "",
        otherwise=f'the {"sorting" if law == "Sort" else "search for"} "{choice}" comes back as {quoted(now.value)}',
        expected="What was asked for stays chosen, whole.",
    )


async def expect_count_follows(app: App, count: tuple[Caption, int] | None, narrowed_by: str) -> None:
    """`count` is where the whole list states its total."""
    around = await app.lists.around()
    caption = next((each for each in around.captions if count and each.css == count[0].css), None)
    if not (count and caption):
        return
    stated, before, place = relations.integers(caption.text), relations.integers(count[0].text), count[1]
    is_short = len(app.lists.shown.rows) < sorted(before)[1]
    if len(stated) < len(before) or not (is_short or not around.has_next or 0 < around.last_page < 4):
        return
    said, way = await app.lists.caption(caption), app.steps.here
    pages, is_whole = ([await app.lists.rows()], True) if is_short else await all_pages(app)
    total = sum(len(page.texts) for page in pages)
    # A count that is always off by a little is one fault, narrowed or not.
    is_off_alike = stated[place] != before[place] and 0 < abs(stated[place] - total) < 3
    if is_whole and not is_off_alike:
        await app.expect(
            "Search and filter",
            relations.states_count,
            said,
            [str(place)],
            *pages,
            about="count after narrowing",
            otherwise=f"after {narrowed_by} the stated count is {stated[place]}, and the list has {total} rows",
            expected="The count follows a search or a filter.",
        )
    if len(pages) > 1:
        await app.steps.follow(way)


async def expect_it_survives(app: App, read: Callable[[], Awaitable[Seen]], text: str, what: str, focus: str) -> None:
    """Every row shows `text` now, and must do so on the next page and after sorting."""

    async def sort() -> bool:
        field = next(iter(sort_fields(app)), None)
        option = field and next((each for each in field.options if each not in field.value), None)
        sortable = app.lists.shown.sortable
        return (
            await app.lists.choose(field, option)
            if field and option
            else bool(sortable) and await sort_by(app, sortable[0])
        )

    async def turn() -> bool:
        return (await app.lists.around()).has_next and await app.lists.turn()

    moves, loaded = [(turn, "on the next page")], app.steps.latest.loaded
    # A header's link cannot hold what was sent by POST.
    if not (loaded and loaded.method == "POST"):
        moves.append((sort, "by sorting"))
    for move, name in moves:
        if relations.all_show((await read()).texts, [text]) and await move() and app.lists.shown.rows:
            if focus == "search" and app.lists.has_left_its_search_behind:
                return
            seen = await read()
            # A later row may match in a field that the list does not show.
            if (
                2 * sum(relations.shows([row], [text]) for row in seen.texts) <= len(seen.texts)
                or relations.all_show(seen.texts, [text])
                or focus != "search"
            ):
                await app.expect(
                    "Search and filter",
                    relations.all_show,
                    seen,
                    [text],
                    about=f"{'search' if focus == 'search' else 'filter'} lost {name}",
                    focus=focus,
                    otherwise=f"{what} is lost {name}",
                    expected="The choice survives paging and sorting.",
                    aliases=[("filter", app.things.route, focus)],
                )
