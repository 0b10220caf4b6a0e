"""Credentials: reading them, and keeping them out of every output."""

import base64
import json
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Literal
from urllib.parse import quote, quote_plus, unquote

from pydantic import ConfigDict, Field

from swarm.records.base import InputError, Record
from swarm.records.settings import Login, SecretSource
from swarm.records.userfiles import read_bounded

MASK = "***"
MAX_STATE_BYTES = 5 * 1024 * 1024
# Saved state also holds preferences such as `dark`, which must not be masked wherever they occur.
_SHORTEST_STORED_SECRET = 16
_TELLING_LENGTH = 12
# Tokens that the app hands out during the run, which we know only by their shape.
_TOKEN_SHAPE = re.compile(r"\beyJ[\w-]{10,}(\.[\w-]*){0,2}|(?<=\bBearer )[\w.~+/=-]{12,}")
_SECRET_PARAMETER = re.compile(
    r"([?&#;](?:[\w.-]*(?:token|secret|passw(?:or)?d|signature|api[_-]?key|sess(?:ion)?_?id|credential)[\w.-]*"
    r"|pwd|pass|key|sig|auth|jwt|code|sid)=)[^&#\s\"']+",
    re.IGNORECASE,
)
# Fields that hold our own vocabulary. Masking a password such as `major` there would break the record.
_OUR_WORDS = frozenset({
    "id", "type", "kind", "by", "via", "severity", "invariant", "fingerprint", "outcome", "persona", "session",
    "phase", "screenshot", "dom_hash", "run_id", "confidence", "disposition", "network", "proof", "personas",
    "invariants", "checked", "fault", "state", "status", "did", "tried", "film", "fail_on", "fleet", "size_classes",
    "password_env", "env", "sighting", "surface", "surfaces", "expects", "asks", "method", "check", "draft",
    "ours", "law", "widget", "shapes", "aliases", "relation",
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


class _StorageState(Record):
    cookies: tuple[_StoredCookie, ...]
    origins: tuple[_StoredOrigin, ...] = ()


class Credentials(Record):
    username: str | None = None
    password: str | None = Field(default=None, repr=False)
    # The second account's username and password.
    other: tuple[str | None, str] | None = Field(default=None, repr=False)
    headers: dict[str, str] = Field(default_factory=dict, repr=False)
    cookies: dict[str, str] = Field(default_factory=dict, repr=False)
    storage_state: dict[str, Any] | None = Field(default=None, repr=False)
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


def read_credentials(login: Login, environ: Mapping[str, str]) -> Credentials:
    def variable(name: str) -> str:
        return secret_from(environ, name, "The login")

    def header_safe(name: str, source: SecretSource) -> str:
        text = (source.value or variable(source.env or "")).strip()
        if not (text.isascii() and text.isprintable()):
            raise InputError(f"login: the value of {name} must be one line of ASCII text.")
        return text

    passwords = [variable(account.password_env) for account in login.accounts]
    headers = {name: header_safe(name, source) for name, source in login.headers.items()}
    cookies = {name: header_safe(name, source) for name, source in login.cookies.items()}
    if login.basic:
        passwords.append(variable(login.basic.password_env))
        pair = f"{login.basic.username or ''}:{passwords[-1]}"
        headers["Authorization"] = f"Basic {base64.b64encode(pair.encode()).decode()}"
    state, stored = _read_state(login.storage_state) if login.storage_state else (None, [])
    tokens = [value.rpartition(" ")[2] for value in (*headers.values(), *cookies.values())]
    account = login.accounts[0] if login.accounts else login.basic
    return Credentials(
        username=account.username if account else None,
        password=passwords[0] if login.accounts else None,
        other=(login.accounts[1].username, passwords[1]) if len(login.accounts) > 1 else None,
        headers=headers,
        cookies=cookies,
        storage_state=state,
        # A switch such as `X-Debug: 1` is no secret, and masking it would garble every URL.
        secrets=(*passwords, *(token for token in tokens if len(token) > 5), *stored),
    )


def _read_state(path: Path) -> tuple[dict[str, Any], list[str]]:
    try:
        checked = _StorageState.model_validate(json.loads(read_bounded(path, MAX_STATE_BYTES)))
    except (ValueError, RecursionError):
        raise InputError(
            f"{path} is not a Playwright storage state. Make one with: playwright codegen --save-storage={path} URL"
        ) from None
    items = [*checked.cookies, *(item for origin in checked.origins for item in origin.localStorage)]
    return checked.model_dump(mode="json"), [token for item in items for token in _tokens_in(item.value)]


def _tokens_in(stored: str) -> list[str]:
    """A stored value may be a token, or JSON that holds one beside names, addresses and preferences."""
    pieces = re.split(r"""[\s"',{}\[\]\\]+""", f"{stored} {unquote(stored)}")
    return [piece for piece in pieces if len(piece) >= _SHORTEST_STORED_SECRET and not piece.startswith(("http", "/"))]


class Masker:
    def __init__(self, secrets: Iterable[str]) -> None:
        forms = {form for s in secrets for form in (s, quote(s), quote(s, safe=""), quote_plus(s))}
        # A long secret may have been cut short with the text around it, so its beginning is enough.
        cut_short = {
            re.escape(form[:_TELLING_LENGTH]) + r"[^\s\"'<>]*"
            for form in forms
            if len(form) > _TELLING_LENGTH and not form.startswith("http")
        }
        whole = map(re.escape, sorted(forms, key=len, reverse=True))
        self._pattern = re.compile("|".join([*whole, *cut_short])) if forms else None

    def text(self, text: str) -> str:
        if self._pattern:
            text = self._pattern.sub(MASK, text)
        return _SECRET_PARAMETER.sub(rf"\1{MASK}", _TOKEN_SHAPE.sub(MASK, text))

    def data(self, value: Any) -> Any:
        if isinstance(value, str):
            return self.text(value)
        if isinstance(value, dict):
            return {key: item if key in _OUR_WORDS else self.data(item) for key, item in value.items()}
        if isinstance(value, list):
            return [self.data(item) for item in value]
        return value
