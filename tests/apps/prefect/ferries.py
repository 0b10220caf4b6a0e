"""`ferries.py seed` fills the database, and `ferries.py PORT` serves it."""

import json
import os
import random
import sqlite3
import sys
from contextlib import closing
from itertools import product
from pathlib import Path

import uvicorn
from fastapi.testclient import TestClient
from prefect.server.api import collections
from prefect.server.api.server import create_app

PORTS = ["oban", "mallaig", "ullapool", "tarbert", "brodick", "lerwick"]
JOBS = ["bookings", "tides", "fuel", "rosters", "freight", "refunds"]
TAGS = ["finance", "harbour", "nightly", "passengers", "safety"]
SETTINGS = {"berths": 3, "check_in_minutes": 45, "fare": 18.5, "max_wind_knots": 38, "open": True, "radio": "VHF 12"}
# The real logos are on other hosts.
NO_LOGO = "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg'/%3E"


def seed(client):
    def post(path, **body):
        answer = client.post(f"/api/{path}", json=body)
        assert answer.is_success, answer.text
        return answer.json()

    chance = random.Random(7)
    for port, (name, value) in product(PORTS, SETTINGS.items()):
        post("variables/", name=f"{port}_{name}", value=value, tags=chance.sample(TAGS, 2))
    for port, system in product(PORTS, ["database", "gate", "printer", "radio"]):
        post("v2/concurrency_limits/", name=f"{port}-{system}", limit=chance.randint(2, 30), slot_decay_per_second=1.5)
    for tag in TAGS:
        post("concurrency_limits/", tag=tag, concurrency_limit=chance.randint(2, 12))
    for port in PORTS:
        about = f"The machines in the office at {port.title()}."
        post("work_pools/", name=port, type="process", description=about, concurrency_limit=chance.randint(4, 16))
        for name in ("urgent", "reports"):
            post(f"work_pools/{port}/queues", name=name, description=f"For {name} work.", concurrency_limit=3)
    for job, verb in product(JOBS, ["import", "check", "publish", "archive"]):
        flow = post("flows/", name=f"{verb}-{job}", tags=chance.sample(TAGS, 1))["id"]
        for port in chance.sample(PORTS, 2):
            tags = chance.sample(TAGS, 2)
            deployment = post(
                "deployments/",
                name=f"{port}-{verb}-{job}",
                flow_id=flow,
                work_pool_name=port,
                description=f"{verb.title()} the {job} of {port.title()}.",
                tags=tags,
            )
            state = {"type": chance.choice(["COMPLETED"] * 4 + ["FAILED", "CANCELLED"])}
            name = f"{port}-{job}-{chance.randint(1000, 9999)}"
            post("flow_runs/", name=name, flow_id=flow, deployment_id=deployment["id"], tags=tags, state=state)
    for outcome in ("Crashed", "Failed", "Late"):
        post(
            "automations/",
            name=f"Cancel {outcome.lower()} runs",
            description="Frees the slot for the next sailing's jobs.",
            trigger={"type": "event", "posture": "Reactive", "expect": [f"prefect.flow-run.{outcome}"], "threshold": 1},
            actions=[{"type": "cancel-flow-run"}],
        )


def keep_worker_types_local():
    """The app would fetch this list from another host before it reads its own copy."""
    view = "aggregate-worker-metadata"
    shipped = Path(collections.__file__).parent / "collections_data" / "views" / f"{view}.json"
    collections.GLOBAL_COLLECTIONS_VIEW_CACHE[view] = json.loads(
        shipped.read_text(), object_hook=lambda entry: entry | {"logo_url": NO_LOGO} if "logo_url" in entry else entry
    )


keep_worker_types_local()
app = create_app(webserver_only=True)
if sys.argv[1] == "seed":
    with TestClient(app) as client:
        seed(client)
    with closing(sqlite3.connect(Path(os.environ["PREFECT_HOME"], "prefect.db"))) as db, db:
        db.execute("UPDATE block_type SET logo_url = NULL")
else:
    uvicorn.run(app, host="127.0.0.1", port=int(sys.argv[1]), log_level="warning")
