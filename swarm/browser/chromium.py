"""A browser that is wired to a gate, and hands out visits."""

import contextlib
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass, field
from typing import Any

import playwright.async_api as pw

from swarm.browser.launch import context_options
from swarm.browser.visit import Visit, VisitOver
from swarm.browser.vitals import Vitals
from swarm.gate.lane import Gate
from swarm.gate.serving import open_lane
from swarm.records.persona import Conditions
from swarm.records.text import first_line


@dataclass(frozen=True)
class Chromium:
    playwright: pw.Playwright
    browser: pw.Browser
    gate: Gate
    vitals: Vitals = field(default_factory=Vitals)

    @contextlib.asynccontextmanager
    async def visit(
        self, session: str, conditions: Conditions, is_over: Callable[[], bool], state: Any = None
    ) -> AsyncIterator[Visit]:
        if conditions.account >= max(len(self.gate.run.credentials.accounts), 1):
            raise VisitOver(f"the account of {conditions.role} is no longer under `login`")
        gate = self.gate.as_account(conditions.account) if conditions.account else self.gate
        # A shared sign-in is taken up only where a session would otherwise sign in.
        state = state or (gate.whole_run if gate.run.credentials.shared_steps else gate.run).credentials.storage_state
        async with open_lane(gate, session, slow=conditions.network == "slow_3g") as lane:
            try:
                context = await self.browser.new_context(
                    # Without <-loopback>, Chromium would reach local targets past the gate.
                    proxy={"server": lane.address, "bypass": "<-loopback>"},
                    storage_state=state,
                    **context_options(self.playwright, conditions),
                )
            except pw.Error as error:
                raise VisitOver(f"the browser gave no context: {first_line(error.message, 200)}") from error
            async with Visit(context, lane, conditions, self.vitals).under_way(is_over) as visit:
                await visit.jar.seed(state or {})
                yield visit
