"""Static assets that are the same for everyone, kept for one run."""

import hashlib
import re
from collections.abc import Mapping
from typing import Literal, NamedTuple, get_args

Headers = list[tuple[bytes, bytes]]
Sharing = Literal["at once", "if seen twice", "with the same login"]

MAX_ASSET_BYTES = 8 * 1024 * 1024
MAX_TOTAL_BYTES = 64 * 1024 * 1024
_CODE_OR_FONT = re.compile(r"javascript|ecmascript|text/css|font|wasm")
# No app makes these for one account: styles, fonts, and scripts that are minified or carry a version.
_BUILT = re.compile(r"(\.(css|woff2?|ttf|otf|eot|min\.js)|[.-][0-9a-f]{8,}\.js)(\?|$)|\.js\?v(er|ersion)?=")
_ASK_AGAIN = re.compile(r"no-cache|max-age=0\b")
_FRESHNESS = (b"cache-control", b"expires", b"pragma", b"date", b"age", b"vary")
_HARMLESS_VARY = {"", "accept-encoding", "accept", "origin", "cache-control"}


class Asset(NamedTuple):
    headers: Headers
    body: bytes


def by_name(headers: Headers) -> dict[str, str]:
    joined: dict[str, str] = {}
    for raw_name, raw_value in headers:
        name, value = raw_name.decode("latin-1").lower(), raw_value.decode("latin-1")
        joined[name] = f"{joined[name]}, {value}" if name in joined else value
    return joined


def sharing(
    url: str, request: Mapping[str, str], response: Mapping[str, str], credentialed: bool, has_several_accounts: bool
) -> Sharing | None:
    """None for what is never shared."""
    control, kind = response.get("cache-control", "").lower(), response.get("content-type", "").lower()
    varies = {name.strip() for name in response.get("vary", "").lower().split(",")} - _HARMLESS_VARY
    is_code = _CODE_OR_FONT.search(kind)
    if (
        "private" in control
        or "no-store" in control
        or varies - {"cookie"}
        or not (is_code or kind.startswith("image/"))
    ):
        return None
    # Script that a page fetches to run, as Rails does, is an answer and not an asset.
    if "x-requested-with" in request or request.get("sec-fetch-dest") in ("empty", "document"):
        return None
    if is_code and _BUILT.search(url):
        return "at once"
    # A file on disk is the same for everyone, though many servers mark it no-cache. A script made just now may not be.
    if response.get("last-modified") in (None, response.get("date")):
        if _ASK_AGAIN.search(f"{control} {response.get('pragma', '')}"):
            return "with the same login" if "etag" in response else None
        if has_several_accounts and is_code and (varies or not ("public" in control or "max-age" in control)):
            return "with the same login"
    is_public = is_code or "public" in control or not credentialed
    return "at once" if is_public and not varies and "set-cookie" not in response else "if seen twice"


def _for_keeps(headers: Headers) -> Headers:
    """The browser then neither asks for the asset again nor parses it again."""
    kept = [(name, value) for name, value in headers if name.lower() not in _FRESHNESS]
    return [*kept, (b"cache-control", b"max-age=3600")]


class AssetCache:
    def __init__(self) -> None:
        self._assets: dict[tuple[str, ...], Asset] = {}
        self._first_seen: dict[tuple[str, ...], tuple[str, bytes]] = {}
        self._bytes = 0

    def get(self, url: str, request: Mapping[str, str]) -> Asset | None:
        if "range" in request:
            return None
        return next(filter(None, (self._assets.get(_key(url, request, when)) for when in get_args(Sharing))), None)

    def put(self, url: str, request: Mapping[str, str], asset: Asset, when: Sharing, lane: str) -> None:
        key = _key(url, request, when)
        if when == "if seen twice":
            # Session middleware marks even plain files as varying by cookie. Two contexts show whether they do.
            digest = hashlib.sha256(asset.body).digest()
            first_lane, first_digest = self._first_seen.setdefault(key, (lane, digest))
            if first_lane == lane or first_digest != digest:
                return
        if key not in self._assets:
            headers = [(name, value) for name, value in asset.headers if name.lower() != b"set-cookie"]
            self._assets[key] = Asset(_for_keeps(headers) if when == "at once" else headers, asset.body)
            self._bytes += len(asset.body)
        while self._bytes > MAX_TOTAL_BYTES:
            self._bytes -= len(self._assets.pop(next(iter(self._assets))).body)


def _key(url: str, request: Mapping[str, str], when: Sharing) -> tuple[str, ...]:
    whose: list[str] = []
    if when == "if seen twice":
        # The names of its cookies tell a context that is logged in from one that is not yet.
        whose = sorted(re.findall(r"(?:^|; )([^=;]+)=", request.get("cookie", "")))
    elif when == "with the same login":
        whose = [request.get("cookie", ""), request.get("authorization", "")]
    return (url, when, *(request.get(name, "") for name in ("accept", "accept-encoding", "origin")), *whose)
