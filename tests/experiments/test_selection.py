"""Deleting several rows through a menu that comes with the selection."""

import pytest

from swarm.records.experiments import Lease, OwnRecord
from tests.support.laws_lab import CREATE, Lab
from tests.support.markup import form, line, sent, table
from tests.support.site import redirect

BULK = "a_bulk_delete_reaches_the_selected_alone"
SCRIPT = """<a href="/new">New</a><p id="bar" hidden><button>Remove from this shelf</button>
<button onclick="ask.showModal()">Delete</button></p>
<dialog id="ask">Delete the selected books? <button onclick="go()">Yes, delete all</button></dialog>
<script>onchange = () => bar.hidden = false
async function go() {
  const names = [...document.querySelectorAll(':checked')].map(box => box.value)
  await fetch('/delete', {method: 'POST', body: new URLSearchParams({names})}); location.reload()
}</script>"""


class Shelf:
    def __init__(self):
        self.names, self.takes_the_first = ["Emma", "Ulysses"], False
        self.routes = {"/": self._list, "GET /new": form(line("name")), "POST /new": self._add, "/delete": self._delete}

    def _list(self, _):
        return SCRIPT + table(["", "Name"], [[f'<input type="checkbox" value="{name}">', name] for name in self.names])

    def _add(self, handler):
        self.names.append(sent(handler)["name"][:11])
        return redirect("/")

    def _delete(self, handler):
        doomed = self.names[:1] if self.takes_the_first else sent(handler)["names"].split(",")
        self.names = [name for name in self.names if name not in doomed]
        return "ok"


async def test_all_may_mean_the_selection_and_the_bare_word_goes_before_a_removal_from_something(browser, serve):
    shelf = Shelf()
    lab = await Lab(browser, serve(shelf.routes).url, login={}).discover(CREATE, BULK)
    assert ("Right record" in lab.laws("held"), lab.summaries) == (True, [])
    assert (shelf.names[:2], len(shelf.names)) == (["Emma", "Ulysses"], 3)


async def test_tidying_stops_at_a_bulk_delete_that_leaves_our_rows(browser, serve):
    shelf = Shelf()
    lab = await Lab(browser, serve(shelf.routes).url, login={}).discover(CREATE, BULK)
    shelf.names.append(stray := "swmaaaabbbb")
    lab.agenda.adopt(Lease(0, 1, collection=lab.model.collections[0], records=[OwnRecord([stray])]))
    shelf.takes_the_first = True
    (tidied,) = (await lab.tidy()).of("tidied")
    assert (shelf.names[0], len(tidied.left), tidied.removed) == ("Ulysses", 2, ())


async def test_a_delete_may_lead_on_to_the_page_that_asks(browser, serve):
    names, doomed = ["Emma", "Ulysses"], []

    def rows(shown):
        return table(["", "Name"], [[f'<input type="checkbox" name="{name}">', name] for name in shown])

    def ask(handler):
        doomed[:] = sent(handler)
        return redirect("/delete_nodes")

    def delete(_):
        names[:] = [name for name in names if name not in doomed]
        return redirect("/")

    routes = {
        "GET /": lambda _: '<a href="/new">New</a>' + form(rows(names), button="Delete"),
        "POST /": ask,
        "GET /delete_nodes": lambda _: form(rows(doomed), button="Delete"),
        "POST /delete_nodes": delete,
        "GET /new": form(line("name")),
        "POST /new": lambda handler: names.append(sent(handler)["name"][:11]) or redirect("/"),
    }
    lab = await Lab(browser, serve(routes).url, login={}).discover(CREATE, BULK)
    assert ("Right record" in lab.laws("held"), lab.summaries, len(names)) == (True, [], 3)


@pytest.mark.parametrize(("option", "is_used"), [("Remove the premium status", False), ("Delete selected books", True)])
async def test_an_action_that_removes_something_else_is_no_delete(browser, serve, option, is_used):
    names = ["Emma", "Ulysses"]

    def listed(_):
        actions = f'<select name="do" aria-label="Action"><option value="">-<option>{option}</select>'
        rows = table(["", "Name"], [[f'<input type="checkbox" name="{name}">', name] for name in names])
        return f'<a href="/new">New</a><form method="post">{actions}<button>Go</button>{rows}</form>'

    routes = {"GET /": listed, "POST /": redirect("/"), "GET /new": form(line("name"))}
    site = serve(routes | {"POST /new": lambda handler: names.append(sent(handler)["name"][:11]) or redirect("/")})
    await Lab(browser, site.url, login={}).discover(CREATE, BULK)
    assert ("POST /" in site.writes()) == is_used


@pytest.mark.parametrize(
    ("reached", "told"),
    [
        (lambda chosen, _: chosen, []),
        (lambda chosen, _: chosen[:-1], ['"Als bezahlt markieren" changed one of 2 selected rows']),
        (lambda _, names: names[2:], ['"Als bezahlt markieren" changed a row that was not selected']),
    ],
)
async def test_a_bulk_change_reaches_the_selected_alone(browser, serve, reached, told):
    states, asked = {"Emma": "offen", "Ulysses": "offen"}, []
    options = ("-", "Auswahl löschen", "Alle als bezahlt markieren", "Als offen markieren", "Als bezahlt markieren")

    def listed(_):
        actions = f'<select name="do" aria-label="Aktion">{"".join(f"<option>{each}" for each in options)}</select>'
        rows = [[f'<input type="checkbox" name="{name}">', name, state] for name, state in states.items()]
        return '<a href="/new">New</a>' + form(actions + table(["", "Name", "Stand"], rows), button="Los")

    def act(handler):
        asked.append((chosen := sent(handler)).pop("do"))
        states.update(dict.fromkeys(reached(list(chosen), list(states)), asked[-1].split()[1]))
        return redirect("/")

    routes = {"GET /": listed, "POST /": act, "GET /new": form(line("name"))}
    site = serve(routes | {"POST /new": lambda h: states.update({sent(h)["name"][:11]: "offen"}) or redirect("/")})
    lab = await Lab(browser, site.url, login={}).discover(CREATE, "a_bulk_change_reaches_the_selected_alone")
    assert [each.partition(": ")[2] for each in lab.summaries] == told
    assert (asked, "Right record" in lab.laws("held")) == (list(options[3:]), not told)
    assert not told or (await lab.prove(lab.sightings[0])).proof == "verified"
