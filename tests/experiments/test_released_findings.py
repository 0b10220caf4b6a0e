"""The findings about data that the release c3ddb63 stored, against the apps as they are now."""

import asyncio

import pytest

from swarm.proof.attempt import KeptLogin
from swarm.proof.export import export_test
from swarm.proof.recheck import recheck
from swarm.proof.recorded import ClaimReplayer
from swarm.records.settings import Login
from swarm.store.database import Store
from swarm.store.runs import recall
from tests.bench.planted import PLANNER, SHOP, as_report
from tests.support.audit import audit
from tests.support.driving import Events, wired
from tests.support.exported import outcomes
from tests.support.members import TWO_ACCOUNTS
from tests.support.released import MUTED, released_copy

# A sort and a lost setting in the shop; a filter and a lost date in the planner.
ABOUT_DATA = {"shop": ("fb7d43e37739dd46", "fbef488037b40371"), "planner": ("23032a9159f5e750", "e52cd1e545d2f162")}
both_apps = pytest.mark.parametrize("app", [SHOP, PLANNER], ids=lambda app: app.name)


@pytest.fixture
def database_url(tmp_path):
    return released_copy(tmp_path / "released").database_url


def stored(database_url, app, url):
    proofs = recall(Store.opened(database_url), app.name, url).proofs
    return [proven for proven in proofs if proven.sighting.fingerprint in ABOUT_DATA[app.name]]


@both_apps
@pytest.mark.parametrize(("clean", "state"), [(False, "still failing"), (True, "fixed")])
async def test_they_fail_until_they_are_fixed(browser, database_url, app, clean, state):
    with app.serve(clean=clean) as url:
        chromium = wired(browser, url, events := Events(), app.environ, login=TWO_ACCOUNTS)
        replayer = ClaimReplayer(chromium, "recheck", events, lambda: False, KeptLogin())
        results = [(await recheck(replayer, [proven]))[0] for proven in stored(database_url, app, url)]
    assert [(result.state, result.reason) for result in results] == [(state, "")] * 2


@pytest.mark.long
@both_apps
@pytest.mark.parametrize(("clean", "outcome"), [(False, "FAILED"), (True, "PASSED")])
async def test_so_do_the_tests_that_are_exported_for_them(tmp_path, database_url, app, clean, outcome):
    (repro := tmp_path / "repro").mkdir()
    with app.serve(clean=clean) as url:
        for proven in stored(database_url, app, url):
            test = export_test(proven.sighting, proven.replay, url, Login.model_validate(TWO_ACCOUNTS))
            (repro / f"test_{proven.sighting.fingerprint}.py").write_text(test)
        assert list((await asyncio.to_thread(outcomes, repro, url, app.environ)).values()) == [outcome] * 2


@pytest.mark.long
@both_apps
async def test_a_night_with_experiments_finds_them_as_the_same_findings(out, database_url, app):
    settings = {"name": app.name, "database_url": database_url, "no_store": False, "login": TWO_ACCOUNTS}
    with app.serve(clean=False) as url:
        folder = await audit(url, out, app.environ, max_actions=300, max_seconds=150, **settings, **app.settings)
    by_fingerprint = {finding["fingerprint"]: finding for finding in folder.verified()}
    assert laws_broken(folder) >= set(ABOUT_DATA[app.name])
    for fingerprint in ABOUT_DATA[app.name]:
        (defect,) = app.found([as_report(by_fingerprint[fingerprint])])
        assert [f["fingerprint"] for f in folder.verified() if defect in app.found([as_report(f)])] == [fingerprint]
    assert app is not SHOP or by_fingerprint[MUTED]["status"] == "muted"


def laws_broken(folder):
    laws = [law for things in folder.summary["coverage"]["collections"] for law in things["laws"].values()]
    return {fingerprint for law in laws for fingerprint in law["findings"]}
