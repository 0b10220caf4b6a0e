"""One browser and one model in this process, for commands that need no Ray."""

import contextlib
import os
from collections.abc import AsyncIterator, Iterable

from playwright.async_api import async_playwright

from swarm.browser.chromium import Chromium
from swarm.browser.launch import launch
from swarm.gate.lane import Gate
from swarm.gate.slots import Limiter
from swarm.llm.asker import Asker
from swarm.llm.gateway import LiteGateway
from swarm.records.events import Outbox, discard
from swarm.records.run import Run
from swarm.records.settings import Settings
from swarm.rounds.prepare import model_keys


@contextlib.asynccontextmanager
async def own_chromium(run: Run, limiter: Limiter, emit: Outbox = discard) -> AsyncIterator[Chromium]:
    """Raises CouldNotAudit when no browser starts."""
    gate = Gate(run, limiter, emit)
    async with async_playwright() as playwright:
        browser, _ = await launch(playwright, run.settings.browser, gate.key.spki)
        yield Chromium(playwright, browser, gate)


def own_asker(settings: Settings, secrets: Iterable[str] = (), emit: Outbox = discard) -> Asker | None:
    """None when no model is set."""
    keys = model_keys(settings.model, os.environ)
    return Asker(LiteGateway(settings.model, keys), (*secrets, *keys.values()), emit) if settings.model else None
