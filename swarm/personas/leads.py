"""Turning a page's controls into leads."""

import re
from collections.abc import Iterable
from urllib.parse import parse_qsl, urldefrag, urlsplit

from swarm.personas.appmap import Lead
from swarm.records.steps import Control, Page
from swarm.records.text import MARK
from swarm.records.urls import host_of, route_of

_PLACEHOLDER_IN_URL = re.compile(r"\b(undefined|null|None|NaN|nil)\b|object%20Object|%7B")
_VARYING = re.compile(rf"\d+|{MARK.pattern}", re.IGNORECASE)


def leads_on(page: Page, usable: Iterable[Control]) -> dict[Lead, Control]:
    leads: dict[Lead, Control] = {}
    with_button = {control.form for control in page.controls if control.submits}
    for control in usable:
        if control.is_field and control.form in with_button:
            continue
        leads.setdefault(_lead(page, control), control)
    return leads


def goes_somewhere(page: Page, control: Control) -> bool:
    """False for anchors and for links that only carry a click handler."""
    if not host_of(control.href):
        return False
    url, fragment = urldefrag(control.href)
    return fragment.startswith(("/", "!")) or url != urldefrag(page.url).url or "#" not in control.href


def _lead(page: Page, control: Control) -> Lead:
    if goes_somewhere(page, control):
        route = route_of(control.href)
        parameters = sorted({name for name, _ in parse_qsl(urlsplit(control.href).query)})
        # A link whose label has changed, as "Cart (1)" has, leads to something new.
        key = f"{control.href} {control.name if control.in_chrome else ''}"
        return Lead(
            key,
            "links",
            f"{route}?{'&'.join(parameters)}",
            route,
            bool(_PLACEHOLDER_IN_URL.search(control.href)),
        )
    route = route_of(page.url)
    place = "" if control.in_chrome else route
    name = _VARYING.sub("#", control.name or control.field)
    fields = page.fields(control.form) if control.submits else [control] * control.is_text
    if fields:
        form = page.form(control.form)
        action = route_of(form.action) if form and host_of(form.action) else place
        names = sorted({_VARYING.sub("#", field.field or field.name) for field in fields})[:12]
        group = f"form {action} {names}"
        # The same form about another record may behave otherwise.
        record = "" if control.in_chrome or ":id" not in route else urlsplit(page.url).path
        return Lead(f"{group} {name} {record}", "forms", group, route)
    group = f"{place} {control.component} {'' if control.row and not control.in_dialog else name}"
    return Lead(f"{group} {name} {control.row[:30]} {control.checked}", "buttons", group, route)
