"""Every law against the library's faults: from an address alone to the sighting, its proof and its exported test."""

import asyncio
import copy
import re
from typing import NamedTuple, get_args

import pytest

from swarm.proof.export import export_test
from swarm.records.appmodel import Law
from swarm.records.settings import Login
from tests.support.exported import outcomes
from tests.support.laws import ENVIRON, Library, served
from tests.support.laws_lab import CREATE, Lab
from tests.support.members import TWO_ACCOUNTS


class Fault(NamedTuple):
    switch: str
    law: Law
    experiment: str
    summary: str
    # A switch that its sound twin has too.
    given: str = ""


# fmt: off
ONE_FOR_EACH_LAW = [
    Fault("one choice of three", "Round trip", "every_field_reads_back", "Themen: saved . choices, got back 1"),
    Fault("created twice", "Create", "a_new_record_is_there_once", "listed twice"),
    Fault("field wiped", "Nothing else changes", "an_edit_changes_that_field_alone", "Klappentext: .* to nothing"),
    Fault("wrong item removed", "Right record", "a_delete_removes_that_record_alone", "removed another"),
    Fault("count off by one", "Paging", "pages_hold_each_row_once", "count is 22, and the list has 21"),
    Fault("numbers sorted as text", "Sort", "a_header_sorts_its_column", "Seiten: sorting orders it as text"),
    Fault("search ignored", "Search and filter", "a_search_narrows_the_list", "search is ignored"),
    Fault("refusal forgets", "Refusal", "a_refusal_speaks_and_keeps_the_input", "without what was typed"),
    Fault("move not kept", "Order", "a_moved_row_stays_there", "back in its old place"),
    Fault("list shows another number", "Agreement", "list_page_and_form_agree", "Seiten: the list shows"),
    Fault("open to others", "Rights", "a_private_record_is_closed_to_others", "another account can read"),
]
OTHER_KINDS = [
    Fault("false success", "Create", "a_failed_request_is_not_called_done", "its request had failed", "by script"),
    Fault("tick not kept", "Round trip", "a_tick_in_a_row_stays", "a tick in a row", "rows have a tick"),
    Fault("edit drops a field", "Round trip", "every_field_reads_back", "Klappentext: saved"),
    Fault("sort drops filter", "Search and filter", "a_filter_stays_in_force", "lost by sorting"),
]
RARER_KINDS = [
    Fault("create lost", "Create", "a_new_record_is_there_once", "is not in the list"),
    Fault("edit lost", "Round trip", "every_field_reads_back", "no other change was kept"),
    Fault("a day off", "Round trip", "every_field_reads_back", "Erschienen: saved"),
    Fault("escaped on saving", "Round trip", "every_field_reads_back", "Klappentext: saved .*&amp;"),
    Fault("long text cut", "Round trip", "long_text_and_zero_read_back", "Klappentext: saved"),
    Fault("cannot be emptied", "Round trip", "an_emptied_field_stays_empty", "Klappentext: saved nothing"),
    Fault("file mangled", "Round trip", "a_file_keeps_its_bytes", "Leseprobe: .* other bytes", "takes a file"),
    Fault("setting lost", "Round trip", "a_setting_reads_back", 'Ort: saved .* got back "Kassel"'),
    Fault("quick action wipes", "Nothing else changes", "a_quick_action_erases_nothing", 'Klappentext: "Signieren"'),
    Fault("link to a neighbour", "Right record", "a_rows_link_opens_that_record", "opens another record"),
    Fault("bulk skips one", "Right record", "a_bulk_delete_reaches_the_selected_alone", "left one in the list"),
    Fault("pages overlap", "Paging", "pages_hold_each_row_once", "repeated on two pages"),
    Fault("pager drops size", "Paging", "a_page_size_is_kept", "page size of 5 is lost"),
    Fault("one direction", "Sort", "a_header_sorts_its_column", "does not reverse it"),
    Fault("pager drops sort", "Sort", "a_header_sorts_its_column", "lost on the next page"),
    Fault("filter ignored", "Search and filter", "a_filter_shows_what_it_names", "is ignored"),
    Fault("count ignores search", "Search and filter", "a_search_narrows_the_list", "stated count is 21"),
    Fault("search keeps the page", "Search and filter", "a_search_narrows_the_list", "from a later page"),
    Fault("silent refusal", "Refusal", "a_refusal_speaks_and_keeps_the_input", "with no message"),
    Fault("refused and stored", "Refusal", "a_refusal_speaks_and_keeps_the_input", "stored all the same",
          "text field wants a number"),
    Fault("page shows another number", "Agreement", "list_page_and_form_agree", "Seiten: its page shows"),
    Fault("name cut short", "Create", "a_new_record_is_there_once", 'Titel: saved .* got back "swm..."'),
    Fault("edit reaches all", "Nothing else changes", "an_edit_leaves_its_neighbour_alone", "changed another"),
    Fault("signed filter ignored", "Search and filter", "opposite_choices_show_other_rows", "the same 10 rows"),
    Fault("column filter ignored", "Search and filter", "a_filter_shows_what_it_names", "Titel", "has a column filter"),
    Fault("filter skips a row", "Search and filter", "a_filter_shows_what_it_names", "leaves out", "few are novels"),
    Fault("list shows another month", "Agreement", "list_page_and_form_agree", "Erschienen: the list shows"),
    Fault("list denies a tick", "Agreement", "list_page_and_form_agree", 'shows "Nein"', "ticks in words"),
    Fault("page escapes twice", "Agreement", "list_page_and_form_agree", "Klappentext: its page shows"),
]
# fmt: on
# One process learns the library for all these tests.
pytestmark = pytest.mark.xdist_group("laws")


def each(faults, *marks):
    return [pytest.param(fault, id=fault.switch, marks=marks) for fault in faults]


class Night(NamedTuple):
    lab: Lab
    library: Library
    before: tuple


@pytest.fixture(scope="module")
async def sound(browser):
    library = Library()
    before = copy.deepcopy((library.books, library.settings))
    with served(library) as url:
        lab = await Lab(browser, url).discover()
        return Night(await lab.tidy(), library, before)


@pytest.fixture(scope="module")
async def earlier(browser):
    with served(Library()) as url:
        return await Lab(browser, url).discover(CREATE)


@pytest.fixture
def proven(browser, serve, earlier):
    """Runs the fault's experiment on what an earlier night has learned, and has its sighting verified."""

    async def prove(fault):
        lab = Lab(browser, serve(Library(fault.switch, fault.given).routes).url)
        # An earlier night keeps a page of settings only once it has saved it.
        is_known = not fault.given and fault.experiment != "a_setting_reads_back"
        await (lab.run_with(earlier, fault.experiment) if is_known else lab.discover(CREATE, fault.experiment))
        matching = [seen for seen in lab.sightings if re.search(fault.summary, seen.violation.summary)]
        assert matching, (lab.summaries, lab.reasons)
        replay = await lab.prove(matching[0])
        assert (replay.proof, len(replay.film)) == ("verified", 2), replay.reason
        assert len(replay.stills) == len(replay.plan) and any(replay.stills)
        sent_by = {replay.plan[asked.step - 1].kind for asked in replay.asked if asked.method == "POST"}
        assert replay.asked and not sent_by & {"goto", "fill_form"}
        assert fault.law in lab.laws("broken")
        return export_test(matching[0], replay, lab.url, Login.model_validate(TWO_ACCOUNTS))

    return prove


def test_the_sound_library_keeps_every_law(sound):
    assert sound.lab.summaries == []
    assert sound.lab.laws("held") == set(get_args(Law)) == {fault.law for fault in ONE_FOR_EACH_LAW}


def test_the_model_joins_the_list_with_its_forms(sound):
    books, settings = sorted(sound.lab.model.collections, key=lambda things: things.name)
    assert (books.name, books.create.submit, books.edit.route) == ("Bücher", "Übernehmen", "/buecher/:id/bearbeiten")
    assert (books.listing.sorts, books.name_field) == (("Titel", "Seiten", "Erschienen"), "titel")
    assert (settings.name, settings.create, settings.listing) == ("Einstellungen", None, None)


def test_its_records_are_removed_and_its_settings_put_back(sound):
    assert (sound.library.books, sound.library.settings) == sound.before
    assert any('Ort was "Kassel"' in each.reason for each in sound.lab.of("tidied"))


@pytest.mark.parametrize("fault", each([*ONE_FOR_EACH_LAW[1:], *OTHER_KINDS]))
async def test_a_fault_is_sighted_and_verified(proven, fault):
    compile(await proven(fault), "its test", "exec")


@pytest.mark.parametrize(
    "fault", each(ONE_FOR_EACH_LAW[:1]) + each([*ONE_FOR_EACH_LAW[1:], *OTHER_KINDS, *RARER_KINDS], pytest.mark.long)
)
async def test_its_exported_test_fails_until_it_is_fixed(proven, serve, tmp_path, fault):
    test = await proven(fault)

    def outcome(name, *switches):
        (repro := tmp_path / name).mkdir()
        (repro / "test_it.py").write_text(test)
        return [*outcomes(repro, serve(Library(*switches, fault.given).routes).url, ENVIRON).values()]

    both = asyncio.to_thread(outcome, "faulty", fault.switch), asyncio.to_thread(outcome, "sound")
    assert await asyncio.gather(*both) == [["FAILED"], ["PASSED"]]


async def test_a_file_is_fetched_by_a_link_that_does_not_name_it(browser, serve):
    url = serve(Library("takes a file", "nameless download", "file mangled").routes).url
    lab = await Lab(browser, url).discover(CREATE, "a_file_keeps_its_bytes")
    assert ["other bytes" in each for each in lab.summaries] == [True], lab.reasons
