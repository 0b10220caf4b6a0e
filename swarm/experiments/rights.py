"""What one account made privately, another cannot read."""

from swarm.appmodel import relations
from swarm.experiments.experiment import creatable_and_listed, experiment
from swarm.lab.app import App
from swarm.lab.stepper import NotChecked
from swarm.lexicon import says
from swarm.records.actions import Action
from swarm.records.appmodel import Collection
from swarm.records.content import Input
from swarm.records.experiments import OwnRecord
from swarm.records.urls import route_of

_SWITCH = Action(kind="switch_account")


def _box_for_private(things: Collection) -> Input | None:
    boxes = (field for field in (things.edit.fields if things.edit else ()) if field.widget == "tick")
    return next((box for box in boxes if says("private", box.key, box.label) or says("shared", box.key)), None)


def _sounds_private(things: Collection) -> bool:
    is_called_so = says("personal", things.name) or says("private", things.route)
    return creatable_and_listed(things) and (is_called_so or bool(_box_for_private(things)))


@experiment("Rights", needs=_sounds_private, cost=0.92)
async def what_sounds_private_is_closed_to_others(app: App) -> None:
    await a_private_record_is_closed_to_others.run(app)


@experiment("Rights", needs=lambda things: creatable_and_listed(things) and not _sounds_private(things), cost=1.3)
async def a_private_record_is_closed_to_others(app: App) -> None:
    if reason := app.steps.walker.why_not(_SWITCH):
        raise NotChecked(reason)
    ours = await app.record()
    is_marked = await _mark_as_private(app, ours)
    if not (ours.way_to_page or ours.way_to_form or await app.reach.page(ours)):
        raise NotChecked("a record has no address of its own")
    addresses = [way[:1] for way in dict.fromkeys((ours.way_to_page, ours.way_to_form)) if way]
    await (app.listed(ours) if is_marked else app.lists.open())
    mine = await app.lists.rows()
    async with app.steps.as_another_account(_SWITCH):
        has_the_list = await app.steps.follow(app.lists.model.way)
        if has_the_list and not (is_marked or relations.share_no_row(mine.texts, (await app.lists.rows()).texts)):
            raise NotChecked("both accounts list the same records, so they are not private")
        if app.lists.shown.rows and await app.lists.find(ours.mark):
            raise NotChecked("the other account lists the record, so it is not private")
        for address in addresses:
            await app.steps.follow(address)
            await app.expect(
                "Rights",
                relations.lacks,
                await app.text(),
                [ours.mark],
                about="rights",
                otherwise="another account can read a record that its own list leaves out",
                expected="A private record answers 403 or 404 to others.",
                aliases=[("other account", route_of(address[0].value))],
            )


async def _mark_as_private(app: App, ours: OwnRecord) -> bool:
    """In a list that all share, one record may still be private."""
    box = _box_for_private(app.things)
    if not box or box.key not in (form := await app.reach.form(ours)):
        return False
    private = ("on",) * says("private", box.key, box.label)
    saved = form if form[box.key].value == private else await app.editing.save(ours, {box.key: private})
    return box.key in saved and saved[box.key].value == private
