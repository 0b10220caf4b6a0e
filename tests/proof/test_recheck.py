"""A finding is fixed only on positive evidence. Each is proven once, and then rechecked against a changed app."""

import time

import pytest

from swarm.proof import attempt
from swarm.proof.attempt import KeptLogin, Replayer
from swarm.proof.recheck import recheck
from swarm.records.actions import Action, goto
from swarm.records.findings import fingerprint
from swarm.records.run import Proven
from tests.support.driving import Events, driving, wired
from tests.support.members import ENVIRON, LOGIN, members_only
from tests.support.records import replay, sighting
from tests.support.site import Answer, page, redirect


@pytest.fixture(autouse=True)
def _less_lingering(monkeypatch):
    monkeypatch.setattr(attempt, "_LINGER", Action(kind="wait", value="0.1"))


def replayer(browser, site, **settings):
    return Replayer(
        wired(browser, site.url, Events(), ENVIRON, **settings), "replay", Events(), lambda: False, KeptLogin()
    )


async def proven(browser, site, *invariants, **settings):
    plan = (goto(url := f"{site.url}/report"),)
    async with driving(browser, site.url, environ=ENVIRON, **settings) as driver:
        step = await driver.walker.step(plan[0])
        seen = [
            sighting(
                invariant=name, fingerprint=fingerprint(name, found.cause), violation=found, url=url, plans=(plan,)
            )
            for name in invariants
            for found in await driver.violations(step, name)
        ]
    hits = (await (prover := replayer(browser, site, **settings)).attempt(plan, seen)).hits
    shown = [{"violation": hits[each.fingerprint].violation, "login": prover.login.steps} for each in seen]
    return [
        Proven(sighting=each, replay=replay(each).model_copy(update=more))
        for each, more in zip(seen, shown, strict=True)
    ]


async def outcomes(browser, site, proofs, changes, **settings):
    """For each change to the app's routes: the reason why nothing could be told, or else the state."""
    original, told = dict(site.routes), {}
    for name, routes in changes.items():
        site.routes = original | routes
        results = await recheck(replayer(browser, site, **settings), proofs)
        (told[name],) = {result.reason or result.state for result in results}
    return told


def slowly(_):
    time.sleep(4)
    return Answer(status=500)


async def test_a_failing_request_is_fixed_only_when_it_is_answered(browser, serve):
    asking = "<button>Go</button><script>fetch('/api')</script>"
    site = serve(
        {"/": "<button>Go</button>", "/report": asking, "/api": Answer(status=500), "/sso": "<a href=/>Okta</a>"}
    )
    changes = {
        "expired login": {"/report": redirect("/sso?next=/report")},
        "sent elsewhere": {"/report": redirect("/sso")},
        "paced": {"/api": Answer(status=429)},
        "slow": {"/api": slowly},
        "not asked": {"/report": "<button>Go</button>"},
        "mended": {"/api": "{}"},
    }
    assert await outcomes(browser, site, await proven(browser, site, "no_5xx"), changes) == {
        "expired login": "it led to the login page",
        "sent elsewhere": "it led to /sso, not to /report",
        "paced": "GET /api answers 429",
        "slow": "still failing",
        "not asked": "GET /api was not sent",
        "mended": "fixed",
    }


async def test_an_exception_is_fixed_only_on_the_same_page_with_its_data(browser, serve):
    view = "<nav><a href=/>Home</a></nav><button>Go</button><script>fetch('/api').then((r) => r.ok && %s)</script>"
    site = serve({"/": "<button>Go</button>", "/report": view % "null.boom", "/api": "{}"})
    changes = {
        "signed out in place": {"/report": "<main><a href=/>Okta</a></main>"},
        "token expired": {"/api": Answer(status=401)},
        "mended": {"/report": view % "1"},
    }
    assert await outcomes(browser, site, await proven(browser, site, "no_console_errors"), changes) == {
        "signed out in place": "/report shows something else than it did",
        "token expired": "GET /api answers 401",
        "mended": "fixed",
    }


async def test_a_rule_of_looks_is_fixed_only_on_its_own_element(browser, serve):
    badge = '<button>Go</button><b style="color: %s">%s</b>'
    site = serve({"/": "<button>Go</button>", "/report": badge % ("#ccc", "Overdue")})
    changes = {
        "gone": {"/report": "<button>Go</button>"},
        "other data": {"/report": badge % ("#000", "Paid")},
        "still faint": {"/report": badge % ("#bbb", "Overdue")},
        "mended": {"/report": badge % ("#000", "Overdue")},
    }
    assert await outcomes(browser, site, await proven(browser, site, "accessible_content"), changes) == {
        "gone": "its element (html > body > b) is not on the page",
        "other data": "its element (html > body > b) was not seen to keep the rule",
        "still faint": "its element (html > body > b) was not seen to keep the rule",
        "mended": "fixed",
    }


async def test_one_load_with_a_kept_login_rechecks_a_page_and_another_account_proves_nothing(browser, serve):
    report = [page('<button>Go</button><b style="color: #ccc">Faint</b><img src="/dot.svg" width="9" height="9">')]
    site = serve(members_only({"/": "<button>Go</button>", "/report": lambda _: report[0]}) | {"/dot.svg": "<svg/>"})
    proofs = await proven(browser, site, "accessible_content", login=LOGIN)
    report[0] = report[0].replace("#ccc", "#000").replace("<img", '<img alt="A dot"')
    kept = replayer(browser, site, login=LOGIN)
    await recheck(kept, proofs)
    site.arrivals.clear()
    assert [result.state for result in await recheck(kept, proofs)] == ["fixed", "fixed"]
    assert [asked for asked in site.asked() if "." not in asked] == ["GET /report"]
    site.routes["/report"] = report[0]
    results = await recheck(replayer(browser, site), proofs)
    assert {result.reason for result in results} == {"it was found with another login than today's"}
