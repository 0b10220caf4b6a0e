"""Turns a page into what it tells the app model: its lists and forms, and the places that it leads to."""

import datetime
import re
from collections import Counter
from collections.abc import Callable, Collection

from swarm.appmodel import listings, recognise
from swarm.appmodel.owning import deletes_outside_rows
from swarm.appmodel.relations import days
from swarm.appmodel.routes import parts_of, query_of, template_of
from swarm.appmodel.tallies import tallies_in
from swarm.appmodel.tracers import can_name_a_record, may_be_a_key, shapes_for
from swarm.appmodel.trips import trips_from
from swarm.lexicon import begins_with, is_word_for, says
from swarm.records.actions import Plan
from swarm.records.appmodel import OPTIONS_KEPT, FormModel, ListModel
from swarm.records.content import Input, Link, Listing
from swarm.records.experiments import Trip, View
from swarm.records.findings import digest
from swarm.records.steps import Control, Page
from swarm.records.text import MADE_UP, MARK, one_line, words
from swarm.records.urls import last_part_of, record_in, route_of, short_url

_MAX_LISTS = 2
_ROWS_FOR_A_WORD = 8
_LINES_OF_AN_ORDER = 4
# The parameters by which one page serves records of many kinds.
_KINDS = ("collection", "table", "model", "entity", "resource")


def name_of(page: Page) -> str:
    """What the page calls its subject."""
    path = [part for part in parts_of(page.url) if not part.startswith("?")]
    query = [value for key, value in query_of(page.url) if value not in ("true", "false") and not says("sort", key)]
    is_routed_by_query = path[-1] == "" or "." in path[-1]
    segments = [part for part in (query if is_routed_by_query else path) if re.fullmatch(r"[^\W\d][\w-]{2,}", part)]
    nouns = [
        part
        for part in segments
        if not any(says(verb, part) for verb in ("create", "edit", "view")) and part not in ("list", "index", "submit")
    ]
    menu = [
        link.name
        for link in page.links
        if link.href == page.url and link.listing is None
        if not (says("create", link.name) or short_url(link.href) == "/")
        # A link that resets the list's filters leads here too.
        if not any(is_word_for(verb, link.name) for verb in ("edit", "cancel", "all")) and not says("clear", link.name)
    ]
    if kinds := [value for key, value in query_of(page.url) if key in _KINDS and value.isidentifier()]:
        nouns, menu = kinds, []
    elif is_routed_by_query and (headed := [each for each in nouns if each in " ".join(page.headings).split()]):
        # Its links then name the views of one subject.
        nouns, menu = headed, []
    worded = next((name for name in menu if 2 < len(name) < 30 and not name.isdecimal()), "")
    coded = words(nouns[-1]).capitalize() if nouns else ""
    # A menu may hold each name twice, for its wide and its narrow form.
    worded = re.sub(r"^(.+)\1$", r"\1", re.sub(r"(?<=[^\W\d]{3})[\s:：]*(\(\d+\)|\d{1,3})$", "", worded))
    name = MADE_UP.sub("", worded or coded or page.subject or page.title.rpartition(" > ")[2]).rstrip(":： ")
    return one_line(_object_of(name) or name, 40) or route_of(page.url)


def _what_it_makes(trip: Trip) -> str:
    """A dialog's form is not about the page behind it."""
    return _object_of(trip.press[1] if trip.press else trip.label)


def _object_of(label: str) -> str:
    """What a label such as "Create a new project" makes. Empty if it makes nothing."""
    rest = " ".join(word for word in label.strip("+.… ").split() if not is_word_for("create", word))
    rest = re.sub(r"^\w{1,3} (?=\w{4})", "", rest)
    return rest[:1].upper() + rest[1:] if says("create", label) and 2 < len(rest) < 30 and rest != label else ""


def sample_of(listing: Listing) -> str:
    return digest(str([listing.headers, [row.text for row in listing.rows[:3]]])) if listing.rows[1:] else ""


def _route_of_its_records(page: Page, listing: Listing) -> str:
    routes = Counter(route_of(link.href) for row in listing.rows[:5] for link in page.links_in(listing, row)[:1])
    return next((route for route, _ in routes.most_common(1) if ":id" in route), "")


def list_model(page: Page, listing: Listing, way: Plan, router_keys: Collection[str]) -> ListModel:
    beside = [field for field in page.inputs if field.shown and not field.in_chrome]
    in_rows = {ref for each in listings.lists_on(page) for ref in each.controls}
    outside = [control for control in page.controls if control.ref not in in_rows]
    asking = [field for field in beside if not recognise.is_in_a_storing_form(page, field)]
    return ListModel(
        route=template_of(page.url, router_keys),
        way=way,
        name=name_of(page),
        component=listing.component,
        selector=listing.selector,
        columns=listing.headers,
        rows=len(listing.rows),
        sample=sample_of(listing),
        other_deletes=deletes_outside_rows(page),
        leads_to=_route_of_its_records(page, listing),
        sorts=tuple(listing.headers[column] for column in listing.sortable),
        offers_orders=any(says("sort", field.key, field.label) for field in beside)
        or any(begins_with("sort", c.name) or listings.names_an_order(c) for c in outside),
        search=bool(recognise.search_boxes(page)),
        filters=tuple(
            f.name for f in beside if (f.options or f.widget == "combobox") and not recognise.is_page_size(f.options)
        )[:8],
        has_tallies=bool(tallies_in(page, listing)),
        has_facets=bool(listings.facets_in(page, listing)),
        has_an_export=listings.export_of(page, listing) is not None,
        has_tabs=any(is_word_for("all", c.name) for c in page.controls if not (c.is_field or c.in_chrome)),
        asks=len(asking) > 1 or any(says(each, c.name) for each in ("filter", "search") for c in outside),
    )


def fields_to_store(form: recognise.Fields) -> tuple[Input, ...]:
    """What a field held may be someone's data."""
    return tuple(
        f.model_copy(update={"ref": "", "form": "", "value": (), "note": "", "options": f.options[:OPTIONS_KEPT]})
        for f in form.values()
    )


def form_model(page: Page, form: recognise.Fields, way: Plan, router_keys: Collection[str]) -> FormModel:
    route = template_of(page.url, router_keys)
    return FormModel(route=route, way=way, fields=fields_to_store(form), other_deletes=deletes_outside_rows(page))


def view_of(page: Page, trip: Trip, may_use: Callable[[Link | Control], bool]) -> View:
    """`trip` ends at the page."""
    lists = listings.lists_on(page) if not page.modal else []
    blank, filled = [], []
    has_records = trip.origin_sample or any(listing.rows[1:] for listing in lists)
    place = {"is_a_rows": trip.from_a_row, "is_unused": trip.depth > 1 and not has_records}
    last_part = last_part_of(page.url)
    is_addressed_as_new = not lists and is_word_for("create", last_part)
    # What such a button brings up looks like a form, and stores nothing.
    narrows = (
        trip.press and not trip.creates and any(says(each, trip.press[1]) for each in ("filter", "search", "sort"))
    )
    for form in [] if narrows and lists else recognise.forms_on(page):
        # Beside a blank comment, the folded fields of a record's page hold that record.
        at_hand = (f for f in form.values() if f.shown or (f.openers and record_in(page.url) and not trip.creates))
        texts = [f for f in at_hand if f.widget in ("text", "editor") and not f.read_only]
        lines = [field for field in texts if field.type in ("text", "textarea", "", "email", "url")]
        model = form_model(page, form, trip.way, ()).model_copy(update=place)
        senders = recognise.submit_buttons(page, form)
        button = senders[0].name if senders else ""
        makes_something = trip.creates or is_addressed_as_new or (says("create", button) and not says("store", button))
        is_empty = bool(lines) and 2 * sum(bool(re.search(r"[^\W\d]", field.text)) for field in lines) < len(lines)
        if MARK.search(" ".join(field.text for field in texts)) or (page.password_fields and len(texts) < 3):
            continue
        if (not makes_something and _gives_an_order(texts)) or _sends_mail(button):
            continue
        if not button and recognise.only_asks(page, next(iter(form.values())).form):
            continue
        if not any(field.shown or field.openers or field.widget == "file" for field in form.values()):
            continue
        if not texts and trip.creates and any(field.widget == "file" for field in form.values()):
            blank.append(model)
            continue
        has_a_key = trip.creates and any(map(may_be_a_key, lines))
        if is_empty and not (has_a_key or any(can_name_a_record(field, shapes_for(field)[0]) for field in lines)):
            continue
        # A create form may suggest values, and to edit it as a setting would make a record with each save.
        is_new = trip.creates and not (lists or record_in(page.url).isdecimal() or is_word_for("edit", last_part))
        suggests = ((is_new and says("create", button)) or is_addressed_as_new) and bool(lines)
        suggests |= bool(trip.creates and trip.press and page.modal and texts)
        if suggests or (is_empty and (trip.creates or not lines[0].value or _suggests_today(lines))):
            model = model.model_copy(update={"may_be_a_setting": not makes_something, "lacks_a_button": not senders})
            blank += [model] * ((trip.creates and not lists) or _may_create(page, form, button, bool(lists)))
        elif (lines or (not lists and (texts or sum(f.shown for f in form.values()) > 2))) and _may_edit(button):
            # What a form for imports comes with is no stored value, and each try would add records.
            filled += [model] * (not (says("in_bulk", last_part, button) or (texts and _suggests_today(texts))))
    if trip.creates and any(len(each.fields) > 2 for each in blank):
        # Beside the form that was promised, a box of one line is part of the page's frame.
        blank = [each for each in blank if len(each.fields) > 1]
    # Which of a record's tables is the longest depends on its data.
    tables = sorted({listing.headers for listing in lists if sum(map(bool, listing.headers)) > 1})
    headers = tables or [listing.headers or (listing.component,) for listing in lists[:1]]
    kinds = (
        sorted({control.component for control in page.controls if not control.row})
        if not (headers or page.inputs)
        else []
    )
    sample = {"origin_sample": sample_of(lists[0]) if lists else ""}
    trips = trips_from(page, trip, lists, may_use, is_blank=bool(blank), has_a_form=bool(blank or filled))
    return View(
        url=page.url,
        name=(trip.creates and page.modal and _what_it_makes(trip)) or name_of(page),
        shape=digest(str([headers, sorted(field.key for field in page.inputs if not field.in_chrome), kinds])),
        is_a_rows=trip.from_a_row and bool(tables),
        lists=tuple(
            list_model(page, listing, trip.way, ())
            for listing in lists[:_MAX_LISTS]
            # Cards beside a new draft are what it may be made of.
            if listing.is_table or (listing is lists[0] and not (trip.creates and trip.press and record_in(page.url)))
        ),
        blank_forms=tuple(blank),
        filled_forms=tuple(filled),
        trips=tuple(each.model_copy(update=sample) for each in trips),
        word=listings.commonest_word(lists[0], columns=1) if lists and lists[0].rows[_ROWS_FOR_A_WORD:] else "",
        depth=trip.depth,
        origin=trip.origin,
        parent=trip.parent,
        parent_making=trip.parent_making,
    )


def _suggests_today(lines: list[Input]) -> bool:
    """A form that books something comes with today's date, and nothing else."""
    today = datetime.date.today()
    near = {(today + datetime.timedelta(days=shift)).timetuple()[:3] for shift in (-1, 0, 1)}
    return not any(line.value for line in lines[1:]) and any(day[:3] in near for day in days(lines[0].text))


def _gives_an_order(texts: list[Input]) -> bool:
    """A short form that asks why is about to move, lock or block something."""
    others = [field for field in texts if field.value or field.required or not says("reason", field.key, field.label)]
    is_short = len(others) < _LINES_OF_AN_ORDER and all(f.widget == "text" and f.type != "textarea" for f in others)
    return is_short and len(others) < len(texts)


def _sends_mail(button: str) -> bool:
    return says("mail", button) and not (says("create", button) or says("store", button))


def _may_create(page: Page, form: recognise.Fields, button: str, beside_a_list: bool) -> bool:
    """A blank form may also rename something, or filter the list beside it."""
    ref = next(iter(form.values())).form
    has_a_sender = page.modal or any(c.form == ref and (c.submits or says("create", c.name)) for c in page.controls)
    searches = any(is_word_for("search", c.name) and not (c.form or c.href or c.in_chrome) for c in page.controls)
    if beside_a_list and searches and not has_a_sender:
        return False
    sorts = not says("store", button) and any(says("sort", field.name) for field in form.values())
    resets = beside_a_list and (sorts or any(c.form == ref and says("clear", c.name) for c in page.controls))
    return says("create", button) or not (
        resets or any(says(concept, button) for concept in ("edit", "filter", "search", "log_in"))
    )


def _may_edit(button: str) -> bool:
    return says("store", button) or not any(says(concept, button) for concept in ("search", "filter", "sort", "create"))
