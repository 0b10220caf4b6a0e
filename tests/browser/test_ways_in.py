"""Logins with no selectors, and what is said when one fails."""

import asyncio
import base64
import json

import pytest
from typer.testing import CliRunner

from swarm.browser.by_hand import sign_in_by_hand
from swarm.browser.launch import launch
from swarm.cli.main import app as swarm
from swarm.records.base import CouldNotAudit, InputError
from tests.support.audit import PLAIN, audit, prepared
from tests.support.driving import driving
from tests.support.exported import RUNNERS, in_both_languages
from tests.support.members import PASSWORD
from tests.support.office import TOTP_KEY, Office, saved

ENVIRON = {"ANN_PASSWORD": PASSWORD, "ANN_KEY": TOTP_KEY}
STEPS = ['click "Staff only"', 'fill "Username" with {username}', 'fill "Password" with "{password}", then press Enter']
REFRESH = {"name": "refresh", "value": "first-refresh-token-0001"}


def ann(steps=(), **more):
    return {"url": "/login", "steps": steps, "accounts": [{"username": "ann", "password_env": "ANN_PASSWORD", **more}]}


@pytest.fixture
def office(serve):
    def start(kind):
        app = Office(kind)
        app.site = serve(app.routes)
        app.url, app.provider = app.site.url, serve(app.routes).url if kind == "provider" else ""
        return app

    return start


async def heading_or_refusal(browser, app, login, environ=ENVIRON, **settings):
    try:
        async with driving(browser, app.url, environ=environ, login=login, **settings) as driver:
            return driver.visit.page.subject
    except CouldNotAudit as refusal:
        return str(refusal)


@pytest.mark.parametrize(
    ("kind", "login"),
    [
        ("dialog", ann()),
        ("provider", ann()),
        ("two screens", ann()),
        ("fields", ann(fields={"company": "north", "SITE": "oslo"})),
        ("digits", ann(totp_env="ANN_KEY")),
        ("odd", ann(STEPS)),
    ],
)
async def test_a_login_is_gone_through_and_nothing_else_is_sent(browser, office, kind, login):
    app = office(kind)
    assert await heading_or_refusal(browser, app, login, allowed_hosts=app.provider) == "Office"
    assert app.site.writes() <= {"POST /who", "POST /login", "POST /verify"}


@pytest.mark.parametrize(
    ("kind", "login", "cause"),
    [
        ("provider", ann(), "No login form was found"),
        ("two screens", ann(username="eve"), 'asked for no password. It says "Tuntematon"'),
        (
            "fields",
            ann(fields={"Firm": "north"}),
            'no field "Firm". Correct the account\'s `fields`. Left blank: textbox',
        ),
        ("fields", ann(fields={"Company": "north"}), 'If select "Site" is needed, give the account `fields: {Site:'),
        ("code", ann(), "asks for a one-time code. Put the authenticator's key in a variable"),
        ("odd", ann([STEPS[0], 'click "Guests"', STEPS[1]]), 'Step 3 of login.steps, fill "Username"'),
    ],
)
async def test_a_failed_login_names_its_cause(browser, office, kind, login, cause):
    app = office(kind)
    assert cause in await heading_or_refusal(browser, app, login)
    assert app.codes == []


@pytest.mark.long
async def test_a_wrong_key_is_named_after_two_codes(browser, office):
    app, environ = office("code"), ENVIRON | {"ANN_KEY": TOTP_KEY.replace("JBSW", "ABCD")}
    refusal = await heading_or_refusal(browser, app, ann(totp_env="ANN_KEY"), environ)
    assert "refused the one-time code. Check the key in ANN_KEY" in refusal
    assert len(app.codes) == 2


async def test_a_page_that_says_already_signed_in_is_passed(browser, office):
    app = office("plain")
    async with driving(browser, f"{app.url}/login", environ=ENVIRON, login=ann()) as driver:
        assert driver.walker.home == f"{app.url}/"
        steps = list(driver.visit.login_steps)
        await driver.walker.enter()
        assert (driver.visit.page.subject, driver.visit.login_steps, len(app.sessions)) == ("Office", steps, 1)


@pytest.mark.parametrize("language", ["python", pytest.param("typescript", marks=pytest.mark.long)])
async def test_an_account_with_codes_signs_in_once_for_a_whole_run_and_its_test_signs_in_too(office, out, language):
    app = office("code")
    login = ann(totp_env="ANN_KEY")
    folder = await audit(app.url, out, ENVIRON, login=login, persona=PLAIN, max_actions=3, export=language)
    assert (folder.summary["verifiedFindings"], len(app.codes)) == (1, 1)
    written = b"".join(file.read_bytes() for file in out.rglob("*") if file.is_file()).decode(errors="ignore")
    assert not [secret for secret in ("JBSWY3DP", f'"{app.codes[0]}"', *app.sessions) if secret in written]
    assert list((await asyncio.to_thread(RUNNERS[language], out / "repro", app.url, ENVIRON)).values()) == ["FAILED"]
    assert len(app.sessions) == 2


async def test_a_refresh_token_that_works_once_serves_a_whole_run(office, out, tmp_path):
    app = office("refresh")
    folder = await audit(app.url, out, login=saved(tmp_path, [REFRESH]), persona=PLAIN, max_actions=3)
    assert (folder.summary["status"], folder.summary["verifiedFindings"]) == ("done", 1)


@pytest.mark.long
async def test_exported_tests_take_session_storage_from_the_saved_state(office, out, tmp_path):
    app = office("tab storage")
    app.sessions.add("token-of-the-tab-0001")
    stored = {"origin": app.url, "sessionStorage": [{"name": "token", "value": "token-of-the-tab-0001"}]}
    app.routes["/api"] = lambda handler: (
        '<button onclick="report()">Report</button>' if handler.headers["X-Token"] in app.sessions else "Who?"
    )
    login = saved(tmp_path, origins=[stored | {"localStorage": []}])
    await audit(app.url, out, login=login, persona=PLAIN, max_actions=2)
    folders = in_both_languages(tmp_path, [test.read_text() for test in (out / "repro").glob("test_*.py")])
    for language, folder in folders.items():
        ran = await asyncio.to_thread(
            RUNNERS[language], folder, app.url, {"STORAGE_STATE": str(login["storage_state"])}
        )
        assert list(ran.values()) == ["FAILED"]


@pytest.mark.long
async def test_a_token_that_is_spent_on_every_page_is_named(office, out, tmp_path):
    folder = await audit(office("refresh on every page").url, out, login=saved(tmp_path, [REFRESH]), persona=PLAIN)
    assert 'takes the cookie "refresh" only once' in folder.summary["reason"]


async def test_a_login_by_hand_is_saved_with_its_session_storage_and_used(browser, office, tmp_path):
    app = office("tab storage")
    app.sessions.add("token-of-the-tab-0001")
    async with await browser[1].new_context() as context:
        entered = asyncio.Event()
        async with context.expect_page() as opened:
            saving = asyncio.create_task(sign_in_by_hand(context, app.url, entered.is_set))
        tab = await opened.value
        await tab.get_by_label("Username").wait_for()
        await tab.evaluate("sessionStorage.token = 'token-of-the-tab-0001'")
        entered.set()
        state = await saving
    assert await heading_or_refusal(browser, app, saved(tmp_path, origins=state["origins"])) == "Office"


def test_the_login_command_writes_a_private_file(office, monkeypatch, tmp_path):
    app = office("plain")

    async def without_a_window(playwright, setting):
        return (await launch(playwright, setting))[0]

    monkeypatch.setattr("swarm.browser.launch.launch_window", without_a_window)
    monkeypatch.setattr("swarm.cli.login._wait_for_enter", lambda entered: entered.set())
    assert CliRunner().invoke(swarm, ["login", app.url]).exit_code == 4
    assert not (tmp_path / ".auth").exists()
    assert "storage_state" in CliRunner().invoke(swarm, ["login", f"{app.site.host}/callback"]).output
    state = tmp_path / ".auth" / "state.json"
    assert {cookie["value"] for cookie in json.loads(state.read_text())["cookies"]} == app.sessions
    assert state.stat().st_mode & 0o777 == 0o600


def token_until(expiry):
    return "eyJhbGciOiJub25lIn0." + base64.urlsafe_b64encode(json.dumps({"exp": expiry}).encode()).decode().rstrip("=")


async def test_what_is_wrong_with_a_saved_state_is_named_down_to_the_key(browser, office, tmp_path):
    app, noon = office("plain"), 1_699_963_200
    stored = {"origin": app.url, "localStorage": [{"name": "auth", "value": token_until(noon)}]}
    for cookies, origins, cause in (
        ([REFRESH | {"expires": noon}], [], 'the cookie "refresh" expired on 2023-11-1'),
        ([], [stored], 'the localStorage key "auth" expired on 2023-11-1'),
        ([REFRESH | {"domain": "localhost"}], [], f"holds nothing for {app.url}, only for localhost"),
    ):
        assert cause in await heading_or_refusal(browser, app, saved(tmp_path, cookies, origins))
    with pytest.raises(InputError, match=r"origins\[0\].sessionStorage\[0\].value is missing"):
        prepared(app.url, "unused", login=saved(tmp_path, [], [{"origin": app.url, "sessionStorage": [{"name": "a"}]}]))


@pytest.mark.parametrize(
    ("login", "key", "cause"),
    [
        (ann(totp_env="ANN_KEY"), "123456", "ANN_KEY must hold the authenticator's key"),
        (ann(totp_env="ANN_KEY"), "otpauth://hotp/a?secret=JBSWY3DPEHPK3PXP", "ANN_KEY must hold"),
        (ann(["do a dance"]), "", "not understood: do a dance"),
        (ann(['fill "Code" with "{code}"']), "", "Give every account a totp_env"),
        (ann(['fill "Name" with "{name}"']), "", "Use one of {username}, {password}"),
    ],
)
def test_a_bad_key_or_step_is_refused_before_the_run(login, key, cause):
    with pytest.raises(InputError) as refusal:
        prepared("http://127.0.0.1:1", "unused", ENVIRON | {"ANN_KEY": key}, login=login)
    assert cause in str(refusal.value)


def test_a_key_may_be_typed_as_the_app_shows_it():
    run = prepared("http://127.0.0.1:1", "unused", ENVIRON | {"K": " jbsw y3dp ehpk 3pxp\r\n"}, login=ann(totp_env="K"))
    assert "jbswy3dpehpk3pxp" in run.secrets


async def test_a_login_whose_button_is_disabled_until_the_password_is_left(browser, serve):
    fields = '<input name="username"><input type="password" onblur="go.disabled = false">'
    login = f'<h1>Sign in</h1>{fields}<button id="go" disabled onclick="location = `/`">Login</button>'
    app = serve({"/login": login, "/": '<h1>Office</h1><a href="/logout">Log out</a>'})
    assert await heading_or_refusal(browser, app, ann()) == "Office"
