"""Where skills, profiles and reports are, and the rule that no path leads out of its folder."""

import os
import re
from pathlib import Path, PureWindowsPath

from swarm.records.base import InputError
from swarm.records.text import one_line
from swarm.records.userfiles import is_inside

SKILL_FOLDERS = ("skills", ".agents/skills")
PROFILES = "docs/agent-profiles"
REPORTS = "docs/test-reports"


def confined(folder: Path, typed: str) -> Path:
    """Raises InputError unless `typed` is a relative path that stays in `folder`, links included."""
    parts = re.split(r"[/\\]", typed)
    if len(typed.encode()) > 250 or not typed.isprintable():
        reason = "is too long, or holds a control character"
    elif PureWindowsPath(typed).anchor:
        reason = "is absolute"
    elif ".." in parts or typed.startswith("~"):
        reason = "holds `..` or `~`"
    elif not is_inside(folder, path := folder.joinpath(*parts)):
        reason = "leads outside through a symbolic link"
    else:
        return path
    raise InputError(f"The path {one_line(typed, 100)} is refused: it {reason}. Give a path inside the workspace.")


def known_skills(workspace: Path) -> list[Path]:
    return [
        file
        for folder in SKILL_FOLDERS
        for file in sorted((workspace / folder).glob("*/*"))
        if file.name.lower() == "skill.md"
    ]


def find_skill(workspace: Path, target: str) -> Path | None:
    """`target` is a skill's name, its folder or its SKILL.md."""
    typed = str(confined(workspace, target).relative_to(workspace)).casefold()
    for file in known_skills(workspace):
        relative = file.relative_to(workspace)
        if typed in (name.casefold() for name in (file.parent.name, str(relative.parent), str(relative))):
            return confined(workspace, str(relative))
    return None


def write_new(path: Path, text: str) -> bool:
    """False when something is there already, which is left as it is."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if os.path.lexists(path):
            return False
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}. Check that folder.") from None
    return True
