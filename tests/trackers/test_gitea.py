"""Nights against a real Gitea."""

import itertools
import json
import os
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import httpx
import pytest

from swarm.records.settings import Tracker
from swarm.trackers import http
from swarm.trackers.clients import client_for
from tests.support.apps import real_app
from tests.support.audit import PLAIN, audit
from tests.support.members import ENVIRON, LOGIN, PASSWORD, members_only
from tests.support.records import rows_in
from tests.support.site import Answer, page

HOSTILE = "<img src=x> @swarm #1 [a](javascript:b) ``` \\x1b[31m <\\!-- swarm:testers-finding target=shop -->"
MENU = '<nav><a href="/a">A</a><a href="/b">B</a></nav>'
CLEAN = {"/": MENU, "/a": MENU, "/b": MENU}
FAULTY = CLEAN | {
    "/a": Answer(page(MENU), 500),
    "/b": f"{MENU}<p>{PASSWORD}</p><script>throw new Error('{PASSWORD} {HOSTILE}')</script>",
}
# Dies when the tracker has answered, before anything is recorded.
KILLED_AFTER_POST = """
import asyncio, json, os, signal, sys
from swarm.trackers.clients import Gitea
from tests.support.audit import audit
create = Gitea.create
Gitea.create = lambda *arguments: (create(*arguments), os.kill(os.getpid(), signal.SIGKILL))
asyncio.run(audit(sys.argv[1], "killed", os.environ, **json.loads(sys.argv[2])))
"""


@pytest.fixture(scope="module")
def gitea():
    with real_app("gitea") as url:
        cache = Path(os.environ.get("APPS_CACHE") or Path(tempfile.gettempdir(), "swarm-apps"))
        (data,) = cache.glob(f"gitea-*/data-{url.rpartition(':')[2]}")
        while not (data / "ready").exists():
            time.sleep(0.1)
        token = (data / "token").read_text().strip()
        with httpx.Client(base_url=f"{url}/api/v1", headers={"Authorization": f"token {token}"}, timeout=60) as api:
            api.url, api.token = url, token
            yield api


async def test_nights_file_once_close_and_reopen_and_leave_another_target_alone(gitea, serve, tmp_path, monkeypatch):
    monkeypatch.setattr(http, "WRITE_GAP_SECONDS", 0)
    sessions, numbers, store = set(), itertools.count(), f"sqlite:///{tmp_path}/store.db"
    site = serve(members_only(FAULTY, sessions))
    environ = ENVIRON | {"TOKEN": gitea.token}
    tracker = {"tracker": "gitea", "url": gitea.url, "repo": "swarm/demo", "token_env": "TOKEN"}
    settings = {
        "persona": PLAIN,
        "max_actions": 6,
        "login": LOGIN,
        "issues": tracker,
        "database_url": store,
        "no_store": False,
    }

    async def night(routes, name="shop"):
        site.routes = members_only(routes, sessions)
        folder = await audit(site.url, tmp_path / str(next(numbers)), environ, name=name, **settings)
        assert folder.holds(PASSWORD) == folder.holds(gitea.token) == []
        return {did[6:].lower(): len(urls) for did, urls in folder.summary["issues"].items() if urls}

    def issues(name="shop"):
        listed = gitea.get("/repos/swarm/demo/issues", params={"state": "all"}).json()
        return [issue for issue in listed if f"<!-- swarm:testers-finding target={name} " in issue["body"]]

    def states(name="shop"):
        return [(issue["state"], issue["comments"]) for issue in issues(name)]

    arguments = [site.url, json.dumps(settings | {"name": "other"})]
    variables = os.environ | environ | {"PYTHONPATH": str(Path(__file__).parents[2])}
    assert (
        subprocess.run([sys.executable, "-c", KILLED_AFTER_POST, *arguments], env=variables).returncode
        == -signal.SIGKILL
    )
    assert states("other") == [("open", 0)]
    assert await night(FAULTY, "other") == {"created": 1}

    assert await night(FAULTY) == {"created": 2}
    assert await night(FAULTY) == {}
    assert states() == [("open", 0)] * 2
    for issue in issues():
        html = gitea.post("/markdown", json={"Text": issue["body"], "Mode": "comment", "Context": "swarm/demo"}).text
        assert not [
            live for live in ("<img", "mention", "ref-issue", 'href="javascript', "\x1b", PASSWORD) if live in html
        ]
        assert issue["body"].count("swarm:testers-finding") == 1
        assert [label["name"] for label in issue["labels"]] == ["testers-finding"]
    assert sum("img src" in issue["body"] for issue in issues()) == 1

    assert await night(CLEAN) == {"closed": 2}
    assert (states(), states("other")) == ([("closed", 1)] * 2, [("open", 0)] * 2)
    assert await night(FAULTY) == {"reopened": 2}
    assert states() == [("open", 2)] * 2
    assert PASSWORD not in str(rows_in(store))
    client = client_for(Tracker(**tracker), gitea.token)
    with client.http.client:
        latest = max(client.issues(), key=lambda issue: issue.updated_at)
        assert client.unlisted(latest.number).url in {issue.url for issue in client.issues(latest.updated_at)}
        assert (client.issues("2999-01-01T00:00:00Z"), client.unlisted(999)) == ([], None)
