"""Static assets that are the same for everyone, kept for one run."""

import re
from collections.abc import Mapping
from typing import NamedTuple

Headers = list[tuple[bytes, bytes]]

MAX_ASSET_BYTES = 8 * 1024 * 1024
MAX_TOTAL_BYTES = 64 * 1024 * 1024
_CODE_OR_FONT = re.compile(r"javascript|ecmascript|text/css|font|wasm")
_HARMLESS_VARY = {"", "accept-encoding", "accept", "origin"}


class Asset(NamedTuple):
    headers: Headers
    body: bytes


def by_name(headers: Headers) -> dict[str, str]:
    joined: dict[str, str] = {}
    for raw_name, raw_value in headers:
        name, value = raw_name.decode("latin-1").lower(), raw_value.decode("latin-1")
        joined[name] = f"{joined[name]}, {value}" if name in joined else value
    return joined


def is_shareable(request: Mapping[str, str], response: Mapping[str, str], credentialed: bool) -> bool:
    control = response.get("cache-control", "").lower()
    varies = {name.strip() for name in response.get("vary", "").lower().split(",")}
    if "private" in control or "no-store" in control or "set-cookie" in response or varies - _HARMLESS_VARY:
        return False
    # Script that a page fetches to run, as Rails does, is an answer and not an asset.
    if "x-requested-with" in request or request.get("sec-fetch-dest") in ("empty", "document"):
        return False
    kind = response.get("content-type", "").lower()
    if _CODE_OR_FONT.search(kind):
        return True
    return kind.startswith("image/") and ("public" in control or not credentialed)


class AssetCache:
    def __init__(self) -> None:
        self._assets: dict[tuple[str, ...], Asset] = {}
        self._bytes = 0

    def get(self, url: str, request: Mapping[str, str]) -> Asset | None:
        return None if "range" in request else self._assets.get(_key(url, request))

    def put(self, url: str, request: Mapping[str, str], asset: Asset) -> None:
        key = _key(url, request)
        if key not in self._assets:
            self._assets[key] = asset
            self._bytes += len(asset.body)
        while self._bytes > MAX_TOTAL_BYTES:
            self._bytes -= len(self._assets.pop(next(iter(self._assets))).body)


def _key(url: str, request: Mapping[str, str]) -> tuple[str, ...]:
    return (url, *(request.get(name, "") for name in ("accept", "accept-encoding", "origin")))
