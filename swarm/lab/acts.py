"""Prepares a write, sends it with the login at hand, and tells from the list whether it was obeyed."""

import contextlib
import re
from collections.abc import Awaitable, Callable
from functools import partial
from typing import NamedTuple

from swarm.appmodel import relations
from swarm.lab.app import App
from swarm.lab.repeating import REPEAT, Write, held_write, repeat
from swarm.lab.stepper import NotChecked, Stepper
from swarm.records.actions import Action, goto
from swarm.records.appmodel import Outcome
from swarm.records.events import AccessChecked, RuleChecked
from swarm.records.experiments import Lease, OwnRecord
from swarm.records.findings import fingerprint
from swarm.records.rules import Access, Verb, prohibition
from swarm.records.urls import route_of


class Act(NamedTuple):
    verb: Verb
    # The tracer of the record that is edited or deleted, and that which the list shows once one is made or edited.
    old: str
    new: str

    @property
    def was_refused(self) -> Callable[..., bool]:
        return relations.lacks if self.new else relations.shows


def aside_of(app: App) -> App:
    """The same browser, for steps that must not be judged or learned from: their answers are ours, or refusals."""
    return App(Stepper(app.steps.walker), Lease(0, 0, collection=app.things), app.rng)


async def prepared(app: App, act: Act) -> Write:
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


async def is_on_offer(app: App, act: Act, is_linked_for_the_first: bool) -> bool:
    if is_linked_for_the_first and not await links_to_the_form(app):
        return False
    with contextlib.suppress(NotChecked):
        await prepared(app, act)
        return True
    return False


async def links_to_the_form(app: App) -> bool:
    """Whether its list or the home page does. A form on the list's own page needs no link."""
    form = route_of(app.creating.model.way[0].value)
    for way in (app.lists.model.way, (goto(app.steps.walker.home),)):
        await app.steps.follow(way)
        if form in (route_of(way[0].value), *(route_of(link.href) for link in app.steps.page.links)):
            return True
    return False


async def send(app: App, write: Write, by_its_maker: bool) -> list[str]:
    """From a page of the account at hand, since that holds its tokens."""
    aside = aside_of(app).steps
    if not await aside.follow(app.lists.model.way[:1]) or aside.page.password_fields:
        aside.plan = []
        await aside.follow((goto(aside.walker.home),))
    lacking = await repeat(aside.visit, write, by_its_maker)
    # This step takes in the answer, which no check must see.
    await aside.walker.step(Action(kind="wait", value="0.3"))
    app.steps.plan += [*aside.plan, REPEAT]
    app.steps.is_stale = True
    return lacking


async def took_effect(app: App, act: Act) -> bool:
    """Ends on the page of the list that tells."""
    mark = act.new or act.old
    rows = await app.rows_around(OwnRecord([mark]))
    if act.was_refused(rows.texts, [mark]):
        return False
    app.forget(*(record for record in app.records if record.mark == act.old))
    app.records += [OwnRecord([act.new])] * bool(act.new)
    return True


def report(app: App, role: str, verb: Verb, access: Access, reason: str = "") -> None:
    app.journal(AccessChecked(role=role, verb=verb, what=app.things.name, access=access))
    limits = app.steps.visit.lane.gate.run.settings.limits_of(role)
    if not (what := limits and limits.forbidding(verb)):
        return
    cause = fingerprint("auth_isolation", (f"{verb} as {role}", app.things.route))
    outcomes: dict[Access, Outcome] = {"no": "held", "not checked": "not checked"}
    outcome = outcomes.get(access, "broken")
    name, reason = prohibition(role, what), reason or "The table of roles says where it was tried."
    app.journal(RuleChecked(kind="role", name=name, outcome=outcome, reason=reason, fingerprint=cause))
