"""An accepted record exists afterwards, once, with the values given."""

import contextlib

from swarm.appmodel import relations
from swarm.appmodel.tracers import Kind
from swarm.experiments.experiment import creatable_and_listed, created_and_edited, experiment, has_a_create_form
from swarm.lab.app import App
from swarm.lab.forms import Answer
from swarm.lab.stepper import NotChecked
from swarm.records.experiments import OwnRecord
from swarm.records.urls import route_of


@experiment("Create", needs=has_a_create_form, cost=0.55)
async def a_new_record_is_there_once(app: App) -> None:
    ours, answer = await app.create()
    if not await app.creating.is_there(ours):
        # A list may leave out drafts and the like, so the defaults get their turn.
        app.forget(ours)
        ours, answer = await app.create(sparse=True)
        if not await app.creating.is_there(ours):
            app.forget(ours)
            await _expect_it_listed(app, ours, answer)
            raise NotChecked("what its form stores was not found again")
    app.creating.note_accepted(answer)
    if app.things.listing and app.lists.row(ours.mark):
        app.notebook.held("Create", "create lost")
        await app.expect(
            "Create",
            relations.shows_once,
            await app.lists.rows(),
            [ours.mark],
            about="create",
            otherwise="one new record is listed twice",
            expected="An accepted record exists afterwards, once.",
        )
    with contextlib.suppress(NotChecked):
        await app.editing.read_back(ours, app.creating.blank, answer, "Create")


async def _expect_it_listed(app: App, ours: OwnRecord, answer: Answer) -> None:
    should_show = app.things.listing or app.creating.list_that_should_show(answer)
    if should_show and answer.accepted and (answer.praised or not answer.said) and (answer.gone or answer.praised):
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


async def _reads_back(app: App, kind: Kind) -> None:
    ours, answer = await app.create(kind)
    await app.editing.read_back(ours, app.creating.blank, answer, "Create")


@experiment("Create", needs=created_and_edited, cost=1.7)
async def awkward_values_survive_creating(app: App) -> None:
    await _reads_back(app, "awkward")


@experiment("Create", needs=created_and_edited, cost=2.4)
async def long_values_survive_creating(app: App) -> None:
    await _reads_back(app, "long")


@experiment("Create", needs=creatable_and_listed, cost=2.8)
async def a_failed_request_is_not_called_done(app: App) -> None:
    if not app.creating.model.by_script:
        return
    ours, answer = await app.creating.submit(sparse=True, fault="server_error")
    said_done = answer.praised or (answer.gone and app.lists.row(ours.mark) is not None)
    if answer.step.action.fault and said_done and not any(m.tone == "bad" for m in app.steps.page.messages):
        shown = await (app.text() if answer.praised else app.lists.rows())
        await app.expect(
            "Create",
            relations.keeps_its_word,
            shown,
            [next((m.text for m in app.steps.page.messages if m.tone == "good"), ours.mark)],
            await app.rows_around(ours),
            [ours.mark],
            about="create failed request",
            otherwise="a new record was accepted, and is not in the list (its request had failed)",
            expected="An app whose request has failed does not say that all is well.",
            aliases=[(route_of(answer.step.url_before), answer.button, "failed request")],
        )
    elif answer.step.action.fault:
        app.notebook.held("Create", "create failed request")
