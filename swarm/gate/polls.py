"""A page that asks the same thing over and over gets its last answer again, so that the cap goes to the persona.

Holding such requests back would not do: they would take all six of the browser's connections, and the persona's own
would queue behind them.
"""

import asyncio
import contextlib
import math
import re
import time
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from swarm.gate.cache import Headers

MAX_POLL_BYTES = 1024 * 1024
_REPEATS_IN_A_STEP = 4
_FRESH_SECONDS = 2.0
# A slower answer is a long poll's, which comes when there is news.
_QUICK_SECONDS = 1.0
_LONGEST_WAIT_SECONDS = 5.0
_MOST_KEPT = 200
_SHAPE_THE_ANSWER = ("accept", "authorization", "range", "if-none-match", "if-modified-since")
# The time in milliseconds or a random fraction, which only keeps caches out. A longer name, such as `id`, means more.
_CACHE_BUSTER = re.compile(r"(?<=[?&])(?:(?:_?[a-z]?|ts)=)?(?:1\d{12}|0\.\d{10,})(?=&|$)")


class Answer(NamedTuple):
    status: int
    headers: Headers
    body: bytes


class Poll:
    """One thing that a page asks for."""

    def __init__(self) -> None:
        self.asked = 0
        self.is_repeated = False
        self._size = -1
        # Its last two answers were quick and of about one size, so the last held no news.
        self._is_steady = False
        self._answer: Answer | None = None
        self._answered_at = self._outdated_at = -math.inf
        self._under_way: asyncio.Event | None = None

    async def recent_answer(self) -> Answer | None:
        if self.is_repeated and self._is_steady and self._under_way:
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._under_way.wait(), _LONGEST_WAIT_SECONDS)
        is_fresh = time.monotonic() - self._answered_at < _FRESH_SECONDS
        return self._answer if self.is_repeated and self._is_steady and is_fresh else None

    @contextlib.contextmanager
    def being_asked(self) -> Iterator[None]:
        self._under_way = over = asyncio.Event()
        self._answer = None
        try:
            yield
        finally:
            over.set()
            if self._under_way is over:
                self._under_way = None

    def answered(self, answer: Answer, sent_at: float) -> None:
        now, size = time.monotonic(), len(answer.body)
        self._is_steady = now - sent_at < _QUICK_SECONDS and math.isclose(size, self._size, rel_tol=0.1)
        self._size = size
        if self.is_repeated and sent_at > self._outdated_at:
            self._answer, self._answered_at = answer, now

    def outdate(self) -> None:
        self._answer, self._outdated_at = None, time.monotonic()


class Polls:
    """Of one browser context. No answer is given again after a write, on another page, or in a later step."""

    def __init__(self) -> None:
        self._known: dict[tuple[object, ...], Poll] = {}

    def asked_for(self, method: str, url: str, headers: Mapping[str, str], body: bytes) -> Poll:
        about = (headers.get(name) for name in _SHAPE_THE_ANSWER)
        key = (method, _CACHE_BUSTER.sub("", url), hash(body), *about)
        # The one that has not been asked for longest comes first.
        poll = self._known.pop(key) if key in self._known else Poll()
        self._known[key] = poll
        if len(self._known) > _MOST_KEPT:
            del self._known[next(iter(self._known))]
        poll.asked += 1
        poll.is_repeated |= poll.asked >= _REPEATS_IN_A_STEP
        return poll

    def outdate(self) -> None:
        for poll in self._known.values():
            poll.outdate()

    def end_step(self) -> None:
        for poll in self._known.values():
            poll.asked = 0
            poll.outdate()
