"""Reads one Playwright call, in Python's or JavaScript's spelling, into data. Nothing in it is ever evaluated."""

import ast
import re
import warnings
from dataclasses import dataclass
from typing import Any

from pydantic.alias_generators import to_snake

from swarm.records.base import InputError
from swarm.records.userfiles import nearest

_FINDERS = (
    "locator", "frame_locator", "get_by_role", "get_by_text", "get_by_label", "get_by_placeholder", "get_by_test_id",
    "get_by_alt_text", "get_by_title", "filter", "first", "last", "nth", "content_frame", "keyboard", "mouse",
)  # fmt: skip
NAVIGATIONS = ("goto", "reload", "go_back")
ACTIONS = (
    "click", "dblclick", "fill", "clear", "press", "press_sequentially", "type", "check", "uncheck", "set_checked",
    "select_option", "hover", "focus", "blur", "scroll_into_view_if_needed", "wheel", "set_viewport_size",
    "wait_for", "wait_for_url", "wait_for_load_state", "wait_for_timeout",
)  # fmt: skip
READS = (
    "url", "title", "count", "inner_text", "text_content", "inner_html", "input_value", "get_attribute",
    "all_inner_texts", "all_text_contents", "is_visible", "is_hidden", "is_enabled", "is_disabled", "is_checked",
    "is_editable", "bounding_box", "aria_snapshot",
)  # fmt: skip
_ENDINGS = (*NAVIGATIONS, *ACTIONS, *READS)
_OF_THE_PAGE = (*NAVIGATIONS, "url", "title", "aria_snapshot", "set_viewport_size")
_CONSTANTS = {"true": True, "false": False, "null": None, "undefined": None}
_FLAGS = {"i": re.IGNORECASE, "m": re.MULTILINE, "s": re.DOTALL}
_WRAPPING = re.compile(r"^(?:(?:async\s*)?\(?\s*\{?\s*page\s*\}?\s*\)?\s*=>\s*)?(?:await\s+)?")
# Strings come first, so that what is inside one is left alone.
_LITERAL = re.compile(
    r""""(?:[^"\\]|\\.)*" | '(?:[^'\\]|\\.)*' | `(?P<template>(?:[^`\\$]|\$(?!\{))*)`
      | /(?P<pattern>(?:[^/\\\[]|\\.|\[(?:[^\]\\]|\\.)*\])+)/(?P<flags>[a-z]*)""",
    re.VERBOSE,
)
_EXAMPLE = "Give one call with literal arguments, such as: page.get_by_role('button', name='Save').click()"


@dataclass(frozen=True)
class Link:
    name: str
    arguments: tuple[Any, ...]
    options: dict[str, Any]


def parse_chain(expression: str) -> list[Link]:
    """The links after `page`: finders, and then one action or read. Raises InputError."""
    source = _LITERAL.sub(_as_python, _WRAPPING.sub("", expression.strip().removesuffix(";")))
    try:
        with warnings.catch_warnings(action="ignore"):
            *finders, last = chain = _links(ast.parse(f"({source}\n)", mode="eval").body)
    except (SyntaxError, ValueError, TypeError, KeyError, RecursionError, MemoryError, re.error):
        raise InputError(f"That is not a chain of page and locator methods. {_EXAMPLE}") from None
    for link in chain:
        if link.name not in (*_FINDERS, *_ENDINGS):
            raise InputError(f"pw does not offer {link.name}. {nearest(link.name, [*_FINDERS, *_ENDINGS])}")
    if last.name not in _ENDINGS or any(link.name not in _FINDERS for link in finders):
        raise InputError(f"The chain must end in its only action or read. {_EXAMPLE}")
    if finders or last.name in _OF_THE_PAGE or last.name.startswith("wait_for_") or not last.arguments:
        return chain
    # page.click(selector) takes the first of several matches, where a locator refuses.
    return [Link("locator", last.arguments[:1], {}), Link(last.name, last.arguments[1:], last.options)]


def _as_python(literal: re.Match[str]) -> str:
    if literal["pattern"]:
        flags = "|".join(f"re.{flag.upper()}" for flag in literal["flags"] if flag in _FLAGS)
        return f"re.compile({literal['pattern']!r}, {flags})"
    return literal[0] if literal["template"] is None else repr(literal["template"])


def _links(node: ast.expr) -> list[Link]:
    match node:
        case ast.Name("page"):
            return []
        case ast.Attribute(owner, name):
            return [*_links(owner), Link(to_snake(name), (), {})]
        case ast.Call(ast.Attribute(owner, name), given, keywords):
            arguments = [_value(argument) for argument in given]
            options = {keyword.arg or "**": _value(keyword.value) for keyword in keywords}
            # JavaScript passes its options as a last object.
            if arguments and isinstance(arguments[-1], dict) and to_snake(name) != "set_viewport_size":
                options |= arguments.pop()
            options = {to_snake(key): value for key, value in options.items()}
            return [*_links(owner), Link(to_snake(name), tuple(arguments), options)]
    raise ValueError("not a chain")


def _value(node: ast.expr) -> Any:
    match node:
        case ast.Constant(str() | int() | float() | None as value):
            return value
        case ast.UnaryOp(ast.USub(), ast.Constant(int() | float() as number)):
            return -number
        case ast.Name(name):
            return _CONSTANTS[name]
        case ast.List(items):
            return [_value(item) for item in items]
        case ast.Dict(keys, values):
            return {_key(key): _value(value) for key, value in zip(keys, values, strict=True)}
        case ast.Call(ast.Attribute(ast.Name("re"), "compile"), [ast.Constant(str(pattern)), *flags], []):
            return re.compile(pattern, sum(map(_flags, flags)))
    raise ValueError("not a literal")


def _key(node: ast.expr | None) -> str:
    match node:
        case ast.Name(name) | ast.Constant(str(name)):
            return name
    raise ValueError("not a key")


def _flags(node: ast.expr) -> int:
    match node:
        case ast.Attribute(ast.Name("re"), name):
            return re.RegexFlag[name]
        case ast.BinOp(left, ast.BitOr(), right):
            return _flags(left) | _flags(right)
    raise ValueError("not a flag")
