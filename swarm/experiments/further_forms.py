"""A record's settings may be spread over several pages. Saving one leaves the rest as it is."""

from swarm.appmodel import recognise
from swarm.appmodel.recognise import Fields
from swarm.experiments.experiment import created_and_edited, experiment
from swarm.lab.app import App
from swarm.lab.further_forms import form_behind, links_to_further_forms
from swarm.lab.stepper import NotChecked
from swarm.records.content import Link
from swarm.records.experiments import OwnRecord
from swarm.records.text import MARK

_MAX_LINKS = 8


@experiment("Nothing else changes", needs=created_and_edited, cost=1.02)
async def a_further_form_changes_its_own_fields_alone(app: App) -> None:
    ours = await app.record()
    first = await app.editing.change(ours) if app.notebook.proving else await app.reach.form(ours)
    for link in links_to_further_forms(app, ours)[:_MAX_LINKS]:
        try:
            if not (own_keys := await _save_and_compare(app, link)):
                continue
        except NotChecked as why:
            app.notebook.not_checked("Nothing else changes", f"{link.name}: {why}")
            continue
        before, first = first, await app.reach.form(ours)
        for key in sorted(before.keys() & first.keys() - own_keys):
            # A choice may follow from another, and a text may be the same one under another name.
            if MARK.search(before[key].text) and not first[key].value:
                await app.editing.fields.unchanged(before[key], first[key], f'saving "{link.name}"')


async def _save_and_compare(app: App, link: Link) -> set[str]:
    """Returns the keys of the form, if there is one and it was saved."""
    for changes_a_text in (True, False):
        if not (form := await form_behind(app, link)):
            break
        prose = app.editing.values(
            OwnRecord([]), form, "plain", lambda f: f.shown and app.editing.shape_of(f) == "text"
        )
        values = dict([*prose.items()][:changes_a_text])
        answer = await app.forms.save(form, values)
        if answer.sent and not (answer.refused or answer.came_back):
            await _expect_the_rest_kept(app, form, recognise.keyed_like(form, await form_behind(app, link)), {*values})
            return {*form}
        if not values:
            raise NotChecked(f"the app refused its form: {answer.reason}" if answer.sent else "its form sent nothing")
    return set()


async def _expect_the_rest_kept(app: App, before: Fields, after: Fields, touched: set[str]) -> None:
    for key in (key for key, field in before.items() if key in after and key not in touched and field.shown):
        if not recognise.holds_no_value(before[key], before):
            await app.editing.fields.unchanged(before[key], after[key], "saving")
