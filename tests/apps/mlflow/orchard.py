"""Writes site.db: the experiments, runs, models and prompts of a fruit growers' data team."""

import itertools
import uuid
from unittest.mock import patch

from mlflow import MlflowClient
from mlflow.entities import Metric, Param

DATABASE = "sqlite:///site.db"
FRUITS = ["apple", "cherry", "damson", "pear", "plum", "quince", "walnut"]
TASKS = ["yield", "ripeness", "frost-risk", "grading"]
PEOPLE = ["Inês", "Marek", "Oona"]
START = 1_767_258_000_000
HOUR = 3_600_000


def add_run(client, experiment, n):
    began = START + n * HOUR
    tags = {
        "mlflow.user": PEOPLE[n % 3],
        "plot": f"field-{n % 4 + 1}",
        "mlflow.note.content": f"Trial {n} of the season.",
    }
    run = client.create_run(experiment, began, tags, f"{FRUITS[n % 7]}-trial-{n:03}").info.run_id
    errors = [Metric("rmse", (n * 37 % 190 + 30) / (step + 8), began + step, step) for step in range(3)]
    params = [Param("depth", str(2 + n % 11)), Param("method", ["forest", "boosting", "linear"][n % 3])]
    client.log_batch(run, [*errors, Metric("accuracy", (60 + n * 13 % 39) / 100, began, 0)], params)
    client.set_terminated(run, "FAILED" if n % 9 == 8 else "FINISHED", began + 20_000 * (1 + n % 17))
    return run


def seed():
    client = MlflowClient(DATABASE, DATABASE)
    numbers = itertools.count(1)
    runs = []
    for task, size in zip(TASKS, (110, 12, 8, 5), strict=True):
        experiment = client.create_experiment(f"Orchard {task}", tags={"mlflow.note.content": f"Predicts {task}."})
        runs += [add_run(client, experiment, next(numbers)) for _ in range(size)]
    for _ in range(6):
        add_run(client, "0", next(numbers))
    for n, (fruit, task) in enumerate(itertools.product(FRUITS, TASKS)):
        name = f"{fruit}-{task}"
        client.create_registered_model(
            name, {"owner": PEOPLE[n % 3], "crop": fruit}, f"Predicts {task} for {fruit} trees."
        )
        for version in range(1 + n % 3):
            run = runs[3 * n + version]
            client.create_model_version(
                name, f"runs:/{run}/model", run, {"checked": "yes"}, description=f"Fit {version + 1}"
            )
        client.set_registered_model_alias(name, "champion", "1")
    for fruit in FRUITS:
        for tone in ("short", "friendly"):
            template = f"Write a {tone} note to {{{{grower}}}} about this week's {fruit} harvest."
            client.register_prompt(f"{fruit}-note", template, f"Make it {tone}", tags={"crop": fruit})


if __name__ == "__main__":
    ids = (uuid.uuid5(uuid.NAMESPACE_OID, str(n)) for n in itertools.count())
    with patch("uuid.uuid4", lambda: next(ids)):
        seed()
