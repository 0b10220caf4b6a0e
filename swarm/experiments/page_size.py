"""Another page size shows rows from wherever it is chosen, and is kept."""

from swarm.appmodel import relations
from swarm.experiments.experiment import experiment, listed
from swarm.lab.app import App
from swarm.lab.page_sizes import page_sizes


@experiment("Paging", needs=listed, cost=1.18)
async def a_page_size_is_kept(app: App) -> None:
    if not app.lists.model.pager:
        return
    size = len((await app.lists.open()).rows)
    around = await app.lists.around()
    if not (around.has_next and len(sizes := await page_sizes(app)) > 1):
        return
    for other in [each for each in sorted(sizes) if each != size][:1]:
        before, has_reacted = await app.lists.rows(), await sizes[other]()
        first = await app.lists.rows()
        if has_reacted and size in sizes and not around.virtual:
            await app.expect(
                "Paging",
                relations.not_as_many,
                first,
                before,
                about="page size ignored",
                otherwise=f"a page holds {size} rows, though a page size of {other} was chosen",
                expected="A page holds as many rows as were chosen.",
            )
        is_numbered = (await app.lists.around()).last_page > 2
        if len(first.texts) != other or not await app.lists.turn():
            break
        second = await app.lists.rows()
        # The last page may be short, and without numbers only a further one shows that this is not the last.
        if is_numbered or (len(second.texts) in (size, other) and (await app.lists.around()).has_next):
            await app.expect(
                "Paging",
                relations.as_many,
                second,
                first,
                about="page size",
                otherwise=f"the page size of {other} is lost on the next page",
                expected="The page size is kept.",
            )
    await app.lists.open()
    has_turned = await app.lists.turn("last" if around.last_page else "next")
    if has_turned and app.lists.shown.rows and (sizes := await page_sizes(app)):
        await sizes[max(sizes)]()
        await app.expect(
            "Paging",
            relations.is_there,
            await app.lists.rows(),
            about="page size",
            otherwise=f"a page size of {max(sizes)}, chosen on a later page, shows an empty page",
            expected="A larger page size shows a page that has rows.",
        )
    if restore := (await page_sizes(app)).get(size):
        await restore()
