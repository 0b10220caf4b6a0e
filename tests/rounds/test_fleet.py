"""Fleet files, and a fleet that is killed and resumed on real Ray and PostgreSQL."""

import json
import os
import signal
import threading
import time
from pathlib import Path

import pytest

from swarm.api import InputError
from swarm.modes.canary.nightly import check_canary
from swarm.records.events import Ending, RunEnded, StepTaken
from swarm.rounds import fleet as fleets
from swarm.rounds.fleet import Fleet
from swarm.rounds.targets import read_targets
from tests.support.audit import PLAIN
from tests.support.command import read_until, start_swarm, swarm
from tests.support.folders import RunFolder
from tests.support.members import ENVIRON, LOGIN, members_only
from tests.support.records import rows_in
from tests.support.site import closed_port_url

FILE = """
defaults:
  rps_cap: 5
  login: {url: /login, accounts: [{username: ann, password_env: ANN_PASSWORD}]}
  issues: {tracker: github, repo: acme/all, token_env: ANN_PASSWORD}
targets:
  - {name: Café, url: "127.0.0.1:3001", rps_cap: 7, issues: {repo: acme/cafe}}

  - name: docs
    url: localhost:3002
    login:
  - localhost:3003
"""


def targets(text, **flags):
    Path("fleet.yaml").write_bytes(text if isinstance(text, bytes) else text.encode())
    return read_targets(Path("fleet.yaml"), flags, ENVIRON, check_canary)[2]


@pytest.mark.parametrize(
    "text",
    [
        FILE,
        b"\xef\xbb\xbf" + FILE.replace("\n", "\r\n").encode(),
        FILE.replace("é", "e\u0301").replace("rps_cap", "RPS-Cap").replace("targets", "Targets"),
    ],
)
def test_targets_override_the_defaults_however_the_file_is_saved(text):
    assert [
        (run.name, run.settings.rps_cap, run.credentials.given, run.settings.issues.repo) for run in targets(text)
    ] == [
        ("Café", 7, True, "acme/cafe"),
        ("docs", 5, False, "acme/all"),
        ("localhost:3003", 5, True, "acme/all"),
    ]


def test_the_whole_file_is_checked_and_every_problem_is_named():
    Path("swarm.yaml").write_text("prod_url_patterns: [':3003']")
    with pytest.raises(InputError) as refusal:
        targets(FILE.replace("rps_cap: 7", "rps_cp: 7") + "  - {name: DOCS, url: 'localhost:3004'}\n  - name: nowhere")
    problems = str(refusal.value).splitlines()
    for problem, words in zip(
        problems, ["Did you mean 'rps_cap'", "production", "needs a url", "taken twice"], strict=True
    ):
        assert words in problem


def test_one_deadline_is_shared_out_and_who_gets_none_is_not_called_clean(out):
    targets("targets: [localhost:3001, localhost:3002, localhost:3003, localhost:3004]")
    fleet = Fleet(Path("fleet.yaml"), {"out": out, "max_seconds": "100", "parallel": "2"}, None, {}, check_canary)
    given = []

    def conduct(audit, _):
        given.append(audit.run.settings.max_seconds)
        fleet._ends_at -= 60
        return []

    with fleet.begun():
        summary = fleet.run(conduct, 2, lambda: False, None, lambda _: None, None)
    assert 0 < max(given) <= 50
    assert (summary.targets[-1].status, "time ran out" in summary.targets[-1].reason) == ("could_not_audit", True)


def test_with_time_for_one_start_alone_targets_do_not_start_together(out):
    targets("targets: [localhost:3001, localhost:3002, localhost:3003]")
    fleet, given = Fleet(Path("fleet.yaml"), {"out": out, "max_seconds": "23"}, None, {}, check_canary), []

    def conduct(audit, _):
        given.append(threading.get_ident())
        time.sleep(0.2)
        return []

    with fleet.begun():
        fleet.run(conduct, 3, lambda: False, None, lambda _: None, None)
    assert (len(given), len(set(given))) == (3, 1)


def test_a_large_fleet_with_little_time_audits_a_few_and_a_late_resume_keeps_them(out, monkeypatch):
    targets(f"defaults: {{no_store: true}}\ntargets: {[f'localhost:{3000 + n}' for n in range(60)]}")
    given, written, write_fleet = [], [], fleets.write_fleet
    monkeypatch.setattr(fleets, "write_fleet", lambda *arguments: written.append(1) or write_fleet(*arguments))

    def night(resume):
        def conduct(audit, _):
            given.append(audit.run.settings.max_seconds)
            fleet._ends_at -= 500
            return [
                StepTaken(session="s", persona="p", round=1, action="Go", url="/", route="/", checked="desktop"),
                RunEnded(ending=Ending(outcome="done")),
            ]

        fleet = Fleet(Path("fleet.yaml"), {"out": out, "max_seconds": "400"}, resume, {}, check_canary)
        fleet._ends_at -= 500 * bool(resume)
        with fleet.begun():
            return fleet.run(conduct, 1, lambda: False, None, lambda _: None, None)

    first, again = night(None), night("last")
    assert (given, len(written) < 20) == ([30], True)
    assert [summary.count("could_not_audit") for summary in (first, again)] == [59, 59]


@pytest.mark.xdist_group("whole runs")
@pytest.mark.parametrize(("clean", "faulty"), [(1, 1), pytest.param(5, 3, marks=pytest.mark.long)], ids=["four", "ten"])
def test_a_fleet_that_is_killed_and_resumed_loses_and_doubles_nothing(serve, postgres, out, clean, faulty):
    page = "<button disabled>Go</button><a href='/'>Again</a>"
    sites = {f"clean-{n}": serve({"/": page}) for n in range(clean)}
    sites |= {f"faulty-{n}": serve({"/": f"{page}<script>null.boom</script>"}) for n in range(faulty)}
    listed = [{"name": name, "url": site.url} for name, site in sites.items()]
    listed[1:1] = [{"name": "down", "url": closed_port_url()}]
    listed += [{"name": "locked", "url": serve(members_only({"/": page})).url, "login": LOGIN}]
    defaults = {"persona": PLAIN, "rounds": 1, "max_actions": 1}
    Path("fleet.yaml").write_text(json.dumps({"defaults": defaults, "targets": listed}))
    environment = {"SWARM_DATABASE_URL": postgres.new_database(), "ANN_PASSWORD": "wrong-one"}

    midway = f"clean-{clean // 2}"
    first = start_swarm("fleet", "fleet.yaml", "--out", out, env=environment)
    read_until(first, f"{midway}: ")
    os.kill(first.pid, signal.SIGKILL)
    first.wait()
    done_before = len(sites[midway].arrivals)
    resumed = swarm("fleet", "fleet.yaml", "--out", out, "--resume", env=environment)

    assert resumed.returncode == 4, resumed.stderr
    results = {result["name"]: result for result in json.loads((out / "fleet.json").read_text())["targets"]}
    wanted = {"clean": "nothing_new", "faulty": "new_findings", "down": "could_not_audit", "locked": "could_not_audit"}
    assert {name: result["status"] for name, result in results.items()} == {
        t["name"]: wanted[t["name"].partition("-")[0]] for t in listed
    }
    assert ("Cannot reach" in results["down"]["reason"], "not accepted" in results["locked"]["reason"]) == (True, True)
    assert len(sites[midway].arrivals) == done_before
    rows = rows_in(environment["SWARM_DATABASE_URL"])
    assert (len(rows["runs"]), len(rows["findings"]), len(rows["sightings"])) == (len(listed), faulty, faulty)
    assert not list(out.glob("*/earlier-*"))
    assert [len(RunFolder(out / f"faulty-{n}").verified()) for n in range(faulty)] == [1] * faulty
