"""Reading the prose that users write, and naming files after it."""

import re
import unicodedata
from pathlib import Path

from swarm.records.base import InputError
from swarm.records.userfiles import as_typed, read_bounded


def read_text(path: Path, limit: int) -> str:
    try:
        text = read_bounded(path, limit).decode("utf-8-sig")
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise InputError(f"{path} is not UTF-8 text. Save it as UTF-8.")
    return re.sub(r"\r\n?", "\n", as_typed(text))


def slug(text: str, fallback: str, limit: int = 50) -> str:
    """Made of `[a-z0-9-]` alone. Text in another script gives `fallback`."""
    bare = "".join(char for char in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(char))
    return "-".join(re.findall("[a-z0-9]+", bare))[:limit].strip("-") or fallback
