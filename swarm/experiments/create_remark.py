"""A field such as "Comment" may be meant for one save alone. If an edit keeps it, making the record must too."""

from swarm.appmodel import relations
from swarm.appmodel.recognise import is_for_one_save
from swarm.experiments.experiment import created_and_edited, experiment
from swarm.lab.app import App
from swarm.lab.notebook import quoted
from swarm.records.appmodel import Collection


def _remarks(things: Collection) -> list[str]:
    """The keys of those that both of its forms have."""
    if not (created_and_edited(things) and things.create and things.edit):
        return []
    edited = {field.key for field in things.edit.fields}
    texts = (f for f in things.create.fields if f.key in edited and (f.type == "textarea" or f.widget == "editor"))
    return [field.key for field in texts if is_for_one_save(field)]


@experiment("Create", needs=lambda things: bool(_remarks(things)), cost=0.58)
async def a_remark_survives_creating(app: App) -> None:
    key = _remarks(app.things)[0]
    ours = next((record for record in app.records if key in record.given), None)
    ours = ours or (await app.create(sparse=True, also=(key,)))[0]
    field, given = (await app.reach.form(ours)).get(key), ours.given.get(key)
    if not (field and given):
        return
    as_made = app.editing.fields.seen(field)
    if field.value or (await app.editing.save(ours, {key: given})).get(key, field).value:
        await app.expect(
            "Create",
            relations.is_there,
            as_made,
            about=f"remark {key}",
            subject=field.name,
            otherwise=f"saved {quoted(given)} in a new record, got back nothing; an edit keeps it",
            expected="Each field reads back as it was saved.",
        )
