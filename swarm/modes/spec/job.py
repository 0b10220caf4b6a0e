"""What every stage has to hand: the workspace, the settings, the browser and the model."""

import asyncio
import contextlib
import shutil
from collections.abc import AsyncIterator
from dataclasses import dataclass, field

import psutil

from swarm.browser.chromium import Chromium
from swarm.browser.login import log_in
from swarm.browser.visit import Visit
from swarm.gate.slots import Limiter
from swarm.journeys.placeholders import login_secrets
from swarm.llm.asker import Asker
from swarm.modes.spec.documents import Exploration, Plan
from swarm.modes.spec.workspace import Workspace
from swarm.proof.reset import reset_app
from swarm.records.base import CouldNotAudit
from swarm.records.console import Console
from swarm.records.persona import Conditions
from swarm.records.run import Run
from swarm.records.scenarios import Spec
from swarm.records.secrets import Masker
from swarm.records.text import well_formed
from swarm.rounds.solo import own_chromium

SPEC_FILE, PLAN_FILE = "parsed-spec.md", "test-plan.md"


@dataclass
class Job:
    workspace: Workspace
    run: Run
    asker: Asker | None
    console: Console
    limiter: Limiter
    held: contextlib.AsyncExitStack = field(default_factory=contextlib.AsyncExitStack)
    _chromium: Chromium | None = None
    _one_at_a_time: asyncio.Lock = field(default_factory=asyncio.Lock)
    _login_failure: CouldNotAudit | None = None

    @property
    def secrets(self) -> dict[str, str]:
        return login_secrets(self.run)

    @property
    def spec(self) -> Spec:
        return self.workspace.read(SPEC_FILE, Spec)

    @property
    def plan(self) -> Plan:
        return self.workspace.read(PLAN_FILE, Plan)

    def exploration(self, slug: str) -> Exploration:
        return self.workspace.read(f"exploration/{slug}.md", Exploration)

    def keep_exploration(self, slug: str, exploration: Exploration) -> None:
        name = self.spec.scenario(slug).name
        self.workspace.write(f"exploration/{slug}.md", exploration, "exploration", name=name)

    def masked(self, text: str) -> str:
        masker = self._chromium.gate.masker if self._chromium else Masker(self.run.secrets)
        return masker.text(well_formed(text))

    async def reset(self) -> None:
        if (command := self.run.settings.permitted_reset) and (failure := await reset_app(command)):
            raise CouldNotAudit(f"The app's data was not put back: {failure}. Check `reset` in swarm.yaml.")

    async def chromium(self) -> Chromium:
        async with self._one_at_a_time:
            if not self._chromium:
                self._chromium = await self.held.enter_async_context(own_chromium(self.run, self.limiter))
            return self._chromium

    async def browser_path(self) -> str:
        """Of the Chromium that explored, so that the tests need no download of their own."""
        if chosen := shutil.which(self.run.settings.browser or ""):
            return chosen
        devtools = await (await self.chromium()).browser.new_browser_cdp_session()
        processes = (await devtools.send("SystemInfo.getProcessInfo"))["processInfo"]
        return psutil.Process(next(each["id"] for each in processes if each["type"] == "browser")).exe()

    @contextlib.asynccontextmanager
    async def visit(self, slug: str, signed_in: bool) -> AsyncIterator[Visit]:
        async with (await self.chromium()).visit(slug, Conditions(), lambda: False) as visit:
            if signed_in and self.run.credentials.password:
                with visit.resting():
                    await self._one_at_a_time.acquire()
                try:
                    await self._log_in(visit)
                finally:
                    self._one_at_a_time.release()
            yield visit

    async def _log_in(self, visit: Visit) -> None:
        """A wrong password is tried once, and not once for each scenario, which could lock the account."""
        if self._login_failure:
            raise self._login_failure
        try:
            await log_in(visit)
        except CouldNotAudit as failure:
            self._login_failure = failure
            raise
