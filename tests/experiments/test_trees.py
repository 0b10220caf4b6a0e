"""Apps that are a tree of pages, each with the same views, and that fail now and then."""

import itertools

import pytest

from swarm.appmodel import relations
from swarm.appmodel.routes import template_of
from swarm.records.urls import names_an_action, record_in
from tests.support.driving import driving
from tests.support.laws_lab import CREATE, Lab
from tests.support.markup import form, line, sent, table
from tests.support.site import Answer, redirect


def test_a_view_is_no_record_and_a_link_that_sets_something_is_an_act():
    url = "http://x.test/news/@@edit"
    assert (record_in(url), template_of(url, ())) == ("", "/news/edit")
    paths = {"/news/set-default-view?name=list": True, "/news/set-menus": False}
    assert {path: names_an_action(f"http://x.test{path}") for path in paths} == paths


@pytest.mark.parametrize(("sizes", "holds"), [((20, 20, 7), True), ((22, 20, 7), True), ((20, 19, 7), False)])
def test_only_the_last_page_may_be_short(sizes, holds):
    assert relations.fills_its_pages(*(["row"] * size for size in sizes)) == holds


async def test_a_records_form_is_not_made_a_create_form_by_a_button_beside_it(browser, serve):
    insert = """<button onclick="this.insertAdjacentHTML('afterend', '<a href=#>Bild</a>')">Insert</button>"""
    page = insert + form(line("title", "Hafen bei Nacht"), line("ort"), line("jahr"), line("motiv"))
    site = serve({"GET /": page, "POST /": redirect("/")})
    lab = await Lab(browser, site.url, login={}).discover(CREATE)
    assert 'Click button "Insert"' in [step.action for step in lab.of("step")]
    assert "POST /" not in site.asked()


async def test_a_page_that_fails_now_and_then_is_loaded_again(browser, serve):
    names, loads = ["Kehren"], itertools.count()

    def new(handler):
        if handler.command == "POST":
            names.append(sent(handler)["name"].split()[0])
            return redirect("/")
        return form(line("name", more="required")) if next(loads) % 2 else Answer("locked", 500)

    listed = {"/": lambda _: '<a href="/new">Neu</a>' + table(["Name", "Ort"], [[name, "Hof"] for name in names])}
    lab = await Lab(browser, serve(listed | {"/new": new}).url, login={}).discover(CREATE)
    assert lab.laws("held") == {"Create"}


async def test_a_link_in_a_rows_shut_menu_must_open_that_record(browser, serve):
    names = ["Kehren", "Wischen", "Fegen", "Putzen"]
    rows = [[name, f'<ul hidden><li><a href="/a/{n + 1}/edit">Edit</a></ul>'] for n, name in enumerate(names)]
    routes = {"/": table(["Name", "Tun"], rows), "*": lambda h: f"<h1>{names[int(h.path.split('/')[2]) % 4]}</h1>"}
    lab = await Lab(browser, serve(routes).url, login={}).discover("a_rows_link_opens_that_record")
    assert [each.partition(": ")[2] for each in lab.summaries] == [
        'the link in the row of "Wischen" opens another record, "Fegen"'
    ]


async def test_the_pattern_for_added_rows_is_no_field(browser, serve):
    page = form(line("name"), f"<span hidden>{line('parts-__prefix__-time', '10:30')}</span>")
    async with driving(browser, serve({"/": page}).url) as driver:
        assert [field.key for field in driver.visit.page.inputs] == ["name"]


@pytest.mark.parametrize(("shown", "summaries"), [("12,90 €", []), ("12 €", ['Preis: the list shows "12 €"'])])
async def test_a_row_that_was_there_before_agrees_with_its_form(browser, serve, shown, summaries):
    rows = [[name, shown, f'<a href="/{name}/edit">Edit</a>'] for name in ("Riesling", "Silvaner", "Kerner")]
    edit = {"*": lambda handler: form(line("name", handler.path.split("/")[1]), line("preis", "12.90"))}
    site = serve({"/": table(["Name", "Preis", "Tun"], rows)} | edit)
    lab = await Lab(browser, site.url, login={}).discover("a_row_agrees_with_its_form")
    assert [each.partition("› ")[2].partition(", and")[0] for each in lab.summaries] == summaries
    assert (lab.laws("held" if not summaries else "broken"), site.writes()) == ({"Agreement"}, set())
    assert [(await lab.prove(seen)).proof for seen in lab.sightings] == ["verified"] * len(summaries)
