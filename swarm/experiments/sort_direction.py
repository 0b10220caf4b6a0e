"""A column and a direction that are each chosen from a list are applied together."""

from swarm.appmodel import listings
from swarm.experiments.experiment import experiment, listed
from swarm.lab.app import App
from swarm.lab.filters import sort_fields
from swarm.lab.query_controls import query_fields
from swarm.lab.sorting import expect_order
from swarm.lexicon import says
from swarm.records.content import Input

_DIRECTIONS = ("ascending", "descending")


def _ways(field: Input) -> list[str]:
    found = [next((option for option in field.options if says(way, option)), "") for way in _DIRECTIONS]
    return found if all(found) and len(field.options) < 4 else []


async def _choosers(app: App) -> tuple[Input, Input] | None:
    for may_unfold in (True, False):
        column = next((field for field in sort_fields(app) if not _ways(field)), None)
        direction = next((field for field in query_fields(app.steps.page) if _ways(field)), None)
        if column and direction:
            return column, direction
        if not (may_unfold and (await app.lists.unfold("sort") or await app.lists.unfold("filter"))):
            break
    return None


@experiment("Sort", needs=listed, cost=1.0)
async def a_chosen_direction_is_applied(app: App) -> None:
    if not app.lists.model.offers_orders:
        return
    listing = await app.lists.open(rows=3)
    if not ((names := listings.text_columns(listing)) and listing.headers and (fields := await _choosers(app))):
        return
    header, views = listing.headers[names[0]], [await app.lists.column(names[0])]
    option = next((each for each in fields[0].options if listings.column_named([header], each) is not None), "")
    applies_at_once = False
    for way in _ways(fields[1]) if option else ():
        if not (fields := await _choosers(app)):
            return
        await app.steps.set_field(fields[0], (option,), "read")
        # A list that needs no button may show no sign of taking a direction.
        applies_at_once |= (await app.lists.column(names[0])).texts != views[-1].texts
        if not ((fields := await _choosers(app)) and (await app.lists.choose(fields[1], way) or applies_at_once)):
            return
        await app.steps.until(lambda _: app.lists.shown.rows, 4)
        views.append(await app.lists.column(names[0]))
    if len(views) > 2 and all(view.texts for view in views):
        await expect_order(app, header, views, is_name=True)
