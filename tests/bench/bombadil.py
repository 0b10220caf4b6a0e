"""Runs Bombadil, with its default actions and properties, as a baseline to compare with."""

import json
import os
import shutil
import signal
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from urllib.parse import urljoin, urlsplit

from playwright.sync_api import sync_playwright

VERSION = "0.7.0"
# Time for its browser to start and stop, on top of the time limit.
GRACE_SECONDS = 30


def run_bombadil(url: str, username: str, password: str, seconds: float, folder: Path | str) -> list[tuple[str, str]]:
    """Explore a loopback app, logged in, and return (invariant, text) for each distinct violation.

    Bombadil soon clicks "Log out" and cannot get back in, so it is then started again with a new login. Only the
    time that it spends exploring counts towards `seconds`. Traces and logs are kept under `folder`.
    """
    if urlsplit(url).hostname not in ("127.0.0.1", "localhost", "::1"):
        raise ValueError(f"{url} is not on loopback")
    program, browser = install(), find_browser()
    Path(folder).mkdir(parents=True, exist_ok=True)
    found = []
    while seconds >= 1:
        cookies, login_path = log_in(browser, url, username, password)
        output = Path(tempfile.mkdtemp(prefix="bombadil-", dir=folder))
        command = [program, "browser", "test", url, "--headless", "--no-sandbox", "--output-path", output]
        command += ["--time-limit", f"{int(seconds)}s", *(f"--cookie={cookie}" for cookie in cookies)]
        explore(command, browser, output, seconds, login_path)
        steps = read_trace(output)
        if not steps or on_page(steps[0], login_path):
            raise RuntimeError(f"Bombadil explored nothing while logged in: see {output / 'log.txt'}")
        found += [violation for step in steps for violation in violations(step)]
        seconds -= max(1, (steps[-1]["timestamp"] - steps[0]["timestamp"]) / 1e6)
    return list(dict.fromkeys(found))


def install() -> Path:
    cache = Path(tempfile.gettempdir()) / f"bombadil-{VERSION}-{os.getuid()}"
    program = cache / "node_modules" / ".bin" / "bombadil"
    if not program.exists():
        options = ["--prefix", cache, "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"]
        subprocess.run(["npm", "install", *options, f"@antithesishq/bombadil@{VERSION}"], check=True, timeout=300)
    return program


def find_browser() -> str:
    if found := os.environ.get("CHROME") or shutil.which("chromium-headless-shell") or shutil.which("chromium"):
        return found
    with sync_playwright() as playwright:
        return playwright.chromium.executable_path


def log_in(browser: str, url: str, username: str, password: str) -> tuple[list[str], str]:
    """Fill in the form at /login. Returns the cookies and the path that the form was shown at."""
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=browser).new_page()
        page.goto(urljoin(url, "/login"))
        form = page.locator("form:has(input[type=password])").first
        form.locator("input:is([type=text], [type=email], :not([type])):visible").first.fill(username)
        login_path = urlsplit(page.url).path
        secret = form.locator("input[type=password]")
        secret.fill(password)
        secret.press("Enter")
        page.wait_for_url(lambda address: urlsplit(address).path != login_path)
        return [f"{cookie['name']}={cookie['value']}" for cookie in page.context.cookies(url)], login_path


def explore(command: list, browser: str, output: Path, seconds: float, login_path: str) -> None:
    """Run until the time is up or the login page shows."""
    deadline = time.monotonic() + seconds + GRACE_SECONDS
    # Its browser profile goes in a folder of ours, as a stopped run leaves it behind.
    with (output / "log.txt").open("w") as log, tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        environment = {**os.environ, "CHROME": browser, "TMPDIR": scratch, "RUST_LOG": "error"}
        process = subprocess.Popen(command, env=environment, stdout=log, stderr=log, start_new_session=True)
        try:
            while process.poll() is None and time.monotonic() < deadline:
                time.sleep(0.5)
                if any(on_page(step, login_path) for step in read_trace(output, start=-1)):
                    break
        finally:
            # The group holds the npm wrapper, Bombadil and its browser.
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()


def read_trace(output: Path, start: int = 0) -> list[dict]:
    trace = output / "trace.jsonl"
    # What follows the last newline is still being written.
    lines = trace.read_bytes().split(b"\n")[:-1] if trace.exists() else []
    return [json.loads(line) for line in lines[start:]]


def on_page(step: dict, path: str) -> bool:
    return urlsplit(step["state"]["url"]).path == path


def violations(step: dict) -> Iterator[tuple[str, str]]:
    """Map a step's violations to our invariants. A 4xx other than 404 breaks none of them."""
    url = step["state"]["url"]
    seen = {snapshot["name"]: snapshot["value"] for snapshot in step["snapshots"]}
    for name in (violation["name"] for violation in step["violations"]):
        if name == "noHttpErrorCodes":
            status = seen["responseStatus"] or 0
            if status >= 500 or status == 404:
                yield "no_5xx" if status >= 500 else "no_broken_links", f"{url}: HTTP {status}"
        elif name == "noConsoleErrors":
            for entry in seen["consoleErrors"]:
                yield "no_console_errors", f"{url}: {' '.join(map(str, entry['args']))}"
        elif name in ("noUncaughtExceptions", "noUnhandledPromiseRejections"):
            for message in seen["uncaughtExceptions"]:
                yield "no_console_errors", f"{url}: {message}"
