"""Getting behind forms, and sharing an account."""

import itertools
import json
from urllib.parse import parse_qsl

from tests.support.audit import PLAIN, audit
from tests.support.site import Answer, page, redirect


def form(action, fields, button="Next"):
    return f'<form method="post" action="{action}">{fields}<button>{button}</button></form>'


async def test_a_wizard_is_finished_with_the_help_of_the_apps_own_messages(serve, out):
    second = form("/two", '<label>Member <input name="member"></label>')

    def check(handler):
        member = dict(parse_qsl(handler.arrival.body.decode())).get("member", "")
        if member.isdecimal() and len(member) == 7:
            return redirect("/third")
        return Answer(page(f'<p role="alert">Member must be a 7-digit number.</p>{second}'), 422)

    site = serve(
        {
            "/": form("/one", '<label>Name <input name="name" required></label>'),
            "/one": redirect("/second"),
            "/second": second,
            "/two": check,
            "/third": form("/three", "", "Finish"),
            "/three": Answer(page("Oops"), 500),
        }
    )
    folder = await audit(site.url, out, persona="mobile_thumb", max_actions=16)
    assert [finding["summary"] for finding in folder.verified("no_5xx")] == ["POST /three returned 500"]


async def test_personas_that_write_to_one_account_do_not_take_each_others_changes_for_defects(serve, out):
    stored = {"city": "Oslo", "notes": []}

    def save(handler):
        sent = json.loads(handler.arrival.body)
        stored.update(city=sent["city"], notes=[*stored["notes"], sent["note"]][-40:])
        return Answer("{}", headers={"Content-Type": "application/json"})

    app = """<h1>Settings</h1><ul id="list"></ul><p role="status" id="said"></p>
      <form id="form"><label>Home <input id="city"></label><label>New note <input id="note"></label>
      <button>Save</button></form>
      <script>
      const load = () => fetch("/data").then((r) => r.json()).then((data) => {
        city.value = data.city;
        const item = (textContent) => Object.assign(document.createElement("li"), {textContent});
        list.replaceChildren(...data.notes.map(item));
      });
      form.onsubmit = (event) => {
        event.preventDefault();
        fetch("/data", {method: "PUT", body: JSON.stringify({city: city.value, note: note.value})})
          .then(load).then(() => said.textContent = "Saved");
      };
      load();
      </script>"""
    site = serve({"/": app, "PUT /data": save, "GET /data": lambda _: Answer(json.dumps(stored))})
    (out.parent / "three.yaml").write_text("[{name: one}, {name: two}, {name: three}]")
    folder = await audit(site.url, out, persona="three.yaml", max_actions=50, max_seconds=45)
    assert len({write["session"] for write in folder.events("wrote")}) >= 3
    assert "Round trip" in {checked["law"] for checked in folder.events("law")}
    assert folder.verified() == []


async def test_a_control_that_works_in_another_state_is_not_dead(serve, out):
    markup = """<button onclick="if (window.armed) fetch('/fire')">Launch</button>
      <button onclick="window.armed = true; this.textContent = 'Armed'">Arm</button>"""
    folder = await audit(serve({"/": markup, "/fire": "ok"}).url, out, persona="power_user", seed=3, max_actions=12)
    assert folder.events("sighting")
    assert folder.findings == []


async def test_a_form_that_needs_a_cart_is_reached_again_and_each_option_is_sent(serve, out):
    ways = "".join(f"<option>{way}" for way in ("Post", "Van", "Drone"))
    checkout = form("/buy", f'<label>Way <select name="way" required><option value="">{ways}</select></label>', "Buy")

    def buy(handler):
        if b"Drone" in handler.arrival.body:
            return Answer(page("Oops"), 500)
        return redirect("/", **{"Set-Cookie": "cart=; Max-Age=0"})

    site = serve(
        {
            "/": form("/add", "", "Add"),
            "/add": redirect("/checkout", **{"Set-Cookie": "cart=1"}),
            "/checkout": lambda handler: checkout if handler.headers["Cookie"] else redirect("/"),
            "/buy": buy,
        }
    )
    folder = await audit(site.url, out, persona=PLAIN, max_actions=30)
    assert [finding["summary"] for finding in folder.verified()] == ["POST /buy returned 500"]


async def test_a_record_that_a_get_made_is_reached_by_what_made_it(serve, out):
    ids = itertools.count(7)
    script = "fetch('/api/plans/1/duplicate').then((r) => r.json()).then((plan) => location = `/plans/${plan.id}`)"
    site = serve(
        {
            "/": f'<button onclick="{script}">Duplicate</button>',
            "/api/plans/1/duplicate": lambda _: Answer(json.dumps({"id": next(ids)})),
            "*": "<p>Progress: NaN%</p>",
        }
    )
    (finding,) = (await audit(site.url, out, persona=PLAIN, max_actions=2)).verified("no_leaked_internals")
    assert finding["evidence"]["repro_steps"] == [f"Go to {site.url}/", 'Click button "Duplicate"']
