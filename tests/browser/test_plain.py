import contextlib
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from playwright.async_api import expect

from swarm.browser.plain import Claim, Instruction, Target, clauses, parse_claim, parse_step
from swarm.browser.plain_claims import check_claim
from swarm.browser.plain_steps import carry_out, is_at
from swarm.proof.code import assertion_code
from tests.support.driving import driving
from tests.support.site import redirect
from tests.support.widgets import DRAWN_LIST


def step(kind, name=None, value="", **target):
    return Instruction(kind=kind, target=name and Target(name=name, **target), value=value)


def claim(kind, name=None, noun="", **rest):
    return Claim(kind=kind, target=name and Target(name=name, noun=noun), **rest)


STEPS = {
    'click "Save"': step("click", "Save"),
    "When I CLICK on the “Save” Button.": step("click", "Save", noun="button"),
    "the user clicks the Log in button": step("click", "Log in", noun="button"),
    "I follow 'Ann's page'": step("click", "Ann's page"),
    'click the last "Edit" link in the "Ann" row': step("click", "Edit", noun="link", nth=-1, row="Ann"),
    'I press "Delete"': step("click", "Delete"),
    "press the Delete key": step("press", value="Delete"),
    'press "enter" in "Search"': step("press", "Search", "Enter"),
    "press ctrl+a": step("press", value="Control+a"),
    'fill "Email" with "a@b.test"': step("fill", "Email", "a@b.test"),
    r'I enter "say \"hi\" and go" in the "Note" field': step("fill", "Note", 'say "hi" and go', noun="field"),
    'I type 3 into "Quantity"': step("fill", "Quantity", "3"),
    'clear "Email"': step("fill", "Email"),
    'I select "Red" from "Colour"': step("select", "Colour", "Red"),
    'I untick the "Gift" checkbox': step("uncheck", "Gift", noun="checkbox"),
    'I go to "/admin/"': step("goto", value="/admin/"),
    'Given I am on the "/x" page': step("goto", value="/x"),
    "I am on the home page": step("goto", value="/"),
    "go back": step("back"),
    "wait 2 seconds": step("wait", value="2"),
    'I am on the "Settings" page': None,
    "click the thing that saves": None,
    'click "Save" and "Close"': None,
    'do not click "Save"': None,
    'click ""': None,
}
CLAIMS = {
    '"Saved" is visible': claim("visible", "Saved"),
    'Then I should see the message "Saved"': claim("visible", "Saved", "text"),
    'I should not see "Error"': claim("visible", "Error", negated=True),
    "I don’t see “Error”": claim("visible", "Error", negated=True),
    'the "Save" button is not disabled': claim("enabled", "Save", "button"),
    '"Gift" should be unchecked': claim("checked", "Gift", negated=True),
    'the "Email" field should contain "a"': claim("value", "Email", "field", expected="a"),
    '"Email" is empty': claim("value", "Email", exact=True),
    'the URL should not contain "/login"': claim("url", expected="/login", negated=True),
    'I should be on the "/done" page': claim("at", expected="/done"),
    'the page title is "Shop"': claim("title", expected="Shop", exact=True),
    'the title contains "Shop"': claim("title", expected="Shop"),
    'there are 3 rows within "#cart"': Claim(
        kind="count", target=Target(name="", noun="row", within="#cart"), expected="3"
    ),
    'I see no "Edit" links': claim("visible", "Edit", "link", negated=True),
    '"B" comes after "A" within 9 seconds': claim("before", "A", expected="B", seconds=9),
    'the test id "sum" is 4': claim("value", '[data-testid="sum"]', "element", expected="4", exact=True),
    'the URL contains "a" within "Cart"': None,
    "there are 3 buttons": None,
    "the page looks fine": None,
    'the URL contains ""': None,
}


@pytest.mark.parametrize(("parse", "table"), [(parse_step, STEPS), (parse_claim, CLAIMS)])
def test_wording_is_read_into_data(parse, table):
    assert {text: parse(text) for text in table} == table


@given(st.text(st.characters(exclude_characters='"“”\\')))
def test_a_quoted_value_is_kept_whatever_it_holds(value):
    sentence = f'fill "Note" with "{value}"'
    assert parse_step(sentence) == step("fill", "Note", value)
    assert clauses(f"{sentence}, and then go back.") == [sentence, "go back"]


def test_a_query_or_fragment_counts_only_when_asked_for():
    assert is_at("http://a/Shop", "http://a/shop/?lang=en#top")
    assert is_at("http://a/?q=1#/b", "http://a/?lang=en&q=1#/b?x=1")
    assert not any(is_at(wanted, "http://a/shop?q=1#/b") for wanted in ("/", "/shop?q=2", "/shop#/c", "http://b/shop"))


FORM = """<h1>Checkout</h1><p>Unsaved changes, 11 items</p><p hidden>Secret</p><output></output>
<label>Email: * <input></label><label>Code <input maxlength=2></label><input name=phone placeholder="Your number">
<label>Colour <select><option>Blue<option value=r>Red</select></label>
<label><input type=checkbox> Gift</label><label><input type=checkbox onclick="return false"> Stuck</label>
<button disabled>Pay</button><button>Save all</button><iframe src=/inner></iframe>
<table><tr><td>Joanna<td>Won’t pay<td><button>Edit</button><tr><td>Ann<td><button id=ann>Edit</button></table>
<script>
onclick = e => { if (e.target.matches('button,h1')) document.querySelector('output').append(e.target.id || 'x') }
</script>"""


async def test_steps_land_on_the_one_control_named_and_claims_are_told_apart(browser, serve):
    inner = "<button onclick=\"this.after('Framed reply')\">Inside</button>"
    site = serve({"/": FORM, "/inner": inner, "/old": redirect("/"), "/list": "<h1>List</h1>"})
    failures = {
        'fill "email" with "a@b.test"': "",
        'fill "phone" with "12"': "",
        'select "red" from "Colour"': "",
        'check "Gift"': "",
        'click "Inside"': "",
        'click "Edit" in the "Ann" row': "",
        'click "Save"': 'no control "Save" is on the page; the nearest names are "Save all"',
        'click "Checkout"': "no control",
        'click "Edit"': "is ambiguous: 2 match",
        'click "Pay"': "is disabled",
        'check "Stuck"': "is not checked",
        'fill "Code" with "1234"': 'it holds "12"',
        'select "Green" from "Colour"': 'it offers "Blue", "Red"',
        'go to "http://elsewhere.test/"': "outside the allowed hosts",
    }
    verdicts = {
        '"unsaved changes" is visible': True,
        '"Framed reply" is visible': True,
        '"Saved" is visible': False,
        'I should not see "1 item"': True,
        '"Secret" is visible': False,
        """"Joanna won't pay" is visible""": True,
        '"pay" in the "Ann" row is visible': False,
        'the "Checkout" heading is visible': True,
        'the "Checkout" button is visible': False,
        '"Pay" is disabled': True,
        '"Gift" is checked': True,
        '"Colour" is "Red"': True,
        '"Email" has the value "a@b"': False,
        'the "Missing" checkbox is not checked': False,
        '"Edit" is enabled': None,
        'I am on "/"': True,
        'the title contains "tes"': True,
    }
    async with driving(browser, site.url) as driver:
        for text, failure in failures.items():
            done = await carry_out(driver.visit, parse_step(text), patience=0)
            assert failure in done.failure and bool(failure) == bool(done.failure), text
        assert await driver.visit.reader.measure("() => document.querySelector('output').textContent") == "ann"
        seen = {text: (await check_claim(driver.visit, parse_claim(text), patience=0)).holds for text in verdicts}
        assert seen == verdicts
        assert not (await carry_out(driver.visit, parse_step(f'go to "{site.host}/list"'))).failure
        assert "led to" in (await carry_out(driver.visit, parse_step("go to /old"))).failure


SHOP = """<ul role=status><li>Stool was added</ul><p class=banner>Sale</p><dl><dt>Total<dd>12 €</dl>
<section><h2>Cart</h2><table><tr><th colspan=2>Item<th>Stock<tr><td>1<td>Lamp shade<td>7<tr><td>2<td>Lamp<td>40</table>
<a href=#a>More</a></section><section aria-label=Offers><a href=#b id=offer>More</a></section>
<label>Colour <select><option>Blue<option>Red</select></label><b data-testid=sum>47</b>"""


async def test_cells_counts_order_areas_and_css_and_their_assertions_agree(browser, serve):
    verdicts = {
        'the "Stock" of the "Lamp" row is 40': True,
        'the "Stock" of the "Lamp" row is 7': False,
        '"Total" is "12 €"': True,
        'the test id "sum" is 4': False,
        'there are 2 rows in the "Cart" section': True,
        'there are 2 rows within "Offers"': False,
        'I see 2 "more" links': True,
        '"Lamp shade" comes before "40"': True,
        '"Lamp shade" comes after "40"': False,
        '"Lamp" is visible within "Offers"': False,
        'I should not see a ".banner"': False,
        'I should not see a ".warning"': True,
        '"Stool" in the "Stool" row is visible': False,
        'the second "More" link is not visible': False,
        'the third "More" link is not visible': True,
        'the "Colour" select box should contain "Red"': True,
        '"Colour" should contain "Blue"': True,
    }
    async with driving(browser, serve({"/": SHOP}).url) as driver:
        for text, holds in verdicts.items():
            verdict = await check_claim(driver.visit, parse_claim(text), patience=0)
            assert verdict.holds == holds, (text, verdict.seen)
            code = assertion_code(verdict.assertion.model_copy(update={"seconds": 2 if holds else 0.05}), "")
            with contextlib.nullcontext() if holds else pytest.raises(AssertionError):
                await eval(code, {"page": driver.visit.tab, "expect": expect, "re": re})
        assert (await check_claim(driver.visit, parse_claim('I do not see "A" within "Nowhere"'), 0)).holds is False
        second = await check_claim(driver.visit, parse_claim('the second "More" link is not visible'), 0)
        assert second.seen == 'the page shows link "More"'
        either = await check_claim(driver.visit, parse_claim('"Colour" should contain "Red"'), 0)
        assert either.holds is None and "may mean either" in either.seen
        assert (await check_claim(driver.visit, parse_claim('the "p[" element is visible'), 0)).holds is None
        assert not (await carry_out(driver.visit, parse_step('click "More" within "Offers"'), 0)).failure
        assert driver.visit.page.url.endswith("#b")


WIDGETS = """<form><table><tr><th>Reference<td><input name=ref></table><a href=#r>Reference</a><a href=#h>Help</a>
<label>Editors <i aria-hidden=true>(?)</i><select multiple name=eds><option>Ann<option>Bo</select></label>
<fieldset><legend>Size</legend><label><input type=radio name=s>Small</label>
<label><input type=radio name=s>Large</label></fieldset>"""


async def test_a_field_is_named_as_a_person_or_a_model_sees_it_and_set_through_its_widget(browser, serve):
    failures = {
        'fill "Reference" with "7"': "",
        'fill the "Help" field with "7"': 'no field "Help" is on the page; there is only link "Help"',
        'select "Bo" from the "Editors" list box': "",
        'select "large" from "Size"': "",
        'select "Pear" from "Fruit"': "",
        'select "Fig" from "Fruit"': 'could not be set to "Fig"',
        'clear "Fruit"': "cannot be emptied",
    }
    verdicts = {'"Reference" is "7"': True, '"Editors" is "Bo"': True, '"Size" is "Large"': True}
    verdicts |= {'"Size" is "Small"': False, '"Fruit" is "Pear"': True, '"Fruit" is "Plum"': False}
    async with driving(browser, serve({"/": WIDGETS + DRAWN_LIST}).url) as driver:
        assert 'listbox "Editors"' in await driver.visit.tab.locator("form").aria_snapshot()
        for text, failure in failures.items():
            done = await carry_out(driver.visit, parse_step(text), patience=0)
            assert failure in done.failure and bool(failure) == bool(done.failure), (text, done.failure)
        assert {text: (await check_claim(driver.visit, parse_claim(text), 0)).holds for text in verdicts} == verdicts
