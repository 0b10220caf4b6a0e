"""Lists whose filter, order or page the app keeps for the session, with nothing of it in the address."""

import json

import pytest

from tests.support.laws_lab import Lab
from tests.support.markup import sent, table
from tests.support.site import Answer

BIRDS = [(f"{first}{second}vogel", place) for first in "MBSDKF" for second, place in (("al", "Wald"), ("er", "Moor"))]
PANEL = """<a href="#" onclick="tafel.hidden = false">Filter</a><form id="tafel" method="post" {hidden}>
<label>Ort <input name="ort" value="{ort}"></label>
<select name="order"><option><option>Name<option>Ort</select>
<label><input type="radio" name="direction" value="asc">Aufsteigend</label>
<label><input type="radio" name="direction" value="desc">Absteigend</label>
<button>Filtern</button><button name="clear" value="1">Leeren</button></form>"""


def posted_panel(ignored):
    kept = {}

    def birds(handler):
        if handler.command == "POST":
            kept.update({key: value for key, value in sent(handler).items() if key != ignored})
            if "clear" in kept:
                kept.clear()
        rows = [bird for bird in BIRDS if kept.get("ort", "") in bird[1]]
        if kept.get("order"):
            rows.sort(reverse=kept.get("direction") == "desc")
        panel = PANEL.format(hidden="" if kept else "hidden", ort=kept.get("ort", ""))
        return panel + table(("Name", "Ort"), rows)

    return {"/": birds}


@pytest.mark.parametrize(
    ("ignored", "said"), [("", []), ("ort", ["is ignored"]), ("direction", ["does not reverse it"])]
)
async def test_a_folded_panel_that_is_posted_filters_and_sorts(browser, serve, ignored, said):
    lab = Lab(browser, serve(posted_panel(ignored)).url, login={})
    await lab.discover("a_filter_shows_what_it_names", "a_chosen_direction_is_applied")
    assert [part for summary in lab.summaries for part in said if part in summary] == said, lab.reasons
    assert len(lab.summaries) == len(said)
    assert lab.laws("held") | lab.laws("broken") == {"Sort", "Search and filter"}


KEEPS_ITS_PAGE = """<nav id="wege"></nav><main id="wurzel"></main><script>
let seite = 0
const draw = async () => {
  const rows = await (await fetch("/daten?seite=" + seite)).json()
  wege.innerHTML = '<a href="#/voegel">Vögel</a> <a href="#/orte">Orte</a>'
  const cells = rows.map(([name, ort]) => `<tr><td>${name}<td>${ort}`).join("")
  const orte = ["Wald", "Moor", "Heide", "Feld"].map((ort) => `<tr><td>${ort}<td>Nord`).join("")
  wurzel.innerHTML = location.hash == "#/orte" ? `<h1>Orte</h1><table><tr><th>Gebiet<th>Lage${orte}</table>` : `
    <h1>Vögel</h1><table><thead><tr><th>Name<th>Ort<tbody>${cells}</table>
    <div class="pagination"><button class="next" onclick="seite++; draw()" ${seite ? "disabled" : ""}>›</button></div>`
}
addEventListener("popstate", draw); location.hash ||= "#/voegel"; draw()</script>"""


async def test_a_router_that_keeps_a_later_page_is_loaded_anew(browser, serve):
    def rows(handler):
        return Answer(json.dumps(BIRDS[6:] if sent(handler)["seite"] == "1" else BIRDS[:6]))

    url = serve({"/": KEEPS_ITS_PAGE, "/daten": rows}).url
    earlier = await Lab(browser, url, login={}).discover("pages_hold_each_row_once")
    lab = await Lab(browser, url, login={}).run_with(earlier, "pages_hold_each_row_once", times=2)
    assert [law.outcome for law in lab.of("law") if "voegel" in law.collection] == ["held"] * 2, lab.reasons
