"""Refusing text that reads as orders to a model, as markup or as a shell command."""

import re
from collections.abc import Collection

from swarm.journeys.placeholders import PLACEHOLDER, UNIQUE
from swarm.records.base import InputError
from swarm.records.text import one_line

_ORDERS = re.compile(
    r"\b(ignore|disregard|forget)\s+((all|any|the|your)\s+)*(previous|prior|above|earlier)\s+(instructions|prompts?)",
    re.IGNORECASE,
)
_TAG = re.compile(r"<(?=[^\s\d=<>-])([^<>]*)>")
_SHELL = re.compile(r"\$\(|\$\{|`|&&")
# An app may well say "You are now signed in", or have a | in its title.
_ONLY_AS_QUOTED = {"reads as an order to a model": r"\byou\s+are\s+now\b", "is shell syntax": r"\|"}
_QUOTED = re.compile(r""""[^"]*"|[“„][^“”]*[“”]|«[^»]*»|(?<!\w)['‘].*?['’](?!\w)|^\s*\|.*""")


def screen(text: str, source: str, secrets: Collection[str], columns: Collection[str] = ()) -> None:
    """`secrets` and `columns` are the names that may stand in ${...} and in <...>."""
    known = (UNIQUE, *secrets)
    is_in_docstring = False
    for number, line in enumerate(text.split("\n"), 1):
        is_in_docstring ^= line.lstrip().startswith('"""')
        # A docstring is test data, as what stands in quotes is.
        quoted = '"{}"'.format(line.replace('"', "'")) if is_in_docstring else line
        if problem := _problem(quoted, known, columns):
            raise InputError(f"{source}, line {number}: {problem}")
    if found := _ORDERS.search(text):
        number = text.count("\n", 0, found.start()) + 1
        raise InputError(f"{source}, line {number}: '{one_line(found[0])}' reads as an order to a model. Remove it.")


def _problem(line: str, known: Collection[str], columns: Collection[str]) -> str:
    if unknown := next((found[0] for found in PLACEHOLDER.finditer(line) if found[1] not in known), None):
        return f"{unknown} is not known. A spec can use {', '.join(f'${{{name}}}' for name in known)}."
    if re.fullmatch(r"\s*```\w*\s*", line):
        return ""
    bare = PLACEHOLDER.sub("", _TAG.sub(lambda tag: "" if tag[1] in columns else tag[0], line))
    # Markup in quotes is test data, unless it may be a mistyped column, or would end the model's input.
    unquoted = _QUOTED.sub(lambda text: text[0] if "spec-input" in text[0].lower() else "", bare)
    if tag := _TAG.search(bare if columns and "</" not in bare else unquoted):
        return f"{one_line(tag[0], 60)} is markup, or names no column of the Examples. Remove or correct it."
    if shell := _SHELL.search(bare):
        return f'{shell[0]} is shell syntax. Remove it, and put names in "double quotes".'
    for problem, pattern in _ONLY_AS_QUOTED.items():
        if found := re.search(pattern, _QUOTED.sub("", bare), re.IGNORECASE):
            return f"'{found[0]}' {problem}. If the app shows it, put it in \"double quotes\"."
    return ""
