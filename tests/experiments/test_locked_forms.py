"""Forms that are harder to save than they look, and records that are harder to tell."""

import html

import pytest

from tests.support.driving import driving
from tests.support.laws import ENVIRON
from tests.support.laws_lab import CREATE, Lab
from tests.support.markup import form, line, sent
from tests.support.site import Answer, page, redirect

LOCK = """<button type="button" onclick="nextElementSibling.disabled = false; this.remove()">Unlock to save</button>
<button disabled>Save changes</button>"""
EDITS = CREATE, "every_field_reads_back", "an_edit_changes_that_field_alone"


class Things:
    def __init__(self, *switches, key="name"):
        self.all, self._on, self._key = [{key: "Erstes"}, {key: "Zweites"}], set(switches).__contains__, key
        self.routes = {"/": self._list, "/login": self._log_in, "*": self._one}

    def _log_in(self, handler):
        if handler.command == "POST":
            return redirect("/", **{"Set-Cookie": f"user={sent(handler)['user']}"})
        return form(line("user"), line("password", "", 'type="password"'), button="Log in")

    def _may_read(self, handler, thing):
        return not thing.get("privat") or handler.headers["Cookie"] != "user=bob"

    def _list(self, handler):
        rows = "".join(
            f'<tr><td>{html.escape(each[self._key])}<td><a href="/t/{n}/edit">Edit</a>'
            for n, each in enumerate(self.all)
            if self._may_read(handler, each)
        )
        red = f'<p class="text-danger">Gesperrt: {len(self.all)}</p>' * self._on("has red words")
        return f'<a href="/t/neu/edit">Neu</a>{red}<table><thead><tr><th>Name<th>Mehr<tbody>{rows}</table>'

    def _one(self, handler):
        number = handler.path.split("/")[2]
        thing = {} if number == "neu" else self.all[int(number)]
        if not (self._may_read(handler, thing) or self._on("open to others")):
            return Answer(page("<h1>Nein</h1>"), 403)
        if handler.command == "POST":
            given = {"privat": ""} | sent(handler)
            if thing and self._on("a save unticks"):
                given["privat"] = ""
            thing.update(given) if thing else self.all.append(given)
            return redirect("/")
        if self._on("locks what is public") and thing and not thing.get("privat"):
            return f"<h1>{html.escape(thing[self._key])}</h1>"
        box = f'<label><input type="checkbox" name="privat"{" checked" * bool(thing.get("privat"))}> Privat</label>'
        fields = line(self._key, thing.get(self._key, ""), "required") + box
        if self._on("can be cloned"):
            return (
                f'<form method="post">{fields}<button>Actualiser</button><button formmethod="get">Clone</button></form>'
            )
        return f'<form method="post">{fields}{LOCK}</form>' if thing and self._on("is locked") else form(fields)


@pytest.mark.parametrize(
    "things", [Things("is locked"), Things("has red words"), Things("can be cloned"), Things(key="connection_id")]
)
async def test_a_record_is_made_and_edited(browser, serve, things):
    lab = await Lab(browser, serve(things.routes).url, login={}).discover(*EDITS)
    assert (lab.summaries, lab.laws("held") >= {"Create", "Round trip"}, len(things.all)) == ([], True, 3), lab.reasons


async def test_a_choice_that_locks_its_record_is_left_alone_in_the_next(browser, serve):
    things = Things("locks what is public")
    lab = await Lab(browser, serve(things.routes).url, login={}).discover(*EDITS)
    assert (lab.summaries, lab.laws("not checked"), "Round trip" in lab.laws("held")) == ([], set(), True), lab.reasons
    assert [each["privat"] for each in things.all[2:]] == ["", "on"]


async def test_a_save_that_unticks_a_box_shows_while_it_is_ticked(browser, serve):
    lab = await Lab(browser, serve(Things("a save unticks").routes).url, login={}).discover(*EDITS)
    (seen,) = lab.sightings
    assert "Privat: saving changed it from ticked to unticked" in seen.violation.summary
    assert (await lab.prove(seen)).proof == "verified"


@pytest.mark.parametrize("switch", ["open to others", ""])
async def test_a_record_that_is_marked_private_is_closed_to_others(browser, serve, switch):
    accounts = [{"username": name.partition("_")[0].lower(), "password_env": name} for name in ENVIRON]
    lab = Lab(browser, serve(Things(switch).routes).url, login={"url": "/login", "accounts": accounts})
    await lab.discover(CREATE, "what_sounds_private_is_closed_to_others")
    assert "Rights" in lab.laws("broken" if switch else "held")
    assert len(lab.sightings) == bool(switch)


async def test_a_choice_with_no_words_is_read_by_its_value(browser, serve):
    choices = '<select name="kurse" multiple><option value="3" selected><option value="4" selected></select>'
    async with driving(browser, serve({"/": form(choices)}).url) as driver:
        assert [(field.value, field.options) for field in driver.visit.page.inputs] == [(("3", "4"), ())]
