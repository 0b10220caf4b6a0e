"""An app whose request to store a record has failed does not say that all is well."""

from swarm.appmodel import relations
from swarm.experiments.experiment import creatable_and_listed, experiment
from swarm.lab.app import App
from swarm.records.urls import route_of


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
