"""From a name to exactly one element. A name that fits none, or several, is a failure: nothing is guessed."""

import contextlib
import difflib
from dataclasses import dataclass
from importlib.resources import files
from typing import Any

import playwright.async_api as pw

from swarm.browser.observe import MAX_FRAMES, frame_path, resolve
from swarm.browser.plain import ROLES_BY_NOUN, Target
from swarm.browser.scripts import HELPERS
from swarm.browser.visit import Visit
from swarm.records.actions import ROWS, Locator
from swarm.records.steps import Control

_FIND = (files(__package__) / "plain_find.js").read_text("utf-8")


class Unresolved(Exception):
    """The message says why a name gives no single element."""


class Missing(Unresolved):
    pass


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
    if not matches:
        names = sorted({control.name for control in visit.page.controls if control.name})
        near = ", ".join(f'"{name}"' for name in difflib.get_close_matches(target.name, names, cutoff=0.5))
        raise Missing(f"no {target.describe()} is on the page" + (f"; the nearest names are {near}" if near else ""))
    if (target.nth or 0) >= len(matches):
        raise Missing(f"the page has only {len(matches)} of {target.describe()}")
    return await located(visit, matches[target.nth or 0])


async def find_all(visit: Visit, target: Target, roles: tuple[str, ...] = ()) -> list[Match]:
    """The closest spelling alone, and none that is behind a modal if one is in front."""
    wanted = ("text",) if target.noun == "text" else ROLES_BY_NOUN.get(target.noun, roles)
    query = {"name": target.name, "roles": list(wanted), "row": target.row, "rows": ROWS}
    matches = []
    for frame in frames_of(visit):
        with contextlib.suppress(pw.Error):
            found = await frame.evaluate(f"query => ({_FIND})([{HELPERS}, query])", query)
            matches += [Match(frame, **each) for each in found]
    covered = {control.ref for control in visit.page.controls if control.covered}
    matches = [match for match in matches if match.ref not in covered] or matches
    closest = min((match.rank for match in matches), default=0)
    return [match for match in matches if match.rank == closest]


async def located(visit: Visit, match: Match) -> Found:
    label = f'{match.role} "{match.name}"'
    if (control := visit.page.control(match.ref)) and (locator := await visit.locate(control)):
        return Found(locator, control.describe(), control)
    role = "combobox" if match.role == "select" else match.role
    candidates: list[dict[str, Any]] = [
        {"by": "text", "value": match.name} if role == "text" else {"by": "role", "role": role, "value": match.name},
        {"by": "label", "value": match.name},
        {"by": "css", "value": match.path},
    ]
    for candidate in candidates:
        with contextlib.suppress(pw.Error):
            locator = Locator(**candidate, frames=await frame_path(match.frame))
            if await resolve(visit.tab, locator).evaluate_all(f"all => all.map({HELPERS}.cssPath)") == [match.path]:
                return Found(locator, label, None)
    raise Missing(f"{label} left the page while it was being looked up")


async def in_its_row(visit: Visit, locator: Locator, target: Target) -> Locator:
    """For a test that is kept: a name that is alone on the page today may be in another row tomorrow."""
    if not target.row or locator.row:
        return locator
    narrowed = locator.model_copy(update={"row": target.row, "nth": None})
    return narrowed if await resolve(visit.tab, narrowed).count() == 1 else locator
