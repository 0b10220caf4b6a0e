import contextlib
from pathlib import Path

import pytest

from swarm.browser.chromium import Chromium
from swarm.gate.lane import Gate
from swarm.gate.slots import SlotLimiter
from swarm.journeys import walk
from swarm.modes.spec import job, start
from swarm.modes.spec.pipeline import run_pipeline
from swarm.records.console import Console
from swarm.rounds.solo import own_asker
from tests.support.apps import npm_installed


@pytest.fixture
def playwright_test(tmp_path):
    (tmp_path / "node_modules").symlink_to(npm_installed("@playwright/test@1.66"))


class Pipeline:
    """What the command does, in this process. `typed` are the answers of someone at a terminal."""

    def __init__(self):
        self.told, self.typed, self.asker = [], [], None
        self._console = Console(self.told.append, lambda question: self.typed.pop(0) if self.typed else None)

    @property
    def said(self):
        return "\n".join(self.told)

    def file(self, name):
        return self.workspace.folder / name

    async def start(self, text, url, runner="pytest", stages=(), name="given.feature", **flags):
        Path(name).write_text(text, encoding="utf-8")
        return await self._run(*start.new_workspace(name, url, runner, {"rps_cap": 1000, **flags}), (), stages)

    async def resume(self, *answers, stages=(), **flags):
        return await self._run(*start.resumed_workspace("last", None, flags, self._console), answers, stages)

    async def _run(self, workspace, run, answers, stages):
        self.told.clear()
        self.workspace, asker = workspace, self.asker or own_asker(run.settings, run.secrets)
        for number, stage in enumerate(stages or [None]):
            work = job.Job(workspace, run, asker, self._console, SlotLimiter())
            only = stage and start.chosen_task(workspace, stage)
            start.take_answers(work, () if number else answers)
            if code := await run_pipeline(work, only):
                return code
        return 0


@pytest.fixture
def pipeline(browser, monkeypatch):
    """It uses the shared Chromium, and waits for nothing to appear."""
    playwright, chromium, key = browser

    @contextlib.asynccontextmanager
    async def shared_chromium(run, limiter):
        gate = Gate(run, limiter, lambda event: None)
        gate.key = key
        yield Chromium(playwright, chromium, gate)

    monkeypatch.setattr(job, "own_chromium", shared_chromium)
    monkeypatch.setattr(walk, "PATIENCE_SECONDS", 0)
    return Pipeline()
