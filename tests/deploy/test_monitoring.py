"""A real Prometheus and a real Pushgateway, fed by a real run."""

import contextlib
import json
import subprocess
import threading
from pathlib import Path

import httpx
import pytest

from swarm.records.events import PhaseStarted, Remembered
from swarm.records.nights import Known
from swarm.reports.metrics import Metrics
from tests.support.apps import from_debian
from tests.support.audit import PLAIN
from tests.support.cluster import eventually
from tests.support.command import finish, start_swarm, swarm
from tests.support.records import collection, law, law_sighting, ledger_of, modelled, replay
from tests.support.site import closed_port_url

DEPLOY = Path(__file__).parents[2] / "deploy"
QUERIES = [
    target["expr"].replace("$target", ".+").replace("$__rate_interval", "5m")
    for path in DEPLOY.glob("grafana/dashboards/*.json")
    for panel in json.loads(path.read_text())["panels"]
    for target in panel["targets"]
]


def get(url, **query):
    with contextlib.suppress(httpx.TransportError):
        response = httpx.get(url, params=query, trust_env=False)
        return response if response.is_success else None


@contextlib.contextmanager
def server(package, *flags):
    url = closed_port_url()
    command = [from_debian(package, package), f"--web.listen-address={url.removeprefix('http://')}", *flags]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        try:
            eventually(lambda: get(f"{url}/-/ready"))
            yield url
        finally:
            process.kill()


@pytest.mark.xdist_group("whole runs")
def test_prometheus_scrapes_a_run_and_every_dashboard_query_has_data(serve, out):
    scraped, live = threading.Event(), closed_port_url().removeprefix("http://")
    page = "<a href='/next'>Next</a><script>null.boom</script>"
    site = serve({"/": page, "/next": lambda _: (scraped.wait(15), page)[1]})
    with server("prometheus-pushgateway", "--persistence.file=") as gateway:
        jobs = [
            {"job_name": name, "honor_labels": True, "static_configs": [{"targets": [address]}]}
            for name, address in (("live", live), ("pushed", gateway.removeprefix("http://")))
        ]
        Path("prometheus.yml").write_text(json.dumps({"global": {"scrape_interval": "200ms"}, "scrape_configs": jobs}))
        with server("prometheus", "--config.file=prometheus.yml", "--storage.tsdb.path=data") as prometheus:

            def values(query):
                results = get(f"{prometheus}/api/v1/query", query=query).json()["data"]["result"]
                return [float(result["value"][1]) for result in results if result["value"][1] != "NaN"]

            eventually(lambda: values("up"))
            flags = [
                "--persona",
                PLAIN,
                "--rounds",
                1,
                "--metrics-port",
                live.partition(":")[2],
                "--pushgateway",
                gateway,
            ]
            run = start_swarm("run", site.url, *flags, "--out", out, env={"SWARM_MAX_ACTIONS": "4"})
            eventually(
                lambda: any(
                    values('swarm_steps_total{job="live"} * on (target) group_left swarm_run_active{job="live"}')
                ),
                120,
            )
            exposed = get(f"http://{live}/metrics").text
            scraped.set()
            assert finish(run).returncode == 0
            eventually(lambda: values("swarm_run_active") == [0])
            assert QUERIES
            assert [query for query in QUERIES if not values(query)] == []
            assert values('sum(swarm_requests_total{outcome="sent"})') == [len(site.arrivals)]
            assert values('swarm_findings{severity="major", state="new"}') == [1]
    assert (
        subprocess.run([from_debian("prometheus", "promtool"), "check", "metrics"], input=exposed, text=True).returncode
        == 0
    )


def test_the_configuration_and_the_alert_rules_pass_promtool():
    promtool = from_debian("prometheus", "promtool")
    assert subprocess.run([promtool, "check", "config", DEPLOY / "prometheus/prometheus.yml"]).returncode == 0
    assert subprocess.run([promtool, "test", "rules", Path(__file__).with_name("alerts.test.yml")]).returncode == 0


def test_laws_and_regressions_are_counted_as_the_report_gives_them():
    proven, unproven = law_sighting("Genres"), law_sighting("Title")
    laws = [law("broken", of=proven), law("broken", of=unproven, name="Create"), law("held", name="Sort")]
    ledger = ledger_of(proven, replay(proven), unproven, *laws, modelled(collection(), collection("Author")))
    known = Known(state="fixed", invariant="state_persists", severity="major", summary="It was lost", first_seen_ms=0)
    ledger.add(Remembered(known={proven.fingerprint: known}))
    (metrics := Metrics())(PhaseStarted(round=1, phase="verify"), ledger)

    def value(name, **labels):
        return metrics.registry.get_sample_value(name, {"target": ledger.started.name} | labels)

    outcomes = [("Round trip", "broken"), ("Sort", "held"), ("Create", "broken"), ("Create", "not_checked")]
    assert [value("swarm_laws", law=name, outcome=outcome) for name, outcome in outcomes] == [1, 1, 0, 2]
    assert [value("swarm_collections", state=state) for state in ("known", "checked")] == [2, 1]
    assert [value("swarm_changes", change=change) for change in ("regression", "first_look")] == [1, 0]


def test_a_metrics_port_that_is_taken_is_refused(serve):
    site = serve({})
    result = swarm("run", site.url, "--metrics-port", site.server_port)
    assert (result.returncode, "Choose another --metrics-port" in result.stderr, site.arrivals) == (2, True, [])
