"""Side panels, split buttons, lists that depend on each other, and searches and pagers that are drawn by a script."""

import json

import pytest

from tests.support.driving import driving
from tests.support.laws_lab import CREATE, Lab
from tests.support.markup import form, line, sent, table
from tests.support.site import redirect

NAMES = [f"Frage {one}{other}" for one in "bcdfg" for other in ("ach", "eim", "org", "ulk", "ist")]
PLACES = ("Garten", "Keller", "Dach")
PANEL = """<style>.modal {position: fixed; inset: 0 0 0 50%; background: white}
.modal::before {content: ""; position: fixed; inset: 0; z-index: -1}</style>
<button onclick="panel.hidden = false">New</button>
<div class="modal" id="panel" hidden><form><label>Name <input name="name"></label></form><footer>
<button onclick="fetch('/add', {method: 'POST', body: new URLSearchParams(new FormData(document.forms[0]))})
  .then(() => location.reload())">Create</button>
<button popovertarget="more" title="Save options">^</button><div id="more" popover>...</div></footer></div>"""


def keeping(records):
    def add(handler):
        records.append(sent(handler))
        return redirect("/")

    return add


async def test_a_panel_covers_the_page_and_its_footer_is_its_own(browser, serve):
    async with driving(browser, serve({"/": PANEL}).url) as driver:
        page = (await driver.use("New")).page
    assert page.modal
    assert {c.name: (c.covered, c.in_chrome) for c in page.controls if c.name in ("New", "Create")} == {
        "New": (True, False),
        "Create": (False, False),
    }


async def test_the_arrow_of_a_split_button_does_not_save(browser, serve):
    records = [{"name": "Emma"}, {"name": "Ulysses"}]

    def rows(_):
        return PANEL + table(["Name", "Ort"], [[each["name"], "Dach"] for each in records])

    lab = await Lab(browser, serve({"/": rows, "/add": keeping(records)}).url, login={}).discover(CREATE)
    assert (lab.laws("held"), len(records)) == ({"Create"}, 3)


async def test_a_list_that_gets_its_options_from_another_choice_is_chosen_from(browser, serve):
    lists = """<select name="land" required onchange="ort.add(new Option('Ulm'))"><option></option><option>Nord</select>
      <select name="ort" id="ort" required><option></option></select>"""
    records = []

    def rows(_):
        return '<a href="/new">New</a>' + table(["Name", "Land", "Ort"], map(dict.values, records))

    site = serve({"/": rows, "GET /new": form(line("name"), lists), "POST /new": keeping(records)})
    lab = await Lab(browser, site.url, login={}).discover(CREATE)
    assert (lab.laws("held"), [each["ort"] for each in records]) == ({"Create"}, ["Ulm"])


async def test_a_filter_is_applied_though_choosing_it_has_already_asked_for_something(browser, serve):
    def topics(handler):
        wanted = sent(handler).get("ort", "")
        options = "".join(f"<option {'selected' * (each == wanted)}>{each}" for each in ("", *PLACES))
        asking = f"""<form method="get"><label>Ort <select name="ort" onchange="fetch('/versions')">{options}
          </select></label><button>Los</button></form>"""
        rows = [[name, PLACES[n % 3]] for n, name in enumerate(NAMES[:9]) if wanted in ("", PLACES[n % 3])]
        return asking + table(["Thema", "Ort"], rows)

    site = serve({"/": topics, "/versions": "[]"})
    lab = await Lab(browser, site.url, login={}).discover("a_filter_shows_what_it_names")
    assert (lab.summaries, lab.laws("held")) == ([], {"Search and filter"})


async def test_a_search_may_be_an_editor_in_a_form_of_a_hash_route(browser, serve):
    page = f"""<form><div contenteditable="plaintext-only" role="textbox" data-placeholder="Search term"
      onkeydown="if (event.key == 'Enter') {{ event.preventDefault(); fetch('/rows'); }}"> </div></form>
      {table(["Thema", "Ort"], [[name, "Dach"] for name in NAMES[:9]])}<script>location.hash = '/topics'</script>"""
    lab = await Lab(browser, serve({"/": page, "/rows": "[]"}).url, login={}).discover("a_search_narrows_the_list")
    assert [reason.split(": ")[1:2] for reason in lab.reasons] == [["the search is ignored"]]


@pytest.mark.parametrize(("step", "said"), [(10, []), (20, ["the stated count is 25, and the list has 15 rows"])])
async def test_a_list_that_grows_is_loaded_to_its_end_and_counted(browser, serve, step, said):
    page = f"""<div>{table(["Thema", "Ort"], [[name, "Dach"] for name in NAMES[:10]])}
      <ul class="pagination"><li class="next" onclick="more(this)"><span>&gt;</span></li></ul><p>Total: 25</p></div>
      <script>const names = {json.dumps(NAMES)}; let at = 0
      function more(item) {{
        at += {step}
        const body = document.querySelector('tbody')
        for (const name of names.slice(at, at + 10)) body.insertRow().innerHTML = `<td>${{name}}<td>Dach`
        if (at + 10 >= names.length) item.classList.add('disabled')
      }}</script>"""
    lab = await Lab(browser, serve({"/": page}).url, login={}).discover("pages_hold_each_row_once")
    assert [summary.split(": ")[1] for summary in lab.summaries] == said
    assert lab.laws("held") | lab.laws("broken") == {"Paging"}


async def test_a_search_need_not_know_the_words_that_many_rows_share(browser, serve):
    def versions(handler):
        rows = [[PLACES[n % 3], f"1.{n}"] for n in range(9) if sent(handler).get("q", "") in f"1.{n}"]
        headers = ['<a href="/?o=1">Ort</a>', "Wert"]
        return '<form method="get"><input type="search" name="q"></form>' + table(headers, rows)

    lab = await Lab(browser, serve({"/": versions}).url, login={}).discover("a_search_narrows_the_list")
    assert (lab.summaries, lab.reasons) == ([], {"no word was found that its search knows"})
