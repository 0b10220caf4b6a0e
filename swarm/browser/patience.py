"""Which of a page's background requests are worth waiting for, and for how long."""

import re
from collections import Counter
from urllib.parse import parse_qsl, urlsplit

from swarm.records.urls import route_of

_READ_SECONDS = 3.0
_SLOW_READ_SECONDS = 8.0
_REPEATS_OF_A_POLL = 4
_DIGITS = re.compile(rb"\d+")

# Equal for requests that differ in little more than numbers.
Kind = tuple[str, tuple[str, ...], int]


def kind_of(url: str, body: bytes) -> Kind:
    names = sorted({name for name, _ in parse_qsl(urlsplit(url).query)})
    return route_of(url), tuple(names), hash(_DIGITS.sub(b"", body))


class Patience:
    def __init__(self) -> None:
        self._asked: Counter[Kind] = Counter()
        self._polls: set[Kind] = set()
        self._slow: set[Kind] = set()
        # They have outlasted our patience, as long polls do, and have not been seen to end soon after.
        self._endless: set[Kind] = set()

    def awaits(self, kind: Kind, is_repeat: bool) -> bool:
        """`is_repeat`: none of its kind is under way, so it is not one of several asked for at once."""
        self._asked[kind] += is_repeat
        # Even of a poll, the first in a step is awaited: the action may have asked for it.
        most = 1 if kind in self._polls else _REPEATS_OF_A_POLL
        return kind not in self._endless and self._asked[kind] <= most

    def seconds_for(self, kind: Kind) -> float:
        return _SLOW_READ_SECONDS if kind in self._slow else _READ_SECONDS

    def outlasted(self, kind: Kind) -> None:
        self._endless.add(kind)

    def ended(self, kind: Kind, seconds: float) -> None:
        # What outlasted even the longer wait is a long poll, which ends early whenever there is news.
        if kind in self._endless and kind not in self._slow and seconds < _SLOW_READ_SECONDS:
            self._endless.remove(kind)
            self._slow.add(kind)

    def expect_news(self) -> None:
        """After a write or on a new page, whatever is read again is needed."""
        self._asked.clear()

    def end_step(self) -> None:
        self._polls = {k for k, n in self._asked.items() if n > (1 if k in self._polls else _REPEATS_OF_A_POLL)}
        self._asked.clear()
