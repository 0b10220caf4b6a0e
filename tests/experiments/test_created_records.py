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


def kept_kind(member):
    others = "".join(f"<option>{each}" for each in ("Gast", "Voll", "Ehre") if each != member.get("art"))
    keeping = f'<option value="" selected>{member.get("art")} (unverändert)'
    return f'<label>Art <select name="art">{keeping}{others}</select></label>'


UNITS = '<select name="dauer-units"><option>Minuten<option>Stunden</select>'
BOXES = '<label><input type="checkbox" name="aktiv"> Aktiv</label>'
BOXES += '<div><label><input type="checkbox"> Nur gewählte</label></div>'


@pytest.mark.parametrize(
    ("blank", "filled"),
    [
        (kinds(), kept_kind),
        (line("dauer", more='type="number"') + UNITS, lambda member: line("dauer", member["dauer"]) + UNITS),
        (BOXES, lambda _: BOXES.replace('name="aktiv"', 'name="aktiv" checked')),
        (line("new-note"), lambda _: line("new-note")),
    ],
    ids=["a choice that is kept", "a unit", "a box that is not sent", "a line for one more note"],
)
async def test_a_field_that_stores_nothing_of_its_own_is_not_lost(browser, serve, blank, filled):
    club = Club(form(line("name"), blank), lambda member: form(line("name", member["name"]), filled(member)))
    lab = await Lab(browser, serve(club.routes()).url, login={}).discover(CREATE)
    assert (lab.summaries, "Each field reads back as it was saved." in lab.reasons) == ([], True)


async def test_a_borderless_line_for_a_tag_is_sent_with_its_form(browser, serve):
    tags = '<label for=t>Tags</label><div style="border:1px solid"><input id=t name=tags style="border:0"></div>'
    club = Club(form(line("name"), tags), lambda member: form(line("name", member["name"]), tags))
    lab = await Lab(browser, serve(club.routes()).url, login={}).discover(CREATE)
    assert ['Tags: saved "swm' in summary for summary in lab.summaries] == [True], lab.reasons
    assert len(club.all) == 3


async def test_a_text_that_is_cut_far_from_its_start_says_where(browser, serve):
    club = Club(named({"name": ""}), lambda member: named(member | {"ort": member.get("ort", "")[:80]}))
    lab = await Lab(browser, serve(club.routes()).url, login={}).discover(CREATE)
    assert ["characters, got back the first" in summary for summary in lab.summaries] == [True]


async def test_a_long_text_is_tried_though_the_full_form_is_refused(browser, serve):
    class Strict(Club):
        def add(self, handler):
            refusal = '<p class="error">Das geht nicht.</p>' + self.blank
            return Answer(refusal, status=400) if sent(handler)["ort"] else super().add(handler)

    note = '<label>Notiz <textarea name="notiz"></textarea></label>'
    club = Strict(form(line("name"), line("ort"), note), lambda member: form(line("name", member["name"]), note))
    lab = await Lab(browser, serve(club.routes()).url, login={}).discover(CREATE)
    assert ["Notiz: saved" in summary for summary in lab.summaries] == [True], lab.reasons


@pytest.mark.parametrize(("words", "is_lost"), [("Permission denied", False), ("All members", True)])
async def test_a_record_that_is_denied_in_plain_words_is_not_lost(browser, serve, words, is_lost):
    club = Club(named({"name": ""}), named)
    site = serve(club.routes() | {"POST /member/add": f'<p>{words}</p><a href="/members">Mitglieder</a>'})
    lab = await Lab(browser, site.url, login={}).discover(CREATE)
    assert ["is not in the list" in summary for summary in lab.summaries] == [True] * is_lost, lab.reasons


@pytest.mark.parametrize(("kept_by", "is_lost"), [({"add", "edit"}, False), ({"edit"}, True), (set(), False)])
async def test_a_comment_that_an_edit_keeps_is_kept_by_a_new_record(browser, serve, kept_by, is_lost):
    def commented(member):
        text = html.escape(member.get("comment", ""))
        return form(line("name", member["name"]), f'<label>Comment <textarea name="comment">{text}</textarea></label>')

    def edit(handler):
        club.all[int(handler.path.split("/")[2])] = sent(handler) | ({} if "edit" in kept_by else {"comment": ""})
        return redirect("/members")

    club = Club(commented({"name": ""}), commented, **{} if "add" in kept_by else {"comment": ""})
    site = serve(club.routes() | {f"POST /member/{at}": edit for at in range(9)})
    lab = await Lab(browser, site.url, login={}).discover(CREATE, "a_remark_survives_creating")
    assert ["got back nothing; an edit keeps it" in each for each in lab.summaries] == [True] * is_lost, lab.reasons
    for seen in lab.sightings:
        assert (await lab.prove(seen)).proof == "verified"


async def test_a_question_that_names_our_record_may_speak_of_all_its_parts(browser, serve):
    def asking(handler):
        name = html.escape(club.all[int(sent(handler)["id"])]["name"])
        return f"<p>{name} wirklich löschen?</p>" + form(button="Mitglied und alle Beiträge löschen")

    def rows():
        return [(*row, f'<a href="/member/delete?id={at}">Löschen</a>') for at, row in enumerate(club.rows())]

    club = Club(named({"name": ""}), named)
    routes = {
        "/members": lambda _: '<a href="/member/add">Neu</a>' + table(["Name", "Ort", ""], rows()),
        "GET /member/delete": asking,
        "POST /member/delete": lambda _: redirect("/members"),
    }
    lab = Lab(browser, serve(club.routes() | routes).url, login={})
    await lab.discover(CREATE, "a_delete_removes_that_record_alone")
    assert ["a row was deleted, and is still there" in each for each in lab.summaries] == [True], lab.reasons


@pytest.mark.parametrize("others_have_it", [False, True])
async def test_a_field_that_only_the_edit_form_has_is_stored_if_another_record_has_it(browser, serve, others_have_it):
    def edit(handler):
        club.all[int(handler.path.split("/")[2])] = sent(handler) | {"lage": ""}
        return redirect("/members")

    club = Club(form(line("name")), lambda m: form(line("name", m["name"]), line("lage", m.get("lage", ""))))
    club.all = [each | {"lage": "Kiel" * others_have_it} for each in club.all]
    site = serve(club.routes() | {f"POST /member/{at}": edit for at in range(2, 9)})
    lab = await Lab(browser, site.url, login={}).discover(
        CREATE, "every_field_reads_back", "a_field_that_others_have_is_kept"
    )
    assert ["Lage: saved" in summary for summary in lab.summaries] == [True] * others_have_it, lab.reasons
    for seen in lab.sightings:
        assert (await lab.prove(seen)).proof == "verified"


async def test_a_box_that_arms_the_delete_is_ticked(browser, serve):
    def delete(handler):
        if "delete" in sent(handler):
            club.all[int(handler.path.split("/")[2])]["name"] = "Ausgetreten"
        return redirect("/members")

    arming = form('<label><input type="checkbox" name="delete"> Ja, wirklich</label>', button="Löschen")
    club = Club(named({"name": ""}), lambda member: named(member) + arming)
    lab = Lab(browser, serve(club.routes() | {f"POST /member/{at}": delete for at in range(2, 9)}).url, login={})
    await lab.discover(CREATE, "a_delete_removes_that_record_alone")
    assert (lab.summaries, "A delete reaches that row's record." in lab.reasons) == ([], True), lab.reasons


@pytest.mark.parametrize("is_faulty", [False, True])
async def test_a_save_that_asks_for_a_word_about_the_change_is_given_one(browser, serve, is_faulty):
    def editor(member):
        return f"""<main>{line("name", member["name"], "id=text")}
            <button type="button" onclick="asking.hidden = false; carried.value = text.value">Speichern</button></main>
            <form method="post" id="asking" hidden><input type="hidden" name="name" id="carried">
            <label>Commit message <input name="commit" required></label><button>Speichern</button></form>"""

    def edit(handler):
        club.all[int(handler.path.split("/")[2])] = {"name": sent(handler)["name"][: 20 if is_faulty else None]}
        return redirect("/members")

    club = Club(form(line("name")), editor)
    lab = Lab(browser, serve(club.routes() | {f"POST /member/{at}": edit for at in range(2, 9)}).url, login={})
    await lab.discover(CREATE, "every_field_reads_back")
    assert ["Name: saved" in summary for summary in lab.summaries] == [True] * is_faulty, lab.reasons
    assert "Round trip" in lab.laws("held")


async def test_a_question_that_a_script_draws_in_place_of_the_list_is_answered(browser, serve):
    def ask_or_delete(handler):
        chosen = sent(handler)
        if "sure" in chosen:
            club.all[int(chosen["id"])]["name"] = "Ausgetreten"
            return redirect("/members")
        hidden = f'<input type="hidden" name="id" value="{chosen["id"]}"><input type="hidden" name="sure">'
        return f"<p>{html.escape(club.all[int(chosen['id'])]['name'])}</p>" + form(hidden, button="Weiter")

    def members(_):
        asks = "fetch('', {{method: 'POST', body: 'id={}'}}).then(r => r.text()).then(t => document.body.innerHTML = t)"
        rows = [(*row, f'<button onclick="{asks.format(at)}">Löschen</button>') for at, row in enumerate(club.rows())]
        return '<a href="/member/add">Neu</a>' + table(["Name", "Ort", ""], rows)

    club = Club(named({"name": ""}), named)
    lab = Lab(browser, serve(club.routes() | {"/members": members, "POST /members": ask_or_delete}).url, login={})
    await lab.discover(CREATE, "a_delete_removes_that_record_alone")
    assert (lab.summaries, "A delete reaches that row's record." in lab.reasons) == ([], True), lab.reasons
