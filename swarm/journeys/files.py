"""Reads the files that `journeys` names. Whatever could not be carried out is refused here, with its line."""

import re
from collections.abc import Iterator
from pathlib import Path

from swarm.browser.plain import Instruction
from swarm.journeys.english import read_english
from swarm.journeys.feature import is_gherkin, read_feature
from swarm.journeys.placeholders import PLACEHOLDER, UNIQUE, hidden, login_secrets
from swarm.journeys.statements import LogIn, NotUnderstood, Statement, statements_in
from swarm.records.base import InputError
from swarm.records.rules import Journey
from swarm.records.run import Run
from swarm.records.scenarios import Scenario
from swarm.records.secrets import Masker
from swarm.records.text import one_line
from swarm.records.usertext import read_text

MAX_BYTES = 64 * 1024
MAX_JOURNEYS = 500
_SUFFIXES = (".feature", ".md", ".txt")
_GHERKIN_STEP = re.compile(r"^\s*Scenario[\w ]*:.*\n\s*(Given|When) ", re.MULTILINE)


def read_journeys(run: Run) -> tuple[Journey, ...]:
    """Raises InputError."""
    journeys: dict[str, Journey] = {}
    for path in dict.fromkeys(path for entry in run.settings.journeys for path in _files_at(Path(entry).expanduser())):
        for scenario in _scenarios_in(path):
            journey = Journey(name=one_line(scenario.name, 200) or path.stem, file=str(path), steps=scenario.steps)
            _check(journey, run)
            if twin := journeys.get(journey.name.casefold()):
                raise InputError(
                    f'{path}, {journey.steps[0].place}: a journey in {twin.file} is called "{twin.name}" too. '
                    "Rename one, since a finding goes by that name."
                )
            journeys[journey.name.casefold()] = journey
            if len(journeys) > MAX_JOURNEYS:
                raise InputError(f"{path}: there are more than {MAX_JOURNEYS} journeys. Split them among targets.")
    return tuple(journeys.values())


def why_no_account(run: Run, account: str | None) -> str:
    """`account` is as in LogIn."""
    login, given = run.settings.login, run.credentials
    if account is None:
        is_shared = given.storage_state or given.cookies
        return "a saved login cannot be left. Give `login` accounts and a url instead" if is_shared else ""
    if not account:
        return "" if given.given else "no login is set. Add `login` to swarm.yaml"
    if login.place_of(account) is None:
        names = dict.fromkeys(name for each in login.accounts for name in (each.role, each.username) if name)
        known = f"It has {', '.join(names)}" if names else "Add one to swarm.yaml"
        return f'`login` has no account with the role or username "{account}". {known}'
    if login.place_of(account) and (given.storage_state or given.cookies):
        return "a saved login cannot change its account. Remove login.storage_state and login.cookies"
    return ""


def _files_at(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    inside = (each for each in sorted(path.rglob("*")) if each.suffix.lower() in _SUFFIXES and each.is_file())
    files = [each for each in inside if each.stem.lower() != "readme" and not each.name.startswith(".")]
    if not files:
        raise InputError(f"journeys: {path} holds no {', '.join(_SUFFIXES)} file. Write one, or correct the path.")
    return files


def _scenarios_in(path: Path) -> tuple[Scenario, ...]:
    text = read_text(path, MAX_BYTES)
    if is_gherkin(text) or path.suffix.lower() == ".feature" or _GHERKIN_STEP.search(text):
        scenarios = read_feature(text, str(path), adds_title=not is_gherkin(text))[0].scenarios
    else:
        scenarios = read_english(text, str(path), path.stem).scenarios
    if not scenarios:
        raise InputError(f"{path} has no scenario. Write one, or check that it is the right file.")
    return scenarios


def _check(journey: Journey, run: Run) -> None:
    statements, secrets = statements_in(journey.steps), login_secrets(run)
    for step in journey.steps:
        try:
            problem = next(filter(None, _problems(next(statements), run)), "")
        except NotUnderstood as why:
            problem = str(why)
        if unknown := {*PLACEHOLDER.findall(step.in_full)} - {UNIQUE, *secrets}:
            known = ", ".join(f"${{{name}}}" for name in (UNIQUE, *secrets))
            problem = f"${{{min(unknown)}}} is not known. A journey can use {known}"
        if problem:
            shown = Masker(run.secrets).text(hidden(step.text, secrets))
            raise InputError(f"{journey.file}, {step.place}: '{one_line(shown, 120)}': {problem}.")


def _problems(statements: list[Statement], run: Run) -> Iterator[str]:
    for statement in statements:
        if isinstance(statement, LogIn):
            yield why_no_account(run, statement.account)
        elif isinstance(statement, Instruction) and statement.kind == "goto" and "://" in statement.value:
            yield 'it names a host, so it would not follow the app to another address. Give a path, such as "/stock"'
