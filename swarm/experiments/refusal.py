"""A refused form says something, keeps what was typed, and stores nothing."""

from swarm.appmodel import recognise, relations
from swarm.appmodel.listings import column_named
from swarm.appmodel.recognise import Fields
from swarm.experiments.experiment import experiment, takes_new_records
from swarm.lab.answers import Answer
from swarm.lab.app import App
from swarm.lab.notebook import Seen
from swarm.lab.stepper import NotChecked, css
from swarm.lexicon import is_word_for
from swarm.records.claims import Reading
from swarm.records.experiments import OwnRecord
from swarm.records.text import MARK, new_mark


@experiment("Refusal", needs=takes_new_records, cost=0.98)
async def a_refusal_speaks_and_keeps_the_input(app: App) -> None:
    for turn in range(len(app.creating.guessing.spoilers(await app.creating.open()))):
        form = await app.creating.open()
        spoiler = app.creating.guessing.spoilers(form)[turn]
        before = await app.text()
        values = app.creating.guessing.values(form, new_mark(), sparse=app.things.sparse, also=app.things.compared)
        answer = await app.forms.save(form, values | spoiler)
        typed = {
            key: field
            for key, field in answer.held.items()
            if field.widget in ("text", "editor") and field.value and not (key in spoiler or answer.left_out(field))
        }
        marks = [mark for field in typed.values() for mark in MARK.findall(field.text)]
        app.steps.is_stale = True
        if not (answer.sent and answer.refused) or app.steps.page.status >= 500:
            app.records += [OwnRecord(marks)] * bool(answer.accepted and marks and app.things.name_field not in spoiler)
            continue
        await _expect_a_courteous_refusal(app, answer, before, typed)
        if marks and _would_be_listed(app, typed):
            await app.expect(
                "Refusal",
                relations.lacks,
                await app.rows_around(OwnRecord(marks), is_gone=True),
                marks[:1],
                about="refused and stored",
                otherwise="a refused form was stored all the same",
                expected="A refused form stores nothing.",
            )
        return
    raise NotChecked("nothing was found that the server refuses")


def _would_be_listed(app: App, typed: Fields) -> bool:
    """With its name left blank, a stored record shows a tracer only if another field has a column."""
    listing = app.things.listing
    names = (name for field in typed.values() if MARK.search(field.text) for name in (field.label, field.key))
    return listing is not None and (app.things.name_field in typed or column_named(listing.columns, *names) is not None)


async def _expect_a_courteous_refusal(app: App, answer: Answer, before: Seen, typed: Fields) -> None:
    if answer.blamed or app.steps.page.messages or answer.step.dialogs:
        app.notebook.held("Refusal", "silent refusal")
    else:
        await app.expect(
            "Refusal",
            relations.says_more,
            await app.text(),
            before,
            about="silent refusal",
            otherwise="the form is refused with no message",
            expected="A refused form says why.",
        )
    now = recognise.form_like(app.steps.page, answer.held)
    kept = [field for key, field in now.items() if key in typed and field.type == typed[key].type]
    kept = [field for field in kept if not recognise.has_handed_on(app.steps.page, field, typed[field.key].text)]
    # A line that narrows the form's own choices is no part of what it sends.
    kept = [field for field in kept if not any(is_word_for(each, field.key) for each in ("search", "filter"))]
    for field in [field for field in kept if not field.value][:1] or kept[:1]:
        await app.expect(
            "Refusal",
            relations.is_there,
            await app.notebook.read(Reading(what="field", target=css(field.css))),
            about="refusal",
            subject=field.name,
            otherwise="a refused form comes back without what was typed",
            expected="A refused form keeps what was typed.",
        )
