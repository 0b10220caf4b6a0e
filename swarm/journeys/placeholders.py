"""`${NAME}` stands for what differs between runs or must not be written down: a password, or a fresh name."""

import re
from collections.abc import Callable, Collection, Mapping
from typing import Any, TypeVar

from swarm.records.base import Record
from swarm.records.run import Run

PLACEHOLDER = re.compile(r"\$\{(\w+)\}")
UNIQUE = "unique"
# A shorter password, such as `admin`, is an ordinary word too, and is taken for the password only where it is alone.
_TELLING_LENGTH = 8
_TEXT_FIELDS = ("name", "value", "label", "row", "choices", "expected", "instead")
_Record = TypeVar("_Record", bound=Record)


def login_secrets(run: Run) -> dict[str, str]:
    """By the variables from which a test reads them."""
    login, given = run.settings.login.without_values(), run.credentials
    passwords = [password for _, password in given.accounts]
    named = {account.password_env: password for account, password in zip(login.accounts, passwords, strict=False)}
    named |= {source.env or "": given.headers[name] for name, source in login.headers.items()}
    named |= {source.env or "": given.cookies[name] for name, source in login.cookies.items()}
    return {name: value for name, value in named.items() if value}


def hidden(text: str, values: Mapping[str, str], surely: Collection[str] = ()) -> str:
    """`surely` names the values that are known to have been put into `text`."""
    for name, value in sorted(values.items(), key=lambda pair: -len(pair[1])):
        pattern = re.escape(value)
        if len(value) < _TELLING_LENGTH and name not in surely:
            pattern = rf"""\A{pattern}\Z|(?<=["'“‘]){pattern}(?=["'”’])|(?<=\| ){pattern}(?= *\|)"""
        # A style sheet may show a name in capitals.
        text = re.sub(pattern, f"${{{name}}}", text, flags=re.I if name == UNIQUE else 0)
    return text


def filled(text: str, values: Mapping[str, str]) -> str:
    return PLACEHOLDER.sub(lambda found: values.get(found[1], found[0]), text)


def rewritten(record: _Record, change: Callable[[str], str]) -> _Record:
    """Changes the texts that come from the user or the page, and none of our own words."""

    def walk(value: Any, key: str) -> Any:
        if isinstance(value, dict):
            return {name: walk(item, name) for name, item in value.items()}
        if isinstance(value, tuple):
            return [walk(item, key) for item in value]
        return change(value) if isinstance(value, str) and key in _TEXT_FIELDS else value

    return record.model_validate(walk(record.model_dump(), ""))
