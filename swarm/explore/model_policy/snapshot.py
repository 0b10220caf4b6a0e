"""A page as a model reads it: its text, its numbered controls, and what the last step changed."""

import contextlib
from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import playwright.async_api as pw

from swarm.browser.aria_reading import tree_of
from swarm.browser.plain import TICKED, TYPED_INTO
from swarm.browser.visit import Visit
from swarm.llm.quoting import clipped, fenced
from swarm.records.steps import Control, Page
from swarm.records.urls import host_of, short_url

_TEXT_BYTES, _CONTROL_BYTES, _CHANGE_BYTES = 1400, 1900, 600
# The tree of a larger page takes many seconds to compute.
_MOST_ELEMENTS = 8000
_SHORT_GROUP = 160
# The controls say all there is to say of these. A field's text may be a password.
_NOT_TEXT = ("navigation", "banner", "contentinfo", "listbox", *TYPED_INTO, *TICKED)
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
    return Sight(visit.page, [line for entry in tree for line in _lines(entry)])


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
    lines += ["Text:", *texts[part]] if part < len(texts) and texts[part] else []
    lines += ["Controls:", *shown] if shown else []
    notes = [f'This is part {part + 1} of {parts} of the page; "more" shows the next.'] * (parts > 1)
    if page.cut or any(listing.cut for listing in page.listings):
        notes.append("The page is too long to read whole, so what you do not see may still be there.")
    numbers = range(first + 1, first + len(shown) + 1)
    return Snapshot("\n".join([fenced("page", lines), *notes]), {number: controls[number] for number in numbers})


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


def _lines(entry: Any) -> list[str]:
    """A table's row is a line, and so is a short item or card: a price stays with its product."""
    node = {"role": "text", "text": entry} if isinstance(entry, str) else entry
    if node["role"] in _NOT_TEXT:
        return []
    parts = [_lines(child) for child in node.get("children", ())]
    if node["role"] == "row":
        return [f"| {' | '.join(' '.join(cell) for cell in parts)} |"]
    lines = [line for part in parts for line in part] or [node.get("text") or node.get("name", "")]
    lines = [line for line in lines if line.strip()]
    is_flat = not any(line.startswith(("| ", "- ")) for line in lines)
    if lines and is_flat and (node["role"] == "paragraph" or sum(map(len, lines)) < _SHORT_GROUP):
        lines = [" ".join(lines) if node["role"] in ("paragraph", "heading") else " · ".join(lines)]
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
