"""From a name to exactly one element. A name that fits none, or several, is a failure: nothing is guessed."""

import contextlib
import difflib
import functools
import json
from dataclasses import dataclass
from importlib.resources import files
from typing import Any

import playwright.async_api as pw

from swarm.browser.observe import MAX_FRAMES, frame_path, resolve
from swarm.browser.plain import FIELDS, ROLES_BY_NOUN, Target, is_surely_css
from swarm.browser.scripts import HELPERS
from swarm.browser.visit import Visit
from swarm.records.actions import INTO_FRAME, RECORD_ROWS, Locator
from swarm.records.steps import Control

_FIND = (files(__package__) / "plain_find.js").read_text("utf-8")
_ROLE_OF_WIDGET = {
    "text": "textbox", "picker": "textbox", "editor": "textbox", "tick": "checkbox", "file": "file",
    "select": "select", "radio": "select", "combobox": "combobox",
}  # fmt: skip


class Unresolved(Exception):
    """The message says why a name gives no single element."""


class Missing(Unresolved):
    pass


class Elusive(Missing):
    """It was there a moment ago. A busy machine looks the same, so this is not held against the app."""


@dataclass(frozen=True)
class Found:
    # It was seen to find this element and no other.
    locator: Locator
    label: str
    # None for what a scan does not list: a heading, text, or a control that is disabled or one of very many.
    control: Control | None


@dataclass(frozen=True)
class Match:
    frame: pw.Frame
    ref: str
    role: str
    name: str
    rank: int
    path: str
    row: str
    # Among its parent's children, from 1.
    place: int


def frames_of(visit: Visit) -> list[pw.Frame]:
    return [frame for frame in visit.tab.frames if frame.url][: MAX_FRAMES + 1]


async def find_one(visit: Visit, target: Target, roles: tuple[str, ...] = ()) -> Found:
    """`roles` are those that the sentence's verb can apply to. Raises Unresolved."""
    matches = await find_all(visit, target, roles)
    if len(matches) > 1 and target.nth is None:
        listed = "; ".join(f'{m.role} "{m.name}"' + (f' in the row "{m.row}"' if m.row else "") for m in matches[:5])
        raise Unresolved(
            f"{target.describe()} is ambiguous: {len(matches)} match ({listed}). "
            f'Say which, as in: the first "{target.name}" {matches[0].role}, or "{target.name}" in the "..." row'
        )
    if not matches and roles and (others := await find_all(visit, target)):
        raise Missing(f"{target.describe()} is a {others[0].role}, and cannot be used in that way")
    if not matches:
        names = sorted({control.name for control in visit.page.controls if control.name})
        if target.name in names:
            namesake = next(control for control in visit.page.controls if control.name == target.name)
            place = f' in the row "{namesake.row[:40]}"' * bool(namesake.row)
            raise Missing(f"no {target.describe()} is on the page; there is only {namesake.describe()}{place}")
        near = ", ".join(f'"{name}"' for name in difflib.get_close_matches(target.name, names, cutoff=0.5))
        raise Missing(f"no {target.describe()} is on the page" + (f"; the nearest names are {near}" if near else ""))
    if (target.nth or 0) >= len(matches):
        raise Missing(f"the page has only {len(matches)} of {target.describe()}")
    return await located(visit, matches[target.nth or 0], target)


async def find_value(visit: Visit, target: Target) -> Found:
    """A field of that name, or else a table's cell, what stands beside a term, or an element. Raises Unresolved."""
    is_field = target.noun or await find_all(visit, target, FIELDS)
    has_a_cell = not is_field and await find_all(visit, target, ("cell",))
    return await find_one(visit, target, ("cell",) if has_a_cell else FIELDS)


async def area_of(visit: Visit, target: Target) -> str:
    """CSS for the part of the page that the target is within; empty for the whole page. Raises Unresolved."""
    if not target.within:
        return ""
    if is_surely_css(target.within):
        if not await visit.tab.locator(f"css={target.within}").filter(visible=True).count():
            raise Missing(f'no element "{target.within}" is on the page')
        return target.within
    areas = await find_all(visit, Target(name=target.within), ("area",))
    if not areas:
        raise Missing(f'no section, form, table or dialog "{target.within}" is on the page')
    if len(areas) > 1:
        raise Unresolved(f'{len(areas)} parts of the page are called "{target.within}". Name one by CSS or test id')
    return areas[0].path


def guessed(target: Target, by_label: bool = False) -> Locator:
    """For what is not on the page: how a test would find it if it were."""
    place: dict[str, Any] = {"value": target.name, "row": target.row, "nth": target.nth}
    place["within"] = target.within if is_surely_css(target.within) else ""
    if target.noun == "element" or (not target.noun and is_surely_css(target.name)):
        return Locator(by="css", **place)
    if target.noun in ("", "text", "field"):
        return Locator(by="label" if by_label or target.noun == "field" else "text", **place)
    return Locator(
        by="role", role={"dropdown": "combobox", "menu item": "menuitem"}.get(target.noun, target.noun), **place
    )


async def find_all(visit: Visit, target: Target, roles: tuple[str, ...] = ()) -> list[Match]:
    """The closest spelling alone, and none that is behind a modal if one is in front."""
    wanted = (target.noun,) if target.noun in ("text", "element") else ROLES_BY_NOUN.get(target.noun, roles)
    query = {"name": target.name, "roles": list(wanted), "row": target.row, "rows": RECORD_ROWS}
    query["within"] = await area_of(visit, target)
    matches = []
    for frame in frames_of(visit):
        try:
            found = await frame.evaluate(f"query => ({_FIND})({HELPERS}, query)", query)
            matches += [Match(frame, **each) for each in found]
        except pw.Error as error:
            if "not a valid selector" in error.message:
                raise Unresolved(f"{target.describe()} is not valid CSS") from None
    if not matches and set(wanted) & set(FIELDS):
        named = _fields_named(visit, target.name, wanted)
        found = await named.evaluate_all(f"(given, query) => ({_FIND})({HELPERS}, query, given)", query)
        matches = [Match(visit.tab.main_frame, **each) for each in found]
    if not (matches or target.noun) and wanted != ("cell",) and is_surely_css(target.name):
        with contextlib.suppress(Unresolved):
            return await find_all(visit, target.model_copy(update={"noun": "element"}))
    covered = {control.ref for control in visit.page.controls if control.covered}
    matches = [match for match in matches if match.ref not in covered] or matches
    closest = min((match.rank for match in matches), default=0)
    return [match for match in matches if match.rank == closest]


def _fields_named(visit: Visit, name: str, roles: tuple[str, ...]) -> pw.Locator:
    """By a label that only stands beside a widget, or by the name that the accessibility tree shows to a model."""
    aria_roles: list[Any] = ["listbox" if role == "select" else role for role in roles if role != "file"]
    found = [visit.tab.get_by_role(role, name=name, exact=True) for role in aria_roles]
    # Playwright joins no locators of several frames.
    for field in (each for each in visit.page.inputs if INTO_FRAME not in each.css):
        if field.shown and field.label.casefold() == name.casefold() and _ROLE_OF_WIDGET[field.widget] in roles:
            found.append(visit.tab.locator(f"css={field.css}"))
    return functools.reduce(pw.Locator.or_, found)


def _ways_to(match: Match, target: Target) -> list[dict[str, Any]]:
    """The most lasting first. None goes by what the element shows now, unless that is its name."""
    if match.role == "element":
        return [{"by": "css", "value": match.name, "row": target.row, "nth": nth} for nth in (None, target.nth)]
    if match.role == "cell":
        text = json.dumps(target.row or match.name, ensure_ascii=False)
        rows = (f":is(tr,[role=row]):has(:text-is({text}))", f":is(tr,[role=row]):has-text({text})")
        cells = [f"{row} > :nth-child({match.place})" for row in rows] + [f":is(dt,th,td):has-text({text}) + *"]
        return [{"by": "css", "value": cell} for cell in cells]
    roles = ("combobox", "listbox") if match.role in ("select", "field") else (match.role,)
    named = [{"by": "text"} if role == "text" else {"by": "role", "role": role} for role in roles]
    return [way | {"value": match.name} for way in (*named, {"by": "label"})]


async def located(visit: Visit, match: Match, target: Target) -> Found:
    label = f'{match.role} "{match.name}"' + f' in the row "{target.row}"' * (match.role == "cell" and bool(target.row))
    control = visit.page.control(match.ref)
    is_a_control = control and (match.role not in ("cell", "element") or control.is_field)
    if control and is_a_control and (locator := await visit.locate(control)):
        return Found(locator, control.describe(), control)
    for candidate in (*_ways_to(match, target), {"by": "css", "value": match.path}):
        with contextlib.suppress(pw.Error):
            locator = Locator(**candidate, frames=await frame_path(match.frame))
            if await resolve(visit.tab, locator).evaluate_all(f"all => all.map({HELPERS}.cssPath)") == [match.path]:
                return Found(locator, label, control)
    raise Elusive(f"{label} left the page while it was being looked up")


async def in_its_row(visit: Visit, locator: Locator, target: Target) -> Locator:
    """For a test that is kept: a name that is alone on the page today may be in another row tomorrow."""
    if not target.row or locator.row:
        return locator
    narrowed = locator.model_copy(update={"row": target.row, "nth": None})
    return narrowed if await resolve(visit.tab, narrowed).count() == 1 else locator
