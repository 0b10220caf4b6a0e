"""One script that does everything by its query, with actions in its headings and pictures for rows."""

import html

import pytest

from tests.support.laws_lab import CREATE, Lab
from tests.support.markup import form, line, sent
from tests.support.site import redirect

EDIT, DELETE = "every_field_reads_back", "a_delete_removes_that_record_alone"
PLACES = ["Weir", "Bridge", "Island"]
FINDER = """<label for="place_id">Place</label><input type="hidden" id="place_id" name="place_id" value="%s"><input
type="text" name="_place_id" class="autocomplete" value="%s" onfocus="nextElementSibling.hidden = false">
<ul class="dropdown" hidden onclick="const line = previousElementSibling; hidden = true
line.value = event.target.innerText; line.previousElementSibling.value = event.target.value">%s</ul>"""


class Albums:
    def __init__(self, fault=""):
        self.fault, self.last = fault, 3
        self.albums = {str(n): {"name": name} for n, name in enumerate(["Regatta", "Dinner", "Zeal"], 1)}

    def page(self, handler):
        asked = sent(handler)
        number, action = asked.get("id", ""), asked.get("action", "")
        if action == "really":
            numbers = sorted(self.albums, key=lambda each: self.albums[each]["name"])
            del self.albums[numbers[numbers.index(number) - (self.fault == "neighbour")]]
            return redirect("/")
        if action == "delete":
            return f'<h1>Delete it?</h1><a href="/?action=really&id={number}">confirm</a>'
        if action == "new" or number in self.albums:
            return self.editor(number)
        names = sorted((album["name"], number) for number, album in self.albums.items())
        rows = "".join(f'<li><a href="/?id={n}">{html.escape(name)}</a> <i>Album</i>' for name, n in names)
        return f'<h1><ul><li><a href="/?action=new">new</a></ul>Albums</h1><ul class="all">{rows}</ul>'

    def editor(self, number):
        album = self.albums.get(number, {})
        delete = f'<li><a href="/?action=delete&id={number}">delete</a>' * bool(number)
        place = album.get("place_id", "")
        options = "".join(f'<li value="{at}">{name}' for at, name in enumerate(PLACES, 1))
        adder = "<select name='member'><option value='0'><option>Ann Oar<option>Bo Keel</select>"
        return f'<h1><ul><li><a href="/">return</a>{delete}</ul>Album</h1>' + form(
            f'<input type="hidden" name="id" value="{number}">',
            line("name", album.get("name", "")),
            line("story", album.get("story", "")),
            FINDER % (place, PLACES[int(place) - 1] if place else "", options),
            f"<p>{album.get('members', '')}</p>{adder}",
        )

    def save(self, handler):
        values = sent(handler)
        if not (number := values.get("id")):
            self.last += 1
            number, values = str(self.last), values | {"story": ""} if self.fault == "story" else values
        members = f"{self.albums.get(number, {}).get('members', '')} {values['member'].strip('0')}"
        self.albums[number] = values | {"members": members}
        return self.editor(number)

    @property
    def routes(self):
        return {"GET /": self.page, "POST /": self.save}


@pytest.mark.parametrize(
    ("fault", "expected"), [("", ""), ("story", "got back nothing"), ("neighbour", "deleting one row removed another")]
)
async def test_a_form_that_comes_back_as_the_new_records_is_accepted(browser, serve, fault, expected):
    albums = Albums(fault)
    lab = await Lab(browser, serve(albums.routes).url, login={}).discover(CREATE, EDIT, DELETE)
    assert [expected in summary for summary in lab.summaries] == [True] * bool(fault), lab.reasons
    assert "Round trip" in lab.laws("held")
    assert [things.name for things in lab.model.collections if things.create] == ["Albums"]


@pytest.mark.parametrize("skipped", [0, 1])
async def test_pictures_are_rows_and_their_pager_is_not(browser, serve, skipped):
    def gallery(handler):
        start = int(sent(handler).get("off", 0))
        shown = range(start + skipped * bool(start), min(start + skipped * bool(start) + 6, 16))
        cards = "".join(f'<div class="thumb"><a href="/photo?n={n}"><img alt="Boat {n}"></a></div>' for n in shown)
        pages = (f'<li class="{"current" * (n * 6 == start)}"><a href="/?off={n * 6}">{n + 1}</a>' for n in range(3))
        return f'<div>{cards}</div><ul class="pager">{"".join(pages)}</ul><p>{start + 1} to {start + 6} of 16</p>'

    site = serve({"/": gallery, "*": "<h1>Photo</h1>"})
    lab = await Lab(browser, site.url, login={}).discover("pages_hold_each_row_once")
    assert ["the list has 15 rows" in summary for summary in lab.summaries] == [True] * skipped, lab.reasons
    assert "Paging" in lab.laws("held")


async def test_a_form_that_sends_mail_is_not_sent(browser, serve):
    site = serve({"/": '<a href="/mail/new">New mail</a>', "/mail/new": form(line("subject"), button="Send by email")})
    await Lab(browser, site.url, login={}).discover()
    assert ("GET /mail/new" in site.asked(), site.writes()) == (True, set())
