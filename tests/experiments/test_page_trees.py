"""A tree of pages that a parameter names, and that no list shows."""

import html
import random

import pytest

from swarm.appmodel.routes import differ_in_a_parent, template_of
from swarm.appmodel.tracers import Tracers, in_order_of_time
from swarm.records.content import Input
from swarm.records.urls import record_in
from tests.support.laws_lab import CREATE, Lab
from tests.support.markup import form, line, sent, table
from tests.support.site import Answer, redirect

FRAME = """<nav><a href="/?path=/news">News</a> <a href="/add?path=/news">Add</a>
<button onclick="fetch('/deploy', {method: 'POST'})">Publish</button></nav>"""
ADDER = """<main><label>Title <input id="named"></label><button class="primary"
onclick="fetch('/add', {method: 'POST', body: new URLSearchParams({title: named.value})})
.then(async (answer) => { location = await answer.text() })">Add child page</button></main>"""


class Tree:
    def __init__(self, is_faulty):
        self.is_faulty, self.pages = is_faulty, {}

    def add(self, handler):
        title = sent(handler)["title"]
        self.pages[path := f"/news/{title[:11]}"] = title
        return Answer(f"/edit?path={path}")

    def editor(self, handler):
        if (path := sent(handler)["path"]) not in self.pages:
            return Answer("No such page", 404)
        title = self.pages[path]
        delete = f'<form method="post" action="/delete?path={path}"><button>Delete</button></form>'
        return f"{FRAME}<h1>{html.escape(title)}</h1>{form(line('title', title))}{delete}"

    def delete(self, handler):
        paths = sorted(self.pages)
        del self.pages[paths[paths.index(handler.path.partition("=")[2]) - self.is_faulty]]
        return redirect("/")


@pytest.mark.parametrize("is_faulty", [False, True])
async def test_a_delete_is_judged_by_the_addresses_of_the_others(browser, serve, is_faulty):
    tree = Tree(is_faulty)
    routes = {
        "/": FRAME,
        "GET /add": FRAME + ADDER,
        "POST /add": tree.add,
        "/edit": tree.editor,
        "/delete": tree.delete,
    }
    site = serve(routes)
    lab = await Lab(browser, site.url, login={}).discover(CREATE, "a_delete_spares_the_pages_of_others")
    assert lab.summaries == ["News: deleting one record removed another"] * is_faulty, lab.reasons
    assert (len(tree.pages), "Right record" in lab.laws("held")) == (2, not is_faulty)
    for seen in lab.sightings:
        assert (await lab.prove(seen)).proof == "verified"


def test_an_id_in_mixed_case_is_a_record_and_a_name_in_camel_case_is_not():
    names = {"8qamdnvzJvNtBwhDLPUoBn": True, "FtdHyrXvoMFrTdbwBi6krK": True, "showSMSAndPushSettings": False}
    assert {name: bool(record_in(f"http://x.test/{name}")) for name in names} == names


def test_a_path_in_a_parameter_is_part_of_the_route():
    assert template_of("http://app.test/edit?path=%2Fnews%2F7", ()) == "/edit/news/:id"
    assert template_of("http://app.test/edit?next=%2Fnews", ()) == "/edit"


def test_a_start_comes_before_an_end_that_is_asked_for_first():
    fields = [Input(ref="", form="", key=key, widget="text", css="") for key in ("date_due", "seen", "date_started")]
    assert in_order_of_time(fields, dict.fromkeys((f.key for f in fields), "date"))[::2] == ["date_started", "date_due"]


def test_times_rise_from_one_that_is_asked_for_before_the_start():
    keys = ("day", "meeting", "start", "end")
    fields = [Input(ref="", form="", key=key, widget="text", css="") for key in keys]
    assert in_order_of_time(fields, dict.fromkeys(keys, "time")) == list(keys)
    for seed in range(20):
        times = [Tracers(random.Random(seed + at)).value(field, "time", place=at) for at, field in enumerate(fields)]
        assert times == sorted(set(times))


@pytest.mark.parametrize(
    ("route", "other", "expected"),
    [
        ("/lists/news/members/", "/lists/chat/members", True),
        ("/lists/news/members/new", "/lists/chat/members/new", True),
        ("/admin/shop/genre/add/", "/admin/shop/tag/add/", False),
        ("/admin/genre/:id/bearbeiten", "/admin/tag/:id/bearbeiten", False),
        ("/lists/news/members", "/lists/news/owners", False),
    ],
)
def test_a_name_before_a_noun_is_a_parents(route, other, expected):
    assert differ_in_a_parent(route, other) == expected


async def test_the_same_form_below_two_parents_is_one_collection(browser, serve):
    links = "".join(f'<p><a href="/lists/{name}/members/new">Add to {name}</a>' for name in ("news", "chat"))
    site = serve({"/": links, "*": form(line("name"))})
    lab = await Lab(browser, site.url, login={}).discover("every_field_reads_back")
    assert (len(lab.model.routes), len(lab.agenda.model.collections)) == (3, 1)


class Projects:
    def __init__(self, fault):
        self.fault, self.all = fault, {}

    def page(self, handler):
        _, _, number, *rest = handler.path.split("/")
        project, keys = self.all[number], ("name", "about") if rest == ["settings"] else ("hint", "message_size")
        tabs = "".join(f'<a href="/projects/{number}/settings{tab}">Tab</a> ' for tab in ("", "/more"))
        if handler.command == "GET":
            return tabs + form(*(line(key, project[key], "type=number" * key.endswith("size")) for key in keys))
        project |= sent(handler) | ({self.fault: "0" * (self.fault == "message_size")} if "hint" in keys else {})
        return redirect(handler.path)

    def add(self, handler):
        self.all[number := str(len(self.all) + 1)] = sent(handler) | {"hint": "", "message_size": "40"}
        return redirect(f"/projects/{number}/settings")


@pytest.mark.parametrize("fault", ["", "about", "message_size"])
async def test_saving_one_page_of_a_records_settings_leaves_the_rest(browser, serve, fault):
    projects, blank = Projects(fault), form(line("name"), line("about"))
    routes = {"/": '<a href="/new">New project</a>', "GET /new": blank, "POST /new": projects.add, "*": projects.page}
    lab = await Lab(browser, serve(routes).url, login={}).discover(
        CREATE, "a_further_form_changes_its_own_fields_alone"
    )
    assert [fault.title() in summary for summary in lab.summaries] == [True] * bool(fault), lab.reasons
    assert projects.all["1"]["hint"].startswith("swm")
    for seen in lab.sightings:
        assert (await lab.prove(seen)).proof == "verified"


async def test_a_further_form_that_is_refused_is_listed_as_not_checked(browser, serve):
    projects, blank = Projects(""), form(line("name"), line("about"))
    routes = {"/": '<a href="/new">New project</a>', "GET /new": blank, "POST /new": projects.add}
    routes |= {"POST /projects/1/settings/more": Answer('<p role="alert">Locked', 409), "*": projects.page}
    lab = await Lab(browser, serve(routes).url, login={}).discover(
        CREATE, "a_further_form_changes_its_own_fields_alone"
    )
    assert "Tab: the app refused its form: Locked" in lab.reasons


def test_a_fragment_with_a_slash_is_a_route():
    routes = [template_of(f"http://app/{rest}", ()) for rest in ("#tasks/7;tab=2", "#tasks/all", "#top")]
    assert routes == ["/#/tasks/:id", "/#/tasks/all", "/"]


GROUP = """<nav><button onclick="unter.hidden = false">Kunden</button><span id="unter" hidden>
<button onclick="location = '/kunden'">Kunden</button></span></nav>"""


async def test_a_menus_item_is_opened_though_its_group_has_the_same_name(browser, serve):
    site = serve({"/": GROUP, "/kunden": table(["Name", "Ort"], [("Ada", "Kiel"), ("Bo", "Plön")])})
    lab = await Lab(browser, site.url, login={}).discover("a_header_sorts_its_column")
    assert [each.route for each in lab.model.collections] == ["/kunden"]


@pytest.mark.parametrize(
    ("segment", "is_an_id"),
    [
        ("FPyypSfQWeBAbgbXiZSBLj", True),
        ("GVRBVQpNWGyGLVtpcR9Jpk", True),
        ("getHTMLDocumentByURL", False),
        ("UserAccountSettingsPage", False),
    ],
)
def test_a_random_word_in_mixed_case_is_an_id(segment, is_an_id):
    url = f"http://app/runs/{segment}"
    assert (template_of(url, ()) == "/runs/:id", record_in(url) == segment) == (is_an_id, is_an_id)
