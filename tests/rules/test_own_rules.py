"""Journeys, Python rules and roles on the stockroom and its sound twin, from the files to the exported tests."""

import asyncio
import json

import pytest

from swarm.journeys import walk
from swarm.proof.export import export_test
from swarm.records.claims import Rule
from swarm.records.run import RolesOrder, RuleOrder
from swarm.records.settings import Login
from swarm.rounds.prepare import with_own_rules
from swarm.rounds.rule_session import RuleSession
from tests.support.audit import PLAIN, audit
from tests.support.cluster import cluster
from tests.support.command import swarm
from tests.support.driving import Events, wired
from tests.support.exported import RUNNERS, in_both_languages
from tests.support.folders import RunFolder
from tests.support.laws_lab import CREATE, Lab
from tests.support.stockroom import ENVIRON, FAULTS, LOGIN, ROLES, RULES, SALE, Stockroom, saved

WRITES = "the_server_refuses_what_a_role_is_not_offered"
THE_SALE = "A sale lowers the stock"


@pytest.fixture(autouse=True)
def _little_patience(monkeypatch):
    monkeypatch.setattr(walk, "PATIENCE_SECONDS", 0.2)


def of(events, kind):
    return [event for event in events if event.type == kind]


@pytest.fixture
def carry_out(browser, serve):
    async def events_of(order, *switches, **settings):
        events, url = Events(), serve(Stockroom(*switches).routes).url
        chromium = wired(browser, url, events, ENVIRON, login=LOGIN, **settings)
        chromium.gate.run = chromium.gate.whole_run = with_own_rules(chromium.gate.run)
        await RuleSession(order, chromium, events, lambda: False).run()
        return events, url

    return events_of


@pytest.fixture
def journey(carry_out):
    async def events_of(steps, *switches):
        order = RuleOrder(session="rule", round=1, seconds=100, rule=Rule(kind="journey", name="It"))
        return await carry_out(order, *switches, journeys=saved("it.txt", f"# It\n{steps}"))

    return events_of


@pytest.fixture
def twins(serve, tmp_path):
    """How exported tests come out on the faulty app and on the sound one, in each language."""

    async def results(tests, *switches):
        return [
            set(
                (await asyncio.to_thread(RUNNERS[language], folder, serve(Stockroom(*on).routes).url, ENVIRON)).values()
            )
            for language, folder in in_both_languages(tmp_path, tests).items()
            for on in (switches, ())
        ]

    return results


FAIL_THEN_PASS = [{"FAILED"}, {"PASSED"}] * 2


def exported(events, url):
    (seen,), (replay,) = of(events, "sighting"), of(events, "replay")
    assert replay.proof == "verified", replay.reason
    return export_test(seen, replay, url, Login.model_validate(LOGIN))


async def test_what_a_journey_can_say_holds_on_the_sound_app(journey):
    events, _ = await journey(
        """I am on "/stock"
        I remember the number of rows as "rows"
        I click "New item", fill "Name" with "${unique}", fill "Stock" with 2 and click "Save"
        the number of rows is "rows" plus 1
        the "Stock" of the "${unique}" row is less than 3 within 2 seconds
        I click "Delete" in the "${unique}" row
        the number of rows is "rows"
        I log in as victor
        I go to "/admin"
        I should not see "Wages"
        """
    )
    assert [(each.outcome, each.reason) for each in of(events, "rule")] == [("held", "")]
    assert [write.request for write in of(events, "wrote")][-2:] == ["POST /stock/new", "POST /stock/:id/delete"]


@pytest.mark.parametrize(
    ("steps", "reason"),
    [
        ('go to "/stock"\nclick "Delete" in the "Desk" row', "--allow-destructive"),
        ('go to "/stock"\nclick "Sell"', "is ambiguous"),
        ('go to "/stok"\nI should not see "Error"', "answers 404"),
    ],
)
async def test_what_is_not_the_apps_fault_is_not_checked(journey, steps, reason):
    events, _ = await journey(steps)
    (checked,) = of(events, "rule")
    assert (checked.outcome, of(events, "sighting")) == ("not checked", []) and reason in checked.reason


@pytest.mark.long
async def test_a_missing_control_and_a_wrong_value_have_tests(journey, twins):
    missing = await journey('go to "/stock"\nclick "Sell" in the "Desk" row', "no way to sell")
    wrong = await journey('go to "/stock"\nthe "Price" of the "Desk" row is "12 €"', "bare price")
    tests = [exported(*missing), exported(*wrong).replace("def test_", "def test_other_")]
    assert await twins(tests, "no way to sell", "bare price") == FAIL_THEN_PASS


@pytest.mark.parametrize("switch", ["refuses with 200", "admin is open"])
async def test_a_role_is_kept_out_of_a_page(carry_out, switch):
    events, _ = await carry_out(RolesOrder(session="roles", round=1, seconds=300), switch, roles=ROLES)
    access = {each.what: each.access for each in of(events, "access") if each.role == "viewer"}
    is_open = switch == "admin is open"
    assert (access["/stock"], access["/stock/new"]) == ("yes", "no")
    assert access["/admin"] == ("hidden" if is_open else "other content")
    assert [each.outcome for each in of(events, "rule")] == ["broken" if is_open else "held"]
    assert [each.proof for each in of(events, "replay")] == ["verified"] * is_open


async def writes_tried(browser, serve, *switches, **settings):
    app = Stockroom(*switches)
    lab = await Lab(browser, serve(app.routes).url, ENVIRON, login=LOGIN, **settings).discover(CREATE, WRITES)
    assert [app.items[number] for number in (1, 2, 3)] == list(Stockroom().items.values())
    return lab, {each.verb: each.access for each in lab.of("access") if each.role == "viewer"}


async def test_a_refused_write_holds_once_it_is_seen_to_work_for_its_maker(browser, serve):
    lab, access = await writes_tried(browser, serve, roles=ROLES)
    assert (access, lab.summaries) == ({"create": "no", "edit": "no", "delete": "no"}, []), lab.reasons
    assert {(each.name, each.outcome) for each in lab.of("rule")} == {("viewer may not write", "held")}


@pytest.mark.long
async def test_a_write_that_is_offered_is_no_finding(browser, serve):
    lab, access = await writes_tried(browser, serve, "viewer may write", "viewer is offered it")
    assert (set(access.values()), lab.summaries) == ({"yes"}, [])


@pytest.mark.long
async def test_a_hidden_write_that_the_server_obeys_is_critical(browser, serve, twins):
    lab, access = await writes_tried(browser, serve, "viewer may write")
    assert access == {"create": "hidden", "edit": "hidden", "delete": "hidden"}, lab.reasons
    tests = []
    for seen in lab.sightings:
        replay = await lab.prove(seen)
        assert (replay.proof, seen.violation.severity) == ("verified", "critical"), replay.reason
        tests.append(export_test(seen, replay, lab.url, Login.model_validate(LOGIN)))
    assert len(tests) == 3 and await twins(tests, "viewer may write") == FAIL_THEN_PASS


def rules_of(folder):
    return {rule["name"]: rule["outcome"] for rule in folder.summary["rules"]}


async def test_a_night_finds_what_is_broken_and_the_next_sees_it_fixed(serve, tmp_path):
    persona = saved("guest.yaml", f"name: guest\naccount: viewer\nstart: /stock\ngoals: {THE_SALE}")
    settings = {
        "login": LOGIN, "journeys": saved("sale.feature", SALE), "rules": saved("mine.py", RULES), "name": "stockroom",
        "persona": persona, "max_actions": 3, "no_store": False, "export": "typescript", "fail_on": "major",
    }  # fmt: skip
    first = await audit(serve(Stockroom(*FAULTS).routes).url, tmp_path / "1", ENVIRON, **settings)
    assert list(rules_of(first).values()) == ["broken"] * 3 and first.summary["exitCode"] == 3, first.summary["rules"]
    (sale,) = first.verified("journey_holds")
    assert sale["summary"] == f'{THE_SALE}: "Stock" in the row "Lamp" is "40", and "before" is "40"'
    assert (sale["status"], sale["evidence"]["repro_steps"][0]) == ("new", 'Log in as "clerk"')
    assert "```typescript" in (first.path / f"issues/{sale['fingerprint']}.md").read_text()
    assert any("as viewer" in finding["detail"] for finding in first.verified("rule_holds"))
    assert {"verb": "see", "what": "/admin", "roles": {"clerk": "yes", "viewer": "hidden"}} in first.summary["access"]
    assert "| see /admin | yes | hidden |" in first.report and first.holds("-secret-") == []

    sound = serve(Stockroom().routes)
    second = await audit(sound.url, tmp_path / "2", ENVIRON, **settings)
    assert list(rules_of(second).values()) == ["held"] * 3 and second.summary["changes"]["fixed"] == 3
    assert sound.asked().count("POST /stock/2/sell") == 1


@pytest.mark.long
@pytest.mark.parametrize("export", ["python", "typescript"])
async def test_the_tests_of_a_run_fail_until_it_is_fixed(serve, out, export):
    settings = {"journeys": saved("sale.feature", SALE), "rules": saved("mine.py", RULES), "roles": ROLES}
    url = serve(Stockroom(*FAULTS).routes).url
    await audit(url, out, ENVIRON, login=LOGIN, persona=PLAIN, max_actions=3, export=export, **settings)
    run, count = RUNNERS[export], 4 if export == "python" else 2
    for switches, result in ((FAULTS, "FAILED"), ((), "PASSED")):
        results = run(out / "repro", serve(Stockroom(*switches).routes).url, ENVIRON)
        assert list(results.values()) == [result] * count, results


@pytest.mark.long
def test_a_fleet_on_two_nodes_tells_the_twins_apart(serve, out):
    defaults = {"login": LOGIN, "journeys": saved("sale.feature", SALE), "rules": saved("mine.py", RULES)}
    defaults |= {"roles": ROLES, "persona": PLAIN, "rounds": 1, "max_actions": 100, "rps_cap": 100, "no_store": True}
    apps = {"faulty": Stockroom(*FAULTS), "sound": Stockroom()}
    targets = [{"name": name, "url": serve(app.routes).url} for name, app in apps.items()]
    fleet = saved("fleet.yaml", json.dumps({"defaults": defaults, "targets": targets}))
    # The head has no CPU, so every persona is on the other node.
    with cluster(head_cpus=0, worker_cpus=(2,)) as nodes:
        assert nodes.address
        result = swarm("fleet", fleet, "--address", nodes.address, "--out", out, env=ENVIRON | nodes.environment)
    assert result.returncode == 0, result.stdout + result.stderr
    for name, outcome in (("faulty", "broken"), ("sound", "held")):
        folder = RunFolder(out / name)
        assert list(rules_of(folder).values()) == [outcome] * 5, folder.summary["rules"]
