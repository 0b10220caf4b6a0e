"""Runs the real coordinator, collector, gate and Chromium in this process, without Ray."""

import time
from pathlib import Path

from swarm.gate.slots import SlotLimiter
from swarm.personas.appmap import AppMap
from swarm.records.events import RunEnded
from swarm.reports.recorder import Recorder
from swarm.rounds.collector import Collector
from swarm.rounds.coordinator import Coordinator
from swarm.rounds.prepare import announcement, prepare_run
from swarm.rounds.worker import Worker
from tests.support.folders import RunFolder

PLAIN = str(Path(__file__).with_name("plain.yaml"))


class LocalSeat:
    def __init__(self, worker):
        self.stop = worker.stop
        self._worker = worker

    async def carry_out(self, order, patience):
        return await self._worker.carry_out(order)


def prepared(url, folder, environ=None, **settings):
    defaults = {"rps_cap": 1000, "rounds": 1, "seed": 1, "max_actions": 12, "out": folder}
    return prepare_run(url, None, defaults | settings, environ or {})


async def audit(url, folder, environ=None, **settings):
    began = time.monotonic()
    run = prepared(url, folder, environ, **settings)
    started = announcement(run)
    recorder = Recorder(run, started, None)
    collector, app_map = Collector(run, started), AppMap()
    worker = Worker(run, SlotLimiter(), app_map, collector.receive)
    seats = [LocalSeat(worker)] * len(run.personas)
    try:
        ending = await Coordinator(run, seats, collector, app_map).run(run.settings.max_seconds or 200)
    finally:
        await worker.close()
    recorder.finish(began, RunEnded(ending=ending))
    return RunFolder(run.folder)
