"""Where a new record shows, and what its edit form then makes of the fields that it was given."""

import html

import pytest

from tests.support.driving import driving
from tests.support.laws_lab import CREATE, Lab
from tests.support.markup import form, line, sent, table
from tests.support.site import Answer, redirect


class Club:
    """Its list is at /members, and a member's page is that member's form."""

    def __init__(self, blank, edit, others=2, **forced):
        self.blank, self.edit, self.forced = blank, edit, forced
        self.all = [{"name": f"Mitglied {number}"} for number in range(others)]

    def add(self, handler):
        self.all.append(sent(handler) | self.forced)
        return redirect("/members")

    def rows(self):
        return [(f'<a href="/member/{at}">{html.escape(each["name"])}</a>', "Kiel") for at, each in enumerate(self.all)]

    def routes(self):
        return {
            "/": '<a href="/members">Mitglieder</a>',
            "/members": lambda _: '<a href="/member/add">Neu</a>' + table(["Name", "Ort"], self.rows()),
            "GET /member/add": self.blank,
            "POST /member/add": self.add,
            "*": lambda handler: self.edit(self.all[int(handler.path.split("/")[2])]),
        }


def named(member):
    return form(line("name", member["name"]), line("ort", member.get("ort", "")))


def kinds(chosen="", more=""):
    options = "".join(f"<option {'selected' * (each == chosen)}>{each}" for each in ("Gast", "Voll", "Ehre"))
    return f'<label>Art <select name="art" {more}>{options}</select></label>'


@pytest.mark.parametrize("is_faulty", [False, True])
async def test_a_field_that_is_locked_once_the_record_is_made_holds_what_it_was_given(browser, serve, is_faulty):
    def locked(member):
        return form(line("name", member["name"]), kinds(member.get("art"), "disabled"))

    club = Club(form(line("name"), kinds()), locked, **{"art": "Gast"} if is_faulty else {})
    lab = await Lab(browser, serve(club.routes()).url, login={}).discover(CREATE)
    assert ['got back "Gast"' in summary for summary in lab.summaries] == [True] * is_faulty, lab.reasons
    assert "Create" in lab.laws("held")


async def test_blank_fields_for_one_more_part_are_not_taken_for_those_of_the_first(browser, serve):
    def with_parts(member):
        parts = (
            f'<label>Ort <input name="{key}" value="{html.escape(text)}"></label>'
            for key, text in (("7-ort", member.get("ort", "")), ("neu-ort", ""))
        )
        return form(line("name", member["name"]), *parts)

    lab = await Lab(browser, serve(Club(named({"name": ""}), with_parts).routes()).url, login={}).discover(CREATE)
    assert (lab.summaries, "Each field reads back as it was saved." in lab.reasons) == ([], True)


async def test_a_new_record_is_seen_at_the_end_of_a_very_long_list(browser, serve):
    club = Club(named({"name": ""}), named, others=200)
    lab = await Lab(browser, serve(club.routes()).url, login={}).discover(CREATE)
    assert (lab.summaries, "An accepted record exists afterwards, once." in lab.reasons) == ([], True)


async def test_a_log_that_tells_of_a_record_twice_is_not_its_list(browser, serve):
    club = Club(named({"name": ""}), named)

    def log(_):
        events = [(name, event) for name, _ in club.rows() for event in ("Angelegt", "Zugeordnet")]
        return '<a href="/member/add">Neu</a>' + table(["Name", "Vorgang"], events)

    lab = await Lab(browser, serve(club.routes() | {"/": log, "/members": log}).url, login={}).discover(CREATE)
    assert (lab.summaries, "Create" in lab.laws("held")) == ([], True)


async def test_a_pencil_that_edits_one_cell_is_passed_over_for_the_whole_form(browser, serve):
    keys = ("name", "ort", "beruf", "verein")
    club = Club(
        form(*map(line, keys)), lambda member: form(*(line(key, member.get(key, "")) for key in keys)), beruf=""
    )
    rows = club.rows
    club.rows = lambda: [
        (f'{name} <a href="/cell/{at}">Bearbeiten</a>', place) for at, (name, place) in enumerate(rows())
    ]
    routes = club.routes() | {"/cell/2": lambda _: form(line("name", club.all[2]["name"]))}
    lab = await Lab(browser, serve(routes).url, login={}).discover(CREATE)
    assert [summary.partition("› ")[2][:5] for summary in lab.summaries] == ["Beruf"], lab.reasons


CHOOSER = """<label>Verein <input required name="verein" id="verein" style="display: none"><button type="button"
id="knopf" onclick="wahl.showModal()">Auswählen…</button></label>"""
CHOICES = """<dialog id="wahl"><table><thead><tr><th>Name<th>Ort<tr><th><input><th><input><tbody
onclick="knopf.textContent = verein.value = event.target.closest('tr').cells[0].textContent; wahl.close()">
<tr><td>Ruderer<td>Kiel<tr><td>Segler<td>Plön</table></dialog>"""


async def test_a_required_choice_behind_a_plain_button_is_made(browser, serve):
    club = Club(form(line("name"), CHOOSER) + CHOICES, named)
    lab = await Lab(browser, serve(club.routes()).url, login={}).discover(CREATE)
    assert (club.all[-1].get("verein"), lab.summaries) == ("Segler", []), lab.reasons


async def test_a_mail_is_saved_as_a_draft_and_never_sent(browser, serve):
    buttons = '<button name="do" value="send">Speichern und senden</button><button name="do" value="keep">Nur speichern'
    club = Club(f'<form method="post">{line("name")}{line("bcc")}{buttons}</button></form>', named)
    await Lab(browser, serve(club.routes()).url, login={}).discover(CREATE)
    assert {each["do"] for each in club.all[2:]} == {"keep"}


async def test_a_text_that_is_refused_for_its_length_is_tried_short_with_its_accents(browser, serve):
    club = Club(
        form(line("name")), lambda member: form(line("name", member["name"]), line("ort", member.get("ort", "")))
    )

    def save(handler):
        if any(len(text) > 60 for text in sent(handler).values()):
            return Answer('<p role="alert">Das ging nicht.', 400)
        club.all[2] = sent(handler) | {"ort": sent(handler)["ort"].encode().decode("latin-1")}
        return redirect("/members")

    lab = await Lab(browser, serve(club.routes() | {"POST /member/2": save}).url, login={}).discover(
        CREATE, "every_field_reads_back"
    )
    assert [summary.partition("› ")[2][:3] for summary in lab.summaries] == ["Ort"], lab.reasons


async def test_a_form_whose_link_stands_apart_from_its_row_is_found_by_its_number(browser, serve):
    club = Club(named({"name": ""}), named, ort="")

    def grid(_):
        links = "".join(f'<p><a href="/member/{at}/change">⚙</a>' for at in range(len(club.all)))
        rows = [(html.escape(each["name"]), "Kiel") for each in club.all]
        return '<a href="/member/add">Neu</a>' + table(["Name", "Stadt"], rows) + links

    lab = await Lab(browser, serve(club.routes() | {"/members": grid}).url, login={}).discover(CREATE)
    assert [summary.partition("› ")[2][:3] for summary in lab.summaries] == ["Ort"], lab.reasons


async def test_a_count_of_characters_is_no_part_of_a_fields_name(browser, serve):
    site = serve({"/": "<label>Notiz <textarea></textarea><span>noch 310/500</span></label>"})
    async with driving(browser, site.url) as driver:
        assert [(field.key, field.label) for field in driver.visit.page.inputs] == [("Notiz", "Notiz")]


async def test_a_page_with_one_edit_for_a_text_and_another_for_the_rest_has_both_tried(browser, serve):
    club = Club(form(*map(line, ("name", "ort", "beruf", "notiz"))), named)

    def answer(handler):
        _, _, number, *part = handler.path.split("/")
        member, here = club.all[int(number)], f"/member/{number}"
        if not part:
            links = f'<p><a href="{here}/a">Edit</a><div class="kopf"><a href="{here}/b">Edit the member</a></div>'
            return f"<h1>{html.escape(member['name'])}</h1>{links}"
        keys = ["notiz"] if part == ["a"] else ["name", "ort", "beruf"]
        if handler.command == "GET":
            return form(*(line(key, member.get(key, "")) for key in keys))
        member |= sent(handler) | {keys[-1]: sent(handler)[keys[-1]][:14]}
        return redirect(here)

    lab = await Lab(browser, serve(club.routes() | {"*": answer}).url, login={}).discover(
        CREATE, "every_field_reads_back", "list_page_and_form_agree"
    )
    assert {summary.partition("› ")[2][:5] for summary in lab.summaries} == {"Beruf", "Notiz"}, lab.reasons


async def test_a_line_whose_text_only_goes_into_the_address_makes_no_record(browser, serve):
    asking = "event.key === 'Enter' && history.pushState(null, '', '?f=' + encodeURIComponent(this.value))"
    bar = f'<label>Name <input name="name" onkeydown="{asking}"></label>'
    site = serve({"*": bar + table(["Name", "Ort"], [("Ada", "Kiel"), ("Bo", "Plön")])})
    lab = await Lab(browser, site.url, login={}).discover(CREATE)
    assert (lab.laws("held"), "its form only narrows the list beside it" in lab.reasons) == (set(), True), lab.reasons
