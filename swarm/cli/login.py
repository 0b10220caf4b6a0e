"""`swarm login`."""

import asyncio
import json
import os
import sys
import threading
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from swarm.cli.options import Config, argument, valued
from swarm.cli.terminal import complain, out, plain
from swarm.records.base import CouldNotAudit, InputError

if TYPE_CHECKING:
    from swarm.records.saved_login import State
    from swarm.records.settings import Settings

_USUAL_PLACE = Path(".auth", "state.json")


def login(
    url: Annotated[str, argument("URL", "The app, or its login page.")],
    save: Annotated[Path | None, valued("FILE", f"Default: login.storage_state, or {_USUAL_PLACE}")] = None,
    config: Config = None,
) -> None:
    """Open a window to sign in by hand, and save the login for later runs."""
    from swarm.records.config import load_settings
    from swarm.records.urls import typed_url

    try:
        url = typed_url(url)
    except ValueError as error:
        raise InputError(f"The URL cannot be used: {error}.") from None
    settings = load_settings(config, {}, os.environ)
    path = (save or settings.login.storage_state or _USUAL_PLACE).expanduser()
    if path.is_dir():
        raise InputError(f"{path} is a folder. Give --save the name of a file.")
    try:
        state = asyncio.run(_sign_in(url, settings))
        if not (state["cookies"] or state["origins"]):
            raise CouldNotAudit("The app stored nothing in the browser, so nothing was saved. Sign in first.")
    except CouldNotAudit as error:
        complain(str(error))
        raise typer.Exit(4) from None
    _write_privately(path, json.dumps(state, indent=1))
    out.print(plain(f"Saved the login to {path}. Keep that file out of git."))
    if path != settings.login.storage_state:
        out.print(plain(f"Add this to swarm.yaml:  login: {{storage_state: {json.dumps(str(path))}}}"))


async def _sign_in(url: str, settings: "Settings") -> "State":
    from playwright.async_api import async_playwright

    from swarm.browser.by_hand import sign_in_by_hand
    from swarm.browser.launch import launch_window

    entered = threading.Event()
    async with async_playwright() as playwright, await launch_window(playwright, settings.browser) as browser:
        context = await browser.new_context(no_viewport=True, ignore_https_errors=settings.insecure_tls)
        out.print("Sign in in the window. Then press Enter here, or close the window.")
        threading.Thread(target=_wait_for_enter, args=(entered,), daemon=True).start()
        return await sign_in_by_hand(context, url, entered.is_set)


def _wait_for_enter(entered: threading.Event) -> None:
    # Unbuffered, so that Python can exit while this still waits. With no input, only closing the window ends it.
    if os.read(sys.stdin.fileno(), 1024):
        entered.set()


def _write_privately(path: Path, text: str) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)
        path.chmod(0o600)
        path.write_text(text, encoding="utf-8")
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}. Name another file with --save.") from None
