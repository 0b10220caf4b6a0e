"""A row's link, edit and delete reach that row's record."""

from swarm.appmodel import recognise, relations
from swarm.experiments.experiment import creatable_and_listed, experiment, listed
from swarm.lab.app import App
from swarm.lab.rows import a_named_row, links_of
from swarm.lab.stepper import NotChecked
from swarm.records.urls import route_of


@experiment("Right record", needs=listed, cost=1.15)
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
        if relations.shows(text.texts, [name]) or (len(strangers) == 1 and page.status == 200):
            await app.expect(
                "Right record",
                relations.shows,
                text,
                [name],
                about="link",
                otherwise=f'the link in the row of "{name}" opens another record, "{"".join(strangers[:1])}"',
                expected="A row's link opens that row's record.",
            )


@experiment("Right record", needs=creatable_and_listed, cost=1.25)
async def a_delete_removes_that_record_alone(app: App) -> None:
    # One of ours on either side takes the blow if the app reaches for a neighbour.
    first, doomed, last = await app.ours(3)
    await app.listed(doomed)
    listing = app.lists.shown
    names = [cell for column in recognise.text_columns(listing)[:1] for cell in recognise.column_of(listing, column)]
    beside = [each for each in (first, last) if app.lists.row(each.mark)]
    step = await app.reach.delete(doomed, [name for name in names if len(name) > 5 and "swm" not in name])
    if (
        (not step.wrote and not step.loaded)
        or step.page.status >= 400
        or any(m.tone == "bad" and m not in step.before.messages for m in step.page.messages)
        or any(r.wrote and (r.status >= 400 or r.complaint) for r in step.replies)
    ):
        raise NotChecked("the app did not accept the delete")
    app.forget(doomed)
    aliases = [(route_of(step.url_before), step.control.name if step.control else "", "unchanged")]
    for neighbour in beside:
        if not await app.expect(
            "Right record",
            relations.shows,
            await app.rows_around(neighbour),
            [neighbour.mark],
            about="delete",
            otherwise="deleting one row removed another",
            expected="A delete reaches that row's record alone.",
            aliases=aliases,
        ):
            app.forget(neighbour)
            return
    was = recognise.row_holding(listing, doomed.mark)
    rows, now = await app.rows_around(doomed), app.lists.row(doomed.mark)
    # A row that now says that it is deleted has been reached.
    if step.wrote and (not now or (was and now.cells == was.cells)):
        await app.expect(
            "Right record",
            relations.lacks,
            rows,
            [doomed.mark],
            about="delete",
            aliases=aliases,
            otherwise="a row was deleted, and is still there",
            expected="A delete reaches that row's record.",
        )
