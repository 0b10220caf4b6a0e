"""A search goes by all of its text, and not by the first letters alone."""

from swarm.appmodel import relations
from swarm.experiments.experiment import experiment, listed
from swarm.lab.app import App
from swarm.lab.searching import a_word_that_is_found
from swarm.records.text import NO_MATCH

_START = 3


@experiment("Search and filter", needs=listed, cost=0.99)
async def a_search_heeds_its_whole_text(app: App) -> None:
    if not (app.lists.model.narrows_by_search or app.notebook.proving):
        return
    await app.lists.open(rows=3)
    word, _ = await a_word_that_is_found(app)
    found, said = await app.lists.rows(), app.steps.page.messages
    spoiled = word[: min(_START, len(word) - 1)] + NO_MATCH
    # An app may say that nothing matches, and leave the last rows standing.
    if found.texts and await app.lists.search(spoiled) and set(app.steps.page.messages) <= set(said):
        await app.expect(
            "Search and filter",
            relations.differs,
            await app.lists.rows(),
            found,
            about="search heeds its start",
            otherwise=f'a search for "{spoiled}" shows the same {len(found.texts)} rows as one for "{word}"',
            expected="A search leaves out what does not match.",
        )
    await app.lists.open()
