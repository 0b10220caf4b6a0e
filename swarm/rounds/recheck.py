"""Replays a run's verified findings against the app as it is now, in this process and without Ray."""

from collections.abc import AsyncIterator
from typing import Literal, NamedTuple

from playwright.async_api import async_playwright

from swarm.browser.launch import launch
from swarm.browser.visit import Chromium, VisitOver
from swarm.findings.cause import Cause
from swarm.gate.lane import Gate
from swarm.gate.slots import SlotLimiter
from swarm.personas.walker import Walker
from swarm.proof.attempt import KeptLogin, Replayer
from swarm.proof.export import holds_secret
from swarm.proof.reset import reset_app
from swarm.records.actions import Plan, goto
from swarm.records.base import CouldNotAudit
from swarm.records.events import Event
from swarm.records.persona import Conditions
from swarm.records.run import Run
from swarm.records.urls import host_of, origin_of, short_url


class Recheck(NamedTuple):
    cause: Cause
    state: Literal["fixed", "still failing", "could not replay"]
    reason: str = ""


async def recheck(run: Run, causes: list[Cause], old_url: str) -> AsyncIterator[Recheck]:
    """Raises CouldNotAudit when the app cannot be entered, or goes down."""

    def discard(event: Event, image: bytes | None = None) -> None:
        """The run folder is a record of its own run, and stays as it is."""

    gate = Gate(run, SlotLimiter(), discard)
    async with async_playwright() as playwright:
        browser, _ = await launch(playwright, run.settings.browser, gate.key.spki)
        chromium = Chromium(playwright, browser, gate)
        try:
            async with chromium.visit("entry", Conditions(), lambda: False) as visit:
                await Walker(visit, discard).enter()
        except VisitOver as reason:
            raise CouldNotAudit(f"{run.url} did not load: {reason}.") from reason
        replayer = Replayer(chromium, "recheck", discard, lambda: False, KeptLogin())
        for cause in causes:
            sighting, replay = cause.proven()
            if holds_secret(replay):
                yield Recheck(cause, "could not replay", "a secret was masked in its steps")
                continue
            plan = _moved(replay.plan, old_url, run.url)
            attempt = await replayer.attempt(plan, [sighting])
            reset = run.settings.permitted_reset
            if reset and not attempt.hits and (attempt.blocked or attempt.doubt):
                if problem := await reset_app(reset):
                    yield Recheck(cause, "could not replay", problem)
                    continue
                attempt = await replayer.attempt(plan, [sighting])
            doubt = attempt.blocked or attempt.doubt
            if attempt.hits:
                yield Recheck(cause, "still failing")
            else:
                yield Recheck(cause, "could not replay" if doubt else "fixed", doubt)


def _moved(plan: Plan, old_url: str, new_url: str) -> Plan:
    return tuple(
        goto(origin_of(new_url) + short_url(action.value))
        if action.kind == "goto" and host_of(action.value) == host_of(old_url)
        else action
        for action in plan
    )
