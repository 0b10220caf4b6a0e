"""What the model makes of a second view of something that it knows."""

from swarm.appmodel.likeness import Likeness
from swarm.appmodel.merging import Model
from swarm.appmodel.views import name_of
from swarm.records.actions import goto
from swarm.records.appmodel import Collection, FormModel, ListModel
from swarm.records.content import Input
from swarm.records.experiments import View
from swarm.records.steps import Page

APP = "http://app.test"


def view(path, depth=1, **parts):
    return View(url=APP + path, name="", shape=path.partition("?")[0], depth=depth, **parts)


def with_a_form(path, depth, is_a_rows):
    fields = tuple(Input(key=key, widget="text") for key in ("name", "price", "stock", "note"))
    form = FormModel(route="", way=(goto(APP + path),), fields=fields, is_a_rows=is_a_rows)
    return view(path, depth, blank_forms=(form,))


def test_a_form_that_was_first_met_as_a_copy_of_a_row_gets_its_own_address():
    model = Model(None)
    model.see(with_a_form("/items/add?copy_from=6", 3, is_a_rows=True))
    model.see(with_a_form("/items/add", 1, is_a_rows=False))
    assert [(each.create.way[0].value, each.depth) for each in model.collections.values()] == [(f"{APP}/items/add", 1)]


def test_rows_with_no_header_that_page_after_page_shows_are_a_menu():
    model = Model(None)
    for path in ("/tools", "/reports", "/people", "/themes"):
        menu = ListModel(route="", way=(goto(APP + path),), component="ul.top", rows=6, sample="the same")
        model.see(view(path, lists=(menu,)))
    assert len(model.collections) == 2


def test_a_form_beside_another_is_its_twin_only_with_the_same_fields():
    def form(kind, keys):
        fields = tuple(Input(key=key, widget="text") for key in keys)
        create = FormModel(route=f"/firm/item/{kind}/new/", way=(goto(APP),), fields=fields)
        return Collection(key=kind, name=kind, create=create)

    known = [form("expense", "abcde"), form("service", "abcdef"), form("stock", "abcde")]
    likeness = Likeness({each.key: each for each in known})
    assert [likeness.is_a_twin(each, by_its_list=False) for each in known] == [False, False, True]


def test_a_form_below_its_own_table_does_not_wait_because_its_siblings_were_refused():
    def form(kind, **facts):
        create = FormModel(route=f"/admin/shop/{kind}/add/", way=(goto(APP),), fields=(), **facts)
        return Collection(key=kind, name=kind, create=create)

    table = ListModel(route="/admin/shop/place/", way=(goto(APP),), component="table", columns=("Name", "Town"))
    known = [form("job", refusal="No."), form("place"), form("plugin"), Collection(key="t", name="", listing=table)]
    likeness = Likeness({each.key: each for each in known})
    assert [likeness.listless_siblings(each) for each in known[1:3]] == [0, 1]


def test_a_page_that_serves_many_kinds_is_named_after_the_one_that_is_asked_for():
    assert name_of(Page(url=f"{APP}/_/#/collections?collection=spare_parts&sort=name")) == "Spare parts"
