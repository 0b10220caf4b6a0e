"""What an action has asked the server for by script, and has not got yet. Until then the page shows old data."""

from playwright.async_api import Request

from swarm.records.urls import route_of


class Owed:
    def __init__(self) -> None:
        self._under_way: set[Request] = set()
        self._owed: set[Request] = set()
        self._long_polls: set[str] = set()
        # None while nothing is owed to the action at hand. A long poll is under way before any action.
        self._standing: set[str] | None = None
        self._last: Request | None = None
        self._was_given_up = False

    @property
    def is_coming(self) -> bool:
        return bool(self._owed)

    @property
    def is_missing(self) -> bool:
        return self.is_coming or self._was_given_up

    def begin_action(self, waits_for_data: bool) -> None:
        self._owed, self._last, self._was_given_up = set(), None, False
        self._standing = {route_of(each.url) for each in self._under_way} | self._long_polls if waits_for_data else None

    def asked(self, request: Request) -> None:
        self._under_way.add(request)
        if self._standing is not None and route_of(request.url) not in self._standing:
            self._owed.add(request)
            self._last, self._was_given_up = request, False

    def ended(self, request: Request, is_answered: bool) -> None:
        """A page also drops a request in favour of a later one, which is no loss."""
        self._was_given_up |= request is self._last and request in self._owed and not is_answered
        self._under_way.discard(request)
        self._owed.discard(request)

    def stop_waiting(self) -> None:
        self._long_polls |= {route_of(each.url) for each in self._owed}
        self._owed, self._was_given_up = set(), True

    def leave_the_document(self) -> None:
        self._under_way.clear()
        self.begin_action(waits_for_data=False)
