"""Steps that are saved, and what is seen on the way."""

import html

from tests.support.driving import driving
from tests.support.laws import Library
from tests.support.laws_lab import CREATE, Lab
from tests.support.markup import form, line, sent
from tests.support.site import Answer, page, redirect


class Notes:
    """A note has a page of its own. Its form wants a shelf, and says neither that nor why."""

    def __init__(self, wants_a_shelf=False, cuts=""):
        self.all, self._wants_a_shelf, self._cuts = [{"name": "Einkauf"}, {"name": "Reise"}], wants_a_shelf, cuts
        self.routes = {"/": self._list, "*": self._one}

    def _list(self, _):
        rows = "".join(
            f'<tr><td><a href="/n/{n}/view">{html.escape(each["name"])}</a><td><a href="/n/{n}/edit">Edit</a>'
            for n, each in enumerate(self.all)
        )
        return f'<a href="/n/neu/edit">Neu</a><table><thead><tr><th>Name<th>Mehr<tbody>{rows}</table>'

    def _one(self, handler):
        _, _, number, verb = handler.path.split("/")
        note = {} if number == "neu" else self.all[int(number)]
        if handler.command == "POST":
            given = {key: value[:20] if note and key == self._cuts else value for key, value in sent(handler).items()}
            if self._wants_a_shelf and not given.get("regal"):
                return Answer(page('<p role="alert" class="error">Das geht so nicht.</p>'), 422)
            note.update(given) if note else self.all.append(given)
            return redirect("/")
        others = ("kurz",) if verb == "view" else ("regal", "text")
        lines = (line(key, note.get(key, "")) for key in others)
        return form(line("name", note.get("name", ""), "required"), *lines)


async def test_a_session_loads_the_form_once_for_each_save(browser, serve):
    site = serve(Notes().routes)
    edits = "every_field_reads_back", "an_edit_changes_that_field_alone", "an_emptied_field_stays_empty"
    await Lab(browser, site.url, login={}).discover(CREATE, *edits)
    asked = [each for each in site.asked() if each.endswith("/n/2/edit")]
    assert asked == ["GET /n/2/edit", "POST /n/2/edit"] * 3 + ["GET /n/2/edit"]


async def test_a_proof_fills_the_whole_form_where_a_sparse_one_is_refused(browser, serve):
    notes = Notes(wants_a_shelf=True, cuts="text")
    lab = await Lab(browser, serve(notes.routes).url, login={}).discover(CREATE, "every_field_reads_back")
    (seen,) = lab.sightings
    assert (await lab.prove(seen)).proof == "verified"


async def test_a_form_on_the_records_own_page_is_edited_too(browser, serve):
    lab = Lab(browser, serve(Notes(cuts="kurz").routes).url, login={})
    await lab.discover(CREATE, "every_field_reads_back", "list_page_and_form_agree")
    assert ["Kurz: saved" in summary for summary in lab.summaries] == [True]


async def test_tidying_stops_at_a_delete_that_reaches_another_record(browser, serve):
    library = Library("delete takes the last")
    lab = await Lab(browser, serve(library.routes).url).discover(CREATE, "awkward_values_survive_creating")
    before = len(library.books)
    await lab.tidy()
    (tidied,), (seen,) = lab.of("tidied"), lab.sightings
    assert (len(library.books), tidied.removed) == (before - 1, ())
    assert "may have removed another record" in tidied.reason
    assert (await lab.prove(seen)).proof == "verified"


async def test_tidying_leaves_a_delete_alone_that_has_been_seen_to_miss(browser, serve):
    library = Library("delete takes the last")
    lab = await Lab(browser, serve(library.routes).url).discover(CREATE, "a_delete_removes_that_record_alone")
    before = len(library.books)
    await lab.tidy()
    (tidied,) = lab.of("tidied")
    assert (len(library.books), len(tidied.left)) == (before, 2)
    assert "may remove another" in tidied.reason


async def test_a_link_to_the_next_record_is_no_pager(browser, serve):
    def ticket(handler):
        number = int(handler.path.rpartition("/")[2])
        rows = "".join(f"<tr><td>Teil {name}<td>Lager<td>offen" for name in "abcde")
        table = f"<table><thead><tr><th>Was<th>Wo<th>Stand<tbody>{rows}<tr><td>Nr<td>{number}<td>x</table>"
        return (
            f'<h1>{("Lampe", "Fenster", "Dach")[number % 3]}</h1>{table}<a rel=next href="/t/{number + 1}">Weiter</a>'
        )

    lab = Lab(browser, serve({"/": redirect("/t/1"), "*": ticket}).url, login={})
    await lab.discover("pages_hold_each_row_once")
    assert (lab.summaries, lab.laws("held")) == ([], set())
    assert lab.laws("not checked") == {"Paging"}


ROUTED = """<div id="wurzel"></div><script type="module">
const card = (n, at = location.pathname) => `<div><div class="karte"><b>${at} ${n}</b><i>${at}</i></div></div>`;
const draw = async () => {
  await fetch("/daten" + location.pathname);
  const cards = [..."abcdef"].map((n) => card(n)).join("");
  wurzel.innerHTML = `<nav><a href="/eins">Eins</a><a href="/zwei">Zwei</a></nav><main class="liste">${cards}</main>`;
};
addEventListener("popstate", draw);
draw()</script>"""


async def test_an_app_that_a_script_draws_is_loaded_once_and_its_wrapped_cards_are_lists(browser, serve):
    site = serve({"*": lambda handler: Answer("{}") if "daten" in handler.path else ROUTED})
    lab = await Lab(browser, site.url, login={}).discover(CREATE)
    assert {"/eins", "/zwei"} <= {things.route for things in lab.model.collections if things.listing.rows == 6}
    assert not {"GET /eins", "GET /zwei"} & set(site.asked())


async def test_a_class_that_a_transition_leaves_for_a_moment_names_no_list(browser, serve):
    table = "<table><thead><tr><th>Name<th>Ort<tbody><tr><td>Lampe<td>Flur<tr><td>Uhr<td>Bad</table>"
    site = serve({"/": f'<div class="fade-enter-active rahmen">{table}</div><table><tr><td>x</table>'})
    async with driving(browser, site.url) as driver:
        assert driver.visit.page.listings[0].selector.startswith("div.rahmen table")


async def test_a_field_that_is_lost_only_beside_another_is_proved(browser, serve):
    notes = Notes()
    store = notes.routes["*"]

    def losing(handler):
        answer = store(handler)
        if handler.command == "POST" and notes.all[-1].get("regal"):
            notes.all[-1]["text"] = ""
        return answer

    lab = await Lab(browser, serve(notes.routes | {"*": losing}).url, login={}).discover(CREATE)
    (seen,) = lab.sightings
    assert (await lab.prove(seen)).proof == "verified"
