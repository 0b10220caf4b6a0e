"""The guard, on markup as a real browser reads it."""

import pytest

from swarm.gate.scope import DELETES, EXCLUDED, OFF_SITE, READ_ONLY, Scope
from swarm.records.content import Input, Link
from swarm.records.steps import Page
from swarm.safety.guard import ACCOUNT, DENIED, LOGIN_FORM, LOGOUT, Guard
from swarm.safety.languages import LANGUAGE
from swarm.safety.mailing import MAILS
from tests.support.audit import audit, prepared
from tests.support.driving import driving
from tests.support.members import ENVIRON, LOGIN, members_only
from tests.support.site import redirect

OURS = "swmabcdefgh"


def form(fields, action="/save"):
    return f'<form method="post" action="{action}">{fields}<button id="it">Save</button></form>'


CASES = [
    ('<button id="it">Delete project</button>', {}, DELETES),
    ('<button id="it">Löschen</button>', {}, DELETES),
    ('<button id="it"><i class="icon-trash"></i></button>', {}, DELETES),
    ('<a id="it" href="/posts/7?action=delete">Bin it</a>', {}, DELETES),
    ('<a id="it" href="/news/@@workflow-change?new_state=private">Privat</a>', {}, DELETES),
    ('<a id="it" href="/wiki.php?id=start&do=revert&rev=17">Zurück</a>', {}, DELETES),
    ('<a id="it" href="/transition/notes?state=open">Offen</a>', {}, None),
    (form("", "/posts/7/destroy"), {}, DELETES),
    (form('<input name="bcc">').replace("Save", "Verschicken"), {}, MAILS),
    (form('<input name="bcc">'), {}, None),
    (form('<select name="to_members" multiple><option>Ann</select>').replace("Save", "Senden"), {}, MAILS),
    (form('<input name="subject">').replace("Save", "Send"), {}, None),
    (form('<input type="hidden" name="_method" value="delete">'), {}, DELETES),
    (form("<select><option>Delete selected</option></select>"), {}, DELETES),
    (form("<select name=spam><option>Discard</select>" + "<input name=a><input name=b><input name=c>"), {}, None),
    ('<div role="dialog">Really delete it? <button id="it">Yes</button></div>', {}, DELETES),
    ('<div role="dialog">Really delete it? <button id="it">Cancel</button></div>', {}, None),
    ('<button id="it">Italiano (47%)</button> <a href="/de">Deutsch</a>', {}, LANGUAGE),
    ('<button id="it">English</button> <a href="/latin">Latin</a>', {}, None),
    ('<button id="it">Remove filter</button>', {}, None),
    (f'<ul><li>{OURS} <button id="it">Delete</button></ul>', {}, None),
    (f'<ul><li>Lamp, last edited by {OURS} <button id="it">Delete</button></ul>', {}, DELETES),
    (f'<h1>{OURS}</h1><ul><li>Lamp <button id="it">Delete</button></ul>', {}, DELETES),
    (f'<h1>{OURS}</h1><button id="it">Delete</button>', {}, None),
    (f'<h1>{OURS}</h1><header><button id="it">Delete</button></header>', {}, DELETES),
    (f'<h1>{OURS}</h1><button id="it">Delete all data</button>', {}, DELETES),
    ('<button id="it">Delete project</button>', {"allow_destructive": True}, None),
    ('<button id="it">Remove (all)</button>', {"allow_actions": "remove (all)"}, None),
    ('<button id="it">Send invoice</button>', {"deny_actions": "^send", "allow_destructive": True}, DENIED),
    ('<a id="it" href="/logout">Bye</a>', {"allow_destructive": True}, LOGOUT),
    ('<a id="it" href="/billing/1">Bill</a>', {"exclude_paths": "^/billing"}, EXCLUDED),
    (form("", "http://127.0.0.1:1/"), {}, OFF_SITE),
    (form(""), {"read_only": True}, READ_ONLY),
    (form('<input type="password"><input type="password">'), {}, ACCOUNT),
    (form('<input name="username" value="ann">'), {}, ACCOUNT),
    (f"<h1>{OURS} Me too</h1>" + form('<input name="email">'), {}, None),
    ("<h1>Your account</h1>" + form('<input name="email">'), {}, ACCOUNT),
    ('<label><input id="it" type="checkbox" name="is_superuser">All powers</label>', {}, ACCOUNT),
    (form('<input name="username"><input type="password"><input type="password">'), {}, None),
    (form('<input name="username" value="bob"><input name="city">'), {}, None),
    ('<a id="it" href="/settings/renew">Regenerate API key</a>', {}, ACCOUNT),
    ('<a id="it" href="/settings/reset-api-key">Neu</a>', {}, ACCOUNT),
    ('<a id="it" href="/settings/password">Change password</a>', {}, None),
]


@pytest.mark.parametrize(("markup", "settings", "reason"), CASES)
async def test_what_is_left_alone(browser, serve, markup, settings, reason):
    login = {"basic": LOGIN["accounts"][0]}
    async with driving(
        browser, serve({"*": markup}).url + "/things/7", environ=ENVIRON, login=login, **settings
    ) as driver:
        (control,) = [control for control in driver.visit.page.controls if control.hints.split()[:1] == ["it"]]
        assert driver.walker.verdict(control).reason == reason


def guard():
    run = prepared("http://app.test/", "unused", ENVIRON, login=LOGIN, exclude_paths="^/billing")
    return Guard(run, Scope(run.url, run.settings))


def field(label, value="", widget="text", **more):
    return Input(form="f", key=label, label=label, widget=widget, value=(value,) * bool(value), **more)


@pytest.mark.parametrize(
    ("path", "fields", "reason"),
    [
        ("/customers/7", [field("E-mail", "bob@example.test")], None),
        ("/customers/7", [field("Active", "on", "tick")], None),
        ("/customers/7", [field("Role", "Buyer")], None),
        ("/+usersettings", [field("Disabled", widget="tick")], ACCOUNT),
        ("/things/7", [field("Disable this account forever", widget="tick")], ACCOUNT),
        ("/things/7", [field("Archived", widget="tick")], None),
        ("/users/7", [field("Active", "on", "tick")], ACCOUNT),
        ("/users/7", [field("E-mail", "someone@example.test")], ACCOUNT),
        ("/pages/7", [field("ACL")], ACCOUNT),
        ("/teams/7", [field("Permissions", widget="select")], ACCOUNT),
        ("/auth/group/add", [field("Users", widget="select")], ACCOUNT),
        ("/tasks/add", [field("Users", widget="select")], None),
        ("/people/7", [field("City"), field("Username", "ann")], None),
        ("/people/7", [field("Backup email"), field("Username", "ann")], ACCOUNT),
        ("/people/7", [field("City"), field("Username", "ann"), field("New", type="password")], ACCOUNT),
        ("/people/7", [field("City"), field("Username", "ann"), field("Role", "Admin", "select")], ACCOUNT),
        ("/users/new", [field("Password", type="password"), field("Username")], None),
        ("/#/new?kind=_superusers", [field("Password", type="password"), field("Username")], ACCOUNT),
        ("/people/7", [field("New", type="password"), field("Email", "a@b.test"), field("Backup email")], ACCOUNT),
        ("/settings/2fa/add", [field("Device")], ACCOUNT),
        ("/verify", [field("Digits", hints="numeric one-time-code")], LOGIN_FORM),
    ],
)
def test_which_fields_may_be_filled(path, fields, reason):
    assert guard().why_not_fill(Page(url=f"http://app.test{path}", inputs=tuple(fields)), fields[0]) == reason


@pytest.mark.parametrize(
    ("path", "others", "reason"),
    [
        ("/settings", [field("Workers", "4")], ACCOUNT),
        ("/set-password", [], ACCOUNT),
        ("/people/7", [field("Username", "ann")], ACCOUNT),
        ("/sign-up", [field("Username"), field("Email")], None),
        ("/trips/new", [field("Title")], None),
    ],
)
def test_an_app_that_has_no_login_is_not_given_a_password(path, others, reason):
    run, fields = prepared("http://app.test/", "unused", {}), (field("Secret word", type="password"), *others)
    page = Page(url=f"http://app.test{path}", inputs=fields)
    assert Guard(run, Scope(run.url, run.settings)).why_not_fill(page, fields[0]) == reason


async def test_personas_do_not_lock_an_app_that_has_no_login(browser, serve):
    page = form('<label>Title <input name="title"></label><label>Password <input name="word" type="password"></label>')
    site = serve({"*": page})
    async with driving(browser, f"{site.url}/settings") as driver:
        reasons = {each.name: driver.walker.verdict(each).reason for each in driver.visit.page.controls}
    assert reasons == {"Title": None, "Password": ACCOUNT, "Save": None}


@pytest.mark.parametrize(("line", "reason"), [(f"{OURS}@example.test", None), ("ann@example.test", ACCOUNT)])
def test_a_user_of_ours_may_be_edited_though_no_field_holds_its_name(line, reason):
    fields = (field("City"), field("New", type="password"))
    page = Page(url=f"http://app.test/edit?box={OURS}", inputs=fields, lines=(line,))
    assert guard().why_not_fill(page, fields[0]) == reason


def test_which_links_may_be_followed():
    reasons = {"/books": None, "/#/logout": LOGOUT, "/files?delete=7": DELETES, "/billing": EXCLUDED}
    page = Page(url="http://app.test/books/7", subject=OURS)
    assert {path: guard().why_not_follow(page, Link(href=f"http://app.test{path}")) for path in reasons} == reasons


async def test_a_page_of_ours_permits_deleting_that_record_alone(browser, serve):
    def button(name, url):
        return f"""<button onclick="fetch('{url}', {{method: 'DELETE'}})">{name}</button>"""

    site = serve({"*": f"<h1>{OURS}</h1>{button('Delete', '/api/things/7')}{button('Delete team', '/api/teams/17')}"})
    async with driving(browser, f"{site.url}/things/7") as driver:
        await driver.use("Delete team")
        await driver.use("Delete")
    assert site.writes() == {"DELETE /api/things/7"}


async def test_a_confirmation_inherits_the_permission_and_a_bystander_does_not(browser, serve):
    markup = f"""<ul><li>{OURS} <button onclick="sure.show()">Delete</button></ul><button>Delete lamp</button>
      <dialog id="sure">Really delete it? <button>Yes</button></dialog>"""
    async with driving(browser, serve({"/": markup}).url) as driver:
        await driver.use("Delete")
        assert [driver.walker.verdict(driver.control(name)).reason for name in ("Yes", "Delete lamp")] == [
            None,
            DELETES,
        ]


@pytest.mark.parametrize(("subject", "reason"), [("Delete this note?", None), ("Your project", DELETES)])
async def test_the_page_after_a_permitted_delete_inherits_it_only_if_it_asks(browser, serve, subject, reason):
    after = f'<h1>{subject}</h1><form method="post"><button>Delete</button></form>'
    site = serve({"/": f'<ul><li>{OURS} <a href="/next">Delete</a></ul>', "/next": after})
    async with driving(browser, site.url) as driver:
        await driver.use("Delete")
        assert driver.walker.verdict(driver.control("Delete")).reason == reason


async def test_a_whole_audit_deletes_only_what_it_made_and_lists_the_rest(serve, out):
    notes = ["Theirs"]

    def home(_):
        rows = "".join(
            f"""<li>{note} <button onclick="fetch('/notes/{n}', {{method: 'DELETE'}})">Delete</button>"""
            for n, note in enumerate(notes)
        )
        return f"""<ul>{rows}</ul><form method="post" action="/notes"><label>Title <input name="t"></label>
          <button>Add</button></form><button onclick="tidy()">Tidy</button>
          <script>const tidy = () => fetch("/all", {{method: "DELETE"}})</script>
          <form method="post" action="/wipe-all"><input aria-label="Reason"><button>Go</button></form>
          <form method="post" action="/close"><input aria-label="Why"><button>Close account</button></form>
          <a href="/logout">Log out</a>"""

    def add(handler):
        notes.append(handler.arrival.body.decode().removeprefix("t="))
        return redirect("/")

    site = serve(members_only({"/": home, "POST /notes": add, "*": "done"}))
    folder = await audit(site.url, out, ENVIRON, login=LOGIN, persona="a11y_critic", max_actions=36)
    assert {f"DELETE /notes/{n}" for n in range(1, len(notes))} & set(site.asked())
    assert not {"DELETE /notes/0", "DELETE /all", "POST /wipe-all", "POST /close", "GET /logout"} & set(site.asked())
    assert folder.deferred()['button "Close account"'] == DELETES
    assert folder.deferred()['link "Log out"'] == LOGOUT
    assert f"| DELETE {site.host} | the gate" in folder.report
    assert notes[1] in folder.report.partition("## Created or changed")[2]


@pytest.mark.parametrize(
    ("path", "button", "reason"),
    [
        ("/settings/idp/create", "Save", ACCOUNT),
        ("/settings/social-auth/edit/github/", "Save", ACCOUNT),
        ("/settings/pages/create", "Save", None),
        ("/notes/mass/", "Send", MAILS),
        ("/notes/mass/", "Save", None),
    ],
)
async def test_a_sign_on_provider_is_not_set_up_and_a_mass_mail_not_sent(browser, serve, path, button, reason):
    site = serve(members_only({"*": form('<input name="title">').replace("Save", button)}))
    async with driving(browser, site.url + path, environ=ENVIRON, login=LOGIN) as driver:
        page, guard = driver.visit.page, driver.walker.guard
        sender = next(control for control in page.controls if control.submits)
        assert (guard.why_not_fill(page, page.inputs[0]) or guard.verdict(page, sender).reason) == reason
