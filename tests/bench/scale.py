"""A sweep on three nodes of which one dies, and a thousand simulated personas."""

import asyncio
import itertools
import math
import os
import random
import time
import uuid

from actors.cluster import private_ray
from actors.collector import RemoteCollector, start_collector
from actors.rate_limiter import RemoteLimiter, shared_limiter
from swarm.explore.frontier import Frontier
from swarm.gate.slots import Claim
from swarm.records.events import RunEnded
from swarm.records.run import ExploreOrder, ReplayOrder, Result
from swarm.rounds.audit import Audit
from swarm.rounds.coordinator import Coordinator
from tests.bench.table import row
from tests.bench.usage import cpu_seconds, tree
from tests.support.audit import prepared
from tests.support.cluster import cluster, eventually, kill_node
from tests.support.command import finish, start_swarm
from tests.support.folders import RunFolder
from tests.support.records import URL, replay, sighting
from tests.support.site import Site

CAUSES, SIGHTINGS_EACH, REQUESTS_EACH = 500, 100, 5


def nodes(folder):
    links = "".join(f'<a href="/{name}">{name}</a>' for name in ("north", "east", "south", "west"))
    site = Site({"*": f"<nav>{links}</nav><script>fetch('/data'); null.boom</script>", "/data": "ok"})
    sweep, other = folder / "nodes-sweep", folder / "nodes-other"
    with cluster(head_cpus=0, worker_cpus=(2, 2)) as ray:

        def start(out, actions, *flags):
            shared = ["--address", ray.address, "--rounds", 1, "--seed", 1, "--no-store", "--out", out]
            return start_swarm(
                "run", site.url, *shared, *flags, env=ray.environment | {"SWARM_MAX_ACTIONS": str(actions)}
            )

        runs = [start(other, 60, "--persona", "power_user")]
        eventually(lambda: site.arrivals, 120)
        runs.append(start(sweep, 4, "--personas", 48))
        eventually(
            lambda: (
                (sweep / "events.jsonl").exists() and (sweep / "events.jsonl").read_text().count("session_ended") >= 24
            ),
            280,
        )
        kill_node(ray.workers[0])
        codes = [finish(run).returncode for run in runs]
    site.stop()
    run = RunFolder(sweep)
    order = [arrival.headers["x-swarm-run"] for arrival in site.arrivals]
    switches = sum(one != following for one, following in itertools.pairwise(order))
    row(
        "Exit codes",
        "Personas that took steps",
        "Sessions lost",
        "Seconds",
        "Turns between the two runs",
        "Peak in the server's log",
    )
    row(
        codes,
        len({step["persona"] for step in run.events("step")}),
        run.summary["nullsByRound"],
        run.summary["seconds"],
        switches,
        site.peak(),
    )


class SimulatedSeat:
    """No browser: it takes slots from the real limiter, and sends made-up sightings to the real collector."""

    is_placed = True

    def __init__(self, run, limiter, collector):
        self._run, self._limiter, self._collector = run, limiter, collector

    async def carry_out(self, order, patience):
        if isinstance(order, ExploreOrder):
            for _ in range(REQUESTS_EACH):
                await self._limiter.acquire(
                    claim := Claim(uuid.uuid4().hex, "host:80", 1000, self._run.id, order.session)
                )
                self._limiter.release(claim, True, 0)
            causes = random.Random(order.session).sample(range(CAUSES), SIGHTINGS_EACH)
            await self._collector.receive([sighting(f"c{cause}", order.persona.name) for cause in causes], {})
        elif isinstance(order, ReplayOrder):
            await self._collector.receive(list(map(replay, order.sightings)), {})
        return Result()

    async def stop(self):
        pass


async def _simulate(out, personas):
    audit = Audit(run := prepared(URL, out, personas=personas, no_issues=True))
    with audit.begun(None):
        collector = RemoteCollector(start_collector(run))
        await collector.aggregate()
        began, cpu_before = time.monotonic(), cpu_seconds(tree(os.getpid()))
        seat = SimulatedSeat(run, RemoteLimiter(shared_limiter()), collector)
        ending = await Coordinator(run, [seat] * personas, collector, Frontier()).run(math.inf, audit.start())
        summary = audit.finish(began, RunEnded(ending=ending))
        seconds, used = time.monotonic() - began, cpu_seconds(tree(os.getpid())) - cpu_before
    kept = sum('"type": "sighting"' in line for line in (out / "events.jsonl").open())
    row(personas, kept, summary.verified_findings, round(seconds), round(used), f"{1000 * used / kept:.2f}")


def simulated(folder):
    row("Personas", "Sightings kept", "Causes verified", "Seconds", "CPU seconds", "CPU ms a sighting")
    with private_ray():
        for personas in (100, 1000):
            asyncio.run(_simulate(folder / f"simulated-{personas}", personas))
