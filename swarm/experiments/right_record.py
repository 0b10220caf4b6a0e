"""A row's link and its edit reach that row's record."""

from swarm.appmodel import relations
from swarm.appmodel.listings import lists_on
from swarm.experiments.experiment import creatable_and_listed, experiment, listed
from swarm.lab.app import App
from swarm.lab.rows import a_named_row, links_of
from swarm.records.appmodel import Collection
from swarm.records.urls import record_in


@experiment("Right record", needs=listed, cost=1.19)
async def a_rows_link_opens_that_record(app: App) -> None:
    for turn in range(3):
        row, name, others = a_named_row(await app.lists.open(rows=2))
        if not (links := await links_of(app, row, name))[turn:]:
            return
        await links[turn]()
        await app.steps.until_it_shows(name, 3)
        text, page = await app.text(), app.steps.page
        about = " ".join(
            [page.heading, *(field.text for field in page.inputs if field.widget == "text"), *page.lines[:25]]
        )
        strangers = [other for other in others if other in about and other not in name]
        # A tile of a dashboard leads to a list, which is no record.
        is_a_list = not record_in(page.url) and any(each.is_table and each.rows[2:] for each in lists_on(page))
        if relations.shows(text.texts, [name]) or (len(strangers) == 1 and page.status == 200 and not is_a_list):
            await app.expect(
                "Right record",
                relations.shows,
                text,
                [name],
                about="link",
                otherwise=f'the link in the row of "{name}" opens another record, "{"".join(strangers[:1])}"',
                expected="A row's link opens that row's record.",
            )


def _is_out_of_reach(things: Collection) -> bool:
    return creatable_and_listed(things) and not (things.edit or things.detail)


@experiment("Right record", needs=_is_out_of_reach, cost=0.6)
async def a_record_out_of_reach_has_no_wrong_link(app: App) -> None:
    """Where no link has led to a record of ours, the links are suspect, and so come first."""
    await a_rows_link_opens_that_record.run(app)
