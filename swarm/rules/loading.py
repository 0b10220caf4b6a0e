"""Reads a run's journeys and rule files, and checks its roles and personas, before anything is sent."""

import ast
from collections.abc import Iterator
from pathlib import Path

from swarm.checks.own import own_rules
from swarm.journeys.files import MAX_BYTES, read_journeys, why_no_account
from swarm.journeys.statements import LogIn, NotUnderstood, Remember, statements_of, value_named
from swarm.records.base import InputError
from swarm.records.rules import RuleFile
from swarm.records.run import Run
from swarm.records.scenarios import Step
from swarm.records.text import one_line
from swarm.records.userfiles import nearest
from swarm.records.usertext import read_text


def with_rules(run: Run) -> Run:
    """Raises InputError."""
    if problem := next(_problems_with_roles(run), None):
        raise InputError(problem if problem.endswith((".", "?")) else f"{problem}.")
    paths = dict.fromkeys(Path(entry).expanduser() for entry in run.settings.rules)
    files = tuple(RuleFile(name=str(path), source=read_text(path, 4 * MAX_BYTES)) for path in paths)
    rules = own_rules(files).values()
    for file in files:
        _check_wording(file, run)
    declared = {file: tuple((rule.name, rule.reads) for rule in rules if rule.file == file) for file in files}
    files = tuple(file.model_copy(update={"declares": names}) for file, names in declared.items())
    return run.model_copy(update={"journeys": read_journeys(run), "rule_files": files})


def _problems_with_roles(run: Run) -> Iterator[str]:
    login, given = run.settings.login, run.credentials
    for role, limits in run.settings.roles.items():
        if role.casefold() not in map(str.casefold, login.roles):
            yield f"roles: no account under `login` has the role {role!r}. Add `role: {role}` to one"
        if login.place_of(role) == 0:
            yield f"roles: {role!r} is the first account, which the others are held against. Put a stronger one first"
        for path in limits.closed_paths:
            if "/" not in path:
                hint = nearest(path, ["write", "create", "edit", "delete"])
                yield f"roles.{role}.may_not: {path!r} is no act, and no pattern for a path, such as '^/admin'. {hint}"
    if any(login.roles.values()) and (given.storage_state or given.cookies):
        yield "login: roles need the login form alone. Remove storage_state and cookies, or the accounts' roles"
    for persona in run.personas:
        if persona.account and (problem := why_no_account(run, persona.account)):
            yield f"The persona {persona.name}: {problem}"
        if persona.start and (not persona.start.startswith(("/", "#", "?")) or persona.start.startswith("//")):
            yield f"The persona {persona.name} starts at {persona.start!r}. Give a path, such as /stock"


def _check_wording(file: RuleFile, run: Run) -> None:
    """Of the sentences that are written out. One that the rule puts together is read when it is used."""
    remembered: set[str] = set()
    for method, sentence, line in sorted(_sentences_in(ast.parse(file.source)), key=lambda each: each[2]):
        try:
            if method == "read" and not value_named(sentence):
                raise NotUnderstood('it names nothing. Say it as in: the "Stock" of the "Lamp" row')
            statements = statements_of(Step(place="", text=sentence), remembered, True) if method == "do" else []
            for statement in statements:
                if isinstance(statement, LogIn) and (problem := why_no_account(run, statement.account)):
                    raise NotUnderstood(problem)
            remembered |= {each.name for each in statements if isinstance(each, Remember)}
        except NotUnderstood as why:
            raise InputError(f"{file.name}, line {line}: '{one_line(sentence, 120)}': {why}.") from None


def _sentences_in(module: ast.Module) -> Iterator[tuple[str, str, int]]:
    for function in (node for node in ast.walk(module) if isinstance(node, ast.AsyncFunctionDef) and node.args.args):
        for node in ast.walk(function):
            match node:
                case ast.Call(ast.Attribute(ast.Name(owner), "do" | "read" as method), arguments):
                    texts = [each for each in arguments if isinstance(each, ast.Constant)]
                    if owner == function.args.args[0].arg:
                        yield from ((method, str(text.value), text.lineno) for text in texts)
