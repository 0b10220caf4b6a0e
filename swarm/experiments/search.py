"""A search shows what matches and leaves out the rest, and its count, its box and its pages follow."""

from swarm.appmodel import relations
from swarm.experiments.experiment import experiment, listed
from swarm.lab.app import App
from swarm.lab.counting import count_caption
from swarm.lab.narrowed import expect_choice_kept, expect_count_follows, expect_it_survives
from swarm.lab.searching import a_word_that_is_found, expect_it_heeded
from swarm.records.appmodel import Law

_LAW: Law = "Search and filter"


@experiment(_LAW, needs=listed, cost=0.85)
async def a_search_narrows_the_list(app: App) -> None:
    await app.lists.open(rows=3)
    count, had_pages = await count_caption(app), (await app.lists.around()).has_next
    unsearched, everything = app.steps.page, app.lists.texts()
    word, wanted = await a_word_that_is_found(app)
    found, box = await app.lists.rows(), app.lists.search_box()
    # A row may match in a field that the list does not show, but hardly most rows.
    if len(found.texts) > 1 and 2 * sum(relations.shows([row], [word]) for row in found.texts) <= len(found.texts):
        if not await expect_it_heeded(app, found, box, unsearched):
            return
        await app.lists.search(word)
        found = await app.lists.rows()
    is_whole = not (await app.lists.around()).has_next
    if not await app.expect(
        _LAW,
        relations.shows,
        found,
        wanted if is_whole else [word],
        about="search",
        otherwise=f'a search for "{word}" does not find a row that has it',
        expected="A search shows what matches.",
    ):
        return
    app.notebook.learn(
        listing=app.lists.model.model_copy(update={"narrows_by_search": app.lists.texts() != everything})
    )
    await expect_count_follows(app, count, f'a search for "{word}"')
    await expect_it_survives(app, app.lists.rows, word, f'the search for "{word}"', "search")
    if box and box.text == word and await app.lists.search(odd := f"{word}s & #1 + é"):
        await expect_choice_kept(app, _LAW, box, odd)
    await app.lists.open()
    if (
        had_pages
        and await app.lists.turn("last" if (await app.lists.around()).last_page else "next")
        and await app.lists.search(word)
    ):
        await app.expect(
            _LAW,
            relations.shows,
            await app.lists.rows(),
            [word],
            about="search from a later page",
            otherwise=f'a search for "{word}" from a later page shows none of its rows',
            expected="A narrower search shows its rows from any page.",
        )
    await app.lists.open()
