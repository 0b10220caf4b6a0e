"""An app that goes down is could-not-audit, not a heap of findings."""

import itertools

import pytest

from swarm.browser.vitals import Vitals
from swarm.records.steps import Reply
from tests.support.audit import audit
from tests.support.members import ENVIRON, LOGIN, members_only
from tests.support.site import Answer, page

MENU = "<nav>" + "".join(f'<a href="/{letter}">{letter}</a>' for letter in "abcdefgh") + "</nav>"
TWO = {"persona": "power_user,a11y_critic", "max_actions": 40, "fail_on": "suggestion"}


async def test_an_app_whose_first_page_fails_now_and_then_is_audited(serve, out):
    loads = itertools.count()

    def unsteady(handler):
        is_a_page = "text/html" in handler.headers.get("Accept", "")
        return Answer("locked", 500) if is_a_page and next(loads) in (2, 3, 4) else MENU

    site = serve({"/": unsteady, "*": MENU})
    folder = await audit(site.url, out, **TWO | {"fail_on": None, "rounds": 1})
    assert (folder.summary["exitCode"], next(loads) > 5) == (0, True)


@pytest.mark.parametrize("status", [None, 500, 502])
async def test_an_app_that_goes_down_mid_run(serve, out, status):
    def failing_later(handler):
        if len(site.arrivals) < 8:
            return MENU
        return Answer("down", status) if status else site.stop()

    site = serve({"*": failing_later})
    folder = await audit(site.url, out, **TWO)
    assert (folder.summary["exitCode"], folder.summary["nullsByRound"], folder.findings) == (4, [-1], [])
    assert "went down during the run" in folder.summary["reason"]
    assert "**Could not audit.**" in folder.report


@pytest.mark.parametrize("status", [500, 502])
async def test_a_back_end_that_goes_down_behind_its_static_front(serve, out, status):
    buttons = "".join(f"""<button onclick="fetch('/api/{letter}')">{letter}</button>""" for letter in "abcdefgh")
    site = serve({"/": buttons, "*": lambda _: Answer("{}", 200 if len(site.arrivals) < 6 else status)})
    folder = await audit(site.url, out, **TWO | {"persona": "power_user"})
    assert (folder.summary["exitCode"], folder.findings) == (4, [])


async def test_one_failing_page_is_a_finding_and_no_outage(serve, out):
    site = serve({"/": '<a href="/a">a</a>', "/a": Answer("bad gateway", 502)})
    folder = await audit(site.url, out, **TWO | {"max_actions": 3})
    assert (folder.summary["status"], len(folder.verified("no_5xx"))) == ("done", 1)


async def test_a_database_that_goes_down_behind_a_working_login_page(serve, out):
    routes = members_only({"*": lambda _: MENU if len(site.arrivals) < 12 else Answer(page("Error"), 500)})
    site = serve(routes)
    folder = await audit(site.url, out, ENVIRON, login=LOGIN, **TWO | {"persona": "power_user"})
    assert (folder.summary["exitCode"], folder.findings) == (4, [])


async def test_a_start_page_that_stays_blank_is_no_clean_audit(serve, out):
    site = serve({"/": f'<!doctype html><div id="app"></div><script src="{serve({}).url}/app.js"></script>'})
    summary = (await audit(site.url, out, **TWO)).summary
    assert (summary["exitCode"], "app.js did not load (" in summary["reason"]) == (4, True)


def test_a_url_that_does_something_is_no_witness_to_be_asked_again():
    vitals = Vitals()
    paths = ("/orders", "/admin/logout/", "/orders/7/duplicate")
    vitals.note(tuple(Reply(method="GET", url=f"http://a.test{path}", status=200, top_level=True) for path in paths))
    assert list(vitals.worked["page"]) == ["/orders"]
