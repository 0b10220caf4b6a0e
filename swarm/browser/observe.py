"""Reading a page's controls, and naming them so that another session finds them again."""

import json
import re
from typing import Any

import playwright.async_api as pw

from swarm.browser.scripts import HELPERS
from swarm.gate.scope import OFF_SITE, Scope
from swarm.lexicon import is_word_for, says
from swarm.records.actions import INTO_FRAME, ROWS_OF_KIND, Locator
from swarm.records.urls import host_of, route_of

MAX_FRAMES = 6


class Observer:
    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self._frame_of: dict[str, pw.Frame] = {}
        # For each route, CSS for the rows of a list that is read however few they are.
        self.known_rows: dict[str, str] = {}
        # Only explorers need them, and reading the style sheets for them costs more than all the rest of a scan.
        self.finds_gestures = False

    async def scan(self, tab: pw.Page) -> dict[str, Any]:
        """The fields of a `Page` that come from its DOM."""
        wanted = {"knownRows": self.known_rows.get(route_of(tab.url), ""), "gestures": self.finds_gestures}
        page = await _scan(tab.main_frame, wanted) or {"controls": [], "forms": []}
        self._frame_of = {control["ref"]: tab.main_frame for control in page["controls"]}
        page["frames_left_out"] = []
        is_covered = any(control.get("covered") for control in page["controls"])
        for number, frame in enumerate(f for f in tab.frames if f.parent_frame and f.url):
            inner = await self._scan_consent(frame) if is_covered and number < MAX_FRAMES else None
            inner = inner or (await self._scan_frame(frame) if number < MAX_FRAMES else None)
            if inner is None:
                page["frames_left_out"].append(frame.url)
                continue
            page["controls"] += inner["controls"]
            page["forms"] += inner["forms"]
            await _add_its_form(page, inner, frame)
            self._frame_of |= {control["ref"]: frame for control in inner["controls"]}
        _steady_the_keys_of_switches(page.get("inputs", []))
        return page

    async def locate(self, tab: pw.Page, ref: str) -> Locator | None:
        """A locator that was seen to find exactly this control; None if the control is gone."""
        frame = self._frame_of[ref]
        frames = await frame_path(frame)
        among_twins = None
        for candidate in await frame.evaluate(f"ref => {HELPERS}.locators(ref)", ref):
            locator = Locator(**candidate, frames=frames)
            index, count = await resolve(tab, locator).evaluate_all(
                f"(matches, ref) => {HELPERS}.position(ref, matches)", ref
            )
            # A place in the DOM is the last resort: it is brittle and says nothing to a reader.
            if (index, count) == (0, 1):
                return among_twins if among_twins and " > " in locator.value else locator
            if index >= 0 and not among_twins:
                among_twins = locator.model_copy(update={"nth": index})
        return among_twins

    async def identify(self, tab: pw.Page, locator: Locator) -> str | None:
        """The ref of the one control that `locator` finds."""
        refs = await resolve(tab, locator).evaluate_all(f"matches => matches.map({HELPERS}.refFor)")
        return refs[0] if len(refs) == 1 else None

    async def _scan_consent(self, frame: pw.Frame) -> dict[str, Any] | None:
        """Of a frame that asks for consent, even from a host that is not allowed: the buttons that answer it."""
        if self._scope.off_limits(frame.url) not in (None, OFF_SITE):
            return None
        try:
            text = await frame.evaluate("document.body?.innerText.slice(0, 2000) ?? ''")
            is_a_wall = says("consent", text) and await (await frame.frame_element()).evaluate(f"{HELPERS}.isWall")
            inner = await _scan(frame) if is_a_wall else None
        except pw.Error:
            return None
        buttons = [c for c in inner["controls"] if c["role"] == "button" and not c.get("form")] if inner else []
        answers = [c for c in buttons if says("decline", c.get("name", "")) or says("agree", c.get("name", ""))]
        return {"controls": [c | {"in_dialog": True, "row": text} for c in answers], "forms": []} if answers else None

    async def _scan_frame(self, frame: pw.Frame) -> dict[str, Any] | None:
        ancestor: pw.Frame | None = frame
        while ancestor:
            if host_of(ancestor.url) and self._scope.off_limits(ancestor.url):
                return None
            ancestor = ancestor.parent_frame
        try:
            return await _scan(frame)
        except pw.Error:
            return None


async def _add_its_form(page: dict[str, Any], inner: dict[str, Any], frame: pw.Frame) -> None:
    """Some apps show a record, or its form, in a frame beside the list or in a dialog."""
    if not ("inputs" in inner and "inputs" in page):
        return
    try:
        is_in_view = await (await frame.frame_element()).evaluate(f"{HELPERS}.isInReach")
        path = "".join(each + INTO_FRAME for each in await frame_path(frame)) if is_in_view else ""
    except pw.Error:
        return
    for field in inner["inputs"] if path else ():
        places = {name: path + field[name] for name in ("css", "surface") if name in field}
        page["inputs"].append(field | places | {"openers": [path + each for each in field.get("openers", ())]})
    for name in ("lines", "messages") if path else ():
        page[name] += inner[name]


async def _scan(frame: pw.Frame, wanted: dict[str, object] | None = None) -> dict[str, Any] | None:
    text = await frame.evaluate(f"wanted => {HELPERS}?.scan(wanted)", wanted or {})
    scanned: dict[str, Any] | None = json.loads(text or "null")
    return scanned


def resolve(tab: pw.Page, locator: Locator) -> pw.Locator:
    root: pw.Page | pw.FrameLocator | pw.Locator = tab
    for frame in locator.frames:
        root = root.locator(frame).content_frame
    if locator.within:
        root = root.locator(f"css={locator.within}")
    if locator.row:
        root = root.locator(ROWS_OF_KIND[locator.row_kind]).filter(has_text=locator.row)
    name = re.compile(locator.value, re.I) if locator.match == "pattern" else locator.value
    exact = locator.match == "exact"
    match locator.by:
        case "role":
            role: Any = locator.role
            found = root.get_by_role(role, name=None if name == "" and not exact else name, exact=exact)
        case "label":
            found = root.get_by_label(name, exact=exact)
        case "placeholder":
            found = root.get_by_placeholder(name, exact=exact)
        case "testid":
            found = root.get_by_test_id(locator.value)
        case "text":
            found = root.get_by_text(name, exact=exact)
        case "css":
            found = root.locator(f"css={locator.value}")
    if locator.shown:
        found = found.filter(visible=True)
    return found if locator.nth is None else found.nth(locator.nth)


async def frame_path(frame: pw.Frame) -> tuple[str, ...]:
    if frame.parent_frame is None:
        return ()
    element = await frame.frame_element()
    return (*await frame_path(frame.parent_frame), await element.evaluate(f"e => {HELPERS}.cssPath(e)"))


def _steady_the_keys_of_switches(inputs: list[dict[str, Any]]) -> None:
    """One with no name goes by its label, which may say "On" or "Off" by turns."""
    ticks = ((field, field.get("label", "")) for field in inputs if field["widget"] == "tick")
    unnamed = (field for field, label in ticks if label and field["key"].startswith(label))
    switches = [field for field in unnamed if is_word_for("yes", field["label"]) or is_word_for("no", field["label"])]
    for number, field in enumerate(switches, 1):
        field["key"] = f"switch {number}"
