from tests.support.driving import driving


async def test_axe_looks_at_a_few_rows_of_each_build(browser, serve):
    row = '<tr><td><input type="checkbox"></td><td><span class="%s">Parcel</span></td></tr>'
    rows = row % "fine" * 60 + row % "faint" + row % "fine" * 5
    markup = f'<style>.faint {{ color: #ccc }}</style><table>{rows}</table><img src="/dot.svg" width="9" height="9">'
    async with driving(browser, serve({"/": markup, "/dot.svg": "<svg/>"}).url) as driver:
        rules = [violation.cause[0] for violation in await driver.violations(driver.arrival, "accessible_content")]
    assert sorted(rules) == ["color-contrast", "image-alt", "label", "label", "label"]
