"""The Dags: each job, for each shop."""

from datetime import UTC, datetime
from itertools import product

from airflow.providers.standard.operators.empty import EmptyOperator
from airflow.sdk import DAG, Asset

SHOPS = ["ashby", "bramley", "corsham", "denholme", "elland", "frome", "goole", "hexham", "ilkley"]
JOBS = {
    "sales": ("0 22 * * *", "finance", ["finance", "nightly"]),
    "stock": ("30 4 * * *", "supply", ["supply", "nightly"]),
    "rota": ("0 6 * * 1", "people", ["people", "weekly"]),
    "waste": ("0 20 * * *", "supply", ["supply", "reports"]),
    "loyalty": (None, "marketing", ["marketing"]),
}

for shop, (job, (schedule, owner, tags)) in product(SHOPS, JOBS.items()):
    with DAG(
        f"{shop}_{job}",
        description=f"Loads the {job} figures of the {shop.title()} shop.",
        schedule=schedule,
        start_date=datetime(2025, 1, 6, tzinfo=UTC),
        default_args={"owner": owner},
        tags=tags,
    ):
        outlets = [Asset(f"{shop}_{job}_table")] if job in ("sales", "stock") else []
        load = EmptyOperator(task_id="load", outlets=outlets)
        EmptyOperator(task_id="extract") >> EmptyOperator(task_id="check") >> load
