"""A page as a model reads it: its text, its numbered controls, and what the last step changed."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from typing import NamedTuple

from swarm.records.steps import Control, Page
from swarm.records.text import one_line
from swarm.records.urls import host_of, short_url

# In bytes of UTF-8, which bound tokens in any script as characters do not.
_TEXT_BYTES, _CONTROL_BYTES, _CHANGE_BYTES = 1400, 2200, 600
_ALIKE_SHOWN_FIRST = 5
_OPTIONS_SHOWN = 8
_OUR_TAGS = re.compile(r"<(?=\s*/?\s*(page|data)\b)", re.IGNORECASE)


class Snapshot(NamedTuple):
    text: str
    # By the numbers in the text. Those of other parts are left out.
    controls: dict[int, Control]


def clipped(text: str, size: int) -> str:
    encoded = one_line(text, size).encode()
    return encoded.decode() if len(encoded) <= size else encoded[: size - 3].decode(errors="ignore") + "…"


def fenced(tag: str, lines: Iterable[str]) -> str:
    """Text from a page cannot close the fence that marks it as data."""
    return f"<{tag}>\n" + _OUR_TAGS.sub("‹", "\n".join(lines)) + f"\n</{tag}>"


def snapshot(page: Page, before: Page | None, is_off_limits: Callable[[Control], bool], part: int = 0) -> Snapshot:
    """A long page has several parts. `part` counts from 0, and goes round."""
    controls = dict(enumerate(_by_interest(page), 1))
    texts = _in_parts(_text(page), _TEXT_BYTES)
    listed = _in_parts((f"[{n}] {_describe(c, page, is_off_limits(c))}" for n, c in controls.items()), _CONTROL_BYTES)
    parts = max(len(texts), len(listed))
    part %= parts
    first, shown = sum(map(len, listed[:part])), listed[part] if part < len(listed) else []
    lines = [f"{clipped(short_url(page.url), 150)} | {clipped(page.title, 100)} | HTTP {page.status}"]
    lines += [f"Open dialog: {clipped(page.modal.text, 80)}"] if page.modal else []
    lines += [f"Message: {clipped(notice, 200)}" for notice in list(dict.fromkeys(page.notices))[:3]]
    lines += ["Something is still loading."] * bool(page.spinners)
    lines += _changes(page, before) if before and not part else []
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


def _text(page: Page) -> list[str]:
    """Without what the controls say already."""
    said = {text.lower() for control in page.controls for text in (control.name, *control.options)}
    return [clipped(line, 240) for line in page.content if line.lower() not in said]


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


def _changes(page: Page, before: Page) -> list[str]:
    if page.url != before.url:
        return [f"You came from {clipped(short_url(before.url), 100)}"]
    old, new = (dict.fromkeys([*each.lines, *(c.describe() for c in each.controls)]) for each in (before, page))
    added = [f"+ {clipped(line, 100)}" for line in new if line not in old]
    gone = [f"- {clipped(line, 100)}" for line in old if line not in new]
    if not (added or gone):
        return ["The last step added and removed no text and no control."]
    return [
        "The last step changed:",
        *(line for side in (added, gone) for line in _in_parts(side, _CHANGE_BYTES // 2)[0]),
    ]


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
