"""What the project in the working folder says about its tests. Its config is read as text, and never run."""

import os
import re
from pathlib import Path

from swarm.modes.spec.documents import Runner
from swarm.records.usertext import read_text

MAX_FILE_BYTES = 256 * 1024
_CONFIGS = [Path(f"playwright.config.{ending}") for ending in ("ts", "js", "mts", "mjs", "cts", "cjs")]
_TEST_NAME = re.compile(r".*\.(spec|test)\.[cm]?[jt]sx?|test_.*\.py|.*_test\.py")


def config_file() -> Path | None:
    return next((path for path in _CONFIGS if path.is_file()), None)


def config_text() -> str:
    """Without the lines that are comments."""
    text = read_text(path, MAX_FILE_BYTES) if (path := config_file()) else ""
    return re.sub(r"^[ \t]*(//.*|/\*[\s\S]*?\*/)", "", text, flags=re.MULTILINE)


def base_url() -> str | None:
    return _option("baseURL")


def tests_folder() -> Path:
    """Always inside the project."""
    folder = Path(_option("testDir") or "tests")
    return folder if not folder.is_absolute() and ".." not in folder.parts else Path("tests")


def existing_tests() -> list[Path]:
    found = []
    for folder, inner, names in os.walk(tests_folder()):
        inner[:] = [name for name in inner if name != "node_modules" and not name.startswith(".")]
        found += [Path(folder, name) for name in names if _TEST_NAME.fullmatch(name)]
    return sorted(path for path in found if path.is_file() and not path.is_symlink())


def file_name(runner: Runner, feature: str, scenario: str) -> str:
    """With the ending that the project's tests have, if they all have the less usual one."""
    names = [path.name for path in existing_tests() if (path.suffix == ".py") == (runner == "pytest")]
    if runner == "playwright":
        is_test = config_file() and names and all(".test." in name for name in names)
        return f"{scenario}.test.ts" if is_test else f"{scenario}.spec.ts"
    # pytest imports a file by its bare name, which must therefore be the only one of its kind.
    stem = f"{feature}_{scenario}".replace("-", "_")
    return f"{stem}_test.py" if names and not any(name.startswith("test_") for name in names) else f"test_{stem}.py"


def _option(name: str) -> str | None:
    """A literal, which may be the fallback of a variable. One that is computed is not known."""
    value = r"""(?:process\.env\.(\w+)\s*(?:\|\||\?\?)\s*)?(["'`])([^"'`$]+)\2\s*(?:[,}]|$|//)"""
    found = re.search(rf"\b{name}\s*:\s*{value}", config_text(), re.MULTILINE)
    return (os.environ.get(found[1] or "") or found[3]) if found else None
