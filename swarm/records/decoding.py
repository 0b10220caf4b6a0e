"""A text with its escapes undone, layer by layer, and the way back from each character to where it was written."""

import bisect
import html
import json
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

# A URL inside a URL inside a line of JSON inside a page.
_DEEPEST = 4
_CONTINUATION = "%[89ab][0-9a-f]"


def _percent(escape: str) -> str:
    raw = bytes.fromhex(escape.replace("%", ""))
    return raw.decode(errors="replace")[:1]


def _backslash(escape: str) -> str:
    if escape[1] in "xU":
        return chr(min(int(escape[2:], 16), 0x10FFFF))
    return "'" if escape[1] == "'" else str(json.loads(f'"{escape}"'))


_ESCAPES: tuple[tuple[re.Pattern[str], Callable[[str], str]], ...] = (
    (
        re.compile(
            rf"%[0-7][0-9a-f]|%[cd][0-9a-f]{_CONTINUATION}|%e[0-9a-f](?:{_CONTINUATION}){{2}}"
            rf"|%f[0-4](?:{_CONTINUATION}){{3}}",
            re.IGNORECASE,
        ),
        _percent,
    ),
    (
        re.compile(
            r"""\\u[dD][89abAB][0-9a-fA-F]{2}\\u[dD][c-fC-F][0-9a-fA-F]{2}|\\u[0-9a-fA-F]{4}|\\U[0-9a-f]{8}"""
            r"""|\\x[0-9a-fA-F]{2}|\\["'\\/bfnrt]"""
        ),
        _backslash,
    ),
    (re.compile(r"&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[a-zA-Z]{2,8});"), html.unescape),
)


class Reading(NamedTuple):
    text: str
    # From a position in `text` to the one in what was written.
    written_at: Callable[[int], int]


def readings(written: str) -> Iterator[Reading]:
    """The text itself, and what it reads as under each order of percent, backslash and HTML decoding."""
    layer, seen = [Reading(written, lambda at: at)], {written}
    for _ in range(_DEEPEST + 1):
        yield from layer
        decoded = (_decoded(reading, *escape) for reading in layer for escape in _ESCAPES)
        layer = list({each.text: each for each in decoded if each and each.text not in seen}.values())
        seen.update(each.text for each in layer)


def _decoded(reading: Reading, escapes: re.Pattern[str], decode: Callable[[str], str]) -> Reading | None:
    # Where each escape ends in the new text, and by how much the text has shrunk up to there.
    ends, shrunk = [0], [0]

    def replace(escape: re.Match[str]) -> str:
        plain = decode(escape[0])
        shrunk.append(shrunk[-1] + len(escape[0]) - len(plain))
        ends.append(escape.end() - shrunk[-1])
        return plain

    text, count = escapes.subn(replace, reading.text)
    return Reading(text, lambda at: reading.written_at(at + shrunk[bisect.bisect(ends, at) - 1])) if count else None
