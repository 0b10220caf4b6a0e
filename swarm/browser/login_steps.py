"""Reads `login.steps`."""

import re

from swarm.browser.plain import Instruction, clauses, parse_step
from swarm.records.base import InputError
from swarm.records.settings import Login

_PLACEHOLDER = re.compile(r"\{[^{}]+\}")
_UNQUOTED = re.compile(r"(?<=\s)(\{[^{}]+\})(?=[\s.,]|$)")


def instructions(login: Login) -> list[tuple[str, Instruction]]:
    """Each step as it was written, and as it is understood. A value may be a placeholder, such as `{password}`."""
    found = []
    for text in (clause for step in login.steps for clause in clauses(_UNQUOTED.sub(r'"\1"', step))):
        if not (instruction := parse_step(text)):
            raise InputError(
                f"login.steps: this is not understood: {text}. "
                'Write steps such as: click "Staff", fill "Email" with "{username}", press Enter.'
            )
        if _PLACEHOLDER.search(instruction.value):
            _check_placeholder(instruction.value, login)
        found.append((text, instruction))
    return found


def _check_placeholder(value: str, login: Login) -> None:
    for account in login.accounts:
        names = ["username", "password", *["code"] * bool(account.totp_env), *account.fields]
        if value not in (known := [f"{{{name}}}" for name in names]):
            remedy = "Give every account a totp_env." if value == "{code}" else f"Use one of {', '.join(known)}, alone."
            raise InputError(f"login.steps: {value} has no value. {remedy}")
