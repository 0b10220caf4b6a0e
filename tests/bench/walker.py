"""The baseline: six walkers that pick a control uniformly at random, under swarm's gate, guard and checks.

They have no frontier, form logic or probes. In their favour, all their time goes to exploring, and a sighting counts
without a replay.
"""

import asyncio
import contextlib
import random
import time

from playwright.async_api import async_playwright

from swarm.browser.chromium import Chromium
from swarm.browser.launch import launch
from swarm.browser.visit import VisitOver
from swarm.explore import values
from swarm.explore.frontier import Frontier
from swarm.explore.persona_driver import PersonaDriver
from swarm.explore.step_reporter import StepReporter
from swarm.explore.walker import Walker
from swarm.gate.lane import Gate
from swarm.gate.slots import SlotLimiter
from swarm.records.actions import goto
from swarm.records.run import ExploreOrder
from swarm.records.text import new_mark
from tests.bench.planted import CAP
from tests.support.audit import prepared
from tests.support.driving import Events
from tests.support.members import TWO_ACCOUNTS

ODD_KINDS = ("quotes", "emoji", "accents", "markup", "long", "empty", "boundary")


async def walk(app, seed, seconds):
    """Returns (invariant, text) for everything that the checks saw, and the number of steps."""
    events, ground, ends_at = Events(), Frontier(), time.monotonic() + seconds
    with app.serve() as url:
        run = prepared(url, "unused", app.environ, login=TWO_ACCOUNTS, rps_cap=CAP, max_actions=10**6, **app.settings)
        gate = Gate(run, SlotLimiter(), events)
        async with async_playwright() as playwright:
            browser, _ = await launch(playwright, None, gate.key.spki)
            chromium = Chromium(playwright, browser, gate)

            async def session(persona):
                rng = random.Random(f"{seed} {persona.name}")
                order = ExploreOrder(session=persona.name, round=1, seconds=seconds, persona=persona)
                reporter = StepReporter(order, ground, events)
                while time.monotonic() < ends_at:
                    with contextlib.suppress(VisitOver):
                        conditions = persona.conditions(1).model_copy(update={"network": "baseline"})
                        async with chromium.visit(
                            persona.name, conditions, lambda: time.monotonic() > ends_at
                        ) as visit:
                            walker = Walker(visit, events)
                            await _wander(walker, PersonaDriver(persona, walker, reporter), rng)

            await asyncio.gather(*map(session, run.personas))
    seen = [(e.invariant, _text(e)) for e in events if e.type == "sighting"]
    return seen, sum(event.type == "step" for event in events)


async def _wander(walker, driver, rng):
    await driver.enter()
    while True:
        usable = [c for c in walker.visit.page.controls if not c.covered and not walker.verdict(c).reason]
        control = rng.choice(usable) if usable else None
        if not control:
            await driver.do(goto(walker.home))
        elif control.role == "select":
            await driver.use(control, "select", rng.choice(control.options or [""]))
        elif control.is_text or control.role == "spinbutton":
            kind = rng.choice(ODD_KINDS)
            odd = rng.random() < 0.5 and values.takes(control, kind)
            text = values.odd_value(control, kind, rng) if odd else values.valid_value(control, rng, new_mark(), [])
            await driver.use(control, "fill", text)
        else:
            await driver.use(control, "click")


def _text(sighting):
    steps = [action.describe() for action in sighting.plans[0]]
    return "\n".join([sighting.url, sighting.violation.summary, sighting.violation.observed, *steps])
