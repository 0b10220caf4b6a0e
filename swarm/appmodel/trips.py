"""The places that a page leads to, each with the cost of a look at it."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator

from swarm.appmodel import listings, recognise
from swarm.appmodel.routes import is_a_view_of, parts_of, query_of
from swarm.lexicon import is_word_for, says
from swarm.records.actions import goto
from swarm.records.content import Link, Listing, Row, Served
from swarm.records.experiments import Trip
from swarm.records.steps import Control, Page
from swarm.records.text import words
from swarm.records.urls import names_an_action, route_of, short_url
from swarm.safety.forgery_tokens import acts_by_its_token

_NOT_A_PAGE = re.compile(
    r"\.(csv|json|xml|pdf|zip|gz|png|jpe?g|svg|txt|rss|atom|ics|xlsx?|js|css)(\?|$)|/(rss|atom|feed|csv)/?(\?|$)"
    r"|export|download|=(csv|rss|txt|xml|json|pdf|tab|ics)\b"
)
_SAVES_A_FILE = re.compile(r"export|download|\b(csv|excel|pdf)\b", re.IGNORECASE)
_PAGER_SIGNS = frozenset("<>«»‹›←→")
_MAX_PRESSES = 12
_ITEMS_OF_A_MENU = 5
_ROWS_OF_AN_INDEX, _FAR_ROW_COST = 12, 0.06
_IN_PLACE = re.compile(r"modal|dialog|lightbox|hx-get")
# A look costs one step and may bring a whole collection, so near places come before most experiments.
_DEPTH_COST, _DEPTH_OF_AN_ASIDE = 0.18, 7
# A tab that says how many records it has, as "Issues 55" does.
_COUNTED, _FULL_TAB_GAIN = re.compile(r"^\D{3,20}\(?([3-9]|[1-9]\d{1,2})\)?$"), 0.25
_WORDS_OF_A_COMMAND = 5
_GAIN_OF_A_CONTAINER, _COST_OF_A_PRESS = 0.4, 0.5


def trips_from(
    page: Page,
    trip: Trip,
    lists: list[Listing],
    may_use: Callable[[Link | Control], bool],
    is_blank: bool,
    has_a_form: bool,
) -> list[Trip]:
    """`trip` ends at the page. `is_blank`: one of its forms is."""
    # The buttons beside a create form belong to its fields.
    asks_in_a_dialog = page.modal and any(f.shown and f.required and f.widget == "text" for f in page.inputs)
    presses = [] if trip.creates and (is_blank or asks_in_a_dialog) else _presses(page, trip, lists, may_use)
    links = list(_links(page, trip, lists, may_use))
    if has_a_form and (trip.creates or not lists):
        # Beside a field, "Add" mostly opens a pop-up. The same form's own address should be found first.
        links = [link.model_copy(update={"cost": link.cost + 1.2 * _creates_by_query(link)}) for link in links]
    return [*links, *presses, *_row_edit(page, trip, lists, may_use), *_search(page, trip)]


def _links(page: Page, trip: Trip, lists: list[Listing], may_use: Callable[[Link], bool]) -> Iterator[Trip]:
    seen, has_list, carried = {parts_of(page.url)}, bool(lists), _carried_along(page)
    routing = _keys_that_choose_a_page(page)
    of_records, is_long = _offered_for_each_record(page, lists), bool(lists and lists[0].rows[_ROWS_OF_AN_INDEX:])
    below = Counter(parts[:-1] for parts in {parts_of(link.href) for link in page.links if link.in_chrome})
    named = {parts_of(link.href) for link in page.links if trip.depth <= 1 and _names_its_row(page, link)}
    # A menu may have a bare "Add" for every kind, and the list's own is the one that says which.
    for link in sorted(page.links, key=lambda link: (-_count_beside(page, link), *_adds_elsewhere(link, page))):
        parts, creates = parts_of(link.href), _creates(link, page) or any(link.name == name for _, name in trip.kinds)
        # All that lies behind such a link waits with it.
        depth = trip.depth + _DEPTH_OF_AN_ASIDE * _is_an_aside(link)
        is_a_pagers = link.name.isdecimal() or says("next_page", link.name)
        is_a_header = link.name and any(link.name in each.headers for each in page.listings)
        sorts = is_a_header and route_of(link.href) == route_of(page.url)
        turns_a_page = has_list and link.row is None and (is_a_pagers or sorts)
        if turns_a_page or parts in seen or re.search("#[^/!]+$", link.href) or _gives_no_page(link, page, creates):
            continue
        seen.add(parts)
        if not may_use(link):
            continue
        # An index of collections is a list too, but hardly one of many columns.
        columns = 0 if link.listing is None else sum(map(bool, page.listings[link.listing].headers))
        is_a_records = (link.listing, parts) in of_records
        from_a_row = is_a_records or (columns > 1 and not _names_a_kind(page, link))
        # An id in the start's address is that of the whole app, or of a tenant.
        ids = "".join(parts[: len(parts) - creates]).count(":id") - route_of(page.url).count(":id") * (not trip.depth)
        cost = (
            _DEPTH_COST * depth
            - _FULL_TAB_GAIN * bool(_COUNTED.search(link.name) and link.row is None and not turns_a_page)
            # A menu may spell out a whole tree. Each of its branches lists what the leaves only show one at a time.
            - _FULL_TAB_GAIN * (below[parts] > _ROWS_OF_AN_INDEX)
            + 0.5 * (columns > 3 or is_a_records or ids > 0)
            # Near the start, a list of little more than names may be of projects, with the rest of the app inside.
            - _GAIN_OF_A_CONTAINER * (is_a_records and columns <= 3 and depth <= 1 and parts in named)
            # What a row's menu adds to its record, or an import, is seldom what the app is about.
            + 0.9 * (creates and (is_a_records or is_word_for("in_bulk", link.name)))
            + 0.15 * min(sum(part.startswith("?") and part not in carried for part in parts), 2)
        )
        # Under a query router, a row's own link only adds a parameter too.
        is_a_rows = link.listing is not None and page.listings[link.listing] in lists[:1]
        is_a_view = has_list and is_a_view_of(link.href, page.url) and not (is_a_rows and columns < 2)
        is_a_view &= routing.isdisjoint(key for key, _ in query_of(link.href))
        is_a_view |= has_list and not is_a_rows and _sorts_or_pages(link.href) and not _sorts_or_pages(page.url)
        is_a_view |= not is_a_rows and _goes_on_with_a_query(link.href, page.url)
        cost += _gain_of_creating(trip, lists, link.in_chrome) if creates else 2.5 * is_a_view
        # A catalogue of kinds is no index of the app.
        cost += min(_FAR_ROW_COST * max((link.row or 0) - _ROWS_OF_AN_INDEX, 0), 2)
        yield Trip(
            way=(goto(link.href),),
            cost=cost,
            # What stands beside a long list belongs to it, as labels do to issues.
            depth=depth + (not is_long or from_a_row or not depth),
            creates=creates,
            label=link.name,
            in_chrome=link.in_chrome,
            from_a_row=from_a_row,
            is_beside_records=is_long and not (link.row is not None or link.in_chrome or is_a_view),
            opens_in_place=bool(_IN_PLACE.search(link.hints)) and len(trip.way) == 1,
            origin=page.url,
        )


def only_leads_to_a_page(link: Link, page: Page | Served) -> bool:
    """As far as its words tell. "New" may make a record at once."""
    return not (_gives_no_page(link, page, creates=False) or _creates(link, page))


def _gives_no_page(link: Link, page: Page | Served, creates: bool) -> bool:
    address = short_url(link.href)
    acts = not creates and (names_an_action(link.href) or acts_by_its_token(link.href, link.name, page))
    return acts or says("delete", link.name, address) or bool(_NOT_A_PAGE.search(address.lower()))


def _creates(link: Link, page: Page | Served) -> bool:
    # In `new_state=private` the word makes nothing.
    parts = re.split("[/?&=#]", re.sub(r"[?&]\w+_\w+=", "&", short_url(link.href)))
    # Nor does it in a title: that of the record which the page is about, or a long one that an address spells out.
    titles = {words(part) for part in parts if "-" in part and (part.count("-") > 3 or f"/{part}" in page.url)}
    texts = (text for text in (link.name, *parts) if words(text) not in titles)
    return _commands_to_create(*texts) or says("create", link.hints)


def _adds_elsewhere(link: Link, page: Page) -> tuple[bool, bool]:
    """By its place on the page, and by its address."""
    creates = _creates(link, page)
    return creates and link.in_chrome, creates and not link.href.startswith(page.url.partition("?")[0])


def _commands_to_create(*texts: str) -> bool:
    """In a sentence or a record's title, the word commands nothing."""
    short = (text for text in texts if len(words(text).split()) <= _WORDS_OF_A_COMMAND)
    return any(says("create", text) and not says("adding_to", text) for text in short)


def _gain_of_creating(trip: Trip, lists: list[Listing], in_chrome: bool) -> float:
    """The parts of an app that are in use have records already."""
    return -0.6 if in_chrome or not trip.depth or any(listing.rows for listing in lists) else -0.35


def _is_an_aside(link: Link) -> bool:
    """A page about the app, or an old version of a record."""
    is_old = any(is_word_for("old_version", key) for key, _ in query_of(link.href))
    *folders, file = short_url(link.href).partition("#")[0].split("/")
    is_a_manual = file.endswith(".html") and any(is_word_for("aside", folder) for folder in folders)
    return is_old or is_a_manual or (is_word_for("aside", link.name) and link.row is None)


def _goes_on_with_a_query(url: str, page_url: str) -> bool:
    """To a later page of some list, or to another tab of a search's results."""
    asked = {pair for pair in query_of(page_url) if is_word_for("search", pair[0])}
    pairs = query_of(url) if route_of(url) == route_of(page_url) else []
    return any(pair in asked or (pair[0] == "offset" and pair[1] != "0") for pair in pairs)


def _sorts_or_pages(url: str) -> bool:
    return any(
        says("sort", key) or (value.isdecimal() and re.fullmatch("p|paged?|offset", key))
        for key, value in query_of(url)
    )


def _offered_for_each_record(page: Page, lists: list[Listing]) -> set[tuple[int | None, tuple[str, ...]]]:
    """By listing, the addresses that differ from row to row in their data alone. Those of an index do not."""
    numbers = {page.listings.index(listing) for listing in lists}
    addresses = {(link.listing, link.href) for link in page.links if link.listing in numbers}
    alike = {kind for kind, n in Counter((number, parts_of(href)) for number, href in addresses).items() if n > 2}
    # An index has names to follow and no more. Rows that can be deleted are records, whatever their addresses.
    worked = {page.listings.index(each) for each in lists if all(_can_be_deleted(page, row) for row in each.rows[:3])}
    return alike | {(number, parts_of(href)) for number, href in addresses if number in worked}


def _can_be_deleted(page: Page, row: Row) -> bool:
    return any(c.role == "button" and says("delete", c.name or c.hints) for c in page.controls_in(row))


def _names_a_kind(page: Page, link: Link) -> bool:
    """Its row offers to make a record, at an address just below."""
    beside = (each for each in page.links if (each.listing, each.row) == (link.listing, link.row))
    return any(is_word_for("create", each.href.removeprefix(link.href)) for each in beside)


def _names_its_row(page: Page, link: Link) -> bool:
    if link.listing is None or link.row is None or not listings.WORD.search(link.name):
        return False
    rows = page.listings[link.listing].rows
    return link.name in rows[link.row].cells[:2] and sum(link.name in row.cells for row in rows) == 1


def _count_beside(page: Page, link: Link) -> int:
    """One row stands for all. The one that says that it holds the most has the longest list below it."""
    if link.listing is None or link.row is None:
        return 0
    cells = page.listings[link.listing].rows[link.row].cells
    return max((int(cell) for cell in cells[1:] if re.fullmatch("[0-9]{1,4}", cell)), default=0)


def _carried_along(page: Page) -> set[str]:
    """The parts that most addresses on the page have, and so say nothing of where one leads."""
    counts = Counter(part for link in page.links for part in parts_of(link.href))
    return {part for part, count in counts.items() if 2 * count > len(page.links)}


def _keys_that_choose_a_page(page: Page) -> set[str]:
    """The page's own address lacks them, and most of its links have them, with a word for each entry of the menu."""
    values, in_the_menu = Counter[str](), defaultdict[str, set[str]](set)
    for link in page.links:
        for key, value in query_of(link.href):
            values[key] += 1
            in_the_menu[key] |= {value} if link.in_chrome and value.isidentifier() else set()
    common = {key for key, count in values.items() if 2 * count > len(page.links)} - dict(query_of(page.url)).keys()
    return {key for key in common if len(in_the_menu[key]) >= _ITEMS_OF_A_MENU}


def _presses(page: Page, trip: Trip, lists: list[Listing], may_use: Callable[[Control], bool]) -> list[Trip]:
    """Buttons that may bring up a form, or more of the navigation."""
    in_rows = {ref for listing in lists for ref in listing.controls}
    headers = {header for listing in page.listings for header in listing.headers} - {""}
    has_an_editor = not in_rows and any(f.shown and (f.type == "textarea" or f.widget == "editor") for f in page.inputs)
    linked = {link.name for link in page.links if link.name and not re.search("#[^/!]*$", link.href)}
    found: dict[tuple[str, str], Trip] = {}
    names: defaultdict[str, set[str]] = defaultdict(set)
    for control in (c for c in page.controls if not (c.is_field or c.href or c.ref in in_rows or c.in_dialog)):
        names[control.component].add(control.name)
    for control in page.controls if len(trip.way) < 3 else ():
        opens_in_place = control.href == page.url and re.search(r"modal|toggle|collapse|dialog|\(", control.hints)
        has_address = control.href.startswith("http") and not (re.search(r"#[^/!]*$", control.href) or opens_in_place)
        is_idle = control.is_field or control.covered or control.only_scrolls or control.role == "combobox"
        is_a_rows = control.ref in in_rows and (control.component, control.name) not in trip.kinds
        if is_idle or has_address or is_a_rows or control.name in headers or control.tag == "th":
            continue
        # A menu's item may only wrap its link.
        if control.role in ("menuitem", "treeitem") and control.name in linked:
            continue
        turns_a_page = lists and any(says(each, control.name) for each in ("next_page", "previous", "last"))
        if (
            re.fullmatch(r"(\w+ )?\d+" if lists else r"\d+", control.name)
            or control.name in _PAGER_SIGNS
            or turns_a_page
            or _SAVES_A_FILE.search(control.name)
        ):
            continue
        # The plus of a list's item unfolds it.
        icons = "" if control.tag == "li" else control.hints
        creates = _commands_to_create(control.name) or says("create", icons)
        creates |= bool(re.match(r"\+(?! ?\d)", control.name))
        creates &= not (says("filter", control.name) and (bool(in_rows) or is_word_for("filter", control.name)))
        creates |= (control.component, control.name) in trip.kinds
        edits = says("edit", control.name, control.hints)
        leads_on = control.role in ("menuitem", "tab", "treeitem", "link") or control.in_chrome
        # A menu may be a run of buttons, or lie behind one.
        is_in_a_run = len(names[control.component]) >= _ITEMS_OF_A_MENU and not control.form
        # Deeper in the app, such a run is mostly a toolbar.
        is_in_a_menu = is_in_a_run and (trip.depth < 1 or control.in_chrome or not (lists or page.inputs))
        # In a heading, it unfolds the text below.
        is_in_a_menu &= not re.match(r"h\d\b", control.component)
        if (is_in_a_run or (control.form and control.role != "tab")) and has_an_editor and not control.in_chrome:
            # It is the editor's toolbar.
            continue
        is_the_lists_menu = bool(in_rows) and is_word_for("menu", control.name)
        form = page.form(control.form)
        acts = form and form.method == "POST" and not (creates or edits)
        # A form that is sent by GET stores nothing, and may be the first screen of making something.
        leads_in = bool(form and control.submits and form.method == "GET") and _may_lead_in(page, control, trip, lists)
        leads_in |= creates and bool(lists) and _only_stands_beside_a_query(page, control)
        leads_in |= creates and _only_works_its_list(page, control, in_rows)
        creates |= leads_in
        sends = control.submits and (page.fields(control.form) or acts) and not leads_in
        # A toolbar within a form adds to its record.
        if (
            sends
            or (creates and not leads_in and _has_a_toolbar(page.fields(control.form)))
            or control.tag[1:].isdecimal()
            or not (creates or edits or leads_on or is_in_a_menu or control.tag == "button")
            or not may_use(control)
        ):
            continue
        prices = (
            (creates, _gain_of_creating(trip, lists, control.in_chrome) + 0.7 * (not control.name)),
            # The rest of the navigation may be drawn only once its menu is open.
            (control.in_chrome and control.opens_a_menu and control.role == "menuitem" and trip.depth < 1, -0.2),
            (is_the_lists_menu or (is_in_a_menu and control.name and not control.chosen), 0.2),
            (leads_on and control.name, 0.9),
            (edits, 1.5),
        )
        cost = _DEPTH_COST * trip.depth + next((price for applies, price in prices if applies), 3)
        # Each press on the way to it must be made again.
        cost += _COST_OF_A_PRESS * (len(trip.way) - 1) * (not creates)
        press = (control.component, control.name)
        found[press] = Trip(
            way=trip.way,
            press=press,
            # A menu's group may have an item of its own name.
            is_the_namesake=press in found and press == trip.press,
            cost=cost,
            depth=trip.depth + 1,
            creates=creates,
            # Beside each list, the same button makes another kind of record.
            in_chrome=(control.in_chrome or is_in_a_menu) and not ((creates or is_the_lists_menu) and lists),
            origin=page.url,
        )
    return sorted(found.values(), key=lambda each: each.cost)[: _MAX_PRESSES * (2 if not trip.depth else 1)]


def _row_edit(page: Page, trip: Trip, lists: list[Listing], may_use: Callable[[Control], bool]) -> list[Trip]:
    """A row's edit button, for a list whose records cannot be made."""
    controls = (c for listing in lists[:1] for row in listing.rows[:1] for c in page.controls_in(row))
    buttons = (c for c in controls if c.role == "button" and not (c.href or c.submits or c.covered))
    return [
        Trip(
            way=trip.way,
            press=(button.component, button.name),
            cost=_DEPTH_COST * trip.depth + 0.9,
            depth=trip.depth + 1,
            from_a_row=True,
            origin=page.url,
        )
        for button in buttons
        if len(trip.way) == 1 and is_word_for("edit", button.name) and may_use(button)
    ][:1]


def _search(page: Page, trip: Trip) -> list[Trip]:
    """A search of the whole app has a list only once it has been asked something."""
    forms = ((box, page.form(box.form)) for box in recognise.searches_of_the_app(page))
    return [
        Trip(way=trip.way, search=box.css, cost=0.3 + 0.4 * box.in_chrome, depth=trip.depth + 1, label=form.action)
        for box, form in forms
        if len(trip.way) == 1 and form and recognise.is_sent_by_get(page, form)
    ][:1]


def _may_lead_in(page: Page, button: Control, trip: Trip, lists: list[Listing]) -> bool:
    fields = page.fields(button.form)
    is_a_query = any(says(concept, button.name, button.hints) for concept in ("search", "filter"))
    is_ready = len(fields) < 3 and not any(field.required and not field.value for field in fields)
    return is_ready and not is_a_query and (says("create", button.name) or (trip.creates and not lists))


def _only_stands_beside_a_query(page: Page, button: Control) -> bool:
    """With no <form>, a list's search or filters seem to be sent by the "New" in their bar."""
    form, fields = page.form(button.form), page.fields(button.form)
    searches = {field.ref for field in page.inputs if recognise.is_search(page, field)}
    others = [field for field in fields if field.ref not in searches]
    names_a_kind = " " in button.name.strip("+ ") and not any(field.is_text for field in others)
    return bool(form and fields and not form.action) and (not others or names_a_kind)


def _only_works_its_list(page: Page, button: Control, in_rows: set[str]) -> bool:
    """One form may enclose a whole page, with the list's filters, ticks and pager, and every button then sends it."""
    encloses = any(control.form == button.form != "" for control in page.controls if control.ref in in_rows)
    # Any other field, or a ticked row, may say what "Add" is to add.
    beside = (f for f in page.inputs if f.form == button.form and f.shown and not f.in_header)
    asked = (f for f in beside if f.widget != "tick" or f.value)
    return encloses and all(
        "page" in words(f.key).split() or says("search", f.key, f.label) or recognise.lays_out_a_list(page, f)
        for f in asked
    )


def _has_a_toolbar(fields: list[Control]) -> bool:
    return len(fields) > 2 or any(field.tag == "textarea" for field in fields)


def _creates_by_query(trip: Trip) -> bool:
    return trip.creates and bool(query_of(trip.way[0].value))
