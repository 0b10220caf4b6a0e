"""The gate, and its lanes: one loopback port for each browser context."""

import asyncio
import contextlib
import copy
import time
import uuid
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Mapping
from urllib.parse import urlsplit

from swarm.gate.cache import AssetCache, Headers, Sharing, sharing
from swarm.gate.faults import DoubleSubmit
from swarm.gate.intent import Intent
from swarm.gate.passage import Passage
from swarm.gate.polls import Polls
from swarm.gate.scope import DELETES, THIRD_PARTY_WRITE, Scope, is_navigation
from swarm.gate.slots import Claim, Limiter
from swarm.gate.tls import new_gate_key
from swarm.lexicon import says
from swarm.records.actions import Fault
from swarm.records.events import RequestLogged
from swarm.records.run import Run, SharedLogin
from swarm.records.secrets import Masker
from swarm.records.urls import host_of

_PASSAGES_KEPT = 200
_RESERVE_SECONDS = 6.0


class Gate:
    """What an actor's lanes share."""

    def __init__(self, run: Run, limiter: Limiter, log: Callable[[RequestLogged], None]) -> None:
        self.run, self.limiter, self.log = run, limiter, log
        self.scope = Scope(run.url, run.settings)
        self.cache = AssetCache()
        self.masker = Masker(run.secrets)
        self.key = new_gate_key()
        # With the accounts in the order of the settings.
        self.whole_run = run
        # Of the first account, by session: logins that were seen to work, and have not been logged out.
        self.logins: dict[str, SharedLogin] = {}

    def as_account(self, place: int) -> "Gate":
        """The same gate, for a session that logs in with that account."""
        gate = copy.copy(self)
        gate.run = self.whole_run.as_account(place) if place else self.whole_run
        return gate

    def verifies(self, url: str) -> bool:
        return not (self.run.settings.insecure_tls and self.scope.allows(url))

    def sharing(self, url: str, request: Mapping[str, str], response: Mapping[str, str]) -> Sharing | None:
        added = bool(self.run.credentials.headers) and self.scope.is_target(url)
        credentialed = added or "cookie" in request or "authorization" in request
        return sharing(
            url, request, response, credentialed, has_several_accounts=len(self.run.settings.login.accounts) > 1
        )

    def outgoing_headers(self, url: str, headers: Headers) -> Headers:
        """Adds the run's id and credentials for the target. Added here, they cannot follow a redirect."""
        if self.scope.is_target(url):
            present = {name.lower() for name, _ in headers}
            ours = {"X-Swarm-Run": self.run.id, **self.run.credentials.headers}
            return headers + [(n.encode(), v.encode()) for n, v in ours.items() if n.lower().encode() not in present]
        # Browsers send a cookie to every port of its host.
        given = {f"{name}={value}".encode() for name, value in self.run.credentials.cookies.items()}
        cookies = [pair for name, value in headers if name.lower() == b"cookie" for pair in value.split(b"; ")]
        others = b"; ".join(pair for pair in cookies if pair not in given)
        return [(n, v) for n, v in headers if n.lower() != b"cookie"] + [(b"Cookie", others)] * bool(others)


class AppClock:
    """Stands still while a request is queued at the gate, so that our cap is never held against the app."""

    def __init__(self) -> None:
        self._waiters = 0
        self._stopped_at = self._lost = 0.0

    def now(self) -> float:
        return (self._stopped_at if self._waiters else time.monotonic()) - self._lost

    async def ticks(self, seconds: float, pause: Callable[[], Awaitable[None]], pauses: int = 0) -> AsyncIterator[None]:
        """For waiting on the app: at once, and again after each pause, until `seconds` and `pauses` are both spent.

        A count of pauses gives a busy machine longer, as each then takes longer.
        """
        give_up = self.now() + seconds
        yield
        while pauses > 0 or self.now() < give_up:
            pauses -= 1
            await pause()
            yield

    @contextlib.contextmanager
    def stopped(self) -> Iterator[None]:
        if not self._waiters:
            self._stopped_at = time.monotonic()
        self._waiters += 1
        try:
            yield
        finally:
            self._waiters -= 1
            if not self._waiters:
                self._lost += time.monotonic() - self._stopped_at


class Lane:
    address: str

    def __init__(self, gate: Gate, session: str, slow: bool) -> None:
        self.gate, self.session, self.slow = gate, session, slow
        self.clock = AppClock()
        # Set while the current action may delete, because the record is the swarm's or the user allowed it.
        self.may_delete = False
        # Set for the length of an action. It is asked about each request to the app that the scope would let go.
        self.objection: Callable[[Intent, Mapping[str, str]], str | None] | None = None
        # Told of each request that may change the app's data, as it leaves.
        self.on_change: Callable[[Passage], None] = lambda _: None
        self.on_close: list[Callable[[], None]] = []
        # While a login is under way: the paths of the pages that are part of it.
        self.login_paths: set[str] | None = None
        # Why the gate refused a request whose answer the current document may need.
        self.withheld = ""
        self.fault: Fault | None = None
        # Whether the fault has met a request.
        self.faulted = False
        self.double: DoubleSubmit | None = None
        # Set by whoever drives a page, and tells it when a step ends.
        self.polls: Polls | None = None
        self.limiter_lost = False
        self.carrying: list[str] = []
        # The latest URLs and their statuses.
        self.answered: deque[tuple[str, int]] = deque(maxlen=50)
        # The latest reason why each host could not be reached.
        self.failures: dict[str, str] = {}
        # The latest requests that were no plain reads, by number.
        self.passages: dict[int, Passage] = {}

    def keep(self, passage: Passage) -> int:
        number = next(reversed(self.passages), 0) + 1
        self.passages[number] = passage
        self.passages.pop(number - _PASSAGES_KEPT, None)
        return number

    def refusal(self, intent: Intent, headers: Mapping[str, str]) -> str | None:
        scope, logging_in = self.gate.scope, self._is_login(headers)
        reason = scope.refusal(intent, headers, logging_in=logging_in, may_delete=self.may_delete)
        if self.objection and reason in (None, DELETES) and scope.allows(intent.url):
            reason = self.objection(intent, headers) or reason
        if not reason:
            return None
        # A beacon's answer is not read, and a refused navigation leaves the page alone: neither can upset it.
        address = intent.url.partition("?")[0]
        is_beacon = intent.kind == "beacon" or (
            reason == THIRD_PARTY_WRITE
            and (headers.get("sec-fetch-mode") == "no-cors" or says("telemetry", address) or says("tracking", address))
        )
        if not (is_navigation(headers) or is_beacon):
            self.withheld = reason
        return reason

    @contextlib.asynccontextmanager
    async def double_submit(self, url: str) -> AsyncIterator[DoubleSubmit | None]:
        """None when two slots cannot be had, as at a cap of 1."""
        run, limiter = self.gate.run, self.gate.limiter
        double = DoubleSubmit()
        wanted = [Claim(uuid.uuid4().hex, host_of(url), run.settings.rps_cap, run.id, self.session) for _ in range(2)]
        try:
            with contextlib.suppress(TimeoutError), self.clock.stopped():
                if run.settings.rps_cap > 1:
                    double.slots += wanted
                    await asyncio.wait_for(asyncio.gather(*map(limiter.acquire, wanted)), _RESERVE_SECONDS)
                    self.double = double
            yield self.double
        finally:
            self.double = None
            double.clicked.set()
            for unused in double.slots:
                limiter.release(unused, False, 0)

    def _is_login(self, headers: Mapping[str, str]) -> bool:
        if self.login_paths is None:
            return False
        # What the page after the login sends by script is no part of the login.
        referer = headers.get("referer", "")
        on_target = self.gate.scope.is_target(referer)
        return is_navigation(headers) or not on_target or urlsplit(referer).path in self.login_paths
