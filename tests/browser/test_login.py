import base64
import json

import pytest

from swarm.browser.login_pages import is_login_page
from swarm.explore.walker import Walker
from swarm.records.actions import Action
from swarm.records.base import CouldNotAudit
from swarm.records.persona import Conditions
from tests.support.driving import Events, driving, wired
from tests.support.members import ENVIRON, FORM, LOGIN, PASSWORD, members_only
from tests.support.site import Answer, closed_port_url, page, redirect

HOME = {"/": '<h1>Welcome</h1><a href="/more">More</a>', "/more": "<h1>More</h1>"}
TWO_SCREENS = """<h1>Sign in</h1><form method="post" action="/login"><label>User <input name="user"></label>
<button type="button" onclick="second.hidden = false; this.remove()">Next</button>
<p id="second" hidden><label>Password <input type="password" name="password"></label><button>Sign in</button></form>"""
SCRIPTED = """<h1>Sign in</h1><div><input id="u" placeholder="Email">
<input id="p" type="password" placeholder="Password">
<button onclick="fetch('/login', {method: 'POST', body: new URLSearchParams({user: u.value, password: p.value})})
  .then(() => location = '/')">Log in</button></div>"""
METHODS = """<h1>Sign in</h1><form method="post" action="/login">
<label><input type="radio" name="how" form="none" checked> Anonymous</label>
<label><input type="radio" name="how" form="none" onchange="more.hidden = false"> Account</label><p id="more" hidden>
<label>User <input name="user"></label><label>Password <input type="password" name="password"></label></p>
<button>Sign in</button></form>"""


@pytest.mark.parametrize(
    "form",
    [{}, {"form": TWO_SCREENS}, {"form": SCRIPTED}, {"form": METHODS}],
    ids=["plain", "two screens", "script", "a choice of methods"],
)
async def test_a_form_login_works_even_when_read_only(browser, serve, form):
    site = serve(members_only(HOME, **form))
    async with driving(browser, site.url, environ=ENVIRON, login=LOGIN, read_only=True) as driver:
        assert driver.visit.page.subject == "Welcome"


@pytest.mark.parametrize("rejection", [None, Answer(page("No."), 401), Answer(page("Wrong password. Go back."))])
async def test_a_wrong_password_is_tried_once(browser, serve, rejection):
    site = serve(members_only(HOME, rejection=rejection))
    with pytest.raises(CouldNotAudit, match=r"not accepted.*ANN_PASSWORD"):
        async with driving(browser, site.url, environ={"ANN_PASSWORD": "wrong"}, login=LOGIN):
            pass
    assert site.asked().count("POST /login") == 1


async def test_a_lost_login_is_renewed(browser, serve):
    sessions = set()
    async with driving(browser, serve(members_only(HOME, sessions)).url, environ=ENVIRON, login=LOGIN) as driver:
        sessions.clear()
        await driver.walker.clear_the_way(await driver.use("More"))
        assert (await driver.use("More")).page.subject == "More"


async def test_a_lost_login_is_renewed_under_a_query_router(browser, serve):
    sessions = set()
    routes = members_only(HOME, sessions)

    def routed(handler):
        if "page=login" in handler.path:
            return FORM.replace("<h1>Sign in", "<h1>Harbour")
        is_in = handler.headers.get("Cookie") in sessions
        return '<h1>Welcome</h1><a href="/?page=more">More</a>' if is_in else redirect("/?page=login")

    async with driving(browser, serve(routes | {"/": routed}).url, environ=ENVIRON, login=LOGIN) as driver:
        sessions.clear()
        await driver.walker.clear_the_way(await driver.use("More"))
        assert driver.visit.page.subject == "Welcome"


@pytest.mark.parametrize("still_valid", [True, False])
async def test_a_saved_state_is_used_and_an_expired_one_is_named(browser, serve, tmp_path, still_valid):
    site = serve(members_only(HOME, {"sid=saved"} if still_valid else set()))
    cookie = {"name": "sid", "value": "saved", "domain": "127.0.0.1", "path": "/", "expires": -1}
    state = {"cookies": [cookie | {"httpOnly": True, "secure": False, "sameSite": "Lax"}], "origins": []}
    (tmp_path / "state.json").write_text(json.dumps(state), encoding="utf-8-sig")
    try:
        async with driving(browser, site.url, login={"storage_state": "state.json"}) as driver:
            result = driver.visit.page.subject
    except CouldNotAudit as error:
        result = str(error)
    assert ("Welcome" if still_valid else "may have expired") in result


@pytest.mark.parametrize(
    ("login", "header", "value"),
    [
        (
            {"basic": LOGIN["accounts"][0]},
            "authorization",
            f"Basic {base64.b64encode(f'ann:{PASSWORD}'.encode()).decode()}",
        ),
        ({"headers": {"X-Key": {"env": "ANN_PASSWORD"}}}, "x-key", PASSWORD),
        ({"cookies": {"sid": {"env": "ANN_PASSWORD"}}}, "cookie", f"sid={PASSWORD}"),
    ],
)
async def test_other_credentials_go_to_the_targets_origin_alone(browser, serve, login, header, value):
    third = serve({"*": ""})
    site = serve(
        {"/": f'<img alt="" src="{third.url}/a.svg"><img alt="" src="/b">', "/b": redirect(f"{third.url}/b.svg")}
    )
    async with driving(browser, site.url, environ=ENVIRON, login=login):
        assert {arrival.headers.get(header) for arrival in site.arrivals} == {value}
        assert [arrival.headers.get(header) for arrival in third.arrivals] == [None, None]


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (Answer(status=401, headers={"WWW-Authenticate": 'Basic realm="x"'}), "answers 401.*login"),
        (None, "answers 404"),
        (Answer("down", 502), "answers 502"),
        (Answer("{}", headers={"Content-Type": "application/json"}), "not a web page"),
        (redirect(closed_port_url()), "outside the allowed hosts"),
    ],
)
async def test_a_start_url_that_does_not_show_the_app_is_explained(browser, serve, answer, message):
    with pytest.raises(CouldNotAudit, match=message):
        async with driving(browser, serve({"/": answer}).url):
            pass


async def test_a_self_signed_certificate_names_the_opt_in(browser, serve, authority):
    site = serve(HOME, authority.issue_cert("127.0.0.1"))
    with pytest.raises(CouldNotAudit, match=r"certificate is not trusted.*insecure_tls"):
        async with driving(browser, site.url):
            pass
    async with driving(browser, site.url, insecure_tls=True) as driver:
        assert driver.visit.page.subject == "Welcome"


async def test_the_login_page_may_be_the_start_url(browser, serve):
    site = serve(members_only(HOME))
    async with driving(browser, f"{site.url}/login", environ=ENVIRON, login=LOGIN) as driver:
        assert (driver.visit.page.subject, driver.walker.home) == ("Welcome", f"{site.url}/")


async def test_a_token_that_the_apps_api_refuses_is_a_failed_login(browser, serve):
    site = serve({"/": "<button>Retry</button><script>fetch('/api')</script>", "/api": Answer(status=401)})
    with pytest.raises(CouldNotAudit, match="may have expired"):
        async with driving(browser, site.url, login={"headers": {"X-Key": "expired"}}):
            pass


async def test_sessions_share_an_earlier_login_once_the_app_takes_no_more(browser, serve):
    routes, events = members_only({"/": "<h1>Home</h1><a href=/out>Log out</a>"}), Events()
    routes["GET /login"] = lambda _: Answer("Too many tries", 429) if "POST /login" in site.writes() else FORM
    chromium = wired(browser, (site := serve(routes)).url, events, ENVIRON, login=LOGIN)
    for session in ("first", "second", "third"):
        async with chromium.visit(session, Conditions(), lambda: False) as visit:
            walker = Walker(visit, events)
            assert (await walker.enter()).page.subject == "Home"
    assert [arrival.path for arrival in site.arrivals].count("/login") == 3
    assert walker.why_not(Action(kind="log_out"))
    assert [event.kind for event in events if event.type == "note" and "login.share" in event.text] == ["login_renewed"]


async def test_a_login_that_asks_for_no_password_is_doubted(browser, serve):
    site = serve({"/login": '<h1>Sign in</h1><a href="/">Sign in</a>', "/": '<h1>Guest</h1><a href="/out">Log out</a>'})
    async with driving(browser, site.url, environ=ENVIRON, login=LOGIN) as driver:
        (doubt,) = [event.text for event in driver.events if getattr(event, "kind", "") == "entry_doubt"]
        assert "as a guest" in doubt


@pytest.mark.parametrize(("share", "logins"), [(None, 2), (False, 8)])
async def test_sessions_share_a_login_once_the_app_has_ended_one(browser, serve, share, logins):
    sessions, events = set(), Events()
    routes = members_only(HOME, sessions)
    log_in = routes["POST /login"]
    routes["POST /login"] = lambda handler: sessions.clear() or log_in(handler)
    chromium = wired(browser, (site := serve(routes)).url, events, ENVIRON, login=LOGIN | {"share": share})
    async with (
        chromium.visit("one", Conditions(), lambda: False) as one,
        chromium.visit("two", Conditions(), lambda: False) as two,
    ):
        walkers = [Walker(one, events), Walker(two, events)]
        for walker in walkers:
            await walker.enter()
        for walker in walkers * 3:
            await walker.clear_the_way(await walker.step(Action(kind="goto", value=f"{site.url}/more")))
    assert site.asked().count("POST /login") == logins


async def test_the_settings_of_the_login_are_no_login_page(browser, serve):
    settings = '<a href="/logout">Log out</a><form method="post"><input type="password" aria-label="Secret"></form>'
    async with driving(browser, serve({"/": '<a href="/s?section=login">More</a>', "/s": settings}).url) as driver:
        assert not is_login_page((await driver.use("More")).page)
