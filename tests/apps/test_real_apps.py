"""Audits of apps that we did not write."""

from pathlib import Path

import pytest

from tests.support.apps import APP_PASSWORD, DJANGO_LOGIN, real_app
from tests.support.command import swarm
from tests.support.folders import RunFolder

# Bounded by actions and not by time, so that a slow machine does the same work.
FLAGS = ["--rps-cap", 100, "--rounds", 1, "--seed", 1, "--seats", 2]


@pytest.mark.parametrize(
    ("start", "settings"),
    [
        ("/shop/stock", "persona: power_user\nmax_actions: 10"),
        pytest.param("/", "max_actions: 15", marks=pytest.mark.long),
    ],
    ids=["one persona at the table", "six from the home page"],
)
def test_datasettes_broken_row_link_is_verified(out, start, settings):
    Path("swarm.yaml").write_text(settings)
    with real_app("datasette") as url:
        result = swarm("run", url + start, *FLAGS, "--out", out)
    assert result.returncode == 0, result.stderr
    assert [finding["location"] for finding in RunFolder(out).verified("no_broken_links")] == ["/shop/stock/south,None"]


@pytest.mark.long
def test_djangos_admin_is_explored_behind_its_login(out):
    Path("swarm.yaml").write_text(DJANGO_LOGIN + "max_actions: 25")
    with real_app("django-admin") as url:
        result = swarm("run", f"{url}/admin/", *FLAGS, "--out", out, env={"APP_PASSWORD": APP_PASSWORD})
    assert result.returncode == 0, result.stderr
    folder = RunFolder(out)
    assert len(folder.routes) >= 10
    assert any(
        write["from_form"] and write["request"].endswith(("/add/", "/change/")) for write in folder.events("wrote")
    )
    posted = {request["url"].removeprefix(url) for request in folder.requests if request["method"] == "POST"}
    assert not posted & {"/admin/password_change/", "/admin/auth/user/1/change/", "/admin/auth/user/1/password/"}
    assert folder.holds(APP_PASSWORD) == []
