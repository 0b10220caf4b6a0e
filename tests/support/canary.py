"""Writes a repository's manifest and canary, and walks it in the tests' Chromium."""

import json
from pathlib import Path

from swarm.modes.canary.prepare import prepare_canary
from swarm.modes.canary.session import Session
from swarm.records.settings import Settings
from tests.support.driving import Events, wired
from tests.support.site import Answer

OPEN = {"action": "navigate", "label": "Open", "url": "/"}


def by_id(name):
    return {"kind": "id", "id": name}


def surface(name, field=None, kind="count", floor="P2", source=None, options=None, **more):
    source = {"urlPattern": "/api/me", "jsonPath": field or name} | (source or {})
    declared = {"field": field or name, "type": kind, "networkSource": source} | (options or {})
    return {"id": name, "locator": by_id(name), "severityFloor": floor, "engineFields": [declared]} | more


def claim(name, value, freshness="current", field=None, more=""):
    marks = f'data-engine-claim="{field or name}" data-engine-value="{value}" data-freshness="{freshness}"'
    return f'<p id="{name}" {marks} {more}>{value}</p>'


def fetching(*paths):
    return "<script>" + "".join(f"fetch('{path}').then(r => r.text());" for path in paths) + "</script>"


def as_json(content, status=200):
    return Answer(json.dumps(content), status, {"Content-Type": "application/json"})


def write_repo(surfaces, steps=(OPEN,), collections=(), root=Path(), name="desk", **more):
    (folder := root / ".persona-test/canaries").mkdir(parents=True, exist_ok=True)
    manifest = {"version": 1, "collections": collections, "surfaces": surfaces}
    canary = {"name": name, "personaId": "reader", "fixtureSeed": None, "journeySteps": steps} | more
    for path, content in ((folder.parent / "surfaces.json", manifest), (folder / f"{name}.json", canary)):
        path.write_text(json.dumps(content, indent=2, ensure_ascii=False))


async def walk(browser, url, environ=None, await_ms=None, is_over=lambda: False, **settings):
    """The exit code, and the ledger as it is on disk."""
    prepared = prepare_canary("desk", Path(), url, Settings(**{"rps_cap": 1000} | settings), environ or {}, await_ms)
    chromium, session = wired(browser, url, Events(), environ, **settings), Session("desk", Path(), None)
    chromium.gate.run = prepared.run
    code = await session.walk(prepared, chromium, is_over)
    return code, json.loads(session.path.read_text())


def found(step):
    return [(each["severity"], each["kind"], each["surfaceId"]) for each in step["contradictions"]]


def warned(*steps):
    return {warning["kind"] for step in steps for warning in step["warnings"]}
