"""Records that need a record of another kind, in an app that starts empty."""

import asyncio
import itertools

import pytest

from swarm.proof.export import export_test
from swarm.records.run import Proven
from swarm.records.settings import Login
from tests.support.exported import outcomes
from tests.support.laws_lab import CREATE, Lab
from tests.support.markup import sent
from tests.support.site import Answer, redirect

FORM = '<form method="post"><label>Name <input name="name" required></label>{}<button>Übernehmen</button></form>'
TABLE = "<table><thead><tr><th>Name<th>Stand<tbody>{}</table>"


async def test_the_record_that_a_form_must_choose_is_made_first(browser, serve):
    stored = {"/aufgaben": [], "/projekte": []}
    menu = '<nav><a href="/aufgaben">Aufgaben</a><a href="/projekte">Projekte</a></nav>'

    def answer(handler):
        if handler.command == "POST":
            stored[handler.path].append(sent(handler))
            return redirect(handler.path)
        options = "".join(f"<option>{project['name']}" for project in stored["/projekte"])
        choice = f'<label>Projekt <select name="projekt" required><option value="">{options}</select></label>'
        rows = "".join(f"<tr><td>{each['name']}<td>offen" for each in stored[handler.path])
        return menu + TABLE.format(rows) + FORM.format(choice * (handler.path == "/aufgaben"))

    site = serve({"/": redirect("/aufgaben")} | dict.fromkeys(stored, answer))
    lab = await Lab(browser, site.url, login={}).discover(CREATE)
    (project,), (task,) = stored["/projekte"], stored["/aufgaben"]
    assert task["projekt"] == project["name"]
    assert len({each.collection for each in lab.of("law") if each.outcome == "held"}) == 2
    assert lab.summaries == []


def projects(first_id, copies):
    """A project's page has its tasks, and stores so many copies of a new one."""
    names, tasks, ids = {}, {}, itertools.count(first_id)

    def answer(handler):
        if (path := handler.path) == "/":
            if handler.command == "POST":
                names[path := f"/projekte/{next(ids)}"], tasks[path] = sent(handler)["name"], []
                return redirect("/")
            rows = "".join(f'<tr><td><a href="{path}">{name}</a><td>offen' for path, name in names.items())
            return "<h1>Projekte</h1>" + TABLE.format(rows) + FORM.format("")
        if path not in names:
            return Answer(status=404)
        if handler.command == "POST":
            tasks[path] += [sent(handler)["name"]] * copies
            return redirect(path)
        return (
            f"<h1>{names[path]}</h1>"
            + TABLE.format("".join(f"<tr><td>{t}<td>neu" for t in tasks[path]))
            + FORM.format("")
        )

    return {"*": answer}


@pytest.mark.long
async def test_a_finding_below_a_record_of_ours_is_proved_on_an_app_that_never_had_that_record(
    browser, serve, tmp_path
):
    lab = await Lab(browser, serve(projects(1, copies=2)).url, login={}).discover(CREATE)
    (seen,) = lab.sightings
    found = Proven(sighting=seen, replay=await lab.prove(seen))
    for copies, proof, outcome in ((2, "verified", "FAILED"), (1, "not_reproduced", "PASSED")):
        later = Lab(browser, serve(projects(40, copies)).url, login={})
        assert (await later.prove(found.at(f"{lab.url}/", f"{later.url}/").sighting)).proof == proof
        (repro := tmp_path / proof).mkdir()
        (repro / "test_it.py").write_text(export_test(seen, found.replay, lab.url, Login()))
        results = await asyncio.to_thread(outcomes, repro, serve(projects(70, copies)).url)
        assert list(results.values()) == [outcome]
