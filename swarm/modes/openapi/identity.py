"""Who calls the API: the account in use, a second one, nobody, or somebody with a wrong secret."""

import base64
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from swarm.records.base import CouldNotAudit
from swarm.records.calls import WRONG_SECRET, Key, Whose
from swarm.records.run import Run


class Identity(NamedTuple):
    keys: tuple[Key, ...]
    headers: dict[str, str]


NOBODY = Identity((), {})


def identities(run: Run, schemes: list[dict[str, Any]], logins: list[Mapping[str, str]]) -> dict[Whose, Identity]:
    """`logins` are the headers that each account's form login gave. Without, accounts go by the API's own scheme."""
    credentials, accounts = run.credentials, run.settings.login.accounts
    if logins:
        each = [
            [(Key(header=name, env=f"APP_{name.upper()}{suffix}"), value) for name, value in headers.items()]
            for headers, suffix in zip(logins, ("", "_2"), strict=False)
        ]
    else:
        secrets = [credentials.password, credentials.other and credentials.other[1]]
        each = [
            [(_key_for(schemes, account.username, account.password_env), secret)]
            for account, secret in zip(accounts, secrets, strict=False)
            if secret
        ]
    given = _given(run)
    own = _replaced(given, each[0] if each else [])
    known: dict[Whose, Identity] = {"own": _identity(own), "none": NOBODY}
    if own:
        known["wrong"] = _identity((key, WRONG_SECRET) for key, _ in own)
    # With a header or cookie that both would send, the second account may still count as the first.
    if len(each) > 1 and {key.header for key, _ in given} <= {key.header for key, _ in each[1]}:
        known["other"] = _identity(each[1])
    return known


def _given(run: Run) -> list[tuple[Key, str]]:
    login, credentials = run.settings.login.without_values(), run.credentials
    pairs = [
        (Key(header=name, env=source.env or ""), credentials.headers[name]) for name, source in login.headers.items()
    ]
    for name, source in login.cookies.items():
        pairs.append((Key(header="Cookie", prefix=f"{name}=", env=source.env or ""), credentials.cookies[name]))
    if basic := login.basic:
        key = Key(header="Authorization", prefix=f"{basic.username or ''}:", env=basic.password_env, is_basic=True)
        pair = base64.b64decode(credentials.headers["Authorization"].partition(" ")[2]).decode()
        pairs = _replaced(pairs, [(key, pair.removeprefix(key.prefix))])
    return pairs


def _replaced(pairs: list[tuple[Key, str]], newer: list[tuple[Key, str]]) -> list[tuple[Key, str]]:
    taken = {key.header.lower() for key, _ in newer}
    return [(key, secret) for key, secret in pairs if key.header.lower() not in taken] + newer


def _key_for(schemes: list[dict[str, Any]], username: str | None, env: str) -> Key:
    """An account with a username has a password, and one without has a token."""
    kinds = [f"{scheme.get('type')} {scheme.get('scheme', '')}".lower().split() for scheme in schemes]
    in_header = [s["name"] for s in schemes if s.get("type") == "apiKey" and s.get("in") == "header" and "name" in s]
    if username and (not schemes or any("basic" in kind for kind in kinds)):
        return Key(header="Authorization", prefix=f"{username}:", env=env, is_basic=True)
    if in_header and not any("bearer" in kind for kind in kinds):
        return Key(header=str(in_header[0]), env=env)
    return Key(header="Authorization", prefix="Bearer ", env=env)


def _identity(pairs: Iterable[tuple[Key, str]]) -> Identity:
    keys, values = [], dict[str, list[str]]()
    for key, secret in pairs:
        value = key.prefix + secret
        if key.is_basic:
            value = f"Basic {base64.b64encode(value.encode()).decode()}"
        elif not (value.isascii() and value.isprintable()):
            raise CouldNotAudit(f"The token in {key.env} must be one line of ASCII text. Check the variable.")
        keys.append(key)
        values.setdefault(key.header, []).append(value.strip())
    return Identity(tuple(keys), {header: "; ".join(parts) for header, parts in values.items()})
