"""Forms, search boxes and buttons, told from hand-built pages."""

import pytest

from swarm.appmodel import recognise
from swarm.records.content import Input
from swarm.records.steps import Control, Form, Page

URL = "http://a.test/notes/7"


def line(key, form="f", **more):
    return Input(key=key, label=key, form=form, widget="text", type="text", css=f'input[name="{key}"]', **more)


def button(name, **more):
    return Control(ref=name or more["hints"], role="button", tag="button", name=name, **more)


def page(method, inputs, controls):
    return Page(url=URL, forms=(Form(ref="f", action=URL, method=method),), inputs=inputs, controls=controls)


@pytest.mark.parametrize(("method", "label"), [("POST", "Übernehmen"), ("", "Speichern")])
def test_a_records_keywords_are_no_search_box(method, label):
    shown = page(method, (line("keywords", value=("a, b",)),), (button(label, form="f", submits=True),))
    assert recognise.search_boxes(shown) == []
    assert [list(form) for form in recognise.forms_on(shown)] == [["keywords"]]


@pytest.mark.parametrize(("method", "label"), [("GET", "Los"), ("POST", "Suchen")])
def test_a_search_is_no_form_that_stores(method, label):
    shown = page(method, (line("keywords"),), (button(label, form="f", submits=True),))
    assert [box.key for box in recognise.search_boxes(shown)] == ["keywords"]
    assert recognise.forms_on(shown) == []


def test_a_button_that_the_typing_enabled_comes_before_one_that_adds_a_part():
    adds = button("Add asset", form="f", submits=True)
    blank, filled = page("", (line("name"),), (adds,)), page("", (line("name"),), (adds, button("Create")))
    assert recognise.submit_buttons(filled, recognise.forms_on(filled)[0], blank)[0].name == "Create"


def test_a_save_icon_in_the_header_sends_fields_that_have_no_form():
    icons = (button("", hints="icon add"), button("", hints="icon check", in_chrome=True))
    shown = Page(url=URL, inputs=(line("name", form="main"),), controls=icons)
    assert [each.hints for each in recognise.submit_buttons(shown, recognise.forms_on(shown)[0])] == ["icon check"]


def test_a_box_that_is_named_after_a_field_is_its_switch():
    box = Input(key="chk_title", widget="tick")
    assert recognise.holds_no_value(box, {"chk_title": box, "title": line("title")})
    assert not recognise.holds_no_value(box, {"chk_title": box, "name": line("name")})


def test_a_hidden_text_area_beside_an_editor_only_holds_its_value():
    hidden = line("text", shown=False).model_copy(update={"type": "textarea"})
    editor = Input(key="editor", widget="editor")
    assert [recognise.backs_a_widget(hidden, {"a": each}) for each in (editor, line("name"))] == [True, False]


@pytest.mark.parametrize(("number", "is_stored"), [((), False), (("555 0100",), True)])
def test_the_kind_of_a_line_is_stored_only_with_that_line(number, is_stored):
    kind = Input(key="_subtype_phone[]", widget="select")
    assert recognise.holds_no_value(kind, {kind.key: kind, "_phone[]": line("_phone[]", value=number)}) != is_stored


def test_a_choice_governs_the_fields_of_its_setting_but_not_those_of_its_record():
    def governed(*keys):
        form = {key: line(key) for key in keys}
        return recognise.governed_by([form[keys[0]]], form)

    assert governed("proxy_type", "proxy_host", "title", "slug", "mail_host") == {"proxy_type", "proxy_host"}
    assert governed("book_kind", "book_title", "book_year") == governed("kind", "title", "year") == set()
