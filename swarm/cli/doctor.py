"""`swarm doctor`."""

import os
import platform
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path
from typing import Annotated

import typer
from rich.text import Text

from swarm.cli.terminal import out, plain
from swarm.records.base import CouldNotAudit, InputError
from swarm.records.text import counted

# Six actors with a Chromium each, and Ray.
_MEMORY_NEEDED = 2.5 * 1024**3


def doctor(
    config: Annotated[Path | None, typer.Option(metavar="FILE", help="The settings file to check.")] = None,
    install: Annotated[bool, typer.Option("--install", help="Install Chromium if none starts.")] = False,
) -> None:
    """Say what is missing for a run, and how to get it."""
    import psutil

    from swarm.api import _machine
    from swarm.browser.install import describe_browser, install_browser
    from swarm.explore.roster import choose_personas
    from swarm.records.config import find_config, load_settings
    from swarm.records.secrets import read_credentials
    from swarm.store.database import Store

    browser_setting = os.environ.get("SWARM_BROWSER")
    passed: dict[str, bool] = {}

    def check_settings() -> str:
        nonlocal browser_setting
        path = find_config(config, os.environ)
        settings = load_settings(path, {}, os.environ)
        browser_setting = settings.browser
        read_credentials(settings.login, os.environ)
        choose_personas(settings.persona)
        return f"{path} is valid" if path else "the defaults; `swarm init` writes a swarm.yaml"

    def check_browser() -> str:
        try:
            return describe_browser(browser_setting)
        except CouldNotAudit:
            if not install or browser_setting:
                raise
        install_browser()
        return describe_browser(None)

    def check_store() -> str:
        settings = load_settings(config, {}, os.environ) if passed["Settings"] else None
        return Store.opened(settings.database_url).name if settings and settings.database_url else "the default, SQLite"

    def check_memory() -> str:
        machine = _machine()
        free = min(psutil.virtual_memory().available, machine.memory_mib * 1024**2)
        advice = "" if free > _MEMORY_NEEDED else ", which is tight for six browsers; run with --seats 6"
        return f"{free / 1024**3:.1f} GiB free for {counted(machine.cores, 'core')}{advice}"

    checks = {
        "Software": lambda: (
            f"Python {platform.python_version()}, Ray {version('ray')}, Playwright {version('playwright')}"
        ),
        "Settings": check_settings,
        "Browser": check_browser,
        "Store": check_store,
        "Memory": check_memory,
    }
    for name, check in checks.items():
        passed[name] = _report(name, check)
    # An installation is done once the browser starts; settings may be completed later.
    raise typer.Exit(0 if all(passed.values()) or (install and passed["Browser"]) else 1)


def _report(name: str, check: Callable[[], str]) -> bool:
    try:
        passed, text = True, check()
    except (InputError, CouldNotAudit) as error:
        passed, text = False, str(error)
    out.print(
        Text("ok      " if passed else "MISSING ", "green" if passed else "bold red")
        + plain(f"{name}: {text}", limit=1000)
    )
    return passed
