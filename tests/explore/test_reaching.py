"""What a click alone does not reach, and forms that need more than made-up text."""

import json
import random
from urllib.parse import parse_qsl

import pytest

from swarm.appmodel.tracers import Tracers, can_name_a_record
from swarm.records.content import Input
from tests.support.audit import PLAIN, audit
from tests.support.driving import driving
from tests.support.exported import outcomes
from tests.support.site import Answer, redirect
from tests.support.widgets import gallery

HIDING = {
    "menu": """<style>.top ul{display:none}.top:hover ul{display:block}</style>
        <ul><li class="top"><span>Departments</span><ul><li><a href="/goal">Garden</a></li></ul></li></ul>""",
    "row": """<style>@media (hover:hover){li button{visibility:hidden}li:hover>button{visibility:visible}}</style>
        <ul><li>Monday <button onclick="location='/goal'">Pin</button></li></ul>""",
    "nested": """<style>.top{ul{display:none} &:hover ul{display:block}}</style>
        <ul><li class="top"><span>Departments</span><ul><li><a href="/goal">Garden</a></li></ul></li></ul>""",
    "script": """<div onmouseenter="sub.hidden=false">More <a id="sub" hidden href="/goal">Garden</a></div>""",
    "endless": """<ul id="rows"></ul><script>rows.innerHTML = '<li style="height:90px">Parcel</li>'.repeat(20);
        onscroll = () => scrollY > 900 && !rows.querySelector('a') && rows.insertAdjacentHTML('beforeend',
        '<li><a href="/goal">Track</a></li>')</script>""",
    "virtual": """<div id="box" style="height:350px;overflow:auto">
        <ul id="rows" style="position:relative;height:9999px">
        </ul></div><script>const link = n => n > 40 && n < 150 ? '<a href="/goal">Track</a>' : '';
        (box.onscroll = () => rows.innerHTML = [...Array(9).keys()].map(n => n + (box.scrollTop / 50 | 0))
        .map(n => `<li style="position:absolute;top:${50 * n}px">Parcel ${link(n)}`).join(''))()</script>""",
}


@pytest.mark.parametrize("kind", HIDING)
async def test_what_hovering_or_scrolling_shows_is_reached(serve, out, kind):
    site = serve({"/": HIDING[kind], "/goal": "<h1>Goal</h1>"})
    folder = await audit(site.url, out, persona=PLAIN, max_actions=8 if kind == "virtual" else 4)
    assert "/goal" in folder.routes


@pytest.mark.long
async def test_a_bug_behind_a_scroll_is_replayed_and_exported(serve, out):
    markup = HIDING["endless"].replace('<a href="/goal">Track</a>', '<button onclick="track()">Track</button>')
    site = serve({"/": markup})
    await audit(site.url, out, persona=PLAIN, max_actions=4)
    assert list(outcomes(out / "repro", site.url).values()) == ["FAILED"]


@pytest.mark.long
@pytest.mark.parametrize(
    "name", ["mui/select", "mui/autocomplete", "mui/date", "radix/select", "plain/choices", "editors/quill"]
)
async def test_the_explorer_sends_a_form_with_a_value_from_its_widget(serve, out, name):
    site = serve(gallery())
    await audit(f"{site.url}/{name}", out, persona=PLAIN, max_actions=7)
    assert any(json.loads(arrival.body) for arrival in site.arrivals if arrival.path == "/sent")


@pytest.mark.long
async def test_the_explorer_drags_a_row(serve, out):
    site = serve(gallery())
    await audit(f"{site.url}/plain/sortable", out, persona=PLAIN, max_actions=8)
    orders = [json.loads(arrival.body) for arrival in site.arrivals if arrival.path == "/sent"]
    assert ["Pear", "Apple"] in [order[:2] for order in orders]


@pytest.mark.long
async def test_all_the_fields_of_a_long_form_are_filled(serve, out):
    fields = "".join(
        f'<p><label>Line {n} <input name="line{n}" required></label>'
        f'<label><input type="radio" name="pick{n}" required>Yes</label>'
        for n in range(27)
    )
    site = serve({"/": f'<form method="post" action="/save">{fields}<button>Save</button></form>', "/save": "Saved"})
    await audit(site.url, out, persona=PLAIN, max_actions=31)
    assert len(parse_qsl(next(a.body for a in site.arrivals if a.method == "POST"))) == 54


async def test_hints_give_values_and_name_the_button(serve, out):
    form = """<button onclick="f.requestSubmit()">Zap</button><form id="f" method="post" action="/book">
        <label>Title <input name="title" required></label><label>Voucher * <input name="v"></label>
        <label>Plan <select name="plan"><option>A<option>B<option>Gold</select></label>
        <label><input type="checkbox" name="fast">Express</label></form>"""
    site = serve({"/": form, "/book": redirect("/")})
    hints = [
        {"fields": {"voucher": "XQ-77", "Plan": "gold", "Express": "true"}, "button": "zap"},
        {"page": "/elsewhere", "fields": {"Title": "Not here"}},
    ]
    await audit(site.url, out, persona=PLAIN, max_actions=6, hints=hints)
    sent = dict(parse_qsl(next(a.body.decode() for a in site.arrivals if a.method == "POST")))
    assert (sent["title"][:3], sent["v"], sent["plan"], sent["fast"]) == ("swm", "XQ-77", "Gold", "on")


async def test_a_field_that_cannot_be_set_is_named_in_the_summary_and_the_report(serve, out):
    form = """<form method="post"><input aria-label="Title">
        <div role="combobox" tabindex="0" aria-label="Owner" style="height:30px"></div><button>Save</button></form>"""
    folder = await audit(serve({"/": form}).url, out, persona=PLAIN, max_actions=5)
    said = 'The field "Owner" on / could not be set: it offered nothing to choose.'
    assert folder.summary["coverage"]["notWorked"] == [said]
    assert "it offered nothing to choose" in (out / "report.md").read_text()


async def test_a_consent_wall_from_another_origin_is_answered_and_nothing_else_in_it(browser, serve):
    asking = """<p>We store cookies.</p><a href="/more">More</a><button>Subscribe</button>
        <button onclick="fetch('/choice', {method: 'POST'}); parent.postMessage('no', '*')">Reject all</button>"""
    other = serve({"/": asking, "*": Answer()})
    wall = f"""<div id="wall" style="position:fixed;inset:0;background:#fff"><iframe height="300" src="{other.url}/">
        </iframe></div><script>onmessage = () => wall.remove()</script>"""
    async with driving(browser, serve({"/": f'<a href="/story">Story</a>{wall}'}).url) as driver:
        assert [control.name for control in driver.visit.page.controls] == ["Story", "Reject all"]
        await driver.walker.clear_the_way(driver.arrival)
        assert [(control.name, control.covered) for control in driver.visit.page.controls] == [("Story", False)]
    assert other.writes() == set()


async def test_fields_at_the_top_of_a_shadow_root_and_odd_hover_rules_are_read(browser, serve):
    inside = """<input aria-label="Title" value="Lamp"><input aria-label="Code" readonly value="7">
        <input type="radio" value="a" checked><input type="radio" value="b"><select hidden></select>"""
    markup = f"""<style>ul > :hover a{{display:block}}</style><ul><li>More <a hidden href="/">Garden</a></li></ul>
        <div><template shadowrootmode="open">{inside}</template></div>"""
    async with driving(browser, serve({"/": markup}).url) as driver:
        assert [field.value for field in driver.visit.page.inputs] == [("Lamp",), ("7",), ("a",)]


def test_experiments_give_a_hinted_field_its_value_and_no_tracer():
    field = Input(key="iban", widget="text", type="text", given=("XQ-77",))
    tracers = Tracers(random.Random(1))
    assert tracers.value(field, "untouched", "awkward") == ("XQ-77",)
    assert tracers.value(field.model_copy(update={"value": ("XQ-77",)}), "text", "empty") is None
    assert not can_name_a_record(field, "text")
