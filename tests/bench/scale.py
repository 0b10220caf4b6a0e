"""A sweep on three nodes of which one dies, and a fleet of 500 against its deadline."""

import itertools
import json
import time

from tests.bench.table import row
from tests.support.cluster import cluster, eventually, kill_node
from tests.support.command import finish, start_swarm, swarm
from tests.support.folders import RunFolder
from tests.support.site import Site
from tests.support.trackers import StandIn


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
        "Moved to another seat",
        "Seconds",
        "Turns between the two runs",
        "Peak in the server's log",
    )
    row(
        codes,
        len({step["persona"] for step in run.events("step")}),
        run.summary["nullsByRound"],
        len(run.notes("reseated")),
        run.summary["seconds"],
        switches,
        site.peak(),
    )


def fleet(folder):
    """Each app has more to file than there is time for."""
    errors = "".join(f"<script>null.{name}</script>" for name in ("north", "east", "south", "west", "up", "down"))
    row("--max-seconds", "Seconds", "Audited", "Issues filed", "Targets whose filing was cut short")
    for seconds in (20, 60, 120):
        sites, tracker = [Site({"*": f"<a href='/next'>Next</a>{errors}"}) for _ in range(10)], StandIn(Site, "github")
        out, file = folder / f"fleet-{seconds}", folder / "fleet.yaml"
        defaults = {"persona": "power_user", "max_actions": 3, "rounds": 1, "issues": tracker.settings}
        targets = [{"name": f"app-{n}", "url": sites[n % len(sites)].url} for n in range(500)]
        file.write_text(json.dumps({"defaults": defaults, "targets": targets}))
        environment = {"TOKEN": "t0ken-value", "SWARM_DATABASE_URL": f"sqlite:///{folder}/fleet-{time.time_ns()}.db"}
        began = time.monotonic()
        swarm("fleet", file, "--max-seconds", seconds, "--out", out, env=environment)
        took = time.monotonic() - began
        results = json.loads((out / "fleet.json").read_text())["targets"]
        audited = [RunFolder(out / each["folder"]) for each in results if each["status"] != "could_not_audit"]
        cut_short = sum(bool(run.notes("filing_failed")) for run in audited)
        row(seconds, f"{took:.1f}", len(audited), len(tracker.issues), cut_short)
        for site in (*sites, tracker.site):
            site.stop()
