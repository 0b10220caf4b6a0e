"""A page as a model reads it: its text, its numbered controls, and what the last step changed."""

import contextlib
import itertools
import re
from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import playwright.async_api as pw

from swarm.browser.aria_reading import tree_of
from swarm.browser.plain import TICKED, TYPED_INTO
from swarm.browser.plain_widgets import ADAPTED
from swarm.browser.visit import Visit
from swarm.checks import opinion
from swarm.llm.quoting import clipped, fenced
from swarm.records.content import Input
from swarm.records.steps import Control, Page
from swarm.records.urls import host_of, short_url

_TEXT_BYTES, _CONTROL_BYTES, _CHANGE_BYTES = 1400, 1900, 600
# The tree of a larger page takes many seconds to compute.
_MOST_ELEMENTS = 8000
_SHORT_GROUP = 160
# The controls say all there is to say of these. A field's text may be a password.
_NOT_TEXT = ("navigation", "listbox", *TYPED_INTO, *TICKED)
_MARGINS = ("banner", "contentinfo")
# What a snapshot puts between and around the page's words.
OUR_MARKS = r"(?<!\S)[·|#](?!\S)|^- |…$"
_BESIDE_PUNCTUATION = re.compile(r"(?<=[,:(/›»“]) · | · (?=[.,)/›»”])")
_ALIKE_SHOWN_FIRST = 5
_OPTIONS_SHOWN = 8


class Sight(NamedTuple):
    page: Page
    # From the accessibility tree. Empty when there was none to be had.
    text: list[str]


async def sight_of(visit: Visit) -> Sight:
    tree = []
    with contextlib.suppress(pw.Error):
        if await visit.tab.evaluate("document.querySelectorAll('*').length") <= _MOST_ELEMENTS:
            tree = await tree_of(visit)
    page, margins = visit.page, list[str]()
    # A code editor is drawn around a field that is out of sight.
    editors = [
        Control(ref=field.ref, role="textbox", name=field.name, value=field.text, form=field.form)
        for field in page.inputs
        if field.widget == "editor" and field.shown and not field.read_only and not page.control(field.ref)
    ]
    text = [line for entry in tree for line in _lines(entry, margins)]
    return Sight(page.but(controls=(*page.controls, *editors)), text + margins)


def drawn_field(page: Page, control: Control) -> Input | None:
    """The widget that a library draws for this control."""
    return next((field for field in page.inputs if field.ref == control.ref and field.widget in ADAPTED), None)


def as_on_page(quote: str, page_text: str) -> str:
    """A model quotes the snapshot, whose marks and spaces are not the page's."""
    if opinion.is_in(quote, page_text):
        return quote
    words = re.sub(OUR_MARKS, " ", quote).split()
    found = re.search(r"\s*".join(map(re.escape, words)), page_text, re.IGNORECASE)
    return " ".join(found[0].split() if found else words)


class Snapshot(NamedTuple):
    text: str
    # By the numbers in the text. Those of other parts are left out.
    controls: dict[int, Control]


def snapshot(sight: Sight, before: Sight | None, is_off_limits: Callable[[Control], bool], part: int = 0) -> Snapshot:
    """A long page has several parts. `part` counts from 0, and goes round."""
    page = sight.page
    controls = dict(enumerate(_by_interest(page), 1))
    texts = _in_parts(_text(sight), _TEXT_BYTES)
    listed = _in_parts((f"[{n}] {_describe(c, page, is_off_limits(c))}" for n, c in controls.items()), _CONTROL_BYTES)
    parts = max(len(texts), len(listed))
    part %= parts
    first, shown = sum(map(len, listed[:part])), listed[part] if part < len(listed) else []
    lines = [f"{clipped(short_url(page.url), 150)} | {clipped(page.title, 100)} | HTTP {page.status}"]
    lines += [f"Open dialog: {clipped(page.modal.text, 80)}"] if page.modal else []
    lines += [f"Message: {clipped(notice, 200)}" for notice in list(dict.fromkeys(page.notices))[:3]]
    lines += ["Something is still loading."] * bool(page.spinners)
    lines += _changes(sight, before) if before and not part else []
    lines += ["Text:", *_header_of(texts, part), *texts[part]] if part < len(texts) and texts[part] else []
    lines += ["Controls:", *shown] if shown else []
    notes = [f'This is part {part + 1} of {parts} of the page; "more" shows the next.'] * (parts > 1)
    if page.cut or any(listing.cut for listing in page.listings):
        notes.append("The page is too long to read whole, so what you do not see may still be there.")
    numbers = range(first + 1, first + len(shown) + 1)
    return Snapshot("\n".join([fenced("page", lines), *notes]), {number: controls[number] for number in numbers})


def _header_of(texts: list[list[str]], part: int) -> list[str]:
    """The first row of a table that began in an earlier part."""
    upwards = [texts[part][0], *reversed([line for earlier in texts[:part] for line in earlier])]
    return list(itertools.takewhile(lambda line: line.startswith("| "), upwards))[1:][-1:]


def _by_interest(page: Page) -> list[Control]:
    """A dialog's come first. After a few, repeats such as the links of a table's rows wait until the end."""
    seen: Counter[str] = Counter()

    def rank(control: Control) -> int:
        seen[control.component] += 1
        repeats = seen[control.component] > _ALIKE_SHOWN_FIRST and bool(control.row) and not control.in_chrome
        return 0 if control.in_dialog else 3 if repeats else 2 if control.in_chrome else 1

    return sorted((control for control in page.controls if not control.covered), key=rank)


def _text(sight: Sight) -> list[str]:
    """Without lines that are only the name of a field or a button."""
    said = {control.name.lower().rstrip(":* ") for control in sight.page.controls if not control.href}
    lines = sight.text or sight.page.content
    return [clipped(line, 240) for line in lines if line.lower().rstrip(":* ") not in said]


def _lines(entry: Any, margins: list[str]) -> list[str]:
    """A table's row is a line, and so is a short item or card. Headers and footers go to `margins`."""
    node = {"role": "text", "text": entry} if isinstance(entry, str) else entry
    if node["role"] in _NOT_TEXT:
        return []
    parts = [_lines(child, margins) for child in node.get("children", ())]
    if node["role"] == "row":
        return [f"| {' | '.join(' '.join(cell) for cell in parts)} |"]
    lines = [line for part in parts for line in part] or [node.get("text") or node.get("name", "")]
    lines = [line for line in lines if line.strip()]
    if node["role"] in _MARGINS:
        margins += lines
        return []
    is_flat = not any(line.startswith(("| ", "- ")) for line in lines)
    if lines and is_flat and (node["role"] == "paragraph" or sum(map(len, lines)) < _SHORT_GROUP):
        is_prose = node["role"] in ("paragraph", "heading")
        lines = [" ".join(lines) if is_prose else _BESIDE_PUNCTUATION.sub(" ", " · ".join(lines))]
    bullet = {"heading": "# ", "listitem": "- "}.get(node["role"], "")
    return [bullet + line for line in lines[:1]] + lines[1:]


def _describe(control: Control, page: Page, off_limits: bool) -> str:
    kind = control.type if control.is_text and control.type not in ("", "text") else control.role
    name = control.name or control.placeholder or control.field or control.cell
    parts = [kind, f'"{clipped(name, 70)}"' if name else "(no name)"]
    if control.role in ("checkbox", "radio"):
        parts.append("ticked" if control.checked else "unticked")
    elif control.is_field and control.value:
        parts.append("filled" if control.type == "password" else f'= "{clipped(control.value, 60)}"')
    if control.options and not off_limits:
        options = [f'"{clipped(option, 40)}"' for option in control.options[:_OPTIONS_SHOWN]]
        parts.append(f"options: {', '.join(options)}{', …' * (len(control.options) > _OPTIONS_SHOWN)}")
    if not name or sum(other.name == control.name for other in page.controls) > 1:
        if host_of(control.href):
            parts.append(f"to {clipped(short_url(control.href), 50)}")
        elif control.row:
            parts.append(f'in "{clipped(control.row, 50)}"')
    flags = {"required": control.required, "invalid": control.invalid, "current": control.chosen}
    return " ".join(parts + [flag for flag, holds in (flags | {"OFF-LIMITS": off_limits}).items() if holds])


def _changes(sight: Sight, before: Sight) -> list[str]:
    if sight.page.url != before.page.url:
        return [f"You came from {clipped(short_url(before.page.url), 100)}"]
    has_trees = before.text and sight.text
    old, new = (
        dict.fromkeys([*(each.text if has_trees else each.page.lines), *(c.describe() for c in each.page.controls)])
        for each in (before, sight)
    )
    added = [f"new: {clipped(line, 100)}" for line in new if line not in old]
    gone = [f"gone: {clipped(line, 100)}" for line in old if line not in new]
    lines = [line for side in (added, gone) for line in _in_parts(side, _CHANGE_BYTES // 2)[0]]
    return ["The last step changed:", *lines] if lines else ["The last step added and removed no text and no control."]


def _in_parts(lines: Iterable[str], size: int) -> list[list[str]]:
    parts: list[list[str]] = [[]]
    used = 0
    for line in lines:
        length = len(line.encode()) + 1
        if parts[-1] and used + length > size:
            parts.append([])
            used = 0
        parts[-1].append(line)
        used += length
    return parts
