"""Records that stand in no marked-up list, and deletes that want an assurance."""

import html

import pytest

from tests.support.laws_lab import CREATE, Lab
from tests.support.markup import form, line, sent
from tests.support.site import redirect

DELETE = "a_delete_removes_that_record_alone"
ASSURANCES = {
    "a box": '<label><input type="checkbox" name="confirm"> Ja, ich bin sicher</label>',
    "its name": line("wiederholung"),
}


class Remarks:
    """Each remark is a bare paragraph between the page's other parts."""

    def __init__(self, wants, takes_the_next=False):
        self.all, self._made = {0: "Bitte lüften"}, 0
        self._wants, self._takes_the_next = wants, takes_the_next
        self.routes = {"/": self._page, "*": self._delete}

    def _page(self, handler):
        if handler.command == "POST":
            self._made += 1
            self.all[self._made] = sent(handler)["text"].strip()
            return redirect("/")
        remarks = (f'<p>{html.escape(text)} <a href="/{n}/delete">Löschen</a></p>' for n, text in self.all.items())
        return f"<h1>Flur</h1><div>{''.join(remarks)}{form(line('text', '', 'required'), button='Hinzufügen')}</div>"

    def _delete(self, handler):
        number, given = int(handler.path.split("/")[1]), sent(handler)
        if "confirm" in given or given.get("wiederholung") == self.all[number]:
            del self.all[number + self._takes_the_next]
            return redirect("/")
        objection = '<p class="error">Nicht bestätigt.</p>' * (handler.command == "POST")
        return f"<h1>{html.escape(self.all[number])}</h1>{objection}{form(ASSURANCES[self._wants], button='Löschen')}"


@pytest.mark.parametrize("wants", ASSURANCES)
async def test_they_are_deleted_with_the_assurance_that_is_asked_for(browser, serve, wants):
    remarks = Remarks(wants)
    lab = await Lab(browser, serve(remarks.routes).url, login={}).discover(CREATE, DELETE)
    assert (lab.summaries, lab.laws("held")) == ([], {"Create", "Right record"}), lab.reasons
    await lab.tidy()
    assert remarks.all == {0: "Bitte lüften"}


async def test_a_delete_that_takes_the_next_one_is_proved(browser, serve):
    lab = await Lab(browser, serve(Remarks("a box", takes_the_next=True).routes).url, login={}).discover(CREATE, DELETE)
    (seen,) = lab.sightings
    assert "removed another" in seen.violation.summary
    assert (await lab.prove(seen)).proof == "verified"
