"""The only files that a performed skill can reach: its own to read, and a scratch folder to write."""

import contextlib
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path

from swarm.modes.roleplay.paths import confined
from swarm.modes.roleplay.skill import MAX_SKILL_BYTES
from swarm.records.base import InputError
from swarm.records.userfiles import is_inside
from swarm.records.usertext import read_text

MAX_PATHS = 100


class Scratch:
    """`read` and `write` raise InputError for what the guardrails forbid."""

    def __init__(self, workspace: Path, skill_folder: Path) -> None:
        self._workspace, self._skill_folder = workspace, skill_folder
        try:
            self.folder = Path(tempfile.mkdtemp(prefix=".roleplay-", dir=workspace))
        except OSError as error:
            raise InputError(f"Cannot make a scratch folder here: {error.strerror}. Check its rights.") from None
        # Every path that was created, in order.
        self.ledger = [self.folder]
        self.deleted: list[Path] = []

    def read(self, typed: str) -> str | None:
        """None when there is no such file."""
        if (own := confined(self.folder, typed)) in self.ledger and own.is_file():
            return read_text(own, MAX_SKILL_BYTES)
        for file in (confined(self._skill_folder, typed), self._workspace / typed):
            if is_inside(self._skill_folder, file) and os.path.isfile(file):
                parts = file.resolve().relative_to(self._skill_folder.resolve()).parts
                if any(part.startswith(".") for part in parts):
                    raise InputError(f"{typed} is a hidden file, which may hold secrets.")
                return read_text(file, MAX_SKILL_BYTES)
        return None

    def write(self, typed: str, content: str) -> None:
        file = confined(self.folder, typed)
        new = [path for path in (*reversed(file.parents), file) if not os.path.lexists(path)]
        if file not in (*self.ledger, *new):
            raise InputError(f"{typed} was not made by this role-play.")
        if len(self.ledger) + len(new) > MAX_PATHS:
            raise InputError(f"At most {MAX_PATHS} files and folders can be made.")
        try:
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(content, encoding="utf-8")
        except OSError as error:
            raise InputError(f"{typed} cannot be written: {error.strerror}.") from None
        finally:
            self.ledger += filter(os.path.lexists, new)

    @contextlib.contextmanager
    def cleaned_up(self) -> Iterator[None]:
        try:
            yield
        finally:
            for path in reversed(self.ledger):
                # A folder into which someone else has put a file stays.
                with contextlib.suppress(OSError):
                    path.rmdir() if path.is_dir() else path.unlink()
                    self.deleted.append(path)
