"""Looks at one place, and tells the app model what is there."""

from swarm.explore.viewing import view_here
from swarm.lab.stepper import Stepper
from swarm.records.experiments import Trip, View


async def scout(stepper: Stepper, trip: Trip) -> View | None:
    # A single-page app need not be loaded anew for a look.
    stepper.is_stale = False
    if not await stepper.follow(trip.way):
        return None
    if trip.press:
        before = stepper.page
        control = next((c for c in before.controls if (c.component, c.name) == trip.press and not c.covered), None)
        step = control and await stepper.press(control, "read" if trip.creates or control.role != "button" else "")
        if not step or step.failure or (step.wrote and step.page.url == before.url):
            return None
        await stepper.until(lambda page: page.state != before.state and not page.spinners, 3)
    return view_here(stepper.walker, trip, stepper.here)
