"""Which repository an app is built from."""

import re
import subprocess
from collections.abc import Mapping

from swarm.records.text import one_line
from swarm.store.audits import Repo


def repo_name(given: str) -> str:
    """`owner/name`, also from a remote's address, whose credentials are left behind."""
    path = re.sub(r"^(\w+://[^/]*/|[^/]*:)", "", one_line(given))
    return path.strip("/").removesuffix(".git").lower()


def find_repo(given: str | None, environ: Mapping[str, str]) -> Repo | None:
    """The commit is that of the working folder, if that is a checkout of this repository."""
    origin = repo_name(_git("remote", "get-url", "origin"))
    name = repo_name(given or environ.get("PERSONA_TEST_REPO_NAME") or "") or origin
    return Repo(name, (name == origin and _git("rev-parse", "--verify", "HEAD")) or None) if name else None


def _git(*arguments: str) -> str:
    try:
        return subprocess.run(
            ["git", *arguments], capture_output=True, text=True, timeout=10, check=True
        ).stdout.strip()
    except (OSError, subprocess.SubprocessError):
        return ""
