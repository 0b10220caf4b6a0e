"""Every word that swarm knows, as data: one file for each language, and one for icons and code.

Words rank what to try first, and guard what must not be pressed. They never decide that something is a bug.
In a file, each concept lists its words with commas between them, and `*` stands for any ending.
"""

import functools
import re
import tomllib
from importlib.resources import files

from swarm.records.text import words

# Scripts that set no space around a word.
_UNSPACED = re.compile("[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]")


def says(concept: str, *texts: str) -> bool:
    """Whether any of the texts, in any language, has a word for the concept."""
    return bool(_pattern(concept).search(" | ".join(words(text) for text in texts)))


@functools.cache
def _languages() -> list[dict[str, str]]:
    data = sorted((file for file in files(__package__).iterdir() if file.name.endswith(".toml")), key=str)
    return [tomllib.loads(file.read_text("utf-8")) for file in data]


@functools.cache
def _pattern(concept: str) -> re.Pattern[str]:
    entries = {entry.strip() for language in _languages() for entry in language.get(concept, "").split(",")} - {""}
    if not entries:
        raise KeyError(concept)
    return re.compile("|".join(map(_entry_pattern, sorted(entries))))


def _entry_pattern(entry: str) -> str:
    stem = re.escape(words(entry))
    return stem if _UNSPACED.search(entry) else rf"\b{stem}" + ("" if entry.endswith("*") else r"\b")
