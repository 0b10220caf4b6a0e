"""A rule file, since that is what reaches every actor. It has each action that lands noted in $NOTED_ACTIONS."""

import json
import os

from swarm.browser.visit import Visit
from swarm.rules import experiment

_do = Visit._do


async def _noting(visit, action, *more):
    step = await _do(visit, action, *more)
    if not step.failure:
        noted = {"context": f"{os.getpid()} {visit.lane.address}", "conditions": visit.conditions, "action": action}
        with open(os.environ["NOTED_ACTIONS"], "a") as file:
            file.write(json.dumps(noted, default=lambda record: record.model_dump(mode="json")) + "\n")
    return step


Visit._do = _noting


@experiment
async def a_file_must_declare_a_rule(app):
    pass
