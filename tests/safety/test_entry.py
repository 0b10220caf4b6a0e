"""Not getting in is said, with its cause."""

import json

import pytest

from swarm.records.base import CouldNotAudit
from tests.support.driving import driving
from tests.support.members import ENVIRON, LOGIN
from tests.support.site import Answer, redirect

FIELDS = '<input name="u" aria-label="Benutzername"><input type="password" name="p" aria-label="Passwort">'


def login_form(more=""):
    return f'<h1>Anmelden</h1><form method="post" action="/login">{more}{FIELDS}<button>Anmelden</button></form>'


async def why_not_in(browser, url, **settings):
    with pytest.raises(CouldNotAudit) as refusal:
        async with driving(browser, url, environ=ENVIRON, **settings):
            pass
    return str(refusal.value)


async def test_a_one_time_code_is_named_and_never_guessed(browser, serve):
    code = '<form method="post"><input aria-label="Digits" autocomplete="one-time-code"><button>Go</button></form>'
    site = serve(
        {"*": '<a href="/form">Anmelden</a>', "/form": login_form(), "POST /login": redirect("/v"), "/v": code}
    )
    assert "one-time code" in await why_not_in(browser, site.url, login=LOGIN)
    assert site.writes() == {"POST /login"}


async def test_a_login_form_that_shows_only_while_the_app_starts_is_waited_out(browser, serve):
    starts = "<script>setTimeout(() => document.body.innerHTML = '<a href=/buecher>Bücher</a>', 1500)</script>"
    site = serve({"*": login_form() + starts})
    async with driving(browser, site.url, login={"headers": {"X-Token": "good-token"}}) as driver:
        assert [control.name for control in driver.visit.page.controls] == ["Bücher"]


async def test_a_third_field_of_the_login_is_named(browser, serve):
    site = serve({"*": login_form('<input aria-label="Firma" required>')})
    assert 'also needs textbox "Firma". Give the account `fields: {Firma: VALUE}`' in await why_not_in(
        browser, site.url, login=LOGIN
    )


async def test_an_expired_state_is_noticed_on_a_public_start_page(browser, serve, tmp_path):
    (state := tmp_path / "state.json").write_text(json.dumps({"cookies": []}))
    site = serve({"/": '<a href="/login">Sign in</a>', "/login": login_form()})
    assert "did not hold" in await why_not_in(browser, site.url, login={"storage_state": state})


@pytest.mark.parametrize(
    ("asked", "settings", "cause"),
    [
        ({"operationName": "Books", "documentId": "1"}, {"read_only": True}, "--read-only"),
        ({"query": "{ books }"}, {"login": {"headers": {"X-Token": "old-token"}}}, "did not hold"),
    ],
)
async def test_a_start_page_whose_queries_all_fail_is_not_audited(browser, serve, asked, settings, cause):
    script = f"<script>fetch('/graphql', {{method: 'POST', body: JSON.stringify({json.dumps(asked)})}})</script>"
    errors = json.dumps({"errors": [{"message": "Nein", "extensions": {"code": "UNAUTHENTICATED"}}]})
    site = serve({"/": f'<a href="/">Books</a>{script}', "/graphql": Answer(errors)})
    assert cause in await why_not_in(browser, site.url, **settings)


async def test_a_consent_wall_from_another_origin_is_named(browser, serve):
    other = serve({"*": "<button>Accept all</button>"})
    wall = f'<div style="position:fixed;inset:0;background:#fff"><iframe src="{other.url}"></iframe></div>'
    assert other.host in await why_not_in(browser, serve({"/": f'<a href="/story">Story</a>{wall}'}).url)


async def test_the_first_screen_of_a_login_that_comes_back_is_not_the_app(browser, serve):
    first = (
        '<form method="post" action="/who"><input name="u" aria-label="Benutzername"><button>Anmelden</button></form>'
    )
    second = '<form method="post" action="/login"><input type="password" name="p"><button>Anmelden</button></form>'
    site = serve({"*": first, "POST /who": second, "POST /login": "<a href='/'>Start</a>"})
    assert "still asks for a login" in await why_not_in(browser, site.url, login=LOGIN)
