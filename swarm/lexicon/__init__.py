"""Every word that swarm knows, as data: one file for each language, and one for icons and code.

Words rank what to try first, and guard what must not be pressed. They never decide that something is a bug.
In a file, each concept lists its words with commas between them. `*` stands for any ending, and `~` for up to three
words between two others. Every text is read in all languages at once, so leave out a word that means something else
in another of them.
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
    return any(_span(concept, text) for text in texts if text)


def begins_with(concept: str, text: str) -> bool:
    span = _span(concept, text)
    return span is not None and span[0] == 0


def is_word_for(concept: str, text: str) -> bool:
    """Whether the text is a word for the concept, and no more."""
    return bool(_pattern(concept).fullmatch(words(text)))


def names_a_harmless_act(text: str) -> bool:
    return says("harmless", text) or says("takes_a_copy", text)


def reads_destructive(text: str) -> bool:
    return any(says(concept, text) for concept in ("delete", "destroy", "warning"))


def phrases(concept: str) -> list[str]:
    """The concept's words as they are written, for scripts that run in the page."""
    return sorted({entry.rstrip("*") for entry in _entries(concept)})


@functools.lru_cache(maxsize=20_000)
def _span(concept: str, text: str) -> tuple[int, int] | None:
    found = _pattern(concept).search(words(text))
    return found.span() if found else None


@functools.cache
def _languages() -> list[dict[str, str]]:
    data = sorted((file for file in files(__package__).iterdir() if file.name.endswith(".toml")), key=str)
    return [tomllib.loads(file.read_text("utf-8")) for file in data]


def _entries(concept: str) -> list[str]:
    entries = {entry.strip() for language in _languages() for entry in language.get(concept, "").split(",")} - {""}
    if not entries:
        raise KeyError(concept)
    return sorted(entries)


@functools.cache
def _pattern(concept: str) -> re.Pattern[str]:
    entries = _entries(concept)
    spaced = [_entry_pattern(entry, r" (?:\w+ ){0,3}") for entry in entries if not _UNSPACED.search(entry)]
    unspaced = [_entry_pattern(entry, ".{0,12}") for entry in entries if _UNSPACED.search(entry)]
    return re.compile("|".join([rf"\b(?:{'|'.join(spaced)})\b", *unspaced]))


def _entry_pattern(entry: str, gap: str) -> str:
    return gap.join(re.escape(words(part)) + r"\w*" * part.strip().endswith("*") for part in entry.split("~"))
