"""Each assertion of a generated test is seen to fail, or is pointed out."""

import re

import pytest
from playwright.async_api import expect

from swarm.browser.plain import parse_claim
from swarm.browser.plain_claims import as_stated, check_claim
from swarm.modes.spec import counterexample
from swarm.proof.code import assertion_code
from swarm.records.actions import Locator
from swarm.records.assertions import Assertion
from tests.support.driving import driving

PAGE = """<ul class=said><li>Lamp was added</ul><table><tr><th>Item<th>Stock<tr><td>Lamp<td>4<tr><td>Desk<td>7</table>
<ul class=said><li>Plum was added</ul><ul><li>Plum<li>Pear</ul><img src=/pixel alt="">
<iframe srcdoc="<p>Framed"></iframe>
<label>Colour <select><option>Blue<option value=r>Red</select></label><label>Note <input autofocus></label>
<label><input type=checkbox checked> Gift</label><button>Save</button>
<div><template shadowrootmode=open><p>Inner</p></template></div>"""
PROVEN = (
    '"Lamp" in the "Lamp" row is visible', '"Framed" is visible', '"Inner" is visible', 'I should not see "Error"',
    'I should not see a "div.banner"', 'the "delete" button in the "Lamp" row is not visible', '"Save" is enabled',
    'the second "Save" button is not visible', '"Gift" is checked', '"Note" is focused', '"Note" is empty',
    '"Colour" is not "Red"', 'the "Colour" dropdown contains "Red"', 'the "Stock" of the "Lamp" row is 4',
    "there are 2 rows", 'there are no "Sofa" rows', '"Lamp" comes before "Desk"', 'the title is "Test"',
    'the URL does not contain "/login"', 'I am on "/"',
)  # fmt: skip
UNPROVEN = {'"Plum" in the "Plum" row is visible': "with its list removed", 'the URL contains "/"': "passes for"}


async def kept(visit, text):
    verdict = await check_claim(visit, claim := parse_claim(text), patience=0)
    assert verdict.holds, (text, verdict.seen)
    return claim, await as_stated(visit, claim, verdict.assertion)


async def test_an_assertion_fails_on_a_copy_that_contradicts_it(browser, serve, monkeypatch):
    site = serve({"/": PAGE, "/pixel": ""})
    async with driving(browser, site.url) as driver:
        visit, asked = driver.visit, len(site.arrivals)
        markup = await visit.tab.content()
        whys = {text: await counterexample.why_unproven(visit, *await kept(visit, text)) for text in PROVEN}
        assert whys == dict.fromkeys(PROVEN, "")
        assert (await visit.tab.content(), len(site.arrivals)) == (markup, asked)

        monkeypatch.setattr(counterexample, "_PASS_MS", 700)
        for text, why in UNPROVEN.items():
            assert why in await counterexample.why_unproven(visit, *await kept(visit, text))
        as_text = Assertion(matcher="to_be_visible", negated=True, locator=Locator(by="text", value=".banner"))
        assert await counterexample.why_unproven(visit, parse_claim('the ".banner" element is hidden'), as_text)

        for text, change in {
            PROVEN[0]: "document.querySelector('table').remove()",
            'the "delete" button is not visible': "document.querySelector('button').innerText = 'Delete…'",
            'I should not see "#general"': "document.querySelector('li').innerText = 'In #general'",
        }.items():
            code = assertion_code((await kept(visit, text))[1].but(seconds=0.1), "")
            await visit.tab.evaluate(change)
            with pytest.raises(AssertionError):
                await eval(code, {"page": visit.tab, "expect": expect, "re": re})


def test_an_assertion_of_a_workspace_from_the_first_release_is_read():
    stored = {"matcher": "to_be_visible", "text": "Sav(ed)", "row": "Ann", "is_pattern": True}
    code = assertion_code(Assertion.model_validate(stored), "")
    assert "has_text='Ann').get_by_text(re.compile('Sav(ed)', re.I)).filter(visible=True).first)" in code
