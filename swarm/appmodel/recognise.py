"""Tells a page's forms and lists by their structure. Words only rank the candidates."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from swarm.appmodel.routes import parts_of
from swarm.lexicon import begins_with, is_word_for, says
from swarm.records.appmodel import ListModel
from swarm.records.content import Input, Listing, Row
from swarm.records.steps import Control, Form, Page
from swarm.records.text import MARK, words
from swarm.records.urls import record_in, route_of

Fields = dict[str, Input]
_SAVE_ICON = re.compile(r"\b(save|check|done|floppy|send)\b")
_MATCHING = re.compile(r"\b(filters?|search|q|i?contains|cont|like|eq|exact)\b")
_PLACING = re.compile(r"\b(position|ref node|relative to)\b")
_MENU = re.compile("menu|nav|breadcrumb|toolbar", re.IGNORECASE)
WORD = re.compile(r"[^\W\d_]{4,}|[^\x00-\u2e7f]{2,4}")
_SHORTEST_STUMP = 5
_SIZES = {5, 10, 12, 15, 20, 24, 25, 30, 40, 48, 50, 100, 200, 250, 500, 1000}


def _senders(page: Page, form: str) -> list[str]:
    """The names of the controls that send it."""
    return [control.name for control in page.controls if control.form == form and control.submits]


def only_asks(page: Page, form: str) -> bool:
    return any(says(concept, *_senders(page, form)) for concept in ("search", "filter"))


def is_in_a_storing_form(page: Page, field: Input) -> bool:
    form = page.form(field.form)
    if only_asks(page, field.form) or field.in_header or (form and is_sent_by_get(page, form)):
        return False
    beside = [each for each in page.inputs if form and each.form == field.form and each.shown]
    # Nobody must fill in a filter.
    insists = len(beside) > 1 and any(each.required and each.widget == "text" for each in beside)
    stores = any(says("create", name) or says("store", name) for name in _senders(page, field.form))
    return bool(form and form.method == "POST") or insists or stores


def is_search(page: Page, field: Input) -> bool:
    """A record may have a field called Keywords, and typing a search into that would change it."""
    is_line = field.type in ("text", "search") and (field.widget == "text" or field.label in ("", field.placeholder))
    is_line |= field.widget == "editor" and begins_with("search", field.placeholder)
    named = says("search", field.key, field.label, field.placeholder) or says("filter", field.key, field.placeholder)
    if not (is_line and (named or field.type == "search")):
        return False
    # A table's own box may stand inside the form of its bulk actions, and then has no name to be sent by.
    is_unsent = field.type == "search" and "[name=" not in field.css
    is_alone = sum(each.form == field.form and each.shown for each in page.inputs) == 1
    # Some searches are sent by POST.
    is_called_so = all(is_word_for("search", word) for word in words(field.key).split())
    only_searches = is_alone and is_called_so and not any(_senders(page, field.form))
    return is_unsent or only_searches or not is_in_a_storing_form(page, field)


def search_boxes(page: Page) -> list[Input]:
    """Those that may search this page's list, the likeliest first. One in the navigation often leads elsewhere."""
    here = route_of(page.url)

    def stays(field: Input) -> bool:
        there = route_of(page.address_of(page.form(field.form)) or page.url)
        return there == here or (there.startswith(here) and not field.in_chrome)

    boxes = [f for f in page.inputs if f.shown and not f.read_only and is_search(page, f) and stays(f)]
    own = [field for field in boxes if not re.search(r"\b(nav|menu|sidebar)\b", words(field.css, field.hints))]
    # In the frame, a box with suggestions jumps to a record.
    own = [field for field in own if not (field.in_chrome and re.search("autocomp|typeahead|suggest", field.hints))]
    return sorted(
        own, key=lambda f: (f.in_chrome, not says("search", f.key, f.label, f.placeholder, f.type), f.remoteness)
    )


def searches_of_the_app(page: Page) -> list[Input]:
    """The blank boxes that search more than a list of this page, those of the frame last."""
    own = search_boxes(page) if lists_on(page) else []
    boxes = (f for f in page.inputs if f.shown and not f.value and is_search(page, f) and f not in own)
    return sorted(boxes, key=lambda box: box.in_chrome)


def is_page_size(texts: Iterable[str]) -> bool:
    sizes = [int(found[0]) for text in texts if (found := re.search(r"\d+", text))]
    return len(sizes) > 1 and set(sizes) <= _SIZES


def is_sent_by_get(page: Page, form: Form) -> bool:
    """With no method, a form is left to a script if it has no address of its own, or if its button stores."""
    if form.method or not page.address_of(form):
        return form.method == "GET"
    stores = any(says(concept, *_senders(page, form.ref)) for concept in ("store", "create"))
    return not stores or only_asks(page, form.ref)


def forms_on(page: Page) -> list[Fields]:
    """The groups of fields that may store something."""
    groups: defaultdict[str, Fields] = defaultdict(dict)
    for field in page.inputs:
        form = page.form(field.form)
        is_query = (form and is_sent_by_get(page, form)) or is_search(page, field) or is_page_size(field.options)
        if not (is_query or field.in_chrome or field.in_header):
            groups[field.form][field.key] = field
    return list(groups.values())


def form_like(page: Page, fields: Fields | Sequence[Input]) -> Fields:
    """The form that has most of these fields. A page may have one to add and one to edit, with the same names."""
    known = list(fields.values() if isinstance(fields, dict) else fields)
    wanted, places = {field.key for field in known}, {field.css for field in known}

    def likeness(form: Fields) -> tuple[int, int]:
        return len(wanted & form.keys()), sum(field.css in places for field in form.values())

    best = max(forms_on(page), key=likeness, default={})
    return best if 2 * len(wanted & best.keys()) >= min(len(wanted), len(best)) and wanted & best.keys() else {}


def form_holding(page: Page, marks: Iterable[str]) -> Fields:
    wanted = list(marks)

    def holds(text: str, mark: str) -> bool:
        return mark in text or (len(text) >= _SHORTEST_STUMP and mark.startswith(text))

    def held(form: Fields) -> int:
        texts = [f.text.lower() for f in form.values() if f.widget in ("text", "editor") and not f.read_only]
        return sum(any(holds(text, mark) for text in texts) for mark in wanted)

    best = max(forms_on(page), key=held, default={})
    return best if held(best) else {}


def keyed_like(sent: Fields, form: Fields) -> Fields:
    """`form`, with each field under the key that it has in `sent`. A tracer pairs them, or else the label."""

    def twin_of(field: Input) -> str:
        others = [each for each in sent.values() if each.key not in form]
        traced = [each for each in others if set(MARK.findall(each.text)[:1]) & set(MARK.findall(field.text))]
        named = [each for each in others if each.label and (each.label, each.widget) == (field.label, field.widget)]
        twins = named or (traced if field.widget in ("text", "editor") and " " in field.text else [])
        return twins[0].key if len(twins) == 1 and field.key not in sent else field.key

    paired: Fields = {}
    for field in form.values():
        # Blank fields for one more part may follow those that hold the first, under the same labels.
        if (key := twin_of(field)) not in paired or (field.value and not paired[key].value):
            paired[key] = field.model_copy(update={"key": key})
    return paired


def holds_no_value(field: Input, form: Fields) -> bool:
    """It says how to save the record, and is no part of it."""
    return _is_about_another(field, form) or _is_part_of_a_move(field, form) or _is_a_change_note(field, form)


def _is_about_another(field: Input, form: Fields) -> bool:
    """A box or a choice named after another field says whether and how that one is stored: as null, by a function."""
    if field.widget == "select":
        twins = (each for each in form.values() if each.widget != "select" and each.label == field.label != "")
        return any(words(each.key).split()[-1:] == words(field.key).split()[-1:] for each in twins)
    others = {words(key) for key, each in form.items() if each.widget != "tick"}
    parts = words(field.key.partition("=")[0]).split()
    names_another = bool({" ".join(parts[1:]), " ".join(parts[:-1])} & others - {""})
    # A line with no label of its own shows another's value in a friendlier form.
    is_its_face = field.widget == "text" and not field.label and names_another
    return is_its_face or (field.widget == "tick" and (names_another or "null" in parts))


def _is_part_of_a_move(field: Input, form: Fields) -> bool:
    """Two choices say where to put the record in its tree, and after one neighbour is also before the next."""
    pair = [each for each in form.values() if each.widget == "select" and _PLACING.search(words(each.key))]
    return len(pair) == 2 and field.key in {each.key for each in pair}


def backs_a_widget(field: Input, form: Fields) -> bool:
    """It is hidden, and holds the value of an editor or of a field of the same name that is shown."""
    is_hidden = not (field.shown or field.openers) and field.widget == "text"
    return is_hidden and any(
        each.shown and (each.label == field.label != "" or (each.widget, field.type) == ("editor", "textarea"))
        for each in form.values()
    )


def _is_a_change_note(field: Input, form: Fields) -> bool:
    """It tells of this save, as a wiki's summary does, so it is blank the next time."""
    has_a_box = any(f.widget == "tick" and (f.key == "minor" or says("change_note", f.label)) for f in form.values())
    # Beside the box for a minor edit, the other boxes are about this save too.
    is_beside_one = has_a_box and (field.widget == "tick" or "summary" in words(field.key).split())
    return not field.required and (is_beside_one or says("change_note", field.key, field.label, field.note))


def submit_buttons(page: Page, form: Fields, before: Page | None = None) -> list[Control]:
    """The likeliest first. One that the typing enabled is likely, as is one that speaks of saving."""
    ref = next(iter(form.values())).form
    in_rows = {ref for listing in page.listings if listing.is_table for ref in listing.controls}
    was_there = {_identity(control) for control in before.controls} if before else None
    real = {each.ref for each in page.forms if each.action}
    is_real = ref in real and any(c.form == ref and c.submits and c.tag != "a" for c in page.controls)

    has_a_worded_one = any(says("store", c.name) and c.role == "button" and not c.covered for c in page.controls)

    def score(control: Control) -> float:
        saves, own = says("save", control.name), control.form == ref
        backs_out = any(says(concept, control.name) for concept in ("cancel", "previous", "search"))
        # Typing brings up the cross that empties a field.
        backs_out |= not control.name and (says("clear", control.hints) or says("cancel", control.hints))
        if control.hinted:
            return 100
        sends_another = control.submits and not own and ref in real and control.form in real
        if says("delete", control.name, control.hints) or (backs_out and not saves) or sends_another:
            return 0
        # "Add" beside a field adds a row or a choice, unless it is all that the form has.
        adds_a_part = says("create", control.name or control.hints) and (
            not control.name or (not (control.submits or control.in_dialog) and " " in control.name)
        )
        signs = (
            (3, own and control.submits),
            (1, own),
            (2.5, (is_word_for("save", control.name) and not adds_a_part) or says("store", control.name)),
            (2.5, saves if control.name else bool(_SAVE_ICON.search(words(control.hints)))),
            (1, says("store", control.hints)),
            (
                1.5,
                (says("next", control.name) and not says("store", control.name))
                or (control.in_dialog and says("confirm", control.name)),
            ),
            (1, "primary" in control.hints.lower()),
            (1, control.in_dialog),
            (
                4.5,
                was_there is not None and _identity(control) not in was_there and (saves or not (own or control.name)),
            ),
            (-1.5, says("another", control.name, control.hints)),
            (-2.5, is_real and not own),
            (-2, not (control.name or control.submits) and says("menu", control.hints)),
            (-3, has_a_worded_one and not (control.name or _SAVE_ICON.search(words(control.hints)))),
            (-5, control.opens_a_menu and not control.submits),
            (-0.5, control.in_chrome),
            # "Publish" in the frame may be about the whole site.
            (-2, control.in_chrome and bool(control.name) and not (own or says("store", control.name))),
            (-2, control.ref in in_rows and not control.submits),
            (-0.9, adds_a_part and "primary" not in control.hints.lower()),
        )
        return sum(weight for weight, holds in signs if holds) - 0.01 * len(control.name)

    buttons = [
        c
        for c in page.controls
        if not (c.is_field or c.covered) and (c.role == "button" or c.href.endswith("#") or c.hinted)
    ]
    return sorted((control for control in buttons if score(control) > 1.4), key=score, reverse=True)


def senders_after(page: Page, field: Input) -> list[Control]:
    """The buttons that send its form, from the field on: one form may hold a search, filters and bulk actions."""
    at = next((at for at, control in enumerate(page.controls) if control.ref == field.ref), 0)
    return [c for c in (*page.controls[at:], *page.controls[:at]) if c.form == field.form and c.submits]


def _identity(control: Control) -> tuple[str, str | bool]:
    """Icons of one kind have no name to tell them apart."""
    return control.component, control.name or bool(_SAVE_ICON.search(words(control.hints)))


def lists_on(page: Page) -> list[Listing]:
    """The listings that hold records, the weightiest first."""

    def holds_records(number: int, listing: Listing) -> bool:
        # A record's own page may set out its fields as a table of two columns.
        if (
            len(listing.headers) == 2
            and record_in(page.url)
            and not listing.sortable
            and sum(bool(row.controls) for row in listing.rows) < len(listing.rows)
        ):
            return False
        # With a name at the head of each row and no header, it sets out the fields of one record.
        if (
            listing.is_table
            and not any(listing.headers)
            and (page.inputs[2:] or record_in(page.url))
            and all(len(row.cells) == 2 for row in listing.rows)
        ):
            return False
        has_columns = len(listing.headers) > 2 and not re.search(r"\d", "".join(listing.headers))
        if not (listing.rows or has_columns):
            return False
        if sum(map(bool, listing.headers)) > (not listing.sortable) or any(
            MARK.search(row.text) and row.controls for row in listing.rows
        ):
            return True
        if is_a_menu(listing) and all(len(row.cells) < 2 for row in listing.rows):
            return False
        links = [link for link in page.links if link.listing == number and not re.search("#[^/!]*$", link.href)]
        templates = Counter(parts_of(link.href) for link in links)
        alike = max(templates.values(), default=0) >= len(listing.rows) > 1
        is_full = len(listing.rows) > 2 and all(len(row.cells) > 1 for row in listing.rows)
        full = (each for each in page.listings if any(len(row.cells) > 1 for row in each.rows[1:]))
        return alike or (is_full and listing is max(full, key=lambda each: len(each.rows)))

    # A table within a form lays out parts of its record.
    in_a_form = {c.ref for c in page.controls if c.is_field and c.role != "checkbox"}
    asked = {field.ref for field in page.inputs if field.widget in ("text", "radio")}

    def only_asks_for_values(row: Row) -> bool:
        controls = page.controls_in(row)
        return bool(asked & set(row.controls)) and all(c.is_field or c.role == "combobox" for c in controls)

    found = [
        listing
        for number, listing in enumerate(page.listings)
        if holds_records(number, listing)
        and not (len(listing.rows) < 3 and any(in_a_form & set(row.controls) for row in listing.rows))
        and 2 * sum(map(only_asks_for_values, listing.rows)) <= len(listing.rows)
    ]
    return sorted(found, key=lambda listing: -sum(len(row.cells) for row in listing.rows) - 20 * listing.is_table)


def list_like(page: Page, model: ListModel, mark: str = "") -> Listing | None:
    """Where it is split into groups, as by day or by status, the one that holds `mark`."""

    def likeness(listing: Listing) -> float:
        shared = len(set(filter(None, listing.headers)) & set(model.columns))
        same_kind = listing.component == model.component and not (model.columns and listing.headers and not shared)
        return shared + 0.6 * same_kind + 1.1 * (listing.selector == model.selector and (shared or not model.columns))

    best = max(page.listings, key=lambda listing: (likeness(listing), len(listing.rows)), default=None)
    if not (best and likeness(best) > 0):
        return None
    is_telling = mark and (any(best.headers) or "." in best.component.rpartition(" ")[2])
    groups = (each for each in page.listings if (each.component, each.headers) == (best.component, best.headers))
    return next((each for each in (best, *groups) if is_telling and row_holding(each, mark)), best)


def is_a_menu(listing: Listing) -> bool:
    return not any(listing.headers) and bool(_MENU.search(listing.component))


def is_a_feed(page: Page, listing: Listing, mark: str) -> bool:
    """It tells what has happened to records of several kinds, or to this one in several rows."""
    naming = [row for row in listing.rows if mark in row.text.lower()]
    events = {re.sub(r"\S*\d\S*", "", row.text) for row in naming}
    leading = (link for row in listing.rows for link in page.links_in(listing, row) if link.name in row.cells)
    by_column = defaultdict[int, set[str]](set)
    for link in (each for each in leading if each.row is not None and record_in(each.href).isdecimal()):
        by_column[listing.rows[link.row or 0].cells.index(link.name)].add(route_of(link.href))
    columns = (at for row in naming for at, cell in enumerate(row.cells) if mark in cell.lower())
    return bool(listing.headers) and (len(events) > 1 or any(len(by_column[at]) > 2 for at in columns))


def name_of_next_page(page: Page, listing: Listing) -> str:
    """That of a control which may turn the list's page."""
    in_rows = listing.controls
    names = (c.name for c in page.controls if not (c.is_field or c.ref in in_rows) and len(c.name) < 24)
    return next((name for name in names if says("next_page", name)), "")


def row_holding(listing: Listing | None, mark: str) -> Row | None:
    rows = listing.rows if listing else ()
    whole = (row for row in rows if mark in row.text.lower())
    return next(whole, None) or next((row for row in rows if stump_in(row, mark)), None)


def stump_in(row: Row, mark: str) -> str:
    """What is left of the tracer, if the app has cut it short."""
    cells = [] if mark in row.text.lower() else [cell.lower().rstrip(".… ") for cell in row.cells]
    return next((cell for cell in cells if len(cell) >= _SHORTEST_STUMP and mark.startswith(cell)), "")


def column_of(listing: Listing, column: int) -> list[str]:
    return [row.cells[column] if column < len(row.cells) else "" for row in listing.rows]


def column_named(headers: Iterable[str], *names: str) -> int | None:
    wanted = {words(name) for name in names} - {""}
    return next((place for place, header in enumerate(headers) if words(header) in wanted), None)


def column_for(headers: Iterable[str], field: Input) -> int | None:
    """The column that a filter is named after, though its name may also say how it matches."""
    return column_named(headers, field.label, field.key, field.placeholder, _MATCHING.sub("", words(field.key)))


def text_columns(listing: Listing) -> list[int]:
    """The columns that could name a row, the likeliest first."""
    width = max((len(row.cells) for row in listing.rows), default=0)

    def variety(column: int) -> float:
        worded = {cell for cell in column_of(listing, column) if re.search(r"[^\W\d]{4}|[^\x00-\u2e7f]{2}", cell)}
        dated = sum(bool(re.search(r"(?<![\w/-])\d{4}(?![\w/])|\d:\d\d", cell)) for cell in worded)
        return (len(worded) - dated) / len(listing.rows) if len(worded) > 1 or len(listing.rows) == 1 else 0

    def rank(column: int) -> float:
        header = "".join(listing.headers[column : column + 1])
        return -variety(column) - 0.3 * says("name", header) + 0.8 * (words(header) == "id") + 0.05 * column

    return sorted((column for column in range(width) if variety(column) > 0), key=rank)


def commonest_word(listing: Listing, columns: int = 3) -> str:
    """Of the columns that name the rows."""
    cells = (cell for at in text_columns(listing)[:columns] for cell in column_of(listing, at))
    counts = Counter(word for cell in cells if not MARK.search(cell) for word in dict.fromkeys(WORD.findall(cell)))
    return max(counts, key=counts.__getitem__, default="")
