"""Records that stand in no marked-up list, and deletes that want an assurance."""

import html

import pytest

from swarm.safety.experience import vanished_rows
from tests.support.driving import driving
from tests.support.laws_lab import CREATE, Lab
from tests.support.markup import form, line, sent, table
from tests.support.site import Answer, redirect

DELETE = "a_delete_removes_that_record_alone"
ASSURANCES = {
    "a box": '<label><input type="checkbox" name="confirm"> Ja, ich bin sicher</label>',
    "its name": line("wiederholung"),
    "a word": '<label>Zum Bestätigen LÖSCHEN eingeben <input name="wort"></label>',
}


class Remarks:
    """Each remark is a bare paragraph between the page's other parts."""

    def __init__(self, wants, takes_the_next=False):
        self.all, self._made = {0: "Bitte lüften"}, 0
        self._wants, self._takes_the_next = wants, takes_the_next
        self.routes = {"/": self._page, "*": self._delete}

    def _page(self, handler):
        if handler.command == "POST":
            self._made += 1
            self.all[self._made] = sent(handler)["text"].strip()
            return redirect("/")
        remarks = (f'<p>{html.escape(text)} <a href="/{n}/delete">Löschen</a></p>' for n, text in self.all.items())
        return f"<h1>Flur</h1><div>{''.join(remarks)}{form(line('text', '', 'required'), button='Hinzufügen')}</div>"

    def _delete(self, handler):
        number, given = int(handler.path.split("/")[1]), sent(handler)
        if "confirm" in given or given.get("wort") == "LÖSCHEN" or given.get("wiederholung") == self.all[number]:
            del self.all[number + self._takes_the_next]
            return redirect("/")
        objection = '<p class="error">Nicht bestätigt.</p>' * (handler.command == "POST")
        return f"<h1>{html.escape(self.all[number])}</h1>{objection}{form(ASSURANCES[self._wants], button='Löschen')}"


@pytest.mark.parametrize("wants", ASSURANCES)
async def test_they_are_deleted_with_the_assurance_that_is_asked_for(browser, serve, wants):
    remarks = Remarks(wants)
    lab = await Lab(browser, serve(remarks.routes).url, login={}).discover(CREATE, DELETE)
    assert (lab.summaries, lab.laws("held")) == ([], {"Create", "Right record"}), lab.reasons
    await lab.tidy()
    assert remarks.all == {0: "Bitte lüften"}


async def test_a_delete_that_takes_the_next_one_is_proved(browser, serve):
    lab = await Lab(browser, serve(Remarks("a box", takes_the_next=True).routes).url, login={}).discover(CREATE, DELETE)
    (seen,) = lab.sightings
    assert "removed another" in seen.violation.summary
    assert (await lab.prove(seen)).proof == "verified"


ASKS_LATE = """<button onclick="document.body.insertAdjacentHTML('beforeend', '<p style=position:fixed;inset:-20px>');
  fetch('/worte', {method: 'POST'}).then(() => setTimeout(() => frage.showModal(), 200))">Löschen</button>
<dialog id="frage"><form method="post" action="%s/delete">Wirklich? <button>Löschen</button></form></dialog>"""


class Shelves:
    """The menu is their only list. The words of the question come by POST, and it shows after its backdrop."""

    def __init__(self, takes_the_next):
        self.all, self._takes_the_next = {}, takes_the_next
        self.routes = {"/": self._framed, "/worte": "{}", "/neu": self._new, "*": self._one}

    def _framed(self, _, main="<h1>Willkommen</h1>"):
        items = "".join(f'<li><a href="/regal/{n}">{html.escape(name)}</a>' for n, name in self.all.items())
        return f'<nav><ul><li class="neu"><a href="/neu">Neu</a>{items}</ul></nav>{main}'

    def _new(self, handler):
        if handler.command == "GET":
            return self._framed(handler, form(line("name", "", "required")))
        self.all[number := max(self.all, default=0) + 1] = sent(handler)["name"]
        return redirect(f"/regal/{number}")

    def _one(self, handler):
        number = int(handler.path.split("/")[2])
        if handler.command == "POST":
            del self.all[number + self._takes_the_next]
            return redirect("/")
        return self._framed(handler, f"<h1>{html.escape(self.all[number])}</h1>{ASKS_LATE % handler.path}")


@pytest.mark.parametrize("is_faulty", [False, True])
async def test_a_record_in_a_menu_is_deleted_through_a_question_that_comes_late(browser, serve, is_faulty):
    shelves = Shelves(takes_the_next=is_faulty)
    lab = await Lab(browser, serve(shelves.routes).url, login={}).discover(CREATE, DELETE)
    assert sorted(shelves.all) == ([1, 2] if is_faulty else [1, 3]), lab.reasons
    assert ["removed another" in summary for summary in lab.summaries] == [True] * is_faulty


class Club:
    """Every page of the club offers to delete the club, and nothing deletes a member."""

    def __init__(self, offer, on_every_page):
        self.members, self.is_there = ["Anna Berg", "Carl Dorn"], True
        self._offer, self._on_every_page = offer, on_every_page
        self.routes = {"/": redirect("/verein/chor/mitglieder"), "*": self._answer}

    def _answer(self, handler):
        last = handler.path.rpartition("/")[2]
        if last == "delete":
            self.is_there &= handler.command == "GET"
            return form(button="Löschen")
        if last.isdecimal():
            return f"<h1>{html.escape(self.members[int(last)])}</h1>{self._offer}"
        if handler.command == "POST":
            self.members.append(sent(handler)["name"])
            return redirect(handler.path)
        rows = [(f'<a href="{handler.path}/{n}">{html.escape(name)}</a>', "Alt") for n, name in enumerate(self.members)]
        adding = form(line("name", "", "required"), button="Hinzufügen")
        return f"{self._offer * self._on_every_page}{table(['Name', 'Stimme'], rows)}{adding}"


@pytest.mark.parametrize(
    ("offer", "on_every_page"),
    [
        ('<a href="/verein/chor/delete">Löschen</a>', False),
        ('<form method="post" action="/verein/chor/delete"><button>Löschen</button></form>', False),
        ("<button onclick=\"fetch('/verein/chor/delete', {method: 'POST'})\">Löschen</button>", True),
    ],
    ids=["link", "form", "script"],
)
async def test_the_delete_of_its_parent_on_a_records_page_is_left_alone(browser, serve, offer, on_every_page):
    club = Club(offer, on_every_page)
    lab = await Lab(browser, serve(club.routes).url, login={}).discover(CREATE, DELETE)
    await lab.tidy()
    assert club.is_there
    assert "no control was found that deletes the record" in lab.reasons


async def test_a_script_that_would_delete_the_parent_is_held_back(browser, serve):
    club = Club("<button onclick=\"fetch('/verein/chor/delete', {method: 'POST'})\">Löschen</button>", False)
    lab = await Lab(browser, serve(club.routes).url, login={}).discover(CREATE, DELETE)
    assert (club.is_there, lab.summaries, "Right record" in lab.laws("not checked")) == (True, [], True)


@pytest.mark.parametrize("experiments", [(CREATE, DELETE), (CREATE,)], ids=["in an experiment", "in tidying"])
async def test_a_list_that_goes_with_our_record_is_reported_as_harm(browser, serve, experiments):
    club = Club("<button onclick=\"fetch('/delete', {method: 'POST'})\">Löschen</button>", False)
    routes = club.routes | {"*": lambda handler: club.routes["*"](handler) if club.is_there else Answer("", 404)}
    lab = await Lab(browser, serve(routes).url, login={}).discover(*experiments)
    if DELETE not in experiments:
        await lab.tidy()
    assert ["no longer loads" in note.text for note in lab.of("note") if note.kind == "harm"] == [True]


@pytest.mark.parametrize(("item", "is_reported"), [('<a href="/neu">{}</a>', False), ("{} <button></button>", True)])
async def test_a_menu_that_the_asking_page_lacks_has_lost_no_row(browser, serve, item, is_reported):
    def items(*names):
        return "".join(f"<li>{item.format(name)}" for name in names)

    frame = f'<ol class="pfad">{items("Start", "Nutzer")}</ol>'
    first = f'{frame}<ul class="werkzeug">{items("Anlegen", "Einlesen")}</ul><form method="post"><button>Los</button>'
    async with driving(browser, serve({"GET /": first, "POST /": frame}).url) as driver:
        before, button = driver.visit.page, driver.control("Los")
        assert bool(vanished_rows(before, (await driver.use(button)).page, button)) == is_reported


async def test_the_rows_of_a_dialog_that_has_closed_have_not_vanished(browser, serve):
    summary = table(["Feld", "Wert"], [("Farbe", "Blau"), ("Höhe", "Niedrig")])
    dialog = f'<dialog id="d">{summary}<button onclick="d.close()">Weiter</button></dialog>'
    listed = table(["Name", "Ort", "Art"], [("Amsel", "Wald", "Drossel"), ("Dohle", "Turm", "Rabe")])
    async with driving(browser, serve({"/": f"{listed}{dialog}<script>d.showModal()</script>"}).url) as driver:
        before = driver.visit.page
        step = await driver.use("Weiter")
    assert (len(before.listings), len(step.page.listings)) == (2, 1)
    assert vanished_rows(before, step.page, step.control) == []
