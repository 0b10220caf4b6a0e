"""The built-in personas, and users' own from files."""

import functools
from pathlib import Path

from swarm.records.base import InputError
from swarm.records.config import is_persona_file
from swarm.records.persona import Persona
from swarm.records.userfiles import all_problems, checked, in_file, nearest, read_yaml, spelled

MAX_PERSONAS = 100
_BUILTIN = Path(__file__).with_name("builtin")


def choose_personas(entries: tuple[str, ...]) -> tuple[Persona, ...]:
    """Each entry is a built-in persona's name, `all`, or a file."""
    builtin = {path.stem: path for path in sorted(_BUILTIN.glob("*.yaml"))}
    paths: list[Path] = []
    for entry in entries or ("all",):
        if is_persona_file(entry):
            paths.append(Path(entry).expanduser())
        elif spelled(entry) == "all":
            paths += builtin.values()
        elif spelled(entry) in builtin:
            paths.append(builtin[spelled(entry)])
        else:
            raise InputError(f"There is no persona {entry!r}. {nearest(spelled(entry), list(builtin))}")
    files = (_read_once(path) if path.parent == _BUILTIN else _read(path) for path in dict.fromkeys(paths))
    personas = [persona for file in files for persona in file]
    names = [persona.name for persona in personas]
    if len(names) > MAX_PERSONAS:
        raise InputError(f"{len(names)} personas are more than the limit of {MAX_PERSONAS}. Choose fewer.")
    if twice := next((name for name in names if names.count(name) > 1), None):
        raise InputError(f"Two personas are named {twice!r}. Rename one.")
    return tuple(personas)


def _read(path: Path) -> list[Persona]:
    content = read_yaml(path)
    if isinstance(content, dict) and [spelled(key) for key in content] == ["personas"]:
        (content,) = content.values()
    entries = [entry for entry in (content if isinstance(content, list) else [content]) if entry]
    if not entries:
        raise InputError(f"{path} holds no persona. Start it with `name: my_persona`.")
    personas, problems = [], []
    for number, entry in enumerate(entries, 1):
        try:
            personas.append(checked(Persona, entry, in_file(f"{path}, persona {number}")))
        except InputError as error:
            problems += str(error).split("\n")
    if problems:
        raise InputError(all_problems(problems, len(problems)))
    return personas


# A fleet asks for the built-in ones for each of its targets.
_read_once = functools.cache(_read)
