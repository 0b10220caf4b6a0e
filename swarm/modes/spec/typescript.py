"""Playwright for Python as Playwright for TypeScript. One is made from the other, so the two cannot disagree."""

import ast
import json
import re

from pydantic.alias_generators import to_camel

_METHODS = ("first", "last", "content_frame")
_PATTERN_LITERAL = re.compile(r"(?![*])(?:\\.|\[[^\]\\]*\]|[^\\/\[])+")


def string(text: str) -> str:
    """Escapes what is not printable, and so cannot end a line or reorder what a reviewer reads."""
    escapes = {"'": "\\'", "\\": "\\\\"}
    return "'" + "".join(escapes.get(c, c) if c.isprintable() else json.dumps(c)[1:-1] for c in text) + "'"


def translated(node: ast.expr) -> str:
    """Knows the calls that `swarm.proof.code` writes, and no more."""
    match node:
        case ast.Constant(value=str(text)):
            return string(text)
        case ast.Constant(value=int(value)):
            return json.dumps(value)
        case ast.Name(id=name):
            return name
        case ast.BinOp(left, ast.Add(), right):
            return f"{translated(left)} + {translated(right)}"
        case ast.Call(ast.Attribute(ast.Name("re"), "compile"), [pattern, _]):
            text = str(pattern.value) if isinstance(pattern, ast.Constant) else ""
            is_literal = text.isprintable() and _PATTERN_LITERAL.fullmatch(text)
            return f"/{text}/i" if is_literal else f"new RegExp({translated(pattern)}, 'i')"
        case ast.Call(function, arguments, keywords):
            options = ", ".join(f"{to_camel(each.arg or '')}: {translated(each.value)}" for each in keywords)
            listed = [*map(translated, arguments), *[f"{{ {options} }}"] * bool(options)]
            return f"{translated(function)}({', '.join(listed)})"
        case ast.Attribute(owner, name):
            spelled = to_camel(name.removeprefix("not_")).replace("Url", "URL")
            return f"{translated(owner)}.{'not.' * name.startswith('not_')}{spelled}{'()' * (name in _METHODS)}"
    raise ValueError(f"No TypeScript is known for {ast.unparse(node)}")
