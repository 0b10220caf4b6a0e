"""What a browser's saved state holds, so that a message can name the cookie or key that is at fault."""

import base64
import contextlib
import json
import re
import time
from collections.abc import Iterator
from typing import Any
from urllib.parse import urlsplit

from swarm.records.text import day_of
from swarm.records.tokens import tokens_in_state
from swarm.records.urls import origin_of

State = dict[str, Any]
_JWT_CLAIMS = re.compile(r"\beyJ[\w-]+\.(eyJ[\w-]+)")


def replaced_tokens(before: State, after: State) -> list[str]:
    """The cookies and keys whose tokens have been exchanged for others."""
    tokens, now = tokens_in_state(before), {name: item["value"] for name, item in _items(after)}
    return [
        name
        for name, item in _items(before)
        if name in now and any(token in item["value"] and token not in now[name] for token in tokens)
    ]


def why_it_fails(state: State, url: str) -> str:
    """Empty if the state itself shows no cause."""
    host = urlsplit(url).hostname or ""
    places = [
        *(cookie["domain"] for cookie in state["cookies"]),
        *(each["origin"] for each in state.get("origins", ())),
    ]
    if not places:
        return "The saved state is empty."
    if not any(place == origin_of(url) or f".{host}".endswith(f".{place.lstrip('.')}") for place in places):
        return f"The saved state holds nothing for {origin_of(url)}, only for {', '.join(sorted(set(places)))}."
    ended = [(end, name) for name, item in _items(state) for end in _ends(item) if 0 < end < time.time()]
    if not ended:
        return ""
    end, name = max(ended)
    return f"In the saved state, {name} expired on {day_of(int(end * 1000))}."


def _items(state: State) -> Iterator[tuple[str, dict[str, Any]]]:
    for cookie in state["cookies"]:
        yield f'the cookie "{cookie["name"]}"', cookie
    for origin in state.get("origins", ()):
        for store in ("localStorage", "sessionStorage"):
            for item in origin.get(store, ()):
                yield f'the {store} key "{item["name"]}"', item


def _ends(item: dict[str, Any]) -> Iterator[float]:
    yield item.get("expires", -1)
    for claims in _JWT_CLAIMS.findall(item["value"]):
        with contextlib.suppress(ValueError, KeyError, TypeError):
            yield float(json.loads(base64.urlsafe_b64decode(claims + "==="))["exp"])
