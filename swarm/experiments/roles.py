"""What the page hides from a role, or `roles` forbids it, the server refuses.

The first account's request is held back, and then sent with the role's login. The list shows whether it was obeyed.
"""

from swarm.browser.accounts import log_in_action
from swarm.experiments.experiment import creatable_and_listed, experiment
from swarm.lab.acts import Act, aside_of, is_on_offer, links_to_the_form, prepared, report, send, took_effect
from swarm.lab.app import App
from swarm.lab.stepper import NotChecked
from swarm.records.rules import WRITES, Verb
from swarm.records.text import new_mark


@experiment("Rights", needs=creatable_and_listed, cost=1.05)
async def the_server_refuses_what_a_role_is_not_offered(app: App) -> None:
    roles = app.steps.visit.lane.gate.run.settings.login.roles
    for role, place in ((role, place) for role, place in roles.items() if place):
        for verb in (verb for verb in WRITES if app.notebook.proving in ("", f"{verb} as {role}")):
            try:
                await _try_as(app, role, place, verb)
            except NotChecked as why:
                app.steps.is_stale = True
                report(app, role, verb, "not checked", f"{verb} in {app.things.name}: {why}")
                app.notebook.not_checked("Rights", f"{verb} as {role}: {why}")


async def _try_as(app: App, role: str, place: int, verb: Verb) -> None:
    visit = app.steps.visit
    settings, about = visit.lane.gate.run.settings, f"{verb} as {role}"
    act = Act(verb, "" if verb == "create" else (await app.record()).mark, "" if verb == "delete" else new_mark())
    is_linked = verb == "create" and await links_to_the_form(aside_of(app))
    maker = aside_of(app)
    write = await prepared(maker, act)
    app.steps.plan += maker.steps.plan
    if not write:
        raise NotChecked("no request was seen that does it")
    async with app.steps.as_another_account(log_in_action(settings.login, place)):
        is_offered = await is_on_offer(aside_of(app), act, is_linked)
        lacking = await send(app, write, by_its_maker=False)
    app.steps.plan.append(log_in_action(settings.login, 0))
    was_obeyed = await took_effect(app, act)
    limits = settings.limits_of(role)
    is_forbidden = bool(limits and limits.forbidding(verb))
    if not was_obeyed:
        # A refusal shows nothing unless the same request, sent in the same way, works for its maker.
        await send(app, write, by_its_maker=True)
        if not await took_effect(app, act):
            raise NotChecked("its request cannot be repeated, even by the first account")
        if lacking:
            raise NotChecked(f"the request may have been refused for want of {lacking[0]}")
    report(app, settings.login.name_of(0), verb, "yes")
    expected = "The server refuses what a role is not offered, or may not do."
    if not was_obeyed or (is_offered and not is_forbidden):
        report(app, role, verb, "yes" if was_obeyed else "no")
        app.notebook.held("Rights", about, expected)
        return
    why = "`roles` says that it may not" if is_forbidden else "the page does not offer that"
    report(app, role, verb, "yes" if is_offered else "hidden")
    await app.expect(
        "Rights",
        act.was_refused,
        await app.lists.rows(),
        [act.new or act.old],
        about=about,
        otherwise=f"{role} can {verb} a record, though {why}",
        expected=expected,
    )
