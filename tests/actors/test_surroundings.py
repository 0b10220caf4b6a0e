"""Ray as users really meet it: under uv, on a cluster that somebody else started, and in a container."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from ray._common.utils import get_system_memory
from ray._private import utils

from actors.cluster import connect, this_machine
from swarm.records.base import CouldNotAudit
from swarm.rounds.budget import Machine, mib_for, seats_on_one_machine, targets_at_once
from tests.support.apps import from_conda_forge
from tests.support.cluster import cluster
from tests.support.model import ScriptedModel

# Ray packs nothing up here, whatever goes wrong: that would be the whole disk.
ON_A_CLUSTER = """
import json, sys
from unittest import mock
import ray
from actors.cluster import connect
from actors.collector import start_collector
from actors.model_gateway import start_gateway
from swarm.llm.gateway import Message, Request
from swarm.records.run import Usage
from swarm.rounds.audit import Audit
from tests.support.audit import prepared

run = prepared("http://127.0.0.1:3000", "out", reset="./reset.sh", model=json.loads(sys.argv[2]))
hook = "ray._private.runtime_env.uv_runtime_env_hook.hook"
with mock.patch(hook, side_effect=AssertionError("Ray took uv's route")), Audit(run).begun(None), connect(sys.argv[1]):
    collector, gateway = start_collector(run), start_gateway(run, Usage())
    hello = Request("persona", (Message("user", "Hello"),), 10)
    print(ray.get(collector.reset.remote()), ray.get(gateway.complete.remote(hello)).text)
"""


def test_under_uv_on_a_joined_cluster_reset_and_the_model_get_the_commands_folder_and_variables(serve):
    model = ScriptedModel(serve, lambda _: "Hi")
    Path("reset.sh").write_text('#!/bin/sh\necho "$APP_DATABASE" > was-reset')
    Path("reset.sh").chmod(0o755)
    uv = [from_conda_forge("uv", "uv"), "run", "--no-project", "--offline", "--python", sys.executable]
    ours = {"APP_DATABASE": "staging", "OPENAI_API_KEY": "k-1", "PYTHONPATH": str(Path(__file__).parents[2])}
    with cluster() as ray:
        command = [*uv, sys.executable, "-c", ON_A_CLUSTER, ray.address, json.dumps(model.settings)]
        said = subprocess.check_output(command, env=os.environ | ray.environment | ours, text=True)
    assert (said, Path("was-reset").read_text()) == ("True Hi\n", "staging\n")
    assert model.site.arrivals[0].headers["authorization"] == "Bearer k-1"


@pytest.mark.parametrize("scheme", ["ray", "http"])
def test_an_address_for_rays_client_or_dashboard_is_refused_with_the_remedy(serve, scheme):
    with pytest.raises(CouldNotAudit, match="ray job submit"), connect(f"{scheme}://{serve({}).host}"):
        pass


def test_a_containers_limits_count_and_not_its_hosts(monkeypatch):
    Path("cpu.max").write_text("250000 100000\n")
    Path("memory.max").write_text(f"{1536 << 20}\n")
    monkeypatch.setattr(utils._get_docker_cpus, "__defaults__", ("absent", "absent", "absent", "cpu.max"))
    monkeypatch.setattr(get_system_memory, "__defaults__", ("absent", "memory.max"))
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(64), raising=False)
    assert (small := this_machine()) == Machine(cores=3, memory_mib=1536)
    assert (seats_on_one_machine(small, 3), mib_for(2, 3), targets_at_once(small)) == (2, 450, 1)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: {5})
    assert this_machine().cores == 1
    assert (seats_on_one_machine(large := Machine(16, 65536), 4), targets_at_once(large)) == (64, 8)
