"""A run's exported tests for @playwright/test: a short file for each finding, and two that they share."""

import ast
import re
from collections.abc import Iterable
from importlib.resources import files

from pydantic.alias_generators import to_camel

from swarm.proof.typescript.expressions import name_of, string
from swarm.proof.typescript.statements import Statements

FIXTURES, PYTHON = "fixtures.ts", "python.ts"
_OF_ONE_TEST = re.compile(r"FINDING|NAME_\d+|test_\w+|browser_\w+_args")
_TIMEOUT_MS = 120_000


def spec_of(test: str) -> str:
    """`test` is an exported test in Python. Raises Untranslatable."""
    defined, writer = _defined_in(test), Statements()
    shared = _shared_in(test)
    writer.definitions(list(shared.values()))
    ((name, function),) = ((name, node) for name, node in defined.items() if name.startswith("test_"))
    assert isinstance(function, ast.FunctionDef)
    invariant, _, fingerprint = name.removeprefix("test_").rpartition("_")
    constants = [node for each, node in defined.items() if each.isupper() and each not in shared]
    code = [
        *(line.removeprefix("export ") for line in writer.definitions(constants)),
        "",
        f"test.use({{ {', '.join(_options(defined['browser_context_args'], writer))} }});",
        "",
        f"test({string(f'{invariant} {fingerprint}')}, async ({{ page, settle }}) => {{",
        f"  test.setTimeout({_TIMEOUT_MS});",
        *writer.body(function),
        "});",
    ]
    text = "\n".join(code)
    offered = ["devices", "expect", "py", "test", *map(name_of, shared)]
    imported = [each for each in offered if re.search(rf"(?<![\w.']){each}\b", text)]
    return "\n".join(
        [
            f"// Fails until finding {fingerprint} ({invariant}) is fixed. It needs {FIXTURES} and {PYTHON} beside it.",
            f"import {{ {', '.join(imported)} }} from './fixtures';",
            "",
            *["let $: any;"] * ("py.bool($ = " in text),
            text + "\n",
        ]
    )


def shared_files(tests: Iterable[str]) -> dict[str, str]:
    """By name. The login and every helper of `tests` is there once."""
    shared: dict[str, ast.stmt] = {}
    for test in tests:
        shared = _shared_in(test) | shared
    folder = files(__package__)
    definitions = Statements().definitions(sorted(shared.values(), key=lambda node: _name(node) != "log_in"))
    fixtures = "\n\n".join([(folder / FIXTURES).read_text("utf-8").rstrip(), totp_source(), *definitions]) + "\n"
    return {FIXTURES: fixtures, PYTHON: (folder / PYTHON).read_text("utf-8")}


def totp_source() -> str:
    return (files(__package__) / "totp.ts").read_text("utf-8").rstrip()


def _name(node: ast.stmt) -> str:
    match node:
        case ast.FunctionDef(name) | ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)):
            return name
    return ""


def _defined_in(test: str) -> dict[str, ast.stmt]:
    return {_name(node): node for node in ast.parse(test).body if _name(node)}


def _shared_in(test: str) -> dict[str, ast.stmt]:
    shared = {name: node for name, node in _defined_in(test).items() if not _OF_ONE_TEST.fullmatch(name)}
    # A type, and what fixtures.ts does with Node's own libraries.
    for name in ("Texts", "totp_settings", "one_time_code", "code_now", "saved_origins"):
        shared.pop(name, None)
    # In a test, that name is the fixture's value.
    settling = shared["settling"] = shared.pop("settle")
    assert isinstance(settling, ast.FunctionDef)
    settling.name = "settling"
    return shared


def _options(fixture: ast.stmt, writer: Statements) -> list[str]:
    """Those of the browser context."""
    given = next(node for node in ast.walk(fixture) if isinstance(node, ast.Dict))
    options = {
        to_camel(ast.literal_eval(key)): value for key, value in zip(given.keys, given.values, strict=True) if key
    }
    return [
        f"contextOptions: {{ {key}: {writer.value(value)} }}"
        if key == "reducedMotion"
        else f"{key}: {writer.value(value)}"
        for key, value in options.items()
    ]
