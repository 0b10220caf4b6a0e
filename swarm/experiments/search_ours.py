"""A search for one of our records leaves out our other one."""

from swarm.appmodel import relations
from swarm.experiments.experiment import creatable_and_listed, experiment
from swarm.lab.app import App


@experiment("Search and filter", needs=creatable_and_listed, cost=1.85)
async def a_search_tells_our_records_apart(app: App) -> None:
    await app.lists.open()
    if not app.lists.search_box():
        return
    ours, other = await app.ours(2)
    await app.lists.open()
    if await app.lists.search(ours.mark) and app.lists.row(ours.mark):
        await app.expect(
            "Search and filter",
            relations.lacks,
            await app.lists.rows(),
            [other.mark],
            about="search",
            otherwise="a search for one record shows another that does not match",
            expected="A search leaves out what does not match.",
        )
    await app.lists.open()
