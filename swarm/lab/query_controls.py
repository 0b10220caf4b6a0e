"""Tells the fields and buttons that narrow or order a list from the rest of its page."""

from urllib.parse import unquote_plus

from swarm.appmodel import listings, recognise
from swarm.appmodel.routes import template_of
from swarm.lexicon import begins_with, is_word_for, says
from swarm.records.content import Input, Listing
from swarm.records.steps import Control, Page
from swarm.records.text import words
from swarm.safety.guard import leads_away


def query_fields(page: Page) -> list[Input]:
    """The fields that may narrow or order the list, as against those that store something."""
    # Where each row of the list has a field, those are a form's.
    in_rows = {ref for listing in listings.lists_on(page)[:1] for ref in listing.controls}
    return [
        f
        for f in page.inputs
        if f.shown
        and not (
            f.read_only
            or (f.ref in in_rows and f.widget != "text")
            or f.in_chrome
            or recognise.is_in_a_storing_form(page, f)
            or recognise.is_page_size(f.options)
            # It acts on the rows that are ticked.
            or (f.widget == "select" and any(begins_with(concept, f.label) for concept in ("move", "edit")))
        )
    ]


def is_half_of_a_pair(page: Page, field: Input) -> bool:
    """A choice and a line whose names differ in their last word alone work together, as "tag_name" and "tag_value"."""
    *stem, last = words(field.key).split() or [""]
    if stem and field.widget == "select" and is_word_for("operator", last):
        return True
    others = (f for f in page.inputs if f.form == field.form and {f.widget, field.widget} == {"select", "text"})
    keys = [other.key for other in others if stem and words(other.key).split()[:-1] == stem]
    return bool(keys) and any(says(part, field.key, *keys) for part in ("operator", "operand"))


def unfolder(page: Page, listing: Listing, concept: str) -> Control | None:
    """The button that brings up the search, the filters or the sorting."""
    in_rows = listing.controls
    return next(
        (
            c
            for c in page.controls
            if not (c.is_field or (c.submits and page.fields(c.form)) or c.covered or c.ref in in_rows)
            and says(concept, c.name or c.hints)
            and not says("cancel", c.name)
            and not says("store", c.name)
            and not (leads_away(page, c) and (c.in_chrome or template_of(c.href, ()) != template_of(page.url, ())))
        ),
        None,
    )


def resetter(page: Page) -> Control | None:
    """The button that lifts the filters, if one of them holds a text or a choice that the address does not ask for."""
    asked, fields = unquote_plus(page.url), query_fields(page)
    # What is posted is kept in the session. A choice in any other form may be a default.
    posted = {form.ref for form in page.forms if form.method == "POST"}
    holding = (f for f in fields if f.widget in ("text", "combobox") or (f.widget == "select" and f.form in posted))
    forms = {f.form for f in holding if f.value and f.text not in asked}
    buttons = (c for c in page.controls if c.form in forms and not (c.is_field or c.covered or c.in_chrome))
    return next(filter(_only_lifts_filters, buttons), None)


def _only_lifts_filters(button: Control) -> bool:
    """As against "Clear the cache"."""
    is_about_them = any(says(concept, button.name) for concept in ("filter", "search"))
    return is_word_for("clear", button.name) or (says("clear", button.name) and is_about_them)


def button_that_applies(page: Page, field: Input) -> Control | None:
    now = next((each for each in page.inputs if each.key == field.key), field)
    buttons = [
        c
        for c in page.controls
        if c.role == "button"
        and not c.covered
        and not says("cancel", c.name)
        and not says("store", c.name)
        and not says("delete", c.name or c.hints)
        and not c.opens_a_menu
    ]
    own = sorted((c for c in recognise.senders_after(page, now) if c in buttons), key=_unlikeliness)
    is_search = recognise.is_search(page, field)
    asking = [c for c in buttons if (says("search", c.name) if is_search else _only_searches(c))]
    # A dialog's buttons may stand outside its form.
    closing = [
        c for c in buttons if c.in_dialog and any(says(each, c.name) for each in ("search", "filter", "confirm"))
    ]
    return next(iter(own or closing[::-1] * bool(page.modal) or asking), None)


def _unlikeliness(button: Control) -> tuple[bool, bool]:
    """That it applies a filter. The form may hold the pager's buttons too."""
    return not any(says(concept, button.name or button.hints) for concept in ("search", "filter")), not button.name


def _only_searches(button: Control) -> bool:
    return is_word_for("search", button.name) and not (button.in_chrome or button.submits)
