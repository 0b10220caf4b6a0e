"""Ten thousand personas with no browser, on the real coordinator, frontier, agenda, limiter and collector."""

import asyncio
import math
import os
import random
import subprocess
import sys
import threading
import time
import uuid
from pathlib import Path

from actors.cluster import private_ray
from actors.collector import RemoteCollector, start_collector
from actors.rate_limiter import RemoteLimiter, shared_limiter
from swarm.explore.frontier import Frontier, Lead, Position
from swarm.gate.slots import Claim
from swarm.records.actions import goto
from swarm.records.events import RequestLogged, RunEnded, StepTaken
from swarm.records.experiments import ExperimentOrder, Lesson, Trip, View
from swarm.records.run import ExploreOrder, ReplayOrder, Result
from swarm.records.surfaces import Survey
from swarm.rounds.audit import Audit
from swarm.rounds.coordinator import Coordinator
from tests.bench.table import row
from tests.bench.usage import cpu_seconds, memory_mib, tree
from tests.support.audit import prepared
from tests.support.records import URL, collection, law, replay, sighting

STEPS, SIGHTINGS_A_STEP, CAUSES, SEATS, CORES = 5, 3, 20, 4, 8
# The app grows with the swarm, so that the frontier and the agenda are no fixed cost for more events to dilute.
PERSONAS_A_PAGE, LEADS_A_PAGE = 20, 10


def name_of(page):
    return "".join(chr(ord("a") + int(digit)) for digit in f"{page:04}")


def view_of(page, pages):
    things, onward = collection(name_of(page)), (goto(f"{URL}/{name_of((page + 1) % pages)}s"),)
    return View(
        url=URL + things.route, name=things.name, shape=things.name, lists=(things.listing,), trips=(Trip(way=onward),)
    )


class SimulatedActor:
    is_placed = True

    def __init__(self, run, limiter, collector, frontier):
        self._run, self._limiter, self._collector, self._frontier = run, limiter, collector, frontier
        self._pages = max(len(run.personas) // PERSONAS_A_PAGE, 1)

    async def carry_out(self, order, patience):
        if isinstance(order, ExploreOrder):
            rng = random.Random(order.session)
            for _ in range(STEPS):
                await self._step(order, rng)
        elif isinstance(order, ExperimentOrder):
            while lease := (await self._frontier.lease(order.session, URL))[0]:
                said = [law("held", key=lease.collection.key)] if lease.collection else []
                await self._collector.receive([await self._request(order), *said], {})
                await self._frontier.hand_in(Lesson(lease.number, collection=lease.collection))
        elif isinstance(order, ReplayOrder):
            await self._collector.receive(list(map(replay, order.sightings)), {})
        return Result(survey=Survey())

    async def _step(self, order, rng):
        persona, view = order.persona, view_of(rng.randrange(self._pages), self._pages)
        route, size_class = view.lists[0].route, persona.devices[0].size_class
        leads = tuple(Lead(f"{route} {n}", "buttons", f"{route} {n}", route) for n in range(LEADS_A_PAGE))
        here = (persona.name, size_class, persona.habits.prefers, route, (goto(view.url),), leads, frozenset())
        is_new = await self._frontier.claim(("view", route, ""), order.session)
        await self._frontier.assign(Position(*here, seed=rng.getrandbits(32), view=view if is_new else None))
        request = await self._request(order)
        step = StepTaken(session=order.session, persona=persona.name, round=1, action="Go", url=view.url, route=route)
        seen = [sighting(f"c{cause}", persona.name) for cause in rng.sample(range(CAUSES), SIGHTINGS_A_STEP)]
        await self._collector.receive([request, step, *seen], {})

    async def _request(self, order):
        await self._limiter.acquire(claim := Claim(uuid.uuid4().hex, "host:80", 1000, self._run.id, order.session))
        logged = RequestLogged(session=order.session, method="GET", url=URL, host=claim.host, outcome="sent")
        self._limiter.release(claim, True, 0)
        return logged

    async def stop(self):
        pass


def peak_memory(until):
    readings = [0]

    def read():
        while not until.wait(2):
            readings.append(memory_mib(tree(os.getpid())))

    threading.Thread(target=read, daemon=True).start()
    return lambda: round(max(readings))


async def simulate(out, personas):
    audit = Audit(run := prepared(URL, out, personas=personas, no_issues=True, max_actions=100))
    with audit.begun(None):
        collector, limiter, frontier = RemoteCollector(start_collector(run)), shared_limiter(), Frontier()
        await asyncio.gather(collector.aggregate(), limiter.life.remote())
        began, cpu_before, peak = time.monotonic(), cpu_seconds(tree(os.getpid())), peak_memory(threading.Event())
        actors = [SimulatedActor(run, RemoteLimiter(limiter), collector, frontier) for _ in range(personas // SEATS)]
        coordinator = Coordinator(run, actors * SEATS, collector, frontier, CORES)
        ending = await coordinator.run(math.inf, audit.start())
        summary = audit.finish(began, RunEnded(ending=ending))
        seconds, used = time.monotonic() - began, cpu_seconds(tree(os.getpid())) - cpu_before
    assert (summary.status, summary.coverage.steps, summary.verified_findings) == ("done", personas * STEPS, CAUSES)
    events = sum(len(path.read_bytes().splitlines()) for path in out.glob("*.jsonl"))
    leases = sum(map(len, audit.ledger.laws.values()))
    counts = personas, events, summary.coverage.controls_seen, len(summary.coverage.collections), leases
    row(*counts, round(seconds), round(used), f"{1000 * used / events:.2f}", peak())


def simulated(folder):
    row("Personas", "Events", "Leads", "Collections", "Experiments", "Seconds", "CPU seconds", "CPU ms an event", "MiB")
    # Each in a process of its own, so that the peak of memory is its own.
    for personas in ("1000", "10000"):
        subprocess.run([sys.executable, "-m", __name__, folder / f"simulated-{personas}", personas], check=True)


if __name__ == "__main__":
    with private_ray():
        asyncio.run(simulate(Path(sys.argv[1]), int(sys.argv[2])))
