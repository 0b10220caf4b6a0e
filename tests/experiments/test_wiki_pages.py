"""A wiki's pages have old versions, notes about each save, and forms that give orders."""

import html

import pytest

from swarm.appmodel.routes import Routes
from tests.support.laws_lab import Lab
from tests.support.markup import form, line, sent
from tests.support.site import redirect

PAGING = "pages_hold_each_row_once"


def items(numbers):
    return f"<ol>{''.join(f'<li><a href=/tour/{n}>Tour {n}</a>, <b>{n + 3} km</b>' for n in numbers)}</ol>"


async def test_a_link_to_an_older_version_is_no_pager(browser, serve):
    def version(handler):
        number = int(sent(handler).get("v", 12))
        return f'<p><a href="/?v={number - 1}">← Older version</a></p><div>{items(range(number))}</div>'

    lab = await Lab(browser, serve({"/": version, "*": "<h1>Tour</h1>"}).url, login={}).discover(PAGING)
    assert (lab.summaries, lab.reasons) == ([], {"its list has one page and states no count"})


@pytest.mark.parametrize("caption", ["newer 20", "View (newer 20) (20)", "Up to 20 rows, from 1 to 20", "01/20/2027"])
async def test_the_page_size_in_a_pager_is_no_count(browser, serve, caption):
    def page(handler):
        start = int(sent(handler).get("offset", 0))
        older = "older 20" if start else '<a href="/?offset=20">older 20</a>'
        return f'{items(range(start, min(start + 20, 26)))}<p class="pager"><span>{caption}</span> | {older}</p>'

    lab = await Lab(browser, serve({"/": page, "*": "<h1>Tour</h1>"}).url, login={}).discover(PAGING)
    assert (lab.summaries, lab.laws("held")) == ([], {"Paging"})


async def test_what_stands_beside_a_box_for_a_minor_edit_is_about_that_save_alone(browser, serve):
    texts = ["Our walks in the hills."]

    def editor(_):
        boxes = '<label><input type="checkbox" name="small"> This is a minor edit</label>'
        boxes += '<label><input type="checkbox" name="keepAnEye" checked> Watch</label>'
        return form(f'<textarea name="text">{html.escape(texts[-1])}</textarea>', line("theSummary"), boxes)

    routes = {"GET /": editor, "POST /": lambda handler: texts.append(sent(handler)["text"]) or redirect("/")}
    lab = await Lab(browser, serve(routes).url, login={}).discover()
    assert (lab.summaries, "Round trip" in lab.laws("held"), texts[-1]) == ([], True, texts[0])


async def test_a_text_with_an_entry_on_each_line_is_left_alone(browser, serve):
    lists = form('<textarea name="watched">Alder Beck\nKit list\nOutings</textarea>')
    site = serve({"/": lists})
    lab = await Lab(browser, site.url, login={}).discover()
    assert (lab.summaries, "it has no such field to change" in lab.reasons) == ([], True)


@pytest.mark.parametrize("fields", [line("grund") + line("bis"), line("ziel", "Start page") + line("reason")])
async def test_a_short_form_that_asks_why_is_not_sent(browser, serve, fields):
    orders = []
    routes = {"GET /": form(fields, button="OK"), "POST /": lambda handler: orders.append(sent(handler)) or "Done"}
    lab = await Lab(browser, serve(routes).url, login={}).discover()
    assert (orders, lab.model.routes) == ([], ("/",))


def test_the_menus_pages_are_no_more_of_the_same_where_one_parameter_names_pages_and_records():
    routes = Routes()
    for name, shape in (*((name, "article") for name in "abcdef"), ("Search", "form")):
        routes.see(f"http://app.test/?title={name}", shape)
    assert routes.is_more_of_the_same("http://app.test/?title=g")
    assert not routes.is_more_of_the_same("http://app.test/?title=Preferences", is_in_the_menu=True)
