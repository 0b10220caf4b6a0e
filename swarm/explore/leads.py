"""Turning a page's controls into leads."""

import re
from collections.abc import Iterable
from typing import Literal
from urllib.parse import parse_qsl, urldefrag, urlsplit

from swarm.explore.frontier import Lead
from swarm.records.steps import Control, Page
from swarm.records.text import MADE_UP, MARK, TAG, words
from swarm.records.urls import host_of, is_document, record_path, repeats_a_value, route_of

_PLACEHOLDER_IN_URL = re.compile(r"\b(undefined|null|None|NaN|nil)\b|object%20Object|%7B")
_BEYOND_ASCII = re.compile("%[C-F][0-9A-F]")
_VARYING = re.compile(rf"\d+|{MADE_UP.pattern}", re.IGNORECASE)
_GIVES_UP = re.compile(r"^(cancel|close|back|previous|clear|reset|dismiss)\b")


def leads_on(page: Page, usable: Iterable[Control]) -> dict[Lead, Control]:
    alike: dict[Lead, list[Control]] = {}
    with_button = {control.form for control in page.controls if control.submits}
    has_rows = any(len(listing.rows) > 2 for listing in page.listings)
    query = parse_qsl(urlsplit(page.url).query)
    narrowing = {c.ref for c in page.controls if c.offers_all and not re.match("(?i)all|any|every", c.value)}
    for control in usable:
        # Sorting next to nothing shows nothing.
        if control.role == "select" and "sort" in control.purpose and not has_rows and "?" in page.url:
            continue
        if control.is_field and control.form in with_button and not narrows_or_sorts(control):
            continue
        lead = _lead(page, control, query, narrowing)
        own = not control.in_dialog and bool(MARK.search(control.row + control.name))
        selects = page.fields(control.form) if lead.kind == "forms" else [control]
        options = frozenset(option for field in selects for option in field.options)
        record = "" if own else _record(lead, control)
        alike.setdefault(lead._replace(own=own, record=record, options=options), []).append(control)
    # Among a session's own records, one in the middle shows more than the first or the last.
    chosen = {lead: controls[len(controls) // 2 if lead.own else 0] for lead, controls in alike.items()}
    return {lead._replace(label=control.describe()): control for lead, control in chosen.items()}


def narrows_or_sorts(control: Control) -> bool:
    return control.role == "select" and (control.offers_all or bool(re.search(r"\b(sort|filter)", control.purpose)))


def goes_somewhere(page: Page, control: Control) -> bool:
    """False for anchors and for links that only carry a click handler."""
    if not is_document(control.href):
        return False
    url, fragment = urldefrag(control.href)
    return fragment.startswith(("/", "!")) or url != urldefrag(page.url).url or "#" not in control.href


def _record(lead: Lead, control: Control) -> str:
    if lead.kind == "buttons" and control.row and not control.in_dialog:
        # The rest of a row tends to be its state, which changes.
        return " ".join([lead.route, *control.row.split()[:3]])
    return record_path(control.href)


def _own(kind: Literal["links", "buttons"], group: str, route: str, control: Control) -> Lead:
    """A record that holds our markup is followed wherever it may be shown."""
    tagged = bool(TAG.search(control.name + control.row))
    return Lead(f"own {group} {control.checked} {tagged}", kind, f"own {group}", route, suspect=tagged)


def _lead(page: Page, control: Control, query: list[tuple[str, str]], narrowing: set[str]) -> Lead:
    if goes_somewhere(page, control):
        route = route_of(control.href)
        parameters = sorted(dict(parse_qsl(urlsplit(control.href).query)))
        if MARK.search(control.name + control.row):
            return _own("links", route, route, control)
        # A link whose label has changed, as "Cart (1)" has, leads to something new.
        key = f"{control.href} {control.name if control.in_chrome else ''}"
        return Lead(
            key,
            "links",
            # A name beyond ASCII may take another path through the app than the others of its kind.
            f"{route}?{'&'.join(parameters)}" + " encoded" * bool(_BEYOND_ASCII.search(urlsplit(control.href).path)),
            route,
            bool(_PLACEHOLDER_IN_URL.search(control.href)) or repeats_a_value(control.href),
        )
    route = route_of(page.url)
    place = "" if control.in_chrome else route
    name = _VARYING.sub("#", control.name or control.field or control.cell)
    sends = control.submits and not _GIVES_UP.match(words(control.name))
    fields = page.fields(control.form) if sends else [control] * control.is_text
    if fields:
        form = page.form(control.form)
        action = route_of(form.action) if form and host_of(form.action) else place
        names = sorted({_VARYING.sub("#", field.field or field.name) for field in fields})[:12]
        # A form for a new record and the same form for an old one are not the same work.
        filled = "filled" * any(field.is_text and field.value for field in fields[:1] if field.role != "searchbox")
        group = f"form {action} {names} {filled if control.in_dialog else ''}"
        # The same form about another record may behave otherwise.
        record = "" if control.in_chrome or ":id" not in route else urlsplit(page.url).path
        return Lead(f"{group} {name} {'' if MARK.search(page.heading) else record}", "forms", group, route)
    in_row = control.row and not control.in_dialog
    # In a row, "Edit" and "Delete" differ, and "Edit lamp" and "Edit desk" do not.
    verb = _VARYING.sub("#", words(control.name).partition(" ")[0]) if control.tag == "button" else ""
    group = f"{place} {control.component} {verb if in_row else name}"
    if in_row and MARK.search(control.row):
        return _own("buttons", group, route, control)
    if control.cell and any(words(control.cell) == words(value) for _, value in query):
        names = [name for name, _ in query]
        return Lead(f"{group} asked {names}", "buttons", group, route, suspect=True)
    # A control is worth another try once the others beside it have been set.
    others = bool(narrowing - {control.ref})
    key = f"{group} {name} {control.row[:30]} {control.checked} {others and not control.in_chrome}"
    return Lead(key, "buttons", group, route, choices=max(len(control.options), 1))
