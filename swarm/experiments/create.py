"""An accepted record exists afterwards, once, with the values given."""

import contextlib

from swarm.appmodel import relations
from swarm.appmodel.tracers import AWKWARD
from swarm.experiments.experiment import experiment, has_a_create_form
from swarm.lab.answers import Answer
from swarm.lab.app import App
from swarm.lab.record_page import expect_page_agrees
from swarm.lab.settings import turns_out_a_setting
from swarm.lab.stepper import NotChecked, NotYet
from swarm.records.experiments import OwnRecord
from swarm.records.urls import route_of


@experiment("Create", needs=has_a_create_form, cost=0.55)
async def a_new_record_is_there_once(app: App) -> None:
    if app.creating.model.may_be_a_setting and await turns_out_a_setting(app):
        return
    ours, answer = await app.create("awkward")
    if not await app.creating.is_there(ours, answer):
        # A list may leave out drafts and the like, so the defaults get their turn. A text hides no record.
        app.forget(ours)
        texts = tuple(key for key, field in answer.held.items() if AWKWARD[:3] in field.text and not app.focus)
        ours, answer = await app.create("awkward" if texts else "plain", sparse=True, also=texts)
        if not await app.creating.is_there(ours, answer):
            app.forget(ours)
            await _expect_it_listed(app, ours, answer)
            # Its list may not have been seen yet.
            raise NotYet("what its form stores was not found again")
        app.notebook.learn(keeps_choices=True)
    app.creating.note_accepted(ours, answer)
    app.notebook.held("Create", "create lost")
    if app.creating.placing.shown_at and not app.things.listing:
        with contextlib.suppress(NotChecked):
            await app.creating.placing.trace_its_list(ours, (await app.create(sparse=True))[0])
    rows = await app.lists.rows() if app.things.listing and app.lists.row(ours.mark) else None
    # What seemed a list may have been a menu that has shut meanwhile.
    if rows and relations.shows(rows.texts, [ours.mark]):
        await app.expect(
            "Create",
            relations.shows_once,
            rows,
            [ours.mark],
            about="create",
            otherwise="one new record is listed twice",
            expected="An accepted record exists afterwards, once.",
        )
    try:
        await app.editing.read_back(ours, app.creating.blank, answer, "Create")
    except NotChecked as why:
        if app.focus:
            app.notebook.not_checked("Create", str(why))
        # With no form to read, its page is all that shows what was stored.
        if not app.things.edit and (ours.way_to_page or not app.things.listing) and await _is_shown(app, ours):
            await expect_page_agrees(app, answer.held)


async def _is_shown(app: App, ours: OwnRecord) -> bool:
    return await app.reach.page(ours) or await app.steps.until_it_shows(ours.mark, 0)


async def _expect_it_listed(app: App, ours: OwnRecord, answer: Answer) -> None:
    should_show = app.things.listing or app.creating.placing.list_that_should_show(answer)
    if should_show and answer.seems_done:
        app.notebook.learn(listing=should_show)
        await app.expect(
            "Create",
            relations.shows,
            await app.rows_around(ours),
            [ours.mark],
            about="create lost",
            otherwise="a new record was accepted, and is not in the list",
            expected="An accepted record exists afterwards, once.",
            aliases=[(route_of(answer.step.url_before), answer.button, "lost")],
        )
