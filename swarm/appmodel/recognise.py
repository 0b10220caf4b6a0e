"""Tells a page's forms and search boxes by their structure. Words only rank the candidates."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from swarm.appmodel.listings import SHORTEST_STUMP, lists_on
from swarm.appmodel.relations import integers
from swarm.lexicon import begins_with, is_word_for, says
from swarm.records.content import Input
from swarm.records.steps import Control, Form, Page
from swarm.records.text import MADE_UP, MARK, words
from swarm.records.urls import route_of

Fields = dict[str, Input]
_SAVE_ICON = re.compile(r"\b(save|check|done|floppy|send)\b")
_PLACING = re.compile(r"\b(position|ref node|relative to)\b")
_MARKUP = re.compile(r"markdown|html|wiki|textile", re.IGNORECASE)
_FEW_FOLDED = 8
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
        there = route_of(page.address_of(form := page.form(field.form)) or page.url)
        # Some apps post every form to one script, whose address the pages lie below.
        is_to_the_script = form is not None and form.method == "POST" and here.startswith(there)
        return there == here or ((there.startswith(here) or is_to_the_script) and not field.in_chrome)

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
    sizes = [size for text in texts for size in integers(text)[:1]]
    return len(sizes) > 1 and set(sizes) <= _SIZES


def lays_out_a_list(page: Page, field: Input) -> bool:
    """It chooses how many rows there are, or names the columns, to show, hide or sort by."""
    if not (options := set(field.options) - {""}):
        return False
    named = (len(options.intersection(listing.headers)) for listing in page.listings)
    return is_page_size(field.options) or any(count > 1 and 2 * count >= len(field.options) for count in named)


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
        is_query = (form and is_sent_by_get(page, form)) or is_search(page, field) or lays_out_a_list(page, field)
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
        return mark in text or (len(text) >= SHORTEST_STUMP and mark.startswith(text))

    def held(form: Fields) -> int:
        texts = [f.text.lower() for f in form.values() if f.widget in ("text", "editor") and not f.read_only]
        return sum(any(holds(text, mark) for text in texts) for mark in wanted)

    # A hidden form may only carry an editor's text to the server.
    best = max(forms_on(page), key=lambda form: (held(form), any(f.shown for f in form.values())), default={})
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


def folded_parts(form: Fields) -> list[set[str]]:
    """The keys in each tab of a form that has many fields out of view. Each may refuse a save that holds them all."""
    parts = defaultdict[tuple[str, ...], set[str]](set)
    for field in (each for each in form.values() if each.openers and not each.required):
        parts[field.openers].add(field.key)
    return list(parts.values()) if sum(map(len, parts.values())) > _FEW_FOLDED else []


def holds_no_value(field: Input, form: Fields) -> bool:
    """It says how to save the record, and is no part of it."""
    tests = (_is_about_another, _is_part_of_a_move, _is_a_change_note, _is_about_the_writing)
    return any(test(field, form) for test in tests)


def is_for_one_save(field: Input) -> bool:
    """By its name, as a comment is that the save adds to its record."""
    return says("one_time", field.key, field.label) or (field.type == "textarea" and "comment" in field.key.lower())


def _is_about_the_writing(field: Input, form: Fields) -> bool:
    """It sets how the editor looks, or in which markup a comment is written."""
    texts = [each for each in form.values() if each.type == "textarea" or each.widget == "editor"]
    names_markups = sum(bool(_MARKUP.search(option)) for option in field.options) > 1
    is_for_a_comment = names_markups and bool(texts) and all(map(is_for_one_save, texts))
    return is_for_a_comment or (bool(field.options) and words(field.key).startswith("editor font"))


def _is_about_another(field: Input, form: Fields) -> bool:
    """A box or a choice named after another field says whether and how that one is stored: as null, by a function."""
    if field.widget == "select":
        twins = (each for each in form.values() if each.widget != "select" and each.label == field.label != "")
        # The app may convert a figure, and then show another unit.
        is_a_unit = words(field.key).endswith(" units") and any(map(field.key.startswith, form.keys() - {field.key}))
        blanks = {words(key) for key, each in form.items() if each.widget == "text" and not each.value}
        # The kind of a phone number is not stored without a number.
        is_about_a_blank = not field.required and bool(_stems(field) & blanks)
        return (
            is_a_unit
            or is_about_a_blank
            or any(words(each.key).split()[-1:] == words(field.key).split()[-1:] for each in twins)
        )
    others = {words(key) for key, each in form.items() if each.widget != "tick"}
    names_another = bool(_stems(field) & others)
    # A line with no label of its own shows another's value in a friendlier form.
    is_its_face = field.widget == "text" and not field.label and names_another
    return is_its_face or (field.widget == "tick" and (names_another or "null" in _name_parts(field)))


def _name_parts(field: Input) -> list[str]:
    return words(field.key.partition("=")[0]).split()


def _stems(field: Input) -> set[str]:
    """Its name without the first word, and without the last."""
    parts = _name_parts(field)
    return {" ".join(parts[1:]), " ".join(parts[:-1])} - {""}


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


def has_handed_on(page: Page, field: Input, picked: str) -> bool:
    """A line that suggests may show the choice as a button beside it, and be blank for the next search."""
    is_a_name = bool(re.search(r"[^\W\d]{3}", picked)) and not MADE_UP.search(picked)
    beside = (c.name for c in page.controls if c.form == field.form and c.role == "button" and not c.covered)
    # A suggestion may add a remark to the name, in brackets.
    is_beside = any(picked.partition(" (")[0] in name for name in beside)
    return field.widget in ("text", "combobox") and not field.value and is_a_name and is_beside


def governed_by(choices: Iterable[Input], form: Fields) -> set[str]:
    """The keys of the fields that make one setting with a choice, as `proxy_host` does with `proxy_type`."""
    stems = {key: words(key).split()[:-1] for key in form}
    groups = ({key for key, stem in stems.items() if stem and stem == stems[choice.key]} for choice in choices)
    # A prefix that most fields have names the record.
    return {key for group in groups if 2 * len(group) < len(form) for key in group}


def _is_a_change_note(field: Input, form: Fields) -> bool:
    """It tells of this save, as a wiki's summary does, so it is blank the next time."""
    has_a_box = any(f.widget == "tick" and (f.key == "minor" or says("change_note", f.label)) for f in form.values())
    # Beside the box for a minor edit, the other boxes are about this save too.
    is_beside_one = has_a_box and (field.widget == "tick" or "summary" in words(field.key).split())
    return not field.required and (is_beside_one or says("change_note", field.key, field.label, field.note))


def leads_to_the_next_screen(button: str) -> bool:
    """A bare "Continue" does, where "Save and continue" stays on the form."""
    return is_word_for("next", button) or (is_word_for("go_on", button) and says("another", button))


def submit_buttons(page: Page, form: Fields, before: Page | None = None) -> list[Control]:
    """The likeliest first. One that the typing enabled is likely, as is one that speaks of saving."""
    ref = next(iter(form.values())).form
    in_rows = {ref for listing in page.listings if listing.is_table for ref in listing.controls}
    was_there = {_identity(control) for control in before.controls} if before else None
    real = {each.ref for each in page.forms if each.action}
    is_real = ref in real and any(c.form == ref and c.submits and c.tag != "a" for c in page.controls)

    first = next((c for c in page.controls if c.form == ref and c.submits), None)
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
        # Beside the form's own button, one that a tab has brought into view is about that tab.
        is_new = was_there is not None and _identity(control) not in was_there
        is_new &= not ((first or has_a_worded_one) and own and not control.submits and says("create", control.name))
        goes_on = leads_to_the_next_screen(control.name)
        goes_on_in_words = says("next", control.name) and not says("store", control.name)
        signs = (
            (3, own and control.submits),
            (1, own),
            (2.5, (is_word_for("save", control.name) and not adds_a_part) or says("store", control.name)),
            (2.5, saves if control.name else bool(_SAVE_ICON.search(words(control.hints)))),
            (1, says("store", control.hints)),
            # Enter presses the first.
            (0.15, control == first),
            (1.5, goes_on or goes_on_in_words or (control.in_dialog and says("confirm", control.name))),
            (1, "primary" in control.hints.lower()),
            (1, control.in_dialog),
            (4.5, is_new and (saves or not (own or control.name))),
            (-1.5, says("another", control.name, control.hints) and not goes_on),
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
