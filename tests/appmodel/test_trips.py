"""Which of a page's links are worth a look first."""

from swarm.appmodel.itinerary import Itinerary
from swarm.appmodel.trips import trips_from
from swarm.records.actions import goto
from swarm.records.content import Link, Listing, Row
from swarm.records.experiments import Trip, View
from swarm.records.steps import Page

APP = "http://app.test/"


def trips_to(**names):
    links = tuple(Link(href=APP + path.replace("_", "-"), name=name) for path, name in names.items())
    trips = trips_from(Page(url=APP, links=links), Trip(way=(goto(APP),)), [], lambda _: True, False, False)
    return sorted(trips, key=lambda trip: trip.cost)


def test_a_tab_with_records_comes_first_and_the_help_last():
    trips = trips_to(hilfe="Hilfe", wiki="Wiki", tickets="Tickets 55")
    assert [(trip.label, trip.depth > 1) for trip in trips] == [("Tickets 55", False), ("Wiki", False), ("Hilfe", True)]


def test_a_title_that_holds_the_word_new_makes_nothing():
    trips = trips_to(neu="Neu", quotes_for_a_new_deck_winch="Quotes for a new deck winch")
    assert [trip.creates for trip in trips] == [True, False]
    assert not trips_to(new_signs_at_fern_wood="New signs at Fern Wood")[0].creates


def test_a_link_below_a_record_called_new_still_acts_by_its_token():
    names = {"publish?_authenticator=1": "Freigeben", "add": "Anhang", "history": "Verlauf"}
    page = Page(url=f"{APP}new-york", links=tuple(Link(href=f"{APP}new-york/{a}", name=n) for a, n in names.items()))
    trips = trips_from(page, Trip(way=(goto(page.url),)), [], lambda _: True, False, False)
    assert {trip.label: trip.creates for trip in trips} == {"Anhang": True, "Verlauf": False}


def test_a_branch_of_a_menu_comes_before_its_leaves():
    paths = [*(f"wege/{letter}weg" for letter in "abcdefghijklm"), "wege"]
    page = Page(url=APP, links=tuple(Link(href=APP + path, name=path, in_chrome=True) for path in paths))
    trips = trips_from(page, Trip(way=(goto(APP),)), [], lambda _: True, False, False)
    assert min(trips, key=lambda trip: trip.cost).label == "wege"


def test_a_plus_with_no_name_is_not_taken_for_a_blank_header():
    listing = Listing(component="table", selector="tr", rows=(), headers=("Name", ""))
    page = Page(url=f"{APP}sites.php", listings=(listing,), links=(Link(href=f"{APP}sites.php?do=edit", hints="plus"),))
    trips = trips_from(page, Trip(way=(goto(page.url),)), [listing], lambda _: True, False, False)
    assert [trip.creates for trip in trips] == [True]


def test_a_row_that_offers_to_make_a_record_names_a_kind_even_below_a_tenants_number():
    home, paths = f"{APP}org/123/", ["leads/", "leads/add/", "handbook/"]
    rows = (Row(cells=("Leads", "Add")), Row(cells=("Handbook", "")))
    listing = Listing(component="table", selector="tr", rows=rows, headers=("Name", "Actions"))
    links = tuple(Link(href=home + path, name=path, listing=0, row=int("handbook" in path)) for path in paths)
    page = Page(url=home, listings=(listing,), links=links)
    trips = {
        each.label: each for each in trips_from(page, Trip(way=(goto(home),)), [listing], lambda _: True, False, False)
    }
    assert (trips["leads/"].from_a_row, trips["leads/"].cost, trips["handbook/"].from_a_row) == (False, 0, True)


def test_adding_to_the_favourites_makes_nothing():
    assert [trip.creates for trip in trips_to(merken="Add to favorites", neu="Add a bird")] == [True, False]


def test_a_lists_own_link_to_its_form_goes_before_the_menus_bare_one():
    links = (Link(href=f"{APP}orte/add/", name="Add", in_chrome=True), Link(href=f"{APP}orte/add/", name="Add place"))
    page = Page(url=f"{APP}orte/", links=links)
    trips = trips_from(page, Trip(way=(goto(page.url),)), [], lambda _: True, False, False)
    assert [trip.label for trip in trips] == ["Add place"]


def test_the_menu_of_a_query_router_is_no_filter_of_the_list_on_its_start_page():
    def cost_of_one(is_in_the_menu):
        places = ("artikel", "autoren", "rubriken", "worte", "dateien")
        links = tuple(Link(href=f"{APP}?seite={name}", name=name, in_chrome=is_in_the_menu) for name in places)
        rows = Listing(component="table", selector="tr", rows=(Row(cells=("Amsel", "Wald")),) * 3)
        page = Page(url=APP, links=links, listings=(rows,))
        return trips_from(page, Trip(way=(goto(APP),)), [rows], lambda _: True, False, False)[0].cost

    assert cost_of_one(True) < 1 < cost_of_one(False)


def test_a_page_whose_cards_are_no_list_is_seen_all_the_same():
    assert Itinerary().see(View(url=APP, name="Entwurf", shape="", word="Amsel"))


def test_of_many_links_to_add_the_lists_own_is_no_repeat_and_an_import_waits():
    names = {"arten/add/": "Add", "orte/import/": "Import", "orte/add/": "Add"}
    links = tuple(Link(href=APP + path, name=name, hints="upload" * (name == "Import")) for path, name in names.items())
    page = Page(url=f"{APP}orte/", links=links)
    found = trips_from(page, Trip(way=(goto(page.url),)), [], lambda _: True, False, False)
    trips = {each.way[0].value.removeprefix(APP): each for each in found}
    assert list(trips)[-1] == "arten/add/"
    assert trips["orte/import/"].cost > trips["orte/add/"].cost
