"""Trouble that a persona asks for, for the length of one action."""

import asyncio
import contextlib
import json
import time
from collections.abc import Mapping

from swarm.gate.scope import is_navigation
from swarm.gate.slots import Claim
from swarm.records.steps import Receipt
from swarm.records.urls import record_in

INJECTED = "a fault that swarm injected"
# Chromium silently resends a request whose connection just closes, but gives up on this.
BROKEN_ANSWER = b"HTTP/1.1 200 OK\r\nContent-Length: 1\r\nContent-Length: 2\r\n\r\n"
_HOLD_SECONDS = 3.0


def is_from_script(headers: Mapping[str, str]) -> bool:
    if "sec-fetch-dest" in headers:
        return headers["sec-fetch-dest"] == "empty" and "upgrade" not in headers
    return not is_navigation(headers) and ("json" in headers.get("accept", "") or "origin" in headers)


class DoubleSubmit:
    """Two slots taken together, so that the cap cannot pull two clicks apart, and a server slow enough for both."""

    def __init__(self) -> None:
        self.slots: list[Claim] = []
        self.receipts: list[Receipt] = []
        self.clicked = asyncio.Event()
        # The slots' leases began no earlier than this.
        self.asked_at = time.monotonic()

    async def hold(self, method: str, url: str, status: int, location: str) -> None:
        self.receipts.append(Receipt(method=method, url=url, status=status, record=record_in(location)))
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self.clicked.wait(), _HOLD_SECONDS)

    def read(self, method: str, url: str, body: bytes) -> None:
        with contextlib.suppress(ValueError, AttributeError, StopIteration, RecursionError):
            answer = json.loads(body)
            # The record is the answer, or all that the answer holds.
            made = next(iter(answer.values())) if len(answer) == 1 and "id" not in answer else answer
            index = next(n for n, r in enumerate(self.receipts) if (r.method, r.url, r.record) == (method, url, ""))
            self.receipts[index] = self.receipts[index].model_copy(update={"record": str(made.get("id", ""))[:80]})
