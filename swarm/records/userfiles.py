"""Reading the YAML that users write, and saying plainly what is wrong with it."""

import difflib
import os
import re
import unicodedata
from collections.abc import Callable, Hashable
from pathlib import Path
from typing import Annotated, Any, NamedTuple, TypeVar

import yaml
from pydantic import AfterValidator, BeforeValidator, ConfigDict, ValidationError, model_validator
from pydantic_core import ErrorDetails

from swarm.records.base import InputError, Record
from swarm.records.text import one_line
from swarm.records.urls import typed_url

MAX_YAML_BYTES = 256 * 1024
# In values and characters, with its aliases written out.
_MAX_SIZE = 4 * MAX_YAML_BYTES
_MOST_PROBLEMS = 30
# Pasted from a web page, it looks like the space that YAML needs there, and would be read as a letter.
_NO_BREAK_AS_SPACE = re.compile(r"(?m)^[ -]*\xa0|(?:^[ -]*|[{,] *)[\w-]+:\xa0|\xa0#")
_Checked = TypeVar("_Checked", bound=Record)


class _TooManyAliases(Exception):
    pass


class _TextLoader(yaml.BaseLoader):
    """Leaves scalars as text, so that `007` and `no` stay what was typed, and refuses repeated keys."""

    def construct_document(self, node: yaml.Node) -> Any:
        waiting, size = [node], 0
        while waiting:
            value = waiting.pop().value
            size += len(value)
            if size > _MAX_SIZE:
                raise _TooManyAliases
            if isinstance(value, list):
                waiting += (part for each in value for part in (each if isinstance(each, tuple) else (each,)))
        return super().construct_document(node)

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Hashable, Any]:
        seen = set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode):
                if spelled(key.value) in seen:
                    raise yaml.MarkedYAMLError(
                        problem=f"{key.value!r} is given twice; keep one", problem_mark=key.start_mark
                    )
                seen.add(spelled(key.value))
        return super().construct_mapping(node, deep)


def read_bounded(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    if len(content) > limit:
        raise InputError(f"{path} is larger than the limit of {limit // 1024} KiB. Is it the right file?")
    return content


def is_inside(folder: Path, path: Path) -> bool:
    """After following links. `Path.resolve` would raise on a loop of them."""
    return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder))


def _refuse_no_break_spaces(path: Path, content: bytes) -> None:
    lines = enumerate(content.decode("utf-8-sig", "replace").splitlines(), 1)
    found = [str(n) for n, line in lines if _NO_BREAK_AS_SPACE.search(line) and not line.lstrip(" ").startswith("#")]
    if found:
        raise InputError(
            f"{path}, line {one_line(', '.join(found), 100)}: a no-break space (U+00A0) stands where YAML needs a "
            "plain one. It comes from pasting; type that space again."
        )


def read_yaml(path: Path) -> Any:
    _refuse_no_break_spaces(path, content := read_bounded(path, MAX_YAML_BYTES))
    try:
        return yaml.load(content, _TextLoader)
    except yaml.MarkedYAMLError as error:
        # The parser's own message quotes the line, which may hold a secret.
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise InputError(
            f"{path}{line} is not valid YAML: {error.problem}. Indent with spaces, and put patterns in 'single quotes'."
        ) from None
    except _TooManyAliases:
        raise InputError(f"{path} grows too large through its aliases (*name). Write the values out.") from None
    except yaml.YAMLError:
        raise InputError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
    except RecursionError:
        raise InputError(f"{path} is nested too deeply. Is it the right file?") from None


def as_typed(text: str) -> str:
    """Accents and spaces are the same, however an editor or a clipboard stored them."""
    return unicodedata.normalize("NFC", text).replace("\xa0", " ")


def spelled(key: object) -> str:
    return re.sub(r"[-\s]+", "_", str(key).strip().lower())


def nearest(word: str, known: list[str]) -> str:
    matches = difflib.get_close_matches(word, known, n=1)
    return f"Did you mean {matches[0]!r}?" if matches else f"Choose from: {', '.join(known)}."


class _UnknownKey(NamedTuple):
    """Takes the place of the key's value, so that the key is reported along with the other problems."""

    known: list[str]


class UserRecord(Record):
    """A mapping from a user's file: keys in any case, blank values unset, unknown keys refused."""

    model_config = ConfigDict(str_strip_whitespace=True, allow_inf_nan=False, extra="forbid")

    @model_validator(mode="before")
    @classmethod
    def _tidy_keys(cls, given: Any) -> Any:
        return cls.tidied(given)

    @classmethod
    def tidied(cls, given: Any) -> Any:
        if isinstance(given, cls):
            return given
        if not isinstance(given, dict):
            raise ValueError("expected `key: value` lines")
        tidy = {spelled(key): value for key, value in given.items()}
        unknown = {key: _UnknownKey(list(cls.model_fields)) for key in tidy if key not in cls.model_fields}
        return {key: value for key, value in tidy.items() if value not in (None, "", "~", "null")} | unknown


def _explained(problem: ErrorDetails) -> tuple[str, str]:
    place, reason = problem["loc"], "this key is required" if problem["type"] == "missing" else problem["msg"]
    if isinstance(unknown := problem["input"], _UnknownKey):
        place, key = place[:-1], one_line(str(place[-1]), 40)
        reason = f"unknown key {key!r}. {nearest(key, unknown.known)}"
    path = ".".join(one_line(str(part + 1 if isinstance(part, int) else part), 60) for part in place if part != "[key]")
    reason = reason.removeprefix("Value error, ").replace("Input should", "it should")
    return path, reason if reason.endswith((".", "?")) else f"{reason}."


def explain(error: ValidationError) -> tuple[str, str]:
    """The key path and the reason of the first problem. Values are left out: they may be secrets."""
    return _explained(error.errors()[0])


def checked(kind: type[_Checked], values: Any, name_source: Callable[[str], str]) -> _Checked:
    """Reports every problem, a line each. `name_source` says where a key came from."""
    try:
        return kind.model_validate(values)
    except ValidationError as error:
        problems = error.errors()
    # A list whose items were refused is not too short as well.
    with_parts = {problem["loc"][:length] for problem in problems for length in range(len(problem["loc"]))}
    problems = [each for each in problems if each["type"] != "too_short" or each["loc"] not in with_parts]
    # A misspelt key comes first, since it explains the one that is missing.
    problems.sort(key=lambda problem: problem["type"] != "extra_forbidden")
    lines = [f"{name_source(key)}: {reason}" for key, reason in map(_explained, problems[:_MOST_PROBLEMS])]
    raise InputError(all_problems(lines, len(problems)))


def all_problems(lines: list[str], count: int) -> str:
    more = [f"And {count - _MOST_PROBLEMS} more problems."] if count > _MOST_PROBLEMS else []
    return "\n".join(lines[:_MOST_PROBLEMS] + more)


def in_file(place: object) -> Callable[[str], str]:
    return lambda key: f"{place}: {key}" if key else str(place)


def _listed(value: Any) -> Any:
    if isinstance(value, str | dict):
        return [value]
    return [item for item in value if item != ""] if isinstance(value, list) else value


def _comma_listed(value: Any) -> Any:
    return _listed([part.strip() for part in value.split(",")] if isinstance(value, str) else value)


def _regex(pattern: str) -> str:
    try:
        re.compile(pattern)
    except (OverflowError, RecursionError):
        raise ValueError(f"{one_line(pattern, 80)!r} repeats or nests too much for a regular expression") from None
    except re.error as error:
        raise ValueError(f"{pattern!r} is not a regular expression ({error.msg})") from None
    if pattern[:1] in "‘’“”":
        raise ValueError(f"{pattern} is in curly quotes; use straight ones")
    # A label that was copied from a page must still match that page.
    return as_typed(pattern)


def _line(text: str) -> str:
    if len(text) > 200:
        raise ValueError("give at most 200 characters")
    return as_typed(one_line(text))


OneOrMany = BeforeValidator(_listed)
CommaSeparated = BeforeValidator(_comma_listed)
AnyCase = BeforeValidator(spelled)
Regex = Annotated[str, AfterValidator(_regex)]
Url = Annotated[str, AfterValidator(typed_url)]
Line = Annotated[str, AfterValidator(_line)]
