"""Steps, waits, signing in and the gate, in real Chromium."""

import asyncio
import json
from pathlib import Path

import pytest

from swarm.modes.canary import steps as canary_steps
from tests.support.canary import OPEN, as_json, by_id, claim, fetching, found, surface, walk, write_repo
from tests.support.members import ENVIRON, LOGIN, members_only
from tests.support.site import Answer, closed_port_url, page
from tests.support.widgets import DRAWN_LIST

DESK = """<label>PIN <input type="password" onblur="this.nextSibling.hidden = false"><b id="left" hidden>Left</b>
</label><button data-testid="lend" onclick="lend()">Lend a book</button>
<button onclick="fetch('/api/me', {method: 'DELETE'})">Delete all</button><a href="/next">Next</a>
<script>async function lend() {
  const answer = await fetch('/api/me?pin=' + document.querySelector('input').value, {method: 'POST'});
  document.getElementById('n').dataset.engineValue = (await answer.json()).n;
}</script>"""


def click(name, **more):
    return {"action": "click", "label": name, "locator": {"kind": "role", "role": "button", "name": name}} | more


def wait(kind, **more):
    return {"action": "wait", "label": kind, "condition": {"kind": kind} | more}


@pytest.fixture
def desk(serve):
    return serve({
        "/": claim("n", 3) + DESK + fetching("/api/me"),
        "/next": claim("n", 3),
        "/api/me": as_json({"n": 3}),
        "POST /api/me": as_json({"n": 4}),
    })  # fmt: skip


async def test_every_step_and_wait_lands_under_the_cap_and_a_typed_password_is_not_kept(browser, desk):
    answered = {"kind": "network", "urlPattern": "/api/(?<who>me)", "method": "POST"}
    steps = [
        {"action": "navigate", "label": "Open", "routeKey": "home", "waitUntil": "networkidle"},
        {"action": "fill", "label": "PIN", "locator": {"kind": "label", "text": "PIN"}, "value": "hunter-two"},
        wait("visible", locator=by_id("left")),
        click("Lend", locator={"kind": "testid", "id": "lend"}, postWait=answered),
        wait("timeout", ms=1),
        {"action": "evaluate", "label": "Script", "scriptId": "boom"},
        click("Next", locator={"kind": "role", "role": "link"}),
        wait("url", urlPattern="/next$"),
    ]
    write_repo([surface("n")], steps, routes={"home": "/"}, scripts={"boom": "fetch('/ran')"}, fixtureSeed="s1")
    code, ledger = await walk(browser, desk.url, rps_cap=2)
    assert code == 0, ledger["failureReason"]
    assert [found(step) for step in ledger["steps"][:6]] == [[]] * 6
    assert found(ledger["steps"][7]) == [("P2", "value-mismatch", "n")]
    assert "POST /api/me?pin=hunter-two" in desk.asked()
    assert ("hunter-two" in json.dumps(ledger), "GET /ran" in desk.asked(), desk.peak() <= 2) == (False, False, True)
    assert list(ledger) == [
        "schemaVersion", "sessionId", "canaryName", "journeyKey", "fixtureSeed", "authKind", "startedAt", "endedAt",
        "steps", "runWarnings", "candidateSpecIds", "rigVerdict", "canaryVerdict", "failureReason",
        "stepFailureReason", "truncated",
    ]  # fmt: skip
    assert (ledger["fixtureSeed"], ledger["steps"][0]["resolvedTarget"]) == ("s1", f"{desk.url}/")


@pytest.mark.parametrize(
    ("step", "settings", "words"),
    [
        (click("Absent"), {}, "matches nothing visible"),
        (click("l"), {}, "matches 2 visible elements"),
        (wait("url", urlPattern="never", timeoutMs=1), {}, "Waited 1 ms"),
        (click("Lend"), {"deny_actions": "lend"}, "deny_actions"),
        (click("Delete", postWait={"kind": "network", "urlPattern": "me", "method": "DELETE"}), {}, "was not sent"),
    ],
)
async def test_an_action_that_cannot_be_done_is_exit_6(browser, desk, monkeypatch, step, settings, words):
    if "Absent" in step["label"]:
        monkeypatch.setattr(canary_steps, "ACTION_MS", 1)
    write_repo([surface("n")], [OPEN, step, click("Lend")])
    code, ledger = await walk(browser, desk.url, **settings)
    assert (code, ledger["rigVerdict"], ledger["canaryVerdict"]) == (6, "app-error", "not-applicable")
    assert (len(ledger["steps"]), ledger["truncated"], desk.writes()) == (1, True, set())
    assert words in ledger["stepFailureReason"]


async def test_fill_chooses_in_a_list_that_the_page_draws_itself(browser, serve):
    site = serve({"/": claim("n", 3) + DRAWN_LIST + fetching("/api/me"), "*": as_json({"n": 3})})
    choose = {"action": "fill", "label": "Choose", "locator": {"kind": "label", "text": "fruit"}, "value": "Plum"}
    write_repo([surface("n")], [OPEN, choose])
    code, ledger = await walk(browser, site.url)
    assert (code, ledger["failureReason"], site.asked()[-1]) == (0, None, "GET /chosen?Plum")


async def test_allow_actions_lets_a_journey_delete(browser, desk):
    write_repo([surface("n")], [OPEN, click("Delete"), wait("network", urlPattern="me", method="DELETE")])
    assert ((await walk(browser, desk.url, allow_actions="delete all"))[0], desk.writes()) == (0, {"DELETE /api/me"})


async def test_an_app_that_is_down_is_exit_6_and_a_lost_browser_is_exit_3(browser, desk):
    write_repo([surface("n")], [OPEN, wait("url", urlPattern="never", timeoutMs=30000)])
    code, ledger = await walk(browser, closed_port_url())
    assert (code, "Cannot reach" in ledger["failureReason"]) == (6, True)

    closing = []

    def close_after_the_first_step():
        if not closing and any('"stepIndex"' in path.read_text() for path in Path().glob("*/sessions/*.json")):
            closing.append(asyncio.ensure_future(browser[1].contexts[-1].close()))

    code, ledger = await walk(browser, desk.url, is_over=close_after_the_first_step)
    assert (code, ledger["rigVerdict"], len(ledger["steps"])) == (3, "fatal", 1)


async def test_a_token_goes_to_the_target_alone_and_a_saved_state_or_the_settings_sign_in(browser, serve):
    other, token = serve({"/pixel": ""}), "tok-0123456789abcdef"
    page = claim("n", token) + f'<img src="{other.url}/pixel">' + fetching("/api/me")
    site = serve({"/": page, "/api/me": as_json({"n": token})})
    write_repo([surface("n", kind="id")], authBootstrap={"kind": "token", "tokenEnv": "TOKEN"})
    code, ledger = await walk(browser, site.url, {"TOKEN": token})
    assert {arrival.headers["authorization"] for arrival in site.arrivals} == {f"Bearer {token}"}
    assert ["authorization" in arrival.headers for arrival in other.arrivals] == [False]
    assert (code, ledger["authKind"], token in json.dumps(ledger)) == (0, "token", False)

    cookie = {"name": "sid", "value": "ann", "domain": "127.0.0.1", "path": "/"}
    Path("state.json").write_text(json.dumps({"cookies": [cookie]}))
    write_repo([surface("n", kind="id")], authBootstrap={"kind": "storageState", "storageStatePath": "state.json"})
    await walk(browser, site.url)
    assert site.arrivals[-1].headers["cookie"] == "sid=ann"

    members = serve(members_only({"/": claim("n", 3) + fetching("/api/me"), "/api/me": as_json({"n": 3})}))
    write_repo([surface("n")], expectedContradictions={"max": 0})
    assert (await walk(browser, members.url, ENVIRON, login=LOGIN))[0] == 0


async def test_a_login_token_that_the_app_hands_out_is_not_kept(browser, serve):
    token = "k3Jx9QpL2mZr7TvB"
    shown = Answer(page(claim("n", token) + fetching("/api/me")), headers={"Set-Cookie": f"session={token}; HttpOnly"})
    write_repo([surface("n", kind="id")])
    _, ledger = await walk(browser, serve({"/": shown, "/api/me": as_json({"n": "other"})}).url)
    assert found(ledger["steps"][0]) and token not in json.dumps(ledger)
