"""Pages that break browser agents, in a real browser."""

import time

import pytest

from swarm.browser import visit
from swarm.browser.visit import VisitOver
from swarm.records.actions import Action, goto
from tests.support.driving import PHONE, driving
from tests.support.site import Answer, drop, hang, page, redirect, websocket


async def test_controls_in_nested_shadow_roots_and_frames_are_found_and_replayed(browser, serve):
    third = serve({"/": "<button>Theirs</button>"})
    shadows = """<div id="a"></div><script>
      const inner = a.attachShadow({mode: "open"}).appendChild(document.createElement("div"));
      inner.attachShadow({mode: "open"}).innerHTML = `<button onclick="fetch('/deep')">Deep</button>`</script>"""
    frames = f'<iframe title="Ours" src="/frame"></iframe><iframe title="Ad" src="{third.url}/"></iframe>'
    site = serve({"/": shadows + frames, "/frame": """<button onclick="fetch('/framed')">Framed</button>"""})
    async with driving(browser, site.url) as driver:
        assert [control.name for control in driver.visit.page.controls] == ["Deep", "Framed"]
        assert driver.visit.page.frames_left_out == (f"{third.url}/",)
        actions = [(await driver.use(name)).action for name in ("Deep", "Framed")]
    async with driving(browser, site.url) as driver:
        assert [(await driver.walker.step(action)).failure for action in actions] == ["", ""]
    assert site.asked().count("GET /deep") == site.asked().count("GET /framed") == 2


async def test_dialogs_are_answered_by_policy(browser, serve):
    site = serve(
        {
            "/": """<script>alert("Welcome"); onbeforeunload = (e) => e.preventDefault()</script>
            <button onclick="confirm('Send it?') && fetch('/sent?' + prompt('Note'))">Send</button>
            <script>const tidy = () => confirm("Delete all orders?") && fetch("/gone")</script>
            <button onclick="tidy()">Tidy</button><a href="/next">Next</a>""",
            "/next": "next",
        }
    )
    async with driving(browser, site.url) as driver:
        assert driver.arrival.dialogs == ('accept alert "Welcome"',)
        await driver.use("Send")
        assert (await driver.use("Tidy")).dialogs == ('dismiss confirm "Delete all orders?"',)
        assert (await driver.use("Next")).page.url.endswith("/next")
    assert site.asked() == ["GET /", "GET /sent?sample", "GET /next"]


async def test_a_new_tab_is_adopted_and_no_more_than_one_is_kept(browser, serve):
    many = """<button onclick="for (let n = 0; n < 5; n++) window.open('/third')">Many</button>"""
    site = serve({"/": '<a href="/second" target="_blank">Open</a>', "/second": many, "/third": "third"})
    async with driving(browser, site.url) as driver:
        assert (await driver.use("Open")).page.url.endswith("/second")
        await driver.use("Many")
        await driver.walker.step(Action(kind="wait", value="1"))
        assert [tab.url for tab in driver.visit.context.pages] == [f"{site.url}/third"]


async def test_a_broken_link_is_seen_in_a_new_tab_too(browser, serve):
    async with driving(browser, serve({"/": '<a href="/gone" target="_blank">Open</a>'}).url) as driver:
        assert len(await driver.violations(await driver.use("Open"), "no_broken_links")) == 1


async def test_downloads_are_noted_and_the_session_goes_on(browser, serve):
    attachment = Answer("a,b", headers={"Content-Disposition": "attachment"})
    links = '<a href="/a.pdf">PDF</a> <a href="/export">Export</a> <a href="mailto:a@b.test">Mail</a>'
    pdf = Answer("%PDF-1.4", headers={"Content-Type": "application/pdf"})
    site = serve({"/": links, "/a.pdf": pdf, "/export": redirect("/file"), "/file": attachment})
    async with driving(browser, site.url) as driver:
        for name in ("PDF", "Export"):
            step = await driver.use(name)
            assert (step.failure, step.page.url, step.page.status) == ("", f"{site.url}/", 200)
            assert await driver.violations(step) == []
        assert step.downloaded
        assert (await driver.use("Mail")).failure == "opens another program"


@pytest.mark.parametrize(
    "way_out",
    [
        """<button onclick="location = 'THIRD/'">Go</button>""",
        """<button onclick="window.open('THIRD/')">Go</button>""",
        '<a href="/away">Go</a>',
        '<a href="/refresh">Go</a>',
        """<form><button formaction="THIRD/" formmethod="post">Go</button></form>""",
    ],
)
async def test_no_link_redirect_or_script_leads_off_the_allowed_hosts(browser, serve, way_out):
    third = serve({"*": "theirs"})
    refresh = f'<meta http-equiv="refresh" content="0; url={third.url}/">'
    site = serve({"/": way_out.replace("THIRD", third.url), "/away": redirect(third.url), "/refresh": refresh})
    async with driving(browser, site.url) as driver:
        await driver.use("Go")
        step = await driver.walker.step(Action(kind="wait", value="0.3"))
        assert step.page.url.startswith(site.url)
        assert [event.host for event in driver.events if getattr(event, "outcome", "") == "refused"] == [third.host]
    assert not third.arrivals


async def test_a_huge_page_is_sampled_and_says_so(browser, serve):
    rows = "".join(f'<tr><td><a href="/rows/{n}">Row {n}</a>' for n in range(5000))
    async with driving(browser, serve({"/": f"<table>{rows}</table><button>Last</button>"}).url) as driver:
        names = [control.name for control in driver.visit.page.controls]
        assert driver.visit.page.cut
    assert len(names) < 100
    assert {"Row 0", "Row 4999", "Last"} <= set(names)


async def test_streams_polls_workers_and_tickers_do_not_keep_a_page_from_settling(browser, serve):
    def events(handler):
        handler.wfile.write(b"HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\n\r\ndata: 1\n\n")
        hang(handler)

    busy = """<p id="clock"></p><p id="said"></p><script>
      new EventSource("/events"); fetch("/poll"); new SharedWorker("/shared.js");
      new WebSocket(`ws://${location.host}/socket`).onmessage = ({data}) => said.textContent = data;
      setInterval(() => { clock.textContent = Date.now(); fetch("/tick") }, 100)</script>"""
    site = serve({"/": busy, "/events": events, "/poll": hang, "/socket": websocket, "/tick": "", "/shared.js": ""})
    async with driving(browser, site.url) as driver:
        assert driver.arrival.settled
        assert "hello" in await driver.text()
        assert await driver.violations(driver.arrival) == []


async def test_a_strict_content_security_policy_stays_in_force_and_checks_still_run(browser, serve):
    body = '<!doctype html><html lang="en"><title>T</title><button></button><script>fetch("/ran")</script>'
    site = serve({"/": Answer(body, headers={"Content-Security-Policy": "default-src 'none'"})})
    async with driving(browser, site.url) as driver:
        (violation,) = await driver.violations(driver.arrival, "accessible_content")
        assert (await driver.visit.screenshot(violation.element)).startswith(b"\xff\xd8")
        assert (await driver.walker.step(Action(kind="wait", value="0"))).console == ()
    assert site.asked() == ["GET /"]


async def test_any_script_half_an_emoji_and_nul_survive(browser, serve):
    script = """<script>odd.textContent = "a\\ud83d\\u0000b"; console.error("bad \\ud83d\\u0000")</script>"""
    site = serve({"/": f'<button>保存</button><button>حفظ</button><button id="odd"></button>{script}'})
    async with driving(browser, site.url) as driver:
        steps = [await driver.use(control) for control in driver.visit.page.controls]
        (violation,) = await driver.violations(driver.arrival, "no_console_errors")
    assert [step.failure for step in steps] == ["", "", ""]
    assert steps[0].action.describe() == 'Click button "保存"'
    assert violation.model_dump_json().encode()


async def test_rich_inputs_get_real_events(browser, serve):
    site = serve(
        {
            "/": """<div contenteditable aria-label="Body"></div><input type="date" aria-label="Day">
            <input type="file" aria-label="Photo"><label><input type="checkbox" hidden>Styled</label>
            <input role="combobox" aria-label="City"
              onkeyup="setTimeout(() => cities.innerHTML = '<li role=option>Oslo</li>', 20)"><ul id="cities"></ul>"""
        }
    )
    async with driving(browser, site.url) as driver:
        await driver.use("Body", "fill", "Hello")
        await driver.use("Day", "fill", "2030-01-02")
        await driver.use("Photo", "upload", "png")
        await driver.use("Styled", "check")
        await driver.use("City", "fill", "Os")
        await driver.visit.wait(0.1)
        assert [driver.control(name).value for name in ("Body", "Day", "City")] == ["Hello", "2030-01-02", "Os"]
        assert driver.control("Photo").value.endswith("sample.png")
        assert driver.control("Styled").checked
        assert driver.control("Oslo").role == "option"


async def test_a_consent_wall_is_answered_as_a_step(browser, serve):
    wall = """<a href="/next">Next</a><div style="position: fixed; inset: 0; background: #fff">We use cookies.
      <button onclick="this.parentNode.remove()">Accept all</button></div>"""
    async with driving(browser, serve({"/": wall}).url) as driver:
        assert driver.control("Next").covered
        assert await driver.violations(driver.arrival, "no_occluded_controls") == []
        step = await driver.walker.clear_the_way(driver.arrival)
        assert step.action.describe() == 'Click button "Accept all"'
        assert not driver.control("Next").covered


async def test_a_busy_loop_costs_its_own_context_alone(browser, serve, monkeypatch):
    site = serve({"/": '<button onclick="setTimeout(() => { for (;;); })">Spin</button><button>Fine</button>'})
    with pytest.raises(VisitOver, match="stopped responding"):
        async with driving(browser, site.url) as driver:
            monkeypatch.setattr(visit, "HANG_SECONDS", 2)
            await driver.use("Spin")
    monkeypatch.undo()
    async with driving(browser, site.url) as driver:
        assert not (await driver.use("Fine")).failure


@pytest.mark.parametrize("answer", [hang, drop])
async def test_a_page_that_never_comes_is_no_finding_and_the_session_goes_on(browser, serve, monkeypatch, answer):
    site = serve({"/": '<a href="/never">Next</a>', "/never": answer})
    async with driving(browser, site.url) as driver:
        monkeypatch.setattr("swarm.browser.traffic.PAGE_PATIENCE_SECONDS", 1)
        assert await driver.violations(await driver.use("Next")) == []
        monkeypatch.undo()
        assert (await driver.walker.step(goto(site.url))).page.status == 200


async def test_time_in_the_gates_queue_is_not_held_against_the_app(browser, serve, monkeypatch):
    monkeypatch.setattr("swarm.browser.traffic.PAGE_PATIENCE_SECONDS", 2)
    scripts = "".join(f'<script src="/{n}.js"></script>' for n in range(4))
    site = serve({"/": f"{scripts}<button>Ready</button>", "*": ""})
    async with driving(browser, site.url, rps_cap=1) as driver:
        assert [reply.status for reply in driver.arrival.replies] == [200] * 5
        assert driver.arrival.page.controls


async def test_a_control_that_is_gone_fails_the_action_and_nothing_else_is_clicked(browser, serve):
    site = serve(
        {"/": """<button onclick="this.remove()">Once</button><button onclick="fetch('/no')">Once more</button>"""}
    )
    async with driving(browser, site.url) as driver:
        action = (await driver.use("Once")).action
        assert (await driver.walker.step(action)).failure == 'button "Once" is not on the page'
    assert site.asked() == ["GET /"]


async def test_locators_outlive_generated_ids_and_reordered_rows(browser, serve):
    def shuffled(_):
        nonce, names = time.time_ns(), ["Ann", "Bob"][:: 1 if len(site.arrivals) == 1 else -1]
        cell = f"""<td><button id="b{nonce}" class="c{nonce}" onclick="fetch('/edit/NAME')">Edit</button>"""
        return page(f"<table>{''.join(f'<tr><td>{name}' + cell.replace('NAME', name) for name in names)}</table>")

    site = serve({"/": shuffled})
    async with driving(browser, site.url, PHONE) as driver:
        action = (await driver.use(driver.visit.page.controls[1])).action
    async with driving(browser, site.url, PHONE) as driver:
        await driver.walker.step(action)
    assert [request for request in site.asked() if "edit" in request] == ["GET /edit/Bob"] * 2


SLICES = """<button onclick="const {port1, port2} = new MessageChannel(); let left = 80;
  port1.onmessage = () => { const end = performance.now() + 5; while (performance.now() < end);
    left-- ? port2.postMessage(0) : this.after('Fertig') };
  port2.postMessage(0)">Rechnen</button>"""


async def test_a_page_that_is_worked_out_in_slices_is_waited_for(browser, serve):
    async with driving(browser, serve({"/": SLICES}).url) as driver:
        assert "Fertig" in " ".join((await driver.use("Rechnen")).page.lines)


async def test_a_document_in_a_sandbox_has_no_timers_and_is_read_all_the_same(browser, serve):
    boxed = Answer(
        page('<main><h1>Raw file</h1><a href="/">Back</a></main>'), headers={"Content-Security-Policy": "sandbox"}
    )
    site = serve({"/": '<a href="/raw">Raw</a>', "/raw": boxed})
    async with driving(browser, site.url) as driver:
        step = await driver.use("Raw")
        assert (step.page.lines[0], step.settled) == ("Raw file", True)
        assert await driver.violations(step) == []
        # An error of our own script may come late.
        assert await driver.violations(await driver.walker.step(Action(kind="wait", value="0.3"))) == []
