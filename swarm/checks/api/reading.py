"""What can be compared between two JSON answers."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from swarm.records.calls import Answer, Pointer
from swarm.records.text import words

LENGTH = "#"
_ITEMS_READ = 20
_MAX_DEPTH = 6
# These are meant to change from one request to the next.
_VOLATILE = re.compile(
    r"\b(views?|viewed|visit\w*|hits?|requests?|calls|downloads?|access\w*|seen|last|ms|sec\w*|took|elapsed|duration"
    r"|ago|age|uptime|time\w*|now|at|ts|date|updat\w+|modif\w+|edit\w+|version|revisions?|rev|etag|token|nonce|cursor"
    r"|trace|random|memory|logs?|audit|activity|history|events|sessions?|remaining|quota|usage|rate|cached?|ttl"
    r"|expir\w+|query|links?|url|href|seq\w*)\b"
)


def leaves(data: Any) -> dict[Pointer, Any]:
    """The steady values in `data`, outermost first. The order of a list is left out: few APIs promise one."""
    return dict(sorted(_walk(data, ()), key=lambda leaf: len(leaf[0])))


def in_order(items: list[Any]) -> list[Any]:
    return sorted(items, key=lambda item: str(item.get("id", item) if isinstance(item, dict) else item))


def _walk(node: Any, pointer: Pointer) -> Iterator[tuple[Pointer, Any]]:
    if len(pointer) > _MAX_DEPTH:
        return
    if isinstance(node, dict):
        for key, value in node.items():
            if key != LENGTH and not _VOLATILE.search(words(key)):
                yield from _walk(value, (*pointer, key))
    elif isinstance(node, list):
        yield (*pointer, LENGTH), len(node)
        for index, item in enumerate(in_order(node)[:_ITEMS_READ]):
            yield from _walk(item, (*pointer, index))
    # A text with = or % in it may be the request's own URL, handed back.
    elif node is not None and not (isinstance(node, str) and re.search("[=%]", node)):
        yield pointer, node


def columns(answers: list[Answer]) -> Iterator[tuple[Pointer, list[Any]]]:
    """For each place that all the answers have, its value in each."""
    first, *others = (leaves(answer.data) for answer in answers)
    for pointer, value in first.items():
        if all(pointer in other for other in others):
            yield pointer, [value, *(other[pointer] for other in others)]


def drifts(values: list[Any]) -> bool:
    """It grows or shrinks by the same amount each time, or flips."""
    pairs = list(pairwise(values))
    if all(isinstance(value, bool) for value in values):
        return all(a != b for a, b in pairs)
    if not all(isinstance(value, int | float) for value in values):
        return False
    steps = {round(b - a, 6) for a, b in pairs}
    return len(steps) == 1 and steps != {0}


def spelled_out(pointer: tuple[str | int, ...]) -> str:
    path = "".join("[]" if isinstance(key, int) or key == "*" else f".{key}" for key in pointer if key != LENGTH)
    return ("the length of " * (LENGTH in pointer)) + (path.removeprefix(".") or "the body")


def id_pointer(data: Any) -> Pointer | None:
    """Where a new record's id is: in the answer, or in the one object that the answer wraps."""
    wrapped = [((key,), value) for key, value in data.items()] if isinstance(data, dict) else []
    for pointer, record in [((), data), *wrapped]:
        names = [name for name in record if words(name) in ("id", "uuid")] if isinstance(record, dict) else []
        if names:
            return (*pointer, names[0])
    return None


def at(data: Any, pointer: Pointer) -> Any:
    try:
        for key in pointer:
            data = data[key]
    except (LookupError, TypeError):
        return None
    return data
