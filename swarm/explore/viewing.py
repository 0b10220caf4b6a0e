"""What the page at hand tells the app model, less what the guard would not let a persona use."""

from swarm.appmodel.views import view_of
from swarm.explore.walker import Walker
from swarm.records.actions import Plan
from swarm.records.content import Link
from swarm.records.experiments import Trip, View
from swarm.records.steps import Control


def view_here(walker: Walker, trip: Trip, way: Plan) -> View | None:
    page = walker.visit.page

    def may_use(what: Link | Control) -> bool:
        return not (walker.guard.why_not_follow(page, what) if isinstance(what, Link) else walker.verdict(what).reason)

    if not (way and page.is_html and 200 <= page.status < 400) or walker.visit.lane.gate.scope.off_limits(page.url):
        return None
    view, knows = view_of(page, trip.model_copy(update={"way": way}), may_use), walker.guard.experience.neighbours.knows
    trips = tuple(each.model_copy(update={"is_the_apps": knows(each.way[0].value)}) for each in view.trips)
    # So a form in the app model is known to be the app's.
    forms: dict[str, object] = {"blank_forms": (), "filled_forms": ()} if walker.guard.is_elsewhere(page) else {}
    return view.model_copy(update={"trips": trips} | forms)
