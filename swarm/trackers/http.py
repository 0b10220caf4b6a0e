"""Requests to a tracker: paced, paged, and honest about writes whose outcome is unknown."""

import time
from collections.abc import Iterator, Mapping
from typing import Any

import httpx

from swarm.gate.slots import MAX_PAUSE_SECONDS
from swarm.gate.upstream import client_context, pause_asked
from swarm.records.urls import is_loopback

WRITE_GAP_SECONDS = 1.0
TIMEOUT_SECONDS = 30.0
_TRIES = 3
_MAX_PAGES = 2000
_MEANINGS = {
    401: "check the token",
    403: "check that the token may read and write issues",
    404: "check `url` and `repo`, and that the token may see the repository",
    410: "issues are turned off in the repository",
}


class TrackerFailed(Exception):
    def __init__(self, message: str, status: int = 0) -> None:
        super().__init__(message)
        self.status = status


class Uncertain(TrackerFailed):
    """The write may have been carried out."""


class Http:
    def __init__(self, base: str, headers: Mapping[str, str]) -> None:
        self.client = httpx.Client(
            base_url=base,
            headers={"User-Agent": "swarm", **headers},
            timeout=TIMEOUT_SECONDS,
            verify=client_context(verify=True),
            trust_env=not is_loopback(httpx.URL(base).host),
        )
        self._wrote_at = float("-inf")

    def pages(self, path: str, **query: str | int) -> Iterator[Any]:
        parameters = httpx.QueryParams(query)
        for _ in range(_MAX_PAGES):
            response = self._send("GET", path, params=parameters)
            if not isinstance(items := _json(response), list):
                raise TrackerFailed(f"GET {response.url.path} gave no list; {_MEANINGS[404]}")
            yield from items
            if not (items and (following := response.links.get("next"))):
                return
            # Its query alone, so that the token goes to no other host.
            parameters = httpx.URL(following["url"]).params
        raise TrackerFailed(f"{path} has more than {_MAX_PAGES} pages")

    def write(self, method: str, path: str, body: Mapping[str, Any]) -> Any:
        time.sleep(max(0, self._wrote_at + WRITE_GAP_SECONDS - time.monotonic()))
        try:
            return _json(self._send(method, path, json=body))
        finally:
            self._wrote_at = time.monotonic()

    def _send(self, method: str, path: str, **content: Any) -> httpx.Response:
        failed = TrackerFailed if method == "GET" else Uncertain
        for tries_left in reversed(range(_TRIES)):
            try:
                response = self.client.request(method, path, **content)
            except (httpx.ConnectError, httpx.ConnectTimeout):
                raise TrackerFailed(f"{self.client.base_url.host} cannot be reached; check `url`") from None
            except httpx.RequestError as error:
                raise failed(f"{method} {path} got no answer ({type(error).__name__})") from None
            pause = _pause(response)
            if not (tries_left and 0 < pause <= MAX_PAUSE_SECONDS):
                break
            time.sleep(pause)
        status = response.status_code
        if not response.is_success:
            meaning = "the rate limit is used up" if pause else "it has moved" if response.is_redirect else None
            message = (
                f"{method} {response.url.path} answered {status}; {meaning or _MEANINGS.get(status, 'try again later')}"
            )
            raise (failed if status >= 500 else TrackerFailed)(message, status)
        return response


def _pause(response: httpx.Response) -> float:
    """How long a tracker that has turned us away, and so has written nothing, wants to be left alone."""
    headers = response.headers
    if response.status_code not in (403, 429):
        return 0
    if headers.get("x-ratelimit-remaining") == "0" and (reset := headers.get("x-ratelimit-reset", "")).isdecimal():
        return max(int(reset) - time.time(), pause_asked(429, headers))
    return pause_asked(429, headers) if response.status_code == 429 or "retry-after" in headers else 0


def _json(response: httpx.Response) -> Any:
    try:
        return response.json()
    except ValueError:
        raise TrackerFailed(f"{response.url.path} did not answer in JSON; check `url`") from None
