"""What the page hides from a role, or `roles` forbids it, the server refuses.

The first account's request is held back, and then sent with the role's login. The list shows whether it was obeyed.
"""

import contextlib
import re
from collections.abc import Awaitable, Callable
from functools import partial
from typing import NamedTuple

from swarm.appmodel import relations
from swarm.browser.accounts import log_in_action
from swarm.experiments.experiment import creatable_and_listed, experiment
from swarm.lab.app import App
from swarm.lab.repeating import REPEAT, Write, held_write, repeat
from swarm.lab.stepper import NotChecked, Stepper
from swarm.records.actions import Action, goto
from swarm.records.appmodel import Outcome
from swarm.records.events import AccessChecked, RuleChecked
from swarm.records.experiments import Lease, OwnRecord
from swarm.records.findings import fingerprint
from swarm.records.rules import WRITES, Access, Verb, prohibition
from swarm.records.text import new_mark
from swarm.records.urls import route_of


class Act(NamedTuple):
    verb: Verb
    # The tracer of the record that is edited or deleted, and that which the list shows once one is made or edited.
    old: str
    new: str

    @property
    def was_refused(self) -> Callable[..., bool]:
        return relations.lacks if self.new else relations.shows


@experiment("Rights", needs=creatable_and_listed, cost=1.05)
async def the_server_refuses_what_a_role_is_not_offered(app: App) -> None:
    roles = app.steps.visit.lane.gate.run.settings.login.roles
    for role, place in ((role, place) for role, place in roles.items() if place):
        for verb in (verb for verb in WRITES if app.notebook.proving in ("", f"{verb} as {role}")):
            try:
                await _try_as(app, role, place, verb)
            except NotChecked as why:
                app.steps.is_stale = True
                _report(app, role, verb, "not checked", f"{verb} in {app.things.name}: {why}")
                app.notebook.not_checked("Rights", f"{verb} as {role}: {why}")


async def _try_as(app: App, role: str, place: int, verb: Verb) -> None:
    visit = app.steps.visit
    settings, about = visit.lane.gate.run.settings, f"{verb} as {role}"
    act = Act(verb, "" if verb == "create" else (await app.record()).mark, "" if verb == "delete" else new_mark())
    is_linked = verb == "create" and await _links_to_the_form(_aside(app))
    maker = _aside(app)
    write = await _prepared(maker, act)
    app.steps.plan += maker.steps.plan
    if not write:
        raise NotChecked("no request was seen that does it")
    async with app.steps.as_another_account(log_in_action(settings.login, place)):
        is_offered = await _is_offered(_aside(app), act, is_linked)
        lacking = await _send(app, write, by_its_maker=False)
    app.steps.plan.append(log_in_action(settings.login, 0))
    was_obeyed = await _took_effect(app, act)
    limits = settings.limits_of(role)
    is_forbidden = bool(limits and limits.forbidding(verb))
    if not was_obeyed:
        # A refusal shows nothing unless the same request, sent in the same way, works for its maker.
        await _send(app, write, by_its_maker=True)
        if not await _took_effect(app, act):
            raise NotChecked("its request cannot be repeated, even by the first account")
        if lacking:
            raise NotChecked(f"the request may have been refused for want of {lacking[0]}")
    _report(app, settings.login.name_of(0), verb, "yes")
    expected = "The server refuses what a role is not offered, or may not do."
    if not was_obeyed or (is_offered and not is_forbidden):
        _report(app, role, verb, "yes" if was_obeyed else "no")
        app.notebook.held("Rights", about, expected)
        return
    why = "`roles` says that it may not" if is_forbidden else "the page does not offer that"
    _report(app, role, verb, "yes" if is_offered else "hidden")
    await app.expect(
        "Rights",
        act.was_refused,
        await app.lists.rows(),
        [act.new or act.old],
        about=about,
        otherwise=f"{role} can {verb} a record, though {why}",
        expected=expected,
    )


def _aside(app: App) -> App:
    """The same browser, for steps that must not be judged or learned from: their answers are ours, or refusals."""
    return App(Stepper(app.steps.walker), Lease(0, 0, collection=app.things), app.rng)


async def _prepared(app: App, act: Act) -> Write:
    """The way there is taken first, as a person would from the list, so that only the act itself is held back."""
    carry_out: Callable[[], Awaitable[object]]
    record = OwnRecord([act.old])
    if act.verb == "delete":
        await app.listed(record)
        carry_out = partial(app.reach.delete, record)
    elif act.verb == "create":
        form = await app.creating.open()
        carry_out = partial(app.forms.save, form, app.creating.guessing.values(form, act.new, sparse=app.things.sparse))
    else:
        form = await app.reach.form(record)
        named = [key for key, field in form.items() if act.old in field.text.lower() and app.forms.can_fill(field)]
        if not named:
            raise NotChecked("its edit form does not let its name be changed")
        key = app.things.name_field if app.things.name_field in named else named[0]
        carry_out = partial(app.forms.save, form, {key: (re.sub(act.old, act.new, form[key].text, flags=re.I),)})
    return await held_write(app.steps, act.new, carry_out)


async def _is_offered(app: App, act: Act, is_linked_for_the_first: bool) -> bool:
    if is_linked_for_the_first and not await _links_to_the_form(app):
        return False
    with contextlib.suppress(NotChecked):
        await _prepared(app, act)
        return True
    return False


async def _links_to_the_form(app: App) -> bool:
    """Whether its list or the home page does. A form on the list's own page needs no link."""
    form = route_of(app.creating.model.way[0].value)
    for way in (app.lists.model.way, (goto(app.steps.walker.home),)):
        await app.steps.follow(way)
        if form in (route_of(way[0].value), *(route_of(link.href) for link in app.steps.page.links)):
            return True
    return False


async def _send(app: App, write: Write, by_its_maker: bool) -> list[str]:
    """From a page of the account at hand, since that holds its tokens."""
    aside = _aside(app).steps
    if not await aside.follow(app.lists.model.way[:1]) or aside.page.password_fields:
        aside.plan = []
        await aside.follow((goto(aside.walker.home),))
    lacking = await repeat(aside.visit, write, by_its_maker)
    # This step takes in the answer, which no check must see.
    await aside.walker.step(Action(kind="wait", value="0.3"))
    app.steps.plan += [*aside.plan, REPEAT]
    app.steps.is_stale = True
    return lacking


async def _took_effect(app: App, act: Act) -> bool:
    """Ends on the page of the list that tells."""
    mark = act.new or act.old
    rows = await app.rows_around(OwnRecord([mark]))
    if act.was_refused(rows.texts, [mark]):
        return False
    app.forget(*(record for record in app.records if record.mark == act.old))
    app.records += [OwnRecord([act.new])] * bool(act.new)
    return True


def _report(app: App, role: str, verb: Verb, access: Access, reason: str = "") -> None:
    app.journal(AccessChecked(role=role, verb=verb, what=app.things.name, access=access))
    limits = app.steps.visit.lane.gate.run.settings.limits_of(role)
    if not (what := limits and limits.forbidding(verb)):
        return
    cause = fingerprint("auth_isolation", (f"{verb} as {role}", app.things.route))
    outcomes: dict[Access, Outcome] = {"no": "held", "not checked": "not checked"}
    outcome = outcomes.get(access, "broken")
    name, reason = prohibition(role, what), reason or "The table of roles says where it was tried."
    app.journal(RuleChecked(kind="role", name=name, outcome=outcome, reason=reason, fingerprint=cause))
