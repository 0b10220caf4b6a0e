"""Finds the other pages on which a record of ours can be edited."""

from swarm.appmodel import recognise
from swarm.appmodel.recognise import Fields
from swarm.appmodel.routes import query_of
from swarm.appmodel.trips import only_leads_to_a_page
from swarm.lab.app import App
from swarm.lexicon import says
from swarm.records.actions import goto
from swarm.records.content import Link
from swarm.records.experiments import OwnRecord
from swarm.records.steps import Page
from swarm.records.urls import record_in, record_path


def links_to_further_forms(app: App, ours: OwnRecord) -> list[Link]:
    """From its edit form, to the pages beside and below that."""
    page, things = app.steps.page, app.things
    own, here = record_path(page.url), page.url.partition("?")[0].rstrip("/")
    # An id that the list's or the blank form's address has too is a parent's, as is one with another in the query.
    parents = {record_in(each.way[0].value) for each in (things.create, things.listing) if each}
    is_a_parents = record_in(page.url) in parents or any(value.isdecimal() for _, value in query_of(page.url))
    if not own or len(ours.way_to_form) != 1 or is_a_parents:
        return []
    folder = max(own, here.rpartition("/")[0], key=len)
    below = {
        link.href: link
        for link in page.links
        if link.href.startswith(f"{folder}/") and record_path(link.href) == own and link.href.rstrip("/") != here
        if only_leads_to_a_page(link, page) and not app.steps.walker.guard.why_not_follow(page, link)
    }
    return [link for href, link in below.items() if href.startswith(f"{here}/")] or [*below.values()] * (folder != own)


async def form_behind(app: App, link: Link) -> Fields:
    """Freshly loaded. Empty unless its button saves: others make something, or act on the record."""

    def saving(page: Page) -> Fields:
        buttons = ((form, recognise.submit_buttons(page, form)[:1]) for form in recognise.forms_on(page))
        return next((form for form, best in buttons if best and says("store", best[0].name)), {})

    app.steps.is_stale = True
    has_one = await app.steps.follow((goto(link.href),)) and await app.steps.until(saving, 2)
    return saving(app.steps.page) if has_one else {}
