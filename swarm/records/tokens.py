"""Telling the tokens in a saved login, or in an exchange with the app, from the data that lies beside them."""

import contextlib
import json
import re
from collections.abc import Iterable, Iterator
from typing import Any
from urllib.parse import unquote

SECRET_NAME = r"token|secret|passw(?:or)?d|signature|api[_-]?key|sess(?:ion)?[_-]?(?:id|key)|credential"
_NAMES_A_LOGIN = re.compile(rf"{SECRET_NAME}|sess|auth(?!or\b)|jwt|csrf|xsrf|remember|refresh|bearer|sid\b", re.I)
_NAMES_A_RECORD = re.compile(r"(?:^|[_.-])(?:id|ids|uuid|slug|hash|sha|path)$|[a-z](?:Ids?|Uuid)$")
_UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)
_SHORTEST_NAMED, _SHORTEST_UNNAMED = 8, 16
_DEEPEST = 40


def looks_random(text: str) -> bool:
    """Unlike a word, a slug, a date or a short code."""
    runs = re.findall(r"[A-Za-z0-9]{12,}", text)
    mixed = any(re.search(r"\d[A-Za-z]|[A-Za-z]\d{6}", run) for run in runs)
    changes = len(re.findall(r"(?=[a-z][A-Z][A-Z]|[A-Z][a-z][A-Z]|[A-Za-z]\d+[A-Za-z])", text))
    return len(text) >= 12 and (mixed or changes >= 3 or bool(_UUID.search(text)))


def tokens_in_state(state: dict[str, Any]) -> list[str]:
    """In its cookies, its local storage and its IndexedDB."""
    cookies = (
        token for each in state["cookies"] for token in _in_cookie(each["name"], each["value"], each["httpOnly"])
    )
    return list(dict.fromkeys([*cookies, *_in_value(state.get("origins", []), "", 0)]))


def tokens_in_headers(headers: Iterable[tuple[bytes, bytes]]) -> tuple[str, ...]:
    """What a request or a response holds of the session's own login."""
    found: list[str] = []
    for name, value in ((name.decode("latin-1").lower(), value.decode("latin-1")) for name, value in headers):
        if name in ("cookie", "set-cookie"):
            pairs = (pair.strip().partition("=") for pair in value.split(";")[: None if name == "cookie" else 1])
            is_hidden = name == "set-cookie" and "httponly" in value.lower()
            logins = ((key, text) for key, _, text in pairs if is_hidden or _NAMES_A_LOGIN.search(key))
            found += (token for key, text in logins for token in _in_cookie(key, text, is_hidden))
        elif name == "authorization" or (name.startswith("x-") and _NAMES_A_LOGIN.search(name)):
            found += _in_value(value.rpartition(" ")[2], "token", 0)
    return tuple(dict.fromkeys(found))


def _in_cookie(name: str, value: str, is_hidden: bool) -> Iterator[str]:
    return _in_value(unquote(value), "token" if is_hidden else name, 0)


def _in_value(value: Any, name: str, depth: int) -> Iterator[str]:
    if depth > _DEEPEST:
        return
    if isinstance(value, dict):
        # Storage, and Playwright's encoding of IndexedDB, keep a name beside its value.
        label = next((value[key] for key in ("name", "key", "k") if isinstance(value.get(key), str)), name)
        for key, item in value.items():
            if key not in ("k", "origin"):
                yield from _in_value(item, label if key in ("value", "valueEncoded", "v") else key, depth + 1)
    elif isinstance(value, list):
        for item in value:
            yield from _in_value(item, name, depth + 1)
    elif isinstance(value, str):
        with contextlib.suppress(ValueError, RecursionError):
            if value.startswith(("{", "[", '"')):
                yield from _in_value(json.loads(value), name, depth + 1)
                return
        pieces = dict.fromkeys(re.split(r"""[\s"',{}\[\]\\]+""", f"{value} {unquote(value)}"))
        yield from (piece for piece in pieces if not piece.startswith(("http", "data:")) and _is_token(piece, name))


def _is_token(text: str, name: str) -> bool:
    if _NAMES_A_LOGIN.search(name):
        is_a_time = re.fullmatch(r"[\d.]{1,15}|\d{4}-\d\d-\d\d.*", text)
        is_long = len(text) >= _SHORTEST_UNNAMED and not text.startswith("/")
        return not is_a_time and (is_long or (len(text) >= _SHORTEST_NAMED and bool(re.search(r"\d", text))))
    is_a_path = text.startswith("/") and not text.endswith("=")
    return len(text) >= _SHORTEST_UNNAMED and looks_random(text) and not (_NAMES_A_RECORD.search(name) or is_a_path)
