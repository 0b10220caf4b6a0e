import contextlib

import pytest

from swarm.api import _limiter
from swarm.browser.chromium import Chromium
from swarm.gate.lane import Gate
from swarm.modes.scenario import host, session
from swarm.modes.scenario.envelope import Call


@pytest.fixture
async def ask(browser, monkeypatch):
    """Calls a real host in this process. It uses the shared Chromium, and waits for nothing to appear."""
    playwright, chromium, key = browser

    @contextlib.asynccontextmanager
    async def shared_chromium(run, limiter, emit):
        gate = Gate(run, limiter, emit)
        gate.key = key
        yield Chromium(playwright, chromium, gate)

    monkeypatch.setattr(host, "own_chromium", shared_chromium)
    monkeypatch.setattr(session, "PATIENCE_SECONDS", 0)

    async def ask(command, *arguments, flags=None, **fields):
        call = Call(command=command, arguments=arguments, flags={"rps_cap": 1000, **(flags or {})}, **fields)
        return await ask.host.answer(call)

    ask.host = host.Host(_limiter)
    yield ask
    await ask.host.close()
