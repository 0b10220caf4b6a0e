"""A list whose rows come later than a step is waited for."""

import time

from tests.support.laws_lab import Lab
from tests.support.markup import sent
from tests.support.site import Answer

BIRDS = ["Fink", "Amsel", "Meise", "Dohle", "Zeisig", "Elster"]
PAGE = """<table><thead><tr><th><a href="?by=name" onclick="return sort()">Name</a><th>Ort<tbody id="rows">%s</table>
<script>let by;
function sort() {
  by = by === "name" ? "-name" : "name";
  history.pushState(null, "", "?by=" + by);
  const asked = fetch("/rows?by=" + by, {signal: AbortSignal.timeout(%d)});
  asked.then(async (answer) => rows.innerHTML = await answer.text(), () => {});
  return false;
}</script>"""


def as_rows(names):
    return "".join(f"<tr><td>{name}<td>Wald" for name in names)


async def sorted_by_a_slow_app(browser, serve, seconds, patience_ms):
    def rows(handler):
        time.sleep(seconds)
        names = sorted(BIRDS)[:: -1 if sent(handler)["by"] == "-name" else 1]
        return Answer(body=as_rows(names).encode(), headers={"Content-Type": "text/plain"})

    site = serve({"/": PAGE % (as_rows(BIRDS), patience_ms), "/rows": rows})
    return await Lab(browser, site.url, login={}).discover("a_header_sorts_its_column")


async def test_a_list_is_judged_by_the_rows_that_come_in_the_end(browser, serve):
    lab = await sorted_by_a_slow_app(browser, serve, 7, 60_000)
    assert {each.outcome for each in lab.of("law")} == {"held"}


async def test_a_list_that_has_given_up_on_its_answer_is_not_judged(browser, serve):
    lab = await sorted_by_a_slow_app(browser, serve, 0.5, 100)
    assert (lab.summaries, lab.reasons) == ([], {"the app did not answer the page in time"})
