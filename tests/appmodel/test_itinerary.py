"""What earlier looks have shown changes the price of those that are left."""

from swarm.appmodel.itinerary import Itinerary
from swarm.appmodel.routes import Routes
from swarm.records.actions import goto
from swarm.records.appmodel import ListModel
from swarm.records.experiments import Trip

APP = "http://app.test/"


def trip(path, **facts):
    return Trip(way=(goto(APP + path),), **facts)


def prices(itinerary):
    return {each.way[0].value.removeprefix(APP): cost for cost, each in itinerary.offers("", Routes(()))}


def after_tables_of(rows):
    itinerary = Itinerary()
    itinerary.add(trip("orte/"))
    itinerary.add(trip("leer/neu", creates=True))
    itinerary.add(trip("voll/neu", creates=True, origin_sample="rows"))
    for count in rows:
        table = ListModel(route="/", way=(), name="", component="table", selector="tr", columns=("Name",), rows=count)
        itinerary.note(trip("arten/"), True, [table])
    return prices(itinerary)


def test_among_many_empty_lists_the_form_of_one_in_use_goes_first():
    cost = after_tables_of([0] * 20)
    assert cost["voll/neu"] < cost["orte/"] < cost["leer/neu"]
    assert len(set(after_tables_of([0, 0, 30] * 10).values())) == 1


def test_a_link_that_brought_nothing_on_other_lists_waits_whatever_its_query():
    itinerary = Itinerary()
    itinerary.add(trip("views/add/?table=Orte", label="Save"))
    itinerary.add(trip("views/all/?table=Orte", label="Views"))
    for table in ("Arten", "Wege", "Halter"):
        itinerary.note(trip(f"views/add/?table={table}", label="Save"), False, [])
    cost = prices(itinerary)
    assert cost["views/add/?table=Orte"] > cost["views/all/?table=Orte"]
