"""Drives one real browser context by hand, through the real gate, guard and checks."""

import contextlib

from swarm.browser.chromium import Chromium
from swarm.checks.registry import all_checks
from swarm.explore.walker import Walker
from swarm.gate.lane import Gate
from swarm.gate.slots import SlotLimiter
from swarm.records.actions import Action
from swarm.records.persona import Conditions, Persona
from tests.support.audit import prepared

PHONE = Persona(name="phone", devices="375x667").conditions(1)
DESKTOP = Conditions()


class Events(list):
    def __call__(self, event, images=None):
        self.append(event)


def wired(browser, url, events, environ=None, **settings):
    playwright, chromium, key = browser
    gate = Gate(prepared(url, "unused", environ, **settings), SlotLimiter(), events)
    gate.key = key
    return Chromium(playwright, chromium, gate)


class Driver:
    def __init__(self, walker, events):
        self.walker, self.visit, self.events = walker, walker.visit, events

    def control(self, name):
        return next(control for control in self.visit.page.controls if control.name == name)

    async def use(self, name, kind="click", value=""):
        control = self.control(name) if isinstance(name, str) else name
        target = await self.visit.locate(control)
        # Without the control, as a replay would: the locator alone must find it.
        return await self.walker.step(Action(kind=kind, target=target, label=control.describe(), value=value))

    async def violations(self, step, invariant=None):
        checks = [check for check in all_checks().values() if invariant in (None, check.invariant)]
        found = [violation for _, violation in await self.walker.judge.verdicts(step, checks)]
        assert not [event for event in self.events if getattr(event, "kind", "") == "check_failed"]
        return found

    async def text(self):
        return await self.visit.reader.measure("() => document.body.innerText")


@contextlib.asynccontextmanager
async def driving(browser, url, conditions=DESKTOP, environ=None, **settings):
    events = Events()
    async with wired(browser, url, events, environ, **settings).visit("test", conditions, lambda: False) as visit:
        driver = Driver(Walker(visit, events), events)
        driver.arrival = await driver.walker.enter()
        yield driver
