"""Adds variables, pools, connections and past runs to a database that holds the parsed Dags."""

import json
import os
import random
from datetime import UTC, datetime, timedelta
from itertools import product
from pathlib import Path

from airflow.models import Connection, DagModel, DagRun, Pool, Variable
from airflow.models.serialized_dag import SerializedDagModel
from airflow.utils.session import create_session
from airflow.utils.state import DagRunState
from airflow.utils.types import DagRunTriggeredByType, DagRunType
from bakeries import SHOPS
from sqlalchemy import select

SETTINGS = {
    "opens_at": ("06:30", "When the doors open"),
    "ovens": ("3", "Ovens in use"),
    "waste_target": ("4.5", "Share of the bake that may go unsold"),
    "manager": ("manager@example.com", "Who gets the morning report"),
    "delivery_days": ('["Mon", "Wed", "Fri"]', "When flour arrives"),
    "currency": ("GBP", "The currency of the tills"),
    "closes_at": ("17:00", "When the doors close"),
    "seats": ("12", "Seats for guests"),
}
SYSTEMS = {
    "tills": ("generic", 5432),
    "orders": ("generic", 8443),
    "mail": ("smtp", 587),
    "scales": ("generic", 9100),
    "ledger": ("generic", 3306),
}
chance = random.Random(1)


def add_settings(session):
    for shop, (name, (value, about)) in product(SHOPS, SETTINGS.items()):
        session.add(Variable(key=f"{shop}_{name}", val=value, description=f"{about} in {shop.title()}"))
    for shop, (system, (kind, port)) in product(SHOPS, SYSTEMS.items()):
        session.add(
            Connection(
                conn_id=f"{shop}_{system}",
                conn_type=kind,
                description=f"The {system} of the {shop.title()} shop",
                host=f"{system}.{shop}.example",
                port=port,
                login="reports",
                schema=shop,
            )
        )
    for shop, work in product(SHOPS, ["exports", "imports", "reports"]):
        about = f"Limits the {work} of the {shop.title()} shop"
        session.add(Pool(pool=f"{shop}_{work}", slots=chance.randint(2, 16), description=about, include_deferred=False))


def add_run(session, dag, day):
    start = day + timedelta(minutes=chance.randint(0, 600))
    failed = chance.random() < 0.2
    run = dag.create_dagrun(
        run_id=DagRun.generate_run_id(run_type=DagRunType.MANUAL, logical_date=start, run_after=start),
        logical_date=start,
        data_interval=(start, start),
        run_after=start,
        run_type=DagRunType.MANUAL,
        triggered_by=DagRunTriggeredByType.UI,
        triggering_user_name=chance.choice(["swarm", "other"]),
        state=DagRunState.RUNNING,
        start_date=start,
        session=session,
    )
    tasks = {task.task_id: task for task in run.get_task_instances(session=session)}
    end = start
    for name in ("extract", "check", "load"):
        task = tasks[name]
        task.state = "failed" if failed and name == "load" else "success"
        task.try_number, task.duration = 1, chance.randint(4, 200)
        task.start_date, task.end_date = end, end + timedelta(seconds=task.duration)
        end = task.end_date
        # With no host name, the app asks no worker for a log.
        task.hostname = ""
        log = Path(os.environ["AIRFLOW_HOME"], f"logs/dag_id={dag.dag_id}/run_id={run.run_id}/task_id={name}")
        log.mkdir(parents=True)
        line = {"timestamp": end.isoformat(), "level": "info", "event": f"Finished as {task.state}"}
        (log / "attempt=1.log").write_text(json.dumps(line) + "\n")
    run.state = DagRunState.FAILED if failed else DagRunState.SUCCESS
    run.end_date = end
    if failed:
        run.note = "The shop's line was down."


with create_session() as session:
    add_settings(session)
    today = datetime.now(UTC).replace(hour=0, minute=0, second=0, microsecond=0)
    for model in session.scalars(select(DagModel).order_by(DagModel.dag_id)).all():
        model.is_paused = model.dag_id.endswith("_loyalty")
        if not model.is_paused:
            for days in (2, 1):
                add_run(session, SerializedDagModel.get_dag(model.dag_id, session=session), today - timedelta(days))
