"""What two copies of one build may show differently."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from urllib.parse import quote, urlsplit

from swarm.records.text import MADE_UP

BLANK = "…"
# Each copy makes these when it starts, so they hold still from one visit to the next and cannot be learned.
_CLOCK = re.compile(r"(?<!\d)\d{1,2}:\d\d(:\d\d([.,]\d+)?)?(\s?[ap]\.?m\b\.?)?|\b(noon|midnight)\b", re.IGNORECASE)
_MEASURED = re.compile(r"(?<![\w.])\d+([.,]\d+)?\s?(ms|[µμ]s)\b")
# Each Python process prints a set in an order of its own.
_SET = re.compile(r"\{'[^':{}]*',[^:{}]*(\}|$)")
_TOKEN = re.compile(
    r"""[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}
      | (?<![a-z0-9]) (?=[a-z0-9]*\d[a-z]) (?=[a-z0-9]*[a-z]\d|[a-z0-9]{8}) [a-z0-9]{6,}
      | (?<![a-z0-9]) (?=[a-z]*\d) (?=\d*[a-z]) (?:[a-f0-9]{7,}|[a-z0-9]{12,}) (?![a-z0-9])
      | \b(?-i:[A-Z]{16,})\b
      | \b\w{1,8}\*{6,}                 # the start of a secret
      | (?<!\d) 1\d{9}(\d{3})?(?!\d)    # seconds or milliseconds since 1970
    """,
    re.IGNORECASE | re.VERBOSE,
)
_NUMBER = re.compile(r"(\d+(?:[.,]\d+)*)")
# The browser knows the words for "3 minutes ago" and "now" in the page's language, and in its own.
TIME_WORDS_SCRIPT = """() => [document.documentElement.lang, "en"].flatMap((language) => {
  try {
    const said = (count, unit, unitDisplay) => new Intl.NumberFormat(language, { style: "unit", unit, unitDisplay }).formatToParts(count);
    const parts = ["second", "minute", "hour"].flatMap((unit) => [1, 2, 5].flatMap((count) => [...said(count, unit, "long"), ...said(count, unit, "short")]));
    return [...parts.filter((part) => part.type === "unit").map((part) => part.value), new Intl.RelativeTimeFormat(language, { numeric: "auto" }).format(0, "second")];
  } catch { return [] }
})"""  # noqa: E501


def holds_a_token(text: str) -> bool:
    return bool(_TOKEN.search(text))


def tokens_in(text: str) -> set[str]:
    return {found[0] for found in _TOKEN.finditer(text)}


class Noise:
    def __init__(self, urls: Sequence[str], ignore: Sequence[str] = ()) -> None:
        parts = [urlsplit(url) for url in urls]
        origins = [f"{each.scheme}://{each.netloc}" for each in parts]
        names = {*origins, *(quote(origin, safe="") for origin in origins), *(each.netloc for each in parts)}
        # A host's bare name may be a plain word, as `base` and `head` are in a compose file.
        names |= {each.hostname for each in parts if each.hostname and "." in each.hostname}
        either = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
        # Behind a proxy, an app may name a port of its own.
        self._hosts = re.compile(rf"(?:{either})(:\d{{2,5}}\b)?", re.IGNORECASE)
        self._ignored = [re.compile(pattern, re.IGNORECASE) for pattern in ignore]
        self._time_words: set[str] = set()
        self._elapsed: re.Pattern[str] | None = None
        # For a text with its numbers left out, the places of those that have been seen to change.
        self._moving: defaultdict[tuple[str, ...], set[int]] = defaultdict(set)

    def know_time_words(self, words: Iterable[str]) -> None:
        self._time_words |= {word.strip(" .") for word in words} - {""}
        # Some scripts set no spaces between words.
        each = (re.escape(w) if w >= "\u0e00" else rf"(?<![^\W\d]){re.escape(w)}s?\b" for w in self._time_words)
        self._elapsed = re.compile("|".join(each), re.IGNORECASE) if self._time_words else None

    def without_origins(self, text: str) -> str:
        return MADE_UP.sub(f"swm{BLANK}", self._hosts.sub("", text))

    def is_ignored(self, text: str) -> bool:
        return any(pattern.search(text) for pattern in self._ignored)

    def masked(self, text: str) -> str:
        """Empty for a text that is left out whole."""
        if self.is_ignored(text) or (self._elapsed and len(text) < 120 and self._elapsed.search(text)):
            return ""
        text = self.without_origins(text)
        for pattern in (_SET, _MEASURED, _TOKEN, _CLOCK):
            text = pattern.sub(BLANK, text)
        return text.strip()

    def steadied(self, place: str, text: str) -> str:
        """Without the numbers that have been seen to change in such a text, in that place."""
        pieces = _NUMBER.split(text)
        moving = self._moving.get((place, *pieces[::2]), ())
        return "".join(BLANK if at in moving else piece for at, piece in enumerate(pieces))

    def learn(self, place: str, one: Iterable[str], other: Iterable[str]) -> None:
        """From two visits to one build."""
        gone, come = set(one) - set(other), set(other) - set(one)
        later = defaultdict(list)
        for pieces in map(_NUMBER.split, come):
            later[tuple(pieces[::2])].append(pieces)
        for pieces in map(_NUMBER.split, gone):
            for again in later[tuple(pieces[::2])][:5]:
                changed = (at for at, pair in enumerate(zip(pieces, again, strict=True)) if pair[0] != pair[1])
                self._moving[place, *pieces[::2]].update(changed)
