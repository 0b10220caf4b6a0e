"""Credentials: reading them, and keeping them out of every output."""

import base64
import contextlib
import json
import re
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, Literal

from pydantic import ConfigDict, Field, ValidationError

from swarm.records.actions import Plan
from swarm.records.base import InputError, Record
from swarm.records.decoding import readings
from swarm.records.settings import Login, SecretSource
from swarm.records.text import well_formed
from swarm.records.tokens import SECRET_NAME, looks_random, tokens_in_state
from swarm.records.totp import one_time_code, totp_settings
from swarm.records.urls import FORGERY_TOKEN
from swarm.records.userfiles import read_bounded

MASK = "***"
MAX_STATE_BYTES = 5 * 1024 * 1024
# A long secret may have been cut short with the text around it, so its beginning is enough.
_TELLING_LENGTH = 12
_SHORTEST_IN_BASE64 = 7
_FEW = 100
_SHORTEST_TOTP_KEY = 16
# Such a password is also a word of the app, as in /admin/stats. Masking it there would break results, and give it away.
_ORDINARY_WORD = re.compile(r"[A-Za-z][a-z]{0,12}|\d{1,8}|.{1,3}", re.DOTALL)
# Secrets that we know only by their shape or their name. Each pattern's last group is the secret.
_MAY_HAVE_A_SHAPE = re.compile("[=:]|eyJ|earer ")
_SURE_SHAPES = re.compile(
    r"\b(eyJ[\w-]{10,}(?:\.[\w-]*){0,2})|\bBearer ([\w.~+/=-]{12,})"
    rf"""|[?&#;](?:[\w.-]{{0,40}}(?:{SECRET_NAME})[\w.-]{{0,40}}|pwd|pass)=([^&#\s"'\\]+)""",
    re.IGNORECASE,
)
# These names are also given to a country's code or an issue's key, and these places also hold prose.
_LIKELY_SHAPES = re.compile(
    rf"""[?&#;](?:key|sig|auth|jwt|code|sid|ticket|{FORGERY_TOKEN})=([^&#\s"'\\]+)"""
    rf"""|(?:{SECRET_NAME}|session|\bsid)[\w-]{{0,20}}["']? ?[:=] ?["']?([\w.~+/%=-]+)""",
    re.IGNORECASE,
)
_QUOTED_MEMBER = re.compile(rf"""(?:{SECRET_NAME})["']: ?(?:"((?:[^"\\\n]|\\.)+)"|'([^'\n]+)')""", re.IGNORECASE)
# Replays and exported tests need these as they are, so only what is surely a secret is masked in them.
_REPLAYED = frozenset({"plan", "plans", "target", "label", "cause", "element", "facts", "route"})
# Fields that hold our own vocabulary. Masking a password such as `major` there would break the record.
_OUR_WORDS = frozenset({
    "id", "type", "kind", "by", "via", "severity", "invariant", "fingerprint", "outcome", "persona", "session",
    "phase", "screenshot", "dom_hash", "run_id", "confidence", "disposition", "network", "proof", "personas",
    "invariants", "checked", "fault", "state", "status", "did", "tried", "film", "fail_on", "fleet", "size_classes",
    "password_env", "env", "sighting", "surface", "surfaces", "expects", "asks", "method", "check", "draft",
    "ours", "law", "widget", "shapes", "aliases", "relation", "rule", "stills", "matcher", "verb", "access", "export",
    "totp_env", "match", "row_kind",
})  # fmt: skip


class _StoredItem(Record):
    model_config = ConfigDict(extra="allow")

    name: str
    value: str


class _StoredCookie(_StoredItem):
    domain: str
    path: str
    expires: float = -1
    httpOnly: bool = False
    secure: bool = False
    sameSite: Literal["Strict", "Lax", "None"] = "Lax"


class _StoredOrigin(Record):
    model_config = ConfigDict(extra="allow")

    origin: str
    localStorage: tuple[_StoredItem, ...] = ()
    sessionStorage: tuple[_StoredItem, ...] = ()


class _StorageState(Record):
    cookies: tuple[_StoredCookie, ...]
    origins: tuple[_StoredOrigin, ...] = ()


class Credentials(Record):
    username: str | None = None
    password: str | None = Field(default=None, repr=False)
    # The second account's username and password.
    other: tuple[str | None, str] | None = Field(default=None, repr=False)
    # Those of every account.
    accounts: tuple[tuple[str | None, str], ...] = Field(default=(), repr=False)
    headers: dict[str, str] = Field(default_factory=dict, repr=False)
    cookies: dict[str, str] = Field(default_factory=dict, repr=False)
    storage_state: dict[str, Any] | None = Field(default=None, repr=False)
    # The keys for one-time codes, by the names of their variables.
    totp_keys: dict[str, str] = Field(default_factory=dict, repr=False)
    # If another session has signed in for all: the steps that led to `storage_state`.
    shared_steps: Plan = ()
    secrets: tuple[str, ...] = Field(default=(), repr=False)

    @property
    def given(self) -> bool:
        return bool(self.password or self.headers or self.cookies or self.storage_state)


def secret_from(environ: Mapping[str, str], name: str, needed_by: str) -> str:
    if not environ.get(name):
        # A password typed in place of a variable's name must not be printed back.
        shown = name if re.fullmatch(r"[A-Z][A-Z0-9_]*", name) else "that it names"
        raise InputError(f"{needed_by} needs the environment variable {shown}, which is not set. Export it.")
    return environ[name]


def token_from(environ: Mapping[str, str], name: str, needed_by: str) -> str:
    token = secret_from(environ, name, needed_by).strip()
    if not (token.isascii() and token.isprintable()):
        raise InputError(f"{needed_by} needs a token that is one line of ASCII text. Check the variable.")
    return token


def _totp_key(environ: Mapping[str, str], name: str) -> str:
    key = secret_from(environ, name, "The login's totp_env").strip()
    with contextlib.suppress(ValueError, LookupError, ArithmeticError):
        if one_time_code(key, time.time()) and len(totp_settings(key)["secret"]) >= _SHORTEST_TOTP_KEY:
            return key
    raise InputError(
        f"{name} must hold the authenticator's key, in base32 or as an otpauth://totp/ address, and not a code."
    )


def read_credentials(login: Login, environ: Mapping[str, str]) -> Credentials:
    def variable(name: str) -> str:
        return secret_from(environ, name, "The login")

    def header_safe(name: str, source: SecretSource) -> str:
        text = (source.value or variable(source.env or "")).strip()
        if not (text.isascii() and text.isprintable()):
            raise InputError(f"login: the value of {name} must be one line of ASCII text.")
        return text

    passwords = [variable(account.password_env) for account in login.accounts]
    totp_keys = {each.totp_env: _totp_key(environ, each.totp_env) for each in login.accounts if each.totp_env}
    headers = {name: header_safe(name, source) for name, source in login.headers.items()}
    cookies = {name: header_safe(name, source) for name, source in login.cookies.items()}
    if login.basic:
        passwords.append(variable(login.basic.password_env))
        pair = f"{login.basic.username or ''}:{passwords[-1]}"
        headers["Authorization"] = f"Basic {base64.b64encode(pair.encode()).decode()}"
    state, stored = _read_state(login.storage_state) if login.storage_state else (None, [])
    tokens = [value.rpartition(" ")[2] for value in (*headers.values(), *cookies.values())]
    tokens += [form for key in totp_keys.values() for form in (key, totp_settings(key)["secret"]) if "://" not in form]
    account = login.accounts[0] if login.accounts else login.basic
    return Credentials(
        username=account.username if account else None,
        password=passwords[0] if login.accounts else None,
        other=(login.accounts[1].username, passwords[1]) if len(login.accounts) > 1 else None,
        accounts=tuple((each.username, password) for each, password in zip(login.accounts, passwords, strict=False)),
        headers=headers,
        cookies=cookies,
        storage_state=state,
        totp_keys=totp_keys,
        # A switch such as `X-Debug: 1` is no secret, and masking it would garble every URL.
        secrets=(*passwords, *(token for token in tokens if len(token) > 5), *stored),
    )


def _read_state(path: Path) -> tuple[dict[str, Any], list[str]]:
    try:
        checked = _StorageState.model_validate(json.loads(read_bounded(path, MAX_STATE_BYTES)))
    except (ValueError, RecursionError) as error:
        raise InputError(
            f"{path} is not a Playwright storage state: {_fault_in_state(error)}. "
            f"Make one with: swarm login URL --save {path}"
        ) from None
    state = checked.model_dump(mode="json")
    return state, tokens_in_state(state)


def _fault_in_state(error: Exception) -> str:
    """Says where, and never what stands there."""
    if not isinstance(error, ValidationError):
        return f"it is not JSON at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else "it is not JSON"
    first = error.errors()[0]
    key = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in first["loc"]).lstrip(".")
    if not key:
        return 'it must be an object with "cookies" and "origins"'
    return f"{key} is missing" if first["type"] == "missing" else f"{key}: {first['msg']}"


class Masker:
    """Finds secrets however they are escaped, and covers just what was written for them."""

    def __init__(self, secrets: Iterable[str]) -> None:
        self._known: set[str] = set()
        self._by_beginning: dict[str, set[str]] = {}
        self._short: set[str] = set()
        self._words: list[re.Pattern[str]] = []
        self.learn(secrets)

    def learn(self, secrets: Iterable[str]) -> None:
        for secret in set(secrets) - self._known - {""}:
            self._known.add(secret)
            if _ORDINARY_WORD.fullmatch(secret):
                self._words.append(re.compile(rf"(?<![\w/#-])(?<!\w\.){re.escape(secret)}(?![\w/-]|\.\w)", re.ASCII))
                continue
            for form in (secret, secret.replace(" ", "+"), *_in_base64(secret)):
                if len(form) > _TELLING_LENGTH and not form.startswith("http"):
                    self._by_beginning.setdefault(form[:_TELLING_LENGTH], set()).add(form)
                else:
                    self._short.add(form)

    def text(self, text: str, is_replayed: bool = False) -> str:
        pieces, end = [], 0
        for start, stop in self.spans(text, is_replayed):
            pieces += [text[end:start], MASK]
            end = stop
        return "".join(pieces) + text[end:]

    def data(
        self, value: Any, is_ours: Callable[[str], bool] = _OUR_WORDS.__contains__, limit: int | None = None
    ) -> Any:
        """For JSON. Text under a key that `is_ours` is left alone; any other is masked, and then cut to `limit`."""

        def masked(value: Any, key: str, is_replayed: bool) -> Any:
            if isinstance(value, dict):
                return {name: masked(item, name, is_replayed or name in _REPLAYED) for name, item in value.items()}
            if isinstance(value, list | tuple):
                return [masked(item, key, is_replayed) for item in value]
            is_theirs = isinstance(value, str) and not is_ours(key)
            return self.text(well_formed(value), is_replayed)[:limit] if is_theirs else value

        return masked(value, "", False)

    def spans(self, text: str, is_replayed: bool = False) -> list[tuple[int, int]]:
        """Where the secrets are, in order and with no overlap."""
        found = (
            (reading.written_at(start), reading.written_at(stop))
            for reading in readings(text)
            for start, stop in (*self._known_in(reading.text, is_replayed), *_shapes_in(reading.text, is_replayed))
        )
        merged: list[tuple[int, int]] = []
        for start, stop in sorted(found):
            if merged and start <= merged[-1][1]:
                merged[-1] = merged[-1][0], max(stop, merged[-1][1])
            else:
                merged.append((start, stop))
        return merged

    def _known_in(self, text: str, is_replayed: bool) -> Iterator[tuple[int, int]]:
        for form in self._short:
            yield from ((at, at + len(form)) for at in _places(form, text))
        for word in () if is_replayed else self._words:
            yield from (found.span() for found in word.finditer(text))
        # A saved login may hold thousands, and then it is quicker to look each piece of the text up.
        beginnings: Iterable[str] = self._by_beginning
        if len(self._by_beginning) > _FEW:
            beginnings = self._by_beginning.keys() & (text[at : at + _TELLING_LENGTH] for at in range(len(text)))
        for beginning in beginnings:
            for at in _places(beginning, text):
                yield at, at + max(_shared_length(form, text, at) for form in self._by_beginning[beginning])


def _shared_length(form: str, text: str, at: int) -> int:
    return next((n for n, letter in enumerate(form) if text[at + n : at + n + 1] != letter), len(form))


def _places(piece: str, text: str) -> Iterator[int]:
    at = -1
    while (at := text.find(piece, at + 1)) >= 0:
        yield at


def _in_base64(secret: str) -> Iterator[str]:
    """The letters that stand for it alone, at each of the three places where it can begin."""
    raw = secret.encode(errors="replace")
    for offset in range(3) if len(raw) >= _SHORTEST_IN_BASE64 else ():
        letters = base64.b64encode(bytes(offset) + raw).decode()[(0, 2, 3)[offset] : (offset + len(raw)) * 4 // 3]
        yield from (letters, letters.replace("+", "-").replace("/", "_"))


def _shapes_in(text: str, is_replayed: bool) -> Iterator[tuple[int, int]]:
    if not _MAY_HAVE_A_SHAPE.search(text):
        return
    for pattern in (_SURE_SHAPES, _LIKELY_SHAPES, *[_QUOTED_MEMBER] * (not is_replayed)):
        for found in pattern.finditer(text):
            group = found.lastindex or 0
            if pattern is not _LIKELY_SHAPES or looks_random(found[group]):
                yield found.span(group)
