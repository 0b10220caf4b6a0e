"""The report names what was done to records that were there before."""

from itertools import pairwise

import pytest

from swarm.gate.scope import DELETES
from swarm.lab.stepper import Stepper
from swarm.records.actions import goto
from swarm.records.events import Wrote
from swarm.reports.writes import changes_by_record
from tests.support.audit import audit
from tests.support.driving import driving
from tests.support.site import Answer, redirect
from tests.support.site import page as document

BOOKS = "<label>Books <select name=books multiple><option>Emma<option>Ulysses</select></label>"


def author(name="", more=""):
    return f"""<h1>Author</h1><form method=post action=/save><label>Name <input name=name value="{name}"></label>
      <label>Code <input name=code type=password></label>{more}<button>Save</button></form>"""


def touches(driver):
    return [(touch.record, touch.describe()) for e in driver.events if isinstance(e, Wrote) for touch in e.touched]


async def test_an_edit_is_given_with_its_old_value_unless_the_record_is_ours(browser, serve):
    pages = {"/authors/7": author("Ada"), "/authors/8": author("swmabcdefgh Bo"), "/save": redirect("/"), "/": "Done"}
    site = serve(pages)
    async with driving(browser, site.url) as driver:
        for path, name in (("/authors/7", "Ada edited"), ("/authors/8", "swmabcdefgh Cy")):
            await driver.walker.step(goto(site.url + path))
            await driver.use("Name", "fill", name)
            await driver.use("Save")
    assert site.asked().count("POST /save") == 2
    assert touches(driver) == [("/authors/7", 'Name: from "Ada" to "Ada edited"')]


@pytest.mark.parametrize(("second", "is_back"), [("", True), ("!", False)])
async def test_a_long_text_is_put_back_only_if_its_end_is(browser, serve, second, is_back):
    long = "Ada " * 30 + "Lovelace"
    names = [long, f"{long} edited", long + second]
    site = serve({"/authors/7": lambda _: author(names[len(site.writes())]), "/save": redirect("/"), "/": "Done"})
    async with driving(browser, site.url) as driver:
        for name in names[1:]:
            await driver.walker.step(goto(site.url + "/authors/7"))
            await driver.use("Name", "fill", name)
            await driver.use("Save")
    ((_, (told,)),) = changes_by_record(event for event in driver.events if isinstance(event, Wrote))
    assert told.startswith("Edited and put back" if is_back else "Name: from")


async def test_a_record_stays_anothers_while_it_holds_a_name_of_ours(browser, serve):
    names = ["Ada", "swmabcdefgh Bo", "swmabcdefgh Cy"]
    site = serve({"/authors/7": lambda _: author(names[len(site.writes())]), "/save": redirect("/"), "/": "Done"})
    async with driving(browser, site.url) as driver:
        for name in names[1:]:
            await driver.walker.step(goto(site.url + "/authors/7"))
            await driver.use("Name", "fill", name)
            await driver.use("Save")
    assert touches(driver) == [("/authors/7", f'Name: from "{was}" to "{now}"') for was, now in pairwise(names)]


@pytest.mark.parametrize(("path", "label"), [("/authors/7/update", "Name"), ("/authors/ada", "Comment")])
async def test_a_blank_form_that_updates_a_record_makes_none(browser, serve, path, label):
    site = serve({path: author().replace("Name", label), "/save": redirect("/"), "/": "Done"})
    async with driving(browser, site.url) as driver:
        await driver.walker.step(goto(site.url + path))
        await driver.use(label, "fill", "swmbcdefghi")
        await driver.use("Save")
    assert touches(driver) == [(path, f'{label}: from "" to "swmbcdefghi"')]


async def test_a_name_of_ours_in_another_form_or_in_a_blank_field_does_not_make_the_record_ours(browser, serve):
    comment = "<form method=post><label>Comment <textarea name=comment>swmabcdefgh said</textarea></label></form>"
    page = author("Ada", "<label>Motto <input name=motto></label>") + comment
    site = serve({"/authors/7": page, "/save": redirect("/"), "/": "Done"})
    async with driving(browser, site.url) as driver:
        await driver.walker.step(goto(site.url + "/authors/7"))
        await driver.use("Motto", "fill", "swmbcdefghi")
        await driver.use("Save")
    assert touches(driver) == [("/authors/7", 'Motto: from "" to "swmbcdefghi"')]


async def test_records_that_were_chosen_for_a_new_one_are_named(browser, serve):
    site = serve({"/": author(more=BOOKS), "/save": redirect("/done"), "/done": "Done"})
    async with driving(browser, site.url) as driver:
        await driver.use("Name", "fill", "swmabcdefgh Bo")
        await driver.use("Books", "select", "Ulysses")
        await driver.use("Save")
    assert touches(driver) == [("Ulysses", 'Chosen in "Books" on /')]


async def test_a_box_on_a_reply_is_named_and_what_a_page_posts_as_it_loads_is_not(browser, serve):
    seen = "<script>fetch('/seen', {method: 'POST'})</script><a href=/topics/8>Other</a>"
    site = serve({"*": author(more="<label>Lock <input type=checkbox name=lock></label>") + seen})
    async with driving(browser, site.url + "/topics/7") as driver:
        await driver.use("Other")
        await driver.use("Name", "fill", "swmabcdefgh Bo")
        await driver.use("Lock", "check")
        await driver.use("Save")
    assert "POST /seen" in site.asked()
    assert set(touches(driver)) == {("/topics/8", '"Lock" was ticked on a record made below it')}


async def test_a_link_that_pastes_is_left_alone_and_one_that_the_app_praises_is_named(browser, serve):
    links = "<a href=/news/@@paste>Einfügen</a> <a href=/news/oben>Oben</a> <a href=/swmabcdefgh/oben>Unser</a>"
    moved = {"/news/oben": redirect("/news"), "/swmabcdefgh/oben": redirect("/news")}
    site = serve({"/": links, "/news": '<p class="alert-success">Verschoben.</p>'} | moved)
    async with driving(browser, site.url) as driver:
        assert driver.walker.verdict(driver.control("Einfügen")).reason == DELETES
        for link in ("Oben", "Unser"):
            await driver.walker.step(goto(site.url))
            await driver.use(link)
    assert "GET /swmabcdefgh/oben" in site.asked()
    assert touches(driver) == [("/news/oben", 'The app said "Verschoben."')]


async def test_a_button_is_given_with_its_row(browser, serve):
    row = """<tr><td>{0}<td><button onclick="fetch('/star', {{method: 'POST'}})">Star</button>"""
    site = serve({"/": "<table>" + row.format("Lamp") + row.format("Desk") + "</table>", "/star": "{}"})
    async with driving(browser, site.url) as driver:
        await driver.use("Star")
    assert touches(driver) == [('/, row "Lamp Star"', 'Click button "Star"')]


async def test_a_button_that_adds_at_once_is_named_though_it_was_pressed_for_a_look(browser, serve):
    site = serve({"/": """<button onclick="fetch('/fields', {method: 'POST'})">Add field</button>""", "/fields": "{}"})
    async with driving(browser, site.url) as driver:
        await Stepper(driver.walker).press(driver.control("Add field"), "read")
    assert touches(driver) == [("/", 'Click button "Add field"')]


async def test_an_explorer_leaves_several_choices_alone_and_the_report_has_its_edit(serve, out):
    page = author("Ada", BOOKS).replace("<label>Code <input name=code type=password></label>", "")
    site = serve({"/": "<a href=/authors/7>Ada</a>", "/authors/7": page, "/save": redirect("/")})
    folder = await audit(site.url, out, persona="a11y_critic", max_actions=12)
    sent = [each.body.decode() for each in site.arrivals if each.path == "/save"]
    assert sent and not any("books" in body for body in sent)
    assert 'Name: from "Ada" to "Ada edited"' in folder.report.partition("## Created or changed")[2]


async def test_a_tracer_in_the_sites_name_makes_no_record_ours(browser, serve):
    pages = {
        "/": '<a href="/buch/7">Der Garten</a>',
        "/buch/7": '<form method="post" action="/buch/7/delete"><button>Löschen</button></form>',
    }
    site = serve({path: Answer(document(body, "swmabcdefgh Amber | Bücherei")) for path, body in pages.items()})
    async with driving(browser, site.url) as driver:
        await driver.use("Der Garten")
        assert (await driver.use("Löschen")).failure == DELETES
    assert not [each for each in site.asked() if "delete" in each]


async def test_a_rows_link_is_named_though_it_stands_in_the_form_of_the_list(browser, serve):
    rows = "".join(
        f'<tr><td><input type=checkbox name=ids value={name}><td>{name}<td><a href="/?op=mute&id={name}">Mute</a>'
        for name in ("Ada", "Bo")
    )
    listed = f"<form method=post><input name=tag aria-label=Tag><table>{rows}</table></form>"
    site = serve({"/": lambda handler: redirect("/") if "op=" in handler.path else listed})
    async with driving(browser, site.url) as driver:
        await driver.use("Mute")
    assert [record for record, _ in touches(driver)] == ['/, row "Ada Mute"']


async def test_a_page_that_a_script_fetches_and_puts_in_place_is_no_change(browser, serve):
    opens = "fetch('/books/add').then(() => history.pushState(0, '', '/books/add'))"
    site = serve({"/": f'<ul><li><button onclick="{opens}">Add new</button></ul>', "/books/add": author()})
    async with driving(browser, site.url) as driver:
        await driver.use("Add new")
    assert "GET /books/add" in site.asked()
    assert not [event for event in driver.events if isinstance(event, Wrote)]
