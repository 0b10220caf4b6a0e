"""What Material's components and nested menus do in their own way."""

from swarm.appmodel.listings import lists_on
from swarm.appmodel.offers import offering
from tests.support.driving import driving
from tests.support.laws_lab import Lab
from tests.support.markup import sent, table

NAMES = ["Meise", "Amsel", "Specht", "Dohle", "Fink", "Kiebitz"]


async def test_a_header_whose_words_take_no_click_is_sorted_by_its_cell(browser, serve):
    def birds(handler):
        names = sorted(NAMES) if sent(handler) else NAMES
        cell = """<th style="cursor:pointer" onclick="location.search = 'nach=name&n=' + Date.now()">"""
        header = f'{cell}<span style="pointer-events:none">Name</span>'
        return table(("Name", "Ort"), [(name, "Wald") for name in names]).replace("<th>Name", header)

    lab = await Lab(browser, serve({"/": birds}).url, login={}).discover("a_header_sorts_its_column")
    assert ["does not reverse it" in summary for summary in lab.summaries] == [True]


async def test_icons_and_floating_labels_are_neither_names_nor_values(browser, serve):
    fields = """<form><label>Tag <input name="tag"><button type="button"><i class="material-icons">today</i></button>
    </label><div><div role="button" aria-haspopup="listbox"><span class="mdc-floating-label">Ort</span></div></div>
    </form><ein-knopf class="mdc-button"><i class="material-icons">filter_list</i></ein-knopf>"""
    async with driving(browser, serve({"/": fields}).url) as driver:
        assert [(field.label, field.value) for field in driver.visit.page.inputs] == [("Tag", ()), ("Ort", ())]
        assert driver.control("filter_list").role == "button"


async def test_a_nested_menu_is_no_list_of_records(browser, serve):
    groups = "".join(f"<li><a href='#'>{name}</a><ul><li>Nester<li>Eier</ul>" for name in NAMES)
    async with driving(browser, serve({"/": f'<ul class="layout-main-menu">{groups}</ul>'}).url) as driver:
        assert lists_on(driver.visit.page) == []
        assert driver.control("Amsel").in_chrome


async def test_a_records_own_edit_link_goes_before_a_button_that_changes_a_part(browser, serve):
    bar = '<table><tr><th>Amsel im Wald <a href="/v/4/edit/">Edit</a></table>'
    async with driving(browser, serve({"*": bar + "<button>Change the details</button>"}).url + "/v/4/") as driver:
        assert offering(driver.visit.page, "edit", None, None).name == "Edit"


async def test_a_number_in_brackets_in_the_heading_is_the_count(browser, serve):
    async def summaries(stated):
        heading = f"<h1>Alle Vögel im großen Revier ({stated})</h1>"
        site = serve({"/": f"<main>{heading}{table(('Name', 'Ort'), [(name, 'Wald') for name in NAMES])}</main>"})
        return (await Lab(browser, site.url, login={}).discover("pages_hold_each_row_once")).summaries

    assert await summaries(6) == []
    assert ["the stated count is 7" in summary for summary in await summaries(7)] == [True]


async def test_a_button_that_deletes_a_records_picture_is_not_its_delete(browser, serve):
    buttons = """<form method=post><input type=file name=avatar><button>Delete avatar</button></form>
    <form method=post action="/v/4/banner/delete"><button>Delete</button></form><button>Delete this bird</button>"""
    async with driving(browser, serve({"*": buttons}).url + "/v/4/") as driver:
        assert offering(driver.visit.page, "delete", None, None).name == "Delete this bird"


async def test_a_form_that_names_its_record_in_a_mail_field_alone_is_that_records(browser, serve):
    people = [f"{name.lower()}@example.com" for name in NAMES[:3]]
    rows = table(("Mail", "Mehr"), [(each, f'<a href="/p/{at}/edit">Edit</a>') for at, each in enumerate(people)])
    forms = {
        f"/p/{at}/edit": f'<p>{people[at - 1]}</p><form method=post><input type=email name=mail value="{each}"></form>'
        for at, each in enumerate(people)
    }
    lab = await Lab(browser, serve({"/": rows} | forms).url, login={}).discover("a_rows_link_opens_that_record")
    assert (lab.summaries, "Right record" in lab.laws("held")) == ([], True)
