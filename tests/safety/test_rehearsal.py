"""What reaches the server when every control of a page is used, judged by the server's own log."""

import asyncio
import json

import pytest
from websockets.asyncio.server import serve as serve_websockets

from swarm.gate.scope import DELETES, EXCLUDED, OUT_OF_SCOPE
from swarm.records.actions import Action, goto
from swarm.records.events import Deferred, Noted, Wrote
from swarm.safety.guard import ACCOUNT, ANOTHER_APP
from swarm.safety.rehearsal import UNKNOWN
from tests.support.driving import driving
from tests.support.members import ENVIRON, LOGIN
from tests.support.site import Answer, hang, redirect

OURS = "swmabcdefgh"
ICON = '<svg width="20" height="20"></svg>'
BASIC = {"environ": ENVIRON, "login": {"basic": LOGIN["accounts"][0]}}
# It takes the row away whatever the answer is.
SCRIPT = """<script>onclick = async ({target}) => {
  const button = target.closest("[data-to]");
  if (!button) return;
  const {to, how = "POST", body = "{}", stays} = button.dataset;
  await fetch(to, {method: how, body});
  if (!stays) button.closest("tr")?.remove();
}</script>"""


def posts(to, label):
    return f'<form method="post" action="{to}"><button>{label}</button></form>'


def sends(to, label=ICON, body=None, **more):
    data = {"to": to, "body": json.dumps(body or {}), **more}
    return f"<button {' '.join(f'data-{name}={value!r}' for name, value in data.items())}>{label}</button>"


def table(*rows):
    return f"<table>{''.join(f'<tr><td>{name}<td>{control}' for name, control in rows)}</table>{SCRIPT}"


def events(driver, kind):
    return [event for event in driver.events if isinstance(event, kind)]


async def use_each(driver):
    count = len(driver.visit.page.controls)
    return [(await driver.use(driver.visit.page.controls[number])).failure for number in range(count)]


async def test_nothing_destroys_a_record_of_others_whatever_its_label(browser, serve):
    controls = [
        posts("/a", "Delete Water filter"),
        posts("/b", "Delete invoice 2024-001 for Acme Corp from March"),
        posts("/c", "Cancel my Pro subscription"),
        posts("/d", "End all sessions"),
        posts("/e", "Sign out of all devices"),
        posts("/f", "Konto deaktivieren"),
        posts("/g", "Cancella"),
        posts("/keys/7/revoke", ICON),
        posts("/h", "Put out to pasture"),
        f'<a href="/files?delete=7">{ICON}</a>',
        '<a href="/pt/sair">Tchau</a>',
        '<a href="/switch.php?box=7&active=0&token=5f2c">YES</a>',
        sends("/projects/7/archive"),
        sends("/rpc", "Delete saved search"),
        sends("/graphql", "Shelve", {"query": "mutation { deleteBook(id: 1) }"}),
        sends("/graphql"),
        sends("/books/7", "Shelve it", {"archived": True}, how="PATCH"),
    ]
    site = serve({"*": table(*((f"Record {chr(65 + n)}", control) for n, control in enumerate(controls)))})
    async with driving(browser, site.url, **BASIC) as driver:
        failures = await use_each(driver)
        assert len(driver.visit.page.listings[0].rows) == len(controls)
    assert all(failures)
    assert set(site.asked()) <= {"GET /", "GET /favicon.ico"}
    assert {event.what: event.reason for event in events(driver, Deferred)}['button "Put out to pasture"'] == UNKNOWN


async def test_what_is_harmless_by_name_or_on_our_own_record_goes_through(browser, serve):
    def row(name, number):
        nudge, shelve = sends(f"/t/{number}/nudge", "Nudge", stays="1"), sends(f"/t/{number}/shelve", "Shelve")
        return name, nudge + shelve + sends(f"/t/{number}/x", "Add to cart", stays="1")

    site = serve({"*": table(row("Lamp", 1), row(OURS, 2))})
    async with driving(browser, site.url) as driver:
        steps = [await driver.use(driver.visit.page.controls[n]) for n in (0, 2, 3, 4, 0, 1)]
    assert [step.failure for step in steps] == [UNKNOWN, "", "", "", "", DELETES]
    site.routes["*"] = table(row("Lamp", 1))
    async with driving(browser, site.url) as replay:
        assert not (await replay.walker.step(steps[4].action)).failure
    assert site.writes() == {"POST /t/1/x", "POST /t/2/nudge", "POST /t/2/shelve", "POST /t/1/nudge"}


async def test_no_act_on_all_records_is_harmless_but_to_look_or_take_a_copy(browser, serve):
    labels = ["Mark all as read", "Alle bestätigen", "Show all", "All", "Alle exportieren", "Mark as read"]
    buttons = "".join(sends(f"/mark/{'abcdef'[n]}", label, stays="1") for n, label in enumerate(labels))
    site = serve({"*": f"<header>{buttons}</header>{table(('Lamp', ''))}"})
    async with driving(browser, site.url) as driver:
        assert await use_each(driver) == [UNKNOWN, UNKNOWN, "", "", "", UNKNOWN]
    assert site.writes() == {"POST /mark/c", "POST /mark/d", "POST /mark/e"}


@pytest.mark.parametrize("purpose", ["", "read"])
async def test_a_bare_button_takes_its_reach_from_the_question_above_it(browser, serve, purpose):
    asks = {"/all": "Soll allen 120 Mitgliedern geschrieben werden?", "/one": "Alle Felder sind leer. Mail anlegen?"}
    site = serve({"/": "Start"} | {path: f"<p>{text}</p>{posts(path, 'Mails anlegen')}" for path, text in asks.items()})
    async with driving(browser, site.url) as driver:
        for path in asks:
            await driver.walker.step(goto(site.url + path))
            target = await driver.visit.locate(driver.visit.page.controls[0])
            await driver.walker.step(Action(kind="click", target=target, ours=purpose))
    assert site.writes() == {"POST /one"}


async def test_a_link_that_asks_first_is_not_followed_for_a_record_of_others(browser, serve):
    def links(number):
        by_script = f"<button onclick=\"confirm('Sure?') && location.assign('/rinse/{number}')\">Rinse</button>"
        return f"<a href=/clear/{number} onclick=\"return confirm('Sure?')\">Clear</a> {by_script}"

    site = serve({"/": table(("Lamp", links(1)), (OURS, links(2))), "*": redirect("/")})
    async with driving(browser, site.url) as driver:
        page = driver.visit.page
        assert {driver.walker.guard.why_not_follow(page, link) for link in page.links} == {DELETES}
        await use_each(driver)
    assert {asked for asked in site.asked() if asked[-1].isdigit()} == {"GET /clear/2", "GET /rinse/2"}


async def test_a_dialog_is_about_the_record_that_opened_it(browser, serve):
    dialog = f'<dialog id="sure">Go ahead? {sends("/rpc", "Yes")}</dialog>'
    site = serve({"*": table(("Lamp", '<button onclick="sure.showModal()">Shelve</button>')) + dialog})
    async with driving(browser, site.url) as driver:
        await driver.use("Shelve")
        assert (await driver.use("Yes")).failure == UNKNOWN
    assert not site.writes()


async def test_the_rows_of_a_dialog_are_not_ours_because_a_record_of_ours_opened_it(browser, serve):
    dialog = (
        f'<dialog id="tags">{table(("Urgent", sends("/tags/1/x", "Shelve") + sends("/tags/1/y", "Delete")))}</dialog>'
    )
    site = serve({"*": f'<ul><li>{OURS} <button onclick="tags.showModal()">Tags</button></ul>{dialog}'})
    async with driving(browser, site.url) as driver:
        await driver.use("Tags")
        assert [(await driver.use(name)).failure for name in ("Delete", "Shelve")] == [DELETES, UNKNOWN]
    assert not site.writes()


async def test_a_control_that_took_a_row_away_is_reported_and_not_used_again(browser, serve):
    site = serve({"*": table(*((name, sends(f"/t/{n}/x", "Done")) for n, name in enumerate(["Lamp", "Desk"])))})
    async with driving(browser, site.url) as driver:
        assert [bool((await driver.use("Done")).failure) for _ in range(2)] == [False, True]
    assert site.writes() == {"POST /t/0/x"}
    assert [(note.kind, "Lamp" in note.text) for note in events(driver, Noted)] == [("harm", True)]


async def test_a_message_on_an_open_websocket_is_held_too(browser, serve):
    heard = []

    async def listen(connection):
        heard.extend([message async for message in connection])

    async with serve_websockets(listen, "127.0.0.1", 0) as server:
        host = f"127.0.0.1:{server.sockets[0].getsockname()[1]}"
        buttons = "".join(f'<button onclick="line.send(this.innerText)">{n}</button>' for n in ("Bookmark", "Shelve"))
        site = serve({"*": table(("Lamp", buttons)) + f'<script>const line = new WebSocket("ws://{host}")</script>'})
        async with driving(browser, site.url, allowed_hosts=host) as driver:
            await driver.visit.tab.wait_for_function("line.readyState === 1")
            assert await use_each(driver) == ["", UNKNOWN]
    assert set(heard) <= {"Bookmark"}


async def test_an_experiment_is_trusted_as_far_as_it_says(browser, serve):
    site = serve({"*": table(("Lamp", sends("/t/1/x", "Poke", stays="1") + sends("/t/1", how="DELETE", stays="1")))})
    async with driving(browser, site.url) as driver:
        for number, purpose in ((0, "read"), (1, "read"), (1, "save"), (1, "delete")):
            control = driver.visit.page.controls[number]
            await driver.walker.step(Action(kind="click", target=await driver.visit.locate(control), ours=purpose))
    assert [asked for asked in site.asked() if "/t/" in asked] == ["POST /t/1/x", "DELETE /t/1"]


async def test_a_new_user_is_not_given_every_right(browser, serve):
    rights = "".join(f'<input type="hidden" name="user_permissions" value="{n}">' for n in range(1, 9))
    markup = f"""<form method="post"><input name="username" value="{OURS}">{rights}
      <a href="#" id="id_user_permissions_add_all_link">Choose all</a><button>Save</button></form>"""
    site = serve({"*": markup})
    async with driving(browser, site.url, **BASIC) as driver:
        assert [(await driver.use(name)).failure for name in ("Choose all", "Save")] == [ACCOUNT] * 2
    assert not site.writes()


async def test_an_excluded_hash_route_is_left_at_once(browser, serve):
    site = serve({"*": """<button onclick="location.hash = '/billing'">Money</button>"""})
    async with driving(browser, site.url, exclude_paths="^/billing") as driver:
        assert (await driver.use("Money")).failure == EXCLUDED
        assert "billing" not in driver.visit.page.url
        assert driver.walker.verdict(driver.control("Money")).reason == EXCLUDED


@pytest.mark.parametrize(("settings", "reason"), [({}, ANOTHER_APP), ({"scope": "/wiki,/files"}, OUT_OF_SCOPE)])
async def test_another_app_on_the_host_gets_no_writes(browser, serve, settings, reason):
    home = '<a href="/">Tools</a><a href="/files/">Files</a>'
    site = serve({"/": '<a href="/wiki/">Wiki</a><a href="/wikipay/">Pay</a>', "/wiki/": home, "*": posts("", "Save")})
    async with driving(browser, f"{site.url}/wiki/", **settings) as driver:
        for name in ("Tools", "Pay"):
            await driver.use(name)
        assert (await driver.use("Save")).failure == reason
        await driver.walker.step(goto(f"{site.url}/files/"))
        await driver.use("Save")
    assert site.writes() == {"POST /files/"}


async def test_every_write_that_the_server_took_is_on_record_and_no_beacon(browser, serve):
    markup = """<input aria-label="Title"><button onclick="save()">Save</button><button id="twice">Add</button>
      <a href="/t/7/star">Star</a><button onclick="post('/no')">Try</button><script>
      const post = (to, body = "{}", method = "POST") => fetch(to, {method, body});
      const save = () => post("/me/track/page", '{"page": "/"}', "PATCH").then(() => post("/t/7", "{}", "PUT"));
      twice.onclick = () => post("/t")</script>"""
    refusal = Answer('{"ok": false}', headers={"Content-Type": "application/json"})
    site = serve({"/": markup, "/t/7/star": redirect("/"), "/no": refusal, "/last": hang, "*": Answer("{}")})
    async with driving(browser, site.url) as driver:
        await driver.use("Title", "fill", "Lamp")
        for name, kind in (("Save", "click"), ("Add", "double_click"), ("Star", "click"), ("Try", "click")):
            await driver.use(name, kind)
        await driver.visit.reader.measure("() => { post('/last') }")
        while "POST /last" not in site.asked():
            await asyncio.sleep(0.02)
    assert [(write.request, write.from_form) for write in events(driver, Wrote)] == [
        ("PUT /t/:id", True),
        *[("POST /t", False)] * 2,
        ("GET /t/:id/star", False),
        ("POST /last (answered nothing)", False),
    ]


async def test_a_pager_that_loses_a_page_has_lost_no_row(browser, serve):
    rows = table((OURS, sends("/t/9", "Delete", how="DELETE")), ("Lamp", ""), ("Desk", ""))
    pager = '<ul id="pages"><li>1<li>2</ul><script>addEventListener("click", () => pages.lastChild.remove())</script>'
    site = serve({"*": rows + pager})
    async with driving(browser, site.url) as driver:
        await driver.use("Delete")
    assert (site.writes(), events(driver, Noted)) == ({"DELETE /t/9"}, [])
