"""Changing the account in the middle of a visit."""

from swarm.browser.login import log_in
from swarm.browser.visit import Visit
from swarm.records.actions import Action
from swarm.records.settings import Login


def log_in_action(login: Login, place: int) -> Action:
    return Action(kind="log_in", value=str(place), label=f'"{login.name_of(place)}"')


async def log_in_as(visit: Visit, place: int) -> None:
    """The last account's login is dropped, and not ended, so a copy of it stays good."""
    gate = visit.lane.gate
    await visit.jar.empty()
    visit.lane.gate = gate.as_account(place)
    try:
        await log_in(visit)
    finally:
        visit.lane.gate = gate
