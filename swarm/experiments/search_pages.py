"""A search that fills several pages is still there on the second."""

from swarm.appmodel import listings, relations
from swarm.experiments.experiment import experiment, listed
from swarm.lab.app import App
from swarm.lab.stepper import css
from swarm.records.claims import Reading


@experiment("Search and filter", needs=listed, cost=1.17)
async def a_search_goes_on_to_its_next_page(app: App) -> None:
    model = app.lists.model
    if not (model.pager and (model.search or model.asks)) or model.ignores_search:
        return
    word, unsearched = listings.commonest_word(await app.lists.open()), app.lists.view()
    if not (word and await app.lists.search(word)):
        return
    if app.lists.view() == unsearched:
        # The box may only have made suggestions.
        return
    box = app.lists.search_box()
    # Every row may hold the word, so the box tells: an app that shows it on the first page must on the second.
    has_turned = box and box.text == word and (await app.lists.around()).has_next and await app.lists.turn()
    if box and has_turned and not app.lists.has_left_its_search_behind:
        await app.expect(
            "Search and filter",
            relations.same_rows,
            await app.notebook.read(Reading(what="field", target=css(box.css))),
            [word],
            about="search lost on the next page",
            focus="search",
            otherwise=f'the search for "{word}" is lost on the next page',
            expected="The choice survives paging and sorting.",
        )
