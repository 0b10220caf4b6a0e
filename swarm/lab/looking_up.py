"""Finds a record of ours that no known list shows, through the search of the whole app."""

from urllib.parse import urlsplit

from swarm.appmodel import recognise
from swarm.lab.stepper import ENTER, Stepper, typing
from swarm.lexicon import begins_with
from swarm.records.actions import Action, goto
from swarm.records.content import Link
from swarm.records.steps import Page

_TURNS = 4


async def address_of(stepper: Stepper, mark: str) -> str:
    """Empty if there is no such search, or it does not know the tracer."""
    if not (recognise.searches_of_the_app(stepper.page) or await stepper.follow((goto(stepper.walker.home),))):
        return ""
    # On the first page, the box beside a list may search more than that list.
    if not (
        box := next(iter(recognise.searches_of_the_app(stepper.page) or recognise.search_boxes(stepper.page)), None)
    ):
        return ""

    def hits(page: Page) -> list[Link]:
        # An app may repeat the search as a link, or offer to make a record of that name.
        named = (link for link in page.links if mark in link.name.lower() and not begins_with("create", link.name))
        allowed = (link for link in named if not stepper.walker.guard.why_not_follow(page, link))
        return [link for link in allowed if mark not in urlsplit(link.href).query]

    step = await stepper.do(
        Action(kind="fill_form", parts=(typing(box.css, f'"{box.name}"', mark), ENTER), ours="read")
    )
    await stepper.until(hits, 0 if step.loaded else _TURNS)
    return next((link.href for link in hits(stepper.page)), "")
