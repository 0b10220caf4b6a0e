"""The commands in a real browser, with no model."""

import json
import re
from pathlib import Path

from playwright.async_api import expect

from tests.support.site import Answer, closed_port_url, redirect, websocket

SHOP = """<h1>Order</h1><label>City <input></label><label><input type=checkbox> Gift</label>
<label>Size <select><option>Small<option value=l>Large</select></label><label>Secret <input type=password></label>
<button onclick="fetch('/save', {method: 'POST'}).then(() => note.append('Saved'))">Save</button>
<button onclick="fetch('/draft', {method: 'POST'})">Keep draft</button>
<button onclick="fetch('/broken'); console.error('out of stock')">Estimate</button>
<button onclick="fetch('/orders/1', {method: 'DELETE'})">Delete</button>
<button onclick="tidy()">Tidy</button><script>tidy = () => fetch('/orders/2', {method: 'DELETE'})</script>
<a href=/next target=_blank>Next</a><p role=status id=note></p><p>Unsent</p><iframe srcdoc="<p>Framed"></iframe>"""


def shop(serve):
    return serve({"/": SHOP, "/next": "<h1>Next</h1>", "/broken": Answer(status=500), "*": "ok"})


def rows(envelope):
    return [row.status for row in envelope.steps]


async def test_do_lands_what_was_asked_and_nothing_else(ask, serve):
    site = shop(serve)
    missing = await ask("do", 'click "Keep"', 'click "Save"', url=site.url)
    assert (missing.ok, rows(missing), site.writes()) == (False, ["FAIL", "??"], set())
    assert 'no control "Keep"' in missing.failure
    assert '- button "Keep draft"' in missing.current_page

    vague = await ask("do", 'click "Save"', "make it nice")
    assert (vague.ok, site.writes()) == (False, set())
    assert "--model" in vague.failure

    done = await ask("do", 'fill "City" with "Oslo" and tick "Gift"', 'click "Save"', 'click "Keep draft"')
    assert (done.ok, rows(done), site.writes()) == (True, ["ok"] * 3, {"POST /save", "POST /draft"})
    assert [changes.lines()[1:] for changes in done.changes] == [
        ['  typed: textbox "City": empty -> "Oslo"'],
        ['  toggled: checkbox "Gift": unchecked -> checked'],
        ["  added: status: Saved"],
        ["  no change"],
    ]
    assert done.used[2] == "page.get_by_role('button', name='Save', exact=True).click()"
    assert re.findall("^### (.*)", done.as_text(), re.M) == ["Result", "Page", "Changes", "Steps", "Instance"]
    assert site.asked().count("GET /") == 1

    typed = await ask("do", 'fill "Secret" with "tr0ub4dor"', 'fill "Old password" with "c0rrect-h0rse"')
    read = await ask("pw", "page.get_by_label('Secret').input_value()")
    kept = b"".join(path.read_bytes() for path in Path(".swarm").rglob("*.*")).decode("latin-1")
    assert (rows(typed), read.value) == (["ok", "FAIL"], "***")
    assert not re.search("tr0ub4dor|c0rrect", typed.model_dump_json() + kept)


async def test_passed_failed_and_not_verified_are_three_things(ask, serve):
    site = shop(serve)
    expected = ('"Saved" is visible', "it feels quick")
    passed = await ask(
        "check", 'Select "large" from "Size", click "Estimate", then click "Save".', expected=expected, url=site.url
    )
    assert (passed.ok, [each.status for each in passed.expected_outcomes]) == (True, ["PASSED", "not verified"])
    assert set(passed.answer) == {"network error: GET /broken 500", "console error: out of stock"}
    for scenario, statuses in {
        '"Saved" is visible and "Sent" is visible': ["PASSED", "FAILED"],
        'click "Pay"; "Saved" is visible': ["not verified"],
        'tick "Gift"': ["not verified"],
    }.items():
        checked = await ask("check", scenario)
        assert (checked.ok, [each.status for each in checked.expected_outcomes]) == (False, statuses)

    vague = await ask("verify", "it feels quick")
    assert not vague.ok and "### Assertions\nnone ran" in vague.as_text()
    assert not (await ask("verify", '"Gift" is not checked')).ok
    claims = (
        '"Saved" is visible; I do not see "Sent"; "Framed" is visible; the "Pay" button is not visible;'
        '"Gift" is checked; "Size" is "Large"; "City" is empty; "Save" is enabled; I am on "/";'
        'the URL does not contain "a.b"; the title is "Test"'
    )
    verified = await ask("verify", claims)
    assert verified.ok and len(verified.assertions) == 11
    for assertion in verified.assertions:
        await eval(assertion.playwright[0], {"page": ask.host.session.tab, "expect": expect, "re": re})
    assert site.asked().count("GET /") == 1


async def test_pw_makes_one_call_under_the_same_rules(ask, serve):
    site = shop(serve)
    filled = await ask("pw", "await page.getByLabel(/city/i).fill(`Oslo`);", url=site.url)
    assert filled.ok and filled.changes[0].typed == ('textbox "City": empty -> "Oslo"',)
    assert (await ask("pw", "page.get_by_role('button').count()")).value == 5
    for expression, failure in {
        "page.click('button')": "strict mode violation",
        "page.get_by_text('Pay').click(timeout=50)": "Timeout 50ms exceeded",
        "page.get_by_text('Save').click(hard=True)": "arguments do not fit",
        "page.get_by_text('Delete').click()": "--allow-destructive",
        "page.get_by_text('Tidy').click()": "was not sent",
        "page.goto('/orders/1/delete')": "--allow-destructive",
    }.items():
        refused = await ask("pw", expression)
        assert not refused.ok and failure in refused.failure, expression
    assert site.writes() == set()
    assert (await ask("do", 'click "Delete"', flags={"allow_destructive": True})).ok
    assert not (await ask("do", 'click "Tidy"')).ok
    assert (await ask("status", flags={"read_only": True})).ok
    assert "read-only" in (await ask("do", 'click "Save"')).failure
    assert site.writes() == {"DELETE /orders/1"}
    assert (await ask("pw", "page.get_by_role('link').click()")).page.url == f"{site.url}/next"


async def test_arriving_at_live_redirecting_and_dead_addresses(ask, serve):
    live = """<script>socket = new WebSocket(`ws://${location.host}/socket`)
    socket.onmessage = message => document.body.append(message.data)</script>"""
    routes = {
        "/": redirect("/live"),
        "/live": live,
        "/socket": websocket,
        "/list": lambda handler: "<h1>List</h1>" if "?" in handler.path else redirect("/list?page=1"),
        "/account": redirect("/list"),
    }
    site = serve(routes)
    dead = await ask("status", url=closed_port_url())
    assert "Cannot reach" in dead.failure and not ask.host.session

    opened = await ask("status", url=site.host)
    assert opened.ok and opened.warnings == [f"{site.url}/ led to {site.url}/live"]
    # Had the socket been waited for, it would be over by now.
    assert await ask.host.session.tab.evaluate("socket.readyState") in (0, 1)
    assert list(opened.artifacts) == ["aria.yml", "network.jsonl", "page.html", "page.png"]
    assert Path(opened.artifacts["page.png"]).read_bytes().startswith(b"\x89PNG")
    logged = map(json.loads, Path(opened.artifacts["network.jsonl"]).read_text().splitlines())
    assert [request["status"] for request in logged][:2] == [303, 200]

    listed = await ask("pw", "page.goto('/list')")
    assert (listed.ok, listed.page.url, listed.page.visit) == (True, f"{site.url}/list?page=1", 1)
    elsewhere = await ask("verify", '"Error" is not visible', url="/account", close=True)
    assert (elsewhere.ok, elsewhere.assertions, elsewhere.page.visit) == (False, None, 2)
    assert elsewhere.instance.session == "closed"
    assert "No session is open" in (await ask("status")).failure

    Path("swarm.yaml").write_text("prod_url_patterns: ['127']")
    asked = len(site.arrivals)
    assert "production pattern" in (await ask("status", url=site.url)).failure
    assert len(site.arrivals) == asked


async def test_a_login_token_that_the_app_hands_out_is_not_shown_or_kept(ask, serve):
    token = "k3Jx9QpL2mZr7TvB"
    shown = Answer(f"<title>Desk</title><h1>Key {token}</h1>", headers={"Set-Cookie": f"session={token}; HttpOnly"})
    envelope = await ask("status", url=serve({"/": shown}).url)
    kept = b"".join(Path(path).read_bytes() for path in envelope.artifacts.values())
    assert "Key " in envelope.as_text() and token not in envelope.as_text() and token.encode() not in kept
