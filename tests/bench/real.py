"""Audits of the third-party apps, and the known bugs among their findings."""

import json
import re

from tests.bench.planted import CAP, as_report
from tests.support.apps import APP_PASSWORD, real_app
from tests.support.command import swarm
from tests.support.folders import RunFolder

# The script, its variables, the start path, the login path and the seconds.
REAL_APPS = {
    "gitea": ("gitea", {}, "/", "/user/login", 240),
    "django-admin": ("django-admin", {}, "/admin/", "/admin/login/", 150),
    "datasette": ("datasette", {}, "/", None, 150),
    "todomvc-kendo": ("todomvc", {"TODOMVC": "kendo"}, "/", None, 150),
    "todomvc-react": ("todomvc", {"TODOMVC": "react"}, "/", None, 90),
}
# How each entry of tests/apps/known-bugs.json shows in a finding.
_KNOWN = {
    "django-32649": ("django-admin", "no_5xx", r"\?q=\S*%2[27]"),
    "datasette-1773": ("datasette", "no_5xx", r"_sort\w*=(\w+)\S*_nocol=\1|_nocol=(\w+)\S*_sort\w*=\2"),
    "datasette-2805": ("datasette", "no_broken_links", "south,None"),
    "todomvc-kendo-958": ("todomvc-kendo", "no_console_errors", "kendoBindingTarget"),
}


def audit_real_app(out, name):
    script, variables, start, login, seconds = REAL_APPS[name]
    accounts = [{"username": "swarm", "password_env": "APP_PASSWORD"}]
    (config := out.with_suffix(".yaml")).write_text(
        json.dumps({"login": login and {"url": login, "accounts": accounts}})
    )
    with real_app(script, variables) as url:
        limits = ["--no-store", "--max-seconds", seconds, "--rps-cap", CAP, "--seed", 1]
        result = swarm(
            "run", url + start, "--config", config, "--out", out, *limits, env={"APP_PASSWORD": APP_PASSWORD}
        )
    assert result.returncode == 0, result.stderr
    return RunFolder(out)


def known_bugs_in(run, name):
    reports = list(map(as_report, run.verified()))
    return [
        bug
        for bug, (app, invariant, pattern) in _KNOWN.items()
        if app == name and any(kind == invariant and re.search(pattern, text) for kind, text in reports)
    ]
