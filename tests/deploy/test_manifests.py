"""What can be checked without a Docker engine or a Kubernetes."""

import json
import os
import subprocess
from pathlib import Path

import kubernetes_validate
import yaml

from swarm.modes.canary.nightly import check_canary
from swarm.rounds.targets import read_targets
from tests.support.apps import from_conda_forge

DEPLOY = Path(__file__).parents[2] / "deploy"
SECRETS = ("RAY_AUTH_TOKEN", "POSTGRES_PASSWORD", "GRAFANA_PASSWORD")


def compose(*secrets):
    command = [
        from_conda_forge("docker-compose", "docker-compose"),
        "--file",
        DEPLOY / "compose.yaml",
        "config",
        "--format=json",
    ]
    return subprocess.run(command, env={"PATH": os.environ["PATH"]} | dict.fromkeys(secrets, "x"), capture_output=True)


def test_compose_has_no_default_password_and_publishes_on_loopback_alone():
    for missing in SECRETS:
        assert missing.encode() in compose(*set(SECRETS) - {missing}).stderr
    services = json.loads(compose(*SECRETS).stdout)["services"]
    assert {port["host_ip"] for service in services.values() for port in service.get("ports", ())} == {"127.0.0.1"}
    assert [services[name]["environment"]["RAY_AUTH_MODE"] for name in ("head", "worker")] == ["token"] * 2
    mounted = [
        volume for service in services.values() for volume in service.get("volumes", ()) if volume["type"] == "bind"
    ]
    assert [Path(volume["source"]).is_dir() for volume in mounted] == [True] * 4
    assert len(read_targets(DEPLOY / "settings/fleet.yaml", {}, {}, check_canary)[2]) == 1


def test_compose_builds_its_image_once_and_keeps_metrics_for_as_long_as_a_dashboard_shows():
    services = json.loads(compose(*SECRETS).stdout)["services"]
    assert [name for name, service in services.items() if "build" in service] == ["head"]
    assert (services["worker"]["image"], services["worker"]["pull_policy"]) == (services["head"]["image"], "never")
    flags = dict(flag.split("=") for flag in services["prometheus"]["command"])
    shown = json.loads((DEPLOY / "grafana/dashboards/fleet.json").read_text())["time"]["from"]
    assert int(flags["--storage.tsdb.retention.time"].removesuffix("d")) >= int(shown[len("now-") : -len("d")])


def test_the_token_reaches_the_init_container_to_which_kuberay_copies_env_alone():
    ray = next(yaml.safe_load_all((DEPLOY / "kuberay/cluster.yaml").read_text()))["spec"]
    for group in ray["workerGroupSpecs"]:
        variables = group["template"]["spec"]["containers"][0]["env"]
        assert {each["name"]: each["valueFrom"]["secretKeyRef"] for each in variables} == {
            name: {"name": "swarm-ray", "key": name} for name in ("RAY_AUTH_MODE", "RAY_AUTH_TOKEN")
        }


def test_the_kubernetes_manifests_validate():
    manifests = [each for path in DEPLOY.glob("kuberay/*.yaml") for each in yaml.safe_load_all(path.read_text())]
    (ray,) = [manifest["spec"] for manifest in manifests if manifest["kind"] == "RayCluster"]
    # There is no schema for KubeRay's own kind here, so its pods are checked as pods.
    pods = [
        {"apiVersion": "v1", "kind": "Pod", **group["template"]}
        for group in (ray["headGroupSpec"], *ray["workerGroupSpecs"])
    ]
    checked = [manifest for manifest in (*manifests, *pods) if manifest["kind"] != "RayCluster"]
    for manifest in checked:
        kubernetes_validate.validate(manifest, "1.32", strict=True)
    assert len(checked) == 4


def test_the_workflow_may_upload_its_sarif_in_a_private_repository():
    workflow = yaml.safe_load((DEPLOY / "github-workflow.yml").read_text())
    assert (
        workflow["permissions"].items() >= {"actions": "read", "contents": "read", "security-events": "write"}.items()
    )
    assert workflow["jobs"]["audit"]["steps"][-1]["uses"] == "github/codeql-action/upload-sarif@v4"
