"""Whole audits of tiny apps, in one process."""

import itertools
from urllib.parse import parse_qsl, quote

import yaml

from tests.support.audit import PLAIN, audit
from tests.support.members import ENVIRON, LOGIN, PASSWORD, members_only
from tests.support.site import Answer, page, redirect

ONE = {"persona": PLAIN}


def links(*paths):
    return "<nav>" + "".join(f'<a href="{path}">{path}</a>' for path in paths) + "</nav>"


async def test_a_form_is_filled_validly_and_what_lies_behind_it_is_reached(serve, out):
    fields = """<label>Email <input type="email" name="email" required></label>
      <label>Code <input name="code" pattern="[A-Z]{2}-\\d{3}" required></label>
      <label>Seats <input type="number" name="seats" min="5" max="9" required></label>
      <label>Day <input type="date" name="day" required></label>
      <label>Plan <select name="plan" required><option value="">Choose<option>Pro</select></label>
      <label><input type="radio" name="pay" value="card" required>Card</label>
      <label><input type="checkbox" name="terms" required>Terms</label>"""
    site = serve({"/": f'<form method="post" action="/book">{fields}<button>Book</button></form>',
                  "/book": redirect("/booked"), "/booked": "<h1>Booked</h1>"})  # fmt: skip
    folder = await audit(site.url, out, **ONE, max_actions=9)
    (sent,) = [dict(parse_qsl(a.body.decode())) for a in site.arrivals if a.method == "POST"]
    assert sent.keys() == {"email", "code", "seats", "day", "plan", "pay", "terms"}
    assert "/booked" in folder.routes
    assert folder.summary["coverage"]["formsSaved"] == 1


async def test_endless_urls_do_not_crowd_out_the_rest(serve, out):
    months = itertools.count()
    site = serve(
        {
            "/": links("/calendar", "/a", *(f"/rows/{n}" for n in range(60))),
            "/calendar": lambda _: links(f"/calendar?month={next(months)}", "/"),
            "/a": links("/b"),
            "/b": links("#/one", "#/two", "#top"),
            "*": links("/"),
        }
    )
    folder = await audit(site.url, out, **ONE, max_actions=22)
    assert folder.routes == {"/", "/calendar", "/a", "/b", "/rows/:id", "/b#/one", "/b#/two"}


async def test_one_seed_gives_one_sequence_of_actions(serve, out):
    site = serve({"*": links(*(f"/{letter}" for letter in "abcdefgh"))})
    actions = []
    for seed in (5, 5, 6):
        folder = await audit(site.url, out, persona="panicked_grandma", seed=seed, max_actions=8)
        actions.append([step["action"] for step in folder.events("step")])
    assert actions[0] == actions[1] != actions[2]


async def test_one_cause_on_many_pages_is_one_finding_with_all_its_locations(serve, out):
    site = serve(
        {"*": links("/a", "/b", "/c") + '<img src="/missing/logo.svg" alt="">', "/missing/logo.svg": Answer(status=404)}
    )
    folder = await audit(site.url, out, persona="power_user,a11y_critic", max_actions=6)
    (finding,) = folder.findings
    assert finding["verified"]
    assert finding["personas"] == ["a11y_critic", "power_user"]
    assert sorted(finding["locations"]) == [site.url + path for path in ("/", "/a", "/b", "/c")]
    assert (out / finding["evidence"]["screenshot"]).stat().st_size > 1000
    (replay,) = folder.events("replay")
    assert replay["session"] not in {sighting["session"] for sighting in folder.events("sighting")}


async def test_a_password_reaches_no_file_even_when_the_app_shows_it(serve, out):
    leaky = f"<p>Hello, undefined {PASSWORD}</p><script>console.error('bad {PASSWORD}')</script>"
    site = serve(members_only({"/": leaky + links(f"/x?p={quote(PASSWORD, safe='')}&token=abc123")}))
    folder = await audit(site.url, out, ENVIRON, login=LOGIN, **ONE, max_actions=3)
    assert len(folder.verified()) == 3
    assert folder.holds("Marker") == folder.holds("abc123") == []


async def test_a_login_wall_with_no_login_set_is_reported_and_not_guessed_at(serve, out):
    site = serve(members_only({"/": "secret"}))
    folder = await audit(site.url, out, **ONE)
    assert "login_wall" in folder.summary["auditEvents"]
    assert not site.writes()


async def test_a_monitor_sends_another_persona_to_what_one_saw(serve, out, tmp_path):
    (tmp_path / "two.yaml").write_text("- {name: thumb, devices: mobile}\n- {name: desk, hunts: no_5xx}")

    def only_for_phones(handler):
        return page("<script>fetch('/crash')</script>" * ("iPhone" in handler.headers["User-Agent"]))

    site = serve({"/": only_for_phones, "/crash": Answer(status=500)})
    folder = await audit(site.url, out, persona="two.yaml", rounds=2, max_actions=2)
    first, last = (yaml.safe_load((out / f"wave-{n}.yaml").read_text()) for n in (1, 2))
    assert "thumb saw: GET /crash returned 500" in first["follow_ups_for_next_wave"]["desk"][0]
    assert last["follow_ups_for_next_wave"] == {}
    assert first["findings"][0]["id"] == last["findings"][0]["id"]
    assert [wave["cross_refs"][0]["verified"] for wave in (first, last)] == [True, True]
    assert folder.summary["nullsByRound"] == [0, 0]


async def test_controls_that_offer_nothing_to_do_end_the_session(serve, out):
    selects = "".join(f'<select aria-label="{name}"><option>Only</select>' for name in ("One", "Two", "Three"))
    folder = await audit(serve({"/": selects}).url, out, **ONE)
    assert (folder.summary["status"], folder.summary["nullsByRound"]) == ("done", [0])


async def test_a_tab_that_a_page_opens_unasked_does_not_take_the_session(serve, out):
    site = serve({"/": "<script>window.open('/advert')</script>" + links("/a"), "*": "<p>Nothing</p>"})
    assert (await audit(site.url, out, **ONE, max_actions=2)).routes == {"/", "/a"}
