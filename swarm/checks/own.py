"""How a team declares its own checks and experiments in Python, and how their files are loaded."""

import functools
import inspect
import sys
import traceback
import types
from collections.abc import Awaitable, Callable, Iterable
from typing import Any, NamedTuple

from swarm.records.base import InputError
from swarm.records.findings import digest
from swarm.records.rules import RuleFile
from swarm.records.text import one_line

_MARK = "swarm_rule"


class OwnRule(NamedTuple):
    function: Callable[..., Any]
    file: RuleFile
    # CSS for what a check reads. Empty for an experiment.
    reads: str

    @property
    def name(self) -> str:
        return self.function.__name__

    @property
    def claim(self) -> str:
        """What it says must hold."""
        return (inspect.getdoc(self.function) or self.name.replace("_", " ")).partition("\n")[0].rstrip(".")


class Misdeclared(Exception):
    """The message gives the remedy."""


def check(selector: str) -> Callable[[Callable[[list[str]], bool]], Callable[[list[str]], bool]]:
    """Declares a function of the texts that the CSS `selector` finds. It must be true on every page that has any."""
    if not (isinstance(selector, str) and selector.strip()):
        raise Misdeclared('@check needs CSS for what it reads, as in @check(".price")')

    def declare(function: Callable[[list[str]], bool]) -> Callable[[list[str]], bool]:
        if inspect.iscoroutinefunction(function) or not _takes_one_argument(function):
            raise Misdeclared("a check is a plain function of one argument. Write: def name(texts)")
        setattr(function, _MARK, selector)
        return function

    return declare


def experiment(function: Callable[[Any], Awaitable[None]]) -> Callable[[Any], Awaitable[None]]:
    """Declares a program over a `Tester`, which every run carries out once."""
    if not (inspect.iscoroutinefunction(function) and _takes_one_argument(function)):
        raise Misdeclared("an experiment is an async function of one argument. Write: async def name(app)")
    setattr(function, _MARK, "")
    return function


def _takes_one_argument(function: object) -> bool:
    return inspect.isfunction(function) and len(inspect.signature(function).parameters) == 1


def own_rules(files: Iterable[RuleFile]) -> dict[str, OwnRule]:
    """Runs each file once in a process. Raises InputError."""
    rules: dict[str, OwnRule] = {}
    for rule in (rule for file in files for rule in _rules_in(file)):
        if twin := rules.get(rule.name):
            line = rule.function.__code__.co_firstlineno
            raise InputError(f"{rule.file.name}, line {line}: {twin.file.name} has a {rule.name} too. Rename one.")
        rules[rule.name] = rule
    return rules


def failure_in(file: RuleFile, error: BaseException) -> str:
    """Names the line of the team's file, and none of ours."""
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == file.name]
    place = f"{file.name}, line {lines[-1]}" if lines else file.name
    what = str(error) if isinstance(error, Misdeclared) else f"{type(error).__name__}: {one_line(str(error), 200)}"
    return f"{place}: {what.rstrip(': ')}"


@functools.cache
def _rules_in(file: RuleFile) -> list[OwnRule]:
    module = types.ModuleType(f"swarm_rules_{digest(file.name + file.source)}")
    # Dataclasses look their module up by its name.
    sys.modules[module.__name__] = module
    try:
        exec(compile(file.source, file.name, "exec"), vars(module))
    except SyntaxError as error:
        raise InputError(f"{file.name}, line {error.lineno} is not valid Python: {error.msg}. Correct it.") from None
    except Misdeclared as error:
        raise InputError(f"{failure_in(file, error)}.") from None
    except (Exception, SystemExit) as error:  # noqa: BLE001
        remedy = "Correct it; a rule file stands alone, and imports only what is installed beside swarm."
        raise InputError(f"{failure_in(file, error)}. {remedy}") from None
    declared = dict.fromkeys(
        each for each in vars(module).values() if inspect.isfunction(each) and hasattr(each, _MARK)
    )
    if not declared:
        raise InputError(f"{file.name} declares no rule. Put @check or @experiment, of swarm.rules, above a function.")
    return [OwnRule(function, file, getattr(function, _MARK)) for function in declared]
