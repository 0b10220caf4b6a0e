"""Requests to a tracker: paced, paged, and honest about writes whose outcome is unknown."""

import math
import time
from collections.abc import Iterator, Mapping
from typing import Any

import httpcore
import httpx
import socksio

from swarm.gate.proxies import proxy_for
from swarm.gate.slots import MAX_PAUSE_SECONDS
from swarm.gate.upstream import client_context, pause_asked
from swarm.records.urls import origin_of

WRITE_GAP_SECONDS = 1.0
TIMEOUT_SECONDS = 30.0
# What GitHub asks for after a secondary rate limit that names no time.
SECONDARY_LIMIT_SECONDS = 60.0
_TRIES = 3
_MAX_REDIRECTS = 3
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


class Unavailable(TrackerFailed):
    """No other request would fare better now."""


class OutOfTime(Unavailable):
    def __init__(self) -> None:
        super().__init__("--max-seconds ran out")


class Uncertain(TrackerFailed):
    """The write may have been carried out."""


class Http:
    def __init__(self, base: str, headers: Mapping[str, str]) -> None:
        self.client = httpx.Client(
            base_url=base,
            headers={"User-Agent": "swarm", **headers},
            timeout=TIMEOUT_SECONDS,
            verify=client_context(verify=True),
            proxy=_proxy(base),
            trust_env=False,
        )
        self._wrote_at = -math.inf
        # On the monotonic clock. No request is begun, and no pause is taken, that would go past it.
        self.ends_at = math.inf

    def pages(self, path: str, **query: str | int) -> Iterator[Any]:
        parameters = httpx.QueryParams({name: value for name, value in query.items() if value != ""})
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

    def read(self, path: str) -> Any:
        return _json(self._send("GET", path))

    def is_ours(self, url: str | httpx.URL) -> bool:
        """The token goes to no other host."""
        return origin_of(str(url)) == origin_of(str(self.client.base_url))

    def write(self, method: str, path: str, body: Mapping[str, Any]) -> Any:
        self._wait(max(0, self._wrote_at + WRITE_GAP_SECONDS - time.monotonic()))
        try:
            return _json(self._send(method, path, json=body))
        finally:
            self._wrote_at = time.monotonic()

    def _wait(self, seconds: float) -> None:
        if time.monotonic() + seconds > self.ends_at:
            raise OutOfTime
        time.sleep(seconds)

    def _send(self, method: str, path: str, **content: Any) -> httpx.Response:
        failed = TrackerFailed if method == "GET" else Uncertain
        for tries_left in reversed(range(_TRIES)):
            if time.monotonic() > self.ends_at:
                raise OutOfTime
            try:
                response = self._followed(method, path, **content)
            except (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError, socksio.SOCKSError):
                raise Unavailable(f"{self.client.base_url.host} cannot be reached; check `url`") from None
            except httpx.RequestError as error:
                raise failed(f"{method} {path} got no answer ({type(error).__name__})") from None
            pause = _pause(response)
            if tries_left and method == "GET" and response.status_code in (502, 503, 504):
                self._wait(WRITE_GAP_SECONDS)
            elif tries_left and 0 < pause <= MAX_PAUSE_SECONDS:
                self._wait(pause)
            else:
                break
        status = response.status_code
        if not response.is_success:
            meaning = "the rate limit is used up" if pause else "it has moved" if response.is_redirect else None
            message = (
                f"{method} {response.url.path} answered {status}; {meaning or _MEANINGS.get(status, 'try again later')}"
            )
            kind = Unavailable if pause or status == 401 else failed if status >= 500 else TrackerFailed
            raise kind(message, status)
        return response

    def _followed(self, method: str, path: str, **content: Any) -> httpx.Response:
        """A renamed repository redirects. httpx would turn a redirected POST into a GET."""
        response = self.client.request(method, path, **content)
        for _ in range(_MAX_REDIRECTS):
            if response.status_code not in (301, 307, 308) or not (following := response.next_request):
                break
            if not self.is_ours(following.url):
                break
            response = self.client.request(method, following.url, json=content.get("json"))
        return response


def _proxy(url: str) -> httpx.Proxy | None:
    """The one that the gate would use. httpx reads no_proxy in a way of its own."""
    try:
        proxy = proxy_for(url)
    except httpcore.ProxyError as error:
        raise Unavailable(f"the proxy cannot be used: {error}") from None
    if not proxy:
        return None
    return httpx.Proxy(bytes(proxy.url).decode(), auth=proxy.auth and (proxy.auth[0].decode(), proxy.auth[1].decode()))


def _pause(response: httpx.Response) -> float:
    """How long a tracker that has turned us away, and so has written nothing, wants to be left alone."""
    headers = response.headers
    if response.status_code not in (403, 429):
        return 0
    if headers.get("x-ratelimit-remaining") == "0" and (reset := headers.get("x-ratelimit-reset", "")).isdecimal():
        return max(int(reset) - time.time(), pause_asked(429, headers))
    if "retry-after" not in headers and "secondary rate limit" in response.text:
        return SECONDARY_LIMIT_SECONDS
    return pause_asked(429, headers) if response.status_code == 429 or "retry-after" in headers else 0


def _json(response: httpx.Response) -> Any:
    try:
        return response.json()
    except ValueError:
        raise TrackerFailed(f"{response.url.path} did not answer in JSON; check `url`") from None
