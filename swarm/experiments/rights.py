"""What one account made privately, another cannot read."""

from swarm.appmodel import relations
from swarm.experiments.experiment import creatable_and_listed, experiment
from swarm.lab.app import App
from swarm.lab.stepper import NotChecked
from swarm.records.actions import Action
from swarm.records.urls import route_of

_SWITCH = Action(kind="switch_account")


@experiment("Rights", needs=creatable_and_listed, cost=1.3)
async def a_private_record_is_closed_to_others(app: App) -> None:
    if reason := app.steps.walker.why_not(_SWITCH):
        raise NotChecked(reason)
    ours = await app.record()
    if not (ours.way_to_page or ours.way_to_form or await app.reach.page(ours)):
        raise NotChecked("a record has no address of its own")
    addresses = [way[:1] for way in dict.fromkeys((ours.way_to_page, ours.way_to_form)) if way]
    await app.lists.open()
    mine = await app.lists.rows()
    async with app.steps.as_another_account(_SWITCH):
        if await app.steps.follow(app.lists.model.way) and not relations.share_no_row(
            mine.texts, (await app.lists.rows()).texts
        ):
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
