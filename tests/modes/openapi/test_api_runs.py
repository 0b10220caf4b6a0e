import json
import os
import shutil
import subprocess

import pytest
import yaml

from tests.apps.notes_api import DESCRIPTION, FAULTS, LOGIN, TOKENS, NotesApi
from tests.support.audit import PLAIN, audit
from tests.support.command import swarm
from tests.support.exported import outcomes
from tests.support.site import Answer, redirect

AS_JSON = {"Content-Type": "application/json"}


def operation_of(finding):
    return " ".join(finding["summary"].split()[:2])


async def test_each_planted_fault_is_proved_exported_and_seen_fixed(serve, out, tmp_path):
    api = NotesApi(faulty=True)
    site = serve(api.routes)
    settings = {"target": "api", "login": LOGIN, "max_actions": 200, "no_store": False}
    run = await audit(site.url, out, TOKENS, **settings)

    assert {(f["invariant_violated"], operation_of(f)) for f in run.verified()} == FAULTS
    assert len(run.findings) == len(FAULTS)
    assert run.summary["surface"] == yaml.safe_load((out / "wave-1.yaml").read_text())["target"]["surface"] == "api"
    assert all("curl " in f["evidence"]["repro_steps"][-1] for f in run.findings)
    assert len(list((out / "issues").iterdir())) == len(FAULTS) - 1
    assert not any(map(run.holds, TOKENS.values()))
    assert list(outcomes(out / "repro", site.url, TOKENS).values()) == ["FAILED"] * len(FAULTS)

    (crash,) = (f for f in run.verified("no_5xx") if operation_of(f) == "POST /v1/notes")
    if shutil.which("curl"):
        line = crash["evidence"]["repro_steps"][-1]
        shown = subprocess.run(["sh", "-c", line], env=os.environ | TOKENS, capture_output=True, text=True)
        assert shown.stdout.startswith("HTTP/1.1 500")

    api.faulty = False
    assert set(outcomes(out / "repro", site.url, TOKENS).values()) == {"PASSED"}
    next_night = await audit(site.url, tmp_path / "next", TOKENS, **settings | {"max_actions": 1})
    assert next_night.summary["changes"]["fixed"] == len(FAULTS)


async def test_the_clean_twin_gives_nothing_and_keeps_what_was_there(serve, out, tmp_path):
    api = NotesApi(faulty=False)
    site = serve({"*": api.routes["*"]})
    (tmp_path / "openapi.yaml").write_text(yaml.dump(DESCRIPTION))
    run = await audit(site.url, out, TOKENS, login=LOGIN, max_actions=200, rps_cap=100)

    assert (run.findings, run.summary["exitCode"], run.summary["surface"]) == ([], 0, "api")
    assert site.peak() <= 100 < len(site.arrivals) == len(run.requests)
    assert run.deferred() == {
        "PUT /v1/books/{id}": "changes what the swarm did not make",
        "DELETE /v1/books/{id}": "deletes what the swarm did not make",
        "POST /v1/password": "may change the credentials or rights of the account in use",
    }
    assert set(run.summary["coverage"]["routesNotReached"]) == run.deferred().keys()
    assert not [write for write in site.writes() if "books" in write or write.endswith(("/password", "/notes/1"))]
    assert not (tmp_path / ".hypothesis").exists()


async def test_read_only_finds_what_reads_can_and_replay_follows_the_api(serve, out):
    site = serve(NotesApi(faulty=True).routes)
    run = await audit(f"{site.url}/openapi.json", out, read_only=True, exclude_paths="stock", max_actions=8)

    assert not site.writes() and "GET /v1/stock" not in site.asked()
    assert run.verified("matches_schema") and run.notes("login_wall")
    assert run.notes("surface_left_out")[0].startswith("Left out: web pages")
    moved = serve(NotesApi(faulty=True).routes)
    site.stop()
    result = swarm("replay", out, run.verified("matches_schema")[0]["fingerprint"], "--url", moved.url)
    assert (result.returncode, result.stdout.split()[:2]) == (1, ["still", "failing"])


async def test_references_are_read_through_the_gate_or_not_at_all(serve, out, tmp_path):
    (tmp_path / "local.json").write_text('{"type": "string"}')
    elsewhere = serve({"*": '{"type": "string"}'})

    def answers(reference):
        content = {"application/json": {"schema": {"$ref": reference}, "examples": {"a": {"externalValue": reference}}}}
        return {"get": {"responses": {"200": {"description": "", "content": content}}}}

    references = {"/a": "parts/text.json", "/b": f"{elsewhere.url}/b.json", "/c": (tmp_path / "local.json").as_uri()}
    description = {"openapi": "3.1.0", "paths": {path: answers(to) for path, to in references.items()}}
    routes = {"/openapi.json": json.dumps(description), "/parts/text.json": '{"type": "string"}'}
    site = serve(routes | {"*": Answer("7", 200, AS_JSON)})
    run = await audit(site.url, out, target="api")

    assert [operation_of(finding) for finding in run.findings] == ["GET /a"]
    assert not elsewhere.arrivals and len(run.notes("not_checked")) == 2
    assert all("x-swarm-run" in arrival.headers for arrival in site.arrivals)


async def test_an_id_that_may_be_somebody_elses_is_not_deleted(serve, out):
    done = {"responses": {"200": {"description": ""}}}
    ref = {"parameters": [{"name": "ref", "in": "path", "required": True, "schema": {"type": "string"}}]}
    paths = {"/tickets": {"post": done}, "/tickets/{ref}": {"get": done, "delete": done, **ref}}
    routes = {"POST /tickets": Answer('{"id": 7}', 201, AS_JSON), "*": Answer('{"title": "Theirs"}', 200, AS_JSON)}
    site = serve(routes | {"/openapi.json": json.dumps({"openapi": "3.0.3", "paths": paths})})
    run = await audit(site.url, out, target="api", persona=PLAIN)

    assert "GET /tickets/7" in site.asked() and site.writes() == {"POST /tickets"}
    assert list(run.deferred()) == ["DELETE /tickets/{ref}"]


def going_down(after):
    api, answered = NotesApi(faulty=False), []

    def answer(handler):
        answered.append(handler.path)
        return api.routes["*"](handler) if len(answered) < after else Answer("", 502)

    return api.routes | {"*": answer}


@pytest.mark.parametrize(
    ("routes", "token", "reason"),
    [
        ({"*": Answer("{}", 404, AS_JSON)}, "ANN_TOKEN", "No OpenAPI description was found"),
        ({"/openapi.json": json.dumps(DESCRIPTION)}, "ANN_TOKEN", "is not where its description says"),
        (NotesApi(faulty=False).routes, "STALE", "the login was not accepted"),
        (going_down(after=8), "ANN_TOKEN", "went down during the run"),
    ],
)
async def test_an_api_that_cannot_be_audited_is_not_called_clean(serve, out, routes, token, reason):
    login = {"accounts": [{"password_env": token}]}
    run = await audit(serve(routes).url, out, TOKENS | {"STALE": "stale-token"}, target="api", login=login)
    assert (run.summary["exitCode"], run.findings) == (4, [])
    assert reason in run.summary["reason"]


async def test_all_audits_pages_and_api_with_one_finding_for_one_cause(serve, out):
    description = {"swagger": "2.0", "paths": {"/count": {"get": {"responses": {"200": {"description": ""}}}}}}
    routes = {"/": "<h1>Home</h1><script>fetch('/count')</script>", "/count": Answer("{}", 500, AS_JSON)}
    routes["/login"] = "<h1>Log in</h1><form method=post><input type=password name=p><button>Log in</button></form>"
    routes["POST /login"] = redirect("/", **{"Set-Cookie": "sid=from-the-form"})
    site = serve(routes | {"/swagger.json": json.dumps(description)})
    login = {"url": "/login", "accounts": [{"password_env": "ANN_TOKEN"}]}
    run = await audit(site.url, out, TOKENS, target="all", persona=PLAIN, max_actions=1, login=login)

    assert run.summary["surface"] == "all" and run.routes == {"/", "GET /count"}
    assert [finding["summary"] for finding in run.verified()] == ["GET /count returned 500"]
    calls = [
        arrival for arrival in site.arrivals if arrival.headers["user-agent"] == "swarm" and arrival.path == "/count"
    ]
    assert {call.headers["cookie"] for call in calls} == {"sid=from-the-form"} and not run.holds("from-the-form")
    assert run.notes("surface_left_out") == ["Left out: a desktop app (the URL is no debugging port)."]
