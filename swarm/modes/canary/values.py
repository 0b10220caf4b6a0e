"""Values in JSON: finding them by path, and spelling them as a page's script would."""

import json
import re
from typing import Any

from swarm.modes.canary.files import composed

# What a path leads to when the document does not have it. None is JSON's null.
MISSING: Any = object()
_INTEGER = re.compile(r"0|-?[1-9][0-9]*")
_INDEX = re.compile(r"\[([0-9]+)\]")


def at_path(document: Any, path: str) -> Any:
    parts = _INDEX.sub(r".\1", path).split(".")
    for part in filter(None, parts[1:] if parts[0] == "$" else parts):
        if isinstance(document, dict):
            document = document.get(part, MISSING)
        elif isinstance(document, list) and part == "length":
            document = len(document)
        elif isinstance(document, list) and part.isdecimal() and int(part) < len(document):
            document = document[int(part)]
        elif document is not None:
            return MISSING
    return document


def as_shown(value: Any) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return composed(value if isinstance(value, str) else json.dumps(value, ensure_ascii=False))


def is_integer(text: str) -> bool:
    return bool(_INTEGER.fullmatch(text))


def could_be(text: str, example: Any) -> bool:
    """Whether `text` spells a value of the example's JSON type."""
    if isinstance(example, bool):
        return text in ("true", "false")
    if isinstance(example, int | float):
        return is_integer(text) or bool(re.fullmatch(r"-?(0|[1-9][0-9]*)\.[0-9]*[1-9]", text))
    return True
