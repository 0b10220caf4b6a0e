"""Runs the real coordinator, collector, gate and Chromium in this process, without Ray."""

import time
from pathlib import Path

from swarm.explore.frontier import Frontier
from swarm.gate.slots import SlotLimiter
from swarm.modes.openapi.worker import ApiWorker
from swarm.records.events import RunEnded
from swarm.rounds.audit import Audit
from swarm.rounds.collector import Collector
from swarm.rounds.coordinator import Coordinator
from swarm.rounds.prepare import prepare_run
from swarm.rounds.surfaces import SurfaceWorker
from tests.support.folders import RunFolder

PLAIN = str(Path(__file__).with_name("plain.yaml"))


class LocalSeat:
    is_placed = True

    def __init__(self, worker):
        self.stop = worker.stop
        self._worker = worker

    async def carry_out(self, order, patience):
        return await self._worker.carry_out(order)


def prepared(url, folder, environ=None, **settings):
    defaults = {"rps_cap": 1000, "rounds": 1, "seed": 1, "max_actions": 12, "out": folder, "no_store": True}
    return prepare_run(url, None, defaults | settings, environ or {})


async def audit(url, folder, environ=None, **settings):
    return await carry_out(Audit(prepared(url, folder, environ, **settings)))


async def carry_out(night, gateway=None):
    began, run = time.monotonic(), night.run
    with night.begun(None):
        start = night.start()
        collector, frontier = Collector(run), Frontier(start.map, start.app)
        worker = SurfaceWorker(ApiWorker, run, SlotLimiter(), frontier, collector.receive, gateway)
        seats = [LocalSeat(worker)] * len(run.personas)
        try:
            ending = await Coordinator(run, seats, collector, frontier, gateway=gateway).run(
                run.settings.max_seconds or 200, start
            )
        finally:
            await worker.close()
        if run.tracker_token and ending.outcome == "done":
            await collector.file_issues()
        night.finish(began, RunEnded(ending=ending))
    return RunFolder(run.folder)
